//! Figures into text, tables and pictures: a file for each format. Nothing here prints.

pub mod board_file;
mod buckets;
pub mod csv;
pub mod files;
pub mod html;
pub mod json;
pub mod ledger;
pub mod palette;
pub mod pictures;
mod records;
pub mod terminal;
pub mod words;

use crate::figures::Figures;
use crate::figures::fit::Fit;
use crate::game::Game;
use crate::simulate::Run;
use files::File;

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

    /// `exact` is the solution to hold it against.
    pub fn played(run: &'a Run, exact: Option<Figures>, clock: Clock) -> Self {
        let figures = run.figures_within(clock.within);
        let fit = exact.as_ref().and_then(|exact| Fit::test(&figures, exact));
        Self { run: Some(run), exact, fit, ..Self::solved(&run.game, figures, clock) }
    }

    /// `command` makes the same report again.
    pub fn files(&self, command: &str) -> Vec<File<'_>> {
        let run = File::new(files::RUN, json::report(self));
        [run].into_iter().chain(csv::of_report(self)).chain(html::of_report(self, command)).collect()
    }

    fn method(&self) -> &'static str {
        method(self.run.is_some())
    }
}

fn method(simulated: bool) -> &'static str {
    if simulated { "simulation" } else { "exact" }
}
