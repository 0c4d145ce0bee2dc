//! Takes snakes and ladders and counts the hits, which is most of the work of a roll. [`Direct`]
//! looks a landing up in the whole jump table, and `Hashed` in small hash tables.

mod direct;
mod hashed;
mod plan;
mod squares;

pub use direct::Direct;
#[cfg(any(
    target_arch = "x86_64",
    target_arch = "aarch64",
    target_feature = "simd128"
))]
pub use hashed::Hashed;
pub use plan::{HashPlan, LaneJump};
pub use squares::Squares;

use super::lane_game::LaneGame;

/// A way to take a board's jumps and count their hits, in registers of the type `V`.
pub trait Jumps<V> {
    /// What a block needs of this, in a form that the compiler can keep in registers.
    type Block<'r>: ApplyJumps<V>
    where
        Self: 'r;

    fn new(game: &LaneGame) -> Self;
    /// Whether [`ApplyJumps::take`] must be told that the board may be large.
    fn is_large(game: &LaneGame) -> bool;
    fn begin_block(&mut self) -> Self::Block<'_>;
    /// Every slot of the block must have been used.
    fn end_block(&mut self);
    /// The landings on the start of each of the game's jumps.
    fn finish(&mut self, game: &LaneGame) -> Vec<u64>;
}

pub trait ApplyJumps<V> {
    /// Where tokens end up that land at these distances from the last square. A lane that does not
    /// land must hold a distance at which no jump starts. `slot` is the place of its roll in the
    /// block. With `may_be_large` false, the caller promises that [`Jumps::is_large`] is false, and
    /// the code for large boards is compiled out.
    fn take(&mut self, landing: V, slot: usize, may_be_large: bool) -> V;
}
