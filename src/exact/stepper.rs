//! Plays a chain a whole turn at a time, however many rolls that takes.

use super::budget::Budget;
use super::chain::{Chain, Kind};
use super::eliminate::{Factors, Rows};
use super::mass::TINY;
use crate::error::Result;

pub struct Stepper<'c> {
    chain: &'c Chain<'c>,
    /// The chain of the nodes within a turn, which a token leaves when the turn ends. `None` if there are none.
    within: Option<Factors<f64>>,
}

impl<'c> Stepper<'c> {
    pub fn new(chain: &'c Chain<'c>, budget: &mut Budget) -> Result<Self> {
        let mut rows = Rows::with_capacity(chain.again.len(), 0);
        for &node in &chain.again {
            let mut exit = chain.steps.exit(node);
            for &(to, chance) in chain.steps.row(node) {
                match chain.nodes[to].kind {
                    Kind::Again => rows.push(chain.again.partition_point(|&other| other < to), chance),
                    _ => exit += chance,
                }
            }
            rows.end_row(exit);
        }
        Ok(Self { chain, within: (!chain.again.is_empty()).then(|| Factors::new(&rows, budget)).transpose()? })
    }

    /// The most further rolls that a token can expect, anywhere within a turn.
    pub fn most_rolls_in_a_turn(&self) -> f64 {
        let rolls = self.within.iter().flat_map(|within| within.expected(vec![1.0; self.chain.again.len()]));
        rolls.fold(0.0, f64::max)
    }

    /// Plays a turn from `now` into `next`. Adds the steps made from each node to `visits`.
    pub fn turn(&self, now: &[f64], next: &mut [f64], visits: &mut [f64], budget: &mut Budget) -> Result<()> {
        let Chain { steps, nodes, again, .. } = self.chain;
        budget.spend(steps.entries() + 4 * nodes.len() + self.within.as_ref().map_or(0, Factors::entries))?;
        let mut step_from = |node: usize, mass: f64, next: &mut [f64]| {
            if mass > TINY {
                visits[node] += mass;
                steps.row(node).iter().for_each(|&(to, chance)| next[to] += mass * chance);
            }
        };
        now.iter().enumerate().for_each(|(node, &mass)| step_from(node, mass, next));
        if let Some(within) = &self.within {
            let rolls = within.visits_from(again.iter().map(|&node| next[node]).collect());
            again.iter().zip(rolls).for_each(|(&node, mass)| step_from(node, mass, next));
            // Those who went on rolling are in `rolls` already.
            again.iter().for_each(|&node| next[node] = 0.0);
        }
        Ok(())
    }
}
