//! Lays out the words on a board's squares.

use super::grid::{Grid, MARGIN, SQUARE};
use super::square_words::Words;
use super::svg::at;
use super::typeset;
use crate::game::Game;
use maud::{Markup, html};
use std::collections::BTreeMap;

/// The room for words at the foot of a square, below its number.
const WIDTH: f64 = SQUARE - 4.0;
const HEIGHT: f64 = 37.0;
/// Where there is a choice, words take no more than this, so that snakes and ladders show.
const MODEST_HEIGHT: f64 = 30.0;
/// The size of a landmark or a mark that has its square to itself.
const LARGE: f64 = 13.0;
const SIZES: [f64; 5] = [9.0, 8.0, 7.0, 6.0, 5.0];
#[cfg(feature = "report")]
const LEAST_ON_SCREEN: f64 = 5.5;

pub struct Labels<'b> {
    grid: Grid<'b>,
    by_square: BTreeMap<u32, Label>,
    /// The least size of type that can be read.
    pub least: f64,
    /// The squares whose words are in a list, each with the mark that stands for them, such as "Q7".
    pub marks: BTreeMap<u32, String>,
    /// False if some square has no room even for its mark and where its jump leads.
    pub all_fit: bool,
}

/// Lines of one size of type, at the foot of a square.
struct Label {
    size: f64,
    lines: Vec<String>,
    /// How many of the lines, from the first, are a landmark or a mark.
    headings: usize,
}

impl Label {
    /// Sets the texts in the largest type that fits with no word broken, if there is any.
    fn fitted(headings: &[&str], texts: &[&str], least: f64) -> Option<Self> {
        let all = headings.iter().chain(texts);
        let longest = all.map(|text| typeset::longest_word(&typeset::tidy(text)));
        let largest = WIDTH / longest.fold(0.0, f64::max);
        let mut sizes = SIZES.to_vec();
        if texts.is_empty() {
            sizes.insert(0, LARGE);
        }
        for size in sizes {
            if (least..=largest).contains(&size) {
                let label = Self::wrapped(headings, texts, size);
                if label.height() <= MODEST_HEIGHT {
                    return Some(label);
                }
            }
        }
        let label = Self::wrapped(headings, texts, least);
        if least > largest || label.height() > HEIGHT {
            return None;
        }
        Some(label)
    }

    fn wrapped(headings: &[&str], texts: &[&str], size: f64) -> Self {
        let all = headings.iter().chain(texts);
        Self {
            size,
            lines: Vec::from_iter(all.flat_map(|text| typeset::wrap(text, WIDTH / size))),
            headings: headings.len(),
        }
    }

    /// Fits the texts with the fullest way of saying where the square's jump leads.
    fn with_jump(words: &Words, headings: &[&str], texts: &[&str], least: f64) -> Option<Self> {
        if words.leads_to.is_empty() {
            return Self::fitted(headings, texts, least);
        }
        let mut ways = words.leads_to.iter();
        ways.find_map(|way| Self::fitted(headings, &[texts, &[way]].concat(), least))
    }

    /// A screen has no list beside the board, so long labels are cut short.
    #[cfg(feature = "report")]
    fn for_screen(words: &Words) -> Self {
        let landmark = Vec::from_iter(words.landmark);
        for limit in [80, 64, 48, 40, 32, 24, 16, 12] {
            let own = Vec::from_iter(
                words
                    .own
                    .iter()
                    .map(|text| crate::text::shorten(text, limit)),
            );
            let texts = borrowed(own.iter().chain(&words.instructions));
            if let Some(label) = Self::fitted(&landmark, &texts, LEAST_ON_SCREEN) {
                return label;
            }
        }
        let mut label = Self::wrapped(&landmark, &borrowed(&words.instructions), LEAST_ON_SCREEN);
        label.lines.insert(landmark.len(), "…".into());
        label
    }

