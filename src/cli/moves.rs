//! `sim move`

use super::board;
use super::console::Console;
use crate::error::{Error, Result};
use crate::report::{csv, json};
use crate::study::play::Destination;
use std::path::PathBuf;

/// Print where one roll takes a token
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  sim move classic --from 4 --roll 5\n  sim move classic --all > moves.csv"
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
    /// Print every square and roll as CSV
    #[arg(long, conflicts_with_all = ["from", "roll"])]
    all: bool,
    /// Print JSON instead
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: board::Flags,
}

pub fn run(args: &Args, console: &Console) -> Result<()> {
    let (game, _) = args.flags.game(&args.board, false, console)?;
    let Some((from, roll)) = args.from.zip(args.roll.as_deref()) else {
        console.stream(|out| {
            if args.json {
                json::write_moves(&game, out)
            } else {
                (csv::of_moves(&game).write)(out)
            }
        });
        return Ok(());
    };
    let size = game.board().size;
    if from > size {
        let cause = format!("--from {from} is past the last square");
        return Err(Error::refused(
            cause,
            format!("give a square from 0 to {size}"),
        ));
    }
    let (rolls, luck) = game
        .read_rolls_like(roll)
        .map_err(|problem| problem.within("--roll"))?;
    let moved = Destination::of(&game, from, rolls[0], luck);
    console.print(&if args.json {
        json::to_text(&moved)
    } else {
        format!("{}\n", moved.to)
    });
    Ok(())
}
