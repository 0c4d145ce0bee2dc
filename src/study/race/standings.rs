//! Compares the tokens' squares in each of the general engine's lanes, round after round.
//!
//! Squares and seats fit 16 bits, so that a vector holds twice as many of them as of tokens.

use crate::game::{Game, Token};
use crate::simulate::general::{LANES, Played, Row, padded};

/// In place of a seat, which is counted from 1 here.
const NOBODY: i16 = 0;

pub struct Standings {
    seats: Vec<Seat>,
    /// The two best squares at the latest standing, and the first seat on the best.
    front: Row<i16>,
    second: Row<i16>,
    in_front: Row<i16>,
    leader: Row<i16>,
    lead_changes: Row<u32>,
    first_to_halfway: Row<i16>,
    opening_leader: i16,
    opening_deficits: Vec<i16>,
}

#[derive(Clone)]
struct Seat {
    squares: Row<i16>,
    /// The most squares that it has been behind at a standing.
    deficits: Row<i16>,
}

impl Seat {
    #[inline(always)]
    fn place(&mut self, game: &Game, tokens: &Row<Token>, lanes: usize) {
        let square_of = game.table().resting_square();
        for lane in 0..padded(lanes) {
            self.squares[lane] = square_of(tokens[lane]) as i16;
        }
    }
}

impl Standings {
    /// With the standing at the outset in every lane.
    pub fn new(game: &Game) -> Self {
        let seat = Seat {
            squares: Row::of(0),
            deficits: Row::of(0),
        };
        let mut standings = Self {
            seats: vec![seat; game.seats()],
            front: Row::of(0),
            second: Row::of(0),
            in_front: Row::of(NOBODY),
            leader: Row::of(NOBODY),
            opening_leader: NOBODY,
            opening_deficits: Vec::new(),
            lead_changes: Row::of(0),
            first_to_halfway: Row::of(NOBODY),
        };
        for (seat, square) in standings.seats.iter_mut().zip(game.board().openings()) {
            seat.place(game, &Row::of(game.table().token(square)), LANES);
        }
        standings.compare(game, LANES);
        standings.opening_leader = standings.leader[0];
        standings.opening_deficits = standings
            .seats
            .iter()
            .map(|seat| seat.deficits[0])
            .collect();
        standings
    }

    #[inline(always)]
    pub fn end_turn(&mut self, game: &Game, turn: Played) {
        let halfway = game.board().goal().div_ceil(2) as i16;
        let seat = &mut self.seats[turn.seat];
        seat.place(game, turn.after, turn.lanes);
        for lane in 0..padded(turn.lanes) {
            let first = self.first_to_halfway[lane];
            let is_first = (first == NOBODY) & (seat.squares[lane] >= halfway);
            self.first_to_halfway[lane] = first + (turn.seat as i16 + 1) * i16::from(is_first);
        }
    }

    #[inline(always)]
    pub fn end_round(&mut self, game: &Game, tokens: &[Row<Token>], lanes: usize) {
        // Only a meeting moves a token after its turn.
        if game.tokens_meet() {
            for (seat, tokens) in self.seats.iter_mut().zip(tokens) {
                seat.place(game, tokens, lanes);
            }
        }
        self.compare(game, lanes);
    }

    #[inline(always)]
    fn compare(&mut self, game: &Game, lanes: usize) {
        let lanes = padded(lanes);
        // A token past the goal is ranked as one on the square before it.
        if game.board().goal() < game.board().size {
            let goal = game.board().goal() as i16;
            for seat in &mut self.seats {
                for square in &mut seat.squares[..lanes] {
                    *square = goal.min(*square) - i16::from(*square > goal);
                }
            }
        }
        self.front = self.seats[0].squares;
        self.second.fill(0);
        self.in_front.fill(1);
        for (number, seat) in (2..).zip(&self.seats[1..]) {
            for lane in 0..lanes {
                let square = seat.squares[lane];
                let front = self.front[lane];
                self.in_front[lane] = self.in_front[lane].max(number * i16::from(square > front));
                self.second[lane] = self.second[lane].max(front.min(square));
                self.front[lane] = front.max(square);
            }
        }
        for seat in &mut self.seats {
            for lane in 0..lanes {
                let deficit = self.front[lane] - seat.squares[lane];
                seat.deficits[lane] = seat.deficits[lane].max(deficit);
            }
        }
        for lane in 0..lanes {
            let before = self.leader[lane];
            let is_alone = self.front[lane] > self.second[lane];
            let in_front = self.in_front[lane];
            let leader = if is_alone { in_front } else { before };
            self.leader[lane] = leader;
            self.lead_changes[lane] += u32::from((before != NOBODY) & (before != leader));
        }
    }

    pub fn lead_changes(&self, lane: usize) -> u32 {
        self.lead_changes[lane]
    }

    pub fn was_first_to_halfway(&self, lane: usize, seat: usize) -> bool {
        self.first_to_halfway[lane] as usize == seat + 1
    }

    pub fn worst_deficit(&self, lane: usize, seat: usize) -> u32 {
        self.seats[seat].deficits[lane] as u32
    }

    /// How far the second was behind at the latest standing.
    pub fn margin(&self, lane: usize) -> u32 {
        (self.front[lane] - self.second[lane]) as u32
    }

    #[inline(always)]
    pub fn begin_game(&mut self, lane: usize) {
        for (seat, &deficit) in self.seats.iter_mut().zip(&self.opening_deficits) {
            seat.deficits[lane] = deficit;
        }
        self.leader[lane] = self.opening_leader;
        self.lead_changes[lane] = 0;
        self.first_to_halfway[lane] = NOBODY;
    }

    pub fn change_lane(&mut self, from: usize, to: usize) {
        for seat in &mut self.seats {
            seat.deficits[to] = seat.deficits[from];
        }
        self.leader[to] = self.leader[from];
        self.lead_changes[to] = self.lead_changes[from];
        self.first_to_halfway[to] = self.first_to_halfway[from];
    }
}
