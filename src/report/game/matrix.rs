//! The chance of each step in one turn, as a list and as a grid.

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
    let row = move |step: &MatrixStep| {
        let [(from, from_misses), (to, to_misses)] =
            [step.from, step.to].map(|state| matrix.states[state]);
        let (from_misses, to_misses) = has_misses.then_some((from_misses, to_misses)).unzip();
        MatrixRow {
            from,
            to,
            probability: step.chance,
            fraction: step.fraction.as_ref().map(|it| it.to_string()),
            from_misses,
            to_misses,
        }
    };
    let list = file(
        "matrix.csv",
        matrix.steps.first().map(row).unwrap_or_default(),
        matrix.steps.iter().map(row),
    );

    let name = |&(square, misses): &(u32, u32)| {
        if misses > 0 {
            format!("{square} miss {misses}")
        } else {
            square.to_string()
        }
    };
    let header = ["from_to".into()]
        .into_iter()
        .chain(matrix.states.iter().map(name))
        .collect();
    let rows = matrix
        .steps
        .chunk_by(|a, b| a.from == b.from)
        .map(move |steps| {
            let mut cells = vec!["0".to_owned(); matrix.states.len()];
            for step in steps {
                cells[step.to] = step
                    .fraction
                    .as_ref()
                    .map_or_else(|| cell(step.chance.into()), |it| it.to_string());
            }
            [name(&matrix.states[steps[0].from])]
                .into_iter()
                .chain(cells)
        });
    let grid = (matrix.states.len() <= MOST_GRID_STATES)
        .then(|| of_cells("matrix-grid.csv", header, rows));
    [list].into_iter().chain(grid).collect()
}
