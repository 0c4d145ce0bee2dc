//! Saves a long run as it goes.

use super::aside::MovedAside;
use super::folder::Folder;
use crate::error::Result;
use crate::simulate::Run;
use std::time::{Duration, Instant};

const SAVE_EVERY: Duration = Duration::from_secs(2);

/// Saves a run into a folder every few seconds.
pub struct Checkpoints<'f> {
    folder: &'f Folder,
    began: Instant,
    next: Instant,
}

impl<'f> Checkpoints<'f> {
    /// The first save is due two seconds from now.
    pub fn new(folder: &'f Folder) -> Self {
        let began = Instant::now();
        Self {
            folder,
            began,
            next: began + SAVE_EVERY,
        }
    }

    /// To be called after each batch.
    pub fn save_if_due(&mut self, run: &Run) -> Result<Option<MovedAside>> {
        let now = Instant::now();
        if now < self.next || run.is_complete() {
            return Ok(None);
        }
        let saved = self.folder.save(run);
        // A run with a huge distribution still spends most of its time playing.
        self.next = Instant::now() + SAVE_EVERY.max(10 * now.elapsed());
        saved.map(|(_, moved)| moved)
    }

    /// Whether the run has taken long enough to be saved.
    pub fn were_due(&self) -> bool {
        self.began.elapsed() >= SAVE_EVERY
    }
}
