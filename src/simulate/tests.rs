use super::batch::{Batch, Generators};
use super::general::{Draws, Layout, Moves, Totals};
use super::*;
use crate::game::Game;
use crate::game::examples::{classic, game, generated};
use crate::monitor::Monitor;

fn engine(game: &Game, kernel: Kernel) -> Engine<'_> {
    Engine::new(game, Some(kernel), Monitor::none()).unwrap()
}

fn tally(game: &Game, kernel: Kernel, seed: u64, games: u64) -> Tally {
    engine(game, kernel).tally(seed, games).unwrap()
}

#[derive(serde::Deserialize)]
struct Pinned {
    board: String,
    seed: u64,
    runs: Vec<PinnedRun>,
}

#[derive(serde::Deserialize)]
struct PinnedRun {
    board: Option<String>,
    more: String,
    games: u64,
    turns: u128,
    rolls: u128,
    hits: u128,
}

#[test]
fn every_kernel_gives_the_pinned_counts() {
    let pinned: Pinned =
        serde_json::from_str(include_str!("../../tests/pinned-counts.json")).unwrap();
    assert!(!pinned.runs.is_empty());
    for run in &pinned.runs {
        let board = run.board.as_ref().unwrap_or(&pinned.board);
        let game = game(&format!("{board}{}", run.more));
        for kernel in Kernel::available() {
            let tally = tally(&game, kernel, pinned.seed, run.games);
            let counts = [tally.turns.sum(), tally.rolls, tally.hits.iter().sum()];
            assert_eq!(
                counts,
                [run.turns, run.rolls, run.hits],
                "{kernel}: {}",
                run.more
            );
        }
    }
}

/// Holds the fast engine of every kernel against the replay, and returns the replay's tally.
fn assert_engines_match(game: &Game, seed: u64, games: u64) -> Tally {
    let portable = engine(game, Kernel::Scalar);
    let mut replayed = Tally::new(game);
    for batch in portable.batches(seed, games) {
        replayed.add(&portable.replay(batch, &mut |_| {}).unwrap());
    }
    assert_eq!(replayed.games(), games);
    for kernel in Kernel::available() {
        assert_eq!(
            tally(game, kernel, seed, games),
            replayed,
            "{kernel}: {:?}",
            game.board()
        );
    }
    replayed
}

#[test]
fn every_engine_matches_the_games_followed_through_the_rules() {
    let games = generated(135, 7)
        .take(500)
        .chain(generated(300, 12).take(200))
        .chain(generated(30, 40).take(200));
    let mut schedules = Vec::new();
    for (seed, game) in (0..).zip(games) {
        assert_engines_match(&game, seed, if game.seats() > 12 { 150 } else { 700 });
        schedules.push(plan::schedule(&game));
    }
    for kind in [
        None,
        Some(kernel::Schedule::Queues),
        Some(kernel::Schedule::SeatBySeat),
    ] {
        let count = schedules.iter().filter(|&&played| played == kind).count();
        assert!(count > 15, "{count} of {kind:?}");
    }
}

/// Generated games have several rules at once, so this has each copy of the hot loop that serves
/// only one or two.
#[test]
fn every_kernel_matches_them_with_each_rule_alone_and_in_pairs() {
    let rules = [
        "",
        "again_on = [6]",
        "max_turns = 30",
        "overshoot = 'bounce'",
        "overshoot = 'win'",
        "enter_on = [6]",
        "bump = true",
        "finish = 'last'",
        "start = 4",
    ];
    for (index, first) in rules.iter().enumerate() {
        for second in rules[..index.max(1)]
            .iter()
            .filter(|second| second.is_empty() || second[..5] != first[..5])
        {
            for table in ["players = 1", "players = 3", "players = 2\ndice.count = 2"] {
                assert_engines_match(
                    &classic(&format!("{table}\n[rules]\n{first}\n{second}")),
                    1,
                    1100,
                );
            }
        }
    }
}

#[test]
fn a_board_with_too_many_chances_for_a_table_each_is_counted_exactly() {
    let ladders = (1..300).map(|index| {
        format!(
            "{{ from = {}, to = {}, chance = '{index}/301' }}",
            3 * index,
            3 * index + 3
        )
    });
    let board = format!(
        "size = 900\nladders = [{}]\nspecial = [{{ at = 7, miss = 2 }}]",
        crate::text::join(ladders, ", ")
    );
    for more in [
        "rules.chain = false",
        "players = 2\nrules = { chain = true, max_turns = 150 }",
    ] {
        assert_engines_match(&game(&format!("{board}\n{more}")), 1, 300);
    }
}

