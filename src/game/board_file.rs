//! A board written out in full, as TOML or as JSON, so that it reads back to the same game.

use super::{Board, Chance, Consequence, Dice, Game, Jump, Player, RULES, Shift, Special};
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
    let dice = &board.dice;
    let rules = &board.rules;
    let seats = board.players.len();
    let players = if board.players == Player::numbered(seats) {
        json!(seats)
    } else {
        board.players.iter().map(player_json).collect()
    };
    let mut file = json!({
        "name": board.name,
        "size": board.size,
        "columns": board.columns(),
        "snakes": Vec::from_iter(board.snakes.iter().map(jump_json)),
        "ladders": Vec::from_iter(board.ladders.iter().map(jump_json)),
        "special": Vec::from_iter(board.special.iter().map(special_json)),
        "players": players,
        "seconds_per_turn": board.seconds_per_turn.map(seconds),
        "dice": dice_table(dice),
        "rules": Map::from_iter(RULES.iter().map(|rule| (rule.key().into(), (rule.stored)(rules)))),
    });
    if !board.meta.is_empty() {
        file["meta"] = board.meta.clone().into();
    }
    file
}

/// A pair of squares, or a table if there is more to say.
fn jump_json(jump: &Jump) -> Value {
    if *jump == Jump::new(jump.from, jump.to) {
        return json!([jump.from, jump.to]);
    }
    let mut table =
        json!({ "from": jump.from, "to": jump.to, "label": jump.label, "to_label": jump.to_label });
    if jump.chance != Chance::CERTAIN {
        table["chance"] = chance_json(jump.chance);
    }
    if jump.optional {
        table["optional"] = json!(true);
    }
    table["answer"] = json!(jump.answer);
    table["seconds"] = json!(jump.seconds.map(seconds));
    without_nulls(table)
}

fn chance_json(chance: Chance) -> Value {
    let text = chance.to_string();
    text.parse::<f64>().map_or(json!(text), Value::from)
}

fn special_json(special: &Special) -> Value {
    let mut table = json!({ "at": special.at, "chance": special.chance.map(chance_json) });
    add_consequence(&mut table, special.consequence());
    if special.otherwise.effects() > 0 {
        add_consequence(&mut table["otherwise"], special.otherwise);
    }
    table["label"] = json!(special.label);
    table["answer"] = json!(special.answer);
    table["seconds"] = json!(special.seconds.map(seconds));
    without_nulls(table)
}

fn add_consequence(table: &mut Value, consequence: Consequence) {
    if consequence.miss > 0 {
        table["miss"] = json!(consequence.miss);
    }
    if consequence.again {
        table["again"] = json!(true);
    }
    match consequence.shift {
        Some(Shift::By(squares)) => table["move"] = json!(squares),
        Some(Shift::Back) => table["move"] = json!("back"),
        None => {}
    }
}

/// A name, or a table if there is more to say.
fn player_json(player: &Player) -> Value {
    let Player { name, colour, at } = player;
    if colour.is_none() && at.is_none() {
        return json!(name);
    }
    without_nulls(json!({ "name": name, "colour": colour, "at": at }))
}

/// A whole number of seconds is written without a decimal point.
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
        "faces": if dice.sides().is_none() { Some(&dice.faces) } else { None },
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
