//! Supplies what the command and the page need beside [`Study`](crate::Study): answers that are
//! given only when they are quick, and `verify` in two steps, so that its verdict can be shown at
//! once.

use super::minutes;
use crate::error::Result;
use crate::exact::{self, Budget, Request};
use crate::figures::time::minutes_of;
use crate::figures::{Bin, Extras, Figures};
use crate::game::Game;
use crate::monitor::Monitor;
use crate::simulate::{Run, Times};

pub use super::impact::simulated as simulate_impact;
pub use super::squares::{Frame, frames, quick_visits};
pub use super::verify::{find_mistakes, verify as verify_counts};
pub use crate::exact::lone_stuck_share;

/// Solves a game, unless that would take more than a second or two. It simulates nothing, so some
/// minutes may be missing until [`time`] adds them.
pub fn solve_quickly(game: &Game, monitor: &Monitor) -> Result<Figures> {
    exact::solve_with(game, &Request::usual(), &mut Budget::modest(monitor))
}

/// Each time in minutes that a finished game can take, in order, with its share of all games. Where
/// the figures do not give that, it times `games` games, and adds the minutes that they lack.
pub fn time(
    game: &Game,
    figures: &mut Figures,
    games: u64,
    monitor: &Monitor,
) -> Result<Vec<(f64, f64)>> {
    if minutes::lacks_any(figures) {
        let times = Times::play(game, games, 0, monitor)?;
        times.complete(figures);
        return Ok(times.shares());
    }
    let lengths = if game.seats() > 1 {
        &figures.lengths
    } else {
        &figures.distribution
    };
    let timed = |bin: &Bin| Some((minutes_of(bin.turns as f64, game)?, bin.share));
    Ok(lengths.iter().filter_map(timed).collect())
}

/// The mean of [`solve_mean`](crate::solve_mean), under a monitor that can stop it.
pub fn mean(game: &Game, monitor: &Monitor) -> Result<Option<f64>> {
    exact::mean_with(game, &mut Budget::ample(monitor))
}

/// The exact solution to hold a run against, if that costs little beside the run. The cost is
/// counted and not timed, so the same run always has one or never does.
pub fn solution_beside(run: &Run, extras: &Extras, monitor: &Monitor) -> Option<Figures> {
    run.solution(extras, monitor)
}
