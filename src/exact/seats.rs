//! Tokens that never meet are independent, so a table of them is a product of copies of one.

use crate::game::Game;

/// The chances for one token after some turn.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moment {
    /// It finished in that very turn.
    pub finishing: f64,
    pub finished: f64,
    pub trapped: f64,
    pub playing: f64,
}

impl Moment {
    pub fn unfinished(self) -> f64 {
        self.trapped + self.playing
    }

    /// From whichever of the two complements has kept its digits.
    fn log_unfinished(self) -> f64 {
        if self.finished < 0.5 { (-self.finished).ln_1p() } else { self.unfinished().max(f64::MIN_POSITIVE).ln() }
    }
}

/// In what follows, `before` and `after` are one turn apart. When a seat plays, those ahead of it have had that
/// turn and those behind it have not.
#[derive(Clone, Copy)]
pub struct Seats {
    pub count: usize,
    /// Play goes on after the first finish.
    pub play_on: bool,
}

impl Seats {
    pub fn of(game: &Game) -> Self {
        Self { count: game.seats(), play_on: game.finishers_needed() > 1 }
    }

    /// The chance that someone has won when only the first `played` seats have had the turn.
    pub fn won_within(self, before: Moment, after: Moment, played: usize) -> f64 {
        -(played as f64 * after.log_unfinished() + (self.count - played) as f64 * before.log_unfinished()).exp_m1()
    }

    pub fn won_by(self, now: Moment) -> f64 {
        self.won_within(now, now, self.count)
    }

    /// The chance that this seat, from 0, wins in this turn.
    pub fn winning(self, before: Moment, after: Moment, seat: usize) -> f64 {
        after.finishing * self.others(before.unfinished(), after.unfinished(), seat)
    }

    /// Summed over the seats, the chance that the others have not ended the game when it comes to that seat.
    pub fn rolling(self, before: Moment, after: Moment) -> f64 {
        let over_seats = |chance: fn(Moment) -> f64| {
            (0..self.count).map(|seat| self.others(chance(before), chance(after), seat)).sum::<f64>()
        };
        if self.play_on {
            over_seats(|token| token.finished + token.unfinished()) - over_seats(|token| token.finished)
        } else {
            over_seats(Moment::unfinished)
        }
    }

    /// The chance that nobody has finished and someone is still in play.
    pub fn undecided(self, now: Moment) -> f64 {
        let (count, playing) = (self.count as f64, now.playing / now.unfinished().max(f64::MIN_POSITIVE));
        now.unfinished().powi(self.count as i32) * -(count * (-playing).ln_1p()).exp_m1()
    }

    /// The chance that the game goes on.
    pub fn going_on(self, now: Moment) -> f64 {
        if !self.play_on {
            return self.undecided(now);
        }
        let one_left = self.count as f64 * now.playing * now.finished.powi(self.count as i32 - 1);
        1.0 - (1.0 - now.playing).powi(self.count as i32) - one_left
    }

    /// How many times faster than one token's chances those of the whole table can be changing.
    pub fn steepness(self, now: Moment) -> f64 {
        1.0 + self.count as f64 * now.playing / if self.play_on { 1.0 } else { now.unfinished() }
    }

    /// Calls `each` with every seat and, for each number of other tokens, the chance that so many finish before it.
    pub fn ahead(self, before: Moment, after: Moment, mut each: impl FnMut(usize, &[f64])) {
        // The chances are the coefficients of a product of (unfinished + finished·x), one factor for each other seat.
        let mut ahead = vec![1.0];
        (1..self.count).for_each(|_| multiply(&mut ahead, before));
        for seat in 0..self.count {
            each(seat, &ahead);
            multiply(&mut ahead, after);
            divide(&mut ahead, before);
        }
    }

    fn others(self, before: f64, after: f64, seat: usize) -> f64 {
        after.powi(seat as i32) * before.powi((self.count - 1 - seat) as i32)
    }
}

fn multiply(coefficients: &mut Vec<f64>, token: Moment) {
    let mut lower = 0.0;
    coefficients.push(0.0);
    for coefficient in coefficients {
        (*coefficient, lower) = (flushed(*coefficient * token.unfinished() + lower * token.finished), *coefficient);
    }
}

/// Divides from the end at which errors shrink.
fn divide(coefficients: &mut Vec<f64>, token: Moment) {
    let mut neighbour = 0.0;
    let mut step = |coefficient: &mut f64, larger: f64, smaller: f64| {
        neighbour = flushed((*coefficient - neighbour * smaller) / larger);
        *coefficient = neighbour;
    };
    if token.finished < 0.5 {
        coefficients.pop();
        coefficients.iter_mut().for_each(|coefficient| step(coefficient, token.unfinished(), token.finished));
    } else {
        coefficients.remove(0);
        coefficients.iter_mut().rev().for_each(|coefficient| step(coefficient, token.finished, token.unfinished()));
    }
}

fn flushed(chance: f64) -> f64 {
    if chance < 1e-150 { 0.0 } else { chance }
}
