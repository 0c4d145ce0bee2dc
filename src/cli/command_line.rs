//! A command that a report or a message shows, so that its reader can run it.

use snakesim::Sampling;
use snakesim::text::{join, portable};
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
        let quoted = if cfg!(windows) {
            quoted_for_windows
        } else {
            quoted_for_unix
        };
        write!(
            f,
            "sim {}",
            join(self.0.iter().map(|word| quoted(word)), " ")
        )
    }
}

fn is_plain(word: &str, harmless: &str) -> bool {
    !word.is_empty()
        && word
            .chars()
            .all(|c| c.is_alphanumeric() || harmless.contains(c))
}

fn quoted_for_unix(word: &str) -> String {
    if is_plain(word, "-_./=:+,") {
        return word.into();
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}

/// For both PowerShell and cmd. A comma is not harmless, since PowerShell makes a list of the word.
fn quoted_for_windows(word: &str) -> String {
    if is_plain(word, r"-_./=:+\") {
        return word.into();
    }
    // A backslash just before the closing mark would escape it, so those are doubled.
    let last_backslashes = &word[word.trim_end_matches('\\').len()..];
    format!("\"{}{last_backslashes}\"", word.replace('"', "\"\""))
}

#[cfg(test)]
mod tests {
    #[test]
    fn words_are_quoted_for_the_shells_of_each_system() {
        let words = [r"runs\a", r"my runs\", "Red,Blue", "it's"];
        assert_eq!(
            words.map(super::quoted_for_windows),
            [r"runs\a", r#""my runs\\""#, r#""Red,Blue""#, r#""it's""#]
        );
        assert_eq!(
            words.map(super::quoted_for_unix),
            [r"'runs\a'", r"'my runs\'", "Red,Blue", r"'it'\''s'"]
        );
    }
}
