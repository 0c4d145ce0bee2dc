//! The charts of `compare` and `impact`.

use super::chart::{Axis, Bar, COLOURS, Plot, rows};
use super::of_game::{MOST_BARS, colour, heights, only_the_first, shares_axis, turns_axis};
use super::{Picture, board};
use crate::game::{Board, Game};
use crate::report::buckets::Buckets;
use crate::report::files::MOST_BOARDS;
use crate::report::words;
use crate::study::compare::Row;
use crate::study::impact::Impact;
use crate::text::{join, percent};

pub fn comparison(all: &[Row]) -> Vec<Picture> {
    let mut pictures = Vec::from_iter([varied(all), overlay(all), means(all)].into_iter().flatten());
    let mut shown: Vec<&Board> = Vec::new();
    for row in all {
        let (Ok(game), Ok(figures)) = (&row.variant.game, &row.figures) else { continue };
        let is_new = shown.iter().all(|other| other.size != game.size || !other.jumps().eq(game.jumps()));
        if is_new && shown.len() < MOST_BOARDS {
            shown.push(game);
            let draw = |game| board::with_hits(&format!("board-{}", shown.len()), &row.variant.label, &game, figures);
            pictures.extend(Game::new(game.clone()).map(draw));
        }
    }
    pictures
}

fn interval(row: &Row) -> Option<(f64, f64)> {
    let (mean, margin) = (row.mean()?, row.measured()?.mean_margin()?);
    Some((mean - margin, mean + margin))
}

fn overlay(all: &[Row]) -> Option<Picture> {
    let listed = Vec::from_iter(all.iter().filter_map(|row| {
        Some((&row.variant.label, row.measured().filter(|figures| !figures.distribution.is_empty())?))
    }));
    // Of many rows, some from all along the list.
    let count = listed.len().min(COLOURS.len());
    let chosen = Vec::from_iter((0..count).map(|index| listed[index * (listed.len() - 1) / (count - 1).max(1)]));
    let buckets = Buckets::covering(chosen.iter().map(|(_, figures)| *figures), 130)?;
    let curves =
        Vec::from_iter(chosen.iter().map(|(label, figures)| (*label, heights(buckets, &figures.distribution))));
    let highest = curves.iter().flat_map(|(_, curve)| curve).fold(0.0, |highest: f64, point| highest.max(point.1));
    let mut plot = Plot::new(turns_axis(buckets), shares_axis(buckets, highest));
    curves.iter().zip(COLOURS).for_each(|((label, curve), colour)| plot.line(label, colour, curve.iter().copied()));
    for (index, &(middle, _)) in curves[0].1.iter().enumerate() {
        let shares = curves
            .iter()
            .map(|(label, curve)| format!("{} {}", crate::text::shorten(label, 30), percent(curve[index].1)));
        plot.hover(middle, buckets.width as f64, &format!("{} turns: {}", buckets.name(index), join(shares, ", ")));
    }
    let caption = if count < listed.len() {
        format!("{count} of the {} rows; distributions.csv has them all.", listed.len())
    } else {
        String::new()
    };
    Some(plot.picture("distribution", "How many turns it takes to win", caption))
}

fn means(all: &[Row]) -> Option<Picture> {
    let bar = |row: &Row| {
        let shown = format!("{} turns", words::mean(row.measured()?)?);
        Some(Bar { label: row.variant.label.clone(), value: row.mean()?, interval: interval(row), colour: "c0", shown })
    };
    let bars = Vec::from_iter(all.iter().filter_map(bar).take(MOST_BARS));
    let axis = |low, high| Axis::new("Mean turns to win", low, high, true, 0.0);
    (!bars.is_empty())
        .then(|| rows("means", "The mean of each row", only_the_first(all.len(), "compare.csv"), axis, &bars))
}

/// The mean against the key with the most values, with a line for each combination of the rest.
fn varied(all: &[Row]) -> Option<Picture> {
    let values = |key: usize| distinct(all.iter().map(|row| row.variant.varied[key].1.as_str()));
    let key = (0..all[0].variant.varied.len()).rev().max_by_key(|&key| values(key).len())?;
    let (name, values) = (all[0].variant.varied[key].0.as_str(), values(key));
    let numbers: Option<Vec<f64>> =
        values.iter().map(|value| value.parse::<u64>().ok().map(|number| number as f64)).collect();
    let places = numbers.clone().unwrap_or_else(|| (0..values.len()).map(|index| index as f64).collect());
    let place = |row: &Row| {
        values.iter().position(|value| *value == row.variant.varied[key].1).map_or(0.0, |index| places[index])
    };
    let series = |row: &Row| {
        let others =
            row.variant.varied.iter().filter(|(other, _)| *other != name).map(|(key, value)| format!("{key}={value}"));
        join([row.variant.board.clone()].into_iter().chain(others), " ")
    };
    let span = |values: &mut dyn Iterator<Item = f64>| {
        values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    };
    let ((low, high), (left, right)) =
        (span(&mut all.iter().filter_map(Row::mean))?, span(&mut places.iter().copied())?);
    let x = if numbers.is_some() {
        Axis::new(name, left - 0.5, right + 0.5, false, 1.0)
    } else {
        Axis::named(name, &values)
    };
    let mut plot = Plot::new(x, Axis::new("Mean turns to win", low, high, true, 0.0));

    let lines = distinct(all.iter().map(series));
    for (line, colour) in lines.iter().zip(COLOURS) {
        let mut members = Vec::from_iter(all.iter().filter(|row| series(row) == *line));
        members.sort_by(|a, b| place(a).total_cmp(&place(b)));
        plot.line(line, colour, members.iter().filter_map(|row| Some((place(row), row.mean()?))));
        members
            .iter()
            .filter_map(|row| Some((place(row), interval(row)?)))
            .for_each(|(x, interval)| plot.whisker(colour, x, interval));
    }
    for &x in &places {
        let here = all.iter().filter(|row| place(row) == x).take(COLOURS.len());
        let means = here.filter_map(|row| Some(format!("{}: {}", row.variant.label, words::mean(row.measured()?)?)));
        plot.hover(x, ((right - left) / places.len() as f64).max(1.0), &join(means, "; "));
    }
    let caption = if lines.len() > COLOURS.len() {
        format!("The first {} of {} lines.", COLOURS.len(), lines.len())
    } else {
        String::new()
    };
    Some(plot.picture("varied", &format!("The mean as {name} changes"), caption))
}

fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.fold(Vec::new(), |mut kept, item| {
        kept.extend((!kept.contains(&item)).then_some(item));
        kept
    })
}

pub fn impact(game: &Game, impact: &Impact) -> Vec<Picture> {
    let bars = Vec::from_iter(impact.rows.iter().take(MOST_BARS).filter_map(|row| {
        let (effect, jump) = (row.effect?, &row.jump);
        let shown = format!("{} turns, met in {} of games", words::signed(effect), percent(row.seen));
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
    let effects = (!bars.is_empty()).then(|| rows("effects", "What each jump does to the game", caption, axis, &bars));
    effects.into_iter().chain([board::with_hits("board", "The board", game, &impact.figures)]).collect()
}
