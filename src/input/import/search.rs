//! Walks a file's tree, and collects the board's jumps and settings from wherever they are in it.

use super::findings::Findings;
use super::rename::{known_entries, translate_or_report};
use super::several::{holds_a_board, holds_named_jumps, is_bare_jumps, is_wrapper};
use super::synonyms::{board_key, key_for, kind_of};
use super::{jump_fields, jumps, tiles, unknown};
use crate::input::keys::Table;
use crate::input::tree::{Entry, Node};
use crate::input::values::is_switch;
use crate::numbers::is_number;

pub fn visit(node: &Node, findings: &mut Findings) {
    if !findings.is_toml() && tiles::have_jumps(node) {
        return tiles::read(node, findings);
    }
    if let Some(items) = node.as_list() {
        return visit_list(node, items, findings);
    }
    let mut columns = Vec::new();
    for entry in node.entries() {
        if jump_fields::is_a_column_of_squares(entry) {
            columns.push(entry.clone());
        } else {
            visit_entry(entry, findings);
        }
    }
    if let Some(first) = columns.first() {
        jumps::read(&Node::map(first.line, columns), None, findings);
    }
}

fn visit_list(list: &Node, items: &[Node], findings: &mut Findings) {
    if !items.iter().any(holds_named_jumps) {
        if list.count_numbers() > 0 {
            jumps::read(list, None, findings);
        }
        return;
    }
    // The board's settings may be spread over the items.
    for item in items {
        visit(item, findings);
    }
}

fn visit_entry(entry: &Entry, findings: &mut Findings) {
    let node = &entry.node;
    let may_guess = !findings.is_toml();
    match board_key(&entry.key) {
        Some("snakes" | "ladders" | "jumps") => jumps::read(node, kind_of(&entry.key), findings),
        Some("rules") => visit_rules(entry, findings),
        Some("board") => visit_wrapper(entry, findings),
        // A key such as `tiles` may give their number or list them.
        Some("size") if may_guess && tiles::are_tiles(node) => tiles::read(node, findings),
        // A file may have a name as well as the board inside it. The last one is kept.
        Some("name") if may_guess => {
            findings.settings.insert("name", entry.clone());
        }
        Some(key) => findings.add_setting(key, entry),
        None => visit_other(entry, findings),
    }
}

fn visit_rules(entry: &Entry, findings: &mut Findings) {
    let Some(entries) = entry.node.as_map() else {
        return unknown::report(entry, Table::Board, findings);
    };
    for rule in known_entries(entries, Table::Rules, findings) {
        if let Some(key) = key_for(&rule.key, Table::Rules) {
            findings.add_setting(key, &rule);
        }
    }
}

/// Visits a key such as `board` or `game`, which holds the board or gives its size.
fn visit_wrapper(entry: &Entry, findings: &mut Findings) {
    let node = &entry.node;
    let may_be_a_size = matches!(entry.key.to_lowercase().as_str(), "board" | "grid");
    if node.is_number() && may_be_a_size {
        findings.add_setting("size", entry);
    } else if node.as_map().is_some() || is_bare_jumps(node) || holds_named_jumps(node) {
        visit(node, findings);
    } else {
        unknown::report(entry, Table::Board, findings);
    }
}

/// Visits an entry whose key is not one of a board's.
fn visit_other(entry: &Entry, findings: &mut Findings) {
    if is_number(&entry.key) && entry.node.as_text().is_some() {
        jumps::read(&Node::map(entry.line, vec![entry.clone()]), None, findings);
    } else if findings.is_toml() {
        unknown::report(entry, Table::Board, findings);
    } else if let Some(rule) = rule_outside_the_rules(entry) {
        findings.add_setting(rule, entry);
    } else if holds_a_board(&entry.node, is_wrapper(entry)) {
        visit(&entry.node, findings);
    } else {
        translate_or_report(entry, Table::Board, findings);
    }
}

fn rule_outside_the_rules(entry: &Entry) -> Option<&'static str> {
    let rule = key_for(&entry.key, Table::Rules)?;
    // Programs also use these words for other things, such as the width of a square.
    if matches!(rule, "swap" | "block") && !entry.node.as_text().is_some_and(is_switch) {
        return None;
    }
    Some(rule)
}
