//! Changes all of a board's questions at once.

use super::{Part, jumps, squares};
use crate::effects::{Effect, Terms};
use crate::question_list::{self, Listed};
use snakesim::text::count;
use snakesim::{Board, Chance, Error, Result};
use std::collections::BTreeSet;

pub fn change_all(board: &mut Board, part: &Part) -> Result<()> {
    for at in asking_jumps(board) {
        jumps::change(board, at, part)?;
    }
    for at in asking_squares(board) {
        squares::change(board, at, part);
    }
    Ok(())
}

fn asking_jumps(board: &Board) -> Vec<u32> {
    let jumps = board.snakes.iter().chain(&board.ladders);
    let asking = jumps.filter(|jump| jump.chance != Chance::CERTAIN);
    asking.map(|jump| jump.from).collect()
}

fn asking_squares(board: &Board) -> Vec<u32> {
    let squares = board.special.iter();
    let asking = squares.filter(|special| Terms::of_square(special).is_some());
    asking.map(|special| special.at).collect()
}

/// Removes the board's questions, and spreads those of the list in their order, from the start to
/// the goal. The ladders may take the first of them.
pub fn spread(board: &mut Board, list: &str, on_ladders: bool, terms: Terms) -> Result<()> {
    change_all(board, &Part::Label(String::new()))?;
    change_all(board, &Part::Asks(None))?;
    let questions = question_list::read(list);

    let mut feet = Vec::new();
    if on_ladders {
        let without_words = board.ladders.iter().filter(|jump| jump.label.is_none());
        let all: Vec<u32> = without_words.map(|jump| jump.from).collect();
        feet = evenly(&all, questions.len().min(all.len()));
    }
    let (for_ladders, for_squares) = questions.split_at(feet.len());
    let free = free_squares(board, for_squares.len(), terms);
    if free.len() < for_squares.len() {
        let room = feet.len() + free.len();
        return Err(Error::refused(
            format!(
                "the list has {}, and the board has room for {room}",
                count(questions.len() as u64, "question")
            ),
            "add rows to the board, or shorten the list",
        ));
    }

    for (question, at) in for_ladders.iter().zip(feet) {
        for part in parts(question, terms) {
            jumps::change(board, at, &part)?;
        }
    }
    for (question, at) in for_squares.iter().zip(evenly(&free, for_squares.len())) {
        for part in parts(question, terms) {
            squares::change(board, at, &part);
        }
    }
    Ok(())
}

fn parts(listed: &Listed, terms: Terms) -> [Part; 3] {
    [
        Part::Asks(Some(terms)),
        Part::Label(listed.question.clone()),
        Part::Answer(listed.answer.clone()),
    ]
}

/// The squares between the start and the goal with nothing on them. If enough are left, it passes
/// over those that would confuse a player, and then the ends of jumps.
fn free_squares(board: &Board, wanted: usize, terms: Terms) -> Vec<u32> {
    let jumps = board.snakes.iter().chain(&board.ladders);
    let (starts, ends): (BTreeSet<u32>, BTreeSet<u32>) = jumps.map(|it| (it.from, it.to)).unzip();
    let special: BTreeSet<u32> = board.special.iter().map(|it| it.at).collect();
    let mut free = Vec::from_iter(board.rules.start + 1..board.goal());
    free.retain(|square| !special.contains(square) && !starts.contains(square));

    // A token that an answer moves to a snake or ladder does not take it, which children dispute.
    let is_clear = |square: u32, effect: Effect| {
        let end = match effect {
            Effect::Forward(squares) => square + u32::from(squares),
            Effect::Back(squares) => square.saturating_sub(squares.into()),
            _ => square,
        };
        effect.fitted(square, board) == effect && !starts.contains(&end)
    };
    let mut clear = free.clone();
    clear.retain(|&square| is_clear(square, terms.right) && is_clear(square, terms.wrong));
    let mut bare = clear.clone();
    bare.retain(|square| !ends.contains(square));
    let mut best_first = [bare, clear].into_iter();
    best_first.find(|it| it.len() >= wanted).unwrap_or(free)
}

/// The middle one of each of `count` equal stretches of the squares.
fn evenly(squares: &[u32], count: usize) -> Vec<u32> {
    let middle = |stretch| squares[(2 * stretch + 1) * squares.len() / (2 * count)];
    (0..count).map(middle).collect()
}
