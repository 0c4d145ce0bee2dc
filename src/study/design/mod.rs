//! Searches for a layout that meets given targets.
//!
//! A fixed number of walks advance in rounds, and the first to meet the targets in the first round
//! that any does is the answer. So the threads decide only how soon it comes.

mod bounds;
mod designed;
mod halves;
mod impossible;
mod judge;
mod layout;
mod lengths;
mod looks;
mod search;
mod spec;
mod trial;
mod walk;

pub use bounds::{Bound, BoundCheck, Quantity, Side};
pub use designed::Designed;
pub use spec::{DesignSpec, Targets};

use crate::error::Result;
use crate::monitor::Monitor;
use designed::unfit;
use halves::Halves;
use judge::Judge;
use layout::Plan;
use search::{Search, better};
use trial::Stage;
use walk::LAYOUT_WEIGHT;
use web_time::Instant;

/// After this number of rounds, jumps may be shorter than a row. This counts rounds and not
/// seconds, so that a seed gives the same board on any machine.
const ROUNDS_OF_LONG_JUMPS: u32 = 80;

/// The best board found, or `None` if every board tried was unfit. `improved` is called with each
/// better one.
pub fn design(
    spec: &DesignSpec,
    deadline: Instant,
    monitor: &Monitor,
    mut improved: impl FnMut(&Designed),
) -> Result<Option<Designed>> {
    impossible::refuse(spec, monitor)?;
    let plan = Plan::new(spec);
    let search = Search {
        judge: Judge::new(spec, &plan.fixed, monitor)?,
        seed: spec.seed,
        monitor: monitor.until(deadline),
    };
    if plan.slots.is_empty() {
        let found = search.measure_fully(plan.fixed, Stage::End, monitor)?;
        if !found.meets_targets() && !search.is_over() {
            return Err(unfit("the board misses the targets"));
        }
        return Ok(Some(found));
    }

    let (mut plan, mut walkers) = search.start(plan)?;
    let mut best = search.first_board(&plan, &walkers, monitor)?;
    let mut halves = Halves::new(spec, &search);
    let is_quick = spec.board.players.len() == 1
        && search.judge.needs_only_the_mean()
        && spec.board.size <= 400;
    let steps = if is_quick { 200 } else { 25 };
    for round in 0.. {
        if let Some(best) = &mut best {
            best.short_jumps = plan.short_jumps(best.game.board());
            best.overlapping_jumps = plan.overlapping_jumps(best.game.board());
            improved(best);
        }
        if search.is_over() || best.as_ref().is_some_and(|best| best.meets_targets()) {
            break;
        }
        if round == ROUNDS_OF_LONG_JUMPS {
            plan.only_long = false;
        }
        let layout_weight = layout_weight(round);
        let found = search.round(&plan, &mut walkers, steps, layout_weight);
        let paired = halves
            .iter_mut()
            .flat_map(|halves| halves.round(&search))
            .map(|board| search.measure(board, f64::INFINITY));
        best = found.into_iter().chain(paired).fold(best, better);
    }
    // The last trial is quick, and is made even after an interrupt, so that no figure is flattered
    // by the search.
    Ok(best.and_then(|best| {
        let tried = search.judge.with_trial(best, Stage::End, Monitor::none());
        tried.ok()
    }))
}

/// How much a layout's appearance counts against its shortfall in this round. The weight falls
/// little by little, so that hard targets can be met. It is restored once short jumps are allowed,
/// so that no more jumps are shortened than need be.
fn layout_weight(round: u32) -> f64 {
    let rounds = round.checked_sub(ROUNDS_OF_LONG_JUMPS).unwrap_or(round);
    LAYOUT_WEIGHT / (1.0 + (f64::from(rounds) / 8.0).powi(2))
}
