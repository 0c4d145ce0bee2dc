//! Tells a game in short sentences, to be read out to a class.

use crate::effects::Effect;
use crate::play::Asked;
use snakesim::text::join;
use snakesim::{Board, Ending, Move, MoveKind, Play};

fn name(seat: usize, board: &Board) -> &str {
    &board.players[seat - 1].name
}

/// The square that the roll itself put the token on.
pub fn landing(made: &Move) -> Option<u32> {
    let first_jump = made.jumps.first().map(|&(start, _)| start);
    first_jump.or(made.after_jumps)
}

pub fn roll(made: &Move, board: &Board) -> String {
    let who = name(made.seat, board);
    match (made.roll, landing(made)) {
        (None, _) => format!("{who} misses this turn."),
        (Some(roll), Some(square)) => format!("{who} rolls {roll}, and lands on {square}."),
        (Some(roll), None) => format!("{who} rolls {roll}."),
    }
}

/// `play` is as the move has left it.
pub fn tell(made: &Move, answered: &[(Asked, bool)], play: &Play) -> Vec<String> {
    let board = play.game().board();
    let mut words = vec![roll(made, board)];
    words.extend(answered.iter().map(verdict));
    words.extend(no_landing(made, board));
    for &(start, end) in &made.jumps {
        words.push(jump(start, end, board));
    }
    words.extend(square(made, board));
    words.extend(meeting(made, board));
    if made.again {
        words.push(format!("{} rolls again.", name(made.seat, board)));
    } else if play.game().reachable_traps().any(|trap| trap == made.to) {
        words.push(format!("Nobody can finish from {}.", made.to));
    }
    if made.to == board.goal() && play.ending().is_none() {
        words.push(places(play));
    }
    words
}

fn verdict((asked, is_right): &(Asked, bool)) -> String {
    let verdict = if *is_right { "Right!" } else { "Wrong." };
    match &asked.answer {
        Some(answer) => format!("{verdict} The answer is “{answer}”."),
        None => verdict.into(),
    }
}

fn no_landing(made: &Move, board: &Board) -> Option<String> {
    let is_too_much = made.from + made.roll? > board.size;
    Some(match made.kind {
        MoveKind::Cancelled => format!("Three in a row! Back to {}.", made.to),
        MoveKind::Restarted => "Three in a row! Back to the start.".into(),
        MoveKind::Stayed if is_too_much => "That is too much to finish.".into(),
        MoveKind::Stayed if made.from == board.rules.start => "That does not start you.".into(),
        _ => return None,
    })
}

fn jump(start: u32, end: u32, board: &Board) -> String {
    let mut jumps = board.snakes.iter().chain(&board.ladders);
    let mut labels = Vec::new();
    if let Some(jump) = jumps.find(|jump| jump.from == start) {
        // A question has been on the screen already.
        labels.extend(jump.label.iter().filter(|_| jump.answer.is_none()));
        labels.extend(&jump.to_label);
    }
    let way = if end > start {
        format!("Up the ladder to {end}!")
    } else {
        format!("Down the snake to {end}.")
    };
    if labels.is_empty() {
        return way;
    }
    format!("{}: {way}", join(labels, ", "))
}

/// What the square on which the jumps ended says and does.
fn square(made: &Move, board: &Board) -> Vec<String> {
    let mut words = Vec::new();
    let mut squares = board.special.iter();
    let Some(special) = squares.find(|it| Some(it.at) == made.after_jumps) else {
        return words;
    };
    if special.chance.is_none() {
        words.extend(special.label.iter().map(|label| format!("“{label}”")));
    }
    let consequence = if made.is_lucky {
        special.consequence()
    } else {
        special.otherwise
    };
    match Effect::of(consequence) {
        Effect::Forward(_) => words.push(format!("Forward to {}!", made.to)),
        Effect::Back(_) | Effect::Undo => words.push(format!("Back to {}.", made.to)),
        missed @ Effect::Miss(_) => words.push(format!("You {}.", missed.words())),
        Effect::Stay | Effect::Again => {}
    }
    let mut jumps = board.snakes.iter().chain(&board.ladders);
    if made.to != special.at
        && let Some(jump) = jumps.find(|jump| jump.from == made.to)
    {
        words.push(format!("Only a roll sets off a {}.", jump.kind()));
    }
    words
}

fn meeting(made: &Move, board: &Board) -> Option<String> {
    let who = name(made.seat, board);
    let other = name(made.met?, board);
    Some(if board.rules.block {
        format!("{other} is in the way, so {who} stays put.")
    } else if board.rules.bump {
        format!("{other} goes back to the start!")
    } else {
        format!("{who} changes places with {other}!")
    })
}

fn places(play: &Play) -> String {
    let board = play.game().board();
    let places = play.places();
    let mut names = places.iter().map(|&seat| name(seat, board));
    let winner = format!("{} wins!", names.next().unwrap_or_default());
    if places.len() < 2 {
        return winner;
    }
    format!("{winner} Then {}.", join(names, ", then "))
}

/// How the game ended, once it has.
pub fn closing(play: &Play) -> Option<String> {
    Some(match play.ending()? {
        Ending::Finished => places(play),
        Ending::Stuck => "Nobody can finish from here, so nobody wins.".into(),
        _ => "The turns have run out, so nobody wins.".into(),
    })
}
