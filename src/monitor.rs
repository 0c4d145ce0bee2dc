//! Lets another thread follow long work and stop it.

use crate::error::{Error, Result};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, LazyLock};
use web_time::Instant;

/// Shows how far some work has got, and cancels it. Its clones are the same monitor, for other
/// threads to hold.
///
/// ```
/// use snakesim::{ErrorKind, Game, Monitor, Simulation};
///
/// let game = Game::new(snakesim::read_board("classic")?.board)?;
/// let monitor = Monitor::new();
/// let watcher = monitor.clone();
/// std::thread::spawn(move || {
///     while watcher.progress().games < 1_000_000 {
///         std::thread::sleep(std::time::Duration::from_millis(10));
///     }
///     watcher.cancel();
/// });
/// let endless = Simulation::new(&game).games(1_000_000_000_000).monitor(&monitor);
/// assert_eq!(endless.run().unwrap_err().kind(), ErrorKind::Interrupted);
/// # Ok::<(), snakesim::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Monitor {
    cancelled: Arc<AtomicBool>,
    counts: Arc<Counts>,
    deadline: Option<Instant>,
    poll: Option<fn()>,
}

#[derive(Debug, Default)]
struct Counts {
    games: AtomicU64,
    games_due: AtomicU64,
    rolls: AtomicU64,
    rows: AtomicU64,
    rows_due: AtomicU64,
}

/// The work that a [`Monitor`] has seen so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Progress {
    /// The games played.
    pub games: u64,
    /// Roughly the rolls played. This grows even while every game is a very long one.
    pub rolls: u64,
    /// The rows of a study that are done.
    pub rows: u64,
    /// The share of the work that is done, from 0 to 1, if its end is known.
    pub share: Option<f64>,
}

impl Monitor {
    /// A monitor that has seen no work.
    pub fn new() -> Self {
        Self::default()
    }

    /// A monitor that calls `poll` many times a second during the work. With it, a program that has
    /// no second thread can show the progress, or cancel.
    ///
    /// ```
    /// use snakesim::{Game, Monitor, Simulation};
    /// use std::sync::LazyLock;
    ///
    /// static IMPATIENT: LazyLock<Monitor> = LazyLock::new(|| Monitor::polling(|| IMPATIENT.cancel()));
    /// let game = Game::new(snakesim::read_board("classic")?.board)?;
    /// assert!(Simulation::new(&game).monitor(&IMPATIENT).run().is_err());
    /// # Ok::<(), snakesim::Error>(())
    /// ```
    pub fn polling(poll: fn()) -> Self {
        Self {
            poll: Some(poll),
            ..Self::default()
        }
    }

    /// Makes the work end soon with [`Error::Interrupted`].
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether [`Monitor::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// The flag that [`Monitor::cancel`] sets, for a signal handler to hold.
    pub fn cancel_flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.cancelled)
    }

    /// How far the work has got.
    pub fn progress(&self) -> Progress {
        let Counts {
            games,
            games_due,
            rolls,
            rows,
            rows_due,
        } = &*self.counts;
        let share_of = |done: &AtomicU64, due: &AtomicU64| match due.load(Relaxed) {
            0 => None,
            due => Some((done.load(Relaxed) as f64 / due as f64).min(1.0)),
        };
        let share = share_of(games, games_due).or(share_of(rows, rows_due));
        Progress {
            games: games.load(Relaxed),
            rolls: rolls.load(Relaxed),
            rows: rows.load(Relaxed),
            share,
        }
    }

    /// A monitor for work that nobody follows or cancels.
    pub(crate) fn none() -> &'static Self {
        static NONE: LazyLock<Monitor> = LazyLock::new(Monitor::new);
        &NONE
    }

    /// A copy of this monitor that also stops the work at a deadline.
    pub(crate) fn until(&self, deadline: Instant) -> Self {
        Self {
            deadline: Some(deadline),
            ..self.clone()
        }
    }

    /// A copy of this monitor for side work, which can be cancelled but adds no progress.
    pub(crate) fn without_progress(&self) -> Self {
        Self {
            counts: Arc::default(),
            ..self.clone()
        }
    }

    /// Fails with [`Error::Interrupted`] once it is cancelled. Long work calls this many times a
    /// second.
    #[inline]
    pub fn check(&self) -> Result<()> {
        if let Some(poll) = self.poll {
            poll();
        }
        let is_late = self
            .deadline
            .is_some_and(|deadline| Instant::now() >= deadline);
        if self.is_cancelled() || is_late {
            Err(Error::Interrupted)
        } else {
            Ok(())
        }
    }

    pub(crate) fn expect_games(&self, games: u64) {
        self.counts.games_due.fetch_add(games, Relaxed);
    }

    pub(crate) fn expect_rows(&self, rows: usize) {
        self.counts.rows_due.fetch_add(rows as u64, Relaxed);
    }

    pub(crate) fn add_play(&self, games: u64, rolls: u64) {
        self.counts.games.fetch_add(games, Relaxed);
        self.counts.rolls.fetch_add(rolls, Relaxed);
    }

    pub(crate) fn add_rows(&self, rows: usize) {
        self.counts.rows.fetch_add(rows as u64, Relaxed);
    }
}
