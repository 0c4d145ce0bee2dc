//! The loose tree that every format is parsed into.

use crate::error::Problem;
use crate::numbers::{Words, is_number};

pub const MAX_DEPTH: usize = 32;
/// Several times what the largest board needs, and little enough to refuse quickly.
pub const MAX_VALUES: usize = 400_000;

#[derive(Clone, Debug)]
pub struct Node {
    /// From 1.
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
    /// A piece of a program whose value would be known only by running it, as it is written.
    Computed(String),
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

    pub fn computed(line: usize, code: impl Into<String>) -> Self {
        Self::new(line, Value::Computed(code.into()))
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

    pub fn as_code(&self) -> Option<&str> {
        if let Value::Computed(code) = &self.value {
            Some(code)
        } else {
            None
        }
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
        let entries = self.as_map().unwrap_or_default();
        let in_keys = entries.iter().filter(|entry| is_number(&entry.key)).count();
        let in_text = self
            .as_text()
            .or(self.as_code())
            .map_or(0, |text| Words::split(text).numbers.len());
        in_keys + in_text + self.children().map(Self::count_numbers).sum::<usize>()
    }

    /// An empty cell, or a null.
    pub fn is_blank(&self) -> bool {
        self.as_text().is_some_and(|text| text.trim().is_empty())
    }

    pub fn children(&self) -> impl Iterator<Item = &Self> {
        let entries = self
            .as_map()
            .unwrap_or_default()
            .iter()
            .map(|entry| &entry.node);
        self.as_list().unwrap_or_default().iter().chain(entries)
    }

    /// The memory that it takes, counted in values.
    pub fn bulk(&self) -> usize {
        let keys = self
            .as_map()
            .unwrap_or_default()
            .iter()
            .map(|entry| entry.key.len())
            .sum::<usize>();
        1 + (keys + self.as_text().map_or(0, str::len)) / 64
            + self.children().map(Self::bulk).sum::<usize>()
    }

    pub fn depth(&self) -> usize {
        self.children()
            .map(|child| 1 + child.depth())
            .max()
            .unwrap_or(0)
    }

    /// Enough of it to recognise in a message.
    pub fn shown(&self) -> String {
        let shown = match &self.value {
            Value::Text(text) if text.is_empty() => "nothing".into(),
            Value::Text(text) | Value::Computed(text) => crate::text::shorten(text, 60),
            Value::List(items) => format!(
                "[{}]",
                crate::text::join(items.iter().take(8).map(Self::shown), ", ")
            ),
            Value::Map(entries) => {
                let entries = entries
                    .iter()
                    .take(8)
                    .filter(|entry| !entry.node.is_blank());
                crate::text::join(
                    entries.map(|entry| format!("{} {}", entry.key, entry.node.shown())),
                    ", ",
                )
            }
        };
        crate::text::shorten(&shown, 60)
    }
}

pub fn too_deep(line: usize) -> Problem {
    Problem::new(
        format!("the nesting is more than {MAX_DEPTH} deep"),
        "put the snakes and ladders nearer the top",
    )
    .at(line)
}

pub fn too_many_values() -> Problem {
    Problem::new(
        "the file holds far more values than any board has",
        "keep only the board in it",
    )
}

pub fn given_twice(key: &str, first_line: usize, line: usize) -> Problem {
    let key = crate::text::shorten(key, 40);
    Problem::new(
        format!("the key {key} is given twice, first on line {first_line}"),
        "keep one of them",
    )
    .at(line)
}
