//! Which format a file is in. What it holds decides, and its extension only settles what that
//! leaves open.

use super::{Findings, Parsed, program, several, text};
use crate::error::Problem;
use crate::input::syntax;
use crate::input::tree::Node;
use crate::text::mentions;
use Format::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Toml,
    Json,
    Yaml,
    /// CSV, or lines of plain text.
    Text,
    /// A piece of a program.
    Program,
}

const PROGRAM_EXTENSIONS: &[&str] = &[
    "py", "js", "mjs", "jsx", "ts", "tsx", "rb", "java", "kt", "scala", "c", "h", "cc", "cpp",
    "hpp", "cs", "go", "rs", "php", "r", "swift", "dart", "lua", "jl",
];

impl Format {
    /// The extension must be in lower case.
    pub fn named_by(extension: &str) -> Option<Self> {
        match extension {
            "toml" => Some(Toml),
            "json" | "jsonc" | "json5" => Some(Json),
            "yaml" | "yml" => Some(Yaml),
            _ if PROGRAM_EXTENSIONS.contains(&extension) => Some(Program),
            _ => None,
        }
    }

    /// Each board in the text. There are none if it is only a string, which almost any text is to
    /// YAML.
    fn parse(self, text: &str, extension: &str) -> Result<Vec<Parsed>, Problem> {
        let mut findings = Findings::default();
        let root = match self {
            Toml => syntax::toml(text)?,
            Json => syntax::json(text)?,
            Yaml => syntax::yaml(text)?,
            Program => program::parse(text, extension, &mut findings)?,
            Text => return text::parse(text),
        };
        // A board in TOML has no others inside it, whatever its unknown keys hold.
        let is_one_board = self == Toml
            && root
                .as_map()
                .is_some_and(|all| all.iter().any(several::has_jumps));
        let trees = match root {
            _ if root.as_text().is_some() => Vec::new(),
            _ if is_one_board => vec![root],
            _ => several::split(root)?,
        };
        Ok(trees
            .into_iter()
            .map(|tree| Parsed {
                tree: Ok(tree),
                findings: findings.clone(),
            })
            .collect())
    }
}

/// Tries the formats that the text could be in, likeliest first. If none fits, the error is the
/// likeliest one's.
pub(super) fn parse(text: &str, extension: &str) -> Result<(Vec<Parsed>, Format), Problem> {
    let named = Format::named_by(extension);
    if text.trim_start().starts_with('<')
        && text.trim_end().ends_with('>')
        && named != Some(Program)
    {
        return Err(Problem::new(
            "this is XML or HTML, which is not read",
            "save the board as CSV, JSON, YAML or TOML",
        ));
    }
    let mut first_problem: Option<Problem> = None;
    for &format in Clues::new(text, named).candidates() {
        match format.parse(text, extension) {
            Ok(boards) => {
                // If a .toml file fails to parse, another format is accepted only if it reads with
                // no notes. Otherwise the TOML error is the one to report.
                let must_be_clean = named == Some(Toml) && first_problem.is_some();
                if boards
                    .first()
                    .is_some_and(|first| !must_be_clean || first.findings.notes.is_empty())
                {
                    return Ok((boards, format));
                }
            }
            Err(problem) => {
                let got_further = first_problem
                    .as_ref()
                    .is_some_and(|first| first.line < problem.line);
                if named.is_none() && (format == Text || (format == Program && got_further)) {
                    return Err(problem);
                }
                first_problem.get_or_insert(problem);
            }
        }
    }
    let nothing = Parsed {
        tree: Ok(Node::list(1, Vec::new())),
        findings: Findings::default(),
    };
    first_problem.map_or(Ok((vec![nothing], Text)), Err)
}

/// What shows a text's format.
struct Clues<'t> {
    /// Its lines, less comments and the later lines of a quoted cell or of a YAML block of text.
    lines: Vec<&'t str>,
    /// The format that its extension names.
    named: Option<Format>,
}

impl<'t> Clues<'t> {
    fn new(text: &'t str, named: Option<Format>) -> Self {
        let quotes_pair_up = text.matches('"').count().is_multiple_of(2);
        let mut is_in_cell = false;
        let mut block_indent = None;
        let mut lines = Vec::new();
        for line in text.lines() {
            let indent = line.len() - line.trim_start().len();
            if line.trim().is_empty() || block_indent.is_some_and(|outer| indent > outer) {
                continue;
            }
            let is_comment = !is_in_cell
                && matches!(line.trim().as_bytes(), [b'#', ..] | [b'/', b'/' | b'*', ..]);
            if !is_in_cell && !is_comment {
                lines.push(line);
            }
            if quotes_pair_up && !is_comment && line.matches('"').count() % 2 == 1 {
                is_in_cell = !is_in_cell;
            }
            let value = line
                .split_once(": ")
                .map(|(_, value)| value.trim().trim_end_matches(['-', '+']));
            block_indent = matches!(value, Some("|" | ">")).then_some(indent);
        }
        Self { lines, named }
    }

