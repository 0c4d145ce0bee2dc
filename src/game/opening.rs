//! Holds the tokens and the order of play as they are when a game begins.

use super::Turn;
use super::table::{Table, Token};

#[derive(Clone, Copy, Debug)]
pub struct SeatState {
    pub token: Token,
    /// What takes a [packed](Turn::packed) turn from this seat to the next that still rolls. Those
    /// make a ring, so that passing over the rest costs nothing. It is 0 if the token is on the goal or
    /// resting on a trap.
    pub to_next: u32,
}

impl SeatState {
    pub fn rolls(self) -> bool {
        self.to_next != 0
    }
}

/// How every game begins.
#[derive(Clone, Debug)]
pub struct Opening {
    pub seats: Vec<SeatState>,
    pub rolling: usize,
    pub turn: Turn,
    pub token: Token,
    /// Each square that a token begins on, with its seat, unless they all begin on one.
    pub placed: Vec<(usize, u16)>,
}

impl Opening {
    /// `squares` has each seat's first square, and `stops` says of each square whether a token
    /// there rolls no more.
    pub fn new(table: &Table, squares: &[u32], stops: &[bool]) -> Self {
        let rolling: Vec<usize> = (0..squares.len())
            .filter(|&seat| !stops[squares[seat] as usize])
            .collect();
        let seat = |&square: &u32| SeatState {
            token: table.token(square),
            to_next: 0,
        };
        let mut seats: Vec<SeatState> = squares.iter().map(seat).collect();
        for (&seat, &next) in rolling.iter().zip(rolling.iter().cycle().skip(1)) {
            link(&mut seats, seat, next);
        }
        let first = rolling.first().copied().unwrap_or(0);
        let is_spread = squares.iter().any(|&square| square != squares[0]);
        let placed = if is_spread {
            squares
                .iter()
                .map(|&square| square as usize)
                .zip(0..)
                .collect()
        } else {
            Vec::new()
        };
        Self {
            token: seats[first].token,
            seats,
            placed,
            rolling: rolling.len(),
            turn: Turn {
                round: 1,
                seat: first,
            },
        }
    }
}

/// Makes `next` the seat that plays after `seat`.
pub fn link(seats: &mut [SeatState], seat: usize, next: usize) {
    let from = Turn { round: 0, seat };
    let to = Turn {
        round: u64::from(next <= seat),
        seat: next,
    };
    seats[seat].to_next = (to.packed() - from.packed()) as u32;
}
