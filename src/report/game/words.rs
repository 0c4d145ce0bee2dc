//! Writes the sentences about one game.

use super::report::Report;
use crate::figures::Figures;
use crate::report::phrases::{add_unfinished, unfinished};
use crate::simulate::Part;
use crate::text::{commas, count, decimal, join, percent, shorten};

/// How the figures were got.
pub fn method(report: &Report) -> String {
    let Some(run) = report.run else {
        return "solved exactly".into();
    };
    let seeds = join(run.parts.iter().take(8).map(|part| part.seed), ", ");
    let noun = if run.parts.len() > 1 { "seeds" } else { "seed" };
    let mut words = format!("{}, {noun} {seeds}", count(run.tally.games(), "game"));
    if run.parts.len() > 8 {
        words += " and more";
    }
    if run.parts.iter().any(Part::is_from_earlier_version) {
        words += " in an earlier version";
    }
    if let Some(shard) = run.parts[0].shard {
        words += &format!(", shard {shard}");
    }
    if !run.is_complete() {
        words += ", INCOMPLETE";
    }
    words
}

/// Whether a simulation agrees with the solution beside it.
pub fn verdict(report: &Report) -> Option<String> {
    report.exact.as_ref()?;
    Some(match report.fit {
        Some(fit) if fit.agrees => format!(
            "The simulation agrees with the exact solution (chi-squared test, p = {}).",
            decimal(fit.p_value, 3)
        ),
        Some(fit) => format!(
            "The simulation DISAGREES with the exact solution (chi-squared test, p = {}). \
             Chance does that once in 1,000 runs; if another seed does too, it is a fault in sim.",
            decimal(fit.p_value, 4)
        ),
        None => "The games are too few or too alike to test against the exact solution.".into(),
    })
}

/// The answer for one game.
pub fn answer(report: &Report) -> String {
    let figures = &report.figures;
    let mut sentences = Vec::new();
    if let Some(mean) = figures.turns.mean {
        let who = subject(figures);
        let mut sentence = format!("{who} takes {} turns on average", decimal(mean, 1));
        if let (Some(median), Some(p90)) = (figures.turns.median, figures.turns.p90) {
            sentence += &format!(
                "; half of all wins take {} or fewer, and nine in ten take {} or fewer",
                commas(median),
                commas(p90)
            );
        }
        sentences.push(sentence + ".");
    }
    add_unfinished(&mut sentences, figures.outcomes, unfinished(figures));
    sentences.extend(figures.worst_snake().map(|snake| {
        format!(
            "The snake from {} to {} bites most, {} times a game.",
            snake.from,
            snake.to,
            decimal(snake.per_game, 2)
        )
    }));
    sentences.join(" ")
}

/// How many games are over within the limit that was asked about.
pub fn within(report: &Report) -> Option<String> {
    let length = report.figures.length;
    let exactly = match report.exact.as_ref().and_then(|exact| exact.length.within) {
        Some(share) => format!(" The exact share is {}.", percent(share)),
        None => String::new(),
    };
    Some(format!(
        "{} of games are over within {}.{exactly}",
        percent(length.within?),
        length.limit?
    ))
}

/// Which minutes had to be simulated apart from the other figures.
pub fn simulated_minutes(figures: &Figures) -> Option<String> {
    let minutes = figures.minutes?;
    let games = count(minutes.simulated_games?, "simulated game");
    Some(if minutes.is_mean_simulated {
        format!("The figures in minutes come from {games}, timed roll by roll.")
    } else {
        format!(
            "Apart from their mean, the figures in minutes come from {games}, timed roll by roll."
        )
    })
}

/// How long a game takes, in one sentence.
pub fn headline(report: &Report) -> String {
    let figures = &report.figures;
    let Some(mean) = figures.turns.mean else {
        return "Nobody ever wins this game.".into();
    };
    let minutes = figures.minutes.and_then(|minutes| minutes.mean);
    let time = match minutes {
        Some(minutes) if minutes < 1.0 => ", under a minute".into(),
        Some(minutes) => format!(", about {}", count(minutes.round() as u64, "minute")),
        None => String::new(),
    };
    let turns = decimal(mean, 1);
    if figures.outcomes.many_are_unfinished() {
        let finished = percent(figures.outcomes.finished);
        return format!(
            "Only {finished} of games finish. In those, a win takes {turns} turns on average{time}."
        );
    }
    format!("{} takes {turns} turns on average{time}.", subject(figures))
}

fn subject(figures: &Figures) -> &'static str {
    match figures.seats.len() {
        1 => "A game",
        _ => "The winner",
    }
}

/// Which seats do best and worst, if there are several and anyone wins.
pub fn fairness(report: &Report) -> Option<String> {
    report.figures.seat_gap()?;
    let seats = report.figures.seats.iter();
    let best = seats
        .clone()
        .rev()
        .max_by(|a, b| a.share.total_cmp(&b.share))?;
    let worst = seats.min_by(|a, b| a.share.total_cmp(&b.share))?;
    let [best_name, worst_name] = [best, worst].map(|seat| shorten(&seat.name, 40));
    Some(format!(
        "{best_name} wins most, {} of games, and {worst_name} least, {}.",
        percent(best.share),
        percent(worst.share)
    ))
}
