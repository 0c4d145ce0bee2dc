//! Plays the batches that a run lacks, in order.

use super::batch::Batch;
use super::engine::{Engine, Output};
use super::in_start_order::InStartOrder;
use super::kernel::Kernel;
use super::replay::GameRecord;
use super::run::Run;
use super::tally::Tally;
use crate::error::Result;
use std::ops::ControlFlow;

/// A simulation under way, from [`Simulation::start`](crate::Simulation::start) or
/// [`Simulation::resume`](crate::Simulation::resume). It keeps its games if it is cancelled.
///
/// ```
/// use snakesim::{Game, Run, Simulation};
/// use std::ops::ControlFlow;
///
/// let game = Game::new(snakesim::read_board("classic")?.board)?;
/// let simulation = Simulation::new(&game).games(1_000_000).seed(7);
///
/// // Stop after the first batch, and save it.
/// let mut runner = simulation.start()?;
/// runner.play_with(|_| ControlFlow::Break(()))?;
/// assert!(!runner.run().is_complete());
/// let saved = runner.run().to_json();
///
/// let mut runner = simulation.resume(Run::from_json(saved)?)?;
/// runner.play()?;
/// assert_eq!(runner.run().figures(), simulation.run()?);
/// # Ok::<(), snakesim::Error>(())
/// ```
pub struct Runner<'g> {
    pub(super) engine: Engine<'g>,
    pub(super) run: Run,
    pub(super) is_repeatable: bool,
    pub(super) missed_precision: Option<f64>,
}

impl Runner<'_> {
    /// The games so far.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// The same, to keep.
    pub fn into_run(self) -> Run {
        self.run
    }

    /// The kernel that plays them, or `None` if the game is off the vector lanes, on the general
    /// engine.
    pub fn kernel(&self) -> Option<Kernel> {
        self.engine.uses_lanes().then_some(self.engine.kernel)
    }

    /// Roughly how many rolls are still to be played.
    pub fn rolls_left(&self) -> f64 {
        self.run.parts[0].games_missing() as f64 * self.engine.plan.rolls_per_game as f64
    }

    /// Whether it will reach the counts of an unbroken run with its seed. It will not if an earlier
    /// version began the run and played this game in another way. The sample is sound all the same.
    pub fn is_repeatable(&self) -> bool {
        self.is_repeatable
    }

    /// The precision that was asked for, if the games ran out before it was reached.
    pub fn missed_precision(&self) -> Option<f64> {
        self.missed_precision
    }

    /// Plays the games that are left.
    pub fn play(&mut self) -> Result<()> {
        self.play_with(|_| ControlFlow::Continue(()))
    }

    /// The same, showing the run to `each` whenever it gains a batch of games. That may save it, or
    /// stop it.
    pub fn play_with(&mut self, mut each: impl FnMut(&Run) -> ControlFlow<()>) -> Result<()> {
        let play = |engine: &Engine, batch: Batch| Ok((engine.play(batch)?, ()));
        self.drive(Output::Tallies, play, |run, ()| Ok(each(run)))
    }

    /// Plays far more slowly, and has `write` describe every game. `each` gets a batch's text, in
    /// the order in which its games began.
    pub fn play_recording(
        &mut self,
        write: impl Fn(&mut Vec<u8>, &GameRecord) + Sync,
        each: impl FnMut(&Run, Vec<u8>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let replay = |engine: &Engine, batch: Batch| {
            let mut text = Vec::new();
            let mut waiting = InStartOrder::default();
            let games_before = batch.index * engine.plan.batch_games;
            let tally = engine.replay(batch, &mut |game| {
                for record in waiting.add(game.number, game.record(games_before)) {
                    write(&mut text, &record);
                }
            })?;
            Ok((tally, text))
        };
        self.drive(Output::Bulky, replay, each)
    }

    fn drive<T: Send>(
        &mut self,
        output: Output,
        play: impl Fn(&Engine, Batch) -> Result<(Tally, T)> + Sync,
        mut each: impl FnMut(&Run, T) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let engine = &self.engine;
        let run = &mut self.run;
        let part = run.parts[0].clone();
        if part.precision.is_none() {
            engine.monitor.expect_games(part.games_missing());
        }
        let seed = if self.is_repeatable {
            part.seed
        } else {
            part.fresh_seed()
        };
        let batches = part
            .missing()
            .into_iter()
            .flatten()
            .map(|index| engine.batch(seed, part.batched_games(), index));
        let take = |batch: Batch, (tally, more)| {
            run.tally.add(&tally);
            run.parts[0].add_batches(batch.index..batch.index + 1);
            let is_precise = run.settle_if_precise();
            let flow = each(run, more)?;
            Ok(if is_precise {
                ControlFlow::Break(())
            } else {
                flow
            })
        };
        engine.in_order(batches, output, |batch| play(engine, batch), take)?;
        if run.is_complete() {
            self.missed_precision = run.parts[0].precision.take();
        }
        Ok(())
    }
}
