//! Where a roll takes a token: how far it moves, and what the jumps and special squares make of that.
//!
//! A jump's luck and a square's are independent, but one draw serves for both. Each way in which a
//! landing can go owns a stretch of the numbers from 0 to 1, with the luckiest first.

use super::chance::ChanceLevels;
use super::table::{Landing, Place, Roll};
use super::{Again, Board, Chance, Consequence, Jump, JumpKind, Overshoot, Shift};
use crate::error::Problem;

/// One way in which a landing can go.
#[derive(Clone, Copy)]
pub struct Branch {
    pub landing: Landing,
    /// Where its stretch of the luck ends.
    up_to: Chance,
    /// The worst level of luck in that stretch.
    pub worst_level: u16,
    /// The chance of the stretch.
    pub share: f64,
}

/// What a roll does before any jump.
#[derive(Clone, Copy)]
pub enum Touchdown {
    On(u32),
    Stays { rerolls: bool },
}

pub struct Landings<'b> {
    pub board: &'b Board,
    /// In the order of their starts.
    jumps: &'b [Jump],
    /// For each jump, the one that starts where it ends, if the token goes on to that.
    pub chained: Vec<Option<u16>>,
    /// Those of each square, and then those of declining each jump.
    branches: Vec<Branch>,
    /// Where each of those lists begins, and where the last one ends.
    bounds: Vec<usize>,
    pub luck: ChanceLevels,
    /// Under `reroll`, the first square from which every roll goes past the last.
    pub dead_end: Option<u32>,
    /// Whether a roll from the start that goes past the last square earns another.
    gate_rerolls: bool,
}

impl<'b> Landings<'b> {
    pub fn new(
        board: &'b Board,
        jumps: &'b [Jump],
        rolls: &[(Roll, f64)],
    ) -> Result<Self, Problem> {
        let rerolls = board.rules.overshoot == Overshoot::Reroll;
        let least = rolls
            .iter()
            .map(|(roll, _)| roll.least())
            .min()
            .unwrap_or(0);
        let dead_end = (board.size + 1).saturating_sub(least);
        let some_never_enter = rolls
            .iter()
            .flat_map(|&(roll, _)| board.rules.dice_of(roll))
            .any(|roll| !roll.enters);
        let mut all = Self {
            board,
            jumps,
            chained: Vec::new(),
            branches: Vec::with_capacity(board.size as usize + 1),
            bounds: vec![0],
            luck: ChanceLevels::of(&[])?,
            dead_end: if rerolls && least > 0 {
                Some(dead_end)
            } else {
                None
            },
            gate_rerolls: rerolls && (board.rules.start < dead_end || some_never_enter),
        };
        for jump in jumps {
            let next = all.jump_from(jump.to).filter(|_| board.rules.chain);
            all.chained.push(next);
        }
        for square in 0..=board.size {
            all.add_landing(square)?;
            all.bounds.push(all.branches.len());
        }
        for jump in jumps {
            if jump.optional {
                all.add_square(plain_landing(jump.from), Chance::NEVER, Chance::CERTAIN)?;
            }
            all.bounds.push(all.branches.len());
        }
        all.find_levels()?;
        Ok(all)
    }

    /// `reach` is the token's square plus the roll's value.
    pub fn touchdown(&self, place: Place, roll: Roll, reach: u32) -> Touchdown {
        let Board {
            size, ref rules, ..
        } = *self.board;
        let stays = Touchdown::Stays { rerolls: false };
        if place == Place::Gate && !roll.enters {
            return stays;
        }
        if place == Place::Gate
            && let Some(square) = rules.enter_at
        {
            return Touchdown::On(square);
        }
        if roll.value == 0 {
            return stays;
        }
        if reach <= size {
            return Touchdown::On(reach);
        }
        match rules.overshoot {
            Overshoot::Stay => stays,
            Overshoot::Bounce => Touchdown::On((2 * size).saturating_sub(reach)),
            Overshoot::Win => Touchdown::On(size),
            Overshoot::Reroll => Touchdown::Stays {
                rerolls: match place {
                    Place::Ordinary => true,
                    Place::Gate => self.gate_rerolls,
                    Place::DeadEnd => false,
                },
            },
        }
    }

    /// What matters of a square to a token that rolls from it.
    pub fn place(&self, square: u32) -> Place {
        let rules = &self.board.rules;
        if square == rules.start && !rules.enter_on.is_empty() {
            Place::Gate
        } else if self.dead_end.is_some_and(|first| square >= first) {
            Place::DeadEnd
        } else {
            Place::Ordinary
        }
    }

