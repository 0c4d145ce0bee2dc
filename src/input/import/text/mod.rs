//! CSV and plain text into the tree: tables with a header, tagged lines, sections, settings and
//! grids.

mod counted;
mod first_line;
mod sections;

use super::synonyms::{self, Key, jump_field, kind_of, mentions, names_a_square};
use crate::error::Problem;
use crate::game::JumpKind;
use crate::input::rows::{Row, rows};
use crate::input::tree::{Entry, Node, Notes, Parsed};
use crate::numbers::{Words, is_number};
use crate::text::shorten;
use counted::Item;

pub fn parse(text: &str) -> Result<Vec<Parsed>, Problem> {
    let mut notes = Notes::default();
    let rows = rows(text)?;
    let first_header = rows.iter().position(|row| header(row).is_some());
    let mut items = Vec::new();
    let mut columns = None;
    for (index, row) in rows.iter().enumerate() {
        if let Some(names) = header(row) {
            columns = Some(names);
        } else if is_comment(row, columns.as_deref()) {
        } else if let Some(jump) = columns.as_ref().and_then(|names| table_row(row, names)) {
            items.push(Item::Jump(jump, None));
        } else {
            let could_be_title = index < first_header.unwrap_or(1);
            let is_counted = matches!(
                items.last(),
                Some(Item::Number(_) | Item::CountedHeading(..) | Item::Heading(Some(_)))
            );
            match free_line(row, is_counted, &mut notes) {
                // Above a table, a number is a date or a count of rows, and not a count of pairs.
                Some(Item::Number(node) | Item::Triple(node))
                    if first_header.is_some() && could_be_title =>
                {
                    items.push(Item::Words(node))
                }
                Some(item) => items.push(item),
                None if could_be_title
                    && (first_header.is_some() || !Words::of(&joined(row)).words.is_empty()) =>
                {
                    let title = Node::text(row.line, row.cells.join(" ").trim());
                    if first_header.is_none() && Words::of(&joined(row)).numbers.len() > 1 {
                        notes.doubt(format!(
                            "line {}, `{}`, has numbers in it, and is taken as a title",
                            row.line,
                            title.shown()
                        ));
                    }
                    items.push(Item::Words(title));
                }
                None => {
                    let cause =
                        format!("cannot read `{}`", shorten(row.cells.join(", ").trim(), 60));
                    let remedy = "give a jump as two squares, such as `34 12`, or name the columns from and to in a header";
                    return Err(Problem::new(cause, remedy).at(row.line));
                }
            }
        }
    }
    let boards = sections::split(items).into_iter().map(|mut items| {
        let mut notes = std::mem::take(&mut notes);
        first_line::settle(&mut items, &mut notes);
        Parsed {
            tree: counted::arrange(items, &mut notes),
            notes,
        }
    });
    match Vec::from_iter(boards) {
        boards if boards.len() > 1 => Ok(boards),
        only => only
            .into_iter()
            .map(|board| {
                Ok(Parsed {
                    tree: Ok(board.tree?),
                    ..board
                })
            })
            .collect(),
    }
}

/// Whether a line is the header of a table with commas, semicolons or tabs.
pub fn is_header(line: &str) -> bool {
    let cells = line
        .split([',', ';', '\t'])
        .take(1000)
        .map(|cell| cell.trim().to_owned());
    let row = Row {
        line: 0,
        cells: cells.collect(),
    };
    row.cells.len() > 1
        && !line.contains(['[', '{', ':', '='])
        && !line.starts_with(' ')
        && header(&row).is_some()
}

/// In a table, a spreadsheet's error such as `#N/A` begins no comment, and nor does a row's number
/// such as `#1`.
fn is_comment(row: &Row, columns: Option<&[String]>) -> bool {
    let cells = split(row);
    let Some(rest) = cells[0].strip_prefix('#') else {
        return cells[0].starts_with("//");
    };
    let is_error =
        rest == "N/A" || (rest.ends_with(['!', '?']) && !rest.contains(char::is_lowercase));
    !columns.is_some_and(|names| {
        cells.len() > 1 && (is_error || (is_number(rest) && !names_a_square(&names[0])))
    })
}

/// A row with one cell may still have columns, with spaces between them.
fn split(row: &Row) -> Vec<&str> {
    match &row.cells[..] {
        [only] => only.split_whitespace().collect(),
        cells => cells.iter().map(String::as_str).collect(),
    }
}

