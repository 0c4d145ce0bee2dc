//! A board from the command line, and the flags that change it.

use super::console::Console;
use super::warnings;
use crate::error::{Problem, Result};
use crate::game::setting::Form;
use crate::game::{Game, RULES};
use crate::input::{self, Change, Draft, ReadAs};
use clap::{Arg, ArgAction, ArgMatches, Command};
use std::path::Path;

/// A flag that changes the board.
struct Flag {
    key: &'static str,
    /// How its help shows its value.
    value: String,
    help: &'static str,
}

const HEADING: &str = "Board and rules (these override the file)";

/// The value of a flag that may be given without one.
const SWITCH: &str = "true|false";

/// Every such flag, in the order in which they apply. Removals come before additions, so that a
/// jump can be moved.
fn all_flags() -> impl Iterator<Item = Flag> {
    let flag = |(key, value, help): (_, &str, _)| Flag {
        key,
        value: value.into(),
        help,
    };
    let table = [
        ("size", "N", "The last square"),
        ("players", "PLAYERS", "A number, or names: 4 or Red,Blue"),
        (
            "dice",
            "DICE",
            "d8, 2d6, d6+d4, crooked (2, 4, 6), or faces such as 0,1,1,2",
        ),
        (
            "at",
            "SQUARES",
            "Where each token begins, for a head start or a game in progress: 65,81",
        ),
    ];
    let rules = RULES.iter().map(|rule| {
        let value = match (rule.form)() {
            Form::Switch => SWITCH.into(),
            Form::Number => "N".into(),
            Form::List => "VALUES".into(),
            Form::Choice(words) => words.join("|"),
        };
        Flag {
            key: rule.key(),
            value,
            help: rule.help,
        }
    });
    let layout = [
        (
            "remove_jump",
            "FROM",
            "Take away the snake or ladder that starts here; repeatable",
        ),
        (
            "add_jump",
            "FROM:TO",
            "Add a snake or ladder, such as 79:81; repeatable",
        ),
        (
            "miss",
            "SQUARES",
            "Squares that cost a turn, or several: 12,30:2, or none",
        ),
        (
            "again_at",
            "SQUARES",
            "Squares that earn another roll: 20,41, or none",
        ),
        (
            "ladder_chance",
            "P",
            "The chance that a token on a ladder's foot climbs it: 0.5 or 1/3",
        ),
        (
            "snake_chance",
            "P",
            "The chance that a token on a snake's head slides down it",
        ),
    ];
    table
        .map(flag)
        .into_iter()
        .chain(rules)
        .chain(layout.map(flag))
}

impl Flag {
    fn argument(self) -> Arg {
        let argument = Arg::new(self.key)
            .long(self.key.replace('_', "-"))
            .help(self.help)
            .help_heading(HEADING)
            .action(if self.help.ends_with("repeatable") {
                ArgAction::Append
            } else {
                ArgAction::Set
            })
            .value_name(&self.value);
        match self.value.as_str() {
            SWITCH => argument
                .num_args(0..=1)
                .require_equals(true)
                .default_missing_value("true"),
            _ => argument.allow_negative_numbers(true),
        }
    }
}

/// The flags that were given. Each overrides the board file.
pub struct Flags {
    changes: Vec<Change>,
    /// Which board of a file of several.
    pub number: Option<usize>,
    pub shape: Option<ReadAs>,
}

impl clap::Args for Flags {
    fn augment_args(command: Command) -> Command {
        let number = Arg::new("number")
            .long("board")
            .value_name("N")
            .value_parser(clap::value_parser!(usize));
        let number = number
            .help("Which board of a file of several, from 1")
            .help_heading(HEADING);
        let shape = Arg::new("read")
            .long("read")
            .value_name("SHAPE")
            .value_parser(super::options::named::<ReadAs>(&[]))
            .help("Take the board from the whole numbers of any text, such as lines of a program")
            .help_heading(HEADING);
        command
            .arg(number)
            .arg(shape)
            .args(all_flags().map(Flag::argument))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Flags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let changes = all_flags().flat_map(|Flag { key, .. }| {
            matches
                .get_many::<String>(key)
                .into_iter()
                .flatten()
                .map(move |value| Change {
                    key: key.into(),
                    value: value.clone(),
                })
        });
        Ok(Self {
            changes: changes.collect(),
            number: matches.get_one("number").copied(),
            shape: matches.get_one("read").copied().flatten(),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

impl Flags {
    /// The flags as words of a command.
    pub fn words(&self) -> Vec<String> {
        let words = |change: &Change| match all_flags()
            .any(|flag| flag.key == change.key && flag.value == SWITCH)
        {
            true => vec![format!("{}={}", flag(change), change.value)],
            false => vec![flag(change), change.value.clone()],
        };
        super::options::flag("--board", self.number)
            .into_iter()
            .chain(super::options::flag("--read", self.shape))
            .chain(self.changes.iter().flat_map(words))
            .collect()
    }

    /// Reads a board and applies the flags. The name is its file's, with a suffix for each flag
    /// that changed the game.
    pub fn draft(&self, path: &Path, console: &Console) -> Result<(Draft, String)> {
        let mut draft = input::pick(input::open(path, self.shape)?, self.number)?;
        let name = self.apply(&mut draft)?;
        warnings::show_reading(std::slice::from_ref(&draft), console);
        Ok((draft, name))
    }

    /// Returns that name.
    pub fn apply(&self, draft: &mut Draft) -> Result<String, Problem> {
        let mut name = draft.stem.clone();
        for change in &self.changes {
            let before = draft.board.clone();
            draft
                .change(change)
                .map_err(|problem| problem.within(&flag(change)))?;
            if draft.board.difference(&before).is_some() {
                name += &format!("-{}", suffix(change, draft.board.players.len()));
            }
        }
        Ok(name)
    }

    /// The game, with its warnings shown. A start that is a trap is only a warning unless it must
    /// be `playable`.
    pub fn game(&self, path: &Path, playable: bool, console: &Console) -> Result<(Game, String)> {
        let (draft, name) = self.draft(path, console)?;
        let game = if playable {
            draft.game()
        } else {
            draft.game_to_show()
        }?;
        warnings::show(&[(&draft, warnings::of_game(&draft, &game))], console);
        Ok((game, name))
    }
}

pub fn flag(change: &Change) -> String {
    format!("--{}", change.key.replace('_', "-"))
}

/// What stands for the colon of `--miss 30:2` in a folder's name. A dash would make it the same as
/// `--miss 30,2`.
pub const TURNS_MARK: &str = "-for-";

fn suffix(change: &Change, seats: usize) -> String {
    match (change.key.as_str(), change.value.as_str()) {
        ("players", _) => format!("{seats}-player{}", if seats == 1 { "" } else { "s" }),
        ("dice", dice) if !dice.contains(',') => dice.into(),
        (key, "true") => key.into(),
        (key, "false" | "none") => format!("no-{}", key.replace('_', "-")),
        ("miss", squares) => format!(
            "miss-{}",
            squares.replace(',', "-").replace(':', TURNS_MARK)
        ),
        (key, value) => format!("{key}-{value}").replace(['_', ',', ':', '/'], "-"),
    }
}
