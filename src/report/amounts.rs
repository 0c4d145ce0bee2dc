//! Writes figures in words, with their margins of error and units.

use crate::exact::Route;
use crate::figures::Figures;
use crate::game::{Board, JumpKind};
use crate::study::{Difference, Sampling};
use crate::text::{count, decimal, shorten};

/// Such as `snake   87 → 24`, padded so that a column of jumps lines up.
pub fn aligned_jump(kind: JumpKind, from: u32, to: u32) -> String {
    format!("{kind:6} {from:>3} → {to}")
}

pub fn route(route: &Route, board: &Board) -> String {
    let whose = if board.players.len() > 1 {
        " for the first seat's token alone"
    } else {
        ""
    };
    format!(
        "The quickest way to finish{whose} takes {}, with the rolls {}",
        count(route.turns, "turn"),
        shorten(&route.rolls, 400)
    )
}

/// A figure with its margin of error, to as many places as that makes meaningful.
pub fn with_margin(value: f64, margin: Option<f64>) -> String {
    match margin {
        Some(margin) if margin > 0.0 => {
            let places = (1.0 - margin.log10().floor()).clamp(1.0, 8.0) as usize;
            format!("{} ± {}", decimal(value, places), decimal(margin, places))
        }
        _ => decimal(value, 4),
    }
}

pub fn mean(figures: &Figures) -> Option<String> {
    Some(with_margin(figures.turns.mean?, figures.mean_margin()))
}

pub fn study_method(sampling: Option<Sampling>) -> String {
    match sampling {
        Some(Sampling { games, seed, .. }) => format!("{} each, seed {seed}", count(games, "game")),
        None => "solved exactly".into(),
    }
}

pub fn signed(difference: Difference) -> String {
    let sign = if difference.value > 0.0 { "+" } else { "" };
    format!("{sign}{}", with_margin(difference.value, difference.margin))
}
