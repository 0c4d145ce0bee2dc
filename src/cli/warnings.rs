//! Prints what is odd about a board that can still be played.

use super::console::Console;
use snakesim::front_end;
use snakesim::report::{self, phrases};
use snakesim::text::commas;
use snakesim::{Draft, Game};
use std::collections::{BTreeSet, HashMap};

/// A board, with some things to say about it.
pub type Messages<'d> = (&'d Draft, Vec<String>);

pub fn of_game(draft: &Draft, game: &Game) -> Vec<String> {
    report::warnings(draft, game, || front_end::lone_stuck_share(game))
}

/// What was guessed or left out in reading the boards of one file.
pub fn show_reading(drafts: &[Draft], console: &Console) {
    let notes: Vec<Messages> = drafts.iter().map(|draft| (draft, draft.notes())).collect();
    for note in summed_up(&notes) {
        console.note(&note);
    }
    let warnings: Vec<Messages> = drafts
        .iter()
        .map(|draft| (draft, of_reading(draft)))
        .collect();
    show(&warnings, console);
}

fn of_reading(draft: &Draft) -> Vec<String> {
    let rules = phrases::rules(draft.board());
    let layout = phrases::layout(draft.board());
    draft
        .warnings()
        .iter()
        .map(|warning| format!("{warning}. The game played is: {rules}; {layout}"))
        .collect()
}

pub fn show(warnings: &[Messages], console: &Console) {
    for warning in summed_up(warnings) {
        console.warn(&warning);
    }
}

/// A message, and the boards of its file that have one like it.
struct Group<'d> {
    first: &'d Draft,
    message: &'d str,
    boards: BTreeSet<Option<usize>>,
}

/// Each message with its source. Messages of several boards that differ only in their numbers are
/// grouped, and shown once.
fn summed_up(all: &[Messages]) -> Vec<String> {
    const MOST_TOLD: usize = 100;
    let mut groups = Vec::new();
    let mut places = HashMap::new();
    for (draft, messages) in all {
        for message in messages {
            let kind: String = match draft.number() {
                Some(_) => message
                    .chars()
                    .filter(|c| c.is_alphabetic())
                    .take(20)
                    .collect(),
                None => message.clone(),
            };
            let place = *places.entry(kind).or_insert(groups.len());
            if place == groups.len() {
                groups.push(Group {
                    first: draft,
                    message,
                    boards: BTreeSet::new(),
                });
            }
            groups[place].boards.insert(draft.number());
        }
    }
    groups.iter().take(MOST_TOLD).map(told).collect()
}

fn told(group: &Group) -> String {
    let source = group.first.source();
    let message = group.message;
    match (group.first.number(), group.boards.len() - 1) {
        (None, _) => format!("{source}: {message}"),
        (Some(number), 0) => format!("{source}, board {number}: {message}"),
        (Some(number), others) => format!(
            "{source}, board {number} and {} more: {message}",
            commas(others)
        ),
    }
}
