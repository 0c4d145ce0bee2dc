//! The file with a row for every game of a run.

use crate::game::Ending;
use crate::simulate::GameRecord;
use std::io::Write;

/// Its first line.
pub const PER_GAME_HEADER: &str = "game,outcome,winner,turns,length,rolls,snake_hits,ladder_hits\n";

/// Adds one game's row. Its cells are numbers and fixed words, which need no quoting.
pub fn per_game_row(out: &mut Vec<u8>, game: &GameRecord) {
    let GameRecord {
        number,
        ending,
        win,
        length,
        rolls,
        snake_hits,
        ladder_hits,
    } = *game;
    // Writing to memory cannot fail.
    let _ = match win {
        Some((seat, turns)) => write!(out, "{number},finished,{seat},{turns},{length}"),
        None if ending == Ending::Stuck => write!(out, "{number},stuck,,,"),
        None => write!(out, "{number},capped,,,"),
    };
    let _ = writeln!(out, ",{rolls},{snake_hits},{ladder_hits}");
}
