//! One game in progress: whose turn it is, who is bumped, and when it ends.

use super::{Finish, Game, Roll, Step, Token};
use crate::error::Error;

/// The rolls after which a single game is given up as one that may never end.
pub const MAX_ROLLS: u64 = 100_000_000;

pub(super) const NOBODY: u16 = u16::MAX;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Finished,
    Stuck,
    Capped,
}

/// A seat's token, and the next seat that still rolls.
#[derive(Clone, Copy)]
pub(super) struct SeatState {
    pub square: u32,
    pub next: u32,
}

/// A game from its first roll to its last. Seats count from 0 here.
#[derive(Clone)]
pub struct GameState<'g> {
    game: &'g Game,
    /// The seats that are neither home nor on a trap make a ring, so that passing over the rest costs nothing.
    pub(super) seats: Vec<SeatState>,
    rolling: usize,
    /// With `bump`, the seat on each square. Only the start and the last can hold several, and they are left out.
    pub(super) occupant: Vec<u16>,
    /// The token of the seat whose turn it is.
    pub token: Token,
    pub seat: usize,
    /// That seat's turn, from 1.
    pub round: u64,
    pub rolls: u64,
    /// Who has finished, in order, each with the turns that they took.
    pub finishers: Vec<(usize, u64)>,
    pub ending: Option<Ending>,
}

impl<'g> GameState<'g> {
    pub fn new(game: &'g Game) -> Self {
        let mut state = Self {
            game,
            seats: vec![SeatState { square: 0, next: 0 }; game.seats()],
            rolling: 0,
            occupant: if game.bumps() { vec![NOBODY; game.board.size as usize + 1] } else { Vec::new() },
            token: Token::on(0),
            seat: 0,
            round: 2,
            rolls: 0,
            finishers: Vec::new(),
            ending: None,
        };
        state.restart();
        state
    }

    /// Begins a new game, in a time that depends only on the seats that played in the last one.
    pub fn restart(&mut self) {
        let (start, seats) = (self.game.board.rules.start, self.seats.len());
        for seat in (0..if self.round > 1 { seats } else { self.seat }).chain([self.seat, seats - 1]) {
            if let Some(occupant) = self.occupant.get_mut(self.seats[seat].square as usize) {
                *occupant = NOBODY;
            }
            self.seats[seat] = SeatState { square: start, next: if seat + 1 == seats { 0 } else { seat as u32 + 1 } };
        }
        self.finishers.clear();
        (self.token, self.seat, self.round, self.rolls, self.rolling) = (Token::on(start), 0, 1, 0, seats);
        self.ending = self.game.is_trap(start).then_some(Ending::Stuck);
    }

    /// Where each seat's token is.
    pub fn squares(&self) -> impl Iterator<Item = u32> + Clone {
        self.seats.iter().map(|seat| seat.square)
    }

    /// Plays the next roll. Returns what it did, and the seat that it bumped.
    #[inline]
    pub fn play(&mut self, roll: Roll) -> (Step, Option<usize>) {
        let step = self.game.step(self.token, roll);
        let bumped = if self.occupant.is_empty() { None } else { self.take_square(step.token.square) };
        (self.seats[self.seat].square, self.token) = (step.token.square, step.token);
        self.rolls += 1;
        if !step.again {
            self.end_turn();
        }
        (step, bumped)
    }

    /// The turns of all seats together, up to and including the present one.
    pub fn length(&self) -> u64 {
        let missed = self.finishers.iter().map(|&(seat, turns)| self.round - u64::from(seat > self.seat) - turns);
        (self.round - 1) * self.seats.len() as u64 + self.seat as u64 + 1 - missed.sum::<u64>()
    }

    /// The seats that took a place, from first to last.
    pub fn places(&self) -> impl Iterator<Item = usize> {
        let one_left = self.game.board.rules.finish == Finish::Last && self.finishers.len() + 1 == self.seats.len();
        let left = (one_left && !self.finishers.is_empty())
            .then(|| self.squares().position(|square| square != self.game.board.size));
        self.finishers.iter().map(|&(seat, _)| seat).chain(left.flatten())
    }

    /// The seat in the ring that comes last before this one, which need not be in it.
    fn before(&self, seat: usize) -> usize {
        let stops = &self.game.survey.stops;
        let backwards = (0..seat).rev().chain((seat + 1..self.seats.len()).rev());
        let mut rolling = backwards.filter(|&other| other == self.seat || !stops[self.seats[other].square as usize]);
        rolling.next().unwrap_or(seat)
    }

    /// Only a landing can find its square taken: a token that stays or goes back returns to a square of its own.
    fn take_square(&mut self, square: u32) -> Option<usize> {
        let start = self.game.board.rules.start;
        self.occupant[self.token.square as usize] = NOBODY;
        if square == start || square == self.game.board.size {
            return None;
        }
        let other = std::mem::replace(&mut self.occupant[square as usize], self.seat as u16);
        let other = (other != NOBODY).then_some(usize::from(other))?;
        self.seats[other].square = start;
        if self.game.is_trap(square) {
            let before = self.before(other);
            self.seats[other].next = std::mem::replace(&mut self.seats[before].next, other as u32);
            self.rolling += 1;
        }
        Some(other)
    }

    fn end_turn(&mut self) {
        let (square, next) = (self.token.square, self.seats[self.seat].next as usize);
        if self.game.survey.stops[square as usize] {
            self.finishers.extend((square == self.game.board.size).then_some((self.seat, self.round)));
            self.rolling -= 1;
            if self.finishers.len() == self.game.finishers_needed() || self.rolling == 0 {
                return self.end(Ending::Stuck);
            }
            let before = self.before(self.seat);
            self.seats[before].next = next as u32;
        }
        if next <= self.seat && Some(self.round) == self.game.board.rules.max_turns {
            self.seat = self.seats.len() - 1;
            return self.end(Ending::Capped);
        }
        self.round += u64::from(next <= self.seat);
        (self.seat, self.token) = (next, Token::on(self.seats[next].square));
    }

    fn end(&mut self, without_winner: Ending) {
        self.ending = Some(if self.finishers.is_empty() { without_winner } else { Ending::Finished });
    }
}

/// The error for a game that reached [`MAX_ROLLS`].
pub fn endless_game(game: &Game) -> Error {
    let (cause, remedy) = if game.bumps() {
        ("the players keep bumping each other back to the start", "use fewer players, --bump=false or --max-turns")
    } else {
        ("the last square is almost out of reach from part of the board", "set --max-turns, or use `sim exact`")
    };
    Error::refused(format!("one game reached 100,000,000 rolls: {cause}"), remedy)
}
