//! Whether a sample is too small for its own interval, as on a board where a very few games are
//! very long.

use super::histogram::Histogram;
use crate::exact::{self, Budget, Request};
use crate::game::Game;
use crate::monitor::Monitor;

/// The solver's work for each question: some tens of milliseconds at most.
const WORK: u64 = 50_000_000;
/// A sample can lack a few of its rarest games by chance, but hardly this many.
const MISSING_GAMES: f64 = 10.0;

/// Whether a few long games that the sample lacks could put the true mean outside its interval. If
/// they could, the sample is still trusted where its spread is close to the exact one.
pub fn has_too_few_games(game: &Game, turns: &Histogram) -> bool {
    let (Some(margin), Some(sd)) = (turns.mean_margin(), turns.sd()) else {
        return false;
    };
    let budget = Budget::new(WORK, Monitor::none());

    let setback = exact::worst_setback(game, budget)
        .unwrap_or(game.board().size.into())
        .min(game.turn_limit())
        .max(1.0);
    if MISSING_GAMES * setback / turns.total() as f64 <= margin {
        return false;
    }
    let solved = exact::solve_with(game, &Request::without_lists(), &mut budget.clone());
    let exact_sd = solved.ok().and_then(|exact| exact.turns.sd);
    exact_sd.is_none_or(|exact_sd| sd < 0.8 * exact_sd)
}
