//! The charts of a comparison.

use super::ranking::{differ_in, ranked, ranked_fairly};
use super::words;
use crate::game::{Board, Game};
use crate::report::buckets::{Buckets, round_step};
use crate::report::phrases;
use crate::report::pictures::chart::{Axis, Bar, COLOURS, DASHES, Plot, rows};
use crate::report::pictures::hits;
use crate::report::pictures::picture::Picture;
use crate::report::pictures::scales::{
    MOST_BARS, heights, only_the_first, shares_axis, turns_axis,
};
use crate::study::compare::Compared;
use crate::text::{commas, decimal, first_few, join, percent, shorten};
use std::collections::{HashMap, HashSet};

/// The most boards that are drawn. `FILE_NAMES` has a name for each.
const MOST_BOARDS: usize = 6;

/// More points than this cannot be told apart on a chart.
const MOST_POINTS: usize = 400;

pub fn all(all: &[Compared]) -> Vec<Picture> {
    let pens = Pens::new(all);
    let varied = Varied::new(all).and_then(|varied| {
        if all[0].variant.is_sample() {
            varied.samples(&pens)
        } else {
            varied.lines(&pens)
        }
    });
    // Where the players differ, the one shows lengths and the other the winner's turns.
    let is_repeat = varied.is_some() && (all[0].variant.is_sample() || !differ_in(all, "players"));
    let means = if words::are_many(all) {
        spread(all)
    } else {
        means(all, &pens).map(|it| Picture { is_repeat, ..it })
    };
    [varied, overlay(all, &pens), means]
        .into_iter()
        .flatten()
        .map(|picture| with_unfinished(picture, all))
        .chain(boards(all))
        .collect()
}

/// A chart is also a file of its own, so it has to say what it leaves out.
fn with_unfinished(mut picture: Picture, all: &[Compared]) -> Picture {
    let cut_short = all.iter().filter(|row| row.many_are_unfinished());
    if let Some(labels) = first_few(cut_short.map(|row| shorten(row.label(), 40))) {
        let words = format!("Only finished games are shown, and many do not finish with {labels}.");
        picture.caption = format!("{words} {}", picture.caption);
    }
    picture
}

/// Each board has one colour in every chart, and its lines differ by their dashes. Where there is
/// only one board, the colours are free to tell its lines apart.
struct Pens<'r> {
    boards: HashMap<&'r str, usize>,
}

impl<'r> Pens<'r> {
    fn new(all: &'r [Compared]) -> Self {
        Self {
            boards: distinct(all.iter().map(|row| row.variant.board.as_str()))
                .into_iter()
                .zip(0..)
                .collect(),
        }
    }

    fn colour(&self, row: &Compared) -> &'static str {
        COLOURS[self.boards[row.variant.board.as_str()] % COLOURS.len()]
    }

    /// For the lines of one chart, each given by one of its rows.
    fn of_lines(&self, lines: &[&Compared]) -> Vec<String> {
        let pen = |(index, row): (usize, &&Compared)| {
            let alike = lines[..index]
                .iter()
                .filter(|other| self.colour(other) == self.colour(row))
                .count();
            let (colour, dash) = if self.boards.len() == 1 {
                (COLOURS[index], index / 2)
            } else {
                (self.colour(row), alike)
            };
            format!("{colour} {}", DASHES[dash % DASHES.len()])
                .trim_end()
                .to_owned()
        };
        lines.iter().enumerate().map(pen).collect()
    }
}

/// The first few layouts; or of very many rows, those of the shortest and the longest game.
fn boards(all: &[Compared]) -> Vec<Picture> {
    let ranked = ranked_fairly(all, Compared::mean);
    let ends = [ranked.first(), ranked.last()]
        .into_iter()
        .flatten()
        .map(|(row, _)| *row);
    let mut shown: Vec<&Board> = Vec::new();
    let mut pictures = Vec::new();
    for row in if words::are_many(all) {
        Vec::from_iter(ends)
    } else {
        all.iter().collect()
    } {
        let (Ok(board), Ok(figures)) = (&row.variant.game, &row.figures) else {
            continue;
        };
        let differs = |other: &&Board| {
            (other.size, &other.special) != (board.size, &board.special)
                || !other.jumps().eq(board.jumps())
        };
        if shown.len() < MOST_BOARDS && shown.iter().all(differs) {
            shown.push(board);
            let draw = |game| {
                hits::with_hits(
                    &format!("board-{}", shown.len()),
                    &shorten(row.label(), 60),
                    &game,
                    figures,
                )
            };
            pictures.extend(Game::new(board.clone()).map(draw));
        }
    }
    pictures
}

