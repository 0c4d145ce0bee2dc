//! Builds the report of what each snake and ladder does.

use super::csv::file;
use super::file::File;
use super::json::{Rows, Subject, study};
use super::page::{Page, about, tables};
use super::phrases::{self, add_unfinished, unfinished};
use super::pictures::chart::{Bar, bar_chart};
use super::pictures::hits;
use super::pictures::picture::Picture;
use super::pictures::scales::{MOST_BARS, colour, only_the_first};
use super::table::{Table, Tone, cell_if, decimal_or_dash, or_dash};
use super::terminal::{columns, heading, paragraph};
use super::view::View;
use crate::figures::{Figures, Outcomes};
use crate::game::{Game, Jump, JumpKind};
use crate::report::table::Column::{Left, Right};
use crate::study::impact::{Impact, JumpImpact};
use crate::text::{decimal, percent, shorten};
use serde::Serialize;

/// The answer in a few sentences.
pub fn answer(impact: &Impact) -> Vec<String> {
    let mut sentences = Vec::new();
    if impact.rows.is_empty() {
        sentences.push("This board has no snakes or ladders.".into());
    }
    sentences.extend(most_for_finishing(impact));
    sentences.extend(most_for_the_mean(impact));
    let fair = impact.rows.iter().filter(|row| row.is_fair);
    let surprises =
        fair.filter_map(|row| Some(format!("The {} {}.", name(&row.jump), row.surprise()?)));
    sentences.extend(surprises.take(5));
    let figures = &impact.figures;
    add_unfinished(&mut sentences, figures.outcomes, unfinished(figures));
    sentences
}

fn name(jump: &Jump) -> String {
    format!("{} from {} to {}", jump.kind(), jump.from, jump.to)
}

/// The jump that most changes how many games finish, where many do not with it or without it.
fn most_for_finishing(impact: &Impact) -> Option<String> {
    const WORTH_TELLING: f64 = 0.01;
    let with = impact.figures.outcomes;
    let change = |without: Outcomes| (without.finished - with.finished).abs();
    let (row, without) = impact
        .rows
        .iter()
        .filter_map(|row| Some((row, row.outcomes_without?)))
        .max_by(|a, b| change(a.1).total_cmp(&change(b.1)))?;
    let are_many = with.many_are_unfinished() || without.many_are_unfinished();
    if !are_many || change(without) < WORTH_TELLING {
        return None;
    }
    Some(format!(
        "The {} matters most to whether games finish: {} do with it, and {} without it.",
        name(&row.jump),
        percent(with.finished),
        percent(without.finished)
    ))
}

fn most_for_the_mean(impact: &Impact) -> Option<String> {
    let row = impact.rows.iter().find(|row| row.is_fair)?;
    if impact.sampling.is_some() && !row.effect?.is_clear() {
        return Some("The largest effect is within the noise, so play more games.".into());
    }
    Some(format!(
        "The {} matters most: a win takes {} turns on average with it, and {} without it.",
        name(&row.jump),
        decimal(impact.figures.turns.mean?, 2),
        decimal(row.mean_without?, 2)
    ))
}

fn effects_table(impact: &Impact, most_rows: usize) -> Table {
    let mut table = Table::new(&[
        Left("By effect"),
        Right("times taken a game"),
        Right("games that meet it"),
        Right("finish without it"),
        Right("turns to win without it"),
        Right("turns it adds"),
        Left(""),
    ]);
    let is_simulated = impact.sampling.is_some();
    let mut all_outcomes = impact.rows.iter().filter_map(|row| row.outcomes_without);
    let some_are_unfinished = impact.figures.outcomes.unfinished() > 0.0
        || all_outcomes.any(|outcomes| outcomes.unfinished() > 0.0);
    for row in impact.rows.iter().take(most_rows) {
        let finished = row
            .outcomes_without
            .map(|outcomes| percent(outcomes.finished));
        let cells = [
            phrases::aligned_jump(row.jump.kind(), row.jump.from, row.jump.to),
            decimal(row.per_game, 3),
            percent(row.seen),
            cell_if(some_are_unfinished, or_dash(finished)),
            decimal_or_dash(row.mean_without, if is_simulated { 2 } else { 4 }),
            or_dash(row.effect.map(phrases::signed)),
            remark(row, is_simulated).into(),
        ];
        table.row(cells).tone(0, Tone::Jump(row.jump.kind()));
    }
    table
}

