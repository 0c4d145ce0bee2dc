//! report.html: one page that fetches nothing. Only that of the squares has a script, and no text
//! goes into it.

use super::clock::Clock;
use super::files::File;
use super::of_game::Report;
use super::pictures::{self, Picture, of_comparison, of_game, of_squares, of_studies};
use super::table::Table;
use super::{board_file, tables, words};
use crate::game::{Board, Game};
use crate::study::Sampling;
use crate::study::candidates::Candidates;
use crate::study::compare::Compared;
use crate::study::impact::Impact;
use crate::study::squares::{Frame, Squares};
use crate::text::{commas, decimal, percent, plain, shorten};
use maud::{DOCTYPE, Markup, PreEscaped, html};

/// Tells the browser to run no script and load nothing, whatever a board's text might smuggle in.
const NOTHING_FETCHED: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

struct Page<'a> {
    title: String,
    answer: Vec<String>,
    about: Vec<String>,
    figures: Markup,
    pictures: Vec<Picture>,
    command: &'a str,
    board: Option<&'a Board>,
}

impl Page<'_> {
    /// The page, and each picture as a file of its own.
    fn files<'f>(self) -> Vec<File<'f>> {
        let (boards, charts): (Vec<_>, Vec<_>) = self
            .pictures
            .iter()
            .filter(|picture| !picture.is_repeat)
            .partition(|picture| picture.name.starts_with("board-"));
        let has_script = self
            .pictures
            .iter()
            .any(|picture| picture.controls.is_some());
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="generator" content="sim";
                    meta http-equiv="Content-Security-Policy" content={ (NOTHING_FETCHED) @if has_script { "; script-src 'unsafe-inline'" } };
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (plain(&self.title)) }
                    // Without an icon of its own, a browser would ask the server for one.
                    link rel="icon" href="data:,";
                    style { (PreEscaped(include_str!("page.css"))) (PreEscaped(pictures::STYLE)) }
                }
                body {
                    h1 { (plain(&self.title)) }
                    p.answer { (plain(&self.answer.join(" "))) }
                    @for line in &self.about { p.about { (plain(line)) } }
                    (self.figures)
                    @for group in [charts, boards].iter().filter(|group| !group.is_empty()) {
                        div.pictures {
                            @for picture in group {
                                figure.wide[picture.is_wide()] {
                                    h2 { (plain(&picture.title)) }
                                    @if let Some(controls) = &picture.controls { (controls) }
                                    (picture.inline())
                                    figcaption { (picture.caption) }
                                }
                            }
                        }
                    }
                    h2 { "To get these figures again" }
                    pre { (plain(self.command)) }
                    @if let Some(board) = self.board {
                        details {
                            summary { "The board file, with every setting" }
                            pre { (board_file::to_toml(board)) }
                        }
                    }
                    @if has_script { script { (PreEscaped(include_str!("heat.js"))) } }
                }
            }
        };
        self.pictures
            .iter()
            .map(Picture::file)
            .chain([File::new("report.html", page.0 + "\n")])
            .collect()
    }
}

fn about(board: &Board, method: &str) -> String {
    format!(
        "{}. {}; {method}.",
        words::rules(board),
        words::layout(board)
    )
}

pub fn of_report<'f>(report: &Report, command: &str) -> Vec<File<'f>> {
    let board = report.game.board();
    let figures = &report.figures;
    let clock = report.clock;
    let shows_length = figures.seats.len() > 1 || clock.seconds_per_turn.is_some();
    let within = format!("Over within {}", words::limit(clock));
    let facts = [
        ("Mean turns to win", words::mean(figures)),
        ("Exact mean", report.exact.as_ref().and_then(words::mean)),
        (
            "Standard deviation",
            figures.turns.sd.map(|sd| decimal(sd, 2)),
        ),
        ("Shortest", figures.turns.min.map(commas)),
        ("Most common", figures.turns.mode.map(commas)),
        (
            "Mean length, in everyone's turns",
            figures
                .length
                .mean
                .filter(|_| shows_length)
                .map(|mean| words::length(mean, 1, clock)),
        ),
        (&within, figures.length.within.map(percent)),
    ];
    let page = Page {
        title: shorten(&board.name, 80),
        answer: vec![words::answer(report)],
        about: [about(board, &words::method(report))]
            .into_iter()
            .chain(words::verdict(report))
            .chain(report.route.iter().map(words::route))
            .collect(),
        figures: html! {
            dl.facts {
                @for (name, value) in facts {
                    @if let Some(value) = value { div { dt { (name) } dd { (value) } } }
                }
            }
        },
        pictures: of_game::all(report),
        command,
        board: Some(board),
    };
    page.files()
}

fn tables(tables: &[Table]) -> Markup {
    html! {
        div.tables {
            @for rows in tables.iter().map(Table::shown).filter(|rows| !rows.is_empty()) {
                div.scroll { table {
                    tr { @for cell in &rows[0] { th.left[cell.is_left] { (cell.text) } } }
                    @for row in &rows[1..] { tr { @for cell in row { td.left[cell.is_left] { (cell.text) } } } }
                } }
            }
        }
    }
}

pub fn of_comparison<'f>(
    rows: &[Compared],
    sampling: Option<Sampling>,
    clock: Clock,
    command: &str,
) -> Vec<File<'f>> {
    let first = rows.iter().find_map(|row| {
        Some(format!(
            "{}: {}. ",
            shorten(row.label(), 60),
            words::rules(row.variant.game.as_ref().ok()?)
        ))
    });
    let page = Page {
        title: match rows {
            [first, second] => shorten(
                &format!("{} against {}", first.label(), second.label()),
                100,
            ),
            _ => format!("{} variants compared", commas(rows.len())),
        },
        answer: words::comparison(rows),
        about: vec![format!(
            "{}Rows: {}.",
            first.unwrap_or_default(),
            words::comparison_method(rows, sampling)
        )],
        figures: html! {
            (tables(&tables::comparison(rows, clock)))
            @for note in words::footnotes(rows) { p.about { (plain(&note)) } }
        },
        pictures: of_comparison::all(rows),
        command,
        board: None,
    };
    page.files()
}

pub fn of_impact<'f>(game: &Game, impact: &Impact, command: &str) -> Vec<File<'f>> {
    let page = Page {
        title: format!("What each jump does on {}", shorten(&game.board().name, 60)),
        answer: words::impact(impact),
        about: vec![about(game.board(), &words::study_method(impact.sampling))],
        figures: tables(&[tables::impact(impact, of_game::MOST_BARS)]),
        pictures: of_studies::impact(game, impact),
        command,
        board: Some(game.board()),
    };
    page.files()
}

pub fn of_candidates<'f>(game: &Game, candidates: &Candidates, command: &str) -> Vec<File<'f>> {
    let page = Page {
        title: format!("What to add to {}", shorten(&game.board().name, 60)),
        answer: words::candidates(candidates),
        about: vec![about(game.board(), &words::study_method(None))],
        figures: tables(&tables::candidates(candidates)),
        pictures: of_studies::candidates(game, candidates),
        command,
        board: Some(game.board()),
    };
    page.files()
}

pub fn of_squares<'f>(
    game: &Game,
    squares: &Squares,
    frames: &[Frame],
    command: &str,
) -> Vec<File<'f>> {
    let page = Page {
        title: format!("{}, square by square", shorten(&game.board().name, 60)),
        answer: words::squares(squares),
        about: vec![about(game.board(), words::ALONE)],
        figures: tables(&tables::squares(squares)),
        pictures: of_squares::all(game, squares, frames),
        command,
        board: Some(game.board()),
    };
    page.files()
}
