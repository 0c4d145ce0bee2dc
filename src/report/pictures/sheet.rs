//! Draws a sheet to play from: the board with its rules and questions, and their answers apart.

use super::board::Look;
use super::grid::INK;
use super::layout::{self, Layout};
use super::page::Page;
use super::paper::Paper;
use super::sheet_lists;
use crate::error::{Error, Result};
use crate::game::Game;
use maud::Markup;

/// The board as an SVG picture that a family can play from, fitted to a sheet of paper if one is
/// named.
///
/// ```
/// let game = snakesim::Game::new(snakesim::read_board("classroom")?.board)?;
/// let svg = snakesim::draw(&game, Some(snakesim::Paper::A4));
/// assert!(svg.contains("210mm") && svg.contains("Miss a turn"));
/// # Ok::<(), snakesim::Error>(())
/// ```
pub fn draw(game: &Game, paper: Option<Paper>) -> String {
    draw_sheet(game, &Sheet::new(paper))
}

/// How [`draw_sheet`] draws a board.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Sheet {
    /// The paper to fit it to.
    pub paper: Option<Paper>,
    /// The words above it, in place of the board's name.
    pub title: Option<String>,
    /// Whether arrows show the way from each square to the next.
    pub arrows: bool,
    /// Whether it is for a printer without colour.
    pub black_and_white: bool,
}

impl Sheet {
    /// A sheet in colour, under the board's name, and without arrows.
    pub fn new(paper: Option<Paper>) -> Self {
        Self {
            paper,
            ..Self::default()
        }
    }

    /// Refuses paper on which the board's text would be under 8 points, and names the least that
    /// will do. The functions that draw never fail, and would shrink the text to fit.
    pub fn check(&self, game: &Game) -> Result<()> {
        let holds = |paper| self.layout(game, Some(paper)).is_legible;
        let Some(paper) = self.paper else {
            return Ok(());
        };
        if holds(paper) {
            return Ok(());
        }
        let named = |paper: Paper| paper.to_string().to_uppercase();
        let sizes = [Paper::A4, Paper::A3, Paper::A2, Paper::A1];
        let remedy = match sizes.into_iter().find(|&paper| holds(paper)) {
            Some(least) => format!("choose {} or larger as the `paper`", named(least)),
            None => "even A1 is too small, so draw it without `paper`, at its own size".into(),
        };
        let paper = named(paper);
        let cause = format!("on {paper} paper, this board's squares would be too small to read");
        Err(Error::refused(cause, remedy))
    }

    fn title<'s>(&'s self, game: &'s Game) -> &'s str {
        self.title.as_ref().unwrap_or(&game.board().name)
    }

    fn layout<'g>(&self, game: &'g Game, paper: Option<Paper>) -> Layout<'g> {
        Layout::new(game, paper, self.title(game))
    }

    fn look(&self) -> Look<'static> {
        Look {
            is_sheet: true,
            hits: None,
            has_arrows: self.arrows,
            is_black_and_white: self.black_and_white,
        }
    }

    fn ink(&self) -> &'static str {
        if self.black_and_white { "#000" } else { INK }
    }

    fn one_by_one(&self, page: &Page, contents: &[Markup]) -> Vec<String> {
        let svg = |content| page.svg(content, self.ink());
        contents.chunks(1).map(svg).collect()
    }

    fn answers(&self, game: &Game, layout: &Layout, sides: (f64, f64)) -> Vec<String> {
        let page = Page::new(sides, &format!("{}: answers", self.title(game)));
        let list = sheet_lists::answers(game.board(), &layout.labels.marks);
        self.one_by_one(&page, &layout::on_own_pages(&[list], &page))
    }
}

/// The board, its rules and its questions as one SVG picture, with more choices than [`draw`] has.
/// If they take several pages of the paper, those are one below another. It has no answers.
pub fn draw_sheet(game: &Game, sheet: &Sheet) -> String {
    let layout = sheet.layout(game, sheet.paper);
    layout.page.svg(&layout.contents(sheet.look()), sheet.ink())
}

/// An SVG picture for each page to print: the board, any lists that do not fit on its page, and then
/// any answers. All are the same way up, on A4 unless the sheet names other paper. See
/// [`Sheet::check`] for whether that is large enough.
pub fn draw_pages(game: &Game, sheet: &Sheet) -> Vec<String> {
    let layout = sheet.layout(game, sheet.paper.or(Some(Paper::A4)));
    let mut pages = sheet.one_by_one(&layout.page, &layout.contents(sheet.look()));
    pages.extend(sheet.answers(game, &layout, layout.page.sides));
    pages
}

/// The pages of answers that go with [`draw_sheet`], if the board has any. Where the sheet names its
/// paper, they are also the last of [`draw_pages`].
pub fn draw_answers(game: &Game, sheet: &Sheet) -> Vec<String> {
    let layout = sheet.layout(game, sheet.paper);
    let sides = match sheet.paper {
        Some(_) => layout.page.sides,
        None => Paper::A4.sides(),
    };
    sheet.answers(game, &layout, sides)
}