fn overlay(all: &[Compared], pens: &Pens) -> Option<Picture> {
    let listed: Vec<_> = all
        .iter()
        .filter(|row| row.mean().is_some() && !row.is_unlisted())
        .collect();
    // Of many rows, some from all along the list.
    let count = listed.len().min(COLOURS.len());
    let chosen: Vec<_> = (0..count)
        .map(|index| listed[index * (listed.len() - 1) / (count - 1).max(1)])
        .collect();
    // Small samples get wide buckets, or their curves would be a tangle of spikes.
    let figures = || chosen.iter().filter_map(|row| row.measured());
    let fewest_games = figures().filter_map(|figures| figures.games).min();
    let most_buckets =
        fewest_games.map_or(130.0, |games| (games as f64).powf(0.4).clamp(6.0, 130.0));
    let buckets = Buckets::covering(figures(), most_buckets as u64)?;
    let curves: Vec<_> = chosen
        .iter()
        .filter_map(|row| Some(heights(buckets, &row.measured()?.distribution)))
        .collect();
    let highest = curves
        .iter()
        .flatten()
        .fold(0.0, |highest: f64, point| highest.max(point.1));
    let mut plot = Plot::new(
        turns_axis(words::turns_title(all), buckets),
        shares_axis(buckets, highest),
    );
    for ((row, curve), pen) in chosen.iter().zip(&curves).zip(pens.of_lines(&chosen)) {
        plot.plain_line(row.label(), &pen, curve.iter().copied());
    }
    for (index, &(middle, _)) in curves[0].iter().enumerate() {
        let shares = chosen.iter().zip(&curves).map(|(row, curve)| {
            format!("{} {}", shorten(row.label(), 30), percent(curve[index].1))
        });
        plot.hover(
            middle,
            buckets.width as f64,
            &format!("{} turns: {}", buckets.name(index), join(shares, ", ")),
        );
    }
    let caption =
        (count < all.len()).then(|| format!("{count} of the {} rows.", commas(all.len())));
    Some(plot.picture(
        "distribution",
        "How many turns the winner takes",
        caption.unwrap_or_default(),
    ))
}

fn mean_axis(all: &[Compared], low: f64, high: f64) -> Axis {
    Axis::new(
        &format!("{}, on average", words::turns_title(all)),
        low,
        high,
        true,
        0.0,
    )
}

fn means(all: &[Compared], pens: &Pens) -> Option<Picture> {
    let bar = |row: &Compared| {
        let shown = format!("{} turns", phrases::mean(row.measured()?)?);
        Some(Bar {
            label: row.label().into(),
            value: row.mean()?,
            interval: row.interval(),
            colour: pens.colour(row),
            shown,
        })
    };
    let bars: Vec<_> = all.iter().filter_map(bar).take(MOST_BARS).collect();
    let caption = only_the_first(all.len(), "compare.csv");
    let axis = |low, high| mean_axis(all, low, high);
    (!bars.is_empty()).then(|| rows("means", "The mean of each row", caption, axis, &bars))
}

