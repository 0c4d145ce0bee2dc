//! Draws a sheet to play from: the board, with its name above and its rules below.

use super::board::{self, Look};
use super::grid::{Grid, INK, MARGIN};
use super::svg::{FONTS, XMLNS, at};
use crate::game::Game;
use crate::named::named_enum;
use crate::report::how_to_play;
use crate::text::{plain, shorten};
use maud::html;
use unicode_width::UnicodeWidthStr;

named_enum! {
    /// A size of paper.
    Paper {
        /// 148 × 210 mm.
        A5 = "a5",
        /// 210 × 297 mm.
        A4 = "a4",
        /// 297 × 420 mm.
        A3 = "a3",
        /// 420 × 594 mm.
        A2 = "a2",
        /// 594 × 841 mm.
        A1 = "a1",
        /// 8.5 × 11 inches.
        Letter = "letter",
    }
}

impl Paper {
    /// Its short and its long side, in millimetres.
    fn sides(self) -> (f64, f64) {
        match self {
            Self::A5 => (148.0, 210.0),
            Self::A4 => (210.0, 297.0),
            Self::A3 => (297.0, 420.0),
            Self::A2 => (420.0, 594.0),
            Self::A1 => (594.0, 841.0),
            Self::Letter => (215.9, 279.4),
        }
    }
}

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
}

/// An SVG picture for each page to print, in order. All have one size, which is A4 unless the sheet
/// names another.
pub fn draw_pages(game: &Game, sheet: &Sheet) -> Vec<String> {
    let mut sheet = sheet.clone();
    sheet.paper.get_or_insert(Paper::A4);
    vec![draw_sheet(game, &sheet)]
}

/// The board as an SVG picture to play from, with more choices than [`draw`] has.
pub fn draw_sheet(game: &Game, sheet: &Sheet) -> String {
    let paper = sheet.paper;
    let look = Look {
        is_sheet: true,
        hits: None,
        has_arrows: sheet.arrows,
        is_black_and_white: sheet.black_and_white,
    };
    let ink = if sheet.black_and_white { "#000" } else { INK };
    let (board_width, board_height) = Grid(game.board()).size();
    let width = board_width.max(376.0).max(board_height / 2.0);
    let name = sheet.title.as_ref().unwrap_or(&game.board().name);
    let name = plain(&shorten(name, 60));
    let head = (width / 12.0).round();
    let type_size = at(width / 44.0);
    let title_size = at((1.6 * width / name.width().max(1) as f64).min(0.65 * head));
    let rules = plain(&how_to_play(game).join(" "));
    let lines = textwrap::wrap(&rules, 76);
    let baseline = |line: usize| at(head + board_height + 1.35 * type_size * (line + 1) as f64);

    let height = baseline(lines.len());
    let canvas = match paper {
        Some(paper) => Canvas::on_paper(paper, width, height),
        None => Canvas {
            size: [width, height],
            margins: [0.0; 2],
            stated: [width, height].map(|side| side.to_string()),
        },
    };
    let [across, down] = canvas.size;
    let [left, top] = canvas.margins;
    let [stated_width, stated_height] = &canvas.stated;
    let svg = html! {
        svg xmlns=(XMLNS)
            version="1.1"
            width=(stated_width)
            height=(stated_height)
            viewBox={ "0 0 " (across) " " (down) }
            font-family=(FONTS)
        {
            title { (name) }
            @if paper.is_some() {
                style type="text/css" {
                    "@page { size: " (stated_width) " " (stated_height) "; margin: 0 }"
                }
            }
            rect width=(across) height=(down) fill="#fff" {}
            g transform={ "translate(" (left) " " (top) ")" } fill=(ink) {
                text
                    x=(width / 2.0)
                    y=(at(head * 0.75))
                    font-size=(title_size)
                    font-weight="bold"
                    text-anchor="middle"
                { (name) }
                g transform={ "translate(" (at((width - board_width) / 2.0)) " " (head) ")" } {
                    (board::body(game, look))
                }
                @for (index, line) in lines.iter().enumerate() {
                    text x=(MARGIN) y=(baseline(index)) font-size=(type_size) { (line) }
                }
            }
        }
    };
    svg.0 + "\n"
}

/// The whole picture, of which the drawing is the middle. Each pair is across and then down.
struct Canvas {
    size: [f64; 2],
    margins: [f64; 2],
    /// The size that the file states, with its unit.
    stated: [String; 2],
}

impl Canvas {
    /// Turns the paper to suit a drawing of this size, which then fills as much as can be printed.
    fn on_paper(paper: Paper, width: f64, height: f64) -> Self {
        let (short, long) = paper.sides();
        let sides = if width > height {
            [long, short]
        } else {
            [short, long]
        };
        // Printers leave about 10 mm blank on each side.
        let per_mm = (width / (sides[0] - 20.0)).max(height / (sides[1] - 20.0));
        let [across, down] = sides.map(|side| side * per_mm);
        Self {
            size: [at(across), at(down)],
            margins: [at((across - width) / 2.0), at((down - height) / 2.0)],
            stated: sides.map(|side| format!("{side}mm")),
        }
    }
}
