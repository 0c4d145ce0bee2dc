//! Sets lists of rules, questions and answers in columns. Lengths are in points.

use super::typeset;
use maud::{Markup, html};

/// These are in ems. The leading is from one line to the next.
const LEADING: f64 = 1.3;
const ITEM_GAP: f64 = 0.3;
const HEADING_GAP: f64 = 1.0;
const GUTTER: f64 = 1.5;

#[derive(Clone)]
pub struct List {
    pub heading: &'static str,
    pub items: Vec<Item>,
}

#[derive(Clone)]
pub struct Item {
    /// What hangs in the margin, such as a bullet or "Q7".
    pub lead: String,
    pub paragraphs: Vec<String>,
    /// A last paragraph, in bold.
    pub stressed: String,
}

/// One line of a list.
#[derive(Default)]
struct Row {
    lead: String,
    indent: f64,
    text: String,
    is_bold: bool,
}

/// Rows that stay in one column if they can, and the gap above them in ems.
struct Block {
    gap: f64,
    rows: Vec<Row>,
}

/// Rows, each with how far down its column it ends.
type Column<'r> = Vec<(f64, &'r Row)>;

/// Lists that have been broken into lines for some columns.
pub struct Text {
    blocks: Vec<Block>,
    size: f64,
    columns: usize,
    /// From the left of one column to that of the next.
    pitch: f64,
}

impl Text {
    /// Divides the width into as many columns as are at least `narrowest` ems wide.
    pub fn new(lists: &[List], size: f64, width: f64, narrowest: f64) -> Self {
        let ems = width / size + GUTTER;
        let columns = (ems / (narrowest + GUTTER)).floor().clamp(1.0, 3.0);
        let room = ems / columns - GUTTER;
        Self {
            blocks: lists.iter().flat_map(|list| list.blocks(room)).collect(),
            size,
            columns: columns as usize,
            pitch: size * ems / columns,
        }
    }

    /// The least height at which it all fits on one page, if that is no more than `most`.
    pub fn height_within(&self, most: f64) -> Option<f64> {
        let rows: usize = self.blocks.iter().map(|block| block.rows.len()).sum();
        let line = LEADING * self.size;
        let mut height = line * rows.div_ceil(self.columns) as f64;
        while height <= most {
            if self.fill(height).len() <= self.columns {
                return Some(height);
            }
            height += line / 2.0;
        }
        None
    }

    /// As many pages as it takes, each with its top left at the origin.
    pub fn pages(&self, height: f64) -> Vec<Markup> {
        let columns = self.fill(height);
        let pages = columns.chunks(self.columns);
        pages.map(|columns| self.draw(columns)).collect()
    }

    fn fill(&self, height: f64) -> Vec<Column<'_>> {
        let line = LEADING * self.size;
        let mut columns = Vec::new();
        let mut column = Column::new();
        for block in &self.blocks {
            for (index, row) in block.rows.iter().enumerate() {
                let (gap, rows_to_fit) = if index == 0 {
                    (block.gap * self.size, block.rows.len())
                } else {
                    (0.0, 1)
                };
                let mut top = column.last().map_or(0.0, |(foot, _)| foot + gap);
                if top > 0.0 && top + line * rows_to_fit as f64 > height {
                    columns.push(std::mem::take(&mut column));
                    top = 0.0;
                }
                column.push((top + line, row));
            }
        }
        if !column.is_empty() {
            columns.push(column);
        }
        columns
    }

    fn draw(&self, columns: &[Column]) -> Markup {
        let size = self.size;
        html! {
            @for (index, column) in columns.iter().enumerate() {
                @let x = self.pitch * index as f64;
                @for (foot, row) in column {
                    @let y = foot - 0.3 * size;
                    @if !row.lead.is_empty() { (typeset::line(&row.lead, (x, y), size, true)) }
                    (typeset::line(&row.text, (x + row.indent * size, y), size, row.is_bold))
                }
            }
        }
    }
}

impl List {
    fn blocks(&self, room: f64) -> Vec<Block> {
        let leads = self.items.iter().map(|item| typeset::width(&item.lead));
        let indent = leads.fold(0.0, f64::max) * typeset::BOLD + 0.5;
        let mut blocks = Vec::from_iter(self.items.iter().map(|item| Block {
            gap: ITEM_GAP,
            rows: item.rows(indent, room - indent),
        }));
        // The heading joins the first item, so that it is never left at the foot of a column.
        if let Some(first) = blocks.first_mut() {
            let heading = Row {
                text: self.heading.into(),
                is_bold: true,
                ..Row::default()
            };
            first.gap = HEADING_GAP;
            first.rows.insert(0, heading);
        }
        blocks
    }
}

impl Item {
    fn rows(&self, indent: f64, room: f64) -> Vec<Row> {
        let row = |text, is_bold| Row {
            lead: String::new(),
            indent,
            text,
            is_bold,
        };
        let mut rows = Vec::new();
        for paragraph in &self.paragraphs {
            for text in typeset::wrap(paragraph, room) {
                rows.push(row(text, false));
            }
        }
        for text in typeset::wrap(&self.stressed, room / typeset::BOLD) {
            rows.push(row(text, true));
        }
        if let Some(first) = rows.first_mut() {
            first.lead = self.lead.clone();
        }
        rows
    }
}
