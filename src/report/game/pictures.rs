//! Draws the charts of one game.

use super::report::Report;
use crate::figures::Figures;
use crate::report::buckets::Buckets;
use crate::report::heat::Heat;
use crate::report::phrases;
use crate::report::pictures::chart::{Axis, Bar, Plot, bar_chart};
use crate::report::pictures::picture::Picture;
use crate::report::pictures::scales::{
    MOST_BARS, colour, distribution_plot, heights, only_the_first, turns_axis,
};
use crate::report::pictures::{heat_map, hits};
use crate::text::{commas, decimal, join, percent, shorten};

pub fn all(report: &Report) -> Vec<Picture> {
    let figures = &report.figures;
    let mut pictures = Vec::new();
    if let Some(buckets) = Buckets::covering([figures].into_iter().chain(exact_curve(report)), 130)
    {
        pictures.push(distribution(report, buckets));
        pictures.push(done(figures, buckets));
    }
    pictures.push(hits::with_hits("board", "The board", report.game, figures));
    if let Some(visits) = &report.visits {
        let heat = Heat::of_visits(visits.clone());
        let caption = "Exactly, for the first seat's token alone, with no cap.";
        pictures.push(heat_map::picture(report.game, &heat, caption));
    }
    pictures.extend(jumps(figures));
    if figures.seats.len() > 1 {
        pictures.extend(seats(report));
    }
    pictures
}

/// The solution beside a simulation, if it has a distribution to draw.
fn exact_curve<'r>(report: &'r Report) -> Option<&'r Figures> {
    let exact = report.exact.as_ref();
    exact.filter(|exact| !exact.distribution.is_empty())
}

fn distribution(report: &Report, buckets: Buckets) -> Picture {
    let figures = &report.figures;
    let names = [report.source(), "exact"];
    let mut curves = vec![heights(buckets, &figures.distribution)];
    curves.extend(exact_curve(report).map(|exact| heights(buckets, &exact.distribution)));
    let width = buckets.width as f64;
    let mut plot = distribution_plot("Turns to win", buckets, &curves);
    plot.bars(names[0], width, &curves[0]);
    if let Some(exact) = curves.get(1) {
        plot.line(names[1], "ink", exact);
    }
    for index in 0..buckets.count {
        let named = curves.iter().zip(names);
        let shares = named.map(|(curve, name)| format!("{} {name}", percent(curve[index].1)));
        let words = format!("{} turns: {}", buckets.name(index), join(shares, ", "));
        plot.hover(buckets.middle(index), width, &words);
    }
    let caption = tail_caption(figures, buckets);
    plot.picture("distribution", "How many turns it takes to win", caption)
}

fn tail_caption(figures: &Figures, buckets: Buckets) -> String {
    let beyond = buckets.shares(&figures.distribution)[buckets.count];
    if beyond <= 0.0 {
        return String::new();
    }
    let share = percent(beyond);
    let last = commas(buckets.last_turn());
    let mut caption = format!("Not shown: the {share} of games that take over {last} turns");
    if let Some(max) = figures.turns.max {
        caption += &format!("; the longest takes {}", commas(max));
    }
    caption + "."
}

fn done(figures: &Figures, buckets: Buckets) -> Picture {
    let shares = buckets.shares(&figures.distribution);
    let mut so_far = 0.0;
    let mut points = Vec::new();
    for (index, share) in shares[..buckets.count].iter().enumerate() {
        so_far += share;
        let (_, turn) = buckets.span(index);
        points.push((turn as f64, so_far));
    }
    let mut plot = Plot::new(
        turns_axis("Turns to win", buckets),
        Axis::percent("Games won by then", 1.0),
    );
    plot.line("", "c0", &points);
    for &(turn, share) in &points {
        let words = format!("By turn {}: {}", commas(turn), percent(share));
        plot.hover(turn, buckets.width as f64, &words);
    }
    let mut caption = String::new();
    if phrases::unfinished(figures).is_some() {
        let finished = percent(figures.outcomes.finished);
        caption = format!("Only {finished} of games ever finish.");
    }
    plot.picture("done", "The chance of being done by each turn", caption)
}

fn jumps(figures: &Figures) -> Option<Picture> {
    let mut bars = Vec::new();
    for jump in figures.ranked_jumps().into_iter().take(MOST_BARS) {
        bars.push(Bar {
            label: phrases::jump(jump.kind, jump.from, jump.to),
            value: jump.per_game,
            interval: None,
            colour: colour(jump.kind),
            shown: format!("{} hits a game", decimal(jump.per_game, 3)),
        });
    }
    let title = "Snakes and ladders by hits";
    let caption = only_the_first(figures.jumps.len(), "jumps.csv");
    bar_chart("jumps", title, &caption, "Hits a game", &bars)
}

/// The shares are close to each other, so the bars show how far each is from an equal one.
fn seats(report: &Report) -> Option<Picture> {
    let figures = &report.figures;
    let fair = figures.outcomes.finished / figures.seats.len() as f64;
    let points = |share: f64| 100.0 * (share - fair);
    let mut bars = Vec::new();
    for seat in figures.seats.iter().take(MOST_BARS) {
        let interval = figures.share_interval(seat.share);
        let mut shown = format!("wins {}", percent(seat.share));
        if let Some((low, high)) = interval {
            shown += &format!(" ({} to {})", percent(low), percent(high));
        }
        let name = shorten(&seat.name, 12);
        bars.push(Bar {
            label: format!("{}. {name} {:.1}%", seat.seat, 100.0 * seat.share),
            value: points(seat.share),
            interval: interval.map(|(low, high)| (points(low), points(high))),
            colour: "c2",
            shown,
        });
    }
    let marks = if report.run.is_some() {
        " The marks are 95% intervals."
    } else {
        ""
    };
    let more = only_the_first(figures.seats.len(), "seats.csv");
    let caption = format!(
        "If the order of play did not matter, each would win {}.{marks} {more}",
        percent(fair)
    );
    let axis = "Points above an equal share";
    bar_chart("seats", "Who wins, by seat", &caption, axis, &bars)
}
