//! `sim merge`

use super::command_line::CommandLine;
use super::console::Console;
use super::options::{Quantiles, Timing};
use super::output::{self, Output};
use snakesim::report;
use snakesim::store::{Durability, Folder, Kind, RUN, UNFINISHED, read_run};
use snakesim::text::{first_few, join};
use snakesim::{Error, Part, Result, Run, numbers};
use std::path::{Path, PathBuf};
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
    numbers::time(text, 1).ok_or("give a number of seconds above 0")
}

pub fn run(args: &Args, console: &Console) -> Result<()> {
    let mut paths = Vec::new();
    for path in &args.runs {
        paths.extend(runs_at(path, console)?);
    }
    let mut run = read(&paths[0], console)?;
    for path in &paths[1..] {
        run.add(read(path, console)?)
            .map_err(|error| error.within(path))?;
    }
    if let Some(time) = args.seconds_per_turn {
        run.set_seconds_per_turn(time);
    }
    let extras = args
        .quantiles
        .extras(args.timing.within_on(run.game().board())?)?;
    let lacking = run.unshard();
    if args.require_complete && !lacking.is_empty() {
        return Err(Error::refused(
            join(lacking, "; "),
            "play those shards, and merge again",
        ));
    }
    let name = format!("{}-merged", run.game().board().name);
    let destination = args.output.open(&name, Kind::Run(run.game()), console)?;
    let folder = &destination.folder;
    let is_held = |path: &PathBuf| read_run(path).is_ok_and(|there| run.holds(&there));
    args.output
        .may_discard(folder.unfinished_runs().filter(|path| !is_held(path)))?;
    for lack in lacking.iter() {
        console.warn(&format!("the result is incomplete: {lack}"));
    }

    let report = output::report_of(&run, &extras, console);
    console.monitor.check()?;
    args.output.print(&report, console);
    if !run.is_complete() && folder.has_finished_report() {
        let there = folder.path.display();
        let saved = folder.save(&run)?;
        console.say(&format!(
            "The finished report in {there} stays as it is. These games are in {}.",
            saved.display()
        ));
        return Ok(());
    }
    destination.publish_as(
        report::game::files(&report, &command(args, &run)),
        Durability::Synced,
        &console.monitor,
    )
}

/// The runs that a path stands for: its own, or those in the folders inside it.
fn runs_at(path: &Path, console: &Console) -> Result<Vec<PathBuf>> {
    let inner = Folder::runs_within(path);
    if inner.is_empty() {
        return Ok(vec![path.to_owned()]);
    }
    if !Folder::has_run(path) {
        return Ok(inner);
    }

    let own = read(path, console)?;
    let is_held = |folder: &PathBuf| read(folder, console).is_ok_and(|run| own.holds(&run));
    let (held, others): (Vec<_>, Vec<_>) = inner.into_iter().partition(is_held);
    let mut paths = vec![path.to_owned()];
    if !held.is_empty() {
        // Its own run is an earlier merge of the folders inside, and these have been added since.
        paths.extend(others);
    } else if let Some(others) = first_few(others.iter().map(|folder| folder.display())) {
        console.warn(&format!(
            "{} has a run of its own, so the runs inside it are left out: {others}; name those \
             folders to merge them",
            path.display()
        ));
    }
    Ok(paths)
}

fn read(path: &Path, console: &Console) -> Result<Run> {
    let folder = if path.is_dir() {
        path
    } else {
        path.parent().unwrap_or(path)
    };
    output::tell_of(Folder::recover(folder)?, folder, console);
    if !path.is_dir() {
        return read_run(path);
    }
    let run = path.join(RUN);
    let beside = path.join(UNFINISHED);
    if !beside.exists() {
        return read_run(&run);
    }
    // The one beside it is the same run, further on, unless run.json is of a finished report.
    let finished = read_run(&run).ok().filter(Run::is_complete);
    if finished.is_some() {
        console.note(&format!(
            "{} is left out; name that file to merge it",
            beside.display()
        ));
    }
    finished.map_or_else(|| read_run(&beside), Ok)
}

/// Commands that give the same figures without the shards.
fn command(args: &Args, run: &Run) -> String {
    let merge = CommandLine::new("merge")
        .timing(&args.timing)
        .quantiles(&args.quantiles);
    if run.parts().iter().any(Part::is_from_earlier_version) {
        // Only the stored counts are sure to give them.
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
