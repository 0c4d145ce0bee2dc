//! Measures what each snake and ladder does to a game.

use super::sampling::{Difference, Sampling};
use crate::error::{Error, ErrorKind, Result};
use crate::exact::{self, Budget, Request};
use crate::figures::{Extras, Figures, Outcomes, RankedMean};
use crate::game::{Game, Jump, JumpKind};
use crate::monitor::Monitor;
use crate::simulate::{Output, ReplayedGame, Tally};
use rayon::prelude::*;
use std::ops::ControlFlow;

/// What each snake and ladder does to a game.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Impact {
    /// The game with all of its jumps.
    pub figures: Figures,
    /// How its games were played, or `None` if the figures are exact.
    pub sampling: Option<Sampling>,
    /// A row for each jump, largest effect first.
    pub rows: Vec<JumpImpact>,
}

impl Impact {
    /// The snake that adds the most turns to a win, if any clearly adds some.
    pub fn costliest_snake(&self) -> Option<&JumpImpact> {
        self.rows.iter().find(|row| {
            let adds_turns = row.effect.is_some_and(|it| it.is_clear() && it.value > 0.0);
            row.jump.kind() == JumpKind::Snake && row.is_fair && adds_turns
        })
    }
}

/// What one snake or ladder does.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct JumpImpact {
    /// Which it is.
    pub jump: Jump,
    /// Its hits in a game.
    pub per_game: f64,
    /// The share of games in which anyone takes it.
    pub seen: f64,
    /// The mean turns to win once it is taken away.
    pub mean_without: Option<f64>,
    /// How the games end once it is taken away.
    pub outcomes_without: Option<Outcomes>,
    /// The mean with it less the mean without.
    pub effect: Option<Difference>,
    /// Why the game cannot be measured without it.
    pub reason: Option<String>,
    /// Whether the effect stands once the games that do not finish are allowed for.
    #[serde(skip)]
    pub(crate) is_fair: bool,
}

impl JumpImpact {
    /// A ladder that lengthens the game, or a snake that shortens it.
    pub fn surprise(&self) -> Option<&'static str> {
        let effect = self.effect?;
        if !effect.is_clear() {
            return None;
        }
        match (self.jump.kind(), effect.value > 0.0) {
            (JumpKind::Ladder, true) => Some("lengthens the game"),
            (JumpKind::Snake, false) => Some("shortens the game"),
            _ => None,
        }
    }
}

/// What is measured of the game that lacks a jump.
struct Without {
    mean: Option<f64>,
    outcomes: Outcomes,
    effect: Option<Difference>,
}

/// Measures every jump. The figures are exact where solving it all takes a few seconds, or no
/// longer than playing the games would.
pub fn impact(game: &Game, sampling: Sampling, monitor: &Monitor) -> Result<Impact> {
    let jumps = game.jumps().len() as u64;
    let games = sampling.games.saturating_mul(jumps + 1);
    let budget = Budget::new(work_for_each_solution(game, games, monitor), monitor);
    monitor.expect_rows(jumps as usize);
    match solved(game, budget) {
        Err(error) if error.kind() == ErrorKind::TooLarge => simulated(game, sampling, monitor),
        solved => solved,
    }
}

/// The whole study's work, shared among its solutions: one of the game, and two for each jump.
fn work_for_each_solution(game: &Game, games: u64, monitor: &Monitor) -> u64 {
    const A_FEW_SECONDS: u64 = 5 * Budget::MODEST;
    let solutions = 2 * game.jumps().len() as u64 + 1;
    let turns = exact::turns_per_game_above(game, 0.0, monitor).unwrap_or(f64::INFINITY);
    // Playing a turn costs about as much as one of the solver's multiplications.
    let playing = (games as f64 * game.seats() as f64 * turns) as u64;
    let most = (Budget::AMPLE / solutions).max(A_FEW_SECONDS);
    (playing.max(A_FEW_SECONDS) / solutions).min(most)
}

fn solved(game: &Game, budget: Budget) -> Result<Impact> {
    let figures = exact::solve_with(game, &Request::without_lists(), &mut budget.clone())?;
    let without = |_, game: &Game| {
        let (mean, outcomes) = exact::mean_and_outcomes(game, &mut budget.clone())?;
        let means = figures.turns.mean.zip(mean);
        Ok(Without {
            mean,
            outcomes,
            effect: means.map(|(with, without)| Difference::exact(with, without)),
        })
    };
    let rows = rows(
        game,
        &figures,
        budget.monitor,
        |index| exact::seen(game, index, budget),
        without,
    )?;
    Ok(Impact {
        figures,
        sampling: None,
        rows,
    })
}

