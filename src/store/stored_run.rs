//! Finds and reads the runs that are stored on a disk.

use super::aside::is_moved_aside;
use super::disk::{self, Durability};
use super::publish::Change;
use super::record::Record;
use crate::error::{Error, Result};
use crate::input::decode;
use crate::report::files::RUN;
use crate::simulate::Run;
use std::path::{Path, PathBuf};

/// The counts of a run whose report is not written yet, where run.json has to stay as it is.
pub const UNFINISHED: &str = "run.unfinished.json";

/// Reads the run in a run.json.
pub fn read_run(path: &Path) -> Result<Run> {
    let bytes = std::fs::read(path).map_err(Error::reading(
        path,
        "name the folder of a run, or its run.json",
    ))?;
    Run::from_json(bytes).map_err(|error| error.within(path))
}

/// Whether a folder has a run of its own.
pub fn has_run(folder: &Path) -> bool {
    folder.join(RUN).exists()
        || folder.join(UNFINISHED).exists()
        || Change::in_folder(folder, Durability::Quick).is_under_way()
}

/// The folders with runs that are directly in this one, but for those that were moved aside.
pub fn runs_within(folder: &Path) -> Vec<PathBuf> {
    let names = disk::names(folder).unwrap_or_default();
    names
        .iter()
        .filter(|name| !name.starts_with(".sim-") && !is_moved_aside(name))
        .map(|name| folder.join(name))
        .filter(|inner| has_run(inner))
        .collect()
}

/// The folders, inside this one or beside it, that its report was merged from.
pub fn merged_from(folder: &Path) -> Vec<PathBuf> {
    let paths = Record::read(folder).map_or(Vec::new(), |record| record.origin.merged_from);
    paths.iter().map(|path| folder.join(path)).collect()
}

/// Whether a file holds games that are in no finished report.
pub fn is_checkpoint(path: &Path) -> bool {
    if path.ends_with(RUN) {
        Heading::read(path).is_some_and(|heading| !heading.complete)
    } else {
        path.ends_with(UNFINISHED) && Heading::read(path).is_some()
    }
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
