//! The random numbers of every stream: which generators a batch gets, and exact draws from them.

use crate::error::{Error, Result};
use crate::game::{Game, endless_game};
use rand::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};
use std::sync::atomic::{AtomicBool, Ordering};

/// What SplitMix64 adds to its state for each word, which lets a batch go straight to its own.
const SPLITMIX_STEP: u64 = 0x9e37_79b9_7f4a_7c15;
/// Seventeen generators of four words.
const WORDS_PER_BATCH: u64 = 68;

/// A piece of a run, whose games depend on nothing outside this.
#[derive(Clone, Copy)]
pub struct Batch<'a> {
    pub game: &'a Game,
    /// The seed, as its stream takes it.
    pub key: u64,
    pub index: u64,
    pub games: u64,
    pub stop: &'a AtomicBool,
}

impl Batch<'_> {
    pub fn generators(&self) -> Generators {
        Generators::new(self.key, self.index)
    }

    /// To be called now and then within a batch, which may be long.
    #[inline]
    pub fn check_abort(&self, endless: bool) -> Result<()> {
        match self.stop.load(Ordering::Relaxed) {
            true => Err(Error::Interrupted),
            false if endless => Err(endless_game(self.game)),
            false => Ok(()),
        }
    }
}

/// The generators of one batch, in order.
pub struct Generators(SplitMix64);

impl Generators {
    pub fn new(seed: u64, batch: u64) -> Self {
        let first = SplitMix64::seed_from_u64(seed).next_u64();
        let skipped = batch.wrapping_mul(WORDS_PER_BATCH).wrapping_mul(SPLITMIX_STEP);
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
