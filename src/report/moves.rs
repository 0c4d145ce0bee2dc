//! Writes the table of every square and roll.

use super::csv::file;
use super::file::File;
use super::json::Rows;
use crate::game::{Game, Roll};
use crate::study::play::Destination;
use serde::Serialize;
use serde_json::Value;
use std::io::{self, Write};

#[derive(Serialize)]
struct Row {
    from: u32,
    /// As `sim move` takes it: a value, or the dice if a choice depends on them.
    roll: Value,
    to: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    to_if_unlucky: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chosen: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    declines: Option<bool>,
}

fn rows(game: &Game) -> impl Iterator<Item = Row> {
    let rolls: Vec<Value> = Destination::rolls(game)
        .map(|roll| written(game, roll))
        .collect();
    let are_chosen = game.board().dice.are_chosen();
    Destination::all(game)
        .zip(rolls.into_iter().cycle())
        .map(move |(destination, roll)| Row {
            from: destination.from,
            roll,
            to: destination.to,
            to_if_unlucky: destination.to_if_unlucky,
            chosen: if are_chosen {
                Some(destination.roll)
            } else {
                None
            },
            declines: destination.declines,
        })
}

fn written(game: &Game, roll: Roll) -> Value {
    if !game.board().has_choices() {
        return roll.value.into();
    }
    let text = game.write_roll(roll, 0);
    text.parse().unwrap_or(Value::String(text))
}

/// The table as CSV.
pub fn moves_csv(game: &Game) -> File<'_> {
    file("moves.csv", rows(game).next(), rows(game))
}

#[derive(Serialize)]
struct OfMoves<R> {
    moves: R,
}

/// The table as JSON, which can be too long to hold in memory.
pub fn write_moves(game: &Game, out: &mut dyn Write) -> io::Result<()> {
    let moves = Rows(|| rows(game));
    // The table holds no user's text, so it has no controls to escape.
    serde_json::to_writer_pretty(&mut *out, &OfMoves { moves })?;
    writeln!(out)
}
