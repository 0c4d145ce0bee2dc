use super::stream::Generators;
use super::*;
use crate::game::Game;
use crate::game::examples::{classic, game, generated};
use crate::monitor::Monitor;

fn engine(game: &Game, stream: Stream, kernel: Kernel) -> Engine<'_> {
    Engine::new(
        game,
        Stream::of(game, 0, Some(stream)),
        Some(kernel),
        Monitor::none(),
    )
    .unwrap()
}

fn tally(game: &Game, stream: Stream, kernel: Kernel, seed: u64, games: u64) -> Tally {
    engine(game, stream, kernel).tally(seed, games).unwrap()
}

/// The sum of the winners' turns, the rolls and the hits, for seed 7.
fn assert_pinned(stream: Stream, pinned: &[(&'static str, u64, [u128; 3])]) {
    for kernel in Kernel::available() {
        let counts = |&(more, games, _): &(&'static str, u64, _)| {
            let tally = tally(&classic(more), stream, kernel, 7, games);
            (
                more,
                games,
                [tally.turns.sum(), tally.rolls, tally.hits.iter().sum()],
            )
        };
        assert_eq!(
            Vec::from_iter(pinned.iter().map(counts)),
            pinned,
            "{kernel}"
        );
    }
}

/// Never change these: a seed gives the same counts in every release.
#[test]
fn stream_1_gives_its_pinned_counts_on_every_kernel() {
    assert_pinned(
        Stream::One,
        &[
            ("", 300_000, [11789798, 11789798, 2265478]),
            (
                "players = 4\nrules.again_on = [6]",
                20_000,
                [318094, 1485723, 295804],
            ),
            (
                "players = 3\ndice.count = 2\nrules.max_turns = 20",
                20_000,
                [190674, 813959, 139495],
            ),
            (
                "dice.weights = [1001, 997, 0, 1009, 991, 3]",
                20_000,
                [861533, 861533, 175888],
            ),
            (
                "players = 2\nrules = { bump = true, again_on = [6], three_in_a_row = 'cancel' }",
                20_000,
                [475971, 1121503, 220644],
            ),
            (
                "players = 3\nrules.finish = 'last'",
                40_000,
                [866818, 3681571, 715346],
            ),
            (
                "dice = { sides = 10, count = 20, combine = 'min' }",
                2_000,
                [199290, 199290, 50764],
            ),
        ],
    );
}

/// Nor these.
#[test]
fn stream_2_gives_its_pinned_counts_on_every_kernel() {
    assert_pinned(
        Stream::Two,
        &[
            ("", 300_000, [11789798, 11789798, 2265478]),
            ("dice.sides = 40", 20_000, [780994, 780994, 37822]),
            (
                "players = 3\nrules.finish = 'last'",
                140_000,
                [3045369, 12931204, 2513074],
            ),
            (
                "players = 12\nrules = { finish = 'last', again_on = [6] }",
                2_000,
                [21746, 884526, 170155],
            ),
            (
                "players = 9\nrules.finish = 'last'",
                2_000,
                [28793, 654278, 126437],
            ),
            (
                "players = 3\ndice.count = 2\nrules = { bump = true, max_turns = 40 }",
                20_000,
                [318232, 1003787, 167790],
            ),
            (
                "players = [{ at = 9 }, {}]\nrules = { enter_on = [6], enter_at = 1 }",
                20_000,
                [532704, 1054625, 194169],
            ),
            (
                "dice.sides = [6, 4]\nspecial = [{ at = 26, again = true }]",
                20_000,
                [292476, 456702, 75258],
            ),
            (
                "dice.faces = [0, 1, 5]\nspecial = [{ at = 26, miss = 2 }]",
                20_000,
                [1298348, 1263392, 160814],
            ),
            (
                "dice = { sides = [999, 998, 997, 996, 995, 994, 7], combine = 'min' }",
                2_000,
                [70223, 70223, 13303],
            ),
            (
                "jump = { from = 3, to = 50, chance = 0.3 }",
                20_000,
                [770560, 770560, 149278],
            ),
            (
                "jump = { from = 3, to = 50, chance = 0.3 }\ndice.sides = 130",
                2_000,
                [245024, 245024, 2947],
            ),
            ("players = 40", 40_000, [408082, 15488644, 3149434]),
            (
                "players = 40\nrules = { again_on = [6], bump = true }",
                500,
                [8271, 385672, 111019],
            ),
            (
                "dice = { sides = 10, count = 20, combine = 'min' }",
                2_000,
                [199290, 199290, 50764],
            ),
        ],
    );
}

#[test]
fn a_seed_implies_its_stream_only_where_the_streams_differ() {
    let same = classic("");
    let differing = game("size = 144");
    let drawn = SEEDS_OF_STREAM_2;
    let streams = |game, asked| {
        [7, drawn.start - 1, drawn.start, drawn.end - 1, drawn.end]
            .map(|seed| Stream::of(game, seed, asked).number())
    };
    assert_eq!(streams(&differing, None), [1, 1, 2, 2, 1]);
    assert_eq!(
        (
            streams(&differing, Some(Stream::One)),
            streams(&differing, Some(Stream::Two))
        ),
        ([1; 5], [2; 5])
    );
    assert_eq!(streams(&same, Some(Stream::Two)), [1; 5]);
}

/// Holds the fast engine of every kernel against the replay, and returns the replay's tally.
fn assert_engines_match(game: &Game, stream: Stream, seed: u64, games: u64) -> Tally {
    let portable = engine(game, stream, Kernel::Scalar);
    let mut replayed = Tally::new(game);
    for batch in portable.batches(seed, games) {
        replayed.add(&portable.replay(batch, &mut |_| {}).unwrap());
    }
    assert_eq!(replayed.games(), games);
    for kernel in Kernel::available()
        .into_iter()
        .filter(|&kernel| portable.uses_lanes() || kernel == Kernel::Scalar)
    {
        assert_eq!(
            tally(game, stream, kernel, seed, games),
            replayed,
            "{kernel}, stream {stream}: {:?}",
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
        for &stream in &[Stream::One, Stream::Two][..1 + usize::from(Stream::differ_for(&game))] {
            assert_engines_match(
                &game,
                stream,
                seed,
                if game.seats() > 12 { 150 } else { 700 },
            );
            let plan = engine(&game, stream, Kernel::Scalar).plan;
            schedules.push((plan.stream, plan.schedule));
        }
    }
    let queues = Some(kernel::Schedule::Queues);
    let by_seat = Some(kernel::Schedule::SeatBySeat);
    for kind in [
        (Stream::One, None),
        (Stream::One, queues),
        (Stream::Two, None),
        (Stream::Two, queues),
        (Stream::Two, by_seat),
    ] {
        let count = schedules.iter().filter(|&&played| played == kind).count();
        assert!(count > 30, "{count} of {kind:?}");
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
                    Stream::Two,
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
        assert_engines_match(&game(&format!("{board}\n{more}")), Stream::Two, 1, 300);
    }
}

#[test]
fn batches_played_abreast_match_those_played_alone() {
    for game in generated(300, 4)
        .filter(|game| game.board().size > 255)
        .take(40)
    {
        let engine = engine(&game, Stream::One, Kernel::Scalar);
        let batch = |index| stream::Batch {
            games: 20 + 30 * index,
            ..engine.batch(1, u64::MAX, index)
        };
        let batches = Vec::from_iter((0..7).map(batch));
        let alone = batches
            .iter()
            .map(|&batch| engine.replay(batch, &mut |_| {}).unwrap());
        assert_eq!(
            engine.play(&batches).unwrap(),
            Vec::from_iter(alone),
            "{:?}",
            game.board()
        );
    }
}

/// Enough games to fill the counters of hits, and long enough for the byte of turns to be carried
/// several times.
#[test]
fn long_games_and_full_counters_are_counted_exactly() {
    let slow = "size = 40\nsnakes = [[33, 1], [34, 2], [35, 3], [36, 4], [37, 5], [20, 6], [21, 7], [22, 8], [23, 9]]";
    let until_one_is_left = "players = 3\nrules = { finish = 'last', max_turns = 400 }";
    for more in [
        "",
        "players = 3",
        "rules.max_turns = 600",
        "rules.max_turns = 254",
        "rules.max_turns = 255",
        until_one_is_left,
    ] {
        let replayed =
            assert_engines_match(&game(&format!("{slow}\n{more}")), Stream::Two, 1, 3000);
        assert!(replayed.turns.iter().any(|(turns, _)| turns > 250));
    }
}

#[test]
fn exactly_the_games_asked_for_are_played_on_any_threads() {
    let last = "players = 3\nrules.finish = 'last'";
    let many = "players = 33";
    for (more, stream) in [
        ("", Stream::One),
        (last, Stream::One),
        (last, Stream::Two),
        (many, Stream::Two),
    ] {
        let game = game(&format!("size = 8\n{more}"));
        let batch = engine(&game, stream, Kernel::best()).plan.batch_games;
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
                pool.install(|| tally(&game, stream, Kernel::best(), 3, games))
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
        .filter(|_| stream::choose(&mut generator, &[(0, 0), (1, 1 << 70), (2, 2 << 70)]) == 1)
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
