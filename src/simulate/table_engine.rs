//! Plays any game straight from its transition table, with several batches abreast.
//!
//! A batch is one sequence of rolls, in which each look-up has to wait for the one before. But
//! batches are independent, so the processor can overlap the look-ups of several. Most rolls only
//! move a token and pass the dice or not, and are played here without a branch. The rest are left
//! to [`GameState::play`].

use super::batch::{Batch, ProgressReporter};
use super::sampler::{DRAWN, Sampler};
use super::tally::Tally;
use crate::error::Result;
use crate::game::{
    Effect, Entry, Finish, Finishes, Game, GameState, Next, ONE_LEVEL, Token, Turn, take_square,
};
use rand_xoshiro::Xoshiro256PlusPlus;
use std::array::from_fn;
use std::hint::select_unpredictable;

/// The batches played together.
pub const INTERLEAVED_BATCHES: usize = 4;

/// An entry of the table, in the form that is quickest to play.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct FastEntry {
    /// The token's next state is this, plus its present one if it stays.
    next: u32,
    /// All ones if it stays, and otherwise 0.
    stays: u32,
    /// 0 if the turn goes on. If it ends, what that adds to a packed turn for one seat, or for
    /// several a mask that keeps the seat's `to_next`. Or it is one of the two values below.
    passes: i32,
    /// The square from which it bumps.
    bumps_on: u16,
    /// How often each of the batches abreast has lately used it.
    uses: [u32; INTERLEAVED_BATCHES],
}

/// The move may change who is still rolling, or needs to know where the turn began.
const UNUSUAL: i32 = -1;
/// It ends the game with a win. That is the commonest of the unusual moves, and has a short cut.
const WINS: i32 = -2;

/// What changes with every roll of a batch. It is kept in registers, and is out of date in the
/// [`GameState`].
#[derive(Clone, Copy)]
struct Cursor {
    /// The token that is to roll, once it has been [fetched](Self::fetch).
    token: Token,
    /// [Packed](Turn::packed).
    turn: u64,
}

impl Cursor {
    #[inline(always)]
    fn of(state: &GameState) -> Self {
        Self {
            token: state.token(),
            turn: state.turn.packed(),
        }
    }

    /// A bump leaves too few registers to keep the token, so there it is read for each roll.
    #[inline(always)]
    fn fetch<const FEATURES: u8>(self, state: &GameState) -> Self {
        match FEATURES & BUMPS {
            0 => self,
            _ => Self {
                token: state.seats[Turn::unpacked(self.turn).seat].token,
                ..self
            },
        }
    }

    #[inline(always)]
    fn put(self, state: &mut GameState) {
        state.turn = Turn::unpacked(self.turn);
        state.set_token(self.token);
    }
}

impl FastEntry {
    fn of(game: &Game, entry: &Entry, stays_on_traps: bool) -> Self {
        let bumps_to_a_trap = game.bumps() && game.is_trap(game.board().rules.start);
        let is_unusual = match entry.effect {
            Effect::Lands(landing) => game.stops(landing.to.into()) || bumps_to_a_trap,
            Effect::Misses => false,
            Effect::Stays => stays_on_traps && !entry.again,
            Effect::Cancels | Effect::Restarts => true,
        };
        let size = game.board().size;
        let is_home = matches!(entry.effect, Effect::Lands(it) if u32::from(it.to) == size);
        let wins = is_home && game.board().rules.finish == Finish::First;
        let (next, stays) = match entry.next {
            Next::To(token) => (token.0, 0),
            Next::By(change) => (change.cast_unsigned(), u32::MAX),
            // An unusual move is played by the rules, and not from here.
            Next::TurnStart => (0, 0),
        };
        Self {
            next,
            stays,
            passes: match (wins, is_unusual, entry.again) {
                (true, _, _) => WINS,
                (_, true, _) => UNUSUAL,
                (_, _, true) => 0,
                _ if game.seats() == 1 => Turn::ONE_ROUND as i32,
                _ => i32::MAX,
            },
            bumps_on: game.bump_square(entry.effect),
            uses: [0; _],
        }
    }

    #[inline(always)]
    fn is_usual(&self) -> bool {
        self.passes >= 0
    }

    #[inline(always)]
    fn is_win(&self) -> bool {
        self.passes == WINS
    }