fn remark(row: &JumpImpact, is_simulated: bool) -> &str {
    let Some(effect) = row.effect else {
        return row.reason.as_deref().unwrap_or_default();
    };
    if !row.is_fair {
        "finished games only"
    } else if is_simulated && !effect.is_clear() {
        "within the noise"
    } else {
        row.surprise().unwrap_or_default()
    }
}

fn charts(game: &Game, impact: &Impact) -> Vec<Picture> {
    let mut bars = Vec::new();
    for row in impact.rows.iter().take(MOST_BARS) {
        let Some(effect) = row.effect else { continue };
        let jump = &row.jump;
        let (turns, seen) = (phrases::signed(effect), percent(row.seen));
        bars.push(Bar {
            label: phrases::jump(jump.kind(), jump.from, jump.to),
            value: effect.value,
            interval: effect.interval(),
            colour: colour(jump.kind()),
            shown: format!("{turns} turns, met in {seen} of games"),
        });
    }
    let caption = format!(
        "The mean turns to win with the jump, less the mean with it taken away. {}",
        only_the_first(impact.rows.len(), "impact.csv")
    );
    let title = "What each jump does to the game";
    let effects = bar_chart("effects", title, &caption, "Turns added to a game", &bars);
    let mut pictures = Vec::from_iter(effects);
    pictures.push(hits::with_hits("board", "The board", game, &impact.figures));
    pictures
}

#[derive(Default, Serialize)]
struct ImpactRow<'a> {
    kind: Option<JumpKind>,
    from: u32,
    to: u32,
    label: Option<&'a str>,
    per_game: f64,
    seen: f64,
    seen_low: f64,
    seen_high: f64,
    mean_without: Option<f64>,
    effect: Option<f64>,
    effect_low: Option<f64>,
    effect_high: Option<f64>,
    surprise: Option<&'static str>,
    reason: Option<&'a str>,
    finished_without: Option<f64>,
}

impl<'a> ImpactRow<'a> {
    pub fn all(impact: &'a Impact) -> impl Iterator<Item = Self> {
        impact.rows.iter().map(|row| Self::of(row, &impact.figures))
    }

    fn of(row: &'a JumpImpact, figures: &Figures) -> Self {
        let (seen_low, seen_high) = figures
            .share_interval(row.seen)
            .unwrap_or((row.seen, row.seen));
        let (effect_low, effect_high) = row.effect.and_then(|effect| effect.interval()).unzip();
        Self {
            kind: Some(row.jump.kind()),
            from: row.jump.from,
            to: row.jump.to,
            label: row.jump.label.as_deref(),
            per_game: row.per_game,
            seen: row.seen,
            seen_low,
            seen_high,
            mean_without: row.mean_without,
            effect: row.effect.map(|effect| effect.value),
            effect_low,
            effect_high,
            surprise: row.surprise(),
            reason: row.reason.as_deref(),
            finished_without: row.outcomes_without.map(|outcomes| outcomes.finished),
        }
    }
}

/// The text for a terminal.
pub fn summary(game: &Game, impact: &Impact) -> String {
    let mut text = heading(game, &phrases::study_method(impact.sampling));
    text += &paragraph(answer(impact));
    if let Some(mean) = phrases::mean(&impact.figures) {
        text += &format!("With every jump in place, a win takes {mean} turns on average.\n");
    }
    text + &columns(&effects_table(impact, usize::MAX))
}

/// The JSON document.
pub fn document(game: &Game, impact: &Impact) -> String {
    let subject = Subject {
        board: game.board(),
        mean: impact.figures.turns.mean,
    };
    let rows = Rows(|| ImpactRow::all(impact));
    study(impact.sampling, Some(subject), rows)
}

fn page<'a>(game: &'a Game, impact: &Impact) -> Page<'a> {
    Page {
        title: format!("What each jump does on {}", shorten(&game.board().name, 60)),
        answer: answer(impact),
        about: vec![about(game, &phrases::study_method(impact.sampling))],
        figures: tables(&[effects_table(impact, MOST_BARS)]),
        pictures: charts(game, impact),
        board: Some(game.board()),
    }
}

/// The names that the CSV files and the pictures may have.
pub const FILE_NAMES: &[&str] = &["impact.csv", "board.svg", "effects.svg"];

/// The CSV files, the pictures and the page.
pub fn files<'a>(game: &Game, impact: &'a Impact, command: &str) -> Vec<File<'a>> {
    let mut files = page(game, impact).files(command);
    files.push(file(
        "impact.csv",
        ImpactRow::default(),
        ImpactRow::all(impact),
    ));
    files
}

/// The sentences, table and charts.
pub fn view(game: &Game, impact: &Impact) -> View {
    page(game, impact).view()
}
