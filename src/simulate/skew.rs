//! Whether a sample is too small for its own interval, as on a board where a very few games are
//! very long.

use super::tally::Tally;
use crate::exact::{self, Budget, Request};
use crate::game::Game;
use crate::monitor::Monitor;

/// The solver's work for each question: some tens of milliseconds at most.
const WORK: u64 = 50_000_000;
/// A sample can lack a few of its rarest games by chance, but hardly this many.
const MISSING_GAMES: f64 = 10.0;

/// Whether a few long games that the sample lacks could put the true mean outside its interval. If
/// they could, the sample is still trusted where its spread is close to the exact one.
pub fn has_too_few_games(game: &Game, tally: &Tally) -> bool {
    let (Some(margin), Some(sd)) = (tally.mean_margin(), tally.turns.sd()) else {
        return false;
    };
    let budget = Budget::new(WORK, Monitor::none());
    let cap = game
        .board()
        .rules
        .max_turns
        .map_or(f64::INFINITY, |cap| cap as f64);
    let setback = exact::worst_setback(game, budget)
        .unwrap_or(game.board().size.into())
        .min(cap)
        .max(1.0);
    if MISSING_GAMES * setback / tally.turns.total() as f64 <= margin {
        return false;
    }
    let exact = exact::solve_with(game, &Request::without_lists(), &mut budget.clone())
        .ok()
        .and_then(|exact| exact.turns.sd);
    exact.is_none_or(|exact| sd < 0.8 * exact)
}
