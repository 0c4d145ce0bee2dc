//! What one roll does, compiled into the [`Table`]. Only the vector lanes say it a second
//! time.

use super::chance::ChanceLevels;
use super::dice::Throw;
use super::table::{
    Effect, Entry, Fallback, Landing, Next, ONE_LEVEL, ONE_MISS, Offset, Roll, Shape, Table, Token,
};
use super::{Again, Board, Jump, JumpKind, Overshoot, Rules, ThreeInARow};
use num_traits::Zero;
use std::collections::BTreeMap;
use std::ops::{AddAssign, Mul};

impl Rules {
    pub(crate) fn judge(&self, throw: Throw) -> Roll {
        let earns = |again| self.again_on.binary_search(&again).is_ok();
        Roll {
            value: throw.value,
            enters: self.enter_on.is_empty() || self.enter_on.binary_search(&throw.value).is_ok(),
            again: earns(Again::Value(throw.value)) || (throw.doubles && earns(Again::Doubles)),
        }
    }
}

impl Board {
    /// Every roll that the dice can give, in order of value, with its weight as
    /// [`super::Dice::throws`] has it.
    pub(crate) fn weighed_rolls<T>(&self, weigh: impl Fn(u128, u128) -> T) -> Vec<(Roll, T)>
    where
        T: Clone + Zero + AddAssign + Mul<Output = T>,
    {
        let mut rolls: Vec<(Roll, T)> = Vec::new();
        for (throw, weight) in self.dice.throws(weigh) {
            let roll = self.rules.judge(throw);
            match rolls.last_mut() {
                Some((last, so_far)) if *last == roll => *so_far += weight,
                _ => rolls.push((roll, weight)),
            }
        }
        rolls
    }
}

/// `jumps` are in the order of their starts, and `rolls` in the order of their values.
pub fn compile(board: &Board, jumps: &[Jump], rolls: &[(Roll, f64)], luck: ChanceLevels) -> Table {
    let mut chained = vec![None; jumps.len()];
    if board.rules.chain {
        for (next, jump) in chained.iter_mut().zip(jumps) {
            let found = jumps.binary_search_by_key(&jump.to, |other| other.from);
            *next = found.ok().map(|index| index as u16);
        }
    }
    let shape = shape(board, rolls);
    let jump_table = JumpTable::new(board, jumps, &chained, &luck);
    let gates: &[bool] = if shape.gate.is_some() {
        &[false, true]
    } else {
        &[false]
    };
    let in_rows = gates.len() * (shape.streaks * shape.layer_length()) as usize;
    // The limits on a board leave the high bits of tokens and rolls free.
    debug_assert!(in_rows < ONE_MISS as usize && shape.layer_length() < ONE_LEVEL);
    let mut compiler = Compiler {
        board,
        shape: &shape,
        luck: &luck,
        jump_table: &jump_table,
        in_rows,
        unlucky: Vec::new(),
    };

    let mut entries = Vec::with_capacity(in_rows + 1);
    for &on_start in gates {
        for streak in 0..shape.streaks {
            for &kind in &shape.kinds {
                for reach in 0..shape.width {
                    entries.push(compiler.entry(on_start, streak, kind, reach));
                }
            }
        }
    }
    entries.append(&mut compiler.unlucky);
    let has_misses = board.special.iter().any(|special| special.miss > 0);
    if has_misses {
        entries.push(certain(Effect::Misses, Next::By(-(ONE_MISS as i32)), false));
    }
    Table {
        offsets: offsets(&shape, rolls),
        has_extra_rolls: entries.iter().any(|entry| entry.again),
        has_cancels: entries.iter().any(|entry| entry.effect == Effect::Cancels),
        landings: jump_table.all_jumps_taken,
        has_misses,
        shape,
        entries,
        chained,
        luck,
    }
}

fn shape(board: &Board, rolls: &[(Roll, f64)]) -> Shape {
    let mut kinds = Vec::new();
    for (roll, _) in rolls {
        if !kinds.contains(&roll.kind()) {
            kinds.push(roll.kind());
        }
    }
    // Twice the size bounces a token from anywhere to square 0, and no value can do more.
    let highest = rolls
        .last()
        .map_or(0, |(roll, _)| roll.value)
        .min(2 * board.size);
    let counts_streaks =
        board.rules.three_in_a_row != ThreeInARow::Allow && kinds.iter().any(|kind| kind.again);
    let has_gate = !board.rules.enter_on.is_empty();
    Shape {
        width: board.size + highest.max(1),
        highest,
        streaks: if counts_streaks { 3 } else { 1 },
        gate: if has_gate {
            Some(board.rules.start)
        } else {
            None
        },
        kinds,
    }
}

/// The chance of each offset. Rolls that have the same offset are added together.
fn offsets(shape: &Shape, rolls: &[(Roll, f64)]) -> Vec<(Offset, f64)> {
    let mut chances = BTreeMap::new();
    for &(roll, chance) in rolls {
        *chances.entry(shape.offset(roll)).or_default() += chance;
    }
    chances.into_iter().collect()
}

/// What becomes of a token that comes down on each square.
struct JumpTable {
    all_jumps_taken: Vec<Landing>,
    /// By square, the ways in which a move can end short of a jump, shortest first.
    short: BTreeMap<u32, Vec<ShortMove>>,
}

