//! Decides where the jumps of a design may go, and makes small random changes to where they are.

use super::looks::{hides_a_start, is_short};
use super::spec::DesignSpec;
use crate::game::{Board, Chance, Jump, JumpKind};
use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus as Generator;
use std::ops::RangeInclusive;

/// The start and end of the jump in each slot.
pub type Layout = Vec<(u32, u32)>;

/// A jump to be placed.
#[derive(Clone)]
pub struct Slot {
    pub kind: JumpKind,
    pub starts: RangeInclusive<u32>,
    pub ends: RangeInclusive<u32>,
    /// The jump of the given board that this is, with its labels.
    pub given: Option<Jump>,
    pub chance: Chance,
}

impl Slot {
    fn was_on(&self, square: u32) -> bool {
        self.given
            .as_ref()
            .is_some_and(|jump| [jump.from, jump.to].contains(&square))
    }
}

#[derive(Clone)]
pub struct Plan {
    /// The rules, and the jumps that stay where they are.
    pub fixed: Board,
    pub slots: Vec<Slot>,
    /// Whether the layout must look like a printed board: no two jumps share a square, and none
    /// stays within a row. `any_layout` turns this off.
    pub tidy: bool,
    /// Each jump goes at least as far as a row is long.
    pub only_long: bool,
    /// No jump lies over another's start.
    pub clear_starts: bool,
    /// The new ladders may be declined.
    pub optional_ladders: bool,
}

impl Plan {
    pub fn new(spec: &DesignSpec) -> Self {
        let mut fixed = spec.board.clone();
        let tidy = !spec.any_layout;
        let first = fixed.rules.start + 1;
        // The last square that a jump may start on.
        let last = if fixed.goal() == fixed.size {
            fixed.size - 1
        } else {
            fixed.size
        };
        let ends = if tidy {
            first.max(2)..=last
        } else {
            1..=fixed.size
        };
        let mut slots = Vec::new();
        if spec.move_jumps {
            let reach = if tidy { fixed.size / 4 } else { fixed.size };
            for jump in fixed.snakes.drain(..).chain(fixed.ladders.drain(..)) {
                slots.push(Slot {
                    kind: jump.kind(),
                    starts: jump.from.saturating_sub(reach).max(1)..=last.min(jump.from + reach),
                    ends: jump.to.min(*ends.start())..=jump.to.max(*ends.end()),
                    chance: jump.chance,
                    given: Some(jump),
                });
            }
        }
        let row = fixed.columns();
        let spans = [
            (JumpKind::Snake, spec.snakes, first.max(row + 1), last),
            (
                JumpKind::Ladder,
                spec.ladders,
                first.max(2),
                (fixed.goal() - 1) / row * row,
            ),
        ];
        for (kind, count, low, high) in spans {
            // Each new jump starts in a band of its own, a little wider than its share, so that
            // they spread out.
            let edge =
                |thirds: u32| low + high.saturating_sub(low) * thirds.min(3 * count) / (3 * count);
            for index in 0..count {
                let is_last_snake = kind == JumpKind::Snake && index + 1 == count;
                let starts = if is_last_snake && spec.needs_a_last_snake() {
                    last..=last
                } else if tidy {
                    edge((3 * index).saturating_sub(1))..=edge(3 * index + 4)
                } else {
                    first..=last
                };
                slots.push(Slot {
                    kind,
                    starts,
                    ends: ends.clone(),
                    given: None,
                    chance: spec.chance_of(kind),
                });
            }
        }
        Self {
            fixed,
            slots,
            tidy,
            only_long: tidy,
            clear_starts: tidy,
            optional_ladders: spec.optional_ladders,
        }
    }

    /// This plan, and then versions with fewer rules on appearance, for a board that has no room
    /// for it.
    pub fn and_looser(self) -> Vec<Self> {
        if !self.tidy {
            return vec![self];
        }
        // Short jumps are allowed first, then covered starts instead, and at last both.
        let with = |(only_long, clear_starts)| Self {
            only_long,
            clear_starts,
            ..self.clone()
        };
        [(true, true), (false, true), (true, false), (false, false)]
            .map(with)
            .into()
    }

    /// The placed jumps of a tidy board that go fewer squares than a row has.
    pub fn short_jumps(&self, board: &Board) -> Vec<Jump> {
        self.placed_where(board, |jump| is_short(board, jump))
    }

    /// The placed jumps that lie over another's start, or have another over theirs.
    pub fn overlapping_jumps(&self, board: &Board) -> Vec<Jump> {
        self.placed_where(board, |jump| {
            let mut others = board.jumps().filter(|other| other.from != jump.0);
            others.any(|other| hides_a_start(board, jump, (other.from, other.to)))
        })
    }

    fn placed_where(&self, board: &Board, test: impl Fn((u32, u32)) -> bool) -> Vec<Jump> {
        if !self.tidy {
            return Vec::new();
        }
        let is_placed = |jump: &Jump| self.fixed.jumps().all(|fixed| fixed.from != jump.from);
        let jumps = board.jumps();
        jumps
            .filter(|jump| is_placed(jump) && test((jump.from, jump.to)))
            .cloned()
            .collect()
    }

