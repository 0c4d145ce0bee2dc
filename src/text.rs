//! Formats numbers, and makes users' text safe to show.

use std::fmt::Display;

/// Whether it could drive a terminal, reorder a line or break an XML file.
pub(crate) fn is_unsafe(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// Spells out the characters that are unsafe.
pub fn plain(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unsafe(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// At most `limit` characters, ending in an ellipsis where some were cut.
pub fn shorten(text: &str, limit: usize) -> String {
    if text.chars().nth(limit).is_none() {
        return text.to_owned();
    }
    let kept: String = text.chars().take(limit.saturating_sub(1)).collect();
    kept + "…"
}

/// A whole number with commas between its thousands.
pub fn commas(number: impl Display) -> String {
    let digits = number.to_string();
    let mut grouped = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// "1 snake", "2 snakes".
pub fn count(number: u64, noun: &str) -> String {
    let plural = if number == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", commas(number))
}

/// A figure to `places` decimal places, or with an exponent where those would hide or overstate its
/// digits.
pub fn decimal(value: f64, places: usize) -> String {
    if value.abs() >= 1e9 {
        format!("{value:.8e}")
    } else if value != 0.0 && value.abs() < 0.5 / 10f64.powi(places as i32) {
        format!("{value:.1e}")
    } else {
        format!("{value:.places$}")
    }
}

/// A share as a percentage that never rounds a rare event to 0% or a nearly sure one to 100%.
pub fn percent(share: f64) -> String {
    let places = (2..9)
        .find(|&places| (1.0 - share) * 10f64.powi(places + 2) >= 1.0)
        .unwrap_or(2);
    format!("{}%", decimal(share * 100.0, places as usize))
}

/// The items with a separator between them.
pub fn join<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items
        .into_iter()
        .map(|item| item.to_string())
        .collect::<Vec<_>>()
        .join(separator)
}

/// The first few items with commas between them, and how many more there are. `None` if there are
/// none.
pub fn first_few<T: Display>(items: impl IntoIterator<Item = T>) -> Option<String> {
    const FEW: usize = 8;
    let items: Vec<T> = items.into_iter().collect();
    let shown = join(items.iter().take(FEW), ", ");
    match items.len() {
        0 => None,
        1..=FEW => Some(shown),
        all => Some(format!("{shown} and {} more", all - FEW)),
    }
}

/// A path for a report, which says nothing of the machine that wrote it: of an absolute path, only
/// the file's name.
pub fn portable(path: &std::path::Path) -> String {
    let shown = if path.is_absolute() {
        path.file_name().unwrap_or_default()
    } else {
        path.as_os_str()
    };
    shown.to_string_lossy().into_owned()
}

/// The candidate that `word` was most likely meant to be.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = shorten(&word.to_lowercase(), 40);
    let scored = candidates
        .into_iter()
        .map(|candidate| (strsim::jaro_winkler(&word, candidate), candidate));
    scored
        .filter(|(score, _)| *score > 0.75)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}

/// A name in lower case and without punctuation, for matching it however it is written.
pub(crate) fn bare(word: &str) -> String {
    word.chars()
        .take(64)
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// Whether the name has one of these parts in it, in any letter case and with any punctuation.
pub(crate) fn mentions(name: &str, parts: &[&str]) -> bool {
    let name = bare(name);
    parts.iter().any(|part| name.contains(part))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_codes_are_spelled_out() {
        assert_eq!(plain("Zoë\x1b[2J\n\u{9b}"), "Zoë\\u{1b}[2J\\n\\u{9b}");
    }

    #[test]
    fn numbers_keep_their_meaning() {
        assert_eq!(
            [commas(999), commas(1000), commas(1_234_567)],
            ["999", "1,000", "1,234,567"]
        );
        assert_eq!(
            [percent(0.5), percent(1.0), percent(0.0)],
            ["50.00%", "100.00%", "0.00%"]
        );
        assert_eq!([percent(0.999_998), percent(2e-7)], ["99.9998%", "2.0e-5%"]);
        assert_eq!(decimal(1.234_567_891e15, 4), "1.23456789e15");
    }
}
