//! What one roll does, compiled into the [`Table`]. This is the only place that says so, but for the vector lanes.

use super::dice::Throw;
use super::table::{Effect, Entry, Landing, Offset, Roll, Shape, Table};
use super::{Again, Board, Jump, JumpKind, Overshoot, Rules, ThreeInARow};
use num_traits::Zero;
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
    /// Every roll that the dice can give, in order of value, with its weight in whichever kind of number `weigh` gives.
    pub(crate) fn weighed_rolls<T>(&self, weigh: impl Fn(u128) -> T) -> Vec<(Roll, T)>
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
pub fn compile(board: &Board, jumps: &[Jump], rolls: &[(Roll, f64)]) -> Table {
    let starting_on = |square| jumps.binary_search_by_key(&square, |jump| jump.from).ok().map(|index| index as u16);
    let chained = jumps.iter().map(|jump| starting_on(jump.to).filter(|_| board.rules.chain)).collect::<Vec<_>>();
    let landings = jump_table(board, jumps, &chained);
    let shape = shape(board, rolls);

    let compiler = Compiler { board, shape: &shape, landings: &landings };
    let gates: &[bool] = if shape.gate.is_some() { &[false, true] } else { &[false] };
    let mut entries = Vec::new();
    for &on_start in gates {
        for run in 0..shape.runs {
            for &kind in &shape.kinds {
                entries.extend((0..shape.width).map(|reach| compiler.entry(on_start, run, kind, reach)));
            }
        }
    }
    let has_extra_rolls = entries.iter().any(|entry| entry.again);
    let has_cancels = entries.iter().any(|entry| entry.effect == Effect::Cancels);
    Table { offsets: offsets(&shape, rolls), has_extra_rolls, has_cancels, shape, entries, landings, chained }
}

fn shape(board: &Board, rolls: &[(Roll, f64)]) -> Shape {
    let mut kinds = Vec::new();
    for (roll, _) in rolls {
        if !kinds.contains(&roll.kind()) {
            kinds.push(roll.kind());
        }
    }
    // Twice the size bounces a token from anywhere to square 0, and no value can do more.
    let highest = rolls.last().map_or(0, |(roll, _)| roll.value).min(2 * board.size);
    let counts_runs = board.rules.three_in_a_row != ThreeInARow::Allow && kinds.iter().any(|kind| kind.again);
    Shape {
        width: board.size + highest.max(1),
        highest,
        runs: if counts_runs { 3 } else { 1 },
        gate: (!board.rules.enter_on.is_empty()).then_some(board.rules.start),
        kinds,
    }
}

fn offsets(shape: &Shape, rolls: &[(Roll, f64)]) -> Vec<(Offset, f64)> {
    let mut offsets: Vec<(Offset, f64)> = rolls.iter().map(|&(roll, chance)| (shape.offset(roll), chance)).collect();
    offsets.sort_by_key(|&(offset, _)| offset);
    offsets.dedup_by(|later, earlier| {
        let is_same = later.0 == earlier.0;
        earlier.1 += if is_same { later.1 } else { 0.0 };
        is_same
    });
    offsets
}

/// What becomes of a token that comes down on each square.
fn jump_table(board: &Board, jumps: &[Jump], chained: &[Option<u16>]) -> Vec<Landing> {
    let ladders_earn = board.rules.again_on.contains(&Again::Ladder);
    let plain = |square| Landing { to: square as u16, jumps: 0, first_jump: 0, again: false };
    let mut landings: Vec<Landing> = (0..=board.size).map(plain).collect();
    for (first_jump, first) in (0..).zip(jumps) {
        let landing = &mut landings[first.from as usize];
        landing.first_jump = first_jump;
        for index in std::iter::successors(Some(first_jump), |&index| chained[usize::from(index)]) {
            let jump = &jumps[usize::from(index)];
            landing.to = jump.to as u16;
            landing.jumps += 1;
            landing.again |= ladders_earn && jump.kind() == JumpKind::Ladder;
        }
    }
    landings
}

struct Compiler<'a> {
    board: &'a Board,
    shape: &'a Shape,
    landings: &'a [Landing],
}

impl Compiler<'_> {
    /// One roll, in the order of docs/rules.md. `reach` is the token's square plus the roll's value.
    fn entry(&self, on_start: bool, run_before: u32, roll: Roll, reach: u32) -> Entry {
        let (rules, shape) = (&self.board.rules, self.shape);
        let run = if roll.again && shape.runs > 1 { run_before + 1 } else { 0 };
        if run == 3 {
            let effect = if rules.three_in_a_row == ThreeInARow::Cancel { Effect::Cancels } else { Effect::Restarts };
            return Entry { effect, next: shape.token(rules.start, 0).0, again: false };
        }

        let is_held = on_start && !roll.enters;
        let Some(square) = self.touchdown(reach).filter(|_| !is_held) else {
            let change_of_run = shape.token(0, run).0.wrapping_sub(shape.token(0, run_before).0);
            return Entry { effect: Effect::Stays, next: change_of_run, again: roll.again };
        };

        let landing = self.landings[square as usize];
        let to = u32::from(landing.to);
        let again = (roll.again || landing.again) && to != self.board.size;
        Entry { effect: Effect::Lands(landing), next: shape.token(to, if again { run } else { 0 }).0, again }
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
