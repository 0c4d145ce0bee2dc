//! The board shaded by a figure, with a scale. It keeps its own colours in light and dark.

use super::creatures;
use super::grid::{Grid, INK, MARGIN, SQUARE};
use super::picture::Picture;
use super::svg::{at, path};
use crate::game::{Game, JumpKind};
use crate::report::heat::{Heat, Unit, shade};
use maud::{Markup, html};

/// From light to dark, and all light enough for dark figures.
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
    let squares =
        || (grid.first_square()..=size).map(|square| (square, heat.values[square as usize]));
    let shade_of = |value: Option<f64>| value.map_or(SHADES.len(), |value| shade(&edges, value));
    // A run of squares of one shade is one stroke, in units of a square.
    let mut strokes = vec![String::new(); SHADES.len() + 1];
    let shaded: Vec<_> = squares()
        .map(|(square, value)| (grid.place(square), shade_of(value)))
        .collect();
    for run in shaded.chunk_by(|a, b| a.0.1 == b.0.1 && a.1 == b.1) {
        let ((column, row), shade) = run[0];
        let (end, _) = run[run.len() - 1].0;
        strokes[shade] += &format!("M{} {row}h{}", column.min(end), run.len());
    }
    let (width, height) = grid.size();
    let width = width.max(360.0);
    let scale = width / 616.0;
    // A large board leaves out what would be too small to see.
    let jumps = if game.jumps().len() <= MOST_JUMPS {
        game.jumps()
    } else {
        &[]
    };
    let with_values = if size <= MOST_VALUES {
        0..size + 1
    } else {
        0..0
    };
    let with_hovers = if size <= MOST_HOVERS && heat.unit != Unit::Spread {
        squares().collect()
    } else {
        Vec::new()
    };
    let body = html! {
        g   .cells
            transform={ "translate(" (MARGIN) " " (MARGIN + SQUARE / 2.0) ") scale(" (SQUARE) ")" }
            fill="none"
        {
            @for (strokes, colour) in strokes.iter().zip(SHADES.iter().chain([&TRAP])) {
                path d=(strokes) stroke=(colour) {}
            }
        }
        path d=(grid.outline()) fill="none" stroke="#b9a77f" {}
        @for jump in jumps {
            @let (from, to) = (
                grid.point(jump.from, 46.0, 16.0),
                grid.point(jump.to, 46.0, 16.0),
            );
            @let colour = if jump.kind() == JumpKind::Snake {
                "#7a2e12"
            } else {
                creatures::LADDER
            };
            path d=(path([from, to])) stroke=(colour) stroke-width="1.5" stroke-opacity=".4" {}
            circle cx=(from.0) cy=(from.1) r="4" fill=(colour) {}
        }
        g fill="#5c5346" font-size="14" {
            (grid.numbers(false))
            @if grid.first_square() == 0 {
                @let (x, y) = grid.point(0, 4.0, 18.0);
                text x=(x) y=(y) { "0" }
            }
        }
        g   .values
            fill=(INK)
            font-size=(if matches!(heat.unit, Unit::Share | Unit::Spread) { 14 } else { 16 })
            font-weight="bold"
            text-anchor="middle"
        {
            @for square in with_values {
                @let ((x, y), value) = (
                    grid.point(square, 30.0, 45.0),
                    heat.values[square as usize],
                );
                @let is_shown = square >= grid.first_square()
                    && (heat.unit != Unit::Spread || value >= Some(5e-5));
                text x=(x) y=(y) {
                    @if is_shown { (value.map_or("trap".into(), |value| heat.short(value))) }
                }
            }
        }
        // The script moves the spread on, and then says its values itself.
        @for (square, value) in with_hovers {
            @let (x, y) = grid.point(square, 0.0, 0.0);
            rect.hover x=(x) y=(y) width=(SQUARE) height=(SQUARE) {
                title { "Square " (square) ": " (heat.in_full(value)) }
            }
        }
        g transform={ "translate(0 " (height) ") scale(" (format!("{scale:.3}")) ")" } {
            (key(heat, &edges))
        }
    };
    Picture::new(
        heat.name,
        &heat.title,
        caption,
        (width, at(height + 52.0 * scale)),
        body,
    )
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
