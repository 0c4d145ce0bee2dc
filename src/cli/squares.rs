//! Runs `sim squares`, which gives figures for each square.

use super::command_line::CommandLine;
use super::console::Console;
use super::options::turns;
use super::output::Output;
use super::{board, progress};
use snakesim::front_end;
use snakesim::store::Origin;
use snakesim::{Result, report};
use std::path::PathBuf;
use std::time::Instant;

/// Heat maps of the board, and the rolls of a shortest game
///
/// The figures are exact. They follow the first seat's token alone, with no cap on its turns.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  sim squares classic\n  sim squares classic --after 10 --again-on 6"
)]
pub struct Args {
    /// A board file, - for standard input, or a built-in board such as classic
    board: PathBuf,
    /// Also give the chance of being on each square after this number of turns
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = turns)]
    after: Option<u64>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    flags: board::Flags,
}

pub fn run(args: &Args, console: &Console) -> Result<()> {
    let (game, name) = args.flags.game(&args.board, console)?;
    let destination = args.output.open_afresh(
        &format!("{name}-squares"),
        report::squares::FILE_NAMES,
        &[&args.board],
        console,
    )?;

    let began = Instant::now();
    let spinner = progress::bar(console).with_message("solving");
    let squares = console.study().squares(&game, args.after)?;
    let frames = front_end::frames(&game, &squares, &console.monitor);
    let elapsed = began.elapsed();
    drop(spinner);

    console.show(
        args.output.json,
        || report::squares::document(&game, &squares),
        || report::squares::summary(&game, &squares),
    );
    let command = CommandLine::new("squares")
        .board(&args.board)
        .board_flags(&args.flags)
        .flag("--after", args.after);
    let files = report::squares::files(&game, &squares, &frames, &command.to_string());
    destination.publish(files, &Origin::default())?;
    console.status(&format!("Solved in {}.", progress::duration(elapsed)));
    Ok(())
}
