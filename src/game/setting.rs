//! The kinds of value that a rule can have: how each is read from text, and how it is stored.

use crate::error::Problem;
use crate::named::Named;
use crate::numbers::whole;
use crate::text::{join, nearest, shorten};
use serde_json::{Value, json};

/// The longest list that is read. It is far more than any dice need.
const MAX_ITEMS: usize = 20_000;

/// A value as a file or a flag gives it.
pub enum Given<'t> {
    Text(&'t str),
    List(Vec<&'t str>),
}

impl<'t> Given<'t> {
    pub fn single(&self, key: &str) -> Result<&'t str, Problem> {
        match self {
            Self::Text(text) => Ok(text),
            Self::List(items) => {
                let shown = shorten(&join(items.iter().take(8), ", "), 60);
                Err(Problem::new(
                    format!("{key} cannot be [{shown}]"),
                    "give a single value",
                ))
            }
        }
    }

    /// A list, or one text with commas, spaces or plus signs between the items.
    pub fn items(self, key: &str) -> Result<Vec<&'t str>, Problem> {
        let items: Vec<_> = match self {
            Self::Text("none") => Vec::new(),
            Self::Text(text) => text
                .split([',', ' ', '+'])
                .filter(|item| !item.is_empty())
                .collect(),
            Self::List(items) => items,
        };
        if items.len() > MAX_ITEMS {
            let cause = format!("a list of {} values is too long for {key}", items.len());
            return Err(Problem::new(cause, "give at most 1,000 faces"));
        }
        Ok(items)
    }
}

/// What the value of a setting looks like.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase", tag = "kind", content = "words")]
#[non_exhaustive]
pub enum Form {
    /// `true` or `false`.
    Switch,
    /// A whole number, or `none` if the setting may be left out.
    Number,
    /// Values with commas between them, or `none`.
    List,
    /// One of these words.
    Choice(Vec<String>),
    /// Text in a notation of its own, which this word stands for in help.
    Text(&'static str),
}

pub trait Setting: Sized {
    fn form() -> Form;
    /// `key` names the setting in the error.
    fn parse(given: Given, key: &str) -> Result<Self, Problem>;
    /// As a board file holds it.
    fn stored(&self) -> Value;
}

impl Setting for bool {
    fn form() -> Form {
        Form::Switch
    }

    fn parse(given: Given, key: &str) -> Result<Self, Problem> {
        match given.single(key)?.trim().to_lowercase().as_str() {
            "yes" | "on" => Ok(true),
            "no" | "off" => Ok(false),
            other => one_of(other, key, &[true, false]),
        }
    }

    fn stored(&self) -> Value {
        json!(self)
    }
}

impl Setting for u32 {
    fn form() -> Form {
        Form::Number
    }

    fn parse(given: Given, key: &str) -> Result<Self, Problem> {
        whole(given.single(key)?, key)
    }

    fn stored(&self) -> Value {
        json!(self)
    }
}

impl<T: TryFrom<u64> + Into<u64> + Copy> Setting for Option<T> {
    fn form() -> Form {
        Form::Number
    }

    fn parse(given: Given, key: &str) -> Result<Self, Problem> {
        match given.single(key)?.trim() {
            "" | "none" => Ok(None),
            number => whole(number, key).map(Some),
        }
    }

    fn stored(&self) -> Value {
        json!(self.map(T::into))
    }
}

impl<T: Setting> Setting for Vec<T> {
    fn form() -> Form {
        Form::List
    }

    fn parse(given: Given, key: &str) -> Result<Self, Problem> {
        let what = format!("a value of {key}");
        given
            .items(key)?
            .into_iter()
            .map(|item| T::parse(Given::Text(item), &what))
            .collect()
    }

    fn stored(&self) -> Value {
        self.iter().map(T::stored).collect()
    }
}

impl<T: Named> Setting for T {
    fn form() -> Form {
        Form::Choice(T::ALL.iter().map(T::to_string).collect())
    }

    fn parse(given: Given, key: &str) -> Result<Self, Problem> {
        one_of(given.single(key)?, key, T::ALL)
    }

    fn stored(&self) -> Value {
        json!(self.to_string())
    }
}

/// A stored value as a flag would give it. Checksums are taken of this, so it must never change.
pub fn as_text(stored: &Value) -> String {
    match stored {
        Value::Null => String::new(),
        Value::String(word) => word.clone(),
        Value::Array(items) => join(items.iter().map(as_text), " "),
        other => other.to_string(),
    }
}

/// The option that the text names, in any case of letters.
pub fn one_of<T: Copy + std::fmt::Display>(
    text: &str,
    key: &str,
    options: &[T],
) -> Result<T, Problem> {
    let words: Vec<String> = options.iter().map(T::to_string).collect();
    for (word, &option) in words.iter().zip(options) {
        if word.eq_ignore_ascii_case(text.trim()) {
            return Ok(option);
        }
    }
    let cause = format!("{key} cannot be \"{}\"", shorten(text, 40));
    let mut remedy = format!("The choices are {}", join(&words, ", "));
    if let Some(word) = nearest(text, words.iter().map(String::as_str)) {
        remedy = format!("did you mean {word}? {remedy}");
    }
    Err(Problem::new(cause, remedy))
}
