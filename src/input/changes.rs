//! Applies changes to a board from outside its file, such as flags. A change is one value for a
//! key, or a list of values to compare.

use super::draft::{Draft, Origin};
use super::values;
use crate::error::{Problem, Subject};
use crate::game::setting::{Given, Setting};
use crate::game::validate::{MAX_PLAYERS, check_range};
use crate::game::{Chance, Jump, JumpKind, Player, RULES, Special};
use crate::numbers::whole;
use crate::text::{count, join, nearest};
use std::collections::HashMap;

/// The most rows of a comparison.
pub const MAX_ROWS: usize = 100_000;

const SETTINGS: [&str; 8] = [
    "size",
    "columns",
    "players",
    "seconds_per_turn",
    "dice",
    "sides",
    "count",
    "combine",
];

/// The keys of a board file that a change can set.
fn setting_keys() -> impl Iterator<Item = &'static str> {
    SETTINGS
        .into_iter()
        .chain(RULES.iter().map(|rule| rule.key()))
}

/// The changes that are not a key of a board file. `at.2` is one too, and so on for each seat.
const EDITS: [&str; 8] = [
    "add_jump",
    "remove_jump",
    "at",
    "miss",
    "again_at",
    "ladder_chance",
    "snake_chance",
    "optional_ladders",
];

/// The keys that change how games are sampled, and not the board.
const OF_SAMPLING: [&str; 2] = ["seed", "games"];

/// A key and its new value, as typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// The key of one of the [`settings`](crate::settings); `sides` or `count`; or one
    /// seat's square, such as `at.2`.
    pub key: String,
    /// The value, as a flag would give it.
    pub value: String,
}

impl Change {
    /// Whether the change is to how the games are played, and not to the board.
    pub(crate) fn is_of_sampling(&self) -> bool {
        OF_SAMPLING.contains(&self.key.as_str())
    }

    /// The changes that `KEY=VALUES` stands for. Values have commas between them, and `2..6` is a
    /// range.
    pub(crate) fn varied(text: &str) -> Result<Vec<Self>, Problem> {
        let Some((word, values)) = text.split_once('=') else {
            return Err(Problem::new(format!("{text} has no values"), HOW_TO_VARY));
        };
        let key = key_to_vary(word)?;
        let mut changes = Vec::new();
        for written in values.split(',').map(str::trim) {
            if written.is_empty() {
                return Err(Problem::new(
                    format!("{text} has an empty value"),
                    HOW_TO_VARY,
                ));
            }
            for value in expand_range(written)? {
                let key = key.clone();
                changes.push(Self { key, value });
            }
        }
        Ok(changes)
    }
}

const HOW_TO_VARY: &str = "write it as players=2..6 or overshoot=stay,bounce";

fn key_to_vary(word: &str) -> Result<String, Problem> {
    let names: Vec<&str> = setting_keys().chain(EDITS).chain(OF_SAMPLING).collect();
    let key = word.trim().replace('-', "_");
    if names.contains(&key.as_str()) || key.starts_with("at.") {
        return Ok(key);
    }
    let remedy = match nearest(word, names.iter().copied()) {
        Some(name) => format!("did you mean {name}?"),
        None => format!("the keys are {}", join(names, ", ")),
    };
    Err(Problem::new(format!("unknown key {word}"), remedy))
}

/// Each number in a range such as `2..6`, or else the value itself.
fn expand_range(value: &str) -> Result<Vec<String>, Problem> {
    let Some((first, last)) = value.split_once("..") else {
        return Ok(vec![value.into()]);
    };
    let first: u64 = whole(first, "an end of the range")?;
    let last: u64 = whole(last.trim_start_matches('='), "an end of the range")?;
    if first > last {
        let cause = format!("the range {value} is empty");
        return Err(Problem::new(cause, "put its lower end first"));
    }
    // One value past the limit is enough for the comparison to be refused.
    let numbers = (first..=last).take(MAX_ROWS + 1);
    Ok(numbers.map(|number| number.to_string()).collect())
}

impl Draft {
    /// Applies a change. A value that cannot be read is an error at once. Whether the game is
    /// playable is for [`Draft::game`] to say.
    pub fn change(&mut self, change: &Change) -> Result<(), Problem> {
        let Some(key) = setting_keys().find(|&key| key == change.key) else {
            return self.edit(&change.key, &change.value);
        };
        self.origins.insert(Subject::Key(key), Origin::Change);
        if key == "dice" {
            for replaced in ["faces", "weights", "count"] {
                self.origins.remove(&Subject::Key(replaced));
            }
        }
        if key == "size" {
            self.notes.size_is_assumed = false;
        }
        let combine = self.board.dice.combine;
        values::set(&mut self.board, key, Given::Text(&change.value))?;
        // New dice replace the file's way of combining them, but not that of another change.
        if key == "dice" && self.is_changed("combine") {
            self.board.dice.combine = combine;
        }
        Ok(())
    }

    /// The chance that a jump of this kind gets if it is added.
    pub fn chance_of(&self, kind: JumpKind) -> Chance {
        self.chances
            .iter()
            .rfind(|set| set.0 == kind)
            .map_or(Chance::CERTAIN, |set| set.1)
    }

