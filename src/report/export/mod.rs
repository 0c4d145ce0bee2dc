//! Renders a drawing as PDF or PNG, with the machine's own fonts. They are looked for only here, so
//! no other command waits.

mod lettering;
mod pdf;

use crate::error::{Error, Result};
use resvg::tiny_skia::Pixmap;
use resvg::usvg::{self, Tree, fontdb};
use std::collections::BTreeSet;

/// The size of a CSS pixel, in which SVG measures a sheet.
const PIXELS_PER_INCH: f32 = 96.0;
/// How many pixels of a PNG there are to one of those, unless it would then be too large.
const PNG_SCALE: f32 = 2.5;
const MOST_PIXELS_ACROSS: f32 = 6000.0;

/// An SVG picture with its text laid out.
pub struct Drawing {
    tree: Tree,
    /// The characters that no font can draw.
    pub missing: BTreeSet<char>,
}

impl Drawing {
    /// Takes the SVG of [`draw`](crate::draw).
    pub fn new(svg: &str) -> Result<Self> {
        let mut options = usvg::Options::default();
        let fonts = options.fontdb_mut();
        fonts.load_system_fonts();
        remove_placeholders(fonts);
        let family = plainest_family(fonts).ok_or_else(|| {
            Error::refused(
                "this machine has no fonts to draw the text with",
                "install one, such as DejaVu Sans, or draw an .svg file",
            )
        })?;
        fonts.set_sans_serif_family(family);
        let (svg, missing) = lettering::with_fonts_chosen(svg, fonts).map_err(failure)?;
        let tree = Tree::from_str(&svg, &options).map_err(failure)?;
        Ok(Self { tree, missing })
    }

    /// One page, with the fonts embedded.
    pub fn to_pdf(&self) -> Result<Vec<u8>> {
        Self::pdf_of(std::slice::from_ref(self))
    }

    /// One PDF file with a page for each drawing.
    pub fn pdf_of(pages: &[Self]) -> Result<Vec<u8>> {
        pdf::of_pages(pages.iter().map(|page| &page.tree)).map_err(failure)
    }

    /// A picture that records its size on paper.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        let width = self.tree.size().width();
        let height = self.tree.size().height();
        let scale = PNG_SCALE.min(MOST_PIXELS_ACROSS / width.max(height));
        let [across, down] = [width, height].map(|side| ((side * scale) as u32).max(1));
        let mut pixels = Pixmap::new(across, down).ok_or_else(|| failure("it has no area"))?;
        resvg::render(
            &self.tree,
            usvg::Transform::from_scale(scale, scale),
            &mut pixels.as_mut(),
        );
        encode_png(&pixels, scale * PIXELS_PER_INCH).map_err(failure)
    }
}

/// A PNG file that records its density, so that it prints at the paper's size.
fn encode_png(pixmap: &Pixmap, pixels_per_inch: f32) -> Result<Vec<u8>, png::EncodingError> {
    const METRES_PER_INCH: f32 = 0.0254;
    let density = (pixels_per_inch / METRES_PER_INCH).round() as u32;
    let mut rgba = Vec::with_capacity(pixmap.data().len());
    for pixel in pixmap.pixels() {
        let colour = pixel.demultiply();
        rgba.extend([colour.red(), colour.green(), colour.blue(), colour.alpha()]);
    }

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: density,
        yppu: density,
        unit: png::Unit::Meter,
    }));
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgba)?;
    writer.finish()?;
    Ok(file)
}

/// macOS's LastResort font has a box for every character, so with it none would seem missing.
fn remove_placeholders(fonts: &mut fontdb::Database) {
    let placeholders: Vec<_> = fonts
        .faces()
        .filter(|face| face.post_script_name.contains("LastResort"))
        .map(|face| face.id)
        .collect();
    for id in placeholders {
        fonts.remove_face(id);
    }
}

/// A usual sans-serif font, or else any. Those that a drawing names come first, since its ASCII
/// text is set in them and the rest should match.
fn plainest_family(fonts: &fontdb::Database) -> Option<String> {
    let families = BTreeSet::from_iter(
        fonts
            .faces()
            .flat_map(|face| &face.families)
            .map(|(name, _)| name.as_str()),
    );
    let usual = [
        "Arial",
        "Helvetica",
        "Liberation Sans",
        "DejaVu Sans",
        "Noto Sans",
    ]
    .into_iter()
    .find(|name| families.contains(name));
    let sans = || families.iter().copied().find(|name| name.contains("Sans"));
    usual
        .or_else(sans)
        .or(families.first().copied())
        .map(String::from)
}

fn failure(error: impl std::fmt::Display) -> Error {
    Error::refused(
        format!("cannot convert the drawing: {error}"),
        "draw an .svg file, and print that from a browser",
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Arc;

    /// Fonts that have names and no glyphs.
    fn fonts_named(names: &[&str]) -> fontdb::Database {
        let mut fonts = fontdb::Database::new();
        for name in names {
            fonts.push_face_info(fontdb::FaceInfo {
                id: fontdb::ID::dummy(),
                source: fontdb::Source::Binary(Arc::new([])),
                index: 0,
                families: vec![(name.to_string(), fontdb::Language::English_UnitedStates)],
                post_script_name: name.replace([' ', '.'], ""),
                style: Default::default(),
                weight: Default::default(),
                stretch: Default::default(),
                monospaced: false,
            });
        }
        fonts
    }

    #[test]
    fn accented_text_gets_the_font_that_the_drawing_names() {
        for (names, expected) in [
            (["Comic Sans MS", "Arial", "Segoe UI"], "Arial"),
            (["Comic Sans MS", "Helvetica", "Gill Sans"], "Helvetica"),
            (["DejaVu Sans", "Liberation Sans", "Arial"], "Arial"),
        ] {
            assert_eq!(plainest_family(&fonts_named(&names)).unwrap(), expected);
        }
    }

    #[test]
    fn a_font_of_placeholders_is_never_used() {
        let mut fonts = fonts_named(&[".LastResort", "Arial"]);
        remove_placeholders(&mut fonts);
        let left: Vec<_> = fonts.faces().map(|face| &face.post_script_name).collect();
        assert_eq!(left, ["Arial"]);
    }
}
