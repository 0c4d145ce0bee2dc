//! Runs `sim design`, which searches for a board that meets some targets.

use super::console::{Console, Status};
use super::options::{Seed, Threads, Timing, positive};
use super::{board, output, progress};
use snakesim::report::{self, board_file};
use snakesim::store::{Contents, SingleFile, is_standard_output};
use snakesim::text::{decimal, percent};
use snakesim::{
    Bound, DesignSpec, Designed, Draft, JumpKind, Result, Side, Span, Targets, built_in_boards,
};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// Search for a layout that meets your targets
///
/// With --within, nine games in ten must be over by then. With --max-turns, at most one in twenty
/// may reach the cap. A miss still writes the best board, with exit status 3.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sim design --snakes 5 --ladders 5 --mean 30 --out my.toml
  sim design --players 4 --snakes 6 --ladders 6 --seconds-per-turn 10 --within 20m \
  --min-seen 0.2 --out class.toml
  sim design --players 4 --seconds-per-turn 10 --length 15m --at-least lead_changes=4
  sim design lesson --move-jumps --mean 12 --out longer.toml")]
pub struct Args {
    /// A board to take the size, rules and first jumps from [default: 100 plain squares]
    board: Option<PathBuf>,
    /// The board file to write, or - for standard output
    #[arg(long, short, value_name = "F.toml", default_value = "designed.toml")]
    out: PathBuf,
    /// How many snakes to add [default: with no counts and no jumps, 6 on 100 squares]
    #[arg(long, value_name = "N")]
    snakes: Option<u32>,
    /// How many ladders to add [default: as for --snakes]
    #[arg(long, value_name = "N")]
    ladders: Option<u32>,
    /// The mean turns to win
    #[arg(long, value_name = "X", value_parser = positive, allow_negative_numbers = true)]
    mean: Option<f64>,
    /// How far the mean may be from that
    #[arg(long, value_name = "X", value_parser = positive)]
    #[arg(allow_negative_numbers = true, default_value = "0.01")]
    tolerance: f64,
    /// The least share of games in which each jump is met, such as 0.2 or 20%
    #[arg(long, value_name = "X", value_parser = share, allow_negative_numbers = true)]
    min_seen: Option<f64>,
    /// The mean length to within 1%: turns of all players together, or a time such as 15m
    #[arg(long, value_name = "D", allow_negative_numbers = true)]
    length: Option<String>,
    /// The least that a figure may be: sd, p90, seat_gap, or a measure of `sim race`; repeatable
    #[arg(long, value_name = "NAME=X")]
    at_least: Vec<String>,
    /// The most that such a figure may be; repeatable
    #[arg(long, value_name = "NAME=X")]
    at_most: Vec<String>,
    /// Let the given board's jumps move too; they keep their labels
    #[arg(long)]
    move_jumps: bool,
    /// Let jumps be short, share ends and lie over each other, for puzzles
    #[arg(long)]
    any_layout: bool,
    /// When to give up
    #[arg(long, value_name = "SECONDS", value_parser = positive)]
    #[arg(allow_negative_numbers = true, default_value = "30")]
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
    let (number, whole) = match text.strip_suffix('%') {
        Some(number) => (number, 100.0),
        None => (text, 1.0),
    };
    match number.parse::<f64>() {
        Ok(number) if (0.0..=whole).contains(&number) => Ok(number / whole),
        _ => Err("give a share from 0 to 1, or a percentage such as 20%".into()),
    }
}

