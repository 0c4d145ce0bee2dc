//! Draws the board with its snakes and ladders. It keeps its own colours in light and dark.

use super::creatures::{self, Skin};
use super::grid::{Grid, INK, LARGEST_NUMBERS, LIGHT, SQUARE};
use super::labels::Labels;
use super::svg::{at, path};
use crate::figures::Figures;
use crate::game::{Game, Jump, JumpKind};
use crate::report::instructions::{self, Question};
use crate::report::phrases;
use crate::text::{decimal, plain, shorten};
use maud::{Markup, html};

/// With more jumps than this, a report draws them as lines, to keep its file small.
const MOST_CREATURES: usize = 120;

#[derive(Clone, Copy, Default)]
pub struct Look<'f> {
    /// The picture is to be played on, so nothing is left out.
    pub is_sheet: bool,
    /// With figures, the more often a jump is hit, the thicker it is drawn.
    pub hits: Option<&'f Figures>,
    pub has_arrows: bool,
    pub is_black_and_white: bool,
}

/// The board as a screen shows it.
#[cfg(feature = "report")]
pub fn body(game: &Game, look: Look) -> Markup {
    labelled(game, look, &Labels::of(game))
}

pub fn labelled(game: &Game, look: Look, labels: &Labels) -> Markup {
    let grid = Grid(game.board());
    let Look {
        is_sheet,
        hits: figures,
        has_arrows,
        is_black_and_white,
    } = look;
    let (ink, paper) = if is_black_and_white {
        ("#000", "#fff")
    } else {
        (INK, LIGHT)
    };
    let most_hits = figures
        .iter()
        .flat_map(|figures| &figures.jumps)
        .fold(f64::MIN_POSITIVE, |most, jump| most.max(jump.per_game));
    let mut jumps: Vec<_> = game.jumps().iter().enumerate().collect();
    // Snakes are drawn last, so that they lie over the ladders.
    jumps.sort_by_key(|(_, jump)| jump.kind() == JumpKind::Snake);
    let as_lines = !is_sheet && jumps.len() > MOST_CREATURES;
    let numbers = grid.numbers(is_sheet);
    let usual_size = match game.board().size {
        151..10_000 => LARGEST_NUMBERS,
        _ => 16.0,
    };
    html! {
        @if is_black_and_white { (ruled_squares(game)) } @else { (squares(game)) }

        @for (index, jump) in jumps {
            @let hits = figures.map(|figures| figures.jumps[index].per_game);
            @let title = html! {
                title {
                    (phrases::jump(jump.kind(), jump.from, jump.to))
                    @if let Some(label) = &jump.label { ", " (plain(&shorten(label, 60))) }
                    @if let Some(hits) = hits { ": " (decimal(hits, 3)) " hits a game" }
                }
            };
            @let weight = hits.map_or(1.0, |hits| 0.25 + 1.15 * hits / most_hits);
            @if as_lines { (line(grid, jump, weight, title)) } @else {
                (creature(jump, index, weight, title, labels, is_black_and_white))
            }
        }
        g   font-size=(labels.least.max(usual_size))
            font-weight="bold"
            pointer-events="none"
        {
            // A pale outline keeps a number legible over a snake. It is a copy beneath, since SVG
            // 1.1 has no `paint-order`.
            @if !game.jumps().is_empty() {
                g fill=(paper) stroke=(paper) stroke-width="3.5" stroke-linejoin="round" {
                    (numbers)
                }
            }
            g fill=(ink) { (numbers) }
        }
        (labels.draw(ink))
        @if has_arrows { (arrows(grid, ink, paper)) }
    }
}

fn squares(game: &Game) -> Markup {
    let grid = Grid(game.board());
    html! {
        path d=(grid.outline()) fill=(LIGHT) {}
        // Every other square is a dash of one wide line along its row.
        g stroke="#f1e4c8" stroke-width=(SQUARE) stroke-dasharray={ (SQUARE) " " (SQUARE) } {
            @for (first, last) in grid.row_ends() {
                @let first_even = first + first % 2;
                @if first_even <= last { path d=(along_row(grid, first_even, last)) {} }
            }
        }
        @for (outline, colour) in tints(game) {
            @if !outline.is_empty() { path d=(outline) fill=(colour) {} }
        }
        path d=(grid.outline()) fill="none" stroke="#b9a77f" {}
    }
}

/// A line through the middle of a row, from the outer edge of one square to that of another.
fn along_row(grid: Grid, first: u32, last: u32) -> String {
    let (_, row) = grid.0.cell(first);
    let goes_right = row % 2.0 == 0.0;
    let (near, far) = if goes_right {
        (0.0, SQUARE)
    } else {
        (SQUARE, 0.0)
    };
    let from = grid.point(first, near, SQUARE / 2.0);
    let to = grid.point(last, far, SQUARE / 2.0);
    path([from, to])
}

