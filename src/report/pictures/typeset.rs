//! Measures text and breaks it into lines.
//!
//! An SVG file is shown in whatever font its reader has. The widths here are enough for DejaVu Sans,
//! the widest that is likely to stand in for Arial, so a line may fall short but should not run over.

use super::svg::at;
use crate::text::{join, plain};
use maud::{Markup, html};
use unicode_width::UnicodeWidthChar;

/// How much wider bold type is.
pub const BOLD: f64 = 1.16;
const RIGHT_TO_LEFT_MARK: char = '\u{200f}';

/// In ems: multiples of the size of the type.
pub fn width(text: &str) -> f64 {
    text.chars().map(letter_width).sum()
}

fn letter_width(letter: char) -> f64 {
    match letter {
        'i' | 'j' | 'l' | '\'' => 0.28,
        ' ' | '.' | ',' | 'I' => 0.32,
        'f' | 'r' | 't' | '(' | ')' | ':' | ';' | '!' | '-' | '/' => 0.41,
        'c' | 's' | 'z' | '?' | '"' | '•' | '‘' | '’' | '“' | '”' => 0.55,
        'E' | 'F' | 'L' | 'P' | 'S' | 'T' => 0.64,
        'm' | 'M' | 'W' | '@' | '%' => 1.0,
        'w' => 0.82,
        'a'..='z' | '0'..='9' => 0.64,
        'A'..='Z' => 0.79,
        '\0'..='\x7f' | '×' | '÷' => 0.84,
        _ => wider_letter_width(letter),
    }
}

fn wider_letter_width(letter: char) -> f64 {
    if letter.width() == Some(0) {
        return 0.0;
    }
    match letter {
        // Accented Latin, Greek, Cyrillic, Hebrew and Arabic.
        ..'\u{700}' if !letter.is_uppercase() => 0.75,
        // Symbols and emoji.
        '\u{2600}'..'\u{2c00}' | '\u{1f000}'..'\u{20000}' => 1.3,
        _ => 1.05,
    }
}

/// A user's text on one line, and safe to show.
pub fn tidy(text: &str) -> String {
    plain(&join(text.split_ascii_whitespace(), " "))
}

/// The pieces that a line may break between, each with its space. Chinese and Japanese have no
/// spaces, and break before any character but punctuation.
fn words(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let mut start = 0;
    for (index, letter) in text.char_indices() {
        let is_ideograph = letter.width() == Some(2) && letter.is_alphanumeric();
        let before = &text[..index];
        // The end of "up to 33", alone on a line, could be taken for the square's own number.
        let is_destination = before.ends_with(" to ") && letter.is_ascii_digit();
        if index > start && (is_ideograph || before.ends_with(' ')) && !is_destination {
            words.push(&text[start..index]);
            start = index;
        }
    }
    words.push(&text[start..]);
    words
}

pub fn longest_word(text: &str) -> f64 {
    let widths = words(text).into_iter().map(|word| width(word.trim_end()));
    widths.fold(0.0, f64::max)
}

/// Lines of at most `room` ems. A word is broken only if it is longer than a line.
pub fn wrap(text: &str, room: f64) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    let mut used = 0.0;
    for word in words(&tidy(text)) {
        for (index, letter) in word.char_indices() {
            let needed = if index == 0 {
                width(word.trim_end())
            } else {
                letter_width(letter)
            };
            let is_visible = letter != ' ' && needed > 0.0;
            if is_visible && used > 0.0 && used + needed > room {
                lines.push(line.trim_end().to_owned());
                line.clear();
                used = 0.0;
            }
            line.push(letter);
            used += letter_width(letter);
        }
    }
    if !line.is_empty() {
        lines.push(line);
    }
    // A line takes its direction from its first letter, which may be of a foreign word.
    if is_right_to_left(text) {
        for line in lines.iter_mut().filter(|line| !is_right_to_left(line)) {
            line.insert(0, RIGHT_TO_LEFT_MARK);
        }
    }
    lines
}

/// Whether the first letter is of Hebrew, Arabic or a script like them.
fn is_right_to_left(text: &str) -> bool {
    let first = text.chars().find(|letter| letter.is_alphabetic());
    matches!(first, Some('\u{590}'..'\u{900}'))
}

/// One line of text, with its baseline at `y`.
pub fn line(text: &str, (x, y): (f64, f64), size: f64, is_bold: bool) -> Markup {
    let weight = if is_bold { Some("bold") } else { None };
    // This lets a browser see from the letters that a line runs from right to left.
    let bidi = if text.is_ascii() {
        None
    } else {
        Some("unicode-bidi:plaintext")
    };
    html! {
        text x=(at(x)) y=(at(y)) font-size=(at(size)) font-weight=[weight] style=[bidi] { (text) }
    }
}
