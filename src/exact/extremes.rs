//! The shortest and longest games. These follow what is possible, since the chances can be too small for a float.

use super::budget::Budget;
use super::chain::{Chain, Kind};
use crate::error::Result;

/// The fewest and the most turns in which a token can finish.
pub fn extremes(chain: &Chain, budget: &mut Budget) -> Result<(Option<u64>, Option<u64>)> {
    let cap = chain.game.board().rules.max_turns;
    let (mut now, mut min, mut max) = (vec![chain.start], None, None);
    // The last turn in which each node was reached.
    let mut reached = vec![0; chain.nodes.len()];
    // A walk longer than this has gone round a loop, and can go round it for ever.
    let looped = chain.nodes.len() as u64 + cap.map_or(0, |_| 10_000);
    for turn in 1..=looped {
        let (mut pending, mut next) = (now.clone(), Vec::new());
        while let Some(node) = pending.pop() {
            budget.spend(chain.steps.row(node).len())?;
            for &(to, _) in chain.steps.row(node) {
                if std::mem::replace(&mut reached[to], turn) < turn {
                    match chain.nodes[to].kind {
                        Kind::Turn => next.push(to),
                        Kind::Again => pending.push(to),
                        Kind::Finished => (min, max) = (min.or(Some(turn)), Some(turn)),
                        Kind::Trapped => {}
                    }
                }
            }
        }
        if next.is_empty() || Some(turn) == cap {
            return Ok((min, max));
        }
        // Once a turn loses no node, no later one does, and a finish is possible in every one.
        if max == Some(turn) && now.iter().all(|&node| reached[node] == turn) {
            return Ok((min, cap));
        }
        now = next;
    }
    Ok((min, None))
}
