//! Works out a game's figures without sampling, by way of its Markov chain.

mod chain;
mod extremes;
mod fraction;
mod independent;
mod joint;
mod mass;
mod matrix;
mod request;
mod residue;
mod route;
mod seats;
mod single_token;
pub(crate) mod squares;
mod stepper;
#[cfg(test)]
mod tests;
mod timeline;
mod tiny;
mod wins;

pub(crate) use crate::linear::budget::Budget;
pub(crate) use fraction::mean_fraction;
pub(crate) use matrix::matrix;
pub use matrix::{Matrix, MatrixStep};
pub(crate) use request::Request;
pub use route::Route;

use crate::error::Result;
use crate::figures::{Figures, Outcomes};
use crate::game::{Effect, Game};
use crate::linear::budget::finite;
use crate::monitor::Monitor;
use chain::{Chain, Kind};
use seats::Seats;
use single_token::SingleToken;

use timeline::Timeline;

/// Every figure of a game, exactly.
///
/// Refuses a game in which tokens meet that has over 10^7 joint states, and any other that would take many
/// minutes.
pub fn solve(game: &Game) -> Result<Figures> {
    solve_with(game, &Request::usual(), &mut Budget::ample(Monitor::none()))
}

/// The exact mean turns to win alone, or `None` if no game finishes. For one player this takes
/// microseconds.
pub fn solve_mean(game: &Game) -> Result<Option<f64>> {
    mean_with(game, &mut Budget::ample(Monitor::none()))
}

pub(crate) fn mean_with(game: &Game, budget: &mut Budget) -> Result<Option<f64>> {
    Ok(mean_and_outcomes(game, budget)?.0)
}

/// The mean turns to win and how the games end, with no more work than those need.
pub(crate) fn mean_and_outcomes(
    game: &Game,
    budget: &mut Budget,
) -> Result<(Option<f64>, Outcomes)> {
    if game.is_lone() {
        let chain = Chain::new(game, None, budget)?;
        let lone = SingleToken::new(&chain, budget)?;
        let (finished, stuck) = lone.outcomes();
        if !tiny::is_faint(&chain, finished) {
            let outcomes = Outcomes {
                finished,
                stuck,
                capped: 0.0,
            };
            return Ok((Some(finite(lone.mean())?), outcomes));
        }
    }
    let figures = solve_with(game, &Request::without_lists(), budget)?;
    Ok((figures.turns.mean, figures.outcomes))
}

pub(crate) fn solve_with(game: &Game, request: &Request, budget: &mut Budget) -> Result<Figures> {
    let chain = Chain::new(game, None, budget)?;
    let mut figures = Figures::blank(game);
    (figures.turns.min, figures.turns.max) = extremes::extremes(&chain, budget)?;
    let uses = if game.tokens_meet() {
        solve_jointly(&mut figures, &chain, request, budget)?
    } else {
        chain.uses(&independent::solve(&mut figures, &chain, request, budget)?)
    };
    if let Some(min) = figures.turns.min {
        if tiny::is_faint(&chain, figures.outcomes.finished) {
            tiny::describe(&mut figures, &chain, request, budget)?;
        }
        if figures.turns.max == Some(min) {
            figures.turns.mean = Some(min as f64);
            figures.turns.sd = Some(0.0);
        }
    }
    let mut rolls = 0.0;
    let mut extra_seconds = 0.0;
    let has_timed_squares = game.board().has_timed_squares();
    for (entry, uses) in game.table().entries().iter().zip(&uses) {
        if entry.effect != Effect::Misses {
            rolls += uses;
        }
        if has_timed_squares {
            extra_seconds += uses * game.extra_time(entry.effect).as_secs_f64();
        }
    }
    figures.rolls.per_game = finite(rolls)?;
    if let Some(sd) = figures.turns.sd {
        finite(sd)?;
    }
    for (jump, hits) in figures.jumps.iter_mut().zip(game.table().hits(&uses)) {
        jump.per_game = hits;
    }
    figures.add_minutes(game, &request.extras, Some(extra_seconds));
    Ok(figures)
}

