//! `sim check`

use super::board;
use super::console::Console;
use crate::error::Result;
use crate::report::{board_file, json};
use std::path::PathBuf;

/// List every problem with a board, or print it as clean TOML
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sim check my-board.toml
  sim check spreadsheet.csv > my-board.toml
  sim check classic --players Red,Blue --bump > ours.toml")]
pub struct Args {
    /// A board file, - for standard input, or a built-in board such as classic
    board: PathBuf,
    /// Print the board as JSON instead
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: board::Flags,
}

pub fn run(args: &Args, console: &Console) -> Result<()> {
    let (game, _) = args.flags.game(&args.board, false, console)?;
    console.print(&if args.json {
        json::to_text(game.board())
    } else {
        board_file::to_toml(game.board())
    });
    Ok(())
}
