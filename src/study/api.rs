//! Offers the studies to a Rust program, as methods of [`Study`].

use super::candidates::{Candidates, NewJump, candidates};
use super::compare::{Compared, compare};
use super::design::{DesignSpec, Designed, design};
use super::impact::{Impact, impact};
use super::minutes;
use super::race::{Race, RaceRecord, RaceSpec, race};
use super::sampling::Sampling;
use super::squares::{self, Squares};
use super::sweep::Variant;
use super::verify::{MoveVerdict, Verdict, find_mistakes, verify, verify_moves};
use crate::error::Result;
use crate::exact::{self, Budget, Matrix, Request, Route};
use crate::figures::{Extras, Figures};
use crate::game::{Board, Game};
use crate::input::LoggedMove;
use crate::monitor::Monitor;
use crate::simulate::{DEFAULT_GAMES, Run, check_games};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::time::Duration;
use web_time::Instant;

/// Asks questions of boards, on the current [`rayon`] thread pool. The answers are exact unless it
/// says otherwise.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Study<'m> {
    sampling: Option<Sampling>,
    extras: Option<&'m Extras>,
    racing: Option<RaceSpec>,
    monitor: &'m Monitor,
}

impl Default for Study<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'m> Study<'m> {
    /// A study that solves its games, and has no monitor.
    pub fn new() -> Self {
        Self {
            sampling: None,
            extras: None,
            racing: None,
            monitor: Monitor::none(),
        }
    }

    /// Makes [`Study::compare`] play `games` games of each board, and [`Study::impact`] where it
    /// cannot solve them. Board `n`, from 0, is played with the seed plus `n`.
    pub fn simulated(self, games: u64, seed: u64) -> Self {
        self.sampling(Sampling::new(games, seed))
    }

    /// Simulates as the [`Sampling`] says, which can also choose the kernel.
    pub fn sampling(self, sampling: Sampling) -> Self {
        Self {
            sampling: Some(sampling),
            ..self
        }
    }

    /// Adds these extras to all the [`Figures`] that the study gives.
    pub fn extras(self, extras: &'m Extras) -> Self {
        Self {
            extras: Some(extras),
            ..self
        }
    }

    /// Makes [`Study::compare`] also race each board, with the seed plus its place from 0.
    pub fn racing(self, spec: RaceSpec) -> Self {
        Self {
            racing: Some(spec),
            ..self
        }
    }

    /// Lets another thread follow the work and cancel it.
    pub fn monitor(self, monitor: &'m Monitor) -> Self {
        Self { monitor, ..self }
    }

    /// Every figure of a game, as [`solve`](crate::solve) gives them. Minutes that cannot be solved
    /// are simulated.
    pub fn solve(self, game: &Game) -> Result<Figures> {
        let request = Request::new(&self.wanted());
        let mut figures = exact::solve_with(game, &request, &mut Budget::ample(self.monitor))?;
        if minutes::lacks_any(&figures) {
            minutes::simulate(&mut figures, game, DEFAULT_GAMES, 0, self.monitor)?;
        }
        Ok(figures)
    }

    /// The figures of a run. Minutes that its counts do not give come from games played again with
    /// its seed, unless the study is cancelled.
    pub fn figures_of(self, run: &Run) -> Figures {
        let mut figures = run.figures_with(&self.wanted());
        if minutes::lacks_any(&figures) {
            let seed = run.parts()[0].seed;
            // An interrupted run still has a report, without those minutes.
            let _ = minutes::simulate(&mut figures, run.game(), run.games(), seed, self.monitor);
        }
        figures
    }

    /// The mean turns to win as a ratio of integers such as `216/91`, or `None` if no game
    /// finishes. Refuses one that would take minutes.
    pub fn mean_fraction(self, game: &Game) -> Result<Option<String>> {
        let mean = exact::mean_fraction(game, self.monitor)?;
        Ok(mean.map(|mean| format!("{}/{}", mean.numer(), mean.denom())))
    }

    /// The chance of each step that a lone token can make in one turn.
    pub fn matrix(self, game: &Game, with_fractions: bool) -> Result<Matrix> {
        exact::matrix(game, with_fractions, Budget::ample(self.monitor))
    }

    /// A shortest game of the first seat's token alone, unless that begins on a trap.
    pub fn shortest_game(self, game: &Game) -> Result<Option<Route>> {
        exact::squares::shortest_game(game, Budget::ample(self.monitor))
    }

