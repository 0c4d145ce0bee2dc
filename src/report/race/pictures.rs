//! The charts of a race.

use super::{RaceReport, describe};
use crate::game::Game;
use crate::report::buckets::round_step;
use crate::report::phrases;
use crate::report::pictures::chart::{Axis, Bar, COLOURS, Plot, rows};
use crate::report::pictures::picture::Picture;
use crate::report::pictures::scales::{MOST_BARS, colour, only_the_first};
use crate::study::race::{ExampleRace, Measure, Race, RaceJump, Spread};
use crate::text::{count, percent};

pub fn all(report: RaceReport) -> Vec<Picture> {
    let mut pictures = Vec::new();
    for (number, example) in (1..).zip(report.race.examples(report.game)) {
        pictures.push(one_race(report.game, number, &example));
    }
    pictures.extend(long_games(report.race));
    for (measure, spread) in report.race.measures.iter().rev() {
        if *measure != Measure::HalfwayWins {
            pictures.extend(distribution(*measure, spread));
        }
    }
    pictures
}

/// Square against round, with a line for the winner and the first few others.
fn one_race(game: &Game, number: usize, example: &ExampleRace) -> Picture {
    let board = game.board();
    let rounds = example.standings.len() - 1;
    let winner = example.standings[rounds]
        .iter()
        .position(|&square| square == board.size)
        .unwrap_or(0);
    let mut seats: Vec<usize> = (0..game.seats().min(COLOURS.len())).collect();
    if winner >= seats.len() {
        seats[COLOURS.len() - 1] = winner;
    }
    let mut plot = Plot::new(
        Axis::new("Round", 0.0, rounds as f64, false, 1.0),
        Axis::new("Square", 0.0, board.size.into(), false, 1.0),
    );
    for (&seat, pen) in seats.iter().zip(COLOURS) {
        let won = if seat == winner { " (won)" } else { "" };
        let points = example
            .standings
            .iter()
            .enumerate()
            .map(|(round, squares)| (round as f64, squares[seat].into()));
        plot.plain_line(&format!("{}{won}", board.players[seat].name), pen, points);
    }
    let caption = format!(
        "Won in {}. `sim play` with --seed {} tells it roll by roll.",
        count(rounds as u64, "turn"),
        example.seed
    );
    plot.picture(&format!("race-{number}"), example.title, caption)
}

fn long_games(race: &Race) -> Option<Picture> {
    let bar = |jump: &RaceJump| {
        let points = |share: f64| Some(100.0 * (share - jump.seen?));
        Some(Bar {
            label: phrases::jump(jump.kind, jump.from, jump.to),
            value: points(jump.seen_in_long?)?,
            interval: points(jump.seen_in_long_low?).zip(points(jump.seen_in_long_high?)),
            colour: colour(jump.kind),
            shown: format!(
                "met in {} of long games, and {} of all",
                percent(jump.seen_in_long?),
                percent(jump.seen?)
            ),
        })
    };
    let bars: Vec<Bar> = race
        .ranked_jumps()
        .into_iter()
        .filter_map(bar)
        .take(MOST_BARS)
        .collect();
    let axis = |low, high| {
        Axis::new(
            "Percentage points more than all games",
            low,
            high,
            true,
            0.0,
        )
    };
    let caption = format!(
        "This is association, and not cause. {}",
        only_the_first(race.jumps.len(), "race-jumps.csv")
    );
    (!bars.is_empty()).then(|| {
        rows(
            "long-games",
            "What long games meet more often",
            caption,
            axis,
            &bars,
        )
    })
}

/// A histogram of all but the highest hundredth.
fn distribution(measure: Measure, spread: &Spread) -> Option<Picture> {
    const MOST_BUCKETS: f64 = 50.0;
    let mut so_far = 0.0;
    let shown = spread.distribution.iter().take_while(|row| {
        let is_needed = so_far < 0.99;
        so_far += row.share;
        is_needed
    });
    let shown: Vec<_> = shown.collect();
    let low = shown.first()?.value;
    let high = shown.last()?.value;
    let width = round_step((high - low + 1) as f64 / MOST_BUCKETS).max(1.0) as u64;

    let buckets = shown.chunk_by(|a, b| a.value / width == b.value / width);
    let buckets: Vec<(u64, f64)> = buckets
        .map(|rows| {
            (
                rows[0].value / width * width,
                rows.iter().map(|row| row.share).sum(),
            )
        })
        .collect();
    let middle = |first: u64| first as f64 + (width - 1) as f64 / 2.0;
    let highest = buckets.iter().map(|&(_, share)| share).fold(0.0, f64::max);

    let mut title = describe(measure).to_owned();
    title[..1].make_ascii_uppercase();
    let x = Axis::new(
        &title,
        buckets[0].0 as f64 - 0.5,
        (buckets.last()?.0 + width) as f64 - 0.5,
        false,
        1.0,
    );
    let mut plot = Plot::new(x, Axis::percent("Share of games", highest));
    plot.bars(
        "",
        width as f64,
        buckets.iter().map(|&(first, share)| (middle(first), share)),
    );
    for &(first, share) in &buckets {
        let values = if width == 1 {
            first.to_string()
        } else {
            format!("{first}–{}", first + width - 1)
        };
        plot.hover(
            middle(first),
            width as f64,
            &format!("{values}: {}", percent(share)),
        );
    }
    Some(plot.picture(
        &measure.to_string().replace('_', "-"),
        &title,
        String::new(),
    ))
}
