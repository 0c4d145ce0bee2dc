//! The charts of one game.

use super::Report;
use crate::figures::Figures;
use crate::report::buckets::Buckets;
use crate::report::heat::Heat;
use crate::report::phrases;
use crate::report::pictures::chart::{Axis, Bar, Plot, rows};
use crate::report::pictures::picture::Picture;
use crate::report::pictures::scales::{
    MOST_BARS, colour, heights, only_the_first, shares_axis, turns_axis,
};
use crate::report::pictures::{heat_map, hits};
use crate::text::{commas, decimal, percent};

pub fn all(report: &Report) -> Vec<Picture> {
    let buckets = Buckets::covering(series(report).map(|(_, figures)| figures), 130);
    let pictures = [
        buckets.map(|buckets| distribution(report, buckets)),
        buckets.map(|buckets| done(report, buckets)),
        Some(hits::with_hits(
            "board",
            "The board",
            report.game,
            &report.figures,
        )),
        report.visits.clone().map(|visits| {
            heat_map::picture(
                report.game,
                &Heat::of_visits(visits),
                "Exactly, for the first seat's token alone, with no cap.",
            )
        }),
        (!report.figures.jumps.is_empty()).then(|| jumps(&report.figures)),
        (report.figures.seats.len() > 1).then(|| seats(report)),
    ];
    pictures.into_iter().flatten().collect()
}

/// The simulated and the exact distributions, as far as the report has them.
fn series<'r>(report: &'r Report) -> impl Iterator<Item = (&'static str, &'r Figures)> {
    let own = (
        if report.run.is_some() {
            "simulated"
        } else {
            "exact"
        },
        &report.figures,
    );
    [own].into_iter().chain(
        report
            .exact
            .iter()
            .filter(|exact| !exact.distribution.is_empty())
            .map(|exact| ("exact", exact)),
    )
}

fn distribution(report: &Report, buckets: Buckets) -> Picture {
    let series: Vec<_> = series(report)
        .map(|(name, figures)| (name, heights(buckets, &figures.distribution)))
        .collect();
    let highest = series
        .iter()
        .flat_map(|(_, heights)| heights)
        .fold(0.0, |highest: f64, point| highest.max(point.1));
    let mut plot = Plot::new(
        turns_axis("Turns to win", buckets),
        shares_axis(buckets, highest),
    );
    plot.bars(
        series[0].0,
        buckets.width as f64,
        series[0].1.iter().copied(),
    );
    for (name, heights) in series[1..].iter() {
        plot.line(name, "ink", heights.iter().copied());
    }
    for (index, &(middle, _)) in series[0].1.iter().enumerate() {
        let shares = series
            .iter()
            .map(|(name, heights)| format!("{} {name}", percent(heights[index].1)));
        plot.hover(
            middle,
            buckets.width as f64,
            &format!(
                "{} turns: {}",
                buckets.name(index),
                crate::text::join(shares, ", ")
            ),
        );
    }
    let beyond = buckets.shares(&report.figures.distribution)[buckets.count];
    let last = commas(buckets.span(buckets.count - 1).1);
    let longest = report.figures.turns.max.map_or(String::new(), |max| {
        format!("; the longest takes {}", commas(max))
    });
    let caption = if beyond > 0.0 {
        format!(
            "Not shown: the {} of games that take over {last} turns{longest}.",
            percent(beyond)
        )
    } else {
        String::new()
    };
    plot.picture("distribution", "How many turns it takes to win", caption)
}

fn done(report: &Report, buckets: Buckets) -> Picture {
    let mut so_far = 0.0;
    let shares = buckets
        .shares(&report.figures.distribution)
        .into_iter()
        .take(buckets.count)
        .enumerate();
    let points: Vec<_> = shares
        .map(|(index, share)| {
            so_far += share;
            (buckets.span(index).1 as f64, so_far)
        })
        .collect();
    let mut plot = Plot::new(
        turns_axis("Turns to win", buckets),
        Axis::percent("Games won by then", 1.0),
    );
    plot.line("", "c0", points.iter().copied());
    for &(turn, share) in &points {
        plot.hover(
            turn,
            buckets.width as f64,
            &format!("By turn {}: {}", commas(turn), percent(share)),
        );
    }
    let caption = phrases::unfinished(&report.figures).map(|_| {
        format!(
            "Only {} of games ever finish.",
            percent(report.figures.outcomes.finished)
        )
    });
    plot.picture(
        "done",
        "The chance of being done by each turn",
        caption.unwrap_or_default(),
    )
}

fn jumps(figures: &Figures) -> Picture {
    let bars: Vec<_> = figures
        .ranked_jumps()
        .into_iter()
        .take(MOST_BARS)
        .map(|jump| Bar {
            label: phrases::jump(jump.kind, jump.from, jump.to),
            value: jump.per_game,
            interval: None,
            colour: colour(jump.kind),
            shown: format!("{} hits a game", decimal(jump.per_game, 3)),
        })
        .collect();
    let axis = |low, high| Axis::new("Hits a game", low, high, true, 0.0);
    rows(
        "jumps",
        "Snakes and ladders by hits",
        only_the_first(figures.jumps.len(), "jumps.csv"),
        axis,
        &bars,
    )
}

/// The shares are close to each other, so the bars show how far each is from an equal one.
fn seats(report: &Report) -> Picture {
    let figures = &report.figures;
    let fair = figures.outcomes.finished / figures.seats.len() as f64;
    let points = |share: f64| 100.0 * (share - fair);
    let bars: Vec<_> = figures
        .seats
        .iter()
        .take(MOST_BARS)
        .map(|seat| {
            let interval = figures.share_interval(seat.share);
            let range = interval.map_or(String::new(), |(low, high)| {
                format!(" ({} to {})", percent(low), percent(high))
            });
            Bar {
                label: format!(
                    "{}. {} {:.1}%",
                    seat.seat,
                    crate::text::shorten(&seat.name, 12),
                    100.0 * seat.share
                ),
                value: points(seat.share),
                interval: interval.map(|(low, high)| (points(low), points(high))),
                colour: "c2",
                shown: format!("wins {}{range}", percent(seat.share)),
            }
        })
        .collect();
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
    rows(
        "seats",
        "Who wins, by seat",
        caption,
        |low, high| Axis::new("Points above an equal share", low, high, true, 0.0),
        &bars,
    )
}
