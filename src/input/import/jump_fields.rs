//! Reads jumps whose squares have names: an object such as `{head: 34, tail: 12}`, a row of a
//! table, or lists side by side such as `snakeHeads` and `snakeTails`.

use super::findings::Findings;
use super::synonyms::{gives_way, is_square, jump_key, kind_of, names_a_square};
use super::unknown;
use crate::error::Problem;
use crate::game::JumpKind;
use crate::input::keys::Table;
use crate::input::tree::{Entry, Node};
use crate::input::values::{number, text};

type Read<T = ()> = Result<T, Problem>;

/// The fields of one jump, under sim's names for them.
#[derive(Default)]
struct Fields<'n> {
    /// The kind that the fields' names give, as `snakeHead` does.
    kind: Option<JumpKind>,
    values: Vec<(&'static str, &'n Node)>,
}

impl<'n> Fields<'n> {
    /// A field's value, unless it is missing or blank.
    fn get(&self, key: &str) -> Option<&'n Node> {
        let (_, node) = self.values.iter().find(|field| field.0 == key)?;
        if node.is_blank() { None } else { Some(node) }
    }

    fn squares(&self) -> impl Iterator<Item = &'n Node> {
        let squares = self.values.iter().filter(|field| is_square(field.0));
        squares.map(|field| field.1)
    }

    fn has_room_for(&self, key: &str, kind: Option<JumpKind>) -> bool {
        if self.values.iter().any(|field| field.0 == key) {
            return false;
        }
        match self.squares().count() {
            0 => true,
            1 if is_square(key) => self.kind == kind,
            _ => !is_square(key) && (kind.is_none() || self.kind == kind),
        }
    }
}

/// Whether the entry is like `snakeHeads` or `ladderEnds`, with one square of each jump.
pub fn is_a_column_of_squares(entry: &Entry) -> bool {
    let Some(items) = entry.node.as_list() else {
        return false;
    };
    items.iter().all(Node::is_number) && names_a_square(&entry.key)
}

pub fn not_a_jump(node: &Node) -> Problem {
    Problem::new(
        format!("cannot read `{}` as a snake or ladder", node.shown()),
        "give the numbers of its two squares, as in [34, 12], and not coordinates or a length",
    )
}

/// Adds the jump in a table. A row of a spreadsheet may hold several side by side.
pub fn read(table: &Node, kind: Option<JumpKind>, findings: &mut Findings) -> Read {
    let mut is_empty = true;
    for fields in group(table, findings) {
        let has_squares = fields.squares().next().is_some();
        if has_squares && fields.squares().all(Node::is_blank) {
            // One of the lists that stand side by side has ended.
            continue;
        }
        add(table, &fields, kind, findings)?;
        is_empty = false;
    }
    if is_empty {
        Err(not_a_jump(table))
    } else {
        Ok(())
    }
}

/// Sorts a table's entries into jumps, and reports those that belong to none.
fn group<'n>(table: &'n Node, findings: &mut Findings) -> Vec<Fields<'n>> {
    let mut jumps: Vec<Fields> = Vec::new();
    for entry in table.entries() {
        let Some((key, kind)) = meaning(entry, table, findings) else {
            if findings.is_toml() || !entry.node.is_blank() {
                unknown::report(entry, Table::Jump, findings);
            }
            continue;
        };
        // A field such as `snakeTail` joins a jump of its kind anywhere in the row. A field that
        // names no kind joins the latest jump.
        let earliest = if kind.is_some() {
            0
        } else {
            jumps.len().saturating_sub(1)
        };
        let with_room = (earliest..jumps.len()).find(|&at| jumps[at].has_room_for(key, kind));
        let at = with_room.unwrap_or(jumps.len());
        if at == jumps.len() {
            jumps.push(Fields::default());
        }
        jumps[at].kind = jumps[at].kind.or(kind);
        jumps[at].values.push((key, &entry.node));
    }
    jumps
}

