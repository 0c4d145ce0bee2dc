//! TOML, JSON and YAML into the tree, each by its own parser.

use super::line_index::LineIndex;
use super::tree::{Entry, MAX_DEPTH, MAX_VALUES, Node, given_twice, too_deep, too_many_values};
use crate::error::Problem;
use jsonc_parser::common::Ranged;
use saphyr_parser::{Event, ScalarStyle};
use std::collections::HashMap;
use toml::de::{DeTable, DeValue};

type Tree = Result<Node, Problem>;

/// The parsers build whole documents, so one that is mostly punctuation is turned away first.
pub fn check_bulk(text: &str) -> Result<(), Problem> {
    let marks = text.bytes().filter(|byte| b",[{=.:".contains(byte)).count();
    let unclosed = text.bytes().fold(0, |open: isize, byte| {
        open + isize::from(b"[{".contains(&byte)) - isize::from(b"]}".contains(&byte))
    });
    match marks > MAX_VALUES {
        true if unclosed > MAX_DEPTH as isize => Err(too_deep(1)),
        true => Err(too_many_values()),
        false => Ok(()),
    }
}

fn syntax_error(format: &str, text: &str, line: usize, message: &str) -> Problem {
    if message.contains("recurs") || message.contains("nesting depth") {
        return too_deep(line);
    }
    let source = crate::text::shorten(
        text.lines()
            .nth(line.saturating_sub(1))
            .unwrap_or_default()
            .trim(),
        60,
    );
    let remedy = match source.as_str() {
        "" => "close what is still open".into(),
        _ if text.contains('\u{a0}') => {
            format!("make the file's no-break spaces ordinary ones, or mend `{source}`")
        }
        _ => format!("mend `{source}`"),
    };
    Problem::new(format!("this is not valid {format}: {message}"), remedy).at(line)
}

pub fn map(line: usize, entries: Vec<Entry>) -> Tree {
    let mut lines = HashMap::new();
    for entry in &entries {
        if let Some(first) = lines.insert(&entry.key, entry.line) {
            return Err(given_twice(&entry.key, first, entry.line));
        }
    }
    Ok(Node::map(line, entries))
}

pub fn toml(text: &str) -> Tree {
    fn convert(value: &DeValue, line: usize, depth: usize, lines: &LineIndex) -> Tree {
        let child = |value: &toml::Spanned<DeValue>| {
            convert(
                value.get_ref(),
                lines.line(value.span().start),
                depth + 1,
                lines,
            )
        };
        Ok(match value {
            DeValue::Array(_) | DeValue::Table(_) if depth >= MAX_DEPTH => {
                return Err(too_deep(line));
            }
            DeValue::Array(items) => {
                Node::list(line, items.iter().map(child).collect::<Result<_, _>>()?)
            }
            DeValue::Table(table) => {
                let mut entries = Vec::from_iter(table);
                entries.sort_by_key(|(key, _)| key.span().start);
                let entries = entries.into_iter().map(|(key, value)| {
                    Ok(Entry {
                        key: key.get_ref().to_string(),
                        line: lines.line(key.span().start),
                        node: child(value)?,
                    })
                });
                Node::map(line, entries.collect::<Result<_, Problem>>()?)
            }
            DeValue::Integer(number) => {
                let decimal = i128::from_str_radix(number.as_str(), number.radix());
                Node::text(
                    line,
                    decimal.map_or(number.to_string(), |decimal| decimal.to_string()),
                )
            }
            DeValue::Float(number) => Node::text(line, number.as_str()),
            DeValue::String(text) => Node::quoted(line, text.as_ref()),
            DeValue::Boolean(flag) => Node::text(line, flag.to_string()),
            DeValue::Datetime(time) => Node::text(line, time.to_string()),
        })
    }
    check_bulk(text)?;
    let lines = LineIndex::new(text);
    let table = DeTable::parse(text).map_err(|error| {
        let span = error.span().unwrap_or_default();
        let line = lines.line(span.start);
        match text.get(span) {
            Some(key) if error.message().contains("duplicate key") => {
                Problem::new(format!("the key {key} is given twice"), "keep one of them").at(line)
            }
            _ => syntax_error("TOML", text, line, error.message()),
        }
    })?;
    convert(&DeValue::Table(table.into_inner()), 1, 0, &lines)
}

