//! Writes the answer of a comparison, in a sentence or two.

use super::ranking::{by_unfinished, compare_fairly, differ_in, ranked, ranked_fairly};
use crate::game::{Board, Game};
use crate::report::phrases::{BEST_PLAY, ladders_declined};
use crate::report::phrases::{mean, study_method, ways_to_fail, with_margin};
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

/// The boards, and what is varied.
pub fn title(rows: &[Compared]) -> String {
    let mut boards: Vec<&str> = rows.iter().map(|row| row.variant.board.as_str()).collect();
    boards.dedup();
    let boards = match boards[..] {
        [only] => shorten(only, 60),
        [first, second] => format!("{} against {}", shorten(first, 50), shorten(second, 50)),
        _ => format!(
            "{} and {} other boards",
            shorten(boards[0], 60),
            commas(boards.len() - 1)
        ),
    };
    let keys = join(rows[0].variant.varied.iter().map(|(key, _)| key), " and ");
    if keys.is_empty() {
        boards
    } else {
        format!("{boards}, by {keys}")
    }
}

/// Whether the rows are too many to show one by one.
pub fn are_many(rows: &[Compared]) -> bool {
    rows.len() > 100
}

/// Where the number of players differs, the winner's turns are not a game's length. The title
/// then says whose they are.
pub fn turns_title(rows: &[Compared]) -> &'static str {
    if differ_in(rows, "players") {
        "The winner's turns"
    } else {
        "Turns to win"
    }
}

/// The answer for a comparison.
pub fn answer(rows: &[Compared]) -> Vec<String> {
    let mut sentences = Vec::new();
    let many_are_unfinished = rows.iter().any(Compared::many_are_unfinished);
    if many_are_unfinished {
        sentences.extend(many_unfinished(rows));
    }
    let playable = rows.iter().filter_map(Compared::measured).count();
    if are_many(rows) && playable < rows.len() {
        sentences.push(format!(
            "Of {} rows, {} can be played.",
            commas(rows.len()),
            commas(playable)
        ));
    }
    sentences.extend(by_the_clock(rows));
    sentences.extend(finding(rows));
    sentences.extend(head_to_head(rows));
    if !many_are_unfinished && let Some((row, share)) = by_unfinished(rows).first() {
        sentences.push(format!(
            "Up to {} of games do not finish, with {}. The figures of turns are over those that do.",
            percent(*share),
            name(row)
        ));
    }
    sentences
}

fn finding(rows: &[Compared]) -> Option<String> {
    if let Some(samples) = samples(rows) {
        return Some(samples);
    }
    // If unfinished games leave only one row ranked, it would mislead to call that the best.
    let ranked = ranked_fairly(rows, Compared::mean);
    if ranked.len() < 2 && rows.iter().any(Compared::many_are_unfinished) {
        return None;
    }
    fairest(rows)
        .or_else(|| by_length(rows))
        .or_else(|| versus(rows))
        .or_else(|| shortest(rows))
}

/// The rows in which many games do not finish.
fn many_unfinished(rows: &[Compared]) -> Vec<String> {
    const MOST_NAMED: usize = 3;
    let mut worst = by_unfinished(rows);
    worst.retain(|(row, _)| row.many_are_unfinished());
    let mut sentences = Vec::new();
    let mut named = &worst[..];
    if worst.len() > MOST_NAMED {
        sentences.push(format!(
            "In {} of the {} rows, more than 1 game in 20 does not finish.",
            commas(worst.len()),
            commas(rows.len())
        ));
        named = &worst[..1];
    }
    sentences.extend(named.iter().filter_map(|(row, _)| unfinished(row)));
    let whose = if worst.len() == 1 {
        "That row's figures of turns leave those games out, so it is"
    } else {
        "Those rows' figures of turns leave such games out, so they are"
    };
    sentences.push(format!("{whose} not ranked."));
    sentences
}

fn unfinished(row: &Compared) -> Option<String> {
    let outcomes = row.measured()?.outcomes;
    Some(format!(
        "With {}, {} of games finish: {}.",
        name(row),
        percent(outcomes.finished),
        ways_to_fail(outcomes)?
    ))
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
    let (&(_, least), &(_, most)) = (exact.first()?, exact.last()?);
    let exact = if least == most {
        format!("the exact mean, {}", decimal(least, 4))
    } else {
        "their exact means".into()
    };
    let hits = covered.iter().filter(|&&covers| covers).count();
    Some(format!(
        "{} of {} intervals cover {exact}; in the long run about 95 in 100 do, or fewer if the \
         samples are small.{}",
        commas(hits),
        commas(covered.len()),
        narrowing(rows).unwrap_or_default()
    ))
}

