//! Finds the turns to win on a board where almost no game finishes. The figures are over the games
//! that do, however few they are.

use super::Request;
use super::chain::Chain;
use super::joint::{Joint, MAX_ROUNDS};
use super::mass::{Mass, TinyProbability};
use super::seats::Seats;
use super::wins::describe_listed;
use crate::error::{ErrorKind, Result};
use crate::figures::Figures;
use crate::linear::budget::{Budget, too_much_work};
use crate::linear::eliminate::TINY;

/// Whether floats may have lost games that matter beside so small a share of finished ones.
pub fn is_faint(chain: &Chain, finished: f64) -> bool {
    // The joint chain leaves off the unlikely end of a turn of many rolls.
    let drops_long_turns = chain.game.tokens_meet() && !chain.again.is_empty();
    finished < if drops_long_turns { 1e-6 } else { 1e-250 }
}

/// Replaces the figures of turns, length and wins.
pub fn describe(
    figures: &mut Figures,
    chain: &Chain,
    request: &Request,
    budget: &mut Budget,
) -> Result<()> {
    let won_at = if chain.game.tokens_meet() {
        wins(chain, &chain.starts, budget)?
    } else {
        wins_apart(chain, budget)?
    };
    let total = TinyProbability::sum(won_at.iter().copied());
    if total.is_nothing() || chain.game.rolls().iter().any(|&(_, chance)| chance < TINY) {
        let cause = "the chance that a game finishes is too small for the solver's numbers";
        return Err(ErrorKind::TooLarge.because(
            cause,
            "make the dice's weights less extreme, or raise `max_turns`",
        ));
    }
    // The figures are worked out as if these were all the games, and then scaled down.
    let shares: Vec<f64> = won_at.iter().map(|won| won.over(total)).collect();
    describe_listed(figures, chain.game, request, &shares);
    let finished = total.over(TinyProbability::ONE);
    for bin in figures.distribution.iter_mut().chain(&mut figures.lengths) {
        bin.share *= finished;
    }
    for seat in &mut figures.seats {
        seat.share *= finished;
    }
    if let Some(within) = &mut figures.length.within {
        *within *= finished;
    }
    figures.outcomes.finished = finished;
    Ok(())
}

/// The chance of a win at each length, from 1.
fn wins(chain: &Chain, starts: &[usize], budget: &mut Budget) -> Result<Vec<TinyProbability>> {
    let mut joint = Joint::<TinyProbability>::new(chain, starts, 1, budget)?;
    let mut won = TinyProbability::ZERO;
    for round in 1..=MAX_ROUNDS {
        won = won.plus(TinyProbability::sum(joint.round(budget)?.iter().copied()));
        let playing = TinyProbability::sum(joint.now.iter().copied());
        if Some(round) == chain.game.board().rules.max_turns
            || playing.is_nothing()
            || playing.over(won) < 1e-30
        {
            return Ok(joint.won_at);
        }
    }
    Err(too_much_work())
}

/// Where tokens never meet and hardly ever finish, a token wins whenever it finishes.
fn wins_apart(chain: &Chain, budget: &mut Budget) -> Result<Vec<TinyProbability>> {
    let seats = Seats::of(chain);
    let by_group: Vec<_> = seats
        .starts
        .iter()
        .map(|&start| wins(chain, &[start], budget))
        .collect::<Result<_>>()?;
    let turns = by_group.iter().map(Vec::len).max().unwrap_or(0);
    if turns * seats.count() > MAX_ROUNDS as usize * 4 {
        return Err(too_much_work());
    }
    let mut won_at = Vec::new();
    for turn in 0..turns {
        for &group in &seats.groups {
            let chance = by_group[group].get(turn).copied();
            won_at.push(chance.unwrap_or(TinyProbability::ZERO));
        }
    }
    Ok(won_at)
}
