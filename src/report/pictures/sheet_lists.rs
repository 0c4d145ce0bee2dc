//! Chooses what a sheet lists: its rules, the words that did not fit their squares, and the answers.

use super::lists::{Item, List};
use super::square_words::Words;
use crate::game::Board;
use std::collections::BTreeMap;

/// The rules, and then the questions and the notes that the marks stand for, if there are any.
pub fn for_players(
    rules: &[String],
    all_words: &BTreeMap<u32, Words>,
    marks: &BTreeMap<u32, String>,
) -> Vec<List> {
    let (mut questions, mut notes) = (Vec::new(), Vec::new());
    for (square, mark) in marks {
        let words = &all_words[square];
        let mut item = Item {
            lead: mark.clone(),
            paragraphs: words.own.clone(),
            stressed: String::new(),
        };
        item.paragraphs.push(words.outcome.clone());
        if words.is_question {
            questions.push(item);
        } else {
            notes.push(item);
        }
    }
    let mut lists = vec![List {
        heading: "How to play",
        items: rules.iter().map(|rule| bullet(rule)).collect(),
    }];
    for (letter, heading, items) in [("Q", "Questions", questions), ("N", "Notes", notes)] {
        if !items.is_empty() {
            let rule = format!("If your square says {letter} and a number, look under {heading}.");
            lists[0].items.push(bullet(&rule));
            lists.push(List { heading, items });
        }
    }
    lists
}

fn bullet(rule: &str) -> Item {
    Item {
        lead: "•".into(),
        paragraphs: vec![rule.into()],
        stressed: String::new(),
    }
}

/// Each answer beneath its question, in the order of the squares.
pub fn answers(board: &Board, marks: &BTreeMap<u32, String>) -> List {
    let of_jumps = board
        .jumps()
        .map(|jump| (jump.from, &jump.label, &jump.answer));
    let specials = board.special.iter();
    let of_squares = specials.map(|special| (special.at, &special.label, &special.answer));
    let mut all = Vec::from_iter(of_jumps.chain(of_squares));
    all.sort_by_key(|&(square, ..)| square);
    let has_answers = all.iter().any(|(.., answer)| answer.is_some());
    let mut items = Vec::new();
    for (square, question, answer) in all {
        // A gap in the numbers of the questions would look like a mistake.
        let is_numbered = marks.get(&square).is_some_and(|mark| mark.starts_with('Q'));
        if answer.is_none() && !(has_answers && is_numbered && question.is_some()) {
            continue;
        }
        let lead = match marks.get(&square) {
            Some(mark) => format!("{mark}, square {square}"),
            None => format!("Square {square}"),
        };
        items.push(Item {
            lead,
            paragraphs: Vec::from_iter(question.clone()),
            stressed: answer.clone().unwrap_or("No answer was given.".into()),
        });
    }
    List {
        heading: "Keep this from the players",
        items,
    }
}
