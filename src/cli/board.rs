//! Reads a board from the command line, and the flags that change it.

use super::command_line::CommandLine;
use super::console::Console;
use super::options::named;
use super::warnings;
use clap::{Arg, ArgAction, ArgMatches, Command};
use snakesim::{Change, Draft, Error, Form, Game, ReadAs, Result, Setting, settings};
use std::path::Path;

const HEADING: &str = "Board and rules (these override the file)";

/// The flags that were given. Each overrides the board file.
pub struct Flags {
    changes: Vec<Change>,
    /// Which board of a file of several, by its name or its place.
    pub board: Option<String>,
    /// What `--read` says that the file's numbers stand for.
    pub read_as: Option<ReadAs>,
}

impl Flags {
    /// The game at a path, with its warnings shown, and a name for its reports.
    pub fn game(&self, path: &Path, console: &Console) -> Result<(Game, String)> {
        self.checked(path, Draft::game, console)
    }

    /// Like [`Flags::game`], but the game may begin on a trap, since the command only shows it.
    pub fn game_to_show(&self, path: &Path, console: &Console) -> Result<(Game, String)> {
        self.checked(path, Draft::game_to_show, console)
    }

    fn checked(
        &self,
        path: &Path,
        check: fn(&Draft) -> Result<Game>,
        console: &Console,
    ) -> Result<(Game, String)> {
        let (draft, name) = self.draft(path, console)?;
        let game = check(&draft)?;
        warnings::show(&[(&draft, warnings::of_game(&draft, &game))], console);
        Ok((game, name))
    }

    /// Reads a board and applies the flags.
    pub fn draft(&self, path: &Path, console: &Console) -> Result<(Draft, String)> {
        let mut draft = self.pick(console.open(path, self.read_as)?)?;
        let name = self.apply(&mut draft)?;
        warnings::show_reading(std::slice::from_ref(&draft), console);
        Ok((draft, name))
    }

    /// The board that `--board` names, or the only one.
    pub fn pick(&self, drafts: Vec<Draft>) -> Result<Draft> {
        match &self.board {
            Some(wanted) => Draft::pick_named(drafts, wanted),
            None => Draft::pick(drafts, None),
        }
    }

    /// Applies the flags to a draft. Returns a name for its reports: the file's, with a suffix for
    /// each flag that changed the game.
    pub fn apply(&self, draft: &mut Draft) -> Result<String> {
        let mut name = draft.stem().to_owned();
        for change in &self.changes {
            let before = draft.board().clone();
            draft
                .change(change)
                .map_err(|problem| Error::from(problem).within(flag(change)))?;
            if !draft.board().plays_like(&before) {
                name += &format!("-{}", suffix(change, draft.board().players.len()));
            }
        }
        Ok(name)
    }
}

impl CommandLine {
    pub fn board_flags(mut self, flags: &Flags) -> Self {
        self = self
            .flag("--board", flags.board.as_ref())
            .flag("--read", flags.read_as);
        let settings = settings();
        for change in &flags.changes {
            let is_switch = settings
                .iter()
                .any(|setting| setting.key == change.key && setting.form == Form::Switch);
            self = if is_switch {
                self.word(format!("{}={}", flag(change), change.value))
            } else {
                self.flag(&flag(change), Some(&change.value))
            };
        }
        self
    }
}

fn flag(change: &Change) -> String {
    format!("--{}", change.key.replace('_', "-"))
}

fn suffix(change: &Change, seats: usize) -> String {
    match (change.key.as_str(), change.value.as_str()) {
        ("players", _) if seats == 1 => "1-player".into(),
        ("players", _) => format!("{seats}-players"),
        ("dice", dice) if !dice.contains(',') => dice.into(),
        (key, "true") => key.replace('_', "-"),
        (key, "false" | "none") => format!("no-{}", key.replace('_', "-")),
        ("miss", squares) => format!(
            "miss-{}",
            // With a plain dash for the colon, `--miss 30:2` would share the folder of
            // `--miss 30,2`.
            squares.replace(',', "-").replace(':', "-for-")
        ),
        (key, value) => format!("{key}-{value}").replace(['_', ',', ':', '/'], "-"),
    }
}

/// The flag for a setting.
fn argument(setting: Setting) -> Arg {
    let action = if setting.is_repeatable {
        ArgAction::Append
    } else {
        ArgAction::Set
    };
    let mut argument = Arg::new(setting.key)
        .long(setting.key.replace('_', "-"))
        .help(setting.help)
        .help_heading(HEADING)
        .action(action);
    if setting.key == "seconds_per_turn" {
        argument = argument.visible_alias("seconds-per-roll");
    }
    let value_name = match setting.form {
        Form::Switch => {
            return argument
                .value_name("true|false")
                .num_args(0..=1)
                .require_equals(true)
                .default_missing_value("true");
        }
        Form::Number => "N".into(),
        Form::Choice(words) => words.join("|"),
        Form::Text(name) => name.into(),
        _ => "VALUES".into(),
    };
    argument.value_name(value_name).allow_negative_numbers(true)
}

// The flags come from the library's list of settings, so clap cannot derive them.
impl clap::Args for Flags {
    fn augment_args(command: Command) -> Command {
        let which = Arg::new("which")
            .long("board")
            .value_name("NAME")
            .help("Which board of a file of several, by its name or its place from 1")
            .help_heading(HEADING);
        let read_as = Arg::new("read")
            .long("read")
            .value_name("SHAPE")
            .value_parser(named::<ReadAs>(&[]))
            .help(
                "Take the board from the whole numbers in any text; as pairs, L2-9,S14-3 is a \
                 ladder from 2 to 9 and a snake from 14 to 3",
            )
            .help_heading(HEADING);
        command
            .arg(which)
            .arg(read_as)
            .args(settings().into_iter().map(argument))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Flags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut changes = Vec::new();
        for Setting { key, .. } in settings() {
            for value in matches.get_many::<String>(key).into_iter().flatten() {
                changes.push(Change {
                    key: key.into(),
                    value: value.clone(),
                });
            }
        }
        Ok(Self {
            changes,
            board: matches.get_one("which").cloned(),
            read_as: matches.get_one("read").copied().flatten(),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
