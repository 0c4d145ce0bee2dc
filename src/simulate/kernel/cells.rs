//! Which roll a random byte stands for. Every roll keeps exactly its chance: bytes left over mean
//! no roll at all.

use super::vector::Bytes128;

/// A step in which the lane does nothing.
pub const NO_ROLL: u8 = 0;

pub enum Cells {
    /// Six equally likely cells, as on the usual die. A byte gives two rolls, by [`pair`].
    Six([u8; 6]),
    /// Seven bits pick a cell. Each roll owns whole cells in proportion to its chance, and the rest
    /// hold `NO_ROLL`.
    Narrow(Bytes128),
    /// The chances do not fit 128 cells. A second byte shares out the spare cells of the first, and
    /// an exact draw those of the second.
    Wide {
        first: Bytes128,
        second: Bytes128,
        remainders: Vec<(u8, u128)>,
    },
}

impl Cells {
    pub fn new(mut weights: Vec<(u8, u128)>) -> Self {
        let total: u128 = weights.iter().map(|(_, weight)| weight).sum();
        let evenly = |cells: u128| {
            fill(
                weights
                    .iter()
                    .map(|&(roll, weight)| (roll, weight * (cells / total))),
            )
        };
        if 6 % total == 0 {
            let cells = evenly(6);
            return Self::Six(std::array::from_fn(|cell| cells[cell]));
        }
        if total <= 128 {
            return Self::Narrow(evenly(128));
        }
        let first = share_out(&mut weights);
        if !first.contains(&NO_ROLL) {
            return Self::Narrow(first);
        }
        Self::Wide {
            first,
            second: share_out(&mut weights),
            remainders: weights,
        }
    }
}

/// Two independent rolls from a byte. The middle six bits give two digits in base three, unless all
/// are set, and each digit picks a cell together with one of the outer bits.
pub fn pair(cells: &[u8; 6], byte: u8) -> [u8; 2] {
    match byte >> 1 & 63 {
        63 => [NO_ROLL; 2],
        middle => [
            middle % 3 * 2 + (byte & 1),
            middle % 9 / 3 * 2 + (byte >> 7),
        ]
        .map(|cell| cells[usize::from(cell)]),
    }
}

/// Gives each roll the whole cells that its weight is worth, and leaves in `weights` what it is
/// still owed.
fn share_out(weights: &mut [(u8, u128)]) -> Bytes128 {
    let total: u128 = weights.iter().map(|(_, weight)| weight).sum();
    let cells = fill(
        weights
            .iter()
            .map(|&(roll, weight)| (roll, weight * 128 / total)),
    );
    for (_, weight) in weights.iter_mut() {
        *weight = *weight * 128 % total;
    }
    cells
}

fn fill(counts: impl Iterator<Item = (u8, u128)>) -> Bytes128 {
    let mut rolls = counts.flat_map(|(roll, cells)| std::iter::repeat_n(roll, cells as usize));
    std::array::from_fn(|_| rolls.next().unwrap_or(NO_ROLL))
}

#[cfg(test)]
mod tests {
    use super::*;
    use num_rational::BigRational;

    #[test]
    fn every_pair_of_rolls_owns_seven_bytes() {
        let owned = |rolls| {
            (0..=255)
                .filter(|&byte| pair(&[1, 2, 3, 4, 5, 6], byte) == rolls)
                .count()
        };
        assert!((1..=6).all(|first| (1..=6).all(|second| owned([first, second]) == 7)));
        assert_eq!(owned([NO_ROLL; 2]), 256 - 36 * 7);
    }

    #[test]
    fn wide_dice_are_not_rounded() {
        let weights = [1001, 997, 1, 1009, 991, u128::from(u64::MAX >> 20)];
        let total = weights.iter().sum();
        let Cells::Wide {
            first,
            second,
            remainders,
        } = Cells::new((1..).zip(weights).collect())
        else {
            panic!("these weights do not fit a byte");
        };
        let ratio = |part: u128, whole: u128| BigRational::new(part.into(), whole.into());
        let share = |cells: &Bytes128, roll| {
            ratio(
                cells.iter().filter(|&&cell| cell == roll).count() as u128,
                128,
            )
        };
        let owed = remainders.iter().map(|(_, remainder)| remainder).sum();
        for (&(roll, remainder), weight) in remainders.iter().zip(weights) {
            let later = share(&second, roll) + share(&second, NO_ROLL) * ratio(remainder, owed);
            assert_eq!(
                share(&first, roll) + share(&first, NO_ROLL) * later,
                ratio(weight, total)
            );
        }
    }
}
