use super::*;
use crate::Simulation;
use crate::error::ErrorKind;
use crate::figures::Extras;
use crate::figures::Turns;
use crate::figures::fit::Fit;
use crate::game::examples::{classic, game, generated};
use crate::game::{Dice, GameState};
use crate::simulate::Engine;
use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use std::collections::BTreeMap;

#[track_caller]
fn assert_close(found: f64, expected: f64, relative: f64) {
    assert!(
        (found - expected).abs() <= relative * expected.abs(),
        "{found} is not {expected}"
    );
}

fn fraction(game: &Game) -> f64 {
    mean_fraction(game, Monitor::none())
        .unwrap()
        .unwrap()
        .to_f64()
        .unwrap()
}

/// Althoen, King and Schilling (1993) give this mean.
#[test]
fn the_classic_board() {
    let ratio = "225837582538403273407117496273279920181931269186581786048583/\
                 5757472998140039232950575874628786131130999406013041613400";
    assert_eq!(
        mean_fraction(&classic(""), Monitor::none())
            .unwrap()
            .unwrap()
            .to_string(),
        ratio
    );
    let figures = solve(&classic("")).unwrap();
    assert_close(figures.turns.mean.unwrap(), fraction(&classic("")), 1e-14);
    let Figures {
        turns,
        distribution,
        ..
    } = figures;
    assert_eq!(
        [turns.min, turns.mode, turns.median, turns.max],
        [Some(7), Some(22), Some(32), None]
    );
    let left = 1.0 - distribution.iter().map(|bin| bin.share).sum::<f64>();
    assert!((5e-13..1e-12).contains(&left), "{left}");
}

#[test]
fn a_coin_game_worked_by_hand() {
    // Each turn wins with chance 1/2, so the first of two seats wins 2/3, and a round ends the game
    // 3 times in 4.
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
    let turns = solve(&game("size = 500\nrules.overshoot = 'win'"))
        .unwrap()
        .turns;
    assert_eq!((turns.min, turns.max), (Some(84), Some(500)));
    let turns = solve(&game("size = 6\ndice.faces = [2]")).unwrap().turns;
    assert_eq!(
        (turns.mean, turns.sd, turns.max),
        (Some(3.0), Some(0.0), Some(3))
    );
    assert_eq!(
        solve(&classic("rules.max_turns = 1000000000000"))
            .unwrap()
            .turns
            .max,
        Some(1_000_000_000_000)
    );
}

#[test]
fn nobody_finishing_is_not_an_error() {
    let figures = solve(&classic("players = 2\nrules.max_turns = 3")).unwrap();
    assert_close(figures.outcomes.capped, 1.0, 1e-14);
    assert_eq!(
        (
            figures.outcomes.finished,
            figures.turns.mean,
            figures.turns.min
        ),
        (0.0, None, None)
    );
}

/// Walls of five snakes, each with one square between it and the next.
fn cruel(walls: u32, more: &str) -> Game {
    let snakes = (0..walls).flat_map(|wall| (2..7).map(move |offset| [6 * wall + offset, 1]));
    game(&format!(
        "size = {}\nsnakes = {:?}\n{more}",
        6 * walls + 1,
        Vec::from_iter(snakes)
    ))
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
    assert_close(
        solve(&cruel(19, "players = 4"))
            .unwrap()
            .turns
            .mean
            .unwrap(),
        mean / 4.0,
        1e-9,
    );
    let last = solve(&cruel(19, "players = 3\nrules.finish = 'last'")).unwrap();
    for &share in last.seats[0].places.iter() {
        assert_close(share, 1.0 / 3.0, 1e-9);
    }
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
    let small = generated(9, 2)
        .filter(|game| game.board().rules.max_turns < Some(40) && game.rolls().len() < 8);
    for game in small.take(60) {
        let expected = mean_fraction(&game, Monitor::none())
            .unwrap()
            .and_then(|mean| mean.to_f64());
        let found = solve(&game).unwrap().turns.mean;
        assert_eq!(found.is_some(), expected.is_some(), "{:?}", game.board());
        assert_close(found.unwrap_or(0.0), expected.unwrap_or(0.0), 1e-10);
    }
}

