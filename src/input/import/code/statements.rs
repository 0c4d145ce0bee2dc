//! Cuts a program into statements, and says what each one is.

use super::literal;
use super::tokens::{Kind, Token};
use crate::input::tree::Node;

pub enum Statement<'t> {
    /// An import or a lone brace, which does nothing to the board.
    Boilerplate,
    /// The opening of a class, with its name.
    Class(&'t str),
    /// The opening of a constructor or of `main`, which runs once.
    Constructor,
    /// `snakes = {14: 3}`
    Declaration(String, Node),
    /// `snakes.put(14, 3)`
    Addition(String, Node),
}

const ASSIGNMENTS: &[&str] = &["=", "<-"];
const ADDING_METHODS: &[&str] = &["put", "add", "push", "append", "set"];
/// Words after which a statement may or may not run.
const CONTROL_WORDS: &[&str] = &[
    "if", "else", "elif", "for", "while", "case", "default", "try", "except", "with", "def",
];

/// The tokens of each statement. None is empty, and semicolons are left out.
pub fn split<'s, 't>(tokens: &'s [Token<'t>]) -> Vec<&'s [Token<'t>]> {
    let mut statements = Vec::new();
    let mut rest = tokens;
    while !rest.is_empty() {
        let (statement, after) = rest.split_at(statement_length(rest));
        let statement = match statement {
            [before @ .., last] if last.is(&[";"]) => before,
            whole => whole,
        };
        if !statement.is_empty() {
            statements.push(statement);
        }
        rest = after;
    }
    statements
}

/// A statement ends at a semicolon, at the brace of a block, or with its line. It goes on while a
/// bracket is open, and where the value or the brace is on the next line.
fn statement_length(tokens: &[Token]) -> usize {
    let mut depth = 0;
    let mut assigns = false;
    for (at, token) in tokens.iter().enumerate() {
        if depth == 0 && (token.is(&[";", "}"]) || (token.is(&["{"]) && !assigns)) {
            // A closing brace is a statement of its own.
            return if token.is(&["}"]) { at.max(1) } else { at + 1 };
        }
        assigns |= token.is(ASSIGNMENTS);
        if token.is(&["(", "[", "{"]) {
            depth += 1;
        } else if token.is(&[")", "]", "}"]) {
            depth -= 1;
        }
        let ends_line = tokens
            .get(at + 1)
            .is_some_and(|next| next.line > token.line && !next.is(&["{"]));
        if depth <= 0 && ends_line && !token.is(ASSIGNMENTS) {
            return at + 1;
        }
    }
    tokens.len()
}

/// What a statement is, or `None` if it is code that would have to be run. `class` is the name of
/// the class that has been opened.
pub fn read<'t>(tokens: &[Token<'t>], class: Option<&str>) -> Option<Statement<'t>> {
    if let Some(at) = tokens.iter().position(|token| token.is(ASSIGNMENTS)) {
        let name = declared_name(&tokens[..at])?;
        return Some(Statement::Declaration(
            name,
            literal::read(&tokens[at + 1..])?,
        ));
    }
    if tokens.iter().any(|token| token.kind == Kind::Number) {
        return addition(tokens);
    }
    structure(tokens, class)
}

/// The name in `const size`, `Map<A, B> snakes`, `int snakes[][2]` or `snakes: dict[int, int]`.
fn declared_name(tokens: &[Token]) -> Option<String> {
    let annotation = tokens.iter().position(|token| token.is(&[":"]));
    let (named, annotation) = tokens.split_at(annotation.unwrap_or(tokens.len()));
    let at = named.iter().rposition(|token| token.kind == Kind::Word)?;
    let (before, after) = (&named[..at], &named[at + 1..]);

    // With no type before the name, brackets pick an element, as in `snakes[14] = 3`.
    let is_an_element = before.is_empty() && !after.is_empty();
    // The last word may be an index and not the name, as in `snakes[i] = 3` or `grid[0, i] = 3`.
    let is_an_index = before.last().is_some_and(|token| token.is(&["[", ","]));
    let has_only_types = [before, after, annotation]
        .concat()
        .iter()
        .all(is_part_of_a_type);
    if is_an_element || is_an_index || !has_only_types {
        return None;
    }
    Some(without_owner(named[at].text).to_owned())
}

fn is_part_of_a_type(token: &Token) -> bool {
    match token.kind {
        Kind::Word => !token.is(CONTROL_WORDS),
        Kind::Number => true,
        _ => token.is(&["<", ">", "[", "]", ",", ":"]),
    }
}

fn without_owner(name: &str) -> &str {
    let owners = ["self.", "this."];
    owners
        .iter()
        .find_map(|owner| name.strip_prefix(owner))
        .unwrap_or(name)
}

fn addition<'t>(tokens: &[Token]) -> Option<Statement<'t>> {
    let (callee, arguments) = tokens.split_first()?;
    let (name, method) = callee.text.rsplit_once('.')?;
    if !ADDING_METHODS.contains(&method.to_lowercase().as_str()) || !arguments.first()?.is(&["("]) {
        return None;
    }
    Some(Statement::Addition(
        without_owner(name).to_owned(),
        literal::read(arguments)?,
    ))
}

/// Reads a statement that only gives the program its structure: an import, a brace or an opening.
fn structure<'t>(tokens: &[Token<'t>], class: Option<&str>) -> Option<Statement<'t>> {
    let is_import = tokens[0].is(&["import", "from", "package", "using"]);
    let is_brace = tokens.iter().all(|token| token.is(&["static", "{", "}"]));
    if is_import || is_brace {
        return Some(Statement::Boilerplate);
    }
    if !tokens.last()?.is(&["{", ":"]) {
        return None;
    }
    if let Some(at) = tokens.iter().position(|token| token.is(&["class"])) {
        return Some(Statement::Class(tokens.get(at + 1)?.text));
    }
    let bracket = tokens.iter().position(|token| token.is(&["("]))?;
    let name = tokens[..bracket].last()?;
    if name.is(&["__init__", "constructor", "main"]) || Some(name.text) == class {
        return Some(Statement::Constructor);
    }
    None
}
