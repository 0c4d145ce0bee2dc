//! Adds, moves, changes and removes snakes and ladders. What a wrong answer costs at a ladder is
//! kept on the square at its foot, and goes wherever the ladder does.

use super::squares::{self, time_of};
use super::{Part, no_jump_on, words};
use crate::effects::{Effect, chance_of, flip_for, penalty_of};
use snakesim::{Board, Chance, Error, Jump, JumpKind, Result};

pub fn add(board: &mut Board, jump: Jump) -> Result<()> {
    let mut others = board.snakes.iter().chain(&board.ladders);
    if others.any(|other| other.from == jump.from) {
        return Err(Error::refused(
            format!("a snake or ladder already starts on square {}", jump.from),
            "choose another square, or move that one first",
        ));
    }
    match jump.kind() {
        JumpKind::Snake => board.snakes.push(jump),
        _ => board.ladders.push(jump),
    }
    Ok(())
}

pub fn check_direction(jump: &Jump, kind: JumpKind) -> Result<()> {
    if jump.from != jump.to && jump.kind() == kind {
        return Ok(());
    }
    Err(match kind {
        JumpKind::Snake => Error::refused(
            "a snake goes down",
            "keep its head on a higher square than its tail",
        ),
        _ => Error::refused(
            "a ladder goes up",
            "keep its foot on a lower square than its top",
        ),
    })
}

/// Removes the jump that starts on a square. Returns it, with what a wrong answer there costs.
pub fn take(board: &mut Board, from: u32) -> Result<(Jump, Effect)> {
    let mut found = None;
    for jumps in [&mut board.snakes, &mut board.ladders] {
        found = found.or(jumps.extract_if(.., |jump| jump.from == from).next());
    }
    let jump = found.ok_or_else(|| no_jump_on(from))?;
    let Some(foot) = penalty_of(&jump, board) else {
        return Ok((jump, Effect::Stay));
    };
    let penalty = Effect::of(foot.consequence());
    squares::change(board, from, &Part::Effect(Effect::Stay));
    Ok((jump, penalty))
}

/// The opposite of [`take`]. A square that is special already keeps its own effect.
fn put(board: &mut Board, jump: Jump, penalty: Effect) -> Result<()> {
    let is_plain = board.special.iter().all(|special| special.at != jump.from);
    if is_plain && jump.kind() == JumpKind::Ladder && jump.chance != Chance::CERTAIN {
        squares::change(board, jump.from, &Part::Effect(penalty));
    }
    add(board, jump)
}

pub fn shift(board: &mut Board, at: u32, from: u32, to: u32) -> Result<()> {
    let (mut jump, penalty) = take(board, at)?;
    let kind = jump.kind();
    jump.from = from;
    jump.to = to;
    check_direction(&jump, kind)?;
    put(board, jump, penalty)
}

pub fn change(board: &mut Board, at: u32, part: &Part) -> Result<()> {
    let (mut jump, mut penalty) = take(board, at)?;
    match part {
        Part::Label(text) => jump.label = words(text),
        Part::ToLabel(text) => jump.to_label = words(text),
        Part::Answer(text) => jump.answer = words(text),
        Part::Optional(is_optional) => jump.optional = *is_optional,
        Part::Asks(Some(terms)) => {
            jump.chance = flip_for(&jump, chance_of(terms.percent));
            jump.seconds = time_of(terms.seconds);
            jump.optional = false;
            penalty = terms.wrong_at_ladder;
        }
        Part::Asks(None) => {
            jump.chance = Chance::CERTAIN;
            jump.seconds = None;
            jump.answer = None;
        }
        Part::WrongAtLadder(effect) => penalty = *effect,
        Part::Percent(percent) => jump.chance = flip_for(&jump, chance_of(*percent)),
        Part::Seconds(seconds) => jump.seconds = time_of(*seconds),
        Part::Effect(_) | Part::Wrong(_) => {}
    }
    put(board, jump, penalty)
}

/// Gives the board another's snakes and ladders.
pub fn take_layout(board: &mut Board, other: &Board) {
    board.snakes = other.snakes.clone();
    board.ladders = other.ladders.clone();
}
