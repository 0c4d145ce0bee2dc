//! Draws the charts of a comparison.

use super::ranking::{differ_in, ranked, ranked_fairly};
use super::words;
use crate::game::{Board, Game};
use crate::report::buckets::{Buckets, round_step};
use crate::report::phrases;
use crate::report::pictures::chart::{Axis, Bar, COLOURS, DASHES, Plot, bar_chart};
use crate::report::pictures::hits;
use crate::report::pictures::picture::Picture;
use crate::report::pictures::scales::{
    MOST_BARS, distribution_plot, heights, highest, only_the_first,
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
    let are_samples = all[0].variant.is_sample();
    let mut pictures = Vec::new();
    if let Some(varied) = Varied::new(all) {
        pictures.extend(if are_samples {
            varied.samples(&pens)
        } else {
            varied.lines(&pens)
        });
    }
    // The chart of a varied key shows the means, unless the players differ and it shows lengths.
    let means_are_shown = !pictures.is_empty() && (are_samples || !differ_in(all, "players"));
    pictures.extend(overlay(all, &pens));
    if words::are_many(all) {
        pictures.extend(spread(all));
    } else if let Some(mut picture) = means(all, &pens) {
        picture.is_repeat = means_are_shown;
        pictures.push(picture);
    }
    // A chart is also a file of its own, so each has to say what it leaves out.
    let cut_short = all.iter().filter(|row| row.many_are_unfinished());
    if let Some(labels) = first_few(cut_short.map(|row| shorten(row.label(), 40))) {
        let words =
            format!("Only finished games are shown, and many do not finish with {labels}. ");
        for picture in &mut pictures {
            picture.caption.insert_str(0, &words);
        }
    }
    pictures.extend(boards(all));
    pictures
}

/// Each board has one colour in every chart, and its lines differ by their dashes. Where there is
/// only one board, the colours are free to tell its lines apart.
struct Pens<'r> {
    boards: HashMap<&'r str, usize>,
}

impl<'r> Pens<'r> {
    fn new(all: &'r [Compared]) -> Self {
        let names = distinct(all.iter().map(|row| row.variant.board.as_str()));
        Self {
            boards: names.into_iter().zip(0..).collect(),
        }
    }

    fn colour(&self, row: &Compared) -> &'static str {
        COLOURS[self.boards[row.variant.board.as_str()] % COLOURS.len()]
    }

    /// The pen of each line of a chart. A line is given by any one of its rows.
    fn of_lines(&self, lines: &[&Compared]) -> Vec<String> {
        let mut pens = Vec::new();
        for (index, row) in lines.iter().enumerate() {
            let (colour, dash) = if self.boards.len() == 1 {
                (COLOURS[index], index / 2)
            } else {
                let colour = self.colour(row);
                let alike = lines[..index]
                    .iter()
                    .filter(|other| self.colour(other) == colour);
                (colour, alike.count())
            };
            let pen = format!("{colour} {}", DASHES[dash % DASHES.len()]);
            pens.push(pen.trim_end().to_owned());
        }
        pens
    }
}

/// The first few layouts; or of very many rows, those of the shortest and the longest game.
fn boards(all: &[Compared]) -> Vec<Picture> {
    let mut rows = Vec::from_iter(all);
    if words::are_many(all) {
        let ranked = ranked_fairly(all, Compared::mean);
        let ends = ranked.first().into_iter().chain(ranked.last());
        rows = ends.map(|&(row, _)| row).collect();
    }
    let mut shown: Vec<&Board> = Vec::new();
    let mut pictures = Vec::new();
    for row in rows {
        let (Ok(board), Ok(figures)) = (&row.variant.game, &row.figures) else {
            continue;
        };
        if shown.len() == MOST_BOARDS || shown.iter().any(|other| look_alike(board, other)) {
            continue;
        }
        shown.push(board);
        if let Ok(game) = Game::new(board.clone()) {
            let name = format!("board-{}", shown.len());
            let title = shorten(row.label(), 60);
            pictures.push(hits::with_hits(&name, &title, &game, figures));
        }
    }
    pictures
}

fn look_alike(one: &Board, other: &Board) -> bool {
    one.size == other.size
        && one.goal() == other.goal()
        && one.special == other.special
        && one.jumps().eq(other.jumps())
}

