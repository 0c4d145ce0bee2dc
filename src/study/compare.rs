//! Games side by side.

use super::sampling::{Difference, Sampling};
use crate::error::{Error, Result};
use crate::exact::{self, Budget, Request};
use crate::figures::{Figures, JumpHits, MAX_LISTED, filled_rows};
use crate::game::{Board, Game, JumpKind};
use crate::monitor::Monitor;
use rayon::prelude::*;

/// The most rows of all the distributions together, which are shared out evenly. That bounds the
/// memory and the disk.
const MAX_BINS: u64 = 4_000_000;
/// Among more rows than this, no distribution is kept.
const MOST_WITH_BINS: u64 = 1000;

/// A board, with one value for each varied key.
#[derive(Clone, Debug)]
pub struct Variant {
    pub label: String,
    /// The board's own label.
    pub board: String,
    pub varied: Vec<(String, String)>,
    /// A board that has passed its checks, or why it cannot be played. A compiled game is too large
    /// to keep for each row.
    pub game: Result<Board, String>,
    /// Its own seed and number of games, where those are what is varied.
    pub seed: Option<u64>,
    pub games: Option<u64>,
}

impl Variant {
    pub fn new(label: &str, game: Result<Game>) -> Self {
        let game = game
            .map(|game| game.board().clone())
            .map_err(|error| error.causes());
        Self {
            label: label.into(),
            board: label.into(),
            varied: Vec::new(),
            game,
            seed: None,
            games: None,
        }
    }

    /// Whether it is one of several samples, which are to be held against the exact mean.
    pub fn is_sample(&self) -> bool {
        self.seed.or(self.games).is_some()
    }
}

/// One board of a comparison.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compared {
    /// Its figures, or why it has none. They leave out lengths and places, and a distribution that
    /// is too long to keep among so many boards.
    pub figures: Result<Figures, String>,
    /// Its mean turns to win less the first board's.
    pub difference: Option<Difference>,
    /// The seed that it was played with.
    pub seed: Option<u64>,
    pub(crate) variant: Variant,
    pub(crate) is_first: bool,
    /// For one of several samples, if it is quick to find.
    pub(crate) exact_mean: Option<f64>,
    /// The settings in which it differs from the first row.
    pub(crate) other_rules: Vec<&'static str>,
}

impl Compared {
    pub(crate) fn label(&self) -> &str {
        &self.variant.label
    }

    pub(crate) fn measured(&self) -> Option<&Figures> {
        self.figures.as_ref().ok()
    }

    /// Whether its distribution is too long to keep among so many.
    pub(crate) fn is_unlisted(&self) -> bool {
        self.measured()
            .is_some_and(|figures| figures.turns.mean.is_some() && figures.distribution.is_empty())
    }

    pub(crate) fn mean(&self) -> Option<f64> {
        self.measured()?.turns.mean
    }

    pub(crate) fn length(&self) -> Option<f64> {
        self.measured()?.length.mean
    }

    pub(crate) fn interval(&self) -> Option<(f64, f64)> {
        self.measured()?.mean_interval()
    }

    /// Whether its interval holds the exact mean.
    pub(crate) fn covers(&self) -> Option<bool> {
        self.interval()
            .zip(self.exact_mean)
            .map(|((low, high), exact)| (low..=high).contains(&exact))
    }

    pub(crate) fn hits(&self, kind: JumpKind) -> Option<f64> {
        Some(
            self.measured()?
                .jumps
                .iter()
                .filter(|jump| jump.kind == kind)
                .fold(0.0, |sum, jump| sum + jump.per_game),
        )
    }

    /// The largest share of wins of any seat, less the smallest.
    pub(crate) fn seat_gap(&self) -> Option<f64> {
        let figures = self
            .measured()
            .filter(|figures| figures.seats.len() > 1 && figures.turns.mean.is_some())?;
        let shares = figures.seats.iter().map(|seat| seat.share);
        Some(shares.clone().fold(0.0, f64::max) - shares.fold(1.0, f64::min))
    }

    pub(crate) fn worst_snake(&self) -> Option<&JumpHits> {
        self.measured()?.worst_snake()
    }
}

