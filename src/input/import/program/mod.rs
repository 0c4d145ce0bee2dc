//! The literals in a piece of a program, such as `snakes = {16: 6}` or `const board = [[…]];`.
//! Nothing is run.

use super::jumps::looks_like_jumps;
use super::synonyms::{self, Key, mentions};
use crate::error::Problem;
use crate::input::decode::LineIndex;
use crate::input::syntax::{check_bulk, map};
use crate::input::tree::{Entry, MAX_DEPTH, Node, Notes, too_deep};
use crate::numbers::word_length;
use crate::text::shorten;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Number,
    Word,
    Quoted,
    Mark,
}

#[derive(Clone, Copy)]
struct Token<'t> {
    kind: Kind,
    text: &'t str,
    line: usize,
}

impl Token<'_> {
    fn is(&self, marks: &str) -> bool {
        self.kind == Kind::Mark && marks.split(' ').any(|mark| mark == self.text)
    }

    /// How it changes the number of open brackets.
    fn opens(&self) -> isize {
        isize::from(self.is("( [ {")) - isize::from(self.is(") ] }"))
    }
}

pub fn parse(text: &str, notes: &mut Notes) -> Result<Node, Problem> {
    check_bulk(text)?;
    let tokens = tokens(text);
    let mut entries = Vec::new();
    let statements = statements(&tokens)?;
    if let [only] = statements[..]
        && (only[0].is("( [ {") || ["export", "return"].contains(&only[0].text))
        && let Some(node) = literal(only)?
    {
        return Ok(node);
    }
    for statement in statements {
        let line = statement[0].line;
        let equals = top_level(statement, "=").next();
        let name = equals.and_then(|at| name(&statement[..at]));
        let value = equals
            .filter(|_| name.is_some())
            .map(|at| literal(&statement[at + 1..]))
            .transpose()?
            .flatten();
        if let Some((name, node)) = name.as_ref().zip(value) {
            entries.push(Entry {
                key: name.clone(),
                line,
                node,
            });
            continue;
        }
        let is_setting = name.is_some_and(|name| {
            Key::find(&name, synonyms::BOARD).is_some_and(|key| key != Key::Players)
        });
        let is_block = [
            "def", "function", "class", "if", "for", "while", "fn", "func",
        ]
        .contains(&statement[0].text);
        let has_squares = statement
            .iter()
            .filter(|token| token.kind == Kind::Number)
            .count()
            >= 2
            && statement.iter().any(|token| {
                token.kind == Kind::Word && mentions(token.text, "snake ladder chute board jump")
            });
        if is_setting
            || (has_squares && !is_block)
            || statement[0].kind == Kind::Number
            || statement[0].is("[")
        {
            let cause = format!(
                "cannot read `{}` without running it",
                shorten(text.lines().nth(line - 1).unwrap_or_default().trim(), 60)
            );
            return Err(Problem::new(
                cause,
                "write the numbers out in full, as in snakes = {16: 6, 47: 26}",
            )
            .at(line));
        } else if !["import", "from", "use", "package", "export"].contains(&statement[0].text) {
            notes.doubt("the program's code is not run, so any rules in it are left out".into());
        }
    }
    // With nothing else that could be them, pairs are the jumps under any name.
    if let [only] = &mut entries[..]
        && Key::find(&only.key, synonyms::BOARD).is_none()
        && looks_like_jumps(&only.node)
        && !mentions(&only.key, "snake ladder")
    {
        notes.add(format!(
            "{} taken as the snakes and ladders",
            shorten(&only.key, 40)
        ));
        only.key = "jumps".into();
    }
    Ok(Node::map(1, entries))
}

fn tokens(text: &str) -> Vec<Token<'_>> {
    let lines = LineIndex::new(text);
    let mut rest = text.trim_start();
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        let until = |end: &str, from: usize| {
            rest[from..]
                .find(end)
                .map_or(rest.len(), |at| from + at + end.len())
        };
        let (kind, length) = match first {
            _ if first == '#' || rest.starts_with("//") => (None, until("\n", 1)),
            _ if rest.starts_with("/*") => (None, until("*/", 2)),
            _ if rest.starts_with("\"\"\"") || rest.starts_with("\'\'\'") => {
                (None, until(&rest[..3], 3))
            }
            '"' | '\'' | '`' => (Some(Kind::Quoted), quoted_length(rest, first)),
            '0'..='9' => (Some(Kind::Number), word_length(rest)),
            '-' if rest[1..].starts_with(|c: char| c.is_ascii_digit()) => {
                (Some(Kind::Number), 1 + word_length(&rest[1..]))
            }
            _ if first.is_alphabetic() || first == '_' => (
                Some(Kind::Word),
                rest.find(|c: char| !c.is_alphanumeric() && c != '_')
                    .unwrap_or(rest.len()),
            ),
            _ => (
                Some(Kind::Mark),
                if ["=>", "->", "==", "::"]
                    .iter()
                    .any(|it| rest.starts_with(it))
                {
                    2
                } else {
                    first.len_utf8()
                },
            ),
        };
        let line = lines.line(text.len() - rest.len());
        let whole = &rest[..length];
        let inner = if kind == Some(Kind::Quoted) {
            whole[1..].strip_suffix(first).unwrap_or(&whole[1..])
        } else {
            whole
        };
        tokens.extend(kind.map(|kind| Token {
            kind,
            text: inner,
            line,
        }));
        rest = rest[length..].trim_start();
    }
    tokens
}

