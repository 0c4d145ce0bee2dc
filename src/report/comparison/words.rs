//! The answer of a comparison, in a sentence or two.

use super::ranking::{differ_in, ranked};
use crate::report::phrases::{mean, study_method, unfinished, with_margin};
use crate::study::compare::Compared;
use crate::study::{Difference, Sampling};
use crate::text::{commas, count, decimal, join, percent, shorten};
use std::collections::BTreeSet;

pub fn comparison_method(rows: &[Compared], sampling: Option<Sampling>) -> String {
    match (sampling, rows[0].variant.games, rows[0].variant.seed) {
        (Some(_), Some(_), Some(_)) => "simulated".into(),
        (Some(sampling), Some(_), None) => format!("simulated, seed {}", sampling.seed),
        (Some(sampling), None, Some(_)) => format!("{} each", count(sampling.games, "game")),
        _ => study_method(sampling),
    }
}

/// Too many to show one by one.
pub fn are_many(rows: &[Compared]) -> bool {
    rows.len() > 100
}

/// Beside a game of one, the winner's turns are not how long a game takes.
pub fn turns_title(rows: &[Compared]) -> &'static str {
    if differ_in(rows, "players") {
        "The winner's turns"
    } else {
        "Turns to win"
    }
}

/// The answer for a comparison.
pub fn answer(rows: &[Compared]) -> Vec<String> {
    let playable = rows.iter().filter_map(Compared::measured);
    let counted = (are_many(rows) && playable.clone().count() < rows.len()).then(|| {
        format!(
            "Of {} rows, {} can be played.",
            commas(rows.len()),
            commas(playable.clone().count())
        )
    });
    let answer = samples(rows)
        .or_else(|| fairest(rows))
        .or_else(|| at_the_table(rows));
    let caveat = playable
        .clone()
        .any(|figures| unfinished(figures).is_some())
        .then(|| {
            "Not every game finishes, and the figures of turns are over those that do.".into()
        });
    [
        counted,
        answer.or_else(|| versus(rows)).or_else(|| shortest(rows)),
        caveat,
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn name(row: &Compared) -> String {
    shorten(row.label(), 60)
}

fn samples(rows: &[Compared]) -> Option<String> {
    let covered: Vec<_> = rows.iter().filter_map(Compared::covers).collect();
    let exact = ranked(rows, |row| row.exact_mean);
    if covered.is_empty() {
        return None;
    }
    let least = exact.first()?.1;
    let most = exact.last()?.1;
    let exact = if least == most {
        format!("the exact mean, {}", decimal(least, 4))
    } else {
        "their exact means".into()
    };
    let hits = covered.iter().filter(|&&covers| covers).count();
    let all = covered.len();
    let margins = ranked(rows, |row| row.measured()?.mean_margin());
    let narrowing = rows[0]
        .variant
        .games
        .and(margins.last().zip(margins.first()))
        .map(|(widest, narrowest)| {
            let [widest, narrowest] = [widest, narrowest].map(|(row, margin)| {
                format!(
                    "± {} with {}",
                    decimal(*margin, 3),
                    count(row.variant.games.unwrap_or(0), "game")
                )
            });
            format!(" The interval narrows from {widest} to {narrowest}.")
        });
    Some(format!(
        "{} of {} intervals cover {exact}; in the long run about 95 in 100 do, or fewer if the \
         samples are small.{}",
        commas(hits),
        commas(all),
        narrowing.unwrap_or_default()
    ))
}

/// Where the rows differ in their head starts.
fn fairest(rows: &[Compared]) -> Option<String> {
    if !differ_in(rows, "at") || differ_in(rows, "players") {
        return None;
    }
    let (row, _) = *ranked(rows, Compared::seat_gap).first()?;
    let seats = &row.measured()?.seats;
    let shares = join(seats.iter().take(6).map(|seat| percent(seat.share)), ", ");
    Some(format!(
        "The fairest is {}, where the seats win {shares}{}.",
        name(row),
        if seats.len() > 6 { " and so on" } else { "" }
    ))
}

/// Where the rows differ in their players.
fn at_the_table(rows: &[Compared]) -> Option<String> {
    let lengths = ranked(rows, Compared::length);
    let means = ranked(rows, Compared::mean);
    if !differ_in(rows, "players") {
        return None;
    }
    let (fewest, turns) = means.first()?;
    let winners = format!(
        "The winner takes the fewest turns with {}, at {}.",
        name(fewest),
        decimal(*turns, 1)
    );
    let (Some(shortest), Some(longest), true) = (
        lengths.first(),
        lengths.last(),
        lengths.len() == means.len(),
    ) else {
        return Some(format!(
            "{winners} The length of a game played until one is left has to be simulated."
        ));
    };
    Some(format!(
        "Counting everyone's turns, games are shortest on average with {}, at {}, and \
         longest with {}, at {}. {winners}",
        name(shortest.0),
        decimal(shortest.1, 1),
        name(longest.0),
        decimal(longest.1, 1)
    ))
}

/// For two rows: which is shorter, by how much, and how surely.
fn versus(rows: &[Compared]) -> Option<String> {
    let [first, row] = rows else { return None };
    let label = name(row);
    let base = name(first);
    let difference = row.difference?;
    let size = with_margin(difference.value.abs(), difference.margin);
    Some(match difference.margin {
        None => format!("There are too few games to say how {label} differs from {base}."),
        Some(0.0) if difference.value == 0.0 => format!("{label} and {base} have the same mean."),
        _ if !difference.is_clear() => {
            format!("{label} and {base} differ by {size} turns, which is within the noise.")
        }
        _ => {
            let way = if difference.value < 0.0 {
                "shorter"
            } else {
                "longer"
            };
            format!(
                "{label} is {size} turns {way} than {base} ({}).",
                percent(difference.value.abs() / first.mean()?)
            )
        }
    })
}

fn shortest(rows: &[Compared]) -> Option<String> {
    let ranked = ranked(rows, Compared::mean);
    let (best, figures) = ranked
        .first()
        .and_then(|(row, _)| Some((row, row.measured()?)))?;
    let mut others = ranked[1..]
        .iter()
        .filter_map(|(row, _)| Difference::between(row.measured()?, figures));
    let doubt = match (others.all(Difference::is_clear), best.seed) {
        (true, _) => "",
        (false, Some(_)) => ", though another row is within the noise of it",
        (false, None) => ", tied with another row",
    };
    Some(format!(
        "Games are quickest on average with {}, at {} turns to win{doubt}.",
        name(best),
        mean(figures)?
    ))
}

/// What the marks in the tables of a comparison mean.
pub fn footnotes(rows: &[Compared]) -> Vec<String> {
    let mut notes = Vec::new();
    let differing: BTreeSet<_> = rows.iter().flat_map(|row| &row.other_rules).collect();
    if !differing.is_empty() {
        notes.push(format!(
            "* Played by different rules from the first row: {}.",
            join(&differing, ", ")
        ));
    }
    if are_many(rows) {
        notes.push("compare.csv has every row.".into());
        return notes;
    }
    for row in rows {
        if let Err(reason) = &row.figures {
            notes.push(format!("{} cannot be played: {reason}.", name(row)));
        }
    }
    notes
}
