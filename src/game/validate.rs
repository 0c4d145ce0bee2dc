//! The faults that can be seen in a board without playing on it.

use super::{Again, Board, Dice, Jump, JumpKind};
use crate::error::{Problem, Subject};
use crate::text::{commas, join};
use std::collections::BTreeMap;

pub const MAX_SQUARES: u32 = 10_000;
pub const MAX_PLAYERS: u32 = 1_000;
pub const MAX_DICE: u32 = 20;
pub const MAX_FACES: u32 = 1_000;
pub const MAX_FACE: u32 = 10_000;

/// The problem with a number that should be from 1 to `limit`, if it is not.
pub fn out_of_range(key: &'static str, what: &str, value: u64, limit: u32) -> Option<Problem> {
    (!(1..=u64::from(limit)).contains(&value)).then(|| {
        Problem::new(format!("{what} is {value}"), format!("give a number from 1 to {}", commas(limit)))
            .about(Subject::Key(key))
    })
}

/// Every such fault.
pub fn problems(board: &Board) -> Vec<Problem> {
    let mut found = Vec::from_iter(out_of_range("size", "the size", board.size.into(), MAX_SQUARES));
    let has_size = found.is_empty();
    found.extend(board.columns.and_then(|n| out_of_range("columns", "the number of columns", n.into(), MAX_SQUARES)));
    found.extend(out_of_range("players", "the number of players", board.players.len() as u64, MAX_PLAYERS));
    found.extend(dice_problems(&board.dice));
    let mut fault =
        |key, cause: String, remedy: String| found.push(Problem::new(cause, remedy).about(Subject::Key(key)));
    let (rules, size) = (&board.rules, board.size);
    if has_size && rules.start >= size {
        let cause = format!("the start, {}, is not before the last square, {size}", rules.start);
        fault("start", cause, format!("start on a square from 0 to {}", size - 1));
    }
    if rules.max_turns == Some(0) {
        fault("max_turns", "max_turns is 0".into(), "allow 1 turn or more, or leave max_turns out".into());
    }
    for (key, zero) in
        [("enter_on", rules.enter_on.contains(&0)), ("again_on", rules.again_on.contains(&Again::Value(0)))]
    {
        if zero {
            fault(key, format!("{key} holds 0, which no dice give"), "list values of 1 or more".into());
        }
    }
    if has_size {
        found.extend(jump_problems(board));
    }
    found
}

fn dice_problems(dice: &Dice) -> Vec<Problem> {
    let mut found = Vec::from_iter(out_of_range("count", "the count of dice", dice.count.into(), MAX_DICE));
    found.extend(out_of_range("faces", "the number of faces", dice.faces.len() as u64, MAX_FACES));
    found.extend(dice.faces.iter().find_map(|&face| out_of_range("faces", "a face", face.into(), MAX_FACE)));
    let (weights, faces) = (dice.weights.len(), dice.faces.len());
    let fault = if weights != faces {
        Some((format!("there are {weights} weights for {faces} faces"), "give one weight for each face"))
    } else if faces > 0 && dice.total_weight() == 0 {
        Some(("every weight is 0".into(), "give at least one face a weight above 0"))
    } else if dice.total_weight() > 1 << 64 {
        Some(("as whole numbers, the weights add up to more than 2^64".into(), "give them with fewer digits"))
    } else {
        None
    };
    found.extend(fault.map(|(cause, remedy)| Problem::new(cause, remedy).about(Subject::Key("weights"))));
    found
}

fn jump_problems(board: &Board) -> Vec<Problem> {
    let mut found = Vec::new();
    let mut ends = BTreeMap::new();
    for (kind, jumps) in [(JumpKind::Snake, &board.snakes), (JumpKind::Ladder, &board.ladders)] {
        for jump @ &Jump { from, to, .. } in jumps {
            let other = *ends.entry(from).or_insert(to);
            let fault = jump_fault(jump, kind, board.size).or_else(|| {
                let fault = format!("starts on the same square as the jump from {from} to {other}");
                (other != to).then(|| (fault, "keep one of them, or move one".into()))
            });
            found.extend(fault.map(|(fault, remedy)| {
                Problem::new(format!("the {kind} from {from} to {to} {fault}"), remedy).about(Subject::Jump(from, to))
            }));
        }
    }
    if board.rules.chain {
        ends.retain(|from, to| from != to);
        found.extend(loops(ends));
    }
    found
}

fn jump_fault(jump: &Jump, kind: JumpKind, size: u32) -> Option<(String, String)> {
    let highest = jump.from.max(jump.to);
    let (fault, remedy) = if jump.from == jump.to {
        ("goes nowhere".into(), "give it two different squares, or remove it".into())
    } else if jump.kind() != kind {
        let way = if kind == JumpKind::Snake { "up" } else { "down" };
        (format!("goes {way}"), format!("swap its two squares, or list it as a {}", jump.kind()))
    } else if highest > size {
        (format!("goes past the last square, {size}"), format!("move it, or set the size to {highest} or more"))
    } else if jump.from == 0 {
        ("starts off the board, on square 0".into(), "number the squares from 1".into())
    } else if jump.from == size {
        ("starts on the last square, so nobody could finish".into(), "start it on an earlier square".into())
    } else {
        return None;
    };
    Some((fault, remedy))
}

fn loops(mut ends: BTreeMap<u32, u32>) -> Vec<Problem> {
    let mut found = Vec::new();
    while let Some((&first, _)) = ends.first_key_value() {
        let (mut path, mut square) = (Vec::new(), first);
        while let Some(to) = ends.remove(&square) {
            path.push(square);
            square = to;
        }
        if let Some(at) = path.iter().position(|&visited| visited == square) {
            let cause = format!("with chain, the jumps {} → {square} go round for ever", join(&path[at..], " → "));
            let problem = Problem::new(cause, "move one of them, or set chain = false");
            found.push(problem.about(Subject::Jump(square, path[at + 1])));
        }
    }
    found
}
