//! run.json as stored data: what it keeps beyond the figures, and reading it back for `merge` and `--resume`.

use crate::error::{Error, ErrorKind, Result};
use crate::game::{Game, Named};
use crate::input::parse_board;
use crate::simulate::run::{Part, Run, Shard};
use crate::simulate::{MAX_GAMES, Stream, Tally};
use serde::{Deserialize, Serialize};
use std::path::Path;

/// The version of run.json's layout. Every earlier one must go on being read.
pub const FORMAT: u32 = 1;

/// The batches that a run holds, and the counts that its figures do not show.
#[derive(Serialize, Deserialize)]
pub struct Ledger {
    /// The latest stream of any part, so that a sim that lacks it says so.
    stream: u32,
    batch_games: u64,
    parts: Vec<StoredPart>,
    stuck: u64,
    capped: u64,
    rolls: u128,
    checksum: String,
}

#[derive(Serialize, Deserialize)]
struct StoredPart {
    seed: u64,
    games: u64,
    shard: Option<Shard>,
    precision: Option<f64>,
    batches: Vec<(u64, u64)>,
    /// These two only where they are not the ledger's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    stream: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    batch_games: Option<u64>,
}

impl Ledger {
    pub fn of(game: &Game, run: &Run) -> Self {
        let Tally { stuck, capped, rolls, .. } = run.tally;
        let latest = run.parts.iter().max_by_key(|part| part.stream).unwrap_or(&run.parts[0]);
        let stored = |part: &Part| {
            let Part { seed, stream, batch_games, games, shard, precision, batches } = part.clone();
            let (stream, batch_games) = (stream != latest.stream).then_some((stream.number(), batch_games)).unzip();
            StoredPart { seed, games, shard, precision, batches, stream, batch_games }
        };
        Self {
            stream: latest.stream.number(),
            batch_games: latest.batch_games,
            parts: run.parts.iter().map(stored).collect(),
            stuck,
            capped,
            rolls,
            checksum: checksum(game, run),
        }
    }

    /// The error is the number of a stream that this sim does not have.
    fn parts(&self) -> Result<Vec<Part>, u32> {
        let part = |stored: &StoredPart| {
            let StoredPart { seed, games, shard, precision, .. } = *stored;
            let number = stored.stream.unwrap_or(self.stream);
            let stream = Stream::ALL.iter().copied().find(|stream| stream.number() == number).ok_or(number)?;
            let batch_games = stored.batch_games.unwrap_or(self.batch_games);
            Ok(Part { seed, stream, batch_games, games, shard, precision, batches: stored.batches.clone() })
        };
        self.parts.iter().map(part).collect()
    }
}

/// FNV-1a over the layout and every count, each as 16 little-endian bytes, and then the rules and streams.
/// It finds accidents, not forgeries.
fn checksum(game: &Game, run: &Run) -> String {
    let tally = &run.tally;
    let board = [u64::from(game.board().size)]
        .into_iter()
        .chain(game.jumps().iter().flat_map(|jump| [jump.from.into(), jump.to.into()]));
    let parts =
        run.parts.iter().flat_map(|part| [(part.seed, part.games)].into_iter().chain(part.batches.iter().copied()));
    let pairs = parts.chain(tally.turns.iter()).chain(tally.lengths.iter()).flat_map(<[u64; 2]>::from);
    let counts = [run.parts[0].batch_games, tally.stuck, tally.capped]
        .into_iter()
        .chain(tally.wins.iter().chain(&tally.places).copied());
    let numbers =
        board.chain(pairs).chain(counts).map(u128::from).chain([tally.rolls]).chain(tally.hits.iter().copied());
    let is_all_stream_1 = run.parts.iter().all(|part| part.stream == Stream::One);
    let streams = run
        .parts
        .iter()
        .filter(|_| !is_all_stream_1)
        .map(|part| format!("stream={}/{};", part.stream, part.batch_games));
    let hash = numbers
        .flat_map(u128::to_le_bytes)
        .chain((game.board().settings_text() + &streams.collect::<String>()).into_bytes())
        .fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    format!("{hash:016x}")
}

