//! A progress bar, on a terminal only.

use super::console::Console;
use crate::text::{commas, decimal};
use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};
use std::io::IsTerminal;
use std::time::Duration;

fn shown(console: &Console, length: Option<u64>, template: &str) -> ProgressBar {
    if console.quiet || !std::io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        out.write_str(&per_second(state.per_sec())).unwrap_or(())
    };
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()).with_key("rate", rate);
    let bar = length
        .map_or_else(ProgressBar::new_spinner, ProgressBar::new)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(200));
    bar
}

/// It clears itself when dropped. Without a length it has no time left to show.
pub fn bar(console: &Console, length: Option<u64>, unit: &str) -> ProgressBar {
    let template = match length {
        Some(_) => format!("{{wide_bar:.cyan}} {{percent:>3}}%  {{rate}} {unit}/s  {{eta}} left"),
        None => format!("{{spinner}} {{human_pos}} {unit}  {{rate}} {unit}/s  {{msg}}"),
    };
    shown(console, length, &template)
}

pub fn spinner(console: &Console) -> ProgressBar {
    shown(console, None, "{spinner} {elapsed}  {wide_msg}")
}

pub fn per_second(rate: f64) -> String {
    match rate {
        1e9.. => format!("{} billion", decimal(rate / 1e9, 2)),
        1e6.. => format!("{} million", decimal(rate / 1e6, 1)),
        _ => commas(rate as u64),
    }
}

pub fn duration(elapsed: Duration) -> String {
    match elapsed.as_secs_f64() {
        seconds @ ..1.0 => format!("{:.1} ms", seconds * 1e3),
        seconds => format!("{seconds:.1} s"),
    }
}