/// The names of the columns, if the row names two squares.
fn header(row: &Row) -> Option<Vec<String>> {
    let mut names = split(row);
    let is_comment = names[0].starts_with('#') && (names[0] != "#" || row.cells.len() == 1);
    if is_comment && names[0] == "#" {
        names.remove(0);
    }
    if names.len() > 1000 || names.iter().any(|name| is_number(name)) {
        return None;
    }
    let fields: Vec<_> = names.iter().filter_map(|name| jump_field(name)).collect();
    let squares = fields.iter().filter(|(key, _)| key.is_square()).count();
    // A sentence can have "from" and "to" in it, but is not mostly such words.
    let is_sentence = (is_comment && fields.len() < names.len())
        || (row.cells.len() == 1 && 2 * fields.len() < names.len());
    (squares >= 2 && !is_sentence).then(|| names.into_iter().map(String::from).collect())
}

/// A row under a header, if it has a number in a column of squares and is not a setting.
fn table_row(row: &Row, names: &[String]) -> Option<Node> {
    let cells = split(row);
    let squares = || {
        names
            .iter()
            .zip(&cells)
            .filter(|(name, _)| names_a_square(name))
            .map(|(_, cell)| *cell)
    };
    let numbers = squares().filter(|cell| is_number(cell)).count();
    if numbers == 0 && !squares().any(|cell| cell.starts_with(|c: char| c.is_ascii_digit()))
        || (numbers < 2 && setting(row).is_some())
    {
        return None;
    }
    let entries = cells.iter().enumerate().map(|(index, cell)| {
        let name = names.get(index).filter(|name| !name.is_empty()).cloned();
        Entry::new(
            name.unwrap_or_else(|| format!("column {}", index + 1)),
            Node::text(row.line, *cell),
        )
    });
    // More numbers than the header has columns would shift which of them are the squares.
    let overflows = cells.iter().skip(names.len()).any(|cell| is_number(cell));
    (!overflows).then(|| Node::map(row.line, entries.collect()))
}

/// The row as one text, without a comment at its end.
fn joined(row: &Row) -> String {
    let text = crate::text::join(row.cells.iter().filter(|cell| !cell.is_empty()), ", ");
    let end = [" #", "//"].iter().filter_map(|mark| text.find(mark)).min();
    text[..end.unwrap_or(text.len())].trim().to_owned()
}

/// `size = 100`, `Players: Red, Blue` or `size 100`.
fn setting(row: &Row) -> Option<Entry> {
    let text = joined(row);
    let (key, value) = text.split_at(text.find(|c: char| "=:,".contains(c) || c.is_ascii_digit())?);
    let assigns = value.starts_with('=');
    let is_rule_like = value.starts_with([':', ','])
        && !key.trim().contains(' ')
        && mentions(key, "dice dies overshoot exact bounce strategy six");
    let value = value
        .trim_start_matches(['=', ':', ',', ' '])
        .trim_matches(['"', ';']);
    let is_setting = match Key::find(key, synonyms::BOARD).or(Key::find(key, synonyms::RULES)) {
        Some(Key::Snakes | Key::Ladders | Key::Jumps | Key::Rules) => false,
        Some(Key::Wrapper | Key::Size) if sides(value).is_some() => {
            return Some(Entry::new("size", Node::text(row.line, sides(value)?)));
        }
        Some(Key::Wrapper) => false,
        Some(_) => !value.is_empty(),
        None => {
            (assigns || (is_rule_like && !value.is_empty())) && key.starts_with(char::is_alphabetic)
        }
    };
    is_setting.then(|| Entry::new(key.trim(), Node::text(row.line, value)))
}

/// `6x7` from that, or from `6 7`.
fn sides(text: &str) -> Option<String> {
    match text
        .split([' ', ',', 'x', 'X', '×'])
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()[..]
    {
        [rows, columns]
            if [rows, columns]
                .iter()
                .all(|side| !side.starts_with('0') && side.parse::<u32>().is_ok()) =>
        {
            Some(format!("{rows}x{columns}"))
        }
        _ => None,
    }
}

fn is_size(text: &str) -> bool {
    text.split(['x', 'X', '×'])
        .all(|side| side.trim().parse::<u32>().is_ok())
        && text.contains(['x', 'X', '×'])
}