    /// Makes a usual move.
    #[inline(always)]
    fn play<const FEATURES: u8>(
        &self,
        cursor: Cursor,
        state: &mut GameState,
        home: Token,
    ) -> Cursor {
        let moved = Token(self.next.wrapping_add(cursor.token.0 & self.stays));
        let passes = if FEATURES & EXTRA_ROLLS == 0 {
            u32::MAX
        } else {
            self.passes as u32
        };
        let next = if FEATURES & SEVERAL_SEATS == 0 {
            Cursor {
                token: moved,
                turn: cursor.turn + u64::from(passes),
            }
        } else {
            let seats = &mut state.seats[..];
            let seat = Turn::unpacked(cursor.turn).seat;
            if FEATURES & BUMPS != 0 {
                take_square(&mut state.last_on, seats, seat, self.bumps_on, home);
            }
            seats[seat].token = moved;
            let turn = cursor.turn + u64::from(seats[seat].to_next & passes);
            Cursor {
                token: if FEATURES & BUMPS == 0 {
                    seats[Turn::unpacked(turn).seat].token
                } else {
                    moved
                },
                turn,
            }
        };
        if FEATURES & RARE != 0 {
            state.origin = select_unpredictable(
                passes != 0,
                next.fetch::<FEATURES>(state).token,
                state.origin,
            );
        }
        next
    }
}

// What a variant of the loop attends to. Each costs time, so a game gets a variant without those
// that it lacks.
const SEVERAL_SEATS: u8 = 1;
const BUMPS: u8 = 2;
const EXTRA_ROLLS: u8 = 4;
/// A cap, cancelled turns, or luck that has no copies of the table.
const RARE: u8 = 8;
const MISSES: u8 = 16;

/// The variants that are compiled, quickest first.
const VARIANTS: [u8; 11] = {
    const SEVERAL: u8 = SEVERAL_SEATS | EXTRA_ROLLS;
    [
        EXTRA_ROLLS,
        EXTRA_ROLLS | MISSES,
        EXTRA_ROLLS | RARE | MISSES,
        SEVERAL_SEATS,
        SEVERAL,
        SEVERAL | MISSES,
        SEVERAL | RARE,
        SEVERAL | RARE | MISSES,
        SEVERAL | BUMPS,
        SEVERAL | BUMPS | RARE,
        SEVERAL | BUMPS | RARE | MISSES,
    ]
};

/// Each level of luck gets a copy of the table, in which luck costs nothing, unless that would make
/// more moves than this. Then there is one copy, and a move that depends on luck is unusual.
const MOST_MOVES: usize = 100_000;

pub struct TableEngine {
    moves: Vec<FastEntry>,
    /// The entry of the table that each move is.
    entries: Vec<u32>,
    /// Each level of luck has its own moves.
    has_levels: bool,
    /// What a level of luck adds to the sampler's rolls.
    one_level: u32,
    sampler: Sampler,
    /// An index into [`VARIANTS`].
    variant: usize,
}

impl TableEngine {
    pub fn new(game: &Game) -> Self {
        let table = game.table();
        // Only a token that rolls again can be on a trap already, and end its turn there without
        // moving.
        let stays_on_traps = table.has_extra_rolls() && game.has_traps();
        let count = table.entries().len();
        let levels = table.luck().levels().count();
        let has_levels = levels == 1 || count * levels <= MOST_MOVES;
        let features = [
            (SEVERAL_SEATS, game.seats() > 1),
            (BUMPS, game.bumps()),
            (EXTRA_ROLLS, table.has_extra_rolls()),
            (
                RARE,
                table.has_cancels() || game.board().rules.max_turns.is_some() || !has_levels,
            ),
            (MISSES, table.has_misses()),
        ];
        let needed: u8 = features
            .iter()
            .filter(|(_, applies)| *applies)
            .map(|(feature, _)| feature)
            .sum();
        let (levels, one_level) = if has_levels && levels > 1 {
            (levels, count as u32)
        } else {
            (1, ONE_LEVEL)
        };
        let entries: Vec<_> = (0..levels * count)
            .map(|index| table.with_luck(index % count, (index / count) as u16) as u32)
            .collect();
        let quick = |&entry: &u32| {
            let entry = &table.entries()[entry as usize];
            let usual = FastEntry::of(game, entry, stays_on_traps);
            if !has_levels && entry.fallback.is_some() {
                FastEntry {
                    passes: UNUSUAL,
                    ..usual
                }
            } else {
                usual
            }
        };
        Self {
            moves: entries.iter().map(quick).collect(),
            entries,
            has_levels,
            one_level,
            sampler: Sampler::with_levels_apart(game, one_level),
            variant: VARIANTS
                .iter()
                .position(|features| needed & !features == 0)
                .unwrap_or(VARIANTS.len() - 1),
        }
    }

