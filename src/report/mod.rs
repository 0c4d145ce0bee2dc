//! Figures into text, tables and pictures: a file for each format. Nothing here prints.

pub mod board_file;
mod buckets;
pub mod csv;
pub mod folder;
pub mod html;
pub mod json;
pub mod palette;
pub mod pictures;
mod records;
pub mod stored;
pub mod terminal;
pub mod words;

use crate::exact::{self, Budget, Request};
use crate::figures::Figures;
use crate::figures::fit::Fit;
use crate::game::Game;
use crate::simulate::Engine;
use crate::simulate::run::Run;

/// How to read lengths as time.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    pub seconds_per_turn: Option<f64>,
    /// A length, in turns of all seats together, whose share is wanted.
    pub within: Option<u64>,
}

impl Clock {
    fn minutes(self, turns: f64) -> Option<f64> {
        Some(turns * self.seconds_per_turn? / 60.0)
    }
}

/// Everything shown about one game, whether played or solved.
pub struct Report<'a> {
    pub game: &'a Game,
    pub figures: Figures,
    /// The batches behind a simulation.
    pub run: Option<&'a Run>,
    /// The solution, beside a simulation.
    pub exact: Option<Figures>,
    pub fit: Option<Fit>,
    pub clock: Clock,
    /// The exact mean as `p/q`, if it was asked for; it may then not exist.
    pub fraction: Option<Option<String>>,
}

impl<'a> Report<'a> {
    pub fn solved(game: &'a Game, figures: Figures, clock: Clock) -> Self {
        Self { game, figures, run: None, exact: None, fit: None, clock, fraction: None }
    }

    pub fn played(game: &'a Game, run: &'a Run, clock: Clock) -> Self {
        Self { run: Some(run), ..Self::solved(game, run.tally.figures(game, clock.within), clock) }
    }

    /// Adds the solution if it costs little beside the run. The cost is counted, not timed, so the same run always
    /// gives the same report.
    pub fn checked(self, engine: &Engine) -> Self {
        let rolls = self.figures.games.unwrap_or(0).saturating_mul(engine.plan.rolls_per_game);
        let work = 20_000_000 + rolls / if engine.uses_lanes() { 100 } else { 2 };
        let request = Request {
            within: self.clock.within,
            lists: true,
            budget: Budget::new(work.min(Budget::MODEST), engine.monitor),
        };
        let exact = exact::solve_as(self.game, request).ok();
        Self { fit: exact.as_ref().and_then(|exact| Fit::test(&self.figures, exact)), exact, ..self }
    }

    fn method(&self) -> &'static str {
        method(self.run.is_some())
    }
}

fn method(simulated: bool) -> &'static str {
    if simulated { "simulation" } else { "exact" }
}