    /// Sets boards side by side, in their order. One that cannot be played keeps its place, with
    /// the reason.
    ///
    /// ```
    /// let read = |name| snakesim::read_board(name).unwrap().board;
    /// let boards = ["classic", "four-and-four"].map(read);
    /// let rows = snakesim::Study::new().simulated(100_000, 7).compare(boards)?;
    /// let difference = rows[1].difference.unwrap();
    /// assert!(difference.value > 0.0 && difference.is_clear());
    /// # Ok::<(), snakesim::Error>(())
    /// ```
    pub fn compare(self, boards: impl IntoIterator<Item = Board>) -> Result<Vec<Compared>> {
        let variants = boards.into_iter().map(|board| Variant {
            meta: board.meta.clone(),
            ..Variant::new(&board.name.clone(), Game::new(board))
        });
        self.compare_variants(variants.collect())
    }

    /// Sets the rows of a [`Sweep`](crate::Sweep) side by side, as [`Study::compare`] does boards.
    pub fn compare_variants(self, variants: Vec<Variant>) -> Result<Vec<Compared>> {
        compare(
            variants,
            self.checked_sampling()?,
            self.racing,
            &self.wanted(),
            self.monitor,
        )
    }

    /// The course of many games: lead changes, comebacks, and the jumps that long games meet.
    /// If it is cancelled, it gives the games so far, if there are any.
    ///
    /// ```
    /// use snakesim::{Game, Measure, Player, RaceSpec, Study};
    ///
    /// let mut board = snakesim::read_board("classic")?.board;
    /// board.players = Player::numbered(4);
    /// let race = Study::new().race(&Game::new(board)?, RaceSpec::new(20_000, 7))?;
    /// assert!((race.mean(Measure::LeadChanges).unwrap() - 3.75).abs() < 0.1);
    /// # Ok::<(), snakesim::Error>(())
    /// ```
    pub fn race(self, game: &Game, spec: RaceSpec) -> Result<Race> {
        self.monitor.expect_games(spec.games);
        race(game, spec, self.monitor, None)
    }

    /// Plays a [`Study::race`], and shows every game to `each`, some at a time and in order.
    pub fn race_recording(
        self,
        game: &Game,
        spec: RaceSpec,
        mut each: impl FnMut(&[RaceRecord]) -> Result<()>,
    ) -> Result<Race> {
        self.monitor.expect_games(spec.games);
        race(game, spec, self.monitor, Some(&mut each))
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
        let usual = Sampling::new(DEFAULT_GAMES, 0);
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
        Ok(self.rank_candidates(game, from, to)?.rows)
    }

    /// The [`Study::candidates`], with the mean of the board as it is.
    pub fn rank_candidates(
        self,
        game: &Game,
        from: RangeInclusive<u32>,
        to: RangeInclusive<u32>,
    ) -> Result<Candidates> {
        candidates(game, from, to, self.monitor)
    }

    /// Figures for each square, with the chance of being there after `after` turns, if that is
    /// given.
    ///
    /// ```
    /// # let game = snakesim::Game::new(snakesim::read_board("classic")?.board)?;
    /// let all = snakesim::Study::new().squares(&game, Some(10))?;
    /// assert_eq!((all.squares[0].fewest_turns, all.route()), (Some(7), Some("1,1,6,6,1,6,6")));
    /// # Ok::<(), snakesim::Error>(())
    /// ```
    pub fn squares(self, game: &Game, after: Option<u64>) -> Result<Squares> {
        squares::squares(game, after, self.monitor)
    }

    /// Tests the turns to win of games that were played some other way, and looks for the mistake if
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
        let mut verdict = verify(game, &counts, self.monitor)?;
        find_mistakes(game, &counts, &mut verdict, self.monitor)?;
        Ok(verdict)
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
    /// let time = std::time::Duration::from_secs(600);
    /// let found = snakesim::Study::new().design(&spec, time)?.unwrap();
    /// assert!(found.meets_targets() && (found.mean - 30.0).abs() <= 0.01);
    /// # Ok::<(), snakesim::Error>(())
    /// ```
    pub fn design(self, spec: &DesignSpec, time: Duration) -> Result<Option<Designed>> {
        self.design_with(spec, time, |_| {})
    }

    /// Searches as [`Study::design`] does, and shows each better board to `improved`.
    pub fn design_with(
        self,
        spec: &DesignSpec,
        time: Duration,
        improved: impl FnMut(&Designed),
    ) -> Result<Option<Designed>> {
        let game = Game::allowing_trapped_start(spec.board.clone())?;
        let mut spec = spec.clone();
        spec.board = game.board().clone();
        // Adding `Duration::MAX` to an instant would overflow.
        let deadline = Instant::now() + time.min(Duration::from_secs(1_000_000_000));
        design(&spec, deadline, self.monitor, improved)
    }

    fn wanted(self) -> Extras {
        self.extras.cloned().unwrap_or_default()
    }

    fn checked_sampling(self) -> Result<Option<Sampling>> {
        if let Some(sampling) = self.sampling {
            check_games(sampling.games)?;
        }
        Ok(self.sampling)
    }
}
