//! Gathers what the report of a race is made from.

use crate::game::Game;
use crate::study::race::Race;

/// A race, with what is needed to show it.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct RaceReport<'a> {
    /// The game.
    pub game: &'a Game,
    /// How its games went.
    pub race: &'a Race,
}

impl<'a> RaceReport<'a> {
    /// The report of a race. It has minutes too, if the board says how long a turn takes.
    pub fn new(game: &'a Game, race: &'a Race) -> Self {
        Self { game, race }
    }
}
