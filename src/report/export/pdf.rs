//! Binds pictures into one PDF file. svg2pdf alone writes only a single page.

use super::PIXELS_PER_INCH;
use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref};
use resvg::usvg::Tree;
use std::collections::HashMap;
use svg2pdf::ConversionError;

const POINTS_PER_PIXEL: f32 = 72.0 / PIXELS_PER_INCH;
const PICTURE: Name = Name(b"Picture");

pub fn of_pages<'t>(trees: impl Iterator<Item = &'t Tree>) -> Result<Vec<u8>, ConversionError> {
    let mut pdf = Pdf::new();
    let mut next = Ref::new(1);
    let (catalog, page_tree) = (next.bump(), next.bump());
    let mut pages = Vec::new();
    for tree in trees {
        let (chunk, picture) = svg2pdf::to_chunk(tree, Default::default())?;
        // Each picture numbers its objects from 1.
        let mut numbers = HashMap::new();
        pdf.extend(&chunk.renumber(|old| *numbers.entry(old).or_insert_with(|| next.bump())));

        let width = tree.size().width() * POINTS_PER_PIXEL;
        let height = tree.size().height() * POINTS_PER_PIXEL;
        let (page_id, content_id) = (next.bump(), next.bump());
        // The picture is one point square, and is stretched over the page.
        let mut content = Content::new();
        content.transform([width, 0.0, 0.0, height, 0.0, 0.0]);
        content.x_object(PICTURE);
        pdf.stream(content_id, &content.finish());

        let mut page = pdf.page(page_id);
        page.media_box(Rect::new(0.0, 0.0, width, height));
        page.parent(page_tree).contents(content_id);
        page.resources()
            .x_objects()
            .pair(PICTURE, numbers[&picture]);
        page.finish();
        pages.push(page_id);
    }
    pdf.catalog(catalog).pages(page_tree);
    pdf.pages(page_tree).count(pages.len() as i32).kids(pages);
    Ok(pdf.finish())
}
