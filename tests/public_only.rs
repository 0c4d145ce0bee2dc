//! The command, compiled as a crate of its own, where nothing private to the library is in reach.

// With no test harness the unit tests are left out, but their imports stay.
#![allow(unused_imports)]

#[allow(dead_code, reason = "only other programs use `embedded`")]
#[path = "../src/cli/mod.rs"]
mod cli;

fn main() -> std::process::ExitCode {
    cli::main()
}