    /// A tally for each batch.
    pub fn play(&self, batches: &[Batch]) -> Result<Vec<Tally>> {
        let mut moves = self.moves.clone();
        let mut ended = Vec::new();
        for batches in batches.chunks(INTERLEAVED_BATCHES) {
            let mut playing: Vec<BatchState> = batches
                .iter()
                .map(|&batch| BatchState::new(self, batch))
                .collect();
            while !playing.is_empty() {
                // Until a batch ends, or the counts in the moves might overflow.
                for _ in 0..u32::MAX as usize / DRAWN {
                    playing.iter_mut().try_for_each(BatchState::draw)?;
                    match playing.len() {
                        1 => self.play_drawn::<1>(&mut playing, &mut moves),
                        2 => self.play_drawn::<2>(&mut playing, &mut moves),
                        3 => self.play_drawn::<3>(&mut playing, &mut moves),
                        _ => self.play_drawn::<INTERLEAVED_BATCHES>(&mut playing, &mut moves),
                    }
                    if playing.iter().any(|batch| batch.unfinished == 0) {
                        break;
                    }
                }
                for (column, batch) in playing
                    .iter_mut()
                    .enumerate()
                    .filter(|(_, batch)| batch.unfinished > 0)
                {
                    batch.add_uses(&moves, column);
                }
                for entry in moves.iter_mut() {
                    entry.uses = [0; _];
                }
                ended.extend(playing.extract_if(.., |batch| batch.unfinished == 0));
            }
        }
        ended.sort_by_key(|batch| batch.batch.index);
        ended.into_iter().map(BatchState::into_tally).collect()
    }

    fn play_drawn<const N: usize>(&self, playing: &mut [BatchState], moves: &mut [FastEntry]) {
        macro_rules! variants {
            ($($variant:literal)+) => {
                [$(play_with::<N, { VARIANTS[$variant] }>),+]
            };
        }
        type Play<const N: usize> = fn(&mut [BatchState; N], &mut [FastEntry]);
        let variants: [Play<N>; VARIANTS.len()] = variants!(0 1 2 3 4 5 6 7 8 9 10);
        variants[self.variant](&mut playing.as_chunks_mut().0[0], moves);
    }
}

/// Plays the rolls that each batch has drawn.
fn play_with<const N: usize, const FEATURES: u8>(
    playing: &mut [BatchState; N],
    moves: &mut [FastEntry],
) {
    let game = playing[0].state.game;
    let home = game.table().token(game.board().rules.start);
    let last_round = game
        .board()
        .rules
        .max_turns
        .map_or(u64::MAX, |round| round.saturating_mul(Turn::ONE_ROUND));
    let Some(last_move) = moves.len().checked_sub(1) else {
        return;
    };
    let mut cursors: [Cursor; N] = from_fn(|column| Cursor::of(&playing[column].state));
    for at in 0..DRAWN {
        unrolled::<N>(
            #[inline(always)]
            |column| {
                let batch = &mut playing[column];
                let cursor = &mut cursors[column];
                *cursor = cursor.fetch::<FEATURES>(&batch.state);
                let roll = if FEATURES & RARE != 0 {
                    batch.rolls[at] % ONE_LEVEL
                } else {
                    batch.rolls[at]
                };
                let index = (cursor.token.0 + roll) as usize;
                let next = &mut moves[if FEATURES & MISSES != 0 {
                    index.min(last_move)
                } else {
                    index
                }];
                next.uses[column] += 1;
                *cursor = if next.is_usual() && (FEATURES & RARE == 0 || cursor.turn < last_round) {
                    next.play::<FEATURES>(*cursor, &mut batch.state, home)
                } else if next.is_win() {
                    batch.win::<FEATURES>(cursor.turn, moves, column)
                } else {
                    batch.play_by_the_rules(*cursor, at, moves, column)
                };
            },
        );
    }
    for (batch, cursor) in playing.iter_mut().zip(cursors) {
        cursor.fetch::<FEATURES>(&batch.state).put(&mut batch.state);
    }
}

/// Calls `each` with 0 to `N` - 1. The compiler would not unroll a loop of this size.
#[inline(always)]
fn unrolled<const N: usize>(mut each: impl FnMut(usize)) {
    const { assert!(N <= 4) };
    each(0);
    if N > 1 {
        each(1);
    }
    if N > 2 {
        each(2);
    }
    if N > 3 {
        each(3);
    }
}

