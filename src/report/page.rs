//! Builds report.html: one page that fetches nothing. Only the report of the squares has a script,
//! and no text from a user goes into that.

use super::file::File;
use super::files::PAGE;
use super::pictures::Picture;
use super::table::Table;
use super::view::{View, ViewPicture};
use super::{board_file, phrases, pictures};
use crate::game::{Board, Game};
use crate::text::plain;
use maud::{DOCTYPE, Markup, PreEscaped, html};

/// Tells the browser to run no script and load nothing, whatever a board's text might smuggle in.
const NOTHING_FETCHED: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

pub struct Page<'a> {
    pub title: String,
    pub answer: Vec<String>,
    pub about: Vec<String>,
    pub figures: Markup,
    pub pictures: Vec<Picture>,
    pub board: Option<&'a Board>,
}

impl Page<'_> {
    pub fn view(self) -> View {
        let plain_all = |texts: Vec<String>| texts.iter().map(|text| plain(text)).collect();
        let pictures = self.pictures.iter().filter(|picture| !picture.is_repeat);
        View {
            answer: plain_all(self.answer),
            about: plain_all(self.about),
            figures: self.figures.0,
            pictures: pictures.map(ViewPicture::new).collect(),
        }
    }

    /// The page, and each picture as a file of its own.
    pub fn files<'f>(self, command: &str) -> Vec<File<'f>> {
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
                    meta
                        http-equiv="Content-Security-Policy"
                        content={
                            (NOTHING_FETCHED)
                            @if has_script { "; script-src 'unsafe-inline'" }
                        };
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (plain(&self.title)) }
                    // Without an icon of its own, a browser would ask the server for one.
                    link rel="icon" href="data:,";
                    style { (PreEscaped(include_str!("page.css"))) (PreEscaped(pictures::STYLE)) }
                }
                body {
                    h1 { (plain(&self.title)) }
                    p.answer { (plain(&self.answer.join(" "))) }
                    (footnotes(&self.about))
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
                    pre { (plain(command)) }
                    @if let Some(board) = self.board {
                        details {
                            summary { "The board file, with every setting" }
                            pre { (board_file::to_toml(board)) }
                        }
                    }
                    @if has_script {
                        script { (PreEscaped(include_str!("heat.js"))) }
                    }
                }
            }
        };
        self.pictures
            .iter()
            .map(Picture::file)
            .chain([File::new(PAGE, page.0 + "\n")])
            .collect()
    }
}

pub fn about(game: &Game, method: &str) -> String {
    let rules = phrases::rules(game.board());
    let layout = phrases::layout(game.board());
    let mut sentences = vec![format!("{rules}. {layout}; {method}.")];
    sentences.extend(phrases::best_play(game));
    sentences.join(" ")
}

pub fn footnotes(notes: &[String]) -> Markup {
    html! { @for note in notes { p.about { (plain(note)) } } }
}

pub fn tables(tables: &[Table]) -> Markup {
    html! {
        div.tables {
            @for rows in tables.iter().map(Table::shown).filter(|rows| !rows.is_empty()) {
                div.scroll {
                    table {
                        tr {
                            @for cell in &rows[0] {
                                th.left[cell.is_left] { (cell.text) }
                            }
                        }
                        @for row in &rows[1..] {
                            tr {
                                @for cell in row {
                                    td.left[cell.is_left] { (cell.text) }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}
