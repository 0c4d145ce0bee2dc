//! Plots games that people played themselves, on the exact curve.

use super::buckets::Buckets;
use super::pictures::Picture;
use super::pictures::scales::{distribution_plot, heights};
use super::verdict::{meaning_of, usual_range};
use super::view::{View, ViewPicture};
use crate::figures::{Bin, Figures};
use crate::study::verify::Verdict;
use crate::text::{commas, count, decimal};
use std::collections::BTreeMap;

/// The verdict in words for someone who threw the dice, with a chart. `counts` has the games won in
/// each number of turns.
pub fn view(counts: &BTreeMap<u64, u64>, verdict: &Verdict, exact: &Figures) -> View {
    let means = format!(
        "Your {} took {} turns on average, and on this board the average is {}.",
        count(verdict.games, "game"),
        decimal(verdict.mean, 1),
        decimal(verdict.exact_mean, 1)
    );
    let mut answer = vec![finding(verdict), means];
    let likeliest = verdict.suspects.iter().find(|suspect| suspect.is_likely());
    if let Some(suspect) = likeliest {
        answer.push(format!(
            "They would fit if {}.",
            meaning_of(suspect.mistake)
        ));
    }
    let mut view = with_chart(answer, counts, exact);
    view.about.extend(usual_range(verdict));
    view
}

/// As [`view`], for a board that is too slow to solve, against many games played at random. That
/// says less, since a sample cannot show that a game is impossible.
pub fn view_beside_sample(counts: &BTreeMap<u64, u64>, sample: &Figures) -> View {
    let (Some(usual), Some(sd)) = (sample.turns.mean, sample.turns.sd) else {
        let answer = vec!["Too few games on this board are won to compare yours with.".into()];
        return with_chart(answer, counts, sample);
    };
    let games: u64 = counts.values().sum();
    let turns = counts.iter().map(|(&turns, &n)| turns as f64 * n as f64);
    let mean = turns.sum::<f64>() / games as f64;
    let error = (sd / (games as f64).sqrt()).hypot(sample.turns.mean_se.unwrap_or(0.0));
    let finding = if (mean - usual).abs() <= 2.0 * error {
        "Luck alone can explain the difference."
    } else {
        "That is unusual. Check the rules, the number of players and the counting."
    };
    let means = format!(
        "Your {} took {} turns on average, and games played at random took {}.",
        count(games, "game"),
        decimal(mean, 1),
        decimal(usual, 1)
    );
    with_chart(vec![means, finding.into()], counts, sample)
}

fn with_chart(answer: Vec<String>, counts: &BTreeMap<u64, u64>, figures: &Figures) -> View {
    let chart = chart(counts, counts.values().sum(), figures);
    View {
        answer,
        about: Vec::new(),
        figures: String::new(),
        pictures: chart.iter().map(ViewPicture::new).collect(),
    }
}

fn finding(verdict: &Verdict) -> String {
    if let Some(turns) = verdict.impossible {
        return format!(
            "Your games do not fit this board: no game on it can be won in {}.",
            count(turns, "turn")
        );
    }
    let is_unusual = verdict.has_unusual_mean() || verdict.p_value.is_some_and(|p| p < 0.05);
    let finding = if !verdict.agrees {
        "Your games do not fit this board. Luck alone would do that once in 1,000 times, so check the \
         rules, the number of players and the counting."
    } else if is_unusual {
        "Your games are unusual for this board. It could be luck, but check the rules, the number of \
         players and the counting, and play some more."
    } else if verdict.conclusive {
        "Your games are ordinary for this board: luck alone explains any difference."
    } else {
        "Nothing is unusual so far, though it takes 20 games or more to say much."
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
    plot.line("this board", "ink", &curves[1]);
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
    Some(plot.picture("own-games", "Your games on the board's curve", caption))
}
