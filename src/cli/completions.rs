//! Runs `sim completions`, which prints a shell's completion script.

use clap::{Arg, Command};
use clap_complete::Shell;

pub fn script(shell: Shell, cli: Command) -> String {
    let mut cli = cli.mut_subcommands(|command| command.mut_args(with_choices));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut cli, "sim", &mut script);
    String::from_utf8_lossy(&script).into()
}

/// Gives a rule's flag the choices that its help shows, such as `stay|bounce|win`. When parsing, the
/// flag takes any text, so that a wrong word gets the same error as in a board file.
fn with_choices(flag: Arg) -> Arg {
    match flag.get_value_names() {
        Some([name]) if name.contains('|') => {
            let choices: Vec<String> = name.split('|').map(String::from).collect();
            flag.value_parser(choices)
        }
        _ => flag,
    }
}
