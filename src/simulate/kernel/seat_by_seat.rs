//! Plays games of many seats. All the lanes play the same seat at once, so a roll costs the same
//! however many there are.
//!
//! A round is a turn for each seat. A lane whose game ends waits for the end of the round, and one
//! whose turn is over waits while others roll again. So that those waits are short, there are only
//! [`ROW`] lanes here.

use super::features::{self, *};
use super::jumps::{ApplyJumps, Jumps, Squares};
use super::lane_game::LaneGame;
use super::moves::{Draw, Mover, TurnSoFar};
use super::rolls::RollRows;
use super::sizes::{BLOCK_BYTES, ROW};
use super::vector::{Vector, phase, set_bits};
use crate::error::Result;
use crate::game::{Ending, Finishes, Turn};
use crate::simulate::batch::Batch;
use crate::simulate::tally::Tally;

/// The most registers that a row can take.
const MOST_REGISTERS: usize = ROW / 16;

pub fn play<V: Vector>(game: &LaneGame, batch: Batch) -> Result<Tally> {
    const USUAL: Features = LANDINGS | PAST_THE_END | OTHER_ENDS | BUMP;
    let (mut rows, mut jumps) = phase!((
        RollRows::<V>::new(game, batch.generators()),
        V::Jumps::new(game)
    ));
    let mut lanes = phase!(Lanes::<V>::new(game, batch));
    let is_usual = features::needed_by::<V>(game) & !USUAL == 0;
    let mut reporter = batch.reporter();
    while lanes.playing != 0 {
        phase!(rows.advance());
        let rolls = rows.block();
        if is_usual {
            phase!(lanes.play_block::<USUAL>(rolls, &mut jumps.begin_block()))
        } else {
            phase!(lanes.play_block::<ALL>(rolls, &mut jumps.begin_block()))
        }
        phase!(jumps.end_block());
        // A game without end takes over its lane, until no other is left.
        let rows = (BLOCK_BYTES / ROW) as u64;
        let playing = u64::from(lanes.playing.count_ones());
        lanes.rows_without_an_end += rows;
        reporter.report(
            lanes.unstarted + playing,
            rows * playing,
            lanes.rows_without_an_end,
        )?;
    }
    let landings = phase!(jumps.finish(game));
    Ok(Tally {
        hits: game.hits(batch.game, &landings),
        ..lanes.tally
    })
}

struct Lanes<'g, V: Vector> {
    game: &'g LaneGame,
    mover: Mover<V>,
    /// For each register of lanes, every seat's token.
    tokens: Vec<V>,
    /// For each register of lanes, the turns that every seat has to miss.
    misses: Vec<V>,
    squares: Squares<V>,
    turns_so_far: [TurnSoFar<V>; MOST_REGISTERS],
    round: u64,
    seat: usize,
    /// A bit for each lane whose game has not ended.
    playing: u64,
    /// A bit for each lane whose game ended in this round.
    ended: u64,
    /// A bit for each lane that is to roll now.
    rolling: u64,
    /// For each lane, the round before its game began.
    began: [u64; ROW],
    finishes: [Finishes; ROW],
    unstarted: u64,
    rows_without_an_end: u64,
    tally: Tally,
}

impl<'g, V: Vector> Lanes<'g, V> {
    const REGISTERS: usize = ROW / V::WIDTH;

    #[inline(always)]
    fn new(game: &'g LaneGame, batch: Batch) -> Self {
        let mut lanes = Self {
            game,
            mover: Mover::new(game),
            tokens: vec![V::zero(); Self::REGISTERS * game.seats()],
            misses: vec![V::zero(); Self::REGISTERS * game.seats()],
            squares: Squares::new(game),
            turns_so_far: [TurnSoFar {
                streak: V::zero(),
                origin: V::zero(),
            }; _],
            round: 0,
            seat: game.seats() - 1,
            playing: 0,
            ended: u64::MAX,
            rolling: 0,
            began: [0; _],
            finishes: std::array::from_fn(|_| Finishes::default()),
            unstarted: batch.games,
            rows_without_an_end: 0,
            tally: Tally::new(batch.game),
        };
        lanes.next_turn::<ALL>();
        lanes
    }

    /// Each row of rolls goes to the lanes that are to roll, and the rest of it is thrown away.
    #[inline(always)]
    fn play_block<const FEATURES: Features>(
        &mut self,
        [rolls, luck]: [&[u8; BLOCK_BYTES]; 2],
        jumps: &mut impl ApplyJumps<V>,
    ) {
        let mover = self.mover;
        let seats = self.game.seats();
        let mut played = 0;
        for row in (0..BLOCK_BYTES).step_by(ROW) {
            let mut again = 0;
            let mut stopped = 0;
            for (register, at) in (0..ROW).step_by(V::WIDTH).enumerate() {
                let roll = V::select(
                    V::mask(self.rolling >> at),
                    V::load(&rolls[row + at..]),
                    V::zero(),
                );
                let tokens = &mut self.tokens[register * seats..][..seats];
                let turn = &mut self.turns_so_far[register];
                let draw = Draw {
                    roll,
                    luck: V::load(&luck[row + at..]),
                    slot: row + at,
                };
                let mut moved =
                    mover.roll::<FEATURES>(tokens[self.seat], draw, turn, jumps, &self.squares);
                let to_miss = mover.obey_square::<FEATURES>(&mut moved, turn, &self.squares);
                let bump = mover.bump::<FEATURES>(moved.token);
                // A token seems to bump itself, so its own bytes are written afterwards.
                if FEATURES & MISSES != 0 && self.squares.effects.is_some() {
                    let misses = &mut self.misses[register * seats..][..seats];
                    let own = misses[self.seat] | to_miss;
                    if let Some(bump) = bump {
                        for (misses, &other) in misses.iter_mut().zip(&*tokens) {
                            *misses = bump.misses_after(other, *misses);
                        }
                    }
                    misses[self.seat] = own;
                }
                if let Some(bump) = bump {
                    for other in tokens.iter_mut() {
                        *other = bump.token_after(*other);
                    }
                }
                tokens[self.seat] = moved.token;
                again |= V::bits(moved.again & !moved.token.is_zero()) << at;
                stopped |= V::bits(mover.is_stopped::<FEATURES>(moved.token)) << at;
            }
            played += self.rolling.count_ones();
            if self.rolling & stopped & !again != 0 {
                self.note_stops(self.rolling & stopped & !again);
            }
            self.rolling &= again;
            if self.rolling == 0 {
                self.next_turn::<FEATURES>();
            }
        }
        self.tally.rolls += u128::from(played);
    }

