//! Works out what has become of each token by each turn.
//!
//! The chain is stepped turn by turn until the spread of a token over the board stops changing
//! shape. From then on the same share leaves play in every turn, and any later turn, even the
//! 10^15th, has a closed form.

use super::chain::Kind;
use super::seats::{Moment, Seats};
use super::single_token::SingleToken;
use super::stepper::Stepper;
use crate::error::Result;
use crate::linear::budget::{Budget, too_much_work};

/// The most moments that are kept, which bounds the memory.
const MAX_MOMENTS: usize = 4_000_000;
/// The limit on the work spent on the quantiles of a lone token, whose other figures do not need
/// them.
const LONE_PATIENCE: u64 = 8_000_000_000;

pub struct Timeline<'s> {
    seats: &'s Seats,
    /// One for each group of seats.
    tokens: Vec<History>,
    cap: f64,
    /// No token in play expects more further turns than this.
    longest_wait: f64,
    /// The turns that matter, each with the number of turns that it stands for. They leave out a
    /// lone token's tail.
    pub samples: Vec<(f64, f64)>,
    /// The last turn that they cover.
    pub horizon: f64,
    /// The steps made from each node by all seats in a game. A lone token's come from its
    /// equations instead.
    pub visits: Vec<f64>,
    /// Nothing is known past the horizon.
    pub cut_short: bool,
}

/// One token, turn by turn.
struct History {
    /// Index 0 is before the first turn.
    moments: Vec<Moment>,
    tail: Option<Tail>,
    /// Its chance of being in play at each node, before and after the latest turn.
    before: Vec<f64>,
    now: Vec<f64>,
    /// The steps made from each node in that turn.
    steps: Vec<f64>,
}

/// The shares of the tokens in play that finish, that stick, and that leave play in any way, in
/// each turn.
#[derive(Clone, Copy)]
struct Tail {
    finishing: f64,
    sticking: f64,
    hazard: f64,
    /// The logarithm of the share that stays in play.
    log_stay: f64,
}

impl<'s> Timeline<'s> {
    pub fn new(lone: &SingleToken, seats: &'s Seats, budget: &mut Budget) -> Result<Self> {
        let chain = lone.chain;
        let cap = chain.game.turn_limit();
        let stepper = Stepper::new(chain, budget)?;
        let turns_left = lone.turns_left();
        let mut line = Self {
            seats,
            tokens: seats
                .starts
                .iter()
                .map(|&start| History::new(lone, start))
                .collect(),
            cap,
            longest_wait: turns_left
                .iter()
                .fold(0.0, |most: f64, &turns| most.max(turns))
                .min(cap)
                .min(1e140),
            samples: Vec::new(),
            horizon: 0.0,
            visits: vec![0.0; chain.nodes.len()],
            cut_short: false,
        };
        let is_lone = chain.game.is_lone();
        let patience = if is_lone {
            usize::try_from(LONE_PATIENCE / chain.steps.entries().max(1) as u64)
                .unwrap_or(usize::MAX)
        } else {
            MAX_MOMENTS
        };
        let outside: Vec<_> = (0..chain.nodes.len())
            .filter(|&node| !chain.nodes[node].plays())
            .collect();
        let mut now = line.at(0.0);
        for turn in 1..=patience.min(MAX_MOMENTS / seats.starts.len()) {
            for token in &mut line.tokens {
                token.play_turn(lone, &stepper, &outside, budget)?;
            }
            budget.spend(4 * seats.count())?;
            line.horizon += 1.0;
            line.samples.push((line.horizon, 1.0));
            let before = std::mem::replace(&mut now, line.at(line.horizon));
            if !is_lone {
                line.add_visits(&seats.rolling(&before, &now));
            }
            if line.is_complete(&now) {
                return Ok(line);
            }
            // Looking for the tail is costly, so it is done only now and then.
            if turn % 8 != 7 {
                continue;
            }
            let tails = line
                .tokens
                .iter()
                .map(|token| token.settled(lone, &turns_left));
            if let Some(tails) = tails.collect::<Option<Vec<_>>>() {
                for (token, tail) in line.tokens.iter_mut().zip(tails) {
                    token.tail = Some(tail);
                }
                // A lone token's sums come from its equations, and its likeliest turn is past.
                if !is_lone {
                    line.sample_tail(&before, budget)?;
                }
                return Ok(line);
            }
        }
        line.cut_short = true;
        if is_lone {
            Ok(line)
        } else {
            Err(too_much_work())
        }
    }

    /// Each group's token after this turn, which need not be a whole number in the tail.
    pub fn at(&self, turn: f64) -> Vec<Moment> {
        self.tokens
            .iter()
            .map(|token| token.at(turn, self.cap))
            .collect()
    }

