//! Defines what run.json keeps beyond the figures, for `merge` and for resuming.

use crate::game::board_file;
use crate::simulate::{Part, Run, STREAM, Shard};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The version of run.json's layout. Every earlier one must go on being read.
pub const FORMAT: u32 = 1;

/// The batches that a run holds, and the counts that its figures do not show. Its key in the file
/// is `ledger`. `Wide` is the type of a number that can pass 2^53.
#[derive(Serialize, Deserialize)]
pub struct Metadata<Wide = u128> {
    /// The newest version of the random stream that any part used. An older sim reads it, and says
    /// that it cannot go on with the run.
    stream: u32,
    batch_games: u64,
    pub parts: Vec<StoredPart<Wide>>,
    pub stuck: u64,
    pub capped: u64,
    pub rolls: Wide,
    pub checksum: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub digits: Option<Digits>,
}

/// jq and JavaScript round any number past 2^53. A run that has one keeps all that can be so large
/// as text too.
#[derive(Serialize, Deserialize)]
pub struct Digits {
    pub seeds: Vec<String>,
    pub rolls: String,
    pub hits: Vec<String>,
    /// The board as JSON text, if its weights or its cap are that large.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub board: Option<String>,
}

/// Up to here, a float holds every whole number.
const MOST_EXACT: u64 = 1 << 53;

impl Digits {
    fn of(run: &Run) -> Option<Self> {
        let tally = &run.tally;
        let mut board = None;
        let board_json = board_file::to_json(run.game.board());
        if has_wide_number(&board_json) {
            board = Some(board_json.to_string());
        }
        let has_wide_seed = run.parts.iter().any(|part| part.seed > MOST_EXACT);
        let mut counts = tally.hits.iter().chain([&tally.rolls]);
        let has_wide_count = counts.any(|&count| count > MOST_EXACT.into());
        if board.is_none() && !has_wide_seed && !has_wide_count {
            return None;
        }
        Some(Self {
            seeds: run.parts.iter().map(|part| part.seed.to_string()).collect(),
            rolls: tally.rolls.to_string(),
            hits: tally.hits.iter().map(u128::to_string).collect(),
            board,
        })
    }
}

fn has_wide_number(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(has_wide_number),
        Value::Object(entries) => entries.values().any(has_wide_number),
        _ => value.as_u64() > Some(MOST_EXACT),
    }
}

#[derive(Serialize, Deserialize)]
pub struct StoredPart<Wide> {
    pub seed: Wide,
    games: u64,
    shard: Option<Shard>,
    precision: Option<f64>,
    batches: Vec<(u64, u64)>,
    /// `stream` and `batch_games` are written only for a part whose stream is not the latest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    stream: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    batch_games: Option<u64>,
    #[serde(default, skip_serializing_if = "is_zero")]
    carried: u64,
}

fn is_zero(games: &u64) -> bool {
    *games == 0
}

impl Metadata {
    pub fn of(run: &Run) -> Self {
        let latest = run.parts.iter().max_by_key(|part| part.stream);
        let latest = latest.expect("a run has a part");
        let mut parts = Vec::new();
        for part in &run.parts {
            let mut stored = StoredPart {
                seed: part.seed.into(),
                games: part.games,
                shard: part.shard,
                precision: part.precision,
                batches: part.batches.clone(),
                stream: None,
                batch_games: None,
                carried: part.carried,
            };
            if part.stream != latest.stream {
                stored.stream = Some(part.stream);
                stored.batch_games = Some(part.batch_games);
            }
            parts.push(stored);
        }
        Self {
            stream: latest.stream,
            batch_games: latest.batch_games,
            parts,
            stuck: run.tally.stuck,
            capped: run.tally.capped,
            rolls: run.tally.rolls,
            checksum: checksum(run),
            digits: Digits::of(run),
        }
    }
}

impl<Wide> Metadata<Wide> {
    /// The parts, given their seeds. The error is the number of a stream that this sim does not
    /// have.
    pub fn parts(&self, seeds: &[u64]) -> Result<Vec<Part>, u32> {
        let mut parts = Vec::new();
        for (stored, &seed) in self.parts.iter().zip(seeds) {
            let stream = stored.stream.unwrap_or(self.stream);
            if !(1..=STREAM).contains(&stream) {
                return Err(stream);
            }
            parts.push(Part {
                seed,
                stream,
                batch_games: stored.batch_games.unwrap_or(self.batch_games),
                games: stored.games,
                shard: stored.shard,
                precision: stored.precision,
                batches: stored.batches.clone(),
                carried: stored.carried,
            });
        }
        Ok(parts)
    }
}

/// FNV-1a over the layout and every count, each as 16 little-endian bytes, and then the rules and
/// streams. It finds accidents, not forgeries. Stored files hold it, so the order must not change.
pub fn checksum(run: &Run) -> String {
    let game = &run.game;
    let tally = &run.tally;
    let mut numbers = vec![u64::from(game.board().size)];
    for jump in game.jumps() {
        numbers.extend([jump.from, jump.to].map(u64::from));
    }
    for part in &run.parts {
        numbers.extend([part.seed, part.games]);
        numbers.extend(part.batches.iter().flat_map(|&(from, to)| [from, to]));
    }
    for (turns, games) in tally.turns.iter().chain(tally.lengths.iter()) {
        numbers.extend([turns, games]);
    }
    numbers.extend([run.parts[0].batch_games, tally.stuck, tally.capped]);
    numbers.extend(&tally.wins);
    numbers.extend(&tally.places);
    let wide = [tally.rolls].into_iter().chain(tally.hits.iter().copied());
    let numbers = numbers.into_iter().map(u128::from).chain(wide);

    let is_all_stream_1 = run.parts.iter().all(|part| part.stream == 1);
    let mut text = game.board().settings_text();
    if !is_all_stream_1 {
        for part in &run.parts {
            text += &format!("stream={}/{};", part.stream, part.batch_games);
        }
    }
    for part in run.parts.iter().filter(|part| part.carried > 0) {
        text += &format!("carried={};", part.carried);
    }
    let bytes = numbers.flat_map(u128::to_le_bytes).chain(text.bytes());
    format!("{:016x}", fnv1a(bytes))
}

fn fnv1a(bytes: impl Iterator<Item = u8>) -> u64 {
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}
