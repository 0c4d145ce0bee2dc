//! Runs `sim race`, which measures how games go.

use super::command_line::CommandLine;
use super::console::Console;
use super::options::{Seed, Threads, games, turns};
use super::output::{self, Output};
use super::{board, progress};
use snakesim::report::per_game::{PER_RACE_HEADER, per_race_row};
use snakesim::report::race::{self, RaceReport};
use snakesim::store::{Durability, Origin, SingleFile};
use snakesim::text::count;
use snakesim::{Game, Measure, Monitor, Race, RaceSpec, Result};
use std::path::PathBuf;
use std::time::Instant;

/// Is the game any fun? Lead changes, comebacks, waits, and the jumps that long games meet
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sim race classic --players 4
  sim race classroom --seconds-per-turn 8
  sim race classic --longer-than 60")]
pub struct Args {
    /// A board file, - for standard input, or a built-in board such as classic
    board: PathBuf,
    /// How many games to play: 100000, 1e6 or 1M
    #[arg(long, short = 'n', value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = games, default_value_t = RaceSpec::USUAL_GAMES)]
    games: u64,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    threads: Threads,
    /// The turns to win above which a game is a long one [default: so that 1 game in 20 is]
    #[arg(long, value_name = "TURNS", allow_negative_numbers = true, value_parser = turns)]
    longer_than: Option<u64>,
    #[command(flatten)]
    output: Output,
    /// Also write a CSV row for every game
    #[arg(long, value_name = "FILE")]
    per_game: Option<PathBuf>,
    #[command(flatten)]
    flags: board::Flags,
}

pub fn run(args: &Args, console: &Console) -> Result<()> {
    let (game, name) = args.flags.game(&args.board, console)?;
    let mut spec = RaceSpec::new(args.games, args.seed.or_drawn()?);
    spec.longer_than = args.longer_than;
    args.threads.start()?;
    let destination = args.output.open_afresh(
        &format!("{name}-race"),
        race::FILE_NAMES,
        &[&args.board],
        console,
    )?;
    let mut per_game =
        args.output
            .open_per_game(args.per_game.as_deref(), &args.board, &destination)?;

    let began = Instant::now();
    let race = play(&game, spec, per_game.as_mut(), console)?;
    let elapsed = began.elapsed();

    let report = RaceReport::new(&game, &race);
    console.show(
        args.output.json,
        || race::document(report),
        || race::summary(report),
    );
    if let Some(folder) = &destination.folder
        && !race.is_complete
        && folder.has_report()
    {
        console.say(&format!(
            "The report in {} stays as it is.",
            folder.path.display()
        ));
        return console.monitor.check();
    }

    // An interrupt must not drop games that were played.
    let files = race::files(report, &command(args, &race).to_string());
    let mut origin = Origin::default();
    origin.add(race.games, race.mean(Measure::Rolls).unwrap_or(1.0));
    destination.publish_as(files, &origin, Durability::Quick, &Monitor::new())?;
    if let Some(file) = per_game {
        output::tell_of_move(file.commit(&origin, Durability::Quick)?, console);
    }
    console.status(&format!(
        "Raced {} in {}.",
        count(race.games, "game"),
        progress::duration(elapsed)
    ));
    console.monitor.check()
}

fn play(
    game: &Game,
    spec: RaceSpec,
    per_game: Option<&mut SingleFile>,
    console: &Console,
) -> Result<Race> {
    let _bar = progress::bar(console);
    let Some(file) = per_game else {
        return console.study().race(game, spec);
    };
    file.write(|out| out.write_all(PER_RACE_HEADER.as_bytes()))?;
    console.study().race_recording(game, spec, |records| {
        file.write(|out| {
            for record in records {
                per_race_row(out, record)?;
            }
            Ok(())
        })
    })
}

fn command(args: &Args, race: &Race) -> CommandLine {
    CommandLine::new("race")
        .board(&args.board)
        .board_flags(&args.flags)
        .flag("--games", Some(race.games))
        .flag("--seed", Some(race.seed))
        .flag("--longer-than", args.longer_than)
}
