//! The report of a board that was designed.

use super::ledger::FORMAT;
use super::page::tables;
use super::phrases;
use super::table::Table;
use super::terminal::{columns, heading, paragraph};
use super::view::View;
use crate::game::{Board, Jump};
use crate::report::json_text::to_text;
use crate::report::table::Column::{Left, Right};
use crate::study::design::{BoundCheck, Designed, Quantity, Side, Targets};
use crate::text::{decimal, join, percent};
use serde::Serialize;

/// The text for a terminal.
pub fn summary(found: &Designed, targets: &Targets, seed: u64) -> String {
    let board = found.game.board();
    let mut text = heading(board, &format!("designed with seed {seed}"));
    let pairs = |jumps: &[Jump]| {
        join(
            jumps
                .iter()
                .map(|jump| format!("{}→{}", jump.from, jump.to)),
            " ",
        )
    };
    text += &paragraph([
        format!("Snakes:  {}", pairs(&board.snakes)),
        format!("Ladders: {}", pairs(&board.ladders)),
    ]);

    text += &columns(&table(found, targets));
    text + &paragraph(footnote(found))
}

/// The verdict and the table of targets.
pub fn view(found: &Designed, targets: &Targets) -> View {
    let verdict = if found.meets_targets() {
        "This board meets every wish."
    } else {
        "This is the nearest board so far."
    };
    View {
        answer: vec![verdict.into()],
        about: footnote(found).into_iter().collect(),
        figures: tables(&[table(found, targets)]).0,
        pictures: Vec::new(),
    }
}

fn table(found: &Designed, targets: &Targets) -> Table {
    let mut table = Table::new(&[
        Left("Figures"),
        Right("this board"),
        Right("target"),
        Left(""),
    ]);
    let places = targets.mean.map_or(4.0, |_| {
        (2.0 - targets.tolerance.log10().floor()).clamp(4.0, 14.0)
    }) as usize;
    let off = targets.mean.map(|target| (found.mean - target).abs());
    table.row([
        "mean turns to win".into(),
        decimal(found.mean, places),
        targets
            .mean
            .map(|mean| format!("{mean} ± {:?}", targets.tolerance))
            .unwrap_or_default(),
        off.map(|off| {
            if off <= targets.tolerance {
                "met".into()
            } else {
                format!("missed: off by {}", decimal(off, 4))
            }
        })
        .unwrap_or_default(),
    ]);
    let in_time = targets
        .within
        .map(|limit| (format!("games over within {limit}"), Targets::MOST_GAMES));
    let seen = targets
        .min_seen
        .map(|share| ("games in which the rarest jump is met".to_owned(), share));
    for ((name, least), share) in [in_time.zip(found.within), seen.zip(found.least_seen)]
        .into_iter()
        .flatten()
    {
        let verdict = if share >= least {
            "met".into()
        } else {
            format!("missed: short by {}", percent(least - share))
        };
        table.row([
            name,
            percent(share),
            format!("{} or more", percent(least)),
            verdict,
        ]);
    }
    if let Some((length, target)) = found
        .length
        .zip(targets.length_in_turns(found.game.board()))
    {
        let is_met = (length / target - 1.0).abs() <= Targets::LENGTH_TOLERANCE;
        table.row([
            "mean length, in everyone's turns".into(),
            decimal(length, 1),
            format!("{} ± 1%", decimal(target, 1)),
            verdict(is_met),
        ]);
    }
    for check in &found.bounds {
        let side = if check.bound.side == Side::AtLeast {
            "more"
        } else {
            "less"
        };
        let margin = (check.high - check.low) / 2.0;
        table.row([
            check.bound.quantity.to_string(),
            phrases::with_margin(check.value, Some(margin)),
            format!("{} or {side}", check.bound.limit),
            verdict(check.met),
        ]);
    }
    table
}

fn footnote(found: &Designed) -> Option<String> {
    let is_simulated = |check: &BoundCheck| matches!(check.bound.quantity, Quantity::Course(_));
    let note = "± is the 95% interval, from games that the search never saw. The rest is exact.";
    found.bounds.iter().any(is_simulated).then(|| note.into())
}

fn verdict(is_met: bool) -> String {
    if is_met { "met" } else { "missed" }.into()
}

#[derive(Serialize)]
struct OfDesign<'a> {
    format: u32,
    board: &'a Board,
    seed: u64,
    met: bool,
    mean: f64,
    within: Option<f64>,
    min_seen: Option<f64>,
    targets: &'a Targets,
    length: Option<f64>,
    bounds: &'a [BoundCheck],
}

/// The JSON document.
pub fn document(found: &Designed, targets: &Targets, seed: u64) -> String {
    let Designed {
        mean,
        within,
        least_seen,
        ..
    } = *found;
    let board = found.game.board();
    let met = found.meets_targets();
    to_text(&OfDesign {
        format: FORMAT,
        board,
        seed,
        met,
        mean,
        within,
        min_seen: least_seen,
        length: found.length,
        bounds: &found.bounds,
        targets,
    })
}

/// A quantity in a few plain words.
pub fn describe(quantity: Quantity) -> &'static str {
    match quantity {
        Quantity::Sd => "standard deviation of the turns to win",
        Quantity::P90 => "turns within which 9 in 10 are won",
        Quantity::SeatGap => "gap in wins between the seats",
        Quantity::Course(measure) => super::race::describe(measure),
    }
}
