//! The loose tree that every format is parsed into.

use crate::error::Problem;

pub const MAX_DEPTH: usize = 32;
/// Several times what the largest board needs, and little enough to refuse quickly.
pub const MAX_VALUES: usize = 400_000;

#[derive(Clone, Debug)]
pub struct Node {
    /// From 1; 0 for the value of a flag.
    pub line: usize,
    pub value: Value,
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
    pub fn text(line: usize, text: impl Into<String>) -> Self {
        Self {
            line,
            value: Value::Text(text.into()),
        }
    }

    pub fn list(line: usize, items: Vec<Self>) -> Self {
        Self {
            line,
            value: Value::List(items),
        }
    }

    pub fn map(line: usize, entries: Vec<Entry>) -> Self {
        Self {
            line,
            value: Value::Map(entries),
        }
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
            Value::Text(text) => crate::text::shorten(text, 60),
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

/// One board's part of a file, or why it cannot be read.
pub struct Parsed {
    pub tree: Result<Node, Problem>,
    pub notes: Notes,
}

/// What was guessed or left out.
#[derive(Clone, Debug, Default)]
pub struct Notes {
    pub harmless: Vec<String>,
    /// Those by which the game may not be the one that was meant.
    pub doubts: Vec<String>,
    /// Numbers that were left out, each with its words. One is a doubt if it turns out that it
    /// could be the size.
    pub stray_numbers: Vec<(u32, String)>,
}

/// More than this many problems or notes would bury the first.
pub const MAX_MESSAGES: usize = 100;

impl Notes {
    pub fn add(&mut self, note: String) {
        add_once(&mut self.harmless, note);
    }

    pub fn doubt(&mut self, note: String) {
        add_once(&mut self.doubts, note);
    }

    pub fn is_empty(&self) -> bool {
        self.harmless.is_empty() && self.doubts.is_empty()
    }
}

pub fn add_once(notes: &mut Vec<String>, note: String) {
    let note = if notes.len() < MAX_MESSAGES {
        note
    } else {
        "and more like these".into()
    };
    if !notes.contains(&note) {
        notes.push(note);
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
