//! Figures in words, with their margins and units.

use super::clock::Clock;
use crate::exact::Route;
use crate::figures::Figures;
use crate::game::JumpKind;
use crate::study::{Difference, Sampling};
use crate::text::{commas, count, decimal, shorten};

/// For a column of them.
pub fn aligned_jump(kind: JumpKind, from: u32, to: u32) -> String {
    format!("{kind:6} {from:>3} → {to}")
}

pub fn route(route: &Route) -> String {
    format!(
        "The quickest way home takes {}, with the rolls {}",
        count(route.turns, "turn"),
        shorten(&route.rolls, 400)
    )
}

/// A figure to as many places as its margin makes meaningful.
pub fn with_margin(value: f64, margin: Option<f64>) -> String {
    match margin.filter(|&margin| margin > 0.0) {
        Some(margin) => {
            let places = (1.0 - margin.log10().floor()).clamp(1.0, 8.0) as usize;
            format!("{} ± {}", decimal(value, places), decimal(margin, places))
        }
        None => decimal(value, 4),
    }
}

pub fn mean(figures: &Figures) -> Option<String> {
    Some(with_margin(figures.turns.mean?, figures.mean_margin()))
}

/// A length in turns, and in minutes where the clock allows.
pub fn length(turns: f64, places: usize, clock: Clock) -> String {
    let minutes = clock.minutes(turns).map_or(String::new(), |minutes| {
        format!(" ({} min)", decimal(minutes, 1))
    });
    format!(
        "{}{minutes}",
        if places == 0 {
            commas(turns)
        } else {
            decimal(turns, places)
        }
    )
}

/// The length whose share was asked for.
pub fn limit(clock: Clock) -> String {
    let turns = clock.within.unwrap_or(0);
    let minutes = clock
        .minutes(turns as f64)
        .map_or(String::new(), |minutes| {
            format!(" ({} min)", decimal(minutes, 1))
        });
    count(turns, "turn") + &minutes
}

pub fn study_method(sampling: Option<Sampling>) -> String {
    sampling.map_or("solved exactly".into(), |sampling| {
        format!(
            "{} each, seed {}",
            count(sampling.games, "game"),
            sampling.seed
        )
    })
}

pub fn signed(difference: Difference) -> String {
    format!(
        "{}{}",
        if difference.value > 0.0 { "+" } else { "" },
        with_margin(difference.value, difference.margin)
    )
}
