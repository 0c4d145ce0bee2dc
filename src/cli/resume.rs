//! Where a `sim run` begins: afresh, or from the run.json in its folder.

use super::console::Console;
use super::output::OF_A_GAME;
use super::run::Args;
use crate::error::{Error, Problem, Result};
use crate::exact::{self, Budget};
use crate::game::Game;
use crate::report::folder::Folder;
use crate::report::stored;
use crate::simulate::run::{Part, Run};
use crate::simulate::{DEFAULT_GAMES, Engine, MAX_GAMES, Stream, Tally};
use crate::text::{count, shorten};
use std::path::Path;

pub fn open<'g>(args: &Args, game: &'g Game, name: &str, console: &'g Console) -> Result<(Folder, Engine<'g>, Run)> {
    let (path, seed) = (args.output.path(name).join("run.json"), args.simulating.seed.given);
    if args.precision.is_some()
        && matches!(exact::mean_within(game, Budget::new(50_000_000, &console.monitor)), Ok(None))
    {
        return Err(Error::refused(
            "no game here finishes, so there is no mean to be precise about",
            "raise --max-turns, or leave out --precision",
        ));
    }
    if args.resume && path.exists() {
        let folder = Folder::open(&args.output.path(name), OF_A_GAME)?;
        let (engine, run) = resumed(args, game, &path, console)?;
        return Ok((folder, engine, run));
    }
    // With a seed the run is the same wherever it begins, so a job can always say --resume.
    match (args.resume, args.shard, seed) {
        (true, _, None) => {
            let cause = format!("there is no run to resume in {}", path.display());
            return Err(Error::refused(cause, "name its folder with --out, or give --seed to begin one"));
        }
        (_, Some(_), None) => {
            return Err(Error::refused("--shard needs a --seed", "give every shard of the run the same one"));
        }
        (true, ..) => {
            console.note(&format!("there is no {} yet, so the run begins from its first game", path.display()))
        }
        _ => {}
    }
    let games = args.simulating.games.unwrap_or(if args.precision.is_some() { MAX_GAMES } else { DEFAULT_GAMES });
    let sampling = args.simulating.sampling(Stream::differ_for(game))?;
    let engine = sampling.engine(game, 0, &console.monitor)?;
    let part = Part {
        seed: sampling.seed,
        stream: engine.plan.stream,
        batch_games: engine.plan.batch_games,
        games,
        shard: args.shard,
        precision: args.precision,
        batches: Vec::new(),
    };
    let run = Run { parts: vec![part], tally: Tally::new(game) };
    Ok((args.output.folder(name, OF_A_GAME)?, engine, run))
}

fn resumed<'g>(args: &Args, game: &'g Game, path: &Path, console: &'g Console) -> Result<(Engine<'g>, Run)> {
    let (stored_game, mut run) = stored::read(path)?;
    let remedy = "resume with the board and flags that began it, or start afresh in another --out";
    let refuse = |cause: String| Err(Problem::new(cause, remedy).within(&path.to_string_lossy()).into());
    if let Some(difference) = difference(&stored_game, game) {
        return refuse(difference);
    }
    let [part] = &mut run.parts[..] else {
        return refuse("it pools runs of several seeds; resume each of those instead".into());
    };
    if let Some(seed) = args.simulating.seed.given.filter(|&seed| seed != part.seed) {
        return refuse(format!("its seed is {}, not {seed}", part.seed));
    }
    let whole = || "the whole run".into();
    if (args.shard.is_some() || args.precision.is_some()) && args.shard != part.shard {
        let [ours, theirs] =
            [part.shard, args.shard].map(|shard| shard.map_or_else(whole, |shard| format!("shard {shard}")));
        return refuse(format!("it is {ours}, not {theirs}"));
    }
    if let Some(stream) =
        args.simulating.stream.filter(|&stream| Stream::of(game, part.seed, Some(stream)) != part.stream)
    {
        return refuse(format!("its stream is {}, not {stream}", part.stream));
    }
    let engine = Engine::new(game, part.stream, args.simulating.kernel, &console.monitor)?;
    if part.batch_games != engine.plan.batch_games {
        return refuse(format!(
            "its stream has batches of {} games, not {}",
            part.batch_games, engine.plan.batch_games
        ));
    }
    part.precision = args.precision.or(part.precision);
    let games = args.simulating.games.unwrap_or(if args.precision.is_some() { MAX_GAMES } else { part.games });
    let held = count(run.tally.games(), "game");
    if !run.settle_if_precise() {
        run.retarget(&engine, games)?;
    }
    console.status(&format!("Going on from the {held} in {}.", path.display()));
    Ok((engine, run))
}

/// How a stored run's game differs from the one wanted.
pub fn difference(stored: &Game, wanted: &Game) -> Option<String> {
    let (key, ours, theirs) = stored.board().difference(wanted.board())?;
    // Of two long lists, only what each has alone.
    let alone = |text: &str, other: &str| {
        let own = text
            .split(' ')
            .filter(|item| !matches!(key, "snakes" | "ladders") || !other.split(' ').any(|shared| shared == *item));
        Some(shorten(&crate::text::join(own, " "), 80)).filter(|own| !own.is_empty()).unwrap_or("none".into())
    };
    Some(format!(
        "it is another game, differing in {key}: {} there, {} here",
        alone(&ours, &theirs),
        alone(&theirs, &ours)
    ))
}
