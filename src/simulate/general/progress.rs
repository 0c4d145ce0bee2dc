//! Tells the monitor how a batch of the general engine is going, and gives up on an endless game.

use super::moves::Moves;
use crate::error::Result;
use crate::simulate::batch::{Batch, ProgressReporter};
use crate::simulate::plan::look_for_an_endless_game;
use std::sync::atomic::Ordering::Relaxed;

/// The monitor is told of progress after this number of draws.
const DRAWS_BETWEEN_REPORTS: u64 = 1 << 17;

/// A game of more rolls than this may have no end. Such games would fill every lane, and each would
/// then have to reach the limit of rolls beside the others.
const SUSPICIOUS_ROLLS: u64 = 1 << 18;

pub struct Progress<'a> {
    layout: &'a Moves,
    reporter: ProgressReporter<'a>,
    draws_since_a_report: u64,
    draws_in_the_notes: u64,
}

impl<'a> Progress<'a> {
    pub fn new(layout: &'a Moves, batch: Batch<'a>) -> Self {
        Self {
            layout,
            reporter: batch.reporter(),
            draws_since_a_report: 0,
            draws_in_the_notes: 0,
        }
    }

    /// Returns whether a report is due.
    #[inline]
    pub fn add_draws(&mut self, draws: usize) -> bool {
        self.draws_since_a_report += draws as u64;
        self.draws_since_a_report >= DRAWS_BETWEEN_REPORTS
    }

    /// Whether a count in a move's note could soon overflow. The caller must then have them read.
    pub fn take_full_notes(&mut self) -> bool {
        let are_full = self.draws_in_the_notes > u64::from(u32::MAX / 2);
        if are_full {
            self.draws_in_the_notes = 0;
        }
        are_full
    }

    /// `longest` is roughly the rolls of the longest game in play. The error ends the batch.
    pub fn report(&mut self, unfinished: u64, longest: u64) -> Result<()> {
        // The trial games are always the same, so it does not matter which batch plays them.
        if longest > SUSPICIOUS_ROLLS && self.layout.may_be_endless.load(Relaxed) {
            let Batch { game, monitor, .. } = self.reporter.batch;
            look_for_an_endless_game(game, monitor)?;
            self.layout.may_be_endless.store(false, Relaxed);
        }
        let draws = std::mem::take(&mut self.draws_since_a_report);
        self.draws_in_the_notes += draws;
        let rolls = draws * self.layout.stride();
        self.reporter.report(unfinished, rolls, longest)
    }

    /// No game is left.
    pub fn finish(&mut self) -> Result<()> {
        self.reporter.report(0, 0, 0)
    }
}