    fn candidates(&self) -> &'static [Format] {
        let Some(first) = self.lines.first().map(|line| line.trim()) else {
            return if self.named == Some(Toml) {
                &[Toml]
            } else {
                &[Text]
            };
        };
        let is_toml = self.is_surely_toml();
        let is_yaml = self.is_surely_yaml();
        let is_named_yaml = self.named == Some(Yaml);
        let has_header = self.lines.iter().take(20).any(|line| text::is_header(line));
        let is_bracketed = first.starts_with('{')
            || first.starts_with("export default")
            || (first.starts_with('[') && !is_heading(first));
        let declared = self.declared_names();
        let declares_with_a_type = declared
            .iter()
            .any(|left| !is_key(left) && !left.contains([':', '{']));
        let assigns = self.keyed_by('=').any(|(key, _)| key != "sep");

        if has_header && !is_toml && !first.starts_with('{') && !self.has_statements() {
            &[Text]
        } else if is_bracketed {
            if is_named_yaml {
                &[Yaml, Json, Program]
            } else {
                &[Json, Program]
            }
        } else if declares_with_a_type || (self.named == Some(Program) && !declared.is_empty()) {
            &[Program, Toml]
        } else if is_named_yaml && is_yaml {
            &[Yaml, Toml]
        } else if is_toml {
            &[Toml, Program]
        } else if !declared.is_empty() {
            if is_yaml {
                &[Yaml, Program]
            } else {
                &[Toml, Program]
            }
        } else if self.has_statements() {
            &[Program, Text]
        } else if assigns || self.has_headings() {
            if is_yaml {
                &[Toml, Yaml]
            } else {
                &[Toml, Text]
            }
        } else if is_yaml {
            &[Yaml]
        } else if is_named_yaml && self.keyed_by(':').next().is_some() {
            &[Yaml, Text]
        } else {
            &[Text]
        }
    }

    /// The key and the value of each line that has this mark after a key.
    fn keyed_by(&self, mark: char) -> impl Iterator<Item = (&'t str, &'t str)> {
        let split = self
            .lines
            .iter()
            .filter_map(move |line| line.split_once(mark));
        split
            .filter(|(key, _)| is_key(key))
            .map(|(key, value)| (key, value.trim()))
    }

    fn has_headings(&self) -> bool {
        self.lines.iter().any(|line| is_heading(line))
    }

    fn is_surely_toml(&self) -> bool {
        let has_lists = self
            .keyed_by('=')
            .any(|(_, value)| value.starts_with(['[', '{']));
        let has_strings = self.keyed_by('=').any(|(_, value)| value.contains('"'));
        let has_our_tables = self
            .lines
            .iter()
            .any(|line| matches!(line.trim(), "[dice]" | "[rules]"));
        has_lists
            || has_our_tables
            || (self.named == Some(Toml) && (self.has_headings() || has_strings))
    }

    fn is_surely_yaml(&self) -> bool {
        let has_nesting = self.keyed_by(':').any(|(key, value)| {
            key.starts_with(' ') || value.starts_with(['[', '{', '&', '|', '>'])
        });
        has_nesting
            || self
                .lines
                .iter()
                .any(|line| line.trim_start().starts_with("- ") || line.trim() == "-")
    }

    /// Whether some line is a statement of a program, such as `snakes.put(14, 3);` or `x <- c(1)`.
    fn has_statements(&self) -> bool {
        let is_statement = |line: &&str| {
            let Some((before, _)) = line.split_once(['(', '[']) else {
                return false;
            };
            let is_call = before.ends_with(|c: char| c.is_alphanumeric()) && !line.contains("\",");
            let is_code = before.contains(['.', '_', '='])
                || before.contains("<-")
                || line.trim_end().ends_with([';', '{', ':']);
            is_call
                && (is_code || self.named == Some(Program))
                && !before.contains([',', ';', '\t', ':'])
        };
        !matches!(self.named, Some(Toml | Yaml))
            && self
                .lines
                .iter()
                .map(|line| line.trim_start())
                .any(|line| is_statement(&line))
    }

    /// What stands before each equals sign that is followed by a literal. That may be on the next
    /// line, or after the name of its type.
    fn declared_names(&self) -> Vec<&'t str> {
        let mut names = Vec::new();
        for (index, line) in self.lines.iter().enumerate() {
            let Some((left, right)) = line.split_once('=').or_else(|| line.split_once("<-")) else {
                continue;
            };
            let next_line = self.lines.get(index + 1).copied().unwrap_or_default();
            let right = if right.trim().is_empty() {
                next_line.trim()
            } else {
                right.trim()
            };
            let after_type =
                right.trim_start_matches(|c: char| c.is_alphanumeric() || " .!<>,:".contains(c));
            let is_typed =
                right.starts_with(char::is_alphabetic) && after_type.starts_with(['(', '[', '{']);
            let may_be_jumps = self.named == Some(Program)
                || mentions(left, &["snake", "ladder", "chute", "jump", "board"]);
            let is_bracketed = ["[", "{", "((", "([", "({"]
                .iter()
                .any(|opening| right.starts_with(opening));
            let is_a_name = !left.contains('"') && !left.starts_with(|c: char| c.is_ascii_digit());
            if is_a_name && (is_bracketed || (is_typed && may_be_jumps)) {
                names.push(left);
            }
        }
        names
    }
}

fn is_key(key: &str) -> bool {
    !key.trim().is_empty()
        && key
            .trim()
            .chars()
            .all(|c| c.is_alphanumeric() || "_-.\"'".contains(c))
}

fn is_heading(line: &str) -> bool {
    let line = line.split('#').next().unwrap_or_default().trim();
    line.starts_with('[') && line.ends_with(']') && is_key(line.trim_matches(['[', ']']))
}
