//! Reports keys that mean nothing to sim. None that could alter the game is left out in silence.

use super::findings::{Findings, Format};
use super::synonyms::key_for;
use crate::error::Problem;
use crate::input::keys::Table;
use crate::input::tree::{Entry, Node};
use crate::input::values::{goal_remedy, is_switch};
use crate::text::{bare, join, mentions, nearest, shorten};

/// Parts of the words that people use for rules.
const RULE_WORDS: &[&str] = &[
    "dice",
    "roll",
    "rule",
    "start",
    "exact",
    "bounce",
    "overshoot",
    "six",
    "turn",
    "bump",
    "captur",
    "collis",
    "strateg",
    "crooked",
    "enter",
    "wincond",
    "winning",
    "chain",
    "skip",
    "miss",
    "again",
    "finish",
    "chance",
    "probab",
];

/// Keys that only number the jumps or the players. A data frame's index has an empty name.
const SERIAL_NAMES: &[&str] = &["", "id", "index", "no", "number", "row", "unnamed0"];

pub fn sounds_like_a_rule(text: &str) -> bool {
    mentions(text, RULE_WORDS) && !mentions(text, &["color", "colour"])
}

/// Refuses an unknown key if it is misspelt, or in TOML or an `otherwise`, which only sim reads.
/// Warns of any other if it could matter, and else notes it.
pub fn report(entry: &Entry, table: Table, findings: &mut Findings) {
    let key = shorten(&entry.key, 40);
    let has_several_numbers = !entry.node.is_quoted && entry.node.count_numbers() >= 2;
    let may_be_jumps = table == Table::Board && has_several_numbers;
    let meant = near_miss(entry, table);
    if findings.is_toml() || table == Table::Otherwise || meant.is_some() {
        let mut problem = Problem::new(format!("unknown key {key}"), remedy(entry, table, meant));
        if may_be_jumps && meant.is_none() {
            problem = problem.offering_read();
        }
        return findings.refuse(problem, entry.line);
    }

    let written = format!("{key} {}", entry.node.shown());
    if may_be_jumps && findings.unread_numbers.is_none() {
        findings.unread_numbers = Some(Node::text(entry.line, &written));
    }
    if could_matter(entry, table) {
        let mut warning = format!(
            "line {}: `{written}` is not understood and is left out, which may change the game",
            entry.line
        );
        if table == Table::Board && findings.format == Format::Other {
            warning += "; a value of your own goes under meta";
        }
        findings.notes.warn_of_key(&key, warning);
    } else if !key.is_empty() {
        findings.notes.ignore(&key);
    }
}

fn could_matter(entry: &Entry, table: Table) -> bool {
    let node = &entry.node;
    if node.is_blank() {
        return false;
    }
    match table {
        Table::Rules | Table::Dice | Table::Special => true,
        Table::Jump | Table::Player if SERIAL_NAMES.contains(&bare(&entry.key).as_str()) => false,
        _ => holds_numbers_or_a_switch(node) || names_a_rule(entry),
    }
}

/// Words with a number among them, as in "Class 4", do not count. `5, 9` and `5->9` do.
fn holds_numbers_or_a_switch(node: &Node) -> bool {
    let Some(text) = node.as_text() else {
        return node.count_numbers() > 0 || node.children().any(holds_numbers_or_a_switch);
    };
    let is_only_numbers = node.count_numbers() > 0 && !text.contains(char::is_alphabetic);
    node.is_number() || is_only_numbers || is_switch(text)
}

/// Whether a key at any depth, or a value of one word, sounds like a rule, as in `mode: bounce`.
fn names_a_rule(entry: &Entry) -> bool {
    let value = entry.node.as_text().unwrap_or_default();
    sounds_like_a_rule(&entry.key)
        || (!value.contains(' ') && sounds_like_a_rule(value))
        || entry.node.entries().iter().any(names_a_rule)
}

/// The key that this one is a misspelling of.
fn near_miss(entry: &Entry, table: Table) -> Option<&'static str> {
    let word = bare(&entry.key);
    for name in ["snakes", "ladders"] {
        let is_longer_name = word.contains(name.trim_end_matches('s'))
            && entry.node.as_text().is_none()
            && entry.node.count_numbers() >= 2;
        // One number, as under `n_snakes`, is no list of jumps.
        let is_misspelt = strsim::damerau_levenshtein(&word, name) == 1 && !entry.node.is_number();
        if is_misspelt || is_longer_name {
            return Some(name);
        }
    }
    for &name in Table::Rules.keys() {
        // A short name is one letter away from many ordinary words, so it counts only under rules.
        let is_telling = name.len() >= 8 || table == Table::Rules;
        let most_mistakes = 1 + name.len() / 9;
        let mistakes = strsim::damerau_levenshtein(&word, &bare(name));
        if is_telling && (1..=most_mistakes).contains(&mistakes) {
            return Some(name);
        }
    }
    None
}

fn remedy(entry: &Entry, table: Table, meant: Option<&str>) -> String {
    let key = &entry.key;
    if bare(key) == "finish" && entry.node.is_number() {
        return goal_remedy(&entry.node.shown());
    }
    for &(tables, parts, hint) in HINTS {
        if tables.contains(&table) && mentions(key, parts) {
            return hint.into();
        }
    }
    let places = [
        (Table::Rules, "under [rules]"),
        (Table::Dice, "under [dice]"),
        (Table::Board, "at the top, above [dice] and [rules]"),
    ];
    for (other, place) in places {
        if table != other && table != Table::Jump && key_for(key, other).is_some() {
            return format!("it belongs {place}");
        }
    }
    match meant.or_else(|| nearest(key, table.keys().iter().copied())) {
        Some(name) if name != key.to_lowercase() => format!("did you mean {name}?"),
        _ => format!("the keys here are {}", join(table.keys(), ", ")),
    }
}

const TOP: &[Table] = &[Table::Board, Table::Rules];
const EFFECTS: &[Table] = &[Table::Special, Table::Otherwise];

/// Remedies for unknown keys: the tables where each applies, and the words that call for it.
const HINTS: &[(&[Table], &[&str], &str)] = &[
    (
        &[Table::Player],
        &["start", "begin", "pos", "square"],
        "did you mean at?",
    ),
    (
        &[Table::Jump, Table::Special],
        &["prob", "odds"],
        "did you mean chance?",
    ),
    (
        &[Table::Special],
        &["else", "wrong"],
        "did you mean otherwise?",
    ),
    (
        EFFECTS,
        &["move", "back", "forward", "shift"],
        "write move = 2, move = -3 or move = \"back\"",
    ),
    (EFFECTS, &["skip", "lose", "wait"], "did you mean miss?"),
    (EFFECTS, &["extra", "roll"], "did you mean again?"),
    (
        &[Table::Special],
        &["text", "question", "name"],
        "did you mean label?",
    ),
    (
        TOP,
        &["miss", "skip", "loseturn", "loseaturn"],
        "write special = [{ at = 5, miss = 1 }] at the top, above [dice] and [rules]",
    ),
    (
        TOP,
        &["rollagain", "extraturn", "extraroll", "againat"],
        "write again_on = [6] under [rules] for a roll, or special = [{ at = 5, again = true }] \
         for a square",
    ),
    (
        TOP,
        &["headstart"],
        "give the player an at, as in players = [{ name = \"Red\", at = 10 }]",
    ),
    (
        TOP,
        &["chance"],
        "give each jump its own, as in ladders = [{ from = 7, to = 33, chance = 0.5 }]",
    ),
];
