//! Plays a block of rolls for games of a few seats. Each lane's tokens are a queue, with the one
//! that is to roll in front.
//!
//! Each step goes over all the registers of lanes before the next begins. Their work is
//! independent, so the processor overlaps it, and that gains more than playing one register's four
//! steps together would, except where noted.

use super::features::*;
use super::jumps::{ApplyJumps, Squares};
use super::moves::{Draw, Moved, Mover, TurnSoFar};
use super::rolls::Draws;
use super::sizes::{Aligned, LANES, STEPS_PER_BLOCK};
use super::vector::Vector;

/// With any of these, the rolls do not follow from the turns.
pub const COUNTS_ROLLS: Features = ROLL_AGAIN | LANDINGS_EARN | MISSES | OTHER_ENDS;

/// What a register of lanes keeps beside its tokens. Most games use only a little of it.
#[derive(Clone, Copy)]
pub struct Register<V: Vector> {
    /// The value of `turns` at which the game is capped, or 255, which it never reaches.
    pub limit: V,
    /// The lanes that wait for the end of the block, since a token has stopped and that has to be
    /// noted.
    pub halted: V::Mask,
    /// 0 where the token in front has earned another roll, and so rolls even on a trap.
    pub between_turns: V,
    pub finishers: V,
    pub turn: TurnSoFar<V>,
}

/// What the first half of a step leaves for the second.
#[derive(Clone, Copy)]
pub struct HalfStep<V: Vector> {
    pub moved: Moved<V>,
    /// The lanes whose token in front does not roll, and passes.
    pub passes: V::Mask,
}

/// What happened in the last block. The lanes whose games are over have begun new ones.
pub struct Ended {
    pub words: [LaneBits; LANES / 64],
    /// Each lane's turns when a token last finished there, or a game was last over.
    pub turns: Aligned<LANES>,
    /// How many games were over, and whether any of them had carried turns.
    pub games: u64,
    pub has_long_games: bool,
    /// In all blocks so far, the rolls that did not finish, with [`COUNTS_ROLLS`].
    pub rolls: u64,
}

/// A bit for each of 64 lanes.
#[derive(Clone, Copy, Default)]
pub struct LaneBits {
    /// The lane has a game. Once all games have begun, the rest are parked.
    pub in_play: u64,
    /// Turns have been carried out of the lane's byte.
    pub has_carried: u64,
    /// In the last block, a token got to the last square; the game was over; no token could roll.
    pub finished: u64,
    pub over: u64,
    pub stuck: u64,
    /// Since this was last cleared, a game that had carried nothing ended with a finish.
    pub short_wins: u64,
}

#[derive(Clone, Copy)]
pub struct BlockParams<V: Vector> {
    pub mover: Mover<V>,
    pub first_limit: V,
    pub finishers_needed: V,
    /// All ones if a token that stops on a trap halts its lane, as one that finishes does;
    /// otherwise 0.
    pub traps_halt: V,
}

/// Some registers of lanes, from the `first` on, cut to lengths that the compiler knows. They make
/// whole words.
pub struct SomeLanes<'q, V: Vector> {
    pub first: usize,
    pub tokens: &'q mut [V],
    pub turns: &'q mut [V],
    pub registers: &'q mut [Register<V>],
    /// With these, every register takes the first half of a step before any takes the second.
    pub half_steps: Option<&'q mut [HalfStep<V>]>,
    pub openings: &'q [V],
    pub squares: &'q Squares<V>,
}

/// What a block adds up over all its lanes, for [`Ended`].
pub struct Totals<V> {
    pub games: u64,
    pub long_games: u64,
    pub rolled: V,
}

/// Where every roll is a turn and nothing waits for it, the turn is counted without waiting to see
/// if it wins. The winning one is taken off afterwards.
const fn counts_every_roll(features: Features, seats: usize) -> bool {
    seats == 1 && features & COUNTS_ROLLS == 0
}

pub const fn bytes_per_seat(features: Features) -> usize {
    if features & MISSES == 0 { 1 } else { 2 }
}

/// Puts `front` at the head of the queue; or where the turn `passes`, at its back, with the others
/// moved up. Each of the others is first given to `change`, with its place in the queue.
#[inline(always)]
fn rotate<V: Vector>(queue: &mut [V], front: V, passes: V::Mask, change: impl Fn(usize, V) -> V) {
    let last = queue.len() - 1;
    let mut own = front;
    for seat in 0..last {
        let behind = change(seat + 1, queue[seat + 1]);
        queue[seat] = V::select(passes, behind, own);
        own = behind;
    }
    queue[last] = V::select(passes, front, own);
}

/// How a block left one register.
struct RegisterOutcome<V: Vector> {
    turns: V,
    finished: V::Mask,
    over: V::Mask,
    stuck: V::Mask,
}

