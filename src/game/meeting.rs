//! What happens when a token ends its move where another stands. Every engine but the byte lanes
//! asks this, and so does the solver.

use super::table::{Effect, Step, Token};
use super::{Game, Rules};

/// The tokens of one game in progress.
pub trait Tokens {
    fn token(&self, seat: usize) -> Token;

    /// Puts a token on a square, where it has not landed and has nothing left to miss.
    fn displace(&mut self, seat: usize, square: u32);

    /// The seat that last came to a square. It may have moved on since. `None` if that is not
    /// kept, so that every seat has to be looked at.
    fn last_on(&mut self, square: u32) -> Option<&mut u16>;
}

impl Game {
    /// Whether tokens can affect each other.
    pub(crate) fn tokens_meet(&self) -> bool {
        let rules = &self.board().rules;
        (rules.bump || rules.swap || rules.block) && self.seats() > 1
    }

    /// Whether two tokens can come to share a square. A cancelled turn takes a token back to where it
    /// began, even if it has swapped another onto that square.
    pub(crate) fn tokens_can_share(&self) -> bool {
        self.board().rules.swap && self.table().has_cancels()
    }

    /// The square on which a roll with this effect meets any token that is there.
    #[inline]
    pub(crate) fn meeting_square(&self, effect: Effect) -> Option<u32> {
        let Effect::Lands(landing) = effect else {
            return None;
        };
        let square = u32::from(landing.to);
        let is_safe = square == self.board().rules.start || square == self.board().goal();
        (!is_safe).then_some(square)
    }

    /// Gives the square on which a token that has just rolled could meet another, or `u32::MAX`. The
    /// compiler can vectorise it.
    #[inline(always)]
    pub(crate) fn meeting_square_of(&self) -> impl Fn(Token) -> u32 + use<> {
        let square_of = self.table().moving_square();
        let safe = [self.board().rules.start, self.board().goal()];
        move |token| {
            let square = square_of(token);
            if (square == safe[0]) | (square == safe[1]) {
                u32::MAX
            } else {
                square
            }
        }
    }

    /// Gives the square to which a token goes when another comes to its own, from the square on which
    /// that one's roll began. `None` if it stays, and the other's move is undone.
    #[inline(always)]
    pub(crate) fn displacement(&self) -> impl Fn(u32) -> Option<u32> + use<> {
        let Rules {
            block, swap, start, ..
        } = self.board().rules;
        move |from| {
            if block {
                None
            } else if swap {
                Some(from)
            } else {
                Some(start)
            }
        }
    }

    /// Whether that square depends on where the mover came from.
    pub(crate) fn displacement_varies(&self) -> bool {
        self.board().rules.swap
    }

    /// Gives the token that another becomes when it is displaced, from the mover's token before its
    /// roll. The compiler can vectorise it.
    #[inline(always)]
    pub(crate) fn displaced_token(&self) -> impl Fn(Token) -> Token + use<> {
        let square_of = self.table().moving_square();
        let displacement = self.displacement();
        let token_on = self.table().token_on();
        move |mover| token_on(displacement(square_of(mover)).unwrap_or(0))
    }

    /// What is left of a step if another token blocks it, unless none can.
    pub(crate) fn blocked(&self, mover: Token, step: Step) -> Option<Step> {
        if !self.board().rules.block || !self.tokens_meet() {
            return None;
        }
        self.meeting_square(self.table().effect(step))?;
        Some(self.table().blocked(mover, step))
    }

    /// Deals with whoever is where a seat's step ends. Returns the step as it stands after that, and
    /// a seat that it met. The mover's own token is left for the caller to move.
    pub(crate) fn meet(
        &self,
        tokens: &mut impl Tokens,
        seat: usize,
        step: Step,
    ) -> (Step, Option<usize>) {
        let table = self.table();
        let Some(square) = self.meeting_square(table.effect(step)) else {
            return (step, None);
        };
        let candidates = match tokens.last_on(square) {
            Some(&mut last) => usize::from(last)..usize::from(last) + 1,
            None => 0..self.seats(),
        };
        let mover = tokens.token(seat);
        let mut met = None;
        for other in candidates {
            if other == seat || tokens.token(other).row() != square as usize {
                continue;
            }
            met = Some(other);
            let Some(to) = self.displacement()(table.square(mover)) else {
                return (table.blocked(mover, step), met);
            };
            tokens.displace(other, to);
            note_arrival(tokens, other, to);
        }
        note_arrival(tokens, seat, square);
        (step, met)
    }
}

fn note_arrival(tokens: &mut impl Tokens, seat: usize, square: u32) {
    if let Some(last) = tokens.last_on(square) {
        *last = seat as u16;
    }
}
