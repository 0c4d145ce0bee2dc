//! Runs `sim compare`, which sets boards side by side.

use super::command_line::CommandLine;
use super::console::Console;
use super::options::{Quantiles, Simulating, Timing};
use super::output::Output;
use super::{board, progress, warnings};
use rayon::prelude::*;
use snakesim::report::{comparison, phrases};
use snakesim::store::Origin;
use snakesim::text::{first_few, join, shorten};
use snakesim::{Compared, Draft, Error, RaceSpec, Result, Sampling, Sweep};
use std::path::{Path, PathBuf};
use std::time::Instant;

/// Set boards, or variations of their rules, side by side
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sim compare classic four-and-four
  sim compare classic --vary sides=2..20 --exact
  sim compare classic --vary players=2..4 --vary overshoot=stay,bounce,win
  sim compare classic --games 10 --vary seed=1..30
  sim compare classic --vary at.2=0..20 --exact
  sim compare classic --vary again_on=none,6,6+ladder")]
pub struct Args {
    /// Board files or built-in boards, with a row for each board in a file of several; differences
    /// are from the first
    #[arg(required = true, value_name = "BOARD")]
    boards: Vec<PathBuf>,
    /// A row for each value of a rule, of any flag that changes the board, of sides, count,
    /// combine, seed or games, or of one seat's square such as at.2; repeat it for every
    /// combination
    #[arg(long, value_name = "KEY=VALUES")]
    vary: Vec<String>,
    /// Solve the games instead of playing them
    #[arg(long)]
    exact: bool,
    /// Add the measures of `sim race`, which are simulated even with --exact [default: 100000
    /// games]
    #[arg(long)]
    race: bool,
    #[command(flatten)]
    simulating: Simulating,
    #[command(flatten)]
    timing: Timing,
    #[command(flatten)]
    quantiles: Quantiles,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    flags: board::Flags,
}

pub fn run(args: &Args, console: &Console) -> Result<()> {
    let extras = args.quantiles.extras(args.timing.limit()?)?;
    let sweep = sweep(args)?;
    args.simulating.threads.start()?;
    let mut drafts = Vec::new();
    let mut names = Vec::new();
    for path in &args.boards {
        let (of_file, name) = read_file(path, args, console)?;
        drafts.extend(of_file);
        names.push(name);
    }
    let variants = sweep.variants(&drafts).map_err(of_vary)?;
    drop(drafts);

    if let Some(board) = variants
        .iter()
        .find_map(|variant| variant.game.as_ref().ok())
    {
        args.timing.limit_on(board)?;
    }
    let mut study = console.study().extras(&extras);
    let mut sampling = None;
    if !args.exact {
        let chosen = args.simulating.sampling()?;
        study = study.sampling(chosen);
        sampling = Some(chosen);
    }
    let racing = race_spec(args, sampling)?;
    if let Some(spec) = racing {
        study = study.racing(spec);
    }
    let name = folder_name(args, &names, &sweep);
    let destination =
        args.output
            .open_afresh(&name, comparison::FILE_NAMES, &args.boards, console)?;

    let began = Instant::now();
    let bar = progress::bar(console);
    let rows = study.compare_variants(variants)?;
    drop(bar);
    if let Err(reason) = &rows[0].figures
        && rows.iter().all(|row| row.figures.is_err())
    {
        return Err(Error::refused(
            format!("no row can be played; for the first, {reason}"),
            "mend that, or try with or without --exact",
        ));
    }

    console.show(
        args.output.json,
        || comparison::document(&rows, sampling),
        || comparison::summary(&rows, sampling),
    );
    if destination.takes_files() {
        let files = comparison::files(&rows, sampling, &command(args, sampling, racing));
        destination.publish(files, &origin(&rows))?;
        for note in comparison::notes_on_files(&rows) {
            console.note(&note);
        }
    }
    warn_of_too_few_games(&rows, console);
    console.status(&format!(
        "Compared in {}.",
        progress::duration(began.elapsed())
    ));
    Ok(())
}

fn origin(rows: &[Compared]) -> Origin {
    let mut origin = Origin::default();
    for row in rows {
        let Ok(figures) = &row.figures else { continue };
        origin.add_figures(figures);
        if let Some(race) = &row.race {
            origin.add(race.games, figures.rolls.per_game);
        }
    }
    origin
}

