//! The faults that can be seen in a board without playing on it.

use super::best_play::too_many_choices;
use super::{
    Again, Board, Chance, Consequence, Dice, Jump, JumpKind, Overshoot, Shift, Special, ThreeInARow,
};
use crate::error::Problem;
use crate::error::Subject::{self, Key};
use crate::text::{commas, join};
use std::collections::BTreeMap;

pub const MAX_SQUARES: u32 = 10_000;
pub const MAX_PLAYERS: u32 = 1_000;
pub const MAX_DICE: u32 = 20;
pub const MAX_FACES: u32 = 1_000;
pub const MAX_FACE: u32 = 10_000;
const MAX_MISS: u32 = 100;
/// A throw of dice to choose from is a bit for each face.
const MAX_CHOSEN_FACE: u32 = u128::BITS - 1;
/// No board is so small that it could be solved with more different throws than this.
const MAX_THROWS: usize = 1 << 17;

/// Refuses a number that is not from 1 to `limit`. `what` names it, and `key` is where it was set.
pub fn check_range(key: &'static str, what: &str, value: u64, limit: u32) -> Result<(), Problem> {
    if (1..=u64::from(limit)).contains(&value) {
        return Ok(());
    }
    let remedy = format!("give a number from 1 to {}", commas(limit));
    Err(Problem::new(format!("{what} is {value}"), remedy).about(Key(key)))
}

/// Every fault of the board. Its special squares must be in order.
pub fn problems(board: &Board) -> Vec<Problem> {
    let mut found = Problems::default();
    found.check_range("size", "the size", board.size.into(), MAX_SQUARES);
    let has_size = found.0.is_empty();
    if let Some(columns) = board.columns {
        found.check_range(
            "columns",
            "the number of columns",
            columns.into(),
            MAX_SQUARES,
        );
    }
    let players = board.players.len() as u64;
    found.check_range("players", "the number of players", players, MAX_PLAYERS);
    found.check_dice(&board.dice);
    if has_size {
        found.check_start(board);
        found.check_goal(board);
    }
    found.check_rules(board);
    found.check_choices(board);
    if has_size {
        found.check_specials(board);
        found.check_openings(board);
        found.check_jumps(board);
    }
    found.0
}

#[derive(Default)]
struct Problems(Vec<Problem>);

impl Problems {
    fn add(&mut self, subject: Subject, cause: impl Into<String>, remedy: impl Into<String>) {
        self.0
            .push(Problem::new(cause.into(), remedy.into()).about(subject));
    }

    fn check_range(&mut self, key: &'static str, what: &str, value: u64, limit: u32) {
        self.0.extend(check_range(key, what, value, limit).err());
    }

    fn check_dice(&mut self, dice: &Dice) {
        let faces = dice.faces.len();
        self.check_range("count", "the count of dice", dice.thrown() as u64, MAX_DICE);
        self.check_range("faces", "the number of faces", faces as u64, MAX_FACES);
        // A face may be 0, so only its upper limit is checked.
        if let Some(&face) = dice.faces.iter().find(|&&face| face > MAX_FACE) {
            self.check_range("faces", "a face", face.into(), MAX_FACE);
        }
        let allowed = 1..=MAX_FACES;
        if let Some(&sides) = dice.other_sides.iter().find(|n| !allowed.contains(n)) {
            self.check_range("sides", "the number of sides", sides.into(), MAX_FACES);
        }
        let is_plain = dice.count == 1
            && dice.sides().is_some()
            && dice.weights.iter().all(|&weight| weight == 1);
        if !dice.other_sides.is_empty() && !is_plain {
            self.0.push(unlike_dice_with_more().about(Key("count")));
        }
        if dice.has_blank() && dice.distinct_faces().len() == 1 {
            let remedy = "give them a face of 1 or more that can come up";
            self.add(Key("faces"), "the dice only ever give 0", remedy);
        }
        let weights = dice.weights.len();
        if weights != faces {
            let cause = format!("there are {weights} weights for {faces} faces");
            self.add(Key("weights"), cause, "give one weight for each face");
        } else if faces > 0 && dice.total_weight() == 0 {
            let remedy = "give at least one face a weight above 0";
            self.add(Key("weights"), "every weight is 0", remedy);
        } else if dice.total_weight() > 1 << 64 {
            let cause = "as whole numbers, the weights add up to more than 2^64";
            self.add(Key("weights"), cause, "give them with fewer digits");
        }
    }

    fn check_start(&mut self, board: &Board) {
        let start = board.rules.start;
        let size = board.size;
        if start >= size {
            let cause = format!("the start, {start}, is not before the last square, {size}");
            let remedy = format!("start on a square from 0 to {}", size - 1);
            self.add(Key("start"), cause, remedy);
        }
    }

