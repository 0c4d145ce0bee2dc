//! `sim design`

use super::console::{Console, Status};
use super::options::{Seed, Threads, Timing, positive};
use super::output;
use super::{board, progress};
use crate::error::{Error, Result};
use crate::game::{Board, Game, JumpKind};
use crate::report::{board_file, json, terminal};
use crate::store::{Contents, SingleFile};

use crate::study::design::{DesignSpec, Designed, Targets, design};
use crate::text::{decimal, percent};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// Search for a layout that meets your targets
///
/// With --within, nine games in ten must be over by then. A miss still writes the best board, with
/// exit status 3.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sim design --snakes 5 --ladders 5 --mean 30 --out my.toml
  sim design --players 4 --snakes 6 --ladders 6 --seconds-per-turn 10 --within 20m --min-seen 0.2 --out class.toml
  sim design lesson --move-jumps --mean 12 --out longer.toml")]
pub struct Args {
    /// A board to take the size, rules and first jumps from [default: 100 plain squares]
    board: Option<PathBuf>,
    /// The board file to write
    #[arg(long, short, value_name = "F.toml", default_value = "designed.toml")]
    out: PathBuf,
    /// How many snakes to add [default: with no counts and no jumps, 6 on 100 squares]
    #[arg(long, value_name = "N")]
    snakes: Option<u32>,
    /// How many ladders to add [default: likewise]
    #[arg(long, value_name = "N")]
    ladders: Option<u32>,
    /// The mean turns to win
    #[arg(long, value_name = "X", value_parser = positive, allow_negative_numbers = true)]
    mean: Option<f64>,
    /// How far the mean may be from that
    #[arg(long, value_name = "X", value_parser = positive, allow_negative_numbers = true, default_value = "0.01")]
    tolerance: f64,
    /// The least share of games in which each jump is met, such as 0.2
    #[arg(long, value_name = "X", value_parser = share, allow_negative_numbers = true)]
    min_seen: Option<f64>,
    /// Let the given board's jumps move too; they keep their labels
    #[arg(long)]
    move_jumps: bool,
    /// Let jumps share ends, lie within a row and bunch up, for puzzles
    #[arg(long)]
    any_layout: bool,
    /// When to give up
    #[arg(long, value_name = "SECONDS", value_parser = positive, allow_negative_numbers = true, default_value = "30")]
    time: f64,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON document instead of a table
    #[arg(long)]
    json: bool,
    /// Replace a file that design did not write, or that was edited since
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    timing: Timing,
    #[command(flatten)]
    flags: board::Flags,
}

fn share(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("give a share from 0 to 1".into())
}

pub fn run(args: &Args, console: &Console) -> Result<Status> {
    let (draft, _) = args
        .flags
        .draft(args.board.as_deref().unwrap_or(Path::new("empty")), console)?;
    let clock = args.timing.clock()?;
    let seed = args.seed.or_drawn()?;
    let name = args
        .out
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    let board = Board {
        name,
        ..draft.game_to_show()?.board().clone()
    };
    let usual = if args.snakes.or(args.ladders).is_none() && board.jumps().next().is_none() {
        (board.size.isqrt() * 3 / 5).max(1)
    } else {
        0
    };
    let targets = Targets {
        mean: args.mean,
        tolerance: args.tolerance,
        within: clock.within,
        min_seen: args.min_seen,
    };
    let snakes = args.snakes.unwrap_or(usual);
    let ladders = args.ladders.unwrap_or(usual);
    let spec = DesignSpec {
        board,
        snakes,
        ladders,
        snake_chance: draft.chance_of(JumpKind::Snake),
        ladder_chance: draft.chance_of(JumpKind::Ladder),
        move_jumps: args.move_jumps,
        any_layout: args.any_layout,
        targets,
        seed,
    };
    let file = SingleFile::check(
        &args.out,
        Contents::Design {
            input: args.board.as_deref(),
        },
        args.force,
    )?;
    args.threads.start()?;

    let began = Instant::now();
    let spinner = progress::bar(console);
    console.catch_interrupts();
    let deadline = began + Duration::from_secs_f64(args.time.min(1e9));
    let found = design(&spec, deadline, &console.monitor, |best| {
        spinner.set_message(best_so_far(best, &targets))
    })?;
    drop(spinner);
    let met = found.as_ref().is_some_and(|found| found.meets_targets());
    if let Some(found) = &found {
        console.print(&if args.json {
            json::design(found, &targets, seed)
        } else {
            terminal::studies::design(found, &targets, clock, seed)
        });
        output::write(&file, file_text(&found.game, seed).as_bytes(), console)?;
        console.status(&format!(
            "Searched for {}.",
            progress::duration(began.elapsed())
        ));
    }
    match found {
        _ if met => return Ok(Status::Done),
        Some(found) => console.warn(&format!(
            "the targets were missed ({}); allow more --time or more jumps, or ease them",
            best_so_far(&found, &targets)
        )),
        None => console
            .warn("no board was found that can be finished and sticks no more than the empty one, so none was written"),
    }
    if console.monitor.is_cancelled() {
        Err(Error::Interrupted)
    } else {
        Ok(Status::Missed)
    }
}

fn file_text(game: &Game, seed: u64) -> String {
    format!(
        "{} with seed {seed}.\n{}",
        board_file::DESIGNED,
        board_file::to_toml(game.board())
    )
}

fn best_so_far(best: &Designed, targets: &Targets) -> String {
    let off = targets.mean.map_or(String::new(), |target| {
        format!(", off by {}", decimal((best.mean - target).abs(), 4))
    });
    let within = best.within.map_or(String::new(), |share| {
        format!(", {} over in time", percent(share))
    });
    let seen = best.least_seen.map_or(String::new(), |share| {
        format!(", rarest jump met in {}", percent(share))
    });
    format!(
        "best so far: mean {}{off}{within}{seen}",
        decimal(best.mean, 4)
    )
}
