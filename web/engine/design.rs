//! Searches for snakes and ladders that meet the user's wishes.

use crate::boards::describe;
use crate::effects::penalty_of;
use crate::requests::{Seed, Subject, draft_of, named};
use crate::{watch, wording};
use serde::Deserialize;
use serde_json::{Value, json};
use snakesim::report::{self, View};
use snakesim::text::decimal;
use snakesim::{Bound, DesignSpec, Designed, Error, Quantity, Result, Span, Study};
use std::time::Duration;

const LONGEST_SEARCH: Duration = Duration::from_secs(60);

#[derive(Deserialize)]
pub struct Request {
    #[serde(flatten)]
    subject: Subject,
    #[serde(flatten)]
    seed: Seed,
    own_jumps: OwnJumps,
    /// How many to add, unless the board's own are moved.
    snakes: u32,
    ladders: u32,
    /// How long a game should take, unless any tidy layout will do.
    minutes: Option<f64>,
    wishes: Vec<Wish>,
}

/// What becomes of the snakes and ladders that the board has.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum OwnJumps {
    Move,
    Keep,
    Replace,
}

#[derive(Deserialize)]
struct Wish {
    name: String,
    side: String,
    limit: String,
}

pub fn design(request: &Request) -> Result<Value> {
    let spec = spec(request)?;
    let show = |found: &Designed| {
        let mut so_far = report::design::view(found, &spec.targets);
        // The note on margins is about the last trial, which is still to come.
        so_far.about.clear();
        if let Ok(value) = reply(found, so_far) {
            watch::show(value);
        }
    };
    let monitor = watch::monitor();
    let study = Study::new().monitor(&monitor);
    match study.design_with(&spec, LONGEST_SEARCH, show)? {
        Some(found) => {
            let mut view = report::design::view(&found, &spec.targets);
            if !found.meets_targets() && !found.outcomes.many_are_unfinished() {
                view.answer[0] = "No layout did what you asked, and this is the nearest.".into();
            }
            let mut reply = reply(&found, view)?;
            reply["advice"] = json!(advice(&found, request));
            Ok(reply)
        }
        None => Err(Error::refused(
            "no board was found that can be finished",
            "try other dice, or fewer snakes",
        )),
    }
}

/// What to try, if the search has missed the minutes by much.
fn advice(found: &Designed, request: &Request) -> Option<&'static str> {
    let ratio = found.minutes? / request.minutes?;
    if ratio < 0.95 {
        Some("For a longer game, add rows, snakes or questions, or throw fewer dice.")
    } else if ratio > 1.05 {
        Some("For a shorter game, take away rows or snakes, add ladders, or have fewer players.")
    } else {
        None
    }
}

fn reply(found: &Designed, mut view: View) -> Result<Value> {
    // The library's remarks on the layout would read as if they took back its verdict.
    if !found.outcomes.many_are_unfinished() {
        view.about.splice(..0, view.answer.drain(1..));
    }
    if found.meets_targets() {
        view.answer = vec!["This layout does what you asked.".into()];
    }
    let minutes = found.minutes.map(|minutes| decimal(minutes, 1));
    view.answer
        .extend(minutes.map(|minutes| format!("A game takes {minutes} minutes on average.")));
    // The table calls each wish by its key.
    for quantity in Quantity::all() {
        let words = report::design::describe(quantity);
        view.figures = view
            .figures
            .replace(&format!(">{quantity}<"), &format!(">{words}<"));
    }
    Ok(json!({ "board": describe(&found.game)?, "view": wording::view(view) }))
}

fn spec(request: &Request) -> Result<DesignSpec> {
    let board = draft_of(&request.subject.toml)?.board().clone();
    let mut ladders = board.ladders.iter();
    if request.own_jumps != OwnJumps::Keep
        && let Some(ladder) = ladders.find(|ladder| penalty_of(ladder, &board).is_some())
    {
        return Err(Error::refused(
            format!(
                "the ladder on {} cannot be moved, since a wrong answer there does something",
                ladder.from
            ),
            "choose “Leave them, and add more”; or under Questions, let nothing happen if you are \
             wrong at a ladder",
        ));
    }
    let mut spec = DesignSpec::new(board);
    spec.seed = request.seed.or_drawn()?;
    spec.move_jumps = request.own_jumps == OwnJumps::Move;
    if request.own_jumps == OwnJumps::Replace {
        spec.board.snakes.clear();
        spec.board.ladders.clear();
    }
    if !spec.move_jumps {
        spec.snakes = request.snakes;
        spec.ladders = request.ladders;
    }
    if let Some(minutes) = request.minutes {
        spec.targets.length = Some(Span::parse(&format!("{minutes}m"))?);
    }
    for Wish { name, side, limit } in &request.wishes {
        spec.bounds
            .push(Bound::parse(named(side)?, &format!("{name}={limit}"))?);
    }
    Ok(spec)
}
