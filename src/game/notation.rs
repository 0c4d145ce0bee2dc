//! A roll as people write it: `3`; `3+3` for several dice; `3x` for one that fails every chance,
//! and `3x2` for one that fails only the two lowest.

use super::dice::Throw;
use super::{Game, Roll};
use crate::error::Problem;
use crate::numbers::whole;
use crate::text::{join, shorten};
use std::collections::BTreeMap;

impl Game {
    /// The roll, and its level of luck.
    pub(crate) fn read_roll(&self, text: &str) -> Result<(Roll, u16), Problem> {
        let (rolls, luck) = self.read_rolls_like(text)?;
        let doubt = || {
            let remedy = format!("give each die, as in {}", self.example_roll());
            Problem::new(format!("{} may or may not be doubles", text.trim()), remedy)
        };
        if let [roll] = rolls[..] {
            Ok((roll, luck))
        } else {
            Err(doubt())
        }
    }

    /// The rolls that it could be. There is at least one, and they all move a token alike.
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
        let rolls = if faces.len() == dice.thrown() {
            let is_possible = faces
                .iter()
                .zip(dice.each())
                .all(|(face, die)| die.iter().any(|own| own.0 == *face));
            Vec::from_iter(
                is_possible.then(|| self.board.rules.judge(dice.throw(faces.into_iter()))),
            )
        } else {
            self.rolls
                .iter()
                .map(|&(roll, _)| roll)
                .filter(|roll| faces == [roll.value])
                .collect()
        };
        if rolls.is_empty() {
            let remedy = format!("give a roll of these dice, such as {}", self.example_roll());
            return Err(Problem::new(
                format!("{dice} cannot give {}", shorten(text, 60)),
                remedy,
            ));
        }
        Ok((rolls, luck))
    }

    /// Just the value, where that says enough.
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
        match luck {
            0 => join(faces, "+"),
            _ if luck == self.table.luck().worst() => join(faces, "+") + "x",
            _ => format!("{}x{luck}", join(faces, "+")),
        }
    }

    /// Some faces that make the throw.
    fn faces_of(&self, wanted: Throw) -> Vec<u32> {
        let dice = &self.board.dice;
        let key = |faces: &[u32]| {
            Some(dice.throw(faces.iter().copied())).map(|throw| (throw.value, throw.doubles))
        };
        let mut ways = BTreeMap::from([(None, Vec::new())]);
        for die in dice.each() {
            let longer = ways.values().flat_map(|faces| {
                die.iter()
                    .map(move |(face, _)| [&faces[..], &[*face]].concat())
            });
            ways = longer.map(|faces| (key(&faces), faces)).collect();
        }
        ways.remove(&Some((wanted.value, wanted.doubles)))
            .unwrap_or_default()
    }

    fn example_roll(&self) -> String {
        join(self.board.dice.each().iter().map(|die| die[0].0), "+")
    }
}
