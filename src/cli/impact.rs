//! `sim impact`

use super::console::Console;
use super::options::{Simulating, sampling_words};
use super::output::{self, Output};
use super::{board, progress};
use crate::error::Result;
use crate::report::files::Kind;
use crate::report::{bundle, json, terminal};
use crate::simulate::Stream;
use crate::study::impact::impact;
use std::path::PathBuf;
use std::time::Instant;

/// How often each snake and ladder is met, and what removing it changes
///
/// The figures are exact unless the game is too large to solve; only then are games played.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  sim impact classic\n  sim impact classic --add-jump 79:81 --players 4")]
pub struct Args {
    /// A board file, - for standard input, or a built-in board such as classic
    board: PathBuf,
    #[command(flatten)]
    simulating: Simulating,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    flags: board::Flags,
}

pub fn run(args: &Args, console: &Console) -> Result<()> {
    let (game, name) = args.flags.game(&args.board, true, console)?;
    let sampling = args.simulating.sampling(Stream::differ_for(&game))?;
    args.simulating.threads.start()?;
    let destination = args.output.open_afresh(&format!("{name}-impact"), Kind::Impact, console)?;
    let (began, bar) = (Instant::now(), progress::bar(console));
    let impact = impact(&game, sampling, &console.monitor)?;
    drop(bar);

    console.print(&if args.output.json {
        json::impact(&game, &impact)
    } else {
        terminal::studies::impact(&game, &impact)
    });
    let words = [
        vec!["impact".into(), output::portable(&args.board)],
        args.flags.words(),
        impact.sampling.map(sampling_words).unwrap_or_default(),
    ];
    destination.publish(bundle::of_impact(&game, &impact, &output::command(words.concat())))?;
    args.simulating.offer_stream_2(impact.sampling.map(|_| &game), began.elapsed(), console);
    console.status(&format!("Measured in {}.", progress::duration(began.elapsed())));
    Ok(())
}
