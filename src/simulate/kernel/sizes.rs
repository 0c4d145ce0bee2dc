//! Sets how many games are in flight, and how many rolls are drawn for them at a time.

// The games in flight when the lanes are queues. A seed's counts depend on this and the next two
// constants.
pub const LANES: usize = 512;
/// Steps between restarts of the lanes whose games have ended.
pub const STEPS_PER_BLOCK: usize = 4;
/// The games in flight when the lanes play seat by seat.
pub const ROW: usize = 64;

/// The rolls drawn at a time.
pub const BLOCK_BYTES: usize = STEPS_PER_BLOCK * LANES;

/// Bytes that start on a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Aligned<const N: usize>(pub [u8; N]);
