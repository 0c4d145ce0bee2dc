//! Decides which way up the paper goes, how large the board is, and which lists share its page.
//! Lengths are in points.

use super::board::{self, Look};
use super::grid::{Grid, LARGEST_NUMBERS, MARGIN, SQUARE};
use super::labels::Labels;
use super::lists::{List, Text};
use super::page::{BORDER, POINTS_PER_MM, Page, moved};
use super::paper::Paper;
use super::square_words::Words;
use super::svg::at;
use super::{sheet_lists, square_words};
use crate::game::Game;
use crate::report::how_to_play;
use maud::{Markup, html};
use std::collections::BTreeMap;

/// A little over 8, so that no rounding takes type below that.
const LEAST_POINTS: f64 = 8.02;
/// With no paper to fit, a square is at least 19 mm wide, as it is on A4 with ten to a row.
const LEAST_FREE_SCALE: f64 = 19.0 * POINTS_PER_MM / SQUARE;
/// The narrowest columns of text, in ems.
const BESIDE_BOARD: f64 = 17.0;
const BELOW_BOARD: f64 = 24.0;
const ON_OWN_PAGE: f64 = 34.0;

pub struct Layout<'g> {
    game: &'g Game,
    pub page: Page,
    /// The points to one unit of the board's picture.
    scale: f64,
    pub labels: Labels<'g>,
    lists: Vec<List>,
    /// The lists that are on the board's page.
    shared: Option<Shared>,
    /// Whether the board's text is all of 8 points or more.
    pub is_legible: bool,
}

struct Shared {
    /// How many lists, from the first.
    count: usize,
    text: Text,
    height: f64,
    is_beside: bool,
}

/// What is to be laid out.
struct Matter<'g> {
    game: &'g Game,
    rules: Vec<String>,
    words: BTreeMap<u32, Words>,
}

impl<'g> Matter<'g> {
    fn on_paper(&self, paper: Paper, title: &str) -> Layout<'g> {
        let (short, long) = paper.sides();
        let (width, height) = Grid(self.game.board()).size();
        let mut layouts = Vec::new();
        for sides in [(long, short), (short, long)] {
            let page = Page::new(sides, title);
            let (across, down) = page.room();
            // An endless title can leave no room at all.
            let largest = (across / width).min(down.max(1.0) / height);
            for percent in (70..=100).step_by(2) {
                layouts.push(self.at_scale(&page, largest * f64::from(percent) / 100.0));
            }
        }
        let best = layouts.into_iter().max_by(|one, other| {
            let by_merit = one.merit().total_cmp(&other.merit());
            one.is_legible.cmp(&other.is_legible).then(by_merit)
        });
        best.expect("each way up has some layouts")
    }

    /// On one page, as wide as A4 or wider, and as long as it takes.
    fn without_paper(&self, title: &str) -> Layout<'g> {
        let (width, height) = Grid(self.game.board()).size();
        let (across, down) = Page::new(Paper::A4.sides(), "").room();
        let scale = (across / width).min(down / height).max(LEAST_FREE_SCALE);
        let across = (across.max(width * scale) + 2.0 * BORDER) / POINTS_PER_MM;
        let mut layout = self.at_scale(&Page::new((across, f64::INFINITY), title), scale);
        let down = layout.page.top() + layout.height() + BORDER;
        layout.page.sides.1 = (down / POINTS_PER_MM).ceil();
        layout
    }

    fn at_scale(&self, page: &Page, scale: f64) -> Layout<'g> {
        let least = (10.0 * LEAST_POINTS / scale).ceil() / 10.0;
        // Even on a poster, type is not made tiny beside its square.
        let mut labels = Labels::for_print(self.game, &self.words, least.max(4.5));
        let is_legible = labels.all_fit && least <= LARGEST_NUMBERS;
        if !is_legible {
            let least = LEAST_POINTS / LEAST_FREE_SCALE;
            labels = Labels::for_print(self.game, &self.words, least);
        }
        let mut layout = Layout {
            game: self.game,
            page: page.clone(),
            scale,
            lists: sheet_lists::for_players(&self.rules, &self.words, &labels.marks),
            labels,
            shared: None,
            is_legible,
        };
        layout.shared = layout.share(layout.lists.len()).or_else(|| layout.share(1));
        layout
    }
}

