//! Dice, and the chance of everything that they can give.

use crate::named::named_enum;
use num_traits::Zero;
use std::collections::BTreeMap;
use std::ops::{AddAssign, Mul};

/// What is thrown for one roll: the `[dice]` table of a board file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dice {
    /// The number on each face of one die.
    pub faces: Vec<u32>,
    /// How often each face comes up, relative to the others.
    pub weights: Vec<u64>,
    /// How many such dice are thrown together.
    pub count: u32,
    /// How their faces make the roll's value.
    pub combine: Combine,
    /// The sides of each further die, where the dice are unlike. See [`Dice::unlike`].
    pub other_sides: Vec<u32>,
}

named_enum! {
    /// How the faces of several dice make a roll's value.
    #[derive(Default)]
    Combine {
        /// Their sum.
        #[default]
        Sum = "sum",
        /// The highest.
        Max = "max",
        /// The lowest.
        Min = "min",
    }
}

impl Combine {
    fn apply(self, a: u32, b: u32) -> u32 {
        match self {
            Self::Sum => a + b,
            Self::Max => a.max(b),
            Self::Min => a.min(b),
        }
    }
}

/// All that the rules ask of one throw of the dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Throw {
    pub value: u32,
    pub doubles: bool,
}

impl Default for Dice {
    fn default() -> Self {
        Self::fair(1..=6)
    }
}

impl Dice {
    /// One die whose faces are equally likely: `Dice::fair(1..=8)`.
    pub fn fair(faces: impl IntoIterator<Item = u32>) -> Self {
        let faces: Vec<u32> = faces.into_iter().collect();
        Self {
            weights: vec![1; faces.len()],
            faces,
            count: 1,
            combine: Combine::Sum,
            other_sides: Vec::new(),
        }
    }

    /// Fair dice with these numbers of sides, thrown together: `Dice::unlike([6, 4])`.
    pub fn unlike(sides: impl IntoIterator<Item = u32>) -> Self {
        let mut sides = sides.into_iter();
        Self::fair(1..=sides.next().unwrap_or(0)).with_others(sides.collect())
    }

    fn with_others(self, other_sides: Vec<u32>) -> Self {
        if other_sides
            .iter()
            .all(|&sides| sides as usize == self.faces.len())
        {
            Self {
                count: 1 + other_sides.len() as u32,
                ..self
            }
        } else {
            Self {
                other_sides,
                ..self
            }
        }
    }

    /// How many dice are thrown.
    pub(crate) fn thrown(&self) -> usize {
        self.count as usize + self.other_sides.len()
    }

    /// Each die that is thrown, as the different numbers that it can show, in order, with their
    /// weights.
    pub(crate) fn each(&self) -> Vec<Vec<(u32, u128)>> {
        let others = self
            .other_sides
            .iter()
            .map(|&sides| (1..=sides).map(|face| (face, 1)).collect());
        std::iter::repeat_n(self.distinct_faces(), self.count as usize)
            .chain(others)
            .collect()
    }

    /// Whether a roll can have the value 0.
    pub(crate) fn has_blank(&self) -> bool {
        self.faces
            .iter()
            .zip(&self.weights)
            .any(|(&face, &weight)| face == 0 && weight > 0)
    }

    /// The number of sides, if the faces are 1, 2, 3 and so on.
    pub(crate) fn sides(&self) -> Option<usize> {
        self.faces
            .iter()
            .copied()
            .eq(1..=self.faces.len() as u32)
            .then_some(self.faces.len())
    }

    /// The different numbers that one die can show, in order, with their weights.
    pub(crate) fn distinct_faces(&self) -> Vec<(u32, u128)> {
        let mut merged = BTreeMap::new();
        for (&face, &weight) in self
            .faces
            .iter()
            .zip(&self.weights)
            .filter(|(_, weight)| **weight > 0)
        {
            *merged.entry(face).or_default() += u128::from(weight);
        }
        merged.into_iter().collect()
    }

