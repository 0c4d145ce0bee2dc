//! Finds line numbers, for parsers that give only the offset of a byte.

pub struct LineIndex {
    first_line: usize,
    /// The offset of each line break.
    breaks: Vec<u32>,
}

impl LineIndex {
    pub fn new(text: &str) -> Self {
        Self::from_line(text, 1)
    }

    /// For a part of a file, which begins on this line of it.
    pub fn from_line(text: &str, first_line: usize) -> Self {
        let breaks = text.match_indices('\n').map(|(at, _)| at as u32).collect();
        Self { first_line, breaks }
    }

    /// The line that holds this byte, from 1.
    pub fn line(&self, offset: usize) -> usize {
        let breaks_before = self.breaks.partition_point(|&at| (at as usize) < offset);
        self.first_line + breaks_before
    }
}
