//! One game after another, for the games that do not fit the lanes.

use super::sampler::{DRAWN, Sampler};
use super::stream::{Batch, Generators};
use super::tally::Tally;
use crate::error::Result;
use crate::game::{Game, MAX_ROLLS, Sitting, Skimmer};

pub fn play(sampler: &Sampler, batch: Batch) -> Result<Tally> {
    let (game, mut generator) = (batch.game, batch.generators().next_generator());
    let (mut sitting, mut tally) = (Sitting::new(game), Tally::new(game));
    let (mut skimmer, mut rolls) = (Skimmer::new(game), [game.rolls()[0].0; DRAWN]);
    let (mut used, mut games) = (DRAWN, 0);
    while games < batch.games {
        if used == DRAWN {
            batch.go_on(sitting.rolls >= MAX_ROLLS)?;
            sampler.fill(game, &mut generator, &mut rolls);
            used = 0;
        }
        used += skimmer.play_on(&mut sitting, &rolls[used..]);
        if sitting.ending.is_some() {
            tally.add_game(&sitting);
            sitting.restart();
            games += 1;
        }
    }
    tally.add_landings(game, &skimmer.landings);
    Ok(tally)
}

/// Roughly the rolls in a game, from a few played with a fixed seed. It is the same on every machine.
pub fn pilot(game: &Game, sampler: &Sampler) -> u64 {
    const ROLLS: usize = 1 << 16;
    const GAMES: u64 = 64;
    let (mut sitting, mut rolls, mut games) = (Sitting::new(game), 0, 0);
    for roll in sampler.rolls(game, Generators::new(0, u64::MAX).next_generator()).take(ROLLS) {
        sitting.play(roll);
        rolls += 1;
        if sitting.ending.is_some() {
            games += 1;
            sitting.restart();
        }
        if games == GAMES {
            break;
        }
    }
    rolls / games.max(1)
}
