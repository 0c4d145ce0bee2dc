//! Answers the questions that are asked of a board on request. Each is solved if that is quick, and
//! otherwise simulated.

use crate::edits::seat_players;
use crate::figures::{solution, stand_in, stand_in_games};
use crate::requests::{Subject, draft_of};
use crate::watch::{self, LONGEST_SOLUTION};
use crate::wording;
use serde::Deserialize;
use serde_json::Value;
use snakesim::front_end;
use snakesim::report::race::RaceReport;
use snakesim::report::{self, own_games};
use snakesim::text::{commas, decimal};
use snakesim::{
    Compared, Error, Game, GameLog, Impact, JumpKind, RaceSpec, Result, Sampling, Study, Variant,
};
use std::collections::BTreeMap;

/// One seed for every edit, so that a change in the figures is more the board's doing than luck's.
const SEED: u64 = 1;

/// What each jump does, if that is quick to find. It takes two solutions for each jump.
fn quick_impact(game: &Game) -> Result<Option<Impact>> {
    let jumps = game.board().snakes.len() + game.board().ladders.len();
    if solution(game, LONGEST_SOLUTION / (jumps as u32 + 1))?.is_none() {
        return Ok(None);
    }
    let games = stand_in_games(game).unwrap_or(100);
    watch::within(LONGEST_SOLUTION, |monitor| {
        let study = Study::new().monitor(monitor);
        study.simulated(games, SEED).impact(game)
    })
}

/// A sentence to go beside the answer, if one is quick to find.
pub fn costliest_snake(subject: &Subject) -> Result<Value> {
    let game = subject.game()?;
    let mut sentence = String::new();
    if game.board().snakes.len() > 1
        && let Some(impact) = quick_impact(&game)?
        && impact.sampling.is_none()
        && let Some(row) = impact.costliest_snake()
    {
        sentence = format!("The snake on {} adds most time.", row.jump.from);
    }
    Ok(sentence.into())
}

pub fn impact(subject: &Subject) -> Result<Value> {
    let game = subject.game()?;
    let impact = match quick_impact(&game)? {
        Some(impact) => impact,
        None => {
            let sampling = Sampling::new(stand_in_games(&game)?, SEED);
            front_end::simulate_impact(&game, sampling, &watch::monitor())?
        }
    };
    let mut view = report::impact::view(&game, &impact);
    // Where many games do not finish, that is what matters most, and the library leads with it.
    if !impact.figures.outcomes.many_are_unfinished() {
        view.answer.splice(..0, cost_of_snakes(&impact));
    }
    view.answer.extend(impact.sampling.map(played_at_random));
    Ok(wording::view(view))
}

fn cost_of_snakes(impact: &Impact) -> Option<String> {
    let mut rows = impact.rows.iter();
    rows.find(|row| row.jump.kind() == JumpKind::Snake)?;
    let Some(row) = impact.costliest_snake() else {
        return Some("No snake clearly makes the game longer.".into());
    };
    let turns = row.effect?.value;
    let amount = if turns < 0.1 {
        "less than 0.1".into()
    } else {
        decimal(turns, 1)
    };
    let square = row.jump.from;
    Some(format!(
        "The snake on {square} costs most: it adds {amount} turns to a win."
    ))
}

fn played_at_random(sampling: Sampling) -> String {
    let games = commas(sampling.games);
    format!("These figures come from {games} games of each board, played at random.")
}

pub fn squares(subject: &Subject) -> Result<Value> {
    let game = subject.game()?;
    let squares = Study::new()
        .monitor(&watch::monitor())
        .squares(&game, None)?;
    let mut view = report::squares::view(&game, &squares);
    // The last sentence gives the shortest game in the command's notation.
    if squares.shortest_game.is_some() {
        view.about.extend(view.answer.pop());
    }
    // What the figures leave out comes after what they say.
    if view.answer[0].starts_with("These figures are for one token") {
        view.answer.rotate_left(1);
    }
    Ok(wording::view(view))
}

pub fn race(subject: &Subject) -> Result<Value> {
    let game = subject.game()?;
    let spec = RaceSpec::new(stand_in_games(&game)?, SEED);
    let race = Study::new().monitor(&watch::monitor()).race(&game, spec)?;
    let report = RaceReport::new(&game, &race);
    let mut view = report::race::view(report);
    // How long a game takes is always on the screen, and is not what was asked here.
    if view.answer.len() > 1 && !race.outcomes.many_are_unfinished() {
        view.answer.rotate_left(1);
    }
    Ok(wording::view(view))
}

