//! Reads run.json back, even after another tool has reformatted it.

use super::game::{Report, document};
use super::metadata::{Digits, FORMAT, Metadata, checksum};
use crate::error::{Error, ErrorKind, Result};
use crate::game::Game;
use crate::input::{decode, stored_board};
use crate::simulate::{Part, Run, Shard, Tally, check_games};
use crate::text::shorten;
use serde::Deserialize;
use serde_json::value::RawValue;

/// What any document of a run or a solution has.
#[derive(Deserialize)]
struct Heading {
    format: u32,
    method: String,
}

/// A number as it is written, which a tool may have rounded.
type Written = Box<RawValue>;

#[derive(Deserialize)]
struct Stored {
    board: serde_json::Value,
    seed: Option<f64>,
    games: f64,
    complete: bool,
    distribution: Vec<Count>,
    #[serde(default)]
    lengths: Vec<Count>,
    jumps: Vec<Hits>,
    seats: Vec<Wins>,
    #[serde(rename = "ledger")]
    metadata: Metadata<Written>,
}

#[derive(Deserialize)]
struct Count {
    #[serde(alias = "length")]
    turns: u64,
    games: u64,
}

#[derive(Deserialize)]
struct Hits {
    hits: Written,
}

#[derive(Deserialize)]
struct Wins {
    wins: u64,
    #[serde(default)]
    place_games: Vec<u64>,
}

impl Run {
    /// The run as the text of run.json, which the command can merge and resume too.
    pub fn to_json(&self) -> String {
        document(&Report::played(self, self.figures(), None))
    }

    /// Reads the contents of a run.json of this or any earlier version. Refuses one that is
    /// damaged.
    pub fn from_json(contents: impl AsRef<[u8]>) -> Result<Self> {
        let (text, _) = decode(contents.as_ref()).map_err(|problem| damaged(problem.cause))?;
        let heading: Heading = serde_json::from_str(&text).map_err(damaged)?;
        if heading.format != FORMAT {
            let cause = format!(
                "it has format {}, and this sim reads format {FORMAT}",
                heading.format
            );
            return Err(ErrorKind::Damaged.because(cause, "use a newer sim"));
        } else if heading.method != "simulation" {
            return Err(ErrorKind::Mismatch
                .because("it holds an exact solution, not games", "name a simulation"));
        }
        let stored: Stored = serde_json::from_str(&text).map_err(damaged)?;
        let run = Self {
            game: stored.game()?,
            parts: stored.parts()?,
            tally: stored.tally()?,
        };
        if run.parts.is_empty()
            || checksum(&run) != stored.metadata.checksum
            || !run.parts.iter().all(is_sound)
        {
            return Err(damaged("its counts do not match their checksum"));
        }
        let seed = run.seed().map(|seed| seed as f64);
        if (stored.games, stored.seed, stored.complete)
            != (run.games() as f64, seed, run.is_complete())
        {
            return Err(damaged(
                "its games, seed or completeness do not match its counts",
            ));
        }
        Ok(run)
    }
}

fn is_sound(part: &Part) -> bool {
    check_games(part.games).is_ok()
        && part.batch_games > 0
        && part.carried <= part.games
        && part.shard.is_none_or(Shard::exists)
}

impl Stored {
    fn game(&self) -> Result<Game> {
        let in_full = self.digits().and_then(|digits| digits.board.clone());
        let text = in_full.unwrap_or_else(|| self.board.to_string());
        stored_board(&text).map_err(|error| damaged(error.causes()))
    }

    fn digits(&self) -> Option<&Digits> {
        self.metadata.digits.as_ref()
    }

    fn parts(&self) -> Result<Vec<Part>> {
        let mut seeds = Vec::new();
        for (index, part) in self.metadata.parts.iter().enumerate() {
            let in_full = self.digits().and_then(|digits| digits.seeds.get(index));
            seeds.push(whole(&part.seed, in_full)?);
        }
        self.metadata.parts(&seeds).map_err(|stream| {
            let cause =
                format!("it was played with random stream version {stream}, which this sim lacks");
            ErrorKind::Damaged.because(cause, "use a newer sim")
        })
    }

    fn tally(&self) -> Result<Tally> {
        let mut hits = Vec::new();
        for (index, jump) in self.jumps.iter().enumerate() {
            let in_full = self.digits().and_then(|digits| digits.hits.get(index));
            hits.push(whole(&jump.hits, in_full)?);
        }
        let places = self.seats.iter().flat_map(|seat| &seat.place_games);
        Ok(Tally {
            turns: self.histogram(&self.distribution)?.collect(),
            lengths: self.histogram(&self.lengths)?.collect(),
            stuck: self.metadata.stuck,
            capped: self.metadata.capped,
            rolls: whole(
                &self.metadata.rolls,
                self.digits().map(|digits| &digits.rolls),
            )?,
            hits,
            wins: self.seats.iter().map(|seat| seat.wins).collect(),
            places: places.copied().collect(),
        })
    }

    /// Each number of turns with its games, if they are in order and add up without overflowing.
    fn histogram(&self, counts: &[Count]) -> Result<impl Iterator<Item = (u64, u64)>> {
        let unfinished = [self.metadata.stuck, self.metadata.capped];
        let games = counts.iter().map(|count| count.games);
        let total = games.chain(unfinished).try_fold(0, u64::checked_add);
        if total.is_none() || !counts.is_sorted_by(|a, b| a.turns < b.turns) {
            return Err(damaged("its distribution is out of order or too large"));
        }
        Ok(counts.iter().map(|count| (count.turns, count.games)))
    }
}

/// Reads a count. Tools such as jq round one that is past 2^53, so the metadata also has it as text.
/// That text is used only if it rounds to the same float, so that an edited count is still noticed.
fn whole<T: std::str::FromStr>(written: &RawValue, in_full: Option<&String>) -> Result<T> {
    let in_full = in_full.filter(|digits| digits.parse::<f64>().ok() == written.get().parse().ok());
    let digits = in_full.map_or(written.get(), String::as_str);
    digits
        .parse()
        .map_err(|_| damaged(format!("{} is not a whole number", shorten(digits, 40))))
}

fn damaged(why: impl std::fmt::Display) -> Error {
    ErrorKind::Damaged.because(
        format!("the file is damaged: {why}"),
        "restore it, or play that run again",
    )
}
