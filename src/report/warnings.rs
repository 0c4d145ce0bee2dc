//! Describes what is odd about a board that can still be played.

use super::palette;
use crate::game::{Again, Game, Jump, Special};
use crate::input::Draft;
use crate::text::{first_few, mentions, percent, shorten};
use std::collections::BTreeSet;

/// The warnings about a draft's game. `stuck_share` is from
/// [`lone_stuck_share`](crate::front_end::lone_stuck_share), and is asked only if there are
/// traps.
pub fn warnings(
    draft: &Draft,
    game: &Game,
    stuck_share: impl FnOnce() -> Option<f64>,
) -> Vec<String> {
    let mut all = vec![
        repeated(draft),
        linked(draft, game),
        unknown_colours(game),
        idle_labels(game),
        idle_rules(game),
    ];
    match game.trapped_start() {
        Some(problem) => all.push(Some(problem.cause)),
        None => all.extend([traps(game, stuck_share), never_hit(game), never_met(game)]),
    }
    all.into_iter().flatten().collect()
}

fn arrow(jump: &Jump) -> String {
    format!("{} → {}", jump.from, jump.to)
}

fn repeated(draft: &Draft) -> Option<String> {
    let repeats = draft.repeated_jumps();
    let pairs = first_few(repeats.iter().map(|(from, to)| format!("{from} → {to}")))?;
    Some(format!("listed twice, and counted once: {pairs}"))
}

fn linked(draft: &Draft, game: &Game) -> Option<String> {
    if draft.gives("chain") {
        return None;
    }
    let ends_on_a_start = |jump: &&Jump| game.jump_from(jump.to).is_some();
    let pairs = first_few(game.jumps().iter().filter(ends_on_a_start).map(arrow))?;
    Some(format!(
        "a jump ends on another's start ({pairs}), and the token stops there; set chain \
         to true or false to say which you mean"
    ))
}

fn unknown_colours(game: &Game) -> Option<String> {
    let players = &game.board().players;
    let colours = players.iter().filter_map(|player| player.colour.as_deref());
    let unknown = first_few(colours.filter(|colour| palette::parse(colour).is_none()))?;
    Some(format!(
        "unknown colour {unknown}; write one like #d33 or red"
    ))
}

/// Special squares whose words promise what they do not do.
fn idle_labels(game: &Game) -> Option<String> {
    let specials = &game.board().special;
    let idle = specials.iter().filter(|special| !special.has_effect());
    let promises = first_few(idle.filter_map(broken_promise))?;
    Some(format!("a label alone does nothing: {promises}"))
}

fn broken_promise(special: &Special) -> Option<String> {
    let label = special.label.as_deref()?;
    // The label is matched without its spaces, so "ago" finds "miss a go".
    let costs_a_turn = mentions(label, &["miss", "skip", "lose", "sitout"])
        && mentions(label, &["turn", "ago", "yourgo", "round"]);
    let earns_a_roll = mentions(
        label,
        &[
            "rollagain",
            "throwagain",
            "goagain",
            "playagain",
            "extraturn",
            "extraroll",
            "anotherturn",
            "anothergo",
            "anotherroll",
        ],
    );
    let moves = mentions(label, &["goback", "moveback", "goforward", "moveforward"])
        && label.contains(|c: char| c.is_ascii_digit());
    let key = if costs_a_turn {
        "miss = 1"
    } else if earns_a_roll {
        "again = true"
    } else if moves {
        "move"
    } else {
        return None;
    };
    Some(format!(
        "square {} says \"{}\" but has no {key}",
        special.at,
        shorten(label, 40)
    ))
}

fn idle_rules(game: &Game) -> Option<String> {
    let board = game.board();
    let is_never_rolled = |value: u32| game.rolls().iter().all(|(roll, _)| roll.value != value);
    let mut idle = Vec::new();
    for &again in &board.rules.again_on {
        let is_idle = match again {
            Again::Value(value) => is_never_rolled(value),
            Again::Doubles => board.dice.thrown() == 1,
            Again::Ladder => false,
        };
        if is_idle {
            idle.push(format!("again_on {again}"));
        }
    }
    for &value in &board.rules.enter_on {
        if is_never_rolled(value) {
            idle.push(format!("enter_on {value}"));
        }
    }
    Some(format!("these dice never give {}", first_few(idle)?))
}

fn traps(game: &Game, stuck_share: impl FnOnce() -> Option<f64>) -> Option<String> {
    let squares = first_few(game.reachable_traps())?;
    let share = stuck_share().map_or(String::new(), |share| {
        format!(", and {} of a lone token's games stick", percent(share))
    });
    Some(format!(
        "a token can land in a trap ({squares}), from which it can never finish{share}"
    ))
}

/// In a game that is under way, the squares that every token has passed are no surprise.
fn is_behind_the_tokens(game: &Game, square: u32) -> bool {
    let board = game.board();
    board.has_head_starts() && board.openings().all(|opening| square <= opening)
}

/// What cannot happen under best play may still happen at the table.
fn under_best_play(game: &Game) -> &'static str {
    if game.board().has_choices() {
        "under best play, "
    } else {
        ""
    }
}

fn never_hit(game: &Game) -> Option<String> {
    // A ladder that is declined is no mistake in the board, and the summary names it.
    let declined: BTreeSet<u32> = game.ladders_declined().map(|jump| jump.from).collect();
    let jumps = game
        .jumps_never_hit()
        .filter(|jump| !declined.contains(&jump.from) && !is_behind_the_tokens(game, jump.from));
    let pairs = first_few(jumps.map(arrow))?;
    Some(format!(
        "{}can never be hit: {pairs}",
        under_best_play(game)
    ))
}

fn never_met(game: &Game) -> Option<String> {
    let squares = game.specials_never_met().map(|special| special.at);
    let squares = first_few(squares.filter(|&square| !is_behind_the_tokens(game, square)))?;
    Some(format!(
        "{}no move can end on these special squares, so they do nothing: {squares}",
        under_best_play(game)
    ))
}
