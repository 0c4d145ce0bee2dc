//! Tells one game in words, move by move. `name` gives a seat's name, from 0, as it is to be shown.

use crate::game::{Consequence, Game, JumpKind, Overshoot, Shift, Special};
use crate::report::instructions::{self, Question};
use crate::study::play::{Move, MoveKind, Play};
use crate::text::{count, join, plain, shorten};

pub type Name<'n> = &'n dyn Fn(usize) -> String;

impl Play<'_> {
    /// The latest move in lines of plain text, as the command tells it.
    pub fn tell(&self, latest: &Move) -> String {
        tell(self, latest, &|seat| name(self.state.game, seat))
    }
}

pub fn name(game: &Game, seat: usize) -> String {
    plain(&shorten(&game.board().players[seat].name, 40))
}

pub fn tell(play: &Play, latest: &Move, name: Name) -> String {
    let game = play.game();
    let who = name(latest.seat - 1);
    let &Move { from, to, .. } = latest;
    let roll = latest.roll.unwrap_or(0);
    let mut lines = jump_lines(game, latest);

    let forfeit =
        |what| format!("Three in a row! {who} rolled {roll}: {what}, from position {from} to {to}");
    lines.push(match latest.kind {
        MoveKind::Cancelled => forfeit("the turn is cancelled"),
        MoveKind::Restarted => forfeit("back to the start"),
        MoveKind::Missed => format!("Missed turn: {who} waits at position {from}"),
        MoveKind::Stayed | MoveKind::Returned | MoveKind::Blocked => {
            format!("Dice Outcome: {roll} | {who} didn't move, still at position {from}")
        }
        MoveKind::Moved => {
            format!("Dice Outcome: {roll} | {who} moved from position {from} to {to}")
        }
    });
    if latest.kind == MoveKind::Stayed && is_a_reroll(game, latest) {
        lines.push(format!("Past the end: {who} rolls again"));
    }
    if let Some(square) = latest.after_jumps {
        lines.extend(jump_not_taken(game, latest, square, &who));
        if let Some(special) = game.board().special_on(square) {
            lines.extend(special_lines(special, latest, &who));
        }
    }
    if let Some(other) = latest.met {
        lines.extend(meeting_lines(play, latest, other - 1, name));
    }
    if !latest.again && game.is_trap(to) {
        lines.push(trapped(&who, to));
    }
    if to == game.board().goal() {
        // A finish may also leave one player, who takes the last place.
        let places = (1..).zip(play.state.places());
        for (place, seat) in places.skip_while(|&(_, seat)| seat != latest.seat - 1) {
            lines.push(if place == 1 {
                format!("{} has Won", name(seat))
            } else {
                format!("Place {place} goes to {}", name(seat))
            });
        }
    }
    join(lines, "\n") + "\n"
}

fn label(text: &str) -> String {
    plain(&shorten(text, 120))
}

fn jump_lines(game: &Game, latest: &Move) -> Vec<String> {
    let mut lines = Vec::new();
    let starts = latest.jumps.iter().map(|&(from, _)| from);
    for jump in starts.filter_map(|from| game.jump_from(from)) {
        let opening = match jump.kind() {
            JumpKind::Snake => "Ouch!! Snake Bite",
            JumpKind::Ladder => "Hooray!! Ladder",
        };
        lines.push(format!(
            "{opening} at position {}, moving to position {}",
            jump.from, jump.to
        ));
        let texts = jump.label.iter().chain(&jump.to_label);
        let labels = join(texts.map(|text| label(text)), " → ");
        if !labels.is_empty() {
            lines.push(format!("  ({labels})"));
        }
    }
    lines
}

fn trapped(who: &str, square: u32) -> String {
    format!("Trapped: {who} can never finish from position {square}, and stops rolling")
}

fn is_a_reroll(game: &Game, latest: &Move) -> bool {
    let board = game.board();
    let is_past_the_end = latest.from + latest.roll.unwrap_or(0) > board.size;
    board.rules.overshoot == Overshoot::Reroll && is_past_the_end && latest.again
}

/// Why a token stopped on this square, if a jump starts there that it could have taken.
fn jump_not_taken(game: &Game, latest: &Move, square: u32, who: &str) -> Option<String> {
    if !latest.jumps.is_empty() && !game.board().rules.chain {
        return None;
    }
    let jump = game.jump_from(square)?;
    let why = if jump.optional { "choice" } else { "chance" };
    Some(format!(
        "By {why}, {who} does not take the {} to position {}",
        jump.kind(),
        jump.to
    ))
}

/// What a special square says, and what comes of that.
fn special_lines(special: &Special, latest: &Move, who: &str) -> Vec<String> {
    let mut lines = Vec::new();
    let own_words = special.label.as_deref().map(label);
    let says = join(
        own_words
            .into_iter()
            .chain(instructions::of_square(special)),
        " / ",
    );
    if !says.is_empty() {
        lines.push(format!("Square {} says: {says}", special.at));
    }
    let consequence = if latest.is_lucky {
        special.consequence()
    } else {
        special.otherwise
    };
    let outcome = outcome(consequence, latest);
    if let Some(question) = Question::on(special) {
        let is_right = latest.is_lucky != question.is_penalty;
        let verdict = if is_right { "Right" } else { "Wrong" };
        let answer = match &special.answer {
            Some(answer) => format!(" (it is {})", label(answer)),
            None => String::new(),
        };
        lines.push(format!("{verdict} answer{answer}: {who} {outcome}"));
    } else if consequence.shift.is_some() {
        lines.push(format!("So {who} {outcome}"));
    }
    lines
}

fn outcome(consequence: Consequence, latest: &Move) -> String {
    let to = latest.to;
    match consequence.shift {
        Some(Shift::By(0..)) => format!("goes forward to position {to}"),
        Some(_) => format!("goes back to position {to}"),
        None if consequence.again => "rolls again".into(),
        None if consequence.miss > 0 => {
            format!("misses {}", count(consequence.miss.into(), "turn"))
        }
        None => format!("stays at position {to}"),
    }
}

/// What came of meeting another seat's token.
fn meeting_lines(play: &Play, latest: &Move, other: usize, name: Name) -> Vec<String> {
    let game = play.game();
    let who = name(latest.seat - 1);
    let whom = name(other);
    let rules = &game.board().rules;
    if rules.block {
        let square = play.squares()[other];
        return vec![format!(
            "Blocked! {who} cannot join {whom} at position {square}"
        )];
    }
    if rules.bump {
        return vec![format!(
            "Bump! {who} sends {whom} back to position {}",
            rules.start
        )];
    }
    let square = latest.from;
    let mut lines = vec![format!("Swap! {who} sends {whom} to position {square}")];
    if game.is_trap(square) {
        lines.push(trapped(&whom, square));
    }
    lines
}
