//! Collects the lines of a file that were not read, for a note that names them.

use crate::text::{commas, join};

const MOST_NAMED: usize = 5;

#[derive(Clone, Default)]
pub struct LeftOut {
    first_lines: Vec<usize>,
    lines: usize,
}

impl LeftOut {
    pub fn add(&mut self, line: usize) {
        self.lines += 1;
        if self.lines <= MOST_NAMED {
            self.first_lines.push(line);
        }
    }

    pub fn note(&self, why: &str) -> Option<String> {
        let named = join(&self.first_lines, ", ");
        let subject = match self.lines {
            0 => return None,
            1 => format!("line {named} is"),
            2..=MOST_NAMED => format!("lines {named} are"),
            all => format!("lines {named} and {} more are", commas(all - MOST_NAMED)),
        };
        Some(format!("{subject} left out, {why}"))
    }
}
