//! Offers the parts of a report, for a program that lays out a page of its own.

use super::palette;
use super::pictures::board::{self, Look};
use super::pictures::grid::{Grid, SQUARE};
use super::pictures::labels::Labels;
use super::pictures::{Picture, STYLE};
use crate::game::Game;
use crate::text::plain;
use serde::Serialize;

/// What report.html shows. Users' text is escaped in every field that holds markup.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct View {
    /// The answer, in plain sentences.
    pub answer: Vec<String>,
    /// What the figures are of, and how they were got.
    pub about: Vec<String>,
    /// The tables of figures, as HTML.
    pub figures: String,
    /// The charts.
    pub pictures: Vec<ViewPicture>,
}

impl View {
    /// The style sheet that its pictures need, for light and dark.
    pub const STYLE: &str = STYLE;
}

/// A chart of a [`View`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ViewPicture {
    /// The stem of its file in a report.
    pub name: String,
    /// Its heading.
    pub title: String,
    /// The words below it, if any.
    pub caption: String,
    /// An `svg` element.
    pub svg: String,
}

impl ViewPicture {
    pub(super) fn new(picture: &Picture) -> Self {
        Self {
            name: picture.name.clone(),
            title: plain(&picture.title),
            caption: picture.caption.clone(),
            svg: picture.inline().0,
        }
    }
}

/// A board's picture, with where everything is in it, so that it can be pointed at.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BoardMap {
    /// The contents of an `svg` element.
    pub body: String,
    /// That element's width.
    pub width: f64,
    /// That element's height.
    pub height: f64,
    /// The side of a square.
    pub side: f64,
    /// Each square that is drawn.
    pub squares: Vec<MapSquare>,
    /// The colour of each seat's token, such as `#dd3333`.
    pub colours: Vec<String>,
}

/// A square of a [`BoardMap`].
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct MapSquare {
    /// Its number.
    pub square: u32,
    /// Its top left.
    pub corner: (f64, f64),
    /// Where a snake or ladder meets it.
    pub anchor: (f64, f64),
    /// Whether a token can come to rest there and never finish.
    pub is_trap: bool,
}

impl BoardMap {
    /// Draws the game's board.
    pub fn new(game: &Game) -> Self {
        let board = game.board();
        let grid = Grid(board);
        let labels = Labels::of(game);
        let (width, height) = grid.size();
        let traps: Vec<u32> = game.reachable_traps().collect();
        let square = |square| MapSquare {
            square,
            corner: grid.point(square, 0.0, 0.0),
            anchor: labels.anchor(square),
            is_trap: traps.binary_search(&square).is_ok(),
        };
        let colour = |(seat, player)| palette::hex_of_player(player, seat);
        Self {
            body: board::body(game, Look::default()).0,
            width,
            height,
            side: SQUARE,
            squares: (grid.first_square()..=board.size).map(square).collect(),
            colours: board.players.iter().enumerate().map(colour).collect(),
        }
    }
}
