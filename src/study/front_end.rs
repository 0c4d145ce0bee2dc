//! Supplies what the command and the page need beside [`Study`](crate::Study): answers that are
//! given only when they are quick, and `verify` in two steps, so that its verdict can be shown at
//! once.

use super::minutes;
use crate::error::Result;
use crate::exact::{self, Budget, Request};
use crate::figures::{Extras, Figures};
use crate::game::Game;
use crate::monitor::Monitor;
use crate::simulate::Run;

pub use super::squares::{Frame, frames, quick_visits};
pub use super::verify::{find_mistakes, verify as verify_counts};
pub use crate::exact::lone_stuck_share;

/// Solves a game, unless that would take more than a second or two. Of the minutes that cannot be
/// solved, it simulates only a mean or a share that is missing.
pub fn solve_quickly(game: &Game) -> Result<Figures> {
    let monitor = Monitor::none();
    let request = Request::new(&Extras::default());
    let mut figures = exact::solve_with(game, &request, &mut Budget::modest(monitor))?;
    if minutes::lacks_mean_or_share(&figures) {
        minutes::simulate(&mut figures, game, minutes::FEWEST_GAMES, 0, monitor)?;
    }
    Ok(figures)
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