    /// Goes on to the next seat that rolls in any lane.
    #[inline(always)]
    fn next_turn<const FEATURES: Features>(&mut self) {
        while self.rolling == 0 && self.playing | self.ended != 0 {
            self.seat += 1;
            if self.seat == self.game.seats() {
                phase!(self.begin_round());
            }
            self.rolling = self.playing & !self.stopped::<FEATURES>(self.seat);
            if FEATURES & MISSES != 0 {
                self.rolling &= !self.miss_a_turn();
            }
        }
        if FEATURES & THREE_IN_A_ROW == 0 {
            return;
        }
        for register in 0..Self::REGISTERS {
            let origin = self.tokens[register * self.game.seats() + self.seat];
            self.turns_so_far[register] = TurnSoFar {
                streak: V::zero(),
                origin,
            };
        }
    }

    /// Counts one off the turns that this seat has to miss, and returns the lanes in which it had
    /// any.
    #[inline(always)]
    fn miss_a_turn(&mut self) -> u64 {
        let mut missing = 0;
        for register in 0..Self::REGISTERS {
            let misses = &mut self.misses[register * self.game.seats() + self.seat];
            missing |= V::bits(misses.is_positive()) << (register * V::WIDTH);
            *misses = misses.saturating_sub(V::splat(1));
        }
        missing
    }

    /// The lanes in which this seat has finished or is on a trap.
    #[inline(always)]
    fn stopped<const FEATURES: Features>(&self, seat: usize) -> u64 {
        let mut stopped = 0;
        for register in 0..Self::REGISTERS {
            let token = self.tokens[register * self.game.seats() + seat];
            stopped |= V::bits(self.mover.is_stopped::<FEATURES>(token)) << (register * V::WIDTH);
        }
        stopped
    }

    /// In these lanes the turn has ended on the last square or on a trap, which may end the game.
    #[inline(always)]
    fn note_stops(&mut self, lanes: u64) {
        let mut finished = 0;
        let mut stuck = if self.game.has_traps() { lanes } else { 0 };
        for register in 0..Self::REGISTERS {
            let token = self.tokens[register * self.game.seats() + self.seat];
            finished |= V::bits(token.is_zero()) << (register * V::WIDTH);
        }
        for seat in 0..self.game.seats() {
            if stuck == 0 {
                break;
            }
            stuck &= self.stopped::<ALL>(seat);
        }
        for lane in set_bits(lanes) {
            let turn = Turn {
                round: self.round - self.began[lane],
                seat: self.seat,
            };
            if finished >> lane & 1 == 1 {
                self.finishes[lane].0.push(turn);
            }
            let enough_finished = self.finishes[lane].0.len() == self.game.finishers_needed;
            let all_stopped = stuck >> lane & 1 == 1;
            if enough_finished || all_stopped {
                let ending = self.finishes[lane].ending(Ending::Stuck);
                self.end_game(lane, ending, turn);
            }
        }
    }

    #[inline(never)]
    fn end_game(&mut self, lane: usize, ending: Ending, last: Turn) {
        self.tally.add_game(ending, &self.finishes[lane], last);
        self.finishes[lane].0.clear();
        self.playing ^= 1 << lane;
        self.ended ^= 1 << lane;
        self.rows_without_an_end = 0;
    }

    /// Caps the games that are out of turns, and begins a new one in each lane that is free, lowest
    /// first.
    #[inline(always)]
    fn begin_round(&mut self) {
        let seats = self.game.seats();
        for lane in set_bits(if self.game.cap.is_some() {
            self.playing
        } else {
            0
        }) {
            let round = self.round - self.began[lane];
            if Some(round * seats as u64) == self.game.cap {
                let ending = self.finishes[lane].ending(Ending::Capped);
                let seat = seats - 1;
                self.end_game(lane, ending, Turn { round, seat });
            }
        }
        let mut begun = 0;
        for lane in
            set_bits(std::mem::take(&mut self.ended)).take(self.unstarted.min(ROW as u64) as usize)
        {
            begun |= 1 << lane;
            self.began[lane] = self.round;
            self.unstarted -= 1;
        }
        for (register, tokens) in self.tokens.chunks_mut(seats).enumerate() {
            let is_new = V::mask(begun >> (register * V::WIDTH));
            for (token, &opening) in tokens.iter_mut().zip(&self.game.openings) {
                *token = V::select(is_new, V::splat(opening), *token);
            }
            if self.squares.effects.is_some() {
                for misses in &mut self.misses[register * seats..][..seats] {
                    *misses = V::select(is_new, V::zero(), *misses);
                }
            }
        }
        self.playing |= begun;
        self.round += 1;
        self.seat = 0;
    }
}
