//! Runs `sim run`, which simulates many games.

use super::command_line::CommandLine;
use super::console::{Console, is_closed_pipe};
use super::options::{Quantiles, Simulating, Timing, positive};
use super::output::{self, Destination, Output};
use super::{board, progress};
use snakesim::report::{self, Report, per_game};
use snakesim::store::{Checkpoints, Durability, Folder, Origin, RUN, SingleFile};
use snakesim::text::{count, decimal, portable};
use snakesim::{Error, Game, Kernel, Monitor, Result, Run, Runner, Shard, Simulation};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// A run of at least this number of rolls is worth keeping even if its report cannot be written.
const ROLLS_WORTH_KEEPING: u128 = 100_000_000;

/// Play many games of a board (the default command)
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sim --games 1000000 configs/board.toml
  sim classic --players 4 --again-on 6 --seconds-per-turn 10 --within 20m
  sim classic --precision 0.001

`sim run --help` also has the flags for long runs, clusters and kernels.")]
#[command(after_long_help = "Examples:
  sim --games 1000000 configs/board.toml
  sim classic --players 4 --again-on 6 --seconds-per-turn 10 --within 20m
  sim classic --precision 0.001
  sim classic --games 1e12 --seed 7 --shard 3/100 --out shards/3 --resume")]
pub struct Args {
    /// A board file, - for standard input, or a built-in board such as classic
    board: PathBuf,
    #[command(flatten)]
    simulating: Simulating,
    /// Play until the mean's 95% interval is this narrow on each side; --games is then a limit
    #[arg(long, value_name = "X", value_parser = positive)]
    #[arg(allow_negative_numbers = true, conflicts_with = "shard")]
    precision: Option<f64>,
    /// Play part I of a run split into N, for `sim merge` to add up
    #[arg(long, hide_short_help = true, value_name = "I/N", value_parser = shard)]
    shard: Option<Shard>,
    /// Go on from the run in the output folder, or extend it to a larger --games
    #[arg(long, hide_short_help = true, conflicts_with = "no_files")]
    resume: bool,
    /// Check the board, the flags and the folder, and play nothing
    #[arg(long, hide_short_help = true)]
    dry_run: bool,
    #[command(flatten)]
    timing: Timing,
    #[command(flatten)]
    quantiles: Quantiles,
    #[command(flatten)]
    output: Output,
    /// Also write a CSV row for every game, more slowly
    #[arg(long, value_name = "FILE", conflicts_with = "resume")]
    per_game: Option<PathBuf>,
    #[command(flatten)]
    flags: board::Flags,
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    if let Some((index, of)) = text.split_once('/')
        && let (Ok(index), Ok(of)) = (index.parse(), of.parse())
        && let Some(shard) = Shard::new(index, of)
    {
        return Ok(shard);
    }
    Err("write I/N with I from 1 to N, such as 3/10")
}

pub fn run(args: &Args, console: &Console) -> Result<()> {
    let (game, name) = args.flags.game(&args.board, console)?;
    let extras = args.quantiles.extras(args.timing.limit_on(game.board())?)?;
    let threads = args.simulating.threads.start()?;
    let file_names = report::game::file_names(&game);
    let destination = args.output.open(
        &args.folder_name(name),
        &file_names,
        &[&args.board],
        console,
    )?;
    let folder = destination.folder.as_ref();
    let mut runner = args.runner(&game, folder, console)?;
    let mut per_game =
        args.output
            .open_per_game(args.per_game.as_deref(), &args.board, &destination)?;
    args.advise(&runner, console);
    if args.dry_run {
        let games = runner.run().parts()[0].games_missing();
        console.status(&format!("Ready to play {}.", count(games, "game")));
        return Ok(());
    }
    if let Some(file) = &mut per_game {
        file.write(|out| out.write_all(per_game::PER_GAME_HEADER.as_bytes()))?;
    }

    let began = Instant::now();
    let games_before = runner.run().games();
    let mut checkpoints = folder.map(Checkpoints::new);
    let played = play(
        &mut runner,
        per_game.as_mut(),
        checkpoints.as_mut(),
        console,
    );
    let elapsed = began.elapsed();
    let run = runner.run();
    if let Err(error) = &played
        && (matches!(error, Error::Refused(_)) || is_closed_pipe(error))
    {
        return played;
    }

    let is_long = args.resume || checkpoints.is_some_and(|checkpoints| checkpoints.were_due());
    let durability = if is_long {
        Durability::Synced
    } else {
        Durability::Quick
    };
    let report = output::report_of(run, &extras, console);
    args.output.print(&report, console);
    let kept = if matches!(played, Err(Error::Io { .. })) {
        played
    } else if let Some(folder) = folder
        && folder.is_better_than(run)
    {
        console.say(&format!(
            "The report in {} stays as it is until this run is complete.",
            folder.path.display()
        ));
        args.save_alone(run, folder, console)
    } else {
        args.publish(run, &report, per_game, &destination, durability, console)
    };
    if let Some(folder) = folder
        && kept.is_err()
        && (is_long || run.rolls() >= ROLLS_WORTH_KEEPING)
    {
        // The first error is the one to report, and an earlier checkpoint may be there in any case.
        let _ = args.save_alone(run, folder, console);
    }
    kept?;

    let games = run.games().saturating_sub(games_before);
    console.status(&speed(games, elapsed, runner.kernel(), threads));
    console.monitor.check()
}

