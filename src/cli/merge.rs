//! Runs `sim merge`, which adds up stored runs.

use super::command_line::CommandLine;
use super::console::Console;
use super::merge_sources::{Sources, add_up};
use super::options::{Quantiles, Timing};
use super::output::{self, Output};
use snakesim::report;
use snakesim::store::{Durability, Origin, RUN, read_run};
use snakesim::text::join;
use snakesim::{Error, Part, Result, Run, numbers};
use std::path::PathBuf;
use std::time::Duration;

/// Add shards together, or pool runs of one game with different seeds
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sim merge shards/* --out results/whole")]
pub struct Args {
    /// The folders of the runs, their run.json files, or one folder that holds such folders
    #[arg(required = true, value_name = "DIR")]
    runs: Vec<PathBuf>,
    /// Refuse to write a result if any of its games are missing
    #[arg(long)]
    require_complete: bool,
    /// How long a turn of one roll takes, to give minutes [default: as in the first run]
    #[arg(long, visible_alias = "seconds-per-roll", value_name = "S", value_parser = seconds)]
    #[arg(allow_negative_numbers = true)]
    seconds_per_turn: Option<Duration>,
    #[command(flatten)]
    timing: Timing,
    #[command(flatten)]
    quantiles: Quantiles,
    #[command(flatten)]
    output: Output,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    numbers::seconds(text).ok_or("give a number of seconds above 0")
}

pub fn run(args: &Args, console: &Console) -> Result<()> {
    let sources = Sources::find(&args.runs, args.output.out.as_deref(), console)?;
    let mut run = add_up(&sources.files)?;
    if let Some(time) = args.seconds_per_turn {
        run.set_seconds_per_turn(time);
    }
    let extras = args
        .quantiles
        .extras(args.timing.limit_on(run.game().board())?)?;
    let lacking = run.unshard();
    if args.require_complete && !lacking.is_empty() {
        return Err(Error::refused(
            join(lacking, "; "),
            "play those shards, and merge again",
        ));
    }
    let name = format!("{}-merged", run.game().board().name);
    let file_names = report::game::file_names(run.game());
    let destination = args
        .output
        .open(&name, &file_names, &sources.to_keep, console)?;
    let is_held = |path: &PathBuf| read_run(path).is_ok_and(|there| run.supersedes(&there));
    if let Some(folder) = &destination.folder {
        args.output
            .may_discard(folder.unfinished_runs().filter(|path| !is_held(path)))?;
    }
    for lack in lacking.iter() {
        console.warn(&format!("the result is incomplete: {lack}"));
    }

    let report = output::report_of(&run, &extras, console);
    console.monitor.check()?;
    args.output.print(&report, console);
    let Some(folder) = &destination.folder else {
        return Ok(());
    };
    if !run.is_complete() && folder.has_finished_report() {
        let there = folder.path.display();
        let (saved, moved) = folder.save(&run)?;
        console.say(&format!(
            "The finished report in {there} stays as it is. These games are in {}.",
            saved.display()
        ));
        output::tell_of_move(moved, console);
        return Ok(());
    }
    let mut origin = Origin::of_run(&run);
    origin.merged_from = sources.seen_from(&folder.path).unwrap_or_default();
    destination.publish_as(
        report::game::files(&report, &command(args, &run)),
        &origin,
        Durability::Synced,
        &console.monitor,
    )
}

/// Commands that give the merged figures again, for a reader who lacks the shards.
fn command(args: &Args, run: &Run) -> String {
    let merge = CommandLine::new("merge")
        .timing(&args.timing)
        .quantiles(&args.quantiles);
    if run.parts().iter().any(Part::is_from_earlier_version) {
        // This version may play those seeds differently, so only the stored counts will do.
        return merge.word(RUN).to_string();
    }
    let mut runs = Vec::new();
    for part in run.parts() {
        runs.push(
            CommandLine::new("run")
                .word("board.toml")
                .flag("--games", Some(part.games))
                .flag("--seed", Some(part.seed))
                .flag("--out", Some(format!("seed-{}", part.seed))),
        );
    }
    format!(
        "{} && {merge} seed-*  # board.toml is the file below",
        join(runs, " && ")
    )
}
