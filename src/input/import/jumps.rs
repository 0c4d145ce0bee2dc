//! Snakes and ladders in any of their shapes: pairs, maps, objects, rows of a table, or a grid.

use super::Importer;
use super::synonyms::{Key, Scope, jump_field, kind_of, names_a_square};
use super::tiles::are_jumps_by_tile;
use crate::error::Problem;
use crate::game::JumpKind;
use crate::input::tree::{Entry, Node, Value};
use crate::input::values::{needs_running, number, text};
use crate::numbers::{Words, is_number, whole};
use crate::text::bare;

/// A jump, on its way into sim's own form.
pub struct FoundJump {
    pub kind: JumpKind,
    pub from: u32,
    pub to: u32,
    line: usize,
    /// Its labels and chance.
    details: Vec<Entry>,
}

/// The keys `snakes` and `ladders` of sim's own form.
pub fn as_entries(jumps: Vec<FoundJump>, line: usize) -> [Entry; 2] {
    let as_table = |jump: FoundJump| {
        let mut entries = jump.details;
        entries.push(Entry::new("from", Node::text(jump.line, jump.from)));
        entries.push(Entry::new("to", Node::text(jump.line, jump.to)));
        Node::map(jump.line, entries)
    };
    let (snakes, ladders): (Vec<_>, Vec<_>) = jumps
        .into_iter()
        .partition(|jump| jump.kind == JumpKind::Snake);
    [("snakes", snakes), ("ladders", ladders)].map(|(key, jumps)| {
        Entry::new(
            key,
            Node::list(line, jumps.into_iter().map(as_table).collect()),
        )
    })
}

type Read = Result<(), Problem>;
/// The fields of one jump, and its kind if their names give it.
type Fields<'n> = (Option<JumpKind>, Vec<(Key, &'n Node)>);

/// Whether a node holds jumps with no key to say so.
pub fn looks_like_jumps(node: &Node) -> bool {
    let is_jump = |item: &Node| match &item.value {
        Value::Map(entries) => has_a_square(entries),
        Value::List(parts) => parts
            .iter()
            .any(|part| part.as_text().is_some_and(is_number)),
        Value::Text(text) => Words::split(text).numbers.len() == 2,
        Value::Computed(_) => false,
    };
    match &node.value {
        Value::Map(entries) => entries
            .iter()
            .any(|entry| is_number(&entry.key) && entry.node.as_text().is_some_and(is_number)),
        Value::List(items) => items.iter().any(is_jump),
        Value::Text(_) | Value::Computed(_) => false,
    }
}

/// `snakeHeads` or `ladderEnds`, with one square of each such jump.
pub fn is_a_column_of_squares(entry: &Entry) -> bool {
    let is_squares = entry
        .node
        .as_list()
        .is_some_and(|all| all.iter().all(|it| it.as_text().is_some_and(is_number)));
    is_squares && names_a_square(&entry.key)
}

fn has_a_square(entries: &[Entry]) -> bool {
    entries.iter().any(|entry| names_a_square(&entry.key))
}

/// Whether a table places something by its x and y, or by its row and column.
fn has_coordinates(node: &Node) -> bool {
    let is_axis = |entry: &Entry| {
        let key = bare(&entry.key);
        let key = key.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_named_so = key.starts_with(['x', 'y'])
            || ["x", "y", "row", "col", "column"]
                .iter()
                .any(|axis| key.ends_with(axis));
        is_named_so && entry.node.is_number()
    };
    node.as_map()
        .is_some_and(|entries| entries.iter().filter(|entry| is_axis(entry)).count() >= 2)
}

/// Whether a list's item has two numbers for each of its two ends.
fn has_two_points(item: &Node) -> bool {
    let is_point = |end: &&Node| {
        end.as_list()
            .is_some_and(|parts| parts.len() == 2 && parts.iter().all(Node::is_number))
    };
    item.children().filter(is_point).count() == 2
        && (item.as_map().is_some() || item.children().count() == 2)
}

pub fn not_a_jump(node: &Node) -> Problem {
    if let Some(code) = node.children().chain([node]).find_map(Node::as_code) {
        return needs_running(code);
    }
    if has_coordinates(node) || node.children().any(has_coordinates) || has_two_points(node) {
        let cause = format!(
            "the jump with {} is given by coordinates, which do not say how the squares \
             are numbered",
            node.shown()
        );
        return Problem::new(cause, "give the numbers of its two squares, as in [34, 12]");
    }
    Problem::new(
        format!("cannot read {} as a snake or ladder", node.shown()),
        "give its two squares, as in [34, 12]",
    )
}

