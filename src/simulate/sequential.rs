//! One game after another, for the games that do not fit the lanes.

use super::sampler::{DRAWN, Sampler};
use super::stream::{Batch, Generators};
use super::tally::Tally;
use crate::error::Result;
use crate::game::{Game, GameState, MAX_ROLLS, Skimmer, endless_game};

pub fn play(sampler: &Sampler, batch: Batch) -> Result<Tally> {
    let (game, mut generator) = (batch.game, batch.generators().next_generator());
    let (mut state, mut tally) = (GameState::new(game), Tally::new(game));
    let (mut skimmer, mut rolls) = (Skimmer::new(game), [game.rolls()[0].0; DRAWN]);
    let (mut used, mut games) = (DRAWN, 0);
    while games < batch.games {
        if used == DRAWN {
            batch.check_abort(state.rolls >= MAX_ROLLS)?;
            sampler.fill(game, &mut generator, &mut rolls);
            used = 0;
        }
        used += skimmer.play_on(&mut state, &rolls[used..]);
        if state.ending.is_some() {
            tally.add_game(&state);
            state.restart();
            games += 1;
        }
    }
    tally.add_landings(game, &skimmer.landings);
    Ok(tally)
}

/// Roughly the rolls in a game, from a few played with a fixed seed. It is the same on every machine.
/// The first is played to its end, since a game without one shows far sooner here than in 512 lanes.
pub fn pilot(game: &Game, sampler: &Sampler) -> Result<u64> {
    const ROLLS: u64 = 1 << 16;
    const GAMES: u64 = 64;
    let (mut state, mut games) = (GameState::new(game), 0);
    for (rolls, roll) in (1..MAX_ROLLS).zip(sampler.rolls(game, Generators::new(0, u64::MAX).next_generator())) {
        state.play(roll);
        if state.ending.is_some() {
            games += 1;
            state.restart();
        }
        if games == GAMES || (games > 0 && rolls >= ROLLS) {
            return Ok(rolls / games);
        }
    }
    Err(endless_game(game))
}