impl<V: Vector> BlockParams<V> {
    #[inline(always)]
    pub fn block<const FEATURES: Features>(
        &self,
        lanes: SomeLanes<V>,
        draws: &Draws,
        jumps: &mut impl ApplyJumps<V>,
        ended: &mut Ended,
        totals: &mut Totals<V>,
    ) {
        let SomeLanes {
            first,
            tokens,
            turns,
            registers,
            mut half_steps,
            openings,
            squares,
        } = lanes;
        let length = openings.len();
        for step in 0..STEPS_PER_BLOCK {
            for index in 0..turns.len() {
                let queue = &mut tokens[index * length..][..length];
                let slot = step * LANES + (first + index) * V::WIDTH;
                let draw = Draw {
                    roll: V::load(&draws.rolls.0[slot..]),
                    luck: V::load(&draws.luck.0[slot..]),
                    slot,
                };
                let turns = &mut turns[index];
                let register = &mut registers[index];
                let half = self.roll::<FEATURES>(queue, *turns, register, draw, jumps, squares);
                match &mut half_steps {
                    Some(half_steps) => half_steps[index] = half,
                    None => self.pass::<FEATURES>(half, queue, turns, register, squares, totals),
                }
            }
            let Some(half_steps) = &half_steps else {
                continue;
            };
            for (index, &half) in half_steps.iter().enumerate() {
                let queue = &mut tokens[index * length..][..length];
                let turns = &mut turns[index];
                let register = &mut registers[index];
                self.pass::<FEATURES>(half, queue, turns, register, squares, totals);
            }
        }

        for word in 0..turns.len() * V::WIDTH / 64 {
            let [mut finished, mut over, mut stuck] = [0; 3];
            for bit in (0..64).step_by(V::WIDTH) {
                let index = (64 * word + bit) / V::WIDTH;
                let queue = &mut tokens[index * length..][..length];
                let ends = self.restart::<FEATURES>(
                    queue,
                    &mut turns[index],
                    &mut registers[index],
                    openings,
                );
                let noted = &mut ended.turns.0[(first + index) * V::WIDTH..];
                V::select(ends.finished | ends.over, ends.turns, V::load(noted)).store(noted);
                finished |= V::bits(ends.finished) << bit;
                over |= V::bits(ends.over) << bit;
                stuck |= V::bits(ends.stuck) << bit;
            }
            // The words are used here, since reading them all back at once would have to wait for
            // the writes.
            let word = &mut ended.words[first * V::WIDTH / 64 + word];
            word.finished = finished;
            word.over = over & word.in_play;
            word.short_wins |= word.over & finished & !word.has_carried;
            if FEATURES & OTHER_ENDS != 0 {
                word.stuck = stuck;
            }
            totals.games += u64::from(word.over.count_ones());
            totals.long_games |= word.over & word.has_carried;
        }
    }

    /// The first half of a step: one roll in each lane of a register. A token that does not roll
    /// spends the step on passing instead.
    #[inline(always)]
    fn roll<const FEATURES: Features>(
        &self,
        queue: &mut [V],
        turns: V,
        register: &mut Register<V>,
        mut draw: Draw<V>,
        jumps: &mut impl ApplyJumps<V>,
        squares: &Squares<V>,
    ) -> HalfStep<V> {
        let has = |features| FEATURES & features != 0;
        let (queue, misses) = queue.split_at_mut(queue.len() / bytes_per_seat(FEATURES));
        let token = queue[0];
        let mut waits = if has(PLAYS_ON) {
            register.halted
        } else {
            V::all(false)
        };
        if has(CAP) {
            waits = waits | turns.equals(register.limit);
        }
        let mut passes = V::all(false);
        if has(TRAPS | PLAYS_ON) {
            passes = self.mover.is_stopped::<FEATURES>(token) & !waits;
            // Without `PLAYS_ON` a winner stays in front, to be found at the end of the block.
            if !has(PLAYS_ON) {
                passes = passes & !token.is_zero();
            }
            if has(ROLL_AGAIN) && has(TRAPS) {
                passes = passes & !register.between_turns.is_zero();
            }
        }
        if has(MISSES) {
            let is_missing = misses[0].is_positive() & !waits;
            misses[0] = V::select(is_missing, misses[0] - V::splat(1), misses[0]);
            passes = passes | is_missing;
        }
        // Otherwise only a token that has finished waits or passes, and no roll moves that.
        if has(CAP | TRAPS | MISSES) {
            draw.roll = V::select(waits | passes, V::zero(), draw.roll);
        }
        let moved = self
            .mover
            .roll::<FEATURES>(token, draw, &mut register.turn, jumps, squares);
        HalfStep { moved, passes }
    }