/// Every figure that is a mean over games, held against the spread of that figure in the games
/// themselves.
#[test]
fn simulation_and_solver_agree_on_generated_games() {
    const GAMES: u64 = 4000;
    for (seed, game) in (0..).zip(
        generated(24, 3).take(150).chain(
            generated(140, 7)
                .filter(|game| !game.tokens_meet())
                .take(60),
        ),
    ) {
        let exact = solve(&game).unwrap();
        let engine = Engine::new(&game, None, Monitor::none()).unwrap();
        let mut squares = vec![0.0; game.jumps().len() + 1];
        let mut seen_in = vec![0.0; game.jumps().len()];
        let mut note = |replayed: &crate::simulate::ReplayedGame| {
            let counts = replayed.hits.iter().chain([&replayed.rolls]);
            for (sum, &count) in squares.iter_mut().zip(counts) {
                *sum += (count as f64).powi(2) / GAMES as f64;
            }
            for (sum, &hits) in seen_in.iter_mut().zip(&replayed.hits) {
                *sum += f64::from(hits > 0) / GAMES as f64;
            }
        };
        let mut tally = crate::simulate::Tally::new(&game);
        for batch in engine.batches(seed, GAMES) {
            tally.add(&engine.replay(batch, &mut note).unwrap());
        }
        let sample = tally.figures(&game, &Extras::default());

        let check = |name: &str, found: f64, expected: f64, variance: f64, games: f64| {
            let allowed = 5.0 * (variance.max(0.0) / games).sqrt() + 8.0 / games;
            assert!(
                (found - expected).abs() <= allowed,
                "{name} is {found}, not {expected}: {:?}",
                game.board()
            );
        };
        let share = |name: &str, found: f64, expected: f64| {
            check(
                name,
                found,
                expected,
                expected * (1.0 - expected),
                GAMES as f64,
            )
        };
        share(
            "finished",
            sample.outcomes.finished,
            exact.outcomes.finished,
        );
        share("stuck", sample.outcomes.stuck, exact.outcomes.stuck);
        share("capped", sample.outcomes.capped, exact.outcomes.capped);
        for (ours, theirs) in sample.seats.iter().zip(&exact.seats) {
            share("a seat's share", ours.share, theirs.share);
            for (&ours, &theirs) in ours.places.iter().zip(&theirs.places) {
                share("a place", ours, theirs);
            }
        }
        let per_game = |figures: &Figures| {
            Vec::from_iter(
                figures
                    .jumps
                    .iter()
                    .map(|jump| jump.per_game)
                    .chain([figures.rolls.per_game]),
            )
        };
        for ((found, expected), square) in per_game(&sample)
            .into_iter()
            .zip(per_game(&exact))
            .zip(&squares)
        {
            check(
                "hits or rolls",
                found,
                expected,
                (square - found * found).max(expected.min(1.0)),
                GAMES as f64,
            );
        }
        for (jump, &found) in seen_in.iter().enumerate().take(3) {
            share(
                "seen",
                found,
                seen(&game, jump, Budget::ample(Monitor::none())).unwrap(),
            );
        }
        if let Some(mean) = sample.turns.mean {
            let finished = tally.turns.total() as f64;
            let variance = exact.turns.sd.unwrap().powi(2);
            check(
                "the mean",
                mean,
                exact.turns.mean.unwrap(),
                variance,
                finished,
            );
            let lengths = sample.length.mean.zip(exact.length.mean);
            if let Some((ours, theirs)) = lengths {
                check(
                    "the length",
                    ours,
                    theirs,
                    (variance + 1.0) * game.seats().pow(2) as f64,
                    finished,
                )
            }
            assert!(
                exact.turns.min <= sample.turns.min
                    && exact
                        .turns
                        .max
                        .is_none_or(|max| Some(max) >= sample.turns.max)
            );
        }
        assert!(
            Fit::test(&sample, &exact).is_none_or(|fit| fit.p_value > 1e-5),
            "{:?}",
            game.board()
        );
    }
}

#[test]
fn intervals_cover_the_truth_95_times_in_100() {
    let game = classic("players = 2");
    let exact = solve(&game).unwrap();
    let mut means = 0;
    let mut shares = 0;
    let mut rejected = 0;
    let engine = Engine::new(&game, None, Monitor::none()).unwrap();
    for seed in 0..1000 {
        let sample = engine
            .tally(seed, 1000)
            .unwrap()
            .figures(&game, &Extras::default());
        means += usize::from(
            (sample.turns.mean.unwrap() - exact.turns.mean.unwrap()).abs()
                <= sample.mean_margin().unwrap(),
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
        Fit::test(
            &Simulation::new(&classic(more)).run().unwrap(),
            &solve(&classic("")).unwrap(),
        )
        .unwrap()
        .agrees
    };
    assert!(verdict(""));
    assert!(!verdict("dice.weights = [100, 100, 100, 100, 100, 104]"));
}

#[test]
fn the_matrix_is_of_whole_turns() {
    // From 0: a 1 ends the turn on 1; a 2 rolls again, and then a 1 finishes, and a 2 stays and
    // rolls again.
    let game = game("size = 3\ndice.sides = 2\nrules.again_on = [2]");
    let [floats, fractions] =
        [false, true].map(|exact| matrix(&game, exact, ample()).unwrap().steps);
    let shown = fractions.iter().map(|step| {
        format!(
            "{}>{} {}",
            step.from,
            step.to,
            step.fraction.as_ref().unwrap()
        )
    });
    assert_eq!(
        Vec::from_iter(shown),
        ["0>1 1/2", "0>3 1/2", "1>2 1/2", "1>3 1/2", "2>3 1", "3>3 1"]
    );
    assert!(
        floats
            .iter()
            .map(|step| step.chance)
            .eq(fractions.iter().map(|step| step.chance))
    );
}

fn ample() -> Budget<'static> {
    Budget::ample(Monitor::none())
}