/// The distributions of a few rows on one chart.
fn overlay(all: &[Compared], pens: &Pens) -> Option<Picture> {
    let mut listed = Vec::from_iter(all);
    listed.retain(|row| row.mean().is_some() && row.can_be_charted());
    // Where there are more rows than colours, those shown are spaced evenly along the list.
    let count = listed.len().min(COLOURS.len());
    let chosen: Vec<_> = (0..count)
        .map(|index| listed[index * (listed.len() - 1) / (count - 1).max(1)])
        .collect();
    let figures = Vec::from_iter(chosen.iter().filter_map(|row| row.measured()));
    // Small samples get wide buckets, or their curves would be a tangle of spikes.
    let most_buckets = match figures.iter().filter_map(|figures| figures.games).min() {
        Some(games) => (games as f64).powf(0.4).clamp(6.0, 130.0) as u64,
        None => 130,
    };
    let buckets = Buckets::covering(figures.iter().copied(), most_buckets)?;
    let curves = Vec::from_iter(
        figures
            .iter()
            .map(|figures| heights(buckets, &figures.distribution)),
    );
    let mut plot = distribution_plot(words::turns_title(all), buckets, &curves);
    for ((row, curve), pen) in chosen.iter().zip(&curves).zip(pens.of_lines(&chosen)) {
        plot.plain_line(row.label(), &pen, curve);
    }
    for index in 0..buckets.count {
        let shares = chosen.iter().zip(&curves).map(|(row, curve)| {
            format!("{} {}", shorten(row.label(), 30), percent(curve[index].1))
        });
        let words = format!("{} turns: {}", buckets.name(index), join(shares, ", "));
        plot.hover(buckets.middle(index), buckets.width as f64, &words);
    }
    let mut caption = String::new();
    if count < all.len() {
        caption = format!("{count} of the {} rows.", commas(all.len()));
    }
    Some(plot.picture("distribution", "How many turns the winner takes", caption))
}

fn mean_label(all: &[Compared]) -> String {
    format!("{}, on average", words::turns_title(all))
}

fn means(all: &[Compared], pens: &Pens) -> Option<Picture> {
    let bars = all.iter().filter_map(|row| mean_bar(row, pens));
    let bars: Vec<_> = bars.take(MOST_BARS).collect();
    let title = "The mean of each row";
    let caption = only_the_first(all.len(), "compare.csv");
    bar_chart("means", title, &caption, &mean_label(all), &bars)
}

fn mean_bar(row: &Compared, pens: &Pens) -> Option<Bar> {
    Some(Bar {
        label: row.label().into(),
        value: row.mean()?,
        interval: row.interval(),
        colour: pens.colour(row),
        shown: format!("{} turns", phrases::mean(row.measured()?)?),
    })
}

/// A histogram of the rows' means, less the longest hundredth.
fn spread(all: &[Compared]) -> Option<Picture> {
    let means = Vec::from_iter(ranked(all, Compared::mean).iter().map(|&(_, mean)| mean));
    let (shown, hidden) = means.split_at(means.len() - means.len() / 100);
    let (least, most) = (*shown.first()?, *shown.last()?);
    let width = round_step(((most - least) / 50.0).max(1e-3 * least));
    let middle = |mean: f64| ((mean / width).floor() + 0.5) * width;
    let buckets = shown.chunk_by(|&a, &b| middle(a) == middle(b));
    let bars = Vec::from_iter(buckets.map(|means| (middle(means[0]), means.len() as f64)));
    let (left, right) = (middle(least) - width / 2.0, middle(most) + width / 2.0);
    let x = Axis::numbers(&mean_label(all), left, right);
    let mut plot = Plot::new(x, Axis::counts("Rows", highest(&bars)));
    plot.bars("", width, &bars);
    for &(mean, rows) in &bars {
        let words = format!("About {} turns: {rows} rows", decimal(mean, 1));
        plot.hover(mean, width, &words);
    }
    let mut caption = String::new();
    if let Some(&longest) = hidden.last() {
        let (rows, turns) = (hidden.len(), decimal(longest, 1));
        caption = format!("Not shown: the {rows} longest, up to {turns} turns.");
    }
    Some(plot.picture("means", "How the rows' means are spread", caption))
}

