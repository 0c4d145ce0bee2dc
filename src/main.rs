//! Starts the `sim` command.

fn main() -> std::process::ExitCode {
    snakesim::cli::main()
}
