//! Simulates the minutes that neither the solver nor a run's counts can give.

use crate::error::{ErrorKind, Result};
use crate::figures::{Figures, Span};
use crate::game::Game;
use crate::monitor::Monitor;
use crate::simulate::Times;

/// Enough games to give a share to a third of a percentage point.
const FEWEST_GAMES: u64 = 100_000;

/// Whether the mean minutes are missing, or the share of games within a time.
pub fn lacks_mean_or_share(figures: &Figures) -> bool {
    let Some(minutes) = figures.minutes else {
        return false;
    };
    let wants_share = matches!(figures.length.limit, Some(Span::Time(_)));
    let lacks_mean = figures.turns.mean.is_some() && minutes.mean.is_none();
    lacks_mean || (wants_share && figures.length.within.is_none())
}

/// Whether any figure in minutes is missing.
pub fn lacks_any(figures: &Figures) -> bool {
    let lacks_quantiles = figures
        .minutes
        .is_some_and(|minutes| minutes.median.is_none());
    lacks_mean_or_share(figures) || (lacks_quantiles && figures.turns.mean.is_some())
}

/// Adds the missing minutes, unless the games are too long to play.
pub fn simulate(
    figures: &mut Figures,
    game: &Game,
    games: u64,
    seed: u64,
    monitor: &Monitor,
) -> Result<()> {
    match Times::play(game, games.max(FEWEST_GAMES), seed, monitor) {
        Ok(times) => times.complete(figures),
        Err(error) if error.kind() == ErrorKind::TooLarge => {}
        Err(error) => return Err(error),
    }
    Ok(())
}
