//! The mean as a ratio of integers, from the chain of whole positions solved in exact arithmetic.

use super::budget::Budget;
use super::chain::Node;
use super::eliminate::{Factors, Number, Rows};
use super::residue::{Remainders, Residue, primes};
use crate::error::{ErrorKind, Result};
use crate::game::{Game, GameState, Offset, Token};
use crate::monitor::Monitor;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};
use rayon::prelude::*;
use std::collections::BTreeMap;

const MAX_POSITIONS: usize = 200_000;
/// The most work for all the primes together, in the solver's units: some seconds.
const MAX_WORK: u64 = 3_000_000_000;
/// An answer that needs more primes has over 75,000 digits in each part.
const MAX_PRIMES: usize = 8192;
/// What the modular inverses cost for each position, in the same units.
const WORK_FOR_A_POSITION: u64 = 400;

/// Everything that the rest of a game depends on. The first two fields make most rolls lead to a
/// later position.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Position {
    /// 0 unless there is a cap.
    round: u64,
    progress: u64,
    seat: usize,
    rolling: Option<Node>,
    tokens: Vec<Token>,
}

/// Where a roll leads.
enum Next {
    /// A position, with the rounds that begin on the way.
    Position(usize, u64),
    Won,
    NoWinner,
}

/// The mean turns to win, or `None` if no game finishes.
pub fn mean_fraction(game: &Game, monitor: &Monitor) -> Result<Option<BigRational>> {
    let too_long = || {
        ErrorKind::TooLarge.because(
            "the exact fraction for this game would take minutes",
            "leave out `fraction`",
        )
    };
    let levels = game.table().luck().levels().count();
    if game.rolls().len() * game.board().dice.faces.len().max(100 * levels) >= 10_000_000 {
        return Err(too_long());
    }
    let (draws, chances): (Vec<_>, Vec<_>) = game.exact_draws().into_iter().unzip();
    let (start, moves) = explore(game, &draws).ok_or_else(too_long)?;
    if !moves.iter().flatten().any(|next| matches!(next, Next::Won)) {
        return Ok(None);
    }

    // A trial in floats counts the work for one prime.
    let mut budget = Budget::new(MAX_WORK / 8, monitor);
    let floats: Vec<f64> = chances.iter().filter_map(ToPrimitive::to_f64).collect();
    let trial = Factors::new(&rows(&moves, &floats), &mut budget).map_err(|error| {
        if error.kind() == ErrorKind::TooLarge {
            too_long()
        } else {
            error
        }
    })?;
    if !trial
        .expected(vec![1.0; moves.len()])
        .iter()
        .all(|rolls| rolls.is_finite())
    {
        return Err(too_long());
    }
    let for_the_rest = moves.len() as u64 * (WORK_FOR_A_POSITION + 8 * draws.len() as u64)
        + 4 * trial.entries() as u64;
    let work_for_a_prime = MAX_WORK / 8 - budget.left + for_the_rest;

    let mut primes = primes().take(MAX_PRIMES.min((MAX_WORK / work_for_a_prime) as usize));
    let mut remainders = Remainders::new();
    let mut used = 0;
    loop {
        // Rebuilding the fraction is costly, so each attempt has half as many primes again.
        let more: Vec<u64> = primes.by_ref().take(4.max(used / 2)).collect();
        if more.is_empty() {
            return Err(too_long());
        }
        used += more.len();
        let means: Vec<_> = more
            .into_par_iter()
            .map(|prime| mean_modulo(prime, start, &moves, &chances, monitor))
            .collect();
        monitor.check()?;
        for mean in means.into_iter().flatten() {
            remainders.add(mean);
        }
        if let Some(mean) = remainders.fraction() {
            return Ok(Some(mean));
        }
    }
}

