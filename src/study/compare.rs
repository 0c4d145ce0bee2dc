//! Games side by side.

use super::sampling::{Difference, Sampling};
use super::sweep::Variant;
use crate::error::Result;
use crate::exact::{self, Budget, Request};
use crate::figures::{Extras, Figures, JumpHits, MAX_LISTED, filled_rows};
use crate::game::{Game, JumpKind};
use crate::monitor::Monitor;
use rayon::prelude::*;

/// The most rows of all the distributions together, which are shared out evenly. That bounds the
/// memory and the disk.
const MAX_BINS: u64 = 4_000_000;
/// Among more rows than this, no distribution is kept.
const MOST_WITH_BINS: u64 = 1000;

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
    /// The board and the values that it was made with.
    pub variant: Variant,
    /// Whether it is the first row, which the others are held against.
    pub is_first: bool,
    /// For one of several samples of a board, the exact mean, if that is quick to find.
    pub exact_mean: Option<f64>,
    /// The settings in which it differs from the first row.
    pub other_rules: Vec<&'static str>,
}

impl Compared {
    /// What the row is called.
    pub fn label(&self) -> &str {
        &self.variant.label
    }

    /// Its figures, unless it cannot be played.
    pub fn measured(&self) -> Option<&Figures> {
        self.figures.as_ref().ok()
    }

    /// Whether its distribution is too long to keep among so many.
    pub fn is_unlisted(&self) -> bool {
        self.measured()
            .is_some_and(|figures| figures.turns.mean.is_some() && figures.distribution.is_empty())
    }

    /// Its mean turns to win.
    pub fn mean(&self) -> Option<f64> {
        self.measured()?.turns.mean
    }

    /// Its mean length, in the turns of all seats together.
    pub fn length(&self) -> Option<f64> {
        self.measured()?.length.mean
    }

    /// The 95% interval of a sample's mean.
    pub fn interval(&self) -> Option<(f64, f64)> {
        self.measured()?.mean_interval()
    }

    /// Whether its interval holds the exact mean.
    pub fn covers(&self) -> Option<bool> {
        self.interval()
            .zip(self.exact_mean)
            .map(|((low, high), exact)| (low..=high).contains(&exact))
    }

    /// How many snakes, or ladders, are taken in a game.
    pub fn hits(&self, kind: JumpKind) -> Option<f64> {
        Some(
            self.measured()?
                .jumps
                .iter()
                .filter(|jump| jump.kind == kind)
                .fold(0.0, |sum, jump| sum + jump.per_game),
        )
    }

    /// The largest share of wins of any seat, less the smallest.
    pub fn seat_gap(&self) -> Option<f64> {
        self.measured()?.seat_gap()
    }

    /// The snake that is hit most.
    pub fn worst_snake(&self) -> Option<&JumpHits> {
        self.measured()?.worst_snake()
    }
}

/// Measures every variant, exactly unless `sampling` is given.
pub fn compare(
    variants: Vec<Variant>,
    sampling: Option<Sampling>,
    extras: &Extras,
    monitor: &Monitor,
) -> Result<Vec<Compared>> {
    let playable: Vec<&Variant> = variants
        .iter()
        .filter(|variant| variant.game.is_ok())
        .collect();
    monitor.expect_rows(playable.len());
    if let Some(sampling) = sampling {
        let games = playable
            .iter()
            .map(|variant| variant.games.unwrap_or(sampling.games));
        monitor.expect_games(games.fold(0, u64::saturating_add));
    }
    let most_rows = match playable.len() as u64 {
        rows @ 1..=MOST_WITH_BINS => (MAX_BINS / rows).min(MAX_LISTED),
        _ => 0,
    };
    let request = Request {
        most_rows,
        ..Request::new(extras)
    };

    let numbered = variants.into_par_iter().enumerate().with_max_len(1);
    let row = |(index, variant)| {
        row(
            variant,
            sampling.map(|sampling| sampling.nth(index)),
            &request,
            monitor,
        )
    };
    // In two steps, since rayon would gather results one to a vector.
    let rows: Vec<Result<Compared>> = numbered.map(row).collect();
    let mut rows: Vec<Compared> = rows.into_iter().collect::<Result<_>>()?;
    if let Some((first, others)) = rows.split_first_mut() {
        first.is_first = true;
        first.difference = first.mean().map(|mean| Difference::exact(mean, mean));
        for row in others {
            row.hold_against(first);
        }
    }
    Ok(rows)
}

fn row(
    variant: Variant,
    mut sampling: Option<Sampling>,
    request: &Request,
    monitor: &Monitor,
) -> Result<Compared> {
    monitor.check()?;
    if let Some(sampling) = &mut sampling {
        sampling.games = variant.games.unwrap_or(sampling.games);
        sampling.seed = variant.seed.unwrap_or(sampling.seed);
    }
    let mut exact_mean = None;
    let figures = match &variant.game {
        Err(reason) => Err(reason.clone()),
        Ok(board) => {
            let game = Game::new(board.clone())?;
            let figures = measure(&game, sampling, request, monitor);
            if variant.is_sample() && figures.is_ok() {
                exact_mean = exact::mean_with(&game, &mut Budget::modest(monitor))
                    .ok()
                    .flatten();
            }
            monitor.check()?;
            monitor.add_rows(1);
            figures.map_err(|error| error.causes())
        }
    };
    let seed = sampling.map(|sampling| sampling.seed);
    Ok(Compared {
        variant,
        is_first: false,
        seed,
        figures,
        exact_mean,
        difference: None,
        other_rules: Vec::new(),
    })
}

impl Compared {
    fn hold_against(&mut self, first: &Self) {
        if let (Some(ours), Some(theirs)) = (self.measured(), first.measured()) {
            self.difference = Difference::between(ours, theirs);
        }
        if let (Ok(ours), Ok(theirs)) = (&self.variant.game, &first.variant.game) {
            for (own, other) in ours.settings().into_iter().zip(theirs.settings()) {
                if own != other {
                    self.other_rules.push(own.0);
                }
            }
        }
    }
}

/// The figures, less what no comparison shows.
fn measure(
    game: &Game,
    sampling: Option<Sampling>,
    request: &Request,
    monitor: &Monitor,
) -> Result<Figures> {
    let mut figures = match sampling {
        Some(sampling) => sampling.figures(game, &request.extras, monitor)?,
        None => exact::solve_with(game, request, &mut Budget::ample(monitor))?,
    };
    // A file fills the holes of a distribution, unless that would make it too long.
    let filled = filled_rows(&figures.distribution);
    let rows = if filled <= MAX_LISTED {
        filled
    } else {
        figures.distribution.len() as u64
    };
    if rows > request.most_rows {
        figures.distribution = Vec::new();
    }
    figures.distribution.shrink_to_fit();
    figures.lengths = Vec::new();
    for seat in &mut figures.seats {
        seat.places = Vec::new();
        seat.place_games = Vec::new();
    }
    Ok(figures)
}
