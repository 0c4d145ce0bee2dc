//! What other programs call the dice and the rules.

use super::synonyms::{self, Key};
use super::{Importer, has_key};
use crate::game::setting::{Given, Setting};
use crate::input::tree::{Entry, Node};
use crate::numbers::is_number;
use crate::text::{bare, mentions};

enum Meaning {
    /// This key, with the same number.
    Number(&'static str),
    /// This key, with the value that goes with each word.
    Words(&'static str, &'static [(&'static str, &'static str)]),
    /// This key, with one value for yes and another for no. An empty one changes nothing.
    Switch(&'static str, &'static str, &'static str),
}

const KEYS: &[(&[&str], Meaning)] = &[
    (
        &[
            "numberofdice",
            "numberofdices",
            "numberofdies",
            "numdice",
            "numdices",
            "noofdice",
            "noofdices",
            "dicecount",
            "diecount",
            "ndice",
        ],
        Meaning::Number("count"),
    ),
    (
        &[
            "sides",
            "dicesides",
            "diesides",
            "diceface",
            "dicefaces",
            "diefaces",
            "numsides",
            "numfaces",
            "numberofsides",
            "numberoffaces",
            "dicemax",
            "maxroll",
            "maxdicevalue",
        ],
        Meaning::Number("sides"),
    ),
    (
        &[
            "startingposition",
            "startingsquare",
            "startingcell",
            "initialposition",
            "initialsquare",
        ],
        Meaning::Number("start"),
    ),
    (&["dicemin"], Meaning::Words("sides", &[("1", "")])),
    (
        &["movementstrategy", "dicestrategy"],
        Meaning::Words("combine", &[("sum", "sum"), ("max", "max"), ("min", "min")]),
    ),
    (
        &["dicetype", "dietype"],
        Meaning::Words(
            "faces",
            &[
                ("crooked", "2,4,6"),
                ("normal", ""),
                ("fair", ""),
                ("standard", ""),
            ],
        ),
    ),
    (
        &["allowovershoot", "overshootallowed", "overshootwins"],
        Meaning::Switch("overshoot", "win", "stay"),
    ),
    (
        &[
            "exactwin",
            "exactfinish",
            "exactroll",
            "exactlanding",
            "exactrolltowin",
            "requireexactroll",
            "requireexactwin",
            "exacttowin",
        ],
        Meaning::Switch("overshoot", "stay", "win"),
    ),
    (
        &["bounce", "bounceback", "bouncebackonovershoot"],
        Meaning::Switch("overshoot", "bounce", ""),
    ),
    (
        &[
            "extraturnon",
            "extrarollon",
            "rollagainon",
            "additionalrollon",
            "rerollon",
        ],
        Meaning::Number("again_on"),
    ),
    (
        &[
            "sixtostart",
            "needsixtostart",
            "requiresixtostart",
            "startonsix",
        ],
        Meaning::Switch("enter_on", "6", ""),
    ),
    (
        &["capture", "captures", "allowcapture", "knockback"],
        Meaning::Switch("bump", "true", ""),
    ),
];

/// A setting in another program's words, and the same in ours.
#[derive(Clone, Debug)]
pub struct Translated {
    theirs: String,
    key: Key,
    value: Node,
}

fn meaning_of(word: &str) -> Option<&'static Meaning> {
    // There are too many ways to say "another roll on a six" to list them.
    let is_another_roll = mentions(
        word,
        &[
            "extra",
            "additional",
            "another",
            "again",
            "reroll",
            "repeat",
            "bonus",
        ],
    ) && mentions(word, &["six", "6"]);
    let is_about_more = word.starts_with("no")
        || mentions(
            word,
            &["three", "triple", "consecutive", "max", "limit", "disable"],
        );
    if is_another_roll && !is_about_more {
        return Some(&Meaning::Switch("again_on", "6", ""));
    }
    let (_, meaning) = KEYS.iter().find(|(names, _)| names.contains(&word))?;
    Some(meaning)
}

/// `prefix` goes before the entry's key: the name of the table that it is in.
fn translate(entry: &Entry, prefix: &str) -> Option<Translated> {
    let text = entry.node.as_text()?;
    let (name, value) = match *meaning_of(&(prefix.to_owned() + &bare(&entry.key)))? {
        Meaning::Number(name) if is_number(text) => (name, text),
        Meaning::Number(_) => return None,
        Meaning::Words(name, values) => {
            let (_, value) = values.iter().find(|(word, _)| *word == bare(text))?;
            (name, *value)
        }
        Meaning::Switch(name, yes, no) => {
            let is_on = match text {
                "1" => true,
                "0" => false,
                _ => bool::parse(Given::Text(text), "").ok()?,
            };
            (name, if is_on { yes } else { no })
        }
    };
    let key = Key::find(name, synonyms::DICE).or(Key::find(name, synonyms::RULES))?;
    Some(Translated {
        theirs: format!("{} {text}", entry.key),
        key,
        value: Node::text(entry.line, value),
    })
}

impl Importer {
    /// Keeps the entry until the file's own settings are in, if it is one of these. Returns whether
    /// it is.
    pub(super) fn keep_if_foreign(&mut self, entry: &Entry, prefix: &str) -> bool {
        let Some(setting) = translate(entry, prefix) else {
            return false;
        };
        self.translated.push(setting);
        true
    }

    pub(super) fn apply_foreign_keys(&mut self) {
        let mut settings = std::mem::take(&mut self.translated);
        settings.retain(|setting| !setting.value.is_blank());
        // Bouncing says more than whether the roll must be exact.
        settings.sort_by_key(|setting| setting.value.as_text() != Some("bounce"));
        for Translated { theirs, key, value } in settings {
            let name = key.name();
            let table = if matches!(key, Key::Rule(_)) {
                &mut self.rules
            } else {
                &mut self.dice
            };
            if has_key(table, name) || (key == Key::Sides && has_key(table, "faces")) {
                self.warn(
                    value.line,
                    format!("{theirs} is left out, since the file sets {name} in another way too"),
                );
                continue;
            }
            if key == Key::Faces {
                table.retain(|entry| entry.key != "sides");
            }
            let note = format!("{theirs} taken as {name} = {}", value.shown());
            table.push(Entry::new(name, value));
            self.note(note);
        }
    }
}
