//! Writes what was found in a file as the entries of a native board.

use super::findings::{Findings, FoundJump};
use super::rename::known_entries;
use super::{dice, foreign, players, size};
use crate::error::Problem;
use crate::game::JumpKind;
use crate::input::keys::Table;
use crate::input::tree::{Entry, Node, wrong_count};
use crate::input::values::{number, wrong_shape};

pub fn native_entries(findings: &mut Findings) -> Vec<Entry> {
    if findings.is_toml() {
        note_if_empty(findings);
    } else {
        if let Some(problem) = lack_of_jumps(findings) {
            findings.refuse(problem, 1);
            return Vec::new();
        }
        findings.settings.retain(|_, entry| !entry.node.is_blank());
        turn_snakes_round(findings);
    }

    // Each of these steps takes the settings that it deals with out of the findings.
    let mut rules = take_settings(Table::Rules, findings);
    let mut dice = dice::take(findings);
    foreign::apply(&mut dice, &mut rules, findings);
    let mut entries = size::take(&mut rules, findings);
    entries.extend(players::take(&mut rules, findings));
    entries.extend(take_special_squares(findings));
    entries.push(take_jumps(JumpKind::Snake, findings));
    entries.push(take_jumps(JumpKind::Ladder, findings));
    entries.push(Entry::new("dice", Node::map(1, dice)));
    entries.push(Entry::new("rules", Node::map(1, rules)));

    entries.extend(take_settings(Table::Board, findings));
    entries
}

/// Takes the settings of this table that need no more than sim's own key.
fn take_settings(table: Table, findings: &mut Findings) -> Vec<Entry> {
    let mut entries = Vec::new();
    for &key in table.keys() {
        if let Some(entry) = findings.settings.remove(key) {
            entries.push(Entry::new(key, entry.node));
        }
    }
    entries
}

fn note_if_empty(findings: &mut Findings) {
    if findings.settings.is_empty() && !findings.lists_jumps && findings.problems.is_empty() {
        let note = "the file is empty, so the board is 100 plain squares";
        findings.notes.add(note.into());
    }
}

/// Why a file that gave no jumps is refused, unless it is a plain board on purpose.
fn lack_of_jumps(findings: &Findings) -> Option<Problem> {
    if !findings.jumps.is_empty() || !findings.problems.is_empty() {
        return None;
    }
    let remedy =
        "list its snakes and ladders, for example as the lines `snake 34 12` and `ladder 6 27`";
    if let Some(unread) = &findings.unread_numbers {
        let cause = format!(
            "no snakes or ladders were found, and `{}` has numbers that are not understood",
            unread.shown()
        );
        return Some(Problem::new(cause, remedy).at(unread.line).offering_read());
    }
    let has_settings = ["size", "winning", "rows", "dice", "special"]
        .iter()
        .any(|key| findings.settings.contains_key(key));
    if findings.lists_jumps || (has_settings && !findings.notes.has_unknown_keys()) {
        return None;
    }
    let cause = "there is no board in this file: no snakes or ladders were found";
    Some(Problem::new(cause, remedy))
}

/// Some programs give the lower square of every jump first, so their snakes seem to go up.
fn turn_snakes_round(findings: &mut Findings) {
    if findings.jumps.iter().any(|jump| jump.to <= jump.from) {
        return;
    }
    let mut turned = Vec::new();
    for jump in &mut findings.jumps {
        if jump.kind == JumpKind::Snake {
            turned.push((jump.line, jump.from, jump.to));
            std::mem::swap(&mut jump.from, &mut jump.to);
        }
    }
    if let [(line, tail, head)] = turned[..] {
        let warning = format!(
            "the only snake is given as {tail} to {head}, and taken as tail first; if it is a \
             ladder, list it as one"
        );
        findings.warn(line, &warning);
    } else if turned.len() > 1 {
        let note = "every snake is given tail first, and is turned round";
        findings.notes.add(note.into());
    }
}

fn take_special_squares(findings: &mut Findings) -> Option<Entry> {
    let node = findings.settings.remove("special")?.node;
    let mut squares = Vec::new();
    for item in node.as_list().unwrap_or(std::slice::from_ref(&node)) {
        let Some(entries) = item.as_map() else {
            let wanted = "a table such as { at = 12, miss = 1 }";
            findings.refuse(wrong_shape(item, "a special square", wanted), item.line);
            continue;
        };
        // A square with a refused key is dropped, so that it is not complained of twice.
        let problems_before = findings.problems.len();
        let mut known = known_entries(entries, Table::Special, findings);
        if let Some(otherwise) = known.iter_mut().find(|entry| entry.key == "otherwise")
            && let Some(inside) = otherwise.node.as_map()
        {
            let inside = known_entries(inside, Table::Otherwise, findings);
            otherwise.node = Node::map(otherwise.line, inside);
        }
        if findings.problems.len() == problems_before {
            squares.push(Node::map(item.line, known));
        }
    }
    Some(Entry::new("special", Node::list(node.line, squares)))
}

fn take_jumps(kind: JumpKind, findings: &mut Findings) -> Entry {
    let (key, count_key) = match kind {
        JumpKind::Snake => ("snakes", "snake_count"),
        JumpKind::Ladder => ("ladders", "ladder_count"),
    };
    let of_kind = findings.jumps.extract_if(.., |jump| jump.kind == kind);
    let tables: Vec<Node> = of_kind.map(as_table).collect();
    if let Some(stated) = findings.settings.remove(count_key)
        && number(&stated.node, "") != Ok(tables.len())
    {
        findings.refuse(wrong_count(&stated, tables.len()), stated.line);
    }
    Entry::new(key, Node::list(1, tables))
}

fn as_table(jump: FoundJump) -> Node {
    let mut entries = jump.details;
    entries.push(Entry::new("from", Node::text(jump.line, jump.from)));
    entries.push(Entry::new("to", Node::text(jump.line, jump.to)));
    Node::map(jump.line, entries)
}
