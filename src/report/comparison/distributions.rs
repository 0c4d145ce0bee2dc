//! Writes distributions.csv, and says what it leaves out.

use super::ranking::ranked;
use super::rows::VariantRow;
use crate::figures::every_turn_with_running_share;
use crate::report::csv::{cell, line};
use crate::report::file::File;
use crate::report::rows::columns;
use crate::study::compare::{Compared, MOST_WITH_BINS};
use crate::text::{commas, count, first_few, percent, shorten};
use std::io;

pub fn file(rows: &[Compared]) -> Option<File<'_>> {
    if rows.len() > MOST_WITH_BINS {
        return None;
    }
    Some(File::streamed("distributions.csv", move |out| {
        writeln!(out, "{},turns,games,share,cumulative", header(&rows[0])?)?;
        for row in rows {
            out.write_all(&lines(row)?)?;
        }
        Ok(())
    }))
}

/// The names of the columns that say which variant a line belongs to.
fn header(row: &Compared) -> io::Result<String> {
    let mut names = Vec::new();
    for (name, _) in columns(VariantRow::of(row)) {
        // The file has a column `games` of its own.
        names.push(if name == "games" {
            "games_played".into()
        } else {
            name
        });
    }
    line(names)
}

/// One variant's lines. There can be millions in all, so the cells that start each of them are
/// quoted only once.
fn lines(row: &Compared) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    let Some(figures) = row.measured() else {
        return Ok(text);
    };
    let variant_cells = line(columns(VariantRow::of(row)).into_values().map(cell))?;
    // A long distribution may have had its tail cut off. The running share counts only the games
    // that are still listed, so it is scaled to be a share of all finished games.
    let listed_share = 1.0 - row.cut_share;
    for (bin, running_share) in every_turn_with_running_share(&figures.distribution) {
        text.extend(variant_cells.as_bytes());
        add_cell(&mut text, Some(bin.turns))?;
        add_cell(&mut text, bin.games)?;
        add_cell(&mut text, Some(bin.share))?;
        add_cell(&mut text, Some(running_share * listed_share))?;
        text.push(b'\n');
    }
    Ok(text)
}

fn add_cell(text: &mut Vec<u8>, number: Option<impl serde::Serialize>) -> io::Result<()> {
    text.push(b',');
    if let Some(number) = number {
        serde_json::to_writer(text, &number)?;
    }
    Ok(())
}

pub fn notes(rows: &[Compared]) -> Vec<String> {
    if rows.len() > MOST_WITH_BINS {
        return vec![format!(
            "distributions.csv is not written for more than {} rows; for more of each row's shape, \
             ask for quantiles",
            commas(MOST_WITH_BINS)
        )];
    }
    let mut notes = Vec::new();
    let unlisted = rows.iter().filter(|row| row.is_unlisted());
    if let Some(labels) = first_few(unlisted.map(|row| shorten(row.label(), 40))) {
        notes.push(format!(
            "distributions.csv leaves out what is too long to list: {labels}"
        ));
    }
    let mut cut = ranked(rows, |row| Some(row.cut_share));
    cut.retain(|&(_, share)| share > 0.0);
    if let Some((worst, share)) = cut.last() {
        notes.push(format!(
            "distributions.csv cuts the tail of {}, whose cumulative share ends below 1; {} loses \
             most, at {} of its finished games",
            count(cut.len() as u64, "row"),
            shorten(worst.label(), 40),
            percent(*share)
        ));
    }
    notes
}
