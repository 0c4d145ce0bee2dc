//! The same games as the fast paths play, followed one by one through the rules.
//!
//! This gives the rows of `--per-game`, and is the plain statement of the stream that the kernels are tested against.

use super::kernel::{Aligned, LANES, PortableRoller, Tables};
use super::sampler::Sampler;
use super::stream::Batch;
use super::tally::Tally;
use crate::error::Result;
use crate::game::{Ending, Game, MAX_ROLLS, Roll, Sitting};

/// A game, with its hits on each jump.
#[derive(Clone)]
pub struct Followed<'g> {
    pub sitting: Sitting<'g>,
    pub hits: Vec<u64>,
    /// The turns that its lane has spent. The rules skip a token on a trap at once, but a lane takes a step to.
    lane_turns: u64,
}

impl<'g> Followed<'g> {
    fn new(game: &'g Game) -> Self {
        Self { sitting: Sitting::new(game), hits: vec![0; game.jumps().len()], lane_turns: 0 }
    }

    fn play(&mut self, batch: Batch, roll: Roll) -> Result<()> {
        let (step, _) = self.sitting.play(roll);
        batch.game.jumps_taken(step.reach).for_each(|jump| self.hits[jump] += 1);
        self.lane_turns += u64::from(!step.again);
        batch.go_on(self.sitting.rolls >= MAX_ROLLS)
    }

    fn is_passing(&self, tables: &Tables) -> bool {
        match self.sitting.ending {
            None => self.lane_turns + 1 < self.sitting.length(),
            Some(Ending::Capped) => Some(self.lane_turns) < tables.cap,
            Some(_) => false,
        }
    }

    fn collect(&mut self, tally: &mut Tally, each: &mut dyn FnMut(&Followed)) {
        each(self);
        tally.add_game(&self.sitting);
        tally.hits.iter_mut().zip(&mut self.hits).for_each(|(all, ours)| *all += u128::from(std::mem::take(ours)));
        self.sitting.restart();
        self.lane_turns = 0;
    }
}

pub fn in_sequence(sampler: &Sampler, batch: Batch, each: &mut dyn FnMut(&Followed)) -> Result<Tally> {
    let mut rolls = sampler.rolls(batch.game, batch.generators().next_generator());
    let (mut followed, mut tally) = (Followed::new(batch.game), Tally::new(batch.game));
    for _ in 0..batch.games {
        while followed.sitting.ending.is_none()
            && let Some(roll) = rolls.next()
        {
            followed.play(batch, roll)?;
        }
        followed.collect(&mut tally, each);
    }
    Ok(tally)
}

pub fn in_lanes(tables: &Tables, batch: Batch, each: &mut dyn FnMut(&Followed)) -> Result<Tally> {
    let (mut roller, mut rolls) = (PortableRoller::new(&tables.dice, batch.generators()), Aligned([0; _]));
    let mut lanes = vec![Some(Followed::new(batch.game)); batch.games.min(LANES as u64) as usize];
    let (mut tally, mut unstarted) = (Tally::new(batch.game), batch.games - lanes.len() as u64);
    while lanes.iter().any(Option::is_some) {
        roller.fill(&mut rolls);
        for (lane, slot) in lanes.iter_mut().enumerate() {
            let Some(followed) = slot else { continue };
            for &byte in rolls.0[lane..].iter().step_by(LANES) {
                if followed.is_passing(tables) {
                    followed.lane_turns += 1;
                } else if let (None, Some(roll)) = (followed.sitting.ending, tables.decode(byte)) {
                    followed.play(batch, roll)?;
                }
            }
            if followed.sitting.ending.is_some() && !followed.is_passing(tables) {
                followed.collect(&mut tally, each);
                match unstarted.checked_sub(1) {
                    Some(fewer) => unstarted = fewer,
                    None => *slot = None,
                }
            }
        }
    }
    Ok(tally)
}
