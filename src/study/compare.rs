//! Measures several boards, and compares each with the first.

use super::minutes;
use super::race::{Measure, RaceSpec, race};
use super::sampling::{Difference, Sampling};
use super::sweep::Variant;
use crate::error::Result;
use crate::exact::{self, Budget, Request};
use crate::figures::fit::LEVEL;
use crate::figures::two_games;
use crate::figures::{Bin, Extras, Figures, JumpHits, MAX_LISTED, filled_rows};
use crate::game::{Game, JumpKind};
use crate::monitor::Monitor;
use rayon::prelude::*;

/// The most rows of all the distributions together, which are shared out evenly. That bounds the
/// memory and the disk.
const MAX_BINS: u64 = 4_000_000;
/// Among more rows than this, no distribution is kept.
pub const MOST_WITH_BINS: usize = 10_000;

/// One board of a comparison.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Compared {
    /// Its figures, or why it has none. They leave out lengths and places. Among many boards the
    /// distribution may lose its tail, and among more than 10,000 it is left out.
    pub figures: Result<Figures, String>,
    /// The share of its finished games that is in the tail that its distribution has lost.
    pub cut_share: f64,
    /// Its mean turns to win less the first board's.
    pub difference: Option<Difference>,
    /// The seed that it was played with.
    pub seed: Option<u64>,
    /// The board and the values that it was made with.
    pub variant: Variant,
    /// Whether it is the first row, which the others are held against.
    pub is_first: bool,
    /// Whether it is a later row that was played with the first row's seed.
    pub shares_first_seed: bool,
    /// For one of several samples of a board, the exact mean, if that is quick to find.
    pub exact_mean: Option<f64>,
    /// The settings in which it differs from the first row.
    pub other_rules: Vec<&'static str>,
    /// How its whole distribution stands to the first row's, where both are known.
    pub against_first: Option<HeadToHead>,
    /// The mean of each measure of its race, if [that was asked for](crate::Study::racing) and it
    /// can be played.
    pub race: Option<RaceMeans>,
}

/// A finished game of one board against an independent one of another.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct HeadToHead {
    /// Whether they go by everyone's turns, as they do if the numbers of players differ, and not by
    /// the winner's.
    pub is_by_length: bool,
    /// The chance that it takes more.
    pub chance_longer: f64,
    /// The chance that it takes fewer.
    pub chance_shorter: f64,
    /// For two samples, the p-value of a test that they have one distribution.
    pub same_distribution_p: Option<f64>,
}

impl HeadToHead {
    fn new(ours: &Figures, theirs: &Figures) -> Option<Self> {
        let is_by_length = ours.seats.len() != theirs.seats.len();
        let [ours, theirs] = [ours, theirs].map(|figures| {
            if is_by_length && figures.seats.len() > 1 {
                &figures.lengths
            } else {
                &figures.distribution
            }
        });
        let (chance_longer, chance_shorter) = two_games::chances(ours, theirs)?;
        Some(Self {
            is_by_length,
            chance_longer,
            chance_shorter,
            same_distribution_p: two_games::same_distribution_p(ours, theirs),
        })
    }

    /// Whether two samples differ by more than chance would make them once in 1,000 times.
    pub fn differ_clearly(&self) -> bool {
        self.same_distribution_p.is_some_and(|p| p < LEVEL)
    }
}

