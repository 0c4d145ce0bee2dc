//! What has become of one token by each turn.
//!
//! The chain is stepped turn by turn until the spread of the token over the board stops changing shape. From then
//! on the same share leaves play in every turn, and any later turn, even the 10^15th, has a closed form.

use super::budget::{Budget, too_much_work};
use super::chain::Kind;
use super::seats::{Moment, Seats};
use super::single_token::SingleToken;
use crate::error::Result;

/// The most turns stepped through, which bounds the memory.
const MAX_STEPS: usize = 4_000_000;
/// The work spent on the quantiles of a lone token, whose other figures do not need them.
const LONE_PATIENCE: usize = 8_000_000_000;

pub struct Timeline {
    /// Index 0 is before the first turn.
    moments: Vec<Moment>,
    tail: Option<Tail>,
    cap: f64,
    /// The turns that matter, each with the number of turns that it stands for.
    pub samples: Vec<(f64, f64)>,
    /// The last turn that they cover.
    pub horizon: f64,
    /// The rolls made at each node by all seats in a game.
    pub visits: Vec<f64>,
    /// Nothing is known past the horizon.
    pub cut_short: bool,
}

/// The shares of the tokens in play that finish and that stick in each turn.
#[derive(Clone, Copy)]
struct Tail {
    finishing: f64,
    sticking: f64,
}

impl Tail {
    fn hazard(self) -> f64 {
        self.finishing + self.sticking
    }
}

impl Timeline {
    pub fn new(lone: &SingleToken, seats: Seats, budget: &mut Budget) -> Result<Self> {
        let chain = lone.chain;
        let cap = chain.game.board().rules.max_turns.map_or(f64::INFINITY, |cap| cap as f64);
        let turns_left = lone.turns_left();
        let longest_wait = turns_left.iter().fold(0.0, |most: f64, &turns| most.max(turns)).min(cap).min(1e140);
        // No token in play expects more than `longest_wait` further turns, nor more than twice its square in their
        // square. So this bounds what later turns can add to any sum taken, relative to the games won so far.
        let negligible = |turn: f64, now: Moment| {
            now.playing * seats.rolling(now, now) * 2.0 * (turn + longest_wait).powi(2) <= 1e-13 * seats.won_by(now)
        };
        let outside: Vec<usize> = (0..chain.nodes.len()).filter(|&node| !chain.nodes[node].rolls()).collect();
        let zeros = vec![0.0; chain.nodes.len()];
        let (mut now, mut next, mut rolled, mut before) = (zeros.clone(), zeros.clone(), zeros.clone(), zeros.clone());
        now[chain.start] = 1.0;
        let moments = vec![Moment { playing: 1.0, ..Moment::default() }];
        let mut line =
            Self { moments, tail: None, cap, samples: Vec::new(), horizon: 0.0, visits: zeros, cut_short: false };
        let patience = if seats.count == 1 && cap.is_infinite() {
            LONE_PATIENCE / chain.steps.entries().max(1)
        } else {
            MAX_STEPS
        };
        loop {
            let earlier = line.at(line.horizon);
            before.copy_from_slice(&now);
            rolled.fill(0.0);
            chain.turn(&mut now, &mut next, &mut rolled, budget)?;
            budget.spend(4 * seats.count)?;
            std::mem::swap(&mut now, &mut next);
            let (mut finishing, mut sticking) = (0.0, 0.0);
            for &node in &outside {
                let total = if chain.nodes[node].kind == Kind::Finished { &mut finishing } else { &mut sticking };
                *total += std::mem::take(&mut now[node]);
            }
            let (finished, trapped) = (earlier.finished + finishing, earlier.trapped + sticking);
            let moment = Moment { finishing, finished, trapped, playing: now.iter().sum() };
            line.moments.push(moment);
            line.horizon += 1.0;
            line.samples.push((line.horizon, 1.0));
            line.add_visits(&rolled, seats.rolling(earlier, moment));
            if line.horizon >= cap || negligible(line.horizon, moment) {
                return Ok(line);
            }
            let tail = Tail { finishing: finishing / earlier.playing, sticking: sticking / earlier.playing };
            if line.moments.len().is_multiple_of(8) && settled(&before, &now, tail, &turns_left) {
                line.tail = Some(tail);
                let rolling = line.sample_tail(seats, negligible, budget)?;
                line.add_visits(&rolled, rolling / earlier.playing);
                return Ok(line);
            }
            if line.moments.len() > patience.min(MAX_STEPS) {
                line.cut_short = true;
                return if seats.count == 1 && cap.is_infinite() { Ok(line) } else { Err(too_much_work()) };
            }
        }
    }

