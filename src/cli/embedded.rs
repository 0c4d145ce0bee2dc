//! Runs commands inside another program, such as Python. They parse the same words and give the
//! same results as at a terminal, but print nothing and leave the process's signals alone.

use super::console::{Console, explained};
use super::options::{cannot_start, thread_count};
use super::output::{self, Output};
use super::{Cli, board, dispatch, progress};
use clap::{ArgAction, ArgMatches, CommandFactory, FromArgMatches, Parser};
use snakesim::report::File;
use snakesim::store::{Contents, Origin, SingleFile};
use snakesim::{Error, Monitor, front_end};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

pub use super::capture::Capture;
pub use progress::line as progress_line;

/// As much stack as a main thread has, since a command runs on one of its pool's threads.
const STACK_BYTES: usize = 8 << 20;

/// Why a command gave no result, in the words that it would have printed.
pub enum Failure {
    /// The board or the request is at fault.
    Refused(String),
    /// A file could not be read or written.
    Io(std::io::ErrorKind, String),
    /// The monitor was cancelled.
    Interrupted,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let message = explained(&error).join("\n");
        match error {
            Error::Io { source, .. } => Self::Io(source.kind(), message),
            Error::Interrupted => Self::Interrupted,
            _ => Self::Refused(message),
        }
    }
}

impl From<clap::Error> for Failure {
    fn from(mut error: clap::Error) -> Self {
        error.remove(clap::error::ContextKind::Usage);
        let text = error.render().to_string();
        let (message, _) = text
            .split_once("For more information")
            .unwrap_or((&text, ""));
        Self::Refused(message.trim_start_matches("error: ").trim_end().into())
    }
}

/// A command line, with the files that it reads from memory.
pub struct Call {
    /// The words after `sim`.
    pub words: Vec<String>,
    /// The text that stands in for each of these paths.
    pub given: HashMap<PathBuf, String>,
    /// Follows the work, and stops it.
    pub monitor: Monitor,
}

/// The words of [`Call::mean`].
#[derive(Parser)]
#[command(no_binary_name = true)]
struct Mean {
    board: PathBuf,
    #[command(flatten)]
    flags: board::Flags,
}

/// The words of [`Call::save`].
#[derive(Parser)]
#[command(no_binary_name = true)]
struct Save {
    /// The files that the result was made from, which must not be lost.
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
}

impl Call {
    /// Runs the command.
    pub fn run(self) -> Result<Capture, Failure> {
        let cli = Cli::command().no_binary_name(true);
        let matches = cli.try_get_matches_from(&self.words)?;
        let command = Cli::from_arg_matches(&matches)?.command;
        let console = self.console();
        let threads = thread_count(threads_asked(&matches));
        on_threads(threads, || dispatch(command, &console))?;
        Ok(console.into_capture())
    }

    /// The exact mean turns to win. The words are a board and the flags that change it. Only doubts
    /// in reading it are warned of, since a search meets odd layouts all the time.
    pub fn mean(self) -> Result<(Option<f64>, Capture), Failure> {
        let Mean { board, flags } = Mean::try_parse_from(&self.words)?;
        let console = self.console();
        let mean = on_threads(1, || {
            let (draft, _) = flags.draft(&board, &console)?;
            front_end::mean(&draft.game()?, &console.monitor)
        })?;
        Ok((mean, console.into_capture()))
    }

    /// Writes a captured report into the folder of `--out`.
    pub fn save(self, files: &[(String, String)], origin: &Origin) -> Result<Capture, Failure> {
        let Save { inputs, output } = Save::try_parse_from(&self.words)?;
        let console = self.console();
        let names: Vec<&str> = files.iter().map(|(name, _)| name.as_str()).collect();
        let files = files.iter().map(|(name, text)| File::new(name, text));
        output
            .open_afresh("", &names, &inputs, &console)?
            .publish(files.collect(), origin)?;
        Ok(console.into_capture())
    }

    fn console(self) -> Console {
        Console::capturing(self.monitor, self.given)
    }
}

/// Writes a captured design, which was made from the file `input`.
pub fn save_design(path: &Path, text: &str, input: &Path, force: bool) -> Result<Capture, Failure> {
    let console = Console::capturing(Monitor::new(), HashMap::new());
    let file = SingleFile::check(path, Contents::Design, input, force)?;
    output::write(file, text.as_bytes(), &console)?;
    Ok(console.into_capture())
}

fn threads_asked(matches: &ArgMatches) -> Option<u16> {
    let (_, of_command) = matches.subcommand()?;
    of_command.try_get_one("threads").ok()?.copied()
}

/// The threads end with the work. A lasting pool would hang in a forked child, which has none of
/// its parent's threads.
fn on_threads<T: Send>(
    count: usize,
    work: impl FnOnce() -> Result<T, Error> + Send,
) -> Result<T, Error> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(count)
        .stack_size(STACK_BYTES)
        .build_scoped(rayon::ThreadBuilder::run, |pool| pool.install(work))
        .map_err(|error| cannot_start(count, &error))?
}

/// Each flag of a command, and how it is given: as a "switch", "once", or "repeated".
pub fn flags(command: &str) -> HashMap<String, &'static str> {
    let cli = Cli::command();
    let command = cli.find_subcommand(command);
    let mut flags = HashMap::new();
    for flag in command.into_iter().flat_map(clap::Command::get_arguments) {
        let form = match flag.get_action() {
            ArgAction::SetTrue => "switch",
            ArgAction::Append => "repeated",
            _ => "once",
        };
        for name in flag.get_long_and_visible_aliases().unwrap_or_default() {
            flags.insert(name.to_owned(), form);
        }
    }
    flags
}
