//! Finds the quickest way to the goal, by Dijkstra's search backwards from there.

use super::chain::{Chain, Kind};
use crate::error::Result;
use crate::game::{Effect, Roll};
use crate::linear::budget::Budget;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A distance to the goal, in turns and then, to break ties, in rolls.
pub type Distance = (u64, u64);

/// A shortest game of the first seat's token alone.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Route {
    /// How many turns it takes.
    pub turns: u64,
    /// Its rolls, as [`Play::with_rolls`](crate::Play::with_rolls) takes them.
    pub rolls: String,
    /// For each roll: where the token was, where it came down, and where the move ended.
    pub moves: Vec<[u32; 3]>,
}

/// The distance from a node, given the distance from where its step leads.
fn through(chain: &Chain, node: usize, (turns, rolls): Distance) -> Distance {
    let node = chain.nodes[node];
    (
        turns + u64::from(node.begins_turn()),
        rolls + u64::from(node.kind != Kind::Missing),
    )
}

/// The distance to the goal from each node that can finish.
pub fn distances(chain: &Chain, budget: &mut Budget) -> Result<Vec<Option<Distance>>> {
    budget.spend(10 * chain.steps.entries())?;
    let mut sources = vec![Vec::new(); chain.nodes.len()];
    for from in 0..chain.nodes.len() {
        for &(to, _) in chain.steps.row(from).iter() {
            sources[to].push(from as u32);
        }
    }
    let mut distances = vec![None; chain.nodes.len()];
    let goal = chain
        .nodes
        .iter()
        .position(|node| node.kind == Kind::Finished);
    let mut pending = BinaryHeap::new();
    if let Some(goal) = goal {
        distances[goal] = Some((0, 0));
        pending.push(Reverse(((0, 0), goal)));
    }
    // A step costs the same wherever it leads, so the first way that is found from a node is its
    // best.
    while let Some(Reverse((distance, node))) = pending.pop() {
        for from in sources[node].iter().map(|&from| from as usize) {
            if distances[from].is_none() {
                let distance = through(chain, from, distance);
                distances[from] = Some(distance);
                pending.push(Reverse((distance, from)));
            }
        }
    }
    Ok(distances)
}

pub fn route(chain: &Chain, distances: &[Option<Distance>]) -> Option<Route> {
    let game = chain.game;
    let table = chain.game.table();
    let mut node = chain.starts[0];
    let turns = distances[node]?.0;

    let mut rolls = Vec::new();
    let mut moves = Vec::new();
    while chain.nodes[node].plays() {
        let (roll, luck) = best_draw(chain, distances, node)?;
        let (step, next) = chain.follow(node, table.offset_with(roll, luck));
        if table.effect(step) != Effect::Misses {
            let from = chain.nodes[node].square;
            let to = chain.nodes[next].square;
            let first_jump = table.jumps_taken(step.entry).next();
            let without_jumps = table
                .effect(step)
                .landing()
                .map_or(to, |landing| landing.after_jumps.into());
            let landed = first_jump.map_or(without_jumps, |jump| game.jumps()[jump].from);
            moves.push([from, landed, to]);
            rolls.push(game.write_roll(roll, luck));
        }
        node = next;
    }
    Some(Route {
        turns,
        rolls: rolls.join(","),
        moves,
    })
}

/// A roll that begins a shortest way from this node, with its luck: the draw that decides which
/// jumps with a chance are taken.
fn best_draw(chain: &Chain, distances: &[Option<Distance>], node: usize) -> Option<(Roll, u16)> {
    let table = chain.game.table();
    let worst = table.luck().worst();
    // The best and the worst luck are tried first, since they are the simplest to write.
    for luck in [0, worst].into_iter().chain(1..worst) {
        for &(roll, _) in chain.game.rolls() {
            let (_, next) = chain.follow(node, table.offset_with(roll, luck));
            if distances[next].map(|rest| through(chain, node, rest)) == distances[node] {
                return Some((roll, luck));
            }
        }
    }
    None
}
