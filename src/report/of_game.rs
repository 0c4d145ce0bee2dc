//! Everything shown about one game, whether played or solved.

use super::clock::Clock;
use crate::exact::Route;
use crate::figures::Figures;
use crate::figures::fit::Fit;
use crate::game::Game;
use crate::simulate::Run;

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
    /// A shortest game, where the report is of a solution.
    pub route: Option<Route>,
    /// The turns spent on each square, for the heat map.
    pub visits: Option<Vec<Option<f64>>>,
}

impl<'a> Report<'a> {
    pub fn solved(game: &'a Game, figures: Figures, clock: Clock) -> Self {
        Self {
            game,
            figures,
            run: None,
            exact: None,
            fit: None,
            clock,
            fraction: None,
            route: None,
            visits: None,
        }
    }

    /// `exact` is the solution to hold it against.
    pub fn played(run: &'a Run, exact: Option<Figures>, clock: Clock) -> Self {
        let figures = run.figures_within(clock.within);
        let fit = exact.as_ref().and_then(|exact| Fit::test(&figures, exact));
        Self {
            run: Some(run),
            exact,
            fit,
            ..Self::solved(&run.game, figures, clock)
        }
    }

    pub fn is_complete(&self) -> bool {
        self.run.is_none_or(Run::is_complete)
    }

    /// For a simulation, a figure of the solution if there is one. A solution itself has no such
    /// column.
    pub fn exactly<T>(&self, figure: impl FnOnce(&Figures) -> Option<T>) -> Option<Option<T>> {
        self.run.map(|_| self.exact.as_ref().and_then(figure))
    }
}