/// Returns the uses of each entry of the table.
fn solve_jointly(
    figures: &mut Figures,
    chain: &Chain,
    request: &Request,
    budget: &mut Budget,
) -> Result<Vec<f64>> {
    let (joint, capped) = joint::solve(chain, budget)?;
    figures.outcomes.stuck = joint.stuck;
    figures.outcomes.capped = capped;
    wins::describe_listed(figures, chain.game, request, &joint.won_at);
    let uses = joint.uses();
    for (seat, places) in figures.seats.iter_mut().zip(joint.places) {
        if !seat.places.is_empty() {
            seat.places = places;
        }
    }
    Ok(uses)
}

/// The share of games in which anyone takes this jump, an index into the game's jumps.
pub(crate) fn seen(game: &Game, jump: usize, mut budget: Budget) -> Result<f64> {
    let chain = Chain::new(game, Some(jump), &mut budget)?;
    let uses = if game.tokens_meet() {
        joint::solve(&chain, &mut budget)?.0.uses()
    } else {
        chain.uses(&independent::visits(&chain, &mut budget)?)
    };
    Ok(finite(game.table().hits(&uses)[jump])?.min(1.0))
}

/// The share of a lone token's games that stick when there is no cap, if that is quick to find.
pub fn lone_stuck_share(game: &Game) -> Option<f64> {
    let mut budget = Budget::modest(Monitor::none());
    let chain = Chain::new(game, None, &mut budget).ok()?;
    let (_, stuck) = SingleToken::new(&chain, &mut budget).ok()?.outcomes();
    finite(stuck).ok()
}

/// The mean turns that a seat has before the game ends in any way, if it is known to be above
/// `limit`. Bumping is left out.
pub(crate) fn turns_per_game_above(game: &Game, limit: f64, monitor: &Monitor) -> Option<f64> {
    let mut budget = Budget::modest(monitor);
    let cap = game.turn_limit();
    if cap <= limit {
        return None;
    }
    let chain = Chain::new(game, None, &mut budget).ok()?;
    let lone = SingleToken::new(&chain, &mut budget).ok()?;
    let seats = Seats::of(&chain);
    let turns_left = lone.turns_left();
    let alone = chain.starts.iter().map(|&start| {
        if turns_left[start].is_nan() {
            f64::INFINITY
        } else {
            turns_left[start]
        }
    });
    // No game outlasts all of its tokens together.
    let together: f64 = alone.clone().sum();
    let turns = if game.is_lone() || together <= limit {
        together
    } else if let Ok(line) = Timeline::new(&lone, &seats, &mut budget) {
        line.samples
            .iter()
            .map(|&(turn, weight)| weight * seats.going_on(&line.at(turn - 1.0)))
            .sum()
    } else {
        // The timeline is too much work, so this is a low guess.
        let quickest = alone.fold(f64::INFINITY, f64::min);
        (quickest / seats.count() as f64).min(cap)
    };
    if turns > limit { Some(turns) } else { None }
}

/// How many more turns than at the outset a lone token can come to expect, on the worst square that
/// it can get to.
pub(crate) fn worst_setback(game: &Game, mut budget: Budget) -> Result<f64> {
    let chain = Chain::new(game, None, &mut budget)?;
    let turns_left = SingleToken::new(&chain, &mut budget)?.turns_left();
    let at_the_outset = chain
        .starts
        .iter()
        .map(|&start| turns_left[start])
        .fold(0.0, f64::max);
    finite(turns_left.into_iter().fold(0.0, f64::max) - at_the_outset)
}

/// A lone token's chain, by square: the expected turns begun on each, and the expected turns left
/// from each.
pub(crate) fn turns_on_and_from(game: &Game) -> Result<Vec<(f64, f64)>> {
    let mut budget = Budget::ample(Monitor::none());
    let chain = Chain::new(game, None, &mut budget)?;
    let lone = SingleToken::new(&chain, &mut budget)?;
    let mut by_square = vec![(0.0, 0.0); game.board().size as usize + 1];
    let visits = lone.visits();
    let turns_left = lone.turns_left();
    for (index, node) in chain.nodes.iter().enumerate() {
        if node.kind == Kind::Turn {
            by_square[node.square as usize] = (visits[index], turns_left[index]);
        }
    }
    Ok(by_square)
}