/// Measures every jump by playing games, whether or not they could be solved.
pub fn simulated(game: &Game, sampling: Sampling, monitor: &Monitor) -> Result<Impact> {
    let boards = game.jumps().len() as u64 + 1;
    monitor.expect_games(sampling.games.saturating_mul(boards));
    let (figures, seen) = sample_seen(game, sampling, monitor)?;
    let without = |index: usize, game: &Game| {
        let sample = sampling
            .nth(index + 1)
            .figures(game, &Extras::default(), monitor);
        // There is no other method left to try, so the row says why.
        let sample = sample.map_err(|error| match error.kind() {
            ErrorKind::TooLarge => Error::refused(error.causes(), ""),
            _ => error,
        })?;
        Ok(Without {
            mean: sample.turns.mean,
            outcomes: sample.outcomes,
            effect: Difference::between(&figures, &sample),
        })
    };
    let rows = rows(game, &figures, monitor, |index| Ok(seen[index]), without)?;
    Ok(Impact {
        figures,
        sampling: Some(sampling),
        rows,
    })
}

fn rows(
    game: &Game,
    figures: &Figures,
    monitor: &Monitor,
    seen: impl Fn(usize) -> Result<f64> + Sync,
    without: impl Fn(usize, &Game) -> Result<Without> + Sync,
) -> Result<Vec<JumpImpact>> {
    let measure = |(index, jump): (usize, &Jump)| {
        monitor.check()?;
        let mut row = JumpImpact {
            jump: jump.clone(),
            per_game: figures.jumps[index].per_game,
            seen: seen(index)?,
            mean_without: None,
            outcomes_without: None,
            effect: None,
            reason: None,
            is_fair: false,
        };
        let mut board = game.board().clone();
        board.remove_jump(jump.from);
        match Game::new(board).and_then(|game| without(index, &game)) {
            Ok(without) => {
                row.mean_without = without.mean;
                row.outcomes_without = Some(without.outcomes);
                row.effect = without.effect;
                row.is_fair = is_fair(game, figures, &without);
            }
            Err(error) if matches!(error.kind(), ErrorKind::TooLarge | ErrorKind::Interrupted) => {
                return Err(error);
            }
            Err(error) => row.reason = Some(error.causes()),
        }
        monitor.add_rows(1);
        Ok(row)
    };
    let jumps = game.jumps().par_iter().enumerate().with_max_len(1);
    let mut rows: Vec<JumpImpact> = jumps.map(measure).collect::<Result<_>>()?;
    let size = |row: &JumpImpact| row.effect.map_or(-1.0, |effect| effect.value.abs());
    rows.sort_by(|a, b| size(b).total_cmp(&size(a)));
    Ok(rows)
}

fn is_fair(game: &Game, figures: &Figures, without: &Without) -> bool {
    let cap = game.board().rules.max_turns;
    let with = RankedMean::new(figures.turns.mean, figures.outcomes, cap);
    let without = RankedMean::new(without.mean, without.outcomes, cap);
    RankedMean::compare_fairly(with, without)
}

/// The figures of a run, and the share of its games in which each jump is taken.
fn sample_seen(game: &Game, sampling: Sampling, monitor: &Monitor) -> Result<(Figures, Vec<f64>)> {
    let engine = sampling.engine(game, monitor)?;
    let mut total = Tally::new(game);
    let mut seen = vec![0; game.jumps().len()];
    let replay = |batch| {
        let mut seen = vec![0; game.jumps().len()];
        let mut note = |game: &ReplayedGame| {
            for (seen, &hits) in seen.iter_mut().zip(&game.hits) {
                *seen += u64::from(hits > 0);
            }
        };
        Ok((engine.replay(batch, &mut note)?, seen))
    };
    let batches = engine.batches(sampling.seed, sampling.games);
    engine.in_order(
        batches,
        Output::Tallies,
        replay,
        |_, (tally, more): (Tally, Vec<u64>)| {
            total.add(&tally);
            for (seen, more) in seen.iter_mut().zip(more) {
                *seen += more;
            }
            Ok(ControlFlow::Continue(()))
        },
    )?;
    Ok((
        total.figures(game, &Extras::default()),
        seen.into_iter()
            .map(|games| games as f64 / sampling.games as f64)
            .collect(),
    ))
}
