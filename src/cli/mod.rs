//! Implements the `sim` command: the only part of the crate that prints or exits.

mod board;
mod capture;
mod check;
mod command_line;
mod compare;
mod completions;
mod console;
mod design;
mod draw;
pub mod embedded;
mod exact;
mod impact;
mod merge;
mod merge_sources;
mod moves;
mod options;
mod output;
mod play;
mod progress;
mod race;
mod run;
mod shorthand;
mod squares;
mod verify;
mod warnings;

use clap::{CommandFactory, Parser, Subcommand};
use console::{Console, Status};
use snakesim::text::join;
use snakesim::{Error, Result, built_in_boards};
use std::ffi::OsString;
use std::process::ExitCode;

const BEGIN: &str = "\
To begin:
  sim classic                      play a million games on the classic board
  sim classic --players 4          the same, for four players
  sim exact my-board.toml          solve a board of your own without sampling
  sim compare classic family       set two boards side by side
  sim help run                     the flags and examples of a command

A BOARD is a TOML, JSON, YAML, CSV or text file, - for standard input, or one of:";

fn how_to_begin() -> String {
    let names = built_in_boards().map(|(name, _)| name);
    format!("{BEGIN}\n{}", join(names, ", "))
}

/// Statistics of Snakes & Ladders, simulated by the million and solved exactly
#[derive(Parser)]
#[command(name = "sim", bin_name = "sim", version, max_term_width = 110)]
#[command(override_usage = "sim [COMMAND] <BOARD> [OPTIONS]", after_help = how_to_begin())]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Show no progress or timing
    #[arg(long, short, global = true, help_heading = "Output")]
    quiet: bool,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    Exact(exact::Args),
    Compare(compare::Args),
    Race(race::Args),
    Impact(impact::Args),
    Squares(squares::Args),
    Design(design::Args),
    Play(play::Args),
    Move(moves::Args),
    Verify(verify::Args),
    Check(check::Args),
    Draw(draw::Args),
    Merge(merge::Args),
    /// Print the completions for a shell
    #[command(after_help = "Example:\n  sim completions bash > \
         ~/.local/share/bash-completion/completions/sim")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    ExitCode::from(exit_status_of(std::env::args_os().collect()))
}

/// Runs a command line as the whole work of this process. The first word is the program's name.
pub fn exit_status_of(words: Vec<OsString>) -> u8 {
    let words = shorthand::with_command(&Cli::command(), words);
    let cli = Cli::parse_from(words);
    let console = Console::new(cli.quiet);
    let outcome = dispatch(cli.command, &console).and_then(|status| {
        console.finish()?;
        Ok(status)
    });
    let status = outcome.unwrap_or_else(|error| {
        if console::is_closed_pipe(&error) {
            return Status::Done;
        }
        console.error(&error);
        match error {
            Error::Io { .. } => Status::CannotReadOrWrite,
            Error::Interrupted => Status::Interrupted,
            _ => Status::Refused,
        }
    });
    status as u8
}

fn dispatch(command: Command, console: &Console) -> Result<Status> {
    match command {
        Command::Run(args) => run::run(&args, console)?,
        Command::Exact(args) => exact::run(&args, console)?,
        Command::Compare(args) => compare::run(&args, console)?,
        Command::Race(args) => race::run(&args, console)?,
        Command::Impact(args) => impact::run(&args, console)?,
        Command::Squares(args) => squares::run(&args, console)?,
        Command::Design(args) => return design::run(&args, console),
        Command::Play(args) => play::run(&args, console)?,
        Command::Move(args) => moves::run(&args, console)?,
        Command::Verify(args) => return verify::run(&args, console),
        Command::Check(args) => check::run(&args, console)?,
        Command::Draw(args) => draw::run(&args, console)?,
        Command::Merge(args) => merge::run(&args, console)?,
        Command::Completions { shell } => {
            console.print(&completions::script(shell, Cli::command()))
        }
    }
    Ok(Status::Done)
}
