//! Completes command lines that leave the command out: `sim BOARD` means `run`, and `sim A B` means
//! `compare`.

use clap::{Arg, Command};
use snakesim::built_in_boards;
use snakesim::text::nearest;
use std::ffi::{OsStr, OsString};
use std::path::Path;

/// The words with a command in front.
pub fn with_command(cli: &Command, mut words: Vec<OsString>) -> Vec<OsString> {
    let Some(first) = words.get(1) else {
        words.push("--help".into());
        return words;
    };
    let asks_about_sim = matches!(first.to_str(), Some("-h" | "--help" | "-V" | "--version"));
    if asks_about_sim || is_command(cli, first) {
        return words;
    }
    let operands: Vec<usize> = (1..words.len())
        .filter(|&at| !is_flag(&words[at]) && !takes_value(cli, &words[at - 1]))
        .collect();
    let varies = words
        .iter()
        .any(|word| word.to_string_lossy().starts_with("--vary"));
    let command = match operands[..] {
        [first, ..] if is_command(cli, &words[first]) => words.remove(first),
        // A misspelt command goes in front too, so that clap suggests the right one.
        [first, _, ..] if is_misspelt_command(cli, &words[first]) => words.remove(first),
        [] | [_] if !varies => "run".into(),
        _ => "compare".into(),
    };
    words.insert(1, command);
    words
}

fn is_command(cli: &Command, word: &OsStr) -> bool {
    word == "help" || cli.find_subcommand(word).is_some()
}

fn is_flag(word: &OsStr) -> bool {
    word != "-" && word.to_string_lossy().starts_with('-')
}

fn is_name_of(flag: &Arg, word: &str) -> bool {
    let long = flag.get_long().map(|name| format!("--{name}"));
    let short = flag.get_short().map(|letter| format!("-{letter}"));
    long.as_deref() == Some(word) || short.as_deref() == Some(word)
}

/// Whether the word is a flag, of any command, whose value is the next word. An unknown one is
/// taken to be, so that its value is not mistaken for a second board.
fn takes_value(cli: &Command, word: &OsStr) -> bool {
    let word = word.to_string_lossy();
    let commands = cli.get_subcommands().chain([cli]);
    let mut flags = commands.flat_map(Command::get_arguments);
    match flags.find(|flag| is_name_of(flag, &word)) {
        Some(flag) => flag.get_action().takes_values() && !flag.is_require_equals_set(),
        None => word.starts_with("--") && !word.contains('=') && word != "--" && word != "--help",
    }
}

fn is_misspelt_command(cli: &Command, word: &OsStr) -> bool {
    let is_board =
        word == "-" || Path::new(word).exists() || built_in_boards().any(|(name, _)| word == name);
    let commands = cli.get_subcommands().map(Command::get_name);
    !is_board && nearest(&word.to_string_lossy(), commands).is_some()
}