fn meaning(
    entry: &Entry,
    table: &Node,
    findings: &Findings,
) -> Option<(&'static str, Option<JumpKind>)> {
    if gives_way(entry, table.entries()) {
        return None;
    }
    if let Some(known) = jump_key(&entry.key) {
        return Some(known);
    }
    // A column that says "snake" or "ladder" gives the kind, whatever it is called.
    let word = entry.node.as_text()?;
    let is_a_kind = word.len() > 1 && kind_of(word).is_some() && !findings.is_toml();
    if is_a_kind && !entry.key.to_lowercase().contains("name") {
        return Some(("kind", None));
    }
    None
}

fn add(table: &Node, fields: &Fields, kind: Option<JumpKind>, findings: &mut Findings) -> Read {
    let kind = stated_kind(fields)?.or(fields.kind).or(kind);
    let (from, to) = ends(table, fields, kind)?;
    let mut details = Vec::new();
    for &(key, node) in &fields.values {
        if !is_square(key) && key != "kind" && !node.is_blank() {
            details.push(Entry::new(key, node.clone()));
        }
    }
    for (from, to) in pair_up(table, from, to)? {
        let mut squares = (number(from, "a jump's start")?, number(to, "a jump's end")?);
        // Some programs call the square where any jump starts its head.
        if kind == Some(JumpKind::Ladder) && fields.get("head").is_some() && squares.1 < squares.0 {
            findings
                .notes
                .add("a ladder's head taken as its foot".into());
            squares = (squares.1, squares.0);
        }
        findings.add_jump(squares, kind, details.clone(), table.line);
    }
    Ok(())
}

fn stated_kind(fields: &Fields) -> Read<Option<JumpKind>> {
    let Some(word) = fields.get("kind") else {
        return Ok(None);
    };
    match kind_of(text(word, "a jump's kind")?) {
        None => Err(Problem::new(
            format!("a jump's kind cannot be {}", word.shown()),
            "write snake or ladder",
        )),
        kind => Ok(kind),
    }
}

/// Where the jump starts, and where it ends.
fn ends<'n>(
    table: &Node,
    fields: &Fields<'n>,
    kind: Option<JumpKind>,
) -> Read<(&'n Node, &'n Node)> {
    if kind.is_none() && fields.get("top").or(fields.get("bottom")).is_some() {
        return Err(Problem::new(
            format!("`{}` could be a snake or a ladder", table.shown()),
            "say which, or name the squares from and to",
        ));
    }
    let upper = fields.get("head").or(fields.get("top"));
    let lower = fields.get("tail").or(fields.get("bottom"));
    let (from, to) = match kind {
        Some(JumpKind::Ladder) => (lower, upper),
        _ => (upper, lower),
    };
    match (fields.get("from").or(from), fields.get("to").or(to)) {
        (Some(from), Some(to)) => Ok((from, to)),
        _ => Err(Problem::new(
            format!("the jump with {} has only one square", table.shown()),
            "give where it starts and where it ends",
        )),
    }
}

/// The start and end of each jump: of one, or of many if both are lists.
fn pair_up<'n>(table: &Node, from: &'n Node, to: &'n Node) -> Read<Vec<(&'n Node, &'n Node)>> {
    if from.as_text().is_some() && to.as_text().is_some() {
        return Ok(vec![(from, to)]);
    }
    let (Some(starts), Some(ends)) = (from.as_list(), to.as_list()) else {
        return Err(not_a_jump(table));
    };
    if starts.len() != ends.len() {
        let cause = format!(
            "the list of starts has {} squares, and that of ends {}",
            starts.len(),
            ends.len()
        );
        return Err(Problem::new(cause, "give an end for each start").at(to.line));
    }
    // `start: [4, 2], end: [1, 1]` is far more likely two points than two jumps.
    let is_singular = table
        .entries()
        .iter()
        .all(|it| !it.key.ends_with(['s', 'S']));
    if starts.len() == 2 && is_singular {
        return Err(not_a_jump(table));
    }
    Ok(starts.iter().zip(ends).collect())
}
