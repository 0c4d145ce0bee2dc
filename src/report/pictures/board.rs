//! The board, numbered in zig-zag from the bottom left. It keeps its own colours in light and dark.

use super::creatures;
use super::svg::{Picture, XMLNS, at, path};
use crate::figures::Figures;
use crate::game::{Board, Game, Jump, JumpKind, named_enum};
use crate::report::words;
use crate::text::{decimal, plain, shorten};
use maud::{Markup, html};
use std::collections::BTreeMap;

const SQUARE: f64 = 60.0;
const MARGIN: f64 = 8.0;
const INK: &str = "#22282d";
const LIGHT: &str = "#fffaf0";
/// With more jumps than this, a report draws them as lines, to keep its file small.
const MOST_CREATURES: usize = 120;
/// With more squares than this, a report numbers only the first of each row; the rest would be too small to read.
const MOST_NUMBERS: u32 = 1600;

named_enum! {
    /// A size of paper.
    Paper {
        /// 210 × 297 mm.
        A4 = "a4",
        /// 297 × 420 mm.
        A3 = "a3",
        /// 8.5 × 11 inches.
        Letter = "letter",
    }
}

/// The board as a file of its own, to play on.
pub fn drawing(game: &Game, paper: Option<Paper>) -> String {
    let (board, (width, height)) = (game.board(), size(game.board()));
    let (name, rules) = (plain(&shorten(&board.name, 60)), plain(&words::rules(board)));
    let fit =
        |text: &str, largest: f64| at((1.8 * (width - 2.0 * MARGIN) / text.chars().count().max(1) as f64).min(largest));
    let (head, foot) = ((width / 14.0).round(), (width / 24.0).round());
    let mut whole = (width, height + head + foot);
    let (mut origin, mut stated) = ((0.0, 0.0), (whole.0.to_string(), whole.1.to_string()));
    if let Some(paper) = paper {
        let (short, long) = match paper {
            Paper::A4 => (210.0, 297.0),
            Paper::A3 => (297.0, 420.0),
            Paper::Letter => (215.9, 279.4),
        };
        let sheet: (f64, f64) = if whole.0 > whole.1 { (long, short) } else { (short, long) };
        // Printers leave about 10 mm blank on each side.
        let per_mm = (whole.0 / (sheet.0 - 20.0)).max(whole.1 / (sheet.1 - 20.0));
        origin = (at((whole.0 - sheet.0 * per_mm) / 2.0), at((whole.1 - sheet.1 * per_mm) / 2.0));
        (whole, stated) =
            ((at(sheet.0 * per_mm), at(sheet.1 * per_mm)), (format!("{}mm", sheet.0), format!("{}mm", sheet.1)));
    }
    let view = format!("{} {} {} {}", origin.0, origin.1, whole.0, whole.1);
    let svg = html! {
        svg xmlns=(XMLNS) width=(stated.0) height=(stated.1) viewBox=(view) font-family="system-ui, sans-serif" {
            title { (name) }
            @if paper.is_some() { style { "@page { size: " (stated.0) " " (stated.1) "; margin: 0 }" } }
            rect x=(origin.0) y=(origin.1) width=(whole.0) height=(whole.1) fill="#fff" {}
            g fill=(INK) text-anchor="middle" {
                text x=(width / 2.0) y=(at(head * 0.8)) font-size=(fit(&name, head * 0.65)) font-weight="700" { (name) }
                text x=(width / 2.0) y=(at(head + height + foot * 0.5)) font-size=(fit(&rules, foot * 0.5)) { (rules) }
            }
            g transform={ "translate(0 " (head) ")" } { (body(game, None)) }
        }
    };
    svg.0 + "\n"
}

/// The board for a report, with each jump as thick as its hits.
pub fn with_hits(name: &str, title: &str, game: &Game, figures: &Figures) -> Picture {
    let caption = if game.jumps().is_empty() { "" } else { "The thicker a snake or ladder, the more often it is hit." };
    Picture::new(name, title, caption, size(game.board()), body(game, Some(figures)))
}

