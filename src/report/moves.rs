//! Writes the table of every square and roll.

use super::csv::file;
use super::file::File;
use super::json::Rows;
use crate::game::Game;
use crate::study::play::Destination;
use serde::Serialize;
use std::io::{self, Write};

/// The table as CSV.
pub fn moves_csv(game: &Game) -> File<'_> {
    let first = Destination::all(game).next();
    file("moves.csv", first, Destination::all(game))
}

#[derive(Serialize)]
struct OfMoves<R> {
    moves: R,
}

/// The table as JSON, which can be too long to hold in memory.
pub fn write_moves(game: &Game, out: &mut dyn Write) -> io::Result<()> {
    let moves = Rows(|| Destination::all(game));
    // The table holds no user's text, so it has no controls to escape.
    serde_json::to_writer_pretty(&mut *out, &OfMoves { moves })?;
    writeln!(out)
}
