//! The random numbers: which generators a batch gets, and exact draws from them.

use crate::error::Result;
use crate::game::{Game, MAX_ROLLS, endless_game};
use crate::monitor::Monitor;
use rand::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

/// What SplitMix64 adds to its state for each word, which lets a batch go straight to its own.
const SPLITMIX_STEP: u64 = 0x9e37_79b9_7f4a_7c15;
/// Seventeen generators of four words.
const WORDS_PER_BATCH: u64 = 68;

/// A piece of a run, whose games depend on nothing outside this.
#[derive(Clone, Copy)]
pub struct Batch<'a> {
    pub game: &'a Game,
    pub seed: u64,
    pub index: u64,
    pub games: u64,
    pub monitor: &'a Monitor,
}

impl<'a> Batch<'a> {
    /// Splits `games` into batches. Only the last can be short.
    pub fn all(
        game: &'a Game,
        seed: u64,
        games: u64,
        batch_games: u64,
        monitor: &'a Monitor,
    ) -> impl Iterator<Item = Self> {
        (0..games.div_ceil(batch_games)).map(move |index| Self {
            game,
            seed,
            index,
            games: batch_games.min(games - index * batch_games),
            monitor,
        })
    }

    pub fn generators(&self) -> Generators {
        Generators::new(self.seed, self.index)
    }

    pub fn reporter(self) -> ProgressReporter<'a> {
        ProgressReporter {
            batch: self,
            unfinished: self.games,
            rolls: 0,
        }
    }
}

/// Keeps the monitor up to date while a batch is played, since one can take minutes.
pub struct ProgressReporter<'a> {
    pub batch: Batch<'a>,
    /// The games that were left when the monitor was last told, and the rolls since.
    unfinished: u64,
    rolls: u64,
}

impl ProgressReporter<'_> {
    /// To be called many times a second, and when no game is left. `rolls` are those since the last
    /// call, roughly, and `longest` those of the longest game in play. The error ends the batch.
    #[inline]
    pub fn report(&mut self, unfinished: u64, rolls: u64, longest: u64) -> Result<()> {
        self.rolls += rolls;
        // Seldom, since every thread writes to the same counts.
        if self.rolls >= 1 << 20 || unfinished == 0 {
            self.batch
                .monitor
                .add_play(self.unfinished - unfinished, self.rolls);
            self.unfinished = unfinished;
            self.rolls = 0;
        }
        self.batch.monitor.check()?;
        if longest < MAX_ROLLS {
            Ok(())
        } else {
            Err(endless_game(self.batch.game))
        }
    }
}

/// The generators of one batch, in order.
pub struct Generators(SplitMix64);

impl Generators {
    pub fn new(seed: u64, batch: u64) -> Self {
        let first = SplitMix64::seed_from_u64(seed).next_u64();
        let skipped = batch
            .wrapping_mul(WORDS_PER_BATCH)
            .wrapping_mul(SPLITMIX_STEP);
        Self(SplitMix64::seed_from_u64(first.wrapping_add(skipped)))
    }

    pub fn next_state(&mut self) -> [u8; 32] {
        let mut state = [0; 32];
        self.0.fill_bytes(&mut state);
        state
    }

    pub fn next_generator(&mut self) -> Xoshiro256PlusPlus {
        Xoshiro256PlusPlus::from_seed(self.next_state())
    }
}

/// One of the items, each with exactly the chance that its weight gives it.
pub fn choose<T: Copy>(generator: &mut Xoshiro256PlusPlus, weighted: &[(T, u128)]) -> T {
    let total: u128 = weighted.iter().map(|(_, weight)| weight).sum();
    loop {
        let bits = u128::from(generator.next_u64()) << 64 | u128::from(generator.next_u64());
        let mut draw = bits >> total.leading_zeros();
        for &(item, weight) in weighted {
            match draw.checked_sub(weight) {
                Some(rest) => draw = rest,
                None => return item,
            }
        }
    }
}
