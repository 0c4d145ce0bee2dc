//! The faults that can be seen in a board without playing on it.

use super::{Again, Board, Dice, Jump, JumpKind, Special};
use crate::error::{Problem, Subject};
use crate::text::{commas, join};
use std::collections::BTreeMap;

pub const MAX_SQUARES: u32 = 10_000;
pub const MAX_PLAYERS: u32 = 1_000;
pub const MAX_DICE: u32 = 20;
pub const MAX_FACES: u32 = 1_000;
pub const MAX_FACE: u32 = 10_000;
const MAX_MISS: u32 = 100;

/// Refuses a number that is not from 1 to `limit`. `what` names it, and `key` is where it was set.
pub fn check_range(key: &'static str, what: &str, value: u64, limit: u32) -> Result<(), Problem> {
    if (1..=u64::from(limit)).contains(&value) {
        return Ok(());
    }
    let remedy = format!("give a number from 1 to {}", commas(limit));
    Err(Problem::new(format!("{what} is {value}"), remedy).about(Subject::Key(key)))
}

fn out_of_range(key: &'static str, what: &str, value: u64, limit: u32) -> Option<Problem> {
    check_range(key, what, value, limit).err()
}

/// Every such fault.
pub fn problems(board: &Board) -> Vec<Problem> {
    let mut found = Vec::from_iter(out_of_range(
        "size",
        "the size",
        board.size.into(),
        MAX_SQUARES,
    ));
    let has_size = found.is_empty();
    found.extend(
        board
            .columns
            .and_then(|n| out_of_range("columns", "the number of columns", n.into(), MAX_SQUARES)),
    );
    found.extend(out_of_range(
        "players",
        "the number of players",
        board.players.len() as u64,
        MAX_PLAYERS,
    ));
    found.extend(dice_problems(&board.dice));
    let mut fault = |key, cause: String, remedy: String| {
        found.push(Problem::new(cause, remedy).about(Subject::Key(key)))
    };
    let rules = &board.rules;
    let size = board.size;
    if has_size && rules.start >= size {
        let cause = format!(
            "the start, {}, is not before the last square, {size}",
            rules.start
        );
        fault(
            "start",
            cause,
            format!("start on a square from 0 to {}", size - 1),
        );
    }
    if rules.max_turns == Some(0) {
        fault(
            "max_turns",
            "max_turns is 0".into(),
            "allow 1 turn or more, or leave max_turns out".into(),
        );
    }
    for (key, zero) in [
        ("enter_on", rules.enter_on.contains(&0)),
        ("again_on", rules.again_on.contains(&Again::Value(0))),
    ] {
        if zero && !board.dice.has_blank() {
            fault(
                key,
                format!("{key} holds 0, which these dice do not give"),
                "list values of 1 or more".into(),
            );
        }
    }
    match rules.enter_at {
        Some(_) if rules.enter_on.is_empty() => {
            let remedy = "say which rolls enter, as in enter_on = [6], or leave enter_at out";
            fault(
                "enter_at",
                "enter_at is given without enter_on".into(),
                remedy.into(),
            );
        }
        Some(square) if square <= rules.start || square >= size => {
            let cause = format!(
                "enter_at, {square}, is not between the start, {}, and the last square, {size}",
                rules.start
            );
            fault(
                "enter_at",
                cause,
                format!(
                    "give a square between them, such as {}",
                    rules.start.saturating_add(1)
                ),
            );
        }
        _ => {}
    }
    if has_size {
        found.extend(special_problems(board));
        found.extend(opening_problems(board));
        found.extend(jump_problems(board));
    }
    found
}

fn dice_problems(dice: &Dice) -> Vec<Problem> {
    let mut found = Vec::from_iter(out_of_range(
        "count",
        "the count of dice",
        dice.thrown() as u64,
        MAX_DICE,
    ));
    found.extend(out_of_range(
        "faces",
        "the number of faces",
        dice.faces.len() as u64,
        MAX_FACES,
    ));
    // A face may be 0, so only its upper limit is checked.
    found.extend(
        dice.faces
            .iter()
            .find_map(|&face| out_of_range("faces", "a face", face.max(1).into(), MAX_FACE)),
    );
    let sides =
        |&sides: &u32| out_of_range("sides", "the number of sides", sides.into(), MAX_FACES);
    found.extend(dice.other_sides.iter().find_map(sides));
    let is_plain =
        dice.count == 1 && dice.sides().is_some() && dice.weights.iter().all(|&weight| weight == 1);
    if !dice.other_sides.is_empty() && !is_plain {
        found.push(unlike_dice_with_more().about(Subject::Key("count")));
    }
    if dice.has_blank() && dice.distinct_faces().len() == 1 {
        let problem = Problem::new(
            "the dice only ever give 0",
            "give them a face of 1 or more that can come up",
        );
        found.push(problem.about(Subject::Key("faces")));
    }
    let weights = dice.weights.len();
    let faces = dice.faces.len();
    let fault = if weights != faces {
        Some((
            format!("there are {weights} weights for {faces} faces"),
            "give one weight for each face",
        ))
    } else if faces > 0 && dice.total_weight() == 0 {
        Some((
            "every weight is 0".into(),
            "give at least one face a weight above 0",
        ))
    } else if dice.total_weight() > 1 << 64 {
        Some((
            "as whole numbers, the weights add up to more than 2^64".into(),
            "give them with fewer digits",
        ))
    } else {
        None
    };
    found.extend(
        fault.map(|(cause, remedy)| Problem::new(cause, remedy).about(Subject::Key("weights"))),
    );
    found
}

