//! Watches long work from inside, since a worker has no second thread: it reports the progress, and
//! stops the work at a deadline.
//!
//! The reports also let the page end a worker. WebKit stops WebAssembly only when that calls out to
//! JavaScript.

use js_sys::Function;
use serde_json::{Value, json};
use snakesim::{ErrorKind, Monitor, Result};
use std::cell::RefCell;
use std::time::Duration;
use wasm_bindgen::JsValue;
use web_time::Instant;

/// A question that takes longer than this to solve is simulated.
pub const LONGEST_SOLUTION: Duration = Duration::from_secs(2);
pub const BETWEEN_REPORTS: Duration = Duration::from_millis(100);

struct Watch {
    report: Function,
    next_report: Instant,
    monitor: Monitor,
    deadline: Option<Instant>,
}

thread_local! {
    static WATCH: RefCell<Option<Watch>> = const { RefCell::new(None) };
}

/// Begins on a request, whose progress goes to `report`.
pub fn begin(report: &Function) {
    WATCH.set(Some(Watch {
        report: report.clone(),
        next_report: Instant::now() + BETWEEN_REPORTS,
        monitor: Monitor::new(),
        deadline: None,
    }));
}

/// A monitor for the next piece of work, which may take any time.
pub fn monitor() -> Monitor {
    monitor_until(None)
}

/// Does some work, unless it is too large or takes longer than this.
pub fn within<T>(time: Duration, work: impl FnOnce(&Monitor) -> Result<T>) -> Result<Option<T>> {
    match work(&monitor_until(Some(Instant::now() + time))) {
        Err(error) if matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::TooLarge) => {
            Ok(None)
        }
        done => done.map(Some),
    }
}

/// Gives the page a reply to show until a better one comes.
pub fn show(reply: Value) {
    with_watch(|watch| watch.send(json!({ "reply": reply })));
}

fn monitor_until(deadline: Option<Instant>) -> Monitor {
    let monitor = Monitor::polling(|| with_watch(Watch::poll));
    with_watch(|watch| {
        watch.monitor = monitor.clone();
        watch.deadline = deadline;
    });
    monitor
}

fn with_watch(action: impl FnOnce(&mut Watch)) {
    WATCH.with_borrow_mut(|watch| watch.as_mut().map(action));
}

impl Watch {
    fn poll(&mut self) {
        let now = Instant::now();
        if self.deadline.is_some_and(|deadline| now >= deadline) {
            self.monitor.cancel();
        }
        if now >= self.next_report {
            self.next_report = now + BETWEEN_REPORTS;
            self.send(json!({ "share": self.monitor.progress().share }));
        }
    }

    fn send(&self, progress: Value) {
        // If the page fails to show progress, the work can still go on.
        let _ = self
            .report
            .call1(&JsValue::NULL, &progress.to_string().into());
    }
}