    pub(crate) fn total_weight(&self) -> u128 {
        self.weights.iter().map(|&weight| u128::from(weight)).sum()
    }

    /// The weights of all throws together, if that fits a 64-bit draw.
    pub(crate) fn joint_weight(&self) -> Option<u128> {
        let alike = self.total_weight().checked_pow(self.count)?;
        let all = self
            .other_sides
            .iter()
            .try_fold(alike, |total, &sides| total.checked_mul(sides.into()));
        all.filter(|&total| total <= 1 << 64)
    }

    /// The throw that these faces make. There must be at least one.
    pub(crate) fn throw(&self, mut faces: impl Iterator<Item = u32>) -> Throw {
        let first = faces.next().unwrap_or_default();
        faces.fold(
            Throw {
                value: first,
                doubles: self.thrown() > 1,
            },
            |throw, face| Throw {
                value: self.combine.apply(throw.value, face),
                doubles: throw.doubles && face == first,
            },
        )
    }

    /// Every possible throw in order of value, with its weight. `weigh` makes a number of any kind
    /// from the weight of a face and that of its whole die.
    pub(crate) fn throws<T>(&self, weigh: impl Fn(u128, u128) -> T) -> Vec<(Throw, T)>
    where
        T: Clone + Zero + AddAssign + Mul<Output = T>,
    {
        let mut dice = self.each().into_iter().map(|die| {
            let whole = die.iter().map(|(_, weight)| weight).sum();
            Vec::from_iter(
                die.into_iter()
                    .map(|(face, weight)| (face, weigh(weight, whole))),
            )
        });
        // Throws that are all alike are kept apart from the rest, by their face, so that no weight
        // comes from a subtraction.
        let mut alike: Vec<_> = dice
            .next()
            .into_iter()
            .flatten()
            .map(|(face, weight)| (face, (face, weight)))
            .collect();
        let mut mixed: Vec<(u32, T)> = Vec::new();
        for die in dice {
            let so_far = mixed
                .iter()
                .chain(alike.iter().map(|(_, throw)| throw))
                .map(|&(value, _)| value);
            let highest = so_far.max().unwrap_or(0) + die.last().map_or(0, |&(face, _)| face);
            // `None` is impossible, which a float that has shrunk to 0 is not.
            let mut next: Vec<Option<T>> = vec![None; highest as usize + 1];
            let mut still_alike = Vec::new();
            for (face, weight) in &die {
                let add_die = |(value, so_far): &(u32, T)| {
                    (
                        self.combine.apply(*value, *face),
                        so_far.clone() * weight.clone(),
                    )
                };
                let others = alike
                    .iter()
                    .filter(|(own, _)| own != face)
                    .map(|(_, throw)| throw);
                for (value, weight) in mixed.iter().chain(others).map(add_die) {
                    *next[value as usize].get_or_insert_with(T::zero) += weight;
                }
                still_alike.extend(
                    alike
                        .iter()
                        .find(|(own, _)| own == face)
                        .map(|(_, throw)| (*face, add_die(throw))),
                );
            }
            mixed = (0..)
                .zip(next)
                .filter_map(|(value, weight)| Some((value, weight?)))
                .collect();
            alike = still_alike;
        }

        let alike = alike.into_iter().map(|(_, (value, weight))| {
            (
                Throw {
                    value,
                    doubles: self.thrown() > 1,
                },
                weight,
            )
        });
        let mixed = mixed.into_iter().map(|(value, weight)| {
            (
                Throw {
                    value,
                    doubles: false,
                },
                weight,
            )
        });
        let mut throws: Vec<_> = mixed.chain(alike).collect();
        throws.sort_by_key(|(throw, _)| throw.value);
        throws
    }
}

impl std::fmt::Display for Dice {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        // Checksums are taken of that text. To word this differently, write it afresh here.
        f.write_str(&super::identity::dice_text(self))
    }
}