/// Whether the items are jumps between coordinates. Two lists of two pairs are more likely the
/// snakes and then the ladders, unless all their numbers are small.
fn are_by_coordinates(items: &[Node], kind: Option<JumpKind>) -> bool {
    let mut numbers = items
        .iter()
        .flat_map(Node::children)
        .flat_map(Node::children);
    let are_small = numbers.all(|part| number::<u32>(part, "").is_ok_and(|part| part <= 10));
    let may_be_groups = items.len() <= 2 && kind.is_none() && !are_small;
    !items.is_empty() && items.iter().all(has_two_points) && !may_be_groups
}

impl Importer {
    /// Adds every jump in `node`. Where `kind` is not known, each one's direction gives it.
    pub(super) fn jumps(&mut self, node: &Node, kind: Option<JumpKind>) {
        if self.has_given_up() {
            return;
        }
        let read = match &node.value {
            Value::Computed(code) => Err(needs_running(code)),
            Value::Text(text) => self.jumps_in_text(node, text, kind),
            Value::List(_) if !self.is_toml && are_jumps_by_tile(node) => return self.tiles(node),
            Value::List(rows) if is_grid(rows) => self.grid(rows),
            Value::List(parts) if has_a_pair_on_each_line(parts) => {
                for pair in parts.chunks(2) {
                    self.jumps(&Node::list(pair[0].line, pair.to_vec()), kind);
                }
                Ok(())
            }
            Value::List(parts) if parts.iter().any(Node::is_number) => {
                self.tuple(node, parts, kind)
            }
            Value::List(items) if are_by_coordinates(items, kind) => Err(not_a_jump(&items[0])),
            Value::List(items) => {
                for item in items {
                    self.jumps(item, kind);
                }
                Ok(())
            }
            Value::Map(entries) if has_a_square(entries) => self.object(node, entries, kind),
            Value::Map(entries) if has_only_unknown_numbers(entries) => Err(not_a_jump(node)),
            Value::Map(entries) => {
                for entry in entries {
                    self.keyed_jump(entry, kind);
                }
                Ok(())
            }
        };
        if let Err(problem) = read {
            self.fault(problem, node.line);
        }
    }

    pub(super) fn columns_of_squares(&mut self, line: usize, columns: &[&Entry]) {
        let mut columns: Vec<_> = columns.iter().copied().cloned().collect();
        // Those of one kind together, in whatever order they came.
        columns.sort_by_key(|column| {
            jump_field(&column.key)
                .and_then(|(_, kind)| kind)
                .map(|kind| kind == JumpKind::Snake)
        });
        self.jumps(&Node::map(line, columns), None);
    }

    /// Some programs give the lower square of every jump first.
    pub(super) fn turn_snakes_round(&mut self) {
        if self.is_toml || self.jumps.iter().any(|jump| jump.to <= jump.from) {
            return;
        }
        let mut turned = Vec::new();
        for snake in self
            .jumps
            .iter_mut()
            .filter(|jump| jump.kind == JumpKind::Snake)
        {
            turned.push((snake.line, snake.from, snake.to));
            std::mem::swap(&mut snake.from, &mut snake.to);
        }
        match turned[..] {
            [] => {}
            [(line, tail, head)] => self.warn(
                line,
                format!(
                    "the only snake is given as {tail} to {head}, and taken as tail first; if it \
                     is a ladder, list it as one"
                ),
            ),
            _ => self.note("every snake is given tail first, and is turned round".into()),
        }
    }

    /// `34: 12`, or a jump under a name such as `snake1`.
    pub(super) fn keyed_jump(&mut self, entry: &Entry, kind: Option<JumpKind>) {
        let own_kind = kind_of(entry.key.trim_end_matches(|c: char| !c.is_alphabetic()));
        let single = entry
            .node
            .as_text()
            .filter(|text| Words::split(text).numbers.len() < 2);
        match single {
            Some(to) if is_number(&entry.key) => {
                self.pair(&entry.key, to, kind, entry.line)
                    .unwrap_or_else(|problem| self.fault(problem, entry.line));
            }
            // Under any other name, a list of numbers could as well be all the starts.
            _ if own_kind.is_some()
                || is_number(&entry.key)
                || entry.node.as_map().is_some()
                || looks_like_jumps(&entry.node) =>
            {
                self.jumps(&entry.node, own_kind.or(kind));
            }
            Some(_) if !self.is_toml => self.findings.notes.ignore(&entry.key),
            _ => self.fault(
                not_a_jump(&Node::map(entry.line, vec![entry.clone()])),
                entry.line,
            ),
        }
    }

