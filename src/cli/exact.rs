//! `sim exact`

use super::console::Console;
use super::options::Timing;
use super::output::{self, Output};
use super::{board, progress};
use crate::error::Result;
use crate::exact::{self, Budget, Request};
use crate::report::bundle;
use crate::report::files::Kind;
use crate::report::{Report, csv};
use crate::study::squares::quick_visits;
use std::path::PathBuf;
use std::time::Instant;

/// The same figures without sampling, from the game's Markov chain
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  sim exact classic --fraction --matrix\n  sim exact classic --players 4 --add-jump 79:81"
)]
pub struct Args {
    /// A board file, - for standard input, or a built-in board such as classic
    board: PathBuf,
    /// Also give the mean, and any matrix, as ratios of integers
    #[arg(long)]
    fraction: bool,
    /// Also write matrix.csv and matrix-grid.csv: the chance of each step that one token can make
    /// in a turn
    #[arg(long)]
    matrix: bool,
    #[command(flatten)]
    timing: Timing,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    flags: board::Flags,
}

pub fn run(args: &Args, console: &Console) -> Result<()> {
    let (game, name) = args.flags.game(&args.board, true, console)?;
    let monitor = &console.monitor;
    let clock = args.timing.clock()?;
    let kind = Kind::Exact {
        game: &game,
        matrix: args.matrix,
    };
    let destination = args
        .output
        .open_afresh(&format!("{name}-exact"), kind, console)?;

    let began = Instant::now();
    let spinner = progress::bar(console).with_message("solving");
    let fraction = args
        .fraction
        .then(|| exact::mean_fraction(&game, monitor))
        .transpose()?;
    let figures = exact::solve_as(
        &game,
        Request {
            within: clock.within,
            ..Request::new(Budget::new(Budget::AMPLE, monitor))
        },
    )?;
    let matrix = args
        .matrix
        .then(|| exact::matrix(&game, args.fraction, Budget::new(Budget::AMPLE, monitor)))
        .transpose()?;
    let route = exact::squares::shortest_game(&game, Budget::new(Budget::AMPLE, monitor))?;
    let elapsed = began.elapsed();
    drop(spinner);
    if figures.turns.mean.is_some() && figures.distribution.is_empty() {
        console.note("the distribution is too long to list, so turns.csv has no rows");
    }
    if figures.turns.mean.is_some() && figures.turns.p99.is_none() {
        console.note("some quantiles lie too far out to find, and are left empty");
    }

    if matrix
        .as_ref()
        .is_some_and(|matrix| matrix.states.len() > csv::MOST_GRID_STATES)
    {
        console.note("the matrix has over 1,000 rows, so it is not also written as a grid");
    }
    let fraction =
        fraction.map(|mean| mean.map(|mean| format!("{}/{}", mean.numer(), mean.denom())));
    let report = Report {
        fraction,
        route,
        visits: quick_visits(&game),
        ..Report::solved(&game, figures, clock)
    };
    let switches = [("--fraction", args.fraction), ("--matrix", args.matrix)]
        .into_iter()
        .filter(|switch| switch.1)
        .map(|switch| switch.0.into());
    let words = [
        vec!["exact".into(), output::portable(&args.board)],
        args.flags.words(),
        switches.collect(),
        args.timing.words(),
    ];
    args.output.print(&report, console);
    let mut files = bundle::of_game(&report, &output::command(words.concat()));
    files.extend(matrix.iter().flat_map(csv::of_matrix));
    destination.publish(files)?;
    console.status(&format!("Solved in {}.", progress::duration(elapsed)));
    Ok(())
}
