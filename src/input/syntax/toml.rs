//! Parses TOML into the tree.

use super::checks::{check_bulk, syntax_error};
use crate::error::Problem;
use crate::input::line_index::LineIndex;
use crate::input::tree::{Entry, MAX_DEPTH, Node, too_deep};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub fn toml(text: &str) -> Result<Node, Problem> {
    check_bulk(text)?;
    let lines = LineIndex::new(text);
    match DeTable::parse(text) {
        Ok(table) => Ok(Node::map(1, entries(table.get_ref(), 0, &lines)?)),
        Err(error) => Err(explain(&error, text, &lines)),
    }
}

fn explain(error: &toml::de::Error, text: &str, lines: &LineIndex) -> Problem {
    let span = error.span().unwrap_or_default();
    let line = lines.line(span.start);
    if error.message().contains("duplicate key")
        && let Some(key) = text.get(span)
    {
        return Problem::new(format!("the key {key} is given twice"), "keep one of them").at(line);
    }
    syntax_error("TOML", text, line, error.message())
}

/// A table's entries, in the order of the file.
fn entries(table: &DeTable, depth: usize, lines: &LineIndex) -> Result<Vec<Entry>, Problem> {
    let mut pairs: Vec<_> = table.iter().collect();
    pairs.sort_by_key(|(key, _)| key.span().start);
    let mut entries = Vec::new();
    for (key, value) in pairs {
        entries.push(Entry {
            key: key.get_ref().to_string(),
            line: lines.line(key.span().start),
            node: convert(value, depth + 1, lines)?,
        });
    }
    Ok(entries)
}

fn convert(value: &Spanned<DeValue>, depth: usize, lines: &LineIndex) -> Result<Node, Problem> {
    let line = lines.line(value.span().start);
    Ok(match value.get_ref() {
        DeValue::Array(_) | DeValue::Table(_) if depth >= MAX_DEPTH => return Err(too_deep(line)),
        DeValue::Array(items) => {
            let nodes = items.iter().map(|item| convert(item, depth + 1, lines));
            Node::list(line, nodes.collect::<Result<_, _>>()?)
        }
        DeValue::Table(table) => Node::map(line, entries(table, depth, lines)?),
        DeValue::Integer(number) => match i128::from_str_radix(number.as_str(), number.radix()) {
            Ok(decimal) => Node::text(line, decimal),
            Err(_) => Node::text(line, number),
        },
        DeValue::Float(number) => Node::text(line, number.as_str()),
        DeValue::String(text) => Node::quoted(line, text),
        DeValue::Boolean(flag) => Node::text(line, flag),
        DeValue::Datetime(time) => Node::text(line, time),
    })
}
