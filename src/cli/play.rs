//! Runs `sim play`, which tells one game roll by roll.

use super::board;
use super::console::Console;
use super::options::Seed;
use snakesim::text::count;
use snakesim::{Error, Game, Move, Play, Result, RollSource, read_text, report};
use std::path::{Path, PathBuf};

/// JSON is made in memory, so it needs a limit. Plain text is printed move by move.
const MOST_MOVES_IN_JSON: usize = 1_000_000;

/// Tell one game, roll by roll
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sim play family --seed 7 --roll-for-order
  sim play classic --players Red,Blue --rolls 3,2,5
  sim play two-dice --rolls 3+3,1+5
  sim play family --interactive")]
pub struct Args {
    /// A board file, - for standard input, or a built-in board such as classic
    board: PathBuf,
    /// The rolls to play, in order, or - to read them; several dice are written 3+3; 3x is a 3
    /// that fails every chance, so a snake or ladder that has a chance is not taken
    #[arg(
        long,
        value_name = "3,2,5",
        conflicts_with = "given",
        allow_hyphen_values = true
    )]
    rolls: Option<String>,
    #[command(flatten)]
    seed: Seed,
    /// Wait for Enter before each roll, and show the board; q ends the game
    #[arg(long, short)]
    interactive: bool,
    /// Let the highest roll start, with play going round from there
    #[arg(long)]
    roll_for_order: bool,
    /// Print one JSON document of the moves instead
    #[arg(long, conflicts_with = "interactive")]
    json: bool,
    #[command(flatten)]
    flags: board::Flags,
}

pub fn run(args: &Args, console: &Console) -> Result<()> {
    let readers = [
        args.interactive,
        args.board == Path::new("-"),
        args.rolls.as_deref() == Some("-"),
    ];
    if readers.into_iter().filter(|&reads| reads).count() > 1 {
        let cause = "only one of the board, --rolls and --interactive can have standard input";
        return Err(Error::refused(
            cause,
            "put the board in a file, and the rolls on the command line",
        ));
    }
    let (mut game, _) = args.flags.game_to_show(&args.board, console)?;
    let (mut rolls, seed) = roll_source(args, &game)?;
    let order = if args.roll_for_order && game.board().players.len() > 1 {
        Some(rolls.roll_for_order(&game))
    } else {
        None
    };
    let opening = report::play::opening(&game, seed, order.as_ref());
    if let Some(order) = order {
        game = order.apply(&game)?;
    }

    let mut play = Play::new(&game, rolls);
    if args.json {
        let moves = all_moves(&mut play)?;
        console.print(&report::play::document(&play, &moves, seed));
    } else {
        console.print(&opening);
        narrate(&mut play, args.interactive, console)?;
    }
    if play.to_move().is_none() && play.unused_rolls() > 0 {
        console.note(&format!(
            "the game ended with {} unused",
            count(play.unused_rolls() as u64, "roll")
        ));
    }
    Ok(())
}

/// The rolls, and their seed unless they were given.
fn roll_source(args: &Args, game: &Game) -> Result<(RollSource, Option<u64>)> {
    let text = match args.rolls.as_deref() {
        Some("-") => read_text(Path::new("-"))?,
        Some(text) => text.into(),
        None => {
            let seed = args.seed.or_drawn()?;
            return Ok((RollSource::drawn(game, seed), Some(seed)));
        }
    };
    let rolls = RollSource::given(game, &text).map_err(|error| error.within("--rolls"))?;
    Ok((rolls, None))
}

fn all_moves(play: &mut Play) -> Result<Vec<Move>> {
    let mut moves = Vec::new();
    while let Some(latest) = play.next() {
        moves.push(latest);
        play.refuse_if_endless(moves.len() as u64)?;
        if moves.len() == MOST_MOVES_IN_JSON {
            return Err(Error::refused(
                "the game has a million moves or more",
                "leave out --json, or set --max-turns",
            ));
        }
    }
    Ok(moves)
}

fn narrate(play: &mut Play, is_interactive: bool, console: &Console) -> Result<()> {
    let mut why_stopped = "Out of rolls";
    let mut moves = 0;
    while console.is_open()
        && let Some(seat) = play.to_move()
    {
        play.refuse_if_endless(moves)?;
        if is_interactive && play.is_to_roll() && !wants_to_roll(play, seat, console) {
            why_stopped = "Stopped";
            break;
        }
        let Some(latest) = play.next() else { break };
        console.print(&report::play::tell(play, &latest));
        moves += 1;
    }
    if is_interactive && play.to_move().is_none() {
        console.print(&report::play::board(play));
    }
    console.print(&report::play::closing(play, why_stopped));
    Ok(())
}

/// Shows the board, and waits for a line.
fn wants_to_roll(play: &Play, seat: usize, console: &Console) -> bool {
    let board = report::play::board(play);
    let name = report::play::player_name(play.game(), seat - 1);
    console.print(&format!(
        "{board}{name} to roll: press Enter, or q to stop. "
    ));
    let line = std::io::stdin().lines().next();
    console.print("\n");
    matches!(line, Some(Ok(line)) if !line.trim().starts_with(['q', 'Q']))
}
