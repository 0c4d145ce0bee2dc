//! The rules in plain sentences, for those who are to play.

use crate::game::{Chance, Combine, Dice, Game, JumpKind, RULES};
use crate::text::{join, shorten};
use std::collections::BTreeMap;

pub fn how_to_play(game: &Game) -> Vec<String> {
    let board = game.board();
    let begin = if board.has_head_starts() {
        "Put your token on the square with your name, or else on Start."
    } else {
        "Put your token on Start."
    };
    let sentences = [
        Some(begin.into()),
        Some(format!("Take turns to roll {}.", dice(&board.dice))),
        (!board.ladders.is_empty())
            .then(|| "If you land at the foot of a ladder, climb it.".into()),
        (!board.snakes.is_empty())
            .then(|| "If you land on a snake's head, slide down to its tail.".into()),
    ];
    let special = (!board.special.is_empty())
        .then(|| "If your move ends on a square with words, do what they say.".into());
    let rules = RULES
        .iter()
        .filter_map(|rule| (rule.sentence)(&board.rules));
    sentences
        .into_iter()
        .flatten()
        .chain(chances(game))
        .chain(special)
        .chain(rules)
        .collect()
}

fn dice(dice: &Dice) -> String {
    let one = |sides: usize| {
        if sides == 6 {
            "an ordinary die".into()
        } else {
            format!("a die with {sides} sides")
        }
    };
    let faces = match dice.sides() {
        Some(6) => String::new(),
        Some(sides) => format!(" with {sides} sides"),
        None => format!(" with the faces {}", shorten(&join(&dice.faces, ", "), 80)),
    };
    let mut thrown = match dice.count {
        _ if !dice.other_sides.is_empty() => join(
            [dice.faces.len()]
                .into_iter()
                .chain(dice.other_sides.iter().map(|&it| it as usize))
                .map(one),
            " and ",
        ),
        1 => format!("a die{faces}"),
        count => format!("{count} dice{faces}"),
    };
    if dice.weights.iter().any(|&weight| weight != 1) {
        thrown += &format!(", weighted {}", shorten(&join(&dice.weights, " to "), 80));
    }
    let count = match dice.combine {
        _ if dice.thrown() == 1 => "that many squares",
        Combine::Sum => "by their total",
        Combine::Max => "by the highest",
        Combine::Min => "by the lowest",
    };
    format!("{thrown}, and move {count}")
}

/// A sentence for each set of snakes or ladders that share a chance.
fn chances(game: &Game) -> impl Iterator<Item = String> {
    let mut sets: BTreeMap<(bool, String), Vec<u32>> = BTreeMap::new();
    for jump in game
        .jumps()
        .iter()
        .filter(|jump| jump.chance != Chance::CERTAIN)
    {
        sets.entry((jump.kind() == JumpKind::Snake, jump.chance.to_string()))
            .or_default()
            .push(jump.from);
    }
    sets.into_iter()
        .take(40)
        .map(|((is_snake, chance), squares)| {
            let squares = shorten(&join(squares, ", "), 200);
            let go = if is_snake {
                "slide only if you fail"
            } else {
                "climb only if you pass"
            };
            format!("On the squares {squares}, {go} a question or a toss (a chance of {chance}).")
        })
}
