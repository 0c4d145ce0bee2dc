//! Which format a file is in. What it holds decides, and its extension only settles what that
//! leaves open.

use super::{program, several, text};
use crate::error::Problem;
use crate::input::syntax;
use crate::input::tree::{Node, Notes, Parsed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Toml,
    Json,
    Yaml,
    Text,
    /// A piece of a program.
    Source,
}

impl Format {
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension.to_lowercase().as_str() {
            "toml" => Some(Self::Toml),
            "json" | "jsonc" | "json5" => Some(Self::Json),
            "yaml" | "yml" => Some(Self::Yaml),
            "py" | "js" | "mjs" | "ts" | "rb" | "java" | "kt" | "c" | "cpp" | "cs" | "go"
            | "rs" | "php" => Some(Self::Source),
            _ => None,
        }
    }

    /// Each board in the text. There are none if it is only a string, which almost any text is to
    /// YAML.
    fn parse(self, text: &str) -> Result<Vec<Parsed>, Problem> {
        let mut notes = Notes::default();
        let root = match self {
            Self::Toml => syntax::toml(text)?,
            Self::Json => syntax::json(text)?,
            Self::Yaml => syntax::yaml(text)?,
            Self::Source => program::parse(text, &mut notes)?,
            Self::Text => return text::parse(text),
        };
        // A board in TOML has no others inside it, whatever its unknown keys hold.
        let is_one = self == Self::Toml
            && root
                .as_map()
                .is_some_and(|all| all.iter().any(several::has_jumps));
        let trees = match root {
            _ if root.as_text().is_some() => Vec::new(),
            _ if is_one => vec![root],
            _ => several::split(root)?,
        };
        Ok(trees
            .into_iter()
            .map(|tree| Parsed {
                tree: Ok(tree),
                notes: notes.clone(),
            })
            .collect())
    }
}

/// Tries the formats that the text could be in, likeliest first. If none fits, the error is the
/// likeliest one's.
pub fn parse(text: &str, named: Option<Format>) -> Result<(Vec<Parsed>, Format), Problem> {
    if text.trim_start().starts_with('<') && text.trim_end().ends_with('>') {
        return Err(Problem::new(
            "this is XML or HTML, which is not read",
            "save the board as CSV, JSON, YAML or TOML",
        ));
    }
    let mut first_problem: Option<Problem> = None;
    for format in candidates(text, named) {
        // A reading that has to leave lines out is no answer to a slip in a TOML file.
        let is_slip = first_problem.is_some() && named == Some(Format::Toml);
        match format.parse(text) {
            Ok(boards)
                if boards
                    .first()
                    .is_none_or(|first| is_slip && !first.notes.is_empty()) => {}
            Ok(boards) => return Ok((boards, format)),
            Err(problem) if format == Format::Text && named.is_none() => return Err(problem),
            // It got further as a program, so that is what it is.
            Err(problem)
                if format == Format::Source
                    && named.is_none()
                    && first_problem
                        .as_ref()
                        .is_some_and(|first| first.line < problem.line) =>
            {
                return Err(problem);
            }
            Err(problem) => drop(first_problem.get_or_insert(problem)),
        }
    }
    let nothing = Parsed {
        tree: Ok(Node::list(1, Vec::new())),
        notes: Notes::default(),
    };
    first_problem.map_or(Ok((vec![nothing], Format::Text)), Err)
}

fn is_key(key: &str) -> bool {
    !key.trim().is_empty()
        && key
            .trim()
            .chars()
            .all(|c| c.is_alphanumeric() || "_-.\"'".contains(c))
}

/// The lines that say what format a text is in: not comments, nor the later lines of a cell or of a
/// note in YAML.
fn structure(text: &str) -> Vec<&str> {
    let mut in_cell = false;
    let mut note_indent = None;
    let indent = |line: &str| line.len() - line.trim_start().len();
    let quotes_pair_up = text.matches('"').count().is_multiple_of(2);
    let is_structure = |line: &&str| {
        if line.trim().is_empty() || note_indent.is_some_and(|outer| indent(line) > outer) {
            return false;
        }
        let is_comment =
            !in_cell && matches!(line.trim().as_bytes(), [b'#', ..] | [b'/', b'/' | b'*', ..]);
        let is_own = !in_cell && !is_comment;
        in_cell ^= quotes_pair_up && !is_comment && line.matches('"').count() % 2 == 1;
        let opens_note = line.split_once(": ").is_some_and(|(_, value)| {
            ["|", ">"].contains(&value.trim().trim_end_matches(['-', '+']))
        });
        note_indent = opens_note.then(|| indent(line));
        is_own
    };
    text.lines().filter(is_structure).collect()
}