fn race_spec(args: &Args, sampling: Option<Sampling>) -> Result<Option<RaceSpec>> {
    if !args.race {
        return Ok(None);
    }
    let seed = match sampling {
        Some(sampling) => sampling.seed,
        None => args.simulating.seed.or_drawn()?,
    };
    let games = args.simulating.games.unwrap_or(RaceSpec::USUAL_GAMES);
    Ok(Some(RaceSpec::new(games, seed)))
}

fn of_vary(error: Error) -> Error {
    error.within("--vary")
}

fn sweep(args: &Args) -> Result<Sweep> {
    let sweep = Sweep::new(&args.vary).map_err(of_vary)?;
    if args.exact
        && let Some(key) = sweep.keys().find(|key| ["seed", "games"].contains(key))
    {
        return Err(Error::refused(
            format!("an exact solution has no {key} to vary"),
            "leave out --exact",
        ));
    }
    Ok(sweep)
}

/// The boards of one file with the flags applied and their warnings shown, and a name for the file.
fn read_file(path: &Path, args: &Args, console: &Console) -> Result<(Vec<Draft>, String)> {
    // A spinner would get in the way of a board that is being typed.
    let mut spinner = None;
    if path.is_file() {
        spinner = Some(progress::bar(console).with_message("reading"));
    }
    let mut drafts = console.open(path, args.flags.read_as)?;
    drop(spinner);
    if args.flags.board.is_some() && (drafts.len() > 1 || args.boards.len() == 1) {
        drafts = vec![args.flags.pick(drafts)?];
    }
    let mut name = String::new();
    for draft in &mut drafts {
        name = args.flags.apply(draft)?;
    }
    if drafts.len() > 1 {
        name = path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into();
    }
    warnings::show_reading(&drafts, console);

    let check = |draft| match Draft::game(draft) {
        Ok(game) => Ok((draft, warnings::of_game(draft, &game))),
        // A faulty board among several keeps its row. A lone one is refused, unless it was read and
        // `--vary` may yet mend it, as with another size or die.
        Err(error) if drafts.len() == 1 && (args.vary.is_empty() || !draft.is_read()) => Err(error),
        Err(_) => Ok((draft, Vec::new())),
    };
    let warnings: Vec<_> = drafts.par_iter().map(check).collect::<Result<_>>()?;
    warnings::show(&warnings, console);
    Ok((drafts, name))
}

fn folder_name(args: &Args, boards: &[String], sweep: &Sweep) -> String {
    let mut name = format!("compare-{}", join(boards.iter().take(4), "-vs-"));
    for key in sweep.keys() {
        name += &format!("-by-{}", key.replace('_', "-"));
    }
    if args.exact {
        name += "-exact";
    }
    if args.race {
        name += "-race";
    }
    name
}

fn has_too_few_games(row: &Compared) -> bool {
    row.measured().is_some_and(|figures| figures.too_few_games)
}

fn warn_of_too_few_games(rows: &[Compared], console: &Console) {
    let doubtful = rows.iter().filter(|row| has_too_few_games(row));
    if let Some(labels) = first_few(doubtful.map(|row| shorten(row.label(), 40))) {
        console.warn(&format!(
            "{labels}: {}; play more, or use --exact",
            phrases::TOO_FEW_GAMES
        ));
    }
}

fn command(args: &Args, sampling: Option<Sampling>, racing: Option<RaceSpec>) -> String {
    let mut command = CommandLine::new("compare");
    for path in &args.boards {
        command = command.board(path);
    }
    for text in &args.vary {
        command = command.flag("--vary", Some(text));
    }
    command = command
        .board_flags(&args.flags)
        .switch("--exact", args.exact);
    command = match racing {
        // The two numbers of games have different defaults, so only one that was given is repeated.
        Some(spec) => command
            .word("--race")
            .flag("--games", args.simulating.games)
            .flag("--seed", Some(spec.seed)),
        None => command.sampling(sampling),
    };
    command
        .timing(&args.timing)
        .quantiles(&args.quantiles)
        .to_string()
}
