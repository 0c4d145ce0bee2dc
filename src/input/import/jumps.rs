//! Reads lists of snakes and ladders: pairs, maps from start to end, tables with named squares, or
//! a grid.

use super::findings::Findings;
use super::synonyms::{kind_of, names_a_square, names_jumps};
use super::{grid, jump_fields};
use crate::error::Problem;
use crate::game::JumpKind;
use crate::input::tree::{Entry, Node, Value};
use crate::numbers::{Words, is_number, whole};

type Read = Result<(), Problem>;

/// Whether a node holds jumps, though no key says so.
pub fn looks_like_jumps(node: &Node) -> bool {
    match &node.value {
        Value::Map(entries) => entries
            .iter()
            .any(|it| is_number(&it.key) && it.node.is_number()),
        Value::List(items) => items.iter().any(looks_like_one_jump),
        Value::Text(_) => false,
    }
}

fn looks_like_one_jump(node: &Node) -> bool {
    match &node.value {
        Value::Map(entries) => has_a_square(entries),
        Value::List(parts) => parts.iter().any(Node::is_number),
        Value::Text(text) => Words::split(text).numbers.len() == 2,
    }
}

fn has_a_square(entries: &[Entry]) -> bool {
    entries.iter().any(|entry| names_a_square(&entry.key))
}

/// Adds every jump in a node, which may be one jump or many. `kind` is what its key says they are.
pub fn read(node: &Node, kind: Option<JumpKind>, findings: &mut Findings) {
    findings.lists_jumps = true;
    match node.as_list() {
        Some(rows) if grid::is_grid(rows) => {
            if let Err(problem) = grid::read(rows, findings) {
                findings.refuse(problem, node.line);
            }
        }
        Some(items) if !items.iter().any(Node::is_number) => {
            for item in items {
                read_item(item, kind, findings);
            }
        }
        Some([_, _]) if !findings.is_toml() => {
            let warning = format!(
                "{} is taken as one jump, and not as the starts of two",
                node.shown()
            );
            findings.warn(node.line, &warning);
            read_item(node, kind, findings);
        }
        _ => read_item(node, kind, findings),
    }
}

fn read_item(node: &Node, kind: Option<JumpKind>, findings: &mut Findings) {
    let outcome = match &node.value {
        Value::Text(text) => read_text(node, text, kind, findings),
        Value::List(parts) => read_tuple(node, parts, kind, findings),
        Value::Map(entries) if has_a_square(entries) => jump_fields::read(node, kind, findings),
        Value::Map(entries) => read_map(node, entries, kind, findings),
    };
    if let Err(problem) = outcome {
        findings.refuse(problem, node.line);
    }
}

/// Reads `{34: 12, 68: 45}`, or a table whose values are jumps or lists of snakes and ladders.
fn read_map(
    node: &Node,
    entries: &[Entry],
    kind: Option<JumpKind>,
    findings: &mut Findings,
) -> Read {
    for entry in entries {
        if let Some(to) = entry.node.as_text()
            && is_number(&entry.key)
        {
            if let Err(problem) = add_pair(&entry.key, to, kind, entry.line, findings) {
                findings.refuse(problem, entry.line);
            }
        } else if names_jumps(&entry.key) {
            read(&entry.node, kind_of(&entry.key).or(kind), findings);
        } else if has_a_square(entry.node.entries()) {
            read_item(&entry.node, kind, findings);
        } else {
            return Err(jump_fields::not_a_jump(node));
        }
    }
    Ok(())
}

/// Reads `"34 -> 12"` or `"snake from 34 to 12"`. YAML joins several such lines into one text.
fn read_text(node: &Node, text: &str, kind: Option<JumpKind>, findings: &mut Findings) -> Read {
    let Words { numbers, words } = Words::split(text);
    let mut kind = kind;
    for word in words {
        let is_glue = ["from", "to", "none"].contains(&word.to_lowercase().as_str());
        match kind_of(word) {
            Some(own) if numbers.len() == 2 => kind = Some(own),
            None if is_glue => {}
            _ => return Err(jump_fields::not_a_jump(node)),
        }
    }
    let is_backwards = text.contains(['<', '←']) || text.to_lowercase().starts_with("to ");
    if numbers.len() % 2 == 1 || is_backwards || text.contains('+') {
        return Err(jump_fields::not_a_jump(node));
    }
    for pair in numbers.chunks(2) {
        add_pair(pair[0], pair[1], kind, node.line, findings)?;
    }
    Ok(())
}

/// Reads `[34, 12]` or `["snake", 34, 12]`.
fn read_tuple(
    node: &Node,
    parts: &[Node],
    kind: Option<JumpKind>,
    findings: &mut Findings,
) -> Read {
    let mut kind = kind;
    let mut squares = Vec::new();
    for part in parts {
        let Some(text) = part.as_text() else {
            return Err(jump_fields::not_a_jump(node));
        };
        match kind_of(text) {
            Some(own) => kind = Some(own),
            None => squares.push(text),
        }
    }
    match squares[..] {
        [from, to] => add_pair(from, to, kind, node.line, findings),
        _ => Err(jump_fields::not_a_jump(node).offering_read()),
    }
}

fn add_pair(
    from: &str,
    to: &str,
    kind: Option<JumpKind>,
    line: usize,
    findings: &mut Findings,
) -> Read {
    let from = whole(from, "a jump's start")?;
    let to = whole(to, &format!("the end of the jump from {from}"))?;
    findings.add_jump((from, to), kind, Vec::new(), line);
    Ok(())
}
