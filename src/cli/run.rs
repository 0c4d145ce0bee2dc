//! `sim run`

use super::console::Console;
use super::options::{Simulating, Timing, flag, positive};
use super::output::{self, Output};
use super::{board, progress, resume};
use crate::error::{Error, Result};
use crate::game::Game;
use crate::report::folder::{self, File, Folder, Pending};
use crate::report::{Clock, Report, csv, json};
use crate::simulate::run::{Part, Run, Shard};
use crate::simulate::stream::Batch;
use crate::simulate::{Engine, Kernel, ReplayedGame, Tally};
use crate::text::{count, decimal};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// How often a long run saves itself.
const SAVE_EVERY: Duration = Duration::from_secs(2);
/// Roughly what one thread of the table engine plays.
const TABLE_ROLLS_A_SECOND: f64 = 4e8;

/// Play many games of a board (the default command)
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sim --games 1000000 configs/board.toml
  sim classic --players 4 --again-on 6 --seconds-per-turn 10 --within 20m
  sim classic --precision 0.001
  sim classic --games 1e12 --seed 7 --shard 3/100 --out shards/3 --resume")]
pub struct Args {
    /// A board file, - for standard input, or a built-in board such as classic
    pub board: PathBuf,
    #[command(flatten)]
    pub simulating: Simulating,
    /// Play until the mean's 95% interval is this narrow on each side; --games is then a limit
    #[arg(long, value_name = "X", value_parser = positive, allow_negative_numbers = true, conflicts_with = "shard")]
    pub precision: Option<f64>,
    /// Play part I of a run split into N, for `sim merge` to add up
    #[arg(long, value_name = "I/N", value_parser = shard)]
    pub shard: Option<Shard>,
    /// Go on from the run in the output folder, or extend it to a larger --games
    #[arg(long)]
    pub resume: bool,
    #[command(flatten)]
    timing: Timing,
    #[command(flatten)]
    pub output: Output,
    /// Also write a CSV row for every game, more slowly
    #[arg(long, value_name = "FILE", conflicts_with = "resume")]
    per_game: Option<PathBuf>,
    #[command(flatten)]
    flags: board::Flags,
}

fn shard(text: &str) -> Result<Shard, String> {
    let shard =
        text.split_once('/').and_then(|(index, of)| Some(Shard { index: index.parse().ok()?, of: of.parse().ok()? }));
    shard
        .filter(|shard| (1..=shard.of).contains(&shard.index))
        .ok_or("write I/N with I from 1 to N, such as 3/10".into())
}

pub fn run(args: &Args, console: &Console) -> Result<()> {
    let (game, mut name) = args.flags.game(&args.board, true, console)?;
    let (clock, threads) = (args.timing.clock()?, args.simulating.threads.start()?);
    name.extend(args.shard.map(|shard| format!("-shard-{}-of-{}", shard.index, shard.of)));
    let (folder, engine, mut run) = resume::open(args, &game, &name, console)?;
    if let Some(asked) = args.simulating.kernel.filter(|&asked| asked != Kernel::Scalar && !engine.uses_lanes()) {
        console.note(&format!("this game does not fit the {asked} kernel, and runs on the scalar one"));
    }
    if run.tally.games() == 0 && args.precision.is_none() && !engine.uses_lanes() {
        let games = run.parts[0].games_in(run.parts[0].wanted()) as f64;
        let seconds = games * engine.plan.rolls_per_game as f64 / (TABLE_ROLLS_A_SECOND * threads as f64);
        args.simulating.offer_stream_2([&game], Duration::from_secs_f64(seconds), console);
    }
    let mut per_game = args.per_game.as_deref().map(|path| per_game_file(path, &args.board, &folder)).transpose()?;

    let (began, held) = (Instant::now(), run.tally.games());
    let played = play(&engine, &mut run, per_game.as_mut(), &folder, clock, console);
    let (elapsed, games) = (began.elapsed(), run.tally.games() - held);
    let interrupted = matches!(played, Err(Error::Interrupted));
    let failed_write = match played {
        Err(error @ Error::Refused(_)) => return Err(error),
        Err(error @ Error::Io { .. }) => Some(error),
        _ => None,
    };

    let report = Report::played(&game, &run, clock);
    // An interrupt should not have to wait for the solver.
    let report = if interrupted { report } else { report.checked(&engine) };
    if let Some(error) = failed_write {
        args.output.print(&report, console);
        return Err(error);
    }
    let durable = elapsed >= SAVE_EVERY || args.resume;
    let command = output::command(args.words(&game, output::portable(&args.board), &run.parts[0]));
    args.output.deliver(&report, &command, None, &folder, durable, console)?;
    per_game.map(Pending::commit).transpose()?;
    let (time, rate) = (progress::duration(elapsed), progress::rounded(games as f64 / elapsed.as_secs_f64()));
    let means = format!("the {} kernel and {}", engine.kernel, count(threads as u64, "thread"));
    console.status(&format!("Played {} in {time} with {means}: {rate} a second.", count(games, "game")));
    if args.precision.is_some() {
        args.simulating.offer_stream_2([&game], elapsed, console);
    }
    if interrupted {
        let mut words = args.words(&game, args.board.to_string_lossy().into(), &run.parts[0]);
        words.extend(["--out".into(), folder.path.to_string_lossy().into(), "--resume".into()]);
        console.say(&format!("To go on: {}", output::command(words)));
        return Err(Error::Interrupted);
    }
    Ok(())
}

