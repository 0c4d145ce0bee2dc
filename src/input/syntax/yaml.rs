//! Parses YAML into the tree, with a limit on how far its aliases may expand.

use super::checks::{check_bulk, checked_map, syntax_error};
use crate::error::Problem;
use crate::input::tree::{Entry, MAX_DEPTH, MAX_VALUES, Node, too_deep, too_many_values};
use saphyr_parser::{Event, Parser, ScalarStyle};
use std::collections::{HashMap, HashSet};

/// The parser's number for the anchor of a node that has none.
const NO_ANCHOR: usize = 0;

/// Several documents come out as a list.
pub fn yaml(text: &str) -> Result<Node, Problem> {
    check_bulk(text)?;
    let mut builder = Builder::default();
    for event in Parser::new_from_str(text) {
        let (event, span) = event
            .map_err(|error| syntax_error("YAML", text, error.marker().line(), error.info()))?;
        builder.take(event, span.start.line())?;
    }
    let mut documents = builder.documents;
    documents.retain(|document| !document.is_blank());
    if documents.len() == 1 {
        return Ok(documents.remove(0));
    }
    Ok(Node::list(1, documents))
}

/// A list or a map whose end has not been reached.
#[derive(Default)]
struct Open {
    line: usize,
    anchor: usize,
    /// A list's items, or a map's keys and values in turn.
    nodes: Vec<Node>,
}

#[derive(Default)]
struct Builder {
    documents: Vec<Node>,
    /// The lists and maps round the current node, outermost first.
    open: Vec<Open>,
    anchors: HashMap<usize, Node>,
    /// The memory taken so far, counted in values.
    bulk: usize,
}

impl Builder {
    fn take(&mut self, event: Event, line: usize) -> Result<(), Problem> {
        match event {
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                if self.open.len() >= MAX_DEPTH {
                    return Err(too_deep(line));
                }
                let nodes = Vec::new();
                self.open.push(Open {
                    line,
                    anchor,
                    nodes,
                });
                Ok(())
            }
            Event::SequenceEnd => {
                let list = self.open.pop().unwrap_or_default();
                self.add(Node::list(list.line, list.nodes), list.anchor)
            }
            Event::MappingEnd => {
                let map = self.open.pop().unwrap_or_default();
                self.add(map_of(map.line, map.nodes)?, map.anchor)
            }
            Event::Scalar(text, style, anchor, _) => self.add(scalar(&text, style, line), anchor),
            Event::Alias(anchor) => self.add_alias(anchor, line),
            _ => Ok(()),
        }
    }

    fn add(&mut self, node: Node, anchor: usize) -> Result<(), Problem> {
        // A node with an anchor is kept twice.
        self.bulk += if anchor == NO_ANCHOR { 1 } else { node.bulk() };
        if self.bulk > 2 * MAX_VALUES {
            return Err(too_many_values());
        }
        if anchor != NO_ANCHOR {
            self.anchors.insert(anchor, node.clone());
        }
        match self.open.last_mut() {
            Some(parent) => parent.nodes.push(node),
            None => self.documents.push(node),
        }
        Ok(())
    }

    fn add_alias(&mut self, anchor: usize, line: usize) -> Result<(), Problem> {
        let Some(node) = self.anchors.get(&anchor) else {
            let cause = "an alias refers to itself";
            return Err(Problem::new(cause, "write the board out without it").at(line));
        };
        if self.open.len() + node.depth() > MAX_DEPTH {
            return Err(too_deep(line));
        }
        self.bulk += node.bulk();
        if self.bulk > MAX_VALUES {
            let cause = "the aliases expand to far more values than any board has";
            return Err(Problem::new(cause, "write the board out without them").at(line));
        }
        self.add(node.clone(), NO_ANCHOR)
    }
}

fn scalar(text: &str, style: ScalarStyle, line: usize) -> Node {
    match (style, text) {
        (ScalarStyle::Plain, "~" | "null" | "Null" | "NULL") => Node::text(line, ""),
        (ScalarStyle::Plain, _) => Node::text(line, text),
        _ => Node::quoted(line, text),
    }
}

/// A map from its keys and values in turn. The merge key, `<<`, brings in the entries of other maps
/// that this one does not have itself.
fn map_of(line: usize, nodes: Vec<Node>) -> Result<Node, Problem> {
    let mut nodes = nodes.into_iter();
    let mut entries = Vec::new();
    let mut merged = Vec::new();
    while let (Some(key), Some(node)) = (nodes.next(), nodes.next()) {
        let name = key.as_text().map_or_else(|| key.shown(), String::from);
        if name == "<<" {
            for other in node.as_list().unwrap_or(std::slice::from_ref(&node)) {
                merged.extend_from_slice(other.entries());
            }
        } else if node.is_blank()
            && let Some((name, value)) = name.split_once(':')
        {
            // To YAML, `{50:10}` is one key with no value.
            entries.push(Entry::new(name, Node::text(key.line, value)));
        } else {
            entries.push(Entry {
                key: name,
                line: key.line,
                node,
            });
        }
    }
    let mut keys: HashSet<String> = entries.iter().map(|entry| entry.key.clone()).collect();
    for entry in merged {
        if keys.insert(entry.key.clone()) {
            entries.push(entry);
        }
    }
    checked_map(line, entries)
}
