//! Questions about several games at once, built on the solver and the simulator.

pub mod compare;
pub mod design;
pub mod impact;

use crate::error::Result;
use crate::figures::{Figures, interval};
use crate::game::Game;
use crate::monitor::Monitor;
use crate::simulate::{Engine, Kernel, Stream};

/// How to simulate the games of a study. Game `n`, from 0, gets the seed plus `n`: its stream is then independent
/// of the others', and `sim run` can repeat it.
#[derive(Clone, Copy, Debug)]
pub struct Sampling {
    pub games: u64,
    pub seed: u64,
    pub kernel: Option<Kernel>,
    pub stream: Option<Stream>,
}

impl Sampling {
    pub fn engine<'g>(&self, game: &'g Game, index: usize, monitor: &'g Monitor) -> Result<Engine<'g>> {
        Engine::new(game, Stream::of(game, self.seed_of(index), self.stream), self.kernel, monitor)
    }

    pub fn seed_of(&self, index: usize) -> u64 {
        self.seed.wrapping_add(index as u64)
    }
}

/// One mean less another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    pub value: f64,
    /// Half the width of its 95% interval: 0 if it is exact, and `None` if a sample is too small to say.
    pub margin: Option<f64>,
}

impl Difference {
    /// From independent samples, or from exact solutions.
    fn between(ours: &Figures, theirs: &Figures) -> Option<Self> {
        let margin = |figures: &Figures| {
            figures.games.map_or(Some(0.0), |_| figures.mean_margin().filter(|_| !figures.too_few_games))
        };
        let margin = margin(ours).zip(margin(theirs)).map(|(a, b)| interval::difference_margin(a, b));
        Some(Self::new(ours.turns.mean?, theirs.turns.mean?, margin))
    }

    fn new(ours: f64, theirs: f64, margin: Option<f64>) -> Self {
        // What is left of two equal means after rounding is no difference.
        let value = if (ours - theirs).abs() <= 1e-12 * ours { 0.0 } else { ours - theirs };
        Self { value, margin }
    }

    pub fn interval(self) -> Option<(f64, f64)> {
        self.margin.map(|margin| (self.value - margin, self.value + margin))
    }

    /// Whether it stands out from the noise.
    pub fn is_clear(self) -> bool {
        self.margin.is_some_and(|margin| self.value.abs() > margin)
    }
}
