//! `sim play` and `sim move`

use super::board;
use super::console::Console;
use super::options::Seed;
use crate::error::{Error, Result};
use crate::game::{Game, GameState, MAX_ROLLS, Roll, endless_game};

use crate::report::terminal::{heading, story};
use crate::simulate::Weighted;
use crate::simulate::stream::Generators;
use crate::text::{count, join};
use std::path::{Path, PathBuf};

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
    /// The rolls to play, in order; several dice are written 3+3, and 3x fails every chance
    #[arg(long, value_name = "3,2,5", conflicts_with = "given", allow_hyphen_values = true)]
    rolls: Option<String>,
    #[command(flatten)]
    seed: Seed,
    /// Wait for Enter before each roll, and show the board; q ends the game
    #[arg(long, short)]
    interactive: bool,
    /// Let the highest roll start, with play going round from there
    #[arg(long)]
    roll_for_order: bool,
    #[command(flatten)]
    flags: board::Flags,
}

/// Print where one roll takes a token
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sim move classic --from 4 --roll 5")]
pub struct MoveArgs {
    /// A board file, - for standard input, or a built-in board such as classic
    board: PathBuf,
    /// The square that the token is on
    #[arg(long, value_name = "P")]
    from: u32,
    /// The roll's value, or its dice as 3+3
    #[arg(long, value_name = "R", allow_negative_numbers = true)]
    roll: String,
    #[command(flatten)]
    flags: board::Flags,
}

pub fn run_move(args: &MoveArgs, console: &Console) -> Result<()> {
    let (game, _) = args.flags.game(&args.board, false, console)?;
    let size = game.board().size;
    if args.from > size {
        return Err(Error::refused(
            format!("--from {} is past the last square", args.from),
            format!("give a square from 0 to {size}"),
        ));
    }
    let (rolls, luck) = game.read_rolls_like(&args.roll).map_err(|problem| problem.within("--roll"))?;
    // A token that has finished moves no more.
    let (table, roll) = (game.table(), rolls[0]);
    let token = table.token(args.from);
    let to = if args.from == size {
        size
    } else {
        table.square(table.step(token, token, table.offset_with(roll, luck)).token)
    };
    console.print(&format!("{to}\n"));
    Ok(())
}

pub fn run(args: &Args, console: &Console) -> Result<()> {
    if args.interactive && args.board == Path::new("-") {
        return Err(Error::refused("--interactive needs standard input for its keys", "put the board in a file"));
    }
    let (mut game, _) = args.flags.game(&args.board, false, console)?;
    let (mut throws, method) = throws(args, &game)?;
    console.print(&(heading(game.board(), &method) + "\n"));
    if args.roll_for_order && game.seats() > 1 {
        let mut board = game.board().clone();
        board.players.rotate_left(roll_for_order(&game, &mut throws, console));
        game = Game::allowing_trapped_start(board)?;
    }

    let (mut state, mut stopped) = (GameState::new(&game), "Out of rolls");
    for rolls in 0.. {
        if state.ending.is_some() || !console.is_open() {
            break;
        } else if rolls == MAX_ROLLS {
            return Err(endless_game(&game));
        }
        if state.token().misses() > 0 {
            console.print(&story::tell(&game, &mut state, game.rolls()[0].0, 0));
            continue;
        }
        let Some((throw, luck)) = throws.next() else { break };
        if args.interactive {
            console.print(&format!(
                "{}{} to roll: press Enter, or q to stop. ",
                story::board(&game, &state),
                story::name(&game, state.turn.seat)
            ));
            let key = std::io::stdin().lines().next().and_then(Result::ok);
            console.print("\n");
            if key.is_none_or(|key| key.trim().to_lowercase().starts_with('q')) {
                stopped = "Stopped";
                break;
            }
        }
        console.print(&story::tell(&game, &mut state, throw, luck));
    }
    if args.interactive && state.ending.is_some() {
        console.print(&story::board(&game, &state));
    }
    console.print(&story::closing(&game, &state, stopped));
    if let (Some(_), Some(_), left @ 1..) = (&args.rolls, state.ending, throws.size_hint().0) {
        console.note(&format!("the game ended with {} unused", count(left as u64, "roll")));
    }
    Ok(())
}

/// Each with its level of luck.
type Throws = Box<dyn Iterator<Item = (Roll, u16)>>;

/// The throws to play, and where they come from in words.
fn throws(args: &Args, game: &Game) -> Result<(Throws, String)> {
    if let Some(rolls) = &args.rolls {
        let given = rolls.split(',').filter(|roll| !roll.trim().is_empty()).map(|roll| game.read_roll(roll));
        let given: Vec<_> = given.collect::<Result<_, _>>().map_err(|problem| problem.within("--rolls"))?;
        return Ok((Box::new(given.into_iter()), "given rolls".into()));
    }
    let (seed, dice) = (args.seed.or_drawn()?, game.board().dice.clone());
    let each = Vec::from_iter(dice.each().into_iter().map(Weighted::new));
    let luck = Weighted::new(game.table().luck().levels().map(|(level, weight)| (level.into(), weight)).collect());
    let rules = game.board().rules.clone();
    let mut generators = Generators::new(seed, 0);
    let (mut for_dice, mut for_luck) = (generators.next_generator(), generators.next_generator());
    let throw = move || {
        (rules.judge(dice.throw(each.iter().map(|die| die.draw(&mut for_dice)))), luck.draw(&mut for_luck) as u16)
    };
    Ok((Box::new(std::iter::repeat_with(throw)), format!("seed {seed}")))
}

/// The seat that starts. Those who tie for the highest roll go again.
fn roll_for_order(game: &Game, throws: &mut Throws, console: &Console) -> usize {
    let mut seats: Vec<usize> = (0..game.seats()).collect();
    // Dice that always, or all but always, give the same would tie for ever.
    for _ in 0..if game.rolls().len() > 1 { 100 } else { 1 } {
        let rolled: Vec<(usize, u32)> =
            seats.iter().copied().zip(throws.by_ref().map(|(throw, _)| throw.value)).collect();
        rolled.iter().for_each(|&(seat, value)| {
            console.print(&format!("For the order, {} rolls {value}\n", story::name(game, seat)))
        });
        if rolled.len() < seats.len() {
            return 0;
        }
        let highest = rolled.iter().map(|&(_, value)| value).max();
        seats = rolled.into_iter().filter(|&(_, value)| Some(value) == highest).map(|(seat, _)| seat).collect();
        if seats.len() == 1 {
            break;
        }
        console.print(&format!("A tie between {}\n", join(seats.iter().map(|&seat| story::name(game, seat)), " and ")));
    }
    console.print(&format!("First to play: {}\n\n", story::name(game, seats[0])));
    seats[0]
}
