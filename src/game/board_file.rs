//! A board written out in full, as TOML or as JSON, so that it reads back to the same game.

use super::{Board, Chance, Dice, Game, Jump, Player, RULES, Special};
use serde_json::{Map, Value, json};
use std::time::Duration;

/// As a board file, with every default filled in. [`parse_board`](crate::parse_board) reads its
/// JSON back.
impl serde::Serialize for Board {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        to_json(self).serialize(serializer)
    }
}

/// A game is written as its board, from which [`Game::new`] makes it again.
impl serde::Serialize for Game {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.board().serialize(serializer)
    }
}

/// The board with every default filled in.
pub fn to_json(board: &Board) -> Value {
    let jump = |jump: &Jump| {
        let text = jump.chance.to_string();
        let chance = (jump.chance != Chance::CERTAIN)
            .then(|| text.parse::<f64>().map_or(json!(text), Value::from));
        match (&jump.label, &jump.to_label, chance) {
            (None, None, None) => json!([jump.from, jump.to]),
            (label, to_label, chance) => without_nulls(json!({
                "from": jump.from,
                "to": jump.to,
                "label": label,
                "to_label": to_label,
                "chance": chance,
            })),
        }
    };
    let special = |special: &Special| {
        let miss = (special.miss > 0).then_some(special.miss);
        let again = special.again.then_some(true);
        without_nulls(
            json!({ "at": special.at, "miss": miss, "again": again, "label": special.label }),
        )
    };
    let player = |player: &Player| match player {
        Player {
            name,
            colour: None,
            at: None,
        } => json!(name),
        Player { name, colour, at } => {
            without_nulls(json!({ "name": name, "colour": colour, "at": at }))
        }
    };
    let dice = &board.dice;
    let rules = &board.rules;
    let seats = board.players.len();
    let players = if board.players == Player::numbered(seats) {
        json!(seats)
    } else {
        board.players.iter().map(player).collect()
    };
    json!({
        "name": board.name,
        "size": board.size,
        "columns": board.columns(),
        "snakes": Vec::from_iter(board.snakes.iter().map(jump)),
        "ladders": Vec::from_iter(board.ladders.iter().map(jump)),
        "special": Vec::from_iter(board.special.iter().map(special)),
        "players": players,
        "seconds_per_turn": board.seconds_per_turn.map(seconds),
        "dice": dice_table(dice),
        "rules": Map::from_iter(RULES.iter().map(|rule| (rule.key().into(), (rule.stored)(rules)))),
    })
}

/// A whole number of seconds has no point.
fn seconds(time: Duration) -> Value {
    if time.subsec_nanos() == 0 {
        json!(time.as_secs())
    } else {
        json!(time.as_nanos() as f64 / 1e9)
    }
}

fn dice_table(dice: &Dice) -> Value {
    if !dice.other_sides.is_empty() {
        return json!({
            "sides": ([&[dice.faces.len() as u32], &dice.other_sides[..]].concat()),
            "combine": dice.combine,
        });
    }
    without_nulls(json!({
        "sides": dice.sides(),
        "faces": dice.sides().is_none().then_some(&dice.faces),
        "weights": dice.weights,
        "count": dice.count,
        "combine": dice.combine,
    }))
}

fn without_nulls(mut object: Value) -> Value {
    if let Some(entries) = object.as_object_mut() {
        entries.retain(|_, value| !value.is_null());
    }
    object
}
