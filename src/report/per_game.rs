//! Writes the file with a row for every game of a run or a race.

use crate::game::Ending;
use crate::named::Named;
use crate::simulate::GameRecord;
use crate::study::race::{Measure, RaceRecord};
use std::io::Write;

/// The first line of the file of a run.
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

/// The first line of the file of a race.
pub const PER_RACE_HEADER: &str = "game,outcome,winner,turns,\
    snakes,ladders,rolls,stall,lead_changes,comeback,margin,halfway_wins\n";

/// Writes the row of one game of a race.
pub fn per_race_row(out: &mut dyn Write, game: &RaceRecord) -> std::io::Result<()> {
    let number = game.number;
    match game.win {
        Some((seat, turns, _)) => write!(out, "{number},finished,{seat},{turns}")?,
        None if game.ending == Ending::Stuck => write!(out, "{number},stuck,,")?,
        None => write!(out, "{number},capped,,")?,
    }
    for &measure in Measure::ALL {
        match game.win.and_then(|(_, _, course)| course.get(measure)) {
            Some(value) => write!(out, ",{value}")?,
            None => write!(out, ",")?,
        }
    }
    writeln!(out)
}
