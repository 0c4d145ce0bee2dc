//! The studies, as a Rust program asks for them.

use super::candidates::{NewJump, candidates};
use super::compare::{Compared, Variant, compare};
use super::design::{DesignSpec, Designed, design};
use super::impact::{Impact, impact};
use super::sampling::Sampling;
use super::squares::{Squares, squares};
use super::verify::{MoveVerdict, Verdict, find_slips, verify, verify_moves};
use crate::error::{Error, Result};
use crate::exact::{self, Budget, Request};
use crate::figures::Figures;
use crate::game::{Board, Game};
use crate::input::LoggedMove;
use crate::monitor::Monitor;
use crate::simulate::{DEFAULT_GAMES, MAX_GAMES};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

/// Asks questions of boards, on the current [`rayon`] thread pool. The answers are exact unless it
/// says otherwise.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Study<'m> {
    sampling: Option<Sampling>,
    monitor: &'m Monitor,
}

impl Default for Study<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'m> Study<'m> {
    /// One that solves its games, and that nobody follows.
    pub fn new() -> Self {
        Self {
            sampling: None,
            monitor: Monitor::none(),
        }
    }

    /// Makes [`Study::compare`] play so many games of each board, and [`Study::impact`] where it
    /// cannot solve them. Board `n`, from 0, is played with the seed plus `n`.
    pub fn simulated(self, games: u64, seed: u64) -> Self {
        Self {
            sampling: Some(Sampling {
                games,
                seed,
                kernel: None,
                stream: None,
            }),
            ..self
        }
    }

    /// Lets another thread follow the work and cancel it.
    pub fn monitor(self, monitor: &'m Monitor) -> Self {
        Self { monitor, ..self }
    }

    /// The same as [`solve`](crate::solve), which cannot be cancelled.
    pub fn solve(self, game: &Game) -> Result<Figures> {
        exact::solve_as(game, Request::new(Budget::new(Budget::AMPLE, self.monitor)))
    }

    /// Sets boards side by side, in their order. One that cannot be played keeps its place, with
    /// the reason.
    ///
    /// ```
    /// let boards = ["classic", "four-and-four"].map(|name| snakesim::read_board(name).unwrap().board);
    /// let rows = snakesim::Study::new().simulated(100_000, 7).compare(boards)?;
    /// assert!(rows[1].difference.is_some_and(|difference| difference.value > 0.0 && difference.is_clear()));
    /// # Ok::<(), snakesim::Error>(())
    /// ```
    pub fn compare(self, boards: impl IntoIterator<Item = Board>) -> Result<Vec<Compared>> {
        let variants = boards
            .into_iter()
            .map(|board| Variant::new(&board.name.clone(), Game::new(board)));
        compare(
            variants.collect(),
            self.checked_sampling()?,
            None,
            self.monitor,
        )
    }

    /// How often each snake and ladder is met, and what taking it away changes.
    ///
    /// ```
    /// # let game = snakesim::Game::new(snakesim::read_board("classic")?.board)?;
    /// let impact = snakesim::Study::new().impact(&game)?;
    /// assert_eq!(impact.rows[0].jump.from, 80);
    /// # Ok::<(), snakesim::Error>(())
    /// ```
    pub fn impact(self, game: &Game) -> Result<Impact> {
        let usual = Sampling {
            games: DEFAULT_GAMES,
            seed: 0,
            kernel: None,
            stream: None,
        };
        impact(
            game,
            self.checked_sampling()?.unwrap_or(usual),
            self.monitor,
        )
    }

    /// Every snake or ladder that could be added between these squares, least mean first. Refuses
    /// so many that they would take minutes.
    ///
    /// ```
    /// # let game = snakesim::Game::new(snakesim::read_board("classic")?.board)?;
    /// let best = snakesim::Study::new().candidates(&game, 40..=50, 1..=100)?[0];
    /// assert_eq!((best.from, best.to), (46, 100));
    /// # Ok::<(), snakesim::Error>(())
    /// ```
    pub fn candidates(
        self,
        game: &Game,
        from: RangeInclusive<u32>,
        to: RangeInclusive<u32>,
    ) -> Result<Vec<NewJump>> {
        Ok(candidates(game, from, to, self.monitor)?.rows)
    }

