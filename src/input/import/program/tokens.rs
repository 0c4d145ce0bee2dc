//! A program's text, in any of the usual languages, cut into tokens.

use crate::input::import::Format;
use crate::input::line_index::LineIndex;
use crate::numbers::{is_number, word_length};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Number,
    Word,
    Quoted,
    Mark,
}

#[derive(Clone, Copy)]
pub struct Token<'t> {
    pub kind: Kind,
    /// Without any quotation marks.
    pub text: &'t str,
    pub line: usize,
    /// Where its bytes begin and end in the program.
    pub start: usize,
    pub end: usize,
}

const LONG_MARKS: &[&str] = &[
    "=>", "->", "<-", "==", "!=", "<=", ">=", "::", ":=", "+=", "-=", "*=", "++", "--", "//",
];

impl Token<'_> {
    pub fn is(&self, marks: &[&str]) -> bool {
        self.kind == Kind::Mark && marks.contains(&self.text)
    }

    pub fn is_word(&self, words: &[&str]) -> bool {
        self.kind == Kind::Word && words.contains(&self.text)
    }

    /// How it changes the number of open brackets.
    pub fn opens(&self) -> isize {
        isize::from(self.is(&["(", "[", "{"])) - isize::from(self.is(&[")", "]", "}"]))
    }

    fn ends_a_value(&self) -> bool {
        self.kind != Kind::Mark || self.opens() < 0
    }
}

/// The places of these marks, outside any brackets.
pub fn top_level(tokens: &[Token], marks: &[&str]) -> Vec<usize> {
    let mut open = 0;
    let mut places = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        open += token.opens();
        if open == 0 && token.is(marks) {
            places.push(index);
        }
    }
    places
}

/// What stands before the last brackets and inside them, if the tokens end in a bracket.
pub fn split_last_brackets<'s, 't>(
    tokens: &'s [Token<'t>],
) -> Option<(&'s [Token<'t>], &'s [Token<'t>])> {
    tokens.last().filter(|last| last.opens() < 0)?;
    let mut open = 0;
    let opening = tokens.iter().rposition(|token| {
        open += token.opens();
        open == 0
    })?;
    Some((&tokens[..opening], &tokens[opening + 1..tokens.len() - 1]))
}

pub fn tokens<'t>(text: &'t str, extension: &str) -> Vec<Token<'t>> {
    let lines = LineIndex::new(text);
    let slashes = Slashes::in_program(text, extension);
    let mut tokens: Vec<Token> = Vec::new();
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        let start = text.len() - rest.len();
        let line = lines.line(start);
        let follows_a_value = tokens
            .last()
            .is_some_and(|last| last.line == line && last.ends_a_value());
        let is_division = follows_a_value
            && rest
                .strip_prefix("//")
                .is_some_and(|after| slashes.divide_by(after));
        let is_lua_comment = extension == "lua" && rest.starts_with("--");
        let length = match comment_length(rest, is_lua_comment) {
            Some(length) if !is_division => length,
            _ => {
                let (kind, length) = next_token(rest, follows_a_value);
                let written = &rest[..length];
                let text = if kind == Kind::Quoted {
                    written[1..]
                        .strip_suffix(&written[..1])
                        .unwrap_or(&written[1..])
                } else {
                    written
                };
                tokens.push(Token {
                    kind,
                    text,
                    line,
                    start,
                    end: start + length,
                });
                length
            }
        };
        rest = rest[length..].trim_start();
    }
    tokens
}

/// What `//` is after a value: a comment in most languages, and a division in Python.
#[derive(Clone, Copy)]
enum Slashes {
    Comment,
    Division,
    Unknown,
}

impl Slashes {
    fn in_program(text: &str, extension: &str) -> Self {
        let has_line = |starts: &[&str]| {
            text.lines().any(|line| {
                starts
                    .iter()
                    .any(|start| line.trim_start().starts_with(start))
            })
        };
        match extension {
            "py" => Self::Division,
            _ if Format::named_by(extension) == Some(Format::Program) => Self::Comment,
            _ if has_line(&["const ", "let ", "var ", "val ", "int ", "//"]) => Self::Comment,
            _ if has_line(&["def ", "elif ", "from "]) => Self::Division,
            _ => Self::Unknown,
        }
    }

    /// In an unknown language, `// 2` divides, and `// 8 x 8` or `// squares` is a comment.
    fn divide_by(self, after: &str) -> bool {
        let after = after.split(['\n', '#']).next().unwrap_or_default();
        match self {
            Self::Comment => false,
            Self::Division => true,
            Self::Unknown => {
                let mut operands = after
                    .split(|c| "+-*/(),]}".contains(c))
                    .map(str::trim)
                    .filter(|operand| !operand.is_empty())
                    .peekable();
                operands.peek().is_some() && operands.all(is_number)
            }
        }
    }
}

fn comment_length(text: &str, is_lua_comment: bool) -> Option<usize> {
    let until = |end: &str, from: usize| {
        text[from..]
            .find(end)
            .map_or(text.len(), |at| from + at + end.len())
    };
    if (text.starts_with('#') && !text.starts_with("#define"))
        || text.starts_with("//")
        || is_lua_comment
    {
        Some(until("\n", 1))
    } else if text.starts_with("/*") {
        Some(until("*/", 2))
    } else if text.starts_with("\"\"\"") || text.starts_with("'''") {
        Some(until(&text[..3], 3))
    } else {
        None
    }
}

/// The kind and the length of the token that a text begins with.
fn next_token(text: &str, follows_a_value: bool) -> (Kind, usize) {
    let first = text.chars().next().unwrap_or_default();
    let is_negative =
        first == '-' && !follows_a_value && text[1..].starts_with(|c: char| c.is_ascii_digit());
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    match first {
        '"' | '\'' | '`' => (Kind::Quoted, quoted_length(text, first)),
        '0'..='9' => (Kind::Number, word_length(text)),
        _ if is_negative => (Kind::Number, 1 + word_length(&text[1..])),
        _ if is_in_word(first) => (
            Kind::Word,
            text.find(|c| !is_in_word(c)).unwrap_or(text.len()),
        ),
        _ if LONG_MARKS.iter().any(|mark| text.starts_with(mark)) => (Kind::Mark, 2),
        _ => (Kind::Mark, first.len_utf8()),
    }
}

/// A quotation that is not closed ends with its line.
fn quoted_length(text: &str, quote: char) -> usize {
    let ends = |&(at, c): &(usize, char)| c == '\n' || (c == quote && !text[..at].ends_with('\\'));
    text.char_indices()
        .skip(1)
        .find(ends)
        .map_or(text.len(), |(at, _)| at + 1)
}
