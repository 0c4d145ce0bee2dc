//! The chance that a jump is taken or that a square's effect applies, and the draw of luck that decides it.

use crate::error::Problem;
use crate::numbers;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

/// A probability, held as an exact ratio.
///
/// ```
/// use snakesim::{Chance, Jump};
///
/// let mut ladder = Jump::new(7, 33);
/// ladder.chance = Chance::new(2, 6);
/// assert_eq!(ladder.chance.to_string(), "1/3");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chance {
    times: u64,
    out_of: u64,
}

impl Chance {
    /// Always.
    pub const CERTAIN: Self = Self {
        times: 1,
        out_of: 1,
    };

    /// `times` in `out_of`. [`Game::new`](crate::Game::new) refuses a chance of 0, or of more
    /// than 1.
    pub fn new(times: u64, out_of: u64) -> Self {
        let divisor = times.gcd(&out_of).max(1);
        Self {
            times: times / divisor,
            out_of: out_of / divisor,
        }
    }

    /// As a number from 0 to 1.
    pub fn to_f64(self) -> f64 {
        self.times as f64 / self.out_of as f64
    }

    /// The chance of the opposite.
    pub fn complement(self) -> Self {
        Self::new(self.out_of.saturating_sub(self.times), self.out_of)
    }

    pub(crate) const NEVER: Self = Self {
        times: 0,
        out_of: 1,
    };

    pub(crate) fn is_less_than(self, other: Self) -> bool {
        u128::from(self.times) * u128::from(other.out_of)
            < u128::from(other.times) * u128::from(self.out_of)
    }

    /// The chance that lies this share of the way from `low` to `high`.
    pub(crate) fn between(self, low: Self, high: Self) -> Result<Self, Problem> {
        if (low, high) == (Self::NEVER, Self::CERTAIN) {
            return Ok(self);
        }
        let ratio = |chance: Self| BigRational::new(chance.times.into(), chance.out_of.into());
        let between = ratio(low) + (ratio(high) - ratio(low)) * ratio(self);
        match (between.numer().to_u64(), between.denom().to_u64()) {
            (Some(times), Some(out_of)) => Ok(Self { times, out_of }),
            _ => Err(too_fine()),
        }
    }

    pub(crate) fn is_valid(self) -> bool {
        (1..=self.out_of).contains(&self.times)
    }

    /// `0.25`, `1/4` or `25%`.
    pub(crate) fn parse(text: &str) -> Result<Self, Problem> {
        let shown = crate::text::shorten(text, 40);
        let ratio = match text.trim().strip_suffix('%') {
            Some(percent) => numbers::exact(&format!("{percent}/100")),
            None => numbers::exact(text),
        };
        let is_chance = |ratio: &BigRational| ratio.is_positive() && ratio.numer() <= ratio.denom();
        let Some(ratio) = ratio.filter(is_chance) else {
            let remedy = "give one above 0 and at most 1, such as 0.5 or \"1/3\"";
            return Err(Problem::new(format!("a chance cannot be {shown}"), remedy));
        };
        let times = ratio.numer().to_u64().ok_or_else(too_fine)?;
        let out_of = ratio.denom().to_u64().ok_or_else(too_fine)?;
        Ok(Self { times, out_of })
    }
}

/// Reads `0.25`, `1/4` or `25%`.
impl std::str::FromStr for Chance {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        Self::parse(text)
    }
}

/// A decimal where a float holds that exactly enough to read back, and otherwise a ratio.
impl std::fmt::Display for Chance {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let decimal = self.to_f64().to_string();
        if Self::parse(&decimal) == Ok(*self) {
            f.pad(&decimal)
        } else {
            write!(f, "{}/{}", self.times, self.out_of)
        }
    }
}

/// A chance is written as text, so that one such as 1/3 stays exact.
impl serde::Serialize for Chance {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

fn too_fine() -> Problem {
    Problem::new(
        "the chances have a common denominator of more than 2^64",
        "give them with fewer digits",
    )
}

/// A level has to fit in the high bits of a roll.
const MOST_LEVELS: usize = 16_000;

/// A roll's luck is a number from 0 to 1, but all that matters is which of the board's chances it
/// is under. That is its level: 0 is under them all, and the last level is under none.
#[derive(Clone, Debug)]
pub struct ChanceLevels {
    /// Where each level ends, as numerators over a common denominator. The last is that
    /// denominator.
    ends: Vec<u64>,
}

impl ChanceLevels {
    /// The levels that end at these chances, which must be valid.
    pub fn of(chances: &[Chance]) -> Result<Self, Problem> {
        // The least common denominator.
        let mut whole = 1u64;
        for chance in chances {
            let factor = chance.out_of / chance.out_of.gcd(&whole);
            whole = whole.checked_mul(factor).ok_or_else(too_fine)?;
        }
        let mut ends = vec![whole];
        for chance in chances {
            ends.push(chance.times * (whole / chance.out_of));
        }
        ends.sort_unstable();
        ends.dedup();
        if ends.len() > MOST_LEVELS {
            return Err(Problem::new(
                "the board has over 16,000 different chances",
                "give more squares the same chance",
            ));
        }
        Ok(Self { ends })
    }

    pub fn matters(&self) -> bool {
        self.ends.len() > 1
    }

    pub fn worst(&self) -> u16 {
        self.ends.len() as u16 - 1
    }

    /// The worst level that is under this chance.
    pub fn needed_for(&self, chance: Chance) -> u16 {
        let end = chance.times * (self.whole() / chance.out_of);
        self.ends.partition_point(|&other| other < end) as u16
    }

    /// Each level with its weight.
    pub fn levels(&self) -> impl Iterator<Item = (u16, u128)> {
        (0..=self.worst()).map(|level| (level, self.weight(level, level).into()))
    }

    /// The chance of a level from `best` to `worst`.
    pub fn share(&self, best: u16, worst: u16) -> f64 {
        self.weight(best, worst) as f64 / self.whole() as f64
    }

    fn weight(&self, best: u16, worst: u16) -> u64 {
        let start = if best == 0 {
            0
        } else {
            self.ends[usize::from(best - 1)]
        };
        self.ends[usize::from(worst)] - start
    }

    pub fn whole(&self) -> u64 {
        self.ends[self.ends.len() - 1]
    }
}
