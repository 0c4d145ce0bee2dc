//! Runs `sim exact`, which solves a board.

use super::command_line::CommandLine;
use super::console::Console;
use super::options::{Quantiles, Timing};
use super::output::Output;
use super::{board, progress};
use snakesim::front_end;
use snakesim::report::{self, Report};
use snakesim::store::Origin;
use snakesim::{Figures, Matrix, Result};
use std::path::PathBuf;
use std::time::Instant;

/// Solve a board without sampling, from its Markov chain
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  sim exact classic --fraction --matrix\n  sim exact classic \
     --players 4 --add-jump 79:81"
)]
pub struct Args {
    /// A board file, - for standard input, or a built-in board such as classic
    board: PathBuf,
    /// Also give the mean, and any matrix, as ratios of integers
    #[arg(long)]
    fraction: bool,
    /// Also write matrix.csv and matrix-grid.csv: the chance of each step that one token can make
    /// in a turn
    #[arg(long, conflicts_with = "no_files")]
    matrix: bool,
    #[command(flatten)]
    timing: Timing,
    #[command(flatten)]
    quantiles: Quantiles,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    flags: board::Flags,
}

pub fn run(args: &Args, console: &Console) -> Result<()> {
    let (game, name) = args.flags.game(&args.board, console)?;
    let extras = args.quantiles.extras(args.timing.limit_on(game.board())?)?;
    let mut file_names = report::game::file_names(&game);
    if args.matrix {
        file_names.extend(["matrix.csv", "matrix-grid.csv"]);
    }
    let destination = args.output.open_afresh(
        &format!("{name}-exact"),
        &file_names,
        &[&args.board],
        console,
    )?;

    let began = Instant::now();
    let spinner = progress::bar(console).with_message("solving");

    let study = console.study().extras(&extras);
    let fraction = if args.fraction {
        Some(study.mean_fraction(&game)?)
    } else {
        None
    };
    let mut report = Report::solved(&game, study.solve(&game)?);
    let matrix = if args.matrix {
        Some(study.matrix(&game, args.fraction)?)
    } else {
        None
    };
    report.fraction = fraction;
    report.route = study.shortest_game(&game)?;
    let elapsed = began.elapsed();
    drop(spinner);

    note_what_is_left_out(&report.figures, matrix.as_ref(), console);
    report.visits = front_end::quick_visits(&game);
    args.output.print(&report, console);

    let command = CommandLine::new("exact")
        .board(&args.board)
        .board_flags(&args.flags)
        .switch("--fraction", args.fraction)
        .switch("--matrix", args.matrix)
        .timing(&args.timing)
        .quantiles(&args.quantiles);
    let mut files = report::game::files(&report, &command.to_string());
    files.extend(matrix.iter().flat_map(report::game::matrix_files));
    destination.publish(files, &Origin::default())?;
    console.status(&format!("Solved in {}.", progress::duration(elapsed)));
    Ok(())
}

fn note_what_is_left_out(figures: &Figures, matrix: Option<&Matrix>, console: &Console) {
    if figures.turns.mean.is_some() && figures.distribution.is_empty() {
        console.note("the distribution is too long to list, so turns.csv has no rows");
    }
    if figures.turns.mean.is_some() && figures.turns.p99.is_none() {
        console.note("some quantiles lie too far out to find, and are left empty");
    }
    if matrix.is_some_and(|matrix| matrix.states.len() > report::game::MOST_GRID_STATES) {
        console.note("the matrix has over 1,000 rows, so it is not also written as a grid");
    }
}
