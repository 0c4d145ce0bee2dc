//! Plays batches of games on the general engine, and counts their courses.

use super::course::{Course, MEASURES, Measure};
use super::marshal::{Marshal, Raced, Results};
use crate::error::Result;
use crate::game::{Ending, Game, Offset};
use crate::monitor::Monitor;
use crate::named::Named;
use crate::simulate::batch::Batch;
use crate::simulate::general::{self, Draws, Layout, Moves};
use crate::simulate::{Histogram, Kernel};

/// A seed's figures depend on it.
const BATCH_GAMES: u64 = 8192;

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

impl JumpTally {
    fn add(&mut self, other: Self) {
        self.games += other.games;
        self.long_games += other.long_games;
        self.turns += other.turns;
    }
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
            ours.add(*theirs);
        }
    }

    fn add_game(&mut self, raced: &Raced, has_rivals: bool, longer_than: u64) {
        if raced.ending != Ending::Finished {
            self.stuck += u64::from(raced.ending == Ending::Stuck);
            self.capped += u64::from(raced.ending == Ending::Capped);
            return;
        }
        self.turns.add(raced.turns.into(), 1);
        self.long_games += u64::from(u64::from(raced.turns) > longer_than);
        for &measure in Measure::ALL {
            if has_rivals || !measure.needs_rivals() {
                self.measures[measure as usize].add(raced.measures[measure as usize].into(), 1);
            }
        }
    }

    /// Takes eight jumps at a time, and first adds up the games that met the same ones of those.
    fn add_jumps(&mut self, results: &Results, longer_than: u64) {
        for (byte, jumps) in self.jumps.chunks_mut(8).enumerate() {
            let mut of_sets = [JumpTally::default(); 256];
            for (word, raced) in results.met[byte / 4].iter().zip(&results.games) {
                let set = (word >> (byte % 4 * 8)) as u8;
                let turns = u64::from(raced.turns);
                of_sets[usize::from(set)].add(JumpTally {
                    games: 1,
                    long_games: (turns > longer_than).into(),
                    turns,
                });
            }
            for (bit, jump) in jumps.iter_mut().enumerate() {
                for set in (0..256).filter(|set| set >> bit & 1 == 1) {
                    jump.add(of_sets[set]);
                }
            }
        }
    }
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
    pub fn play(&self, batch: Batch, records: Option<&mut Vec<RaceRecord>>) -> Result<RaceTally> {
        let draws = Draws::new(&self.moves, batch, Kernel::best());
        let results = watch(&self.moves, batch, draws)?;
        let mut tally = RaceTally::new(self.game);
        for raced in &results.games {
            tally.add_game(raced, self.game.seats() > 1, self.longer_than);
        }
        tally.add_jumps(&results, self.longer_than);
        if let Some(records) = records {
            for (number, raced) in (batch.index * BATCH_GAMES + 1..).zip(&results.games) {
                let win = |course| (usize::from(raced.winner) + 1, raced.turns.into(), course);
                records.push(RaceRecord {
                    number,
                    ending: raced.ending,
                    win: raced.course(self.game).map(win),
                });
            }
        }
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

fn watch(moves: &Moves, batch: Batch, draws: Draws) -> Result<Results> {
    let mut marshal = Marshal::new(batch.game, batch.games);
    general::play(moves, batch, draws, Kernel::best(), &mut marshal)?;
    Ok(marshal.results)
}

/// The course of one game, from its rolls up to the win. Each turn without a roll must have one all
/// the same.
pub fn course_of(game: &Game, rolls: &[Offset]) -> Option<Course> {
    let batch = Batch::all(game, 0, 1, 1, Monitor::none()).next()?;
    // The seats after the winner's pass through the rest of the round.
    let draws = Draws::given([rolls, &vec![0; game.seats()]].concat());
    let results = watch(&Moves::new(game, Layout::Plain), batch, draws).ok()?;
    results.games[0].course(game)
}
