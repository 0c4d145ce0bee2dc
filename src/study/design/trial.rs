//! Plays trial games, for the bounds that the solver cannot check.

use super::bounds::{Bound, BoundCheck, Quantity};
use super::designed::unfit;
use crate::error::{ErrorKind, Result};
use crate::game::Game;
use crate::monitor::Monitor;
use crate::study::race::{RaceTally, Spread, Track};
use crate::text::commas;

/// When a board is tried: during the search, or once more at its end.
#[derive(Clone, Copy)]
pub enum Stage {
    Search,
    End,
}

/// Checks the bounds on the course of a game, by playing it.
pub struct Trial<'a> {
    pub bounds: &'a [Bound],
    pub game: &'a Game,
    pub mean_turns: f64,
    pub seed: u64,
    pub monitor: &'a Monitor,
}

/// The turns of all seats in all the games of the last trial. That takes a few tenths of a second.
const FINAL_TURNS: f64 = 2e7;
/// By how many standard errors a board must clear a bound in the search. Of the thousands that are
/// tried, some would pass a mere 95% interval by luck.
pub const CAUTION: f64 = 4.0;

impl Trial<'_> {
    pub fn is_needed(bounds: &[Bound]) -> bool {
        bounds
            .iter()
            .any(|bound| matches!(bound.quantity, Quantity::Course(_)))
    }

    /// A few games are enough to reject most boards. A board that looks good enough gets twenty
    /// times as many.
    pub fn during_the_search(&self) -> Result<Vec<BoundCheck>> {
        let games = self.final_games()?;
        let glance = self.checks(&self.play(games / 200, 1)?, |mean, _| Some((mean, mean)))?;
        if glance.iter().any(|check| !check.met) {
            return Ok(glance);
        }
        self.checks(&self.play(games / 10, 2)?, |mean, spread| {
            let margin = CAUTION * spread.mean_se?;
            Some((mean - margin, mean + margin))
        })
    }

    /// Checks the bounds on fresh games, which the search never saw.
    pub fn at_the_end(&self) -> Result<Vec<BoundCheck>> {
        self.checks(&self.play(self.final_games()?, 3)?, |_, spread| {
            spread.mean_low.zip(spread.mean_high)
        })
    }

    /// Refuses games so long that even a few would hold up the search.
    fn final_games(&self) -> Result<u64> {
        const LONGEST: u64 = 40_000;
        let length = self.mean_turns * self.game.seats() as f64;
        if length > LONGEST as f64 {
            let cause = format!(
                "this target has to be judged by playing games, and they may average at most {} \
                 turns of all players together; these take about {}",
                commas(LONGEST),
                commas(length as u64)
            );
            let remedy = "use fewer `players`, a smaller `size` or more `ladders`";
            return Err(ErrorKind::TooLarge.because(cause, remedy));
        }
        Ok((FINAL_TURNS / length).clamp(4000.0, 200_000.0) as u64)
    }

    /// Plays some trial games. Each stage has games of its own.
    fn play(&self, games: u64, stage: u64) -> Result<RaceTally> {
        let seed = self.seed ^ (stage << 60);
        Track::new(self.game, None).tally(games, seed, &self.monitor.without_progress())
    }

    fn checks(
        &self,
        tally: &RaceTally,
        interval: impl Fn(f64, &Spread) -> Option<(f64, f64)>,
    ) -> Result<Vec<BoundCheck>> {
        let too_few = || unfit("too few games finish to judge them");
        let mut checks = Vec::new();
        for &bound in self.bounds {
            if let Quantity::Course(measure) = bound.quantity {
                let spread = Spread::of_measure(tally, measure);
                let mean = spread.mean.ok_or_else(too_few)?;
                let (low, high) = interval(mean, &spread).ok_or_else(too_few)?;
                checks.push(BoundCheck::new(bound, mean, low, high));
            }
        }
        Ok(checks)
    }
}
