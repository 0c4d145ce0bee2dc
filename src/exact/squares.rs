//! Works out figures for each square, for the first seat's token alone and with no cap.

use super::chain::{Chain, Kind};
use super::route::{self, Route};
use super::single_token::SingleToken;
use super::stepper::Stepper;
use crate::error::Result;
use crate::game::Game;
use crate::linear::budget::{Budget, finite};

/// The figures of one square, for a lone token.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Square {
    /// Its number.
    pub square: u32,
    /// The mean number of turns that the token begins there, missed ones included. `None` on a
    /// trap.
    pub visits: Option<f64>,
    /// The chance that a token about to roll there ever finishes.
    pub finishes: f64,
    /// The mean turns that it then needs.
    pub turns_left: Option<f64>,
    /// The fewest that it can need.
    pub fewest_turns: Option<u64>,
    /// The chance that the token is there after the number of turns that was asked about.
    pub after: Option<f64>,
}

/// Every square from 0 to the last, and a shortest game.
pub fn by_square(game: &Game, mut budget: Budget) -> Result<(Vec<Square>, Option<Route>)> {
    let chain = Chain::of_every_square(game, &mut budget)?;
    let lone = SingleToken::new(&chain, &mut budget)?;
    let distances = route::distances(&chain, &mut budget)?;
    let (finishes, turns) = lone.first_moments();
    let visits = turns_on(&lone)?;
    let mut squares = Vec::new();
    for (index, node) in chain.nodes.iter().enumerate() {
        if matches!(node.kind, Kind::Again | Kind::Missing) {
            continue;
        }
        // Where the chance of finishing is too small for a float, so are the turns that go with it.
        let mut turns_left = None;
        if finishes[index] > 1e-280 {
            turns_left = Some(finite(turns[index] / finishes[index])?);
        }
        squares.push(Square {
            square: node.square,
            visits: visits[node.square as usize],
            finishes: finishes[index].min(1.0),
            turns_left,
            fewest_turns: distances[index].map(|(turns, _)| turns),
            after: None,
        });
    }
    Ok((squares, route::route(&chain, &distances)))
}

/// [`Square::visits`] for every square, without the work that the other figures need.
pub fn visits(game: &Game, mut budget: Budget) -> Result<Vec<Option<f64>>> {
    let chain = Chain::new(game, None, &mut budget)?;
    turns_on(&SingleToken::new(&chain, &mut budget)?)
}

pub fn shortest_game(game: &Game, mut budget: Budget) -> Result<Option<Route>> {
    let chain = Chain::new(game, None, &mut budget)?;
    let distances = route::distances(&chain, &mut budget)?;
    Ok(route::route(&chain, &distances))
}

fn turns_on(lone: &SingleToken) -> Result<Vec<Option<f64>>> {
    let game = lone.chain.game;
    let mut by_square = vec![0.0; game.board().size as usize + 1];
    for (node, visits) in lone.chain.nodes.iter().zip(lone.visits()) {
        if node.begins_turn() {
            by_square[node.square as usize] += finite(visits)?;
        }
    }
    let mut visits: Vec<_> = by_square.into_iter().map(Some).collect();
    for square in game
        .squares_in_play()
        .filter(|&square| game.is_trap(square))
    {
        visits[square as usize] = None;
    }
    Ok(visits)
}

/// The chance of being on each square after each of these numbers of turns, which must be in order.
pub fn spread(game: &Game, turns: &[u64], mut budget: Budget) -> Result<Vec<Vec<f64>>> {
    let chain = Chain::new(game, None, &mut budget)?;
    let stepper = Stepper::new(&chain, &mut budget)?;
    let [mut now, mut next, mut steps] = [(); 3].map(|()| vec![0.0; chain.nodes.len()]);
    now[chain.starts[0]] = 1.0;
    let mut played = 0;
    let mut spreads = Vec::new();
    for &turn in turns {
        while played < turn {
            // Once nothing is left in play, later turns change nothing.
            let mut masses = chain.nodes.iter().zip(&now);
            if !masses.any(|(node, &mass)| node.plays() && mass > 0.0) {
                break;
            }
            for ((next, &now), node) in next.iter_mut().zip(&now).zip(&chain.nodes) {
                *next = if node.plays() { 0.0 } else { now };
            }
            stepper.turn(&now, &mut next, &mut steps, &mut budget)?;
            std::mem::swap(&mut now, &mut next);
            played += 1;
        }
        let mut by_square = vec![0.0; game.board().size as usize + 1];
        for (node, mass) in chain.nodes.iter().zip(&now) {
            by_square[node.square as usize] += mass.min(1.0);
        }
        spreads.push(by_square);
    }
    Ok(spreads)
}
