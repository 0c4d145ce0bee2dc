//! `sim merge`

use super::console::Console;
use super::options::Timing;
use super::output::{self, OF_A_GAME, Output};
use super::resume;
use crate::error::{Problem, Result};
use crate::game::Game;
use crate::report::folder::Folder;
use crate::report::{Report, stored};
use crate::simulate::Engine;
use crate::simulate::run::Run;
use crate::text::join;
use std::path::{Path, PathBuf};

/// Add shards together, or pool runs of one game with different seeds
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sim merge shards/* --out results/whole")]
pub struct Args {
    /// The folders of the runs, or their run.json files
    #[arg(required = true, value_name = "DIR")]
    runs: Vec<PathBuf>,
    #[command(flatten)]
    timing: Timing,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args, console: &Console) -> Result<()> {
    let clock = args.timing.clock()?;
    let paths: Vec<PathBuf> =
        args.runs.iter().map(|run| if run.is_file() { run.clone() } else { run.join("run.json") }).collect();
    let (game, mut run) = stored::read(&paths[0])?;
    for path in &paths[1..] {
        add(&game, &mut run, path).map_err(|error| error.within(path))?;
    }
    let lacking = run.unshard();
    let folder = open(args, &game, &run)?;
    lacking.iter().for_each(|lack| console.warn(&format!("the result is incomplete: {lack}")));

    let report =
        Report::played(&game, &run, clock).checked(&Engine::new(&game, run.parts[0].stream, None, &console.monitor)?);
    let runs = run.parts.iter().map(|part| {
        let stream = part.stream.unless_implied(&game, part.seed);
        let [flag, suffix] =
            [" --stream ", "-"].map(|before| stream.map_or(String::new(), |it| format!("{before}{it}")));
        format!("sim run board.toml --games {} --seed {}{flag} --out seed-{1}{suffix}", part.games, part.seed)
    });
    let merge = output::command([vec!["merge".into()], args.timing.words()].concat());
    let command = format!("{} && {merge} seed-*  # board.toml is the file below", join(runs, " && "));
    args.output.deliver(&report, &command, None, &folder, true, console)
}

fn add(game: &Game, run: &mut Run, path: &Path) -> Result<()> {
    let (other_game, other) = stored::read(path)?;
    if let Some(difference) = resume::difference(&other_game, game) {
        return Err(Problem::new(difference, "merge only runs of one board with the same rules").into());
    }
    run.merge(other)
}

/// An unfinished run in the folder may be replaced if the merged run has all of its games.
fn open(args: &Args, game: &Game, run: &Run) -> Result<Folder> {
    let name = format!("{}-merged", game.board().name);
    let (folder, there) = (args.output.path(&name), args.output.path(&name).join("run.json"));
    let is_held = stored::read(&there)
        .is_ok_and(|(old_game, old)| resume::difference(&old_game, game).is_none() && run.holds(&old));
    if is_held { Folder::open(&folder, OF_A_GAME) } else { args.output.folder(&name, OF_A_GAME) }
}
