//! A program's tokens as a flat list of statements, including those inside classes and functions.

use super::tokens::{Token, split_last_brackets, top_level};
use crate::error::Problem;
use crate::input::tree::{MAX_DEPTH, too_deep};

/// The words that begin a block which may run any number of times.
const BRANCHES: &[&str] = &[
    "if", "elif", "else", "for", "foreach", "while", "switch", "case", "match", "loop", "unless",
];
const DEFINITIONS: &[&str] = &[
    "def",
    "class",
    "function",
    "fn",
    "func",
    "fun",
    "struct",
    "impl",
    "namespace",
    "interface",
    "enum",
    "static",
    "init",
];
pub const ASSIGNMENTS: &[&str] = &["=", "<-", ":="];

#[derive(Clone, Copy)]
pub struct Statement<'s, 't> {
    pub tokens: &'s [Token<'t>],
    pub place: Place,
    /// It only opens a block, as `class Board` or `while (playing)` does.
    pub is_header: bool,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Place {
    Top,
    /// In a class or a function.
    Inside,
    /// In a branch or a loop.
    Conditional,
}

impl Place {
    /// The place of the statements in a block that has this header.
    fn under(self, header: &[Token]) -> Self {
        let is_branch = header.first().is_some_and(|first| first.is_word(BRANCHES));
        let always_runs = header.iter().any(|token| token.text == "__name__");
        if self == Self::Conditional || (is_branch && !always_runs) {
            Self::Conditional
        } else {
            Self::Inside
        }
    }
}

pub fn statements<'s, 't>(
    tokens: &'s [Token<'t>],
    text: &str,
) -> Result<Vec<Statement<'s, 't>>, Problem> {
    let mut found = Vec::new();
    add_block(tokens, Place::Top, text, &mut found)?;
    Ok(found)
}

fn add_block<'s, 't>(
    tokens: &'s [Token<'t>],
    outer: Place,
    text: &str,
    found: &mut Vec<Statement<'s, 't>>,
) -> Result<(), Problem> {
    // The blocks that are open by indentation, as in Python: each header's indent, and the place
    // under it.
    let mut indented: Vec<(usize, Place)> = Vec::new();
    for tokens in split(tokens)? {
        let start = tokens[0].start;
        let indent = text[..start]
            .bytes()
            .rev()
            .take(200)
            .take_while(|&byte| byte != b'\n')
            .count();
        indented.retain(|&(header_indent, _)| header_indent < indent);
        let place = indented.last().map_or(outer, |&(_, place)| place);
        let is_branch = tokens[0].is_word(BRANCHES);

        if let Some((header, body)) = as_block(tokens) {
            // An `else` may follow a block on its line, so the header can have a block in it.
            if header.iter().any(|token| token.is(&["{"])) {
                found.push(Statement {
                    tokens: header,
                    place: place.under(header),
                    is_header: false,
                });
            } else if !header.is_empty() {
                found.push(Statement {
                    tokens: header,
                    place,
                    is_header: true,
                });
            }
            add_block(body, place.under(header), text, found)?;
        } else if (is_branch || tokens[0].is_word(DEFINITIONS))
            && tokens[tokens.len() - 1].is(&[":", ")"])
            && top_level(tokens, ASSIGNMENTS).is_empty()
        {
            indented.push((indent, place.under(tokens)));
            found.push(Statement {
                tokens,
                place: if is_branch { Place::Conditional } else { place },
                is_header: !is_branch,
            });
        } else {
            found.push(Statement {
                tokens,
                place: if is_branch { Place::Conditional } else { place },
                is_header: false,
            });
        }
    }
    Ok(())
}

/// The header and the body, if the statement ends in braces that hold statements and not values.
fn as_block<'s, 't>(tokens: &'s [Token<'t>]) -> Option<(&'s [Token<'t>], &'s [Token<'t>])> {
    if !tokens.last()?.is(&["}"]) {
        return None;
    }
    let (header, body) = split_last_brackets(tokens)?;
    let has_statements = !top_level(body, &[";"]).is_empty();
    let is_function = header.iter().any(|token| token.is_word(&["function"]))
        || header.last().is_some_and(|last| last.is(&["=>", "->"]));
    let has_keyword = header
        .iter()
        .any(|token| token.is_word(BRANCHES) || token.is_word(DEFINITIONS));
    let follows_a_call = header.last().is_some_and(|last| last.is(&[")"]));
    let is_assigned = !top_level(header, ASSIGNMENTS).is_empty();
    let is_block = if is_assigned {
        is_function
    } else {
        has_statements || has_keyword || follows_a_call
    };
    is_block.then_some((header, body))
}

/// A statement ends at a semicolon or with its line, unless a bracket is open or more is plainly to
/// come.
fn split<'s, 't>(tokens: &'s [Token<'t>]) -> Result<Vec<&'s [Token<'t>]>, Problem> {
    let mut statements = Vec::new();
    let mut first = 0;
    let mut open = 0;
    for (index, token) in tokens.iter().enumerate() {
        open = (open + token.opens()).max(0);
        if open > MAX_DEPTH as isize {
            return Err(too_deep(token.line));
        }
        let ends_line = tokens
            .get(index + 1)
            .is_none_or(|next| next.line > token.line && !goes_on(token, next));
        if open == 0 && (token.is(&[";"]) || ends_line) {
            let end = if token.is(&[";"]) { index } else { index + 1 };
            if end > first {
                statements.push(&tokens[first..end]);
            }
            first = index + 1;
        }
    }
    match tokens.get(first) {
        Some(unclosed) => {
            Err(Problem::new("a bracket is never closed", "close it").at(unclosed.line))
        }
        None => Ok(statements),
    }
}

/// Whether a statement goes on from the last token of one line to the first of the next.
fn goes_on(last: &Token, next: &Token) -> bool {
    let opens_its_braces = next.is(&["{"]) && !last.is(&["}", ","]);
    last.is(ASSIGNMENTS) || last.is(&["+", "-", "/", "\\"]) || next.is(&["."]) || opens_its_braces
}
