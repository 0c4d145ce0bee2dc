//! Writes the rules in plain sentences, for those who are to play.

use super::instructions::{CLIMB_OR_STAY, Question, UNDO};
use crate::game::{
    Board, Chance, Combine, Dice, Game, Jump, JumpKind, Overshoot, RULES, Shift, Special,
};
use crate::text::{join, percent, shorten};
use std::collections::BTreeMap;

/// The most sentences about chances, of jumps or of squares.
const MOST_SENTENCES: usize = 40;

/// The rules as a list, with one short rule to an item.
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
    sentences.extend(ladders(board));
    if !board.snakes.is_empty() {
        sentences.push("If you land on a snake's head, slide down to its tail.".into());
    }
    sentences.extend(chances(game));
    sentences.extend(special_squares(board));
    for rule in RULES {
        // That sentence takes Finish for the last square.
        let is_told_below = rule.key() == "overshoot" && board.rules.goal.is_some();
        if !is_told_below {
            sentences.extend((rule.sentence)(&board.rules));
        }
    }
    sentences.extend(past_the_end(board));
    sentences
}

fn ladders(board: &Board) -> Option<String> {
    let optional = board.ladders.iter().filter(|jump| jump.optional).count();
    let then = if board.ladders.is_empty() {
        return None;
    } else if optional == 0 {
        "climb it".into()
    } else if optional == board.ladders.len() {
        "you may climb it or stay".into()
    } else {
        format!("climb it. Where it says \"{CLIMB_OR_STAY}\", you may choose")
    };
    Some(format!("If you land at the foot of a ladder, {then}."))
}

fn special_squares(board: &Board) -> Vec<String> {
    let mut sentences = Vec::new();
    if !board.special.is_empty() {
        sentences.push("If your move ends on a square with an instruction, follow it.".into());
    }
    let shifts: Vec<Shift> = board
        .special
        .iter()
        .flat_map(|special| [special.shift, special.otherwise.shift])
        .flatten()
        .collect();
    if !shifts.is_empty() {
        sentences.push("If it sends you to another square, do nothing more there.".into());
    }
    if shifts.contains(&Shift::Back) {
        sentences.push(format!(
            "\"{UNDO}\" means go back to where you were before that roll."
        ));
    }
    sentences.extend(questions(board));
    sentences
}

/// How to answer, and what to do in place of each question that a square does not have.
fn questions(board: &Board) -> Vec<String> {
    let mut sentences = Vec::new();
    let mut unwritten: BTreeMap<(String, bool), Vec<&Special>> = BTreeMap::new();
    for special in &board.special {
        let (Some(question), Some(chance)) = (Question::on(special), special.chance) else {
            continue;
        };
        if sentences.is_empty() {
            sentences.push("Where it says \"Right\" or \"Wrong\", answer a question first.".into());
        }
        if special.label.is_none() {
            let key = (chance.to_string(), question.is_penalty);
            unwritten.entry(key).or_default().push(special);
        }
    }
    for ((_, is_penalty), alike) in unwritten.into_iter().take(MOST_SENTENCES) {
        let count_as = if is_penalty {
            "count as wrong"
        } else {
            "count as right"
        };
        sentences.push(format!(
            "On {}, with no questions, {}.",
            squares(alike.iter().map(|special| special.at).collect()),
            by_luck(alike[0].chance.unwrap_or(Chance::CERTAIN), count_as)
        ));
    }
    sentences
}

/// The rule for the last square, where that is not Finish.
fn past_the_end(board: &Board) -> Option<String> {
    board.rules.goal?;
    let then = match board.rules.overshoot {
        Overshoot::Stay => "stay where you are",
        Overshoot::Bounce => "go to it and count the rest backwards",
        Overshoot::Reroll => "roll again",
        Overshoot::Win => "stop on it",
    };
    Some(format!(
        "You must land on Finish exactly. If a roll would take you past square {}, {then}.",
        board.size
    ))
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

/// A sentence for each set of snakes or ladders that share a chance. Those with a question of their
/// own need no luck at the table, so they are one set whatever their chances.
fn chances(game: &Game) -> Vec<String> {
    let mut sets: BTreeMap<(bool, Option<String>), Vec<&Jump>> = BTreeMap::new();
    for jump in game.jumps() {
        if jump.chance != Chance::CERTAIN {
            let luck = if has_question(jump) {
                None
            } else {
                Some(jump.chance.to_string())
            };
            let key = (jump.kind() == JumpKind::Snake, luck);
            sets.entry(key).or_default().push(jump);
        }
    }
    sets.values()
        .take(MOST_SENTENCES)
        .map(|jumps| chance_sentence(jumps))
        .collect()
}

fn chance_sentence(jumps: &[&Jump]) -> String {
    let (go, answer) = match jumps[0].kind() {
        JumpKind::Snake => ("slide", "incorrectly"),
        JumpKind::Ladder => ("climb", "correctly"),
    };
    let starts = squares(jumps.iter().map(|jump| jump.from).collect());
    if has_question(jumps[0]) {
        return format!("On {starts}, {go} only if you answer the question {answer}.");
    }
    format!(
        "On {starts}, {go} only if you answer a question {answer}. With no questions, {}.",
        by_luck(jumps[0].chance, go)
    )
}

fn has_question(jump: &Jump) -> bool {
    jump.label.is_some() && jump.answer.is_some()
}

/// Such as `squares 4, 9`.
fn squares(numbers: Vec<u32>) -> String {
    let noun = if numbers.len() == 1 {
        "square"
    } else {
        "squares"
    };
    format!("{noun} {}", shorten(&join(numbers, ", "), 200))
}

/// A way to decide at the table whether to do something that has this chance.
fn by_luck(chance: Chance, action: &str) -> String {
    match (1..6).find(|&faces| chance == Chance::new(faces, 6)) {
        Some(1) => format!("roll a die, and {action} on a 1"),
        Some(3) => format!("toss a coin, and {action} on heads"),
        Some(faces) => format!("roll a die, and {action} on {faces} or less"),
        None => format!(
            "draw lots, with a {} chance to {action}",
            percent(chance.to_f64())
        ),
    }
}
