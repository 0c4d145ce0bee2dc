//! Numbers as people write them, read exactly.

use crate::error::Problem;
use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};
use std::time::Duration;

/// `34`, `34.0`, `0.32`, `1e9`, `1/6`, `1,000`, `1_000` and `0x40`; and `34,0`, where the comma
/// cannot be for thousands.
pub(crate) fn exact(text: &str) -> Option<BigRational> {
    let text = text.trim();
    if text.len() > 400 || !text.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    if let Some((digits, radix)) = [("0x", 16), ("0o", 8)]
        .iter()
        .find_map(|(mark, radix)| Some((text.strip_prefix(mark)?, *radix)))
    {
        return BigInt::parse_bytes(digits.as_bytes(), radix).map(BigRational::from);
    }
    if let Some((above, below)) = text.split_once('/') {
        return Some(exact(above)? / exact(below).filter(|below| !below.is_zero())?);
    }
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let exponent: i32 = exponent
        .parse()
        .ok()
        .filter(|exponent: &i32| exponent.unsigned_abs() <= 400)?;
    let mut groups = digits.split('.').next()?.split(',');
    let thousands = groups.next().is_some_and(|first| !first.starts_with('0'))
        && groups.all(|group| group.len() == 3);
    let digits = digits
        .replace(',', if thousands { "" } else { "." })
        .replace('_', "");
    let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
    if fraction.starts_with(['+', '-']) {
        return None;
    }
    let numerator: BigInt = format!("{whole}{fraction}").parse().ok()?;
    Some(
        BigRational::from(numerator)
            * BigRational::from(BigInt::from(10)).pow(exponent - fraction.len() as i32),
    )
}

pub(crate) fn is_number(text: &str) -> bool {
    text.trim().parse::<u32>().is_ok() || (!text.contains('/') && exact(text).is_some())
}

/// A whole number, 0 or more. `what` names it in the error.
pub fn whole<T: TryFrom<u64>>(text: &str, what: &str) -> Result<T, Problem> {
    let text = text.trim();
    if let Some(number) = text
        .parse::<u64>()
        .ok()
        .and_then(|number| number.try_into().ok())
    {
        return Ok(number);
    }
    let shown = if text.is_empty() {
        "missing".into()
    } else {
        crate::text::shorten(text, 40)
    };
    let fault = |why: &str, remedy: &str| Problem::new(format!("{what} is {shown}{why}"), remedy);
    let not_whole = || {
        fault(
            if text.is_empty() {
                ""
            } else {
                ", not a whole number"
            },
            "give a whole number, such as 12",
        )
    };
    let number = exact(text)
        .filter(|number| number.is_integer() && !text.contains('/'))
        .ok_or_else(not_whole)?;
    if number.is_negative() {
        return Err(fault(", below 0", "give a number that is not negative"));
    }
    if text.ends_with(".000") && (1..=10).contains(&number.to_u64().unwrap_or(0)) {
        return Err(fault(
            ", which could be units or thousands",
            "write it without the point",
        ));
    }
    number
        .to_u64()
        .and_then(|number| number.try_into().ok())
        .ok_or_else(|| fault(", far too large", "give a smaller number"))
}

/// The most games in a run.
pub(crate) const MAX_GAMES: u64 = 1_000_000_000_000_000;

/// A number above 0.
pub fn positive(text: &str) -> Option<f64> {
    exact(text)?
        .to_f64()
        .filter(|number| *number > 0.0 && number.is_finite())
}

/// A time above 0, given in units of so many seconds. It is rounded down to nanoseconds, so that a
/// minute holds all 90 turns of 2/3 of a second.
pub fn time(text: &str, seconds_in_unit: u64) -> Option<Duration> {
    let nanoseconds = exact(text)? * BigInt::from(seconds_in_unit * 1_000_000_000);
    let time = Duration::from_nanos(nanoseconds.to_integer().to_u64()?);
    (!time.is_zero()).then_some(time)
}

/// A number of games, which may also end in k, M, G or B, or T.
pub fn games(text: &str) -> Result<u64, Problem> {
    let scales = [
        ("k", "e3"),
        ("K", "e3"),
        ("m", "e6"),
        ("M", "e6"),
        ("G", "e9"),
        ("B", "e9"),
        ("b", "e9"),
        ("T", "e12"),
    ];
    let scaled = scales
        .iter()
        .find_map(|(suffix, power)| Some(format!("{}{power}", text.strip_suffix(suffix)?)));
    let remedy = "give a whole number from 1 to 10^15, such as 1000000, 1e9 or 10M";
    let games = whole(scaled.as_deref().unwrap_or(text), "").ok();
    let in_range = games.filter(|games| (1..=MAX_GAMES).contains(games));
    in_range.ok_or_else(|| Problem::new(format!("cannot play {text} games"), remedy))
}

/// The least whole numbers in the same proportions.
pub(crate) fn weights<'t>(texts: impl Iterator<Item = &'t str>) -> Result<Vec<u64>, Problem> {
    let read = |text: &str| {
        let cause = || {
            format!(
                "the weight {} is not a finite number of 0 or more",
                crate::text::shorten(text, 40)
            )
        };
        let weight = exact(text).filter(|weight| !weight.is_negative());
        weight.ok_or_else(|| Problem::new(cause(), "give weights such as 1, 3 or 0.25"))
    };
    let too_fine = || {
        Problem::new(
            "as whole numbers, the weights add up to more than 2^64",
            "give them with fewer digits",
        )
    };
    let weights = texts.map(read).collect::<Result<Vec<_>, _>>()?;
    // Relative to one of them, a common denominator is that weight's own whole number, so it has to
    // stay small.
    let unit = weights
        .iter()
        .find(|weight| !weight.is_zero())
        .cloned()
        .unwrap_or_else(BigRational::one);
    let weights: Vec<_> = weights.into_iter().map(|weight| weight / &unit).collect();
    let scale = weights.iter().try_fold(BigInt::one(), |scale, weight| {
        Some(scale.lcm(weight.denom())).filter(|scale| scale.bits() <= 64)
    });
    let scale = scale.ok_or_else(too_fine)?;
    weights
        .into_iter()
        .map(|weight| (weight * &scale).to_integer().to_u64().ok_or_else(too_fine))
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
    let digits = |text: &str| {
        text.split(['e', 'E'])
            .next()
            .unwrap_or_default()
            .trim_matches(['0', '.'])
            .len()
    };
    texts
        .iter()
        .find(|text| text.contains('.') && digits(text) >= 15)?;
    let weights: Vec<f64> = texts
        .iter()
        .map(|text| exact(text)?.to_f64().filter(|it| *it >= 0.0))
        .collect::<Option<_>>()?;
    let total: f64 = weights.iter().sum();
    weights
        .iter()
        .map(|weight| {
            Some((weight / total * 1e18) as u64).filter(|&it| it >= 1000 || *weight == 0.0)
        })
        .collect()
}

/// The bytes of the word or number that a text begins with. A number may have a point, and a sign
/// in its exponent.
fn word_length(text: &str) -> usize {
    let is_number = text.starts_with(|c: char| c.is_ascii_digit());
    let ends = |&(at, c): &(usize, char)| {
        let in_exponent = "+-".contains(c) && text[..at].ends_with(['e', 'E']);
        !(c.is_alphanumeric() || (is_number && (c == '.' || in_exponent)))
    };
    text.char_indices()
        .find(ends)
        .map_or(text.len(), |(at, _)| at)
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
