//! Renames the keys of a small table to the ones that sim uses. In a player's table, for example,
//! `color` becomes `colour`.

use super::findings::Findings;
use super::synonyms::{gives_way, key_for};
use super::{foreign, unknown};
use crate::input::keys::Table;
use crate::input::tree::{Entry, given_twice};

/// The entries that mean something in this table, under sim's own keys. The others are reported.
pub fn known_entries(entries: &[Entry], table: Table, findings: &mut Findings) -> Vec<Entry> {
    let mut known: Vec<Entry> = Vec::new();
    for entry in entries {
        if gives_way(entry, entries) {
            unknown::report(entry, table, findings);
            continue;
        }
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

/// Deals with an entry whose key is neither one of sim's nor a synonym of one. If it is another
/// program's way to state a rule or the dice, it is kept for `foreign` to translate. Otherwise the
/// user is told of it.
pub fn translate_or_report(entry: &Entry, table: Table, findings: &mut Findings) {
    let mut in_full = entry.clone();
    // `foreign` knows a key by its whole name, so `type` under `dice` is looked up as "dice type".
    if table == Table::Dice {
        in_full.key = format!("dice {}", entry.key);
    }
    let may_hold_rules = matches!(table, Table::Board | Table::Rules | Table::Dice);
    if may_hold_rules && !findings.is_toml() && foreign::is_understood(&in_full) {
        findings.foreign_settings.push(in_full);
    } else {
        unknown::report(entry, table, findings);
    }
}
