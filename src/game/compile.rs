//! What one roll does, compiled into the [`Table`]. Only the vector lanes say it a second
//! time.

use super::best_play::{self, Choice};
use super::landings::{Landings, Touchdown};
use super::table::{
    Effect, Entry, Fallback, Landing, Next, ONE_LEVEL, ONE_MISS, Offset, Place, Roll, Shape, Table,
    Token,
};
use super::{Board, Jump, ThreeInARow};
use crate::error::{Result, Subject};
use num_traits::Zero;
use std::collections::BTreeMap;
use std::ops::{AddAssign, Mul};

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
pub fn compile(board: &Board, jumps: &[Jump], rolls: &[(Roll, f64)]) -> Result<Table> {
    let landings = Landings::new(board, jumps, rolls)
        .map_err(|problem| problem.about(Subject::Key("chance")))?;
    let mut policy = Vec::new();
    if board.has_choices() {
        policy = best_play::solve(&landings, rolls)?;
    }
    let shape = shape(&landings, rolls);
    let in_rows = shape.places().len() * (shape.streaks * shape.layer_length()) as usize;
    // The limits on a board leave the high bits of tokens and rolls free.
    debug_assert!(in_rows < 1 << 21 && shape.layer_length() < ONE_LEVEL);
    let mut compiler = Compiler {
        landings: &landings,
        shape: &shape,
        in_rows,
        unlucky: Vec::new(),
    };
    let mut entries = if shape.has_choices {
        compiler.rows_of_choices(&policy)
    } else {
        compiler.overlapping_rows()
    };
    entries.append(&mut compiler.unlucky);
    let has_extra_rolls = entries.iter().any(|entry| entry.again || entry.roll_earns);
    let has_cancels = entries.iter().any(|entry| entry.effect == Effect::Cancels);

    let first_blocked = entries.len();
    if board.rules.block {
        for streak in 0..shape.streaks {
            entries.extend([false, true].map(|earns| compiler.blocked(streak, earns)));
        }
    }
    let has_misses = board
        .special
        .iter()
        .any(|special| special.miss + special.otherwise.miss > 0);
    if has_misses {
        entries.push(certain(Effect::Misses, Next::By(-(ONE_MISS as i32)), false));
    }
    let luckiest = |square| landings.branches(square, false)[0].landing;
    Ok(Table {
        offsets: offsets(&shape, rolls),
        landings: (0..=board.size).map(luckiest).collect(),
        has_extra_rolls,
        has_cancels,
        has_misses,
        first_blocked,
        shape,
        entries,
        chained: landings.chained,
        luck: landings.luck,
    })
}

fn shape(landings: &Landings, rolls: &[(Roll, f64)]) -> Shape {
    let board = landings.board;
    let mut shape = Shape {
        width: board.size + 1,
        highest: 0,
        kinds: Vec::new(),
        streaks: 1,
        gate: None,
        dead_end: None,
        has_choices: board.has_choices(),
    };
    for &(roll, _) in rolls {
        let kind = shape.kind(roll);
        if shape.has_choices || !shape.kinds.contains(&kind) {
            shape.kinds.push(kind);
        }
    }
    if shape.has_choices {
        return shape;
    }
    // Twice the size bounces a token from anywhere to square 0, and no value can do more.
    shape.highest = rolls
        .last()
        .map_or(0, |(roll, _)| roll.value)
        .min(2 * board.size);
    shape.width += shape.highest;
    if board.rules.three_in_a_row != ThreeInARow::Allow && shape.kinds.iter().any(|kind| kind.again)
    {
        shape.streaks = 3;
    }
    if !board.rules.enter_on.is_empty() {
        shape.gate = Some(board.rules.start);
    }
    shape.dead_end = landings.dead_end;
    shape
}

/// The chance of each offset. Rolls that have the same offset are added together.
fn offsets(shape: &Shape, rolls: &[(Roll, f64)]) -> Vec<(Offset, f64)> {
    let mut chances = BTreeMap::new();
    for &(roll, chance) in rolls {
        *chances.entry(shape.offset(roll)).or_default() += chance;
    }
    chances.into_iter().collect()
}

/// An entry that applies with any luck.
fn certain(effect: Effect, next: Next, again: bool) -> Entry {
    Entry {
        effect,
        next,
        again,
        roll_earns: false,
        chosen: None,
        fallback: None,
        share: 1.0,
    }
}

/// A token that is about to roll, as the table knows it.
#[derive(Clone, Copy)]
struct Roller {
    place: Place,
    /// Its rolls running that have each earned another.
    streak: u32,
}

struct Compiler<'a> {
    landings: &'a Landings<'a>,
    shape: &'a Shape,
    /// How many entries the rows have.
    in_rows: usize,
    /// The entries for worse luck, which come after the rows.
    unlucky: Vec<Entry>,
}