    fn check_goal(&mut self, board: &Board) {
        let Some(goal) = board.rules.goal else { return };
        let Board {
            size, ref rules, ..
        } = *board;
        if goal > size {
            let cause = format!("the goal, {goal}, is past the last square, {size}");
            self.add(
                Key("goal"),
                cause,
                format!("give an earlier goal, or set the size to {goal} or more"),
            );
        } else if goal <= rules.start {
            let cause = format!("the goal, {goal}, is not past the start, {}", rules.start);
            self.add(Key("goal"), cause, "give a later goal, or an earlier start");
        } else if rules.overshoot == Overshoot::Win {
            let cause = format!(
                "overshoot = \"win\" puts a token on the last square, {size}, but the goal is {goal}"
            );
            self.add(
                Key("goal"),
                cause,
                "choose another overshoot, or leave goal out",
            );
        }
    }

    fn check_choices(&mut self, board: &Board) {
        if board.has_choices() && board.rules.three_in_a_row != ThreeInARow::Allow {
            let cause = "best play is not solved together with three_in_a_row";
            self.add(
                Key("three_in_a_row"),
                cause,
                "leave out three_in_a_row, or the choices of dice and ladders",
            );
        }
        // Dice with any other fault cannot be thrown.
        if !board.dice.are_chosen() || !self.0.is_empty() {
            return;
        }
        let faces = board.dice.faces.iter().chain(&board.dice.other_sides);
        if let Some(face) = faces.copied().find(|&face| face > MAX_CHOSEN_FACE) {
            let cause = format!("a die to choose from has a face of {face}");
            self.add(
                Key("combine"),
                cause,
                format!("use faces up to {MAX_CHOSEN_FACE}"),
            );
        } else if board.dice.choices(MAX_THROWS, |_, _| 0).is_none() {
            self.0.push(too_many_choices().about(Key("combine")));
        }
    }

    fn check_rules(&mut self, board: &Board) {
        let rules = &board.rules;
        if let [first, second, ..] = Vec::from_iter(rules.meetings())[..] {
            let cause = format!("{first} and {second} both say what happens when tokens meet");
            self.add(
                Key(second),
                cause,
                format!("keep one of them, or set {first} = false"),
            );
        }
        if rules.max_turns == Some(0) {
            let remedy = "allow 1 turn or more, or leave max_turns out";
            self.add(Key("max_turns"), "max_turns is 0", remedy);
        }
        for (key, holds_zero) in [
            ("enter_on", rules.enter_on.contains(&0)),
            ("again_on", rules.again_on.contains(&Again::Value(0))),
        ] {
            if holds_zero && !board.dice.has_blank() {
                let cause = format!("{key} holds 0, which these dice do not give");
                self.add(Key(key), cause, "list values of 1 or more");
            }
        }
        let Some(square) = rules.enter_at else {
            return;
        };
        let start = rules.start;
        let size = board.size;
        if rules.enter_on.is_empty() {
            let cause = "enter_at is given without enter_on";
            let remedy = "say which rolls enter, as in enter_on = [6], or leave enter_at out";
            self.add(Key("enter_at"), cause, remedy);
        } else if square <= start || square >= size {
            let cause = format!(
                "enter_at, {square}, is not between the start, {start}, and the last square, {size}"
            );
            let example = start.saturating_add(1);
            let remedy = format!("give a square between them, such as {example}");
            self.add(Key("enter_at"), cause, remedy);
        }
    }

    fn check_specials(&mut self, board: &Board) {
        for (index, special) in board.special.iter().enumerate() {
            let at = special.at;
            let fault = if index > 0 && board.special[index - 1].at == at {
                Some(Problem::new(
                    "is listed twice",
                    "put all that it does in one entry",
                ))
            } else {
                special_fault(special, board)
            };
            if let Some(Problem { cause, remedy, .. }) = fault {
                self.add(
                    Subject::Special(at),
                    format!("the special square {at} {cause}"),
                    remedy,
                );
            }
        }
    }

    fn check_openings(&mut self, board: &Board) {
        let size = board.size;
        let mut first_seat_on = BTreeMap::new();
        for (seat, player) in (1..).zip(&board.players) {
            let Some(at) = player.at else { continue };
            let first = *first_seat_on.entry(at).or_insert(seat);
            let subject = Subject::Opening(seat - 1);
            let remedy = format!("give an at from 0 to {}", board.goal().max(1) - 1);
            if at > size {
                self.add(
                    subject,
                    format!("seat {seat} begins at {at}, which is past the last square, {size}"),
                    remedy,
                );
            } else if at == board.goal() {
                self.add(
                    subject,
                    format!("seat {seat} begins at {at}, which is the goal"),
                    remedy,
                );
            } else if first != seat
                && at != board.rules.start
                && let Some(rule) = board.rules.meetings().next()
            {
                let cause = format!(
                    "seats {first} and {seat} both begin at {at}, which {rule} does not allow"
                );
                self.add(
                    subject,
                    cause,
                    format!("give each its own at, or turn {rule} off"),
                );
            }
        }
    }

