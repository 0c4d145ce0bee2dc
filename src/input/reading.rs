//! Offers the library's ways to read a board and check it in one call.

use super::draft::Draft;
use crate::error::Result;
use crate::game::Board;
use crate::read_as::ReadAs;
use std::path::Path;

/// A board that has been read and checked.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Reading {
    /// The board.
    pub board: Board,
    /// Whatever was guessed or left out, in words for the user.
    pub notes: Vec<String>,
    /// The notes that are warnings: guesses and omissions that may have changed the game.
    pub warnings: Vec<String>,
}

/// Reads a board from a TOML, JSON, YAML, CSV or plain text file, or from declarations pasted
/// from a program.
///
/// The name of a built-in board, such as `classic`, gives that board, and `-` reads standard input.
/// A file of several boards is refused.
pub fn read_board(path: impl AsRef<Path>) -> Result<Reading> {
    reading(&Draft::pick(Draft::open(path, None)?, None)?)
}

/// Reads every board in such a file. One that is at fault does not spoil the others.
///
/// ```
/// let boards = snakesim::read_boards("classic")?;
/// assert_eq!(boards.len(), 1);
/// # Ok::<(), snakesim::Error>(())
/// ```
pub fn read_boards(path: impl AsRef<Path>) -> Result<Vec<Result<Reading>>> {
    Ok(Draft::open(path, None)?.iter().map(reading).collect())
}

/// Reads a board from the contents of such a file.
pub fn parse_board(contents: impl AsRef<[u8]>) -> Result<Reading> {
    reading(&Draft::pick(Draft::parse(contents, "", None)?, None)?)
}

/// Takes a board from any text, such as lines of a program, by its whole numbers alone.
///
/// Without a `size`, the board has 100 squares, or for [`ReadAs::Shifts`] one for each number.
///
/// ```
/// use snakesim::{Jump, ReadAs, parse_board_as};
///
/// let text = "from <- c(14, 2)\nto <- c(3, 9)";
/// let board = parse_board_as(text, ReadAs::Lists, Some(16))?.board;
/// assert_eq!(board.snakes, [Jump::new(14, 3)]);
/// # Ok::<(), snakesim::Error>(())
/// ```
pub fn parse_board_as(
    contents: impl AsRef<[u8]>,
    shape: ReadAs,
    size: Option<u32>,
) -> Result<Reading> {
    let mut draft = Draft::pick(Draft::parse(contents, "", Some(shape))?, None)?;
    if let Some(size) = size {
        draft.board.size = size;
        draft.notes.size_is_assumed = false;
    }
    reading(&draft)
}

fn reading(draft: &Draft) -> Result<Reading> {
    let board = draft.game_to_show()?.board().clone();
    let warnings = draft.warnings().to_vec();
    Ok(Reading {
        board,
        notes: [draft.notes(), warnings.clone()].concat(),
        warnings,
    })
}

/// Reads what `Serialize` wrote, or any board that [`parse_board`] would. Serde has no place for a
/// warning, so a board that earns one is refused.
impl<'de> serde::Deserialize<'de> for Board {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        use serde::de::Error as _;
        let json = serde_json::Value::deserialize(deserializer)?;
        let reading = parse_board(json.to_string()).map_err(D::Error::custom)?;
        match reading.warnings.first() {
            Some(warning) => Err(D::Error::custom(warning)),
            None => Ok(reading.board),
        }
    }
}
