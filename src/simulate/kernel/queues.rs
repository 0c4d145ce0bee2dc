//! Holds the lanes of games of a few seats: what they keep from one block to the next, and how they
//! are handed to the hot loop in `queue_block.rs`.

use super::features::*;
use super::jumps::{Jumps, Squares};
use super::lane_game::LaneGame;
use super::moves::{Moved, Mover, TurnSoFar};
use super::queue_block::{
    BlockParams, COUNTS_ROLLS, Ended, HalfStep, LaneBits, Register, SomeLanes, Totals,
    bytes_per_seat,
};
use super::rolls::Draws;

use super::sizes::{Aligned, LANES};
use super::vector::Vector;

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
    /// The features of the variant that plays them.
    features: Features,
}

impl<V: Vector> Queues<V> {
    #[inline(always)]
    pub fn new(game: &LaneGame, features: Features, first_limit: u8) -> Self {
        let mut openings = Vec::new();
        for &distance in &game.openings {
            openings.push(V::splat(distance));
        }
        let zero = V::zero();

        openings.resize(game.seats() * bytes_per_seat(features), zero);
        let ones = V::splat(255);
        let first_limit = V::splat(first_limit);
        let turn = TurnSoFar {
            streak: zero,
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
            features,
        }
    }

    pub fn queue_length(&self) -> usize {
        self.openings.len()
    }

    /// Whether the variant counts rolls itself. If not, every turn is one roll, so the rolls are
    /// worked out from the turns afterwards.
    pub fn counts_rolls(&self) -> bool {
        self.features & COUNTS_ROLLS != 0
    }

    /// Plays a block in every lane, and begins a new game in each whose game is over.
    /// `SEATS` is 0 in a variant that serves any number of seats.
    #[inline(always)]
    pub fn block<const SEATS: usize, const FEATURES: Features>(
        &mut self,
        draws: &Draws,
        jumps: &mut V::Jumps,
    ) {
        let params = self.params;
        let mut jumps = jumps.begin_block();
        let length = if SEATS == 0 {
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
    if V::WIDTH < 64 {
        return None;
    }
    match seats {
        2.. if features & LANDINGS != 0 => None,
        1..=4 => Some(4),
        5..=6 => Some(2),
        _ => None,
    }
}

/// The most registers of tokens that [`registers_held`] can keep out of memory.
const MOST_HELD: usize = 16;

/// Whether every register takes the first half of a step before any takes the second. With the
/// look-ups of a class's board, each instruction of a step waits for the one before, and the step
/// is too long for the processor to see past it to the next register's. AVX-512 makes a look-up in
/// one instruction, so there the halves would only add a trip through memory.
const fn steps_in_halves<V: Vector>(features: Features) -> bool {
    V::WIDTH < 64 && features & MISSES != 0
}