/// What a comparison keeps of a race.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct RaceMeans {
    /// How many games were played.
    pub games: u64,
    /// Their seed.
    pub seed: u64,
    /// Each measure that has a mean, with half the width of its 95% interval.
    pub means: Vec<(Measure, f64, Option<f64>)>,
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

    /// Whether its distribution is left out.
    pub fn is_unlisted(&self) -> bool {
        self.measured()
            .is_some_and(|figures| figures.turns.mean.is_some() && figures.distribution.is_empty())
    }

    /// Whether enough of its distribution is kept for a chart, which shows 99 games in 100.
    #[cfg(feature = "report")]
    pub(crate) fn can_be_charted(&self) -> bool {
        !self.is_unlisted() && self.cut_share < 0.001
    }

    /// Its mean turns to win.
    pub fn mean(&self) -> Option<f64> {
        self.measured()?.turns.mean
    }

    /// Whether more than 1 game in 20 does not finish, so that its means do not describe the game.
    pub fn many_are_unfinished(&self) -> bool {
        self.measured()
            .is_some_and(|figures| figures.outcomes.many_are_unfinished())
    }

    /// Its mean length, in the turns of all seats together.
    pub fn length(&self) -> Option<f64> {
        self.measured()?.length.mean
    }

    /// Its mean length in minutes, if its board says how long a turn takes.
    pub fn minutes(&self) -> Option<f64> {
        self.measured()?.minutes?.mean
    }

    /// The 95% interval of a sample's mean.
    pub fn interval(&self) -> Option<(f64, f64)> {
        self.measured()?.mean_interval()
    }

    /// Whether its interval holds the exact mean.
    pub fn covers(&self) -> Option<bool> {
        let (low, high) = self.interval()?;
        Some((low..=high).contains(&self.exact_mean?))
    }

    /// How many snakes, or ladders, are taken in a game.
    pub fn hits(&self, kind: JumpKind) -> Option<f64> {
        let jumps = self.measured()?.jumps.iter();
        let of_kind = jumps.filter(|jump| jump.kind == kind);
        Some(of_kind.fold(0.0, |sum, jump| sum + jump.per_game))
    }

    /// The largest share of wins of any seat, less the smallest.
    pub fn seat_gap(&self) -> Option<f64> {
        self.measured()?.seat_gap()
    }

    /// The mean of a measure of its race, and half the width of its 95% interval.
    pub fn raced(&self, wanted: Measure) -> Option<(f64, Option<f64>)> {
        let means = &self.race.as_ref()?.means;
        let &(_, mean, margin) = means.iter().find(|(measure, ..)| *measure == wanted)?;
        Some((mean, margin))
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
    racing: Option<RaceSpec>,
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
    let most_rows = match variants.len() {
        rows @ 1..=MOST_WITH_BINS => (MAX_BINS / rows as u64).min(MAX_LISTED),
        _ => 0,
    };
    let method = Method {
        sampling,
        racing,
        request: Request::new(extras),
        monitor,
    };

    // The first row comes first, so that each other can be held against its whole distribution
    // before being trimmed.
    let mut variants = variants.into_iter();
    let Some(first) = variants.next() else {
        return Ok(Vec::new());
    };
    let mut first = method.row(0, first)?;
    let other = |(index, variant)| {
        let mut row = method.row(index + 1, variant)?;
        row.hold_against(&first);
        row.trim(most_rows);
        Ok(row)
    };
    // This is done in two steps, since rayon would gather results one to a vector.
    let others: Vec<Variant> = variants.collect();
    let others: Vec<Result<Compared>> = others
        .into_par_iter()
        .enumerate()
        .with_max_len(1)
        .map(other)
        .collect();

    first.is_first = true;
    first.difference = first.mean().map(|mean| Difference::exact(mean, mean));
    first.against_first = first
        .measured()
        .and_then(|figures| HeadToHead::new(figures, figures));
    first.trim(most_rows);
    [Ok(first)].into_iter().chain(others).collect()
}

/// How every row is measured.
struct Method<'m> {
    sampling: Option<Sampling>,
    racing: Option<RaceSpec>,
    request: Request,
    monitor: &'m Monitor,
}

