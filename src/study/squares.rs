//! Gathers the figures for each square, and the chance of the token being there after each turn.

use crate::error::Result;
use crate::exact::squares::{self, Square};
use crate::exact::{Budget, Route};
use crate::game::Game;
use crate::monitor::Monitor;

/// Figures for each square. They follow the first seat's token alone, with no cap on its turns.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Squares {
    /// Every square, from 0 to the last.
    pub squares: Vec<Square>,
    /// A shortest game, unless the token begins on a trap.
    pub shortest_game: Option<Route>,
    /// The number of turns that was asked about.
    pub after: Option<u64>,
}

impl Squares {
    /// The rolls of a game of the fewest turns, and among those of the fewest rolls, as
    /// [`Play::with_rolls`](crate::Play::with_rolls) takes them. `None` if the token begins on a
    /// trap.
    pub fn route(&self) -> Option<&str> {
        self.shortest_game
            .as_ref()
            .map(|route| route.rolls.as_str())
    }

    /// The squares on which the token begins some of its turns, with the turns left from each.
    pub fn in_play(&self) -> impl Iterator<Item = (&Square, f64)> {
        self.squares
            .iter()
            .filter(|square| square.visits > Some(0.0))
            .filter_map(|it| Some((it, it.turns_left?)))
    }

    /// Each square that is worse than one behind it, with the best of those; the greatest loss
    /// first. A square is not better for having fewer turns left if it finishes less often.
    pub fn setbacks(&self) -> Vec<Setback> {
        const ROUNDING: f64 = 1e-9;
        let mut best_behind: Option<(&Square, f64)> = None;
        let mut setbacks = Vec::new();
        for (here, turns) in self.in_play() {
            if let Some((behind, fewer)) = best_behind
                && turns > fewer * (1.0 + ROUNDING)
                && here.finishes < behind.finishes + ROUNDING
            {
                setbacks.push(Setback {
                    square: here.square,
                    turns_left: turns,
                    better_square: behind.square,
                    better_turns_left: fewer,
                });
            } else {
                best_behind = Some((here, turns));
            }
        }
        setbacks.sort_by(|a, b| b.loss().total_cmp(&a.loss()));
        setbacks
    }
}

/// A square from which a win takes longer than from one behind it.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Setback {
    /// The square's number.
    pub square: u32,
    /// The mean turns left from it.
    pub turns_left: f64,
    /// The best square behind it.
    pub better_square: u32,
    /// The mean turns left from that better square.
    pub better_turns_left: f64,
}

impl Setback {
    /// The turns that being further ahead costs.
    pub fn loss(&self) -> f64 {
        self.turns_left - self.better_turns_left
    }
}

pub fn squares(game: &Game, after: Option<u64>, monitor: &Monitor) -> Result<Squares> {
    let budget = Budget::ample(monitor);
    let (mut squares, route) = squares::by_square(game, budget)?;
    if let Some(turns) = after {
        let chances = squares::spread(game, &[turns], budget)?.concat();
        for (square, chance) in squares.iter_mut().zip(chances) {
            square.after = Some(chance);
        }
    }
    Ok(Squares {
        squares,
        shortest_game: route,
        after,
    })
}

/// The chance of being on each square after some number of turns.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Frame {
    /// The number of turns.
    pub turn: u64,
    /// The chance for each square, from square 0.
    pub chances: Vec<f64>,
}

/// The token's spread at evenly spaced turns until most games are over, in few enough numbers for a
/// page. The turn that was asked about is among them.
pub fn frames(game: &Game, squares: &Squares, monitor: &Monitor) -> Vec<Frame> {
    let size = u64::from(game.board().size);
    const FEWEST_TURNS: u64 = 6;
    const NUMBERS_IN_A_PAGE: u64 = 100_000;
    let most_work = 5 * Budget::MODEST;
    // The 40 allows for turns of several rolls.
    let work_for_a_turn = 40 * size * game.table().breadth() as u64;
    let affordable = (most_work / work_for_a_turn).max(FEWEST_TURNS);
    // Most games are over by two and a half times the mean.
    let mean: f64 = squares
        .squares
        .iter()
        .filter_map(|square| square.visits)
        .sum();
    let last = ((2.5 * mean) as u64).clamp(FEWEST_TURNS, affordable);
    let count = (NUMBERS_IN_A_PAGE / size).clamp(12, 120);
    let turns: Vec<_> = (0..=last)
        .step_by(last.div_ceil(count) as usize)
        .filter(|&it| Some(it) != squares.after)
        .collect();
    let spreads =
        squares::spread(game, &turns, Budget::new(most_work, monitor)).unwrap_or_default();
    let mut frames: Vec<_> = turns
        .into_iter()
        .zip(spreads)
        .map(|(turn, chances)| Frame { turn, chances })
        .collect();
    if let Some(turn) = squares.after {
        let chances = squares.squares.iter().filter_map(|it| it.after).collect();
        frames.push(Frame { turn, chances });
    }
    frames.sort_by_key(|frame| frame.turn);
    frames
}

/// The turns spent on each square, for a report's heat map, if they are quick to find. Work is
/// counted and not timed, so the same game always gets the same answer.
pub fn quick_visits(game: &Game) -> Option<Vec<Option<f64>>> {
    squares::visits(game, Budget::new(50_000_000, Monitor::none())).ok()
}
