//! Runs `sim verify`, which checks another program's games.

use super::console::{Console, Status};
use super::options::Threads;
use super::{board, progress};
use snakesim::front_end;
use snakesim::report::{self, to_json};
use snakesim::{Error, Game, GameLog, Result};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Test another program's games against the exact distribution, and name its likely mistake
///
/// The exit status is 3 if they disagree.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  sim verify classic turns.txt\n  python my_game.py | sim verify \
     my-board.toml -"
)]
pub struct Args {
    /// A board file, - for standard input, or a built-in board such as classic
    board: PathBuf,
    /// A list of turns to win; a table with a column of turns, and perhaps one of counts; or a log
    /// of moves with the columns from, roll and to
    file: PathBuf,
    /// The column that has the turns: its heading, or its place from 1
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// Exit with status 3 also if the games are too few to test
    #[arg(long)]
    strict: bool,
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
    let (game, _) = args.flags.game(&args.board, console)?;
    let (log, notes) = read_log(args, console)?;
    for note in notes {
        console.note(&format!("{}: {note}", args.file.display()));
    }
    args.threads.start()?;
    let passes = match log {
        GameLog::Turns(counts) => check_turns(args, &game, &counts, console)?,
        GameLog::Moves(moves) => {
            let verdict = console.study().verify_moves(&game, &moves)?;
            console.show(
                args.json,
                || to_json(&verdict),
                || report::verdict::moves_text(&game, &verdict),
            );
            verdict.agrees
        }
    };
    Ok(if passes { Status::Done } else { Status::Missed })
}

fn read_log(args: &Args, console: &Console) -> Result<(GameLog, Vec<String>)> {
    let text = console.read_text(&args.file)?;
    let parsed = match &args.column {
        Some(column) => GameLog::parse_column(&text, column),
        None => GameLog::parse(&text),
    };
    parsed.map_err(|error| error.within(&args.file))
}

/// Prints the verdict as soon as it is known, since the search for mistakes takes longer.
fn check_turns(
    args: &Args,
    game: &Game,
    counts: &BTreeMap<u64, u64>,
    console: &Console,
) -> Result<bool> {
    let bar = progress::bar(console).with_message("solving");
    let mut verdict = front_end::verify_counts(game, counts, &console.monitor)?;
    if !args.json {
        bar.suspend(|| console.print(&report::verdict::verdict_text(game, &verdict)));
    }
    bar.set_message("looking for mistakes");
    front_end::find_mistakes(game, counts, &mut verdict, &console.monitor)?;
    drop(bar);
    console.show(
        args.json,
        || to_json(&verdict),
        || report::verdict::mistakes_text(&verdict),
    );
    Ok(verdict.agrees && (verdict.conclusive || !args.strict))
}