    fn edit(&mut self, key: &str, value: &str) -> Result<(), Problem> {
        match key {
            "add_jump" | "remove_jump" if value == "none" => Ok(()),
            "add_jump" => self.add_written_jump(value),
            "remove_jump" => self.remove_jump(value),
            "miss" | "again_at" => self.add_special(key == "miss", &Given::Text(value).items(key)?),
            "ladder_chance" => {
                Chance::parse(value).map(|chance| self.set_chance(JumpKind::Ladder, chance))
            }
            "snake_chance" => {
                Chance::parse(value).map(|chance| self.set_chance(JumpKind::Snake, chance))
            }
            "optional_ladders" => {
                self.set_optional(bool::parse(Given::Text(value), key)?);
                Ok(())
            }
            "at" => self.place_all(&Given::Text(value).items(key)?),
            _ => match key.strip_prefix("at.") {
                Some(seat) => self.place(whole(seat, "the seat")?, value),
                None => Err(Problem::new(
                    format!("unknown key {key}"),
                    "use the key of a setting",
                )),
            },
        }
    }

    fn set_chance(&mut self, kind: JumpKind, chance: Chance) {
        let jumps = if kind == JumpKind::Snake {
            &mut self.board.snakes
        } else {
            &mut self.board.ladders
        };
        for jump in jumps.iter_mut() {
            jump.chance = chance;
        }
        self.chances.push((kind, chance));
    }

    fn set_optional(&mut self, are_optional: bool) {
        for ladder in &mut self.board.ladders {
            ladder.optional = are_optional;
        }
        // This is remembered for the ladders that are added later.
        let subject = Subject::Key("optional_ladders");
        if are_optional {
            self.origins.insert(subject, Origin::Change);
        } else {
            self.origins.remove(&subject);
        }
    }

    /// Each item is a square, with perhaps `:turns` after it for turns to miss. An empty list takes
    /// the effect off every square.
    fn add_special(&mut self, is_miss: bool, items: &[&str]) -> Result<(), Problem> {
        let all = &mut self.board.special;
        if items.is_empty() {
            for special in all.iter_mut() {
                set_effect(special, is_miss, 0);
            }
        }
        // A square of the file's keeps its label. One that the flag itself names twice is added
        // twice, and so refused.
        let mut in_file: HashMap<u32, usize> =
            all.iter().map(|special| special.at).zip(0..).collect();
        for item in items {
            let (at, turns) = match item.split_once(':') {
                Some(both) if is_miss => both,
                _ => (*item, "1"),
            };
            let at = whole(at, "a square")?;
            let turns = whole(turns, "the number of turns")?;
            let index = in_file.remove(&at).unwrap_or(all.len());
            if index == all.len() {
                all.push(Special::new(at));
            }
            if turns > 0 && all[index].chance.is_some() {
                return Err(Problem::new(
                    format!("square {at} has a chance, so this could be for good luck or for bad"),
                    "change that square in the board's file, or choose another",
                ));
            }
            set_effect(&mut all[index], is_miss, turns);
            self.origins.insert(Subject::Special(at), Origin::Change);
        }
        all.retain(|special| *special != Special::new(special.at));
        Ok(())
    }

    fn place_all(&mut self, squares: &[&str]) -> Result<(), Problem> {
        for player in self.board.players.iter_mut() {
            player.at = None;
        }
        let given = squares.len();
        let seats = self.board.players.len();
        if self.gives("players") && given != seats && given > 0 {
            let cause = format!(
                "there are {}, but {}",
                count(seats as u64, "player"),
                count(given as u64, "square")
            );
            return Err(Problem::new(
                cause,
                "give a square for each player, or change the number of players",
            ));
        }
        for (seat, square) in (1..).zip(squares) {
            self.place(seat, square)?;
        }
        Ok(())
    }

    /// Where nothing says how many players there are, this adds as many as the seat needs.
    fn place(&mut self, seat: u64, square: &str) -> Result<(), Problem> {
        let seats = if self.gives("players") {
            self.board.players.len() as u32
        } else {
            MAX_PLAYERS
        };
        check_range("at", "the seat", seat, seats)?;
        let players = &mut self.board.players;
        let index = seat as usize - 1;
        players.extend(Player::numbered(index + 1).into_iter().skip(players.len()));
        players[index].at = Some(whole(square, "a player's square")?);
        self.origins.insert(Subject::Opening(index), Origin::Change);
        Ok(())
    }

    fn add_written_jump(&mut self, value: &str) -> Result<(), Problem> {
        let Some((from, to)) = value.split_once(':') else {
            let cause = format!("cannot read {value} as a jump");
            return Err(Problem::new(cause, "give its start and end, as in 79:81"));
        };
        let jump = Jump::new(whole(from, "a jump's start")?, whole(to, "a jump's end")?);
        let kind = jump.kind();
        let chance = self.chance_of(kind);
        let optional = kind == JumpKind::Ladder && self.gives("optional_ladders");
        self.add_jump(
            Jump {
                chance,
                optional,
                ..jump
            },
            kind,
            Origin::Change,
        );
        Ok(())
    }

    fn remove_jump(&mut self, value: &str) -> Result<(), Problem> {
        let from = whole(value, "the square")?;
        let Some(to) = self
            .board
            .jumps()
            .find(|jump| jump.from == from)
            .map(|jump| jump.to)
        else {
            let mut starts: Vec<u32> = self.board.jumps().map(|jump| jump.from).take(40).collect();
            starts.sort_unstable();
            let remedy = if starts.is_empty() {
                "this board has none".into()
            } else {
                format!("name a start: {}", join(starts, ", "))
            };
            return Err(Problem::new(
                format!("no snake or ladder starts on square {from}"),
                remedy,
            )
            .about(Subject::Key("remove_jump")));
        };
        self.origins.remove(&Subject::Jump(from, to));
        self.board.remove_jump(from);
        Ok(())
    }
}

/// Sets the turns that a square costs, or else whether it earns another roll. It then has no such
/// effect for bad luck.
fn set_effect(special: &mut Special, is_miss: bool, turns: u32) {
    if is_miss {
        special.miss = turns;
        special.otherwise.miss = 0;
    } else {
        special.again = turns > 0;
        special.otherwise.again = false;
    }
}