impl Method<'_> {
    fn row(&self, index: usize, variant: Variant) -> Result<Compared> {
        let monitor = self.monitor;
        monitor.check()?;
        let mut sampling = self.sampling.map(|sampling| sampling.nth(index));
        if let Some(sampling) = &mut sampling {
            sampling.games = variant.games.unwrap_or(sampling.games);
            sampling.seed = variant.seed.unwrap_or(sampling.seed);
        }
        let mut exact_mean = None;
        let mut race = None;
        let figures = match &variant.game {
            Err(reason) => Err(reason.clone()),
            Ok(board) => {
                let game = Game::new(board.clone())?;
                let figures = self.figures(&game, sampling);
                if figures.is_ok() {
                    if variant.is_sample() {
                        exact_mean = exact::mean_with(&game, &mut Budget::modest(monitor))
                            .ok()
                            .flatten();
                    }
                    race = self.race(&game, index, &variant);
                }
                monitor.check()?;
                monitor.add_rows(1);
                figures.map_err(|error| error.causes())
            }
        };
        Ok(Compared {
            variant,
            is_first: false,
            shares_first_seed: false,
            seed: sampling.map(|sampling| sampling.seed),
            figures,
            cut_share: 0.0,
            exact_mean,
            difference: None,
            other_rules: Vec::new(),
            against_first: None,
            race,
        })
    }

    fn figures(&self, game: &Game, sampling: Option<Sampling>) -> Result<Figures> {
        let extras = &self.request.extras;
        if let Some(limit) = extras.within {
            limit.check(game.board())?;
        }
        let mut figures = match sampling {
            Some(sampling) => sampling.figures(game, extras, self.monitor)?,
            None => exact::solve_with(game, &self.request, &mut Budget::ample(self.monitor))?,
        };
        if minutes::lacks_mean_or_share(&figures) {
            let Sampling { games, seed, .. } = sampling.unwrap_or(Sampling::new(0, 0));
            minutes::simulate(&mut figures, game, games, seed, self.monitor)?;
        }
        Ok(figures)
    }

    /// `None` also for a game that is too long to play.
    fn race(&self, game: &Game, index: usize, variant: &Variant) -> Option<RaceMeans> {
        let usual = self.racing?;
        let games = variant.games.unwrap_or(usual.games);
        let seed = variant
            .seed
            .unwrap_or(usual.seed.wrapping_add(index as u64));
        // The jumps of long games are not shown, so no time is spent on finding which are long.
        let spec = RaceSpec {
            games,
            seed,
            longer_than: Some(u64::MAX),
        };
        let race = race(game, spec, &self.monitor.without_progress(), None).ok()?;
        let means = race
            .measures
            .iter()
            .filter_map(|(measure, spread)| Some((*measure, spread.mean?, spread.margin())));
        Some(RaceMeans {
            games,
            seed,
            means: means.collect(),
        })
    }
}

impl Compared {
    fn hold_against(&mut self, first: &Self) {
        if let (Some(ours), Some(theirs)) = (self.measured(), first.measured()) {
            let against_first = HeadToHead::new(ours, theirs);
            self.difference = Difference::between(ours, theirs);
            self.against_first = against_first;
        }
        // Samples of one seed are not independent, so there is no telling what luck did to them.
        self.shares_first_seed = self.seed.is_some() && self.seed == first.seed;
        if self.shares_first_seed {
            if let Some(difference) = &mut self.difference {
                difference.margin = None;
            }
            if let Some(against_first) = &mut self.against_first {
                against_first.same_distribution_p = None;
            }
        }
        if let (Ok(ours), Ok(theirs)) = (&self.variant.game, &first.variant.game) {
            for (own, other) in ours.settings().into_iter().zip(theirs.settings()) {
                if own != other {
                    self.other_rules.push(own.0);
                }
            }
        }
    }

    /// Drops what no comparison shows.
    fn trim(&mut self, most_rows: u64) {
        let Ok(figures) = &mut self.figures else {
            return;
        };
        // A file fills the holes of a distribution, unless that would make it too long.
        let filled = filled_rows(&figures.distribution);
        let rows = if filled <= MAX_LISTED {
            filled
        } else {
            figures.distribution.len() as u64
        };
        if rows > most_rows {
            let bins = &figures.distribution;
            let kept = bins.partition_point(|bin| bin.turns - bins[0].turns < most_rows);
            let share = |bins: &[Bin]| bins.iter().map(|bin| bin.share).sum::<f64>();
            self.cut_share = share(&bins[kept..]) / share(bins);
            // Shrinking the list in place would leave a hole in the memory for each board.
            figures.distribution = bins[..kept].to_vec();
        }
        figures.distribution.shrink_to_fit();
        figures.lengths = Vec::new();
        for seat in &mut figures.seats {
            seat.places = Vec::new();
            seat.place_games = Vec::new();
        }
    }
}
