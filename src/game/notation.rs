//! A roll as people write it: `3`; `3+3` for several dice; `3x` for one that fails every chance,
//! and `3x2` for one that fails only the two lowest.

use super::dice::Throw;
use super::{Game, Roll};
use crate::error::Problem;
use crate::numbers::whole;
use crate::text::{join, shorten};
use std::collections::BTreeMap;

impl Game {
    /// Reads a roll and its level of luck. Refuses text that could be either of two rolls.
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
        if faces.len() != dice.thrown() {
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
        let faces = if is_plain {
            vec![roll.value]
        } else {
            self.faces_of(Throw {
                value: roll.value,
                doubles: roll.again,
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
