//! Defines the parts that several requests share.

use serde::Deserialize;
use snakesim::text::join;
use snakesim::{Change, Draft, Error, Game, Named, Result, numbers};

/// The board that a request is about.
#[derive(Deserialize)]
pub struct Subject {
    pub toml: String,
}

impl Subject {
    pub fn game(&self) -> Result<Game> {
        draft_of(&self.toml)?.game()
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

/// Changes a setting, with a value as a flag would give it.
pub fn set(draft: &mut Draft, key: &str, value: &str) -> Result<()> {
    Ok(draft.change(&Change {
        key: key.into(),
        value: value.into(),
    })?)
}