    fn jumps_in_text(&mut self, node: &Node, text: &str, kind: Option<JumpKind>) -> Read {
        let Words { numbers, words } = Words::split(text);
        let is_plain = |word: &&str| {
            kind_of(word).is_some()
                || ["from", "to", "none"].contains(&word.to_lowercase().as_str())
        };
        if numbers.len() % 2 == 1 || !words.iter().all(is_plain) || text.contains(['<', '←']) {
            return Err(not_a_jump(node));
        }
        let kind = words.iter().find_map(|word| kind_of(word)).or(kind);
        numbers
            .chunks(2)
            .try_for_each(|pair| self.pair(pair[0], pair[1], kind, node.line))
    }

    /// `[34, 12]` or `["snake", 34, 12]`.
    fn tuple(&mut self, node: &Node, parts: &[Node], kind: Option<JumpKind>) -> Read {
        let parts: Vec<&str> = parts
            .iter()
            .map(Node::as_text)
            .collect::<Option<_>>()
            .ok_or_else(|| not_a_jump(node))?;
        let (kinds, squares): (Vec<_>, Vec<_>) =
            parts.into_iter().partition(|part| kind_of(part).is_some());
        match (&kinds[..], &squares[..]) {
            ([], [from, to]) => self.pair(from, to, kind, node.line),
            ([own], [from, to]) => self.pair(from, to, kind_of(own), node.line),
            _ => Err(not_a_jump(node)),
        }
    }

    fn object(&mut self, node: &Node, entries: &[Entry], kind: Option<JumpKind>) -> Read {
        // A row of a table may hold several jumps side by side, told apart by their kind or by a
        // repeated name.
        let mut jumps: Vec<Fields> = Vec::new();
        for entry in entries {
            let says_kind = || {
                entry
                    .node
                    .as_text()
                    .is_some_and(|word| word.len() > 1 && kind_of(word).is_some())
            };
            let Some((key, own_kind)) = jump_field(&entry.key)
                .or_else(|| (!self.is_toml && says_kind()).then_some((Key::Kind, None)))
            else {
                if self.is_toml || !entry.node.is_blank() {
                    self.unknown(entry, Scope::Jump);
                }
                continue;
            };
            let has_room = |(kind, fields): &&mut Fields| {
                !key.is_square() || (*kind == own_kind && fields.iter().all(|field| field.0 != key))
            };
            match jumps.last_mut().filter(has_room) {
                Some((_, fields)) => fields.push((key, &entry.node)),
                None => jumps.push((own_kind, vec![(key, &entry.node)])),
            }
        }
        jumps.retain(|(_, fields)| {
            fields
                .iter()
                .any(|(key, node)| key.is_square() && !node.is_blank())
        });
        if jumps.is_empty() {
            return Err(not_a_jump(node));
        }
        jumps
            .into_iter()
            .try_for_each(|(own_kind, fields)| self.fields(node, &fields, own_kind.or(kind)))
    }

    fn fields(&mut self, node: &Node, fields: &[(Key, &Node)], kind: Option<JumpKind>) -> Read {
        let field = |key: Key| {
            fields
                .iter()
                .find(|field| field.0 == key && !field.1.is_blank())
                .map(|field| field.1)
        };
        let stated = field(Key::Kind).map(|word| {
            let cause = || format!("a jump's kind cannot be {}", word.shown());
            kind_of(text(word, "a jump's kind")?)
                .ok_or_else(|| Problem::new(cause(), "write snake or ladder"))
        });
        let kind = stated.transpose()?.or(kind);
        let upper = field(Key::Head).or(field(Key::Top));
        let lower = field(Key::Tail).or(field(Key::Bottom));
        let (from, to) = match kind {
            Some(JumpKind::Ladder) => (lower, upper),
            None if field(Key::Top).or(field(Key::Bottom)).is_some() => {
                let cause = format!("{} could be a snake or a ladder", node.shown());
                return Err(Problem::new(
                    cause,
                    "say which, or name the squares from and to",
                ));
            }
            _ => (upper, lower),
        };
        let (Some(from), Some(to)) = (field(Key::From).or(from), field(Key::To).or(to)) else {
            return Err(Problem::new(
                format!("the jump with {} has only one square", node.shown()),
                "give where it starts and where it ends",
            ));
        };
        if let Some((starts, ends)) = from.as_list().zip(to.as_list()) {
            if starts.len() != ends.len() {
                let cause = format!(
                    "the list of starts has {} squares, and that of ends {}",
                    starts.len(),
                    ends.len()
                );
                return Err(Problem::new(cause, "give an end for each start").at(to.line));
            }
            return starts.iter().zip(ends).try_for_each(|(from, to)| {
                self.fields(node, &[(Key::From, from), (Key::To, to)], kind)
            });
        }
        if from.as_text().is_none() || to.as_text().is_none() {
            return Err(not_a_jump(node));
        }
        let mut from = number(from, "a jump's start")?;
        let mut to = number(to, "a jump's end")?;
        if kind == Some(JumpKind::Ladder) && field(Key::Head).is_some() && to < from {
            self.note("a ladder's head taken as its foot".into());
            std::mem::swap(&mut from, &mut to);
        }
        let detail = |key: &Key| Some(Entry::new(key.name(), field(*key)?.clone()));
        let details = [Key::Label, Key::ToLabel, Key::Chance]
            .iter()
            .filter_map(detail)
            .collect();
        self.add(from, to, kind, details, node.line);
        Ok(())
    }

