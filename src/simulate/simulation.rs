//! What to play, and the checks before a run begins or goes on.

use super::{Engine, Kernel, Part, Run, Runner, STREAM, Shard, Tally};
use crate::error::{Error, ErrorKind, Result};
use crate::exact::{self, Budget};
use crate::figures::Figures;
use crate::game::Game;
use crate::monitor::Monitor;
use crate::numbers::MAX_GAMES;

/// How many games are played unless a number is given.
pub const DEFAULT_GAMES: u64 = 1_000_000;

pub fn check_games(games: u64) -> Result<()> {
    if (1..=MAX_GAMES).contains(&games) {
        return Ok(());
    }
    Err(Error::refused(
        format!("cannot play {games} games"),
        "ask for 1 to 10^15",
    ))
}

/// Many games of one board, played on the current [`rayon`] thread pool.
///
/// Within a version of this crate, the same game, seed and number of games give the same figures
/// on any processor, kernel and number of threads.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Simulation<'g> {
    game: &'g Game,
    // Each is `None` until it is given, so that a resumed run keeps its own.
    games: Option<u64>,
    pub(crate) seed: Option<u64>,
    pub(crate) kernel: Option<Kernel>,
    pub(crate) precision: Option<f64>,
    pub(crate) shard: Option<Shard>,
    monitor: &'g Monitor,
}

impl<'g> Simulation<'g> {
    /// A million games with seed 0, on the fastest kernel.
    pub fn new(game: &'g Game) -> Self {
        let monitor = Monitor::none();
        Self {
            game,
            games: None,
            seed: None,
            kernel: None,
            precision: None,
            shard: None,
            monitor,
        }
    }

    /// How many games to play, from 1 to 10^15.
    pub fn games(self, games: u64) -> Self {
        Self {
            games: Some(games),
            ..self
        }
    }

    /// The seed of the dice.
    pub fn seed(self, seed: u64) -> Self {
        Self {
            seed: Some(seed),
            ..self
        }
    }

    /// The kernel to use, where the game fits it.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self {
            kernel: Some(kernel),
            ..self
        }
    }

    /// Plays until the 95% interval of the mean is this narrow on each side. The number of games is
    /// then a limit.
    ///
    /// ```
    /// # let game = snakesim::Game::new(snakesim::read_board("classic")?.board)?;
    /// let figures = snakesim::Simulation::new(&game).precision(0.05).run()?;
    /// assert!(1.96 * figures.turns.mean_se.unwrap() <= 0.05);
    /// # Ok::<(), snakesim::Error>(())
    /// ```
    pub fn precision(self, margin: f64) -> Self {
        Self {
            precision: Some(margin),
            ..self
        }
    }

    /// Plays only piece `index`, from 1, of the games split into `of` pieces, for [`Run::merge`] to
    /// add up.
    pub fn shard(self, index: u64, of: u64) -> Self {
        Self {
            shard: Some(Shard { index, of }),
            ..self
        }
    }

    /// Lets another thread follow the games and cancel them.
    pub fn monitor(self, monitor: &'g Monitor) -> Self {
        Self { monitor, ..self }
    }

    /// Plays the games. Refuses a kernel that the processor lacks, and games that average over a
    /// million turns.
    pub fn run(self) -> Result<Figures> {
        let mut runner = self.start()?;
        runner.play()?;
        Ok(runner.run.figures())
    }

    /// Makes the checks of [`Simulation::run`], and plays nothing yet.
    pub fn start(self) -> Result<Runner<'g>> {
        self.check()?;
        let engine = Engine::new(self.game, self.kernel, self.monitor)?;
        let part = Part {
            seed: self.seed.unwrap_or(0),
            stream: STREAM,
            batch_games: engine.plan.batch_games,
            games: self.games_or(DEFAULT_GAMES),
            shard: self.shard,
            precision: self.precision,
            batches: Vec::new(),
            carried: 0,
        };
        let run = Run {
            game: self.game.clone(),
            parts: vec![part],
            tally: Tally::new(self.game),
        };
        Ok(Runner {
            engine,
            run,
            is_repeatable: true,
            missed_precision: None,
        })
    }

    /// Goes on from a run of the same game. It keeps its seed and shard; more games or a
    /// precision extend it. The run may be from any earlier version.
    pub fn resume(self, mut run: Run) -> Result<Runner<'g>> {
        self.check()?;
        if let Some(cause) = self.difference_from(&run) {
            let remedy =
                "resume with the board and settings that began it, or start afresh somewhere else";
            return Err(ErrorKind::Mismatch.because(cause, remedy));
        }
        let part = &mut run.parts[0];
        let mut engine = Engine::new(self.game, self.kernel, self.monitor)?;
        let is_repeatable = part.is_played_by(&engine.plan);
        // Any engine can play a batch of any size, and shards keep their boundaries this way.
        engine.plan.batch_games = part.batch_games;
        part.precision = self.precision.or(part.precision);
        let games = self.games_or(part.games);
        // Names and labels may have changed.
        run.game = self.game.clone();
        if !run.settle_if_precise() {
            let same_engine = if is_repeatable { Some(&engine) } else { None };
            run.retarget(games, same_engine)?;
        }
        Ok(Runner {
            engine,
            run,
            is_repeatable,
            missed_precision: None,
        })
    }

    /// Why this cannot go on from that run, in words.
    pub(crate) fn difference_from(&self, run: &Run) -> Option<String> {
        let [part] = &run.parts[..] else {
            return Some("it pools runs of several seeds; resume each of those instead".into());
        };
        let name = |shard: Option<Shard>| {
            shard.map_or("the whole run".into(), |shard| format!("shard {shard}"))
        };
        if let Some(difference) = run.other_game_than(self.game) {
            return Some(difference);
        }
        if let Some(seed) = self.seed
            && seed != part.seed
        {
            return Some(format!("its seed is {}, not {seed}", part.seed));
        }
        if (self.shard.is_some() || self.precision.is_some()) && self.shard != part.shard {
            return Some(format!(
                "it is {}, not {}",
                name(part.shard),
                name(self.shard)
            ));
        }
        None
    }

    fn games_or(&self, otherwise: u64) -> u64 {
        self.games.unwrap_or(if self.precision.is_some() {
            MAX_GAMES
        } else {
            otherwise
        })
    }

    fn check(&self) -> Result<()> {
        check_games(self.games.unwrap_or(DEFAULT_GAMES))?;
        if let Some(shard) = self.shard
            && !shard.exists()
        {
            let cause = format!("there is no shard {shard}");
            return Err(Error::refused(cause, "number the shards from 1"));
        }
        let Some(margin) = self.precision else {
            return Ok(());
        };
        if margin.is_nan() || margin <= 0.0 {
            let cause = format!("no interval is as narrow as {margin}");
            return Err(Error::refused(cause, "give a `precision` above 0"));
        }
        if self.shard.is_some() {
            let cause = "a shard cannot know how precise the whole run is";
            return Err(Error::refused(
                cause,
                "give `games` in place of `precision`",
            ));
        }
        let mut budget = Budget::new(50_000_000, self.monitor);
        if let Ok(None) = exact::mean_with(self.game, &mut budget) {
            let cause = "no game here finishes, so there is no mean to be precise about";
            let remedy = "raise `max_turns`, or leave out `precision`";
            return Err(Error::refused(cause, remedy));
        }
        Ok(())
    }
}
