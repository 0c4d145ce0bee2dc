//! Finds a game's figures, by solving it or by playing it.

use crate::requests::{Seed, Subject};
use crate::watch::{self, BETWEEN_REPORTS, LONGEST_SOLUTION};
use crate::wording;
use serde::Deserialize;
use serde_json::{Value, json};
use snakesim::front_end;
use snakesim::report::{self, Report, phrases};
use snakesim::text::{commas, decimal};
use snakesim::{Figures, Game, Result, Run, Simulation, Study, numbers};
use std::ops::ControlFlow;
use std::time::Duration;
use web_time::Instant;

/// The games that stand in for a solution: enough for three digits, and few enough to follow an
/// edit.
const STAND_IN_GAMES: u64 = 100_000;
/// Fewer are played if they would have more rolls than this, which take about a second.
const STAND_IN_ROLLS: f64 = 1e8;

/// A game's exact figures, if they take no longer than this to find.
pub fn solution(game: &Game, time: Duration) -> Result<Option<Figures>> {
    watch::within(time, |monitor| front_end::solve_quickly(game, monitor))
}

/// How many games to play of a game that is not solved.
pub fn stand_in_games(game: &Game) -> Result<u64> {
    let monitor = watch::monitor();
    let one_game = Simulation::new(game).games(1).monitor(&monitor);
    let rolls = one_game.start()?.rolls_left();
    Ok(((STAND_IN_ROLLS / rolls) as u64).clamp(100, STAND_IN_GAMES))
}

pub fn stand_in(game: &Game) -> Result<Run> {
    let games = stand_in_games(game)?;
    let monitor = watch::monitor();
    let simulation = Simulation::new(game).games(games).seed(1);
    let mut runner = simulation.monitor(&monitor).start()?;
    runner.play()?;
    Ok(runner.into_run())
}

pub fn too_few_games(figures: &Figures) -> Option<String> {
    if !figures.too_few_games {
        return None;
    }
    Some(format!("Take care: {}.", phrases::TOO_FEW_GAMES))
}

#[derive(Deserialize)]
pub struct Simulate {
    #[serde(flatten)]
    subject: Subject,
    #[serde(flatten)]
    seed: Seed,
    games: String,
}

/// Each report of progress has the whole run so far, so that stopping loses next to nothing.
pub fn simulate(request: &Simulate) -> Result<Value> {
    let game = request.subject.game()?;
    let games = numbers::games(&request.games)?;
    let seed = request.seed.or_drawn()?;
    let exact = solution(&game, LONGEST_SOLUTION)?;
    let monitor = watch::monitor();
    let simulation = Simulation::new(&game).games(games).seed(seed);
    let mut runner = simulation.monitor(&monitor).start()?;

    let began = Instant::now();
    let sample = |run: &Run| {
        let seconds = began.elapsed().as_secs_f64();
        // Minutes may take games of their own, which are worth playing only once.
        let figures = if run.is_complete() {
            Study::new().monitor(&monitor).figures_of(run)
        } else {
            run.figures()
        };
        let report = Report::played(run, figures, exact.clone());
        let mut view = report::game::view(&report);
        view.answer = finding(&report);
        json!({
            "is_complete": run.is_complete(),
            "seconds": seconds,
            "seed": seed.to_string(),
            "run": run.to_json(),
            "view": wording::view(view),
        })
    };
    let mut last_report = began;
    runner.play_with(|run| {
        if last_report.elapsed() >= BETWEEN_REPORTS {
            watch::show(sample(run));
            last_report = Instant::now();
        }
        ControlFlow::Continue(())
    })?;
    Ok(sample(runner.run()))
}

fn finding(report: &Report) -> Vec<String> {
    let figures = &report.figures;
    let games = commas(figures.games.unwrap_or(0));
    let mut sentences = Vec::from_iter(phrases::unfinished(figures));
    sentences.extend(figures.turns.mean.map(|mean| {
        let mean = decimal(mean, 2);
        format!("In {games} games, the winner took {mean} turns on average.")
    }));
    let exact_mean = report.exact.as_ref().and_then(|exact| exact.turns.mean);
    sentences.extend(exact_mean.map(|mean| format!("The exact figure is {}.", decimal(mean, 2))));
    sentences.extend(too_few_games(figures));
    sentences
}
