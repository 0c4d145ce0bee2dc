//! Shows the players' tokens, in their colours and on the board.

use super::story;
use crate::game::{Ending, Game, JumpKind, Shift};
use crate::report::instructions::Question;
use crate::report::palette;
use crate::report::table::{Tone, cell_if};
use crate::report::terminal::{FAINT, heading, styled};
use crate::study::play::{Move, Order, Play};
use crate::text::{count, join};
use anstyle::Style;

fn player_style(game: &Game, seat: usize) -> Style {
    Tone::Rgb(palette::of_player(&game.board().players[seat], seat)).style()
}

/// A seat's name in its colour. Seats count from 0.
pub fn player_name(game: &Game, seat: usize) -> String {
    styled(player_style(game, seat), &story::name(game, seat))
}

/// The heading of a game, and any rolls for the order. Without a seed, the rolls were given.
pub fn opening(game: &Game, seed: Option<u64>, order: Option<&Order>) -> String {
    let method = seed.map_or("given rolls".into(), |seed| format!("seed {seed}"));
    let mut text = heading(game, &method) + "\n";
    let Some(order) = order else { return text };
    for (round, rolled) in order.rounds.iter().enumerate() {
        if round > 0 {
            let names = rolled.iter().map(|&(seat, _)| player_name(game, seat));
            text += &format!("A tie between {}\n", join(names, " and "));
        }
        for &(seat, value) in rolled {
            text += &format!("For the order, {} rolls {value}\n", player_name(game, seat));
        }
    }
    if let Some(seat) = order.first {
        text += &format!("First to play: {}\n\n", player_name(game, seat));
    }
    text
}

/// The latest move as [`Play::tell`] gives it, but with the names in colour.
pub fn tell(play: &Play, latest: &Move) -> String {
    story::tell(play, latest, &|seat| player_name(play.game(), seat))
}

/// How the game stands, unless everyone's fate has been told already. `why_stopped` is for a game
/// that has not ended.
pub fn closing(play: &Play, why_stopped: &str) -> String {
    let state = &play.state;
    let why = match state.ending {
        None => why_stopped.to_owned(),
        Some(Ending::Stuck) => "Stuck: every token is on a trap, so nobody wins".into(),
        Some(Ending::Capped) => format!(
            "Capped: nobody finished in {}",
            count(state.turn.round, "turn")
        ),
        Some(Ending::Finished) if state.finishes.0.len() == state.game.finishers_needed() => {
            return String::new();
        }
        Some(Ending::Finished) => {
            "Game over: the others are trapped or out of turns, and take no place".into()
        }
    };
    let mut text = why + "\n";
    for (seat, square) in state.squares().enumerate() {
        text += &format!(
            "  {} is at position {square}\n",
            player_name(state.game, seat)
        );
    }
    text
}

/// The board in zig-zag, with each token as its seat's number. A large board shows only the rows
/// around the token whose turn it is.
pub fn board(play: &Play) -> String {
    const MOST_ROWS: u32 = 12;
    let game = play.game();
    let board = game.board();
    let tokens = play.squares();
    // A wider board would not fit a terminal.
    let columns = if board.columns() <= 12 {
        board.columns()
    } else {
        10
    };
    let rows = board.size.div_ceil(columns);
    let lowest = (play.state.square() / columns)
        .saturating_sub(MOST_ROWS / 3)
        .min(rows.saturating_sub(MOST_ROWS));

    let mut text = "\n".to_owned();
    for row in (lowest..rows.min(lowest + MOST_ROWS)).rev() {
        let squares = row * columns + 1..=(row + 1) * columns;
        let mut cells = Vec::from_iter(squares.map(|square| cell(game, &tokens, square)));
        if row % 2 == 1 {
            cells.reverse();
        }
        text += &(cells.join(" ") + "\n");
    }
    let mut key = Vec::new();
    for (seat, square) in tokens.iter().enumerate().take(12) {
        let name = player_name(game, seat);
        key.push(format!("●{} {name} on {square}", seat + 1));
    }
    text + &key.join("   ") + "\n"
}

/// A square's number and its mark, padded to the width of every other. `tokens` has each seat's
/// square.
fn cell(game: &Game, tokens: &[u32], square: u32) -> String {
    let size = game.board().size;
    let digits = size.to_string().len();
    // The top row may have room beyond the last square.
    let number = cell_if(square <= size, square.to_string());
    let number = styled(FAINT, &format!("{number:>digits$}"));
    let (style, mark) = mark(game, tokens, square);
    let gap = " ".repeat((digits.max(2) + 1).saturating_sub(mark.chars().count()));
    format!("{number}{}{gap}", styled(style, &mark))
}

/// What is on a square: a token, or else a jump, or else the goal or an instruction.
fn mark(game: &Game, tokens: &[u32], square: u32) -> (Style, String) {
    let bad = Tone::Jump(JumpKind::Snake).style();
    let good = Tone::Jump(JumpKind::Ladder).style();
    if let Some(seat) = tokens.iter().position(|&token| token == square) {
        let others = if tokens[seat + 1..].contains(&square) {
            "+"
        } else {
            ""
        };
        let style = player_style(game, seat).bold().invert();
        return (style, format!("●{}{others}", seat + 1));
    }
    if let Some(jump) = game.jump_from(square) {
        return match jump.kind() {
            JumpKind::Snake => (bad, format!("▼{}", jump.to)),
            JumpKind::Ladder if jump.optional => (good, format!("△{}", jump.to)),
            JumpKind::Ladder => (good, format!("▲{}", jump.to)),
        };
    }
    if game.board().rules.goal == Some(square) {
        return (good.bold(), "★".into());
    }
    let Some(special) = game.board().special_on(square) else {
        return (Style::new(), String::new());
    };
    if Question::on(special).is_some() {
        return (good, "?".into());
    }
    match special.shift {
        Some(Shift::By(squares @ 0..)) => (good, format!("+{squares}")),
        Some(Shift::By(squares)) => (bad, squares.to_string()),
        Some(Shift::Back) => (bad, "↩".into()),
        None if special.miss > 0 => (bad, format!("‖{}", special.miss)),
        None if special.again => (good, "↻".into()),
        None => (good, "?".into()),
    }
}
