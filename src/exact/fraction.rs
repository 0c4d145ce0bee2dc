//! Finds the mean as a ratio of integers, from the chain of whole positions solved in exact
//! arithmetic.

use super::chain::Node;
use super::residue::{Remainders, Residue, primes};
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Game, GameState, Offset, Token};
use crate::linear::budget::Budget;
use crate::linear::eliminate::{Factors, Number, Rows};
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

impl Position {
    fn of(game: &Game, state: &GameState, rolling: Option<Node>) -> Self {
        let own = rolling.map_or(state.square(), |node| node.origin);
        let all: u64 = state.squares().map(u64::from).sum();
        Self {
            round: game.board().rules.max_turns.map_or(0, |_| state.turn.round),
            progress: all - u64::from(state.square()) + u64::from(own),
            seat: state.turn.seat,
            rolling,
            tokens: state.seats.iter().map(|seat| seat.token).collect(),
        }
    }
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
    let levels = game.table().luck().levels().count();
    if game.rolls().len() * game.board().dice.faces.len().max(100 * levels) >= 10_000_000 {
        return Err(too_long());
    }
    let (draws, chances): (Vec<_>, Vec<_>) = game.exact_draws().into_iter().unzip();
    let (start, moves) = explore(game, &draws).ok_or_else(too_long)?;
    if !moves.iter().flatten().any(|next| matches!(next, Next::Won)) {
        return Ok(None);
    }

    // Solving once in floats measures the work that each prime will take.
    let mut budget = Budget::new(MAX_WORK / 8, monitor);
    let floats: Vec<f64> = chances.iter().filter_map(ToPrimitive::to_f64).collect();
    let trial = Factors::new(&rows(&moves, &floats), &mut budget).map_err(|error| {
        if error.kind() == ErrorKind::TooLarge {
            too_long()
        } else {
            error
        }
    })?;
    let rolls_left = trial.expected(vec![1.0; moves.len()]);
    if !rolls_left.iter().all(|rolls| rolls.is_finite()) {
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

fn too_long() -> Error {
    let cause = "the exact fraction for this game would take minutes";
    ErrorKind::TooLarge.because(cause, "leave out `fraction`")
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
    let mut wins_now = vec![Residue::zero(); moves.len()];
    for (position, moves) in moves.iter().enumerate() {
        for (next, &chance) in moves.iter().zip(&chances) {
            if let Next::Won = next {
                wins_now[position] += &chance;
            }
        }
    }
    let wins = factors.expected(wins_now);
    // The rounds after the first are counted only in the games that are won.
    let mut rounds_now = vec![Residue::zero(); moves.len()];
    for (position, moves) in moves.iter().enumerate() {
        for (next, &chance) in moves.iter().zip(&chances) {
            if let &Next::Position(to, rounds) = next {
                rounds_now[position] += &(wins[to] * Residue::new(rounds, prime) * chance);
            }
        }
    }
    let later_rounds = factors.expected(rounds_now);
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
    let mut pending = vec![(0, GameState::new(game))];
    let mut found = BTreeMap::from([(Position::of(game, &pending[0].1, None), 0)]);
    let mut moves = BTreeMap::new();
    while let Some((index, state)) = pending.pop() {
        if found.len() * game.seats().max(draws.len() / 6) > MAX_POSITIONS {
            return None;
        }
        let mut row = Vec::new();
        for &roll in draws {
            let mut after = state.clone();
            let (step, _) = after.play(roll);
            if !after.finishes.0.is_empty() {
                row.push(Next::Won);
                continue;
            }
            if after.ending.is_some() {
                row.push(Next::NoWinner);
                continue;
            }
            let mut rolling = None;
            if step.again {
                let origin = game.table().square(after.origin);
                rolling = Some(Node::within_turn(game, step.token, origin));
            }
            let unused = found.len();
            let position = Position::of(game, &after, rolling);
            let to = *found.entry(position).or_insert(unused);
            row.push(Next::Position(to, after.turn.round - state.turn.round));
            if to == unused {
                pending.push((to, after));
            }
        }
        moves.insert(index, row);
    }
    // The positions were numbered as they were found. Number them in their sorted order.
    let mut rank = vec![0; found.len()];
    for (sorted, &index) in found.values().enumerate() {
        rank[index] = sorted;
    }
    let mut sorted = Vec::new();
    for index in found.values() {
        let mut row = moves.remove(index)?;
        for next in &mut row {
            if let Next::Position(to, _) = next {
                *to = rank[*to];
            }
        }
        sorted.push(row);
    }
    Some((rank[0], sorted))
}
