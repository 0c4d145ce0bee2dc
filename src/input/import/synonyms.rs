//! Lists what people call the keys of a board file.

use crate::game::JumpKind;
use crate::input::keys::Table::{self, Board, Jump, Player, Special};
use crate::input::tree::Entry;
use crate::text::bare;
use std::collections::HashMap;
use std::sync::LazyLock;

/// A key, and its other names in lower case without punctuation. Some keys, such as `rows` and
/// `head`, are not in sim's own files, and the importer rewrites them into ones that are.
const SYNONYMS: &[(Table, &str, &str)] = &[
    (Board, "name", "title boardname"),
    (
        Board,
        "size",
        "boardsize gridsize squares cells tiles fields dimension dimensions totalsquares \
         totalcells numsquares numcells numberofsquares numberofcells lastsquare",
    ),
    // Outside the rules, this is the size unless the file gives that too.
    (Board, "winning", "goal"),
    (Board, "rows", "height numrows"),
    (Board, "columns", "cols width numcols numcolumns"),
    (
        Board,
        "snakes",
        "snake chutes chute slides slide serpents serpent s",
    ),
    (Board, "ladders", "ladder l"),
    (
        Board,
        "jumps",
        "jump snakesandladders snakesladders laddersandsnakes chutesandladders chutesladders \
         portals teleports transitions connections links moves entities",
    ),
    (
        Board,
        "snake_count",
        "numsnakes numberofsnakes noofsnakes snakescount",
    ),
    (
        Board,
        "ladder_count",
        "numladders numberofladders noofladders ladderscount",
    ),
    (Board, "special", "specials"),
    (Board, "players", "player playernames playerlist"),
    (
        Board,
        "player_count",
        "numplayers numberofplayers noofplayers playerscount",
    ),
    (Board, "seconds_per_turn", "secondsperroll"),
    (Board, "dice", "die dices"),
    (Board, "rules", "houserules"),
    // A table with the board, or more of its settings, inside it.
    (
        Board,
        "board",
        "gameboard game config configuration settings layout grid data",
    ),
    (
        Jump,
        "from",
        "start starts starting begin source sources src origin entry",
    ),
    (
        Jump,
        "to",
        "end ends ending finish destination destinations dest dst target exit goto",
    ),
    (Jump, "head", "heads mouth"),
    (Jump, "tail", "tails"),
    (Jump, "top", "tops high upper"),
    (Jump, "bottom", "bottoms foot base low lower"),
    (Jump, "kind", "type snakeorladder snakeladder"),
    (Jump, "label", "fromlabel question questions"),
    (Jump, "answer", "answers"),
    (Player, "name", "title playername"),
    (Player, "colour", "color"),
    (Special, "at", "square position"),
    (Special, "label", "question"),
];

/// Endings that add nothing to a name, as in `startSquare` and `snake_positions`.
const FILLERS: &[&str] = &[
    "positions",
    "position",
    "pos",
    "squares",
    "square",
    "cell",
    "tile",
    "point",
    "field",
    "space",
    "list",
    "map",
    "dict",
    "at",
];

type Names = HashMap<String, &'static str>;

static NAMES: LazyLock<HashMap<Table, Names>> =
    LazyLock::new(|| Table::ALL.map(|table| (table, names_in(table))).into());

fn names_in(table: Table) -> Names {
    let mut names: Names = table.keys().iter().map(|&key| (bare(key), key)).collect();
    for &(_, key, others) in SYNONYMS.iter().filter(|row| row.0 == table) {
        for name in others.split(' ').chain([key]) {
            names.insert(bare(name), key);
        }
    }
    names
}

/// The key that a word stands for in this table, in any letter case and with any punctuation.
pub fn key_for(word: &str, table: Table) -> Option<&'static str> {
    let names = &NAMES[&table];
    let word = bare(word);
    if let Some(key) = names.get(&word) {
        return Some(key);
    }
    let mut stems = FILLERS.iter().filter_map(|end| word.strip_suffix(end));
    let key = *stems.find_map(|stem| names.get(stem))?;
    // `playerPosition` is not the number of players, nor `blockSquares` the rule.
    if matches!(key, "players" | "swap" | "block") {
        None
    } else {
        Some(key)
    }
}

/// Whether the entry is a question or a label that gives way to the other. A question is the label
/// only where the label itself is missing or blank.
pub fn gives_way(entry: &Entry, table: &[Entry]) -> bool {
    let is_question = |entry: &Entry| matches!(bare(&entry.key).as_str(), "question" | "questions");
    match bare(&entry.key).as_str() {
        "question" | "questions" => table
            .iter()
            .any(|other| bare(&other.key) == "label" && !other.node.is_blank()),
        "label" => entry.node.is_blank() && table.iter().any(is_question),
        _ => false,
    }
}

pub fn board_key(word: &str) -> Option<&'static str> {
    key_for(word, Board)
}

/// A key of the board or of its rules. Other programs keep both in one table.
pub fn top_level_key(word: &str) -> Option<&'static str> {
    board_key(word).or(key_for(word, Table::Rules))
}

/// Whether a word is a name for snakes, for ladders, or for both.
pub fn names_jumps(word: &str) -> bool {
    matches!(board_key(word), Some("snakes" | "ladders" | "jumps"))
}

pub fn kind_of(word: &str) -> Option<JumpKind> {
    match board_key(word) {
        Some("snakes") => Some(JumpKind::Snake),
        Some("ladders") => Some(JumpKind::Ladder),
        // C tags a chute. It is not among the synonyms, since a key called c may be anything.
        None if word.trim().eq_ignore_ascii_case("c") => Some(JumpKind::Snake),
        _ => None,
    }
}

/// A jump's key, and the kind of jump if the name says that too, as `snakeHead` does.
pub fn jump_key(word: &str) -> Option<(&'static str, Option<JumpKind>)> {
    if let Some(key) = key_for(word, Jump) {
        return Some((key, None));
    }
    let word = bare(word);
    // Names for a kind have from five letters, as chute has, to eight.
    for length in 5..=8 {
        if let Some((first, rest)) = word.split_at_checked(length)
            && let Some(kind) = kind_of(first)
            && let Some(key) = key_for(rest, Jump)
        {
            return Some((key, Some(kind)));
        }
    }
    None
}

/// Whether a jump's key is one of its two squares.
pub fn is_square(key: &str) -> bool {
    matches!(key, "from" | "to" | "head" | "tail" | "top" | "bottom")
}

pub fn names_a_square(word: &str) -> bool {
    jump_key(word).is_some_and(|(key, _)| is_square(key))
}