fn speed(games: u64, elapsed: Duration, kernel: Option<Kernel>, threads: usize) -> String {
    let time = progress::duration(elapsed);
    let rate = progress::rounded(games as f64 / elapsed.as_secs_f64());
    let engine = match kernel {
        Some(kernel) => format!("the {kernel} kernel"),
        None => "the general engine".into(),
    };
    let games = count(games, "game");
    let threads = count(threads as u64, "thread");
    format!("Played {games} in {time} with {engine} and {threads}: {rate} a second.")
}

/// Plays the games that the run lacks, saving it now and then.
fn play(
    runner: &mut Runner,
    per_game: Option<&mut SingleFile>,
    mut checkpoints: Option<&mut Checkpoints>,
    console: &Console,
) -> Result<()> {
    let bar = progress::bar(console);
    let mut after_a_batch = |run: &Run| {
        if run.parts()[0].precision.is_some()
            && let Some(margin) = run.mean_margin()
        {
            bar.set_message(format!("± {}", decimal(margin, 6)));
        }
        let Some(checkpoints) = &mut checkpoints else {
            return ControlFlow::Continue(());
        };
        match checkpoints.save_if_due(run) {
            Ok(None) => {}
            Ok(moved) => bar.suspend(|| output::tell_of_move(moved, console)),
            Err(error) => bar.suspend(|| {
                console.warn(&format!(
                    "the run could not save itself, and goes on: {}",
                    error.causes()
                ))
            }),
        }
        ControlFlow::Continue(())
    };
    match per_game {
        None => runner.play_with(after_a_batch)?,
        Some(file) => runner.play_recording(per_game::per_game_row, |run, rows| {
            file.write(|out| out.write_all(&rows))
                .map(|()| after_a_batch(run))
        })?,
    }
    if let Some(precision) = runner.missed_precision() {
        bar.suspend(|| {
            console.warn(&format!(
                "--games ran out before the interval was as narrow as {precision}"
            ))
        });
    }
    Ok(())
}

impl Args {
    fn folder_name(&self, name: String) -> String {
        match self.shard {
            Some(shard) => format!("{name}-shard-{}-of-{}", shard.index, shard.of),
            None => name,
        }
    }

    /// Only what was given is set, so that a resumed run keeps the rest.
    fn simulation<'g>(&self, game: &'g Game, monitor: &'g Monitor) -> Simulation<'g> {
        let mut simulation = Simulation::new(game).monitor(monitor);
        if let Some(games) = self.simulating.games {
            simulation = simulation.games(games);
        }
        if let Some(seed) = self.simulating.seed.given {
            simulation = simulation.seed(seed);
        }
        if let Some(kernel) = self.simulating.kernel {
            simulation = simulation.kernel(kernel);
        }
        if let Some(margin) = self.precision {
            simulation = simulation.precision(margin);
        }
        if let Some(shard) = self.shard {
            simulation = simulation.shard(shard.index, shard.of);
        }
        simulation
    }