/// The figure that is plotted against a varied key.
#[derive(Clone, Copy, PartialEq)]
enum Plotted {
    SeatGap,
    Length,
    Mean,
}

impl Plotted {
    fn of(self, row: &Compared) -> Option<f64> {
        match self {
            Self::SeatGap => Some(100.0 * row.seat_gap()?),
            Self::Length => row.length(),
            Self::Mean => row.mean(),
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::SeatGap => "The gap between the seats",
            Self::Length => "The game's length",
            Self::Mean => "The mean",
        }
    }

    fn axis(self, all: &[Compared]) -> Option<Axis> {
        let (low, high) = span(all.iter().filter_map(|row| self.of(row)))?;
        Some(match self {
            Self::SeatGap => Axis::numbers("Gap in wins, in points", 0.0, high),
            Self::Length => Axis::numbers("Everyone's turns, on average", low, high),
            Self::Mean => Axis::numbers(&mean_label(all), low, high),
        })
    }
}

/// The rows along the varied key that has the most values.
struct Varied<'r> {
    all: &'r [Compared],
    /// The key's index among those that are varied.
    key: usize,
    name: &'r str,
    axis: Axis,
    /// Each value's place on that axis.
    places: HashMap<&'r str, f64>,
    /// The usual distance from one place to the next.
    spacing: f64,
}

impl<'r> Varied<'r> {
    fn new(all: &'r [Compared]) -> Option<Self> {
        let keys = &all[0].variant.varied;
        let key = (0..keys.len())
            .rev()
            .max_by_key(|&key| values_of(all, key).len())?;
        let name = keys[key].0.as_str();
        let values = values_of(all, key);
        let numbers: Option<Vec<u64>> = values.iter().map(|value| value.parse().ok()).collect();
        let is_log_scale = name == "games";
        let mut places = Vec::new();
        for index in 0..values.len() {
            places.push(match &numbers {
                Some(numbers) if is_log_scale => (numbers[index] as f64).log10(),
                Some(numbers) => numbers[index] as f64,
                None => index as f64,
            });
        }
        let (left, right) = span(places.iter().copied())?;
        let axis = if numbers.is_none() {
            Axis::named(name, &values)
        } else if is_log_scale {
            Axis::powers_of_ten("Games played, on a log scale", left, right)
        } else {
            Axis::whole_numbers(name, left - 0.5, right + 0.5)
        };
        let least_spacing = if is_log_scale { 0.3 } else { 1.0 };
        Some(Self {
            all,
            key,
            name,
            axis,
            spacing: ((right - left) / places.len() as f64).max(least_spacing),
            places: values.into_iter().zip(places).collect(),
        })
    }

    fn place(&self, row: &Compared) -> f64 {
        let (_, value) = &row.variant.varied[self.key];
        self.places[value.as_str()]
    }

    /// The name of the line that a row is on: its board, and its values of the other keys.
    fn series(&self, row: &Compared) -> String {
        let mut name = row.variant.board.clone();
        for (key, value) in &row.variant.varied {
            if key != self.name {
                name += &format!(" {key}={value}");
            }
        }
        name
    }

