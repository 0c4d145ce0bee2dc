use super::*;
use crate::game::examples::{classic, game, generated};
use crate::study::play::{MoveKind, Play};

fn raced(game: &Game, games: u64, seed: u64) -> Race {
    race(game, RaceSpec::new(games, seed), Monitor::none(), None).unwrap()
}

fn measures(course: Course) -> Vec<Option<u64>> {
    Measure::ALL
        .iter()
        .map(|&measure| course.get(measure))
        .collect()
}

#[test]
fn a_game_worked_out_by_hand_has_these_measures() {
    let game = game("size = 12\nplayers = 2\nsnakes = [[9, 2]]\nladders = [[1, 7]]");
    // The standings are 0-0, 7-3, 2-8, 8-8, 8-8, 11-8 and 11-12. The second player rolls too much
    // three times running.
    let mut play = Play::with_rolls(&game, "1,3 2,5 6,6 5,5 3,6 2,4").unwrap();
    play.by_ref().count();
    // Snakes, ladders, rolls, stall, lead changes, comeback, margin and halfway.
    assert_eq!(
        measures(play.course().unwrap()),
        [1, 1, 12, 3, 3, 4, 1, 0].map(Some)
    );
}

/// The measures straight from their definitions, given every turn of a game.
fn by_definition(game: &Game, seed: u64) -> Option<Vec<Option<u64>>> {
    let goal = game.board().goal();
    let seats = game.seats();
    let mut play = Play::seeded(game, seed);
    let mut squares = play.squares();
    let mut moves = std::iter::from_fn(|| Some((play.next()?, play.squares()))).peekable();
    // A token past the goal ranks as if on the square before it.
    let standing = |squares: &[u32]| -> Vec<u32> {
        let rank = |&square: &u32| if square > goal { goal - 1 } else { square };
        squares.iter().map(rank).collect()
    };
    let mut standings = vec![standing(&squares)];
    let mut turns = Vec::new();
    let [mut snakes, mut ladders, mut rolls] = [0; 3];
    for index in 0.. {
        let seat = index % seats;
        let began = squares[seat];
        moves.peek()?;
        while let Some((made, after)) =
            moves.next_if(|(made, _)| (made.turn as usize - 1) * seats + made.seat - 1 == index)
        {
            snakes += made.jumps.iter().filter(|(from, to)| to < from).count() as u64;
            ladders += made.jumps.iter().filter(|(from, to)| to > from).count() as u64;
            rolls += u64::from(made.kind != MoveKind::Missed);
            squares = after;
        }
        turns.push((seat, began, squares[seat]));
        if seat == seats - 1 || squares[seat] == goal {
            standings.push(standing(&squares));
        }
        if squares[seat] == goal {
            break;
        }
    }

    let winner = turns.last()?.0;
    let stall_of = |seat| {
        let stays: Vec<bool> = turns
            .iter()
            .filter(|turn| turn.0 == seat)
            .map(|turn| turn.1 == turn.2)
            .collect();
        stays
            .split(|&stayed| !stayed)
            .map(<[bool]>::len)
            .max()
            .unwrap() as u64
    };
    let front = |standing: &[u32]| *standing.iter().max().unwrap();
    let sole_leader = |standing: &Vec<u32>| {
        let level: Vec<_> = (0..seats)
            .filter(|&seat| standing[seat] == front(standing))
            .collect();
        (level.len() == 1).then(|| level[0])
    };
    let mut leaders: Vec<usize> = standings.iter().filter_map(sole_leader).collect();
    leaders.dedup();
    let mut all = vec![
        Some(snakes),
        Some(ladders),
        Some(rolls),
        (0..seats).map(stall_of).max(),
    ];
    if seats == 1 {
        all.extend([None; 4]);
        return Some(all);
    }
    squares.remove(winner);
    all.extend([
        Some(leaders.len() as u64 - 1),
        standings
            .iter()
            .map(|standing| u64::from(front(standing) - standing[winner]))
            .max(),
        Some(u64::from(goal - front(&standing(&squares)))),
        turns
            .iter()
            .find(|turn| 2 * turn.2 >= goal)
            .map(|turn| u64::from(turn.0 == winner)),
    ]);
    Some(all)
}

#[test]
fn the_measures_follow_their_definitions_under_every_rule() {
    let mut won = 0;
    for (seed, game) in (0..).zip(
        generated(40, 4)
            .take(1500)
            .chain(generated(600, 7).take(60)),
    ) {
        let mut play = Play::seeded(&game, seed);
        play.by_ref().count();
        let found = play.course().map(measures);
        assert_eq!(found, by_definition(&game, seed), "{:?}", game.board());
        won += usize::from(found.is_some());
    }
    assert!(won > 1000, "{won}");
}

