//! Holds a file of a report, before it is written anywhere.

use std::io::{self, Write};

/// A file of a report. A large one is made as it is written, so it is never whole in memory.
pub struct File<'a> {
    /// Its name, without a folder.
    pub name: String,
    write: Box<Writer<'a>>,
}

type Writer<'a> = dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a;

impl<'a> File<'a> {
    /// A file with this text.
    pub fn new(name: &str, text: impl AsRef<str> + 'a) -> Self {
        Self::streamed(name, move |out| out.write_all(text.as_ref().as_bytes()))
    }

    pub(crate) fn streamed(
        name: &str,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()> + 'a,
    ) -> Self {
        Self {
            name: name.into(),
            write: Box::new(write),
        }
    }

    /// Puts a byte order mark in front, which tells Excel that the file is UTF-8.
    pub fn with_bom(self) -> Self {
        Self::streamed(&self.name, |out| {
            out.write_all("\u{feff}".as_bytes())?;
            (self.write)(out)
        })
    }

    /// Writes its contents.
    pub fn write_to(self, out: &mut dyn Write) -> io::Result<()> {
        (self.write)(out)
    }

    /// Its contents.
    pub fn into_text(self) -> String {
        let mut bytes = Vec::new();
        self.write_to(&mut bytes).expect("memory takes every byte");
        String::from_utf8(bytes).expect("a report's files are text")
    }
}
