//! Games side by side.

use super::{Difference, Sampling};
use crate::error::{Error, Result};
use crate::exact::{self, Budget, Request};
use crate::figures::{Figures, JumpHits, MAX_LISTED, filled_rows};
use crate::game::{Board, Game, JumpKind};
use crate::monitor::Monitor;
use rayon::prelude::*;

/// The most rows of all the distributions together, which are shared out evenly. That bounds the memory and the disk.
const MAX_BINS: u64 = 4_000_000;

/// A board, with one value for each varied key.
pub struct Variant {
    pub label: String,
    /// The board's own label.
    pub board: String,
    pub varied: Vec<(String, String)>,
    /// A board that has passed its checks, or why it cannot be played. A compiled game is too large to keep for each row.
    pub game: Result<Board, String>,
}

pub struct Row {
    pub variant: Variant,
    pub seed: Option<u64>,
    pub figures: Result<Figures, String>,
    /// Its mean less the first row's.
    pub difference: Option<Difference>,
    /// The settings in which it differs from the first row.
    pub other_rules: Vec<&'static str>,
}

impl Row {
    pub fn measured(&self) -> Option<&Figures> {
        self.figures.as_ref().ok()
    }

    /// Whether its distribution is too long to keep among so many.
    pub fn is_unlisted(&self) -> bool {
        self.measured().is_some_and(|figures| figures.turns.mean.is_some() && figures.distribution.is_empty())
    }

    pub fn mean(&self) -> Option<f64> {
        self.measured()?.turns.mean
    }

    pub fn hits(&self, kind: JumpKind) -> Option<f64> {
        Some(self.measured()?.jumps.iter().filter(|jump| jump.kind == kind).fold(0.0, |sum, jump| sum + jump.per_game))
    }

    /// The largest share of wins of any seat, less the smallest.
    pub fn seat_gap(&self) -> Option<f64> {
        let figures = self.measured().filter(|figures| figures.seats.len() > 1 && figures.turns.mean.is_some())?;
        let shares = figures.seats.iter().map(|seat| seat.share);
        Some(shares.clone().fold(0.0, f64::max) - shares.fold(1.0, f64::min))
    }

    pub fn worst_snake(&self) -> Option<&JumpHits> {
        self.measured()?.ranked_jumps().into_iter().find(|jump| jump.kind == JumpKind::Snake && jump.per_game > 0.0)
    }
}

/// Measures every variant, exactly unless `sampling` is given.
pub fn compare(
    variants: Vec<Variant>,
    sampling: Option<Sampling>,
    within: Option<u64>,
    monitor: &Monitor,
) -> Result<Vec<Row>> {
    let playable = variants.iter().filter(|variant| variant.game.is_ok()).count();
    monitor.expect_rows(playable);
    monitor.expect_games(sampling.map_or(0, |sampling| sampling.games.saturating_mul(playable as u64)));
    let most_rows = (MAX_BINS / playable.max(1) as u64).min(MAX_LISTED);
    let measure = |index: usize, board: &Board| {
        let game = Game::new(board.clone())?;
        let mut figures = match sampling {
            Some(sampling) => {
                let tally = sampling.engine(&game, index, monitor)?.tally(sampling.seed_of(index), sampling.games)?;
                tally.figures(&game, within)
            }
            None => exact::solve_as(&game, Request { within, most_rows, budget: Budget::new(Budget::AMPLE, monitor) })?,
        };
        let rows = Some(filled_rows(&figures.distribution)).filter(|&rows| rows <= MAX_LISTED);
        if rows.unwrap_or(figures.distribution.len() as u64) > most_rows {
            figures.distribution = Vec::new();
        }
        // No comparison shows these.
        figures.lengths = Vec::new();
        figures.seats.iter_mut().for_each(|seat| (seat.places, seat.place_games) = Default::default());
        Ok(figures)
    };
    let rows = variants.into_par_iter().enumerate().with_max_len(1).map(|(index, variant)| {
        monitor.check()?;
        let figures = match variant.game.as_ref().map(|game| measure(index, game)).inspect(|_| monitor.add_rows(1)) {
            Ok(Err(Error::Interrupted)) => return Err(Error::Interrupted),
            Ok(measured) => measured.map_err(|error| error.causes()),
            Err(reason) => Err(reason.clone()),
        };
        let seed = sampling.map(|sampling| sampling.seed_of(index));
        Ok(Row { variant, seed, figures, difference: None, other_rules: Vec::new() })
    });
    let mut rows: Vec<Row> = rows.collect::<Result<_>>()?;
    if let Some((first, others)) = rows.split_first_mut() {
        first.difference = first.mean().map(|mean| Difference::new(mean, mean, Some(0.0)));
        for row in others {
            row.difference =
                row.measured().zip(first.measured()).and_then(|(ours, base)| Difference::between(ours, base));
            if let (Ok(ours), Ok(base)) = (&row.variant.game, &first.variant.game) {
                let settings = ours.settings().into_iter().zip(base.settings());
                row.other_rules = settings.filter(|(ours, base)| ours != base).map(|((key, _), _)| key).collect();
            }
        }
    }
    Ok(rows)
}

/// The row whose seats win most nearly equally, where the rows differ in where the tokens begin.
pub fn fairest(rows: &[Row]) -> Option<&Row> {
    let gaps = rows.iter().filter_map(|row| Some((row, row.seat_gap()?)));
    let varies = rows.iter().any(|row| row.other_rules.contains(&"at"));
    gaps.filter(|_| varies).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(row, _)| row)
}

/// The row with the least mean, and whether it stands clear of every other.
pub fn shortest(rows: &[Row]) -> Option<(&Row, bool)> {
    let with_means = || rows.iter().filter_map(|row| Some((row, row.measured()?, row.mean()?)));
    let (best, figures, _) = with_means().min_by(|a, b| a.2.total_cmp(&b.2))?;
    let mut others = with_means().filter(|(row, ..)| !std::ptr::eq(*row, best));
    Some((best, others.all(|(_, other, _)| Difference::between(other, figures).is_some_and(Difference::is_clear))))
}
