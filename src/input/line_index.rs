//! Finds line numbers, for parsers that give only the offset of a byte.

/// The offset of each line break in a text.
pub struct LineIndex(Vec<u32>);

impl LineIndex {
    pub fn new(text: &str) -> Self {
        Self(text.match_indices('\n').map(|(at, _)| at as u32).collect())
    }

    /// The line that holds this byte, from 1.
    pub fn line(&self, offset: usize) -> usize {
        let breaks_before = self.0.partition_point(|&at| (at as usize) < offset);
        breaks_before + 1
    }
}
