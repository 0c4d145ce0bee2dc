//! Gives the answer that follows every edit: how many minutes a game takes.

use crate::figures::{solution, stand_in, too_few_games};
use crate::requests::Subject;
use crate::watch::{self, LONGEST_SOLUTION};
use crate::wording;
use serde::Serialize;
use serde_json::{Value, json};
use snakesim::report::{self, Report, phrases};
use snakesim::text::{commas, count, decimal};
use snakesim::{ErrorKind, Figures, Game, Result, front_end};
use std::time::Duration;

/// A solution that takes longer than this has a sample shown in its place until it is ready.
const A_MOMENT: Duration = Duration::from_millis(250);

pub fn answer(subject: &Subject) -> Result<Value> {
    let game = subject.game()?;
    if let Some(figures) = solution(&game, A_MOMENT)? {
        return reply(Report::solved(&game, figures));
    }
    // Games that are too long to play may still be solved.
    let played = stand_in(&game).and_then(|run| reply(Report::played(&run, run.figures(), None)));
    if let Ok(reply) = &played {
        watch::show(reply.clone());
    }
    match solution(&game, LONGEST_SOLUTION)? {
        Some(figures) => reply(Report::solved(&game, figures)),
        None => played,
    }
}

fn reply(mut report: Report) -> Result<Value> {
    let times = time(report.game, &mut report.figures)?;
    let figures = &report.figures;
    let mut warnings = Vec::from_iter(phrases::unfinished(figures));
    warnings.extend(too_few_games(figures));
    Ok(json!({
        "lead": lead(figures),
        "most_games": most_games(figures),
        "method": method(figures),
        "turns": report::game::headline(&report),
        "usual_turns": usual_turns(figures),
        "warnings": warnings,
        "curve": Curve::new(&times, report.game, figures),
        "fairness": fairness(&report),
        "view": wording::view(report::game::view(&report)),
    }))
}

/// Completes the minutes, and returns each time that a game can take with its share of games.
fn time(game: &Game, figures: &mut Figures) -> Result<Vec<(f64, f64)>> {
    // Fewer games will do for the curve alone than for the mean.
    let has_mean = figures.minutes.is_some_and(|it| it.mean.is_some());
    let games = if has_mean { 20_000 } else { 100_000 };
    match front_end::time(game, figures, games, &watch::monitor()) {
        Err(error) if error.kind() == ErrorKind::TooLarge => Ok(Vec::new()),
        timed => timed,
    }
}

/// The start of a sentence that ends "for 4 players".
fn lead(figures: &Figures) -> String {
    let Some(turns) = figures.turns.mean else {
        return "No game was won,".into();
    };
    let length = match figures.minutes.and_then(|minutes| minutes.mean) {
        Some(minutes) if minutes < 1.0 => "under a minute".into(),
        Some(minutes) => format!("about {}", duration(minutes, f64::round)),
        None => format!("about {} turns each", decimal(turns, 0)),
    };
    if figures.outcomes.many_are_unfinished() {
        let finished = (100.0 * figures.outcomes.finished).floor();
        let share = if finished < 1.0 {
            "Under 1%".into()
        } else {
            format!("Only {finished}%")
        };
        return format!("{share} of games finish, in {length},");
    }
    length
}

fn duration(minutes: f64, round: fn(f64) -> f64) -> String {
    if minutes < 180.0 {
        count(round(minutes) as u64, "minute")
    } else {
        format!("{} hours", decimal(round(minutes / 60.0), 0))
    }
}

fn most_games(figures: &Figures) -> Option<String> {
    let time = duration(figures.minutes?.p90?, f64::ceil);
    let games = if figures.outcomes.finished < 0.999 {
        "Of those that finish, 9 in 10"
    } else {
        "9 games in 10"
    };
    Some(format!("{games} are over in {time}."))
}

/// The turns to win of all but the shortest and the longest tenth of games.
fn usual_turns(figures: &Figures) -> Option<[u64; 2]> {
    let mut so_far = 0.0;
    for bin in &figures.distribution {
        so_far += bin.share;
        if so_far >= 0.1 * figures.outcomes.finished {
            return Some([bin.turns, figures.turns.p90?]);
        }
    }
    None
}

/// Says so if the headline comes from a sample.
fn method(figures: &Figures) -> Option<String> {
    let minutes = figures.minutes?;
    let timed = minutes
        .simulated_games
        .filter(|_| minutes.is_mean_simulated);
    let games = commas(timed.or(figures.games)?);
    Some(format!("From {games} games played at random."))
}

fn fairness(report: &Report) -> Option<[String; 2]> {
    let gap = 100.0 * report.figures.seat_gap()?;
    let verdict = if gap < 5.0 {
        "It is nearly fair."
    } else {
        "The seats do not have an equal chance."
    };
    Some([verdict.into(), report::game::fairness(report)?])
}

/// The share of games that end in each stretch of time, up to where few are left.
#[derive(Serialize)]
struct Curve {
    /// The length of a stretch, in minutes.
    step: f64,
    shares: Vec<f64>,
    p90: f64,
}

impl Curve {
    fn new(times: &[(f64, f64)], game: &Game, figures: &Figures) -> Option<Self> {
        const FEWEST_STEPS: f64 = 14.0;
        const MOST_STEPS: f64 = 36.0;
        const ROUNDING: f64 = 1e-9;
        times.first()?;
        let minutes = figures.minutes?;
        let end = 1.1 * minutes.p99?;
        // Games end on whole turns, and the first seats win most, so a step that held part of a
        // turn or of a round would give the curve teeth.
        let turn = game.board().seconds_per_turn?.as_secs_f64() / 60.0;
        let round = turn * figures.seats.len() as f64;
        let unit = if end / round < FEWEST_STEPS {
            turn
        } else {
            round
        };
        let step = unit * (end / MOST_STEPS / unit).ceil();
        let mut shares = vec![0.0; (end / step).ceil() as usize];
        for &(time, share) in times {
            if let Some(sum) = shares.get_mut((time / step - ROUNDING) as usize) {
                *sum += share;
            }
        }
        Some(Self {
            step,
            shares,
            p90: minutes.p90?,
        })
    }
}
