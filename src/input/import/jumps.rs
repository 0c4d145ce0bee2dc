//! Snakes and ladders in any of their shapes: pairs, maps, objects, rows of a table, or a grid.

use super::synonyms::{self, Key, jump_field, kind_of, names_a_square};
use super::tiles::are_jumps_by_tile;
use crate::error::{Problem, Subject};
use crate::game::{Board, Chance, Jump, JumpKind};
use crate::input::draft::Draft;
use crate::input::tree::{Entry, Node, Value};
use crate::input::values::{number, text};
use crate::numbers::{Words, is_number, whole};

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
        Value::Text(text) => Words::of(text).numbers.len() == 2,
    };
    match &node.value {
        Value::Map(entries) => entries
            .iter()
            .any(|entry| is_number(&entry.key) && entry.node.as_text().is_some_and(is_number)),
        Value::List(items) => items.iter().any(is_jump),
        Value::Text(_) => false,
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

fn not_a_jump(node: &Node) -> Problem {
    Problem::new(
        format!("cannot read {} as a snake or ladder", node.shown()),
        "give its two squares, as in [34, 12]",
    )
}

impl Draft {
    /// Adds every jump in `node`. Where `kind` is not known, each one's direction gives it.
    pub(in crate::input) fn jumps(&mut self, node: &Node, kind: Option<JumpKind>) {
        if self.has_given_up() {
            return;
        }
        let read = match &node.value {
            Value::Text(text) => self.jumps_in_text(node, text, kind),
            Value::List(_) if are_jumps_by_tile(node) && !self.strict => {
                return self.tiles(node, kind);
            }
            Value::List(rows) if is_grid(rows) => self.grid(rows),
            Value::List(parts)
                if parts
                    .iter()
                    .any(|part| part.as_text().is_some_and(is_number)) =>
            {
                self.tuple(node, parts, kind)
            }
            Value::List(items) => return items.iter().for_each(|item| self.jumps(item, kind)),
            Value::Map(entries) if has_a_square(entries) => self.object(node, entries, kind),
            Value::Map(entries) => {
                return entries
                    .iter()
                    .for_each(|entry| self.keyed_jump(entry, kind));
            }
        };
        read.unwrap_or_else(|problem| self.fault(problem, node.line));
    }

    pub(in crate::input) fn columns_of_squares(&mut self, line: usize, columns: &[&Entry]) {
        let mut columns = Vec::from_iter(columns.iter().copied().cloned());
        // Those of one kind together, in whatever order they came.
        columns.sort_by_key(|column| {
            jump_field(&column.key)
                .and_then(|(_, kind)| kind)
                .map(|kind| kind == JumpKind::Snake)
        });
        self.jumps(&Node::map(line, columns), None);
    }

    /// Some programs give the lower square of every jump first.
    pub(in crate::input) fn turn_snakes_round(&mut self) {
        let Board {
            snakes, ladders, ..
        } = &mut self.board;
        if self.strict
            || snakes.is_empty()
            || snakes
                .iter()
                .chain(&*ladders)
                .any(|jump| jump.to <= jump.from)
        {
            return;
        }
        for snake in snakes.iter_mut() {
            let line = self.lines.remove(&Subject::Jump(snake.from, snake.to));
            self.lines
                .extend(line.map(|line| (Subject::Jump(snake.to, snake.from), line)));
            (snake.from, snake.to) = (snake.to, snake.from);
        }
        match &snakes[..] {
            [Jump { from, to, .. }] => self.notes.doubt(format!(
                "the only snake is given as {to} to {from}, and taken as tail first; if it is a ladder, list it as one"
            )),
            _ => self.notes.add("every snake is given tail first, and is turned round".into()),
        }
    }

    /// `34: 12`, or a jump under a name such as `snake1`.
    pub(in crate::input) fn keyed_jump(&mut self, entry: &Entry, kind: Option<JumpKind>) {
        let own_kind = kind_of(entry.key.trim_end_matches(|c: char| !c.is_alphabetic()));
        let single = entry
            .node
            .as_text()
            .filter(|text| Words::of(text).numbers.len() < 2);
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
            Some(_) if !self.strict => self.ignore(&entry.key),
            _ => self.fault(
                not_a_jump(&Node::map(entry.line, vec![entry.clone()])),
                entry.line,
            ),
        }
    }

    fn jumps_in_text(&mut self, node: &Node, text: &str, kind: Option<JumpKind>) -> Read {
        let Words { numbers, words } = Words::of(text);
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
                .or_else(|| (!self.strict && says_kind()).then_some((Key::Kind, None)))
            else {
                if self.strict || !entry.node.is_blank() {
                    self.unknown(entry, synonyms::JUMP);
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
        let mut jump = Jump::new(number(from, "a jump's start")?, number(to, "a jump's end")?);
        if kind == Some(JumpKind::Ladder) && field(Key::Head).is_some() && jump.to < jump.from {
            self.notes.add("a ladder's head taken as its foot".into());
            jump = Jump::new(jump.to, jump.from);
        }
        let label = |key: Key| {
            field(key)
                .map(|node| text(node, key.name()).map(String::from))
                .transpose()
        };
        jump.label = label(Key::Label)?;
        jump.to_label = label(Key::ToLabel)?;
        if let Some(chance) = field(Key::Chance) {
            jump.chance = Chance::parse(text(chance, "a chance")?)?;
            self.lines.insert(Subject::Key("chance"), chance.line);
        }
        self.add(jump, kind, node.line);
        Ok(())
    }

    pub(in crate::input) fn pair(
        &mut self,
        from: &str,
        to: &str,
        kind: Option<JumpKind>,
        line: usize,
    ) -> Read {
        let from = whole(from, "a jump's start")?;
        self.add(
            Jump::new(
                from,
                whole(to, &format!("the end of the jump from {from}"))?,
            ),
            kind,
            line,
        );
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
        self.notes.add(format!(
            "read as a {} × {columns} grid, numbered in zig-zag from the bottom left",
            rows.len()
        ));
        self.grid_shape = Some((rows.len() as u32, columns as u32));
        Ok(())
    }

    pub(in crate::input) fn add(&mut self, jump: Jump, kind: Option<JumpKind>, line: usize) {
        if jump.from == jump.to && kind.is_some() && self.is_text && line > 0 {
            return self.notes.add(format!(
                "the jump on line {line} goes nowhere, and is left out"
            ));
        }
        if self
            .lines
            .insert(Subject::Jump(jump.from, jump.to), line)
            .is_some()
        {
            self.repeated.push((jump.from, jump.to));
        }
        match kind.unwrap_or(jump.kind()) {
            JumpKind::Snake => self.board.snakes.push(jump),
            JumpKind::Ladder => self.board.ladders.push(jump),
        }
    }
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
