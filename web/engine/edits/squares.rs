//! Changes what a square does and says.

use super::{Part, words};
use crate::effects::{Effect, Terms, chance_of, right_first};
use snakesim::{Board, Special};
use std::time::Duration;

pub fn change(board: &mut Board, at: u32, part: &Part) {
    let present = board.special.extract_if(.., |it| it.at == at).next();
    let mut special = right_first(present.unwrap_or(Special::new(at)));
    match part {
        Part::Label(text) => special.label = words(text),
        Part::Answer(text) => special.answer = words(text),
        Part::Asks(Some(terms)) => ask(&mut special, *terms, board),
        Part::Asks(None) => {
            let label = special.label;
            special = Special::new(at);
            special.label = label;
        }
        Part::Effect(effect) => effect.fitted(at, board).give_to(&mut special),
        Part::Wrong(effect) => special.otherwise = effect.fitted(at, board).consequence(),
        Part::Percent(percent) => special.chance = Some(chance_of(*percent)),
        Part::Seconds(seconds) => special.seconds = time_of(*seconds),
        Part::ToLabel(_) | Part::Optional(_) | Part::WrongAtLadder(_) => {}
    }
    if special != Special::new(at) {
        board.special.push(special);
    }
}

fn ask(special: &mut Special, terms: Terms, board: &Board) {
    let fitted = |effect: Effect| effect.fitted(special.at, board);
    let (right, wrong) = (fitted(terms.right), fitted(terms.wrong));
    right.give_to(special);
    special.otherwise = wrong.consequence();
    special.chance = Some(chance_of(terms.percent));
    special.seconds = time_of(terms.seconds);
}

/// A board has no time of 0 seconds; it leaves the time out.
pub fn time_of(seconds: f64) -> Option<Duration> {
    let milliseconds = (1000.0 * seconds).round() as u64;
    if milliseconds == 0 {
        return None;
    }
    Some(Duration::from_millis(milliseconds))
}
