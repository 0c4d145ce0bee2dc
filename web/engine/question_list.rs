//! Reads questions and answers as they are pasted from a spreadsheet, or typed one to a line.

use serde::Serialize;

#[derive(Serialize)]
pub struct Listed {
    pub question: String,
    pub answer: String,
}

pub fn read(list: &str) -> Vec<Listed> {
    let list = list.trim_start_matches('\u{feff}');
    let mut rows = match delimiter(list) {
        Some(delimiter) => cells(list, delimiter),
        None => list.lines().map(typed_line).collect(),
    };
    // A list that is copied from a chat comes between lines of backticks.
    rows.retain(|row| row.iter().any(|cell| !cell.is_empty()) && !row[0].starts_with("```"));
    let (question, answer) = match headings(&rows) {
        Some((row, columns)) => {
            rows.drain(..=row);
            columns
        }
        None => unheaded_columns(&rows),
    };
    let cell = |row: &[String], column| row.get(column).cloned().unwrap_or_default();
    let listed = rows.iter().map(|row| Listed {
        question: cell(row, question),
        answer: cell(row, answer),
    });
    listed.filter(|it| !it.question.is_empty()).collect()
}

/// A spreadsheet pastes tabs. Questions often have commas of their own, so those and semicolons
/// part cells only under a row of headings.
fn delimiter(list: &str) -> Option<u8> {
    if list.contains('\t') {
        return Some(b'\t');
    }
    [b',', b';'].into_iter().find(|&delimiter| {
        let rows = cells(list, delimiter);
        headings(&rows).is_some_and(|(row, _)| rows[row].len() > 1)
    })
}

fn cells(list: &str, delimiter: u8) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .quoting(is_quoted(list, delimiter.into()))
        .from_reader(list.as_bytes());
    let rows = reader.records().flatten();
    rows.map(|row| row.iter().map(on_one_line).collect())
        .collect()
}

/// Some spreadsheets paste `"To be" is by whom?` as it stands. In a quoted list, a cell that opens
/// with a quotation mark ends with the one that closes it.
fn is_quoted(list: &str, delimiter: char) -> bool {
    let is_edge = |next: Option<char>| next.is_none_or(|c| [delimiter, '\n', '\r'].contains(&c));
    let list = list.replace("\"\"", "");
    let pieces: Vec<&str> = list.split('"').collect();
    // With its marks in pairs, every other piece is within quotation marks.
    (1..pieces.len()).step_by(2).all(|inside| {
        let opens_a_cell = is_edge(pieces[inside - 1].chars().next_back());
        let after = pieces.get(inside + 1);
        !opens_a_cell || after.is_some_and(|after| is_edge(after.chars().next()))
    })
}

pub fn on_one_line(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// The answer follows a `|`, or else the last question mark.
fn typed_line(line: &str) -> Vec<String> {
    if let Some((question, answer)) = line.rsplit_once('|') {
        return vec![on_one_line(question), on_one_line(answer)];
    }
    let marks = line.rmatch_indices(['?', '？', '؟']).next();
    let end = marks.map_or(line.len(), |(at, mark)| at + mark.len());
    let (question, answer) = line.split_at(end);
    // In `5 + ? = 7`, the mark stands for a missing number.
    if answer.contains('=')
        && !question
            .trim_end_matches('?')
            .ends_with(char::is_alphanumeric)
    {
        return vec![on_one_line(line)];
    }
    let answer = answer.trim_start_matches([',', ';', ':', '=', ' ']);
    vec![on_one_line(question), on_one_line(answer)]
}

/// The row of headings, which may have a title above it, and the columns of the questions and the
/// answers.
fn headings(rows: &[Vec<String>]) -> Option<(usize, (usize, usize))> {
    const MOST_ROWS_ABOVE: usize = 8;
    for (index, row) in rows.iter().enumerate().take(MOST_ROWS_ABOVE + 1) {
        let column = |names: &[&str]| {
            row.iter()
                .position(|cell| names.contains(&cell.to_lowercase().as_str()))
        };
        let question = column(&["question", "questions", "q"]);
        match (
            question,
            column(&["answer", "answers", "correct answer", "a"]),
        ) {
            (Some(question), Some(answer)) => return Some((index, (question, answer))),
            // Elsewhere, the word alone may be an answer.
            (Some(0), None) if index == 0 => return Some((0, (0, 1))),
            _ => {}
        }
    }
    None
}

/// A first column that is empty, or that only numbers the rows, is passed over.
fn unheaded_columns(rows: &[Vec<String>]) -> (usize, usize) {
    let is_a_number = |cell: &str| cell.chars().all(|c| c.is_ascii_digit() || c == '.');
    let is_numbered = |row: &Vec<String>| row.len() > 2 && is_a_number(&row[0]);
    if rows.iter().all(is_numbered) {
        (1, 2)
    } else {
        (0, 1)
    }
}