    /// Each seat's chance of winning in this turn.
    pub fn wins_by_seat(&self, turn: f64) -> Vec<f64> {
        if self.seats.count() == 1 {
            return vec![self.winning(turn)];
        }
        self.seats.winning(&self.at(turn - 1.0), &self.at(turn))
    }

    /// The chance that the game is won in this turn.
    pub fn winning(&self, turn: f64) -> f64 {
        // A token with no rivals wins when it finishes, which is far quicker to work out.
        if self.seats.count() == 1 {
            return self.tokens[0].finishing(turn, self.cap);
        }
        self.wins_by_seat(turn).iter().sum()
    }

    /// The tokens when the game can go on no longer.
    pub fn end(&self) -> Vec<Moment> {
        let is_known = self.tokens[0].tail.is_some() || self.horizon >= self.cap;
        let mut end = self.at(self.cap);
        if !is_known {
            for token in &mut end {
                token.playing = 0.0;
            }
        }
        end
    }

    /// Whether the turns past the horizon can be left out. No token in play expects more than
    /// `longest_wait` further turns, nor more than twice its square in their square. That bounds
    /// what later turns can add to any sum taken, relative to the games won so far.
    fn is_complete(&self, now: &[Moment]) -> bool {
        let rolling: f64 = self
            .seats
            .rolling(now, now)
            .iter()
            .zip(now)
            .map(|(seats, now)| seats * now.playing)
            .sum();
        self.horizon >= self.cap
            || rolling * 2.0 * (self.horizon + self.longest_wait).powi(2)
                <= 1e-13 * self.seats.won_by(now)
    }

    /// Adds the steps of the latest turn, each group's multiplied by its entry in `times`.
    fn add_visits(&mut self, times: &[f64]) {
        for (token, times) in self.tokens.iter().zip(times) {
            for (visits, steps) in self.visits.iter_mut().zip(&token.steps) {
                *visits += steps * times;
            }
        }
    }

    /// Covers the tail with blocks of turns over which everything changes slowly, and samples each
    /// by the three-point Gauss rule for a sum. `before_latest` is from before the last turn that
    /// was stepped.
    fn sample_tail(&mut self, before_latest: &[Moment], budget: &mut Budget) -> Result<()> {
        let first = self.samples.len();
        loop {
            let now = self.at(self.horizon);
            if self.is_complete(&now) {
                break;
            }
            budget.spend(50 + 12 * self.seats.count())?;
            let width = (0.1 / self.rate_of_change(&now))
                .floor()
                .min(self.cap - self.horizon);
            if width < 3.0 {
                self.horizon += 1.0;
                self.samples.push((self.horizon, 1.0));
            } else {
                let centre = self.horizon + (width + 1.0) / 2.0;
                let inverse_square = width.powi(-2);
                let spread = (3.0 - 7.0 * inverse_square) / 20.0;
                let offset = width * spread.sqrt();
                let outer = width * (1.0 - inverse_square) / (24.0 * spread);
                self.samples.extend([
                    (centre - offset, outer),
                    (centre, width - 2.0 * outer),
                    (centre + offset, outer),
                ]);
                self.horizon += width;
            }
        }
        // Each turn of the tail is the latest turn again, scaled by the chance of being in play.
        let mut times = vec![0.0; self.tokens.len()];
        for &(turn, weight) in &self.samples[first..] {
            let before = self.at(turn - 1.0);
            let rolling = self.seats.rolling(&before, &self.at(turn));
            for (group, seats) in rolling.into_iter().enumerate() {
                let scale =
                    before[group].playing / before_latest[group].playing.max(f64::MIN_POSITIVE);
                times[group] += weight * seats * scale;
            }
        }
        self.add_visits(&times);
        Ok(())
    }

    /// In the tail, the share by which any chance can change in a turn.
    fn rate_of_change(&self, now: &[Moment]) -> f64 {
        // A quick token that is as good as gone must not hold a slow one to short blocks.
        let likeliest = now.iter().map(|token| token.playing).fold(0.0, f64::max);
        let mut rate = 0.0;
        for (group, &token) in now.iter().enumerate() {
            if token.playing > 1e-20 * likeliest {
                let hazard = self.tokens[group].tail.map_or(1.0, |tail| tail.hazard);
                rate += hazard * self.seats.steepness(group, token);
            }
        }
        rate
    }
}

impl History {
    fn new(lone: &SingleToken, start: usize) -> Self {
        let zeros = vec![0.0; lone.chain.nodes.len()];
        let playing = f64::from(lone.chain.nodes[start].plays());
        let mut now = zeros.clone();
        now[start] = playing;
        let moments = vec![Moment {
            playing,
            trapped: 1.0 - playing,
            ..Moment::default()
        }];
        Self {
            moments,
            tail: None,
            before: zeros.clone(),
            now,
            steps: zeros,
        }
    }