#[derive(Deserialize)]
pub struct Compare {
    #[serde(flatten)]
    subject: Subject,
    baseline: String,
    /// Whether the baseline is played by this board's players, at its pace.
    shares_table: bool,
}

pub fn compare(request: &Compare) -> Result<Value> {
    let ours = request.subject.game()?;
    let mut baseline = draft_of(&request.baseline)?.board().clone();
    if request.shares_table {
        seat_players(&mut baseline, ours.board().players.len(), &[]);
        baseline.seconds_per_turn = ours.board().seconds_per_turn;
    }
    let baseline = Game::new(baseline)?;
    let variants = || {
        vec![
            Variant::new("the baseline", Ok(baseline.clone())),
            Variant::new("your board", Ok(ours.clone())),
        ]
    };

    let solved = watch::within(LONGEST_SOLUTION, |monitor| {
        Study::new().monitor(monitor).compare_variants(variants())
    })?;
    let mut sampling = None;
    let rows = match solved {
        Some(rows) if rows.iter().all(|row| row.measured().is_some()) => rows,
        _ => {
            let games = stand_in_games(&ours)?.min(stand_in_games(&baseline)?);
            sampling = Some(Sampling::new(games, SEED));
            let monitor = watch::monitor();
            let study = Study::new().monitor(&monitor).simulated(games, SEED);
            study.compare_variants(variants())?
        }
    };
    let mut view = report::comparison::view(&rows, sampling);
    if let Some(sentence) = minutes_apart(&rows) {
        view.about.splice(..0, view.answer.drain(..));
        view.answer.push(sentence);
    }
    view.answer.extend(sampling.map(played_at_random));
    Ok(wording::view(view))
}

/// Where many games do not finish, the minutes of the rest would mislead.
fn minutes_apart(rows: &[Compared]) -> Option<String> {
    if rows.iter().any(Compared::many_are_unfinished) {
        return None;
    }
    let (theirs, ours) = (rows[0].minutes()?, rows[1].minutes()?);
    let apart = (ours - theirs).abs();
    let finding = if apart < 0.1_f64.max(0.01 * theirs) {
        "takes about as long as".into()
    } else if ours > theirs {
        format!("is {} minutes longer than", decimal(apart, 1))
    } else {
        format!("is {} minutes shorter than", decimal(apart, 1))
    };
    Some(format!(
        "Your board {finding} the baseline: {} minutes against {}.",
        decimal(ours, 1),
        decimal(theirs, 1)
    ))
}

#[derive(Deserialize)]
pub struct Verify {
    #[serde(flatten)]
    subject: Subject,
    /// As they were typed or pasted.
    games: String,
    /// The turns to win of the games that were played on the page.
    played: Vec<u64>,
}

pub fn verify(request: &Verify) -> Result<Value> {
    let game = request.subject.game()?;
    let (mut counts, notes) = read_games(&request.games)?;
    for &turns in &request.played {
        *counts.entry(turns).or_default() += 1;
    }
    if counts.is_empty() {
        return Err(Error::refused(
            "there are no games here",
            "give the turns that each winner took",
        ));
    }
    let mut view = match solution(&game, LONGEST_SOLUTION)? {
        Some(exact) => {
            let mut verdict = front_end::verify_counts(&game, &counts, &watch::monitor())?;
            if !verdict.agrees {
                watch::within(LONGEST_SOLUTION, |monitor| {
                    front_end::find_mistakes(&game, &counts, &mut verdict, monitor)
                })?;
            }
            own_games::view(&counts, &verdict, &exact)
        }
        None => own_games::view_beside_sample(&counts, &stand_in(&game)?.figures()),
    };
    view.answer
        .extend(notes.iter().map(|note| wording::sentence(note)));
    Ok(wording::view(view))
}

fn read_games(text: &str) -> Result<(BTreeMap<u64, u64>, Vec<String>)> {
    if text.trim().is_empty() {
        return Ok(Default::default());
    }
    match GameLog::parse(text)? {
        (GameLog::Turns(counts), notes) => Ok((counts, notes)),
        _ => Err(Error::refused(
            "this is a log of moves",
            "give the turns that each game took",
        )),
    }
}