/// Each square's figures are those of a game that begins there, and the route wins in the fewest
/// turns.
#[test]
fn the_figures_of_squares_match_whole_games_on_generated_boards() {
    for game in generated(24, 1).take(150) {
        let (squares, route) = squares::by_square(&game, ample()).unwrap();
        let mut board = game.board().clone();
        board.rules.max_turns = None;
        let uncapped = Game::new(board.clone()).unwrap();
        let mut state = GameState::new(&uncapped);
        let route = route.unwrap();
        for roll in route.rolls.split(',') {
            while state.token().misses() > 0 {
                state.play(0);
            }
            let (roll, luck) = game.read_roll(roll).unwrap();
            state.play(game.table().offset_with(roll, luck));
        }
        assert_eq!(
            Some(state.finishes.0[0].round),
            solve(&uncapped).unwrap().turns.min,
            "{board:?}"
        );
        if !game.has_traps() {
            assert_close(
                squares.iter().filter_map(|it| it.visits).sum(),
                solve_mean(&uncapped).unwrap().unwrap(),
                1e-10,
            );
        }
        assert_close(
            squares::spread(&game, &[5], ample()).unwrap()[0]
                .iter()
                .sum(),
            1.0,
            1e-12,
        );
        for square in squares[..board.size as usize].iter().step_by(3) {
            board.players[0].at = Some(square.square);
            let Ok(figures) = Game::new(board.clone()).and_then(|game| solve(&game)) else {
                continue;
            };
            assert_eq!(square.fewest_turns, figures.turns.min, "{board:?}");
            assert_close(square.finishes, figures.outcomes.finished, 1e-10);
            assert_close(
                square.turns_left.unwrap(),
                figures.turns.mean.unwrap(),
                1e-10,
            );
        }
    }
}

#[test]
fn too_many_joint_states_point_to_simulation() {
    let error = solve(&classic("players = 4\nrules.bump = true")).unwrap_err();
    assert!(error.kind() == ErrorKind::TooLarge && error.to_string().contains("`Simulation`"));
    assert!(mean_fraction(&classic("players = 3"), Monitor::none()).is_err());
}

#[test]
fn a_finish_too_rare_for_a_float_still_has_its_figures() {
    let turns = |more: &str| solve(&game(&format!("size = 2400\n{more}"))).unwrap().turns;
    let Turns {
        min,
        median,
        p90,
        p99,
        max,
        ..
    } = turns("rules.max_turns = 400");
    assert_eq!([min, median, p90, p99, max], [Some(400); 5]);
    for more in [
        "rules.max_turns = 401",
        "players = 3\nrules.max_turns = 401",
    ] {
        let Turns {
            min,
            median,
            max,
            mean,
            ..
        } = turns(more);
        assert_eq!([min, median, max], [400, 401, 401].map(Some));
        assert_close(mean.unwrap(), 401.0, 1e-12);
    }
}

#[test]
fn the_shortest_and_longest_games_come_from_what_is_possible() {
    let rare_threes = "size = 60\nplayers = 2\nrules = { overshoot = 'win', bump = true }
        dice = { sides = 3, weights = [100000000000000000, 100000000000000000, 1] }";
    assert_eq!(solve(&game(rare_threes)).unwrap().turns.min, Some(20));
    let even_games =
        "size = 6\nsnakes = [[4, 0]]\nladders = [[1, 3], [2, 3], [5, 6]]\ndice.sides = 2";
    for (cap, longest) in [
        (20_001, 20_000),
        (20_000, 20_000),
        (1_000_000_000_001u64, 1_000_000_000_000),
    ] {
        assert_eq!(
            solve(&game(&format!("{even_games}\nrules.max_turns = {cap}")))
                .unwrap()
                .turns
                .max,
            Some(longest)
        );
    }
    // Nineteen threes and a two are far too rare for a float.
    let rare_rolls = "size = 59\ndice = { sides = 3, weights = [1e19, 1, 1], count = 20 }\n\
     rules.overshoot = 'bounce'";
    assert_eq!(game(rare_rolls).rolls().len(), 41);
}

