//! Strictly reads sim's own, or *native*, form of a board: the TOML in docs/board-files.md, and the
//! board inside run.json.
//!
//! It guesses nothing. Keys have their exact names, and each value has the shape that the manual
//! gives it. The importer rewrites every other file into this form.

use super::draft::{Draft, Origin};
use super::keys::Table;
use super::notes::MAX_MESSAGES;
use super::syntax;
use super::tree::{Entry, Node};
use super::values::{self, given, number, text, wrong_shape};
use crate::error::{Problem, Result, Subject};
use crate::game::setting::{Given, Setting};
use crate::game::validate::unlike_dice_with_more;
use crate::game::{Chance, Consequence, Game, Jump, JumpKind, Player, Special};
use crate::numbers::rounded_weights;
use crate::text::shorten;
use serde_json::Value;
use std::time::Duration;

type Read<T = ()> = Result<T, Problem>;

/// Whether a tree has only sim's own keys, each with its own shape. Its values may still be wrong.
pub fn is_native(root: &Node) -> bool {
    has_only_keys_of(root, Table::Board) && root.entries().iter().all(has_native_shape)
}

fn has_native_shape(entry: &Entry) -> bool {
    let node = &entry.node;
    match entry.key.as_str() {
        "snakes" | "ladders" => is_list_of(node, is_jump),
        "special" => is_list_of(node, is_special),
        "players" => node.is_number() || is_list_of(node, is_player),
        "dice" => has_only_keys_of(node, Table::Dice) && !needs_rounding(node),
        "rules" => has_only_keys_of(node, Table::Rules),
        "meta" => true,
        _ => node.as_text().is_some(),
    }
}

fn is_jump(node: &Node) -> bool {
    if let Some([from, to]) = node.as_list() {
        return from.is_number() && to.is_number();
    }
    has_only_keys_of(node, Table::Jump)
        && node.get("from").is_some_and(Node::is_number)
        && node.get("to").is_some_and(Node::is_number)
}

fn is_special(node: &Node) -> bool {
    has_only_keys_of(node, Table::Special)
        && node
            .get("otherwise")
            .is_none_or(|it| has_only_keys_of(it, Table::Otherwise))
}

fn is_player(node: &Node) -> bool {
    node.is_quoted || has_only_keys_of(node, Table::Player)
}

fn has_only_keys_of(node: &Node, table: Table) -> bool {
    let Some(entries) = node.as_map() else {
        return false;
    };
    entries
        .iter()
        .all(|entry| table.keys().contains(&entry.key.as_str()))
}

fn is_list_of(node: &Node, fits: fn(&Node) -> bool) -> bool {
    node.as_list().is_some_and(|items| items.iter().all(fits))
}

/// Whether the weights are floats too fine to be read exactly, which the importer rounds.
fn needs_rounding(dice: &Node) -> bool {
    let weights = dice
        .get("weights")
        .and_then(|weights| given(weights, "").ok()?.items("").ok());
    weights.is_some_and(|weights| rounded_weights(&weights).is_some())
}

/// The game in the JSON that run.json holds.
pub fn stored_board(json: &str) -> Result<Game> {
    let root = syntax::json(json)?;
    if !is_native(&root) {
        return Err(Problem::new(
            "its board has a key or a shape that sim does not write",
            "restore it",
        )
        .into());
    }
    let mut draft = Draft::named("the board", "board", None);
    draft.read_native(&root);
    draft.game()
}