    /// Figures for each square, with the chance of being there `after` so many turns if that is
    /// given.
    ///
    /// ```
    /// # let game = snakesim::Game::new(snakesim::read_board("classic")?.board)?;
    /// let all = snakesim::Study::new().squares(&game, Some(10))?;
    /// assert_eq!((all.squares[0].fewest_turns, all.route()), (Some(7), Some("1,1,6,6,1,6,6")));
    /// # Ok::<(), snakesim::Error>(())
    /// ```
    pub fn squares(self, game: &Game, after: Option<u64>) -> Result<Squares> {
        squares(game, after, self.monitor)
    }

    /// Tests the turns to win of games that were played some other way, and looks for the slip if
    /// they disagree.
    ///
    /// ```
    /// # let game = snakesim::Game::new(snakesim::read_board("classic")?.board)?;
    /// let turns = (0..2000).map(|seed| snakesim::Play::seeded(&game, seed).count() as u64);
    /// assert!(snakesim::Study::new().verify(&game, turns)?.agrees);
    /// # Ok::<(), snakesim::Error>(())
    /// ```
    pub fn verify(self, game: &Game, turns: impl IntoIterator<Item = u64>) -> Result<Verdict> {
        let mut counts = BTreeMap::new();
        for turns in turns {
            *counts.entry(turns).or_default() += 1;
        }
        let mut verdict = self.verify_counts(game, &counts)?;
        self.find_slips(game, &counts, &mut verdict)?;
        Ok(verdict)
    }

    /// The first half of [`Study::verify`], which is quick: the verdict, with no slips tried.
    /// `counts` has the games that were won in each number of turns.
    pub fn verify_counts(self, game: &Game, counts: &BTreeMap<u64, u64>) -> Result<Verdict> {
        verify(game, counts, self.monitor)
    }

    /// The second half: adds the slips that fit those games to their verdict. It takes some seconds
    /// at most, and on a large board leaves some slips untried.
    pub fn find_slips(
        self,
        game: &Game,
        counts: &BTreeMap<u64, u64>,
        verdict: &mut Verdict,
    ) -> Result<()> {
        find_slips(game, counts, verdict, self.monitor)
    }

    /// Holds each move of a [`GameLog`](crate::GameLog) against the rules.
    pub fn verify_moves(self, game: &Game, log: &[LoggedMove]) -> Result<MoveVerdict> {
        verify_moves(game, log)
    }

    /// Searches for a layout, and gives the best that it finds in the time, or before it is
    /// cancelled.
    ///
    /// ```
    /// let mut spec = snakesim::DesignSpec::new(snakesim::Board::default());
    /// (spec.snakes, spec.ladders, spec.targets.mean) = (5, 5, Some(30.0));
    /// let found = snakesim::Study::new().design(&spec, std::time::Duration::from_secs(600))?.unwrap();
    /// assert!(found.meets_targets() && (found.mean - 30.0).abs() <= 0.01);
    /// # Ok::<(), snakesim::Error>(())
    /// ```
    pub fn design(self, spec: &DesignSpec, time: Duration) -> Result<Option<Designed>> {
        let board = Game::allowing_trapped_start(spec.board.clone())?
            .board()
            .clone();
        let deadline = Instant::now() + time.min(Duration::from_secs(1_000_000_000));
        design(
            &DesignSpec {
                board,
                ..spec.clone()
            },
            deadline,
            self.monitor,
            |_| {},
        )
    }

    fn checked_sampling(self) -> Result<Option<Sampling>> {
        match self.sampling {
            Some(Sampling { games, .. }) if !(1..=MAX_GAMES).contains(&games) => Err(
                Error::refused(format!("cannot play {games} games"), "ask for 1 to 10^15"),
            ),
            sampling => Ok(sampling),
        }
    }
}
