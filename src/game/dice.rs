//! Dice, and the chance of everything that they can give.

use crate::named::named_enum;
use crate::text::join;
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
        /// The one that the player chooses. Best play is assumed.
        Choose = "choose",
    }
}

impl Combine {
    fn apply(self, a: u32, b: u32) -> u32 {
        match self {
            Self::Sum => a + b,
            Self::Max | Self::Choose => a.max(b),
            Self::Min => a.min(b),
        }
    }
}

/// All that the rules ask of one throw of the dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Throw {
    pub value: u32,
    pub doubles: bool,
    /// If one die is to be chosen, a bit for each number that shows; `value` is then the highest.
    pub faces: u128,
}

impl Throw {
    /// Of dice that are to be chosen between.
    pub fn showing(faces: u128) -> Self {
        Self {
            value: faces.ilog2(),
            doubles: faces.is_power_of_two(),
            faces,
        }
    }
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

    /// Whether the player has dice to choose between.
    pub(crate) fn are_chosen(&self) -> bool {
        self.combine == Combine::Choose && self.thrown() > 1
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

    /// Whether each die can show its own one of these faces.
    pub(crate) fn can_show(&self, faces: &[u32]) -> bool {
        let mut dice = self.each().into_iter().zip(faces);
        dice.all(|(die, shown)| die.iter().any(|(face, _)| face == shown))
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
        let sides = self.faces.len();
        let counts_up = self.faces.iter().copied().eq(1..=sides as u32);
        if counts_up { Some(sides) } else { None }
    }

    /// The different numbers that one die can show, in order, with their weights.
    pub(crate) fn distinct_faces(&self) -> Vec<(u32, u128)> {
        let mut merged = BTreeMap::new();
        for (&face, &weight) in self.faces.iter().zip(&self.weights) {
            if weight > 0 {
                *merged.entry(face).or_default() += u128::from(weight);
            }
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
        let mut value = first;
        let mut doubles = self.thrown() > 1;
        let mut shown = self.bit_of(first);
        for face in faces {
            value = self.combine.apply(value, face);
            doubles &= face == first;
            shown |= self.bit_of(face);
        }
        Throw {
            value,
            doubles,
            faces: shown,
        }
    }

    fn bit_of(&self, face: u32) -> u128 {
        if self.are_chosen() { 1 << face } else { 0 }
    }

    /// The throws of dice that are to be chosen between, as [`Self::throws`] gives them. `None` if
    /// they are more than `most`.
    pub(crate) fn choices<T>(
        &self,
        most: usize,
        weigh: impl Fn(u128, u128) -> T,
    ) -> Option<Vec<(Throw, T)>>
    where
        T: Clone + Zero + AddAssign + Mul<Output = T>,
    {
        let mut weights = BTreeMap::from([(0, weigh(1, 1))]);
        for die in self.each() {
            let whole = die.iter().map(|(_, weight)| weight).sum();
            for (faces, so_far) in std::mem::take(&mut weights) {
                for &(face, weight) in &die {
                    let sum = weights
                        .entry(faces | self.bit_of(face))
                        .or_insert_with(T::zero);
                    *sum += so_far.clone() * weigh(weight, whole);
                }
                if weights.len() > most {
                    return None;
                }
            }
        }
        let throws = weights
            .into_iter()
            .map(|(faces, weight)| (Throw::showing(faces), weight));
        Some(throws.collect())
    }

    /// Every possible throw in order of value, with its weight. `weigh` makes a number of any kind
    /// from the weight of a face and that of its whole die.
    pub(crate) fn throws<T>(&self, weigh: impl Fn(u128, u128) -> T) -> Vec<(Throw, T)>
    where
        T: Clone + Zero + AddAssign + Mul<Output = T>,
    {
        if self.are_chosen() {
            return self.choices(usize::MAX, weigh).unwrap_or_default();
        }
        // Throws whose dice are all alike are kept apart, by their face, so that no weight comes
        // from a subtraction. Each throw is a value and a weight.
        let mut alike: BTreeMap<u32, (u32, T)> = BTreeMap::new();
        let mut mixed: Vec<(u32, T)> = Vec::new();
        for (index, die) in self.each().into_iter().enumerate() {
            let whole = die.iter().map(|(_, weight)| weight).sum();
            // The weights by value. `None` is impossible, which a float that has shrunk to 0 is not.
            let mut next_mixed: Vec<Option<T>> = Vec::new();
            let mut next_alike = BTreeMap::new();
            for (face, weight) in die {
                let weight = weigh(weight, whole);
                if index == 0 {
                    next_alike.insert(face, (face, weight));
                    continue;
                }
                let of_other_faces = alike.range(..face).chain(alike.range(face + 1..));
                for (value, so_far) in mixed.iter().chain(of_other_faces.map(|(_, throw)| throw)) {
                    let value = self.combine.apply(*value, face) as usize;
                    if value >= next_mixed.len() {
                        next_mixed.resize(value + 1, None);
                    }
                    *next_mixed[value].get_or_insert_with(T::zero) +=
                        so_far.clone() * weight.clone();
                }
                if let Some((value, so_far)) = alike.get(&face) {
                    let value = self.combine.apply(*value, face);
                    next_alike.insert(face, (value, so_far.clone() * weight));
                }
            }
            mixed = (0..)
                .zip(next_mixed)
                .filter_map(|(value, weight)| Some((value, weight?)))
                .collect();
            alike = next_alike;
        }

        let mut throws = Vec::new();
        for (value, weight) in mixed {
            let doubles = false;
            throws.push((
                Throw {
                    value,
                    doubles,
                    faces: 0,
                },
                weight,
            ));
        }
        for (value, weight) in alike.into_values() {
            let doubles = self.thrown() > 1;
            throws.push((
                Throw {
                    value,
                    doubles,
                    faces: 0,
                },
                weight,
            ));
        }
        throws.sort_by_key(|(throw, _)| throw.value);
        throws
    }
}

/// The checksums of stored runs are taken of this text, so it must never be reworded.
impl std::fmt::Display for Dice {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self {
            faces,
            weights,
            count,
            combine,
            other_sides,
        } = self;
        if self.are_chosen() {
            write!(f, "the best of ")?;
        } else if self.thrown() > 1 && *combine != Combine::Sum {
            write!(f, "{combine} of ")?;
        }
        match (count, self.sides()) {
            (1, Some(sides)) => write!(f, "d{sides}")?,
            (_, Some(sides)) => write!(f, "{count}d{sides}")?,
            (1, None) => write!(f, "faces {}", join(faces, " "))?,
            (_, None) => write!(f, "{count} dice with faces {}", join(faces, " "))?,
        }
        for sides in other_sides {
            write!(f, "+d{sides}")?;
        }
        if weights.iter().any(|&weight| weight != 1) {
            write!(f, " weighted {}", join(weights, ":"))?;
        }
        Ok(())
    }
}