/// The outline of the squares that have each colour, in the order of painting.
fn tints(game: &Game) -> [(String, &'static str); 7] {
    let board = game.board();
    let outline = |square| Grid(board).rectangle(square, square);
    let [
        mut snakes,
        mut ladders,
        mut labelled,
        mut setbacks,
        mut rewards,
    ]: [String; 5] = Default::default();
    for jump in game.jumps() {
        match jump.kind() {
            JumpKind::Snake => snakes += &outline(jump.from),
            JumpKind::Ladder => ladders += &outline(jump.from),
        }
    }
    for special in &board.special {
        let worth = instructions::worth(special.consequence());
        let squares = if worth == 0 || Question::on(special).is_some() {
            &mut labelled
        } else if worth > 0 {
            &mut rewards
        } else {
            &mut setbacks
        };
        *squares += &outline(special.at);
    }
    [
        (snakes, "#fbd3bd"),
        (ladders, "#cde4f6"),
        (labelled, "#fbeea8"),
        (setbacks, "#dcd3ea"),
        (rewards, "#d9efb8"),
        (outline(board.rules.start), "#a9dfc2"),
        (outline(board.goal()), "#ffd95e"),
    ]
}

/// For a printer without colour. The squares with an effect say so in words.
fn ruled_squares(game: &Game) -> Markup {
    let board = game.board();
    let grid = Grid(board);
    let boxes: String = (grid.first_square()..=board.size)
        .map(|square| grid.rectangle(square, square))
        .collect();
    let ends = grid.rectangle(board.rules.start, board.rules.start)
        + &grid.rectangle(board.goal(), board.goal());
    html! {
        path d=(boxes) fill="#fff" stroke="#000" stroke-width=".7" {}
        path d=(ends) fill="none" stroke="#000" stroke-width="3" {}
    }
}

/// An arrowhead on the edge between each square and the next.
fn arrows(grid: Grid, ink: &str, paper: &str) -> Markup {
    let mut heads = String::new();
    for square in grid.first_square()..grid.0.size {
        let here = grid.point(square, SQUARE / 2.0, SQUARE / 2.0);
        let next = grid.point(square + 1, SQUARE / 2.0, SQUARE / 2.0);
        let x = here.0.midpoint(next.0);
        let y = here.1.midpoint(next.1);
        heads += &if next.1 < here.1 {
            format!("M{x} {}l5 8h-10z", y - 4.0)
        } else if next.0 > here.0 {
            format!("M{} {y}l-8 5v-10z", x + 4.0)
        } else {
            format!("M{} {y}l8 5v-10z", x - 4.0)
        };
    }
    html! { path d=(heads) fill=(ink) stroke=(paper) stroke-width=".6" {} }
}

fn line(grid: Grid, jump: &Jump, weight: f64, title: Markup) -> Markup {
    let colour = if jump.kind() == JumpKind::Snake {
        creatures::SNAKE
    } else {
        creatures::LADDER
    };
    let ends = [jump.from, jump.to].map(|square| grid.point(square, 34.0, 36.0));
    html! {
        path d=(path(ends)) stroke=(colour) stroke-width=(at(10.0 * weight)) opacity=".6" {
            (title)
        }
    }
}

fn creature(
    jump: &Jump,
    index: usize,
    weight: f64,
    title: Markup,
    labels: &Labels,
    is_black_and_white: bool,
) -> Markup {
    // A snake's looks go by its square, so that they do not change when another jump is added.
    let variety = jump.from as usize;
    let (skin, rails) = if is_black_and_white {
        (Skin::black_and_white(index), "#000")
    } else {
        (Skin::coloured(variety), creatures::LADDER)
    };
    let (x, y) = labels.anchor(jump.from);
    let (end_x, end_y) = labels.anchor(jump.to);
    let length = (end_x - x).hypot(end_y - y);
    let angle = (end_y - y).atan2(end_x - x);
    let drawing = match jump.kind() {
        JumpKind::Snake => {
            let bow = clearest_bow(labels, (x, y), angle, length, variety);
            creatures::snake(length, bow, weight, variety, skin)
        }
        JumpKind::Ladder => creatures::ladder(length, weight, rails),
    };
    let transform = format!("translate({x} {y}) rotate({:.2})", angle.to_degrees());
    html! { g data-from=(jump.from) transform=(transform) { (title) (drawing) } }
}

/// How far a snake with its head at (x, y) should bow out to one side, to cross the fewest words.
fn clearest_bow(
    labels: &Labels,
    (x, y): (f64, f64),
    angle: f64,
    length: f64,
    variety: usize,
) -> f64 {
    let (sin, cos) = angle.sin_cos();
    let crossings = |&bow: &f64| {
        (0..=60)
            .map(|step| creatures::spine(length, bow, variety, f64::from(step) / 60.0))
            .map(|(along, off)| (x + along * cos - off * sin, y + along * sin + off * cos))
            .filter(|&point| labels.is_near(point))
            .count()
    };
    let bows = [0.0_f64, 20.0, -20.0, 40.0, -40.0, 60.0, -60.0].into_iter();
    let gentle = bows.filter(|bow| bow.abs() < length / 3.0);
    gentle.min_by_key(crossings).unwrap_or(0.0)
}
