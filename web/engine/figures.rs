//! Finds a game's figures, by solving it or by playing it.

use crate::requests::{Progress, Seed, Subject};
use crate::wording;
use serde::Deserialize;
use serde_json::{Value, json};
use snakesim::front_end;
use snakesim::report::{self, Report, phrases};
use snakesim::text::count;
use snakesim::{ErrorKind, Figures, Game, Result, Run, Simulation, Study, numbers};
use std::ops::ControlFlow;
use std::time::Duration;
use web_time::Instant;

/// The games that stand in for a solution: enough for three digits, and few enough to follow an
/// edit.
pub const STAND_IN_GAMES: u64 = 100_000;
const STAND_IN_ROLLS: f64 = 2e8;

/// The figures that follow every edit.
pub enum Measured {
    Solved(Box<Figures>),
    /// The game is too large to solve.
    Played(Box<Run>),
}

impl Measured {
    pub fn new(game: &Game) -> Result<Self> {
        match front_end::solve_quickly(game) {
            Ok(figures) => Ok(Self::Solved(Box::new(figures))),
            Err(error) if error.kind() == ErrorKind::TooLarge => {
                Ok(Self::Played(Box::new(stand_in(game)?)))
            }
            Err(error) => Err(error),
        }
    }

    pub fn report<'a>(&'a self, game: &'a Game) -> Report<'a> {
        match self {
            Self::Solved(figures) => Report::solved(game, (**figures).clone()),
            Self::Played(run) => Report::played(run, Study::new().figures_of(run), None),
        }
    }
}

fn stand_in(game: &Game) -> Result<Run> {
    let simulation = Simulation::new(game).seed(1);
    let rolls_per_game = simulation.games(1).start()?.rolls_left();
    let games = ((STAND_IN_ROLLS / rolls_per_game) as u64).clamp(100, STAND_IN_GAMES);
    let mut runner = simulation.games(games).start()?;
    runner.play()?;
    Ok(runner.into_run())
}

pub fn figures(subject: &Subject) -> Result<Value> {
    let game = subject.game()?;
    let measured = Measured::new(&game)?;
    let report = measured.report(&game);
    let mut caveats = Vec::from_iter(phrases::unfinished(&report.figures));
    if let Some(games) = report.figures.games {
        caveats.push(format!(
            "This game is too large to solve exactly, so the figures come from {} played at \
             random.",
            count(games, "game")
        ));
    }
    let minutes = report.figures.minutes;
    if minutes.is_some_and(|minutes| minutes.is_mean_simulated) {
        caveats.push("The minutes come from games played at random.".into());
    }
    caveats.extend(too_few_games(&report));
    Ok(json!({
        "headline": report::game::headline(&report),
        "caveats": caveats,
        "fairness": report::game::fairness(&report),
        "view": wording::view(report::game::view(&report)),
    }))
}

fn too_few_games(report: &Report) -> Option<String> {
    if !report.figures.too_few_games {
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
pub fn simulate(request: &Simulate, progress: Progress) -> Result<Value> {
    const BETWEEN_REPORTS: Duration = Duration::from_millis(100);
    let game = request.subject.game()?;
    let games = numbers::games(&request.games)?;
    let seed = request.seed.or_drawn()?;
    let mut runner = Simulation::new(&game).games(games).seed(seed).start()?;
    let exact = solution(&game)?;

    let began = Instant::now();
    let sample = |run: &Run| {
        let seconds = began.elapsed().as_secs_f64();
        // Minutes may take games of their own, which are worth playing only once.
        let figures = if run.is_complete() {
            Study::new().figures_of(run)
        } else {
            run.figures()
        };
        let report = Report::played(run, figures, exact.clone());
        let mut view = report::game::view(&report);
        view.about.extend(too_few_games(&report));
        json!({
            "share": run.games() as f64 / games as f64,
            "seconds": seconds,
            "seed": seed.to_string(),
            "run": run.to_json(),
            "view": wording::view(view),
        })
    };
    let mut last_report = began;
    runner.play_with(|run| {
        if last_report.elapsed() >= BETWEEN_REPORTS {
            progress(sample(run));
            last_report = Instant::now();
        }
        ControlFlow::Continue(())
    })?;
    Ok(sample(runner.run()))
}

fn solution(game: &Game) -> Result<Option<Figures>> {
    match front_end::solve_quickly(game) {
        Err(error) if error.kind() == ErrorKind::TooLarge => Ok(None),
        solved => solved.map(Some),
    }
}
