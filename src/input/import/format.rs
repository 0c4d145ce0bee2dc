//! Works out which format a file is in. Each parser is tried in turn, and plain text comes last.

use super::findings::{Findings, Format, Parsed};
use super::{code, several, text};
use crate::error::Problem;
use crate::input::syntax;
use crate::input::tree::{Node, check_length};

/// Each board in the text. The extension chooses which error is reported when no parser fits.
pub fn parse(contents: &str, extension: &str) -> Result<Vec<Parsed>, Problem> {
    check_length(contents)?;
    let trimmed = contents.trim();
    if trimmed.starts_with('<') && trimmed.ends_with('>') {
        return Err(Problem::new(
            "this is XML or HTML, which is not read",
            "save the board as CSV, JSON, YAML or TOML",
        ));
    }
    let is_named_yaml = matches!(extension, "yaml" | "yml");
    if begins_like_json(contents) {
        return match syntax::json(contents) {
            Ok(root) => boards_in(root, Format::Other),
            Err(_) if is_named_yaml => boards_in(syntax::yaml(contents)?, Format::Other),
            Err(problem) => Err(problem.offering_read()),
        };
    }

    let toml_problem = match syntax::toml(contents) {
        // An empty .toml file is the default board. Any other empty file is a mistake.
        Ok(root) if root.depth() == 0 && extension != "toml" => return text::parse(contents),
        Ok(root) => return boards_in(root, Format::Toml),
        Err(problem) => problem,
    };
    if extension == "toml" {
        return Err(toml_problem);
    }

    let code_problem = match code::parse(contents) {
        Ok(root) => return boards_in(root, Format::Other),
        Err(problem) => problem,
    };
    let yaml_problem = match syntax::yaml(contents) {
        Ok(root) if is_meant_as_yaml(&root, is_named_yaml) => {
            return boards_in(root, Format::Other);
        }
        other => other.err(),
    };

    // Only plain text is left. Reading a broken file of another format as plain text could change
    // its game.
    if text::has_header(contents) {
        return text::parse(contents);
    }
    if contents.lines().any(is_our_toml_heading) {
        return Err(toml_problem);
    }
    if contents.lines().any(code::looks_like_code) && !is_named_yaml {
        return Err(code_problem);
    }
    match yaml_problem {
        Some(problem) if is_named_yaml || contents.lines().any(is_nested_yaml) => Err(problem),
        _ => text::parse(contents),
    }
}

pub fn boards_in(root: Node, format: Format) -> Result<Vec<Parsed>, Problem> {
    let mut boards = Vec::new();
    for tree in several::split(root, format)? {
        boards.push(Parsed {
            tree: Ok(tree),
            findings: Findings::new(format),
        });
    }
    Ok(boards)
}

/// Whether the first line that is no comment opens a bracket, and is not a heading like `[dice]`.
fn begins_like_json(contents: &str) -> bool {
    let mut lines = contents.lines().map(str::trim);
    let Some(first) = lines.find(|line| !line.is_empty() && !line.starts_with(['#', '/', '*']))
    else {
        return false;
    };
    let inside = first.trim_start_matches(['[', ' ']);
    let is_heading = inside.starts_with(char::is_alphabetic) && inside.contains(']');
    first.starts_with('{') || (first.starts_with('[') && !is_heading)
}

/// Almost any text is valid YAML: a string, or a map whose keys are pieces of lines. Real YAML has
/// lists or tables inside it, and names for keys.
fn is_meant_as_yaml(root: &Node, is_named_yaml: bool) -> bool {
    let least_depth = if is_named_yaml { 1 } else { 2 };
    root.depth() >= least_depth && !has_code_for_a_key(root)
}

fn has_code_for_a_key(node: &Node) -> bool {
    let mut keys = node.entries().iter().map(|entry| &entry.key);
    keys.any(|key| key.contains(['=', '{']) || key.starts_with("def "))
        || node.children().any(has_code_for_a_key)
}

fn is_our_toml_heading(line: &str) -> bool {
    let line = line.trim();
    matches!(line, "[dice]" | "[rules]") || (line.starts_with("[[") && line.ends_with("s]]"))
}

/// Whether a line is like `- head: 14` or `snakes: [[14, 3]]`, which plain text never has.
fn is_nested_yaml(line: &str) -> bool {
    let Some((key, value)) = line.trim().split_once(": ") else {
        return false;
    };
    key.starts_with("- ") || value.starts_with(['[', '{', '&', '*'])
}
