use super::*;
use crate::Simulation;
use crate::figures::fit::Fit;
use crate::game::examples::{classic, game, generated};
use crate::simulate::{Engine, Stream};
use num_traits::ToPrimitive;

#[track_caller]
fn assert_close(found: f64, expected: f64, relative: f64) {
    assert!((found - expected).abs() <= relative * expected.abs(), "{found} is not {expected}");
}

fn fraction(game: &Game) -> f64 {
    mean_fraction(game, Monitor::none()).unwrap().unwrap().to_f64().unwrap()
}

/// Althoen, King and Schilling (1993) give this mean.
#[test]
fn the_classic_board() {
    let ratio = "225837582538403273407117496273279920181931269186581786048583/\
                 5757472998140039232950575874628786131130999406013041613400";
    assert_eq!(mean_fraction(&classic(""), Monitor::none()).unwrap().unwrap().to_string(), ratio);
    let figures = solve(&classic("")).unwrap();
    assert_close(figures.turns.mean.unwrap(), fraction(&classic("")), 1e-14);
    let Figures { turns, distribution, .. } = figures;
    assert_eq!([turns.min, turns.mode, turns.median, turns.max], [Some(7), Some(22), Some(32), None]);
    let left = 1.0 - distribution.iter().map(|bin| bin.share).sum::<f64>();
    assert!((5e-13..1e-12).contains(&left), "{left}");
}

#[test]
fn a_coin_game_worked_by_hand() {
    // Each turn wins with chance 1/2, so the first of two seats wins 2/3, and a round ends the game 3 times in 4.
    let figures = solve(&game("size = 1\nplayers = 2\ndice.sides = 2")).unwrap();
    assert_close(figures.seats[0].share, 2.0 / 3.0, 1e-12);
    assert_close(figures.turns.mean.unwrap(), 4.0 / 3.0, 1e-12);
    assert_close(figures.length.mean.unwrap(), 2.0, 1e-12);
    assert_eq!(
        (figures.length.median, figures.turns.p90),
        (Some(1), Some(2)),
        "a quantile is the least turn that reaches it"
    );
}

#[test]
fn the_longest_game_is_found_however_unlikely() {
    let turns = solve(&game("size = 500\nrules.overshoot = 'win'")).unwrap().turns;
    assert_eq!((turns.min, turns.max), (Some(84), Some(500)));
    let turns = solve(&game("size = 6\ndice.faces = [2]")).unwrap().turns;
    assert_eq!((turns.mean, turns.sd, turns.max), (Some(3.0), Some(0.0), Some(3)));
    assert_eq!(solve(&classic("rules.max_turns = 1000000000000")).unwrap().turns.max, Some(1_000_000_000_000));
}

#[test]
fn nobody_finishing_is_not_an_error() {
    let figures = solve(&classic("players = 2\nrules.max_turns = 3")).unwrap();
    assert_close(figures.outcomes.capped, 1.0, 1e-14);
    assert_eq!((figures.outcomes.finished, figures.turns.mean, figures.turns.min), (0.0, None, None));
}

/// Walls of five snakes, each with one square between it and the next.
fn cruel(walls: u32, more: &str) -> Game {
    let snakes = (0..walls).flat_map(|wall| (2..7).map(move |offset| [6 * wall + offset, 1]));
    game(&format!("size = {}\nsnakes = {:?}\n{more}", 6 * walls + 1, Vec::from_iter(snakes)))
}

#[test]
fn a_cruel_board_keeps_its_digits() {
    let turns = solve(&cruel(19, "")).unwrap().turns;
    let mean = fraction(&cruel(19, ""));
    assert!(mean > 5e14);
    assert_close(turns.mean.unwrap(), mean, 1e-13);
    // The wait is all but exponential.
    assert_close(turns.sd.unwrap(), mean, 1e-9);
    assert_close(turns.median.unwrap() as f64, mean * 2f64.ln(), 1e-9);
    assert_close(solve(&cruel(19, "players = 4")).unwrap().turns.mean.unwrap(), mean / 4.0, 1e-9);
    let last = solve(&cruel(19, "players = 3\nrules.finish = 'last'")).unwrap();
    last.seats[0].places.iter().for_each(|&share| assert_close(share, 1.0 / 3.0, 1e-9));
    assert_close(last.rolls.per_game, 2.0 * mean, 1e-9);
}

#[test]
fn the_closed_form_tail_matches_exact_arithmetic() {
    for more in ["players = 2", "rules.max_turns = 150"] {
        let game = cruel(3, more);
        assert_close(solve_mean(&game).unwrap().unwrap(), fraction(&game), 1e-10);
    }
}

#[test]
fn floats_and_fractions_agree_on_generated_games() {
    let small = generated(9, 2).filter(|game| game.board().rules.max_turns < Some(40) && game.rolls().len() < 8);
    for game in small.take(60) {
        let expected = mean_fraction(&game, Monitor::none()).unwrap().and_then(|mean| mean.to_f64());
        let found = solve(&game).unwrap().turns.mean;
        assert_eq!(found.is_some(), expected.is_some(), "{:?}", game.board());
        assert_close(found.unwrap_or(0.0), expected.unwrap_or(0.0), 1e-10);
    }
}

