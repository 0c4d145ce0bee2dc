//! Reads and writes rolls as people type them: `3`, or `3+3` for two dice.
//!
//! A jump may have a chance of being taken. So each roll comes with a second random draw, its
//! *luck*, which is the number of the board's different chances that it fails, from the lowest up.
//! A plain `3` fails none, and `3x` fails them all. On a board with chances of 1/4, 1/2 and 3/4,
//! `3x2` fails the first two, so only a jump with a chance of 3/4 is taken.

use super::dice::Throw;
use super::{Game, Roll};
use crate::error::Problem;
use crate::numbers::whole;
use crate::text::{join, shorten};
use std::collections::BTreeMap;

impl Game {
    /// Reads a roll and its luck. Refuses a total such as `4` where it matters whether that was
    /// doubles.
    pub(crate) fn read_roll(&self, text: &str) -> Result<(Roll, u16), Problem> {
        let (rolls, luck) = self.read_rolls_like(text)?;
        if let [roll] = rolls[..] {
            return Ok((roll, luck));
        }
        let cause = format!("{} may or may not be doubles", text.trim());
        let remedy = format!("give each die, as in {}", self.example_roll());
        Err(Problem::new(cause, remedy))
    }

    /// The rolls that the text could mean. There is at least one, and they all move a token alike.
    pub(crate) fn read_rolls_like(&self, text: &str) -> Result<(Vec<Roll>, u16), Problem> {
        let dice = &self.board.dice;
        let worst = self.table.luck().worst();
        let text = text.trim();
        let (faces, luck) = match text.split_once(['x', 'X']) {
            Some((faces, "")) => (faces, worst),
            Some((faces, level)) => (
                faces,
                whole::<u16>(level, "the number of chances failed")?.min(worst),
            ),
            None => (text, 0),
        };
        let faces: Vec<u32> = faces
            .split('+')
            .map(|face| whole(face, "a roll"))
            .collect::<Result<_, _>>()?;
        let mut rolls = Vec::new();
        if faces.len() != dice.thrown() && dice.are_chosen() {
            let cause = format!(
                "{} does not say which dice there are to choose from",
                shorten(text, 60)
            );
            return Err(Problem::new(
                cause,
                format!("give each die, as in {}", self.example_roll()),
            ));
        } else if faces.len() != dice.thrown() {
            let all = self.rolls.iter().map(|&(roll, _)| roll);
            rolls.extend(all.filter(|roll| faces == [roll.value]));
        } else if dice.can_show(&faces) {
            rolls.push(self.board.rules.judge(dice.throw(faces.into_iter())));
        }
        if rolls.is_empty() {
            let remedy = format!("give a roll of these dice, such as {}", self.example_roll());
            return Err(Problem::new(
                format!("{dice} cannot give {}", shorten(text, 60)),
                remedy,
            ));
        }
        Ok((rolls, luck))
    }

    /// Writes a roll as its value, or as its faces if the value alone could be another roll.
    pub(crate) fn write_roll(&self, roll: Roll, luck: u16) -> String {
        let is_plain = self
            .rolls
            .iter()
            .filter(|(other, _)| other.value == roll.value)
            .count()
            == 1;
        let faces = if roll.faces != 0 {
            self.faces_of(Throw::showing(roll.faces))
        } else if is_plain {
            vec![roll.value]
        } else {
            // Two rolls of one value differ only in that the doubles earn another roll.
            self.faces_of(Throw {
                value: roll.value,
                doubles: roll.again,
                faces: 0,
            })
        };
        let faces = join(faces, "+");
        if luck == 0 {
            faces
        } else if luck == self.table.luck().worst() {
            format!("{faces}x")
        } else {
            format!("{faces}x{luck}")
        }
    }

    /// Some faces that make the throw.
    fn faces_of(&self, wanted: Throw) -> Vec<u32> {
        let dice = &self.board.dice;
        // One example is kept of each throw that the dice so far can make.
        let mut examples = BTreeMap::from([(Throw::default(), Vec::new())]);
        for die in dice.each() {
            for so_far in std::mem::take(&mut examples).into_values() {
                for &(face, _) in &die {
                    let faces = [&so_far[..], &[face]].concat();
                    examples.insert(dice.throw(faces.iter().copied()), faces);
                }
            }
        }
        examples.remove(&wanted).unwrap_or_default()
    }

    fn example_roll(&self) -> String {
        join(self.board.dice.each().iter().map(|die| die[0].0), "+")
    }
}
