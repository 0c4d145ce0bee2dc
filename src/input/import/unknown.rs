//! Keys that mean nothing here. None that could alter the game is left out in silence.

use super::jumps::looks_like_jumps;
use super::synonyms::{self, Key, bare, mentions, names_a_square};
use crate::error::Problem;
use crate::input::draft::Draft;
use crate::input::tree::{Entry, Node};
use crate::numbers::{Words, whole};
use crate::text::{join, nearest, shorten};

/// Parts of keys that are about how a game looks, what it is made of, and how it is played.
const LOOKS: &str = "colo image img icon sound audio url font anim speed delay time date theme style width height pixel \
    coord offset emoji symbol message comment note description author version window center scroll";
const SQUARES: &str = "snake ladder chute square cell tile trap mine bomb miss skip bonus special safe portal penalt power";
const RULES: &str = "dice dies roll rule start initial exact bounce overshoot six turn bump captur kill knock collis strateg \
    crooked enter win chain weight probab faces sides miss skip";

impl Draft {
    /// Refuses it in TOML. Elsewhere it is refused if it seems to be a slip or to hold squares,
    /// warned of if it seems to be a rule, and otherwise noted.
    pub(in crate::input) fn unknown(&mut self, entry: &Entry, among: &[Key]) {
        let key = shorten(&entry.key, 40);
        let is_of_the_game = among != synonyms::JUMP && among != synonyms::PLAYER;
        let meant = near_miss(entry, among);
        if self.strict || meant.is_some() {
            return self.fault(
                Problem::new(format!("unknown key {key}"), remedy(&key, among, meant)),
                entry.line,
            );
        } else if is_of_the_game
            && self.is_foreign_key(entry, if among == synonyms::DICE { "dice" } else { "" })
        {
            return;
        }
        self.ignore(&key);
        let number = entry
            .node
            .as_text()
            .and_then(|text| whole::<u32>(text, "").ok())
            .filter(|_| among == synonyms::BOARD);
        let is_looks = mentions(&key, LOOKS);
        let could_be_size = number.filter(|_| !is_looks || mentions(&key, "board grid"));
        self.notes
            .stray_numbers
            .extend(could_be_size.map(|number| (number, format!("{key} {number}"))));
        if is_looks || entry.node.is_blank() {
            return;
        }
        let is_rule = is_of_the_game
            && (among != synonyms::BOARD || mentions(&key, RULES) || bare(&key).starts_with("die"));
        if let Some(highest) = highest_square(entry) {
            let remedy = hint(&key, among)
                .unwrap_or("list them as snakes, ladders or special squares, or remove the key");
            let problem = Problem::new(
                format!("{key} seems to hold squares, and is not understood"),
                remedy,
            );
            self.unread_squares.push((highest, problem.at(entry.line)));
        }
        if is_rule || hint(&key, among).is_some() {
            self.notes
                .doubt(format!("{key} is not understood, and may change the game"));
        } else if is_of_the_game {
            // Rules may be in a table of any name.
            for inner in entry
                .node
                .as_map()
                .into_iter()
                .flatten()
                .filter(|inner| mentions(&inner.key, RULES))
            {
                self.unknown(inner, among);
            }
        }
    }

    /// Numbers past the board's end were not squares after all.
    pub(in crate::input) fn refuse_unread_squares(&mut self) {
        let size = self.board.size;
        for (_, problem) in std::mem::take(&mut self.unread_squares)
            .into_iter()
            .filter(|(highest, _)| *highest <= size)
        {
            self.fault(problem, 0);
        }
    }
}

