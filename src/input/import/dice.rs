//! The dice, however they are written, as sim's own table.

use super::Importer;
use super::synonyms::{Key, Scope};
use crate::game::Dice;
use crate::input::tree::{Entry, Node};
use crate::input::values::{self, given, number};
use crate::numbers::rounded_weights;
use crate::text::{bare, join};

/// The numbers of sides that dice are made with.
const USUAL_SIDES: [u32; 6] = [4, 6, 8, 10, 12, 20];

impl Importer {
    pub(super) fn read_dice(&mut self, entry: &Entry) {
        let node = &entry.node;
        if node.as_map().is_some() {
            self.dice = self.renamed(node, Scope::Dice);
            self.round_weights();
        } else if !self.is_toml && node.is_number() && !node.shown().contains(',') {
            self.warn(
                entry.line,
                format!(
                    "{} {} could be sides or a count, and is left out; write it as d6 or 2d6",
                    entry.key,
                    node.shown()
                ),
            );
        } else if let Some(sides) = self.sides_of_each(entry) {
            self.write_dice(&Dice::unlike(sides), entry.line);
        } else {
            match given(node, "dice").and_then(values::dice) {
                Ok(dice) => self.write_dice(&dice, entry.line),
                Err(problem) => self.fault(problem, entry.line),
            }
        }
    }

    /// The sides of each die, if the entry lists dice and not the faces of one.
    fn sides_of_each(&mut self, entry: &Entry) -> Option<Vec<u32>> {
        let items = entry.node.as_list().filter(|items| !items.is_empty())?;
        let mut sides = Vec::new();
        for item in items {
            let own = match item.as_map() {
                Some([only]) if Key::find(&only.key, &[Key::Sides, Key::Faces]).is_some() => {
                    &only.node
                }
                _ => item,
            };
            sides.push(number::<u32>(own, "").ok().filter(|&sides| sides <= 1000)?);
        }
        let written = join(sides.iter().map(|sides| format!("d{sides}")), "+");
        let is_plural = bare(&entry.key) == "dices" && !sides.contains(&1);
        if is_plural || items[0].as_map().is_some() {
            self.note(format!("{} taken as {written}", entry.key));
        } else if !self.is_toml
            && sides.len() <= 3
            && sides.iter().all(|sides| USUAL_SIDES.contains(sides))
        {
            self.warn(
                entry.line,
                format!(
                    "{} {} is taken as {written}; for the faces of one die, write faces under dice",
                    entry.key,
                    entry.node.shown()
                ),
            );
        } else {
            return None;
        }
        Some(sides)
    }

    fn write_dice(&mut self, dice: &Dice, line: usize) {
        let list = |numbers: &[u32]| {
            Node::list(
                line,
                numbers
                    .iter()
                    .map(|number| Node::text(line, number))
                    .collect(),
            )
        };
        self.dice.push(match dice.sides() {
            Some(sides) if dice.other_sides.is_empty() => {
                Entry::new("sides", Node::text(line, sides))
            }
            Some(sides) => Entry::new(
                "sides",
                list(&[&[sides as u32], &dice.other_sides[..]].concat()),
            ),
            None => Entry::new("faces", list(&dice.faces)),
        });
        if dice.count != 1 {
            self.dice
                .push(Entry::new("count", Node::text(line, dice.count)));
        }
    }

    fn round_weights(&mut self) {
        let Some(weights) = self.dice.iter_mut().find(|entry| entry.key == "weights") else {
            return;
        };
        let written = given(&weights.node, "weights").and_then(|list| list.items("weights"));
        if let Some(rounded) = written.ok().and_then(|texts| rounded_weights(&texts)) {
            let line = weights.line;
            weights.node = Node::list(
                line,
                rounded
                    .iter()
                    .map(|weight| Node::text(line, weight))
                    .collect(),
            );
            self.note("the weights are rounded to 18 places".into());
        }
    }
}
