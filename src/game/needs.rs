//! What a game needs of an engine. This is the one place that takes every part of a board apart.
//!
//! No pattern here has a `..`, so a new field of a board, square, jump, player, die or rule does
//! not compile until it is named below. If it changes the game, it becomes a field of [`Needs`].
//! The compiler then stops at the three users of that, which have no `..` either: the game's
//! identity, the streams, and the vector lanes.

use super::{Board, Chance, Dice, Finish, Jump, Overshoot, Player, Rules, Special, ThreeInARow};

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
    /// Whether any token begins elsewhere than on the start.
    pub head_starts: bool,
    pub unlike_dice: bool,
    /// Whether a die has a face of 0, even one that never comes up.
    pub zero_face: bool,
    pub enter_at: Option<u32>,
    pub overshoot: Overshoot,
    pub three_in_a_row: ThreeInARow,
    /// Whether the game goes on after the first finish.
    pub plays_on: bool,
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
    /// through the transition table and the list of rolls.
    pub(crate) fn needs(&self) -> Needs {
        let Self {
            name: _,
            size: _,
            columns: _,
            snakes,
            ladders,
            special,
            players,
            dice,
            rules,
        } = self;
        let Dice {
            faces,
            weights: _,
            count: _,
            combine: _,
            other_sides,
        } = dice;
        let &Rules {
            start,
            overshoot,
            chain: _,
            enter_on: _,
            again_on: _,
            three_in_a_row,
            bump: _,
            finish,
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
        let has_head_start = |player: &Player| {
            let Player {
                name: _,
                colour: _,
                at,
            } = player;
            at.is_some_and(|square| square != start)
        };
        Needs {
            effects: special
                .iter()
                .filter_map(|square| Some((square.at, square.effect()?)))
                .collect(),
            chances,
            head_starts: players.iter().any(has_head_start),
            unlike_dice: !other_sides.is_empty(),
            zero_face: faces.contains(&0),
            enter_at,
            overshoot,
            three_in_a_row,
            plays_on: match finish {
                Finish::First => false,
                Finish::Last => players.len() > 1,
            },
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
