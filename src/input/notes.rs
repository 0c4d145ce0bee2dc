//! What was guessed or left out in reading a board.

use crate::text::join;

/// More than this many problems or notes would bury the first.
pub const MAX_MESSAGES: usize = 100;

#[derive(Clone, Debug, Default)]
pub struct Notes {
    harmless: Vec<String>,
    /// The notes by which the game may not be the one that was meant.
    pub warnings: Vec<String>,
    /// The keys that were left out.
    pub ignored: Vec<String>,
    pub size_is_assumed: bool,
}

impl Notes {
    pub fn add(&mut self, note: String) {
        add_once(&mut self.harmless, note);
    }

    pub fn warn(&mut self, note: String) {
        add_once(&mut self.warnings, note);
    }

    pub fn ignore(&mut self, key: &str) {
        add_once(&mut self.ignored, key.into());
    }

    pub fn is_empty(&self) -> bool {
        self.harmless.is_empty() && self.warnings.is_empty()
    }

    /// Every note but the warnings.
    pub fn harmless(&self) -> Vec<String> {
        let mut notes = self.harmless.clone();
        if self.size_is_assumed {
            notes.push("no size given, 100 assumed".into());
        }
        if !self.ignored.is_empty() {
            notes.push(format!("ignored: {}", join(&self.ignored, ", ")));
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
