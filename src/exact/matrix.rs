//! Works out the chance of each step that a lone token can make in one turn.

use super::chain::{Chain, Kind};
use super::stepper::Stepper;
use crate::error::Result;
use crate::game::Game;
use crate::linear::budget::{Budget, MAX_ENTRIES, too_much_work};
use crate::linear::eliminate::{Number, Rows};
use num_rational::BigRational;
use num_traits::ToPrimitive;

/// The chance of each step that a lone token can make in one turn.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Matrix {
    /// Where a token can be between turns, in order: its square, and the turns that it has to miss.
    pub states: Vec<(u32, u32)>,
    /// In order. Traps and the goal keep a token.
    pub steps: Vec<MatrixStep>,
}

/// One step of a [`Matrix`].
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct MatrixStep {
    /// Where the turn begins, as an index into the states.
    pub from: usize,
    /// Where it ends.
    pub to: usize,
    /// Its chance.
    pub chance: f64,
    /// Its chance as a ratio of integers, such as `1/6`, if that was asked for.
    pub fraction: Option<Box<str>>,
}

pub fn matrix(game: &Game, with_fractions: bool, mut budget: Budget) -> Result<Matrix> {
    let chain = Chain::new(game, None, &mut budget)?;
    let state = |node: usize| (chain.nodes[node].square, chain.nodes[node].token.misses());
    let mut nodes: Vec<_> = (0..chain.nodes.len())
        .filter(|&node| chain.nodes[node].kind != Kind::Again)
        .collect();
    nodes.sort_by_key(|&node| state(node));
    let steps = if with_fractions {
        let draws = game.exact_draws();
        let mut rows = Rows::with_capacity(chain.nodes.len(), 0);
        for (index, node) in chain.nodes.iter().enumerate() {
            if node.plays() {
                for (roll, chance) in &draws {
                    rows.push(chain.follow(index, *roll).1, chance.clone());
                }
            }
            rows.end_row(BigRational::default());
        }
        steps(&chain, &rows, &nodes, with_fraction, &mut budget)?
    } else {
        let plain = |chance| (chance, None);
        steps(&chain, &chain.steps, &nodes, plain, &mut budget)?
    };
    Ok(Matrix {
        states: nodes.into_iter().map(state).collect(),
        steps,
    })
}

fn with_fraction(chance: BigRational) -> (f64, Option<Box<str>>) {
    let float = chance.to_f64().unwrap_or(0.0);
    (float, Some(chance.to_string().into()))
}

/// Plays a turn from each of `nodes`. `read` gives a step's chance and its fraction.
fn steps<T: Number>(
    chain: &Chain,
    rows: &Rows<T>,
    nodes: &[usize],
    read: impl Fn(T) -> (f64, Option<Box<str>>),
    budget: &mut Budget,
) -> Result<Vec<MatrixStep>> {
    let stepper = Stepper::with_steps(chain, rows, budget)?;
    let mut steps = Vec::new();
    let [mut now, mut next, mut visits] = [(); 3].map(|()| vec![T::zero(); chain.nodes.len()]);
    for (from, &node) in nodes.iter().enumerate() {
        // A token that rolls no more stays where it is.
        if chain.nodes[node].plays() {
            now[node] = T::one();
        } else {
            next[node] = T::one();
        }
        stepper.turn(&now, &mut next, &mut visits, budget)?;
        now[node] = T::zero();
        for (to, &node) in nodes.iter().enumerate() {
            if !next[node].is_zero() {
                let (chance, fraction) = read(std::mem::replace(&mut next[node], T::zero()));
                steps.push(MatrixStep {
                    from,
                    to,
                    chance,
                    fraction,
                });
            }
        }
        budget.monitor.check()?;
        if steps.len() > MAX_ENTRIES / 4 {
            return Err(too_much_work());
        }
    }
    Ok(steps)
}
