//! The command, compiled as a crate of its own, where nothing private to the library is in reach.

#[path = "../src/cli/mod.rs"]
mod cli;

fn main() -> std::process::ExitCode {
    cli::main()
}