#[test]
fn the_general_engine_matches_the_rules_on_games_of_every_kind() {
    let games = generated(30, 5)
        .take(600)
        .chain(generated(135, 40).take(100))
        .chain(generated(600, 1).take(100));
    let mut layouts = Vec::new();
    for (seed, game) in (0..).zip(games) {
        let batch = Batch::all(&game, seed, 600, 600, Monitor::none())
            .next()
            .unwrap();
        let mut to_try = vec![Layout::quickest(&game), Layout::Plain];
        to_try.dedup();
        for layout in to_try {
            let moves = Moves::new(&game, layout);
            let mut totals = Totals::new(&game);
            let draws = Draws::new(&moves, batch, Kernel::best());
            general::play(&moves, batch, draws, Kernel::best(), &mut totals).unwrap();
            let replayed = replay::in_step(&moves, batch, &mut |_| {}).unwrap();
            assert_eq!(
                totals.into_tally(),
                replayed,
                "{layout:?}: {:?}",
                game.board()
            );
            layouts.push(layout);
        }
    }
    for layout in [
        Layout::Plain,
        Layout::Levels,
        Layout::Strides(2),
        Layout::Strides(3),
    ] {
        assert!(layouts.contains(&layout), "{layout:?}");
    }
}

/// Enough games to fill the counters of hits, and long enough for the byte of turns to be carried
/// several times.
#[test]
fn long_games_and_full_counters_are_counted_exactly() {
    let slow = "size = 40\nsnakes = [[33, 1], [34, 2], [35, 3], [36, 4], [37, 5], [20, 6], [21, \
     7], [22, 8], [23, 9]]";
    let until_one_is_left = "players = 3\nrules = { finish = 'last', max_turns = 400 }";
    for more in [
        "",
        "players = 3",
        "rules.max_turns = 600",
        "rules.max_turns = 254",
        "rules.max_turns = 255",
        until_one_is_left,
    ] {
        let replayed = assert_engines_match(&game(&format!("{slow}\n{more}")), 1, 3000);
        assert!(replayed.turns.iter().any(|(turns, _)| turns > 250));
    }
}

#[test]
fn exactly_the_games_asked_for_are_played_on_any_threads() {
    let last = "players = 3\nrules.finish = 'last'";
    let many = "players = 33";
    let off_the_lanes = "dice.faces = [1, 200]\nrules.overshoot = 'win'";
    for more in ["", last, many, off_the_lanes] {
        let game = game(&format!("size = 8\n{more}"));
        let batch = engine(&game, Kernel::best()).plan.batch_games;
        for games in [
            1,
            64,
            65,
            511,
            512,
            513,
            batch - 1,
            batch,
            batch + 1,
            3 * batch + 5,
        ] {
            let on = |threads| {
                let pool = rayon::ThreadPoolBuilder::new()
                    .num_threads(threads)
                    .build()
                    .unwrap();
                pool.install(|| tally(&game, Kernel::best(), 3, games))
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
    let ones = (0..30_000)
        .filter(|_| batch::choose(&mut generator, &[(0, 0), (1, 1 << 70), (2, 2 << 70)]) == 1)
        .count();
    assert!((9_700..10_300).contains(&ones), "{ones}");
}

#[test]
fn games_too_long_to_play_are_refused_unless_capped() {
    let cruel = "size = 2\ndice = { faces = [2, 3], weights = [1, 9999999] }";
    assert!(
        Simulation::new(&game(cruel))
            .run()
            .unwrap_err()
            .to_string()
            .contains("`max_turns`")
    );
    let capped = Simulation::new(&game(&format!("{cruel}\nrules.max_turns = 3")))
        .games(100)
        .run()
        .unwrap();
    assert_eq!((capped.outcomes.capped, capped.turns.mean), (1.0, None));
}

#[test]
fn every_kernel_matches_the_rules_on_generated_games_with_misses_chances_and_blanks() {
    let has_them = |game: &Game| {
        let needs = game.board().needs();
        needs.has_missed_turns() || !needs.chances.is_empty() || game.board().dice.has_blank()
    };
    let games = |largest, seats, count| generated(largest, seats).filter(has_them).take(count);
    let all = games(30, 4, 300)
        .chain(games(255, 6, 100))
        .chain(games(60, 30, 80));
    for (seed, game) in (0..).zip(all) {
        assert_engines_match(&game, seed, if game.seats() > 8 { 150 } else { 600 });
    }
}

#[test]
fn every_kernel_matches_the_rules_with_each_classroom_rule_and_each_house_rule() {
    let classroom = [
        "dice.faces = [0, 1, 2, 6]",
        "jump = { from = 3, to = 50, chance = 0.37 }",
        "special = [{ at = 6, miss = 2 }, { at = 26, again = true }, { at = 97, miss = 1 }]",
        "jump = { from = 3, to = 50, chance = '1/3' }\nspecial = [{ at = 3, again = true }]",
        "rules.start = 6\nspecial = [{ at = 6, miss = 3 }, { at = 8, miss = 1 }]",
    ];
    let house = [
        "chain = false",
        "bump = true",
        "finish = 'last'",
        "max_turns = 20",
        "again_on = [6, 'ladder']\nrules.three_in_a_row = 'cancel'",
        "enter_on = [1, 6]\nrules.enter_at = 8",
    ];
    for more in classroom {
        for rule in house {
            for players in [1, 2, 4, 17] {
                let game = classic(&format!("players = {players}\n{more}\nrules.{rule}"));
                assert_engines_match(&game, 1, if players > 4 { 100 } else { 600 });
            }
        }
    }
}
