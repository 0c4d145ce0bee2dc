//! What every picture shares. `maud` escapes every text that goes into one.

use crate::report::files::{CHART_MARK, File};
use crate::text::plain;
use maud::{Markup, PreEscaped, html};

/// The colours of the charts, for light and dark.
pub const STYLE: &str = include_str!("chart.css");

pub struct Picture {
    /// The stem of its file.
    pub name: String,
    pub title: String,
    pub caption: String,
    pub size: (f64, f64),
    pub body: Markup,
    /// It shows what another picture does, so it is left off the page.
    pub is_repeat: bool,
}

impl Picture {
    pub fn new(name: &str, title: &str, caption: impl Into<String>, size: (f64, f64), body: Markup) -> Self {
        Self { name: name.into(), title: title.into(), caption: caption.into(), size, body, is_repeat: false }
    }

    /// Whether it needs the whole width of a page to be read.
    pub fn is_wide(&self) -> bool {
        self.size.0 > 900.0
    }

    /// For a page that has [`STYLE`] already.
    pub fn inline(&self) -> Markup {
        html! { svg class="sim" viewBox=(self.view()) role="img" aria-label=(plain(&self.title)) { (self.body) } }
    }

    /// As a report's file, with its title above it.
    pub fn file<'a>(&self) -> File<'a> {
        let (width, height) = (self.size.0, self.size.1 + 36.0);
        let body = html! {
            title { (plain(&self.title)) }
            style { (PreEscaped(STYLE)) }
            rect.paper width="100%" height="100%" {}
            text.title x="12" y="24" { (plain(&self.title)) }
            g transform="translate(0 36)" { (self.body) }
        };
        let opening = format!(
            "<svg xmlns=\"{XMLNS}\" {CHART_MARK}=\"\" class=\"sim\" \
             width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\">"
        );
        File::new(&format!("{}.svg", self.name), format!("{opening}{}</svg>\n", body.0))
    }

    fn view(&self) -> String {
        format!("0 0 {} {}", self.size.0, self.size.1)
    }
}

pub const XMLNS: &str = "http://www.w3.org/2000/svg";

/// A coordinate, with no more digits than can be seen.
pub fn at(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

pub fn path(points: impl IntoIterator<Item = (f64, f64)>) -> String {
    format!("M{}", crate::text::join(points.into_iter().map(|(x, y)| format!("{} {}", at(x), at(y))), " "))
}
