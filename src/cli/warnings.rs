//! What is odd about a board that can still be played.

use super::console::Console;
use crate::exact;
use crate::game::{Again, Game, Jump, Special};
use crate::input::Draft;
use crate::report::{palette, words};
use crate::text::{commas, mentions, percent, shorten};
use std::collections::{BTreeSet, HashMap};

/// What was guessed or left out in reading the boards of one file.
pub fn show_reading(drafts: &[Draft], console: &Console) {
    let notes = Vec::from_iter(drafts.iter().map(|draft| (draft, draft.notes())));
    for note in summed_up(&notes).iter() {
        console.note(note);
    }
    let doubts = |draft: &Draft| {
        let played = format!(
            "The game played is: {}; {}",
            words::rules(&draft.board),
            words::layout(&draft.board)
        );
        draft
            .doubts()
            .iter()
            .map(|doubt| format!("{doubt}. {played}"))
            .collect()
    };
    show(
        &Vec::from_iter(drafts.iter().map(|draft| (draft, doubts(draft)))),
        console,
    );
}

pub fn show(warnings: &[(&Draft, Vec<String>)], console: &Console) {
    for warning in summed_up(warnings).iter() {
        console.warn(warning);
    }
}

/// Each message with its source. Those of several boards that begin alike but for their numbers are
/// told once.
fn summed_up(messages: &[(&Draft, Vec<String>)]) -> Vec<String> {
    let mut kinds = Vec::<(&Draft, &String, BTreeSet<_>)>::new();
    let mut places = HashMap::new();
    for (draft, message) in messages
        .iter()
        .flat_map(|(draft, all)| all.iter().map(move |message| (*draft, message)))
    {
        let letters = message.chars().filter(|c| c.is_alphabetic()).take(20);
        let kind = if draft.number.is_some() {
            letters.collect()
        } else {
            message.clone()
        };
        let place = *places.entry(kind).or_insert(kinds.len());
        if place == kinds.len() {
            kinds.push((draft, message, BTreeSet::new()));
        }
        kinds[place].2.insert(draft.number);
    }
    let told = kinds.into_iter().take(100).map(|(draft, message, boards)| {
        match (draft.number, boards.len()) {
            (None, _) => format!("{}: {message}", draft.source),
            (Some(number), 1) => format!("{}, board {number}: {message}", draft.source),
            (Some(number), all) => format!(
                "{}, board {number} and {} more: {message}",
                draft.source,
                commas(all - 1)
            ),
        }
    });
    told.collect()
}

pub fn of_game(draft: &Draft, game: &Game) -> Vec<String> {
    let of_file = [repeated(draft), linked(draft, game), unknown_colours(game)];
    of_file
        .into_iter()
        .chain([idle_labels, idle_rules, traps, never_hit, never_met].map(|find| find(game)))
        .flatten()
        .collect()
}

pub use crate::text::first_few as list;

fn arrow(jump: &Jump) -> String {
    format!("{} → {}", jump.from, jump.to)
}

fn repeated(draft: &Draft) -> Option<String> {
    let pairs = list(
        draft
            .repeated
            .iter()
            .map(|&(from, to)| arrow(&Jump::new(from, to))),
    )?;
    Some(format!("listed twice, and counted once: {pairs}"))
}

fn linked(draft: &Draft, game: &Game) -> Option<String> {
    let ends_on_a_start = |jump: &&Jump| {
        game.jumps()
            .binary_search_by_key(&jump.to, |other| other.from)
            .is_ok()
    };
    let pairs = list(game.jumps().iter().filter(ends_on_a_start).map(arrow))
        .filter(|_| !draft.gives("chain"))?;
    Some(format!(
        "a jump ends on another's start ({pairs}), and the token stops there; \
         set chain to true or false to say which you mean"
    ))
}

fn unknown_colours(game: &Game) -> Option<String> {
    let colours = game
        .board()
        .players
        .iter()
        .filter_map(|player| player.colour.as_deref());
    let unknown = list(colours.filter(|colour| palette::parse(colour).is_none()))?;
    Some(format!(
        "unknown colour {unknown}; write one like #d33 or red"
    ))
}

/// Special squares whose words promise what they do not do.
fn idle_labels(game: &Game) -> Option<String> {
    let idle = |special: &Special| {
        let label = special.label.as_deref().filter(|_| !special.has_effect())?;
        let costs_a_turn = mentions(label, &["miss", "skip", "lose", "sitout"])
            && mentions(label, &["turn", "ago", "yourgo", "round"]);
        let earns_a_roll = mentions(
            label,
            &[
                "rollagain",
                "throwagain",
                "goagain",
                "playagain",
                "extraturn",
                "extraroll",
                "anotherturn",
                "anothergo",
                "anotherroll",
            ],
        );
        let key = if costs_a_turn {
            "miss = 1"
        } else if earns_a_roll {
            "again = true"
        } else {
            return None;
        };
        Some(format!(
            "square {} says \"{}\" but has no {key}",
            special.at,
            shorten(label, 40)
        ))
    };
    Some(format!(
        "a label alone does nothing: {}",
        list(game.board().special.iter().filter_map(idle))?
    ))
}

fn idle_rules(game: &Game) -> Option<String> {
    let board = game.board();
    let never_rolled = |value: u32| game.rolls().iter().all(|(roll, _)| roll.value != value);
    let again = board.rules.again_on.iter().filter(|again| match again {
        Again::Value(value) => never_rolled(*value),
        Again::Doubles => board.dice.thrown() == 1,
        Again::Ladder => false,
    });
    let enter = board
        .rules
        .enter_on
        .iter()
        .filter(|&&value| never_rolled(value));
    let idle = again
        .map(|again| format!("again_on {again}"))
        .chain(enter.map(|value| format!("enter_on {value}")));
    Some(format!("these dice never give {}", list(idle)?))
}

fn traps(game: &Game) -> Option<String> {
    if let Some(problem) = game.trapped_start() {
        return Some(problem.cause);
    }
    let squares = list(game.reachable_traps())?;
    let share = exact::lone_stuck_share(game).map_or(String::new(), |share| {
        format!(", and {} of a lone token's games stick", percent(share))
    });
    Some(format!(
        "a token can land in a trap ({squares}), from which it can never finish{share}"
    ))
}

fn never_hit(game: &Game) -> Option<String> {
    let pairs =
        list(game.jumps_never_hit().map(arrow)).filter(|_| game.trapped_start().is_none())?;
    Some(format!("can never be hit: {pairs}"))
}

fn never_met(game: &Game) -> Option<String> {
    let squares = list(game.specials_never_met().map(|special| special.at))
        .filter(|_| game.trapped_start().is_none())?;
    Some(format!(
        "no move can end on these special squares, so they do nothing: {squares}"
    ))
}
