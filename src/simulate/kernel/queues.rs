//! A block of rolls for games of a few seats. Each lane's tokens are a queue, with the one that is
//! to roll in front.
//!
//! Each step goes over all the registers of lanes before the next begins. Their work is
//! independent, so the processor overlaps it, and that gains more than playing one register's four
//! steps together would, except where noted.

use super::features::{self, *};
use super::jumps::{ApplyJumps, Jumps, Squares};
use super::lane_game::LaneGame;
use super::moves::{Draw, Moved, Mover, TurnSoFar};
use super::rolls::Draws;
use super::variants::{ANY, Variant};
use super::vector::Vector;
use super::{Aligned, LANES, STEPS_PER_BLOCK};

/// With any of these, the rolls do not follow from the turns.
const COUNTS_ROLLS: Features = ROLL_AGAIN | LANDINGS_EARN | MISSES | OTHER_ENDS;

/// The games in flight.
pub struct Queues<V: Vector> {
    /// For each register of lanes, its whole queue: the tokens, and then with [`MISSES`] the
    /// turns that each has to miss.
    pub tokens: Vec<V>,
    /// The turns of all seats together, less those already carried out of this byte. The winning
    /// one is left out.
    pub turns: Vec<V>,
    pub registers: Vec<Register<V>>,
    pub ended: Ended,
    half_steps: Vec<HalfStep<V>>,
    params: BlockParams<V>,
    squares: Squares<V>,
    /// A queue at the outset.
    openings: Vec<V>,
    variant: &'static Variant<V>,
}

/// What a register of lanes keeps beside its tokens. Most games use only a little of it.
#[derive(Clone, Copy)]
pub struct Register<V: Vector> {
    /// The value of `turns` at which the game is capped, or 255, which it never reaches.
    pub limit: V,
    /// The lanes that wait for the end of the block, since a token has stopped and that has to be
    /// noted.
    halted: V::Mask,
    /// 0 where the token in front has earned another roll, and so rolls even on a trap.
    between_turns: V,
    finishers: V,
    turn: TurnSoFar<V>,
}

/// What the first half of a step leaves for the second.
#[derive(Clone, Copy)]
struct HalfStep<V: Vector> {
    moved: Moved<V>,
    /// The lanes whose token in front does not roll, and passes.
    passes: V::Mask,
}

/// What happened in the last block. The lanes whose games are over have begun new ones.
pub struct Ended {
    pub words: [LaneBits; LANES / 64],
    /// Each lane's turns when a token last finished there, or a game was last over.
    pub turns: Aligned<LANES>,
    /// How many games were over, and whether any of them had carried turns.
    pub games: u64,
    pub has_long_games: bool,
    /// In all blocks so far, the rolls that did not finish, if [`Queues::counts_rolls`].
    pub rolls: u64,
}

/// A bit for each of 64 lanes.
#[derive(Clone, Copy, Default)]
pub struct LaneBits {
    /// It has a game. Once all games have begun, the rest are parked.
    pub in_play: u64,
    /// Turns have been carried out of its byte.
    pub has_carried: u64,
    /// In the last block, a token got to the last square; the game was over; no token could roll.
    pub finished: u64,
    pub over: u64,
    pub stuck: u64,
    /// Since this was last cleared, a game that had carried nothing ended with a finish.
    pub short_wins: u64,
}

#[derive(Clone, Copy)]
struct BlockParams<V: Vector> {
    mover: Mover<V>,
    first_limit: V,
    finishers_needed: V,
    /// All ones if a token that stops on a trap halts its lane, as one that finishes does;
    /// otherwise 0.
    traps_halt: V,
}

impl<V: Vector> Queues<V> {
    #[inline(always)]
    pub fn new(game: &LaneGame, first_limit: u8) -> Self {
        let mut openings = Vec::new();
        for &distance in &game.openings {
            openings.push(V::splat(distance));
        }
        let zero = V::zero();
        let variant = Variant::choose(features::needed_by::<V>(game), game.seats());
        openings.resize(game.seats() * bytes_per_seat(variant.features), zero);
        let ones = V::splat(255);
        let first_limit = V::splat(first_limit);
        let turn = TurnSoFar {
            run: zero,
            origin: openings[0],
        };
        let register = Register {
            limit: first_limit,
            halted: V::all(false),
            between_turns: ones,
            finishers: zero,
            turn,
        };
        let none = V::all(false);
        let half_step = HalfStep {
            moved: Moved {
                token: zero,
                value: zero,
                rolled: none,
                landed: none,
                again: none,
            },
            passes: none,
        };

        Self {
            tokens: openings.repeat(LANES / V::WIDTH),
            turns: vec![zero; LANES / V::WIDTH],
            registers: vec![register; LANES / V::WIDTH],
            half_steps: vec![half_step; LANES / V::WIDTH],
            ended: Ended {
                words: [LaneBits {
                    in_play: u64::MAX,
                    over: u64::MAX,
                    ..LaneBits::default()
                }; _],
                turns: Aligned([0; _]),
                games: LANES as u64,
                has_long_games: false,
                rolls: 0,
            },
            params: BlockParams {
                mover: Mover::new(game),
                first_limit,
                finishers_needed: V::splat(game.finishers_needed as u8),
                traps_halt: if game.plays_on() { ones } else { zero },
            },
            openings,
            squares: Squares::new(game),
            variant,
        }
    }

    pub fn queue_length(&self) -> usize {
        self.openings.len()
    }

