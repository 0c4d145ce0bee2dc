//! Writes the rules in plain sentences, for those who are to play.

use super::instructions::{CLIMB_OR_STAY, Question, UNDO};
use crate::game::{
    Board, Chance, Combine, Dice, Game, Jump, JumpKind, Overshoot, RULES, Shift, Special,
};
use crate::text::{commas, join};
use std::collections::BTreeMap;
use std::fmt::Display;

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
    // The second jump's square says where it leads, which a player would otherwise follow.
    let mut ends = game.jumps().iter().map(|jump| jump.to);
    if !board.rules.chain && ends.any(|end| game.jump_from(end).is_some()) {
        sentences.push("If a snake or ladder ends where another begins, stop there.".into());
    }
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
    let mut specials = board.special.iter();
    if specials.any(|special| Question::on(special).is_none()) {
        sentences.push("If your move ends on a square with an instruction, follow it.".into());
    }
    sentences.extend(questions(board));
    let shifts: Vec<Shift> = board
        .special
        .iter()
        .flat_map(|special| [special.shift, special.otherwise.shift])
        .flatten()
        .collect();
    if !shifts.is_empty() {
        sentences.push(
            "If a square sends you forward or back, stop there, even on a snake, a ladder or a \
             question."
                .into(),
        );
    }
    let mut specials = board.special.iter();
    let has_misses = specials.any(|special| special.miss + special.otherwise.miss > 0);
    if has_misses && !board.rules.again_on.is_empty() {
        sentences.push("If you have to miss a turn, you do not roll again.".into());
    }
    if shifts.contains(&Shift::Back) {
        sentences.push(format!(
            "\"{UNDO}\" means go back to where you were before that roll."
        ));
    }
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
            let then = match Question::shared(board) {
                Some(shared) => shared.outcomes(),
                None => "Then do what it says for right or wrong.".into(),
            };
            sentences.push(format!(
                "If your move ends on a question, answer it. {then}"
            ));
        }
        if special.label.is_none() {
            let key = (chance.to_string(), question.is_penalty);
            unwritten.entry(key).or_default().push(special);
        }
    }
    for ((_, is_penalty), alike) in unwritten {
        let count_as = if is_penalty {
            "you are wrong"
        } else {
            "you are right"
        };
        sentences.push(format!(
            "On {}, someone asks you a question. Or {}.",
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
        words += &format!(", weighted {}", join(&dice.weights, " to "));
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
        None => format!(" with the faces {}", join(&dice.faces, ", ")),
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
        .flat_map(|jumps| chance_rules(jumps))
        .collect()
}

fn chance_rules(jumps: &[&Jump]) -> Vec<String> {
    let (go, answer) = match jumps[0].kind() {
        JumpKind::Snake => ("slide", "wrong"),
        JumpKind::Ladder => ("climb", "right"),
    };
    let starts = squares(jumps.iter().map(|jump| jump.from).collect());
    let mut rules = vec![format!(
        "On {starts}, answer a question first, and {go} only if you are {answer}."
    )];
    if !has_question(jumps[0]) {
        let luck = by_luck(jumps[0].chance, go);
        rules.push(format!("If there is no question to ask there, {luck}."));
    }
    rules
}

fn has_question(jump: &Jump) -> bool {
    jump.label.is_some() && jump.answer.is_some()
}

/// Such as `squares 4, 9 and 20`.
fn squares(numbers: Vec<u32>) -> String {
    let noun = if numbers.len() == 1 {
        "square"
    } else {
        "squares"
    };
    format!("{noun} {}", listed(numbers, "and"))
}

/// Such as `1, 2 or 3`.
fn listed(numbers: impl IntoIterator<Item = impl Display>, last_joint: &str) -> String {
    let all = join(numbers, ", ");
    match all.rsplit_once(", ") {
        Some((others, last)) => format!("{others} {last_joint} {last}"),
        None => all,
    }
}

/// A way to decide at the table whether to do something that has this chance.
fn by_luck(chance: Chance, action: &str) -> String {
    let times_in = |tries: u64| (chance.to_f64() * tries as f64).round() as u64;
    let is_exact = |&tries: &u64| chance == Chance::new(times_in(tries), tries);
    if is_exact(&2) {
        return format!("toss a coin: {action} on heads");
    }
    if let Some(faces) = [6, 5, 4].into_iter().find(is_exact) {
        let mut rule = format!(
            "roll a die: {action} on {}",
            listed(1..=times_in(faces), "or")
        );
        if faces < 6 {
            rule += &format!(" (on {}, roll it again)", listed(faces + 1..=6, "or"));
        }
        return rule;
    }
    // A chance that is no simple fraction is rounded, but not to never or always.
    let powers = (2..=18).map(|power| 10_u64.pow(power));
    let mut rounded = powers.filter(|&cards| (1..cards).contains(&times_in(cards)));
    let cards = (7..=100).find(is_exact).or(rounded.next()).unwrap_or(100);
    let lucky = match times_in(cards) {
        1 => "1".into(),
        most => format!("{} or less", commas(most)),
    };
    format!(
        "pick a card from 1 to {}: {action} on {lucky}",
        commas(cards)
    )
}
