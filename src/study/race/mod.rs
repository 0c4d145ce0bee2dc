//! Follows the course of many games, and finds the jumps that the long ones meet.

mod course;
mod examples;
mod marshal;
mod standings;
mod tally;
#[cfg(test)]
mod tests;

pub use course::{Course, Measure};
pub use examples::ExampleRace;
pub use tally::RaceRecord;
pub(crate) use tally::{RaceTally, Track, course_of};

use super::sampling::Sampling;
use crate::error::{Error, Result};
use crate::exact::{self, Budget, Request};
use crate::figures::time::minutes_of;
use crate::figures::{Minutes, Outcomes, QUANTILES, interval};
use crate::game::{Game, JumpKind};
use crate::monitor::Monitor;
use crate::named::Named;
use crate::simulate::batch::Batch;
use crate::simulate::{Histogram, Times, check_games, refuse_if_too_long};
use rayon::prelude::*;
use serde::Serialize;

/// What to ask of [`Study::race`](crate::Study::race).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct RaceSpec {
    /// How many games to play.
    pub games: u64,
    /// One seed gives the same figures on any number of threads.
    pub seed: u64,
    /// The turns to win above which a game is a long one. By default, one game in twenty is.
    pub longer_than: Option<u64>,
}

impl RaceSpec {
    /// How many games are enough for most purposes.
    pub const USUAL_GAMES: u64 = 100_000;

    /// With the usual meaning of a long game.
    pub fn new(games: u64, seed: u64) -> Self {
        Self {
            games,
            seed,
            longer_than: None,
        }
    }
}

/// How many games went. All but the outcomes are over the games that finished.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Race {
    /// How many games were played.
    pub games: u64,
    /// Whether those are all that were asked for. They are fewer if the race was cancelled.
    pub is_complete: bool,
    /// Their seed.
    pub seed: u64,
    /// How they ended.
    pub outcomes: Outcomes,
    /// The turns to win.
    pub turns: Spread,
    /// The turns to win above which a game is a long one, unless none can finish.
    pub longer_than: Option<u64>,
    /// How many were long.
    pub long_games: u64,
    /// Each measure that this number of players has.
    pub measures: Vec<(Measure, Spread)>,
    /// The time to the first win, if the board says how long a turn takes.
    pub minutes: Option<Minutes>,
    /// Each snake and ladder, by its start.
    pub jumps: Vec<RaceJump>,
}

/// A count that differs from game to game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Spread {
    /// The mean.
    pub mean: Option<f64>,
    /// Its standard error.
    pub mean_se: Option<f64>,
    /// The lower end of its 95% interval.
    pub mean_low: Option<f64>,
    /// The upper end.
    pub mean_high: Option<f64>,
    /// Half of the games have this or less.
    pub median: Option<u64>,
    /// Nine games in ten have this or less.
    pub p90: Option<u64>,
    /// Each value that occurred.
    pub distribution: Vec<Frequency>,
}

/// How often a value occurred.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Frequency {
    /// The value.
    pub value: u64,
    /// The games that had it.
    pub games: u64,
    /// Their share of the finished games.
    pub share: f64,
}

/// How the games that take a jump differ from those that do not. That is association, and not
/// cause.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RaceJump {
    /// Snake or ladder.
    pub kind: JumpKind,
    /// Its start.
    pub from: u32,
    /// Its end.
    pub to: u32,
    /// The share of games in which anyone takes it.
    pub seen: Option<f64>,
    /// The mean turns to win of those games.
    pub turns_if_hit: Option<f64>,
    /// The mean turns to win of the games in which nobody takes it.
    pub turns_if_not: Option<f64>,
    /// The share of long games in which anyone takes it.
    pub seen_in_long: Option<f64>,
    /// The lower end of that share's 95% interval.
    pub seen_in_long_low: Option<f64>,
    /// The upper end.
    pub seen_in_long_high: Option<f64>,
}

impl RaceJump {
    /// How much more often long games meet it than all games do.
    pub fn excess(&self) -> Option<f64> {
        Some(self.seen_in_long? - self.seen?)
    }
}

impl Race {
    /// `None` for a measure that needs several players, if there is one.
    pub fn measure(&self, wanted: Measure) -> Option<&Spread> {
        let (_, spread) = self
            .measures
            .iter()
            .find(|(measure, _)| *measure == wanted)?;
        Some(spread)
    }

    /// A measure's mean.
    pub fn mean(&self, measure: Measure) -> Option<f64> {
        self.measure(measure)?.mean
    }

    /// The jumps, with those that most mark a long game first.
    pub fn ranked_jumps(&self) -> Vec<&RaceJump> {
        let mut ranked: Vec<_> = self.jumps.iter().collect();
        let excess = |jump: &RaceJump| jump.excess().unwrap_or(0.0);
        ranked.sort_by(|a, b| excess(b).total_cmp(&excess(a)));
        ranked
    }
}

impl Spread {
    fn new(counts: &Histogram) -> Self {
        let games = counts.total();
        let mean = counts.mean();
        let mean_se = counts.mean_se();
        let (mean_low, mean_high) = match (mean, counts.mean_margin()) {
            (Some(mean), Some(margin)) => (Some(mean - margin), Some(mean + margin)),
            _ => (None, None),
        };
        let frequency = |(value, count)| Frequency {
            value,
            games: count,
            share: count as f64 / games as f64,
        };
        Self {
            mean,
            mean_se,
            mean_low,
            mean_high,
            median: counts.quantile(50),
            p90: counts.quantile(90),
            distribution: counts.iter().map(frequency).collect(),
        }
    }

