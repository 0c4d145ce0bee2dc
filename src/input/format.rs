//! Which format a file is in. What it holds decides, and its extension only settles what that leaves open.

use super::tree::Node;
use super::{lines, syntax};
use crate::error::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Toml,
    Json,
    Yaml,
    Text,
}

impl Format {
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension.to_lowercase().as_str() {
            "toml" => Some(Self::Toml),
            "json" | "jsonc" | "json5" => Some(Self::Json),
            "yaml" | "yml" => Some(Self::Yaml),
            _ => None,
        }
    }

    fn parse(self, text: &str, notes: &mut Vec<String>) -> Result<Node, Problem> {
        match self {
            Self::Toml => syntax::toml(text),
            Self::Json => syntax::json(text),
            Self::Yaml => syntax::yaml(text),
            Self::Text => lines::parse(text, notes),
        }
    }
}

/// Tries the formats that the text could be in, likeliest first. If none fits, the error is the likeliest one's.
pub fn parse(text: &str, named: Option<Format>, notes: &mut Vec<String>) -> Result<(Node, Format), Problem> {
    let mut first_problem = None;
    for format in candidates(text, named) {
        let mut own_notes = Vec::new();
        match format.parse(text, &mut own_notes) {
            // Almost any text is a YAML string.
            Ok(node) if node.as_text().is_some() => {}
            // A reading that has to leave lines out is no answer to a slip in a TOML file.
            Ok(_) if first_problem.is_some() && named == Some(Format::Toml) && !own_notes.is_empty() => {}
            Ok(node) => {
                notes.append(&mut own_notes);
                return Ok((node, format));
            }
            Err(problem) if format == Format::Text && named.is_none() => return Err(problem),
            Err(problem) => drop(first_problem.get_or_insert(problem)),
        }
    }
    first_problem.map_or(Ok((Node::list(1, Vec::new()), Format::Text)), Err)
}

fn candidates(text: &str, named: Option<Format>) -> Vec<Format> {
    use Format::*;
    let lines =
        || text.lines().filter(|line| !matches!(line.trim().as_bytes(), [] | [b'#', ..] | [b'/', b'/' | b'*', ..]));
    let Some(first) = lines().next().map(str::trim) else { return vec![if named == Some(Toml) { Toml } else { Text }] };
    let is_key =
        |key: &str| !key.trim().is_empty() && key.trim().chars().all(|c| c.is_alphanumeric() || "_-.\"'".contains(c));
    let value_after = |mark: char| lines().filter_map(move |line| line.split_once(mark)).filter(|(key, _)| is_key(key));
    let is_heading = |line: &str| {
        let line = line.split('#').next().unwrap_or_default().trim();
        line.starts_with('[') && line.ends_with(']') && is_key(line.trim_matches(['[', ']']))
    };
    let has_headings = lines().any(is_heading);
    let assigns = value_after('=').any(|(key, _)| key != "sep");

    let surely_toml = value_after('=').any(|(_, value)| value.trim().starts_with(['[', '{']))
        || (named == Some(Toml) && (has_headings || value_after('=').any(|(_, value)| value.contains('"'))))
        || lines().any(|line| matches!(line.trim(), "[dice]" | "[rules]"));
    let surely_yaml = value_after(':')
        .any(|(key, value)| value.trim().starts_with(['[', '{', '&']) || key.starts_with(' '))
        || lines().any(|line| line.trim_start().starts_with("- ") || line.trim() == "-");
    if first.starts_with('{') || (first.starts_with('[') && !is_heading(first)) {
        if named == Some(Yaml) { vec![Yaml, Json] } else { vec![Json] }
    } else if surely_toml {
        vec![Toml]
    } else if assigns || has_headings {
        if surely_yaml { vec![Toml, Yaml] } else { vec![Toml, Text] }
    } else if surely_yaml {
        vec![Yaml]
    } else if named == Some(Yaml) && value_after(':').next().is_some() {
        vec![Yaml, Text]
    } else {
        vec![Text]
    }
}
