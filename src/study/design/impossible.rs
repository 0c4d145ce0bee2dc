//! Refuses a design that no search could find or judge, before it begins.

use super::bounds;
use super::spec::{DesignSpec, Targets};
use crate::error::{Error, ErrorKind, Result};
use crate::exact::{self, Budget};
use crate::figures::Span;
use crate::game::{Board, Chance, Game, Shift, ThreeInARow};
use crate::monitor::Monitor;
use crate::text::count;

pub fn refuse(spec: &DesignSpec, monitor: &Monitor) -> Result<()> {
    let game = Game::allowing_trapped_start(spec.board.clone())?;
    refuse_bad_numbers(spec)?;
    refuse_bad_choices(spec)?;
    let size = spec.board.size;
    let jumps = u64::from(spec.snakes) + u64::from(spec.ladders) + game.jumps().len() as u64;
    if jumps * if spec.any_layout { 1 } else { 2 } >= u64::from(size) {
        let cause = format!("there is no room for {jumps} jumps on {size} squares");
        return Err(Error::refused(cause, "ask for fewer, or a larger `size`"));
    }
    bounds::refuse_the_impossible(&spec.bounds, &game)?;
    refuse_the_unsolvable(&spec.targets, &game, monitor)?;
    let fewest = fewest_turns(spec, &game);
    let cause = mean_out_of_reach(&spec.targets, &game, fewest)
        .or_else(|| length_out_of_reach(&spec.targets, &game, fewest));
    match cause {
        Some(cause) => Err(Error::refused(
            cause,
            "change the target, the size or the jumps",
        )),
        None => Ok(()),
    }
}

fn refuse_bad_numbers(spec: &DesignSpec) -> Result<()> {
    let targets = &spec.targets;
    for span in targets.within.into_iter().chain(targets.length) {
        span.check(&spec.board)?;
    }
    let mut numbers = targets.mean.into_iter().chain([targets.tolerance]);
    if numbers.all(|number| number > 0.0 && number.is_finite()) {
        return Ok(());
    }
    Err(Error::refused(
        "the mean or the tolerance is not above 0",
        "give a `mean` and `tolerance` that are",
    ))
}

/// No board with such ladders could be played.
fn refuse_bad_choices(spec: &DesignSpec) -> Result<()> {
    let rules = &spec.board.rules;
    let other = if !spec.optional_ladders || spec.ladders == 0 {
        return Ok(());
    } else if spec.ladder_chance != Chance::CERTAIN {
        "ladder_chance"
    } else if rules.chain {
        "chain"
    } else if rules.three_in_a_row != ThreeInARow::Allow {
        "three_in_a_row"
    } else {
        return Ok(());
    };
    Err(Error::refused(
        format!("optional ladders cannot be played with {other}"),
        format!("leave out `optional_ladders` or `{other}`"),
    ))
}

fn refuse_the_unsolvable(targets: &Targets, game: &Game, monitor: &Monitor) -> Result<()> {
    let is_in_turns = |span| matches!(span, Some(Span::Turns(_)));
    if game.finishers_needed() > 1 && (is_in_turns(targets.within) || is_in_turns(targets.length)) {
        return Err(Error::refused(
            "the turns of a game played until one is left have no exact solution to design by",
            "give a time such as 15m, with `seconds_per_turn`",
        ));
    }
    if let Some(rule) = game.board().rules.meetings().next()
        && game.tokens_meet()
        && game.trapped_start().is_none()
        && exact::mean_with(game, &mut Budget::modest(monitor)).is_err()
    {
        monitor.check()?;
        return Err(ErrorKind::TooLarge.because(
            format!("with {rule}, this game takes too long to solve for a search"),
            format!("design without `{rule}`, then check the board with `Simulation`"),
        ));
    }
    Ok(())
}

/// No layout can be won in fewer turns than this.
fn fewest_turns(spec: &DesignSpec, game: &Game) -> u64 {
    let board = &spec.board;
    let rules = &board.rules;
    if !rules.again_on.is_empty() || game.table().has_extra_rolls() {
        return 1;
    }
    let furthest = board
        .openings()
        .chain(rules.enter_at)
        .fold(rules.start, u32::max);
    let stride = game.highest_roll() + longest_move_forward(board);
    let on_foot = u64::from(board.goal().saturating_sub(furthest).div_ceil(stride)).max(1);
    if !board.ladders.is_empty() {
        1
    } else if spec.ladders == 0 {
        on_foot
    } else if spec.any_layout {
        1
    } else {
        // A tidy layout has no new ladder to the goal, or to a square that moves a token.
        on_foot.min(2)
    }
}

/// The most squares that a special square adds to a roll.
fn longest_move_forward(board: &Board) -> u32 {
    let mut longest = 0;
    for special in &board.special {
        for shift in [special.shift, special.otherwise.shift] {
            if let Some(Shift::By(squares)) = shift {
                longest = longest.max(squares);
            }
        }
    }
    longest as u32
}

fn mean_out_of_reach(targets: &Targets, game: &Game, fewest: u64) -> Option<String> {
    let mean = targets.mean?;
    if mean + targets.tolerance < fewest as f64 {
        return Some(format!(
            "no game here can be won in fewer than {fewest} turns, so the mean cannot be {mean}"
        ));
    }
    let cap = game.board().rules.max_turns?;
    if mean - targets.tolerance > cap as f64 {
        return Some(format!(
            "games are capped at {cap} turns, so the mean cannot be {mean}"
        ));
    }
    None
}

fn length_out_of_reach(targets: &Targets, game: &Game, fewest: u64) -> Option<String> {
    let seats = game.seats() as u64;
    let shortest = fewest.saturating_sub(1) * seats + 1;
    // A time that is no fixed number of turns is left to the search.
    let within = targets.within.and_then(|span| span.turns_in(game));
    let length = targets.length.and_then(|span| span.turns_in(game));
    // A time is rounded down to whole turns, so it may be up to one turn longer.
    let is_too_short =
        |turns: u64| (turns as f64 + 1.0) * (1.0 + Targets::LENGTH_TOLERANCE) <= shortest as f64;
    if within.is_some_and(|turns| turns < shortest) || length.is_some_and(is_too_short) {
        return Some(format!(
            "no game here can be over in fewer than {shortest} turns of all players together"
        ));
    }
    let longest = game.board().rules.max_turns?.saturating_mul(seats);
    if length? as f64 * (1.0 - Targets::LENGTH_TOLERANCE) > longest as f64 {
        return Some(format!(
            "games are capped at {} of all players together, so they cannot last {}",
            count(longest, "turn"),
            targets.length?
        ));
    }
    None
}
