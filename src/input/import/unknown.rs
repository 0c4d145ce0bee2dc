//! Keys that mean nothing here. None that could alter the game is left out in silence.

use super::Importer;
use super::jumps::{looks_like_jumps, not_a_jump};
use super::synonyms::{self, Key, Scope, kind_of, names_a_square};
use crate::error::Problem;
use crate::input::tree::{Entry, Node};
use crate::input::values::{goal_remedy, number};
use crate::numbers::{Words, whole};
use crate::text::{bare, mentions};
use crate::text::{join, nearest, shorten};

/// Parts of keys that are about how a game looks, what it is made of, and how it is played.
pub const LOOKS: &[&str] = &[
    "colo",
    "image",
    "img",
    "icon",
    "sound",
    "audio",
    "url",
    "font",
    "anim",
    "speed",
    "delay",
    "time",
    "date",
    "theme",
    "style",
    "width",
    "height",
    "pixel",
    "coord",
    "offset",
    "emoji",
    "symbol",
    "message",
    "comment",
    "note",
    "description",
    "author",
    "version",
    "window",
    "center",
    "scroll",
];
const SQUARES: &[&str] = &[
    "snake", "ladder", "chute", "square", "cell", "tile", "trap", "mine", "bomb", "miss", "skip",
    "bonus", "special", "safe", "portal", "penalt", "power",
];
const RULES: &[&str] = &[
    "dice",
    "dies",
    "roll",
    "rule",
    "start",
    "initial",
    "exact",
    "bounce",
    "overshoot",
    "six",
    "turn",
    "bump",
    "captur",
    "kill",
    "knock",
    "collis",
    "strateg",
    "crooked",
    "enter",
    "win",
    "chain",
    "weight",
    "probab",
    "faces",
    "sides",
    "miss",
    "skip",
    "again",
    "extra",
    "throw",
    "overflow",
    "finish",
    "consecutive",
    "double",
];

impl Importer {
    /// In TOML an unknown key is refused. Elsewhere it is refused if it seems to be a slip or to
    /// hold squares, warned of if it seems to be a rule, and otherwise noted.
    pub(super) fn unknown(&mut self, entry: &Entry, scope: Scope) {
        let key = shorten(&entry.key, 40);
        let meant = near_miss(entry, scope);
        if self.is_toml || meant.is_some() {
            return self.fault(
                Problem::new(format!("unknown key {key}"), remedy(entry, scope, meant)),
                entry.line,
            );
        }
        let is_of_the_game = !matches!(scope, Scope::Jump | Scope::Player);
        let prefix = if scope == Scope::Dice { "dice" } else { "" };
        if is_of_the_game && self.keep_if_foreign(entry, prefix) {
            return;
        }

        self.findings.notes.ignore(&key);
        let is_about_looks = mentions(&key, LOOKS);
        if scope == Scope::Board {
            self.remember_numbers(entry, is_about_looks);
        }
        if is_about_looks || entry.node.is_blank() {
            return;
        }

        if let Some(jump) = tagged_jump(&entry.node) {
            return self.fault(not_a_jump(jump), jump.line);
        }
        if let Some(highest) = highest_square(entry) {
            let remedy = hint(&key, scope)
                .unwrap_or("list them as snakes, ladders or special squares, or remove the key");
            let cause = format!(
                "{key} seems to hold squares, and is not understood: `{}`",
                entry.node.shown()
            );
            self.unread_squares
                .push((highest, Problem::new(cause, remedy).at(entry.line)));
        }
        let sounds_like_a_rule = mentions(&key, RULES) || bare(&key).starts_with("die");
        let is_rule = is_of_the_game && (scope != Scope::Board || sounds_like_a_rule);
        if is_rule || hint(&key, scope).is_some() {
            self.warn(
                entry.line,
                format!("{key} is not understood, and may change the game"),
            );
        } else if is_of_the_game {
            // Rules may be in a table of any name.
            let inside = entry.node.as_map().unwrap_or_default().iter();
            for inner in inside.filter(|inner| mentions(&inner.key, RULES)) {
                self.unknown(inner, scope);
            }
        }
    }

    /// Keeps the numbers of a key that is left out, in case the board turns out to lack its size or
    /// its jumps.
    fn remember_numbers(&mut self, entry: &Entry, is_about_looks: bool) {
        let written = Node::text(
            entry.line,
            format!("{} {}", shorten(&entry.key, 40), entry.node.shown()),
        );
        if let Ok(number) = number::<u32>(&entry.node, "") {
            if !is_about_looks || mentions(&entry.key, &["board", "grid"]) {
                self.findings.stray_numbers.push((number, written));
            }
        } else if entry.node.count_numbers() >= 2
            && !entry.node.is_quoted
            && (!is_about_looks || mentions(&entry.key, SQUARES))
        {
            self.findings.unread_numbers.push(written);
        }
    }

    /// Numbers past the board's end were not squares after all.
    pub(super) fn refuse_unread_squares(&mut self, size: u32) {
        for (highest, problem) in std::mem::take(&mut self.unread_squares) {
            if highest <= size {
                self.fault(problem, 1);
            }
        }
    }
}

/// The first item that calls itself a snake or a ladder, and has numbers.
fn tagged_jump(node: &Node) -> Option<&Node> {
    let is_tag = |part: &Node| {
        part.as_text()
            .is_some_and(|word| word.len() > 1 && kind_of(word).is_some())
    };
    node.children()
        .find(|item| item.children().any(is_tag) && item.count_numbers() >= 2)
}