/// A snake to square 0 needs room below the first row.
fn size(board: &Board) -> (f64, f64) {
    let below = if board.snakes.iter().any(|snake| snake.to == 0) { 0.7 * SQUARE } else { 0.0 };
    (f64::from(board.columns().min(board.size)) * SQUARE + 2.0 * MARGIN, rows(board) * SQUARE + 2.0 * MARGIN + below)
}

fn rows(board: &Board) -> f64 {
    board.size.div_ceil(board.columns()).into()
}

/// The top left of a square.
fn corner(board: &Board, square: u32) -> (f64, f64) {
    let (column, row) = board.cell(square);
    (MARGIN + column * SQUARE, at(MARGIN + (rows(board) - 1.0 - row) * SQUARE))
}

fn body(game: &Game, figures: Option<&Figures>) -> Markup {
    let board = game.board();
    // A run of squares in one row as one rectangle.
    let run = |first: u32, last: u32| {
        let ((x, y), (other, _)) = (corner(board, first), corner(board, last));
        format!("M{} {y}h{}v{SQUARE}H{}Z", x.min(other), (x - other).abs() + SQUARE, x.min(other))
    };
    let row_starts = || (1..=board.size).step_by(board.columns() as usize);
    let ground: String = row_starts().map(|first| run(first, board.size.min(first + board.columns() - 1))).collect();
    let starts = |kind| {
        game.jumps().iter().filter(|jump| jump.kind() == kind).map(|jump| run(jump.from, jump.from)).collect::<String>()
    };
    let all_numbered = figures.is_none() || board.size <= MOST_NUMBERS;
    let numbered =
        (1..=board.size).filter(|square| all_numbered || (square - 1) % board.columns() == 0 || *square == board.size);
    let most_hits =
        figures.map(|figures| figures.jumps.iter().fold(f64::MIN_POSITIVE, |most, jump| most.max(jump.per_game)));
    let mut jumps: Vec<_> = game.jumps().iter().enumerate().collect();
    jumps.sort_by_key(|(_, jump)| jump.kind() == JumpKind::Snake);
    let as_lines = figures.is_some() && jumps.len() > MOST_CREATURES;

    html! {
        path d=(ground) fill=(LIGHT) {}
        // Every other square is a dash of one wide line along its row.
        g stroke="#f1e4c8" stroke-width=(SQUARE) stroke-dasharray=(SQUARE) {
            @for first in row_starts() {
                @let (last, skipped) = (board.size.min(first + board.columns() - 1), first % 2);
                @let ((x, y), end) = (corner(board, first), corner(board, last).0);
                @let (from, to) = if board.cell(first).1 % 2.0 == 0.0 { (x, end + SQUARE) } else { (x + SQUARE, end) };
                path d={ "M" (from) " " (y + SQUARE / 2.0) "H" (to) } stroke-dashoffset=(f64::from(skipped) * SQUARE) {}
            }
        }
        path d=(starts(JumpKind::Snake)) fill="#fbd3bd" {}
        path d=(starts(JumpKind::Ladder)) fill="#cde4f6" {}
        @for special in &board.special {
            @let fill = if special.miss > 0 { "#dcd3ea" } else if special.again { "#c4e8d4" } else { "#fbeea8" };
            path d=(run(special.at, special.at)) fill=(fill) {}
        }
        path d=(run(board.size, board.size)) fill="#ffd95e" {}
        @if board.rules.start > 0 { path d=(run(board.rules.start, board.rules.start)) fill="#c4e8d4" {} }
        path d=(ground) fill="none" stroke="#b9a77f" {}
        @for (index, jump) in jumps {
            @let hits = figures.map(|figures| figures.jumps[index].per_game);
            (creature(board, jump, index, hits.zip(most_hits), as_lines))
        }
        g fill=(INK) stroke=(LIGHT) stroke-width="3.5" stroke-linejoin="round"
            paint-order="stroke" pointer-events="none" {
            g font-size=(if board.size > 150 { 19 } else { 16 }) font-weight="600" {
                @for square in numbered.chain(board.snakes.iter().find(|snake| snake.to == 0).map(|_| 0)) {
                    @let (x, y) = corner(board, square);
                    text x=(x + 4.0) y=(y + 18.0) { (square) }
                }
            }
            (labels(game))
        }
    }
}