/// A quotation that is not closed ends with its line.
fn quoted_length(text: &str, quote: char) -> usize {
    let ends = |&(at, c): &(usize, char)| c == '\n' || (c == quote && !text[..at].ends_with('\\'));
    text.char_indices()
        .skip(1)
        .find(ends)
        .map_or(text.len(), |(at, _)| at + 1)
}

/// A statement ends at a semicolon or with its line, unless a bracket is open or a value is still
/// to come.
fn statements<'s, 't>(tokens: &'s [Token<'t>]) -> Result<Vec<&'s [Token<'t>]>, Problem> {
    let mut statements = Vec::new();
    let mut first = 0;
    let mut open = 0;
    for (index, token) in tokens.iter().enumerate() {
        open = (open + token.opens()).max(0);
        let ends_line = tokens
            .get(index + 1)
            .is_none_or(|next| next.line > token.line && !token.is("="));
        if open > MAX_DEPTH as isize {
            return Err(too_deep(token.line));
        } else if open == 0 && (token.is(";") || ends_line) {
            statements.extend(
                Some(&tokens[first..index + usize::from(!token.is(";"))])
                    .filter(|it| !it.is_empty()),
            );
            first = index + 1;
        }
    }
    let unclosed = tokens
        .get(first)
        .map(|token| Problem::new("a bracket is never closed", "close it").at(token.line));
    unclosed.map_or(Ok(statements), Err)
}

/// The places of these marks, outside any brackets.
fn top_level(tokens: &[Token], marks: &str) -> impl Iterator<Item = usize> {
    let mut open = 0;
    (0..tokens.len()).filter(move |&at| {
        open += tokens[at].opens();
        open == 0 && tokens[at].is(marks)
    })
}

/// What is assigned to, without its type: `snakes` in `const snakes: Jumps`, `self.snakes` or `int
/// snakes[][2]`.
fn name(left: &[Token]) -> Option<String> {
    let left = &left[..top_level(left, ":").next().unwrap_or(left.len())];
    let at = left.iter().rposition(|token| token.kind == Kind::Word)?;
    let owner = if at >= 2 && left[at - 1].is(".") && mentions(left[at - 2].text, "dice die") {
        "dice_"
    } else {
        ""
    };
    // With no type before it, `board[16]` is one square of the board.
    let is_one_item = at + 1 < left.len() && (at == 0 || left[at - 1].is("."));
    (!is_one_item
        && top_level(&left[at..], "+ - * ] ,")
            .next()
            .is_none_or(|it| left[at + it].is("]")))
    .then(|| owner.to_owned() + left[at].text)
}

/// `None` if it is anything that would have to be worked out.
fn literal(tokens: &[Token]) -> Result<Option<Node>, Problem> {
    let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else {
        return Ok(None);
    };
    if let [only] = tokens {
        let is_null =
            only.kind == Kind::Word && ["None", "null", "nil", "undefined"].contains(&only.text);
        return Ok((only.kind != Kind::Mark)
            .then(|| Node::text(only.line, if is_null { "" } else { only.text })));
    }
    // What stands before the last brackets only names a type: `new Map(`, `np.array(`, `vec![`,
    // `map[int]int{`.
    let mut open = 0;
    let opening = tokens.iter().rposition(|token| {
        open += token.opens();
        open == 0
    });
    let Some(opening) = opening.filter(|_| last.is(") ] }")) else {
        return Ok(None);
    };
    let before = &tokens[..opening];
    let inside = &tokens[opening + 1..tokens.len() - 1];
    let is_type = |token: &Token| token.kind == Kind::Word || token.is(". :: < > , [ ] ! &");
    let is_sum = before.last().is_some_and(|it| {
        mentions(
            it.text,
            "range rand zip sample choice full zeros repeat fill",
        )
    });
    if !before.iter().all(is_type) || is_sum {
        return Ok(None);
    }

    let mut items = Vec::new();
    let mut entries = Vec::new();
    let mut from = 0;
    for end in top_level(inside, ",").chain([inside.len()]) {
        let item = &inside[std::mem::replace(&mut from, end + 1)..end];
        let is_to = item.len() == 3 && item[1].text == "to";
        let key = top_level(item, ": = => ->").next().or(is_to.then_some(1));
        match (key, literal(&item[key.map_or(0, |at| at + 1)..])?) {
            _ if item.is_empty() => {}
            (None, Some(node)) => items.push(node),
            (Some(1), Some(node)) => entries.push(Entry {
                key: item[0].text.into(),
                line: item[0].line,
                node,
            }),
            _ => return Ok(None),
        }
    }
    let kind = before
        .last()
        .and_then(|it| synonyms::kind_of(it.text))
        .map(|kind| Node::text(first.line, kind.to_string()));
    Ok(match (items.len(), entries.len()) {
        (0, 1..) => Some(map(
            first.line,
            entries
                .into_iter()
                .chain(kind.map(|kind| Entry::new("kind", kind)))
                .collect(),
        )?),
        (_, 1..) => None,
        (1, _) if last.is(")") && !inside.last().is_some_and(|it| it.is(",")) => items.pop(),
        // Java's `Map.of(16, 6, 47, 26)`.
        (4.., _)
            if before.first().is_some_and(|it| it.text == "Map")
                && items[0].as_text().is_some() =>
        {
            Some(Node::list(
                first.line,
                items
                    .chunks(2)
                    .map(|pair| Node::list(pair[0].line, pair.to_vec()))
                    .collect(),
            ))
        }
        _ => Some(Node::list(
            first.line,
            kind.into_iter().chain(items).collect(),
        )),
    })
}