/// How the interval shrinks, if the number of games is varied.
fn narrowing(rows: &[Compared]) -> Option<String> {
    let margins = ranked(rows, |row| row.measured()?.mean_margin());
    let (narrowest, least) = margins.first()?;
    let (widest, most) = margins.last()?;
    Some(format!(
        " The interval narrows from ± {} with {} to ± {} with {}.",
        decimal(*most, 3),
        count(widest.variant.games?, "game"),
        decimal(*least, 3),
        count(narrowest.variant.games?, "game")
    ))
}

/// Where a turn takes longer in some rows than in others, fewer turns need not be a shorter game.
fn by_the_clock(rows: &[Compared]) -> Option<String> {
    let has_minutes = rows
        .iter()
        .all(|row| row.minutes().is_some() || row.mean().is_none());
    let (ranked, unit) = if has_minutes {
        (ranked_fairly(rows, Compared::minutes), "minutes")
    } else {
        (ranked_fairly(rows, rolls), "rolls")
    };
    let paces = ranked
        .iter()
        .filter_map(|(row, time)| Some(time / row.length()?));
    let slowest_pace = paces.clone().fold(0.0, f64::max);
    let quickest_pace = paces.fold(f64::INFINITY, f64::min);
    if slowest_pace <= 1.05 * quickest_pace || rows[0].variant.is_sample() {
        return None;
    }
    let (quickest, least) = ranked.first()?;
    let (slowest, most) = ranked.iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
    Some(format!(
        "A turn takes longer in some rows than in others. In all, a game takes from {} {unit} with \
         {} to {} with {}.",
        decimal(*least, 1),
        name(quickest),
        decimal(*most, 1),
        name(slowest)
    ))
}

/// The mean rolls. That counts unfinished games too, so it is given only where they are rare.
fn rolls(row: &Compared) -> Option<f64> {
    let figures = row.measured()?;
    if figures.outcomes.unfinished() > 1e-3 {
        return None;
    }
    Some(figures.rolls.per_game)
}

/// The row in which the seats are most even, if the rows differ in their head starts.
fn fairest(rows: &[Compared]) -> Option<String> {
    if !differ_in(rows, "at") || differ_in(rows, "players") {
        return None;
    }
    let (row, _) = *ranked_fairly(rows, Compared::seat_gap).first()?;
    let seats = &row.measured()?.seats;
    let shares = join(seats.iter().take(6).map(|seat| percent(seat.share)), ", ");
    Some(format!(
        "The fairest is {}, where the seats win {shares}{}.",
        name(row),
        if seats.len() > 6 { " and so on" } else { "" }
    ))
}

/// The shortest and longest games in everyone's turns, where the winner's turns would mislead.
fn by_length(rows: &[Compared]) -> Option<String> {
    let has_several = |row: &Compared| {
        row.measured()
            .is_some_and(|figures| figures.seats.len() > 1)
    };
    let ends_differ = differ_in(rows, "finish") && rows.iter().any(has_several);
    if !differ_in(rows, "players") && !ends_differ {
        return None;
    }
    let lengths = ranked_fairly(rows, Compared::length);
    let means = ranked_fairly(rows, Compared::mean);
    let (fewest, turns) = means.first()?;
    let mut winners = String::new();
    if differ_in(rows, "players") {
        winners = format!(
            " The winner takes the fewest turns with {}, at {}.",
            name(fewest),
            decimal(*turns, 1)
        );
    }
    if lengths.len() < means.len() {
        return Some(format!(
            "The length of a game played until one is left has to be simulated.{winners}"
        ));
    }
    let (shortest, least) = lengths.first()?;
    let (longest, most) = lengths.iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
    Some(format!(
        "Counting everyone's turns, games are shortest on average with {}, at {}, and \
         longest with {}, at {}.{winners}",
        name(shortest),
        decimal(*least, 1),
        name(longest),
        decimal(*most, 1)
    ))
}

