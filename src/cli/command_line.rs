//! Builds a command that a report or a message shows, so that its reader can run it.

use snakesim::Sampling;
use snakesim::text::portable;
use std::fmt;
use std::path::Path;

/// The words after `sim`. It displays as text that a shell will take as those words.
#[must_use]
pub struct CommandLine(Vec<String>);

impl CommandLine {
    pub fn new(command: &str) -> Self {
        Self(vec![command.into()])
    }

    pub fn word(mut self, word: impl Into<String>) -> Self {
        self.0.push(word.into());
        self
    }

    /// A board's path, with nothing of the machine that wrote the report.
    pub fn board(self, path: &Path) -> Self {
        self.word(portable(path))
    }

    /// A flag with its value, if it has one.
    pub fn flag(self, name: &str, value: Option<impl ToString>) -> Self {
        match value {
            Some(value) => self.word(name).word(value.to_string()),
            None => self,
        }
    }

    pub fn switch(self, name: &str, is_on: bool) -> Self {
        if is_on { self.word(name) } else { self }
    }

    pub fn sampling(self, sampling: Option<Sampling>) -> Self {
        let Some(sampling) = sampling else {
            return self;
        };
        self.flag("--games", Some(sampling.games))
            .flag("--seed", Some(sampling.seed))
    }
}

impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // A NUL is all that shlex can refuse, and no argument of a program can hold one.
        let quoter = shlex::Quoter::new().allow_nul(true);
        let words = quoter.join(self.0.iter().map(String::as_str));
        write!(f, "sim {}", words.map_err(|_| fmt::Error)?)
    }
}