/// Comments, trailing commas and bare keys are let through, since boards are often cut out of
/// programs.
pub fn json(text: &str) -> Tree {
    use jsonc_parser::ast::Value;
    fn convert(value: &Value, depth: usize, lines: &LineIndex) -> Tree {
        let line = lines.line(value.start());
        Ok(match value {
            Value::Array(_) | Value::Object(_) if depth >= MAX_DEPTH => return Err(too_deep(line)),
            Value::Array(array) => Node::list(
                line,
                array
                    .elements
                    .iter()
                    .map(|item| convert(item, depth + 1, lines))
                    .collect::<Result<_, _>>()?,
            ),
            Value::Object(object) => {
                let entries = object.properties.iter().map(|property| {
                    let node = convert(&property.value, depth + 1, lines)?;
                    Ok(Entry {
                        key: property.name.as_str().into(),
                        line: lines.line(property.start()),
                        node,
                    })
                });
                map(line, entries.collect::<Result<_, Problem>>()?)?
            }
            Value::StringLit(text) => Node::quoted(line, text.value.as_ref()),
            Value::NumberLit(number) => Node::text(line, number.value),
            Value::BooleanLit(flag) => Node::text(line, flag.value.to_string()),
            Value::NullKeyword(_) => Node::text(line, ""),
        })
    }
    check_bulk(text)?;
    let options = jsonc_parser::ParseOptions {
        allow_missing_commas: false,
        ..Default::default()
    };
    let parsed =
        jsonc_parser::parse_to_ast(text, &Default::default(), &options).map_err(|error| {
            syntax_error(
                "JSON",
                text,
                error.line_display(),
                &error.kind().to_string(),
            )
        })?;
    parsed.value.map_or(Ok(Node::text(1, "")), |value| {
        convert(&value, 0, &LineIndex::new(text))
    })
}

/// Several documents come out as a list.
pub fn yaml(text: &str) -> Tree {
    check_bulk(text)?;
    // Each open list or map: its line, its anchor, and its nodes so far. The outermost holds the
    // documents.
    let mut open = vec![(1, 0, Vec::new())];
    let mut anchors = HashMap::new();
    let mut bulk = 0;
    for event in saphyr_parser::Parser::new_from_str(text) {
        let (event, span) = event
            .map_err(|error| syntax_error("YAML", text, error.marker().line(), error.info()))?;
        let line = span.start.line();
        let (anchor, node) = match event {
            Event::SequenceStart(..) | Event::MappingStart(..) if open.len() > MAX_DEPTH => {
                return Err(too_deep(line));
            }
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                open.push((line, anchor, Vec::new()));
                continue;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let (line, anchor, nodes) = open.pop().unwrap_or_default();
                (
                    anchor,
                    if event == Event::SequenceEnd {
                        Node::list(line, nodes)
                    } else {
                        yaml_map(line, nodes)?
                    },
                )
            }
            Event::Scalar(text, style, anchor, _) => {
                let node = match (style, text.as_ref()) {
                    (ScalarStyle::Plain, "~" | "null" | "Null" | "NULL") => Node::text(line, ""),
                    (ScalarStyle::Plain, text) => Node::text(line, text),
                    (_, text) => Node::quoted(line, text),
                };
                (anchor, node)
            }
            Event::Alias(anchor) => {
                let circular = || {
                    Problem::new(
                        "an alias refers to itself",
                        "write the board out without it",
                    )
                    .at(line)
                };
                let node: &Node = anchors.get(&anchor).ok_or_else(circular)?;
                bulk += node.bulk();
                if open.len() + node.depth() > MAX_DEPTH + 1 {
                    return Err(too_deep(line));
                } else if bulk > MAX_VALUES {
                    let cause = "the aliases expand to far more values than any board has";
                    return Err(Problem::new(cause, "write the board out without them").at(line));
                }
                (0, node.clone())
            }
            _ => continue,
        };
        bulk += if anchor > 0 { node.bulk() } else { 1 };
        if bulk > 2 * MAX_VALUES {
            return Err(too_many_values());
        } else if anchor > 0 {
            anchors.insert(anchor, node.clone());
        }
        if let Some((_, _, nodes)) = open.last_mut() {
            nodes.push(node);
        }
    }
    let (_, _, mut documents) = open.pop().unwrap_or_default();
    documents.retain(|document| !document.is_blank());
    Ok(if documents.len() == 1 {
        documents.remove(0)
    } else {
        Node::list(1, documents)
    })
}

/// Keys and values in turn. A merge key, `<<`, brings in the entries that the map does not have
/// itself.
fn yaml_map(line: usize, nodes: Vec<Node>) -> Tree {
    let mut nodes = nodes.into_iter();
    let mut entries = Vec::new();
    let mut merged = Vec::new();
    while let (Some(key), Some(node)) = (nodes.next(), nodes.next()) {
        if key.as_text() == Some("<<") {
            let maps = std::iter::once(&node).chain(node.as_list().unwrap_or_default());
            merged.extend(maps.filter_map(Node::as_map).flatten().cloned());
        } else if node.is_blank()
            && let Some((name, value)) = key.as_text().and_then(|text| text.split_once(':'))
        {
            // To YAML, `{50:10}` is one key with no value.
            entries.push(Entry::new(name, Node::text(key.line, value)));
        } else {
            entries.push(Entry {
                key: key.as_text().map_or_else(|| key.shown(), String::from),
                line: key.line,
                node,
            });
        }
    }
    let mut keys: std::collections::HashSet<_> =
        entries.iter().map(|entry| entry.key.clone()).collect();
    entries.extend(
        merged
            .into_iter()
            .filter(|entry| keys.insert(entry.key.clone())),
    );
    map(line, entries)
}
