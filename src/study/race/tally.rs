//! Plays batches of games on the general engine, and counts their courses.

use super::course::{Course, MEASURES, Measure};
use super::marshal::{Marshal, Raced};
use crate::error::Result;
use crate::game::{Ending, Game, Offset};
use crate::monitor::Monitor;
use crate::named::Named;
use crate::simulate::batch::Batch;
use crate::simulate::general::{self, Draws, Layout, Moves};
use crate::simulate::{Histogram, InStartOrder, Kernel};

/// A seed's figures depend on it.
const BATCH_GAMES: u64 = 4096;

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
    pub turns: u64,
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

    #[inline(always)]
    fn add_game(&mut self, raced: &Raced, longer_than: u64, won: &mut Won) {
        let Some(course) = raced.course else {
            self.stuck += u64::from(raced.ended.ending == Ending::Stuck);
            self.capped += u64::from(raced.ended.ending == Ending::Capped);
            return;
        };
        let turns = raced.ended.last_turn.round;
        won.turns.push(turns as u32);
        for (words, &word) in won.met.iter_mut().zip(raced.met) {
            words.push(word);
        }
        self.turns.add(turns, 1);
        self.long_games += u64::from(turns > longer_than);
        for &measure in Measure::ALL {
            if let Some(value) = course.get(measure) {
                self.measures[measure as usize].add(value, 1);
            }
        }
    }

    /// Counts the jumps that a batch's games met, a jump at a time, which the compiler vectorises.
    #[inline(always)]
    fn add_jumps(&mut self, won: &Won, longer_than: u64) {
        let longer_than = longer_than.min(u32::MAX.into()) as u32;
        for (index, jump) in self.jumps.iter_mut().enumerate() {
            let mut games = 0;
            let mut long_games = 0;
            let mut all_turns = 0;
            for (&word, &turns) in won.met[index / 32].iter().zip(&won.turns) {
                let is_met = word >> (index % 32) & 1;
                games += is_met;
                long_games += is_met & u32::from(turns > longer_than);
                all_turns += u64::from(turns & is_met.wrapping_neg());
            }
            jump.games += u64::from(games);
            jump.long_games += u64::from(long_games);
            jump.turns += all_turns;
        }
    }
}

/// The games of a batch that were won: their turns, and for each 32 jumps a bit for each that they met.
struct Won {
    turns: Vec<u32>,
    met: Vec<Vec<u32>>,
}

/// A game made ready for races.
pub struct Track<'g> {
    game: &'g Game,
    moves: Moves,
    /// A game of more turns than this is a long one.
    longer_than: u64,
}

impl<'g> Track<'g> {
    pub fn new(game: &'g Game, longer_than: Option<u64>) -> Self {
        Self {
            game,
            moves: Moves::new(game, Layout::of_single_rolls(game)),
            longer_than: longer_than.unwrap_or(u64::MAX),
        }
    }

    pub fn batches<'a>(
        &'a self,
        games: u64,
        seed: u64,
        monitor: &'a Monitor,
    ) -> impl Iterator<Item = Batch<'a>> {
        Batch::all(self.game, seed ^ KEY_MASK, games, BATCH_GAMES, monitor)
    }

    /// Plays a batch. Its games are added to any records, in the order in which they began.
    pub fn play(
        &self,
        batch: Batch,
        mut records: Option<&mut Vec<RaceRecord>>,
    ) -> Result<RaceTally> {
        let mut tally = RaceTally::new(self.game);
        let mut won = Won {
            turns: Vec::new(),
            met: vec![Vec::new(); tally.jumps.len().div_ceil(32)],
        };
        let mut waiting = InStartOrder::default();
        let mut marshal = Marshal::new(
            self.game,
            #[inline(always)]
            |raced: Raced| {
                tally.add_game(&raced, self.longer_than, &mut won);
                if let Some(records) = &mut records {
                    records.extend(waiting.add(raced.ended.number, record(&raced, batch)));
                }
            },
        );
        let draws = Draws::new(&self.moves.sampler, batch, Kernel::best());
        general::play(&self.moves, batch, draws, Kernel::best(), &mut marshal)?;
        Kernel::best().vectorised(
            #[inline(always)]
            || tally.add_jumps(&won, self.longer_than),
        );
        Ok(tally)
    }

    /// Plays the games on this thread.
    pub fn tally(&self, games: u64, seed: u64, monitor: &Monitor) -> Result<RaceTally> {
        let mut total = RaceTally::new(self.game);
        for batch in self.batches(games, seed, monitor) {
            total.add(&self.play(batch, None)?);
        }
        Ok(total)
    }
}

fn record(raced: &Raced, batch: Batch) -> RaceRecord {
    let last = raced.ended.last_turn;
    RaceRecord {
        number: batch.index * BATCH_GAMES + raced.ended.number + 1,
        ending: raced.ended.ending,
        win: raced
            .course
            .map(|course| (last.seat + 1, last.round, course)),
    }
}

/// The course of one game, from its rolls up to the win. Each turn without a roll must have one all
/// the same.
pub fn course_of(game: &Game, rolls: &[Offset]) -> Option<Course> {
    let mut found = None;
    let mut marshal = Marshal::new(game, |raced: Raced| found = raced.course);
    let batch = Batch::all(game, 0, 1, 1, Monitor::none()).next()?;
    // The seats after the winner's pass through the rest of the round.
    let draws = Draws::given([rolls, &vec![0; game.seats()]].concat());
    general::play(
        &Moves::new(game, Layout::Plain),
        batch,
        draws,
        Kernel::best(),
        &mut marshal,
    )
    .ok()?;
    found
}
