//! Rewrites the dice, however a file gives them, as the entries of sim's own `[dice]` table.

use super::findings::Findings;
use super::rename::known_entries;
use crate::game::Dice;
use crate::input::keys::Table;
use crate::input::tree::{Entry, Node};
use crate::input::values::{self, given, number};
use crate::numbers::rounded_weights;
use crate::text::{bare, join};
use std::ops::RangeInclusive;

/// The numbers of sides that dice are made with.
const USUAL_SIDES: [u32; 6] = [4, 6, 8, 10, 12, 20];

/// A list with a number outside this range is taken as the faces of one die.
const POSSIBLE_SIDES: RangeInclusive<u32> = 2..=1000;

/// Takes the dice from the settings, and gives the entries of the native `[dice]`.
pub fn take(findings: &mut Findings) -> Vec<Entry> {
    let Some(entry) = findings.settings.remove("dice") else {
        return Vec::new();
    };
    let node = &entry.node;
    if let Some(entries) = node.as_map() {
        let mut entries = known_entries(entries, Table::Dice, findings);
        round_weights(&mut entries, findings);
        return entries;
    }
    // `dice: 2` could be two dice or a die of two sides. In TOML, `values::dice` refuses it below.
    // A text with a comma, such as `1,2`, is a list of faces.
    if !findings.is_toml() && node.is_number() && !node.shown().contains(',') {
        let warning = format!(
            "{} {} could be sides or a count, and is left out; write it as d6 or 2d6",
            entry.key,
            node.shown()
        );
        findings.warn(entry.line, &warning);
        return Vec::new();
    }
    if let Some(sides) = sides_of_each_die(&entry, findings) {
        return entries_for(&Dice::unlike(sides), entry.line);
    }
    match given(node, "dice").and_then(values::dice) {
        Ok(dice) => entries_for(&dice, entry.line),
        Err(problem) => {
            findings.refuse(problem, entry.line);
            Vec::new()
        }
    }
}

/// The sides of each die, if the entry lists several dice and not the faces of one.
fn sides_of_each_die(entry: &Entry, findings: &mut Findings) -> Option<Vec<u32>> {
    let mut sides = Vec::new();
    for item in entry.node.as_list()? {
        sides.push(number::<u32>(item, "").ok()?);
    }
    if sides.is_empty() || sides.iter().any(|sides| !POSSIBLE_SIDES.contains(sides)) {
        return None;
    }
    let written = join(sides.iter().map(|sides| format!("d{sides}")), "+");
    // The plural says that each number is a die.
    if bare(&entry.key) == "dices" {
        findings
            .notes
            .add(format!("{} taken as {written}", entry.key));
        return Some(sides);
    }
    // Under `dice`, a short list such as `[6, 6]` is more likely two dice than one with two faces.
    let are_usual = sides.len() <= 3 && sides.iter().all(|sides| USUAL_SIDES.contains(sides));
    if findings.is_toml() || !are_usual {
        return None;
    }
    let warning = format!(
        "{} {} is taken as {written}; for the faces of one die, write faces under dice",
        entry.key,
        entry.node.shown()
    );
    findings.warn(entry.line, &warning);
    Some(sides)
}

fn entries_for(dice: &Dice, line: usize) -> Vec<Entry> {
    let count = Entry::new("count", Node::text(line, dice.count));
    let Some(sides) = dice.sides() else {
        return vec![Entry::new("faces", Node::texts(line, &dice.faces)), count];
    };
    if dice.other_sides.is_empty() {
        return vec![Entry::new("sides", Node::text(line, sides)), count];
    }
    let each_die = [&[sides as u32], &dice.other_sides[..]].concat();
    vec![Entry::new("sides", Node::texts(line, &each_die))]
}

fn round_weights(entries: &mut [Entry], findings: &mut Findings) {
    let Some(weights) = entries.iter_mut().find(|entry| entry.key == "weights") else {
        return;
    };
    let written = given(&weights.node, "weights").and_then(|list| list.items("weights"));
    if let Some(rounded) = written.ok().and_then(|texts| rounded_weights(&texts)) {
        weights.node = Node::texts(weights.line, &rounded);
        findings
            .notes
            .add("the weights are rounded to 18 places".into());
    }
}
