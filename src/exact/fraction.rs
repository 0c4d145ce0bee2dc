//! The mean as a ratio of integers, from the chain of whole positions solved in exact arithmetic.

use super::budget::Budget;
use super::chain::Node;
use super::eliminate::{Factors, Number, Rows};
use crate::error::{ErrorKind, Result};
use crate::game::{Game, GameState, Offset, Token};
use crate::monitor::Monitor;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};
use std::collections::BTreeMap;

const MAX_POSITIONS: usize = 200_000;
/// The most multiplications times the square of their length in bits: about a minute's worth.
const MAX_COST: f64 = 4e13;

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
    let (draws, exact_chances): (Vec<_>, Vec<_>) = game.exact_draws().into_iter().unzip();
    let bits_a_roll = exact_chances
        .iter()
        .filter_map(|chance| chance.denom().to_f64())
        .fold(2.0, f64::max)
        .log2();
    let (start, moves) = explore(game, &draws).ok_or_else(too_long)?;

    // A trial in floats counts the multiplications.
    let mut budget = Budget::new(Budget::MODEST, monitor);
    let chances: Vec<f64> = exact_chances
        .iter()
        .filter_map(ToPrimitive::to_f64)
        .collect();
    let trial = Factors::new(&rows(&moves, &chances), &mut budget).map_err(|error| {
        if error.kind() == ErrorKind::TooLarge {
            too_long()
        } else {
            error
        }
    })?;
    let longest = game
        .board()
        .rules
        .max_turns
        .filter(|_| !game.table().has_extra_rolls())
        .map(|cap| cap as f64 * game.seats() as f64);
    let bits = bits_a_roll * longest.unwrap_or(moves.len() as f64);
    let always_ends = trial
        .expected(vec![1.0; moves.len()])
        .iter()
        .all(|rolls| rolls.is_finite());
    if !always_ends || (Budget::MODEST - budget.left) as f64 * bits.max(2000.0) * bits > MAX_COST {
        return Err(too_long());
    }

    let chances = exact_chances;
    let factors = Factors::new(
        &rows(&moves, &chances),
        &mut Budget::new(Budget::MODEST, monitor),
    )?;
    let is_stopped = || monitor.check().is_err();
    let expected = |reward: &dyn Fn(&Next) -> BigRational| {
        let of_position = |moves: &Vec<Next>| {
            moves
                .iter()
                .zip(&chances)
                .map(|(next, chance)| reward(next) * chance)
                .sum()
        };
        let reward = |moves| {
            if is_stopped() {
                BigRational::zero()
            } else {
                of_position(moves)
            }
        };
        factors.expected_unless(moves.iter().map(reward).collect(), is_stopped)
    };
    let wins = expected(&|next| BigInt::from(matches!(next, Next::Won)).into());
    let later_rounds = expected(&|next| match next {
        Next::Position(to, rounds) => &wins[*to] * BigInt::from(*rounds),
        _ => BigRational::zero(),
    });
    monitor.check()?;
    Ok((!wins[start].is_zero()).then(|| BigRational::one() + &later_rounds[start] / &wins[start]))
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
