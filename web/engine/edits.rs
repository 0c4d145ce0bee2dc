//! Makes one change to a board. Numbers come as they were typed, so that the library judges them.

use crate::boards::describe;
use crate::requests::{draft_of, set};
use serde::Deserialize;
use serde_json::{Value, json};
use snakesim::numbers::whole;
use snakesim::{Board, Draft, Error, Game, Jump, JumpKind, Result, Special, parse_board};

#[derive(Deserialize)]
pub struct Request {
    toml: String,
    edit: Edit,
}

#[derive(Deserialize)]
#[serde(tag = "change", rename_all = "snake_case")]
enum Edit {
    /// One of the library's settings, or the name, columns or weights.
    Setting {
        key: String,
        value: String,
    },
    AddJump {
        from: String,
        to: String,
    },
    RemoveJump {
        at: u32,
    },
    /// A part of the jump that starts on this square.
    Jump {
        at: u32,
        key: JumpKey,
        value: String,
    },
    Square {
        at: u32,
        key: SquareKey,
        value: String,
    },
    /// A part of a player, by their seat from 0.
    Player {
        at: usize,
        key: PlayerKey,
        value: String,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum JumpKey {
    From,
    To,
    Label,
    ToLabel,
    Chance,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum SquareKey {
    Miss,
    Again,
    Label,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum PlayerKey {
    Name,
    Colour,
    At,
}

pub fn apply(request: Request) -> Result<Value> {
    let draft = draft_of(&request.toml)?;
    let mut board = draft.board().clone();
    match request.edit {
        Edit::Setting { key, value } => board = with_setting(draft.clone(), &key, value.trim())?,
        Edit::AddJump { from, to } => {
            add_jump(&mut board, Jump::new(square(&from)?, square(&to)?))?
        }
        Edit::RemoveJump { at } => drop(take_jump(&mut board, at)?),
        Edit::Jump { at, key, value } => change_jump(&mut board, at, key, value.trim())?,
        Edit::Square { at, key, value } => change_square(&mut board, at, key, value.trim())?,
        Edit::Player { at, key, value } => change_player(&mut board, at, key, value.trim())?,
    }

    // A board that was opened with its start on a trap has to be mended a step at a time.
    let game = if draft.game().is_ok() {
        Game::new(board)?
    } else {
        Game::allowing_trapped_start(board)?
    };
    describe(&game)
}

fn with_setting(mut draft: Draft, key: &str, value: &str) -> Result<Board> {
    let mut board = draft.board().clone();
    match key {
        "name" => board.name = words(value).unwrap_or(board.name),
        "columns" => board.columns = optional(value, "the number of columns")?,
        "weights" => {
            let mut file = json!(board);
            let weights: Vec<&str> = value
                .split([',', ' '])
                .filter(|weight| !weight.is_empty())
                .collect();
            file["dice"]["weights"] = if weights.is_empty() {
                json!(vec![1; board.dice.faces.len()])
            } else {
                json!(weights)
            };
            board = parse_board(file.to_string())?.board;
        }
        _ => {
            set(&mut draft, key, value)?;
            let before = std::mem::replace(&mut board, draft.board().clone());
            if key == "size" {
                board.columns = None;
            }
            // How dice are combined is a field of its own on the page.
            if key == "dice" {
                board.dice.combine = before.dice.combine;
            }
            // A new number of players leaves those who stay as they were.
            if key == "players" && value.parse::<u32>().is_ok() {
                for (player, old) in board.players.iter_mut().zip(before.players) {
                    *player = old;
                }
            }
        }
    }
    Ok(board)
}

fn square(text: &str) -> Result<u32> {
    Ok(whole(text.trim(), "a square")?)
}

fn optional(text: &str, what: &str) -> Result<Option<u32>> {
    if text.is_empty() {
        Ok(None)
    } else {
        Ok(Some(whole(text, what)?))
    }
}

fn words(text: &str) -> Option<String> {
    if text.is_empty() {
        None
    } else {
        Some(text.into())
    }
}

fn add_jump(board: &mut Board, jump: Jump) -> Result<()> {
    let mut others = board.snakes.iter().chain(&board.ladders);
    if others.any(|other| other.from == jump.from) {
        return Err(Error::refused(
            format!("a snake or ladder already starts on square {}", jump.from),
            "choose another square, or move that one first",
        ));
    }
    match jump.kind() {
        JumpKind::Snake => board.snakes.push(jump),
        _ => board.ladders.push(jump),
    }
    Ok(())
}

fn take_jump(board: &mut Board, from: u32) -> Result<Jump> {
    for jumps in [&mut board.snakes, &mut board.ladders] {
        if let Some(index) = jumps.iter().position(|jump| jump.from == from) {
            return Ok(jumps.remove(index));
        }
    }
    Err(Error::refused(
        format!("no snake or ladder starts on square {from}"),
        "choose one that does",
    ))
}

fn change_jump(board: &mut Board, from: u32, key: JumpKey, value: &str) -> Result<()> {
    let mut jump = take_jump(board, from)?;
    match key {
        JumpKey::From => jump.from = square(value)?,
        JumpKey::To => jump.to = square(value)?,
        JumpKey::Label => jump.label = words(value),
        JumpKey::ToLabel => jump.to_label = words(value),
        JumpKey::Chance => jump.chance = if value.is_empty() { "1" } else { value }.parse()?,
    }
    add_jump(board, jump)
}

fn change_square(board: &mut Board, at: u32, key: SquareKey, value: &str) -> Result<()> {
    let mut special = board
        .special
        .extract_if(.., |special| special.at == at)
        .next()
        .unwrap_or(Special::new(at));
    match key {
        SquareKey::Miss => special.miss = optional(value, "the number of turns")?.unwrap_or(0),
        SquareKey::Again => special.again = value == "true",
        SquareKey::Label => special.label = words(value),
    }
    if special != Special::new(at) {
        board.special.push(special);
    }
    Ok(())
}

fn change_player(board: &mut Board, seat: usize, key: PlayerKey, value: &str) -> Result<()> {
    let Some(player) = board.players.get_mut(seat) else {
        return Err(Error::refused(
            "there is no such player",
            "add more players first",
        ));
    };
    match key {
        PlayerKey::Name => player.name = words(value).unwrap_or(format!("Player {}", seat + 1)),
        PlayerKey::Colour => player.colour = words(value),
        PlayerKey::At => player.at = optional(value, "a square")?,
    }
    Ok(())
}
