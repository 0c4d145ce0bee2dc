//! Collects what was guessed or left out in reading a board.

use crate::text::join;

/// The most problems or notes that are shown. More would bury the first.
pub const MAX_MESSAGES: usize = 100;

#[derive(Clone, Debug, Default)]
pub struct Notes {
    harmless: Vec<String>,
    /// Guesses and omissions that may have changed the game.
    pub warnings: Vec<String>,
    /// The keys that were left out with only a note.
    ignored_keys: Vec<String>,
    /// The keys that have had their warning.
    warned_keys: Vec<String>,
    pub size_is_assumed: bool,
}

impl Notes {
    pub fn add(&mut self, note: String) {
        add_once(&mut self.harmless, note);
    }

    pub fn warn(&mut self, warning: String) {
        add_once(&mut self.warnings, warning);
    }

    /// Warns of a key only once, though every row of a table may have it.
    pub fn warn_of_key(&mut self, key: &str, warning: String) {
        if !self.warned_keys.iter().any(|warned| warned == key) {
            add_once(&mut self.warned_keys, key.into());
            self.warn(warning);
        }
    }

    pub fn ignore(&mut self, key: &str) {
        add_once(&mut self.ignored_keys, key.into());
    }

    pub fn has_unknown_keys(&self) -> bool {
        !self.ignored_keys.is_empty() || !self.warned_keys.is_empty()
    }

    /// Every note but the warnings.
    pub fn harmless(&self) -> Vec<String> {
        let mut notes = self.harmless.clone();
        if self.size_is_assumed {
            notes.push("no size given, 100 assumed".into());
        }
        if !self.ignored_keys.is_empty() {
            notes.push(format!("ignored: {}", join(&self.ignored_keys, ", ")));
        }
        notes
    }
}

fn add_once(notes: &mut Vec<String>, note: String) {
    let note = if notes.len() < MAX_MESSAGES {
        note
    } else {
        "and more like these".into()
    };
    if !notes.contains(&note) {
        notes.push(note);
    }
}
