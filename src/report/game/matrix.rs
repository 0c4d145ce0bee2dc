//! Writes the chance of each step in one turn, as a list and as a grid.

use crate::exact::{Matrix, MatrixStep};
use crate::report::csv::{cell, file, of_cells};
use crate::report::file::File;
use serde::Serialize;

#[derive(Default, Serialize)]
pub struct MatrixRow {
    pub from: u32,
    pub to: u32,
    pub probability: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fraction: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from_misses: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to_misses: Option<u32>,
}

/// A grid of more states than this is no use as a handout, and too wide for some spreadsheets.
pub const MOST_GRID_STATES: usize = 1000;

/// matrix.csv, and matrix-grid.csv unless the grid would be too large.
pub fn matrix_files(matrix: &Matrix) -> Vec<File<'_>> {
    let has_misses = matrix.states.iter().any(|&(_, misses)| misses > 0);
    let rows = matrix
        .steps
        .iter()
        .map(move |step| list_row(matrix, step, has_misses));
    let blank = rows.clone().next().unwrap_or_default();
    let mut files = vec![file("matrix.csv", blank, rows)];
    if matrix.states.len() <= MOST_GRID_STATES {
        let mut header = vec!["from_to".to_owned()];
        header.extend(matrix.states.iter().map(state_name));
        let by_state = matrix.steps.chunk_by(|a, b| a.from == b.from);
        let rows = by_state.map(|steps| grid_row(matrix, steps).into_iter());
        files.push(of_cells("matrix-grid.csv", header, rows));
    }
    files
}

fn list_row(matrix: &Matrix, step: &MatrixStep, has_misses: bool) -> MatrixRow {
    let (from, from_misses) = matrix.states[step.from];
    let (to, to_misses) = matrix.states[step.to];
    MatrixRow {
        from,
        to,
        probability: step.chance,
        fraction: step.fraction.as_ref().map(ToString::to_string),
        from_misses: if has_misses { Some(from_misses) } else { None },
        to_misses: if has_misses { Some(to_misses) } else { None },
    }
}

/// The name of the state that these steps leave, and then its chance of going to each state.
fn grid_row(matrix: &Matrix, steps: &[MatrixStep]) -> Vec<String> {
    let mut cells = vec!["0".to_owned(); matrix.states.len()];
    for step in steps {
        cells[step.to] = match &step.fraction {
            Some(fraction) => fraction.to_string(),
            None => cell(step.chance.into()),
        };
    }
    cells.insert(0, state_name(&matrix.states[steps[0].from]));
    cells
}

fn state_name(&(square, misses): &(u32, u32)) -> String {
    match misses {
        0 => square.to_string(),
        _ => format!("{square} miss {misses}"),
    }
}
