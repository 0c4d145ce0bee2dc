//! Gathers what the report of one game is made from.

use crate::exact::Route;
use crate::figures::Figures;
use crate::figures::fit::Fit;
use crate::game::Game;
use crate::simulate::Run;

/// Everything that is shown about one game.
#[non_exhaustive]
pub struct Report<'a> {
    /// The game.
    pub game: &'a Game,
    /// The figures of its run, or of its solution.
    pub figures: Figures,
    /// The batches behind a simulation.
    pub run: Option<&'a Run>,
    /// The solution, beside a simulation.
    pub exact: Option<Figures>,
    pub(crate) fit: Option<Fit>,
    /// The exact mean as `p/q`, if it was asked for; it may then not exist.
    pub fraction: Option<Option<String>>,
    /// A shortest game, where the report is of a solution.
    pub route: Option<Route>,
    /// The turns spent on each square, for the heat map.
    pub visits: Option<Vec<Option<f64>>>,
}

impl<'a> Report<'a> {
    /// The report of an exact solution.
    pub fn solved(game: &'a Game, figures: Figures) -> Self {
        Self {
            game,
            figures,
            run: None,
            exact: None,
            fit: None,
            fraction: None,
            route: None,
            visits: None,
        }
    }

    /// The report of a run, with its figures and any solution to hold them against.
    pub fn played(run: &'a Run, figures: Figures, exact: Option<Figures>) -> Self {
        let fit = exact.as_ref().and_then(|exact| Fit::test(&figures, exact));
        Self {
            run: Some(run),
            exact,
            fit,
            ..Self::solved(&run.game, figures)
        }
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.run.is_none_or(Run::is_complete)
    }

    /// The word for where its own figures come from.
    #[cfg(feature = "report")]
    pub(crate) fn source(&self) -> &'static str {
        if self.run.is_some() {
            "simulated"
        } else {
            "exact"
        }
    }

    /// A cell of the column of exact values, which only the report of a simulation has. The cell is
    /// empty if the game was not solved.
    #[cfg(feature = "report")]
    pub(crate) fn exactly<T>(
        &self,
        figure: impl FnOnce(&Figures) -> Option<T>,
    ) -> Option<Option<T>> {
        self.run.map(|_| self.exact.as_ref().and_then(figure))
    }
}
