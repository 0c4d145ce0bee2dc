//! The obvious programs that `sim` is measured against.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use snakesim::Board;

fn jump_table(board: &Board) -> [u8; 101] {
    let mut table = std::array::from_fn(|square| square as u8);
    for jump in board.snakes.iter().chain(&board.ladders) {
        table[jump.from as usize] = jump.to as u8;
    }
    table
}

/// The plain loop: one game at a time, with a histogram of turns and the hits on every square.
/// Returns the rolls.
pub fn plain_loop(board: &Board, games: u64) -> u64 {
    let table = std::hint::black_box(jump_table(board));
    let mut generator = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut hits = [0u64; 101];
    let mut histogram = vec![0u64; 1024];
    for _ in 0..games {
        let mut square = 0;
        let mut turns = 0;
        while square != 100 {
            let next = square + generator.random_range(1..=6u32) as usize;
            turns += 1;
            if next <= 100 {
                square = usize::from(table[next]);
                hits[next] += u64::from(square != next);
            }
        }
        if turns >= histogram.len() {
            histogram.resize(turns + 1, 0);
        }
        histogram[turns] += 1;
    }
    std::hint::black_box(hits);
    (0..)
        .zip(histogram)
        .map(|(turns, games)| turns * games)
        .sum()
}

/// The mean by Gaussian elimination of the dense system (I - Q) t = 1, where Q holds the chance of
/// each move. I - Q is diagonally dominant, so no rows need to be exchanged.
pub fn dense_mean(board: &Board) -> f64 {
    const SIZE: usize = 100;
    let table = jump_table(board);
    // The last column is the right-hand side.
    let mut rows = vec![[0.0; SIZE + 1]; SIZE];
    for (square, row) in rows.iter_mut().enumerate() {
        row[square] = 1.0;
        row[SIZE] = 1.0;
        for next in square + 1..=square + 6 {
            let to = table.get(next).map_or(square, |&to| to.into());
            if to < SIZE {
                row[to] -= 1.0 / 6.0;
            }
        }
    }
    // Eliminating the last square first leaves square 0 alone in its row.
    for square in (1..SIZE).rev() {
        let pivot = rows[square];
        for row in &mut rows[..square] {
            let factor = row[square] / pivot[square];
            for column in 0..square {
                row[column] -= factor * pivot[column];
            }
            row[SIZE] -= factor * pivot[SIZE];
        }
    }
    rows[0][SIZE] / rows[0][0]
}
