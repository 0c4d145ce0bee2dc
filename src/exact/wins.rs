//! Turns the chance of a win at each moment of the game into the figures of turns, length and
//! seats.
//!
//! A moment is a length: with P seats, length L is turn ⌈L / P⌉ of seat (L - 1) mod P.

use super::Request;
use crate::figures::{Bin, Figures, Length, QUANTILES, Quantile};
use crate::game::Game;

/// Chances closer than this, relative to their size, are taken as equal when a tie decides a
/// figure.
const TIE: f64 = 1e-12;
/// A list ends when less than this share of the finished games is left.
const UNLISTED: f64 = 0.9e-12;

/// Running sums over the turns.
pub struct Wins {
    by_seat: Vec<f64>,
    total: f64,
    mean: f64,
    squares: f64,
    /// The likeliest turn so far.
    mode: Option<u64>,
    pub mode_chance: f64,
}

impl Wins {
    pub fn new(game: &Game) -> Self {
        Self {
            by_seat: vec![0.0; game.seats()],
            total: 0.0,
            mean: 0.0,
            squares: 0.0,
            mode: None,
            mode_chance: 0.0,
        }
    }

    /// Adds a turn that stands for `weight` turns, with each seat's chance of winning in it.
    pub fn add(&mut self, turn: f64, weight: f64, chances: &[f64]) {
        let mut in_turn = 0.0;
        for (wins, chance) in self.by_seat.iter_mut().zip(chances) {
            *wins += weight * chance;
            in_turn += chance;
        }
        if in_turn > self.mode_chance * (1.0 + TIE) {
            self.mode = Some(turn as u64);
            self.mode_chance = in_turn;
        }
        if in_turn > 0.0 {
            // This is West's update of a weighted variance, which takes no difference of large
            // sums.
            let added = weight * in_turn;
            let distance = turn - self.mean;
            self.squares += distance * distance * added * (self.total / (self.total + added));
            self.total += added;
            self.mean += distance * (added / self.total);
        }
    }

    /// Fills in what the sums give. The outcomes must be there already.
    pub fn describe(&self, figures: &mut Figures) {
        if self.total == 0.0 {
            return;
        }
        for (seat, wins) in figures.seats.iter_mut().zip(&self.by_seat) {
            seat.share = wins / self.total * figures.outcomes.finished;
        }
        figures.turns.mean = Some(self.mean);
        figures.turns.sd = Some((self.squares / self.total).sqrt());
        figures.turns.mode = self.mode;
    }
}

/// Fills in the share that finish and all the figures of turns, length and wins, from the chance of
/// a win at each length.
pub fn describe_listed(figures: &mut Figures, game: &Game, request: &Request, won_at: &[f64]) {
    let seats = game.seats();
    let mut wins = Wins::new(game);
    let mut won_by = vec![0.0];
    for (turn, chances) in (1..).zip(won_at.chunks(seats)) {
        wins.add(f64::from(turn), 1.0, chances);
    }
    for chance in won_at.iter() {
        won_by.push(won_by[won_by.len() - 1] + chance);
    }
    figures.outcomes.finished = won_by[won_at.len()].min(1.0);
    wins.describe(figures);
    let by = |length: u64| won_by[length.min(won_at.len() as u64) as usize];
    let by_seat = |turn| won_at[(turn as usize - 1) * seats..][..seats].to_vec();
    let winning = |turn| by_seat(turn).iter().sum();
    describe_lengths(figures, game, request, by, winning, by_seat);
}

/// Fills in the quantiles, the length and the lists, from the chance that the game is won by each
/// length, the chance of a win in each turn, and each seat's part of that.
pub fn describe_lengths(
    figures: &mut Figures,
    game: &Game,
    request: &Request,
    won_by: impl Fn(u64) -> f64,
    winning: impl Fn(u64) -> f64,
    by_seat: impl Fn(u64) -> Vec<f64>,
) {
    let seats = game.seats() as u64;
    let finished = figures.outcomes.finished;
    // Where play goes on after the win, the win's moment is not the game's length.
    let ends_with_win = game.finishers_needed() == 1;
    if ends_with_win {
        figures.length.within = request.extras.within_turns(game).map(&won_by);
    }
    let unknown = |&q: &f64| Quantile {
        q,
        turns: None,
        low: None,
        high: None,
    };
    figures.quantiles = request.extras.quantiles.iter().map(unknown).collect();
    let (Some(mean), Some(min)) = (figures.turns.mean, figures.turns.min) else {
        return;
    };
    if finished <= 0.0 {
        return;
    }
    let first_reaching = |share: f64| first_length(|length| won_by(length) >= share * finished);
    let lengths =
        QUANTILES.map(|quantile| first_reaching(f64::from(quantile) / 100.0 * (1.0 - TIE)));
    [figures.turns.median, figures.turns.p90, figures.turns.p99] =
        lengths.map(|length| Some(length?.div_ceil(seats)));
    for quantile in &mut figures.quantiles {
        let length = first_reaching(quantile.q * (1.0 - TIE));
        quantile.turns = length.map(|length| length.div_ceil(seats));
    }
    if ends_with_win {
        let seat = figures
            .seats
            .iter()
            .map(|seat| seat.seat as f64 * seat.share / finished)
            .sum::<f64>();
        let [median, p90, p99] = lengths;
        let mean = Some(if seats == 1 {
            mean
        } else {
            (mean - 1.0) * seats as f64 + seat
        });
        figures.length = Length {
            mean,
            median,
            p90,
            p99,
            ..figures.length
        };
    }

    if request.most_rows == 0 {
        return;
    }
    let Some(last) = first_reaching(1.0 - UNLISTED) else {
        return;
    };
    let first = (min - 1) * seats + 1;
    let last_turn = last.div_ceil(seats);
    let bin = |turns, share| Bin {
        turns,
        games: None,
        share,
    };
    if last_turn - min < request.most_rows {
        figures.distribution = (min..=last_turn)
            .map(|turn| bin(turn, winning(turn)))
            .collect();
    }
    if seats > 1 && ends_with_win && last - first < request.most_rows {
        let chances = (min..=last_turn).flat_map(by_seat);
        figures.lengths = (first..=last)
            .zip(chances)
            .map(|(length, chance)| bin(length, chance))
            .collect();
    }
}

/// The first length that passes a test which all longer ones pass too, by bisection.
fn first_length(passes: impl Fn(u64) -> bool) -> Option<u64> {
    let mut powers_of_two = (0..64).map(|power| 1 << power);
    let mut high: u64 = powers_of_two.find(|&length| passes(length))?;
    let mut low = high / 2;
    while high - low > 1 {
        let middle = low.midpoint(high);
        if passes(middle) {
            high = middle;
        } else {
            low = middle;
        }
    }
    Some(high)
}
