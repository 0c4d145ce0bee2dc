//! Solves an absorbing chain by taking out its nodes from the last to the first.
//!
//! Most steps go forward, so what is left of a node's row is only the few snakes' tails below it.
//! Nothing is ever subtracted (Grassmann, Taksar and Heyman): the chance of leaving a node is the
//! sum of its ways out, not 1 less the chance of staying. That keeps every digit on a board whose
//! way out has a chance of 10^-15.

use super::budget::{Budget, too_much_memory};
use crate::error::Result;
use num_rational::BigRational;
use num_traits::{One, Zero};
use std::ops::AddAssign;

/// Smaller floats are dropped, because arithmetic near the bottom of their range is very slow.
pub const TINY: f64 = 1e-290;

/// Floats, exact fractions, or whole numbers modulo a prime.
pub trait Number: Clone + Zero + One + for<'n> AddAssign<&'n Self> {
    /// A single operation can take so long that each is worth a look at the monitor.
    const IS_SLOW: bool = false;

    fn times(&self, other: &Self) -> Self;

    /// A function that divides by this number. Modulo a prime, making it is the costly part.
    fn divider(&self) -> impl Fn(&Self) -> Self + use<Self>;

    fn is_negligible(&self) -> bool {
        self.is_zero()
    }
}

impl Number for f64 {
    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn divider(&self) -> impl Fn(&Self) -> Self + use<> {
        let divisor = *self;
        move |number| number / divisor
    }

    fn is_negligible(&self) -> bool {
        *self < TINY
    }
}

impl Number for BigRational {
    const IS_SLOW: bool = true;

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn divider(&self) -> impl Fn(&Self) -> Self + use<> {
        let divisor = self.clone();
        move |number| number / &divisor
    }
}

/// A sparse matrix by rows, each with the chance of leaving the chain from it.
pub struct Rows<T> {
    entries: Vec<(usize, T)>,
    bounds: Vec<usize>,
    exits: Vec<T>,
}

impl<T: Number> Rows<T> {
    /// `entries` is a capacity hint. Failure to reserve it is ignored.
    pub fn with_capacity(rows: usize, entries: usize) -> Self {
        let mut all = Self {
            entries: Vec::new(),
            bounds: Vec::with_capacity(rows + 1),
            exits: Vec::with_capacity(rows),
        };
        all.bounds.push(0);
        let _ = all.entries.try_reserve_exact(entries);
        all
    }

    /// So that a machine with little memory refuses the game, where it would otherwise abort.
    #[inline]
    pub fn make_room(&mut self, entries: usize) -> Result<()> {
        self.entries
            .try_reserve(entries)
            .map_err(|_| too_much_memory())
    }

    /// Adds an entry to the open row.
    #[inline]
    pub fn push(&mut self, column: usize, value: T) {
        let open = self.entries.len() > self.bounds[self.exits.len()];
        match self.entries.last_mut() {
            Some(last) if open && last.0 == column => last.1 += &value,
            _ => self.entries.push((column, value)),
        }
    }