fn candidates(text: &str, named: Option<Format>) -> Vec<Format> {
    use Format::*;
    let lines = structure(text);
    let Some(first) = lines.first().map(|line| line.trim()) else {
        return vec![if named == Some(Toml) { Toml } else { Text }];
    };
    let value_after = |mark: char| {
        lines
            .iter()
            .filter_map(move |line| line.split_once(mark))
            .filter(|(key, _)| is_key(key))
    };
    let is_heading = |line: &str| {
        let line = line.split('#').next().unwrap_or_default().trim();
        line.starts_with('[') && line.ends_with(']') && is_key(line.trim_matches(['[', ']']))
    };
    let has_headings = lines.iter().any(|line| is_heading(line));
    let assigns = value_after('=').any(|(key, _)| key != "sep");
    let surely_toml = value_after('=').any(|(_, value)| value.trim().starts_with(['[', '{']))
        || (named == Some(Toml)
            && (has_headings || value_after('=').any(|(_, value)| value.contains('"'))))
        || lines
            .iter()
            .any(|line| matches!(line.trim(), "[dice]" | "[rules]"));
    let surely_yaml = value_after(':').any(|(key, value)| {
        value.trim().starts_with(['[', '{', '&', '|', '>']) || key.starts_with(' ')
    }) || lines
        .iter()
        .any(|line| line.trim_start().starts_with("- ") || line.trim() == "-");
    // A literal after an equals sign, perhaps on the next line and perhaps after the name of its
    // type.
    let declared = Vec::from_iter((0..lines.len()).filter_map(|index| {
        let (left, right) = lines[index].split_once('=')?;
        let right = if right.trim().is_empty() {
            lines.get(index + 1).unwrap_or(&"")
        } else {
            right
        }
        .trim();
        let after_type =
            right.trim_start_matches(|c: char| c.is_alphanumeric() || " .!<>,:".contains(c));
        let is_typed =
            right.starts_with(char::is_alphabetic) && after_type.starts_with(['(', '[', '{']);
        let is_code = named == Some(Source) || mentions_jumps(left);
        let is_literal =
            right.starts_with(['[', '{']) || right.starts_with("((") || (is_typed && is_code);
        (is_literal && !left.contains('"') && !left.starts_with(|c: char| c.is_ascii_digit()))
            .then_some(left)
    }));
    let declares = !declared.is_empty();
    let is_program = named == Some(Source)
        || declared
            .iter()
            .any(|left| !is_key(left) && !left.contains([':', '{']));
    let is_bracketed = first.starts_with('{')
        || first.starts_with("export default")
        || (first.starts_with('[') && !is_heading(first));

    if lines.iter().take(20).any(|line| text::is_header(line))
        && !surely_toml
        && !first.starts_with('{')
    {
        vec![Text]
    } else if is_bracketed {
        if named == Some(Yaml) {
            vec![Yaml, Json, Source]
        } else {
            vec![Json, Source]
        }
    } else if is_program && declares {
        vec![Source, Toml]
    } else if named == Some(Yaml) && surely_yaml {
        vec![Yaml, Toml]
    } else if surely_toml || declares {
        if surely_yaml && !surely_toml {
            vec![Yaml, Source]
        } else {
            vec![Toml, Source]
        }
    } else if assigns || has_headings {
        if surely_yaml {
            vec![Toml, Yaml]
        } else {
            vec![Toml, Text]
        }
    } else if surely_yaml {
        vec![Yaml]
    } else if named == Some(Yaml) && value_after(':').next().is_some() {
        vec![Yaml, Text]
    } else {
        vec![Text]
    }
}

fn mentions_jumps(name: &str) -> bool {
    super::synonyms::mentions(name, "snake ladder chute jump board")
}
