//! Answers the questions that are asked of a board on request.

use crate::boards::describe;
use crate::figures::STAND_IN_GAMES;
use crate::requests::{Progress, Seed, Subject, draft_of, named};
use crate::wording;
use serde::Deserialize;
use serde_json::{Value, json};
use snakesim::front_end;
use snakesim::report::race::RaceReport;
use snakesim::report::{self, View};
use snakesim::{
    Bound, DesignSpec, Designed, Ending, Error, GameLog, Monitor, Play, RaceSpec, Result, Sampling,
    Study, Variant, numbers,
};
use std::time::Duration;

pub fn impact(subject: &Subject) -> Result<Value> {
    let game = subject.game()?;
    let impact = Study::new().simulated(STAND_IN_GAMES, 1).impact(&game)?;
    Ok(wording::view(report::impact::view(&game, &impact)))
}

pub fn squares(subject: &Subject) -> Result<Value> {
    let game = subject.game()?;
    let squares = Study::new().squares(&game, None)?;
    Ok(wording::view(report::squares::view(&game, &squares)))
}

#[derive(Deserialize)]
pub struct Race {
    #[serde(flatten)]
    subject: Subject,
    #[serde(flatten)]
    seed: Seed,
}

pub fn race(request: &Race) -> Result<Value> {
    let game = request.subject.game()?;
    let spec = RaceSpec::new(RaceSpec::USUAL_GAMES, request.seed.or_drawn()?);
    let race = Study::new().race(&game, spec)?;
    Ok(wording::view(report::race::view(RaceReport::new(
        &game, &race,
    ))))
}

#[derive(Deserialize)]
pub struct Compare {
    #[serde(flatten)]
    subject: Subject,
    baseline: String,
}

/// Compares the board with the baseline exactly, unless either game is too large for that.
pub fn compare(request: &Compare) -> Result<Value> {
    let games = [
        (
            "the baseline",
            request.subject.timed(&request.baseline)?.game()?,
        ),
        ("your board", request.subject.game()?),
    ];
    let can_be_solved = games
        .iter()
        .all(|(_, game)| front_end::solve_quickly(game).is_ok());
    let mut study = Study::new();
    let mut sampling = None;
    if !can_be_solved {
        let stand_in = Sampling::new(STAND_IN_GAMES, 1);
        study = study.sampling(stand_in);
        sampling = Some(stand_in);
    }
    let variants = games.map(|(label, game)| Variant::new(label, Ok(game)));
    let rows = study.compare_variants(variants.into())?;
    Ok(wording::view(report::comparison::view(&rows, sampling)))
}

#[derive(Deserialize)]
pub struct Design {
    #[serde(flatten)]
    subject: Subject,
    #[serde(flatten)]
    seed: Seed,
    /// Whether the board's own jumps are moved about, and not replaced.
    keeps_jumps: bool,
    snakes: String,
    ladders: String,
    length: String,
    bounds: Vec<Wish>,
}

#[derive(Deserialize)]
struct Wish {
    name: String,
    side: String,
    limit: String,
}

pub fn design(request: &Design, progress: Progress) -> Result<Value> {
    const TIME: Duration = Duration::from_secs(60);
    let spec = design_spec(request)?;
    let show = |found: &Designed| {
        let mut so_far = report::design::view(found, &spec.targets);
        // The note on margins is about the last trial, which is still to come.
        so_far.about.clear();
        if let Ok(value) = design_reply(found, so_far) {
            progress(value);
        }
    };
    match Study::new().design_with(&spec, TIME, show)? {
        Some(found) => design_reply(&found, report::design::view(&found, &spec.targets)),
        None => Err(Error::refused(
            "no board was found that can be finished",
            "try other dice, or fewer snakes",
        )),
    }
}

fn design_reply(found: &Designed, view: View) -> Result<Value> {
    Ok(json!({ "board": describe(&found.game)?, "view": wording::view(view) }))
}

fn design_spec(request: &Design) -> Result<DesignSpec> {
    let draft = request.subject.timed(&request.subject.toml)?;
    let mut spec = DesignSpec::new(draft.board().clone());
    spec.seed = request.seed.or_drawn()?;
    spec.move_jumps = request.keeps_jumps;
    if !request.keeps_jumps {
        spec.board.snakes.clear();
        spec.board.ladders.clear();
        spec.snakes = numbers::whole(request.snakes.trim(), "the number of snakes")?;
        spec.ladders = numbers::whole(request.ladders.trim(), "the number of ladders")?;
    }
    let length = request.length.replace(' ', "");
    if !length.is_empty() {
        spec.targets.length = Some(snakesim::Span::parse(&length)?);
    }
    for Wish { name, side, limit } in &request.bounds {
        spec.bounds
            .push(Bound::parse(named(side)?, &format!("{name}={limit}"))?);
    }
    Ok(spec)
}

#[derive(Deserialize)]
pub struct Verify {
    #[serde(flatten)]
    subject: Subject,
    games: String,
}

pub fn verify(request: &Verify) -> Result<Value> {
    let game = request.subject.game()?;
    let (log, notes) = GameLog::parse(&request.games)?;
    let GameLog::Turns(counts) = log else {
        return Err(Error::refused(
            "this is a log of moves",
            "give the turns that each game took",
        ));
    };
    let monitor = Monitor::new();
    let mut verdict = front_end::verify_counts(&game, &counts, &monitor)?;
    if !verdict.agrees {
        front_end::find_mistakes(&game, &counts, &mut verdict, &monitor)?;
    }
    let mut view = report::own_games::view(&counts, &verdict, &Study::new().solve(&game)?);
    view.about.extend(notes);
    Ok(wording::view(view))
}

#[derive(Deserialize)]
pub struct Watch {
    #[serde(flatten)]
    subject: Subject,
    #[serde(flatten)]
    seed: Seed,
}

/// A whole game, as the squares and the words after each move.
pub fn play(request: &Watch) -> Result<Value> {
    const MOST_MOVES: usize = 3000;
    let game = draft_of(&request.subject.toml)?.game_to_show()?;
    let seed = request.seed.or_drawn()?;
    let mut play = Play::seeded(&game, seed);
    let opening = play.squares();
    let mut moves = Vec::new();
    while moves.len() < MOST_MOVES
        && let Some(made) = play.next()
    {
        moves.push(json!({
            "seat": made.seat,
            "via": made.jumps.first().map(|(from, _)| from),
            "squares": play.squares(),
            "words": play.tell(&made),
        }));
    }
    let closing = match play.ending() {
        Some(Ending::Finished) => "The game is over.",
        Some(Ending::Stuck) => "Every token is on a trap, so nobody wins.",
        Some(_) => "The turns have run out, so nobody wins.",
        None => "The game goes on, but this is as much as is shown.",
    };
    Ok(json!({ "seed": seed.to_string(), "opening": opening, "moves": moves, "closing": closing }))
}