    pub fn board(&self, layout: &[(u32, u32)]) -> Board {
        let mut board = self.fixed.clone();
        for (slot, &(from, to)) in self.slots.iter().zip(layout) {
            let new = Jump {
                optional: self.optional_ladders && slot.kind == JumpKind::Ladder,
                ..Jump::new(from, to)
            };
            board.add_jump(Jump {
                from,
                to,
                chance: slot.chance,
                ..slot.given.clone().unwrap_or(new)
            });
        }
        board
    }

    /// How many jumps a change is held against, and at least 1. Work is shared out by this.
    pub fn jumps(&self) -> usize {
        (self.slots.len() + self.fixed.jumps().count()).max(1)
    }

    /// The fixed jumps, and those of the layout but one.
    pub fn others<'a>(
        &'a self,
        layout: &'a [(u32, u32)],
        slot: usize,
    ) -> impl Iterator<Item = (u32, u32)> {
        let placed = layout
            .iter()
            .enumerate()
            .filter(move |(index, _)| *index != slot)
            .map(|(_, jump)| *jump);
        self.fixed
            .jumps()
            .map(|jump| (jump.from, jump.to))
            .chain(placed)
    }

    /// A first layout, with the given jumps where they were if they may be. `None` if there seems
    /// to be no room.
    pub fn scatter(&self, generator: &mut Generator) -> Option<Layout> {
        let attempts = (4000 / self.jumps()).clamp(1, 200);
        (0..attempts).find_map(|_| self.try_to_scatter(generator))
    }

    fn try_to_scatter(&self, generator: &mut Generator) -> Option<Layout> {
        let mut layout = Layout::new();
        for (index, slot) in self.slots.iter().enumerate() {
            let given = slot.given.iter().map(|jump| (jump.from, jump.to));
            let drawn = (0..1000).filter_map(|attempt| {
                // Long jumps would leave no clear square for the later ones to start on.
                if self.clear_starts && attempt < 500 {
                    self.nearby(slot, generator)
                } else {
                    self.anywhere(slot, generator)
                }
            });
            let mut tries = given.chain(drawn);
            let jump = tries.find(|&jump| self.allows(&layout, index, jump))?;
            layout.push(jump);
        }
        Some(layout)
    }

    /// A slot and a new place for its jump, if the one drawn is allowed.
    pub fn nudge(
        &self,
        layout: &[(u32, u32)],
        generator: &mut Generator,
    ) -> Option<(usize, (u32, u32))> {
        if layout.is_empty() {
            return None;
        }
        let index = generator.random_range(0..layout.len());
        let (from, to) = layout[index];
        let slot = &self.slots[index];
        let span = if generator.random() {
            3
        } else {
            2 * self.fixed.columns() as i32
        };
        let shift = generator.random_range(-span..=span);
        let jump = match generator.random_range(0..4) {
            0 => (from.checked_add_signed(shift)?, to),
            1 => (from, to.checked_add_signed(shift)?),
            2 => (
                from.checked_add_signed(shift)?,
                to.checked_add_signed(shift)?,
            ),
            _ => self.anywhere(slot, generator)?,
        };
        if jump == (from, to) || !self.allows(layout, index, jump) {
            return None;
        }
        Some((index, jump))
    }

    fn anywhere(&self, slot: &Slot, generator: &mut Generator) -> Option<(u32, u32)> {
        if slot.starts.is_empty() {
            return None;
        }
        let from = generator.random_range(slot.starts.clone());
        if slot.ends.is_empty() {
            return None;
        }
        Some((from, generator.random_range(slot.ends.clone())))
    }

    /// A jump of a few rows, and of no more than two columns to the side.
    fn nearby(&self, slot: &Slot, generator: &mut Generator) -> Option<(u32, u32)> {
        let (from, _) = self.anywhere(slot, generator)?;
        let (column, row) = self.fixed.cell(from);
        let column = (column as u32).checked_add_signed(generator.random_range(-2..=2))?;
        let rows = generator.random_range(1..=3);
        let row = match slot.kind {
            JumpKind::Snake => (row as u32).checked_sub(rows)?,
            JumpKind::Ladder => row as u32 + rows,
        };
        Some((from, self.fixed.square_at(column, row)?))
    }

    /// Whether a slot's jump may go here.
    ///
    /// Even in a puzzle no jump ends on another's start, so that a design means the same with or
    /// without `chain`.
    fn allows(&self, layout: &[(u32, u32)], index: usize, (from, to): (u32, u32)) -> bool {
        let slot = &self.slots[index];
        let clashes = |(start, end): (u32, u32)| {
            from == start
                || from == end
                || to == start
                || (self.tidy && to == end)
                || (self.clear_starts && hides_a_start(&self.fixed, (from, to), (start, end)))
        };
        slot.starts.contains(&from)
            && slot.ends.contains(&to)
            && from != to
            && from != self.fixed.goal()
            && !(self.tidy && to == self.fixed.goal() && !slot.was_on(to))
            && [from, to]
                .iter()
                .all(|&square| self.fixed.special_on(square).is_none() || slot.was_on(square))
            && (to < from) == (slot.kind == JumpKind::Snake)
            && !(self.tidy && self.fixed.cell(from).1 == self.fixed.cell(to).1)
            && !(self.only_long && is_short(&self.fixed, (from, to)))
            && !self.others(layout, index).any(clashes)
    }
}