/// A histogram of the rows' means, less the longest hundredth.
fn spread(all: &[Compared]) -> Option<Picture> {
    let means: Vec<_> = ranked(all, Compared::mean)
        .into_iter()
        .map(|(_, mean)| mean)
        .collect();
    let shown = &means[..means.len() - means.len() / 100];
    let width = round_step(((shown.last()? - shown[0]) / 50.0).max(1e-3 * shown[0]));
    let bucket = |mean: f64| (mean / width).floor();
    let bars: Vec<_> = shown
        .chunk_by(|a, b| bucket(*a) == bucket(*b))
        .map(|it| ((bucket(it[0]) + 0.5) * width, it.len() as f64))
        .collect();
    let highest = bars
        .iter()
        .fold(0.0, |highest: f64, bar| highest.max(bar.1));
    let x = mean_axis(all, bars[0].0 - width / 2.0, bars.last()?.0 + width / 2.0);
    let mut plot = Plot::new(x, Axis::new("Rows", 0.0, highest, true, 1.0));
    plot.bars("", width, bars.iter().copied());
    for &(x, rows) in bars.iter() {
        plot.hover(
            x,
            width,
            &format!("About {} turns: {rows} rows", decimal(x, 1)),
        );
    }
    let caption = format!(
        "Not shown: the {} longest, up to {} turns.",
        means.len() - shown.len(),
        decimal(*means.last()?, 1)
    );
    Some(plot.picture(
        "means",
        "How the rows' means are spread",
        if means.len() > shown.len() {
            caption
        } else {
            String::new()
        },
    ))
}

/// The rows along the varied key that has the most values.
struct Varied<'r> {
    all: &'r [Compared],
    key: usize,
    name: &'r str,
    axis: Axis,
    /// Each value's place on that axis.
    places: HashMap<&'r str, f64>,
    spacing: f64,
}

impl<'r> Varied<'r> {
    fn new(all: &'r [Compared]) -> Option<Self> {
        let values =
            |key: usize| distinct(all.iter().map(|row| row.variant.varied[key].1.as_str()));
        let key = (0..all[0].variant.varied.len())
            .rev()
            .max_by_key(|&key| values(key).len())?;
        let name = all[0].variant.varied[key].0.as_str();
        let values = values(key);
        let scaled = |number: f64| {
            if name == "games" {
                number.log10()
            } else {
                number
            }
        };
        let numbers: Option<Vec<f64>> = values
            .iter()
            .map(|it| it.parse::<u64>().ok().map(|it| scaled(it as f64)))
            .collect();
        let places = numbers
            .clone()
            .unwrap_or_else(|| (0..values.len()).map(|index| index as f64).collect());
        let (left, right) = span(places.iter().copied())?;
        let axis = match numbers {
            Some(_) if name == "games" => {
                Axis::powers_of_ten("Games played, on a log scale", left, right)
            }
            Some(_) => Axis::new(name, left - 0.5, right + 0.5, false, 1.0),
            None => Axis::named(name, &values),
        };
        let spacing =
            ((right - left) / places.len() as f64).max(if name == "games" { 0.3 } else { 1.0 });
        Some(Self {
            all,
            key,
            name,
            axis,
            places: values.into_iter().zip(places).collect(),
            spacing,
        })
    }

    fn place(&self, row: &Compared) -> f64 {
        self.places[row.variant.varied[self.key].1.as_str()]
    }

    /// The name of the line that a row is on.
    fn series(&self, row: &Compared) -> String {
        let others = row
            .variant
            .varied
            .iter()
            .filter(|(key, _)| key != self.name)
            .map(|(key, value)| format!("{key}={value}"));
        join([row.variant.board.clone()].into_iter().chain(others), " ")
    }

