//! Makes a batch's random draws, a pass at a time.

use super::moves::Moves;
use crate::game::Game;
use crate::simulate::batch::Batch;
use crate::simulate::kernel::{Aligned, BLOCK_BYTES, Kernel, Source};
use crate::simulate::sampler::{DRAWN, FairDraws};
use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;

/// The draws in a block of random bytes.
const IN_A_BLOCK: usize = BLOCK_BYTES / 2;
/// The blocks, or the sampler's fills, that are drawn at a time.
const AT_A_TIME: usize = 16;

pub struct Draws<'a> {
    buffer: Vec<u32>,
    used: usize,
    /// `None` if the draws were given.
    dice: Option<Dice<'a>>,
}

struct Dice<'a> {
    game: &'a Game,
    moves: &'a Moves,
    kernel: Kernel,
    source: Source,
}

impl<'a> Draws<'a> {
    pub fn new(moves: &'a Moves, batch: Batch<'a>, kernel: Kernel) -> Self {
        let length = AT_A_TIME
            * if moves.sampler.fair().is_some() || moves.cells.is_some() {
                IN_A_BLOCK
            } else {
                2 * DRAWN
            };
        Self {
            buffer: vec![0; length],
            used: length,
            dice: Some(Dice {
                game: batch.game,
                moves,
                kernel,
                source: Source::new(batch.generators()),
            }),
        }
    }

    /// These draws and no others. There must be enough.
    pub fn given(draws: Vec<u32>) -> Self {
        Self {
            buffer: draws,
            used: 0,
            dice: None,
        }
    }

    /// The next draws. If the buffer has too few, those are dropped unseen, which biases nothing.
    #[inline]
    pub fn take(&mut self, count: usize) -> &[u32] {
        if self.used + count > self.buffer.len()
            && let Some(dice) = &mut self.dice
        {
            dice.fill(&mut self.buffer);
            self.used = 0;
        }
        self.used += count;
        &self.buffer[self.used - count..self.used]
    }
}

impl Dice<'_> {
    #[inline(never)]
    fn fill(&mut self, draws: &mut [u32]) {
        let Moves { sampler, cells, .. } = self.moves;
        if sampler.fair().is_none() && cells.is_none() {
            for draws in draws.as_chunks_mut().0 {
                sampler.fill(self.game, &mut self.source.spare, draws);
            }
            return;
        }
        let mut bytes = Aligned([0; BLOCK_BYTES]);
        for draws in draws.as_chunks_mut().0 {
            self.kernel.fill(&mut self.source, &mut bytes);
            let spare = &mut self.source.spare;
            self.kernel.vectorised(
                #[inline(always)]
                || {
                    if let Some(fair) = sampler.fair() {
                        draw_fairly(fair, bytes.0.as_chunks_mut().0, spare, draws);
                    } else if let Some(cells) = cells {
                        cells.draw(&bytes.0, spare, draws);
                    }
                },
            );
        }
    }
}

/// Lemire's method, on 16 bits: the high half of a random number times `count` is a fair number
/// below `count`, unless the low half is one of the few that are left over.
#[inline(always)]
fn draw_fairly(
    fair: &FairDraws,
    numbers: &mut [[u8; 2]],
    spare: &mut Xoshiro256PlusPlus,
    draws: &mut [u32; IN_A_BLOCK],
) {
    let FairDraws { first, count, .. } = *fair;
    let left_over = count.wrapping_neg() % count;
    let is_left_over = |number: [u8; 2]| u16::from_le_bytes(number).wrapping_mul(count) < left_over;
    for chunk in numbers.as_chunks_mut::<64>().0 {
        if chunk
            .iter()
            .fold(false, |any, &number| any | is_left_over(number))
        {
            for number in chunk {
                while is_left_over(*number) {
                    *number = (spare.next_u64() as u16).to_le_bytes();
                }
            }
        }
    }
    for (draw, &number) in draws.iter_mut().zip(&*numbers) {
        *draw = first + ((u32::from(u16::from_le_bytes(number)) * u32::from(count)) >> 16);
    }
    for &(from, gap) in &fair.gaps {
        for draw in draws.iter_mut() {
            *draw += if *draw >= from { gap } else { 0 };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simulate::batch::Generators;

    /// Every 16-bit number once: those that are not drawn again give each draw equally often.
    #[test]
    fn each_draw_owns_as_many_numbers_as_any_other() {
        let fair = FairDraws {
            first: 3,
            count: 1000,
            gaps: vec![(10, 5)],
        };
        let mut spare = Generators::new(1, 0).next_generator();
        let all: Vec<[u8; 2]> = (0..=u16::MAX).map(u16::to_le_bytes).collect();
        let mut owned = vec![0; 1008];
        for given in all.chunks(IN_A_BLOCK) {
            let mut numbers = given.to_vec();
            let mut draws = [0; IN_A_BLOCK];
            draw_fairly(&fair, &mut numbers, &mut spare, &mut draws);
            for ((given, number), draw) in given.iter().zip(numbers).zip(draws) {
                owned[draw as usize] += u32::from(*given == number);
            }
        }
        for (draw, &numbers) in owned.iter().enumerate() {
            let is_possible = draw >= 3 && !(10..15).contains(&draw);
            assert_eq!(numbers, if is_possible { 65 } else { 0 }, "{draw}");
        }
    }
}
