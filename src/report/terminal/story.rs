//! One game in words, roll by roll, and the board with its tokens.

use super::style::{FAINT, styled};
use crate::game::{Effect, Ending, Game, GameState, JumpKind, Roll};
use crate::report::palette;
use crate::report::table::Tone;
use crate::report::words;
use crate::text::{count, join, plain};
use anstyle::Style;

fn player_style(player: &crate::game::Player, seat: usize) -> Style {
    Tone::Rgb(palette::of_player(player, seat)).style()
}

pub fn name(game: &Game, seat: usize) -> String {
    let player = &game.board().players[seat];
    styled(player_style(player, seat), &player.name)
}

/// Plays a roll, and tells what it did.
pub fn tell(game: &Game, state: &mut GameState, roll: Roll, luck: u16) -> String {
    let (seat, from, finished) = (state.turn.seat, state.square(), state.finishes.0.len());
    let table = game.table();
    let (step, bumped) = state.play(table.offset_with(roll, luck));
    let (who, to, rules) = (name(game, seat), table.square(step.token), &game.board().rules);
    let mut lines = Vec::new();
    for jump in table.jumps_taken(step.entry).map(|index| &game.jumps()[index]) {
        let opening = if jump.kind() == JumpKind::Snake { "Ouch!! Snake Bite" } else { "Hooray!! Ladder" };
        lines.push(format!("{opening} at position {}, moving to position {}", jump.from, jump.to));
        let labels = Vec::from_iter(jump.label.iter().chain(&jump.to_label).map(|label| plain(label)));
        lines.extend((!labels.is_empty()).then(|| format!("  ({})", labels.join(" → "))));
    }
    let forfeit = |what| format!("Three in a row! {who} rolled {}: {what}, from position {from} to {to}", roll.value);
    lines.push(match table.effect(step) {
        Effect::Cancels => forfeit("the turn is cancelled"),
        Effect::Restarts => forfeit("back to the start"),
        Effect::Misses => format!("Missed turn: {who} waits at position {from}"),
        Effect::Stays => format!("Dice Outcome: {} | {who} didn't move, still at position {from}", roll.value),
        Effect::Lands(_) => format!("Dice Outcome: {} | {who} moved from position {from} to {to}", roll.value),
    });
    lines.extend(
        bumped.map(|other| format!("Bump! {who} sends {} back to position {}", name(game, other), rules.start)),
    );
    if let Effect::Lands(landing) = table.effect(step) {
        let could_go_on = landing.jumps == 0 || rules.chain;
        let missed = game.jumps().iter().find(|jump| jump.from == to && could_go_on);
        lines.extend(
            missed.map(|jump| format!("By chance, {who} does not take the {} to position {}", jump.kind(), jump.to)),
        );
        let special = game.board().special_on(to).into_iter();
        let words =
            Vec::from_iter(special.flat_map(|special| special.label.clone().into_iter().chain(words::effect(special))));
        lines.extend((!words.is_empty()).then(|| format!("Square {to} says: {}", plain(&words.join(" / ")))));
    }
    if !step.again && game.is_trap(to) {
        lines.push(format!("Trapped: {who} can never finish from position {to}, and stops rolling"));
    }
    let places = state.places().enumerate().skip(finished).take(if state.finishes.0.len() > finished { 2 } else { 0 });
    lines.extend(places.map(|(place, seat)| match place {
        0 => format!("{} has Won", name(game, seat)),
        _ => format!("Place {} goes to {}", place + 1, name(game, seat)),
    }));
    lines.into_iter().map(|line| line + "\n").collect()
}

/// How the game stands, unless everyone's fate has been told already.
pub fn closing(game: &Game, state: &GameState, stopped: &str) -> String {
    let why = match state.ending {
        None => stopped.to_owned(),
        Some(Ending::Stuck) => "Stuck: every token is on a trap, so nobody wins".into(),
        Some(Ending::Capped) => format!("Capped: nobody finished in {}", count(state.turn.round, "turn")),
        Some(Ending::Finished) if state.finishes.0.len() == game.finishers_needed() => return String::new(),
        Some(Ending::Finished) => "Game over: the others are trapped or out of turns, and take no place".into(),
    };
    let standing =
        state.squares().enumerate().map(|(seat, square)| format!("  {} is at position {square}\n", name(game, seat)));
    format!("{why}\n{}", standing.collect::<String>())
}

/// The board in zig-zag, with each token as its seat's number. A large board shows the rows around the one to play.
pub fn board(game: &Game, state: &GameState) -> String {
    const MOST_ROWS: u32 = 12;
    let board = game.board();
    let columns = if board.columns() <= 12 { board.columns() } else { 10 };
    let (rows, digits) = (board.size.div_ceil(columns), board.size.to_string().len());
    let lowest = (state.square() / columns).saturating_sub(MOST_ROWS / 3).min(rows.saturating_sub(MOST_ROWS));
    let cell = |square: u32| {
        let mut here = state.squares().enumerate().filter(|token| token.1 == square).map(|(seat, _)| seat);
        let jump = game.jumps().iter().find(|jump| jump.from == square);
        let (style, mark) = match (here.next(), jump) {
            (Some(seat), _) => (
                player_style(&board.players[seat], seat).bold().invert(),
                format!("●{}{}", seat + 1, here.next().map_or("", |_| "+")),
            ),
            (None, Some(jump)) if jump.kind() == JumpKind::Snake => {
                (Tone::Jump(JumpKind::Snake).style(), format!("▼{}", jump.to))
            }
            (None, Some(jump)) => (Tone::Jump(JumpKind::Ladder).style(), format!("▲{}", jump.to)),
            (None, None) => match board.special_on(square) {
                Some(special) if special.miss > 0 => {
                    (Tone::Jump(JumpKind::Snake).style(), format!("‖{}", special.miss))
                }
                Some(special) => (Tone::Jump(JumpKind::Ladder).style(), if special.again { "↻" } else { "?" }.into()),
                None => (Style::new(), String::new()),
            },
        };
        let gap = " ".repeat((digits.max(2) + 1).saturating_sub(mark.chars().count()));
        let number = if square <= board.size { square.to_string() } else { String::new() };
        format!("{}{}{gap}", styled(FAINT, &format!("{number:>digits$}")), styled(style, &mark))
    };
    let line = |row: u32| {
        let squares = (0..columns)
            .map(|column| row * columns + 1 + if row.is_multiple_of(2) { column } else { columns - 1 - column });
        join(squares.map(cell), " ") + "\n"
    };
    let tokens = state
        .squares()
        .enumerate()
        .take(12)
        .map(|(seat, square)| format!("●{} {} on {square}", seat + 1, name(game, seat)));
    format!("\n{}{}\n", (lowest..rows.min(lowest + MOST_ROWS)).rev().map(line).collect::<String>(), join(tokens, "   "))
}
