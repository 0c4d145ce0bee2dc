//! The players' tokens, in their colours and on the board.

use super::story;
use crate::game::Ending;
use crate::game::{Game, JumpKind, Player};
use crate::report::palette;
use crate::report::table::Tone;
use crate::report::terminal::heading;
use crate::report::terminal::{FAINT, styled};
use crate::study::play::{Move, Order, Play};
use crate::text::count;
use crate::text::join;
use anstyle::Style;

fn player_style(player: &Player, seat: usize) -> Style {
    Tone::Rgb(palette::of_player(player, seat)).style()
}

/// A seat's name in its colour. Seats count from 0.
pub fn player_name(game: &Game, seat: usize) -> String {
    styled(
        player_style(&game.board().players[seat], seat),
        &story::name(game, seat),
    )
}

/// The heading of a game, and any rolls for the order. Without a seed, the rolls were given.
pub fn opening(game: &Game, seed: Option<u64>, order: Option<&Order>) -> String {
    let method = seed.map_or("given rolls".into(), |seed| format!("seed {seed}"));
    let mut text = heading(game.board(), &method) + "\n";
    let Some(order) = order else { return text };
    for (round, rolled) in order.rounds.iter().enumerate() {
        if round > 0 {
            text += &format!(
                "A tie between {}\n",
                join(
                    rolled.iter().map(|&(seat, _)| player_name(game, seat)),
                    " and "
                )
            );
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

/// The same as [`Play::tell`], with the names in colour.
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

/// The board in zig-zag, with each token as its seat's number. A large board shows the rows around
/// the one to play.
pub fn board(play: &Play) -> String {
    const MOST_ROWS: u32 = 12;
    let game = play.game();
    let state = &play.state;
    let board = game.board();
    let columns = if board.columns() <= 12 {
        board.columns()
    } else {
        10
    };
    let rows = board.size.div_ceil(columns);
    let digits = board.size.to_string().len();
    let lowest = (state.square() / columns)
        .saturating_sub(MOST_ROWS / 3)
        .min(rows.saturating_sub(MOST_ROWS));
    let cell = |square: u32| {
        let mut here = state
            .squares()
            .enumerate()
            .filter(|token| token.1 == square)
            .map(|(seat, _)| seat);
        let jump = game.jumps().iter().find(|jump| jump.from == square);
        let (style, mark) = match (here.next(), jump) {
            (Some(seat), _) => (
                player_style(&board.players[seat], seat).bold().invert(),
                format!("●{}{}", seat + 1, here.next().map_or("", |_| "+")),
            ),
            (None, Some(jump)) if jump.kind() == JumpKind::Snake => {
                (Tone::Jump(JumpKind::Snake).style(), format!("▼{}", jump.to))
            }
            (None, Some(jump)) => (
                Tone::Jump(JumpKind::Ladder).style(),
                format!("▲{}", jump.to),
            ),
            (None, None) => match board.special_on(square) {
                Some(special) if special.miss > 0 => (
                    Tone::Jump(JumpKind::Snake).style(),
                    format!("‖{}", special.miss),
                ),
                Some(special) => (
                    Tone::Jump(JumpKind::Ladder).style(),
                    if special.again { "↻" } else { "?" }.into(),
                ),
                None => (Style::new(), String::new()),
            },
        };
        let gap = " ".repeat((digits.max(2) + 1).saturating_sub(mark.chars().count()));
        let number = if square <= board.size {
            square.to_string()
        } else {
            String::new()
        };
        format!(
            "{}{}{gap}",
            styled(FAINT, &format!("{number:>digits$}")),
            styled(style, &mark)
        )
    };
    let line = |row: u32| {
        let squares = (0..columns).map(|column| {
            row * columns
                + 1
                + if row.is_multiple_of(2) {
                    column
                } else {
                    columns - 1 - column
                }
        });
        join(squares.map(cell), " ") + "\n"
    };
    let tokens = state
        .squares()
        .enumerate()
        .take(12)
        .map(|(seat, square)| format!("●{} {} on {square}", seat + 1, player_name(game, seat)));
    format!(
        "\n{}{}\n",
        (lowest..rows.min(lowest + MOST_ROWS))
            .rev()
            .map(line)
            .collect::<String>(),
        join(tokens, "   ")
    )
}
