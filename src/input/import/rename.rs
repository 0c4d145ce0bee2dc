//! Gives the keys of a small table, such as a player's, sim's own names.

use super::findings::Findings;
use super::synonyms::key_for;
use super::{foreign, unknown};
use crate::input::keys::Table;
use crate::input::tree::{Entry, given_twice};

/// The entries that mean something in this table, under sim's own keys. The others are reported.
pub fn known_entries(entries: &[Entry], table: Table, findings: &mut Findings) -> Vec<Entry> {
    let mut known: Vec<Entry> = Vec::new();
    for entry in entries {
        let Some(key) = key_for(&entry.key, table) else {
            translate_or_report(entry, table, findings);
            continue;
        };
        match known.iter().find(|earlier| earlier.key == key) {
            Some(first) => findings.refuse(given_twice(key, first.line, entry.line), entry.line),
            None => known.push(Entry::new(key, entry.node.clone())),
        }
    }
    known
}

/// Deals with an entry whose key is neither one of sim's nor a synonym of one.
pub fn translate_or_report(entry: &Entry, table: Table, findings: &mut Findings) {
    let mut in_full = entry.clone();
    if table == Table::Dice {
        in_full.key = format!("dice {}", entry.key);
    }
    let is_of_the_game = matches!(table, Table::Board | Table::Rules | Table::Dice);
    if is_of_the_game && !findings.is_toml() && foreign::is_understood(&in_full) {
        findings.foreign_settings.push(in_full);
    } else {
        unknown::report(entry, table, findings);
    }
}