    fn height(&self) -> f64 {
        1.1 * self.size * self.lines.len() as f64 + 2.0
    }

    /// It is on a plate of its own, in case a snake or ladder has to cross it.
    fn draw(&self, (middle, foot): (f64, f64)) -> Markup {
        let top = foot - self.height();
        let mut widest: f64 = 0.0;
        let mut lines = Vec::new();
        for (index, text) in self.lines.iter().enumerate() {
            let width = self.size * typeset::width(text);
            let is_bold = index < self.headings && width * typeset::BOLD <= WIDTH;
            let y = top + self.size * (0.95 + 1.1 * index as f64) + 0.5;
            lines.push(typeset::line(text, (middle, y), self.size, is_bold));
            widest = widest.max(width * typeset::BOLD + 2.0);
        }
        let width = widest.min(WIDTH + 1.0);
        html! {
            rect
                x=(at(middle - width / 2.0))
                y=(at(top))
                width=(at(width))
                height=(at(self.height()))
                rx="3"
                fill="#fff"
                fill-opacity=".88" {}
            @for line in lines { (line) }
        }
    }
}

fn borrowed<'t>(texts: impl IntoIterator<Item = &'t String>) -> Vec<&'t str> {
    texts.into_iter().map(String::as_str).collect()
}

impl<'b> Labels<'b> {
    fn none(game: &'b Game, least: f64) -> Self {
        Self {
            grid: Grid(game.board()),
            by_square: BTreeMap::new(),
            least,
            marks: BTreeMap::new(),
            all_fit: true,
        }
    }

    /// The labels for a screen.
    #[cfg(feature = "report")]
    pub fn of(game: &'b Game) -> Self {
        let mut labels = Self::none(game, LEAST_ON_SCREEN);
        for (square, words) in super::square_words::by_square(game) {
            let label = Label::for_screen(&words);
            if !label.lines.is_empty() {
                labels.by_square.insert(square, label);
            }
        }
        labels
    }

    /// The labels for paper, in type no smaller than `least`. Nothing is cut: words that do not fit
    /// give way to a mark.
    pub fn for_print(game: &'b Game, all_words: &BTreeMap<u32, Words>, least: f64) -> Self {
        let mut labels = Self::none(game, least);
        let (mut questions, mut notes) = (0, 0);
        for (&square, words) in all_words {
            let landmark = Vec::from_iter(words.landmark);
            let texts = borrowed(words.own.iter().chain(&words.instructions));
            let mut label = Label::with_jump(words, &landmark, &texts, least);
            if label.is_none() && !texts.is_empty() {
                let mark = if words.is_question {
                    questions += 1;
                    format!("Q{questions}")
                } else {
                    notes += 1;
                    format!("N{notes}")
                };
                let headings = [&landmark[..], &[&mark]].concat();
                if !words.is_question {
                    let instructions = borrowed(&words.instructions);
                    label = Label::with_jump(words, &headings, &instructions, least);
                }
                label = label.or_else(|| Label::with_jump(words, &headings, &[], least));
                labels.marks.insert(square, mark);
            }
            match label {
                Some(label) if label.lines.is_empty() => {}
                Some(label) => {
                    labels.by_square.insert(square, label);
                }
                None => labels.all_fit = false,
            }
        }
        labels
    }

    /// Where a snake or ladder meets a square: clear of its number, and above its words.
    pub fn anchor(&self, square: u32) -> (f64, f64) {
        let (across, down) = match self.by_square.get(&square) {
            Some(label) => (42.0, (SQUARE - label.height() - 16.0).max(17.0)),
            None => (34.0, 36.0),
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

    pub fn draw(&self, ink: &str) -> Markup {
        html! {
            g text-anchor="middle" fill=(ink) pointer-events="none" {
                @for (&square, label) in &self.by_square {
                    (label.draw(self.grid.point(square, SQUARE / 2.0, SQUARE - 1.5)))
                }
            }
        }
    }
}
