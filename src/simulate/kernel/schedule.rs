//! Names the two ways in which the lanes take turns, and the entry to both.

use super::lane_game::LaneGame;
use super::rolls::{BlockOfBytes, Source};
use super::vector::Vector;
use super::{queue_batch, seat_by_seat};
use crate::error::Result;
use crate::simulate::batch::Batch;
use crate::simulate::tally::Tally;

/// How the lanes take turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Schedule {
    Queues,
    SeatBySeat,
}

/// What is compiled for one processor's instructions.
pub struct Entry {
    pub play: fn(Schedule, &LaneGame, Batch) -> Result<Tally>,
    pub fill: fn(&mut Source, &mut BlockOfBytes),
}

impl Entry {
    pub fn of<V: Vector>() -> Self {
        Self {
            play: play::<V>,
            fill: Source::fill::<V>,
        }
    }
}

fn play<V: Vector>(schedule: Schedule, game: &LaneGame, batch: Batch) -> Result<Tally> {
    match schedule {
        Schedule::Queues => queue_batch::play::<V>(game, batch),
        Schedule::SeatBySeat => seat_by_seat::play::<V>(game, batch),
    }
}
