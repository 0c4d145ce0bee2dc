//! The compiled part of the Python package. It runs the command's own code in this process, so it
//! names no flag and no rule. snakesim/_native.pyi has the types as Python sees them.

mod layout;
mod waiting;

use pyo3::exceptions::{PyKeyboardInterrupt, PyValueError};
use pyo3::prelude::*;
use snakesim::cli::embedded::{self, Call, Capture, Failure};
use snakesim::{Game, Monitor};
use std::collections::HashMap;
use std::ffi::OsString;
use std::path::PathBuf;
use waiting::wait_for;

pyo3::create_exception!(
    snakesim,
    Refused,
    PyValueError,
    "The board or the request is at fault. The message has the cause and the remedy."
);

fn exception(failure: Failure) -> PyErr {
    match failure {
        Failure::Refused(message) => Refused::new_err(message),
        // PyO3 picks the subclass of OSError, such as FileNotFoundError.
        Failure::Io(kind, message) => std::io::Error::new(kind, message).into(),
        Failure::Interrupted => PyKeyboardInterrupt::new_err(()),
    }
}

/// A [`Capture`], as a dict.
#[derive(IntoPyObject)]
struct Captured {
    summary: String,
    document: String,
    files: Vec<(String, String)>,
    /// As JSON, which Python only hands back.
    origin: String,
    warnings: Vec<String>,
    notes: Vec<String>,
}

impl From<Capture> for Captured {
    fn from(capture: Capture) -> Self {
        Self {
            summary: capture.summary,
            document: capture.document,
            files: capture.files,
            origin: serde_json::to_string(&capture.origin).expect("an origin is plain data"),
            warnings: capture.warnings,
            notes: capture.notes,
        }
    }
}

fn call(words: Vec<String>, given: HashMap<PathBuf, String>) -> Call {
    Call {
        words,
        given,
        monitor: Monitor::new(),
    }
}

#[pyfunction]
fn run(
    py: Python,
    words: Vec<String>,
    given: HashMap<PathBuf, String>,
    show: Bound<PyAny>,
) -> PyResult<Captured> {
    let captured = wait_for(py, call(words, given), Call::run, &show)?;
    Ok(captured.into())
}

#[pyfunction]
fn mean(
    py: Python,
    words: Vec<String>,
    given: HashMap<PathBuf, String>,
    show: Bound<PyAny>,
) -> PyResult<(Option<f64>, Captured)> {
    let (mean, captured) = wait_for(py, call(words, given), Call::mean, &show)?;
    Ok((mean, captured.into()))
}

/// The mean of a plain layout, with no text to parse and no thread to start. For any other board,
/// and for one at fault, this is `None`, and [`mean`] has the answer or the message.
#[pyfunction]
fn mean_of_layout(py: Python, board: Bound<PyAny>) -> Option<f64> {
    let board = layout::plain(&board)?;
    py.detach(|| snakesim::solve_mean(&Game::new(board).ok()?).ok()?)
}

#[pyfunction]
fn save(
    py: Python,
    words: Vec<String>,
    files: Vec<(String, String)>,
    origin: &str,
) -> PyResult<Captured> {
    let origin =
        serde_json::from_str(origin).map_err(|error| PyValueError::new_err(error.to_string()))?;
    let saved = py.detach(|| call(words, HashMap::new()).save(&files, &origin));
    saved.map(Captured::from).map_err(exception)
}

#[pyfunction]
fn save_design(path: PathBuf, text: &str, source: PathBuf, force: bool) -> PyResult<Captured> {
    let saved = embedded::save_design(&path, text, &source, force);
    saved.map(Captured::from).map_err(exception)
}

#[pyfunction]
fn flags(command: &str) -> HashMap<String, &'static str> {
    embedded::flags(command)
}

#[pyfunction]
fn main(words: Vec<OsString>) -> u8 {
    snakesim::cli::exit_status_of(words)
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{Refused, flags, main, mean, mean_of_layout, run, save, save_design};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
