//! Frames one page of a sheet: its margins and its title. Lengths are in points.

use super::svg::{FONTS, XMLNS, at};
use super::typeset;
use maud::{Markup, html};

pub const POINTS_PER_MM: f64 = 72.0 / 25.4;
/// Printers leave about 10 mm blank on each side.
pub const BORDER: f64 = 10.0 * POINTS_PER_MM;

#[derive(Clone)]
pub struct Page {
    /// Across and down, in millimetres.
    pub sides: (f64, f64),
    /// The size of the type in lists.
    pub type_size: f64,
    title: String,
    title_lines: Vec<String>,
    title_size: f64,
}

impl Page {
    pub fn new(sides: (f64, f64), title: &str) -> Self {
        // Larger paper is read from further off. This gives 10 points on A4, and 8.4 on A5.
        let type_size = at(10.0 * (sides.0.min(sides.1) / 210.0).sqrt());
        let title = typeset::tidy(title);
        let room = (sides.0 * POINTS_PER_MM - 2.0 * BORDER) / typeset::BOLD;
        let on_one_line = (room / typeset::width(&title)).floor();
        let title_size = on_one_line.clamp(1.2 * type_size, 2.4 * type_size);
        Self {
            sides,
            type_size,
            title_lines: typeset::wrap(&title, room / title_size),
            title,
            title_size,
        }
    }

    /// How far down the page the title ends.
    pub fn top(&self) -> f64 {
        BORDER + self.title_size * (1.2 * self.title_lines.len() as f64 + 0.3)
    }

    /// The room within the margins and below the title.
    pub fn room(&self) -> (f64, f64) {
        (
            self.sides.0 * POINTS_PER_MM - 2.0 * BORDER,
            self.sides.1 * POINTS_PER_MM - BORDER - self.top(),
        )
    }

    /// An SVG file with a page for each of the contents, one below another. The origin of each is
    /// the top left of the room.
    pub fn svg(&self, contents: &[Markup], ink: &str) -> String {
        let (across, down) = self.sides;
        let (width, height) = (across * POINTS_PER_MM, down * POINTS_PER_MM);
        let pages = contents.len() as f64;
        let svg = html! {
            svg xmlns=(XMLNS)
                version="1.1"
                width={ (at(across)) "mm" }
                height={ (at(down * pages)) "mm" }
                viewBox={ "0 0 " (at(width)) " " (at(height * pages)) }
                font-family=(FONTS)
            {
                title { (self.title) }
                style type="text/css" {
                    "@page { size: " (at(across)) "mm " (at(down)) "mm; margin: 0 }"
                }
                rect width=(at(width)) height=(at(height * pages)) fill="#fff" {}
                @for (index, content) in contents.iter().enumerate() {
                    g transform=(moved(0.0, height * index as f64)) fill=(ink) {
                        (self.heading(width / 2.0))
                        g transform=(moved(BORDER, self.top())) { (content) }
                    }
                }
            }
        };
        svg.0 + "\n"
    }

    fn heading(&self, middle: f64) -> Markup {
        html! {
            g text-anchor="middle" {
                @for (index, text) in self.title_lines.iter().enumerate() {
                    @let y = BORDER + self.title_size * (0.9 + 1.2 * index as f64);
                    (typeset::line(text, (middle, y), self.title_size, true))
                }
            }
        }
    }
}

/// The `transform` that moves a group across and down.
pub fn moved(across: f64, down: f64) -> String {
    format!("translate({} {})", at(across), at(down))
}
