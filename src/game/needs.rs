//! What a game needs of an engine. This is the one place that takes every part of a board apart.
//!
//! No pattern here has a `..`, so a new field of a board, square, jump, player, die or rule does
//! not compile until it is named below. If it changes the game, it becomes a field of [`Needs`].
//! The compiler then stops at the three users of that, which have no `..` either: the game's
//! identity, the choice of engine, and the vector lanes.

use super::{
    Board, Chance, Consequence, Dice, Jump, Overshoot, Player, Rules, Special, ThreeInARow,
};

/// What a special square does, where that needs no luck and moves no token.
#[derive(Clone, Copy, PartialEq)]
pub enum SquareEffect {
    Miss(u32),
    Again,
}

pub struct Needs {
    /// The squares that have such an effect.
    pub effects: Vec<(u32, SquareEffect)>,
    /// The starts of the jumps that are not always taken, snakes first.
    pub chances: Vec<(u32, Chance)>,
    /// The other squares that do something: each with its chance, and what it does with good luck and
    /// with bad.
    pub questions: Vec<(u32, Chance, [Consequence; 2])>,
    /// The starts of the ladders that may be declined.
    pub optional: Vec<u32>,
    /// Whether a die is chosen, tokens swap or block, or the goal is not the last square.
    pub has_general_rules: bool,
    pub enter_at: Option<u32>,
    pub overshoot: Overshoot,
    pub three_in_a_row: ThreeInARow,
    pub max_turns: Option<u64>,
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
            meta: _,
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
            swap,
            block,
            goal,
        } = rules;

        let mut effects = Vec::new();
        let mut questions = Vec::new();
        for square in special.iter().filter(|square| square.has_effect()) {
            let &Special {
                at,
                miss,
                again: _,
                shift,
                chance,
                otherwise,
                label: _,
                answer: _,
                seconds: _,
            } = square;
            let chance = chance.unwrap_or(Chance::CERTAIN);
            if chance != Chance::CERTAIN || shift.is_some() || otherwise.effects() > 0 {
                questions.push((at, chance, [square.consequence(), otherwise]));
            } else if miss > 0 {
                effects.push((at, SquareEffect::Miss(miss)));
            } else {
                effects.push((at, SquareEffect::Again));
            }
        }
        let mut chances = Vec::new();
        let mut optional = Vec::new();
        for &Jump {
            from,
            to: _,
            label: _,
            to_label: _,
            chance,
            optional: is_optional,
            answer: _,
            seconds: _,
        } in snakes.iter().chain(ladders)
        {
            if chance != Chance::CERTAIN {
                chances.push((from, chance));
            }
            if is_optional {
                optional.push(from);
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
            effects,
            questions,
            optional,
            has_general_rules: dice.are_chosen()
                || goal.is_some()
                || (swap || block) && players.len() > 1,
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
