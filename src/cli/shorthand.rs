//! Command lines that leave the command out: `sim BOARD` means `run`, and `sim A B` means
//! `compare`.

use clap::{Arg, Command};
use snakesim::built_in_boards;
use snakesim::text::nearest;
use std::ffi::{OsStr, OsString};
use std::path::Path;

/// The words with a command in front.
pub fn with_command(cli: &Command, mut words: Vec<OsString>) -> Vec<OsString> {
    let is_command = |word: &OsStr| word == "help" || cli.find_subcommand(word).is_some();
    let Some(first) = words.get(1) else {
        return [words, vec!["--help".into()]].concat();
    };
    if is_command(first)
        || ["-h", "--help", "-V", "--version"]
            .iter()
            .any(|flag| first == flag)
    {
        return words;
    }
    let is_flag = |word: &OsStr| word != "-" && word.to_string_lossy().starts_with('-');
    let operands =
        (1..words.len()).filter(|&at| !is_flag(&words[at]) && !takes_value(cli, &words[at - 1]));
    let varies = words
        .iter()
        .any(|word| word.to_string_lossy().starts_with("--vary"));
    let command = match operands.collect::<Vec<_>>()[..] {
        [first, ..] if is_command(&words[first]) => words.remove(first),
        // Clap will suggest the right one.
        [first, _, ..] if is_misspelt_command(cli, &words[first]) => words.remove(first),
        [] | [_] if !varies => "run".into(),
        _ => "compare".into(),
    };
    words.insert(1, command);
    words
}

/// Whether the word is a flag, of any command, whose value is the next word. An unknown one is
/// taken to be, so that its value is not mistaken for a second board.
fn takes_value(cli: &Command, word: &OsStr) -> bool {
    let word = word.to_string_lossy();
    let is_it = |flag: &&Arg| {
        flag.get_long()
            .is_some_and(|name| word == format!("--{name}"))
            || flag
                .get_short()
                .is_some_and(|name| word == format!("-{name}"))
    };
    match cli
        .get_subcommands()
        .chain([cli])
        .flat_map(Command::get_arguments)
        .find(is_it)
    {
        Some(flag) => flag.get_action().takes_values() && !flag.is_require_equals_set(),
        None => word.starts_with("--") && !word.contains('=') && word != "--" && word != "--help",
    }
}

fn is_misspelt_command(cli: &Command, word: &OsStr) -> bool {
    let is_board =
        word == "-" || Path::new(word).exists() || built_in_boards().any(|(name, _)| word == name);
    !is_board
        && nearest(
            &word.to_string_lossy(),
            cli.get_subcommands().map(Command::get_name),
        )
        .is_some()
}
