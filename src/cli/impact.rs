//! `sim impact`

use super::console::Console;
use super::options::{Simulating, flag, sampling_words};
use super::output::{self, Output};
use super::{board, progress};
use crate::error::Result;
use crate::game::Game;
use crate::report::files::Kind;
use crate::report::{bundle, json, terminal};
use crate::simulate::Stream;
use crate::study::candidates::candidates;
use crate::study::impact::impact;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Instant;

/// How often each snake and ladder is met, and what removing it changes
///
/// The figures are exact unless the game is too large to solve; only then are games played.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  sim impact classic\n  sim impact classic --add-jump 79:81 --players 4\n  sim impact classic --candidates"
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
    let (game, name) = args.flags.game(&args.board, true, console)?;
    if args.candidates {
        return rank_candidates(args, &game, &name, console);
    }
    let sampling = args.simulating.sampling(Stream::differ_for(&game))?;
    args.simulating.threads.start()?;
    let destination = args
        .output
        .open_afresh(&format!("{name}-impact"), Kind::Impact, console)?;
    let began = Instant::now();
    let bar = progress::bar(console);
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
    destination.publish(bundle::of_impact(
        &game,
        &impact,
        &output::command(words.concat()),
    ))?;
    args.simulating
        .offer_stream_2(impact.sampling.map(|_| &game), began.elapsed(), console);
    console.status(&format!(
        "Measured in {}.",
        progress::duration(began.elapsed())
    ));
    Ok(())
}

fn range(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    first
        .parse()
        .ok()
        .zip(last.parse().ok())
        .map(|(first, last)| first..=last)
        .ok_or("give a square, or a range such as 40..60")
}

fn rank_candidates(args: &Args, game: &Game, name: &str, console: &Console) -> Result<()> {
    args.simulating.threads.start()?;
    let destination =
        args.output
            .open_afresh(&format!("{name}-candidates"), Kind::Impact, console)?;
    let began = Instant::now();
    let bar = progress::bar(console);
    let [from, to] = [&args.from, &args.to].map(|range| range.clone().unwrap_or(0..=u32::MAX));
    let candidates = candidates(game, from, to, &console.monitor)?;
    drop(bar);

    console.print(&if args.output.json {
        json::candidates(game, &candidates)
    } else {
        terminal::studies::candidates(game, &candidates)
    });
    let range = |name, range: &Option<RangeInclusive<u32>>| {
        flag(
            name,
            range
                .as_ref()
                .map(|it| format!("{}..{}", it.start(), it.end())),
        )
    };
    let words = [
        vec![
            "impact".into(),
            output::portable(&args.board),
            "--candidates".into(),
        ],
        range("--from", &args.from),
        range("--to", &args.to),
        args.flags.words(),
    ];
    destination.publish(bundle::of_candidates(
        game,
        &candidates,
        &output::command(words.concat()),
    ))?;
    console.status(&format!(
        "Solved in {}.",
        progress::duration(began.elapsed())
    ));
    Ok(())
}
