//! Figures in words, with their margins and units.

use crate::exact::Route;
use crate::figures::Figures;
use crate::game::{Board, JumpKind};
use crate::study::{Difference, Sampling};
use crate::text::{count, decimal, shorten};

/// For a column of them.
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
        "The quickest way home{whose} takes {}, with the rolls {}",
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
