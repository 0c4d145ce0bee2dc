//! Supplies words for a board and for its figures, which every report shares.

#[cfg(feature = "report")]
pub(super) use super::amounts::*;
use super::instructions::Question;
use crate::figures::{Figures, Outcomes};
use crate::game::{Board, Chance, Game, JumpKind, RULES, Special};
use crate::text::{commas, count, join, percent, shorten};

/// The players, dice and rules.
pub fn rules(board: &Board) -> String {
    let mut parts = vec![
        count(board.players.len() as u64, "player"),
        shorten(&board.dice.to_string(), 80),
    ];
    if board.has_head_starts() {
        let squares = shorten(&join(board.openings(), " and "), 60);
        parts.push(format!("beginning on {squares}"));
    }
    parts.extend(RULES.iter().filter_map(|rule| (rule.phrase)(&board.rules)));
    parts.join(", ")
}

/// The numbers of squares, snakes and ladders.
pub fn layout(board: &Board) -> String {
    let mut parts = vec![
        count(board.size.into(), "square"),
        count(board.snakes.len() as u64, "snake"),
        count(board.ladders.len() as u64, "ladder"),
    ];
    let uncertain = board.jumps().filter(|jump| jump.chance != Chance::CERTAIN);
    let uncertain = uncertain.count() as u64;
    if uncertain > 0 {
        parts.push(format!("{} taken by chance", count(uncertain, "jump")));
    }
    let optional = board.ladders.iter().filter(|jump| jump.optional).count();
    if optional > 0 {
        parts.push(format!(
            "{} to climb by choice",
            count(optional as u64, "ladder")
        ));
    }
    if !board.special.is_empty() {
        parts.push(special_squares(&board.special));
    }
    parts.join(", ")
}

/// Such as `4 special squares (3 with a question, 1 with a move)`.
fn special_squares(squares: &[Special]) -> String {
    let mut questions = 0;
    let mut moves = 0;
    for special in squares {
        if Question::on(special).is_some() {
            questions += 1;
        } else if special.shift.is_some() {
            moves += 1;
        }
    }
    let mut kinds = Vec::new();
    for (number, kind) in [(questions, "question"), (moves, "move")] {
        if number > 0 {
            kinds.push(format!("{} with a {kind}", commas(number)));
        }
    }
    let all = count(squares.len() as u64, "special square");
    if kinds.is_empty() {
        return all;
    }
    format!("{all} ({})", kinds.join(", "))
}

pub(crate) const BEST_PLAY: &str =
    "Best play is assumed: each choice leaves a lone token the fewest turns on average.";

/// Sentences on what is assumed of the players' choices, if they have any.
pub fn best_play(game: &Game) -> Vec<String> {
    if !game.board().has_choices() {
        return Vec::new();
    }
    let mut sentences = vec![BEST_PLAY.into()];
    sentences.extend(ladders_declined(game).map(|ladders| format!("It {ladders}.")));
    sentences
}

/// Such as `declines the ladder 21 → 40`. `None` if no ladder is optional.
pub(crate) fn ladders_declined(game: &Game) -> Option<String> {
    game.jumps().iter().find(|jump| jump.optional)?;
    let pairs: Vec<String> = game
        .ladders_declined()
        .map(|ladder| format!("{} → {}", ladder.from, ladder.to))
        .collect();
    Some(match &pairs[..] {
        [] => "declines no ladder".into(),
        [pair] => format!("declines the ladder {pair}"),
        _ => format!("declines the ladders {}", pairs.join(", ")),
    })
}

/// Such as `snake 87 → 24`.
pub fn jump(kind: JumpKind, from: u32, to: u32) -> String {
    format!("{kind} {from} → {to}")
}

/// What became of the games that nobody won, if there were any.
pub fn unfinished(figures: &Figures) -> Option<String> {
    if figures.turns.mean.is_some() {
        return unfinished_games(figures.outcomes);
    }
    Some(format!(
        "Of all games, {}. No game finishes, so there are no figures of turns or length.",
        ways_to_fail(figures.outcomes)?
    ))
}

/// What became of the games that nobody won, where some other games were won.
pub(crate) fn unfinished_games(outcomes: Outcomes) -> Option<String> {
    Some(format!(
        "Of all games, {}. Turns and length are over the {} that finish.",
        ways_to_fail(outcomes)?,
        percent(outcomes.finished)
    ))
}

/// Such as `36.00% stick on a trap`. `None` if every game finishes.
pub(crate) fn ways_to_fail(outcomes: Outcomes) -> Option<String> {
    let mut ways = Vec::new();
    if outcomes.stuck > 0.0 {
        ways.push(format!("{} stick on a trap", percent(outcomes.stuck)));
    }
    if outcomes.capped > 0.0 {
        ways.push(format!(
            "{} reach the cap on turns",
            percent(outcomes.capped)
        ));
    }
    if ways.is_empty() {
        return None;
    }
    Some(ways.join(", and "))
}

/// Adds the words on unfinished games to an answer: first if those games are many, and otherwise
/// last.
#[cfg(feature = "report")]
pub(crate) fn add_unfinished(answer: &mut Vec<String>, outcomes: Outcomes, words: Option<String>) {
    let Some(words) = words else { return };
    if outcomes.many_are_unfinished() {
        answer.insert(0, words);
    } else {
        answer.push(words);
    }
}

/// The warning for [`Figures::too_few_games`].
pub const TOO_FEW_GAMES: &str = "a few games on this board are far longer than the rest, and the \
    sample is too small to have its share of them, so the mean may be well outside its interval";
