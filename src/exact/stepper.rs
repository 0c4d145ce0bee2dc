//! Plays a chain a whole turn at a time, however many rolls that takes.

use super::chain::{Chain, Kind};
use crate::linear::budget::Budget;
use crate::linear::eliminate::{Factors, Number, Rows};

use crate::error::Result;

pub struct Stepper<'c, T = f64> {
    chain: &'c Chain<'c>,
    /// The chain's steps, in this kind of number.
    steps: &'c Rows<T>,
    /// The chain of the nodes within a turn, which a token leaves when the turn ends. `None` if
    /// there are none.
    within: Option<Factors<T>>,
}

impl<'c> Stepper<'c> {
    pub fn new(chain: &'c Chain<'c>, budget: &mut Budget) -> Result<Self> {
        Self::with_steps(chain, &chain.steps, budget)
    }

    /// The most further rolls that a token can expect, anywhere within a turn.
    pub fn most_rolls_in_a_turn(&self) -> f64 {
        let rolls = self
            .within
            .iter()
            .flat_map(|within| within.expected(vec![1.0; self.chain.again.len()]));
        rolls.fold(0.0, f64::max)
    }
}

impl<'c, T: Number> Stepper<'c, T> {
    pub fn with_steps(
        chain: &'c Chain<'c>,
        steps: &'c Rows<T>,
        budget: &mut Budget,
    ) -> Result<Self> {
        let mut rows = Rows::with_capacity(chain.again.len(), 0);
        for &node in &chain.again {
            let mut exit = steps.exit(node);
            for (to, chance) in steps.row(node) {
                match chain.nodes[*to].kind {
                    Kind::Again => rows.push(
                        chain.again.partition_point(|other| other < to),
                        chance.clone(),
                    ),
                    _ => exit += chance,
                }
            }
            rows.end_row(exit);
        }
        let mut within = None;
        if !chain.again.is_empty() {
            within = Some(Factors::new(&rows, budget)?);
        }
        Ok(Self {
            chain,
            steps,
            within,
        })
    }

    /// Plays a turn from `now` into `next`. Adds the steps made from each node to `visits`.
    pub fn turn(
        &self,
        now: &[T],
        next: &mut [T],
        visits: &mut [T],
        budget: &mut Budget,
    ) -> Result<()> {
        let steps = self.steps;
        let again = &self.chain.again;
        budget.spend(
            steps.entries() + 4 * now.len() + self.within.as_ref().map_or(0, Factors::entries),
        )?;
        let mut step_from = |node: usize, mass: T, next: &mut [T]| {
            if !mass.is_negligible() {
                for (to, chance) in steps.row(node).iter() {
                    next[*to] += &mass.times(chance);
                }
                visits[node] += &mass;
            }
        };
        for (node, mass) in now.iter().enumerate() {
            step_from(node, mass.clone(), next);
        }
        if let Some(within) = &self.within {
            let rolls = within.visits_from(again.iter().map(|&node| next[node].clone()).collect());
            for (&node, mass) in again.iter().zip(rolls) {
                step_from(node, mass, next);
            }
            // Tokens that went on rolling are in `rolls` already.
            for &node in again.iter() {
                next[node] = T::zero();
            }
        }
        Ok(())
    }
}
