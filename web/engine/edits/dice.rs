//! Changes one thing about the dice, and keeps the rest.

use serde::{Deserialize, Serialize};
use snakesim::Dice;

/// Dice and faces are counted from 0.
#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "key", rename_all = "snake_case")]
pub enum Part {
    Count {
        value: u32,
    },
    /// The sides of every die.
    Sides {
        value: u32,
    },
    /// The sides of one die. Unlike dice can only be fair ones.
    Die {
        at: usize,
        value: u32,
    },
    Face {
        at: usize,
        value: u32,
    },
    Weight {
        at: usize,
        value: u64,
    },
}

/// The number of sides of each die that is thrown.
pub fn sides_of(dice: &Dice) -> Vec<u32> {
    let mut sides = vec![dice.faces.len() as u32; dice.count as usize];
    sides.extend(&dice.other_sides);
    sides
}

pub fn change(dice: &mut Dice, part: &Part) {
    let mut sides = sides_of(dice);
    let are_alike = dice.other_sides.is_empty();
    match *part {
        Part::Count { value } if are_alike => dice.count = value,
        Part::Count { value } => {
            sides.resize(value as usize, sides[0]);
            make_fair(dice, sides);
        }
        Part::Sides { value } if are_alike => resize(dice, value as usize),
        Part::Sides { value } => make_fair(dice, vec![value; sides.len()]),
        Part::Die { at, value } => {
            put(&mut sides, at, value);
            make_fair(dice, sides);
        }
        Part::Face { at, value } => put(&mut dice.faces, at, value),
        Part::Weight { at, value } => put(&mut dice.weights, at, value),
    }
}

fn put<T>(list: &mut [T], index: usize, value: T) {
    if let Some(item) = list.get_mut(index) {
        *item = value;
    }
}

fn make_fair(dice: &mut Dice, sides: Vec<u32>) {
    let combine = dice.combine;
    *dice = Dice::unlike(sides);
    dice.combine = combine;
}

/// A new face has the next number, and comes up as often as the rarest one that does.
fn resize(dice: &mut Dice, sides: usize) {
    let highest = dice.faces.iter().copied().max().unwrap_or(0);
    let possible = dice.weights.iter().copied().filter(|&weight| weight > 0);
    let weight = possible.min().unwrap_or(1);
    dice.faces.extend((highest + 1..).take(sides));
    dice.faces.truncate(sides);
    dice.weights.resize(sides, weight);
}