    /// `outside` are the nodes where a token is out of play.
    fn play_turn(
        &mut self,
        lone: &SingleToken,
        stepper: &Stepper,
        outside: &[usize],
        budget: &mut Budget,
    ) -> Result<()> {
        std::mem::swap(&mut self.before, &mut self.now);
        self.now.fill(0.0);
        self.steps.fill(0.0);
        stepper.turn(&self.before, &mut self.now, &mut self.steps, budget)?;
        let mut moment = Moment {
            finishing: 0.0,
            ..self.moments[self.moments.len() - 1]
        };
        for &node in outside {
            let arrived = std::mem::take(&mut self.now[node]);
            if lone.chain.nodes[node].kind == Kind::Finished {
                moment.finishing += arrived;
            } else {
                moment.trapped += arrived;
            }
        }
        moment.finished += moment.finishing;
        moment.playing = self.now.iter().sum();
        self.moments.push(moment);
        Ok(())
    }

    /// The tail, if the latest turn has only scaled the spread. Slow leaks between parts of the
    /// board can hide from that test, so the wait that the hazard implies must also be the one that
    /// the chain's equations give.
    fn settled(&self, lone: &SingleToken, turns_left: &[f64]) -> Option<Tail> {
        let chain = lone.chain;
        let latest = self.moments[self.moments.len() - 1];
        let total_before = self.moments[self.moments.len() - 2].playing;
        let total = latest.playing;
        if total == 0.0 {
            // With nothing in play, any tail will do.
            return Some(Tail {
                finishing: 0.0,
                sticking: 0.0,
                hazard: 0.5,
                log_stay: 0.5f64.ln(),
            });
        }
        let changes = self
            .before
            .iter()
            .zip(&self.now)
            .map(|(before, now)| (before / total_before - now / total).abs());
        if changes.sum::<f64>() >= 1e-13 {
            return None;
        }
        // The rate is summed from the ways out, since a difference of two chances in play would
        // lose a rare one.
        let mut sticking = 0.0;
        let mut leaving = 0.0;
        for (node, steps) in self.steps.iter().enumerate() {
            let steps = steps / total_before;
            let traps = chain
                .steps
                .row(node)
                .iter()
                .filter(|(to, _)| chain.nodes[*to].kind == Kind::Trapped);
            sticking += steps * traps.map(|(_, chance)| chance).sum::<f64>();
            leaving += steps * chain.steps.exit(node);
        }
        let finishing = latest.finishing / total_before;
        let hazard = finishing + sticking + leaving;
        let wait: f64 = self
            .now
            .iter()
            .zip(turns_left)
            .map(|(mass, turns)| mass / total * turns)
            .sum();
        let agrees = (wait * hazard - 1.0).abs() < 1e-11;
        if !agrees {
            return None;
        }
        Some(Tail {
            finishing,
            sticking,
            hazard,
            log_stay: (-hazard).ln_1p(),
        })
    }

    /// The tail and the number of turns into it, if this turn is there.
    fn in_tail(&self, turn: f64, cap: f64) -> Option<(Tail, f64)> {
        let beyond = turn.min(cap) - (self.moments.len() - 1) as f64;
        if beyond <= 0.0 {
            return None;
        }
        Some((self.tail?, beyond))
    }

    fn at(&self, turn: f64, cap: f64) -> Moment {
        let last = self.moments[self.moments.len() - 1];
        let Some((tail, beyond)) = self.in_tail(turn, cap) else {
            let at_rest = Moment {
                finishing: 0.0,
                ..last
            };
            return self.moments.get(turn as usize).copied().unwrap_or(at_rest);
        };
        let left_play = -last.playing * (beyond * tail.log_stay).exp_m1() / tail.hazard;
        let playing = tail.playing(last, beyond);
        Moment {
            finishing: tail.just_finished(playing),
            finished: last.finished + left_play * tail.finishing,
            trapped: last.trapped + left_play * tail.sticking,
            playing,
        }
    }

    /// The chance of finishing in this turn, without the cost of the rest of its moment.
    fn finishing(&self, turn: f64, cap: f64) -> f64 {
        let last = self.moments[self.moments.len() - 1];
        match self.in_tail(turn, cap) {
            Some((tail, beyond)) => tail.just_finished(tail.playing(last, beyond)),
            None => self.at(turn, cap).finishing,
        }
    }
}

impl Tail {
    /// The chance of being in play this many turns after the last that was stepped.
    fn playing(self, last: Moment, beyond: f64) -> f64 {
        last.playing * (beyond * self.log_stay).exp()
    }

    /// The chance of finishing in a turn that leaves this chance in play.
    fn just_finished(self, playing: f64) -> f64 {
        playing / (1.0 - self.hazard) * self.finishing
    }
}
