//! The report of the snakes and ladders that could be added.

use super::csv::file;
use super::file::File;
use super::json::{Subject, study};
use super::page::{Page, about, tables};
use super::phrases;
use super::pictures::chart::{Axis, Bar, rows};
use super::pictures::hits;
use super::pictures::picture::Picture;
use super::pictures::scales::colour;
use super::table::{FEW, Table, Tone, or_dash};
use super::terminal::{columns, heading, paragraph};
use crate::game::{Game, JumpKind};
use crate::report::table::Column::{Left, Right};
use crate::study::candidates::{Candidates, NewJump};
use crate::text::{commas, count, decimal, shorten};

/// The answer in a few sentences.
pub fn answer(candidates: &Candidates) -> Vec<String> {
    let rows = &candidates.rows;
    let now = candidates
        .mean
        .map_or("no finished game".into(), |mean| decimal(mean, 4));
    let best = rows[0].mean.map(|mean| {
        let kind = rows[0].kind;
        let from = rows[0].from;
        let to = rows[0].to;
        let mean = decimal(mean, 4);
        format!(
            "The best jump to add is the {kind} from {from} to {to}, for a mean of {mean} turns in \
             place of {now}."
        )
    });
    let surprises = |kind| {
        rows.iter()
            .filter(|row| row.kind == kind && row.is_surprise())
            .count() as u64
    };
    let ladders = count(surprises(JumpKind::Ladder), "ladder");
    let snakes = count(surprises(JumpKind::Snake), "snake");
    let all = count(rows.len() as u64, "candidate");
    let unplayable =
        Some(rows.iter().filter(|row| row.mean.is_none()).count()).filter(|&rows| rows > 0);
    let unplayable =
        unplayable.map(|rows| format!("With {} of them, no game could be won.", commas(rows)));
    let surprises =
        format!("Of {all}, {ladders} would lengthen the game, and {snakes} would shorten it.");
    [best, Some(surprises), unplayable]
        .into_iter()
        .flatten()
        .collect()
}

fn best_and_worst(candidates: &Candidates) -> Vec<Table> {
    let of_kind = |kind| {
        candidates
            .rows
            .iter()
            .filter(move |row| row.kind == kind && row.mean.is_some())
    };
    let table = |title: &str, rows: &mut dyn Iterator<Item = &NewJump>| {
        let mut table = Table::new(&[
            Left(title),
            Right("turns to win with it"),
            Right("turns it adds"),
            Left(""),
        ]);
        for row in rows.take(FEW) {
            let remark = match (row.has_traps, row.is_surprise(), row.kind) {
                (true, ..) => "not every game finishes",
                (_, true, JumpKind::Ladder) => "a ladder that hurts",
                (_, true, _) => "a snake that helps",
                _ => "",
            };
            let effect = row.effect.map(|effect| {
                format!(
                    "{}{}",
                    if effect > 0.0 { "+" } else { "" },
                    decimal(effect, 4)
                )
            });
            let cells = [
                phrases::aligned_jump(row.kind, row.from, row.to),
                or_dash(row.mean.map(|it| decimal(it, 4))),
                or_dash(effect),
                remark.into(),
            ];
            table.row(cells).tone(0, Tone::Jump(row.kind));
        }
        table
    };
    vec![
        table("Best ladders", &mut of_kind(JumpKind::Ladder)),
        table("Worst ladders", &mut of_kind(JumpKind::Ladder).rev()),
        table("Best snakes", &mut of_kind(JumpKind::Snake)),
        table("Worst snakes", &mut of_kind(JumpKind::Snake).rev()),
    ]
}

fn charts(game: &Game, candidates: &Candidates) -> Vec<Picture> {
    let all: Vec<_> = candidates
        .rows
        .iter()
        .filter_map(|row| Some((row, row.effect?)))
        .collect();
    let ends = all
        .iter()
        .enumerate()
        .filter(|(rank, _)| *rank < 8 || rank + 8 >= all.len());
    let bars: Vec<_> = ends
        .map(|(_, &(row, effect))| Bar {
            label: phrases::jump(row.kind, row.from, row.to),
            value: effect,
            interval: None,
            colour: colour(row.kind),
            shown: format!("{} turns", decimal(effect, 4)),
        })
        .collect();
    let axis = |low, high| Axis::new("Turns added to a game", low, high, true, 0.0);
    let caption = "impact.csv has them all.";
    let effects = (!bars.is_empty()).then(|| {
        rows(
            "effects",
            "The best and the worst to add",
            caption.into(),
            axis,
            &bars,
        )
    });
    effects
        .into_iter()
        .chain([hits::plain("board", "The board as it is", game)])
        .collect()
}

fn csv_file(candidates: &Candidates) -> File<'_> {
    file("impact.csv", candidates.rows[0], candidates.rows.iter())
}

/// The text for a terminal.
pub fn summary(game: &Game, candidates: &Candidates) -> String {
    let text = heading(game.board(), &phrases::study_method(None)) + &paragraph(answer(candidates));
    text + &best_and_worst(candidates)
        .iter()
        .map(columns)
        .collect::<String>()
}

/// The JSON document.
pub fn document(game: &Game, candidates: &Candidates) -> String {
    study(
        None,
        Some(Subject {
            board: game.board(),
            mean: candidates.mean,
        }),
        &candidates.rows,
    )
}

fn page<'f>(game: &Game, candidates: &Candidates, command: &str) -> Vec<File<'f>> {
    let page = Page {
        title: format!("What to add to {}", shorten(&game.board().name, 60)),
        answer: answer(candidates),
        about: vec![about(game.board(), &phrases::study_method(None))],
        figures: tables(&best_and_worst(candidates)),
        pictures: charts(game, candidates),
        board: Some(game.board()),
    };
    page.files(command)
}

/// The names that the CSV files and the pictures may have.
pub const FILE_NAMES: &[&str] = &["impact.csv", "board.svg", "effects.svg"];

/// The CSV files, the pictures and the page.
pub fn files<'a>(game: &Game, candidates: &'a Candidates, command: &str) -> Vec<File<'a>> {
    page(game, candidates, command)
        .into_iter()
        .chain([csv_file(candidates)])
        .collect()
}