impl Args {
    fn words(&self, game: &Game, board: String, part: &Part) -> Vec<String> {
        let counts = [
            flag("--games", Some(part.games)),
            flag("--seed", Some(part.seed)),
            flag("--stream", part.stream.unless_implied(game, part.seed)),
            flag("--shard", part.shard),
            flag("--precision", part.precision),
        ];
        [vec!["run".into(), board], self.flags.words(), counts.concat(), self.timing.words()].concat()
    }
}

fn per_game_file(path: &Path, board: &Path, folder: &Folder) -> Result<Pending> {
    let same = |a: &Path, b: &Path| a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b));
    let is_reports = path.file_name().is_some_and(|name| {
        folder::is_report_name(&name.to_string_lossy()) && same(&path.with_file_name("."), &folder.path)
    });
    if is_reports || same(path, board) {
        return Err(Error::refused(
            format!("--per-game would replace {}, which this run needs", path.display()),
            "name another file",
        ));
    }
    let mut file = Pending::create(path)?;
    file.write(|out| out.write_all(csv::PER_GAME_HEADER))?;
    Ok(file)
}

/// Plays the batches that the run lacks, saving it now and then.
fn play(
    engine: &Engine,
    run: &mut Run,
    mut per_game: Option<&mut Pending>,
    folder: &Folder,
    clock: Clock,
    console: &Console,
) -> Result<()> {
    let part = run.parts[0].clone();
    let missing = part.missing();
    let games = missing.iter().map(|gap| part.games_in(gap.clone())).sum();
    console.monitor.expect_games(if part.precision.is_none() { games } else { 0 });
    console.catch_interrupts();
    let bar = progress::bar(console);
    let batches = missing.into_iter().flatten().map(|index| engine.batch(part.seed, part.games, index));

    let with_rows = per_game.is_some();
    let replay = |&batch: &Batch| {
        let (mut rows, mut number) = (Vec::new(), batch.index * engine.plan.batch_games);
        let mut add_row = |game: &ReplayedGame| {
            number += 1;
            csv::per_game_row(&mut rows, engine.game, number, game);
        };
        let tally = engine.replay(batch, &mut add_row)?;
        Ok((tally, rows))
    };
    let play = |group: &[Batch]| match with_rows {
        true => group.iter().map(replay).collect(),
        false => Ok(engine.play(group)?.into_iter().map(|tally| (tally, Vec::new())).collect()),
    };
    let mut next_save = Instant::now() + SAVE_EVERY;
    let take = |batch: Batch, (tally, rows): (Tally, Vec<u8>)| {
        per_game.iter_mut().try_for_each(|file| file.write(|out| out.write_all(&rows)))?;
        run.tally.add(&tally);
        run.parts[0].hold(batch.index..batch.index + 1);
        if run.settle_if_precise() {
            return Ok(ControlFlow::Break(()));
        }
        if let Some(margin) = part.precision.and_then(|_| run.tally.mean_margin()) {
            bar.set_message(format!("± {}", decimal(margin, 6)));
        }
        let now = Instant::now();
        if now >= next_save && !run.is_complete() {
            let document = json::report(&Report::played(engine.game, run, clock));
            if let Err(error) = folder.publish(vec![File::new("run.json", document)], true) {
                bar.suspend(|| console.warn(&format!("the run could not save itself, and goes on: {error}")));
            }
            // A run with a huge distribution still spends most of its time playing.
            next_save = Instant::now() + SAVE_EVERY.max(10 * now.elapsed());
        }
        Ok(ControlFlow::Continue(()))
    };
    engine.in_order(batches, with_rows, play, take)?;
    if let Some(precision) = run.parts[0].precision.take() {
        bar.suspend(|| console.warn(&format!("--games ran out before the interval was as narrow as {precision}")));
    }
    Ok(())
}