    pub fn end_row(&mut self, exit: T) {
        self.bounds.push(self.entries.len());
        self.exits.push(exit);
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[(usize, T)] {
        &self.entries[self.bounds[row]..self.bounds[row + 1]]
    }

    pub fn exit(&self, row: usize) -> T {
        self.exits[row].clone()
    }

    pub fn entries(&self) -> usize {
        self.entries.len()
    }
}

/// The chain as a product of two triangles. Their rows are in the order of elimination, the last
/// node's first.
pub struct Factors<T> {
    /// The later nodes that each node's paths pass through, with the chance of getting away from it
    /// as its exit.
    later: Rows<T>,
    /// Once it gets away, where a token first comes to an earlier node, or leaves the chain.
    earlier: Rows<T>,
}

impl<T: Number> Factors<T> {
    pub fn new(steps: &Rows<T>, budget: &mut Budget) -> Result<Self> {
        let nodes = steps.exits.len();
        let most_entries = budget.most_entries();
        let mut later = Rows::with_capacity(nodes, steps.entries() + nodes);
        let mut earlier: Rows<T> = Rows::with_capacity(nodes, 4 * nodes);
        let mut row = vec![T::zero(); nodes];
        let mut present = vec![0u64; nodes.div_ceil(64)];
        for node in (0..nodes).rev() {
            later.make_room(nodes - node)?;
            earlier.make_room(node)?;
            for (to, chance) in steps.row(node) {
                row[*to] += chance;
                present[to / 64] |= 1 << (to % 64);
            }
            let mut exit = steps.exits[node].clone();
            let mut away = T::zero();
            let mut work = present.len();
            // Highest first: a later node is replaced by its own row, all of which is still to
            // come.
            for word in (0..present.len()).rev() {
                while let Some(bit) = present[word].checked_ilog2() {
                    present[word] ^= 1 << bit;
                    let to = word * 64 + bit as usize;
                    let chance = std::mem::replace(&mut row[to], T::zero());
                    if to > node {
                        let through = nodes - 1 - to;
                        for (onward, share) in earlier.row(through) {
                            if T::IS_SLOW {
                                budget.monitor.check()?;
                            }
                            row[*onward] += &chance.times(share);
                            present[onward / 64] |= 1 << (onward % 64);
                        }
                        exit += &chance.times(&earlier.exits[through]);
                        work += 1 + earlier.row(through).len();
                        later.entries.push((to, chance));
                    } else if to < node {
                        away += &chance;
                        earlier.entries.push((to, chance));
                    }
                }
            }
            away += &exit;
            let first = earlier.bounds[earlier.exits.len()];
            let share_of_away = away.divider();
            for (_, chance) in &mut earlier.entries[first..] {
                *chance = share_of_away(chance);
            }
            earlier.end_row(share_of_away(&exit));
            later.end_row(away);
            budget.spend(2 * work)?;
            if later.entries() + earlier.entries() > most_entries {
                return Err(too_much_memory());
            }
        }
        Ok(Self { later, earlier })
    }

    pub fn entries(&self) -> usize {
        self.later.entries() + self.earlier.entries()
    }

    /// The expected number of visits to each node, from the chance of beginning on each.
    pub fn visits_from(&self, mut visits: Vec<T>) -> Vec<T> {
        let last = visits.len() - 1;
        let pass_on = |visits: &mut [T], node: usize, row: &[(usize, T)]| {
            let here = visits[node].clone();
            if !here.is_negligible() {
                for (to, share) in row.iter() {
                    visits[*to] += &here.times(share);
                }
            }
        };
        for node in (0..=last).rev() {
            pass_on(&mut visits, node, self.earlier.row(last - node));
        }
        for node in 0..=last {
            visits[node] = self.later.exits[last - node].divider()(&visits[node]);
            pass_on(&mut visits, node, self.later.row(last - node));
        }
        visits
    }

    /// From each node, the expected sum of the rewards of all the nodes visited, that one included.
    pub fn expected(&self, mut rewards: Vec<T>) -> Vec<T> {
        let last = rewards.len() - 1;
        let gather = |row: &[(usize, T)], own: usize, values: &[T]| {
            let mut sum = values[own].clone();
            for (to, chance) in row {
                sum += &chance.times(&values[*to]);
            }
            sum
        };
        for node in (0..=last).rev() {
            let sum = gather(self.later.row(last - node), node, &rewards);
            rewards[node] = self.later.exits[last - node].divider()(&sum);
        }
        for node in 0..=last {
            rewards[node] = gather(self.earlier.row(last - node), node, &rewards);
        }
        rewards
    }

    /// Whether the elimination divided by 0, so that its results mean nothing.
    pub fn has_zero_pivot(&self) -> bool {
        self.later.exits.iter().any(T::is_zero)
    }
}
