//! Reads numbers exactly, as people write them.

use crate::error::Problem;
use crate::text::shorten;
use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{CheckedDiv, One, Signed, ToPrimitive, Zero};
use std::time::Duration;

/// Reads `34`, `34.0`, `0.32`, `1e9`, `1/6`, `1,000`, `1_000` and `0x40`; and `34,0`, where the
/// comma cannot be for thousands.
pub(crate) fn exact(text: &str) -> Option<BigRational> {
    let text = text.trim();
    if text.len() > 400 || !text.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    for (prefix, radix) in [("0x", 16), ("0o", 8)] {
        if let Some(digits) = text.strip_prefix(prefix) {
            return BigInt::parse_bytes(digits.as_bytes(), radix).map(BigRational::from);
        }
    }
    let Some((numerator, denominator)) = text.split_once('/') else {
        return decimal(text);
    };
    exact(numerator)?.checked_div(&exact(denominator)?)
}

/// A number with perhaps a point and an exponent.
fn decimal(text: &str) -> Option<BigRational> {
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let exponent: i32 = exponent.parse().ok()?;
    if exponent.unsigned_abs() > 400 {
        return None;
    }
    let comma = if commas_mark_thousands(digits) {
        ""
    } else {
        "."
    };
    let digits = digits.replace(',', comma).replace('_', "");
    let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
    if fraction.starts_with(['+', '-']) {
        return None;
    }
    let all_digits: BigInt = format!("{whole}{fraction}").parse().ok()?;
    let ten = BigRational::from(BigInt::from(10));
    Some(ten.pow(exponent - fraction.len() as i32) * all_digits)
}

/// True of `1,000`, and false of `0,125` and `34,0`.
fn commas_mark_thousands(digits: &str) -> bool {
    let whole = digits.split('.').next().unwrap_or_default();
    !whole.starts_with('0') && whole.split(',').skip(1).all(|group| group.len() == 3)
}

pub(crate) fn is_number(text: &str) -> bool {
    text.trim().parse::<u32>().is_ok() || (!text.contains('/') && exact(text).is_some())
}

/// A whole number, 0 or more. `what` names it in the error.
pub fn whole<T: TryFrom<u64>>(text: &str, what: &str) -> Result<T, Problem> {
    let text = text.trim();
    if let Ok(number) = text.parse::<u64>()
        && let Ok(number) = number.try_into()
    {
        return Ok(number);
    }
    const GIVE_ONE: &str = "give a whole number, such as 12";
    if text.is_empty() {
        return Err(Problem::new(format!("{what} is missing"), GIVE_ONE));
    }
    let refuse = |why: &str, remedy: &str| {
        let cause = format!("{what} is {}, {why}", shorten(text, 40));
        Err(Problem::new(cause, remedy))
    };
    let number = match exact(text) {
        Some(number) if number.is_integer() && !text.contains('/') => number,
        _ => return refuse("not a whole number", GIVE_ONE),
    };
    if number.is_negative() {
        return refuse("below 0", "give a number that is not negative");
    }
    if text.ends_with(".000") && matches!(number.to_u64(), Some(1..=10)) {
        return refuse(
            "which could be units or thousands",
            "write it without the point",
        );
    }
    match number.to_u64().map(T::try_from) {
        Some(Ok(number)) => Ok(number),
        _ => refuse("far too large", "give a smaller number"),
    }
}

/// The most games in a run.
pub(crate) const MAX_GAMES: u64 = 1_000_000_000_000_000;

/// A number above 0.
pub fn positive(text: &str) -> Option<f64> {
    exact(text)?
        .to_f64()
        .filter(|number| *number > 0.0 && number.is_finite())
}

/// A time above 0, in a unit that is `seconds_in_unit` seconds long. It is rounded down to
/// nanoseconds, so that a minute holds all 90 turns of 2/3 of a second.
pub fn time(text: &str, seconds_in_unit: u64) -> Option<Duration> {
    let nanoseconds = exact(text)? * BigInt::from(seconds_in_unit * 1_000_000_000);
    match nanoseconds.to_integer().to_u64()? {
        0 => None,
        nanoseconds => Some(Duration::from_nanos(nanoseconds)),
    }
}

/// A time above 0, from a number of seconds.
pub fn seconds(text: &str) -> Option<Duration> {
    time(text, 1)
}

/// A number of games, which may also end in k, M, G or B, or T.
pub fn games(text: &str) -> Result<u64, Problem> {
    match whole(&with_suffix_as_exponent(text), "") {
        Ok(games @ 1..=MAX_GAMES) => Ok(games),
        _ => Err(Problem::new(
            format!("cannot play {text} games"),
            "give a whole number from 1 to 10^15, such as 1000000, 1e9 or 10M",
        )),
    }
}

/// `10M` becomes `10e6`.
fn with_suffix_as_exponent(text: &str) -> String {
    let exponent = match text.chars().last() {
        Some('k' | 'K') => 3,
        Some('m' | 'M') => 6,
        Some('G' | 'B' | 'b') => 9,
        Some('T') => 12,
        _ => return text.into(),
    };
    format!("{}e{exponent}", &text[..text.len() - 1])
}

