//! Defines the figures that every method gives and every format shows.

pub(crate) mod fit;
pub(crate) mod interval;
pub(crate) mod quantile;
pub(crate) mod time;
pub(crate) mod two_games;
mod unfinished;

pub use quantile::Quantile;
pub use time::{Minutes, Span};
pub(crate) use unfinished::RankedMean;

use crate::game::{Finish, Game, JumpKind};
use serde::Serialize;

/// What is known about a game, from sampling it or from solving it.
///
/// Counts and errors are `None` in an exact solution. Every share is of all games.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Figures {
    /// How many games were played.
    pub games: Option<u64>,
    /// The sample seems to lack the board's rare long games, so the mean's error may be far larger
    /// than it shows.
    pub too_few_games: bool,
    /// How the games ended.
    pub outcomes: Outcomes,
    /// The turns that the winner took, over finished games.
    pub turns: Turns,
    /// The turns of all seats together, over finished games.
    pub length: Length,
    /// The length in minutes, if the board says how long a turn takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub minutes: Option<Minutes>,
    /// Throws of the dice.
    pub rolls: Rolls,
    /// The share of games won in each number of turns. An exact list of over a million rows is left
    /// empty.
    pub distribution: Vec<Bin>,
    /// With several players, the share of games of each length. `turns` is then the length.
    pub lengths: Vec<Bin>,
    /// Each snake and ladder, by its start.
    pub jumps: Vec<JumpHits>,
    /// Each seat, in order of play.
    pub seats: Vec<Seat>,
    /// The quantiles of the turns to win that were asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub quantiles: Vec<Quantile>,
}

/// Figures that are worked out only on request.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Extras {
    /// The limit for [`Length::within`].
    pub within: Option<Span>,
    /// Shares between 0 and 1, for [`Figures::quantiles`].
    pub quantiles: Vec<f64>,
}

impl Extras {
    /// With no quantiles.
    pub fn new(within: Option<Span>) -> Self {
        Self {
            within,
            quantiles: Vec::new(),
        }
    }

    /// The limit for [`Length::within`] as a number of turns, if it is one in this game.
    pub(crate) fn within_turns(&self, game: &Game) -> Option<u64> {
        self.within?.turns_in(game)
    }
}

/// The shares of games by how they ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Outcomes {
    /// Someone won.
    pub finished: f64,
    /// Every token was on a trap.
    pub stuck: f64,
    /// Every seat had had `max_turns` turns.
    pub capped: f64,
}

/// Turns to win. A figure is `None` where it does not exist, as when no game finished.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Turns {
    /// The mean.
    pub mean: Option<f64>,
    /// The standard error of a sample's mean.
    pub mean_se: Option<f64>,
    /// The standard deviation.
    pub sd: Option<f64>,
    /// The fewest: of any game that is possible, or in a sample of those that were played.
    pub min: Option<u64>,
    /// The most common number of turns, and the least of a tie.
    pub mode: Option<u64>,
    /// Half of the games are won by this turn.
    pub median: Option<u64>,
    /// Nine games in ten are won by this turn.
    pub p90: Option<u64>,
    /// 99 games in 100 are won by this turn.
    pub p99: Option<u64>,
    /// The longest game.
    pub max: Option<u64>,
}

/// The length of a game. It is not solved exactly where play goes on after the first player
/// finishes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Length {
    /// The mean.
    pub mean: Option<f64>,
    /// Half of the games are over after this many turns.
    pub median: Option<u64>,
    /// Nine games in ten are over after this many turns.
    pub p90: Option<u64>,
    /// 99 games in 100 are over after this many turns.
    pub p99: Option<u64>,
    /// The share of all games that finish within the length in [`Extras::within`].
    #[serde(skip)]
    pub within: Option<f64>,
    /// The length that `within` is for.
    #[serde(skip)]
    pub limit: Option<Span>,
}

/// Throws of the dice, by all seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rolls {
    /// The mean over all games.
    pub per_game: f64,
}

/// One row of a distribution.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Bin {
    /// A number of turns.
    pub turns: u64,
    /// The number of games that took that number of turns.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub games: Option<u64>,
    /// Their share.
    pub share: f64,
}

/// How often a snake or ladder is taken.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct JumpHits {
    /// Snake or ladder.
    pub kind: JumpKind,
    /// Its start.
    pub from: u32,
    /// Its end.
    pub to: u32,
    /// Hits by all seats in all games.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hits: Option<u128>,
    /// Hits in a game.
    pub per_game: f64,
}

/// How one seat fares.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Seat {
    /// Its place in the order of play, from 1.
    pub seat: usize,
    /// The player's name.
    pub name: String,
    /// The games that it won.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wins: Option<u64>,
    /// Their share.
    pub share: f64,
    /// With [`Finish::Last`], the share of games in which it takes each place.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub places: Vec<f64>,
    /// The games behind `places`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub place_games: Vec<u64>,
}

/// The most rows of a distribution that are listed in full.
pub(crate) const MAX_LISTED: u64 = 1_000_000;

/// The quantiles reported, in hundredths.
pub(crate) const QUANTILES: [u8; 3] = [50, 90, 99];

