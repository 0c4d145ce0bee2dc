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

pub fn miss(found: &Designed, targets: &Targets) -> f64 {
    let mut miss = found.within_shortfall();
    // The mean's logarithm still points the way where next to no game is over in time.
    if found.within.is_some_and(|share| share < 0.01) {
        miss += found.mean.ln();
    }
    if let Some(target) = targets.length {
        miss += found.length_shortfall(target);
    }
    miss
}

pub fn needs_a_trial(found: &Designed, targets: &Targets) -> bool {
    simulates_within(found, targets) || simulates_minutes(found, targets)
}

fn simulates_within(found: &Designed, targets: &Targets) -> bool {
    targets.within.is_some() && (found.within.is_none() || found.within_margin.is_some())
}

fn simulates_minutes(found: &Designed, targets: &Targets) -> bool {
    matches!(targets.length, Some(Span::Time(_)))
        && (found.minutes.is_none() || found.minutes_margin.is_some())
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
    let misses_another_target = found.miss > 0.0;
    for sample in samples {
        let times = Times::play(&game, sample.games, seed ^ (sample.salt << 60), monitor)?;
        let widening = sample.caution / interval::Z;
        if let Some(Span::Time(time)) = targets.within
            && simulates_within(found, targets)
        {
            let share = times.share_within(time);
            let (low, _) = interval::wilson(share, times.games);
            found.within = Some(share);
            found.within_margin = Some(widening * (share - low));
        }
        if simulates_minutes(found, targets) {
            let Some(margin) = times.mean_margin() else {
                return Err(unfit("too few games finish to judge them"));
            };
            found.minutes = times.mean();
            found.minutes_margin = Some(widening * margin);
        }
        if misses_another_target || miss(found, targets) > 0.0 {
            break;
        }
    }
    Ok(())
}
