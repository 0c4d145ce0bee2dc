//! Says how the games of a study are simulated, and how sure a difference between two means is.

use crate::error::Result;
use crate::figures::{Extras, Figures, interval};
use crate::game::Game;
use crate::monitor::Monitor;
use crate::simulate::{Engine, Kernel};

/// How to simulate the games of a study. Game `n`, from 0, gets the seed plus `n`: its dice are
/// then independent of the others', and a run of its own can repeat it.
#[derive(Clone, Copy, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Sampling {
    /// How many games to play of each board.
    pub games: u64,
    /// The first board's seed.
    pub seed: u64,
    /// The kernel, in place of the fastest.
    #[serde(skip)]
    pub kernel: Option<Kernel>,
}

impl Sampling {
    /// A sampling that uses the fastest kernel.
    pub fn new(games: u64, seed: u64) -> Self {
        Self {
            games,
            seed,
            kernel: None,
        }
    }

    /// The sampling for game `n` of the study.
    pub(crate) fn nth(self, n: usize) -> Self {
        Self {
            seed: self.seed.wrapping_add(n as u64),
            ..self
        }
    }

    pub(crate) fn engine<'g>(&self, game: &'g Game, monitor: &'g Monitor) -> Result<Engine<'g>> {
        Engine::new(game, self.kernel, monitor)
    }

    pub(crate) fn figures(
        &self,
        game: &Game,
        extras: &Extras,
        monitor: &Monitor,
    ) -> Result<Figures> {
        let tally = self.engine(game, monitor)?.tally(self.seed, self.games)?;
        Ok(tally.figures(game, extras))
    }
}

/// One mean less another.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The difference, in turns.
    pub value: f64,
    /// Half the width of its 95% interval: 0 if it is exact, and `None` if a sample is too small to
    /// say.
    pub margin: Option<f64>,
}

impl Difference {
    /// The difference of two means from independent samples, or from exact solutions.
    pub(crate) fn between(ours: &Figures, theirs: &Figures) -> Option<Self> {
        let margin = match (margin_of(ours), margin_of(theirs)) {
            (Some(ours), Some(theirs)) => Some(interval::difference_margin(ours, theirs)),
            _ => None,
        };
        Some(Self {
            margin,
            ..Self::exact(ours.turns.mean?, theirs.turns.mean?)
        })
    }

    pub(crate) fn exact(ours: f64, theirs: f64) -> Self {
        // What is left of two equal means after rounding is no difference.
        let value = if (ours - theirs).abs() <= 1e-12 * ours {
            0.0
        } else {
            ours - theirs
        };
        Self {
            value,
            margin: Some(0.0),
        }
    }

    /// The ends of its 95% interval.
    pub fn interval(self) -> Option<(f64, f64)> {
        self.margin
            .map(|margin| (self.value - margin, self.value + margin))
    }

    /// Whether it stands out from the noise.
    pub fn is_clear(self) -> bool {
        self.margin.is_some_and(|margin| self.value.abs() > margin)
    }
}

/// Half the width of the mean's 95% interval: 0 if it is exact, and `None` if it cannot be trusted.
fn margin_of(figures: &Figures) -> Option<f64> {
    if figures.games.is_none() {
        Some(0.0)
    } else if figures.too_few_games {
        None
    } else {
        figures.mean_margin()
    }
}
