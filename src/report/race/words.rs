//! Writes the sentences about a race.

use super::report::RaceReport;
use super::rows;
use crate::report::phrases::{add_unfinished, ways_to_fail};
use crate::study::race::{Measure, Race};
use crate::text::{commas, count, decimal, percent};

/// A measure in a few plain words.
pub fn describe(measure: Measure) -> &'static str {
    match measure {
        Measure::Snakes => "snakes taken",
        Measure::Ladders => "ladders taken",
        Measure::Rolls => "rolls",
        Measure::Stall => "longest wait without moving, in turns",
        Measure::LeadChanges => "changes of leader",
        Measure::Comeback => "winner's comeback, in squares",
        Measure::Margin => "winning margin, in squares",
        Measure::HalfwayWins => "first to halfway wins",
    }
}

pub fn method(race: &Race) -> String {
    let incomplete = if race.is_complete { "" } else { ", INCOMPLETE" };
    format!(
        "{}, seed {}{incomplete}",
        count(race.games, "game"),
        race.seed
    )
}

/// The answer in a few sentences.
pub fn answer(report: RaceReport) -> Vec<String> {
    let race = report.race;
    let Some(turns) = race.turns.mean else {
        return vec!["No game was won, so there is no race to describe.".into()];
    };
    let time = match rows::minutes(report).and_then(|minutes| minutes.mean) {
        Some(minutes) => format!(", or {} minutes", decimal(minutes, 1)),
        None => String::new(),
    };
    let mut sentences = vec![format!(
        "A win takes {} turns on average{time}.",
        decimal(turns, 1)
    )];
    sentences.extend(contest(race));
    sentences.extend(waiting(race));
    sentences.extend(long_games(race));
    let unfinished = ways_to_fail(race.outcomes).map(|ways| {
        format!(
            "Of all games, {ways}. The figures are of the {} that someone wins.",
            percent(race.outcomes.finished)
        )
    });
    add_unfinished(&mut sentences, race.outcomes, unfinished);
    sentences
}

fn contest(race: &Race) -> Option<String> {
    let mean = |measure| race.mean(measure).map(|mean| decimal(mean, 1));
    Some(format!(
        "The lead changes hands {} times. The winner comes from {} squares behind, and wins by {}. \
         The first to get halfway wins {:.0}% of games.",
        mean(Measure::LeadChanges)?,
        mean(Measure::Comeback)?,
        mean(Measure::Margin)?,
        100.0 * race.mean(Measure::HalfwayWins)?
    ))
}

fn waiting(race: &Race) -> Option<String> {
    let turns = race.measure(Measure::Stall)?.p90?;
    if turns < 2 {
        return None;
    }
    Some(format!(
        "In one game in ten, someone goes {} turns or more without moving.",
        commas(turns)
    ))
}

/// The jump that most marks a long game, if it does so by more than chance.
fn long_games(race: &Race) -> Option<String> {
    let jump = *race.ranked_jumps().first()?;
    if jump.seen_in_long_low? <= jump.seen? {
        return None;
    }
    Some(format!(
        "The {} from {} to {} is met in {:.0}% of long games, and in {:.0}% of all.",
        jump.kind,
        jump.from,
        jump.to,
        100.0 * jump.seen_in_long?,
        100.0 * jump.seen?
    ))
}

pub fn footnotes(race: &Race) -> Vec<String> {
    let mut notes =
        vec!["± is the 95% interval. Each measure runs up to the first win.".to_owned()];
    if let Some(games) = race.minutes.and_then(|minutes| minutes.simulated_games) {
        notes.push(format!(
            "Some squares take time of their own, so the minutes come from {}, timed roll by roll.",
            count(games, "other game")
        ));
    }
    if let Some(turns) = race.longer_than
        && !race.jumps.is_empty()
    {
        notes.push(format!(
            "Long games are the {} that took over {} to win. A long game has time to meet any \
             jump, so this is association and not cause. To see what taking a jump away changes, \
             use `sim impact`.",
            commas(race.long_games),
            count(turns, "turn")
        ));
    }
    notes
}