    /// Whether the variant counts rolls itself. If not, every turn is one roll, so the rolls are
    /// worked out from the turns afterwards.
    pub fn counts_rolls(&self) -> bool {
        self.variant.features & COUNTS_ROLLS != 0
    }

    /// Plays a block in every lane, and begins a new game in each whose game is over.
    pub fn play_block(&mut self, draws: &Draws, jumps: &mut V::Jumps) {
        (self.variant.play_block)(self, draws, jumps);
    }

    #[inline(always)]
    pub fn block<const SEATS: usize, const FEATURES: Features>(
        &mut self,
        draws: &Draws,
        jumps: &mut V::Jumps,
    ) {
        let params = self.params;
        let mut jumps = jumps.begin_block();
        let length = if SEATS == ANY {
            self.openings.len()
        } else {
            SEATS * bytes_per_seat(FEATURES)
        };
        let count = LANES / V::WIDTH;
        let tokens = &mut self.tokens[..count * length];
        let turns = &mut self.turns[..count];
        let registers = &mut self.registers[..count];
        let openings = &self.openings[..length];
        let mut totals = Totals {
            games: 0,
            long_games: 0,
            rolled: V::zero(),
        };
        if let Some(held) = registers_held::<V>(SEATS, FEATURES) {
            for first in (0..count).step_by(held) {
                // Copies that the compiler has to itself can stay in the processor's registers.
                let mut copies = ([V::zero(); MOST_HELD], [V::zero(); MOST_HELD]);
                let own_tokens = &mut copies.0[..held * length];
                let own_turns = &mut copies.1[..held];
                let tokens = &mut tokens[first * length..][..held * length];
                let turns = &mut turns[first..][..held];
                own_tokens.copy_from_slice(tokens);
                own_turns.copy_from_slice(turns);
                let registers = &mut registers[first..][..held];
                let lanes = SomeLanes {
                    first,
                    tokens: own_tokens,
                    turns: own_turns,
                    registers,
                    half_steps: None,
                    openings,
                    squares: &self.squares,
                };
                params.block::<FEATURES>(lanes, draws, &mut jumps, &mut self.ended, &mut totals);
                tokens.copy_from_slice(own_tokens);
                turns.copy_from_slice(own_turns);
            }
        } else {
            let half_steps = &mut self.half_steps[..count];
            let lanes = SomeLanes {
                first: 0,
                tokens,
                turns,
                registers,
                half_steps: steps_in_halves::<V>(FEATURES).then_some(half_steps),
                openings,
                squares: &self.squares,
            };
            params.block::<FEATURES>(lanes, draws, &mut jumps, &mut self.ended, &mut totals);
        }
        self.ended.games = totals.games;
        self.ended.has_long_games = totals.long_games != 0;
        if FEATURES & COUNTS_ROLLS != 0 {
            self.ended.rolls += totals.rolled.sum();
        }
    }
}

/// How many registers of lanes play a whole block together, without going through memory. Only
/// AVX-512 has room for that. It takes two or more, since each step waits for the one before.
const fn registers_held<V: Vector>(seats: usize, features: Features) -> Option<usize> {
    match seats {
        _ if V::WIDTH < 64 => None,
        2.. if features & LANDINGS != 0 => None,
        1..=4 => Some(4),
        5..=6 => Some(2),
        _ => None,
    }
}

/// The most tokens that that makes.
const MOST_HELD: usize = 16;

/// Whether every register takes the first half of a step before any takes the second. With the
/// look-ups of a class's board, each instruction of a step waits for the one before, and the step
/// is too long for the processor to see past it to the next register's. AVX-512 makes a look-up in
/// one instruction, so there the halves would only add a trip through memory.
const fn steps_in_halves<V: Vector>(features: Features) -> bool {
    V::WIDTH < 64 && features & MISSES != 0
}

/// Some registers of lanes, from the `first` on, cut to lengths that the compiler knows. They make
/// whole words.
struct SomeLanes<'q, V: Vector> {
    first: usize,
    tokens: &'q mut [V],
    turns: &'q mut [V],
    registers: &'q mut [Register<V>],
    /// Only where [`steps_in_halves`].
    half_steps: Option<&'q mut [HalfStep<V>]>,
    openings: &'q [V],
    squares: &'q Squares<V>,
}

/// What a block adds up over all its lanes, for [`Ended`].
struct Totals<V> {
    games: u64,
    long_games: u64,
    rolled: V,
}

/// Where every roll is a turn and nothing waits for it, the turn is counted without waiting to see
/// if it wins. The winning one is taken off afterwards.
const fn counts_every_roll(features: Features, seats: usize) -> bool {
    seats == 1 && features & COUNTS_ROLLS == 0
}

const fn bytes_per_seat(features: Features) -> usize {
    if features & MISSES == 0 { 1 } else { 2 }
}

/// Puts `front` at the head of the queue; or where the turn `passes`, at its back, with the others
/// moved up.
#[inline(always)]
fn rotate<V: Vector>(queue: &mut [V], front: V, passes: V::Mask) {
    let last = queue.len() - 1;
    let mut own = front;
    for seat in 0..last {
        let behind = queue[seat + 1];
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
    fn block<const FEATURES: Features>(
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
        let others_misses = misses.get_mut(1..).unwrap_or_default();
        self.mover
            .bump::<FEATURES>(moved.token, &mut queue[1..], others_misses);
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
        rotate(queue, moved.token, passes);
        if has(MISSES) {
            rotate(misses, misses[0] | to_miss, passes);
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
            register.turn.run = V::select(finished, V::zero(), register.turn.run);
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
