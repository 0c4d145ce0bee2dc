//! The CSV reports.

use super::files::File;
use super::records::{self, Record};
use super::{Clock, Report};
use crate::figures::{Bin, without_holes};
use crate::game::{Ending, Game, Token};
use crate::simulate::GameRecord;
use crate::study::compare::Row;
use crate::study::impact::Impact;
use crate::text::plain;
use serde_json::{Value, json};
use std::io::Write;

/// A spreadsheet would run text that begins like a formula, so such text gets the apostrophe that marks it as text.
fn text(text: &str) -> String {
    let text = plain(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

fn cell(value: Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(words) => text(&words),
        other => other.to_string(),
    }
}

/// A file whose rows are made as it is written, since there can be millions.
fn file<'a, R>(
    name: &str,
    header: impl IntoIterator<Item = impl Into<String>>,
    rows: impl Iterator<Item = R> + 'a,
) -> File<'a>
where
    R: IntoIterator<Item = Value>,
{
    let header: Vec<String> = header.into_iter().map(Into::into).collect();
    File::streamed(name, move |out| {
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(&header)?;
        for row in rows {
            writer.write_record(row.into_iter().map(cell).take(header.len()))?;
        }
        writer.flush()
    })
}

fn of_records<'a>(name: &str, records: Vec<Record>) -> File<'a> {
    let header: Vec<String> = records[0].keys().cloned().collect();
    file(name, header, records.into_iter().map(Record::into_values))
}

/// The files of a run or a solution. A simulation has a last column for the exact value.
pub fn of_report<'a>(report: &'a Report) -> Vec<File<'a>> {
    let (figures, exact) = (&report.figures, report.exact.as_ref());
    let header = |names: &'static str| {
        let names = Vec::from_iter(names.split(','));
        names[..names.len() - usize::from(report.run.is_none())].to_vec()
    };
    let distribution = |bins: &'a [Bin], exact: Option<&'a [Bin]>| {
        without_holes(bins).map(move |(bin, cumulative)| {
            let exact = exact.and_then(|bins| bins.get(bin.turns.checked_sub(bins.first()?.turns)? as usize));
            [json!(bin.turns), json!(bin.games), json!(bin.share), json!(cumulative), json!(exact.map(|bin| bin.share))]
        })
    };
    let jumps = figures.jumps.iter().zip(report.game.jumps()).enumerate().map(move |(index, (hits, jump))| {
        // A JSON value holds only 64 bits, and a string of digits makes the same cell.
        let (count, exact) = (hits.hits.map(|hits| hits.to_string()), exact.map(|exact| exact.jumps[index].per_game));
        [
            json!(hits.kind),
            json!(jump.from),
            json!(jump.to),
            json!(jump.label),
            json!(count),
            json!(hits.per_game),
            json!(jump.to_label),
            json!(exact),
        ]
    });
    let seats = figures.seats.iter().map(move |seat| {
        let (low, high) = figures.share_interval(seat.share).unzip();
        let exact = exact.map(|exact| exact.seats[seat.seat - 1].share);
        [json!(seat.seat), json!(seat.name), json!(seat.wins), json!(seat.share), json!(low), json!(high), json!(exact)]
    });
    let places = figures.seats.iter().flat_map(move |seat| {
        seat.places.iter().enumerate().map(move |(place, share)| {
            let exact = exact.map(|exact| exact.seats[seat.seat - 1].places[place]);
            [json!(seat.seat), json!(place + 1), json!(seat.place_games.get(place)), json!(share), json!(exact)]
        })
    });

    let turns = distribution(&figures.distribution, exact.map(|exact| &exact.distribution[..]));
    let mut files = vec![
        of_records("summary.csv", vec![records::summary(report)]),
        file("turns.csv", header("turns,games,share,cumulative,exact_share"), turns),
        file("jumps.csv", header("kind,from,to,label,hits,per_game,to_label,exact_per_game"), jumps),
        file("seats.csv", header("seat,name,wins,share,share_low,share_high,exact_share"), seats),
    ];
    if figures.seats.len() > 1 {
        let lengths = distribution(&figures.lengths, exact.map(|exact| &exact.lengths[..]));
        files.push(file("lengths.csv", header("length,games,share,cumulative,exact_share"), lengths));
    }
    if !figures.seats[0].places.is_empty() {
        files.push(file("places.csv", header("seat,place,games,share,exact_share"), places));
    }
    files
}

pub fn of_matrix<'a>(game: &'a Game, steps: Vec<(Token, Token, f64)>) -> File<'a> {
    let table = game.table();
    let header = ["from", "to", "probability", "from_misses", "to_misses"];
    let rows = steps.into_iter().map(|(from, to, chance)| {
        [json!(table.square(from)), json!(table.square(to)), json!(chance), json!(from.misses()), json!(to.misses())]
    });
    file("matrix.csv", header.into_iter().take(if table.has_misses() { 5 } else { 3 }), rows)
}

pub fn of_comparison<'a>(rows: &'a [Row], clock: Clock) -> Vec<File<'a>> {
    let names = records::variant(&rows[0]).into_iter().map(|(key, _)| key);
    let header = names.chain(["turns", "games", "share", "cumulative"].map(String::from));
    let long = rows.iter().flat_map(|row| {
        let names = records::variant(row);
        without_holes(row.measured().map_or(&[], |figures| &figures.distribution)).map(move |(bin, cumulative)| {
            names.clone().into_values().chain([json!(bin.turns), json!(bin.games), json!(bin.share), json!(cumulative)])
        })
    });
    vec![
        of_records("compare.csv", rows.iter().map(|row| records::compared(row, clock)).collect()),
        file("distributions.csv", header, long),
    ]
}

pub fn of_impact<'a>(impact: &Impact) -> File<'a> {
    file("impact.csv", records::IMPACT_COLUMNS, records::impact(impact).into_iter().map(Record::into_values))
}

pub const PER_GAME_HEADER: &str = "game,outcome,winner,turns,length,rolls,snake_hits,ladder_hits\n";

/// Adds a row of `--per-game`. Its cells are numbers and fixed words, which need no quoting.
pub fn per_game_row(out: &mut Vec<u8>, game: &GameRecord) {
    let GameRecord { number, ending, win, length, rolls, snake_hits, ladder_hits } = *game;
    // Writing to memory cannot fail.
    let _ = match win {
        Some(win) => write!(out, "{number},finished,{},{},{length}", win.seat + 1, win.round),
        None => write!(out, "{number},{},,,", if ending == Some(Ending::Stuck) { "stuck" } else { "capped" }),
    };
    let _ = writeln!(out, ",{rolls},{snake_hits},{ladder_hits}");
}
