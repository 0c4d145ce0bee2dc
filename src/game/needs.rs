//! What a game needs of an engine. This is the one place that takes every part of a board apart.
//!
//! No pattern here has a `..`, so a new field of a board, square, jump, player, die or rule does
//! not compile until it is named below. If it changes the game, it becomes a field of [`Needs`].
//! The compiler then stops at the three users of that, which have no `..` either: the game's
//! identity, the choice of engine, and the vector lanes.

use super::{Board, Chance, Dice, Jump, Overshoot, Player, Rules, Special, ThreeInARow};

/// What a special square does.
#[derive(Clone, Copy, PartialEq)]
pub enum SquareEffect {
    Miss(u32),
    Again,
}

pub struct Needs {
    /// The squares that do something.
    pub effects: Vec<(u32, SquareEffect)>,
    /// The starts of the jumps that are not always taken, snakes first.
    pub chances: Vec<(u32, Chance)>,
    pub enter_at: Option<u32>,
    pub overshoot: Overshoot,
    pub three_in_a_row: ThreeInARow,
    pub max_turns: Option<u64>,
}

impl Special {
    /// A checked square has at most one effect.
    pub(crate) fn effect(&self) -> Option<SquareEffect> {
        let &Self {
            at: _,
            miss,
            again,
            label: _,
        } = self;
        match (miss, again) {
            (0, false) => None,
            (0, true) => Some(SquareEffect::Again),
            (turns, _) => Some(SquareEffect::Miss(turns)),
        }
    }
}

impl Board {
    /// The parts that are skipped here with `_` are either only for show, or reach every engine
    /// through the transition table, the list of rolls, the tokens' first squares and
    /// `finishers_needed`.
    pub(crate) fn needs(&self) -> Needs {
        let Self {
            name: _,
            size: _,
            columns: _,
            snakes,
            ladders,
            special,
            players,
            seconds_per_turn: _,
            dice,
            rules,
        } = self;
        let Dice {
            faces: _,
            weights: _,
            count: _,
            combine: _,
            other_sides: _,
        } = dice;
        let &Rules {
            start: _,
            overshoot,
            chain: _,
            enter_on: _,
            again_on: _,
            three_in_a_row,
            bump: _,
            finish: _,
            max_turns,
            enter_at,
        } = rules;

        let mut chances = Vec::new();
        for &Jump {
            from,
            to: _,
            label: _,
            to_label: _,
            chance,
        } in snakes.iter().chain(ladders)
        {
            if chance != Chance::CERTAIN {
                chances.push((from, chance));
            }
        }
        // This loop is here only to name the fields.
        for Player {
            name: _,
            colour: _,
            at: _,
        } in players
        {}
        Needs {
            effects: special
                .iter()
                .filter_map(|square| Some((square.at, square.effect()?)))
                .collect(),
            chances,
            enter_at,
            overshoot,
            three_in_a_row,
            max_turns,
        }
    }
}

impl Needs {
    pub fn has_missed_turns(&self) -> bool {
        self.effects
            .iter()
            .any(|(_, effect)| matches!(effect, SquareEffect::Miss(_)))
    }
}
