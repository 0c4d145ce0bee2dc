//! Games side by side.

use super::{Difference, Sampling};
use crate::error::{Error, Result};
use crate::exact::{self, Budget, Request};
use crate::figures::{Figures, JumpHits};
use crate::game::{Game, JumpKind};
use crate::monitor::Monitor;
use rayon::prelude::*;

/// A board, with one value for each varied key.
pub struct Variant {
    pub label: String,
    /// The board's own label.
    pub board: String,
    pub varied: Vec<(&'static str, String)>,
    /// The game, or why it cannot be played.
    pub game: Result<Game, String>,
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

    pub fn mean(&self) -> Option<f64> {
        self.measured()?.turns.mean
    }

    pub fn hits(&self, kind: JumpKind) -> Option<f64> {
        Some(self.measured()?.jumps.iter().filter(|jump| jump.kind == kind).fold(0.0, |sum, jump| sum + jump.per_game))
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
    let measure = |index: usize, game: &Game| match sampling {
        Some(sampling) => {
            let tally = sampling.engine(game, index, monitor)?.tally(sampling.seed_of(index), sampling.games)?;
            Ok(tally.figures(game, within))
        }
        None => exact::solve_as(game, Request { within, ..Request::new(Budget::new(Budget::AMPLE, monitor)) }),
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
                let settings = ours.board().settings().into_iter().zip(base.board().settings());
                row.other_rules = settings.filter(|(ours, base)| ours != base).map(|((key, _), _)| key).collect();
            }
        }
    }
    Ok(rows)
}

/// The row with the least mean, and whether it stands clear of every other.
pub fn shortest(rows: &[Row]) -> Option<(&Row, bool)> {
    let with_means = || rows.iter().filter_map(|row| Some((row, row.measured()?, row.mean()?)));
    let (best, figures, _) = with_means().min_by(|a, b| a.2.total_cmp(&b.2))?;
    let mut others = with_means().filter(|(row, ..)| !std::ptr::eq(*row, best));
    Some((best, others.all(|(_, other, _)| Difference::between(other, figures).is_some_and(Difference::is_clear))))
}
