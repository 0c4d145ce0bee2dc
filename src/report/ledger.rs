//! What run.json keeps beyond the figures, for `merge` and for resuming.

use crate::game::board_file;
use crate::simulate::{Part, Run, STREAM, Shard, Tally};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The version of run.json's layout. Every earlier one must go on being read.
pub const FORMAT: u32 = 1;

/// The batches that a run holds, and the counts that its figures do not show. `Wide` is a number
/// that can pass 2^53.
#[derive(Serialize, Deserialize)]
pub struct Ledger<Wide = u128> {
    /// The latest stream of any part, so that a sim that lacks it says so.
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
    /// As JSON, if its weights or its cap are that large.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub board: Option<String>,
}

impl Digits {
    fn of(run: &Run) -> Option<Self> {
        const EXACT: u64 = 1 << 53;
        fn has_wide(value: &Value) -> bool {
            match value {
                Value::Array(items) => items.iter().any(has_wide),
                Value::Object(entries) => entries.values().any(has_wide),
                _ => value.as_u64() > Some(EXACT),
            }
        }
        let tally = &run.tally;
        let seeds = run.parts.iter().map(|part| u128::from(part.seed));
        let board = Some(board_file::to_json(run.game.board()))
            .filter(has_wide)
            .map(|board| board.to_string());
        let mut numbers = seeds
            .clone()
            .chain([tally.rolls])
            .chain(tally.hits.iter().copied());
        (board.is_some() || numbers.any(|number| number > EXACT.into())).then(|| Self {
            seeds: seeds.map(|seed| seed.to_string()).collect(),
            rolls: tally.rolls.to_string(),
            hits: tally.hits.iter().map(u128::to_string).collect(),
            board,
        })
    }
}

#[derive(Serialize, Deserialize)]
pub struct StoredPart<Wide> {
    pub seed: Wide,
    games: u64,
    shard: Option<Shard>,
    precision: Option<f64>,
    batches: Vec<(u64, u64)>,
    /// These two only where they are not the ledger's.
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

impl Ledger {
    pub fn of(run: &Run) -> Self {
        let Tally {
            stuck,
            capped,
            rolls,
            ..
        } = run.tally;
        let latest = run
            .parts
            .iter()
            .max_by_key(|part| part.stream)
            .unwrap_or(&run.parts[0]);
        let stored = |part: &Part| {
            let Part {
                seed,
                stream,
                batch_games,
                games,
                shard,
                precision,
                batches,
                carried,
            } = part.clone();
            let (stream, batch_games) = (stream != latest.stream)
                .then_some((stream, batch_games))
                .unzip();
            StoredPart {
                seed: seed.into(),
                games,
                shard,
                precision,
                batches,
                stream,
                batch_games,
                carried,
            }
        };
        Self {
            stream: latest.stream,
            batch_games: latest.batch_games,
            parts: run.parts.iter().map(stored).collect(),
            stuck,
            capped,
            rolls,
            checksum: checksum(run),
            digits: Digits::of(run),
        }
    }
}

impl<Wide> Ledger<Wide> {
    /// The parts, given their seeds. The error is the number of a stream that this sim does not
    /// have.
    pub fn parts(&self, seeds: &[u64]) -> Result<Vec<Part>, u32> {
        let part = |(stored, &seed): (&StoredPart<Wide>, &u64)| {
            let StoredPart {
                games,
                shard,
                precision,
                ..
            } = *stored;
            let stream = stored.stream.unwrap_or(self.stream);
            if !(1..=STREAM).contains(&stream) {
                return Err(stream);
            }
            let batch_games = stored.batch_games.unwrap_or(self.batch_games);
            Ok(Part {
                seed,
                stream,
                batch_games,
                games,
                shard,
                precision,
                batches: stored.batches.clone(),
                carried: stored.carried,
            })
        };
        self.parts.iter().zip(seeds).map(part).collect()
    }
}

/// FNV-1a over the layout and every count, each as 16 little-endian bytes, and then the rules and
/// streams. It finds accidents, not forgeries.
pub fn checksum(run: &Run) -> String {
    let game = &run.game;
    let tally = &run.tally;
    let board = [u64::from(game.board().size)].into_iter().chain(
        game.jumps()
            .iter()
            .flat_map(|jump| [jump.from.into(), jump.to.into()]),
    );
    let parts = run.parts.iter().flat_map(|part| {
        [(part.seed, part.games)]
            .into_iter()
            .chain(part.batches.iter().copied())
    });
    let pairs = parts
        .chain(tally.turns.iter())
        .chain(tally.lengths.iter())
        .flat_map(<[u64; 2]>::from);
    let counts = [run.parts[0].batch_games, tally.stuck, tally.capped]
        .into_iter()
        .chain(tally.wins.iter().chain(&tally.places).copied());
    let numbers = board
        .chain(pairs)
        .chain(counts)
        .map(u128::from)
        .chain([tally.rolls])
        .chain(tally.hits.iter().copied());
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
    format!(
        "{:016x}",
        fnv1a(numbers.flat_map(u128::to_le_bytes).chain(text.bytes()))
    )
}

fn fnv1a(bytes: impl Iterator<Item = u8>) -> u64 {
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}
