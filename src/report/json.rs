//! The `--json` documents. That of a run is also run.json, which store/run_file.rs reads back.

use super::ledger::{FORMAT, Ledger};
use super::records::{self, Record, record};
use super::{Clock, Report, board_file};
use crate::figures::{Bin, JumpHits, Outcomes, Rolls, Seat};
use crate::game::Game;
use crate::simulate::Stream;
use crate::study::Sampling;
use crate::study::compare::Row;
use crate::study::design::{Candidate, Targets};
use crate::study::impact::Impact;
use serde::Serialize;
use serde_json::{Value, json};
use std::io::{self, Write};

#[derive(Serialize)]
struct Document<'a> {
    #[serde(flatten)]
    head: Record,
    outcomes: Outcomes,
    turns: Record,
    length: Record,
    rolls: Rolls,
    distribution: &'a [Bin],
    #[serde(skip_serializing_if = "Option::is_none")]
    lengths: Option<Vec<LengthBin>>,
    jumps: &'a [JumpHits],
    seats: &'a [Seat],
    #[serde(flatten)]
    check: Record,
    #[serde(skip_serializing_if = "Option::is_none")]
    ledger: Option<Ledger>,
}

#[derive(Serialize)]
struct LengthBin {
    length: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    games: Option<u64>,
    share: f64,
}

pub fn report(report: &Report) -> String {
    let figures = &report.figures;
    let mut head = record(
        json!({ "format": FORMAT, "method": report.method(), "board": board_file::to_json(report.game.board()) }),
    );
    let (mut turns, mut check) = (record(json!(figures.turns)), Record::new());
    if let Some(run) = report.run {
        head.extend(record(json!({ "seed": run.seed(), "games": figures.games })));
        let exact = report.exact.as_ref().map(|exact| {
            json!({ "outcomes": exact.outcomes, "turns": exact.turns, "length": records::length(exact, report.clock) })
        });
        check = record(json!({ "exact": exact, "fit": report.fit }));
    } else {
        turns.shift_remove("mean_se");
    }
    head.insert("complete".into(), json!(report.run.is_none_or(|run| run.is_complete())));
    turns.extend(report.fraction.iter().map(|fraction| ("mean_fraction".into(), json!(fraction))));
    let lengths = figures.lengths.iter().map(|bin| LengthBin { length: bin.turns, games: bin.games, share: bin.share });
    to_text(&Document {
        head,
        outcomes: figures.outcomes,
        turns,
        length: records::length(figures, report.clock),
        rolls: figures.rolls,
        distribution: &figures.distribution,
        lengths: (figures.seats.len() > 1).then(|| lengths.collect()),
        jumps: &figures.jumps,
        seats: &figures.seats,
        check,
        ledger: report.run.map(Ledger::of),
    })
}

fn study(sampling: Option<Sampling>, more: Value, rows: Vec<Record>) -> String {
    let mut document = record(json!({ "format": FORMAT, "method": super::method(sampling.is_some()) }));
    document.extend(sampling.iter().flat_map(|sampling| {
        record(json!({ "seed": sampling.seed, "games": sampling.games, "stream": sampling.stream.map(Stream::number) }))
    }));
    document.extend(record(more));
    let with_reasons_only_where_due = rows.into_iter().map(|mut row| {
        row.retain(|key, value| key != "reason" || !value.is_null());
        row
    });
    document.insert("rows".into(), with_reasons_only_where_due.collect());
    to_text(&document)
}

pub fn comparison(rows: &[Row], sampling: Option<Sampling>, clock: Clock) -> String {
    study(sampling, Value::Null, rows.iter().map(|row| records::compared(row, clock)).collect())
}

pub fn impact(game: &Game, impact: &Impact) -> String {
    let about = json!({ "board": board_file::to_json(game.board()), "mean": impact.figures.turns.mean });
    study(impact.sampling, about, records::impact(impact))
}

pub fn design(found: &Candidate, targets: &Targets, seed: u64) -> String {
    to_text(&json!({
        "format": FORMAT,
        "board": board_file::to_json(found.game.board()),
        "seed": seed,
        "met": found.miss == 0.0,
        "mean": found.mean,
        "within": found.within,
        "min_seen": found.least_seen,
        "targets": {
            "mean": targets.mean,
            "tolerance": targets.tolerance,
            "within_turns": targets.within,
            "min_seen": targets.min_seen,
        },
    }))
}

/// JSON with a line for each key and for each item of its value, ending in a newline.
pub fn to_text(document: &impl Serialize) -> String {
    let mut bytes = Vec::new();
    let written = document.serialize(&mut serde_json::Serializer::with_formatter(&mut bytes, Shallow::default()));
    debug_assert!(written.is_ok(), "every key is a string, and memory does not fail to take bytes");
    escape_controls(&String::from_utf8_lossy(&bytes)) + "\n"
}

/// JSON allows DEL and the C1 controls as they are, but a terminal may act on them.
pub fn escape_controls(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for c in json.chars() {
        if ('\x7f'..='\u{9f}').contains(&c) { escaped += &format!("\\u{:04x}", u32::from(c)) } else { escaped.push(c) }
    }
    escaped
}

#[derive(Default)]
struct Shallow {
    depth: usize,
    is_empty: bool,
}

impl Shallow {
    fn open(&mut self, out: &mut (impl Write + ?Sized), bracket: &str) -> io::Result<()> {
        (self.depth, self.is_empty) = (self.depth + 1, true);
        out.write_all(bracket.as_bytes())
    }

    fn item(&mut self, out: &mut (impl Write + ?Sized), first: bool) -> io::Result<()> {
        self.is_empty = false;
        let gap = ["\n  ", "\n    "].get(self.depth - 1).unwrap_or(if first { &"" } else { &" " });
        write!(out, "{}{gap}", if first { "" } else { "," })
    }

    fn close(&mut self, out: &mut (impl Write + ?Sized), bracket: &str) -> io::Result<()> {
        self.depth -= 1;
        let gap = ["\n", "\n  "].get(self.depth).filter(|_| !std::mem::take(&mut self.is_empty));
        write!(out, "{}{bracket}", gap.unwrap_or(&"")).inspect(|()| self.is_empty = false)
    }
}

impl serde_json::ser::Formatter for Shallow {
    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, "[")
    }
    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.item(out, first)
    }
    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, "]")
    }
    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, "{")
    }
    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.item(out, first)
    }
    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }
    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, "}")
    }
}
