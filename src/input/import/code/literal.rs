//! Reads a value that is written out in full: a number, a string, or brackets with more of those
//! inside.

use super::tokens::{Kind, Token};
use crate::input::import::synonyms::kind_of;
use crate::input::tree::{Entry, MAX_DEPTH, Node};
use crate::numbers::is_number;

/// Types that only hold their arguments.
const HOLDERS: &[&str] = &["Map", "HashMap", "Dictionary", "ArrayList", "List"];

/// The value of all of the tokens, or `None` if working it out would take running them.
pub fn read(tokens: &[Token]) -> Option<Node> {
    let mut reader = Reader { rest: tokens };
    let value = reader.value(0)?;
    if reader.rest.is_empty() {
        Some(value)
    } else {
        None
    }
}

struct Reader<'s, 't> {
    rest: &'s [Token<'t>],
}

impl<'t> Reader<'_, 't> {
    fn next(&mut self) -> Option<Token<'t>> {
        self.rest.split_off_first().copied()
    }

    /// Takes the next token if it is one of these, and says whether it was.
    fn skip(&mut self, texts: &[&str]) -> bool {
        let is_next = self.rest.first().is_some_and(|token| token.is(texts));
        if is_next {
            self.next();
        }
        is_next
    }

    fn value(&mut self, depth: usize) -> Option<Node> {
        if depth > MAX_DEPTH {
            return None;
        }
        self.skip(&["new"]);
        let Token { kind, text, line } = self.next()?;
        match (kind, text) {
            (Kind::Quoted, _) => Some(Node::quoted(line, text)),
            (Kind::Number, _) if is_number(text) => Some(Node::text(line, text)),
            (Kind::Word, "true" | "True" | "false" | "False") => Some(Node::text(line, text)),
            (Kind::Word, "null" | "None") => Some(Node::text(line, "")),
            (Kind::Word, _) => self.call(text, line, depth),
            (Kind::Mark, "(") => self.items(")", line, depth).map(only_item),
            (Kind::Mark, "[") => self.items("]", line, depth),
            (Kind::Mark, "{") => self.items("}", line, depth),
            _ => None,
        }
    }

    /// Reads up to the closing bracket: a table if the items have keys, and a list if they do not.
    fn items(&mut self, closing: &str, line: usize, depth: usize) -> Option<Node> {
        let mut items = Vec::new();
        let mut entries = Vec::new();
        while !self.skip(&[closing]) {
            match self.key() {
                Some(key) => entries.push(Entry::new(key, self.value(depth + 1)?)),
                None => items.push(self.value(depth + 1)?),
            }
            if !self.skip(&[","]) && !self.rest.first()?.is(&[closing]) {
                return None;
            }
        }
        match (items.is_empty(), entries.is_empty()) {
            (_, true) => Some(Node::list(line, items)),
            (true, false) => Some(Node::map(line, entries)),
            (false, false) => None,
        }
    }

    fn key(&mut self) -> Option<&'t str> {
        let [key, mark, after @ ..] = self.rest else {
            return None;
        };
        if key.kind == Kind::Mark || !mark.is(&[":"]) {
            return None;
        }
        self.rest = after;
        Some(key.text)
    }

    /// Reads what follows the name in `Ladder(2, 9)`, `Map([…])` or `Dictionary<int, int>() {…}`.
    fn call(&mut self, name: &str, line: usize, depth: usize) -> Option<Node> {
        let is_a_jump = name.len() > 1 && kind_of(name).is_some();
        if !is_a_jump && !HOLDERS.contains(&name) {
            return None;
        }
        if self.skip(&["<"]) {
            while !self.next()?.is(&[">"]) {}
        }
        let mut value = None;
        if self.skip(&["("]) {
            value = Some(self.items(")", line, depth)?);
        }
        if value.as_ref().is_none_or(|it| it.depth() == 0) && self.skip(&["{"]) {
            value = Some(self.items("}", line, depth)?);
        }
        let value = value?;
        if !is_a_jump {
            return Some(only_item(value));
        }
        // The name of the class gives the jump's kind.
        let parts = [&[Node::text(line, name)], value.as_list()?].concat();
        Some(Node::list(line, parts))
    }
}

/// Brackets round a single value add nothing to it.
fn only_item(node: Node) -> Node {
    match node.as_list() {
        Some([only]) if only.as_text().is_none() => only.clone(),
        _ => node,
    }
}