#[test]
fn the_solver_confirms_the_hits_the_rolls_and_how_often_each_jump_is_met() {
    for more in [
        "",
        "players = 3\nrules.again_on = [6]\nspecial = [{ at = 6, miss = 1 }]",
        "rules.chain = true\njump = { from = 38, to = 47, chance = 0.5 }",
    ] {
        let game = classic(more);
        let exact = exact::solve(&game).unwrap();
        let race = raced(&game, 40_000, 1);
        let hits = |kind| {
            exact
                .jumps
                .iter()
                .filter(|jump| jump.kind == kind)
                .map(|jump| jump.per_game)
                .sum::<f64>()
        };
        for (measure, mean) in [
            (Measure::Snakes, hits(JumpKind::Snake)),
            (Measure::Ladders, hits(JumpKind::Ladder)),
            (Measure::Rolls, exact.rolls.per_game),
        ] {
            let spread = race.measure(measure).unwrap();
            assert!(
                (spread.mean.unwrap() - mean).abs() < 4.0 * spread.mean_se.unwrap(),
                "{measure} with {more}"
            );
        }
        for (index, jump) in race.jumps.iter().enumerate() {
            let seen = exact::seen(&game, index, Budget::ample(Monitor::none())).unwrap();
            assert!(
                (jump.seen.unwrap() - seen).abs() < 0.01,
                "{jump:?} with {more}"
            );
        }
    }
}

#[test]
fn the_intervals_cover_the_truth_95_times_in_100() {
    let game = game("size = 20\nplayers = 2\nsnakes = [[17, 4]]\nladders = [[3, 12]]");
    let spec = |games, seed| RaceSpec {
        longer_than: Some(6),
        ..RaceSpec::new(games, seed)
    };
    let truth = race(&game, spec(1_000_000, 1000), Monitor::none(), None).unwrap();
    let samples: Vec<Race> = (0..1000)
        .map(|seed| race(&game, spec(400, seed), Monitor::none(), None).unwrap())
        .collect();
    let assert_covers =
        |name: &str, truth: Option<f64>, interval: &dyn Fn(&Race) -> [Option<f64>; 2]| {
            let covering = samples
                .iter()
                .map(interval)
                .filter(|&[low, high]| low <= truth && truth <= high)
                .count();
            println!("{name}: {covering} of 1,000");
            assert!((925..=975).contains(&covering), "{name}: {covering}");
        };
    for &measure in Measure::ALL {
        assert_covers(&measure.to_string(), truth.mean(measure), &|race| {
            let spread = race.measure(measure).unwrap();
            [spread.mean_low, spread.mean_high]
        });
    }
    assert_covers("seen in long games", truth.jumps[1].seen_in_long, &|race| {
        [
            race.jumps[1].seen_in_long_low,
            race.jumps[1].seen_in_long_high,
        ]
    });
}

#[test]
fn a_seed_gives_its_pinned_figures_on_any_threads() {
    let game = classic("players = 4");
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| raced(&game, 40_001, 7))
    };
    let alone = on(1);
    assert_eq!(alone, on(3));
    let sum = |(_, spread): &(Measure, Spread)| {
        spread
            .distribution
            .iter()
            .map(|row| row.value * row.games)
            .sum::<u64>()
    };
    assert_eq!(
        alone.measures.iter().map(sum).collect::<Vec<_>>(),
        [
            294026, 306633, 3021828, 51713, 149163, 1400697, 914455, 18098
        ]
    );
}

#[test]
fn a_jump_past_the_sixty_fourth_is_met_like_any_other() {
    let ladders = crate::text::join(
        (0..70).map(|index| format!("[{}, {}]", 2 * index + 1, 2 * index + 2)),
        ", ",
    );
    let race = raced(
        &game(&format!(
            "size = 141\ndice.faces = [1]\nladders = [{ladders}]"
        )),
        10,
        1,
    );
    assert!(race.jumps.iter().all(|jump| jump.seen == Some(1.0)));
    assert_eq!(race.mean(Measure::Ladders), Some(70.0));
}

#[test]
fn games_that_nobody_wins_are_counted_and_have_no_course() {
    let race = raced(&classic("players = 2\nrules.max_turns = 3"), 100, 1);
    assert_eq!(
        (
            race.outcomes.capped,
            race.longer_than,
            race.mean(Measure::Rolls)
        ),
        (1.0, None, None)
    );
    assert_eq!(race.jumps[0].seen, None);
}

#[test]
fn a_race_that_is_cancelled_keeps_its_first_games() {
    let game = classic("players = 2");
    let monitor = Monitor::new();
    let mut cancel = |_: &[RaceRecord]| {
        monitor.cancel();
        Ok(())
    };
    let mut partial = race(
        &game,
        RaceSpec::new(1 << 40, 7),
        &monitor,
        Some(&mut cancel),
    )
    .unwrap();
    assert!(!partial.is_complete);
    partial.is_complete = true;
    assert_eq!(partial, raced(&game, partial.games, 7));
}
