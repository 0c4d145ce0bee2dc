//! One game in progress: whose turn it is, and when it ends. What a roll does is in
//! the table.

use super::meeting::Tokens;
use super::opening::{SeatState, link};
use super::table::{Offset, Step, Token};
use super::{Ending, Finish, Finishes, Game, Turn};

/// A game from its first roll to its last.
#[derive(Clone, Debug)]
pub struct GameState<'g> {
    pub game: &'g Game,
    pub seats: Vec<SeatState>,
    /// How many seats are in the ring.
    rolling: usize,
    /// If tokens meet, the seat that last landed on each square. It may have moved on since.
    pub last_on: Vec<u16>,
    /// The turn being played; or once the game has ended, its last.
    pub turn: Turn,
    /// What the token that is to roll was when its turn began.
    pub origin: Token,
    pub finishes: Finishes,
    pub ending: Option<Ending>,
    /// It ended because every seat had had `max_turns` turns, with or without a winner.
    pub out_of_turns: bool,
}

impl<'g> GameState<'g> {
    pub fn new(game: &'g Game) -> Self {
        let mut state = Self {
            game,
            seats: game.opening.seats.clone(),
            rolling: 0,
            last_on: if game.tokens_meet() && !game.tokens_can_share() {
                vec![0; game.board.size as usize + 2]
            } else {
                Vec::new()
            },
            turn: game.opening.turn,
            origin: Token(0),
            finishes: Finishes::default(),
            ending: None,
            out_of_turns: false,
        };
        state.restart();
        state
    }

    /// Begins a new game.
    #[inline(always)]
    pub fn restart(&mut self) {
        let opening = &self.game.opening;
        match (&mut self.seats[..], &opening.seats[..]) {
            // One seat is not worth a call to copy it.
            ([seat], [first]) => *seat = *first,
            (seats, first) => seats.copy_from_slice(first),
        }
        for &(square, seat) in if self.last_on.is_empty() {
            &[]
        } else {
            &opening.placed[..]
        } {
            self.last_on[square] = seat;
        }
        self.rolling = opening.rolling;
        self.turn = opening.turn;
        self.origin = opening.token;
        self.finishes.0.clear();
        self.ending = (opening.rolling == 0).then_some(Ending::Stuck);
        self.out_of_turns = false;
    }

    /// Where each seat's token is.
    pub fn squares(&self) -> impl Iterator<Item = u32> + Clone {
        self.seats
            .iter()
            .map(|seat| self.game.table.square(seat.token))
    }

    /// The token that is to roll.
    #[inline]
    pub fn token(&self) -> Token {
        self.seats[self.turn.seat].token
    }

    /// Where that token is.
    #[inline]
    pub fn square(&self) -> u32 {
        self.game.table.square(self.token())
    }

    /// Plays the next roll, or passes a turn that is to be missed. Returns what it did, and the
    /// seat that it met.
    #[inline(always)]
    pub fn play(&mut self, roll: Offset) -> (Step, Option<usize>) {
        let table = &self.game.table;
        let seat = self.turn.seat;
        let step = table.step(self.seats[seat].token, self.origin, roll);
        let game = self.game;
        let (step, met) = if game.tokens_meet() {
            game.meet(self, seat, step)
        } else {
            (step, None)
        };
        self.seats[seat].token = step.token;
        if !step.again {
            self.end_turn();
        }
        (step, met)
    }

    /// The turns of all seats together, up to and including the present one.
    #[inline]
    pub fn length(&self) -> u64 {
        self.finishes.length(self.seats.len(), self.turn)
    }

    /// The seats that took a place, from first to last.
    pub fn places(&self) -> impl Iterator<Item = usize> {
        let plays_on = self.game.board.rules.finish == Finish::Last;
        self.finishes
            .places(self.seats.len())
            .take(if plays_on { self.seats.len() } else { 1 })
    }

    #[inline(always)]
    fn end_turn(&mut self) {
        let square = self.square();
        let Turn { round, seat } = self.turn;
        let next = turn_after(&self.seats, self.turn);
        if self.game.stops(square) {
            if square == self.game.board.goal() {
                self.finishes.0.push(self.turn);
            }
            if self.finishes.0.len() == self.game.finishers_needed() || self.rolling == 1 {
                self.ending = Some(self.finishes.ending(Ending::Stuck));
                return;
            }
            self.set_rolling(seat, false);
        }
        if next.round > round && Some(round) == self.game.board.rules.max_turns {
            self.turn.seat = self.seats.len() - 1;
            self.ending = Some(self.finishes.ending(Ending::Capped));
            self.out_of_turns = true;
        } else {
            self.turn = next;
            self.origin = self.seats[next.seat].token;
        }
    }

    /// Puts a seat into the ring, or takes it out. Some other seat must be in it.
    fn set_rolling(&mut self, seat: usize, rolls: bool) {
        if self.seats[seat].rolls() == rolls {
            return;
        }
        let mut backwards = (0..seat).rev().chain((seat + 1..self.seats.len()).rev());
        let before = backwards
            .find(|&other| self.seats[other].rolls())
            .unwrap_or(seat);
        let after = turn_after(
            &self.seats,
            Turn {
                round: 0,
                seat: if rolls { before } else { seat },
            },
        )
        .seat;
        if rolls {
            link(&mut self.seats, seat, after);
            link(&mut self.seats, before, seat);
            self.rolling += 1;
        } else {
            link(&mut self.seats, before, after);
            self.seats[seat].to_next = 0;
            self.rolling -= 1;
        }
    }
}

#[inline(always)]
fn turn_after(seats: &[SeatState], turn: Turn) -> Turn {
    Turn::unpacked(turn.packed() + u64::from(seats[turn.seat].to_next))
}

impl Tokens for GameState<'_> {
    fn token(&self, seat: usize) -> Token {
        self.seats[seat].token
    }

    fn displace(&mut self, seat: usize, square: u32) {
        self.seats[seat].token = self.game.table.token(square);
        self.set_rolling(seat, !self.game.stops(square));
    }

    fn last_on(&mut self, square: u32) -> Option<&mut u16> {
        self.last_on.get_mut(square as usize)
    }
}
