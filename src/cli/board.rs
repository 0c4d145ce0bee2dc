//! A board from the command line, and the flags that change it.

use super::console::Console;
use super::warnings;
use crate::error::Result;
use crate::game::Game;
use crate::input::{Change, Draft};
use std::path::Path;

/// Each overrides the board file.
#[derive(clap::Args)]
#[command(next_help_heading = "Board and rules (these override the file)")]
pub struct Flags {
    /// The last square
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    size: Option<String>,
    /// A number, or names: 4 or Red,Blue
    #[arg(long, allow_negative_numbers = true)]
    players: Option<String>,
    /// d8, 2d6, crooked (2, 4, 6), or faces such as 1,1,2,3
    #[arg(long)]
    dice: Option<String>,
    /// Where tokens begin; 0 is off the board
    #[arg(long, value_name = "SQUARE", allow_negative_numbers = true)]
    start: Option<String>,
    /// What a roll past the last square does
    #[arg(long, value_name = "stay|bounce|win")]
    overshoot: Option<String>,
    /// A jump that ends on another's start takes that one too
    #[arg(long, value_name = "true|false", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    chain: Option<String>,
    /// The values that let a token leave the start: 1,6 or none
    #[arg(long, value_name = "VALUES")]
    enter_on: Option<String>,
    /// What earns another roll: values, doubles, ladder, or none
    #[arg(long, value_name = "VALUES")]
    again_on: Option<String>,
    /// What the third such roll running does
    #[arg(long, value_name = "allow|cancel|restart")]
    three_in_a_row: Option<String>,
    /// Landing on another token sends it to the start
    #[arg(long, value_name = "true|false", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    bump: Option<String>,
    /// End when the first player finishes, or when one is left
    #[arg(long, value_name = "first|last")]
    finish: Option<String>,
    /// The most turns that each player gets, or none
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_turns: Option<String>,
    /// Take away the snake or ladder that starts here; repeatable
    #[arg(long, value_name = "FROM")]
    remove_jump: Vec<String>,
    /// Add a snake or ladder, such as 79:81; repeatable
    #[arg(long, value_name = "FROM:TO")]
    add_jump: Vec<String>,
}

impl Flags {
    /// Removals come before additions, so that a jump can be moved.
    fn changes(&self) -> Vec<Change> {
        let given = [
            ("size", self.size.as_slice()),
            ("players", self.players.as_slice()),
            ("dice", self.dice.as_slice()),
            ("start", self.start.as_slice()),
            ("overshoot", self.overshoot.as_slice()),
            ("chain", self.chain.as_slice()),
            ("enter_on", self.enter_on.as_slice()),
            ("again_on", self.again_on.as_slice()),
            ("three_in_a_row", self.three_in_a_row.as_slice()),
            ("bump", self.bump.as_slice()),
            ("finish", self.finish.as_slice()),
            ("max_turns", self.max_turns.as_slice()),
            ("remove_jump", &self.remove_jump),
            ("add_jump", &self.add_jump),
        ];
        given
            .into_iter()
            .flat_map(|(key, values)| values.iter().map(move |value| Change { key, value: value.clone() }))
            .collect()
    }

    /// The flags as words of a command.
    pub fn words(&self) -> Vec<String> {
        let words = |change: Change| match change.key {
            "chain" | "bump" => vec![format!("{}={}", change.flag(), change.value)],
            _ => vec![change.flag(), change.value],
        };
        self.changes().into_iter().flat_map(words).collect()
    }

    /// Reads a board and applies the flags. The name is its file's, with a suffix for each flag that changed the game.
    pub fn draft(&self, path: &Path, console: &Console) -> Result<(Draft, String)> {
        let mut draft = Draft::open(path)?;
        let mut name = draft.stem.clone();
        for change in self.changes() {
            let before = draft.board.clone();
            draft.change(&change)?;
            if draft.board.difference(&before).is_some() {
                name += &format!("-{}", suffix(&change, draft.board.players.len()));
            }
        }
        draft.notes().iter().for_each(|note| console.note(&format!("{}: {note}", draft.source)));
        Ok((draft, name))
    }

    /// The game, with its warnings shown. A start that is a trap is only a warning unless it must be `playable`.
    pub fn game(&self, path: &Path, playable: bool, console: &Console) -> Result<(Game, String)> {
        let (draft, name) = self.draft(path, console)?;
        let game = draft.game(playable)?;
        warnings::show(&draft, &game, console);
        Ok((game, name))
    }
}

fn suffix(change: &Change, seats: usize) -> String {
    match (change.key, change.value.as_str()) {
        ("players", _) => format!("{seats}-player{}", if seats == 1 { "" } else { "s" }),
        ("dice", dice) if !dice.contains(',') => dice.into(),
        (key, "true") => key.into(),
        (key, "false" | "none") => format!("no-{}", key.replace('_', "-")),
        (key, value) => format!("{key}-{value}").replace(['_', ',', ':'], "-"),
    }
}
