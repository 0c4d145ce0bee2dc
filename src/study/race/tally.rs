//! Plays batches of games one roll at a time, and counts their courses.
//!
//! The size of a batch and the order of its draws decide the figures for a seed, so neither may
//! change.

use super::course::{Course, MEASURES, Measure};
use super::field::{Field, Outcome};
use crate::error::Result;
use crate::game::{Ending, Game, Offset};
use crate::monitor::Monitor;
use crate::named::Named;
use crate::simulate::batch::{Batch, ProgressReporter};
use crate::simulate::{DRAWN, Histogram, Sampler, set_bits};
use rand_xoshiro::Xoshiro256PlusPlus;

pub const BATCH_GAMES: u64 = 2048;

/// What the seed is XORed with, so that a race is independent of a run with the same seed.
const KEY_MASK: u64 = 0x2545_f491_4f6c_dd1d;

/// How one game of a race went.
#[derive(Clone, Copy, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct RaceRecord {
    /// Its place among the games, from 1.
    pub number: u64,
    /// How it ended.
    pub ending: Ending,
    /// The winner's seat from 1, the turns to win, and the measures.
    pub win: Option<(usize, u64, Course)>,
}

/// Counts over finished games, in whole numbers so that they add up in any order.
#[derive(Clone, Default)]
pub struct RaceTally {
    pub stuck: u64,
    pub capped: u64,
    pub turns: Histogram,
    pub measures: [Histogram; MEASURES],
    pub long_games: u64,
    pub jumps: Vec<JumpTally>,
}

/// Over the games in which a jump was taken.
#[derive(Clone, Copy, Default)]
pub struct JumpTally {
    pub games: u64,
    pub long_games: u64,
    pub turns: u128,
}

impl RaceTally {
    pub fn new(game: &Game) -> Self {
        Self {
            jumps: vec![JumpTally::default(); game.jumps().len()],
            ..Self::default()
        }
    }

    pub fn games(&self) -> u64 {
        self.turns.total() + self.stuck + self.capped
    }

    pub fn add(&mut self, other: &Self) {
        self.stuck += other.stuck;
        self.capped += other.capped;
        self.long_games += other.long_games;
        self.turns.add_all(&other.turns);
        for (ours, theirs) in self.measures.iter_mut().zip(&other.measures) {
            ours.add_all(theirs);
        }
        for (ours, theirs) in self.jumps.iter_mut().zip(&other.jumps) {
            ours.games += theirs.games;
            ours.long_games += theirs.long_games;
            ours.turns += theirs.turns;
        }
    }

    fn add_win(&mut self, turns: u64, course: &Course, is_long: bool, met: &[u64]) {
        self.turns.add(turns, 1);
        self.long_games += u64::from(is_long);
        for &measure in Measure::ALL {
            if let Some(value) = course.get(measure) {
                self.measures[measure as usize].add(value, 1);
            }
        }
        for (jumps, &word) in self.jumps.chunks_mut(64).zip(met) {
            for bit in set_bits(word) {
                let jump = &mut jumps[bit];
                jump.games += 1;
                jump.long_games += u64::from(is_long);
                jump.turns += u128::from(turns);
            }
        }
    }
}

/// A game made ready for races.
pub struct Track<'g> {
    game: &'g Game,
    sampler: Sampler,

    /// A game of more turns than this is a long one.
    longer_than: u64,
}

impl<'g> Track<'g> {
    pub fn new(game: &'g Game, longer_than: Option<u64>) -> Self {
        Self {
            game,
            sampler: Sampler::new(game),

            longer_than: longer_than.unwrap_or(u64::MAX),
        }
    }

    pub fn batches<'a>(
        &'a self,
        games: u64,
        seed: u64,
        monitor: &'a Monitor,
    ) -> impl Iterator<Item = Batch<'a>> {
        (0..games.div_ceil(BATCH_GAMES)).map(move |index| Batch {
            game: self.game,
            seed: seed ^ KEY_MASK,
            index,
            games: BATCH_GAMES.min(games - index * BATCH_GAMES),
            monitor,
        })
    }

    /// Plays a batch, and shows each game to `each`.
    pub fn play(&self, batch: Batch, each: &mut dyn FnMut(RaceRecord)) -> Result<RaceTally> {
        let mut tally = RaceTally::new(self.game);
        let mut field = Field::new(self.game);
        let mut rolls = Rolls::new(&self.sampler, batch);
        for played in 1..=batch.games {
            let number = batch.index * BATCH_GAMES + played;
            let Some(outcome) = field.play(&mut rolls) else {
                break;
            };
            rolls.end_game();
            match outcome {
                Outcome::Won(turn, course) => {
                    tally.add_win(
                        turn.round,
                        &course,
                        turn.round > self.longer_than,
                        field.met(),
                    );
                    each(RaceRecord {
                        number,
                        ending: Ending::Finished,
                        win: Some((turn.seat + 1, turn.round, course)),
                    });
                }
                Outcome::Unwon(ending) => {
                    tally.stuck += u64::from(ending == Ending::Stuck);
                    tally.capped += u64::from(ending == Ending::Capped);
                    each(RaceRecord {
                        number,
                        ending,
                        win: None,
                    });
                }
            }
        }
        rolls.finish()?;
        Ok(tally)
    }

    /// Plays the games on this thread.
    pub fn tally(&self, games: u64, seed: u64, monitor: &Monitor) -> Result<RaceTally> {
        let mut total = RaceTally::new(self.game);
        for batch in self.batches(games, seed, monitor) {
            total.add(&self.play(batch, &mut |_| {})?);
        }
        Ok(total)
    }
}

/// The rolls of a batch. They run out only if it is cancelled, or if one game goes on for ever.
struct Rolls<'a> {
    sampler: &'a Sampler,
    game: &'a Game,
    generator: Xoshiro256PlusPlus,
    drawn: [Offset; DRAWN],
    used: usize,
    reporter: ProgressReporter<'a>,
    unfinished: u64,
    since_an_end: u64,
    status: Result<()>,
}

impl<'a> Rolls<'a> {
    fn new(sampler: &'a Sampler, batch: Batch<'a>) -> Self {
        Self {
            sampler,
            game: batch.game,
            generator: batch.generators().next_generator(),
            drawn: [0; DRAWN],
            used: DRAWN,
            reporter: batch.reporter(),
            unfinished: batch.games,
            since_an_end: 0,
            status: Ok(()),
        }
    }

    #[cold]
    fn draw(&mut self) -> Option<()> {
        self.since_an_end += DRAWN as u64;
        self.status = self
            .reporter
            .report(self.unfinished, DRAWN as u64, self.since_an_end);
        self.status.as_ref().ok()?;
        self.sampler
            .fill(self.game, &mut self.generator, &mut self.drawn);
        self.used = 0;
        Some(())
    }

    fn end_game(&mut self) {
        self.unfinished -= 1;
        self.since_an_end = 0;
    }

    fn finish(mut self) -> Result<()> {
        self.status?;
        self.reporter.report(0, 0, 0)
    }
}

impl Iterator for Rolls<'_> {
    type Item = Offset;

    #[inline(always)]
    fn next(&mut self) -> Option<Offset> {
        if self.used >= DRAWN {
            self.draw()?;
        }
        self.used += 1;
        Some(self.drawn[self.used - 1])
    }
}