/// The mean modulo a prime, unless that prime divides a number that has to be divided by.
fn mean_modulo(
    prime: u64,
    start: usize,
    moves: &[Vec<Next>],
    chances: &[BigRational],
    monitor: &Monitor,
) -> Option<Residue> {
    monitor.check().ok()?;
    let chances: Vec<Residue> = chances
        .iter()
        .map(|chance| Residue::of_fraction(chance, prime))
        .collect::<Option<_>>()?;
    let factors = Factors::new(&rows(moves, &chances), &mut Budget::new(MAX_WORK, monitor)).ok()?;
    if factors.has_zero_pivot() {
        return None;
    }
    let expected = |reward: &dyn Fn(&Next) -> Residue| {
        let of_position = |moves: &Vec<Next>| {
            moves
                .iter()
                .zip(&chances)
                .fold(Residue::zero(), |sum, (next, &chance)| {
                    sum + reward(next) * chance
                })
        };
        factors.expected(moves.iter().map(of_position).collect())
    };
    let wins = expected(&|next| Residue::new(matches!(next, Next::Won).into(), prime));
    // The rounds after the first, counted only in the games that are won.
    let later_rounds = expected(&|next| match next {
        Next::Position(to, rounds) => wins[*to] * Residue::new(*rounds, prime),
        _ => Residue::zero(),
    });
    Some(Residue::one() + later_rounds[start] * wins[start].inverse()?)
}

fn rows<T: Number>(moves: &[Vec<Next>], chances: &[T]) -> Rows<T> {
    let mut rows = Rows::with_capacity(moves.len(), 0);
    for moves in moves {
        let mut exit = T::zero();
        for (next, chance) in moves.iter().zip(chances) {
            if let Next::Position(to, _) = next {
                rows.push(*to, chance.clone())
            } else {
                exit += chance
            }
        }
        rows.end_row(exit);
    }
    rows
}

/// The first position, and where each roll leads from every position. `None` if there are too many.
fn explore(game: &Game, draws: &[Offset]) -> Option<(usize, Vec<Vec<Next>>)> {
    let position = |state: &GameState, rolling: Option<Node>| {
        let own = rolling.map_or(state.square(), |node| node.origin);
        let all: u64 = state.squares().map(u64::from).sum();
        Position {
            round: game.board().rules.max_turns.map_or(0, |_| state.turn.round),
            progress: all - u64::from(state.square()) + u64::from(own),
            seat: state.turn.seat,
            rolling,
            tokens: state.seats.iter().map(|seat| seat.token).collect(),
        }
    };
    let mut pending = vec![(0, GameState::new(game))];
    let mut found = BTreeMap::from([(position(&pending[0].1, None), 0)]);
    let mut moves = BTreeMap::new();
    while let Some((index, state)) = pending.pop() {
        if found.len() * game.seats().max(draws.len() / 6) > MAX_POSITIONS {
            return None;
        }
        let play = |&roll: &Offset| {
            let mut after = state.clone();
            let (step, _) = after.play(roll);
            match after.ending {
                _ if !after.finishes.0.is_empty() => return Next::Won,
                Some(_) => return Next::NoWinner,
                None => {}
            }
            let rounds = after.turn.round - state.turn.round;
            let unused = found.len();
            let rolling = step
                .again
                .then(|| Node::within_turn(game, step.token, game.table().square(after.origin)));
            let to = *found.entry(position(&after, rolling)).or_insert(unused);
            if to == unused {
                pending.push((to, after));
            }
            Next::Position(to, rounds)
        };
        moves.insert(index, draws.iter().map(play).collect::<Vec<_>>());
    }
    let mut rank = vec![0; found.len()];
    for (sorted, &index) in found.values().enumerate() {
        rank[index] = sorted;
    }
    let renumber = |next| {
        if let Next::Position(to, rounds) = next {
            Next::Position(rank[to], rounds)
        } else {
            next
        }
    };
    let sorted = found
        .values()
        .map(|index| Some(moves.remove(index)?.into_iter().map(renumber).collect()));
    Some((rank[0], sorted.collect::<Option<_>>()?))
}
