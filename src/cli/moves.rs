//! Runs `sim move`, which prints where a roll takes a token.

use super::board;
use super::console::Console;
use snakesim::report::{moves, to_json};
use snakesim::{Destination, Result};
use std::path::PathBuf;

/// Print where one roll takes a token
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  sim move classic --from 4 --roll 5\n  sim move classic --all > \
     moves.csv"
)]
pub struct Args {
    /// A board file, - for standard input, or a built-in board such as classic
    board: PathBuf,
    /// The square that the token is on
    #[arg(long, value_name = "P", required_unless_present = "all")]
    from: Option<u32>,
    /// The roll's value, or its dice as 3+3; with an x after it, it fails every chance
    #[arg(
        long,
        value_name = "R",
        allow_negative_numbers = true,
        required_unless_present = "all"
    )]
    roll: Option<String>,
    /// Print every square and roll as CSV, with the choices of best play
    #[arg(long, conflicts_with_all = ["from", "roll"])]
    all: bool,
    /// Print JSON instead
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: board::Flags,
}

pub fn run(args: &Args, console: &Console) -> Result<()> {
    let (game, _) = args.flags.game_to_show(&args.board, console)?;
    if let (Some(from), Some(roll)) = (args.from, &args.roll) {
        let moved = Destination::new(&game, from, roll)?;
        console.print(&if args.json {
            to_json(&moved)
        } else {
            format!("{}\n", moved.to)
        });
    } else if args.json {
        console.stream(|out| moves::write_moves(&game, out));
    } else {
        console.stream(|out| moves::moves_csv(&game).write_to(out));
    }
    Ok(())
}
