//! Shows a progress bar, on a terminal only.

use super::console::Console;
use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};
use snakesim::Progress;
use snakesim::text::{commas, count, decimal};
use std::fmt::Write;
use std::io::IsTerminal;
use std::time::Duration;

const WIDTH: usize = 24;

/// Shows what the console's monitor sees, and any message given to it. It clears itself when
/// dropped.
pub fn bar(console: &Console) -> ProgressBar {
    if console.quiet || !std::io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let monitor = console.monitor.clone();
    let show = move |state: &ProgressState, out: &mut dyn Write| {
        out.write_str(&line(monitor.progress(), state.elapsed()))
            .unwrap_or(())
    };
    let style = ProgressStyle::with_template("{spinner} {progress}  {wide_msg}");
    let style = style
        .unwrap_or_else(|_| ProgressStyle::default_spinner())
        .with_key("progress", show);
    let bar = ProgressBar::new_spinner()
        .with_style(style)
        .with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(200));
    bar
}

/// The text of the bar. It counts games where they are quick and rolls where they are slow, so that
/// the user always sees something move.
pub fn line(progress: Progress, elapsed: Duration) -> String {
    let Progress {
        games,
        rolls,
        rows,
        share,
        ..
    } = progress;
    let seconds = elapsed.as_secs_f64();
    let mut parts = Vec::new();
    if let Some(share) = share {
        let done = (share * WIDTH as f64) as usize;
        parts.push(format!(
            "{}{} {:.1}%",
            "█".repeat(done),
            "░".repeat(WIDTH - done),
            100.0 * share
        ));
    }
    if games >= 1000 {
        parts.push(format!("{} games/s", rounded(games as f64 / seconds)));
    } else if rolls > 0 {
        let games = count(games, "game");
        parts.push(format!("{games}, {} rolls", rounded(rolls as f64)));
    } else if rows > 0 {
        parts.push(count(rows, "row"));
    }
    parts.push(match share {
        Some(share) if share > 0.0 => format!("{} left", roughly(seconds * (1.0 - share) / share)),
        _ => roughly(seconds),
    });
    parts.join("  ")
}

fn roughly(seconds: f64) -> String {
    match seconds {
        ..100.0 => format!("{seconds:.0} s"),
        ..6000.0 => format!("{:.0} min", seconds / 60.0),
        ..172_800.0 => format!("{:.1} h", seconds / 3600.0),
        _ => format!("{} days", commas((seconds / 86_400.0) as u64)),
    }
}

/// A large number in few digits.
pub fn rounded(number: f64) -> String {
    match number {
        1e9.. => format!("{} billion", decimal(number / 1e9, 2)),
        1e6.. => format!("{} million", decimal(number / 1e6, 1)),
        _ => commas(number as u64),
    }
}

pub fn duration(elapsed: Duration) -> String {
    match elapsed.as_secs_f64() {
        seconds @ ..1.0 => format!("{:.1} ms", seconds * 1e3),
        seconds => format!("{seconds:.1} s"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slow_work_shows_its_rolls_and_guesses_no_time_left() {
        let shown = |games, rolls, share| {
            let mut progress = snakesim::Monitor::new().progress();
            progress.games = games;
            progress.rolls = rolls;
            progress.share = share;
            let text = line(progress, Duration::from_secs(10));
            text.trim_start_matches(['█', '░', ' ']).to_owned()
        };
        assert_eq!(
            shown(0, 52_000_000, Some(0.0)),
            "0.0%  0 games, 52.0 million rolls  10 s"
        );
        assert_eq!(
            shown(40_000_000, 1, Some(0.002)),
            "0.2%  4.0 million games/s  83 min left"
        );
        assert_eq!(shown(0, 0, None), "10 s");
    }
}
