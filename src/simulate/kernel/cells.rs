//! Decides which roll a random byte stands for. Every roll keeps exactly its chance: bytes left
//! over mean no roll at all.

/// The roll in each of the 128 cells that seven random bits can pick.
type Rolls = [u8; 128];

/// A step in which the lane does nothing.
pub const NO_ROLL: u8 = 0;

pub enum Cells {
    /// Six equally likely cells, as on the usual die. A byte gives two rolls, by [`pair`].
    Six([u8; 6]),
    /// Seven bits pick a cell. Each roll owns whole cells in proportion to its chance, and the rest
    /// hold `NO_ROLL`.
    Narrow(Rolls),
    /// The chances do not fit 128 cells. A second byte shares out the spare cells of the first, and
    /// an exact draw those of the second.
    Wide {
        first: Rolls,
        second: Rolls,
        remainders: Vec<(u8, u128)>,
    },
}

impl Cells {
    pub fn new(mut weights: Vec<(u8, u128)>) -> Self {
        let total: u128 = weights.iter().map(|(_, weight)| weight).sum();

        if 6 % total == 0 {
            let cells = fill(&weights, |weight| weight * (6 / total));
            return Self::Six(std::array::from_fn(|cell| cells[cell]));
        }
        if total <= 128 {
            return Self::Narrow(fill(&weights, |weight| weight * (128 / total)));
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

/// Two independent rolls from a byte.
///
/// A d6 is a d3 and a coin. Bits 1 to 6 give two d3s, since 63 is 7 × 9 and the value 63 is
/// rejected. Bits 0 and 7 are the coins.
pub fn pair(cells: &[u8; 6], byte: u8) -> [u8; 2] {
    let middle = byte >> 1 & 63;
    if middle == 63 {
        return [NO_ROLL; 2];
    }
    let first_d3 = middle % 3;
    let second_d3 = middle % 9 / 3;
    let low_coin = byte & 1;
    let high_coin = byte >> 7;
    [2 * first_d3 + low_coin, 2 * second_d3 + high_coin].map(|cell| cells[usize::from(cell)])
}

/// Gives each roll the whole cells that its weight is worth, and leaves in `weights` what it is
/// still owed.
fn share_out(weights: &mut [(u8, u128)]) -> Rolls {
    let total: u128 = weights.iter().map(|(_, weight)| weight).sum();
    let cells = fill(weights, |weight| weight * 128 / total);
    for (_, weight) in weights.iter_mut() {
        *weight = *weight * 128 % total;
    }
    cells
}

/// Gives each roll as many cells as `cells_for` makes of its weight. The rest hold no roll.
fn fill(weights: &[(u8, u128)], cells_for: impl Fn(u128) -> u128) -> Rolls {
    let mut rolls = weights
        .iter()
        .flat_map(|&(roll, weight)| std::iter::repeat_n(roll, cells_for(weight) as usize));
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
        let share = |cells: &Rolls, roll| {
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
