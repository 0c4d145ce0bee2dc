//! `sim verify`

use super::console::{Console, Status};
use super::options::Threads;
use super::{board, progress};
use crate::error::{Error, Result};
use crate::input::read_lengths;
use crate::report::{json, terminal};
use crate::study::verify::verify;
use std::path::{Path, PathBuf};

/// Test another program's games against the exact distribution, and name its likely slip
///
/// The exit status is 3 if they disagree.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  sim verify classic turns.txt\n  python my_game.py | sim verify my-board.toml -"
)]
pub struct Args {
    /// A board file, - for standard input, or a built-in board such as classic
    board: PathBuf,
    /// The turns to win of one game a line, or a table with a column turns and perhaps one of
    /// counts, games
    file: PathBuf,
    /// Print one JSON document instead
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    flags: board::Flags,
}

pub fn run(args: &Args, console: &Console) -> Result<Status> {
    if args.board == Path::new("-") && args.file == Path::new("-") {
        return Err(Error::refused(
            "the board and the games cannot both be on standard input",
            "put one in a file",
        ));
    }
    let (game, _) = args.flags.game(&args.board, true, console)?;
    let counts = read_lengths(&args.file)?;
    args.threads.start()?;
    let bar = progress::bar(console);
    let verdict = verify(&game, &counts, &console.monitor)?;
    drop(bar);
    console.print(&if args.json {
        json::to_text(&verdict)
    } else {
        terminal::studies::verdict(&game, &verdict)
    });
    Ok(if verdict.agrees {
        Status::Done
    } else {
        Status::Missed
    })
}
