//! Keeps a folder's *record*: a hidden file with the checksum of each file of its report, and the
//! number of games that the report took to make.

use crate::figures::Figures;
use crate::simulate::Run;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::Path;

pub const RECORD: &str = ".sim-report";
const COSTLY_ROLLS: u128 = 1_000_000_000;

/// What a result was made from. The default is for one that played no games.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Origin {
    /// The games that were played.
    pub games: u64,
    /// The rolls in them.
    pub rolls: u128,
    /// For a merge of folders inside or beside its own, their paths from there.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub merged_from: Vec<String>,
}

impl Origin {
    /// The games of a run.
    pub fn of_run(run: &Run) -> Self {
        Self {
            games: run.games(),
            rolls: run.rolls(),
            merged_from: Vec::new(),
        }
    }

    /// Counts some more games.
    pub fn add(&mut self, games: u64, rolls_per_game: f64) {
        self.games = self.games.saturating_add(games);
        self.rolls += (games as f64 * rolls_per_game) as u128;
    }

    /// Counts the games behind some figures. Exact ones have none.
    pub fn add_figures(&mut self, figures: &Figures) {
        self.add(figures.games.unwrap_or(0), figures.rolls.per_game);
    }

    pub(super) fn is_too_costly_to_lose_for(&self, new: &Self) -> bool {
        self.rolls > COSTLY_ROLLS && new.games < self.games
    }
}

#[derive(Serialize, Deserialize)]
pub struct Record {
    pub origin: Origin,
    /// Each file's checksum, by its name.
    pub checksums: BTreeMap<String, String>,
}

impl Record {
    /// The folder's record, or `None` if it has none that can be read.
    pub fn read(folder: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(folder.join(RECORD)).ok()?).ok()
    }

    pub fn of_files(folder: &Path, names: &[String], origin: &Origin) -> io::Result<Self> {
        let mut checksums = BTreeMap::new();
        for name in names {
            checksums.insert(name.clone(), checksum(&folder.join(name))?);
        }
        Ok(Self {
            origin: origin.clone(),
            checksums,
        })
    }
}

/// A file's length and CRC-32.
pub fn checksum(path: &Path) -> io::Result<String> {
    let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
    let mut hasher = crc32fast::Hasher::new();
    let mut length = 0;
    loop {
        let bytes = file.fill_buf()?;
        let count = bytes.len();
        if count == 0 {
            return Ok(format!("{length}:{:08x}", hasher.finalize()));
        }
        hasher.update(bytes);
        length += count as u64;
        file.consume(count);
    }
}

pub fn has_checksum(path: &Path, expected: Option<&String>) -> bool {
    expected.is_some_and(|expected| checksum(path).is_ok_and(|found| found == *expected))
}
