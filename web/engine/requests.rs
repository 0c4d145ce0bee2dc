//! Defines the parts that several requests share.

use serde::Deserialize;
use serde_json::Value;
use snakesim::text::join;
use snakesim::{Change, Draft, Error, Game, Named, Result, numbers};

/// Shows the page how far some long work has got.
pub type Progress<'p> = &'p dyn Fn(Value);

/// The board that a request is about.
#[derive(Deserialize)]
pub struct Subject {
    pub toml: String,
    /// The time of a turn as it was typed, or nothing.
    #[serde(default)]
    pub seconds: String,
}

impl Subject {
    pub fn game(&self) -> Result<Game> {
        self.timed(&self.toml)?.game()
    }

    /// A board file, with the page's time of a turn unless it has one of its own.
    pub fn timed(&self, toml: &str) -> Result<Draft> {
        let mut draft = draft_of(toml)?;
        if draft.board().seconds_per_turn.is_none() {
            draft.change(&Change {
                key: "seconds_per_turn".into(),
                value: self.seconds.clone(),
            })?;
        }
        Ok(draft)
    }
}

/// A seed as it was typed, or a random number to make one from.
#[derive(Deserialize)]
pub struct Seed {
    seed: String,
    random: u32,
}

impl Seed {
    pub fn or_drawn(&self) -> Result<u64> {
        match self.seed.trim() {
            "" => Ok(self.random.into()),
            text => Ok(numbers::whole(text, "a seed")?),
        }
    }
}

/// The choice that a menu's word stands for.
pub fn named<T: Named>(word: &str) -> Result<T> {
    for &value in T::ALL {
        if value.to_string() == word {
            return Ok(value);
        }
    }
    let remedy = format!("choose one of {}", join(T::ALL, ", "));
    Err(Error::refused(format!("there is no {word}"), remedy))
}

pub fn draft_of(toml: &str) -> Result<Draft> {
    Draft::pick(Draft::parse(toml, "", None)?, None)
}

/// Changes a setting. An empty value takes it away.
pub fn set(draft: &mut Draft, key: &str, value: &str) -> Result<()> {
    let value = if value.is_empty() { "none" } else { value };
    Ok(draft.change(&Change {
        key: key.into(),
        value: value.into(),
    })?)
}