pub fn unlike_dice_with_more() -> Problem {
    Problem::new(
        "unlike dice cannot have weights or a count",
        "list the sides of each die, as in sides = [6, 6, 4]",
    )
}

/// The special squares must be in order.
fn special_problems(board: &Board) -> impl Iterator<Item = Problem> {
    board
        .special
        .iter()
        .enumerate()
        .filter_map(|(index, special)| {
            let &Special {
                at, miss, again, ..
            } = special;
            let size = board.size;
            let (fault, remedy): (String, String) = if !(1..=size).contains(&at) {
                (
                    "is off the board".into(),
                    format!("give a square from 1 to {size}"),
                )
            } else if index > 0 && board.special[index - 1].at == at {
                (
                    "is listed twice".into(),
                    "put all that it does in one entry".into(),
                )
            } else if miss > 0 && again {
                ("has both miss and again".into(), "keep one of them".into())
            } else if at == size && special.has_effect() {
                (
                    "is the last, where a token has finished".into(),
                    "move it, or give it only a label".into(),
                )
            } else if miss > MAX_MISS {
                (
                    format!("misses {miss} turns"),
                    format!("miss at most {MAX_MISS}"),
                )
            } else {
                return None;
            };

            Some(
                Problem::new(format!("the special square {at} {fault}"), remedy)
                    .about(Subject::Special(at)),
            )
        })
}

fn opening_problems(board: &Board) -> impl Iterator<Item = Problem> {
    let mut first_on = BTreeMap::new();
    board
        .players
        .iter()
        .enumerate()
        .filter_map(move |(seat, player)| {
            let at = player.at?;
            let size = board.size;
            let first = *first_on.entry(at).or_insert(seat);
            let problem = if at >= size {
                let cause = format!(
                    "seat {} begins at {at}, which is not before the last square, {size}",
                    seat + 1
                );
                Problem::new(cause, format!("give an at from 0 to {}", size - 1))
            } else if board.rules.bump && first != seat && at != board.rules.start {
                let cause = format!(
                    "seats {} and {} both begin at {at}, which bump does not allow",
                    first + 1,
                    seat + 1
                );
                Problem::new(cause, "give each its own at, or turn bump off")
            } else {
                return None;
            };
            Some(problem.about(Subject::Opening(seat)))
        })
}

fn jump_problems(board: &Board) -> Vec<Problem> {
    let mut found = Vec::new();
    let mut ends = BTreeMap::new();
    let mut chances = BTreeMap::new();
    for (kind, jumps) in [
        (JumpKind::Snake, &board.snakes),
        (JumpKind::Ladder, &board.ladders),
    ] {
        for jump @ &Jump { from, to, .. } in jumps {
            let other = *ends.entry(from).or_insert(to);
            let has_other_chance = *chances.entry(from).or_insert(jump.chance) != jump.chance;
            let fault = jump_fault(jump, kind, board.size).or_else(|| {
                let fault = format!("starts on the same square as the jump from {from} to {other}");
                (other != to || has_other_chance)
                    .then(|| (fault, "keep one of them, or move one".into()))
            });
            found.extend(fault.map(|(fault, remedy)| {
                Problem::new(format!("the {kind} from {from} to {to} {fault}"), remedy)
                    .about(Subject::Jump(from, to))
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
        (
            "goes nowhere".into(),
            "give it two different squares, or remove it".into(),
        )
    } else if jump.kind() != kind {
        let way = if kind == JumpKind::Snake {
            "up"
        } else {
            "down"
        };
        (
            format!("goes {way}"),
            format!("swap its two squares, or list it as a {}", jump.kind()),
        )
    } else if highest > size {
        (
            format!("goes past the last square, {size}"),
            format!("move it, or set the size to {highest} or more"),
        )
    } else if jump.from == 0 {
        (
            "starts off the board, on square 0".into(),
            "number the squares from 1".into(),
        )
    } else if !jump.chance.is_valid() {
        (
            format!("has a chance of {}", jump.chance),
            "give one above 0 and at most 1".into(),
        )
    } else if jump.from == size {
        (
            "starts on the last square, so nobody could finish".into(),
            "start it on an earlier square".into(),
        )
    } else {
        return None;
    };
    Some((fault, remedy))
}

/// Follows each chain of jumps once. `ends` has where each jump leads, by its start.
fn loops(mut ends: BTreeMap<u32, u32>) -> Vec<Problem> {
    let mut found = Vec::new();
    while let Some((&first, _)) = ends.first_key_value() {
        let mut path = Vec::new();
        let mut square = first;
        while let Some(to) = ends.remove(&square) {
            path.push(square);
            square = to;
        }
        if let Some(at) = path.iter().position(|&visited| visited == square) {
            let cause = format!(
                "with chain, the jumps {} → {square} go round for ever",
                join(&path[at..], " → ")
            );
            let problem = Problem::new(cause, "move one of them, or set chain = false");
            found.push(problem.about(Subject::Jump(square, path[at + 1])));
        }
    }
    found
}