impl Compiler<'_> {
    fn overlapping_rows(&mut self) -> Vec<Entry> {
        let shape = self.shape;
        let mut entries = Vec::with_capacity(self.in_rows + 1);
        for place in shape.places() {
            for streak in 0..shape.streaks {
                for &roll in &shape.kinds {
                    for reach in 0..shape.width {
                        let touchdown = self.landings.touchdown(place, roll, reach);
                        let choice = Choice {
                            roll,
                            declines: false,
                        };
                        entries.push(self.entry(Roller { place, streak }, choice, touchdown));
                    }
                }
            }
        }
        entries
    }

    /// Best play has a choice for each entry. Such a table has only one layer.
    fn rows_of_choices(&mut self, policy: &[Choice]) -> Vec<Entry> {
        let roller = Roller {
            place: Place::Ordinary,
            streak: 0,
        };
        let mut entries = Vec::with_capacity(self.in_rows + 1);
        for (&choice, square) in policy.iter().zip((0..self.shape.width).cycle()) {
            let place = self.landings.place(square);
            let touchdown = self
                .landings
                .touchdown(place, choice.roll, square + choice.roll.value);
            entries.push(self.entry(roller, choice, touchdown));
        }
        entries
    }

    /// One roll, in the order of docs/rules.md.
    fn entry(&mut self, roller: Roller, choice: Choice, touchdown: Touchdown) -> Entry {
        let roll = choice.roll;
        if self.streak_after(roller, roll.again) == 3 {
            return self.third_in_a_row();
        }
        let square = match touchdown {
            Touchdown::On(square) => square,
            Touchdown::Stays { rerolls } => {
                let stays = self.stays(Effect::Stays, roller, roll.again, roll.again || rerolls);
                return self.of_roll(stays, roll);
            }
        };
        // Each entry links to the next less lucky one, so they are made from the last to the first.
        let mut less_lucky: Option<Entry> = None;
        for branch in self.landings.branches(square, choice.declines).iter().rev() {
            let mut entry = self.of_roll(self.lands(roller, roll, branch.landing), roll);
            entry.share = branch.share;
            if let Some(next) = less_lucky {
                entry.fallback = Some(Fallback {
                    above_level: branch.worst_level,
                    entry: (self.in_rows + self.unlucky.len()) as u32,
                });
                self.unlucky.push(next);
            }
            less_lucky = Some(entry);
        }
        less_lucky.expect("a landing can go at least one way")
    }

    /// Notes in an entry what it has to remember of its roll.
    fn of_roll(&self, mut entry: Entry, roll: Roll) -> Entry {
        entry.roll_earns = roll.again;
        if self.landings.board.dice.are_chosen() {
            entry.chosen = Some(roll.value as u8);
        }
        entry
    }

    fn streak_after(&self, roller: Roller, roll_earns: bool) -> u32 {
        if roll_earns && self.shape.streaks > 1 {
            roller.streak + 1
        } else {
            0
        }
    }

    fn third_in_a_row(&self) -> Entry {
        let rules = &self.landings.board.rules;
        if rules.three_in_a_row == ThreeInARow::Cancel {
            certain(Effect::Cancels, Next::TurnStart, false)
        } else {
            certain(
                Effect::Restarts,
                Next::To(self.shape.token(rules.start)),
                false,
            )
        }
    }

    /// The token keeps its square, but may change its layer.
    fn stays(&self, effect: Effect, roller: Roller, roll_earns: bool, again: bool) -> Entry {
        let is_at_rest = roller.place == Place::DeadEnd && !again;
        let place = if is_at_rest {
            Place::Ordinary
        } else {
            roller.place
        };
        let after = self
            .shape
            .layer(place, self.streak_after(roller, roll_earns));
        let before = self.shape.layer(roller.place, roller.streak);
        certain(effect, Next::By(after as i32 - before as i32), again)
    }

    fn blocked(&self, streak: u32, roll_earns: bool) -> Entry {
        let roller = Roller {
            place: Place::Ordinary,
            streak,
        };
        self.stays(Effect::Blocked, roller, roll_earns, roll_earns)
    }

    fn lands(&self, roller: Roller, roll: Roll, landing: Landing) -> Entry {
        let again = self.landings.rolls_again(roll, landing);
        if landing.returns {
            return self.stays(Effect::Returns(landing), roller, roll.again, again);
        }
        let to = u32::from(landing.to);
        let token = if again {
            self.shape
                .rolling_token(to, self.streak_after(roller, roll.again))
        } else {
            Token(self.shape.token(to).0 + u32::from(landing.misses) * ONE_MISS)
        };
        certain(Effect::Lands(landing), Next::To(token), again)
    }
}
