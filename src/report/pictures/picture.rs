//! Holds a picture of a report, on a page or as a file. `maud` escapes every text that goes into
//! one.

use super::svg::{FONTS, XMLNS, at};
use crate::report::file::File;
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
    /// What goes above it on a page, for the page's script to work.
    pub controls: Option<Markup>,
}

impl Picture {
    pub fn new(
        name: &str,
        title: &str,
        caption: impl Into<String>,
        size: (f64, f64),
        body: Markup,
    ) -> Self {
        Self {
            name: name.into(),
            title: title.into(),
            caption: caption.into(),
            size,
            body,
            is_repeat: false,
            controls: None,
        }
    }

    /// Whether it needs the whole width of a page to be read.
    pub fn is_wide(&self) -> bool {
        self.size.0 > 900.0
    }

    /// The picture as markup, for a page that has [`STYLE`] already.
    pub fn inline(&self) -> Markup {
        html! {
            svg class="sim" viewBox=(self.view_box()) role="img" aria-label=(plain(&self.title)) {
                (self.body)
            }
        }
    }

    /// The picture as a file, with its title above it. It is plain SVG 1.1, with no style sheet, so
    /// that any program shows it.
    pub fn file<'a>(&self) -> File<'a> {
        let scale = (self.size.0 / 500.0).max(1.0);
        let width = self.size.0;
        let head = at(36.0 * scale);
        let height = at(self.size.1 + head);
        let svg = html! {
            svg xmlns=(XMLNS)
                id="data-sim-report"
                version="1.1"
                width=(width)
                height=(height)
                viewBox={ "0 0 " (width) " " (height) }
                font-family=(FONTS)
                font-size="14"
                fill="#1f2428"
            {
                title { (plain(&self.title)) }
                rect width=(width) height=(height) fill="#fff" {}
                text x="12" y=(at(24.0 * scale)) font-size=(at(16.0 * scale)) font-weight="bold" {
                    (plain(&self.title))
                }
                g transform={ "translate(0 " (head) ")" } {
                    (PreEscaped(without_classes(&self.body.0)))
                }
            }
        };
        File::new(&format!("{}.svg", self.name), svg.0 + "\n")
    }

    fn view_box(&self) -> String {
        format!("0 0 {} {}", self.size.0, self.size.1)
    }
}

/// Puts the light look of [`STYLE`] in the place of each class. A user's text has no bare quotation
/// marks to be mistaken for one.
fn without_classes(svg: &str) -> String {
    let mut pieces = svg.split(" class=\"");
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for (classes, rest) in pieces.filter_map(|piece| piece.split_once('"')) {
        let has = |class: &str| classes.split(' ').any(|own| own == class);
        let coloured = COLOURS.iter().find(|(class, _)| has(class));
        let colour = coloured.map_or("#1f2428", |&(_, colour)| colour);
        for (_, look) in LOOKS.iter().filter(|(class, _)| has(class)) {
            plain.push(' ');
            plain += &look.replace("COLOUR", colour).replace('\'', "\"");
        }
        plain += rest;
    }
    plain
}

const COLOURS: [(&str, &str); 6] = [
    ("c0", "#0072b2"),
    ("c1", "#d55e00"),
    ("c2", "#009e73"),
    ("c3", "#cc79a7"),
    ("c4", "#e69f00"),
    ("c5", "#56b4e9"),
];

const LOOKS: [(&str, &str); 10] = [
    ("faint", "fill='#59636c'"),
    ("grid", "stroke='#e1e1e1'"),
    ("axis", "stroke='#888'"),
    ("fill", "fill='COLOUR'"),
    ("soft", "fill='COLOUR' fill-opacity='.55'"),
    (
        "line",
        "fill='none' stroke='COLOUR' stroke-width='2' stroke-linejoin='round'",
    ),
    ("hover", "fill='none' pointer-events='all'"),
    ("d1", "stroke-dasharray='7 3'"),
    ("d2", "stroke-dasharray='2 3'"),
    ("d3", "stroke-dasharray='9 3 2 3'"),
];