/// The name that a key is a slip for.
fn near_miss(entry: &Entry, scope: Scope) -> Option<&'static str> {
    let word = bare(&entry.key);
    let distance = |name: &str| strsim::damerau_levenshtein(&word, &bare(name));
    let is_slip_for_jumps = |name: &&str| {
        distance(name) == 1
            || (word.contains(name.trim_end_matches('s')) && looks_like_jumps(&entry.node))
    };
    // A short name is one letter from too many ordinary words, unless it is among the rules.
    let is_slip_for_rule = |name: &&str| match name.len() {
        8.. => (1..=1 + name.len() / 9).contains(&distance(name)),
        _ => scope == Scope::Rules && distance(name) == 1,
    };
    let rule = || {
        synonyms::RULES
            .iter()
            .map(|rule| rule.name())
            .find(is_slip_for_rule)
    };
    ["snakes", "ladders"]
        .into_iter()
        .find(is_slip_for_jumps)
        .or_else(rule)
}

/// The highest number in the value, if that is pairs that could be jumps, or is a list of numbers
/// under a name for squares.
fn highest_square(entry: &Entry) -> Option<u32> {
    let is_named_for_squares = mentions(&entry.key, SQUARES);
    let node = &entry.node;
    let highest_of_each: Option<Vec<u32>> = if let Some(entries) = node.as_map() {
        entries
            .iter()
            .map(|pair| higher_of_pair([pair.key.as_str(), pair.node.as_text()?]))
            .collect()
    } else if let Some(text) = node.as_text() {
        // A list in plain text may go on over later lines, which are read as jumps.
        let may_be_pairs = is_named_for_squares || text.starts_with(['(', '[', '{']);
        let Words { numbers, words } = Words::split(text);
        if !may_be_pairs || !words.is_empty() {
            return None;
        }
        numbers
            .chunks(2)
            .map(|pair| higher_of_pair(pair.iter().copied()))
            .collect()
    } else {
        let of_item = |item: &Node| {
            if is_named_for_squares && item.is_number() {
                number(item, "").ok()
            } else {
                higher_of_item(item)
            }
        };
        node.children().map(of_item).collect()
    };
    highest_of_each?.into_iter().max()
}

fn higher_of_item(item: &Node) -> Option<u32> {
    if let Some(text) = item.as_text() {
        let Words { numbers, words } = Words::split(text);
        return if words.is_empty() {
            higher_of_pair(numbers)
        } else {
            None
        };
    }
    let squares: Vec<&Node> = match item.as_map() {
        Some(fields) => fields
            .iter()
            .filter(|field| names_a_square(&field.key))
            .map(|field| &field.node)
            .collect(),
        None => item.children().collect(),
    };
    higher_of_pair(
        squares
            .iter()
            .map(|square| square.as_text().unwrap_or_default()),
    )
}

/// The higher of the texts, if they are two numbers that could be a jump's squares.
fn higher_of_pair<'t>(texts: impl IntoIterator<Item = &'t str>) -> Option<u32> {
    let squares: Vec<Option<u32>> = texts.into_iter().map(|text| whole(text, "").ok()).collect();
    match squares[..] {
        [Some(from @ 1..), Some(to)] if from != to => Some(from.max(to)),
        _ => None,
    }
}

/// Whether the value is nothing but pairs that could be jumps.
pub fn holds_pairs(node: &Node) -> bool {
    highest_square(&Entry::new("", node.clone())).is_some()
}

fn remedy(entry: &Entry, scope: Scope, meant: Option<&str>) -> String {
    let key = &entry.key;
    if bare(key) == "finish" && entry.node.is_number() {
        return goal_remedy(&entry.node.shown());
    }
    if let Some(hint) = hint(key, scope) {
        return hint.into();
    }
    let homes = [
        (Scope::Rules, "under [rules]"),
        (Scope::Dice, "under [dice]"),
        (Scope::Board, "at the top, above [dice] and [rules]"),
    ];
    for (home, place) in homes {
        if scope != home && scope != Scope::Jump && Key::find(key, home.keys()).is_some() {
            return format!("it belongs {place}");
        }
    }
    match meant.or_else(|| nearest(key, scope.native_names())) {
        Some(name) if name != key.to_lowercase() => format!("did you mean {name}?"),
        _ => format!("the keys here are {}", join(scope.native_names(), ", ")),
    }
}

/// The remedy for an unknown key that has a word in it which says what was meant.
fn hint(key: &str, scope: Scope) -> Option<&'static str> {
    let hints: &[(&[&str], &str)] = match scope {
        Scope::Player => &[(
            &["start", "begin", "pos", "square", "from"],
            "did you mean at?",
        )],
        Scope::Jump => &[(&["prob", "odds", "likel"], "did you mean chance?")],
        Scope::Special => &[
            (
                &["square", "pos", "from", "cell", "tile"],
                "did you mean at?",
            ),
            (&["miss", "skip", "lose", "wait"], "did you mean miss?"),
            (&["again", "extra", "roll"], "did you mean again?"),
            (
                &["text", "question", "name", "title"],
                "did you mean label?",
            ),
        ],
        Scope::Dice => &[],
        Scope::Board | Scope::Rules => &[
            (
                &["miss", "skip", "loseturn", "loseaturn"],
                "write special = [{ at = 5, miss = 1 }] at the top, above [dice] and [rules]",
            ),
            (
                &["rollagain", "extraturn", "extraroll", "againat"],
                "write again_on = [6] under [rules] for a roll, or special = \
                 [{ at = 5, again = true }] for a square",
            ),
            (
                &["headstart"],
                "give the player an at, as in players = [{ name = \"Red\", at = 10 }]",
            ),
            (
                &["chance"],
                "give each jump its own, as in ladders = [{ from = 7, to = 33, chance = 0.5 }]",
            ),
        ],
    };
    let (_, remedy) = hints.iter().find(|(parts, _)| mentions(key, parts))?;
    Some(remedy)
}
