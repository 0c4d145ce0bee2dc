//! Dice, and the chance of everything that they can give.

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
        Self { weights: vec![1; faces.len()], faces, count: 1, combine: Combine::Sum }
    }

    /// The number of sides, if the faces are 1, 2, 3 and so on.
    pub(crate) fn sides(&self) -> Option<usize> {
        self.faces.iter().copied().eq(1..=self.faces.len() as u32).then_some(self.faces.len())
    }

    /// The different numbers that one die can show, in order, with their weights.
    pub(crate) fn distinct_faces(&self) -> Vec<(u32, u128)> {
        let mut merged = BTreeMap::new();
        for (&face, &weight) in self.faces.iter().zip(&self.weights).filter(|(_, weight)| **weight > 0) {
            *merged.entry(face).or_default() += u128::from(weight);
        }
        merged.into_iter().collect()
    }

    pub(crate) fn total_weight(&self) -> u128 {
        self.weights.iter().map(|&weight| u128::from(weight)).sum()
    }

    /// The weights of all throws together, if that fits a 64-bit draw.
    pub(crate) fn joint_weight(&self) -> Option<u128> {
        self.total_weight().checked_pow(self.count).filter(|&total| total <= 1 << 64)
    }

    /// The throw that these faces make. There must be at least one.
    pub(crate) fn throw(&self, mut faces: impl Iterator<Item = u32>) -> Throw {
        let first = faces.next().unwrap_or_default();
        faces.fold(Throw { value: first, doubles: self.count > 1 }, |throw, face| Throw {
            value: self.combine.apply(throw.value, face),
            doubles: throw.doubles && face == first,
        })
    }

    /// Every possible throw in order of value, with its weight in whichever kind of number `weigh` gives.
    pub(crate) fn throws<T>(&self, weigh: impl Fn(u128) -> T) -> Vec<(Throw, T)>
    where
        T: Clone + Zero + AddAssign + Mul<Output = T>,
    {
        let faces: Vec<(u32, T)> = self.distinct_faces().into_iter().map(|(face, w)| (face, weigh(w))).collect();
        let highest = faces.last().map_or(0, |(face, _)| *face);
        let values = 1 + (1..self.count).fold(highest, |value, _| self.combine.apply(value, highest)) as usize;
        // Throws that are all alike are kept apart from the rest, so that no weight comes from a subtraction.
        let mut alike = faces.clone();
        let mut mixed: Vec<(u32, T)> = Vec::new();
        for _ in 1..self.count {
            // `None` is impossible, which a float that has shrunk to 0 is not.
            let mut next: Vec<Option<T>> = vec![None; values];
            for (index, (face, weight)) in faces.iter().enumerate() {
                for (value, so_far) in mixed.iter().chain(&alike[..index]).chain(&alike[index + 1..]) {
                    *next[self.combine.apply(*value, *face) as usize].get_or_insert_with(T::zero) +=
                        so_far.clone() * weight.clone();
                }
            }
            mixed = (0..).zip(next).filter_map(|(value, weight)| Some((value, weight?))).collect();
            for ((value, so_far), (face, weight)) in alike.iter_mut().zip(&faces) {
                (*value, *so_far) = (self.combine.apply(*value, *face), so_far.clone() * weight.clone());
            }
        }
        let alike = alike.into_iter().map(|(value, weight)| (Throw { value, doubles: self.count > 1 }, weight));
        let mixed = mixed.into_iter().map(|(value, weight)| (Throw { value, doubles: false }, weight));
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
