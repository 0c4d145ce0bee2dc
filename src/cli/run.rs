//! `sim run`

use super::board;
use super::console::Console;
use super::options::{Simulating, Timing, flag, positive};
use super::output::{self, Destination, Output};
use super::progress;
use crate::error::{Error, Result};
use crate::game::Game;
use crate::monitor::Monitor;
use crate::report::bundle;
use crate::report::files::{self, Kind};
use crate::report::{Clock, Report, csv};
use crate::simulate::{Kernel, Part, Run, Runner, Shard, Simulation, Stream};
use crate::store::{Checkpoints, Contents, Durability, Folder, Pending, SingleFile, is_same_file};
use crate::study::squares::quick_visits;
use crate::text::{count, decimal};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// Roughly what one thread of the table engine plays.
const TABLE_ROLLS_A_SECOND: f64 = 4e8;
/// A run of so many rolls is worth keeping even if its report cannot be written.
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
    #[arg(long, value_name = "X", value_parser = positive, allow_negative_numbers = true, conflicts_with = "shard")]
    precision: Option<f64>,
    /// Play part I of a run split into N, for `sim merge` to add up
    #[arg(long, hide_short_help = true, value_name = "I/N", value_parser = shard)]
    shard: Option<Shard>,
    /// Go on from the run in the output folder, or extend it to a larger --games
    #[arg(long, hide_short_help = true)]
    resume: bool,
    /// Check the board, the flags and the folder, and play nothing
    #[arg(long, hide_short_help = true)]
    dry_run: bool,
    #[command(flatten)]
    timing: Timing,
    #[command(flatten)]
    output: Output,
    /// Also write a CSV row for every game, more slowly
    #[arg(long, value_name = "FILE", conflicts_with = "resume")]
    per_game: Option<PathBuf>,
    #[command(flatten)]
    flags: board::Flags,
}

fn shard(text: &str) -> Result<Shard, String> {
    let shard = text.split_once('/').and_then(|(index, of)| {
        Some(Shard {
            index: index.parse().ok()?,
            of: of.parse().ok()?,
        })
    });
    shard
        .filter(|shard| (1..=shard.of).contains(&shard.index))
        .ok_or("write I/N with I from 1 to N, such as 3/10".into())
}

pub fn run(args: &Args, console: &Console) -> Result<()> {
    let (game, mut name) = args.flags.game(&args.board, true, console)?;
    let clock = args.timing.clock()?;
    let threads = args.simulating.threads.start()?;
    name.extend(
        args.shard
            .map(|shard| format!("-shard-{}-of-{}", shard.index, shard.of)),
    );
    if args.resume {
        name = args.name_to_resume(name, &game);
    }
    let destination = args.output.open(&name, Kind::Run(&game), console)?;
    let mut runner = args.runner(&game, &destination.folder, console)?;
    let mut per_game = args
        .per_game
        .as_deref()
        .map(|path| args.per_game_file(path, &destination.folder))
        .transpose()?;
    args.advise(&runner, threads, console);
    if args.dry_run {
        console.status(&format!(
            "Ready to play {}.",
            count(runner.run().parts[0].games_missing(), "game")
        ));
        return Ok(());
    }

    if let Some(file) = &mut per_game {
        file.write(|out| out.write_all(csv::PER_GAME_HEADER.as_bytes()))?;
    }
    let began = Instant::now();
    let held = runner.run().games();
    let mut checkpoints = Checkpoints::new(&destination.folder, clock);
    let played = play(&mut runner, per_game.as_mut(), &mut checkpoints, console);
    let elapsed = began.elapsed();
    let run = runner.run();
    if let Err(error @ Error::Refused(_)) = played {
        return Err(error);
    }
    let is_long = args.resume || checkpoints.were_due();
    let durability = if is_long {
        Durability::Synced
    } else {
        Durability::Quick
    };
    // After an interrupt the solver gives up at once.
    let report = Report::played(run, run.solution(clock.within, &console.monitor), clock);
    let report = Report {
        visits: quick_visits(run.game()),
        ..report
    };
    args.output.print(&report, console);
    let folder = &destination.folder;
    let kept = match played {
        Err(error @ Error::Io { .. }) => Err(error),
        _ if folder.is_better_than(run) => {
            console.say(&format!(
                "The report in {} stays as it is until this run is complete.",
                folder.path.display()
            ));
            args.save_alone(run, clock, folder, console)
        }
        _ => args.publish(run, &report, per_game, &destination, durability, console),
    };
    if kept.is_err() && (is_long || run.tally.rolls >= ROLLS_WORTH_KEEPING) {
        // The first error is the one to report, and an earlier checkpoint may be there in any case.
        let _ = args.save_alone(run, clock, folder, console);
    }
    kept?;

    let games = run.games().saturating_sub(held);
    let time = progress::duration(elapsed);
    let rate = progress::rounded(games as f64 / elapsed.as_secs_f64());
    let engine = if runner.engine.uses_lanes() {
        format!("the {} kernel", runner.engine.kernel)
    } else {
        "the table engine".into()
    };
    let means = format!("{engine} and {}", count(threads as u64, "thread"));
    console.status(&format!(
        "Played {} in {time} with {means}: {rate} a second.",
        count(games, "game")
    ));
    if args.precision.is_some() {
        args.simulating.offer_stream_2([&game], elapsed, console);
    }
    console.monitor.check()
}