/// Every figure that is a mean over games, held against the spread of that figure in the games themselves.
#[test]
fn simulation_and_solver_agree_on_generated_games() {
    const GAMES: u64 = 4000;
    for (seed, game) in
        (0..).zip(generated(24, 3).take(150).chain(generated(140, 7).filter(|game| !game.bumps()).take(60)))
    {
        let (exact, engine) = (
            solve(&game).unwrap(),
            Engine::new(&game, Stream::of(&game, 0, Some(Stream::Two)), None, Monitor::none()).unwrap(),
        );
        let (mut squares, mut seen_in) = (vec![0.0; game.jumps().len() + 1], vec![0.0; game.jumps().len()]);
        let mut note = |replayed: &crate::simulate::ReplayedGame| {
            let counts = replayed.hits.iter().chain([&replayed.rolls]);
            squares.iter_mut().zip(counts).for_each(|(sum, &count)| *sum += (count as f64).powi(2) / GAMES as f64);
            seen_in.iter_mut().zip(&replayed.hits).for_each(|(sum, &hits)| *sum += f64::from(hits > 0) / GAMES as f64);
        };
        let mut tally = crate::simulate::Tally::new(&game);
        engine.batches(seed, GAMES).for_each(|batch| tally.add(&engine.replay(batch, &mut note).unwrap()));
        let sample = tally.figures(&game, None);

        let check = |name: &str, found: f64, expected: f64, variance: f64, games: f64| {
            let allowed = 5.0 * (variance.max(0.0) / games).sqrt() + 8.0 / games;
            assert!((found - expected).abs() <= allowed, "{name} is {found}, not {expected}: {:?}", game.board());
        };
        let share = |name: &str, found: f64, expected: f64| {
            check(name, found, expected, expected * (1.0 - expected), GAMES as f64)
        };
        share("finished", sample.outcomes.finished, exact.outcomes.finished);
        share("stuck", sample.outcomes.stuck, exact.outcomes.stuck);
        share("capped", sample.outcomes.capped, exact.outcomes.capped);
        for (ours, theirs) in sample.seats.iter().zip(&exact.seats) {
            share("a seat's share", ours.share, theirs.share);
            ours.places.iter().zip(&theirs.places).for_each(|(&ours, &theirs)| share("a place", ours, theirs));
        }
        let per_game = |figures: &Figures| {
            Vec::from_iter(figures.jumps.iter().map(|jump| jump.per_game).chain([figures.rolls.per_game]))
        };
        for ((found, expected), square) in per_game(&sample).into_iter().zip(per_game(&exact)).zip(&squares) {
            check("hits or rolls", found, expected, (square - found * found).max(expected.min(1.0)), GAMES as f64);
        }
        for (jump, &found) in seen_in.iter().enumerate().take(3) {
            share("seen", found, seen(&game, jump, Budget::new(Budget::AMPLE, Monitor::none())).unwrap());
        }
        if let Some(mean) = sample.turns.mean {
            let (finished, variance) = (tally.turns.total() as f64, exact.turns.sd.unwrap().powi(2));
            check("the mean", mean, exact.turns.mean.unwrap(), variance, finished);
            let lengths = sample.length.mean.zip(exact.length.mean);
            lengths.into_iter().for_each(|(ours, theirs)| {
                check("the length", ours, theirs, (variance + 1.0) * game.seats().pow(2) as f64, finished)
            });
            assert!(
                exact.turns.min <= sample.turns.min && exact.turns.max.is_none_or(|max| Some(max) >= sample.turns.max)
            );
        }
        assert!(Fit::test(&sample, &exact).is_none_or(|fit| fit.p_value > 1e-5), "{:?}", game.board());
    }
}

#[test]
fn intervals_cover_the_truth_95_times_in_100() {
    let game = classic("players = 2");
    let exact = solve(&game).unwrap();
    let (mut means, mut shares, mut rejected) = (0, 0, 0);
    let engine = Engine::new(&game, Stream::of(&game, 0, Some(Stream::Two)), None, Monitor::none()).unwrap();
    for seed in 0..1000 {
        let sample = engine.tally(seed, 1000).unwrap().figures(&game, None);
        means += usize::from(
            (sample.turns.mean.unwrap() - exact.turns.mean.unwrap()).abs() <= sample.mean_margin().unwrap(),
        );
        let (low, high) = sample.share_interval(sample.seats[0].share).unwrap();
        shares += usize::from((low..=high).contains(&exact.seats[0].share));
        rejected += usize::from(!Fit::test(&sample, &exact).unwrap().agrees);
    }
    assert!(
        (928..=972).contains(&means) && (928..=972).contains(&shares) && rejected <= 5,
        "{means}, {shares}, {rejected}"
    );
}

#[test]
fn the_verdict_fails_on_a_slightly_loaded_die() {
    let verdict = |more| {
        Fit::test(&Simulation::new(&classic(more)).run().unwrap(), &solve(&classic("")).unwrap()).unwrap().agrees
    };
    assert!(verdict(""));
    assert!(!verdict("dice.weights = [100, 100, 100, 100, 100, 104]"));
}

#[test]
fn the_matrix_is_of_whole_turns() {
    // From 0: a 1 ends the turn on 1; a 2 rolls again, and then a 1 finishes, and a 2 stays and rolls again.
    let steps = turn_matrix(&game("size = 3\ndice.sides = 2\nrules.again_on = [2]"), Monitor::none()).unwrap();
    let from_start =
        Vec::from_iter(steps.iter().filter(|step| step.0 == 0).map(|step| (step.1, (step.2 * 1e12).round() / 1e12)));
    assert_eq!(from_start, [(1, 0.5), (3, 0.5)]);
    assert_eq!(steps.last(), Some(&(3, 3, 1.0)));
}

#[test]
fn too_many_joint_states_point_to_simulation() {
    let error = solve(&classic("players = 4\nrules.bump = true")).unwrap_err();
    assert!(error.kind() == ErrorKind::TooLarge && error.to_string().contains("`Simulation`"));
    assert!(mean_fraction(&classic("players = 3"), Monitor::none()).is_err());
}
