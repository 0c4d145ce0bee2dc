//! Chooses the fonts for a drawing's text, and draws as outlines the text that usvg would set
//! wrongly.
//!
//! usvg is right only where one font has every character, and each character is one glyph. It
//! overprints the clusters of Indic scripts, loses glyphs when it has to mix fonts, takes every line
//! to run from left to right, and breaks a PDF with a font of bitmaps.

use maud::html;
use resvg::usvg::fontdb::{self, Database, ID, Weight};
use resvg::usvg::roxmltree::{self, Document, Node};
use rustybuzz::ttf_parser::{GlyphId, OutlineBuilder};
use rustybuzz::{Direction, Face, UnicodeBuffer};
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use unicode_width::UnicodeWidthChar;

/// The SVG with its text made safe for usvg, and the characters that no font can draw.
pub fn with_fonts_chosen(
    svg: &str,
    database: &Database,
) -> Result<(String, BTreeSet<char>), roxmltree::Error> {
    let document = Document::parse(svg)?;
    let mut fonts = Fonts {
        database,
        chosen: HashMap::new(),
        missing: BTreeSet::new(),
    };
    let mut rewritten = String::new();
    let mut copied = 0;
    for element in document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
    {
        let text = element.text().unwrap_or_default();
        if text.is_ascii() {
            continue;
        }
        rewritten += &svg[copied..element.range().start];
        rewritten += &fonts.set(element, text);
        copied = element.range().end;
    }
    Ok((rewritten + &svg[copied..], fonts.missing))
}

/// An attribute of an element, or of the nearest group round it that has one.
fn inherited<'a>(element: Node<'a, '_>, name: &str) -> Option<&'a str> {
    element.ancestors().find_map(|node| node.attribute(name))
}

struct Fonts<'d> {
    database: &'d Database,
    /// The font for each character, plain or bold.
    chosen: HashMap<(char, Weight), Option<ID>>,
    missing: BTreeSet<char>,
}

/// A line of text as outlines, in units of its type size.
#[derive(Default)]
struct Line {
    path: String,
    width: f32,
    /// Whether some character, with its marks, took several glyphs.
    has_clusters: bool,
}

