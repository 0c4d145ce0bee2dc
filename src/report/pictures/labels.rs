//! Lays out the words on a board's squares.

use super::grid::{Grid, MARGIN, SQUARE};
use super::svg::at;
use crate::game::{Chance, Game, JumpKind, Special};
use crate::report::instructions::{self, Question};
use crate::text::{plain, shorten};
use maud::{Markup, html};
use std::collections::BTreeMap;

pub struct Labels<'b> {
    grid: Grid<'b>,
    by_square: BTreeMap<u32, Label>,
}

/// Lines of one size of type, at the foot of a square.
struct Label {
    size: f64,
    lines: Vec<String>,
}

impl Label {
    /// Sets the texts in the largest type that leaves room for the square's number, or else the
    /// smallest.
    fn new(texts: &[String]) -> Self {
        for (size, line_length) in [(13.0, 6), (8.0, 12), (7.0, 13), (6.0, 15)] {
            let label = Self::wrapped(texts, size, line_length);
            // Large type is only for a single word.
            if label.height() <= 30.0 && (size < 10.0 || label.lines.len() == 1) {
                return label;
            }
        }
        Self::wrapped(texts, 5.0, 18)
    }

    fn wrapped(texts: &[String], size: f64, line_length: usize) -> Self {
        let mut lines = Vec::new();
        for text in texts {
            let text = plain(&shorten(text, 64));
            lines.extend(
                textwrap::wrap(&text, line_length)
                    .into_iter()
                    .map(String::from),
            );
        }
        lines.truncate(7);
        Self { size, lines }
    }

    fn height(&self) -> f64 {
        1.1 * self.size * self.lines.len() as f64 + 2.0
    }
}

/// On the start of a jump with a chance, an instruction is only for those who do not take the jump,
/// so it says which answer it goes with. That does not hold where another jump ends.
fn instructions_on(game: &Game, special: &Special) -> Vec<String> {
    let lines = instructions::of_square(special);
    let Some(jump) = game.jump_from(special.at) else {
        return lines;
    };
    let is_an_end = game.jumps().iter().any(|other| other.to == special.at);
    if jump.chance == Chance::CERTAIN || is_an_end || Question::on(special).is_some() {
        return lines;
    }
    let answer = match jump.kind() {
        JumpKind::Snake => "Right",
        JumpKind::Ladder => "Wrong",
    };
    let with_answer = |line: &String| format!("{answer}: {}", line.to_lowercase());
    lines.iter().map(with_answer).collect()
}

impl<'b> Labels<'b> {
    pub fn of(game: &'b Game) -> Self {
        let board = game.board();
        let mut texts = BTreeMap::<u32, Vec<String>>::new();
        let mut add = |square, text: Option<String>| {
            if let Some(text) = text {
                texts.entry(square).or_default().push(text);
            }
        };
        add(board.rules.start, Some("Start".into()));
        add(board.goal(), Some("Finish".into()));
        for (player, square) in board.players.iter().zip(board.openings()) {
            if square != board.rules.start {
                let name = shorten(&player.name, 16);
                add(square, Some(format!("{name} begins here")));
            }
        }
        for jump in game.jumps() {
            add(jump.from, jump.label.clone());
            add(jump.to, jump.to_label.clone());
            if jump.optional {
                add(jump.from, Some(instructions::CLIMB_OR_STAY.into()));
            }
        }
        for special in &board.special {
            add(special.at, special.label.clone());
            for instruction in instructions_on(game, special) {
                add(special.at, Some(instruction));
            }
        }
        Self {
            grid: Grid(board),
            by_square: texts
                .iter()
                .map(|(&square, texts)| (square, Label::new(texts)))
                .collect(),
        }
    }

    /// Where a snake or ladder meets a square: clear of its number, and above its words.
    pub fn anchor(&self, square: u32) -> (f64, f64) {
        let (across, down) = if self.by_square.contains_key(&square) {
            (42.0, 17.0)
        } else {
            (34.0, 36.0)
        };
        self.grid.point(square, across, down)
    }

    /// Whether a snake through this point would touch some words, or leave the board.
    pub fn is_near(&self, (x, y): (f64, f64)) -> bool {
        let (width, height) = self.grid.size();
        if x.min(y).min(width - x).min(height - y) < 2.0 * MARGIN {
            return true;
        }
        self.label_at(x, y)
            .is_some_and(|label| (y - MARGIN) % SQUARE > SQUARE - label.height() - 8.0)
    }

    /// The label of the square that holds this point.
    fn label_at(&self, x: f64, y: f64) -> Option<&Label> {
        let column = ((x - MARGIN) / SQUARE) as u32;
        let row_from_top = ((y - MARGIN) / SQUARE) as u32;
        let row = self.grid.rows().checked_sub(row_from_top + 1)?;
        self.by_square.get(&self.grid.0.square_at(column, row)?)
    }

    /// Each label is on a plate of its own, in case a snake or ladder has to cross it.
    pub fn draw(&self, ink: &str) -> Markup {
        html! {
            g text-anchor="middle" font-weight="bold" fill=(ink) pointer-events="none" {
                @for (&square, label) in &self.by_square {
                    @let (x, y) = self.grid.point(square, 1.5, SQUARE - 1.5 - label.height());
                    rect
                        x=(x)
                        y=(y)
                        width=(SQUARE - 3.0)
                        height=(at(label.height()))
                        rx="3"
                        fill="#fff"
                        fill-opacity=".88" {}
                    @for (index, line) in label.lines.iter().enumerate() {
                        @let (x, y) = (
                            at(x + SQUARE / 2.0 - 1.5),
                            at(y + label.size * (0.95 + 1.1 * index as f64) + 0.5),
                        );
                        text x=(x) y=(y) font-size=(label.size) { (line) }
                    }
                }
            }
        }
    }
}
