//! What one roll does. This is the only place that says so: everything else calls it or is derived from it.

use super::dice::Throw;
use super::{Again, Board, Game, JumpKind, Overshoot, Rules, ThreeInARow};

/// A throw, with what the rules make of it wherever the token stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Roll {
    pub value: u32,
    /// It lets a token leave the start.
    pub enters: bool,
    /// It earns another roll, by its value or by doubles.
    pub again: bool,
}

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

/// A token during its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Token {
    /// Where the turn began.
    pub origin: u32,
    /// How many rolls running have earned another, where that matters.
    pub run: u32,
    pub square: u32,
}

impl Token {
    /// A token about to begin a turn.
    pub fn on(square: u32) -> Self {
        Self { origin: square, run: 0, square }
    }
}

/// What a roll did.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub token: Token,
    /// The token's square plus the roll's value: its index in the jump table. 0 if it did not land.
    pub reach: u32,
    /// The turn goes on.
    pub again: bool,
    /// It was the third in a row, and the token went back.
    pub forfeited: bool,
}

/// An entry of the jump table: what becomes of a token that reaches so far.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Landing {
    /// The square where the move ends.
    pub to: u32,
    /// The token moves at all.
    pub lands: bool,
    /// A ladder on the way earns another roll.
    pub again: bool,
}

/// The square that a token comes down on, before any jump.
fn touchdown(board: &Board, reach: u32) -> Option<u32> {
    match board.rules.overshoot {
        _ if reach <= board.size => Some(reach),
        Overshoot::Stay => None,
        Overshoot::Bounce => Some((2 * board.size).saturating_sub(reach)),
        Overshoot::Win => Some(board.size),
    }
}

impl Game {
    /// Plays one roll of one token.
    #[inline(always)]
    pub(crate) fn step(&self, token: Token, roll: Roll) -> Step {
        let rules = &self.board.rules;
        let run = if roll.again && rules.three_in_a_row != ThreeInARow::Allow { token.run + 1 } else { 0 };
        if run == 3 {
            let square = if rules.three_in_a_row == ThreeInARow::Cancel { token.origin } else { rules.start };
            return Step { token: Token::on(square), reach: 0, again: false, forfeited: true };
        }
        let held = token.square == rules.start && !roll.enters;
        let reach = if held { 0 } else { (token.square + roll.value).min(self.table.len() as u32 - 1) };
        let landing = self.table[reach as usize];
        let (square, reach) = if landing.lands { (landing.to, reach) } else { (token.square, 0) };
        let again = (roll.again || landing.again) && square != self.board.size;
        Step { token: Token { square, run, ..token }, reach, again, forfeited: false }
    }

    /// The jumps that a token takes, in order, as indices into [`Game::jumps`].
    pub(crate) fn jumps_taken(&self, reach: u32) -> impl Iterator<Item = usize> {
        let starting_on = |square: u32| self.jump_on[square as usize].map(usize::from);
        let first = touchdown(&self.board, reach).and_then(starting_on);
        std::iter::successors(first, move |&index| starting_on(self.jumps[index].to).filter(|_| self.board.rules.chain))
    }

    /// Hits on each jump, from the landings on each entry of the jump table.
    pub(crate) fn hits<T: Copy + Default + PartialEq + std::ops::AddAssign>(&self, landings: &[T]) -> Vec<T> {
        let mut hits = vec![T::default(); self.jumps.len()];
        for (reach, &count) in (0..).zip(landings).filter(|(_, count)| **count != T::default()) {
            self.jumps_taken(reach).for_each(|index| hits[index] += count);
        }
        hits
    }

    /// Compiles the jump table: an entry for each square, and for each distance past the last that differs.
    pub(super) fn compile_table(&self) -> Vec<Landing> {
        let board = &self.board;
        let highest = self.rolls.last().map_or(0, |(roll, _)| roll.value);
        let ladder_earns = board.rules.again_on.contains(&Again::Ladder);
        let landing = |reach| {
            let square = touchdown(board, reach).filter(|_| reach > 0)?;
            let taken = || self.jumps_taken(reach).map(|index| &self.jumps[index]);
            let to = taken().last().map_or(square, |jump| jump.to);
            let climbs = ladder_earns && taken().any(|jump| jump.kind() == JumpKind::Ladder);
            Some(Landing { to, lands: true, again: climbs })
        };
        (0..=board.size + highest.min(board.size)).map(|reach| landing(reach).unwrap_or_default()).collect()
    }
}