/// `hits` is this jump's, and the most of any.
fn creature(board: &Board, jump: &Jump, index: usize, hits: Option<(f64, f64)>, as_line: bool) -> Markup {
    // A little below the middle, clear of the number; above it, where words go beneath.
    let has_labels = board.jumps().take(MOST_CREATURES).any(|jump| jump.label.is_some() || jump.to_label.is_some());
    let anchor = |square| {
        let (x, y) = corner(board, square);
        if has_labels { (x + 40.0, y + 24.0) } else { (x + 34.0, y + 36.0) }
    };
    let ((x, y), end) = (anchor(jump.from), anchor(jump.to));
    let (length, angle) = ((end.0 - x).hypot(end.1 - y), (end.1 - y).atan2(end.0 - x).to_degrees());
    let weight = hits.map_or(1.0, |(hits, most)| 0.25 + 1.15 * hits / most);
    let is_snake = jump.kind() == JumpKind::Snake;
    let title = html! {
        title {
            (words::jump(jump.kind(), jump.from, jump.to))
            @if let Some(label) = &jump.label { ", " (plain(&shorten(label, 60))) }
            @if let Some((hits, _)) = hits { ": " (decimal(hits, 3)) " hits a game" }
        }
    };
    html! {
        @if as_line {
            @let colour = if is_snake { creatures::SNAKE } else { creatures::LADDER };
            path d=(path([(x, y), end])) stroke=(colour) stroke-width=(at(10.0 * weight)) opacity=".6" {
                (title)
            }
        } @else {
            g transform={ "translate(" (x) " " (y) ") rotate(" (format!("{angle:.2}")) ")" } {
                (title)
                @if is_snake { (creatures::snake(length, weight, index)) } @else { (creatures::ladder(length, weight)) }
            }
        }
    }
}

fn labels(game: &Game) -> Markup {
    let mut by_square: BTreeMap<u32, Vec<String>> = BTreeMap::new();
    for jump in game.jumps() {
        for (square, label) in [(jump.from, &jump.label), (jump.to, &jump.to_label)] {
            label.iter().for_each(|label| by_square.entry(square).or_default().push(label.clone()));
        }
    }
    for special in &game.board().special {
        by_square
            .entry(special.at)
            .or_default()
            .extend(special.label.clone().into_iter().chain(words::effect(special)));
    }
    by_square.entry(game.board().size).or_insert(vec!["Finish".into()]);
    if game.board().rules.start > 0 {
        by_square.entry(game.board().rules.start).or_insert(vec!["Start".into()]);
    }
    html! {
        g text-anchor="middle" stroke-width="2.5" font-weight="600" {
            @for (square, labels) in by_square {
                @let ((x, y), text) = (corner(game.board(), square), plain(&shorten(&labels.join(" / "), 64)));
                @let (size, lines) = fitted(&text);
                @for (up, line) in lines.iter().rev().enumerate() {
                    @let baseline = at(y + SQUARE - 4.0 - 1.1 * size * up as f64);
                    text x=(x + SQUARE / 2.0) y=(baseline) font-size=(size) { (line) }
                }
            }
        }
    }
}

/// The largest type in which a label takes three lines of a square, or else the smallest; and those lines.
fn fitted(text: &str) -> (f64, Vec<String>) {
    let mut larger = [(8.0, 11), (6.0, 15)].into_iter().map(|(size, width)| (size, wrap(text, width)));
    larger.find(|(_, lines)| lines.len() <= 3).unwrap_or_else(|| (5.0, wrap(text, 18)))
}

fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        for piece in Vec::from_iter(word.chars()).chunks(width).map(String::from_iter) {
            match lines.last_mut().filter(|line| line.chars().count() + piece.chars().count() < width) {
                Some(line) => *line += &format!(" {piece}"),
                None => lines.push(piece),
            }
        }
    }
    lines
}