/// What a line outside a table is, or `None` if that is not clear. `is_counted` is whether the line
/// above says that pairs follow.
fn free_line(row: &Row, is_counted: bool, notes: &mut Notes) -> Option<Item> {
    if let Some(entry) = setting(row) {
        return Some(Item::Setting(entry));
    }
    let text = joined(row);
    let node = |text: &str| Node::text(row.line, text);
    let Words { mut numbers, words } = Words::of(&text);
    if row.cells.len() > 1
        && row
            .cells
            .iter()
            .all(|cell| cell.is_empty() || is_number(cell))
    {
        numbers = row
            .cells
            .iter()
            .filter(|cell| !cell.is_empty())
            .map(String::as_str)
            .collect();
    }
    let has = |kind| {
        words
            .iter()
            .any(|word| kind_of(word) == Some(kind) && (word.len() > 1 || words[0] == *word))
    };
    let kind = [JumpKind::Snake, JumpKind::Ladder]
        .into_iter()
        .filter(|&kind| has(kind))
        .collect::<Vec<_>>();
    let is_glue = |word: &str| {
        ["from", "to", "at", "of", "number", "and"].contains(&word.to_lowercase().as_str())
    };
    let others: Vec<&str> = words
        .iter()
        .copied()
        .filter(|word| {
            Key::find(word, &[Key::Snakes, Key::Ladders, Key::Jumps]).is_none() && !is_glue(word)
        })
        .filter(|word| kind_of(word).is_none() || *word != words[0])
        .collect();
    let mixed = kind.len() > 1;
    let kind = kind.first().copied().filter(|_| kind.len() == 1);

    if numbers.is_empty()
        && row.cells.len() > 1
        && jump_field(&row.cells[0]).is_some_and(|(key, _)| key == Key::To)
    {
        notes.doubt(format!(
            "the header on line {} is not understood, so each jump's start is taken to come first",
            row.line
        ));
    }
    if numbers.is_empty() {
        return Some(match Key::find(&text, &[Key::Players]) {
            Some(_) => Item::PlayersHeading,
            None if words.is_empty() => Item::Rule,
            None if others.is_empty() => Item::Heading(kind),
            None if words.iter().all(|word| is_size(word)) => {
                Item::Setting(Entry::new("size", node(&text)))
            }
            None if text.starts_with(|c: char| c.is_ascii_digit()) && words.len() <= 2 => {
                return None;
            }
            None => Item::Words(node(&text)),
        });
    }
    if numbers.contains(&"-1") && numbers.len() > 2 && words.is_empty() {
        return Some(Item::GridRow(Node::list(
            row.line,
            numbers.into_iter().map(node).collect(),
        )));
    }
    // "Snake 1: 34 12" numbers its snakes.
    if kind.is_some()
        && numbers.len() == 3
        && text
            .split_once([':', '=', ')'])
            .is_some_and(|(_, rest)| Words::of(rest).numbers.len() == 2)
    {
        numbers.remove(0);
    }
    let pairs = numbers.len() / 2;
    // As in `6,29 18,57` and `6 29, 18 57`, where the cells between the first and the last have two
    // numbers each.
    let in_cells = || row.cells.iter().map(|cell| Words::of(cell).numbers.len());
    let cells_mark_pairs = row.cells.len() > 1
        && (in_cells().all(|it| it == 2)
            || (row.cells.len() == pairs + 1
                && in_cells().skip(1).take(pairs - 1).all(|it| it == 2)));
    let marks_pairs = kind.is_some()
        || is_counted
        || cells_mark_pairs
        || text.matches(['-', '→', ':', '(', '=']).count() >= pairs;
    let backwards = text.contains(['<', '←']) || text.to_lowercase().starts_with("to ");
    // Words after a pair are remarks. Before it they are too only in a cell of their own.
    let remarks = pairs == 1
        && (text.starts_with(|c: char| c.is_ascii_digit())
            || kind.is_some()
            || row.cells.len() > 2);
    match numbers[..] {
        [count] if others.is_empty() && !mixed => {
            Some(kind.map_or(Item::Number(node(count)), |kind| {
                Item::CountedHeading(kind, node(count))
            }))
        }
        [_, _, _] if words.is_empty() && !text.contains(['-', '/', ':']) => {
            Some(Item::Triple(node(&numbers.join(" "))))
        }
        [square]
            if kind.is_none()
                && !words.is_empty()
                && row.line > 1
                && mentions(&text, "trap mine bomb miss skip bonus safe portal penalt") =>
        {
            Some(Item::Setting(Entry::new(
                words.join(" "),
                Node::list(row.line, vec![node(square)]),
            )))
        }
        [number] if kind.is_none() && mentions(&text, "dice start begin roll turn") => {
            Some(Item::Setting(Entry::new(words.join(" "), node(number))))
        }
        [_] if kind.is_none() && !text.starts_with(|c: char| c.is_ascii_digit()) => {
            Some(Item::Words(node(&text)))
        }
        _ if numbers.len() % 2 == 1
            || mixed
            || backwards
            || (pairs > 1 && !marks_pairs)
            || !(others.is_empty() || remarks) =>
        {
            None
        }
        _ => {
            if !others.is_empty() {
                notes.add(format!(
                    "ignored on line {}: {}",
                    row.line,
                    shorten(&others.join(" "), 40)
                ));
            }
            let pairs = numbers
                .chunks(2)
                .map(|pair| Node::list(row.line, vec![node(pair[0]), node(pair[1])]));
            let is_bare =
                numbers.len() == 2 && words.is_empty() && !text.contains(['-', '→', ':', '=']);
            let pairs = Node::list(row.line, pairs.collect());
            Some(if is_bare {
                Item::Pair(pairs)
            } else {
                Item::Jump(pairs, kind)
            })
        }
    }
}
