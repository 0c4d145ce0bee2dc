//! Builds the JSON document of a study that has a row for each board or jump.

use super::json_text::to_text;
use super::metadata::FORMAT;
use super::rows;
use crate::game::Board;
use crate::study::Sampling;
use serde::Serialize;

#[derive(Serialize)]
struct OfStudy<'a, R> {
    format: u32,
    method: &'static str,
    #[serde(flatten)]
    sampled: Option<Sampled>,
    #[serde(flatten)]
    subject: Option<Subject<'a>>,
    rows: R,
}

#[derive(Serialize)]
struct Sampled {
    seed: u64,
    games: u64,
}

#[derive(Serialize)]
pub struct Subject<'a> {
    pub board: &'a Board,
    pub mean: Option<f64>,
}

/// Rows that are made as they are written, each with a `reason` only where it has one.
pub struct Rows<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Rows<F> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0().map(rows::columns).map(|mut row| {
            row.retain(|name, value| name != "reason" || !value.is_null());
            row
        }))
    }
}

pub fn study(sampling: Option<Sampling>, subject: Option<Subject>, rows: impl Serialize) -> String {
    let sampled = sampling.map(|Sampling { seed, games, .. }| Sampled { seed, games });
    to_text(&OfStudy {
        format: FORMAT,
        method: rows::method(sampling.is_some()),
        sampled,
        subject,
        rows,
    })
}
