//! What one roll does, compiled into the [`Table`]. This is the only place that says so, but for
//! the vector lanes.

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
    let starting_on = |square| {
        jumps
            .binary_search_by_key(&square, |jump| jump.from)
            .ok()
            .map(|index| index as u16)
    };
    let chained = jumps
        .iter()
        .map(|jump| {
            if board.rules.chain {
                starting_on(jump.to)
            } else {
                None
            }
        })
        .collect::<Vec<_>>();
    let shape = shape(board, rolls);
    let jump_table = JumpTable::new(board, jumps, &chained, &luck);
    let gates: &[bool] = if shape.gate.is_some() {
        &[false, true]
    } else {
        &[false]
    };
    let in_rows = gates.len() * (shape.runs * shape.layer_length()) as usize;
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
        for run in 0..shape.runs {
            for &kind in &shape.kinds {
                entries.extend(
                    (0..shape.width).map(|reach| compiler.entry(on_start, run, kind, reach)),
                );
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
    let counts_runs =
        board.rules.three_in_a_row != ThreeInARow::Allow && kinds.iter().any(|kind| kind.again);
    Shape {
        width: board.size + highest.max(1),
        highest,
        runs: if counts_runs { 3 } else { 1 },
        gate: (!board.rules.enter_on.is_empty()).then_some(board.rules.start),
        kinds,
    }
}

fn offsets(shape: &Shape, rolls: &[(Roll, f64)]) -> Vec<(Offset, f64)> {
    let mut offsets: Vec<(Offset, f64)> = rolls
        .iter()
        .map(|&(roll, chance)| (shape.offset(roll), chance))
        .collect();
    offsets.sort_by_key(|&(offset, _)| offset);
    offsets.dedup_by(|later, earlier| {
        let is_same = later.0 == earlier.0;
        earlier.1 += if is_same { later.1 } else { 0.0 };
        is_same
    });
    offsets
}

/// What becomes of a token that comes down on each square.
struct JumpTable {
    all_jumps_taken: Vec<Landing>,
    /// By square, where the move ends short of a jump, and the worst luck that would have taken
    /// that jump. The shortest move is first.
    short: BTreeMap<u32, Vec<(Landing, u16)>>,
}

impl JumpTable {
    fn new(board: &Board, jumps: &[Jump], chained: &[Option<u16>], luck: &ChanceLevels) -> Self {
        let ladders_earn = board.rules.again_on.contains(&Again::Ladder);
        let ended = |landing: Landing| {
            let earns = board
                .special_on(landing.to.into())
                .is_some_and(|special| special.again);
            Landing {
                again: landing.again || earns,
                ..landing
            }
        };
        let plain = |square| Landing {
            to: square as u16,
            jumps: 0,
            first_jump: 0,
            again: false,
        };
        let mut table = Self {
            all_jumps_taken: (0..=board.size).map(plain).map(ended).collect(),
            short: BTreeMap::new(),
        };
        for (first_jump, first) in (0..).zip(jumps) {
            let mut landing = Landing {
                first_jump,
                ..plain(first.from)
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
                    table
                        .short
                        .entry(first.from)
                        .or_default()
                        .push((ended(landing), needed));
                }
                landing.to = jump.to as u16;
                landing.jumps += 1;
                landing.again |= ladders_earn && jump.kind() == JumpKind::Ladder;
            }
            table.all_jumps_taken[first.from as usize] = ended(landing);
        }
        table
    }
}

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
    /// How many entries the rows have, and those for worse luck that come after them.
    in_rows: usize,
    unlucky: Vec<Entry>,
}

impl Compiler<'_> {
    /// One roll, in the order of docs/rules.md. `reach` is the token's square plus the roll's
    /// value.
    fn entry(&mut self, on_start: bool, run_before: u32, roll: Roll, reach: u32) -> Entry {
        let rules = &self.board.rules;
        let shape = self.shape;
        let run = if roll.again && shape.runs > 1 {
            run_before + 1
        } else {
            0
        };
        if run == 3 {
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
        let square = match rules.enter_at {
            _ if on_start && !roll.enters => None,
            Some(square) if on_start => Some(square),
            _ if roll.value == 0 => None,
            _ => self.touchdown(reach),
        };
        let Some(square) = square else {
            let change_of_run = shape.token(0, run).0 as i32 - shape.token(0, run_before).0 as i32;
            return certain(Effect::Stays, Next::By(change_of_run), roll.again);
        };
        let mut fallback = None;
        let mut worst = self.luck.worst();
        for &(landing, needed) in self.jump_table.short.get(&square).into_iter().flatten() {
            let entry = Entry {
                fallback,
                share: self.luck.share(needed + 1, worst),
                ..self.lands(landing, roll, run)
            };
            fallback = Some(Fallback {
                above_level: needed,
                entry: (self.in_rows + self.unlucky.len()) as u32,
            });
            worst = needed;
            self.unlucky.push(entry);
        }
        let all_jumps_taken =
            self.lands(self.jump_table.all_jumps_taken[square as usize], roll, run);
        Entry {
            fallback,
            share: self.luck.share(0, worst),
            ..all_jumps_taken
        }
    }

    fn lands(&self, landing: Landing, roll: Roll, run: u32) -> Entry {
        let to = u32::from(landing.to);
        let misses = self.board.special_on(to).map_or(0, |special| special.miss);
        let again = (roll.again || landing.again) && to != self.board.size && misses == 0;
        let token = self.shape.token(to, if again { run } else { 0 });
        certain(
            Effect::Lands(landing),
            Next::To(Token(token.0 + misses * ONE_MISS)),
            again,
        )
    }

    /// The square that a token comes down on, before any jump, unless it stays where it is.
    fn touchdown(&self, reach: u32) -> Option<u32> {
        let size = self.board.size;
        match self.board.rules.overshoot {
            _ if reach <= size => Some(reach),
            Overshoot::Stay => None,
            Overshoot::Bounce => Some((2 * size).saturating_sub(reach)),
            Overshoot::Win => Some(size),
        }
    }
}
