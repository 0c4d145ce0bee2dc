//! The charts of what jumps do.

use super::board;
use super::chart::{Axis, Bar, rows};
use super::of_game::{MOST_BARS, colour, only_the_first};
use super::svg::Picture;
use crate::game::Game;
use crate::report::words;
use crate::study::candidates::Candidates;
use crate::study::impact::Impact;
use crate::text::{decimal, percent};

pub fn impact(game: &Game, impact: &Impact) -> Vec<Picture> {
    let bars = Vec::from_iter(impact.rows.iter().take(MOST_BARS).filter_map(|row| {
        let effect = row.effect?;
        let jump = &row.jump;
        let shown = format!(
            "{} turns, met in {} of games",
            words::signed(effect),
            percent(row.seen)
        );
        Some(Bar {
            label: words::jump(jump.kind(), jump.from, jump.to),
            value: effect.value,
            interval: effect.interval(),
            colour: colour(jump.kind()),
            shown,
        })
    }));
    let caption = format!(
        "The mean with the jump, less the mean without it. {}",
        only_the_first(impact.rows.len(), "impact.csv")
    );
    let axis = |low, high| Axis::new("Turns added to a game", low, high, true, 0.0);
    let effects = (!bars.is_empty()).then(|| {
        rows(
            "effects",
            "What each jump does to the game",
            caption,
            axis,
            &bars,
        )
    });
    effects
        .into_iter()
        .chain([board::with_hits(
            "board",
            "The board",
            game,
            &impact.figures,
        )])
        .collect()
}

pub fn candidates(game: &Game, candidates: &Candidates) -> Vec<Picture> {
    let all = Vec::from_iter(
        candidates
            .rows
            .iter()
            .filter_map(|row| Some((row, row.effect?))),
    );
    let ends = all
        .iter()
        .enumerate()
        .filter(|(rank, _)| *rank < 8 || rank + 8 >= all.len());
    let bars = Vec::from_iter(ends.map(|(_, &(row, effect))| Bar {
        label: words::jump(row.kind, row.from, row.to),
        value: effect,
        interval: None,
        colour: colour(row.kind),
        shown: format!("{} turns", decimal(effect, 4)),
    }));
    let axis = |low, high| Axis::new("Turns added to a game", low, high, true, 0.0);
    let caption = "impact.csv has them all.";
    let effects = (!bars.is_empty()).then(|| {
        rows(
            "effects",
            "The best and the worst to add",
            caption.into(),
            axis,
            &bars,
        )
    });
    effects
        .into_iter()
        .chain([board::plain("board", "The board as it is", game)])
        .collect()
}
