//! Changes to a board from the command line: flags, and the values of `--vary`.

use super::Draft;
use super::synonyms::{self, Key};
use super::tree::Node;
use crate::error::{Error, Problem, Result, Subject};
use crate::game::Jump;
use crate::numbers::whole;
use crate::text::{join, nearest};

/// The most rows of a comparison.
pub const MAX_ROWS: usize = 100_000;

const SETTINGS: &[Key] = &[Key::Size, Key::Players, Key::Dice, Key::Sides, Key::Count, Key::Combine];

/// A key and its new value, as typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    pub key: &'static str,
    pub value: String,
}

impl Change {
    pub fn flag(&self) -> String {
        format!("--{}", self.key.replace('_', "-"))
    }

    /// The changes that `KEY=VALUES` stands for. Values have commas between them, and `2..6` is a range.
    pub fn varied(text: &str) -> Result<Vec<Self>> {
        let refuse = |cause: String, remedy: String| Error::from(Problem::new(cause, remedy).within("--vary"));
        let example = || "write it as players=2..6 or overshoot=stay,bounce".to_owned();
        let (word, values) = text.split_once('=').ok_or_else(|| refuse(format!("{text} has no values"), example()))?;
        let names = || SETTINGS.iter().chain(synonyms::RULES).map(|key| key.name()).chain(["add_jump", "remove_jump"]);
        let key = names().find(|name| *name == word.trim().replace('-', "_")).ok_or_else(|| {
            let remedy = nearest(word, names())
                .map_or(format!("the keys are {}", join(names(), ", ")), |name| format!("did you mean {name}?"));
            refuse(format!("unknown key {word}"), remedy)
        })?;
        let mut changes = Vec::new();
        for value in values.split(',').map(str::trim) {
            let Some((first, last)) = value.split_once("..") else {
                if value.is_empty() {
                    return Err(refuse(format!("{text} has an empty value"), example()));
                }
                changes.push(Self { key, value: value.into() });
                continue;
            };
            let end =
                |text: &str| whole::<u64>(text, "an end of the range").map_err(|problem| problem.within("--vary"));
            let range = end(first)?..=end(last.trim_start_matches('='))?;
            if range.is_empty() {
                return Err(refuse(format!("the range {value} is empty"), "put its lower end first".into()));
            }
            changes.extend(range.take(MAX_ROWS + 1).map(|value| Self { key, value: value.to_string() }));
        }
        Ok(changes)
    }
}

impl Draft {
    /// A value that cannot be read is an error at once. Whether the game is playable is for [`Draft::game`] to say.
    pub fn change(&mut self, change: &Change) -> Result<()> {
        let earlier = self.problems.len();
        let value = change.value.as_str();
        let changed = match Key::find(change.key, SETTINGS).or(Key::find(change.key, synonyms::RULES)) {
            Some(key) => {
                let stale: &[&str] = if key == Key::Dice { &["faces", "weights", "count"] } else { &[] };
                self.lines.retain(|subject, _| !matches!(subject, Subject::Key(name) if stale.contains(name)));
                self.size_assumed &= key != Key::Size;
                self.set(key, &Node::text(0, value));
                Ok(())
            }
            None if value == "none" => Ok(()),
            None if change.key == "add_jump" => self.add_jump(value),
            None => self.remove_jump(value),
        };
        match changed.err().or(self.problems.drain(earlier..).next()) {
            Some(problem) => Err(Problem { line: None, ..problem }.within(&change.flag()).into()),
            None => Ok(()),
        }
    }

    fn add_jump(&mut self, value: &str) -> Result<(), Problem> {
        let unclear = || Problem::new(format!("cannot read {value} as a jump"), "give its start and end, as in 79:81");
        let (from, to) = value.split_once(':').ok_or_else(unclear)?;
        self.add(Jump::new(whole(from, "a jump's start")?, whole(to, "a jump's end")?), None, 0);
        Ok(())
    }

    fn remove_jump(&mut self, value: &str) -> Result<(), Problem> {
        let from = whole(value, "the square")?;
        let Some(to) = self.board.jumps().find(|jump| jump.from == from).map(|jump| jump.to) else {
            let mut starts: Vec<u32> = self.board.jumps().map(|jump| jump.from).take(40).collect();
            starts.sort_unstable();
            let remedy = if starts.is_empty() {
                "this board has none".into()
            } else {
                format!("name a start: {}", join(starts, ", "))
            };
            return Err(Problem::new(format!("no snake or ladder starts on square {from}"), remedy)
                .about(Subject::Key("remove_jump")));
        };
        self.lines.remove(&Subject::Jump(from, to));
        self.board.remove_jump(from);
        Ok(())
    }
}
