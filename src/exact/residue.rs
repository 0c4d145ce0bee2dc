//! Finds exact answers by modular arithmetic: solve modulo several primes, then rebuild the
//! fraction.
//!
//! Eliminating in fractions is slow, because the numbers on the way are far longer than the answer.
//! Here every number fits a word, and a short answer needs few primes.

use crate::linear::eliminate::Number;
use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};
use std::ops::{Add, AddAssign, Mul};

/// Primes just under 2^62, largest first.
pub fn primes() -> impl Iterator<Item = u64> {
    (0..1 << 62)
        .rev()
        .filter(|&number| primal_check::miller_rabin(number))
}

/// A whole number modulo a prime.
#[derive(Clone, Copy)]
pub struct Residue {
    pub value: u64,
    /// 0 for the zero and the one of [`Zero`] and [`One`], which are the same for every prime.
    prime: u64,
}

impl Residue {
    pub fn new(value: u64, prime: u64) -> Self {
        Self {
            value: value % prime,
            prime,
        }
    }

    /// `None` if the prime divides the denominator.
    pub fn of_fraction(fraction: &BigRational, prime: u64) -> Option<Self> {
        let numerator = Self::of_integer(fraction.numer(), prime);
        let denominator = Self::of_integer(fraction.denom(), prime);
        Some(numerator * denominator.inverse()?)
    }

    fn of_integer(number: &BigInt, prime: u64) -> Self {
        let value = number
            .mod_floor(&prime.into())
            .to_u64()
            .expect("it is under the prime");
        Self { value, prime }
    }

    pub fn inverse(self) -> Option<Self> {
        if self.value == 0 {
            return None;
        }
        let euclid = (self.value as i64).extended_gcd(&(self.prime as i64));
        let value = euclid.x.rem_euclid(self.prime.max(2) as i64) as u64;
        Some(Self { value, ..self })
    }
}

impl Add for Residue {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let prime = self.prime.max(other.prime);
        let sum = self.value + other.value;
        Self {
            value: if sum >= prime { sum - prime } else { sum },
            prime,
        }
    }
}

impl AddAssign<&Self> for Residue {
    fn add_assign(&mut self, other: &Self) {
        *self = *self + *other;
    }
}

impl Mul for Residue {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let prime = self.prime.max(other.prime);
        let product = u128::from(self.value) * u128::from(other.value);
        Self {
            value: product.checked_rem(prime.into()).unwrap_or(product) as u64,
            prime,
        }
    }
}

impl Zero for Residue {
    fn zero() -> Self {
        Self { value: 0, prime: 0 }
    }

    fn is_zero(&self) -> bool {
        self.value == 0
    }
}

impl One for Residue {
    fn one() -> Self {
        Self { value: 1, prime: 0 }
    }
}

impl Number for Residue {
    fn times(&self, other: &Self) -> Self {
        *self * *other
    }

    /// Dividing by 0 gives 0. The caller finds such a prime by its pivots, and takes another.
    fn divider(&self) -> impl Fn(&Self) -> Self + use<> {
        let inverse = self.inverse().unwrap_or(Self::zero());
        move |number| *number * inverse
    }
}

/// A number that is known modulo the product of more and more primes: the Chinese remainder
/// theorem.
pub struct Remainders {
    value: BigInt,
    modulus: BigInt,
}

impl Remainders {
    pub fn new() -> Self {
        Self {
            value: BigInt::zero(),
            modulus: BigInt::one(),
        }
    }

    pub fn add(&mut self, residue: Residue) {
        let prime = residue.prime;
        let shortfall = residue + Residue::of_integer(&-&self.value, prime);
        let steps = Residue::of_integer(&self.modulus, prime).divider()(&shortfall);
        self.value += &self.modulus * steps.value;
        self.modulus *= prime;
    }

    /// The fraction with these remainders, if one is so short that it cannot be chance: its two
    /// parts together have 128 bits to spare. This is Wang's rational reconstruction.
    pub fn fraction(&self) -> Option<BigRational> {
        let most_bits = self.modulus.bits().checked_sub(128)? / 2;
        // Euclid's algorithm, in which each remainder is congruent to its multiplier times the
        // value.
        let mut earlier = (self.modulus.clone(), BigInt::zero());
        let mut latest = (self.value.clone(), BigInt::one());
        while latest.0.bits() > most_bits {
            let (quotient, remainder) = earlier.0.div_rem(&latest.0);
            let multiplier = &earlier.1 - quotient * &latest.1;
            earlier = std::mem::replace(&mut latest, (remainder, multiplier));
        }
        let (numerator, denominator) = latest;
        if !denominator.is_positive() || denominator.bits() > most_bits {
            return None;
        }
        Some(BigRational::new(numerator, denominator))
    }
}