impl Draft {
    /// Reads a tree that has only sim's own keys, and records each value that is wrong.
    pub(super) fn read_native(&mut self, root: &Node) {
        self.read_values(root, &["name", "size", "columns", "seconds_per_turn"]);
        for (key, kind) in [("snakes", JumpKind::Snake), ("ladders", JumpKind::Ladder)] {
            for item in root.get(key).into_iter().flat_map(Node::children) {
                self.attempt(item, |draft| draft.read_jump(item, kind));
            }
        }
        for item in root.get("special").into_iter().flat_map(Node::children) {
            self.attempt(item, |draft| draft.read_special(item));
        }
        if let Some(players) = root.get("players") {
            self.attempt(players, |draft| draft.read_players(players));
        }
        if let Some(dice) = root.get("dice") {
            self.attempt(dice, |draft| draft.read_dice(dice));
        }
        if let Some(rules) = root.get("rules") {
            self.read_values(rules, Table::Rules.keys());
        }
        if let Some(meta) = filled(root, "meta") {
            self.read_meta(meta);
        }
    }

    /// Nothing here can change the game, so what is not a plain value is left out with a note.
    fn read_meta(&mut self, table: &Node) {
        if table.as_map().is_none() {
            self.notes.ignore("meta");
        }
        for Entry { key, node, .. } in table.entries() {
            match node.as_text() {
                None => self.notes.ignore(&format!("meta.{}", shorten(key, 40))),
                Some("") => {}
                Some(text) => {
                    let value = if node.is_quoted {
                        text.into()
                    } else {
                        plain_value(text)
                    };
                    self.board.meta.insert(key.clone(), value);
                }
            }
        }
    }

    /// Reads one part, so that a fault in it does not hide those in the others.
    fn attempt(&mut self, node: &Node, read: impl FnOnce(&mut Self) -> Read) {
        if self.problems.len() <= MAX_MESSAGES
            && let Err(problem) = read(self)
        {
            let line = problem.line.unwrap_or(node.line);
            self.problems.push(problem.at(line));
        }
    }

    fn note_line(&mut self, subject: Subject, node: &Node) {
        self.origins.insert(subject, Origin::Line(node.line));
    }

