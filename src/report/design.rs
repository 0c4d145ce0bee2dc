//! Builds the report of a board that was designed.

use super::metadata::FORMAT;
use super::page::tables;
use super::phrases;
use super::table::Table;
use super::terminal::{columns, heading, paragraph};
use super::view::View;
use crate::figures::{Outcomes, Span};
use crate::game::{Board, Game, Jump};
use crate::report::json_text::to_text;
use crate::report::table::Column::{Left, Right};
use crate::study::design::{BoundCheck, Designed, Quantity, Side, Targets};
use crate::text::{decimal, first_few, join, percent};
use serde::Serialize;

/// The text for a terminal.
pub fn summary(found: &Designed, targets: &Targets, seed: u64) -> String {
    let board = found.game.board();
    let mut text = heading(&found.game, &format!("designed with seed {seed}"));
    text += &paragraph(phrases::unfinished_games(found.outcomes));
    text += &paragraph([
        format!("Snakes:  {}", join(board.snakes.iter().map(pair), " ")),
        format!("Ladders: {}", join(board.ladders.iter().map(pair), " ")),
    ]);
    text += &paragraph(untidy_jumps(found));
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
    let mut answer = vec![verdict.to_owned()];
    let unfinished = phrases::unfinished_games(found.outcomes);
    phrases::add_unfinished(&mut answer, found.outcomes, unfinished);
    answer.extend(untidy_jumps(found));
    View {
        answer,
        about: footnote(found)
            .into_iter()
            .chain(phrases::best_play(&found.game))
            .collect(),
        figures: tables(&[table(found, targets)]).0,
        pictures: Vec::new(),
    }
}

fn pair(jump: &Jump) -> String {
    format!("{}→{}", jump.from, jump.to)
}

fn untidy_jumps(found: &Designed) -> Vec<String> {
    let mut sentences = Vec::new();
    if let Some(jumps) = first_few(found.short_jumps.iter().map(pair)) {
        sentences.push(format!(
            "No board was found to do this with every jump at least a row long, so these are \
             shorter: {jumps}."
        ));
    }
    if let Some(jumps) = first_few(found.overlapping_jumps.iter().map(pair)) {
        sentences.push(format!(
            "There was no room to keep every jump off the others' starts, so these overlap: \
             {jumps}."
        ));
    }
    sentences
}

fn table(found: &Designed, targets: &Targets) -> Table {
    let mut table = Table::new(&[
        Left("Figures"),
        Right("this board"),
        Right("target"),
        Left(""),
    ]);
    if found.is_capped_too_often {
        table.row([
            "games that reach the cap".into(),
            percent(found.outcomes.capped),
            format!("{} or less", percent(Targets::MOST_CAPPED)),
            "missed".into(),
        ]);
    }
    add_mean(&mut table, found, targets);
    if let Some((limit, share)) = targets.within.zip(found.within) {
        table.row([
            format!("games over within {limit}"),
            share_with_margin(share, found.within_margin.unwrap_or(0.0)),
            format!("{} or more", percent(Targets::MOST_GAMES)),
            verdict(found, found.within_shortfall() == 0.0),
        ]);
    }
    if let Some((least, share)) = targets.min_seen.zip(found.least_seen) {
        table.row([
            "games in which the rarest jump is met".into(),
            percent(share),
            format!("{} or more", percent(least)),
            if share >= least { "met" } else { "missed" }.into(),
        ]);
    }
    add_lengths(&mut table, found, targets);
    for check in &found.bounds {
        add_bound(&mut table, found, check);
    }
    table
}

fn add_mean(table: &mut Table, found: &Designed, targets: &Targets) {
    let name = "mean turns to win".into();
    let Some(target) = targets.mean else {
        table.row([name, decimal(found.mean, 4)]);
        return;
    };
    let places = (2.0 - targets.tolerance.log10().floor()).clamp(4.0, 14.0) as usize;
    let off = (found.mean - target).abs();
    let is_on_target = off <= targets.tolerance;
    let verdict = if is_on_target {
        verdict(found, is_on_target)
    } else {
        format!("missed: off by {}", decimal(off, 4))
    };
    let target = format!("{target} ± {:?}", targets.tolerance);
    table.row([name, decimal(found.mean, places), target, verdict]);
}