#[derive(Deserialize)]
struct Heading {
    format: u32,
    method: String,
}

#[derive(Deserialize)]
struct Stored {
    board: serde_json::Value,
    seed: Option<u64>,
    games: u64,
    complete: bool,
    distribution: Vec<Count>,
    #[serde(default)]
    lengths: Vec<Count>,
    jumps: Vec<Hits>,
    seats: Vec<Wins>,
    ledger: Ledger,
}

#[derive(Deserialize)]
struct Count {
    #[serde(alias = "length")]
    turns: u64,
    games: u64,
}

#[derive(Deserialize)]
struct Hits {
    hits: u128,
}

#[derive(Deserialize)]
struct Wins {
    wins: u64,
    #[serde(default)]
    place_games: Vec<u64>,
}

/// Whether this file holds a simulation that was not finished. One that cannot be read does not.
pub fn is_unfinished(path: &Path) -> bool {
    #[derive(Deserialize)]
    struct Progress {
        complete: bool,
    }
    std::fs::read(path).is_ok_and(|bytes| serde_json::from_slice(&bytes).is_ok_and(|run: Progress| !run.complete))
}

pub fn read(path: &Path) -> Result<(Game, Run)> {
    let bytes = std::fs::read(path).map_err(Error::reading(path, "name the folder of a run, or its run.json"))?;
    let refuse = |cause: String, remedy: &str| ErrorKind::Damaged.because(cause, remedy).within(path);
    let damaged = |why: &str| refuse(format!("the file is damaged: {why}"), "restore it, or play that run again");
    let heading: Heading = serde_json::from_slice(&bytes).map_err(|error| damaged(&error.to_string()))?;
    if heading.format != FORMAT {
        return Err(refuse(
            format!("it has format {}, and this sim reads format {FORMAT}", heading.format),
            "use a newer sim",
        ));
    } else if heading.method != "simulation" {
        return Err(refuse("it holds an exact solution, not games".into(), "name the folder of a simulation"));
    }
    let stored: Stored = serde_json::from_slice(&bytes).map_err(|error| damaged(&error.to_string()))?;
    let parts = stored.ledger.parts().map_err(|stream| {
        refuse(format!("it was played with random stream version {stream}, which this sim lacks"), "use a newer sim")
    })?;
    let Ledger { stuck, capped, rolls, checksum: stated, .. } = stored.ledger;
    let game = parse_board(stored.board.to_string())
        .and_then(|reading| Game::new(reading.board))
        .map_err(|error| damaged(&error.causes()))?;

    let in_order = |counts: &[Count]| {
        counts.is_sorted_by(|a, b| a.turns < b.turns)
            && counts
                .iter()
                .try_fold(stuck, |sum, count| sum.checked_add(count.games))
                .and_then(|sum| sum.checked_add(capped))
                .is_some()
    };
    if !in_order(&stored.distribution) || !in_order(&stored.lengths) {
        return Err(damaged("its distribution is out of order or too large"));
    }
    let histogram = |counts: &[Count]| counts.iter().map(|count| (count.turns, count.games)).collect();
    let tally = Tally {
        turns: histogram(&stored.distribution),
        lengths: histogram(&stored.lengths),
        stuck,
        capped,
        rolls,
        hits: stored.jumps.iter().map(|jump| jump.hits).collect(),
        wins: stored.seats.iter().map(|seat| seat.wins).collect(),
        places: stored.seats.into_iter().flat_map(|seat| seat.place_games).collect(),
    };
    let run = Run { parts, tally };
    let is_sound = |part: &Part| {
        (1..=MAX_GAMES).contains(&part.games)
            && part.batch_games > 0
            && part.shard.is_none_or(|shard| (1..=shard.of).contains(&shard.index))
    };
    if run.parts.is_empty() || checksum(&game, &run) != stated || !run.parts.iter().all(is_sound) {
        return Err(damaged("its counts do not match their checksum"));
    }
    if (stored.games, stored.seed, stored.complete) != (run.tally.games(), run.seed(), run.is_complete()) {
        return Err(damaged("its games, seed or completeness do not match its counts"));
    }
    Ok((game, run))
}