    /// The token after this turn, which need not be a whole number in the tail.
    pub fn at(&self, turn: f64) -> Moment {
        let stepped = self.moments.len() - 1;
        let (last, beyond) = (self.moments[stepped], turn.min(self.cap) - stepped as f64);
        let Some(tail) = self.tail.filter(|_| beyond > 0.0) else {
            let known = self.moments.get(turn as usize).copied();
            return known.unwrap_or(Moment { finishing: 0.0, ..last });
        };
        let log_stay = (-tail.hazard()).ln_1p();
        let left_play = -last.playing * (beyond * log_stay).exp_m1() / tail.hazard();
        let playing = last.playing * (beyond * log_stay).exp();
        Moment {
            finishing: playing / (1.0 - tail.hazard()) * tail.finishing,
            finished: last.finished + left_play * tail.finishing,
            trapped: last.trapped + left_play * tail.sticking,
            playing,
        }
    }

    /// The token when the game can go on no longer.
    pub fn end(&self) -> Moment {
        let end = self.at(self.cap);
        if self.tail.is_some() || self.horizon >= self.cap { end } else { Moment { playing: 0.0, ..end } }
    }

    fn add_visits(&mut self, rolled: &[f64], seats: f64) {
        self.visits.iter_mut().zip(rolled).for_each(|(visits, rolled)| *visits += rolled * seats);
    }

    /// Covers the tail with blocks of turns over which everything changes slowly, and samples each by the
    /// three-point Gauss rule for a sum. Returns the turns that all seats play in the tail.
    fn sample_tail(
        &mut self,
        seats: Seats,
        negligible: impl Fn(f64, Moment) -> bool,
        budget: &mut Budget,
    ) -> Result<f64> {
        let (hazard, first) = (self.tail.map_or(1.0, Tail::hazard), self.samples.len());
        while self.horizon < self.cap && !negligible(self.horizon, self.at(self.horizon)) {
            budget.spend(50 + 12 * seats.count)?;
            let width = (0.1 / (hazard * seats.steepness(self.at(self.horizon)))).floor().min(self.cap - self.horizon);
            if width < 3.0 {
                self.horizon += 1.0;
                self.samples.push((self.horizon, 1.0));
            } else {
                let (centre, inverse_square) = (self.horizon + (width + 1.0) / 2.0, width.powi(-2));
                let spread = (3.0 - 7.0 * inverse_square) / 20.0;
                let (offset, outer) = (width * spread.sqrt(), width * (1.0 - inverse_square) / (24.0 * spread));
                self.samples.extend([
                    (centre - offset, outer),
                    (centre, width - 2.0 * outer),
                    (centre + offset, outer),
                ]);
                self.horizon += width;
            }
        }
        let turns_played = self.samples[first..].iter().map(|&(turn, weight)| {
            let before = self.at(turn - 1.0);
            weight * before.playing * seats.rolling(before, self.at(turn))
        });
        Ok(turns_played.sum())
    }
}

/// Whether a turn has only scaled the spread. Slow leaks between parts of the board can hide from that test, so
/// the wait that the hazard implies must also be the one that the chain's equations give.
fn settled(before: &[f64], now: &[f64], tail: Tail, turns_left: &[f64]) -> bool {
    let (total_before, total): (f64, f64) = (before.iter().sum(), now.iter().sum());
    let change: f64 = before.iter().zip(now).map(|(before, now)| (before / total_before - now / total).abs()).sum();
    let wait: f64 = now.iter().zip(turns_left).map(|(mass, turns)| mass / total * turns).sum();
    change < 1e-13 && (wait * tail.hazard() - 1.0).abs() < 1e-11
}