    /// The rows of one line from left to right, thinned if they are too many to draw.
    fn rows_of(&self, series: &str) -> Vec<&'r Compared> {
        let mut rows = Vec::from_iter(self.all.iter().filter(|row| self.series(row) == series));
        rows.sort_by(|a, b| self.place(a).total_cmp(&self.place(b)));
        let step = rows.len().div_ceil(MOST_POINTS);
        rows.into_iter().step_by(step).collect()
    }

    /// A line for each combination of the other keys.
    fn lines(&self, pens: &Pens) -> Option<Picture> {
        let plotted = if self.name.starts_with("at.") && differ_in(self.all, "at") {
            Plotted::SeatGap
        } else if differ_in(self.all, "players") {
            Plotted::Length
        } else {
            Plotted::Mean
        };
        let mut plot = Plot::new(self.axis.clone(), plotted.axis(self.all)?);
        let names = distinct(self.all.iter().map(|row| self.series(row)));
        let drawn = names.iter().take(COLOURS.len());
        let lines = Vec::from_iter(drawn.map(|name| self.rows_of(name)));
        let line_pens = pens.of_lines(&Vec::from_iter(lines.iter().map(|line| line[0])));
        for ((name, line), pen) in names.iter().zip(&lines).zip(line_pens) {
            let points = line
                .iter()
                .filter_map(|row| Some((self.place(row), plotted.of(row)?)));
            plot.line(name, &pen, &Vec::from_iter(points));
            let colour = &pen[..2];
            for row in line {
                if let (Plotted::Mean, Some(interval)) = (plotted, row.interval()) {
                    plot.whisker(colour, self.place(row), interval);
                }
            }
        }
        for (index, first) in lines[0].iter().enumerate() {
            let mut figures = Vec::new();
            for row in lines.iter().filter_map(|line| line.get(index)) {
                if let Some(figure) = plotted.of(row) {
                    let label = shorten(row.label(), 48);
                    figures.push(format!("{label}: {}", decimal(figure, 2)));
                }
            }
            plot.hover(self.place(first), self.spacing, &figures.join("; "));
        }
        let mut caption = String::new();
        if names.len() > lines.len() {
            let all = commas(names.len());
            caption = format!("The first {} of {all} lines.", lines.len());
        }
        let title = format!("{} as {} changes", plotted.title(), self.name);
        Some(plot.picture("varied", &title, caption))
    }

    /// Each sample's mean and interval, against the exact mean.
    fn samples(&self, pens: &Pens) -> Option<Picture> {
        let shown = &self.all[..self.all.len().min(MOST_POINTS)];
        let mut heights = Vec::new();
        for row in shown {
            let (low, high) = row.interval().unzip();
            heights.extend([row.mean(), row.exact_mean, low, high]);
        }
        let (low, high) = span(heights.into_iter().flatten())?;
        let y = Axis::numbers(&mean_label(self.all), low, high);
        let mut plot = Plot::new(self.axis.clone(), y);
        let exact_means = shown.iter().filter_map(|row| row.exact_mean);
        for bits in distinct(exact_means.map(f64::to_bits)).into_iter().take(4) {
            let exact = f64::from_bits(bits);
            plot.level(&format!("exact: {}", decimal(exact, 2)), "ink d1", exact);
        }
        // Samples of several series at one place stand side by side.
        let series = distinct(shown.iter().map(|row| self.series(row)));
        let room = 0.7 * self.spacing;
        for row in shown {
            let in_words = row.measured().and_then(phrases::mean);
            let (Some(mean), Some(in_words)) = (row.mean(), in_words) else {
                continue;
            };
            let own = self.series(row);
            let index = series.iter().position(|name| *name == own).unwrap_or(0);
            let x = self.place(row) + room * ((index as f64 + 0.5) / series.len() as f64 - 0.5);
            let (name, colour) = sample_key(row, pens);
            plot.sample(name, colour, x, mean, row.interval());
            let words = format!("{}: {in_words}", shorten(row.label(), 48));
            plot.hover(x, room / series.len() as f64, &words);
        }
        let mut caption = "Each dot is a sample's mean, and its line the 95% interval.".to_owned();
        if shown.len() < self.all.len() {
            caption += &format!(" These are the first {MOST_POINTS}.");
        }
        Some(plot.picture("varied", "Samples against the exact mean", caption))
    }
}

/// A sample's name in the key, and its colour.
fn sample_key<'r>(row: &'r Compared, pens: &Pens) -> (&'r str, &'static str) {
    if pens.boards.len() > 1 {
        return (&row.variant.board, pens.colour(row));
    }
    match row.covers() {
        Some(true) => ("covers it", "c0"),
        Some(false) => ("misses it", "c1"),
        None => ("sample", "c0"),
    }
}

fn values_of(all: &[Compared], key: usize) -> Vec<&str> {
    distinct(all.iter().map(|row| row.variant.varied[key].1.as_str()))
}

/// The least and the greatest value.
fn span(values: impl Iterator<Item = f64>) -> Option<(f64, f64)> {
    values
        .map(|value| (value, value))
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

/// The items without repeats, in the order in which they first come.
fn distinct<T: Clone + Eq + std::hash::Hash>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut seen = HashSet::new();
    items.filter(|item| seen.insert(item.clone())).collect()
}