    pub(crate) fn of_measure(tally: &RaceTally, measure: Measure) -> Self {
        let counts = &tally.measures[measure as usize];
        let mut spread = Self::new(counts);
        // This one is a share, whose usual interval is too narrow near 0 and 1.
        if measure == Measure::HalfwayWins {
            (spread.mean_low, spread.mean_high) = spread
                .mean
                .map(|share| interval::wilson(share, counts.total()))
                .unzip();
        }
        spread
    }

    /// Half the width of the mean's 95% interval.
    pub fn margin(&self) -> Option<f64> {
        Some((self.mean_high? - self.mean_low?) / 2.0)
    }
}

/// Takes the games of a batch, in order.
pub type Recorder<'r> = &'r mut dyn FnMut(&[RaceRecord]) -> Result<()>;

pub fn race(
    game: &Game,
    spec: RaceSpec,
    monitor: &Monitor,
    mut recorder: Option<Recorder>,
) -> Result<Race> {
    check_games(spec.games)?;
    refuse_if_too_long(game, monitor)?;
    let longer_than = match spec.longer_than {
        Some(turns) => Some(turns),
        None => long_game_threshold(game, spec, monitor)?,
    };
    let track = Track::new(game, longer_than);
    let is_recorded = recorder.is_some();
    let play = |&batch: &Batch| {
        let mut records = Vec::new();
        Ok((
            track.play(batch, is_recorded.then_some(&mut records))?,
            records,
        ))
    };

    // A few batches at a time, so that memory does not grow with the games.
    let mut batches = track.batches(spec.games, spec.seed, monitor);
    let mut total = RaceTally::new(game);
    'waves: while total.games() < spec.games {
        let wave: Vec<Batch> = batches
            .by_ref()
            .take(8 * rayon::current_num_threads())
            .collect();
        let results: Vec<Result<_>> = wave.par_iter().with_max_len(1).map(play).collect();
        for result in results {
            let (tally, records) = match result {
                Err(Error::Interrupted) if total.games() > 0 => break 'waves,
                other => other?,
            };
            total.add(&tally);
            if let Some(recorder) = &mut recorder {
                recorder(&records)?;
            }
        }
    }
    let mut race = describe(game, spec, longer_than, &total);
    if game.board().seconds_per_turn.is_some() {
        race.minutes = minutes(game, &total, spec.seed, monitor);
    }
    Ok(race)
}

/// They follow from the rolls, unless squares take time of their own. Then other games are timed,
/// unless the race has been cancelled.
fn minutes(game: &Game, tally: &RaceTally, seed: u64, monitor: &Monitor) -> Option<Minutes> {
    if game.board().has_timed_squares() {
        return Some(
            Times::of_races(game, tally.games(), seed, monitor)
                .ok()?
                .minutes(),
        );
    }
    let rolls = &tally.measures[Measure::Rolls as usize];
    let [median, p90, p99] =
        QUANTILES.map(|hundredths| minutes_of(rolls.quantile(hundredths)? as f64, game));
    Some(Minutes {
        mean: rolls.mean().and_then(|mean| minutes_of(mean, game)),
        median,
        p90,
        p99,
        ..Minutes::default()
    })
}

/// The 95th percentile of the turns to win. It has to be known before the games are counted, so it
/// comes from the solver, or failing that from a run of its own.
fn long_game_threshold(game: &Game, spec: RaceSpec, monitor: &Monitor) -> Result<Option<u64>> {
    const WORK: u64 = 100_000_000;
    let mut request = Request::without_lists();
    request.extras.quantiles = vec![0.95];
    let figures = match exact::solve_with(game, &request, &mut Budget::new(WORK, monitor)) {
        Ok(figures) if figures.turns.mean.is_none() || figures.quantiles[0].turns.is_some() => {
            figures
        }
        _ => {
            let games = spec.games.min(RaceSpec::USUAL_GAMES);
            Sampling::new(games, spec.seed).figures(
                game,
                &request.extras,
                &monitor.without_progress(),
            )?
        }
    };
    Ok(figures.quantiles[0].turns)
}

fn ratio(part: u128, whole: u64) -> Option<f64> {
    if whole == 0 {
        return None;
    }
    Some(part as f64 / whole as f64)
}

fn describe(game: &Game, spec: RaceSpec, longer_than: Option<u64>, tally: &RaceTally) -> Race {
    let games = tally.games();
    let share = |count: u64| count as f64 / games as f64;
    let finished = tally.turns.total();
    let all_turns = tally.turns.sum();

    let mut jumps = Vec::new();
    for (jump, met) in game.jumps().iter().zip(&tally.jumps) {
        let seen_in_long = ratio(met.long_games.into(), tally.long_games);
        let (seen_in_long_low, seen_in_long_high) = seen_in_long
            .map(|share| interval::wilson(share, tally.long_games))
            .unzip();
        jumps.push(RaceJump {
            kind: jump.kind(),
            from: jump.from,
            to: jump.to,
            seen: ratio(met.games.into(), finished),
            turns_if_hit: ratio(met.turns.into(), met.games),
            turns_if_not: ratio(all_turns - u128::from(met.turns), finished - met.games),
            seen_in_long,
            seen_in_long_low,
            seen_in_long_high,
        });
    }
    let mut measures = Vec::new();
    for &measure in Measure::ALL {
        if game.seats() > 1 || !measure.needs_rivals() {
            measures.push((measure, Spread::of_measure(tally, measure)));
        }
    }
    Race {
        games,
        is_complete: games == spec.games,
        seed: spec.seed,
        outcomes: Outcomes {
            finished: share(finished),
            stuck: share(tally.stuck),
            capped: share(tally.capped),
        },
        turns: Spread::new(&tally.turns),
        longer_than,
        long_games: tally.long_games,
        measures,
        minutes: None,
        jumps,
    }
}
