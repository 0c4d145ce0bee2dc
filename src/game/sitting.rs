//! One game in progress: whose turn it is, who is bumped, and when it ends.

use super::{Finish, Game, Roll, Step, Token};
use crate::error::Error;

/// The rolls after which a single game is given up as one that may never end.
pub const MAX_ROLLS: u64 = 100_000_000;

const NOBODY: u16 = u16::MAX;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Finished,
    Stuck,
    Capped,
}

/// A game from its first roll to its last. Seats count from 0 here.
#[derive(Clone)]
pub struct Sitting<'g> {
    game: &'g Game,
    pub squares: Vec<u32>,
    /// A bit for each seat that is neither home nor on a trap.
    rolling: Vec<u64>,
    /// With `bump`, the seat on each square. Only the start can hold more than one, and it is not tracked.
    occupant: Vec<u16>,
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

impl<'g> Sitting<'g> {
    pub fn new(game: &'g Game) -> Self {
        let start = game.board.rules.start;
        let mut sitting = Self {
            game,
            squares: vec![start; game.seats()],
            rolling: vec![0; game.seats().div_ceil(64)],
            occupant: if game.bumps() { vec![NOBODY; game.board.size as usize + 1] } else { Vec::new() },
            token: Token::on(start),
            seat: game.seats() - 1,
            round: 1,
            rolls: 0,
            finishers: Vec::new(),
            ending: None,
        };
        sitting.restart();
        sitting
    }

    /// Begins a new game, in a time that depends only on the seats that played in the last one.
    pub fn restart(&mut self) {
        let start = self.game.board.rules.start;
        for seat in 0..if self.round > 1 { self.squares.len() } else { self.seat + 1 } {
            if let Some(occupant) = self.occupant.get_mut(self.squares[seat] as usize) {
                *occupant = NOBODY;
            }
            self.send_to_start(seat);
        }
        self.finishers.clear();
        (self.token, self.seat, self.round, self.rolls) = (Token::on(start), 0, 1, 0);
        self.ending = self.game.is_trap(start).then_some(Ending::Stuck);
    }

    /// Plays the next roll. Returns what it did, and the seat that it bumped.
    #[inline(always)]
    pub fn play(&mut self, roll: Roll) -> (Step, Option<usize>) {
        let step = self.game.step(self.token, roll);
        let square = step.token.square;
        let bumped = if self.occupant.is_empty() { None } else { self.take_square(square) };
        self.rolls += 1;
        self.squares[self.seat] = square;
        self.token = step.token;
        if !step.again {
            if square == self.game.board.size || self.game.is_trap(square) {
                self.retire(square);
            }
            if self.ending.is_none() {
                self.pass_the_dice();
            }
        }
        (step, bumped)
    }

    /// The turns of all seats together, up to and including the present one.
    pub fn length(&self) -> u64 {
        let missed = self.finishers.iter().map(|&(seat, turns)| self.round - u64::from(seat > self.seat) - turns);
        (self.round - 1) * self.squares.len() as u64 + self.seat as u64 + 1 - missed.sum::<u64>()
    }

    /// The seats that took a place, from first to last.
    pub fn places(&self) -> impl Iterator<Item = usize> {
        let one_left = self.game.board.rules.finish == Finish::Last && self.finishers.len() + 1 == self.squares.len();
        let left = (one_left && !self.finishers.is_empty())
            .then(|| self.squares.iter().position(|&square| square != self.game.board.size));
        self.finishers.iter().map(|&(seat, _)| seat).chain(left.flatten())
    }

    fn send_to_start(&mut self, seat: usize) {
        self.squares[seat] = self.game.board.rules.start;
        self.rolling[seat / 64] |= 1 << (seat % 64);
    }

    /// Only a landing can find its square taken: a token that stays or goes back returns to a square of its own.
    #[inline(always)]
    fn take_square(&mut self, square: u32) -> Option<usize> {
        self.occupant[self.token.square as usize] = NOBODY;
        if square == self.game.board.rules.start || square == self.game.board.size {
            return None;
        }
        let other = std::mem::replace(&mut self.occupant[square as usize], self.seat as u16);
        (other != NOBODY).then(|| {
            self.send_to_start(other.into());
            other.into()
        })
    }

    fn retire(&mut self, square: u32) {
        self.rolling[self.seat / 64] &= !(1 << (self.seat % 64));
        if square == self.game.board.size {
            self.finishers.push((self.seat, self.round));
        }
        if self.finishers.len() == self.game.finishers_needed() || self.rolling.iter().all(|&seats| seats == 0) {
            self.end(Ending::Stuck);
        }
    }

    #[inline(always)]
    fn pass_the_dice(&mut self) {
        let mut next = self.seat + 1;
        loop {
            if next >= self.squares.len() {
                if Some(self.round) == self.game.board.rules.max_turns {
                    self.seat = self.squares.len() - 1;
                    return self.end(Ending::Capped);
                }
                (next, self.round) = (0, self.round + 1);
            }
            match self.rolling[next / 64] >> (next % 64) {
                later if later & 1 == 1 => break,
                0 => next = (next / 64 + 1) * 64,
                later => next += later.trailing_zeros() as usize,
            }
        }
        (self.seat, self.token) = (next, Token::on(self.squares[next]));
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
