//! Makes changes to a board, and has the library judge the result.

mod dice;
mod jumps;
mod questions;
mod remedies;
mod squares;

pub use dice::sides_of;
pub use remedies::remedy_for_traps;

use crate::boards::describe;
use crate::effects::{Effect, Terms};
use crate::question_list::on_one_line;
use crate::requests::{draft_of, named, set};
use crate::wording;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use snakesim::report::board_file::to_toml;
use snakesim::{Board, Error, Game, Jump, Player, Result};

#[derive(Deserialize)]
pub struct Request {
    toml: String,
    /// They are made in order, and only their result has to be playable.
    edits: Vec<Edit>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "change", rename_all = "snake_case")]
pub enum Edit {
    Name {
        name: String,
    },
    /// One of the library's settings, with a value as a flag would give it.
    Setting {
        key: String,
        value: String,
    },
    Dice {
        part: dice::Part,
    },
    /// `known` are the players that the board has ever had, who come back as they were.
    Players {
        count: usize,
        known: Vec<Seat>,
    },
    /// The player in a seat, from 0.
    Player {
        seat: usize,
        player: Seat,
    },
    AddJump {
        from: u32,
        to: u32,
        /// What it has to be, if the user has said.
        kind: Option<String>,
    },
    /// This and the next two are about the jump that starts on `at`.
    MoveJump {
        at: u32,
        from: u32,
        to: u32,
    },
    RemoveJump {
        at: u32,
    },
    Jump {
        at: u32,
        part: Part,
    },
    Square {
        at: u32,
        part: Part,
    },
    ClearSquare {
        at: u32,
    },
    /// The same change to every question.
    Questions {
        part: Part,
    },
    /// Puts a list in the place of the board's questions.
    Spread {
        list: String,
        on_ladders: bool,
        terms: Terms,
    },
    /// Takes the snakes and ladders of another board, and nothing else.
    Layout {
        toml: String,
    },
    /// Removes whatever does not fit the board's size and goal.
    Trim,
}

/// Something that can be set on a square or a jump.
#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "key", content = "value", rename_all = "snake_case")]
pub enum Part {
    Label(String),
    ToLabel(String),
    Answer(String),
    Optional(bool),
    /// Makes it a question with these terms, or no longer one.
    Asks(Option<Terms>),
    /// What a square does; or if it has a question, what a right answer does.
    Effect(Effect),
    Wrong(Effect),
    WrongAtLadder(Effect),
    Percent(f64),
    Seconds(f64),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Seat {
    name: Option<String>,
    colour: Option<String>,
    at: Option<u32>,
}

/// The changed board, or a refusal that offers a remedy if there is one.
pub fn answer(request: &Request) -> Result<Value> {
    let draft = draft_of(&request.toml)?;
    let mut board = draft.board().clone();
    for edit in &request.edits {
        apply(edit, &mut board)?;
    }
    // A board that was opened with its start on a trap has to be mended a step at a time.
    let check = if draft.game().is_ok() {
        Game::new
    } else {
        Game::allowing_trapped_start
    };
    match check(board.clone()) {
        Ok(game) => Ok(json!({ "reply": describe(&game)? })),
        Err(error) => {
            let mut refusal = wording::refusal(&error);
            refusal["offer"] = json!(remedies::find(&board, &request.edits));
            Ok(json!({ "refusal": refusal }))
        }
    }
}

fn apply(edit: &Edit, board: &mut Board) -> Result<()> {
    match edit {
        Edit::Name { name } => board.name = words(name).unwrap_or("Untitled".into()),
        Edit::Setting { key, value } => change_setting(board, key, value)?,
        Edit::Dice { part } => dice::change(&mut board.dice, part),
        Edit::Players { count, known } => seat_players(board, *count, known),
        Edit::Player { seat, player } => change_player(board, *seat, player),
        Edit::AddJump { from, to, kind } => {
            let jump = Jump::new(*from, *to);
            if let Some(kind) = kind {
                jumps::check_direction(&jump, named(kind)?)?;
            }
            jumps::add(board, jump)?;
        }
        Edit::MoveJump { at, from, to } => jumps::shift(board, *at, *from, *to)?,
        Edit::RemoveJump { at } => drop(jumps::take(board, *at)?),
        Edit::Jump { at, part } => jumps::change(board, *at, part)?,
        Edit::Square { at, part } => squares::change(board, *at, part),
        Edit::ClearSquare { at } => board.special.retain(|special| special.at != *at),
        Edit::Questions { part } => questions::change_all(board, part)?,
        Edit::Spread {
            list,
            on_ladders,
            terms,
        } => questions::spread(board, list, *on_ladders, *terms)?,
        Edit::Layout { toml } => jumps::take_layout(board, draft_of(toml)?.board()),
        Edit::Trim => drop(remedies::trim(board)),
    }
    Ok(())
}

fn change_setting(board: &mut Board, key: &str, value: &str) -> Result<()> {
    let mut draft = draft_of(&to_toml(board))?;
    // Only one thing can happen when tokens meet, so turning one rule on turns the others off.
    const MEETINGS: [&str; 3] = ["bump", "swap", "block"];
    if MEETINGS.contains(&key) && value == "true" {
        for other in MEETINGS {
            set(&mut draft, other, "false")?;
        }
    }
    set(&mut draft, key, value)?;
    *board = draft.board().clone();
    Ok(())
}

/// Those who stay are as they were. Any who join are the `known` ones, and then numbered ones.
pub fn seat_players(board: &mut Board, count: usize, known: &[Seat]) {
    let seated = board.players.len();
    board.players.truncate(count);
    board
        .players
        .extend(Player::numbered(count).into_iter().skip(seated));
    for (seat, player) in known.iter().enumerate().take(count).skip(seated) {
        let mut player = player.clone();
        // The board may have shrunk since they left.
        player.at = player.at.filter(|&square| square < board.goal());
        change_player(board, seat, &player);
    }
}

/// Changes only the parts that are given. To begin on the start is to have no head start.
fn change_player(board: &mut Board, seat: usize, changes: &Seat) {
    let Some(player) = board.players.get_mut(seat) else {
        return;
    };
    if let Some(name) = &changes.name {
        player.name = words(name).unwrap_or(format!("Player {}", seat + 1));
    }
    if let Some(colour) = &changes.colour {
        player.colour = words(colour);
    }
    if let Some(square) = changes.at {
        player.at = if square == board.rules.start {
            None
        } else {
            Some(square)
        };
    }
}

/// Text that was typed, on one line, unless it is blank.
fn words(text: &str) -> Option<String> {
    let line = on_one_line(text);
    if line.is_empty() { None } else { Some(line) }
}

fn no_jump_on(square: u32) -> Error {
    Error::refused(
        format!("no snake or ladder starts on square {square}"),
        "choose one that does",
    )
}
