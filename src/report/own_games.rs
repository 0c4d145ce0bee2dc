//! Plots games that people played themselves, on the exact curve.

use super::buckets::Buckets;
use super::pictures::Picture;
use super::pictures::scales::{distribution_plot, heights};
use super::verdict::{mistakes_found, usual_range};
use super::view::{View, ViewPicture};
use crate::figures::{Bin, Figures};
use crate::study::verify::Verdict;
use crate::text::{commas, count, decimal};
use std::collections::BTreeMap;

/// The verdict in words for someone who threw the dice, with a chart. `counts` has the games won in
/// each number of turns.
pub fn view(counts: &BTreeMap<u64, u64>, verdict: &Verdict, exact: &Figures) -> View {
    let means = format!(
        "Your {} took {} turns on average, and this board's exact mean is {}.",
        count(verdict.games, "game"),
        decimal(verdict.mean, 1),
        decimal(verdict.exact_mean, 1)
    );
    let mut answer = vec![means];
    answer.extend(usual_range(verdict));
    answer.push(finding(verdict));
    let mut about = Vec::new();
    if !verdict.agrees {
        about = mistakes_found(verdict);
    }
    let chart = chart(counts, verdict.games, exact);
    View {
        answer,
        about,
        figures: String::new(),
        pictures: chart.iter().map(ViewPicture::new).collect(),
    }
}

fn finding(verdict: &Verdict) -> String {
    if let Some(turns) = verdict.impossible {
        return format!(
            "They do not fit this board: no game on it can be won in {}.",
            count(turns, "turn")
        );
    }
    let is_unusual = verdict.has_unusual_mean() || verdict.p_value.is_some_and(|p| p < 0.05);
    let finding = if !verdict.agrees {
        "They do not fit this board. Luck alone would do that once in 1,000 times, so check the \
         rules, the number of players and the counting."
    } else if is_unusual {
        "They are unusual for this board. It could be luck, but check the rules, the number of \
         players and the counting, and play some more."
    } else if verdict.conclusive {
        "They fit the board: luck alone explains the difference."
    } else {
        "So few games could hide a mistake. Play 20 or more."
    };
    finding.into()
}

fn chart(counts: &BTreeMap<u64, u64>, games: u64, exact: &Figures) -> Option<Picture> {
    // A few games need wide bars to show any shape.
    let most_buckets = (2.0 * (games as f64).sqrt()).clamp(12.0, 130.0);
    let buckets = Buckets::covering([exact], most_buckets as u64)?;
    // The games are all finished ones, so their shares are scaled to the curve's.
    let mut bins = Vec::new();
    for (&turns, &count) in counts {
        bins.push(Bin {
            turns,
            games: Some(count),
            share: exact.outcomes.finished * count as f64 / games as f64,
        });
    }
    let curves = [
        heights(buckets, &bins),
        heights(buckets, &exact.distribution),
    ];
    let mut plot = distribution_plot("Turns to win", buckets, &curves);
    plot.bars("your games", buckets.width as f64, &curves[0]);
    plot.line("exact", "ink", &curves[1]);
    let last = buckets.last_turn();
    let shown: u64 = counts
        .range(buckets.first..=last)
        .map(|(_, count)| count)
        .sum();
    let caption = if shown < games {
        format!(
            "Not shown: {} outside {} to {} turns.",
            count(games - shown, "game"),
            commas(buckets.first),
            commas(last)
        )
    } else {
        String::new()
    };
    Some(plot.picture("own-games", "Your games on the exact curve", caption))
}