/// Plays the games that the run lacks, saving it now and then.
fn play(
    runner: &mut Runner,
    per_game: Option<&mut Pending>,
    checkpoints: &mut Checkpoints,
    console: &Console,
) -> Result<()> {
    let bar = progress::bar(console);
    let mut after_a_batch = |run: &Run| {
        if let Some(margin) = run.parts[0].precision.and_then(|_| run.tally.mean_margin()) {
            bar.set_message(format!("± {}", decimal(margin, 6)));
        }
        if let Err(error) = checkpoints.save_if_due(run) {
            bar.suspend(|| {
                console.warn(&format!(
                    "the run could not save itself, and goes on: {}",
                    error.causes()
                ))
            });
        }
        ControlFlow::Continue(())
    };
    match per_game {
        None => runner.play_with(after_a_batch)?,
        Some(file) => runner.play_recording(csv::per_game_row, |run, rows| {
            file.write(|out| out.write_all(&rows))
                .map(|()| after_a_batch(run))
        })?,
    }
    if let Some(precision) = runner.missed_precision {
        bar.suspend(|| {
            console.warn(&format!(
                "--games ran out before the interval was as narrow as {precision}"
            ))
        });
    }
    Ok(())
}

impl Args {
    /// Earlier releases wrote `--miss 30:2` as miss-30-2 in a folder's name. A run of this game
    /// that is there is still found.
    fn name_to_resume(&self, name: String, game: &Game) -> String {
        let old_name = name.replace(board::TURNS_MARK, "-");
        let has_this_game = |name: &str| {
            let folder = self.output.path(name);
            [files::RUN, files::UNFINISHED].iter().any(|file| {
                Run::read(&folder.join(file)).is_ok_and(|run| run.other_game_than(game).is_none())
            })
        };
        if old_name != name && !has_this_game(&name) && has_this_game(&old_name) {
            old_name
        } else {
            name
        }
    }
    /// A new run, or with `--resume` the one in the folder.
    fn runner<'g>(
        &self,
        game: &'g Game,
        folder: &Folder,
        console: &'g Console,
    ) -> Result<Runner<'g>> {
        let mut simulation = Simulation::new(game).monitor(&console.monitor);
        let Simulating {
            games,
            kernel,
            stream,
            ..
        } = self.simulating;
        simulation.games = games;
        simulation.kernel = kernel;
        simulation.stream = stream;
        simulation.seed = self.simulating.seed.given;
        simulation.precision = self.precision;
        simulation.shard = self.shard;
        if self.resume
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
        // With a seed the run is the same wherever it begins, so a job can always say --resume.
        let path = folder.path.join(files::RUN);
        match (self.resume, self.shard, simulation.seed) {
            (_, Some(_), None) => {
                return Err(Error::refused(
                    "--shard needs a --seed",
                    "give every shard of the run the same one",
                ));
            }
            (true, _, None) => {
                let cause = format!("there is no run to resume in {}", path.display());
                return Err(Error::refused(
                    cause,
                    "name its folder with --out, or give --seed to begin one",
                ));
            }
            (true, ..) if !self.dry_run => console.note(&format!(
                "there is no {} yet, so the run begins from its first game",
                path.display()
            )),
            _ => {}
        }
        let runner = simulation
            .seed(self.simulating.sampling(Stream::differ_for(game))?.seed)
            .start()?;
        self.output.may_discard(folder.unfinished_runs())?;
        Ok(runner)
    }

    fn per_game_file(&self, path: &Path, folder: &Folder) -> Result<Pending> {
        // Windows and macOS take names that differ only in case for the same file.
        let is_reports = path.file_name().is_some_and(|name| {
            files::all_names().any(|own| name.eq_ignore_ascii_case(own))
                && is_same_file(&path.with_file_name("."), &folder.path)
        });
        if is_reports || is_same_file(path, &self.board) {
            let cause = format!(
                "--per-game would replace {}, which this run needs",
                path.display()
            );
            return Err(Error::refused(cause, "name another file"));
        }
        SingleFile::check(path, Contents::PerGame, self.output.force)?;
        Pending::create(path)
    }

    /// Says so if the game is off the vector lanes against the user's wish, or need not be.
    fn advise(&self, runner: &Runner, threads: usize, console: &Console) {
        let engine = &runner.engine;
        let run = runner.run();
        if self.simulating.stream == Some(Stream::One) && engine.plan.stream == Stream::Two {
            console.note("stream 1 lacks some of this game's rules, so it plays stream 2");
        }
        if engine.uses_lanes() {
            return;
        }
        if let Some(asked) = self
            .simulating
            .kernel
            .filter(|&asked| asked != Kernel::Scalar)
        {
            console.note(&format!(
                "this game does not fit the {asked} kernel, and runs on the table engine"
            ));
        }
        if run.games() == 0 && self.precision.is_none() {
            let rolls = run.parts[0].games_missing() as f64 * engine.plan.rolls_per_game as f64;
            let time = Duration::from_secs_f64(rolls / (TABLE_ROLLS_A_SECOND * threads as f64));
            self.simulating.offer_stream_2([engine.game], time, console);
        }
    }

    fn publish(
        &self,
        run: &Run,
        report: &Report,
        per_game: Option<Pending>,
        destination: &Destination,
        durability: Durability,
        console: &Console,
    ) -> Result<()> {
        let command = output::command(self.words(run, output::portable(&self.board)));
        // An interrupt must not drop games that were played.
        destination.publish_as(
            bundle::of_game(report, &command),
            durability,
            Monitor::none(),
        )?;
        per_game.map(|file| file.commit(durability)).transpose()?;
        if !run.is_complete() {
            self.say_how_to_go_on(run, &destination.folder, true, console);
        }
        Ok(())
    }

    fn save_alone(
        &self,
        run: &Run,
        clock: Clock,
        folder: &Folder,
        console: &Console,
    ) -> Result<()> {
        // With no games to keep, the same command does as well.
        let is_worth_saving = run.games() > 0 || self.resume;
        if is_worth_saving {
            console.say(&format!(
                "The games so far are in {}.",
                folder.save(run, clock)?.display()
            ));
        }
        self.say_how_to_go_on(run, folder, is_worth_saving, console);
        Ok(())
    }

    fn say_how_to_go_on(&self, run: &Run, folder: &Folder, is_saved: bool, console: &Console) {
        let mut words = self.words(run, self.board.to_string_lossy().into());
        words.extend(flag("--out", Some(folder.path.display())));
        if is_saved {
            words.push("--resume".into());
        }
        console.say(&format!("To go on: {}", output::command(words)));
    }

    fn words(&self, run: &Run, board: String) -> Vec<String> {
        let Part {
            seed,
            stream,
            games,
            shard,
            precision,
            ..
        } = run.parts[0];
        let counts = [
            flag("--games", Some(games)),
            flag("--seed", Some(seed)),
            flag("--stream", stream.unless_implied(run.game(), seed)),
            flag("--shard", shard),
            flag("--precision", precision),
        ];
        [
            vec!["run".into(), board],
            self.flags.words(),
            counts.concat(),
            self.timing.words(),
        ]
        .concat()
    }
}
