//! The benchmarks. docs/internals.md has the method.
//!
//! - `cargo bench` times the kernels and the solver, and ends with a short table.
//! - `cargo bench -- ratios [WORDS]` gives every ratio, or those of the games so named.
//! - `cargo bench -- check [WORDS]` does the same, and fails if a ratio is under its floor.

mod baselines;
mod floors;
mod games;
mod kernels;
mod measure;
mod others;
mod times;

use floors::Floors;
use std::process::ExitCode;

/// The games of the short table.
const EVERYDAY_GAMES: [&str; 7] = [
    "classic",
    "two dice",
    "again on 6",
    "4 players",
    "4 players, bump",
    "classroom",
    "400 squares",
];

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let mut words: Vec<&str> = arguments.iter().map(String::as_str).collect();
    // Without `--bench`, this is `cargo test` trying each benchmark once.
    let is_bench = words.contains(&"--bench");
    words.retain(|&word| word != "--bench");

    let outcome = match &words[..] {
        ["ratios", names @ ..] => ratios(names, Floors::ignored()),
        ["check", names @ ..] => ratios(names, Floors::checked()),
        [] if is_bench => everyday(),
        _ => filtered_times(&words),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}

fn everyday() -> Result<(), String> {
    times::run();
    let mut cases = games::cases();
    cases.retain(|case| EVERYDAY_GAMES.contains(&case.name.as_str()));
    kernels::measure(&cases).print_speeds();
    Ok(())
}

/// Criterion's benchmarks alone. It reads the filter and its own flags from the command line.
fn filtered_times(words: &[&str]) -> Result<(), String> {
    let any_ran = times::run();
    if any_ran || words.contains(&"--list") {
        return Ok(());
    }
    Err(format!(
        "no benchmark matches {}; `cargo bench -- --list` names them",
        words.join(" ")
    ))
}

fn ratios(names: &[&str], mut floors: Floors) -> Result<(), String> {
    let mut cases = games::cases();
    for name in names {
        if !cases.iter().any(|case| case.name.contains(name)) {
            return Err(format!(
                "no game has \"{name}\" in its name; benches/speed/floors.csv lists them"
            ));
        }
    }
    if !names.is_empty() {
        cases.retain(|case| names.iter().any(|name| case.name.contains(name)));
    }
    kernels::measure(&cases).print_ratios(&mut floors);
    if names.is_empty() {
        others::print_ratios(&mut floors);
    }
    floors.verdict()
}