/// A move that ends on the start of a jump, because its luck is too poor to take it.
#[derive(Clone, Copy)]
struct ShortMove {
    landing: Landing,
    /// The worst luck that would have taken the jump.
    needed: u16,
}

impl JumpTable {
    fn new(board: &Board, jumps: &[Jump], chained: &[Option<u16>], luck: &ChanceLevels) -> Self {
        let ladders_earn = board.rules.again_on.contains(&Again::Ladder);
        let plain = (0..=board.size).map(plain_landing);
        let mut table = Self {
            all_jumps_taken: plain.map(|landing| end_move(board, landing)).collect(),
            short: BTreeMap::new(),
        };
        for (first_jump, first) in (0..).zip(jumps) {
            let mut landing = Landing {
                first_jump,
                ..plain_landing(first.from)
            };
            let mut needed = luck.worst();
            for index in
                std::iter::successors(Some(first_jump), |&index| chained[usize::from(index)])
            {
                let jump = &jumps[usize::from(index)];
                // One draw serves the whole chain, so only a jump less likely than those before it
                // can end the move.
                if luck.matters() && luck.needed_for(jump.chance) < needed {
                    needed = luck.needed_for(jump.chance);
                    let landing = end_move(board, landing);
                    let short = table.short.entry(first.from).or_default();
                    short.push(ShortMove { landing, needed });
                }
                landing.to = jump.to as u16;
                landing.jumps += 1;
                landing.again |= ladders_earn && jump.kind() == JumpKind::Ladder;
            }
            table.all_jumps_taken[first.from as usize] = end_move(board, landing);
        }
        table
    }
}

/// A landing that takes no jump.
fn plain_landing(square: u32) -> Landing {
    Landing {
        to: square as u16,
        jumps: 0,
        first_jump: 0,
        again: false,
    }
}

/// Adds the roll that the square earns, if it is a special one.
fn end_move(board: &Board, mut landing: Landing) -> Landing {
    if let Some(special) = board.special_on(landing.to.into()) {
        landing.again |= special.again;
    }
    landing
}

/// An entry that applies with any luck.
fn certain(effect: Effect, next: Next, again: bool) -> Entry {
    Entry {
        effect,
        next,
        again,
        fallback: None,
        share: 1.0,
    }
}

struct Compiler<'a> {
    board: &'a Board,
    shape: &'a Shape,
    luck: &'a ChanceLevels,
    jump_table: &'a JumpTable,
    /// How many entries the rows have.
    in_rows: usize,
    /// The entries for worse luck, which come after the rows.
    unlucky: Vec<Entry>,
}

impl Compiler<'_> {
    /// One roll, in the order of docs/rules.md. `reach` is the token's square plus the roll's
    /// value.
    fn entry(&mut self, on_start: bool, streak_before: u32, roll: Roll, reach: u32) -> Entry {
        let rules = &self.board.rules;
        let shape = self.shape;
        let streak = if roll.again && shape.streaks > 1 {
            streak_before + 1
        } else {
            0
        };
        if streak == 3 {
            return if rules.three_in_a_row == ThreeInARow::Cancel {
                certain(Effect::Cancels, Next::TurnStart, false)
            } else {
                certain(
                    Effect::Restarts,
                    Next::To(shape.token(rules.start, 0)),
                    false,
                )
            };
        }
        let square = if on_start && !roll.enters {
            None
        } else if on_start && rules.enter_at.is_some() {
            rules.enter_at
        } else if roll.value == 0 {
            None
        } else {
            self.touchdown(reach)
        };
        let Some(square) = square else {
            let change_of_streak =
                shape.token(0, streak).0 as i32 - shape.token(0, streak_before).0 as i32;
            return certain(Effect::Stays, Next::By(change_of_streak), roll.again);
        };
        let mut fallback = None;
        let mut worst = self.luck.worst();
        let short_moves = self.jump_table.short.get(&square);
        for &ShortMove { landing, needed } in short_moves.into_iter().flatten() {
            let entry = Entry {
                fallback,
                share: self.luck.share(needed + 1, worst),
                ..self.lands(landing, roll, streak)
            };
            fallback = Some(Fallback {
                above_level: needed,
                entry: (self.in_rows + self.unlucky.len()) as u32,
            });
            worst = needed;
            self.unlucky.push(entry);
        }
        let all_jumps_taken = self.lands(
            self.jump_table.all_jumps_taken[square as usize],
            roll,
            streak,
        );
        Entry {
            fallback,
            share: self.luck.share(0, worst),
            ..all_jumps_taken
        }
    }

    fn lands(&self, landing: Landing, roll: Roll, streak: u32) -> Entry {
        let to = u32::from(landing.to);
        let misses = self.board.special_on(to).map_or(0, |special| special.miss);
        let again = (roll.again || landing.again) && to != self.board.size && misses == 0;
        let token = self.shape.token(to, if again { streak } else { 0 });
        certain(
            Effect::Lands(landing),
            Next::To(Token(token.0 + misses * ONE_MISS)),
            again,
        )
    }

    /// The square that a token comes down on, before any jump, unless it stays where it is.
    fn touchdown(&self, reach: u32) -> Option<u32> {
        let size = self.board.size;
        if reach <= size {
            return Some(reach);
        }
        match self.board.rules.overshoot {
            Overshoot::Stay => None,
            Overshoot::Bounce => Some((2 * size).saturating_sub(reach)),
            Overshoot::Win => Some(size),
        }
    }
}