/// A batch being played.
struct BatchState<'a> {
    rolls: [u32; DRAWN],
    engine: &'a TableEngine,
    batch: Batch<'a>,
    reporter: ProgressReporter<'a>,
    generator: Xoshiro256PlusPlus,
    state: GameState<'a>,
    opening: Cursor,
    unfinished: u64,
    rolls_without_an_end: u64,
    /// How often each entry of the table was used.
    uses: Vec<u64>,
    tally: Tally,
}

impl<'a> BatchState<'a> {
    fn new(engine: &'a TableEngine, batch: Batch<'a>) -> Self {
        let state = GameState::new(batch.game);
        Self {
            rolls: [0; DRAWN],
            engine,
            batch,
            reporter: batch.reporter(),
            generator: batch.generators().next_generator(),
            opening: Cursor::of(&state),
            state,
            unfinished: batch.games,
            rolls_without_an_end: 0,
            uses: vec![0; batch.game.table().entries().len()],
            tally: Tally::new(batch.game),
        }
    }

    fn draw(&mut self) -> Result<()> {
        self.reporter
            .report(self.unfinished, DRAWN as u64, self.rolls_without_an_end)?;
        self.rolls_without_an_end += DRAWN as u64;
        self.engine
            .sampler
            .fill(self.batch.game, &mut self.generator, &mut self.rolls);
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn play_by_the_rules(
        &mut self,
        cursor: Cursor,
        at: usize,
        moves: &[FastEntry],
        column: usize,
    ) -> Cursor {
        cursor.put(&mut self.state);
        let level = self.rolls[at] / self.engine.one_level;
        let offset = self.rolls[at] % self.engine.one_level;
        let (step, _) = self.state.play(offset + level * ONE_LEVEL);
        // With one copy of the table, what was counted is the entry for the best of luck.
        if !self.engine.has_levels && cursor.token.misses() == 0 && self.unfinished > 0 {
            let counted = &mut self.uses[(cursor.token.0 + offset) as usize];
            *counted = counted.wrapping_sub(1);
            self.uses[step.entry] = self.uses[step.entry].wrapping_add(1);
        }
        if let Some(ending) = self.state.ending {
            self.end_game(moves, column, |tally, state| {
                tally.add_game(ending, &state.finishes, state.turn)
            });
            self.state.restart();
        }
        Cursor::of(&self.state)
    }

    #[cold]
    #[inline(never)]
    fn win<const FEATURES: u8>(&mut self, turn: u64, moves: &[FastEntry], column: usize) -> Cursor {
        let turn = Turn::unpacked(turn);
        self.end_game(moves, column, |tally, state| {
            tally.add_wins(
                turn.seat,
                turn.round,
                Finishes::default().length(state.seats.len(), turn),
                1,
            );
        });
        // Otherwise a `Cursor` is all that there is to a game.
        if FEATURES & (SEVERAL_SEATS | RARE) != 0 {
            self.state.restart();
        }
        self.opening
    }

    /// Once the batch has ended, this goes on with games that are not counted, which spares the hot
    /// loop a test.
    #[inline(always)]
    fn end_game(
        &mut self,
        moves: &[FastEntry],
        column: usize,
        count: impl FnOnce(&mut Tally, &GameState),
    ) {
        if self.unfinished > 0 {
            count(&mut self.tally, &self.state);
            self.unfinished -= 1;
            if self.unfinished == 0 {
                self.add_uses(moves, column);
            }
        }
        self.rolls_without_an_end = 0;
    }

    #[cold]
    #[inline(never)]
    fn add_uses(&mut self, moves: &[FastEntry], column: usize) {
        for (&entry, counted) in self.engine.entries.iter().zip(moves) {
            let uses = &mut self.uses[entry as usize];
            *uses = uses.wrapping_add(counted.uses[column].into());
        }
    }

    fn into_tally(mut self) -> Result<Tally> {
        self.reporter.report(0, 0, 0)?;
        let uses = self.batch.game.table().entries().iter().zip(&self.uses);
        self.tally.rolls = uses
            .filter(|(entry, _)| entry.effect != Effect::Misses)
            .map(|(_, &uses)| u128::from(uses))
            .sum();
        self.tally.hits = self
            .batch
            .game
            .table()
            .hits(&self.uses)
            .into_iter()
            .map(u128::from)
            .collect();
        Ok(self.tally)
    }
}
