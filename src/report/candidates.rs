//! Builds the report of the snakes and ladders that could be added.

use super::csv::file;
use super::file::File;
use super::json::{Subject, study};
use super::page::{Page, about, tables};
use super::phrases;
use super::pictures::chart::{Bar, bar_chart};
use super::pictures::hits;
use super::pictures::picture::Picture;
use super::pictures::scales::colour;
use super::table::{FEW, Table, Tone, cell_if, decimal_or_dash, or_dash};
use super::terminal::{columns, heading, paragraph};
use crate::game::{Game, JumpKind};
use crate::report::table::Column::{Left, Right};
use crate::study::candidates::{Candidates, NewJump};
use crate::text::{commas, count, decimal, percent, shorten};

/// The answer in a few sentences.
pub fn answer(candidates: &Candidates) -> Vec<String> {
    let mut sentences = Vec::from_iter(best(candidates));
    let rows = &candidates.rows;
    if !candidates.outcomes.many_are_unfinished() {
        sentences.push(format!(
            "Of {}, {} would lengthen the game, and {} would shorten it.",
            count(rows.len() as u64, "candidate"),
            count(surprises(rows, JumpKind::Ladder), "ladder"),
            count(surprises(rows, JumpKind::Snake), "snake")
        ));
    }
    let unplayable = rows.iter().filter(|row| row.mean.is_none()).count();
    if unplayable > 0 {
        sentences.push(format!(
            "With {} of them, no game could be won.",
            commas(unplayable)
        ));
    }
    let unfinished = phrases::ways_to_fail(candidates.outcomes)
        .map(|ways| format!("Of all games on the board as it is, {ways}."));
    phrases::add_unfinished(&mut sentences, candidates.outcomes, unfinished);
    sentences
}

fn best(candidates: &Candidates) -> Option<String> {
    let best = *candidates.ranked().first()?;
    let jump = format!("the {} from {} to {}", best.kind, best.from, best.to);
    let finished = percent(best.finished);
    if best.ranked_mean.is_none() {
        return Some(format!(
            "Whichever jump is added, many games do not finish. The most do with {jump}: \
             {finished}."
        ));
    }
    let mean = decimal(best.mean?, 4);
    if candidates.outcomes.many_are_unfinished() {
        return Some(format!(
            "The best jump to add is {jump}: {finished} of games then finish, in a mean of {mean} \
             turns."
        ));
    }
    Some(format!(
        "The best jump to add is {jump}, for a mean of {mean} turns in place of {}.",
        decimal(candidates.mean?, 4)
    ))
}

/// How many ladders would lengthen the game, or how many snakes would shorten it.
fn surprises(rows: &[NewJump], kind: JumpKind) -> u64 {
    let of_kind = rows.iter().filter(|row| row.kind == kind);
    of_kind
        .filter(|row| row.is_fair && row.is_surprise())
        .count() as u64
}

fn best_and_worst(candidates: &Candidates) -> Vec<Table> {
    let ranked = candidates.ranked();
    let mut tables = Vec::new();
    for kind in [JumpKind::Ladder, JumpKind::Snake] {
        let rows = ranked.iter().copied().filter(|row| row.kind == kind);
        let best: Vec<_> = rows.clone().take(FEW).collect();
        let worst: Vec<_> = rows.rev().take(FEW).collect();
        tables.push(table(&format!("Best {kind}s"), &best));
        tables.push(table(&format!("Worst {kind}s"), &worst));
    }
    tables
}

fn table(title: &str, rows: &[&NewJump]) -> Table {
    let mut table = Table::new(&[
        Left(title),
        Right("finish with it"),
        Right("turns to win with it"),
        Right("turns it adds"),
        Left(""),
    ]);
    let some_are_unfinished = rows.iter().any(|row| row.finished < 1.0 - 1e-9);
    for row in rows {
        let effect = row.effect.map(|effect| {
            let sign = if effect > 0.0 { "+" } else { "" };
            format!("{sign}{}", decimal(effect, 4))
        });
        let cells = [
            phrases::aligned_jump(row.kind, row.from, row.to),
            cell_if(some_are_unfinished, percent(row.finished)),
            decimal_or_dash(row.mean, 4),
            or_dash(effect),
            remark(row).into(),
        ];
        table.row(cells).tone(0, Tone::Jump(row.kind));
    }
    table
}

fn remark(row: &NewJump) -> &'static str {
    if !row.is_fair {
        return "finished games only";
    }
    match (row.is_surprise(), row.kind) {
        (true, JumpKind::Ladder) => "a ladder that hurts",
        (true, JumpKind::Snake) => "a snake that helps",
        (false, _) => "",
    }
}

fn charts(game: &Game, candidates: &Candidates) -> Vec<Picture> {
    const AT_EACH_END: usize = 8;
    let mut bars = Vec::new();
    let mut ranked = candidates.ranked();
    ranked.retain(|row| row.is_fair && row.effect.is_some());
    if ranked.len() > 2 * AT_EACH_END {
        ranked.drain(AT_EACH_END..ranked.len() - AT_EACH_END);
    }
    for row in ranked {
        let Some(effect) = row.effect else { continue };
        bars.push(Bar {
            label: phrases::jump(row.kind, row.from, row.to),
            value: effect,
            interval: None,
            colour: colour(row.kind),
            shown: format!("{} turns", decimal(effect, 4)),
        });
    }
    let title = "The best and the worst to add";
    let caption = "impact.csv has them all.";
    let effects = bar_chart("effects", title, caption, "Turns added to a game", &bars);
    let mut pictures = Vec::from_iter(effects);
    pictures.push(hits::plain("board", "The board as it is", game));
    pictures
}

/// The text for a terminal.
pub fn summary(game: &Game, candidates: &Candidates) -> String {
    let mut text = heading(game, &phrases::study_method(None));
    text += &paragraph(answer(candidates));
    text.extend(best_and_worst(candidates).iter().map(columns));
    text
}

/// The JSON document.
pub fn document(game: &Game, candidates: &Candidates) -> String {
    let subject = Subject {
        board: game.board(),
        mean: candidates.mean,
    };
    study(None, Some(subject), &candidates.rows)
}

/// The names that the CSV files and the pictures may have.
pub const FILE_NAMES: &[&str] = &["impact.csv", "board.svg", "effects.svg"];

/// The CSV files, the pictures and the page.
pub fn files<'a>(game: &Game, candidates: &'a Candidates, command: &str) -> Vec<File<'a>> {
    let page = Page {
        title: format!("What to add to {}", shorten(&game.board().name, 60)),
        answer: answer(candidates),
        about: vec![about(game, &phrases::study_method(None))],
        figures: tables(&best_and_worst(candidates)),
        pictures: charts(game, candidates),
        board: Some(game.board()),
    };
    let mut files = page.files(command);
    files.push(file("impact.csv", candidates.rows[0], &candidates.rows));
    files
}