/// The least whole numbers in the same proportions.
pub(crate) fn weights<'t>(texts: impl Iterator<Item = &'t str>) -> Result<Vec<u64>, Problem> {
    let weights = texts.map(weight).collect::<Result<Vec<_>, _>>()?;
    in_lowest_terms(&weights).ok_or_else(|| {
        Problem::new(
            "as whole numbers, the weights add up to more than 2^64",
            "give them with fewer digits",
        )
    })
}

fn weight(text: &str) -> Result<BigRational, Problem> {
    match exact(text) {
        Some(weight) if !weight.is_negative() => Ok(weight),
        _ => Err(Problem::new(
            format!(
                "the weight {} is not a finite number of 0 or more",
                shorten(text, 40)
            ),
            "give weights such as 1, 3 or 0.25",
        )),
    }
}

/// Whole numbers in the proportions of the weights, or `None` if one would need over 64 bits.
fn in_lowest_terms(weights: &[BigRational]) -> Option<Vec<u64>> {
    let Some(unit) = weights.iter().find(|weight| !weight.is_zero()) else {
        return Some(vec![0; weights.len()]);
    };
    let ratios: Vec<_> = weights.iter().map(|weight| weight / unit).collect();
    // The common denominator becomes the whole number of `unit`, so it too must fit 64 bits.
    let mut denominator = BigInt::one();
    for ratio in &ratios {
        denominator = denominator.lcm(ratio.denom());
        if denominator.bits() > 64 {
            return None;
        }
    }
    ratios
        .iter()
        .map(|ratio| (ratio * &denominator).to_integer().to_u64())
        .collect()
}

/// Floats that a program printed in full are not meant to the last digit. If these are such floats,
/// and are too fine to be read exactly, this gives them to 18 places of their sum.
pub(crate) fn rounded_weights(texts: &[&str]) -> Option<Vec<u64>> {
    if let Ok(exact) = weights(texts.iter().copied()) {
        let total: u128 = exact.into_iter().map(u128::from).sum();
        if total <= 1 << 64 {
            return None;
        }
    }
    if !texts.iter().any(|text| is_float_in_full(text)) {
        return None;
    }
    let mut floats = Vec::new();
    for text in texts {
        floats.push(weight(text).ok()?.to_f64()?);
    }
    let total: f64 = floats.iter().sum();
    let mut rounded = Vec::new();
    for float in floats {
        let share = (float / total * 1e18) as u64;
        // Rounding would leave so small a weight fewer than four digits.
        if share < 1000 && float != 0.0 {
            return None;
        }
        rounded.push(share);
    }
    Some(rounded)
}

/// Whether a number has about as many digits as a float can hold.
fn is_float_in_full(text: &str) -> bool {
    let digits = text.split(['e', 'E']).next().unwrap_or_default();
    text.contains('.') && digits.trim_matches(['0', '.']).len() >= 15
}

/// The bytes of the word or number that a text begins with. A number may have a point, and a sign
/// in its exponent.
fn word_length(text: &str) -> usize {
    let is_number = text.starts_with(|c: char| c.is_ascii_digit());
    for (at, c) in text.char_indices() {
        let is_sign_of_exponent = "+-".contains(c) && text[..at].ends_with(['e', 'E']);
        let is_in_number = is_number && (c == '.' || is_sign_of_exponent);
        if !c.is_alphanumeric() && !is_in_number {
            return at;
        }
    }
    text.len()
}

/// Each run of digits in a text, even inside a word.
pub(crate) fn digit_runs(text: &str) -> Vec<&str> {
    let pieces = text.split(|c: char| !c.is_ascii_digit());
    pieces.filter(|piece| !piece.is_empty()).collect()
}

/// A line of free text, taken apart.
#[derive(Default)]
pub(crate) struct Words<'t> {
    pub numbers: Vec<&'t str>,
    pub words: Vec<&'t str>,
}

impl<'t> Words<'t> {
    /// A minus sign belongs to a number only where it cannot be a dash between two.
    pub fn split(text: &'t str) -> Self {
        let mut found = Self::default();
        let mut rest = text;
        while let Some(start) = rest.find(char::is_alphanumeric) {
            let token = &rest[start..];
            let numeric = token.starts_with(|c: char| c.is_ascii_digit());
            let length = word_length(token);
            let word = token[..length].trim_end_matches('.');
            let at = text.len() - token.len();
            let negative = text[..at]
                .strip_suffix('-')
                .is_some_and(|before| !before.ends_with(|c: char| c.is_alphanumeric() || c == '-'));
            if numeric && is_number(word) {
                found
                    .numbers
                    .push(&text[at - usize::from(negative)..at + word.len()]);
            } else {
                found.words.push(word);
            }
            rest = &token[length..];
        }
        found
    }
}
