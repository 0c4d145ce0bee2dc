use super::stream::Generators;
use super::*;
use crate::game::examples::{classic, game, generated};

fn tally(game: &Game, kernel: Kernel, seed: u64, games: u64) -> Tally {
    Engine::new(game, Some(kernel)).unwrap().tally(seed, games, Watch::none()).unwrap()
}

/// A change to any of these is a new version of the random stream.
#[test]
fn a_seed_gives_pinned_counts_on_every_kernel() {
    let pinned = [
        ("", 300_000, [11789798, 11789798, 2265478]),
        ("players = 4\nrules.again_on = [6]", 20_000, [318094, 1485723, 295804]),
        ("players = 3\ndice.count = 2\nrules.max_turns = 20", 20_000, [190674, 813959, 139495]),
        ("dice.weights = [1001, 997, 0, 1009, 991, 3]", 20_000, [861533, 861533, 175888]),
        (
            "players = 2\nrules = { bump = true, again_on = [6], three_in_a_row = 'cancel' }",
            20_000,
            [475971, 1121503, 220644],
        ),
        ("players = 3\nrules.finish = 'last'", 40_000, [866818, 3681571, 715346]),
        ("dice = { sides = 10, count = 20, combine = 'min' }", 2_000, [199290, 199290, 50764]),
    ];
    for kernel in Kernel::available() {
        for (more, games, pinned) in pinned {
            let tally = tally(&classic(more), kernel, 7, games);
            assert_eq!([tally.turns.sum(), tally.rolls, tally.hits.iter().sum()], pinned, "{kernel}: {more}");
        }
    }
}

#[test]
fn every_kernel_matches_the_games_followed_through_the_rules() {
    println!("kernels: {:?}", Kernel::available());
    let (mut in_lanes, mut in_sequence) = (0, 0);
    for (seed, game) in (0..).zip(generated(135, 9).take(400).chain(generated(30, 36).take(100))) {
        let engine = Engine::new(&game, None).unwrap();
        let batch = engine.batch(seed, 700, 0, Watch::none().stop);
        let replayed = engine.replay(batch, &mut |_| {}).unwrap();
        assert_eq!(replayed.games(), 700);
        for kernel in Kernel::available() {
            assert_eq!(tally(&game, kernel, seed, 700), replayed, "{kernel}: {:?}", game.board());
        }
        *if engine.uses_lanes() { &mut in_lanes } else { &mut in_sequence } += 1;
    }
    assert!(in_lanes > 200 && in_sequence > 100, "{in_lanes} and {in_sequence}");
}

/// Enough games to fill the piles of hits, and long enough for the byte of turns to be carried several times.
#[test]
fn long_games_and_full_piles_are_counted_exactly() {
    let slow = "size = 40\nsnakes = [[33, 1], [34, 2], [35, 3], [36, 4], [37, 5], [20, 6], [21, 7], [22, 8], [23, 9]]";
    for more in ["", "players = 3", "rules.max_turns = 600", "rules.max_turns = 254", "rules.max_turns = 255"] {
        let game = game(&format!("{slow}\n{more}"));
        let engine = Engine::new(&game, None).unwrap();
        let replayed = engine.replay(engine.batch(1, 3000, 0, Watch::none().stop), &mut |_| {}).unwrap();
        assert!(replayed.turns.iter().any(|(turns, _)| turns > 250));
        Kernel::available()
            .into_iter()
            .for_each(|kernel| assert_eq!(tally(&game, kernel, 1, 3000), replayed, "{kernel}: {more}"));
    }
}

#[test]
fn exactly_the_games_asked_for_are_played_on_any_threads() {
    for game in [game("size = 12"), game("size = 12\nplayers = 3\nrules.finish = 'last'")] {
        let batch = Engine::new(&game, None).unwrap().batch_games;
        for games in [1, 511, 512, 513, batch - 1, batch, batch + 1, 3 * batch + 5] {
            let on = |threads| {
                rayon::ThreadPoolBuilder::new()
                    .num_threads(threads)
                    .build()
                    .unwrap()
                    .install(|| tally(&game, Kernel::best(), 3, games))
            };
            let alone = on(1);
            assert_eq!((alone.games(), &alone), (games, &on(3)));
        }
    }
}

#[test]
fn a_batch_goes_straight_to_its_own_generators() {
    let mut stepped = Generators::new(5, 0);
    for _ in 0..3 * 17 {
        stepped.next_state();
    }
    assert_eq!(stepped.next_state(), Generators::new(5, 3).next_state());
}

#[test]
fn the_exact_draw_follows_its_weights() {
    let mut generator = Generators::new(1, 0).next_generator();
    let ones =
        (0..30_000).filter(|_| stream::choose(&mut generator, &[(0, 0), (1, 1 << 70), (2, 2 << 70)]) == 1).count();
    assert!((9_700..10_300).contains(&ones), "{ones}");
}

#[test]
fn games_too_long_to_play_are_refused_unless_capped() {
    let cruel = "size = 2\ndice = { faces = [2, 3], weights = [1, 9999999] }";
    assert!(Simulation::new(&game(cruel)).run().unwrap_err().to_string().contains("--max-turns"));
    let capped = Simulation::new(&game(&format!("{cruel}\nrules.max_turns = 3"))).games(100).run().unwrap();
    assert_eq!((capped.outcomes.capped, capped.turns.mean), (1.0, None));
}
