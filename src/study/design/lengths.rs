//! Checks the targets on how long a game lasts, in turns or in minutes.
//!
//! Where turns have several rolls or none, the solver may lack a figure in minutes. That figure then
//! comes from trial games, and meets its target only if its whole interval does.

use super::designed::{Designed, unfit};
use super::spec::Targets;
use super::trial::{CAUTION, Stage};
use crate::error::Result;
use crate::figures::{Span, interval};
use crate::monitor::Monitor;
use crate::simulate::Times;

/// Some trial games.
struct Sample {
    games: u64,
    /// By how many standard errors a figure must clear its target.
    caution: f64,
    /// Varies the seed, so that each sample has games of its own.
    salt: u64,
}

/// A few games tell most boards apart, so a board goes on to the next sample only if it passes.
const DURING_THE_SEARCH: [Sample; 3] = [
    Sample::new(1000, 0.0, 4),
    Sample::new(20_000, 1.0, 5),
    Sample::new(200_000, CAUTION, 6),
];
const AT_THE_END: [Sample; 1] = [Sample::new(500_000, interval::Z, 7)];

impl Sample {
    const fn new(games: u64, caution: f64, salt: u64) -> Self {
        Self {
            games,
            caution,
            salt,
        }
    }
}

/// How far the board is from the targets on length. 0 means that they are met.
///
/// `targets.within` is a limit, such as 20 minutes. `found.within` is the share of games that are
/// over by that limit.
pub fn shortfall(found: &Designed, targets: &Targets) -> f64 {
    let mut shortfall = found.within_shortfall();
    // When almost no game ends in time, that shortfall is nearly the same on every board. Adding
    // the logarithm of the mean makes the search favour boards with shorter games.
    if found.within.is_some_and(|share| share < 0.01) {
        shortfall += found.mean.ln();
    }
    if let Some(target) = targets.length {
        shortfall += found.length_shortfall(target);
    }
    shortfall
}

pub fn needs_a_trial(found: &Designed, targets: &Targets) -> bool {
    simulates_within(found, targets) || simulates_minutes(found, targets)
}

fn simulates_within(found: &Designed, targets: &Targets) -> bool {
    targets.within.is_some() && !is_from_solver(found.within, found.within_margin)
}

fn simulates_minutes(found: &Designed, targets: &Targets) -> bool {
    matches!(targets.length, Some(Span::Time(_)))
        && !is_from_solver(found.minutes, found.minutes_margin)
}

/// The solver's figures are exact, so a figure with a margin came from an earlier trial.
fn is_from_solver(figure: Option<f64>, margin: Option<f64>) -> bool {
    figure.is_some() && margin.is_none()
}

/// Simulates the figures that the solver did not give, in place of any from an earlier trial.
pub fn try_out(
    found: &mut Designed,
    targets: &Targets,
    stage: Stage,
    seed: u64,
    monitor: &Monitor,
) -> Result<()> {
    let samples = match stage {
        Stage::Search => &DURING_THE_SEARCH[..],
        Stage::End => &AT_THE_END[..],
    };
    let game = found.game.clone();
    let misses_another_target = found.shortfall > 0.0;
    for sample in samples {
        let times = Times::play(&game, sample.games, seed ^ (sample.salt << 60), monitor)?;
        // A 95% margin is `Z` standard errors. This rescales it to `caution` standard errors.
        let margin_scale = sample.caution / interval::Z;
        if let Some(Span::Time(time)) = targets.within
            && simulates_within(found, targets)
        {
            let share = times.share_within(time);
            let (low, _) = interval::wilson(share, times.games);
            found.within = Some(share);
            found.within_margin = Some(margin_scale * (share - low));
        }
        if simulates_minutes(found, targets) {
            let Some(margin) = times.mean_margin() else {
                return Err(unfit("too few games finish to judge them"));
            };
            found.minutes = times.mean();
            found.minutes_margin = Some(margin_scale * margin);
        }
        if misses_another_target || shortfall(found, targets) > 0.0 {
            break;
        }
    }
    Ok(())
}
