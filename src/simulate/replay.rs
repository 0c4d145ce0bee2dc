//! The same games as the fast paths play, followed one by one through the rules.
//!
//! This gives the rows of `--per-game`, and is the plain statement of the stream that the kernels are tested against.

use super::kernel::{Aligned, LANES, PortableRoller, Tables};
use super::sampler::Sampler;
use super::stream::Batch;
use super::tally::Tally;
use crate::error::Result;
use crate::game::{Ending, Game, GameState, MAX_ROLLS, Offset};

/// A game, with its hits on each jump.
#[derive(Clone)]
pub struct ReplayedGame<'g> {
    pub state: GameState<'g>,
    pub hits: Vec<u64>,
    pub rolls: u64,
    /// The turns that its lane has spent. The rules skip a token on a trap at once, but a lane takes a step to.
    lane_turns: u64,
}

impl<'g> ReplayedGame<'g> {
    fn new(game: &'g Game) -> Self {
        Self { state: GameState::new(game), hits: vec![0; game.jumps().len()], rolls: 0, lane_turns: 0 }
    }

    fn play(&mut self, batch: Batch, roll: Offset) -> Result<()> {
        let (step, _) = self.state.play(roll);
        self.rolls += 1;
        batch.game.table().jumps_taken(step.entry).for_each(|jump| self.hits[jump] += 1);
        self.lane_turns += u64::from(!step.again);
        batch.check_abort(self.rolls >= MAX_ROLLS)
    }

    fn is_passing(&self, tables: &Tables) -> bool {
        match self.state.ending {
            None => self.lane_turns + 1 < self.state.length(),
            Some(Ending::Capped) => Some(self.lane_turns) < tables.cap,
            Some(_) => false,
        }
    }

    fn collect(&mut self, tally: &mut Tally, each: &mut dyn FnMut(&ReplayedGame)) {
        each(self);
        tally.add_game(self.state.ending.unwrap_or(Ending::Stuck), &self.state.finishes, self.state.turn);
        tally.rolls += u128::from(std::mem::take(&mut self.rolls));
        tally.hits.iter_mut().zip(&mut self.hits).for_each(|(all, ours)| *all += u128::from(std::mem::take(ours)));
        self.state.restart();
        self.lane_turns = 0;
    }
}

pub fn in_sequence(sampler: &Sampler, batch: Batch, each: &mut dyn FnMut(&ReplayedGame)) -> Result<Tally> {
    let mut rolls = sampler.rolls(batch.game, batch.generators().next_generator());
    let (mut replayed, mut tally) = (ReplayedGame::new(batch.game), Tally::new(batch.game));
    for _ in 0..batch.games {
        while replayed.state.ending.is_none()
            && let Some(roll) = rolls.next()
        {
            replayed.play(batch, roll)?;
        }
        replayed.collect(&mut tally, each);
    }
    Ok(tally)
}

pub fn in_lanes(tables: &Tables, batch: Batch, each: &mut dyn FnMut(&ReplayedGame)) -> Result<Tally> {
    let (mut roller, mut rolls) = (PortableRoller::new(&tables.dice, batch.generators()), Aligned([0; _]));
    let mut lanes = vec![Some(ReplayedGame::new(batch.game)); batch.games.min(LANES as u64) as usize];
    let (mut tally, mut unstarted) = (Tally::new(batch.game), batch.games - lanes.len() as u64);
    while lanes.iter().any(Option::is_some) {
        roller.fill(&mut rolls);
        for (lane, slot) in lanes.iter_mut().enumerate() {
            let Some(replayed) = slot else { continue };
            for &byte in rolls.0[lane..].iter().step_by(LANES) {
                if replayed.is_passing(tables) {
                    replayed.lane_turns += 1;
                } else if let (None, Some(roll)) = (replayed.state.ending, tables.decode(byte)) {
                    replayed.play(batch, batch.game.table().offset(roll))?;
                }
            }
            if replayed.state.ending.is_some() && !replayed.is_passing(tables) {
                replayed.collect(&mut tally, each);
                match unstarted.checked_sub(1) {
                    Some(fewer) => unstarted = fewer,
                    None => *slot = None,
                }
            }
        }
    }
    Ok(tally)
}