    /// The second half: what follows from where the token ended, and passing the turn on.
    #[inline(always)]
    fn pass<const FEATURES: Features>(
        &self,
        half: HalfStep<V>,
        queue: &mut [V],
        turns: &mut V,
        register: &mut Register<V>,
        squares: &Squares<V>,
        totals: &mut Totals<V>,
    ) {
        let has = |features| FEATURES & features != 0;
        let HalfStep {
            mut moved,
            mut passes,
        } = half;
        let (queue, misses) = queue.split_at_mut(queue.len() / bytes_per_seat(FEATURES));
        let token = queue[0];
        let to_miss = self
            .mover
            .obey_square::<FEATURES>(&mut moved, &mut register.turn, squares);
        let is_unfinished = moved.token.min(moved.value).is_positive();
        let mut ends_turn = is_unfinished & !moved.again;
        let rolls_again = is_unfinished & moved.again;
        if has(PLAYS_ON) {
            let mut halts = moved.token.is_zero() & !token.is_zero();
            if has(TRAPS) {
                halts = halts
                    | (ends_turn
                        & self.mover.is_stopped::<FEATURES>(moved.token)
                        & !self.traps_halt.is_zero());
                ends_turn = ends_turn & !halts;
            }
            register.halted = register.halted | halts;
        }
        if has(ROLL_AGAIN) && has(TRAPS) {
            let after_rolling = V::select(rolls_again, V::zero(), V::splat(255));
            register.between_turns = V::select(moved.rolled, after_rolling, register.between_turns);
        }

        // Where the turn is over, this token goes to the back of the queue and the others move up.
        passes = passes | ends_turn;
        *turns = turns.increment(if counts_every_roll(FEATURES, queue.len()) {
            moved.rolled
        } else {
            passes
        });
        // A bump is made on the way, so that no token is stored twice in a step.
        if let Some(bump) = self.mover.bump::<FEATURES>(moved.token) {
            if has(MISSES) {
                rotate(
                    misses,
                    misses[0] | to_miss,
                    passes,
                    #[inline(always)]
                    |seat, misses| bump.misses_after(queue[seat], misses),
                );
            }
            rotate(
                queue,
                moved.token,
                passes,
                #[inline(always)]
                |_, other| bump.token_after(other),
            );
        } else {
            rotate(queue, moved.token, passes, |_, other| other);
            if has(MISSES) {
                rotate(misses, misses[0] | to_miss, passes, |_, misses| misses);
            }
        }
        if has(THREE_IN_A_ROW) {
            register.turn.origin = V::select(passes, queue[0], register.turn.origin);
        }
        if has(COUNTS_ROLLS) {
            totals.rolled = totals.rolled.increment(is_unfinished);
        }
    }

    /// Finds the games that are over, and begins new ones.
    #[inline(always)]
    fn restart<const FEATURES: Features>(
        &self,
        queue: &mut [V],
        all_turns: &mut V,
        register: &mut Register<V>,
        openings: &[V],
    ) -> RegisterOutcome<V> {
        let has = |features| FEATURES & features != 0;
        let finished = if has(PLAYS_ON) {
            queue[0].is_zero() & register.halted
        } else {
            queue[0].is_zero()
        };
        let turns = *all_turns;
        let finishers = if has(PLAYS_ON) {
            register.finishers.increment(finished)
        } else {
            register.finishers
        };
        let mut over = if has(PLAYS_ON) {
            finishers.equals(self.finishers_needed)
        } else {
            finished
        };
        let mut stuck = V::all(has(TRAPS));
        if has(TRAPS) {
            if has(ROLL_AGAIN) {
                stuck = !register.between_turns.is_zero();
            }
            for &token in &queue[..queue.len() / bytes_per_seat(FEATURES)] {
                stuck = stuck & self.mover.is_stopped::<FEATURES>(token);
            }
            over = over | stuck;
        }
        if has(CAP) {
            over = over | turns.equals(register.limit);
            register.limit = V::select(over, self.first_limit, register.limit);
        }

        *all_turns = V::select(over, V::zero(), turns);
        for (token, &opening) in queue.iter_mut().zip(openings) {
            *token = V::select(over, opening, *token);
        }
        if has(PLAYS_ON) {
            register.finishers = V::select(over, V::zero(), finishers);
            register.halted = V::all(false);
        }
        if has(THREE_IN_A_ROW) {
            register.turn.streak = V::select(finished, V::zero(), register.turn.streak);
            register.turn.origin = V::select(over, queue[0], register.turn.origin);
        }
        let turns = if counts_every_roll(FEATURES, queue.len()) {
            turns - V::splat(1)
        } else {
            turns
        };
        RegisterOutcome {
            turns,
            finished,
            over,
            stuck,
        }
    }
}