    /// A line for each combination of the other keys.
    fn lines(&self, pens: &Pens) -> Option<Picture> {
        let by_seat = self.name.starts_with("at.") && differ_in(self.all, "at");
        let by_length = differ_in(self.all, "players");
        let (figure, title): (fn(&Compared) -> Option<f64>, _) = match () {
            _ if by_seat => (
                |row| Some(100.0 * row.seat_gap()?),
                "The gap between the seats",
            ),
            _ if by_length => (Compared::length, "The game's length"),
            _ => (Compared::mean, "The mean"),
        };
        let (low, high) = span(self.all.iter().filter_map(figure))?;
        let y = match () {
            _ if by_seat => Axis::new("Gap in wins, in points", 0.0, high, true, 0.0),
            _ if by_length => Axis::new("Everyone's turns, on average", low, high, true, 0.0),
            _ => mean_axis(self.all, low, high),
        };
        let mut plot = Plot::new(self.axis.clone(), y);
        let names = distinct(self.all.iter().map(|row| self.series(row)));
        let lines: Vec<_> = names
            .iter()
            .take(COLOURS.len())
            .map(|name| {
                let mut rows: Vec<_> = self
                    .all
                    .iter()
                    .filter(|row| self.series(row) == *name)
                    .collect();
                rows.sort_by(|a, b| self.place(a).total_cmp(&self.place(b)));
                Vec::from_iter(
                    rows.iter()
                        .copied()
                        .step_by(rows.len().div_ceil(MOST_POINTS)),
                )
            })
            .collect();
        for ((name, line), pen) in names
            .iter()
            .zip(&lines)
            .zip(pens.of_lines(&Vec::from_iter(lines.iter().map(|line| line[0]))))
        {
            plot.line(
                name,
                &pen,
                line.iter()
                    .filter_map(|row| Some((self.place(row), figure(row)?))),
            );
            for row in line.iter() {
                if !by_seat
                    && !by_length
                    && let Some(interval) = row.interval()
                {
                    plot.whisker(&pen[..2], self.place(row), interval);
                }
            }
        }
        for (index, first) in lines[0].iter().enumerate() {
            let here = lines.iter().filter_map(|line| line.get(index));
            let figures = here.filter_map(|row| {
                Some(format!(
                    "{}: {}",
                    shorten(row.label(), 48),
                    decimal(figure(row)?, 2)
                ))
            });
            plot.hover(self.place(first), self.spacing, &join(figures, "; "));
        }
        let caption = (names.len() > lines.len()).then(|| {
            format!(
                "The first {} of {} lines.",
                lines.len(),
                commas(names.len())
            )
        });
        Some(plot.picture(
            "varied",
            &format!("{title} as {} changes", self.name),
            caption.unwrap_or_default(),
        ))
    }

    /// Each sample's mean and interval, against the exact mean.
    fn samples(&self, pens: &Pens) -> Option<Picture> {
        let shown = &self.all[..self.all.len().min(MOST_POINTS)];
        let ends = shown.iter().flat_map(|row| {
            [
                row.mean(),
                row.exact_mean,
                row.interval().unzip().0,
                row.interval().unzip().1,
            ]
        });
        let (low, high) = span(ends.flatten())?;
        let mut plot = Plot::new(self.axis.clone(), mean_axis(self.all, low, high));
        for exact in distinct(
            shown
                .iter()
                .filter_map(|row| row.exact_mean.map(f64::to_bits)),
        )
        .into_iter()
        .take(4)
        {
            plot.level(
                &format!("exact: {}", decimal(f64::from_bits(exact), 2)),
                "ink d1",
                f64::from_bits(exact),
            );
        }
        // Samples of several series at one place stand side by side.
        let series = distinct(shown.iter().map(|row| self.series(row)));
        let offset = |row: &Compared| {
            let index = series
                .iter()
                .position(|name| *name == self.series(row))
                .unwrap_or(0);
            0.7 * self.spacing * ((index as f64 + 0.5) / series.len() as f64 - 0.5)
        };
        for (row, figures) in shown.iter().filter_map(|row| Some((row, row.measured()?))) {
            let (name, colour) = match row.covers() {
                _ if pens.boards.len() > 1 => (row.variant.board.as_str(), pens.colour(row)),
                Some(false) => ("misses it", "c1"),
                covers => (covers.map_or("sample", |_| "covers it"), "c0"),
            };
            let (Some(mean), Some(shown)) = (row.mean(), phrases::mean(figures)) else {
                continue;
            };
            let x = self.place(row) + offset(row);
            plot.sample(name, colour, x, mean, row.interval());
            plot.hover(
                x,
                0.7 * self.spacing / series.len() as f64,
                &format!("{}: {shown}", shorten(row.label(), 48)),
            );
        }
        let rest = if shown.len() < self.all.len() {
            format!(" These are the first {MOST_POINTS}.")
        } else {
            String::new()
        };
        let caption = format!("Each dot is a sample's mean, and its line the 95% interval.{rest}");
        Some(plot.picture("varied", "Samples against the exact mean", caption))
    }
}

fn span(values: impl Iterator<Item = f64>) -> Option<(f64, f64)> {
    values
        .map(|value| (value, value))
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

/// In the order in which they first come.
fn distinct<T: Clone + Eq + std::hash::Hash>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut seen = HashSet::new();
    items.filter(|item| seen.insert(item.clone())).collect()
}