/// The mean length in turns and in minutes, with the target beside the one that it is in.
fn add_lengths(table: &mut Table, found: &Designed, targets: &Targets) {
    if let Some(length) = found.length {
        let mut row = vec![
            "mean length, in everyone's turns".into(),
            decimal(length, 1),
        ];
        if let Some(target @ Span::Turns(_)) = targets.length {
            row.extend(length_verdict(found, target));
        }
        table.row(row);
    }
    if let Some(minutes) = found.minutes {
        let value = match found.minutes_margin {
            Some(margin) => phrases::with_margin(minutes, Some(margin)),
            None => decimal(minutes, 1),
        };
        let mut row = vec!["mean length, in minutes".into(), value];
        if let Some(target @ Span::Time(_)) = targets.length {
            row.extend(length_verdict(found, target));
        }
        table.row(row);
    }
}

/// The cells of a length's target and of whether it is met.
fn length_verdict(found: &Designed, target: Span) -> [String; 2] {
    let is_on_target = found.length_shortfall(target) == 0.0;
    [format!("{target} ± 1%"), verdict(found, is_on_target)]
}

fn add_bound(table: &mut Table, found: &Designed, check: &BoundCheck) {
    let bound = check.bound;
    let side = if bound.side == Side::AtLeast {
        "more"
    } else {
        "less"
    };
    let margin = (check.high - check.low) / 2.0;
    let (value, limit) = if bound.quantity.is_share() {
        (share_with_margin(check.value, margin), percent(bound.limit))
    } else {
        let value = phrases::with_margin(check.value, Some(margin));
        (value, bound.limit.to_string())
    };
    table.row([
        bound.quantity.to_string(),
        value,
        format!("{limit} or {side}"),
        verdict(found, check.met),
    ]);
}

fn share_with_margin(share: f64, margin: f64) -> String {
    if margin == 0.0 {
        return percent(share);
    }
    format!("{} ± {}", percent(share), percent(margin))
}

fn footnote(found: &Designed) -> Option<String> {
    let is_simulated = |check: &BoundCheck| matches!(check.bound.quantity, Quantity::Course(_));
    let has_margins = found.within_margin.is_some() || found.minutes_margin.is_some();
    if !has_margins && !found.bounds.iter().any(is_simulated) {
        return None;
    }
    Some(
        "A figure with ± is simulated, on games that the search never saw, and ± is its 95% \
         interval. The rest is exact."
            .into(),
    )
}

fn verdict(found: &Designed, is_on_target: bool) -> String {
    if found.is_capped_too_often {
        "missed: too many reach the cap".into()
    } else if is_on_target {
        "met".into()
    } else {
        "missed".into()
    }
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
    targets: OfTargets<'a>,
    length: Option<f64>,
    bounds: &'a [BoundCheck],
    outcomes: Outcomes,
    within_margin: Option<f64>,
    minutes: Option<f64>,
    minutes_margin: Option<f64>,
    short_jumps: Vec<[u32; 2]>,
    overlapping_jumps: Vec<[u32; 2]>,
}

/// The targets, with each length in turns and in minutes where it has a value in them.
#[derive(Serialize)]
struct OfTargets<'a> {
    #[serde(flatten)]
    others: &'a Targets,
    within_turns: Option<u64>,
    length_turns: Option<f64>,
    within_minutes: Option<f64>,
    length_minutes: Option<f64>,
}

impl<'a> OfTargets<'a> {
    fn new(targets: &'a Targets, game: &Game) -> Self {
        Self {
            others: targets,
            within_turns: targets.within.and_then(|span| span.turns_in(game)),
            length_turns: targets.length.and_then(|span| unrounded_turns(span, game)),
            within_minutes: targets.within.and_then(Span::minutes),
            length_minutes: targets.length.and_then(Span::minutes),
        }
    }
}

fn unrounded_turns(span: Span, game: &Game) -> Option<f64> {
    let whole = span.turns_in(game)?;
    match span {
        Span::Turns(_) => Some(whole as f64),
        Span::Time(time) => Some(time.div_duration_f64(game.board().seconds_per_turn?)),
    }
}

/// The JSON document.
pub fn document(found: &Designed, targets: &Targets, seed: u64) -> String {
    to_text(&OfDesign {
        format: FORMAT,
        board: found.game.board(),
        seed,
        met: found.meets_targets(),
        mean: found.mean,
        within: found.within,
        min_seen: found.least_seen,
        length: found.length,
        bounds: &found.bounds,
        targets: OfTargets::new(targets, &found.game),
        outcomes: found.outcomes,
        within_margin: found.within_margin,
        minutes: found.minutes,
        minutes_margin: found.minutes_margin,
        short_jumps: squares(&found.short_jumps),
        overlapping_jumps: squares(&found.overlapping_jumps),
    })
}

fn squares(jumps: &[Jump]) -> Vec<[u32; 2]> {
    jumps.iter().map(|jump| [jump.from, jump.to]).collect()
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