    /// The ways in which a landing on a square can go, luckiest first. There are none of declining a
    /// ladder that is not there, or is not optional.
    pub fn branches(&self, square: u32, declines: bool) -> &[Branch] {
        let list = if !declines {
            square as usize
        } else if let Some(jump) = self.jump_from(square) {
            self.board.size as usize + 1 + usize::from(jump)
        } else {
            return &[];
        };
        &self.branches[self.bounds[list]..self.bounds[list + 1]]
    }

    /// Whether the turn goes on after a roll has landed so.
    pub fn rolls_again(&self, roll: Roll, landing: Landing) -> bool {
        let has_finished = u32::from(landing.to) == self.board.goal();
        (roll.again || landing.again) && !has_finished && landing.misses == 0
    }

    fn jump_from(&self, square: u32) -> Option<u16> {
        let index = self
            .jumps
            .binary_search_by_key(&square, |jump| jump.from)
            .ok()?;
        Some(index as u16)
    }

    fn add_landing(&mut self, square: u32) -> Result<(), Problem> {
        let ladders_earn = self.board.rules.again_on.contains(&Again::Ladder);
        let mut next = self.jump_from(square);
        let mut landing = plain_landing(square);
        landing.first_jump = next.unwrap_or(0);
        // Each place where the jumps can end, with the end of its stretch of the luck.
        let mut ends = Vec::new();
        let mut up_to = Chance::CERTAIN;
        while let Some(index) = next {
            let jump = &self.jumps[usize::from(index)];
            // One draw serves a whole chain, so only a jump less likely than those before it can
            // end the move.
            if jump.chance.is_less_than(up_to) {
                ends.push((landing, up_to));
                up_to = jump.chance;
            }
            landing.to = jump.to as u16;
            landing.jumps += 1;
            landing.again |= ladders_earn && jump.kind() == JumpKind::Ladder;
            next = self.chained[usize::from(index)];
        }

        let mut from = Chance::NEVER;
        for (landing, up_to) in [(landing, up_to)].into_iter().chain(ends.into_iter().rev()) {
            self.add_square(landing, from, up_to)?;
            from = up_to;
        }
        Ok(())
    }

    /// Shares a stretch of the luck among what the square where the jumps ended can do.
    fn add_square(
        &mut self,
        mut landing: Landing,
        from: Chance,
        up_to: Chance,
    ) -> Result<(), Problem> {
        landing.after_jumps = landing.to;
        let Some(special) = self.board.special_on(landing.to.into()) else {
            self.add_branch(landing, Consequence::default(), up_to);
            return Ok(());
        };
        match special.chance {
            Some(chance) if chance != Chance::CERTAIN => {
                self.add_branch(landing, special.consequence(), chance.between(from, up_to)?);
                landing.is_lucky = false;
                self.add_branch(landing, special.otherwise, up_to);
            }
            _ => self.add_branch(landing, special.consequence(), up_to),
        }
        Ok(())
    }

    fn add_branch(&mut self, mut landing: Landing, consequence: Consequence, up_to: Chance) {
        landing.again |= consequence.again;
        landing.misses = consequence.miss as u8;
        match consequence.shift {
            Some(Shift::By(squares)) => landing.to = landing.to.wrapping_add_signed(squares as i16),
            Some(Shift::Back) => landing.returns = true,
            None => {}
        }
        self.branches.push(Branch {
            landing,
            up_to,
            worst_level: 0,
            share: 1.0,
        });
    }

    fn find_levels(&mut self) -> Result<(), Problem> {
        let ends = self.branches.iter().map(|branch| branch.up_to);
        let chances: Vec<Chance> = ends.filter(|&end| end != Chance::CERTAIN).collect();
        if chances.is_empty() {
            return Ok(());
        }
        self.luck = ChanceLevels::of(&chances)?;
        let mut best_level = 0;
        for branch in &mut self.branches {
            branch.worst_level = self.luck.needed_for(branch.up_to);
            branch.share = self.luck.share(best_level, branch.worst_level);
            let is_the_last = branch.up_to == Chance::CERTAIN;
            best_level = if is_the_last {
                0
            } else {
                branch.worst_level + 1
            };
        }
        Ok(())
    }
}

/// A landing on which nothing has happened yet.
fn plain_landing(square: u32) -> Landing {
    Landing {
        to: square as u16,
        jumps: 0,
        first_jump: 0,
        again: false,
        after_jumps: square as u16,
        is_lucky: true,
        misses: 0,
        returns: false,
    }
}