pub fn run(args: &Args, console: &Console) -> Result<Status> {
    let path = args.board.as_deref().unwrap_or(Path::new("empty"));
    let (draft, _) = args.flags.draft(path, console)?;
    let spec = spec(args, &draft)?;
    output::give_way_to(&args.out, args.json, console)?;
    let file = SingleFile::check(&args.out, Contents::Design, path, args.force)?;
    args.threads.start()?;

    let began = Instant::now();
    let spinner = progress::bar(console);
    console.catch_interrupts();
    let time = Duration::try_from_secs_f64(args.time).unwrap_or(Duration::MAX);
    let show = |best: &Designed| spinner.set_message(best_so_far(best, &spec.targets));
    let found = console.study().design_with(&spec, time, show)?;
    drop(spinner);

    if let Some(found) = &found {
        console.show(
            args.json,
            || report::design::document(found, &spec.targets, spec.seed),
            || report::design::summary(found, &spec.targets, spec.seed),
        );
        let board = board_file::to_toml(found.game.board());
        let text = format!("# Found by sim design with seed {}.\n{board}", spec.seed);
        output::write(file, text.as_bytes(), console)?;
        console.status(&format!(
            "Searched for {}.",
            progress::duration(began.elapsed())
        ));
    }
    match found {
        Some(found) if found.meets_targets() => return Ok(Status::Done),
        Some(found) if found.is_capped_too_often => console.warn(&format!(
            "the targets were missed, since {} of games reach the cap and at most 1 in 20 may; \
             raise --max-turns, or ask for a shorter game",
            percent(found.outcomes.capped)
        )),
        Some(found) => console.warn(&format!(
            "the targets were missed ({}); allow more --time, more jumps or --any-layout, or ease them",
            best_so_far(&found, &spec.targets)
        )),
        None => console.warn(
            "no board was found that can be finished and sticks no more than the empty one, so \
             none was written",
        ),
    }
    console.monitor.check()?;
    Ok(Status::Missed)
}

fn spec(args: &Args, draft: &Draft) -> Result<DesignSpec> {
    let mut board = draft.game_to_show()?.board().clone();
    // A built-in board's name belongs to that board, and not to what is made from it.
    let is_built_in = built_in_boards().any(|(name, _)| name == draft.source());
    if is_built_in || !draft.gives("name") {
        let stem = args.out.file_stem().unwrap_or_default();
        board.name = stem.to_string_lossy().into();
        if is_standard_output(&args.out) && args.out.ends_with(&board.name) {
            board.name = "designed".into();
        }
    }
    let has_jumps = !board.snakes.is_empty() || !board.ladders.is_empty();
    let has_counts = args.snakes.is_some() || args.ladders.is_some();
    let usual = if has_jumps || has_counts {
        0
    } else {
        (board.size.isqrt() * 3 / 5).max(1)
    };

    let mut spec = DesignSpec::new(board);
    spec.snakes = args.snakes.unwrap_or(usual);
    spec.ladders = args.ladders.unwrap_or(usual);
    spec.snake_chance = draft.chance_of(JumpKind::Snake);
    spec.ladder_chance = draft.chance_of(JumpKind::Ladder);
    spec.optional_ladders = draft.gives("optional_ladders");
    spec.move_jumps = args.move_jumps;
    spec.any_layout = args.any_layout;
    spec.seed = args.seed.or_drawn()?;
    spec.targets.mean = args.mean;
    spec.targets.tolerance = args.tolerance;
    spec.targets.within = args.timing.limit()?;
    spec.targets.min_seen = args.min_seen;
    if let Some(length) = &args.length {
        spec.targets.length = Some(Span::parse(length).map_err(|error| error.within("--length"))?);
    }
    for (flag, side, texts) in [
        ("--at-least", Side::AtLeast, &args.at_least),
        ("--at-most", Side::AtMost, &args.at_most),
    ] {
        for text in texts {
            spec.bounds
                .push(Bound::parse(side, text).map_err(|error| error.within(flag))?);
        }
    }
    Ok(spec)
}

fn best_so_far(best: &Designed, targets: &Targets) -> String {
    let mut text = format!("best so far: mean {}", decimal(best.mean, 4));
    if let Some(target) = targets.mean {
        text += &format!(", off by {}", decimal((best.mean - target).abs(), 4));
    }
    if let Some(length) = best.length {
        text += &format!(", length {}", decimal(length, 1));
    }
    if let Some(minutes) = best.minutes {
        text += &format!(", {} minutes", decimal(minutes, 1));
    }
    for check in &best.bounds {
        text += &format!(", {} {}", check.bound.quantity, decimal(check.value, 2));
    }
    if let Some(share) = best.within {
        text += &format!(", {} over in time", percent(share));
    }
    if let Some(share) = best.least_seen {
        text += &format!(", rarest jump met in {}", percent(share));
    }
    text
}