    /// A new run, or with `--resume` the one in the folder.
    fn runner<'g>(
        &self,
        game: &'g Game,
        folder: Option<&Folder>,
        console: &'g Console,
    ) -> Result<Runner<'g>> {
        let simulation = self.simulation(game, &console.monitor);
        if self.resume
            && let Some(folder) = folder
            && let Some((path, run)) = folder.run_to_resume(&simulation)?
        {
            let held = count(run.games(), "game");
            // Going on with run.json would end by removing another run that waits beside it.
            self.output
                .may_discard(folder.runs().take_while(|other| *other != path))?;
            let runner = simulation
                .resume(run)
                .map_err(|error| error.within(&path))?;
            console.status(&format!("Going on from the {held} in {}.", path.display()));
            return Ok(runner);
        }
        let has_seed = self.simulating.seed.given.is_some();
        if self.shard.is_some() && !has_seed {
            return Err(Error::refused(
                "--shard needs a --seed",
                "give every shard of the run the same one",
            ));
        }
        let Some(folder) = folder else {
            if self.resume {
                return Err(Error::refused(
                    "there is no folder to resume from",
                    "name it with --out",
                ));
            }
            return simulation.seed(self.simulating.seed.or_drawn()?).start();
        };
        // With a seed the run is the same wherever it begins, so a job can always say --resume.
        let path = folder.path.join(RUN);
        if self.resume && !has_seed {
            return Err(Error::refused(
                format!("there is no run to resume in {}", path.display()),
                "name its folder with --out, or give --seed to begin one",
            ));
        }
        if self.resume && !self.dry_run {
            console.note(&format!(
                "there is no {} yet, so the run begins from its first game",
                path.display()
            ));
        }
        let runner = simulation.seed(self.simulating.seed.or_drawn()?).start()?;
        self.output.may_discard(folder.unfinished_runs())?;
        Ok(runner)
    }

    /// Warns if the games will not be played as the user may expect.
    fn advise(&self, runner: &Runner, console: &Console) {
        if !runner.is_repeatable() && !runner.run().is_complete() {
            console.note(
                "an earlier version began this run, and played this game in another way; the \
                 sample stays sound, but its counts will not be those of an unbroken run",
            );
        }
    }

    fn publish(
        &self,
        run: &Run,
        report: &Report,
        per_game: Option<SingleFile>,
        destination: &Destination,
        durability: Durability,
        console: &Console,
    ) -> Result<()> {
        let command = self
            .command(run, portable(&self.board))
            .switch("--resume", run.parts()[0].is_from_earlier_version())
            .to_string();
        let origin = Origin::of_run(run);
        // An interrupt must not drop games that were played.
        destination.publish_as(
            report::game::files(report, &command),
            &origin,
            durability,
            &Monitor::new(),
        )?;
        if let Some(file) = per_game {
            output::tell_of_move(file.commit(&origin, durability)?, console);
        }
        if let Some(folder) = &destination.folder
            && !run.is_complete()
        {
            let is_saved = true;
            self.say_how_to_go_on(run, folder, is_saved, console);
        }
        Ok(())
    }

    fn save_alone(&self, run: &Run, folder: &Folder, console: &Console) -> Result<()> {
        // A run with no games need not be saved, since repeating the command loses nothing.
        let is_worth_saving = run.games() > 0 || self.resume;
        if is_worth_saving {
            let (saved, moved) = folder.save(run)?;
            console.say(&format!("The games so far are in {}.", saved.display()));
            output::tell_of_move(moved, console);
        }
        self.say_how_to_go_on(run, folder, is_worth_saving, console);
        Ok(())
    }

    fn say_how_to_go_on(&self, run: &Run, folder: &Folder, is_saved: bool, console: &Console) {
        let command = self
            .command(run, self.board.to_string_lossy().into())
            .flag("--out", Some(folder.path.display()))
            .switch("--resume", is_saved);
        console.say(&format!("To go on: {command}"));
    }

    fn command(&self, run: &Run, board: String) -> CommandLine {
        let part = &run.parts()[0];
        CommandLine::new("run")
            .word(board)
            .board_flags(&self.flags)
            .flag("--games", Some(part.games))
            .flag("--seed", Some(part.seed))
            .flag("--shard", part.shard)
            .flag("--precision", part.precision)
            .timing(&self.timing)
            .quantiles(&self.quantiles)
    }
}
