//! Holds what a command gives when another program calls it, in place of what it would print.

use snakesim::report::File;
use snakesim::store::Origin;

/// Everything that a command printed or made.
#[derive(Default)]
pub struct Capture {
    /// The text for a reader, without colours.
    pub summary: String,
    /// The document of `--json`.
    pub document: String,
    /// The name and text of each file.
    pub files: Vec<(String, String)>,
    /// The games that were played for those files.
    pub origin: Origin,
    /// The warnings.
    pub warnings: Vec<String>,
    /// The rest of standard error, but for progress and timing.
    pub notes: Vec<String>,
}

impl Capture {
    /// Keeps the text of a report's files. A file can be written only once, so this gives new ones.
    pub(super) fn keep<'f>(&mut self, files: Vec<File>, origin: &Origin) -> Vec<File<'f>> {
        self.origin = origin.clone();
        let mut copies = Vec::new();
        for file in files {
            let name = file.name.clone();
            let text = file.into_text();
            copies.push(File::new(&name, text.clone()));
            self.files.push((name, text));
        }
        copies
    }
}
