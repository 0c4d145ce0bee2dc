//! Reads the bytes of a file, of standard input or of a built-in board.

use super::built_in::built_in_boards;
use super::contents::MAX_FILE_BYTES;
use super::decode::decode;
use super::draft::Draft;
use crate::error::{Error, Problem, Result};
use crate::read_as::ReadAs;
use std::io::Read;
use std::path::Path;

const NO_SUCH_BOARD: &str =
    "check the path, or name a built-in board such as classic; `sim` alone lists them";

impl Draft {
    /// A draft for each board in a file, of which there is at least one. `-` reads standard input,
    /// and the name of a built-in board gives that, unless there is a file of that name.
    pub fn open(path: impl AsRef<Path>, shape: Option<ReadAs>) -> Result<Vec<Self>> {
        let path = path.as_ref();
        let name = path.to_string_lossy();
        match built_in_boards().find(|&(own_name, _)| own_name == name) {
            Some((_, text)) if !path.is_file() => Self::parse(text, &name, shape),
            _ => Self::parse(read(path, MAX_FILE_BYTES, NO_SUCH_BOARD)?, &name, shape),
        }
    }
}

/// Reads a file, or for `-` standard input. It stops one byte past the limit, which shows that
/// there was more.
fn read(path: &Path, limit: u64, remedy: &'static str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = if path.as_os_str() == "-" {
        std::io::stdin().take(limit + 1).read_to_end(&mut bytes)
    } else {
        std::fs::File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
    };
    read.map(|_| bytes).map_err(Error::reading(path, remedy))
}

/// A text file in any usual encoding, or for `-` standard input. It is for rolls and for games,
/// which can be far longer than a board.
pub fn read_text(path: &Path) -> Result<String> {
    const LIMIT: u64 = 200 << 20;
    let bytes = read(path, LIMIT, "check the path")?;
    let too_large = Problem::new(
        "it is larger than 200 MiB",
        "give less of it, or for games a table of turns and games",
    );
    let text = if bytes.len() as u64 > LIMIT {
        Err(too_large)
    } else {
        decode(&bytes).map(|(text, _)| text)
    };
    Ok(text.map_err(|problem| problem.within(&path.to_string_lossy()))?)
}