/// Measures every variant, exactly unless `sampling` is given.
pub fn compare(
    variants: Vec<Variant>,
    sampling: Option<Sampling>,
    within: Option<u64>,
    monitor: &Monitor,
) -> Result<Vec<Compared>> {
    let playable = || variants.iter().filter(|variant| variant.game.is_ok());
    let games =
        |variant: &Variant| sampling.map_or(0, |sampling| variant.games.unwrap_or(sampling.games));
    monitor.expect_rows(playable().count());
    monitor.expect_games(playable().map(games).fold(0, u64::saturating_add));
    let most_rows = match playable().count() as u64 {
        rows @ 1..=MOST_WITH_BINS => (MAX_BINS / rows).min(MAX_LISTED),
        _ => 0,
    };
    let request = Request {
        within,
        most_rows,
        budget: Budget::new(Budget::AMPLE, monitor),
    };

    let rows = variants
        .into_par_iter()
        .enumerate()
        .with_max_len(1)
        .map(|(index, variant)| {
            monitor.check()?;
            let own = |all: Sampling| Sampling {
                games: games(&variant),
                seed: variant.seed.unwrap_or(all.seed),
                ..all
            };
            let sampling = sampling.map(|sampling| own(sampling.nth(index)));
            let measured = variant
                .game
                .clone()
                .map(|board| measure(board, variant.is_sample(), sampling, request));
            let (figures, exact_mean) = match measured.inspect(|_| monitor.add_rows(1)) {
                Ok(Ok((figures, exact_mean))) => (Ok(figures), exact_mean),
                Ok(Err(Error::Interrupted)) => return Err(Error::Interrupted),
                Ok(Err(error)) => (Err(error.causes()), None),
                Err(reason) => (Err(reason), None),
            };
            let seed = sampling.map(|sampling| sampling.seed);
            Ok(Compared {
                variant,
                is_first: index == 0,
                seed,
                figures,
                exact_mean,
                difference: None,
                other_rules: Vec::new(),
            })
        });
    // In two steps, since rayon would gather results one to a vector.
    let mut rows: Vec<Compared> = rows
        .collect::<Vec<_>>()
        .into_iter()
        .collect::<Result<_>>()?;

    if let Some((first, others)) = rows.split_first_mut() {
        first.difference = first.mean().map(|mean| Difference::exact(mean, mean));
        let base = first
            .variant
            .game
            .as_ref()
            .map(Board::settings)
            .unwrap_or_default();
        for row in others {
            row.difference = row
                .measured()
                .zip(first.measured())
                .and_then(|both| Difference::between(both.0, both.1));
            let settings = row.variant.game.iter().flat_map(Board::settings).zip(&base);
            row.other_rules = settings
                .filter(|(ours, base)| ours != *base)
                .map(|((key, _), _)| key)
                .collect();
        }
    }
    Ok(rows)
}

/// The figures, less what no comparison shows; and for a sample, the exact mean.
fn measure(
    board: Board,
    is_sample: bool,
    sampling: Option<Sampling>,
    request: Request,
) -> Result<(Figures, Option<f64>)> {
    let game = Game::new(board)?;
    let monitor = request.budget.monitor;
    let mut figures = match sampling {
        Some(sampling) => sampling.figures(&game, request.within, monitor)?,
        None => exact::solve_as(&game, request)?,
    };
    let rows = Some(filled_rows(&figures.distribution)).filter(|&rows| rows <= MAX_LISTED);
    if rows.unwrap_or(figures.distribution.len() as u64) > request.most_rows {
        figures.distribution = Vec::new();
    }
    figures.distribution.shrink_to_fit();
    figures.lengths = Vec::new();
    for seat in figures.seats.iter_mut() {
        (seat.places, seat.place_games) = Default::default();
    }
    let exact_mean = || {
        exact::mean_within(&game, Budget::new(Budget::MODEST, monitor))
            .ok()
            .flatten()
    };
    Ok((figures, is_sample.then(exact_mean).flatten()))
}

/// The rows that have this figure, least first.
pub fn ranked(rows: &[Compared], figure: fn(&Compared) -> Option<f64>) -> Vec<(&Compared, f64)> {
    let mut ranked = Vec::from_iter(rows.iter().filter_map(|row| Some((row, figure(row)?))));
    ranked.sort_by(|a, b| a.1.total_cmp(&b.1));
    ranked
}

pub fn differ_in(rows: &[Compared], setting: &str) -> bool {
    rows.iter().any(|row| row.other_rules.contains(&setting))
}
