//! A file, standard input or a built-in board, into a draft for each board that it holds.

use super::decode::decode;
use super::draft::Draft;
use super::import::format::{self, Format};
use crate::error::{Error, Problem, Result};
use crate::game::Board;
use crate::text::commas;
use std::io::Read;
use std::path::Path;

const MAX_BYTES: u64 = 4 << 20;

const NO_SUCH_BOARD: &str = "check the path, or name a built-in board: classic, four-and-four, empty, crooked, family, two-dice, lesson or \
    classroom";

/// The boards built into the binary.
pub(crate) const BUILT_IN: [(&str, &str); 8] = [
    ("classic", include_str!("../../configs/board.toml")),
    (
        "four-and-four",
        include_str!("../../configs/four-and-four.toml"),
    ),
    ("empty", include_str!("../../configs/empty.toml")),
    ("crooked", include_str!("../../configs/crooked.toml")),
    ("family", include_str!("../../configs/family.toml")),
    ("two-dice", include_str!("../../configs/two-dice.toml")),
    ("lesson", include_str!("../../configs/lesson.toml")),
    ("classroom", include_str!("../../configs/classroom.toml")),
];

/// A board that has been read and checked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The board.
    pub board: Board,
    /// Whatever was guessed or left out, in words for the user.
    pub notes: Vec<String>,
    /// Those of the notes by which the game may not be the one that was meant.
    pub doubts: Vec<String>,
}

/// Reads a board from a TOML, JSON, YAML, CSV or plain text file, or from the literals in a piece
/// of a program.
///
/// The name of a built-in board, such as `classic`, gives that board, and `-` reads standard input.
/// A file of several boards is refused.
pub fn read_board(path: impl AsRef<Path>) -> Result<Reading> {
    reading(&pick(open(path.as_ref())?, None)?)
}

/// Reads every board in such a file. One that is at fault does not spoil the others.
///
/// ```
/// let boards = snakesim::read_boards("classic")?;
/// assert_eq!(boards.len(), 1);
/// # Ok::<(), snakesim::Error>(())
/// ```
pub fn read_boards(path: impl AsRef<Path>) -> Result<Vec<Result<Reading>>> {
    Ok(open(path.as_ref())?.iter().map(reading).collect())
}

/// Reads a board from the contents of such a file.
pub fn parse_board(contents: impl AsRef<[u8]>) -> Result<Reading> {
    reading(&pick(
        parse(contents.as_ref(), "the board", "board", None)?,
        None,
    )?)
}

fn reading(draft: &Draft) -> Result<Reading> {
    let board = draft.game(false)?.board().clone();
    let doubts = draft.doubts().to_vec();
    Ok(Reading {
        board,
        notes: [draft.notes(), doubts.clone()].concat(),
        doubts,
    })
}

/// There is at least one. A file wins over a built-in board of its name.
pub fn open(path: &Path) -> Result<Vec<Draft>> {
    let source = path.to_string_lossy();
    if let Some((name, text)) = BUILT_IN
        .iter()
        .find(|(name, _)| *name == source && !path.is_file())
    {
        return parse(text.as_bytes(), name, name, Some(Format::Toml));
    }
    let bytes = read(path, MAX_BYTES, NO_SUCH_BOARD)?;
    if source == "-" {
        return parse(&bytes, "standard input", "stdin", None);
    }
    let named = path
        .extension()
        .and_then(|extension| Format::of_extension(&extension.to_string_lossy()));
    parse(
        &bytes,
        &source,
        &path.file_stem().unwrap_or_default().to_string_lossy(),
        named,
    )
}

/// At most one byte past the limit, from a file or for `-` from standard input.
fn read(path: &Path, limit: u64, remedy: &'static str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = match path.as_os_str() == "-" {
        true => std::io::stdin().take(limit + 1).read_to_end(&mut bytes),
        false => {
            std::fs::File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        }
    };
    read.map(|_| bytes).map_err(Error::reading(path, remedy))
}

/// For rolls and for game lengths, which can be far longer than a board.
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

fn parse(bytes: &[u8], source: &str, stem: &str, named: Option<Format>) -> Result<Vec<Draft>> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err(
            Problem::new("the file is larger than 4 MiB", "keep only the board in it")
                .within(source)
                .into(),
        );
    }
    let (text, guess) = decode(bytes).map_err(|problem| problem.within(source))?;
    let (boards, format) = format::parse(&text, named).map_err(|problem| problem.within(source))?;
    let are_several = boards.len() > 1;
    let draft = |(number, parsed)| {
        let mut draft = Draft::named(source, stem, are_several.then_some(number));
        draft.strict =
            format == Format::Toml || (format == Format::Source && named == Some(Format::Toml));
        draft.is_text = format == Format::Text;
        draft.notes.harmless.extend(guess.clone());
        draft.fill(parsed)
    };
    Ok((1..).zip(boards).map(draft).collect())
}

/// The only board, or the one of this number, from 1.
pub fn pick(mut drafts: Vec<Draft>, number: Option<usize>) -> Result<Draft> {
    let all = commas(drafts.len());
    let source = drafts[0].source.clone();
    match number {
        None if drafts.len() > 1 => {
            let cause = format!(
                "the file holds {all} boards, the first on line {}",
                drafts[0].first_line
            );
            let remedy =
                format!("pick one with `board` and a number from 1 to {all}, or compare them all");
            let problem = Problem {
                kind: crate::ErrorKind::Request,
                ..Problem::new(cause, remedy)
            };
            Err(problem.at(drafts[1].first_line).within(&source).into())
        }
        Some(number) if !(1..=drafts.len()).contains(&number) => Err(Error::refused(
            format!("there is no board {number}"),
            format!("give a number from 1 to {all}"),
        )
        .within(source)),
        _ => Ok(drafts.swap_remove(number.map_or(0, |number| number - 1))),
    }
}
