//! Waits for long work without holding the interpreter, and stops it on Ctrl-C.

use crate::exception;
use pyo3::prelude::*;
use snakesim::cli::embedded::{Call, Failure, progress_line};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

const PAUSE: Duration = Duration::from_millis(100);

/// Does the work on another thread, since Python handles signals only on its main one. Meanwhile
/// `show` is given lines of progress. If it or a signal's handler raises, the work is cancelled.
pub fn wait_for<T: Send>(
    py: Python,
    call: Call,
    work: fn(Call) -> Result<T, Failure>,
    show: &Bound<PyAny>,
) -> PyResult<T> {
    let monitor = call.monitor.clone();
    let show = show.as_unbound();
    let began = Instant::now();
    let attend = |py: Python| {
        py.check_signals()?;
        let line = progress_line(monitor.progress(), began.elapsed());
        show.call1(py, (line,)).map(drop)
    };
    py.detach(|| {
        // The scope waits for cancelled work too, which may still be saving its games.
        std::thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            std::thread::Builder::new()
                .spawn_scoped(scope, move || sender.send(work(call)).ok())?;
            loop {
                match receiver.recv_timeout(PAUSE) {
                    Ok(outcome) => return outcome.map_err(exception),
                    Err(RecvTimeoutError::Timeout) => {
                        Python::attach(attend).inspect_err(|_| monitor.cancel())?;
                    }
                    Err(RecvTimeoutError::Disconnected) => panic!("the work panicked"),
                }
            }
        })
    })
}