impl Figures {
    /// A row for each of the game's jumps and seats, with nothing measured yet.
    pub(crate) fn blank(game: &Game) -> Self {
        let places = if game.board().rules.finish == Finish::Last {
            game.seats()
        } else {
            0
        };
        let jumps = game.jumps().iter();
        let seats = (1..).zip(&game.board().players).map(|(seat, player)| Seat {
            seat,
            name: player.name.clone(),
            wins: None,
            share: 0.0,
            places: vec![0.0; places],
            place_games: Vec::new(),
        });
        Self {
            games: None,
            too_few_games: false,
            outcomes: Outcomes::default(),
            turns: Turns::default(),
            length: Length::default(),
            minutes: None,
            rolls: Rolls::default(),
            distribution: Vec::new(),
            lengths: Vec::new(),
            jumps: jumps
                .map(|j| JumpHits {
                    kind: j.kind(),
                    from: j.from,
                    to: j.to,
                    hits: None,
                    per_game: 0.0,
                })
                .collect(),
            seats: seats.collect(),
            quantiles: Vec::new(),
        }
    }

    /// Adds the minutes that follow from the other figures. `extra_seconds` is the time that squares
    /// and jumps add to a game on average, if that is known.
    pub(crate) fn add_minutes(&mut self, game: &Game, extras: &Extras, extra_seconds: Option<f64>) {
        self.length.limit = extras.within;
        if game.board().seconds_per_turn.is_none() {
            return;
        }
        let mut minutes = Minutes::default();
        if game.time_follows_length() {
            let of_turns = |turns: Option<u64>| time::minutes_of(turns? as f64, game);
            minutes.mean = self
                .length
                .mean
                .and_then(|mean| time::minutes_of(mean, game));
            minutes.median = of_turns(self.length.median);
            minutes.p90 = of_turns(self.length.p90);
            minutes.p99 = of_turns(self.length.p99);
        }
        // The rolls are of all games, and the minutes of those that finish. The solver leaves a
        // sliver of the games in play.
        if minutes.mean.is_none() && self.outcomes.finished > 1.0 - 1e-12 {
            let of_rolls = time::minutes_of(self.rolls.per_game, game);
            minutes.mean = of_rolls
                .zip(extra_seconds)
                .map(|(minutes, seconds)| minutes + seconds / 60.0);
        }
        self.minutes = Some(minutes);
    }

    /// The jumps, most hit first.
    pub fn ranked_jumps(&self) -> Vec<&JumpHits> {
        let mut ranked: Vec<_> = self.jumps.iter().collect();
        ranked.sort_by(|a, b| b.per_game.total_cmp(&a.per_game));
        ranked
    }

    /// Half the width of the 95% interval of a sample's mean.
    pub fn mean_margin(&self) -> Option<f64> {
        let finished = self.games? as f64 * self.outcomes.finished;
        Some(interval::margin(
            self.turns.mean_se?,
            finished.round() - 1.0,
        ))
    }

    /// The ends of the 95% interval of a sample's mean.
    pub fn mean_interval(&self) -> Option<(f64, f64)> {
        let mean = self.turns.mean?;
        let margin = self.mean_margin()?;
        Some((mean - margin, mean + margin))
    }

    /// The snake that is hit most, if any is hit.
    pub fn worst_snake(&self) -> Option<&JumpHits> {
        self.ranked_jumps()
            .into_iter()
            .find(|jump| jump.kind == JumpKind::Snake && jump.per_game > 0.0)
    }

    /// The largest share of wins of any seat, less the smallest. `None` for one player, or if no
    /// game is won.
    pub fn seat_gap(&self) -> Option<f64> {
        if self.seats.len() < 2 || self.turns.mean.is_none() {
            return None;
        }
        let shares = self.seats.iter().map(|seat| seat.share);
        Some(shares.clone().fold(0.0, f64::max) - shares.fold(1.0, f64::min))
    }

    /// The 95% interval of a share of a sample's games.
    pub fn share_interval(&self, share: f64) -> Option<(f64, f64)> {
        match self.games? {
            0 => None,
            games => Some(interval::wilson(share, games)),
        }
    }
}

/// The bins with every number of turns from the first to the last, each with the share of finished
/// games won by then. Where that would be too many, only those that occurred.
#[cfg(feature = "report")]
pub(crate) fn every_turn_with_running_share(bins: &[Bin]) -> impl Iterator<Item = (Bin, f64)> {
    // Counts add exactly, and dividing by the same sum makes the last row 1 in either case.
    let weight = |bin: &Bin| bin.games.map_or(bin.share, |games| games as f64);
    let total: f64 = bins.iter().map(weight).sum();
    let is_filled = filled_rows(bins) <= MAX_LISTED;
    let mut unlisted = bins.first().map_or(0, |bin| bin.turns);
    let mut so_far = 0.0;
    bins.iter().flat_map(move |bin| {
        let hole = if is_filled { unlisted } else { bin.turns }..bin.turns;
        let before = so_far / total;
        unlisted = bin.turns + 1;
        so_far += weight(bin);
        let games = bin.games.map(|_| 0);
        let empty = hole.map(move |turns| Bin {
            turns,
            games,
            share: 0.0,
        });
        let empty = empty.map(move |empty| (empty, before));
        empty.chain([(*bin, so_far / total)])
    })
}

/// How many rows the bins make with their holes filled.
pub(crate) fn filled_rows(bins: &[Bin]) -> u64 {
    bins.first()
        .zip(bins.last())
        .map_or(0, |(first, last)| last.turns - first.turns + 1)
}
