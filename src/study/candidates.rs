//! Tries every snake or ladder that could be added to a board.

use super::sampling::Difference;
use crate::error::{Error, ErrorKind, Result};
use crate::exact::{self, Budget};
use crate::figures::{Outcomes, RankedMean};
use crate::game::{Game, Jump, JumpKind};
use crate::monitor::Monitor;
use crate::text::commas;
use rayon::prelude::*;
use std::ops::RangeInclusive;

/// About a minute's work for one core, in the solver's units; and what it costs to compile a square
/// for each candidate.
const MOST_WORK: u64 = 50_000_000_000;
const WORK_FOR_A_SQUARE: u64 = 150;

/// A snake or ladder that could be added, and what it would do.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct NewJump {
    /// Snake or ladder.
    pub kind: JumpKind,
    /// Its start.
    pub from: u32,
    /// Its end.
    pub to: u32,
    /// The exact mean turns to win with it, or `None` if no game could then be won, or best play
    /// could not be sure to finish.
    pub mean: Option<f64>,
    /// That mean minus the mean without the jump.
    pub effect: Option<f64>,
    /// Whether a token can then get stuck. The mean is of the games that finish.
    pub has_traps: bool,
    /// The share of games that then finish.
    pub finished: f64,
    #[serde(skip)]
    pub(crate) ranked_mean: Option<RankedMean>,
    /// Whether the effect stands once the games that do not finish are allowed for.
    #[serde(skip)]
    pub(crate) is_fair: bool,
}

impl NewJump {
    /// A ladder that lengthens the game, or a snake that shortens it.
    pub fn is_surprise(&self) -> bool {
        self.effect.is_some_and(|effect| {
            effect != 0.0 && (effect > 0.0) == (self.kind == JumpKind::Ladder)
        })
    }
}

/// Every snake or ladder that could be added to a board.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Candidates {
    /// The mean turns to win without any of them.
    pub mean: Option<f64>,
    /// How the games end without any of them.
    pub outcomes: Outcomes,
    /// The candidates, lowest mean first.
    pub rows: Vec<NewJump>,
}

impl Candidates {
    /// The candidates with which a game can be won, best first. A low mean does not count if it
    /// comes of cutting games off, so those with which many do not finish come last, by how many
    /// do.
    pub fn ranked(&self) -> Vec<&NewJump> {
        let turns = |row: &NewJump| row.ranked_mean.map_or(f64::INFINITY, |it| it.with_replays);
        let mut ranked: Vec<_> = self.rows.iter().filter(|row| row.mean.is_some()).collect();
        ranked.sort_by(|a, b| {
            let by_turns = turns(a).total_cmp(&turns(b));
            by_turns.then((b.finished as f32).total_cmp(&(a.finished as f32)))
        });
        ranked
    }
}

/// Each pair of squares in these ranges on which no jump starts.
pub fn candidates(
    game: &Game,
    from: RangeInclusive<u32>,
    to: RangeInclusive<u32>,
    monitor: &Monitor,
) -> Result<Candidates> {
    let size = game.board().size;
    let is_free = |square: &u32| game.jump_from(*square).is_none();
    let starts: Vec<_> = (1..=size)
        .filter(|&square| square != game.board().goal())
        .filter(is_free)
        .filter(|square| from.contains(square))
        .collect();
    let ends: Vec<_> = (1..=size)
        .filter(is_free)
        .filter(|square| to.contains(square))
        .collect();
    let count =
        starts.len() * ends.len() - starts.iter().filter(|square| to.contains(square)).count();
    if count == 0 {
        return Err(Error::refused(
            "there are no two free squares to join",
            "widen `from` and `to`, or remove a jump",
        ));
    }

    let mut budget = Budget::modest(monitor);
    let solved = exact::mean_and_outcomes(game, &mut budget);
    let (mean, outcomes) = solved.map_err(|error| match error.kind() {
        ErrorKind::TooLarge => ErrorKind::TooLarge.because(
            "this game takes too long to solve for each candidate",
            match game.board().rules.meetings().next() {
                Some(rule) => format!("use fewer `players`, or turn off `{rule}`"),
                None => "use fewer `players`".into(),
            },
        ),
        _ => error,
    })?;
    let mut to_compile = WORK_FOR_A_SQUARE * u64::from(size);
    if game.board().has_choices() {
        // Best play is solved anew, for every square and roll.
        to_compile *= game.rolls().len() as u64;
    }
    let fit = MOST_WORK / (Budget::MODEST - budget.left + to_compile);
    if count as u64 > fit {
        let count = commas(count);
        let fit = commas(fit);
        let cause = format!("there are {count} candidates, and time for about {fit} on this board");
        let remedy =
            "narrow them with `from` and `to`, each a range such as 40..60, or use fewer `players`";
        return Err(ErrorKind::TooLarge.because(cause, remedy));
    }

    monitor.expect_rows(count);
    let mut all = Candidates {
        mean,
        outcomes,
        rows: Vec::new(),
    };
    let pairs = starts.par_iter().flat_map(|&from| {
        ends.par_iter()
            .filter(move |&&to| to != from)
            .map(move |&to| Jump::new(from, to))
    });
    all.rows = pairs
        .map(|jump| measure(game, jump, &all, monitor))
        .collect::<Result<_>>()?;
    let mean = |row: &NewJump| row.mean.unwrap_or(f64::INFINITY);
    all.rows.sort_by(|a, b| mean(a).total_cmp(&mean(b)));
    Ok(all)
}

fn measure(game: &Game, jump: Jump, without: &Candidates, monitor: &Monitor) -> Result<NewJump> {
    monitor.check()?;
    let kind = jump.kind();
    let from = jump.from;
    let to = jump.to;
    let cap = game.board().rules.max_turns;
    let mut board = game.board().clone();
    board.add_jump(jump);
    let game = Game::new(board).ok();
    let (mean, outcomes) = match &game {
        Some(game) => exact::mean_and_outcomes(game, &mut Budget::ample(monitor))?,
        None => (None, Outcomes::default()),
    };
    let ranked_mean = RankedMean::new(mean, outcomes, cap);
    let ranked_without = RankedMean::new(without.mean, without.outcomes, cap);
    let effect = mean
        .zip(without.mean)
        .map(|(with, without)| Difference::exact(with, without).value);
    monitor.add_rows(1);
    Ok(NewJump {
        kind,
        from,
        to,
        mean,
        effect,
        has_traps: game.is_none_or(|game| game.has_traps()),
        finished: outcomes.finished,
        ranked_mean,
        is_fair: RankedMean::compare_fairly(ranked_mean, ranked_without),
    })
}
