//! The players' tokens, in their colours and on the board.

use super::style::{FAINT, styled};
use crate::game::{Game, GameState, JumpKind, Player};
use crate::report::table::Tone;
use crate::report::{palette, story};
use crate::text::join;
use anstyle::Style;

fn player_style(player: &Player, seat: usize) -> Style {
    Tone::Rgb(palette::of_player(player, seat)).style()
}

pub fn name(game: &Game, seat: usize) -> String {
    styled(
        player_style(&game.board().players[seat], seat),
        &story::name(game, seat),
    )
}

/// The board in zig-zag, with each token as its seat's number. A large board shows the rows around
/// the one to play.
pub fn board(game: &Game, state: &GameState) -> String {
    const MOST_ROWS: u32 = 12;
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
        .map(|(seat, square)| format!("●{} {} on {square}", seat + 1, name(game, seat)));
    format!(
        "\n{}{}\n",
        (lowest..rows.min(lowest + MOST_ROWS))
            .rev()
            .map(line)
            .collect::<String>(),
        join(tokens, "   ")
    )
}
