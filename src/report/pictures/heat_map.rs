//! Draws the board shaded by a figure, with a scale. It keeps its own colours in light and dark.

use super::creatures;
use super::grid::{Grid, INK, MARGIN, SQUARE};
use super::picture::Picture;
use super::svg::{at, path};
use crate::game::{Game, JumpKind};
use crate::report::heat::{Heat, Unit, shade};
use maud::{Markup, html};

/// The shades from light to dark. Dark text can be read on all of them.
pub const SHADES: [&str; 8] = [
    "#fffdf4", "#fff3c4", "#fee391", "#fecb62", "#fdab4c", "#f78c40", "#ee703e", "#e2583f",
];
const TRAP: &str = "#c9ced4";
/// The most squares that have their values written in them, and that show them on hover without a
/// script.
const MOST_VALUES: u32 = 225;
const MOST_HOVERS: u32 = 400;
/// More jumps than this would hide the shades.
const MOST_JUMPS: usize = 60;

pub fn jumps_caption(game: &Game) -> &'static str {
    match game.jumps().len() {
        0 => "There are no snakes or ladders.",
        1..=MOST_JUMPS => "A dot is where a snake or ladder starts.",
        _ => "There are too many snakes and ladders to draw.",
    }
}

pub fn picture(game: &Game, heat: &Heat, caption: &str) -> Picture {
    let grid = Grid(game.board());
    let size = game.board().size;
    let edges = heat.edges(SHADES.len());
    let (width, height) = grid.size();
    let width = width.max(360.0);
    let scale = width / 616.0;
    // A large board leaves out what would be too small to see.
    let jumps = if game.jumps().len() <= MOST_JUMPS {
        game.jumps()
    } else {
        &[]
    };
    let is_spread = heat.unit == Unit::Spread;
    // The page's script moves the spread on, and shows its values on hover itself.
    let has_hovers = size <= MOST_HOVERS && !is_spread;
    let body = html! {
        g   .cells
            transform={ "translate(" (MARGIN) " " (MARGIN + SQUARE / 2.0) ") scale(" (SQUARE) ")" }
            fill="none"
        {
            @for (outline, colour) in strokes(grid, heat, &edges).iter().zip(SHADES.iter().chain([&TRAP])) {
                path d=(outline) stroke=(colour) {}
            }
        }
        path d=(grid.outline()) fill="none" stroke="#b9a77f" {}
        @for jump in jumps {
            @let from = grid.point(jump.from, 46.0, 16.0);
            @let to = grid.point(jump.to, 46.0, 16.0);
            @let colour = if jump.kind() == JumpKind::Snake {
                "#7a2e12"
            } else {
                creatures::LADDER
            };
            path d=(path([from, to])) stroke=(colour) stroke-width="1.5" stroke-opacity=".4" {}
            circle cx=(from.0) cy=(from.1) r="4" fill=(colour) {}
        }
        g fill="#5c5346" font-size="14" {
            @let number_every_square = false;
            (grid.numbers(number_every_square))
            @if grid.first_square() == 0 {
                @let (x, y) = grid.point(0, 4.0, 18.0);
                text x=(x) y=(y) { "0" }
            }
        }
        g   .values
            fill=(INK)
            font-size=(if heat.is_percentage() { 14 } else { 16 })
            font-weight="bold"
            text-anchor="middle"
        {
            @if size <= MOST_VALUES {
                @for (square, &value) in (0..).zip(&heat.values) {
                    @let (x, y) = grid.point(square, 30.0, 45.0);
                    @let is_tiny = is_spread && value < Some(5e-5);
                    text x=(x) y=(y) {
                        @if square >= grid.first_square() && !is_tiny { (heat.short(value)) }
                    }
                }
            }
        }
        @if has_hovers {
            @for square in grid.first_square()..=size {
                @let (x, y) = grid.point(square, 0.0, 0.0);
                rect.hover x=(x) y=(y) width=(SQUARE) height=(SQUARE) {
                    title { "Square " (square) ": " (heat.in_full(heat.values[square as usize])) }
                }
            }
        }
        g transform={ "translate(0 " (height) ") scale(" (format!("{scale:.3}")) ")" } {
            (key(heat, &edges))
        }
    };
    let size = (width, at(height + 52.0 * scale));
    Picture::new(heat.name, &heat.title, caption, size, body)
}

/// A path for each shade and then one for traps, in units of a square. Neighbours of one shade are
/// one stroke, which keeps a large board's file small.
fn strokes(grid: Grid, heat: &Heat, edges: &[f64]) -> Vec<String> {
    let shade_of = |square: u32| {
        heat.values[square as usize].map_or(SHADES.len(), |value| shade(edges, value))
    };
    let row_of = |square: u32| grid.place(square).1;
    let squares = Vec::from_iter(grid.first_square()..=grid.0.size);
    let mut strokes = vec![String::new(); SHADES.len() + 1];
    for alike in squares.chunk_by(|&a, &b| row_of(a) == row_of(b) && shade_of(a) == shade_of(b)) {
        let (column, row) = grid.place(alike[0]);
        let (end, _) = grid.place(alike[alike.len() - 1]);
        strokes[shade_of(alike[0])] += &format!("M{} {row}h{}", column.min(end), alike.len());
    }
    strokes
}

fn key(heat: &Heat, edges: &[f64]) -> Markup {
    html! {
        @for (index, colour) in SHADES.iter().enumerate().take(edges.len() + 1) {
            @let x = 8 + 75 * index;
            rect x=(x) y="6" width="75" height="18" fill=(colour) stroke="#b9a77f" {}
            @if index > 0 {
                text x=(x) y="44" font-size="17" text-anchor="middle" {
                    (heat.edge(edges[index - 1]))
                }
            }
        }
    }
}
