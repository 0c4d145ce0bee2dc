//! Defines the kinds of number, or *mass*, that can be carried through a chain turn by turn: a
//! chance, a chance too small for a float, or a plain yes or no for whether a state is possible.

use crate::linear::eliminate::TINY;

pub trait Mass: Copy {
    const ZERO: Self;
    const ONE: Self;
    /// Coming to a state a second time adds nothing.
    const IS_POSSIBILITY: bool = false;

    fn plus(self, other: Self) -> Self;
    fn times(self, chance: f64) -> Self;
    fn is_nothing(self) -> bool;
    /// This mass divided by the other.
    fn over(self, other: Self) -> f64;

    fn sum(masses: impl Iterator<Item = Self>) -> Self {
        masses.fold(Self::ZERO, Self::plus)
    }

    /// The yardstick for dropping a mass: what is negligible beside this is negligible beside each
    /// of `masses` that matters.
    fn scale(masses: impl Iterator<Item = Self>) -> Self {
        Self::sum(masses)
    }
}

impl Mass for f64 {
    const ZERO: Self = 0.0;
    const ONE: Self = 1.0;

    fn plus(self, other: Self) -> Self {
        self + other
    }

    fn times(self, chance: f64) -> Self {
        self * chance
    }

    fn is_nothing(self) -> bool {
        self < TINY
    }

    fn over(self, other: Self) -> f64 {
        self / other
    }
}

impl Mass for bool {
    const ZERO: Self = false;
    const ONE: Self = true;
    const IS_POSSIBILITY: bool = true;

    fn plus(self, other: Self) -> Self {
        self | other
    }

    fn times(self, _: f64) -> Self {
        self
    }

    fn is_nothing(self) -> bool {
        !self
    }

    fn over(self, _: Self) -> f64 {
        self.into()
    }
}

/// A chance of any smallness: `digits` / `STEP` ^ `steps`, where `digits` is 0 or at least 1.
#[derive(Clone, Copy, Debug)]
pub struct TinyProbability {
    digits: f64,
    steps: i32,
}

/// 2^332, about 10^100.
const STEP: f64 = f64::from_bits((1023 + 332) << 52);

impl Mass for TinyProbability {
    const ZERO: Self = Self {
        digits: 0.0,
        steps: i32::MAX,
    };
    const ONE: Self = Self {
        digits: 1.0,
        steps: 0,
    };

    fn plus(self, other: Self) -> Self {
        let (larger, smaller) = if self.steps <= other.steps {
            (self, other)
        } else {
            (other, self)
        };
        let added = match smaller.steps - larger.steps {
            0 => smaller.digits,
            1 => smaller.digits / STEP,
            _ => 0.0,
        };
        Self {
            digits: larger.digits + added,
            ..larger
        }
    }

    fn times(mut self, chance: f64) -> Self {
        self.digits *= chance;
        if self.is_nothing() {
            return Self::ZERO;
        }
        while self.digits < 1.0 {
            self.digits *= STEP;
            self.steps += 1;
        }
        self
    }

    fn is_nothing(self) -> bool {
        self.digits == 0.0
    }

    fn over(self, other: Self) -> f64 {
        // This goes a step at a time, since a power of `STEP` can be out of range where the result
        // is not.
        let steps = (other.steps - self.steps).clamp(-5, 5);
        let mut ratio = self.digits / other.digits;
        for _ in 0..steps.abs() {
            ratio *= if steps > 0 { STEP } else { 1.0 / STEP };
        }
        ratio
    }

    /// The least of the masses, since that may be the one that goes on to win.
    fn scale(masses: impl Iterator<Item = Self>) -> Self {
        let least = masses
            .filter(|mass| !mass.is_nothing())
            .reduce(|a, b| if a.over(b) < 1.0 { a } else { b });
        least.unwrap_or(Self::ZERO)
    }
}