    fn check_jumps(&mut self, board: &Board) {
        let mut first_from = BTreeMap::new();
        for jump in &board.snakes {
            let first = *first_from.entry(jump.from).or_insert(jump);
            self.check_jump(jump, JumpKind::Snake, first, board);
        }
        for jump in &board.ladders {
            let first = *first_from.entry(jump.from).or_insert(jump);
            self.check_jump(jump, JumpKind::Ladder, first, board);
        }
        if board.rules.chain {
            let moving = first_from.values().filter(|jump| jump.from != jump.to);
            let ends = moving.map(|jump| (jump.from, jump.to)).collect();
            self.0.extend(loops(ends));
        }
    }

    /// Checks a jump that is listed as `kind`. `first` is the first one listed with its start.
    fn check_jump(&mut self, jump: &Jump, kind: JumpKind, first: &Jump, board: &Board) {
        let size = board.size;
        let &Jump { from, to, .. } = jump;
        let highest = from.max(to);
        let mut refuse = |fault: &str, remedy: &str| {
            let cause = format!("the {kind} from {from} to {to} {fault}");
            self.add(Subject::Jump(from, to), cause, remedy);
        };
        if from == to {
            refuse(
                "goes nowhere",
                "give it two different squares, or remove it",
            );
        } else if jump.kind() != kind {
            let fault = if to > from { "goes up" } else { "goes down" };
            let remedy = format!("swap its two squares, or list it as a {}", jump.kind());
            refuse(fault, &remedy);
        } else if highest > size {
            let remedy = format!("move it, or set the size to {highest} or more");
            refuse(&format!("goes past the last square, {size}"), &remedy);
        } else if from == 0 {
            refuse(
                "starts off the board, on square 0",
                "number the squares from 1",
            );
        } else if !jump.chance.is_valid() {
            let fault = format!("has a chance of {}", jump.chance);
            refuse(&fault, "give one above 0 and at most 1");
        } else if from == board.goal() {
            refuse(
                "starts on the goal, so nobody could finish",
                "start it on another square",
            );
        } else if jump.optional && kind == JumpKind::Snake {
            refuse(
                "is optional, which only a ladder can be",
                "leave optional out",
            );
        } else if jump.optional && jump.chance != Chance::CERTAIN {
            refuse("is optional and has a chance", "keep one of them");
        } else if jump.optional && board.rules.chain {
            refuse(
                "is optional, which chain does not allow",
                "leave optional out, or set chain = false",
            );
        } else if (first.to, first.chance, first.optional) != (to, jump.chance, jump.optional) {
            let other = first.to;
            let fault = format!("starts on the same square as the jump from {from} to {other}");
            refuse(&fault, "keep one of them, or move one");
        }
    }
}

/// The cause of the problem has no subject yet.
fn special_fault(special: &Special, board: &Board) -> Option<Problem> {
    let size = board.size;
    if !(1..=size).contains(&special.at) {
        return Some(Problem::new(
            "is off the board",
            format!("give a square from 1 to {size}"),
        ));
    }
    if special.at == board.goal() && special.has_effect() {
        return Some(Problem::new(
            "is the goal, where a token has finished",
            "move it, or give it only a label",
        ));
    }
    match special.chance {
        None if special.otherwise.effects() > 0 => {
            return Some(Problem::new(
                "has otherwise without a chance",
                "say how often its luck is good, as in chance = 0.7",
            ));
        }
        Some(chance) if !chance.is_valid() => {
            return Some(Problem::new(
                format!("has a chance of {chance}"),
                "give one above 0 and at most 1",
            ));
        }
        _ => {}
    }
    let consequences = [special.consequence(), special.otherwise];
    consequences
        .into_iter()
        .find_map(|consequence| consequence_fault(consequence, special.at, size))
}

fn consequence_fault(consequence: Consequence, at: u32, size: u32) -> Option<Problem> {
    let Consequence { miss, again, shift } = consequence;
    if consequence.effects() > 1 {
        let first = if miss > 0 { "miss" } else { "again" };
        let second = if miss > 0 && again { "again" } else { "move" };
        return Some(Problem::new(
            format!("has both {first} and {second}"),
            "keep one of them",
        ));
    }
    if miss > MAX_MISS {
        return Some(Problem::new(
            format!("misses {miss} turns"),
            format!("miss at most {MAX_MISS}"),
        ));
    }
    let Some(Shift::By(squares)) = shift else {
        return None;
    };
    if squares == 0 {
        return Some(Problem::new(
            "has a move of 0",
            "give another number, or leave move out",
        ));
    }
    if at.checked_add_signed(squares).is_none_or(|to| to > size) {
        let remedy = format!("give a move from -{at} to {}", size - at);
        return Some(Problem::new(
            format!("has a move of {squares}, which goes off the board"),
            remedy,
        ));
    }
    None
}

pub fn unlike_dice_with_more() -> Problem {
    Problem::new(
        "unlike dice cannot have weights or a count",
        "list the sides of each die, as in sides = [6, 6, 4]",
    )
}

/// The chains of jumps that go round for ever. `ends` has where each jump leads, by its start.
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
