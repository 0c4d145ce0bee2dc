//! `sim completions`: clap's script for a shell, and a little more for the lines that leave out
//! `run`, and for the built-in boards.

use clap::{Arg, Command};
use clap_complete::Shell;
use snakesim::built_in_boards;
use snakesim::text::join;

pub fn script(shell: Shell, cli: Command) -> String {
    let mut cli = cli.mut_subcommands(|command| command.mut_args(with_choices));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut cli, "sim", &mut script);
    let script = String::from_utf8_lossy(&script);
    let fill = |template: &str| {
        let commands = join(cli.get_subcommands().map(Command::get_name), " ");
        template.replace("@COMMANDS@", &commands).replace(
            "@BOARDS@",
            &join(built_in_boards().map(|(name, _)| name), " "),
        )
    };
    match shell {
        Shell::Bash => format!("{script}\n{}", fill(include_str!("shorthand.bash"))),
        // Ours takes the name that zsh loads the file by, and so must come before the lines that
        // call it.
        Shell::Zsh => script.replacen(
            "_sim() {",
            &format!("{}\n_sim_in_full() {{", fill(include_str!("shorthand.zsh"))),
            1,
        ),
        Shell::Fish => {
            let of_run = script
                .lines()
                .filter(|line| line.contains("\"__fish_sim_using_subcommand run\""));
            let without_run = join(
                of_run.map(|line| line.replace("_using_subcommand run", "_lacks_command")),
                "\n",
            );
            format!(
                "{script}\n{}{without_run}\n",
                fill(include_str!("shorthand.fish"))
            )
        }
        _ => script.into(),
    }
}

/// A rule's flag takes any text, so that its errors are those of a file. Its choices are only in
/// its help.
fn with_choices(flag: Arg) -> Arg {
    let shown = flag
        .get_value_names()
        .and_then(<[_]>::first)
        .filter(|name| name.contains('|'));
    match shown.map(|name| Vec::from_iter(name.split('|').map(String::from))) {
        Some(choices) => flag.value_parser(choices),
        None => flag,
    }
}
