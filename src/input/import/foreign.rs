//! What other programs call the dice, the rules and where the players begin.

use super::synonyms::{self, Key, bare};
use crate::game::setting::{Given, Setting};
use crate::input::draft::Draft;
use crate::input::tree::{Entry, Node};
use crate::numbers::{is_number, whole};

enum Meaning {
    /// This key, with the same number.
    Number(&'static str),
    /// This key, with the value that goes with each word.
    Words(&'static str, &'static [(&'static str, &'static str)]),
    /// This key, with one value for yes and another for no. An empty one changes nothing.
    Switch(&'static str, &'static str, &'static str),
}

const KEYS: &[(&str, Meaning)] = &[
    (
        "numberofdice numberofdices numberofdies numdice numdices noofdice noofdices dicecount diecount ndice",
        Meaning::Number("count"),
    ),
    (
        "sides dicesides diesides diceface dicefaces diefaces numsides numfaces numberofsides numberoffaces dicemax maxroll maxdicevalue",
        Meaning::Number("sides"),
    ),
    (
        "startingposition startingsquare startingcell initialposition initialsquare",
        Meaning::Number("start"),
    ),
    ("dicemin", Meaning::Words("sides", &[("1", "")])),
    (
        "movementstrategy dicestrategy",
        Meaning::Words("combine", &[("sum", "sum"), ("max", "max"), ("min", "min")]),
    ),
    (
        "dicetype dietype",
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
        "allowovershoot overshootallowed overshootwins",
        Meaning::Switch("overshoot", "win", "stay"),
    ),
    (
        "exactwin exactfinish exactroll exactlanding exactrolltowin requireexactroll requireexactwin exacttowin",
        Meaning::Switch("overshoot", "stay", "win"),
    ),
    (
        "bounce bounceback bouncebackonovershoot",
        Meaning::Switch("overshoot", "bounce", ""),
    ),
    (
        "extraturnonsix extraturnon6 extrarollonsix rollagainonsix rollagainon6 sixrollsagain",
        Meaning::Switch("again_on", "6", ""),
    ),
    (
        "sixtostart needsixtostart requiresixtostart startonsix",
        Meaning::Switch("enter_on", "6", ""),
    ),
    (
        "capture captures allowcapture knockback",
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

fn translate(entry: &Entry, table: &str) -> Option<Translated> {
    let word = table.to_owned() + &bare(&entry.key);
    let text = entry.node.as_text()?;
    let (name, value) = match KEYS
        .iter()
        .find(|(names, _)| names.split(' ').any(|name| name == word))?
        .1
    {
        Meaning::Number(name) => is_number(text).then_some((name, text))?,
        Meaning::Words(name, values) => {
            (name, values.iter().find(|(word, _)| *word == bare(text))?.1)
        }
        Meaning::Switch(name, yes, no) => (
            name,
            if text == "1" || (text != "0" && bool::parse(Given::Text(text), "").ok()?) {
                yes
            } else {
                no
            },
        ),
    };
    let key = Key::find(name, synonyms::DICE).or(Key::find(name, synonyms::RULES))?;
    Some(Translated {
        theirs: format!("{} {text}", entry.key),
        key,
        value: Node::text(entry.line, value),
    })
}

impl Draft {
    /// If it is one, it is kept until the file's own settings are in. `table` goes before its name.
    pub(in crate::input) fn is_foreign_key(&mut self, entry: &Entry, table: &str) -> bool {
        translate(entry, table)
            .map(|setting| self.translated.push(setting))
            .is_some()
    }

    pub(in crate::input) fn apply_foreign_keys(&mut self) {
        let mut settings = std::mem::take(&mut self.translated);
        // Bouncing says more than whether the roll must be exact.
        settings.sort_by_key(|setting| setting.value.as_text() != Some("bounce"));
        for Translated { theirs, key, value } in settings
            .into_iter()
            .filter(|setting| !setting.value.is_blank())
        {
            let is_given = self.gives(key.name()) || (key == Key::Sides && self.gives("faces"));
            if is_given {
                self.notes.doubt(format!(
                    "{theirs} is left out, since the file sets {} in another way too",
                    key.name()
                ));
            } else {
                self.notes.add(format!(
                    "{theirs} taken as {} = {}",
                    key.name(),
                    value.shown()
                ));
                self.set(key, &value);
            }
        }
        // Everyone on the first square is where the game starts, and not a head start.
        let firsts = Vec::from_iter(self.board.players.iter().map(|player| player.at));
        if let (Some(&Some(first @ ..=1)), true) = (
            firsts.first(),
            self.has_foreign_openings && !self.gives("start"),
        ) && firsts.iter().all(|&at| at == Some(first))
        {
            self.board.rules.start = first;
            for player in self.board.players.iter_mut() {
                player.at = None;
            }
            self.notes.add(format!(
                "every player is on square {first}, which is taken as the start"
            ));
        } else if self.has_foreign_openings {
            self.notes
                .add("the players' positions taken as the squares where they begin".into());
        }
    }
}

/// Whether it is another program's key for a player's square.
pub fn is_opening(entry: &Entry) -> bool {
    let word = bare(&entry.key);
    let rest = ["current", "curr", "starting", "start", "initial"]
        .iter()
        .find_map(|it| word.strip_prefix(it))
        .unwrap_or(&word);
    let is_whole = entry
        .node
        .as_text()
        .is_some_and(|text| whole::<u32>(text, "").is_ok());
    is_whole
        && (word == "start"
            || ["pos", "position", "square", "cell", "tile", "location"].contains(&rest))
}
