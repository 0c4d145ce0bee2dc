//! Parses JSON into the tree. Comments, trailing commas and bare keys are allowed, since boards are
//! often cut out of programs.

use super::checks::{check_bulk, checked_map, syntax_error};
use crate::error::Problem;
use crate::input::line_index::LineIndex;
use crate::input::tree::{Entry, MAX_DEPTH, Node, too_deep};
use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;

pub fn json(text: &str) -> Result<Node, Problem> {
    json_from_line(text, 1)
}

/// Parses a part of a file, which begins on this line of it.
pub fn json_from_line(text: &str, first_line: usize) -> Result<Node, Problem> {
    check_bulk(text).map_err(|problem| problem.at(first_line))?;
    let options = jsonc_parser::ParseOptions {
        allow_missing_commas: false,
        ..Default::default()
    };
    let document = match jsonc_parser::parse_to_ast(text, &Default::default(), &options) {
        Ok(document) => document,
        Err(error) => {
            let message = error.kind().to_string();
            let line = error.line_display();
            return Err(syntax_error("JSON", text, line, &message).at(first_line + line - 1));
        }
    };
    match document.value {
        Some(value) => convert(&value, 0, &LineIndex::from_line(text, first_line)),
        None => Ok(Node::text(first_line, "")),
    }
}

fn convert(value: &Value, depth: usize, lines: &LineIndex) -> Result<Node, Problem> {
    let line = lines.line(value.start());
    Ok(match value {
        Value::Array(_) | Value::Object(_) if depth >= MAX_DEPTH => return Err(too_deep(line)),
        Value::Array(array) => {
            let nodes = array
                .elements
                .iter()
                .map(|it| convert(it, depth + 1, lines));
            Node::list(line, nodes.collect::<Result<_, _>>()?)
        }
        Value::Object(object) => {
            let mut entries = Vec::new();
            for property in &object.properties {
                entries.push(Entry {
                    key: property.name.as_str().into(),
                    line: lines.line(property.start()),
                    node: convert(&property.value, depth + 1, lines)?,
                });
            }
            checked_map(line, entries)?
        }
        Value::StringLit(text) => Node::quoted(line, &text.value),
        Value::NumberLit(number) => Node::text(line, number.value),
        Value::BooleanLit(flag) => Node::text(line, flag.value),
        Value::NullKeyword(_) => Node::text(line, ""),
    })
}
