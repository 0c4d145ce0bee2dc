//! What to tell a programmer about their games.

use crate::study::verify::Verdict;
use crate::text::{commas, count, decimal};

pub fn verified(verdict: &Verdict) -> Vec<String> {
    let means = format!(
        "Their mean is {} turns, and the exact one {}.",
        decimal(verdict.mean, 4),
        decimal(verdict.exact_mean, 4)
    );
    let test = |p_value: f64| match p_value {
        ..1e-9 => "(chi-squared test, p under 1e-9)".into(),
        _ => format!("(chi-squared test, p = {})", decimal(p_value, 4)),
    };
    let open = verdict.not_ruled_out.len();
    let tried = commas(verdict.slips_tried);
    let finding = match (verdict.p_value, verdict.impossible) {
        (None, _) => "The sample is too small to tell. Play 100,000 games or more.".into(),
        (_, Some(turns)) => format!(
            "The games DISAGREE with the board: none can be won in {}.",
            count(turns, "turn")
        ),
        (Some(p_value), _) if verdict.agrees => {
            format!("The games agree with the board {}.", test(p_value))
        }
        (Some(p_value), _) => format!(
            "The games DISAGREE with the board {}. Chance does that to a right program once in 1,000 runs.",
            test(p_value)
        ),
    };
    let slips = match verdict.suspects.first() {
        Some(likeliest) => Some(format!(
            "The likeliest slip is {}: {}.",
            likeliest.change,
            slip(&likeliest.change)
        )),
        None if !verdict.agrees => Some(format!(
            "None of the {tried} usual slips fits. There may be two at once, or the board may differ: compare the \
             program's moves with a table of them all."
        )),
        None if verdict.p_value.is_none() => None,
        None if open > 0 => Some(format!(
            "The sample is too small to tell them from {open} of the {tried} usual slips."
        )),
        None => Some(format!("All {tried} of the usual slips are ruled out.")),
    };
    [finding, means].into_iter().chain(slips).collect()
}

/// What a change means in a program.
pub fn slip(change: &str) -> String {
    match change.split_once('=').unwrap_or((change, "")) {
        ("overshoot", "win") => "a roll past the last square wins".into(),
        ("overshoot", "bounce") => "a roll past the last square bounces back".into(),
        ("overshoot", _) => "a roll past the last square does not move".into(),
        ("start", square) => format!("tokens start on square {square}"),
        ("chain", "true") => "a jump that ends on another's start takes that one too".into(),
        ("chain", _) => "a jump that ends on another's start stops there".into(),
        ("sides", sides) => format!("the die gives 1 to {sides}"),
        ("dice", faces) => format!(
            "the die gives 0 to {}",
            faces.rsplit('+').next().unwrap_or_default()
        ),
        ("remove_jump", square) => format!("the snake or ladder on square {square} is never taken"),
        ("turns+1", _) => "the count of turns is one too many".into(),
        _ => "the count of turns is one too few".into(),
    }
}