    pub(super) fn pair(
        &mut self,
        from: &str,
        to: &str,
        kind: Option<JumpKind>,
        line: usize,
    ) -> Read {
        let from = whole(from, "a jump's start")?;
        let to = whole(to, &format!("the end of the jump from {from}"))?;
        self.add(from, to, kind, Vec::new(), line);
        Ok(())
    }

    /// Rows from the top, numbered in zig-zag from the bottom left. A cell holds where its jump
    /// leads, or -1.
    fn grid(&mut self, rows: &[Node]) -> Read {
        let columns = rows[0].children().count();
        for (index, row) in rows.iter().rev().enumerate() {
            if row.children().count() != columns {
                let cause = format!(
                    "this row of the grid has {} squares, and the top one has {columns}",
                    row.children().count()
                );
                return Err(Problem::new(cause, "make every row the same length").at(row.line));
            }
            for (column, cell) in row
                .children()
                .enumerate()
                .filter(|(_, cell)| !is_plain_square(cell))
            {
                let square = 1
                    + index * columns
                    + if index % 2 == 0 {
                        column
                    } else {
                        columns - 1 - column
                    };
                self.pair(
                    &square.to_string(),
                    text(cell, "a square of the grid")?,
                    None,
                    row.line,
                )
                .map_err(|problem| problem.at(row.line))?;
            }
        }
        self.note(format!(
            "read as a {} × {columns} grid, numbered in zig-zag from the bottom left",
            rows.len()
        ));
        self.grid_shape = Some((rows.len() as u32, columns as u32));
        Ok(())
    }

    pub(super) fn add(
        &mut self,
        from: u32,
        to: u32,
        kind: Option<JumpKind>,
        details: Vec<Entry>,
        line: usize,
    ) {
        if from == to && kind.is_some() && self.is_text {
            return self.note(format!(
                "the jump on line {line} goes nowhere, and is left out"
            ));
        }
        let by_direction = if to < from {
            JumpKind::Snake
        } else {
            JumpKind::Ladder
        };
        self.jumps.push(FoundJump {
            kind: kind.unwrap_or(by_direction),
            from,
            to,
            line,
            details,
        });
    }
}

/// Whether a table has several numbers under names that mean nothing here, and nothing else that
/// could be a jump.
fn has_only_unknown_numbers(entries: &[Entry]) -> bool {
    let is_single = |entry: &Entry| {
        !is_number(&entry.key) && entry.node.as_text().is_some() && entry.node.count_numbers() < 2
    };
    entries.iter().all(is_single)
        && entries
            .iter()
            .filter(|entry| entry.node.is_number())
            .count()
            >= 2
}

fn has_a_pair_on_each_line(parts: &[Node]) -> bool {
    let mut lines = parts.chunk_by(|first, second| first.line == second.line);
    parts.len() > 2 && parts.iter().all(Node::is_number) && lines.all(|line| line.len() == 2)
}

fn is_plain_square(cell: &Node) -> bool {
    matches!(cell.as_text().map(str::trim), Some("-1" | "-1.0"))
}

/// Rows of two are pairs, unless most of their cells are -1.
fn is_grid(rows: &[Node]) -> bool {
    let cells = || rows.iter().flat_map(Node::children);
    let plain = cells().filter(|cell| is_plain_square(cell)).count();
    rows.len() > 1
        && rows.iter().all(|row| row.as_list().is_some())
        && plain > 0
        && (rows[0].children().count() > 2 || 2 * plain > cells().count())
}