impl Fonts<'_> {
    /// What to put in the place of a text element.
    fn set(&mut self, element: Node, text: &str) -> String {
        let number = |name| inherited(element, name).and_then(|value| value.parse::<f32>().ok());
        let weight = if inherited(element, "font-weight") == Some("bold") {
            Weight::BOLD
        } else {
            Weight::NORMAL
        };
        let size = number("font-size").unwrap_or(14.0);
        let x = number("x").unwrap_or(0.0);
        let y = number("y").unwrap_or(0.0);

        let mut line = Line::default();
        let mut used = BTreeSet::new();
        let bidi = unicode_bidi::ParagraphBidiInfo::new(text, None);
        let (levels, runs) = bidi.visual_runs(0..text.len());
        for run in runs {
            let is_backwards = levels[run.start].is_rtl();
            let mut pieces = self.pieces(text, run, weight);
            if is_backwards {
                pieces.reverse();
            }
            for (font, piece) in pieces {
                used.insert(font);
                self.with_face(font, |face| line.add(face, &text[piece], is_backwards));
            }
        }

        let can_draw_all = !text.chars().any(|c| self.missing.contains(&c));
        let first_font = used.first().and_then(|&font| self.database.face(font));
        if let Some(font) = first_font
            && used.len() == 1
            && can_draw_all
            && !line.has_clusters
            && bidi.paragraph_level.is_ltr()
        {
            // It stays text, which a reader of the PDF can search and copy.
            let family = format!("'{}'", font.families[0].0);
            return html! {
                text
                    x=(x)
                    y=(y)
                    font-size=(size)
                    font-family=(family)
                    text-anchor=[element.attribute("text-anchor")]
                    font-weight=(weight.0)
                { (text) }
            }
            .0;
        }
        let is_centred = inherited(element, "text-anchor") == Some("middle");
        let left = if is_centred {
            x - size * line.width / 2.0
        } else {
            x
        };
        html! {
            path transform={ "translate(" (left) " " (y) ") scale(" (size) ")" } d=(line.path) {}
        }
        .0
    }

    /// Cuts a run of the text into pieces that each have one font.
    fn pieces(&mut self, text: &str, run: Range<usize>, weight: Weight) -> Vec<(ID, Range<usize>)> {
        let mut pieces: Vec<(ID, Range<usize>)> = Vec::new();
        for (at, c) in text[run.clone()].char_indices() {
            let bytes = run.start + at..run.start + at + c.len_utf8();
            let so_far = pieces.last().map(|(font, _)| *font);
            // Marks and spaces stay with the letters before them where they can.
            let is_invisible = matches!(c, '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}');
            let may_stay = c.width() == Some(0) || !c.is_ascii_alphanumeric();
            let kept = so_far.filter(|&font| is_invisible || (may_stay && self.can_draw(font, c)));
            let font = kept.or_else(|| self.font_for(c, weight));
            if font.is_none() && !is_invisible {
                self.missing.insert(c);
            }
            let Some(font) = font.or(self.usual(weight)) else {
                continue;
            };
            match pieces.last_mut() {
                Some((last, piece)) if *last == font => piece.end = bytes.end,
                _ => pieces.push((font, bytes)),
            }
        }
        pieces
    }

    fn usual(&self, weight: Weight) -> Option<ID> {
        self.database.query(&fontdb::Query {
            families: &[fontdb::Family::SansSerif],
            weight,
            ..Default::default()
        })
    }

    fn font_for(&mut self, c: char, weight: Weight) -> Option<ID> {
        if let Some(&font) = self.chosen.get(&(c, weight)) {
            return font;
        }
        let mut faces: Vec<_> = self.database.faces().collect();
        faces.sort_by_key(|face| {
            (
                face.style != fontdb::Style::Normal,
                !face.post_script_name.contains("Sans"),
                face.weight.0.abs_diff(weight.0),
                &face.post_script_name,
            )
        });
        let mut candidates = self
            .usual(weight)
            .into_iter()
            .chain(faces.iter().map(|face| face.id));
        let font = candidates.find(|&font| self.can_draw(font, c));
        self.chosen.insert((c, weight), font);
        font
    }

    /// Whether the font has the character as an outline, and not as a picture in colour.
    fn can_draw(&self, font: ID, c: char) -> bool {
        let has_outline = |face: &Face| {
            let glyph = face.glyph_index(c)?;
            Some(
                !face.is_color_glyph(glyph)
                    && (c.is_whitespace() || face.glyph_bounding_box(glyph).is_some()),
            )
        };
        self.with_face(font, has_outline).flatten() == Some(true)
    }

    fn with_face<T>(&self, font: ID, work: impl FnOnce(&Face) -> T) -> Option<T> {
        self.database.with_face_data(font, |bytes, index| {
            Some(work(&Face::from_slice(bytes, index)?))
        })?
    }
}

impl Line {
    fn add(&mut self, face: &Face, text: &str, is_backwards: bool) {
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_direction(if is_backwards {
            Direction::RightToLeft
        } else {
            Direction::LeftToRight
        });
        let shaped = rustybuzz::shape(face, &[], buffer);
        self.has_clusters |= shaped
            .glyph_infos()
            .windows(2)
            .any(|pair| pair[0].cluster == pair[1].cluster);
        let scale = 1.0 / face.units_per_em() as f32;
        for (glyph, position) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
            let origin = (
                self.width + position.x_offset as f32 * scale,
                -position.y_offset as f32 * scale,
            );
            face.outline_glyph(
                GlyphId(glyph.glyph_id as u16),
                &mut Pen {
                    path: &mut self.path,
                    origin,
                    scale,
                },
            );
            self.width += position.x_advance as f32 * scale;
        }
    }
}

/// Writes a glyph's outline as SVG path data. A font's y goes up, and SVG's down.
struct Pen<'p> {
    path: &'p mut String,
    origin: (f32, f32),
    scale: f32,
}

impl Pen<'_> {
    fn draw(&mut self, command: char, points: &[(f32, f32)]) {
        self.path.push(command);
        for (x, y) in points {
            *self.path += &format!(
                "{:.4} {:.4} ",
                self.origin.0 + x * self.scale,
                self.origin.1 - y * self.scale
            );
        }
    }
}

impl OutlineBuilder for Pen<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.draw('M', &[(x, y)]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.draw('L', &[(x, y)]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.draw('Q', &[(x1, y1), (x, y)]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.draw('C', &[(x1, y1), (x2, y2), (x, y)]);
    }

    fn close(&mut self) {
        self.draw('Z', &[]);
    }
}
