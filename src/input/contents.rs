//! Turns a file's contents into a draft for each board, by whichever reader fits them.

use super::changes::MAX_ROWS;
use super::decode::decode;
use super::draft::Draft;
use super::native::is_native;
use super::tree::{MAX_BYTES, Node, check_length};
use super::{import, syntax};
use crate::error::{Problem, Result};
use crate::read_as::ReadAs;
use std::path::Path;

/// This is room for the most boards, even with a line for each of their numbers.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

/// What a file's name says.
struct FileName {
    /// What messages call the file.
    source: String,
    stem: String,
    /// The extension, in lower case.
    extension: String,
}

impl FileName {
    /// `name` is `-` for standard input, and empty if there is no file.
    fn new(name: &str) -> Self {
        let path = Path::new(name);
        let (source, stem) = match name {
            "" => ("the board", "board".into()),
            "-" => ("standard input", "stdin".into()),
            _ => (name, path.file_stem().unwrap_or_default().to_string_lossy()),
        };
        let extension = path.extension().unwrap_or_default();
        Self {
            source: source.into(),
            stem: stem.into(),
            extension: extension.to_string_lossy().to_lowercase(),
        }
    }

    /// An empty draft for one of the file's boards, with its number if there are several.
    fn draft(&self, number: Option<usize>) -> Draft {
        Draft::named(&self.source, &self.stem, number)
    }
}

impl Draft {
    /// A draft for each board in a file's contents, of which there is at least one. The file's name
    /// may be empty.
    pub fn parse(
        contents: impl AsRef<[u8]>,
        name: &str,
        shape: Option<ReadAs>,
    ) -> Result<Vec<Self>> {
        let name = FileName::new(name);
        let drafts = drafts_in(contents.as_ref(), &name, shape);
        Ok(drafts.map_err(|problem| problem.within(&name.source))?)
    }
}

fn drafts_in(bytes: &[u8], name: &FileName, shape: Option<ReadAs>) -> Result<Vec<Draft>, Problem> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(Problem::new(
            "the file is larger than 256 MiB",
            "split it, or keep only the boards in it",
        ));
    }
    let (text, encoding_note) = decode(bytes)?;
    let mut drafts = if let Some(shape) = shape {
        check_length(&text)?;
        let mut draft = name.draft(None);
        draft.read_numbers(&text, shape)?;
        vec![draft]
    } else if let Some(root) = native_tree(&text) {
        let mut draft = name.draft(None);
        draft.read_native(&root);
        vec![draft]
    } else {
        imported(&text, name)?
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
    check_length(text).ok()?;
    let root = if text.trim_start().starts_with('{') {
        board_of_document(text)?
    } else {
        syntax::toml(text).ok()?
    };
    // The importer has a note for an empty file.
    let is_empty = root.children().next().is_none();
    if is_empty || !is_native(&root) {
        return None;
    }
    Some(root)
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

fn imported(text: &str, name: &FileName) -> Result<Vec<Draft>, Problem> {
    let extension = &name.extension;
    let mut boards = match import::boards(text, extension) {
        Ok(boards) => boards.peekable(),
        Err(mut problem) => {
            choose_shape(vec![&mut problem], text, extension);
            return Err(problem);
        }
    };

    let mut drafts = Vec::new();
    while let Some(board) = boards.next() {
        if drafts.len() == MAX_ROWS {
            let problem = Problem::new("the file holds more than 100,000 boards", "split it");
            return Err(problem.at(board.tree.line));
        }
        let is_alone = drafts.is_empty() && boards.peek().is_none();
        let mut draft = name.draft(if is_alone {
            None
        } else {
            Some(drafts.len() + 1)
        });
        draft.first_line = board.tree.line;
        draft.notes = board.notes;
        draft.problems = board.problems;
        draft.read_native(&board.tree);
        drafts.push(draft);
    }
    let problems = drafts.iter_mut().flat_map(|draft| &mut draft.problems);
    choose_shape(problems.collect(), text, extension);
    Ok(drafts)
}

/// Names the likeliest shape in each problem that offers to read the text's whole numbers.
fn choose_shape(mut problems: Vec<&mut Problem>, text: &str, extension: &str) {
    problems.retain(|problem| problem.may_read_as.is_some());
    // A mistake in a .toml file is to be mended there.
    let shape = if problems.is_empty() || extension == "toml" || text.len() > MAX_BYTES {
        None
    } else {
        ReadAs::likeliest_for(text)
    };
    for problem in problems {
        problem.may_read_as = shape;
    }
}
