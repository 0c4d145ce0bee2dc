//! Solves a game of one token with no cap on its turns. Its figures all come straight from the
//! chain's equations.

use super::chain::{Chain, Kind};
use crate::error::Result;
use crate::linear::budget::Budget;
use crate::linear::eliminate::Factors;

pub struct SingleToken<'c> {
    pub chain: &'c Chain<'c>,
    pub factors: Factors<f64>,
    can_stick: bool,
}

impl<'c> SingleToken<'c> {
    pub fn new(chain: &'c Chain<'c>, budget: &mut Budget) -> Result<Self> {
        let can_stick = chain.nodes.iter().any(|node| node.kind == Kind::Trapped);
        Ok(Self {
            chain,
            factors: chain.factor(budget)?,
            can_stick,
        })
    }

    /// From each node, the turns still to begin before the token finishes or sticks.
    pub fn turns_left(&self) -> Vec<f64> {
        self.over_turns(|_| 1.0)
    }

    /// The expected visits of the first seat's token to each node.
    pub fn visits(&self) -> Vec<f64> {
        let mut arrivals = vec![0.0; self.chain.nodes.len()];
        arrivals[self.chain.starts[0]] = 1.0;
        self.factors.visits_from(arrivals)
    }

    /// The chances of finishing and of sticking.
    pub fn outcomes(&self) -> (f64, f64) {
        let chance = |kind| self.factors.expected(self.chain.indicator(kind))[self.chain.starts[0]];
        if self.can_stick {
            (chance(Kind::Finished), chance(Kind::Trapped))
        } else {
            (1.0, 0.0)
        }
    }

    /// The mean turns of the games that finish.
    pub fn mean(&self) -> f64 {
        let (finishes, turns) = self.first_moments();
        turns[self.chain.starts[0]] / finishes[self.chain.starts[0]]
    }

    /// The standard deviation of the turns of the games that finish.
    pub fn sd(&self) -> f64 {
        let (finishes, turns) = self.first_moments();
        let start = self.chain.starts[0];
        // A turn adds 2T - 1 to T², where T counts it and those after it. The terms are scaled so
        // that the square cannot overflow.
        let mean = turns[start] / finishes[start];
        let squares = self.over_turns(|node| (2.0 * turns[node] - finishes[node]) / mean);
        mean * (squares[start] / finishes[start] / mean - 1.0)
            .max(0.0)
            .sqrt()
    }

    /// From each node, the chance of finishing, and the expected turns with unfinished games
    /// counted as none.
    pub fn first_moments(&self) -> (Vec<f64>, Vec<f64>) {
        let finishes = if self.can_stick {
            self.factors.expected(self.chain.indicator(Kind::Finished))
        } else {
            vec![1.0; self.chain.nodes.len()]
        };
        let turns = self.over_turns(|node| finishes[node]);
        (finishes, turns)
    }

    /// From each node, the expected sum of a reward that is given whenever a turn begins.
    fn over_turns(&self, reward: impl Fn(usize) -> f64) -> Vec<f64> {
        let mut rewards = vec![0.0; self.chain.nodes.len()];
        for (index, node) in self.chain.nodes.iter().enumerate() {
            if node.begins_turn() {
                rewards[index] = reward(index);
            }
        }
        self.factors.expected(rewards)
    }
}
