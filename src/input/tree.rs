//! Defines the tree that every format is parsed into: nested lists, maps and texts, with their line
//! numbers. It keeps the file's own keys and layout, and knows nothing about boards.

use crate::error::Problem;
use crate::numbers::{Words, is_number};
use crate::text::{join, shorten};
use std::fmt::Display;

pub const MAX_DEPTH: usize = 32;
/// The longest text that is parsed as a whole.
pub const MAX_BYTES: usize = 4 << 20;
/// The most values in such a text. It is several times what the largest board needs, and small enough
/// that a huge file is refused quickly.
pub const MAX_VALUES: usize = 400_000;

#[derive(Clone, Debug)]
pub struct Node {
    /// The line of the file, from 1.
    pub line: usize,
    pub value: Value,
    /// Whether it is text in quotation marks, which tells the name "1" from the number 1.
    pub is_quoted: bool,
}

/// Numbers stay as their text, so that decimals are read exactly and `"34"` is as good as `34`.
#[derive(Clone, Debug)]
pub enum Value {
    Text(String),
    List(Vec<Node>),
    Map(Vec<Entry>),
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: String,
    pub line: usize,
    pub node: Node,
}

impl Entry {
    pub fn new(key: impl Into<String>, node: Node) -> Self {
        Self {
            key: key.into(),
            line: node.line,
            node,
        }
    }
}

impl Node {
    fn new(line: usize, value: Value) -> Self {
        Self {
            line,
            value,
            is_quoted: false,
        }
    }

    pub fn text(line: usize, text: impl ToString) -> Self {
        Self::new(line, Value::Text(text.to_string()))
    }

    pub fn quoted(line: usize, text: impl ToString) -> Self {
        Self {
            is_quoted: true,
            ..Self::text(line, text)
        }
    }

    /// A list of numbers or words.
    pub fn texts(line: usize, texts: &[impl Display]) -> Self {
        Self::list(line, texts.iter().map(|it| Self::text(line, it)).collect())
    }

    pub fn list(line: usize, items: Vec<Self>) -> Self {
        Self::new(line, Value::List(items))
    }

    pub fn map(line: usize, entries: Vec<Entry>) -> Self {
        Self::new(line, Value::Map(entries))
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value {
            Some(text)
        } else {
            None
        }
    }

    pub fn as_list(&self) -> Option<&[Self]> {
        if let Value::List(items) = &self.value {
            Some(items)
        } else {
            None
        }
    }

    pub fn as_map(&self) -> Option<&[Entry]> {
        if let Value::Map(entries) = &self.value {
            Some(entries)
        } else {
            None
        }
    }

    /// The entries of a map. Any other node has none.
    pub fn entries(&self) -> &[Entry] {
        self.as_map().unwrap_or_default()
    }

    /// The value of a map's key.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let entry = self.as_map()?.iter().find(|entry| entry.key == key)?;
        Some(&entry.node)
    }

    pub fn is_number(&self) -> bool {
        self.as_text().is_some_and(is_number)
    }

    /// How many numbers there are in it, at any depth.
    pub fn count_numbers(&self) -> usize {
        if let Some(text) = self.as_text() {
            return Words::split(text).numbers.len();
        }
        let in_keys = self
            .entries()
            .iter()
            .filter(|it| is_number(&it.key))
            .count();
        let in_values: usize = self.children().map(Self::count_numbers).sum();
        in_keys + in_values
    }

    /// Whether it is an empty cell, or a null.
    pub fn is_blank(&self) -> bool {
        self.as_text().is_some_and(|text| text.trim().is_empty())
    }

    /// The items of a list, or the values of a map.
    pub fn children(&self) -> impl Iterator<Item = &Self> {
        let values = self.entries().iter().map(|entry| &entry.node);
        self.as_list().unwrap_or_default().iter().chain(values)
    }

    /// The memory that it takes, counted in values. Long texts count as several.
    pub fn bulk(&self) -> usize {
        let key_bytes: usize = self.entries().iter().map(|entry| entry.key.len()).sum();
        let text_bytes = self.as_text().map_or(0, str::len);
        let inside: usize = self.children().map(Self::bulk).sum();
        1 + (key_bytes + text_bytes) / 64 + inside
    }

    /// How many levels are below it. A text and an empty list have none.
    pub fn depth(&self) -> usize {
        let depths = self.children().map(|child| 1 + child.depth());
        depths.max().unwrap_or(0)
    }

    /// Enough of it to recognise in a message.
    pub fn shown(&self) -> String {
        let shown = match &self.value {
            Value::Text(text) if text.is_empty() => "nothing".into(),
            Value::Text(text) => return shorten(text, 60),
            Value::List(items) => {
                format!("[{}]", join(items.iter().take(8).map(Self::shown), ", "))
            }
            Value::Map(entries) => {
                let filled = entries.iter().take(8).filter(|it| !it.node.is_blank());
                join(
                    filled.map(|it| format!("{} {}", it.key, it.node.shown())),
                    ", ",
                )
            }
        };
        shorten(&shown, 60)
    }
}

pub fn too_deep(line: usize) -> Problem {
    Problem::new(
        format!("the nesting is more than {MAX_DEPTH} deep"),
        "put the snakes and ladders nearer the top",
    )
    .at(line)
}

const TOO_MUCH: &str = "keep only the board in it, or save many boards as JSON Lines";

pub fn check_length(text: &str) -> Result<(), Problem> {
    if text.len() > MAX_BYTES {
        return Err(Problem::new("the text is larger than 4 MiB", TOO_MUCH));
    }
    Ok(())
}

pub fn too_many_values() -> Problem {
    Problem::new(
        "the text holds far more values than any board has",
        TOO_MUCH,
    )
}

pub fn given_twice(key: &str, first_line: usize, line: usize) -> Problem {
    let key = shorten(key, 40);
    Problem::new(
        format!("the key {key} is given twice, first on line {first_line}"),
        "keep one of them",
    )
    .at(line)
}

/// The problem with a count, such as `numSnakes`, that does not match its list.
pub fn wrong_count(stated: &Entry, listed: usize) -> Problem {
    let cause = format!(
        "{} is {}, but {listed} are listed",
        stated.key,
        stated.node.shown()
    );
    Problem::new(cause, "mend the count or the list")
}
