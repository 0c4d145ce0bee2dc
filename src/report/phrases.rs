//! Words for a board and for its figures, which every report shares.

#[cfg(feature = "report")]
pub(super) use super::amounts::*;
use crate::figures::Figures;
use crate::game::{Board, Chance, JumpKind, RULES, Special};
use crate::text::{count, join, percent, shorten};

/// The players, dice and rules.
pub fn rules(board: &Board) -> String {
    let table = [
        count(board.players.len() as u64, "player"),
        shorten(&board.dice.to_string(), 80),
    ];
    let at = board.has_head_starts().then(|| {
        format!(
            "beginning on {}",
            shorten(&join(board.openings(), " and "), 60)
        )
    });
    join(
        table
            .into_iter()
            .chain(at)
            .chain(RULES.iter().filter_map(|rule| (rule.phrase)(&board.rules))),
        ", ",
    )
}

/// The numbers of squares, snakes and ladders.
pub fn layout(board: &Board) -> String {
    let counts = [
        (board.size as usize, "square"),
        (board.snakes.len(), "snake"),
        (board.ladders.len(), "ladder"),
    ];
    let uncertain = board
        .jumps()
        .filter(|jump| jump.chance != Chance::CERTAIN)
        .count() as u64;
    let more = [
        (uncertain > 0).then(|| format!("{} taken by chance", count(uncertain, "jump"))),
        (!board.special.is_empty()).then(|| count(board.special.len() as u64, "special square")),
    ];
    join(
        counts
            .map(|(number, noun)| count(number as u64, noun))
            .into_iter()
            .chain(more.into_iter().flatten()),
        ", ",
    )
}

/// What a special square does, as it is printed on the board.
pub(crate) fn effect(special: &Special) -> Option<String> {
    match special.miss {
        0 => special.again.then(|| "Roll again".into()),
        1 => Some("Miss a turn".into()),
        turns => Some(format!("Miss {turns} turns")),
    }
}

/// Such as `snake 87 → 24`.
pub fn jump(kind: JumpKind, from: u32, to: u32) -> String {
    format!("{kind} {from} → {to}")
}

/// What became of the games that nobody won, if there were any.
pub fn unfinished(figures: &Figures) -> Option<String> {
    let ways = [
        (figures.outcomes.stuck, "stick on a trap"),
        (figures.outcomes.capped, "reach the cap on turns"),
    ];
    let ways: Vec<_> = ways
        .iter()
        .filter(|(share, _)| *share > 0.0)
        .map(|(share, way)| format!("{} {way}", percent(*share)))
        .collect();
    let rest = match figures.turns.mean {
        Some(_) => format!(
            "Turns and length are over the {} that finish.",
            percent(figures.outcomes.finished)
        ),
        None => "No game finishes, so there are no figures of turns or length.".into(),
    };
    (!ways.is_empty()).then(|| format!("Of all games, {}. {rest}", ways.join(", and ")))
}

/// The warning for [`Figures::too_few_games`].
pub const TOO_FEW_GAMES: &str = "a few games on this board are far longer than the rest,  and the \
    sample is too small to \
    have its share of them, so the mean may be well outside its interval";
