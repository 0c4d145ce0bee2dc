//! Counts the places and lengths of games in queues that go on after the first finish.
//!
//! There is a finish for every few dozen rolls, so each is counted at once, in a few steps and
//! without a branch.

use super::sizes::LANES;
use crate::game::Turn;
use crate::simulate::tally::Tally;
use std::hint::select_unpredictable;

const MOST_SEATS: usize = u32::BITS as usize;

pub struct Places {
    seats: usize,
    /// 2^36 / `seats`. A game is given up before 2^27 turns, and up to there this divides exactly,
    /// and more quickly.
    reciprocal: u64,
    lanes: [Finishers; LANES],
    /// For each seat, the games in which it took each place.
    counts: [[u64; MOST_SEATS]; MOST_SEATS],
}

/// Those who have finished in one game.
#[derive(Clone, Copy, Default)]
struct Finishers {
    /// A bit for each seat.
    seats: u32,
    /// Their turns together.
    turns: u32,
    /// The turns of the first of them.
    winners_turns: u32,
}

impl Places {
    /// Empty counts, for up to 32 seats.
    pub fn new(seats: usize) -> Self {
        Self {
            seats,
            reciprocal: (1u64 << 36).div_ceil(seats as u64),
            lanes: [Finishers::default(); _],
            counts: [[0; _]; _],
        }
    }

    /// Notes that a token has finished. The game's turns so far are those of all seats together.
    #[inline(always)]
    pub fn finish(&mut self, lane: usize, turns_before: u64) {
        let Turn { round, seat } = self.turn_after(turns_before);
        let finishers = &mut self.lanes[lane];
        self.counts[seat % MOST_SEATS][finishers.seats.count_ones() as usize % MOST_SEATS] += 1;
        finishers.winners_turns =
            select_unpredictable(finishers.seats == 0, round as u32, finishers.winners_turns);
        finishers.seats |= 1 << seat;
        finishers.turns += round as u32;
    }

    /// Notes that a game is over, given the turns of all seats before its last. Returns how many
    /// players finished.
    #[inline(always)]
    pub fn end(&mut self, lane: usize, turns_before: u64, tally: &mut Tally) -> u32 {
        let last = self.turn_after(turns_before);
        let finishers = std::mem::take(&mut self.lanes[lane]);
        let others = u64::from(!finishers.seats) & ((1 << self.seats) - 1);
        if finishers.seats != 0 {
            // The others have had every round, but for those whose turn in the last had not yet
            // come.
            let theirs = u64::from(others.count_ones()) * last.round
                - u64::from((others >> last.seat >> 1).count_ones());
            tally.lengths.add(u64::from(finishers.turns) + theirs, 1);
            tally.turns.add(finishers.winners_turns.into(), 1);
        }
        if others.count_ones() == 1 {
            self.counts[others.trailing_zeros() as usize][self.seats - 1] += 1;
        }
        finishers.seats.count_ones()
    }

    /// Adds the places and the wins, which are the first places.
    pub fn add_to(&self, tally: &mut Tally) {
        for ((places, wins), counts) in tally
            .places
            .chunks_mut(self.seats)
            .zip(&mut tally.wins)
            .zip(&self.counts)
        {
            for (games, count) in places.iter_mut().zip(counts) {
                *games += count;
            }
            *wins += counts[0];
        }
    }

    #[inline(always)]
    fn turn_after(&self, turns: u64) -> Turn {
        let rounds = (turns * self.reciprocal) >> 36;
        Turn {
            round: rounds + 1,
            seat: (turns - rounds * self.seats as u64) as usize,
        }
    }
}
