//! Takes a plain layout straight from a dict. Reading it as a file would take longer than solving
//! it.

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyList, PyString, PyTuple};
use snakesim::{Board, Jump};

/// A larger board may take long enough that Ctrl-C should be able to stop it.
const MOST_SQUARES: u32 = 1000;

/// The board, if it is a dict of no more than a name, a size and jumps between whole numbers.
pub fn plain(value: &Bound<PyAny>) -> Option<Board> {
    let mut board = Board::default();
    for (key, value) in value.cast::<PyDict>().ok()? {
        match key.cast::<PyString>().ok()?.to_str().ok()? {
            "name" => board.name = value.extract().ok()?,
            "size" => board.size = square(&value)?,
            "snakes" => board.snakes = jumps(&value)?,
            "ladders" => board.ladders = jumps(&value)?,
            _ => return None,
        }
    }
    if board.size > MOST_SQUARES {
        return None;
    }
    Some(board)
}

/// Jumps as `{from: to}`, or as a list of pairs.
fn jumps(value: &Bound<PyAny>) -> Option<Vec<Jump>> {
    if let Ok(ends) = value.cast::<PyDict>() {
        return ends.iter().map(|(from, to)| jump(&from, &to)).collect();
    }
    let pairs = value.cast::<PyList>().ok()?;
    pairs.iter().map(|item| pair(&item)).collect()
}

fn pair(value: &Bound<PyAny>) -> Option<Jump> {
    if !value.is_instance_of::<PyTuple>() && !value.is_instance_of::<PyList>() {
        return None;
    }
    let [from, to] = value.extract::<[Bound<PyAny>; 2]>().ok()?;
    jump(&from, &to)
}

fn jump(from: &Bound<PyAny>, to: &Bound<PyAny>) -> Option<Jump> {
    Some(Jump::new(square(from)?, square(to)?))
}

fn square(value: &Bound<PyAny>) -> Option<u32> {
    // To Python, True is 1.
    if value.is_instance_of::<PyBool>() {
        return None;
    }
    value.extract().ok()
}