/// For two rows: which is shorter, by how much, and how surely.
fn versus(rows: &[Compared]) -> Option<String> {
    let [first, row] = rows else { return None };
    let label = name(row);
    let base = name(first);
    let difference = row.difference?;
    let size = with_margin(difference.value.abs(), difference.margin);
    if difference.is_clear() && !compare_fairly(row, first) {
        return Some(format!(
            "The means of {label} and {base} differ by {size} turns, but mostly because of the \
             games that do not finish."
        ));
    }
    let shapes_differ = row
        .against_first
        .is_some_and(|chances| chances.differ_clearly());
    let sentence = if row.shares_first_seed {
        format!("{label} and {base} have the same seed, so their difference cannot be tested.")
    } else if difference.margin.is_none() {
        format!("There are too few games to say how {label} differs from {base}.")
    } else if difference.margin == Some(0.0) && difference.value == 0.0 {
        format!("{label} and {base} have the same mean.")
    } else if difference.is_clear() {
        let way = if difference.value < 0.0 {
            "shorter"
        } else {
            "longer"
        };
        let share = percent(difference.value.abs() / first.mean()?);
        format!("{label} is {size} turns {way} than {base} ({share}).")
    } else if shapes_differ {
        format!(
            "The means of {label} and {base} are within the noise of each other, but their games \
             are not alike: the distributions differ."
        )
    } else {
        format!("{label} and {base} differ by {size} turns, which is within the noise.")
    };
    Some(sentence)
}

/// For two rows: how often one game of each comes out either way.
fn head_to_head(rows: &[Compared]) -> Option<String> {
    let [first, row] = rows else { return None };
    if row.variant.is_sample() || !compare_fairly(row, first) {
        return None;
    }
    let chances = row.against_first?;
    let counting = if chances.is_by_length {
        ", counting everyone's turns"
    } else if differ_in(rows, "finish") {
        ", up to the first win"
    } else {
        ""
    };
    Some(format!(
        "Play one game of each, and {} is longer than {} {} of the time, and shorter \
         {}{counting}.",
        name(row),
        name(first),
        percent(chances.chance_longer),
        percent(chances.chance_shorter)
    ))
}

fn shortest(rows: &[Compared]) -> Option<String> {
    let ranked = ranked_fairly(rows, Compared::mean);
    let (best, _) = ranked.first()?;
    let figures = best.measured()?;
    let mut others = ranked[1..]
        .iter()
        .filter_map(|(row, _)| Difference::between(row.measured()?, figures));
    let caveat = match (others.all(Difference::is_clear), best.seed) {
        (true, _) => "",
        (false, Some(_)) => ", though another row is within the noise of it",
        (false, None) => ", tied with another row",
    };
    let opening = if rows.iter().any(Compared::many_are_unfinished) {
        "Of the other rows, games"
    } else if by_the_clock(rows).is_some() {
        "Counting turns, games"
    } else {
        "Games"
    };
    Some(format!(
        "{opening} are quickest on average with {}, at {} turns to win{caveat}.",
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
    if let Some(race) = rows.iter().find_map(|row| row.race.as_ref()) {
        notes.push(format!(
            "The measures of the race are simulated: {} from seed {}, with the next seed for each \
             row. ± is the 95% interval.",
            count(race.games, "game"),
            race.seed
        ));
    }
    let timed_games = |row: &Compared| row.measured()?.minutes?.simulated_games;
    if let Some(games) = rows.iter().find_map(timed_games) {
        notes.push(format!(
            "Figures in minutes that cannot be solved come from {}, timed roll by roll.",
            count(games, "simulated game")
        ));
    }
    let has_choices = |row: &Compared| row.variant.game.as_ref().is_ok_and(Board::has_choices);
    if rows.iter().any(has_choices) {
        notes.push(BEST_PLAY.into());
    }
    if are_many(rows) {
        notes.push("compare.csv and the JSON have every row.".into());
        return notes;
    }
    for row in rows {
        if has_choices(row) {
            notes.extend(declined_in(row));
        }
        if let Err(reason) = &row.figures {
            notes.push(format!("{} cannot be played: {reason}.", name(row)));
        }
    }
    notes
}

fn declined_in(row: &Compared) -> Option<String> {
    let game = Game::new(row.variant.game.clone().ok()?).ok()?;
    Some(format!(
        "In {}, it {}.",
        name(row),
        ladders_declined(&game)?
    ))
}
