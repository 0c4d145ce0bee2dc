//! Draws the board as a report shows it.

use super::board::{Look, body};
use super::grid::Grid;
use super::picture::Picture;
use crate::figures::Figures;
use crate::game::Game;

pub fn with_hits(name: &str, title: &str, game: &Game, figures: &Figures) -> Picture {
    let caption = if game.jumps().is_empty() {
        ""
    } else {
        "The thicker a snake or ladder, the more often it is hit."
    };
    let look = Look {
        hits: Some(figures),
        ..Look::default()
    };
    let size = Grid(game.board()).size();
    Picture::new(name, title, caption, size, body(game, look))
}

pub fn plain(name: &str, title: &str, game: &Game) -> Picture {
    let size = Grid(game.board()).size();
    Picture::new(name, title, "", size, body(game, Look::default()))
}
