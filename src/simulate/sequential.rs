//! One game after another, for the games that do not fit the lanes.

use super::sampler::Sampler;
use super::stream::{Batch, Generators};
use super::tally::Tally;
use crate::error::Result;
use crate::game::{Game, MAX_ROLLS, Sitting};

/// Rolls between looks at the stop flag within one game. It divides `MAX_ROLLS`.
const POLL: u64 = 256;

pub fn play(sampler: &Sampler, batch: Batch) -> Result<Tally> {
    let (game, mut generator) = (batch.game, batch.generators().next_generator());
    let (mut sitting, mut tally) = (Sitting::new(game), Tally::new(game));
    let mut landings = vec![0; game.table().len()];
    for _ in 0..batch.games {
        while sitting.ending.is_none() {
            if sitting.rolls % POLL == 0 {
                batch.go_on(sitting.rolls >= MAX_ROLLS)?;
            }
            let (step, _) = sitting.play(sampler.roll(game, &mut generator));
            landings[step.reach as usize] += 1;
        }
        tally.add_game(&sitting);
        sitting.restart();
    }
    tally.add_landings(game, &landings);
    Ok(tally)
}

/// Roughly the rolls in a game, from a few played with a fixed seed. It is the same on every machine.
pub fn pilot(game: &Game, sampler: &Sampler) -> u64 {
    const ROLLS: u64 = 1 << 16;
    const GAMES: u64 = 64;
    let (mut sitting, mut generator) = (Sitting::new(game), Generators::new(0, u64::MAX).next_generator());
    let (mut rolls, mut games) = (0, 0);
    while rolls < ROLLS && games < GAMES {
        sitting.play(sampler.roll(game, &mut generator));
        rolls += 1;
        if sitting.ending.is_some() {
            games += 1;
            sitting.restart();
        }
    }
    rolls / games.max(1)
}