/// The name that a key is a slip for.
fn near_miss(entry: &Entry, among: &[Key]) -> Option<&'static str> {
    let word = bare(&entry.key);
    let distance = |name: &str| strsim::damerau_levenshtein(&word, &bare(name));
    let is_slip_for_jumps = |name: &&str| {
        distance(name) == 1
            || (word.contains(name.trim_end_matches('s')) && looks_like_jumps(&entry.node))
    };
    // A short name is one letter from too many ordinary words, unless it is among the rules.
    let is_slip_for_rule = |name: &&str| match name.len() {
        8.. => (1..=1 + name.len() / 9).contains(&distance(name)),
        _ => among == synonyms::RULES && distance(name) == 1,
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

/// If the value is pairs that could be jumps, or is a list of numbers under a name for squares.
fn highest_square(entry: &Entry) -> Option<u32> {
    let square = |text: &str| whole::<u32>(text, "").ok();
    let pair = |squares: Vec<Option<u32>>| match squares[..] {
        [Some(from @ 1..), Some(to)] if from != to => Some(from.max(to)),
        _ => None,
    };
    let of_item = |item: &Node| match (item.as_text(), item.as_map()) {
        (Some(text), _) if mentions(&entry.key, SQUARES) && square(text).is_some() => square(text),
        (Some(text), _) => Some(Words::of(text))
            .filter(|it| it.words.is_empty())
            .and_then(|it| pair(it.numbers.into_iter().map(square).collect())),
        (_, Some(fields)) => pair(
            fields
                .iter()
                .filter(|it| names_a_square(&it.key))
                .map(|it| square(it.node.as_text()?))
                .collect(),
        ),
        _ => pair(
            item.children()
                .map(|part| square(part.as_text()?))
                .collect(),
        ),
    };
    let highest: Option<Vec<u32>> = match (entry.node.as_map(), entry.node.as_text()) {
        (Some(entries), _) => entries
            .iter()
            .map(|it| pair(vec![square(&it.key), square(it.node.as_text()?)]))
            .collect(),
        (_, Some(_)) => of_item(&entry.node)
            .filter(|_| {
                mentions(&entry.key, SQUARES) && entry.node.as_text().and_then(square).is_none()
            })
            .map(|it| vec![it]),
        _ => entry.node.children().map(of_item).collect(),
    };
    highest?.into_iter().max()
}

fn remedy(key: &str, among: &[Key], meant: Option<&str>) -> String {
    let homes = [
        (synonyms::RULES, "under [rules]"),
        (synonyms::DICE, "under [dice]"),
        (synonyms::BOARD, "at the top, above [dice] and [rules]"),
    ];
    let home = homes.into_iter().find(|(keys, _)| {
        *keys != among && among != synonyms::JUMP && Key::find(key, keys).is_some()
    });
    let names = || {
        among
            .iter()
            .take(if among == synonyms::RULES {
                among.len()
            } else {
                9
            })
            .map(|key| key.name())
    };
    match (
        hint(key, among),
        home,
        meant.or_else(|| nearest(key, names())),
    ) {
        (Some(hint), ..) => hint.into(),
        (_, Some((_, place)), _) => format!("it belongs {place}"),
        (_, None, Some(name)) if name != key.to_lowercase() => format!("did you mean {name}?"),
        _ => format!("the keys here are {}", join(names(), ", ")),
    }
}

/// The remedy for a key that is not one of these, if it has a word in it that says what was meant.
fn hint(word: &str, among: &[Key]) -> Option<&'static str> {
    const ELSEWHERE: &[(&str, &str)] = &[
        (
            "miss skip loseturn loseaturn",
            "write special = [{ at = 5, miss = 1 }] at the top, above [dice] and [rules]",
        ),
        (
            "rollagain extraturn extraroll againat",
            "write again_on = [6] under [rules] for a roll, or special = [{ at = 5, again = true }] for a square",
        ),
        (
            "headstart",
            "give the player an at, as in players = [{ name = \"Red\", at = 10 }]",
        ),
        (
            "chance",
            "give each jump its own, as in ladders = [{ from = 7, to = 33, chance = 0.5 }]",
        ),
    ];
    let hints: &[(&str, &str)] = match among[0] {
        _ if among == synonyms::PLAYER => &[("start begin pos square from", "did you mean at?")],
        Key::From => &[("prob odds likel", "did you mean chance?")],
        Key::At => &[
            ("square pos from cell tile", "did you mean at?"),
            ("miss skip lose wait", "did you mean miss?"),
            ("again extra roll", "did you mean again?"),
            ("text question name title", "did you mean label?"),
        ],
        Key::Sides => &[],
        _ => ELSEWHERE,
    };

    hints
        .iter()
        .find(|(parts, _)| mentions(word, parts))
        .map(|&(_, remedy)| remedy)
}
