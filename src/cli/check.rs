//! Runs `sim check`, which lists a board's problems or prints it as TOML.

use super::board;
use super::console::Console;
use snakesim::Result;
use snakesim::report::{board_file, to_json};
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
    let (game, _) = args.flags.game_to_show(&args.board, console)?;
    console.print(&if args.json {
        to_json(game.board())
    } else {
        board_file::to_toml(game.board())
    });
    Ok(())
}