#[test]
fn a_turn_of_a_billion_rolls_is_solved_or_refused_without_playing_it() {
    let board = "size = 3\nsnakes = [[1, 0]]\ndice = \
     { faces = [1, 3], weights = [1000000000, 1] }\nrules.again_on = [1]";
    let within = |toml: &str| {
        solve_with(
            &game(toml),
            &Request::usual(),
            &mut Budget::new(100_000, Monitor::none()),
        )
    };
    let figures = within(board).unwrap();
    assert_eq!(figures.turns.mean, Some(1.0));
    assert_close(figures.rolls.per_game, 1e9 + 1.0, 1e-12);
    assert_eq!(
        solve(&game(&format!("players = 2\n{board}\nrules.bump = true")))
            .unwrap_err()
            .kind(),
        ErrorKind::TooLarge
    );
}

#[test]
fn the_games_that_meet_a_jump_are_found_on_a_slow_board() {
    let game = cruel(7, "players = 2");
    let seen = |jump| seen(&game, jump, Budget::new(10_000_000, Monitor::none())).unwrap();
    assert_close(seen(0), 1.0, 1e-5);
    assert!((0.1..0.9).contains(&seen(34)), "{}", seen(34));
}

/// The chance of a win in each turn, from every series of rolls in exact arithmetic. The game must
/// have a cap, and one roll to a turn.
fn brute_force(game: &Game) -> BTreeMap<u64, BigRational> {
    // Whole numbers over one denominator, since reducing a ratio at every step is slow.
    let draws = game.exact_draws();
    let whole = draws.iter().fold(BigInt::one(), |whole, (_, chance)| {
        whole.lcm(chance.denom())
    });
    let draws: Vec<_> = draws
        .into_iter()
        .map(|(roll, chance)| (roll, (chance * &whole).to_integer()))
        .collect();
    let mut states = vec![(GameState::new(game), BigInt::one())];
    let mut wins = BTreeMap::<u64, BigInt>::new();
    let mut denominator = BigInt::one();
    while !states.is_empty() {
        for weight in wins.values_mut().chain([&mut denominator]) {
            *weight *= &whole;
        }
        let mut next = BTreeMap::new();
        for ((state, so_far), (roll, chance)) in states
            .iter()
            .flat_map(|it| draws.iter().map(move |draw| (it, draw)))
        {
            let mut after = state.clone();
            after.play(*roll);
            let key = (
                after.turn.round,
                after.turn.seat,
                Vec::from_iter(after.seats.iter().map(|seat| seat.token)),
            );
            match (after.finishes.0.first(), after.ending) {
                (Some(win), _) => *wins.entry(win.round).or_default() += so_far * chance,
                (None, None) => {
                    next.entry(key).or_insert((after, BigInt::zero())).1 += so_far * chance
                }
                (None, Some(_)) => {}
            }
        }
        states = next.into_values().collect();
    }
    wins.into_iter()
        .map(|(turn, weight)| (turn, BigRational::new(weight, denominator.clone())))
        .collect()
}

#[test]
fn extremes_and_quantiles_match_brute_force_with_extreme_weights_and_caps() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(16);
    let mut faint = 0;
    let extreme = generated(14, 2).filter_map(|game| {
        let mut board = game.board().clone();
        board.dice = Dice::fair(1..=2);
        board.dice.weights = [[1, 1], [1, 10u64.pow(18)], [10u64.pow(18), 1], [1000, 1]]
            .choose(&mut random)?
            .to_vec();
        board.rules.max_turns = Some(random.random_range(1..=8));
        // Only twos all the way can win on the longer board.
        if random.random_bool(0.25) {
            board.size = 44;
            board.dice.weights = vec![10u64.pow(18), 1];
            board.players.truncate(1);
            board.rules.max_turns = Some(random.random_range(15..=24));
        }
        Game::new(board)
            .ok()
            .filter(|game| !game.table().has_extra_rolls())
    });
    for game in extreme.take(120) {
        let wins = brute_force(&game);
        let turns = solve(&game).unwrap().turns;
        let total: BigRational = wins.values().sum();
        faint += usize::from(!wins.is_empty() && total.to_f64() < Some(1e-290));
        // Chances that differ by less than a float shows are a tie, so either side of that will do.
        let quantile = |share: f64| {
            let needed = &total * BigRational::from_float(share)?;
            let mut so_far = BigRational::zero();
            wins.iter().find_map(|(&turn, chance)| {
                so_far += chance;
                (so_far >= needed).then_some(turn)
            })
        };
        let ends = (wins.keys().next().copied(), wins.keys().last().copied());
        assert_eq!((turns.min, turns.max), ends, "{:?}", game.board());
        for (found, share) in [(turns.median, 0.5), (turns.p90, 0.9), (turns.p99, 0.99)] {
            assert!(
                [quantile(share - 1e-11), quantile(share)].contains(&found),
                "{share}: {:?}",
                game.board()
            );
        }
    }
    assert!(faint >= 3, "{faint}");
}
