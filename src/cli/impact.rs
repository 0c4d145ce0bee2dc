//! Runs `sim impact`, which shows what each jump does.

use super::command_line::CommandLine;
use super::console::Console;
use super::options::Simulating;
use super::output::Output;
use super::{board, progress};
use snakesim::store::Origin;
use snakesim::{Game, Result, report};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Instant;

/// How often each snake and ladder is met, and what removing it changes
///
/// The figures are exact where that is quick, or quicker than playing the games.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  sim impact classic\n  sim impact classic --add-jump 79:81 \
     --players 4\n  sim impact classic --candidates"
)]
pub struct Args {
    /// A board file, - for standard input, or a built-in board such as classic
    board: PathBuf,
    /// Rank every snake or ladder that could be added instead, exactly
    #[arg(long)]
    candidates: bool,
    /// Only the candidates that start on these squares
    #[arg(long, value_name = "A..B", requires = "candidates", value_parser = range)]
    from: Option<RangeInclusive<u32>>,
    /// Only the candidates that end on these squares
    #[arg(long, value_name = "A..B", requires = "candidates", value_parser = range)]
    to: Option<RangeInclusive<u32>>,
    #[command(flatten)]
    simulating: Simulating,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    flags: board::Flags,
}

pub fn run(args: &Args, console: &Console) -> Result<()> {
    let (game, name) = args.flags.game(&args.board, console)?;
    args.simulating.threads.start()?;
    if args.candidates {
        return rank_candidates(args, &game, &name, console);
    }
    let sampling = args.simulating.sampling()?;
    let destination = args.output.open_afresh(
        &format!("{name}-impact"),
        report::impact::FILE_NAMES,
        &[&args.board],
        console,
    )?;

    let began = Instant::now();
    let bar = progress::bar(console);
    let impact = console.study().sampling(sampling).impact(&game)?;
    drop(bar);

    console.show(
        args.output.json,
        || report::impact::document(&game, &impact),
        || report::impact::summary(&game, &impact),
    );
    let command = CommandLine::new("impact")
        .board(&args.board)
        .board_flags(&args.flags)
        .sampling(impact.sampling);
    // The game was played once whole, and once without each jump.
    let mut origin = Origin::default();
    for _ in 0..=impact.rows.len() {
        origin.add_figures(&impact.figures);
    }
    let files = report::impact::files(&game, &impact, &command.to_string());
    destination.publish(files, &origin)?;
    console.status(&format!(
        "Measured in {}.",
        progress::duration(began.elapsed())
    ));
    Ok(())
}

fn range(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match (first.parse(), last.parse()) {
        (Ok(first), Ok(last)) => Ok(first..=last),
        _ => Err("give a square, or a range such as 40..60"),
    }
}

fn range_text(range: &RangeInclusive<u32>) -> String {
    format!("{}..{}", range.start(), range.end())
}

fn rank_candidates(args: &Args, game: &Game, name: &str, console: &Console) -> Result<()> {
    let destination = args.output.open_afresh(
        &format!("{name}-candidates"),
        report::candidates::FILE_NAMES,
        &[&args.board],
        console,
    )?;

    let began = Instant::now();
    let bar = progress::bar(console);
    let from = args.from.clone().unwrap_or(0..=u32::MAX);
    let to = args.to.clone().unwrap_or(0..=u32::MAX);
    let candidates = console.study().rank_candidates(game, from, to)?;
    drop(bar);

    console.show(
        args.output.json,
        || report::candidates::document(game, &candidates),
        || report::candidates::summary(game, &candidates),
    );
    let command = CommandLine::new("impact")
        .board(&args.board)
        .word("--candidates")
        .flag("--from", args.from.as_ref().map(range_text))
        .flag("--to", args.to.as_ref().map(range_text))
        .board_flags(&args.flags);
    let files = report::candidates::files(game, &candidates, &command.to_string());
    destination.publish(files, &Origin::default())?;
    console.status(&format!(
        "Solved in {}.",
        progress::duration(began.elapsed())
    ));
    Ok(())
}
