//! `sim play`

use super::board;
use super::console::Console;
use super::options::Seed;
use crate::error::{Error, Result};
use crate::game::Game;
use crate::input;
use crate::report::terminal::{heading, tokens};
use crate::report::{json, story};
use crate::study::play::{Play, Rolls};
use crate::text::count;
use std::path::{Path, PathBuf};

/// A document is made in memory, so it cannot be as long as a story.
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
    /// The rolls to play, in order, or - to read them; several dice are written 3+3, and 3x fails
    /// every chance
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
    let (mut game, _) = args.flags.game(&args.board, false, console)?;
    let seed = args
        .rolls
        .is_none()
        .then(|| args.seed.or_drawn())
        .transpose()?;
    let mut rolls = match args.rolls.as_deref() {
        Some("-") => Rolls::given(&game, &input::read_text(Path::new("-"))?),
        Some(given) => Rolls::given(&game, given),
        None => Ok(Rolls::drawn(&game, seed.unwrap_or(0))),
    }
    .map_err(|problem| problem.within("--rolls"))?;

    let mut opening = heading(
        game.board(),
        &seed.map_or("given rolls".into(), |seed| format!("seed {seed}")),
    ) + "\n";
    if args.roll_for_order && game.seats() > 1 {
        let (rounds, first) = rolls.for_the_order(&game);
        opening += &story::order(&rounds, first, &|seat| tokens::name(&game, seat));
        let mut board = game.board().clone();
        board.players.rotate_left(first.unwrap_or(0));
        game = Game::allowing_trapped_start(board)?;
    }
    let mut play = Play::new(&game, rolls);
    if args.json {
        let mut moves = Vec::new();
        while moves.len() < MOST_MOVES_IN_JSON
            && let Some(latest) = play.next()
        {
            moves.push(latest);
            play.refuse_if_endless(moves.len() as u64)?;
        }
        if moves.len() == MOST_MOVES_IN_JSON {
            return Err(Error::refused(
                "the game has a million moves or more",
                "leave out --json, or set --max-turns",
            ));
        }
        console.print(&json::play(&play, &moves, seed));
    } else {
        console.print(&opening);
        narrate(&mut play, args.interactive, console)?;
    }
    if let (None, left @ 1..) = (play.to_move(), play.rolls.given.len()) {
        console.note(&format!(
            "the game ended with {} unused",
            count(left as u64, "roll")
        ));
    }
    Ok(())
}

fn narrate(play: &mut Play, is_interactive: bool, console: &Console) -> Result<()> {
    let game = play.state.game;
    let name = |seat| tokens::name(game, seat);
    let mut stopped = "Out of rolls";
    for moves in 0.. {
        let Some(seat) = play.to_move().filter(|_| console.is_open()) else {
            break;
        };
        play.refuse_if_endless(moves)?;
        if is_interactive && play.state.token().misses() == 0 && play.rolls.has_more() {
            console.print(&format!(
                "{}{} to roll: press Enter, or q to stop. ",
                tokens::board(game, &play.state),
                name(seat - 1)
            ));
            let key = std::io::stdin().lines().next().and_then(Result::ok);
            console.print("\n");
            if key.is_none_or(|key| key.trim().to_lowercase().starts_with('q')) {
                stopped = "Stopped";
                break;
            }
        }
        let Some(latest) = play.next() else { break };
        console.print(&story::tell(play, &latest, &name));
    }
    if is_interactive && play.to_move().is_none() {
        console.print(&tokens::board(game, &play.state));
    }
    console.print(&story::closing(play, stopped, &name));
    Ok(())
}
