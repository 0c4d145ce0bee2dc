//! What is odd about a board that can still be played.

use super::console::Console;
use crate::exact;
use crate::game::{Again, Game, Jump};
use crate::input::Draft;
use crate::report::palette;
use crate::text::{join, percent};
use std::fmt::Display;

pub fn show(draft: &Draft, game: &Game, console: &Console) {
    let warnings = [
        repeated(draft),
        linked(draft, game),
        unknown_colours(game),
        idle_rules(game),
        traps(game),
        never_hit(game),
        never_met(game),
    ];
    warnings.into_iter().flatten().for_each(|warning| console.warn(&format!("{}: {warning}", draft.source)));
}

/// The first few items, or `None` if there are none.
pub fn list(items: impl Iterator<Item = impl Display>) -> Option<String> {
    let items: Vec<_> = items.collect();
    let more = if items.len() > 8 { format!(" and {} more", items.len() - 8) } else { String::new() };
    (!items.is_empty()).then(|| join(items.iter().take(8), ", ") + &more)
}

fn arrow(jump: &Jump) -> String {
    format!("{} → {}", jump.from, jump.to)
}

fn repeated(draft: &Draft) -> Option<String> {
    let pairs = list(draft.repeated.iter().map(|&(from, to)| arrow(&Jump::new(from, to))))?;
    Some(format!("listed twice, and counted once: {pairs}"))
}

fn linked(draft: &Draft, game: &Game) -> Option<String> {
    let ends_on_a_start = |jump: &&Jump| game.jumps().binary_search_by_key(&jump.to, |other| other.from).is_ok();
    let pairs = list(game.jumps().iter().filter(ends_on_a_start).map(arrow)).filter(|_| !draft.gives("chain"))?;
    Some(format!(
        "a jump ends on another's start ({pairs}), and the token stops there; \
         set chain to true or false to say which you mean"
    ))
}

fn unknown_colours(game: &Game) -> Option<String> {
    let colours = game.board().players.iter().filter_map(|player| player.colour.as_deref());
    let unknown = list(colours.filter(|colour| palette::parse(colour).is_none()))?;
    Some(format!("unknown colour {unknown}; write one like #d33 or red"))
}

fn idle_rules(game: &Game) -> Option<String> {
    let board = game.board();
    let never_rolled = |value: u32| game.rolls().iter().all(|(roll, _)| roll.value != value);
    let again = board.rules.again_on.iter().filter(|again| match again {
        Again::Value(value) => never_rolled(*value),
        Again::Doubles => board.dice.thrown() == 1,
        Again::Ladder => false,
    });
    let enter = board.rules.enter_on.iter().filter(|&&value| never_rolled(value));
    let idle = again.map(|again| format!("again_on {again}")).chain(enter.map(|value| format!("enter_on {value}")));
    Some(format!("these dice never give {}", list(idle)?))
}

fn traps(game: &Game) -> Option<String> {
    if let Some(problem) = game.trapped_start() {
        return Some(problem.cause);
    }
    let squares = list(game.reachable_traps())?;
    let share = exact::lone_stuck_share(game)
        .map_or(String::new(), |share| format!(", and {} of a lone token's games stick", percent(share)));
    Some(format!("a token can land in a trap ({squares}), from which it can never finish{share}"))
}

fn never_hit(game: &Game) -> Option<String> {
    let pairs = list(game.jumps_never_hit().map(arrow)).filter(|_| game.trapped_start().is_none())?;
    Some(format!("can never be hit: {pairs}"))
}

fn never_met(game: &Game) -> Option<String> {
    let squares =
        list(game.specials_never_met().map(|special| special.at)).filter(|_| game.trapped_start().is_none())?;
    Some(format!("no move can end on these special squares, so they do nothing: {squares}"))
}
