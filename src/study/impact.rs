//! What each snake and ladder does to a game.

use super::{Difference, Sampling};
use crate::error::{Error, Result};
use crate::exact::{self, Budget, Request};
use crate::figures::Figures;
use crate::game::{Game, Jump, JumpKind};
use crate::monitor::Monitor;
use crate::simulate::{Output, ReplayedGame, Tally};
use rayon::prelude::*;
use std::ops::ControlFlow;

pub struct Impact {
    /// The game with all of its jumps.
    pub figures: Figures,
    /// `None` if the figures are exact.
    pub sampling: Option<Sampling>,
    /// Largest effect first.
    pub rows: Vec<Row>,
}

pub struct Row {
    pub jump: Jump,
    pub per_game: f64,
    /// The share of games in which anyone takes it.
    pub seen: f64,
    pub mean_without: Option<f64>,
    /// The mean with it less the mean without.
    pub effect: Option<Difference>,
    /// Why the game cannot be measured without it.
    pub reason: Option<String>,
}

impl Row {
    /// A ladder that lengthens the game, or a snake that shortens it.
    pub fn surprise(&self) -> Option<&'static str> {
        match (self.jump.kind(), self.effect.filter(|effect| effect.is_clear())?.value > 0.0) {
            (JumpKind::Ladder, true) => Some("lengthens the game"),
            (JumpKind::Snake, false) => Some("shortens the game"),
            _ => None,
        }
    }
}

/// Exact where the solver can do it all in a few minutes, and simulated otherwise.
pub fn impact(game: &Game, sampling: Sampling, monitor: &Monitor) -> Result<Impact> {
    let jumps = game.jumps().len();
    let budget = Budget::new((Budget::AMPLE / (2 * jumps as u64 + 1)).max(5 * Budget::MODEST), monitor);
    let ample = Budget::new(Budget::AMPLE, monitor);
    monitor.expect_rows(jumps);
    let (figures, seen_in) = match exact::solve_as(game, Request::new(budget)) {
        Ok(figures) => (figures, Vec::new()),
        Err(_) => {
            monitor.expect_games(sampling.games.saturating_mul(jumps as u64 + 1));
            sample_seen(game, sampling, monitor)?
        }
    };
    let sampling = figures.games.map(|_| sampling);

    let without = |index: usize| -> Result<(Option<f64>, Option<Difference>)> {
        let mut board = game.board().clone();
        board.remove_jump(game.jumps()[index].from);
        let game = Game::new(board)?;
        let Some(sampling) = sampling else {
            let mean = exact::mean_within(&game, ample)?;
            return Ok((
                mean,
                figures.turns.mean.zip(mean).map(|(with, without)| Difference::new(with, without, Some(0.0))),
            ));
        };
        let engine = sampling.engine(&game, index + 1, monitor)?;
        let sample = engine.tally(sampling.seed_of(index + 1), sampling.games)?.figures(&game, None);
        Ok((sample.turns.mean, Difference::between(&figures, &sample)))
    };
    let rows = (0..jumps).into_par_iter().with_max_len(1).map(|index| {
        monitor.check()?;
        let seen = seen_in.get(index).map_or_else(|| exact::seen(game, index, ample), |&share| Ok(share))?;
        let ((mean_without, effect), reason) = match without(index) {
            Err(Error::Interrupted) => return Err(Error::Interrupted),
            Err(error) => ((None, None), Some(error.causes())),
            Ok(measured) => (measured, None),
        };
        monitor.add_rows(1);
        Ok(Row {
            jump: game.jumps()[index].clone(),
            per_game: figures.jumps[index].per_game,
            seen,
            mean_without,
            effect,
            reason,
        })
    });
    let mut rows: Vec<Row> = rows.collect::<Result<_>>()?;
    let size = |row: &Row| row.effect.map_or(-1.0, |effect| effect.value.abs());
    rows.sort_by(|a, b| size(b).total_cmp(&size(a)));
    Ok(Impact { figures, sampling, rows })
}

/// The figures of a run, and the share of its games in which each jump is taken.
fn sample_seen(game: &Game, sampling: Sampling, monitor: &Monitor) -> Result<(Figures, Vec<f64>)> {
    let engine = sampling.engine(game, 0, monitor)?;
    let (mut total, mut seen) = (Tally::new(game), vec![0; game.jumps().len()]);
    let replay = |&batch: &_| {
        let mut seen = vec![0; game.jumps().len()];
        let mut note = |game: &ReplayedGame| {
            seen.iter_mut().zip(&game.hits).for_each(|(seen, &hits)| *seen += u64::from(hits > 0))
        };
        Ok((engine.replay(batch, &mut note)?, seen))
    };
    let batches = engine.batches(sampling.seed, sampling.games);
    engine.in_order(
        batches,
        Output::Tallies,
        |group| group.iter().map(replay).collect(),
        |_, (tally, more): (Tally, Vec<u64>)| {
            total.add(&tally);
            seen.iter_mut().zip(more).for_each(|(seen, more)| *seen += more);
            Ok(ControlFlow::Continue(()))
        },
    )?;
    Ok((total.figures(game, None), seen.into_iter().map(|games| games as f64 / sampling.games as f64).collect()))
}