impl<'g> Layout<'g> {
    pub fn new(game: &'g Game, paper: Option<Paper>, title: &str) -> Self {
        let matter = Matter {
            game,
            rules: how_to_play(game),
            words: square_words::by_square(game),
        };
        match paper {
            Some(paper) => matter.on_paper(paper, title),
            None => matter.without_paper(title),
        }
    }

    fn board_size(&self) -> (f64, f64) {
        let (width, height) = Grid(self.game.board()).size();
        (width * self.scale, height * self.scale)
    }

    /// The margin of the board's picture, by which text below it is indented to line up with it.
    fn inset(&self) -> f64 {
        MARGIN * self.scale
    }

    /// Finds room for the first few lists below the board, or else beside it.
    fn share(&self, count: usize) -> Option<Shared> {
        let (across, down) = self.page.room();
        let (width, height) = self.board_size();
        let size = self.page.type_size;
        let below = (false, across - 2.0 * self.inset(), down - height - size);
        let beside = (true, across - width - size, down - self.inset());
        for (is_beside, width, most) in [below, beside] {
            if width < BESIDE_BOARD * size {
                continue;
            }
            let text = Text::new(&self.lists[..count], size, width, BELOW_BOARD);
            if let Some(height) = text.height_within(most) {
                return Some(Shared {
                    count,
                    text,
                    height,
                    is_beside,
                });
            }
        }
        None
    }

    fn lists_left(&self) -> &[List] {
        &self.lists[self.shared.as_ref().map_or(0, |shared| shared.count)..]
    }

    /// Large squares are best, but it is worth making them a little smaller to save a page, and
    /// smaller again to have the rules in sight.
    fn merit(&self) -> f64 {
        if self.lists_left().is_empty() {
            self.scale
        } else if self.shared.is_some() {
            0.85 * self.scale
        } else {
            0.65 * self.scale
        }
    }

    /// The height of the board with the text below it.
    fn height(&self) -> f64 {
        let text_height = self.shared.as_ref().map_or(0.0, |shared| shared.height);
        self.board_size().1 + self.page.type_size + text_height
    }

    /// What is on the board's page, and on each page of lists after it.
    pub fn contents(&self, look: Look) -> Vec<Markup> {
        let (width, height) = self.board_size();
        let gap = self.page.type_size;
        let is_beside = self.shared.as_ref().is_some_and(|shared| shared.is_beside);
        let (left, text_at) = if is_beside {
            (0.0, moved(width + gap, self.inset()))
        } else {
            let left = (self.page.room().0 - width) / 2.0;
            (left, moved(self.inset(), height + gap))
        };
        let first = html! {
            g transform={ (moved(left, 0.0)) " scale(" (format!("{:.5}", self.scale)) ")" } {
                (board::labelled(self.game, look, &self.labels))
            }
            @if let Some(Shared { text, height, .. }) = &self.shared {
                g transform=(text_at) { @for page in text.pages(*height) { (page) } }
            }
        };
        [vec![first], on_own_pages(self.lists_left(), &self.page)].concat()
    }
}

/// The lists in the largest type that takes no more pages, since children are to read them.
pub fn on_own_pages(lists: &[List], page: &Page) -> Vec<Markup> {
    let (across, down) = page.room();
    let enlarged =
        |times: f64| Text::new(lists, at(times * page.type_size), across, ON_OWN_PAGE).pages(down);
    let usual = enlarged(1.0);
    let mut larger = [1.6, 1.4, 1.2].into_iter().map(enlarged);
    larger
        .find(|pages| pages.len() == usual.len())
        .unwrap_or(usual)
}