    fn read_values(&mut self, table: &Node, keys: &[&'static str]) {
        for &key in keys {
            let Some(node) = table.get(key) else { continue };
            self.note_line(Subject::Key(key), node);
            self.attempt(node, |draft| {
                values::set(&mut draft.board, key, given(node, key)?)
            });
        }
    }

    fn read_jump(&mut self, node: &Node, kind: JumpKind) -> Read {
        let (from, to) = match (node.as_list(), node.get("from"), node.get("to")) {
            (Some([from, to]), ..) | (_, Some(from), Some(to)) => (from, to),
            _ => {
                return Err(wrong_shape(
                    node,
                    "a jump",
                    "its two squares, as in [34, 12]",
                ));
            }
        };
        let from = number(from, "a jump's start")?;
        let to = number(to, &format!("the end of the jump from {from}"))?;
        let mut jump = Jump::new(from, to);
        jump.label = optional_text(node, "label")?;
        jump.to_label = optional_text(node, "to_label")?;
        jump.chance = self.read_chance(node)?.unwrap_or(Chance::CERTAIN);
        jump.optional = switch(node, "optional")?;
        jump.answer = optional_text(node, "answer")?;
        jump.seconds = seconds(node)?;
        self.add_jump(jump, kind, Origin::Line(node.line));
        Ok(())
    }

    fn read_chance(&mut self, table: &Node) -> Read<Option<Chance>> {
        if let Some(chance) = filled(table, "chance") {
            self.note_line(Subject::Key("chance"), chance);
        }
        optional(table, "chance", Chance::parse)
    }

    fn read_special(&mut self, node: &Node) -> Read {
        let Some(at) = filled(node, "at") else {
            let cause = format!("{} does not say which square is special", node.shown());
            return Err(Problem::new(
                cause,
                "give a table such as { at = 12, miss = 1 }",
            ));
        };
        let mut special = Special::new(number(at, "a special square")?);
        let lucky = consequence(node)?;
        special.miss = lucky.miss;
        special.again = lucky.again;
        special.shift = lucky.shift;
        special.chance = self.read_chance(node)?;
        if let Some(unlucky) = filled(node, "otherwise") {
            if unlucky.as_map().is_none() {
                let wanted = "a table such as { move = \"back\" } or { miss = 1 }";
                return Err(wrong_shape(unlucky, "otherwise", wanted));
            }
            special.otherwise = consequence(unlucky)?;
        }
        special.label = optional_text(node, "label")?;
        special.answer = optional_text(node, "answer")?;
        special.seconds = seconds(node)?;
        self.note_line(Subject::Special(special.at), node);
        self.board.special.push(special);
        Ok(())
    }

    fn read_players(&mut self, node: &Node) -> Read {
        self.note_line(Subject::Key("players"), node);
        if let Some(text) = node.as_text() {
            self.board.players = values::players(text)?;
            return Ok(());
        }
        let items = node
            .as_list()
            .ok_or_else(|| wrong_shape(node, "players", "a number, or a list of names"))?;
        let mut players = Player::numbered(items.len());
        for (seat, (player, item)) in players.iter_mut().zip(items).enumerate() {
            if item.as_map().is_none() {
                *player = values::player(text(item, "a player")?)?;
                continue;
            }
            if let Some(name) = optional_text(item, "name")? {
                player.name = name;
            }
            player.colour = optional_text(item, "colour")?;
            if let Some(at) = filled(item, "at") {
                player.at =
                    Some(number(at, "a player's at").map_err(|problem| problem.at(at.line))?);
                self.note_line(Subject::Opening(seat), at);
            }
        }
        self.board.players = players;
        Ok(())
    }

    fn read_dice(&mut self, table: &Node) -> Read {
        let sides = table.get("sides");
        if let (Some(_), Some(faces)) = (sides, table.get("faces")) {
            return Err(
                Problem::new("the dice have both sides and faces", "keep one of them")
                    .at(faces.line),
            );
        }
        let are_unlike = sides.is_some_and(|sides| sides.as_list().is_some());
        if are_unlike && let Some(more) = table.get("weights").or(table.get("count")) {
            return Err(unlike_dice_with_more().at(more.line));
        }
        self.read_values(table, Table::Dice.keys());
        Ok(())
    }
}

/// A number or a boolean, or else the text. A whole number that a float would round stays text.
fn plain_value(text: &str) -> Value {
    match serde_json::from_str(text) {
        Ok(Value::Number(number)) if number.is_f64() && !text.contains(['.', 'e', 'E']) => {
            text.into()
        }
        Ok(value @ (Value::Number(_) | Value::Bool(_))) => value,
        _ => text.into(),
    }
}

/// A key's value, unless it is missing, null or empty.
fn filled<'n>(table: &'n Node, key: &str) -> Option<&'n Node> {
    table.get(key).filter(|node| !node.is_blank())
}

/// A key's single value, if it has one. A problem with it gets its line.
fn optional<T>(table: &Node, key: &str, read: impl FnOnce(&str) -> Read<T>) -> Read<Option<T>> {
    let Some(node) = filled(table, key) else {
        return Ok(None);
    };
    let value = read(text(node, key)?).map_err(|problem| problem.at(node.line))?;
    Ok(Some(value))
}

fn optional_text(table: &Node, key: &str) -> Read<Option<String>> {
    optional(table, key, |text| Ok(text.into()))
}

fn switch(table: &Node, key: &str) -> Read<bool> {
    let is_on = optional(table, key, |text| bool::parse(Given::Text(text), key))?;
    Ok(is_on.unwrap_or(false))
}

fn seconds(table: &Node) -> Read<Option<Duration>> {
    Ok(optional(table, "seconds", values::added_seconds)?.flatten())
}

fn consequence(table: &Node) -> Read<Consequence> {
    Ok(Consequence {
        miss: optional(table, "miss", values::missed_turns)?.unwrap_or(0),
        again: switch(table, "again")?,
        shift: optional(table, "move", values::shift)?,
    })
}
