//! A file, standard input or a built-in board, into a draft for each board that it holds.

use super::built_in::built_in_boards;
use super::decode::decode;
use super::draft::Draft;
use super::import;
use super::native::is_native;
use super::syntax;
use super::tree::Node;
use crate::error::{Error, Problem, Result};
use crate::game::Board;
use crate::read_as::ReadAs;
use crate::text::commas;
use std::io::Read;
use std::path::Path;

const MAX_BYTES: u64 = 4 << 20;

const NO_SUCH_BOARD: &str =
    "check the path, or name a built-in board such as classic; `sim` alone lists them";

/// A board that has been read and checked.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Reading {
    /// The board.
    pub board: Board,
    /// Whatever was guessed or left out, in words for the user.
    pub notes: Vec<String>,
    /// Those of the notes by which the game may not be the one that was meant.
    pub warnings: Vec<String>,
}

/// Reads a board from a TOML, JSON, YAML, CSV or plain text file, or from the literals in a piece
/// of a program.
///
/// The name of a built-in board, such as `classic`, gives that board, and `-` reads standard input.
/// A file of several boards is refused.
pub fn read_board(path: impl AsRef<Path>) -> Result<Reading> {
    reading(&pick(Draft::open(path, None)?, None)?)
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
    reading(&pick(parse(contents.as_ref(), "", None)?, None)?)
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
    let mut draft = pick(parse(contents.as_ref(), "", Some(shape))?, None)?;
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

impl Draft {
    /// A draft for each board in a file, of which there is at least one. `-` reads standard input,
    /// and the name of a built-in board gives that, unless there is a file of that name.
    pub fn open(path: impl AsRef<Path>, shape: Option<ReadAs>) -> Result<Vec<Self>> {
        let path = path.as_ref();
        let name = path.to_string_lossy();
        match built_in_boards().find(|&(own_name, _)| own_name == name) {
            Some((_, text)) if !path.is_file() => parse(text.as_bytes(), &name, shape),
            _ => parse(&read(path, MAX_BYTES, NO_SUCH_BOARD)?, &name, shape),
        }
    }

    /// The same, from the file's contents. Its name may be empty.
    pub fn parse(
        contents: impl AsRef<[u8]>,
        name: &str,
        shape: Option<ReadAs>,
    ) -> Result<Vec<Self>> {
        parse(contents.as_ref(), name, shape)
    }

    /// The only board of a file, or the one of this number, from 1.
    pub fn pick(drafts: Vec<Self>, number: Option<usize>) -> Result<Self> {
        if drafts.is_empty() {
            return Err(Error::refused(
                "there is no board to pick",
                "give at least one",
            ));
        }
        pick(drafts, number)
    }
}

/// At most one byte past the limit, from a file or for `-` from standard input.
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

/// `name` is the file's: `-` for standard input, and empty if there is no file.
fn parse(bytes: &[u8], name: &str, shape: Option<ReadAs>) -> Result<Vec<Draft>> {
    let path = Path::new(name);
    let (source, stem) = match name {
        "" => ("the board", "board".into()),
        "-" => ("standard input", "stdin".into()),
        _ => (name, path.file_stem().unwrap_or_default().to_string_lossy()),
    };
    let extension = path
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let drafts = drafts_in(bytes, &extension, shape, &|number| {
        Draft::named(source, &stem, number)
    });
    Ok(drafts.map_err(|problem| problem.within(source))?)
}

/// `blank` makes the empty draft for a board, given its number if there are several.
fn drafts_in(
    bytes: &[u8],
    extension: &str,
    shape: Option<ReadAs>,
    blank: &dyn Fn(Option<usize>) -> Draft,
) -> Result<Vec<Draft>, Problem> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err(Problem::new(
            "the file is larger than 4 MiB",
            "keep only the board in it",
        ));
    }
    let (text, encoding_note) = decode(bytes)?;
    let mut drafts = if let Some(shape) = shape {
        let mut draft = blank(None);
        draft.read_numbers(&text, shape)?;
        vec![draft]
    } else if let Some(root) = native_tree(&text) {
        let mut draft = blank(None);
        draft.read_native(&root);
        vec![draft]
    } else {
        imported(&text, extension, blank)?
    };
    if let Some(note) = encoding_note {
        for draft in &mut drafts {
            draft.notes.add(note.clone());
        }
    }
    Ok(drafts)
}

/// The board's tree, if the text is sim's own TOML, or a JSON document that sim wrote about a
/// board.
fn native_tree(text: &str) -> Option<Node> {
    let root = if text.trim_start().starts_with('{') {
        board_of_document(text)?
    } else {
        syntax::toml(text).ok()?
    };
    // The importer has a note for an empty file.
    let is_empty = root.children().next().is_none();
    (is_native(&root) && !is_empty).then_some(root)
}

fn board_of_document(json: &str) -> Option<Node> {
    let document: serde_json::Value = serde_json::from_str(json).ok()?;
    // Every document of sim's has a format number.
    if !document["format"].is_u64() {
        return None;
    }
    let board = document
        .get("board")
        .filter(|board| board["rules"].is_object())?;
    // Where another tool may have rounded the board's numbers, run.json also has it as text.
    let in_full = document["ledger"]["digits"]["board"].as_str();
    syntax::json(in_full.unwrap_or(&board.to_string())).ok()
}

fn imported(
    text: &str,
    extension: &str,
    blank: &dyn Fn(Option<usize>) -> Draft,
) -> Result<Vec<Draft>, Problem> {
    let mut boards = match import::boards(text, extension) {
        Ok(boards) => boards,
        Err(mut problem) => {
            choose_shape(vec![&mut problem], text, extension);
            return Err(problem);
        }
    };
    let problems = boards.iter_mut().flat_map(|board| &mut board.problems);
    choose_shape(problems.collect(), text, extension);

    let are_several = boards.len() > 1;
    let mut drafts = Vec::new();
    for (number, board) in (1..).zip(boards) {
        let mut draft = blank(are_several.then_some(number));
        draft.first_line = board.tree.line;
        draft.notes = board.notes;
        draft.problems = board.problems;
        draft.read_native(&board.tree);
        drafts.push(draft);
    }
    Ok(drafts)
}

/// Names the likeliest shape in each problem that offers to read the text's whole numbers.
fn choose_shape(mut problems: Vec<&mut Problem>, text: &str, extension: &str) {
    problems.retain(|problem| problem.may_read_as.is_some());
    // A mistake in a .toml file is to be mended there.
    let shape = if problems.is_empty() || extension == "toml" {
        None
    } else {
        ReadAs::likeliest_for(text)
    };
    for problem in problems {
        problem.may_read_as = shape;
    }
}

/// The only board, or the one of this number, from 1.
fn pick(mut drafts: Vec<Draft>, number: Option<usize>) -> Result<Draft> {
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
