//! A run.json on the disk.

use crate::error::{Error, Result};
use crate::input::decode;
use crate::simulate::Run;
use std::path::Path;

/// Reads the run in a run.json.
pub fn read_run(path: &Path) -> Result<Run> {
    let bytes = std::fs::read(path).map_err(Error::reading(
        path,
        "name the folder of a run, or its run.json",
    ))?;
    Run::from_json(bytes).map_err(|error| error.within(path))
}

/// What shows that a file is the document of a run or a solution, even a damaged one.
#[derive(serde::Deserialize)]
pub struct Heading {
    #[serde(rename = "format")]
    _format: u32,
    pub method: String,
    pub complete: bool,
}

impl Heading {
    /// `None` if the file is missing, or is not such a document.
    pub fn read(path: &Path) -> Option<Self> {
        let (text, _) = decode(&std::fs::read(path).ok()?).ok()?;
        serde_json::from_str(&text).ok()
    }
}
