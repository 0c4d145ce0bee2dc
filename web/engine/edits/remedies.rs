//! Looks for one more change that would make a refused board playable.

use super::{Edit, apply};
use crate::effects::Terms;
use serde::Serialize;
use serde_json::json;
use snakesim::text::{count, join};
use snakesim::{Board, Form, Game, Shift, Special, settings};

/// A button that makes the refused edits, and the remedy after them.
#[derive(Serialize)]
pub struct Offer {
    /// What is wrong, where the library's many problems can be said as one.
    cause: Option<&'static str>,
    words: String,
    edits: Vec<Edit>,
}

pub fn find(refused: &Board, edits: &[Edit]) -> Option<Offer> {
    let mut remedies = Vec::new();
    remedies.extend(trim(&mut refused.clone()).map(|words| (words, Edit::Trim)));
    remedies.push((
        "Do it, with “You bounce back”".into(),
        setting("overshoot", "bounce"),
    ));
    remedies.extend(rules_to_turn_off(refused));
    // Taking back the user's own change is no remedy.
    remedies.retain(|(_, remedy)| !edits.iter().any(|edit| sets_the_same(edit, remedy)));

    let (words, remedy) = remedies.into_iter().find(|(_, remedy)| {
        let mut board = refused.clone();
        apply(remedy, &mut board).is_ok() && Game::new(board).is_ok()
    })?;
    let cause = match remedy {
        Edit::Trim => Some("with that change, not everything fits on the board"),
        _ => None,
    };
    Some(Offer {
        cause,
        words,
        edits: [edits, &[remedy]].concat(),
    })
}

/// Most traps are squares from which every roll is too much, and bouncing frees those.
pub fn remedy_for_traps(game: &Game) -> Option<Offer> {
    game.reachable_traps().next()?;
    let remedy = setting("overshoot", "bounce");
    let mut board = game.board().clone();
    apply(&remedy, &mut board).ok()?;
    if Game::new(board).ok()?.reachable_traps().count() > 0 {
        return None;
    }
    Some(Offer {
        cause: None,
        words: "Mend it with “You bounce back”".into(),
        edits: vec![remedy],
    })
}

fn setting(key: &str, value: &str) -> Edit {
    Edit::Setting {
        key: key.into(),
        value: value.into(),
    }
}

fn sets_the_same(edit: &Edit, other: &Edit) -> bool {
    match (edit, other) {
        (Edit::Setting { key, .. }, Edit::Setting { key: other, .. }) => key == other,
        _ => false,
    }
}

fn rules_to_turn_off(board: &Board) -> Vec<(String, Edit)> {
    let present = &json!(board)["rules"];
    let usual = &json!(Board::default())["rules"];
    let mut remedies = Vec::new();
    for rule in settings() {
        let key = rule.key;
        if !rule.is_rule || present[key] == usual[key] {
            continue;
        }
        let mut said = rule.label;
        if let Form::Choice(words) = &rule.form
            && let Some(index) = words.iter().position(|word| present[key] == *word)
        {
            said = rule.sayings[index];
        }
        let value = match &usual[key] {
            serde_json::Value::String(word) => word.clone(),
            serde_json::Value::Null | serde_json::Value::Array(_) => "none".into(),
            other => other.to_string(),
        };
        remedies.push((format!("Do it, without “{said}”"), setting(key, &value)));
    }
    remedies
}

/// Removes whatever does not fit the board's size and goal. Says what that is, unless all fits.
pub fn trim(board: &mut Board) -> Option<String> {
    let before = board.clone();
    let size = board.size;
    let rules = &mut board.rules;
    rules.goal.take_if(|goal| *goal > size);
    rules.enter_at.take_if(|square| *square >= size);
    let goal = board.goal();
    for player in &mut board.players {
        player.at.take_if(|at| *at > size || *at == goal);
    }
    for jumps in [&mut board.snakes, &mut board.ladders] {
        jumps.retain(|jump| jump.from.max(jump.to) <= size && jump.from != goal);
    }
    board.special.retain(|it| it.at <= size && it.at != goal);
    for special in &mut board.special {
        shorten_moves(special, size);
    }

    let mut lost = Vec::new();
    for ((noun, had), (_, has)) in contents(&before).into_iter().zip(contents(board)) {
        if has < had {
            lost.push(count((had - has) as u64, noun));
        }
    }
    if let Some(last) = lost.pop() {
        let list = match &lost[..] {
            [] => last,
            others => format!("{} and {last}", join(others, ", ")),
        };
        return Some(format!("Do it, and remove {list}"));
    }
    if *board == before {
        return None;
    }
    Some("Do it, and make the rest fit".into())
}

/// How many a board has of each thing that can be lost.
fn contents(board: &Board) -> [(&'static str, usize); 4] {
    let squares = board.special.iter();
    let asking = squares.filter_map(Terms::of_square).count();
    let jumps = board.snakes.iter().chain(&board.ladders);
    let on_jumps = jumps.filter_map(|jump| Terms::of_jump(jump, board)).count();
    [
        ("snake", board.snakes.len()),
        ("ladder", board.ladders.len()),
        ("question", asking + on_jumps),
        ("instruction", board.special.len() - asking),
    ]
}

fn shorten_moves(special: &mut Special, size: u32) {
    let ahead = (size - special.at) as i32;
    for shift in [&mut special.shift, &mut special.otherwise.shift] {
        if let Some(Shift::By(squares)) = shift {
            *squares = ahead.min(*squares);
        }
    }
}
