//! What happens when a token ends its move where another stands. Every engine but the byte lanes
//! asks this, and so does the solver.

use super::Game;
use super::table::{Effect, Step, Token};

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
        self.board().rules.bump && self.seats() > 1
    }

    /// The square on which a roll with this effect meets any token that is there.
    #[inline]
    fn meeting_square(&self, effect: Effect) -> Option<u32> {
        let Effect::Lands(landing) = effect else {
            return None;
        };
        let square = u32::from(landing.to);
        let is_safe = square == self.board().rules.start || square == self.board().size;
        (!is_safe).then_some(square)
    }

    /// Gives the square on which a token that has just rolled could meet another, or `u32::MAX`. The
    /// compiler can vectorise it.
    #[inline(always)]
    pub(crate) fn meeting_square_of(&self) -> impl Fn(Token) -> u32 + use<> {
        let square_of = self.table().moving_square();
        let safe = [self.board().rules.start, self.board().size];
        move |token| {
            let square = square_of(token);
            if (square == safe[0]) | (square == safe[1]) {
                u32::MAX
            } else {
                square
            }
        }
    }

    /// Where a token goes when another comes to its square.
    pub(crate) fn displaced_to(&self) -> u32 {
        self.board().rules.start
    }

    /// Gives the token that [`Self::displaced_to`] makes of another, from the mover's token before its
    /// roll. The compiler can vectorise it.
    #[inline(always)]
    pub(crate) fn displaced_token(&self) -> impl Fn(Token) -> Token + use<> {
        let on_the_start = self.table().token(self.displaced_to());
        move |_| on_the_start
    }

    /// Deals with whoever is where a seat's step ends. Returns the step as it stands after that, and
    /// the seat that it met. The mover's own token is left for the caller to move.
    pub(crate) fn meet(
        &self,
        tokens: &mut impl Tokens,
        seat: usize,
        step: Step,
    ) -> (Step, Option<usize>) {
        let Some(square) = self.meeting_square(self.table().effect(step)) else {
            return (step, None);
        };
        let candidates = match tokens.last_on(square) {
            Some(last) => {
                let other = usize::from(std::mem::replace(last, seat as u16));
                other..other + 1
            }
            None => 0..self.seats(),
        };
        let mut met = None;
        for other in candidates {
            if other != seat && tokens.token(other).row() == square as usize {
                tokens.displace(other, self.displaced_to());
                met = Some(other);
            }
        }
        (step, met)
    }
}
