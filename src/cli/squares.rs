//! `sim squares`

use super::console::Console;
use super::options::flag;
use super::output::{self, Output};
use super::{board, progress};
use crate::error::Result;
use crate::numbers::whole;
use crate::report::files::Kind;
use crate::report::{bundle, json, terminal};
use crate::study::squares::{frames, squares};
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
    /// Also give the chance of being on each square after so many turns
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| whole::<u64>(text, "").map_err(|problem| problem.remedy))]
    after: Option<u64>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    flags: board::Flags,
}

pub fn run(args: &Args, console: &Console) -> Result<()> {
    let (game, name) = args.flags.game(&args.board, true, console)?;
    let destination =
        args.output
            .open_afresh(&format!("{name}-squares"), Kind::Squares, console)?;
    let began = Instant::now();
    let spinner = progress::bar(console).with_message("solving");
    let squares = squares(&game, args.after, &console.monitor)?;
    let frames = frames(&game, &squares, &console.monitor);
    let elapsed = began.elapsed();
    drop(spinner);

    console.print(&if args.output.json {
        json::squares(&game, &squares)
    } else {
        terminal::studies::squares(&game, &squares)
    });
    let words = [
        vec!["squares".into(), output::portable(&args.board)],
        args.flags.words(),
        flag("--after", args.after),
    ];
    destination.publish(bundle::of_squares(
        &game,
        &squares,
        &frames,
        &output::command(words.concat()),
    ))?;
    console.status(&format!("Solved in {}.", progress::duration(elapsed)));
    Ok(())
}
