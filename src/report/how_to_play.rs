//! Writes the rules in plain sentences, for those who are to play.

use crate::game::{Chance, Combine, Dice, Game, Jump, JumpKind, RULES};
use crate::text::{join, percent, shorten};
use std::collections::BTreeMap;

pub fn how_to_play(game: &Game) -> Vec<String> {
    let board = game.board();
    let begin = if board.has_head_starts() {
        "Put your token on the square with your name, or else on Start."
    } else {
        "Put your token on Start."
    };
    let mut sentences = vec![
        begin.into(),
        format!("Take turns to roll {}.", dice(&board.dice)),
    ];
    if !board.ladders.is_empty() {
        sentences.push("If you land at the foot of a ladder, climb it.".into());
    }
    if !board.snakes.is_empty() {
        sentences.push("If you land on a snake's head, slide down to its tail.".into());
    }
    sentences.extend(chances(game));
    if !board.special.is_empty() {
        sentences.push("If your move ends on a square with an instruction, follow it.".into());
    }
    sentences.extend(
        RULES
            .iter()
            .filter_map(|rule| (rule.sentence)(&board.rules)),
    );
    sentences
}

fn dice(dice: &Dice) -> String {
    let mut words = dice_thrown(dice);
    if dice.weights.iter().any(|&weight| weight != 1) {
        words += &format!(", weighted {}", shorten(&join(&dice.weights, " to "), 80));
    }
    let how_far = match (dice.thrown(), dice.combine) {
        (1, _) => "that many squares",
        (_, Combine::Sum) => "by their total",
        (_, Combine::Max) => "by the highest",
        (_, Combine::Choose) => "by whichever one you choose",
        (_, Combine::Min) => "by the lowest",
    };
    format!("{words}, and move {how_far}")
}

fn dice_thrown(dice: &Dice) -> String {
    if !dice.other_sides.is_empty() {
        let others = dice.other_sides.iter().map(|&sides| die(sides as usize));
        return format!("{} and {}", die(dice.faces.len()), join(others, " and "));
    }
    let faces = match dice.sides() {
        Some(6) => String::new(),
        Some(sides) => format!(" with {sides} sides"),
        None => format!(" with the faces {}", shorten(&join(&dice.faces, ", "), 80)),
    };
    match dice.count {
        1 => format!("a die{faces}"),
        count => format!("{count} dice{faces}"),
    }
}

fn die(sides: usize) -> String {
    match sides {
        6 => "an ordinary die".into(),
        _ => format!("a die with {sides} sides"),
    }
}

/// A sentence for each set of snakes or ladders that share a chance.
fn chances(game: &Game) -> Vec<String> {
    const MOST_SENTENCES: usize = 40;
    let mut sets: BTreeMap<(bool, String), Vec<&Jump>> = BTreeMap::new();
    for jump in game.jumps() {
        if jump.chance != Chance::CERTAIN {
            let key = (jump.kind() == JumpKind::Snake, jump.chance.to_string());
            sets.entry(key).or_default().push(jump);
        }
    }
    sets.values()
        .take(MOST_SENTENCES)
        .map(|jumps| chance_sentence(jumps))
        .collect()
}

fn chance_sentence(jumps: &[&Jump]) -> String {
    let squares = shorten(&join(jumps.iter().map(|jump| jump.from), ", "), 200);
    let on = if jumps.len() == 1 {
        "On square"
    } else {
        "On squares"
    };
    let (go, answer) = match jumps[0].kind() {
        JumpKind::Snake => ("slide", "incorrectly"),
        JumpKind::Ladder => ("climb", "correctly"),
    };
    let chance = jumps[0].chance;
    let by_luck = match (1..6).find(|&faces| chance == Chance::new(faces, 6)) {
        Some(1) => format!("roll a die, and {go} on a 1"),
        Some(3) => format!("toss a coin, and {go} on heads"),
        Some(faces) => format!("roll a die, and {go} on {faces} or less"),
        None => format!(
            "draw lots, with a {} chance to {go}",
            percent(chance.to_f64())
        ),
    };
    format!(
        "{on} {squares}, {go} only if you answer a question {answer}. With no questions, {by_luck}."
    )
}
