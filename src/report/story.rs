//! One game in words, move by move. `name` gives a seat's name, from 0, as it is to be shown.

use super::words;
use crate::game::{Ending, Game, JumpKind};
use crate::study::play::{Move, MoveKind, Play};
use crate::text::{count, join, plain, shorten};

pub type Name<'n> = &'n dyn Fn(usize) -> String;

impl Play<'_> {
    /// The latest move in lines of plain text, as the command tells it.
    pub fn tell(&self, latest: &Move) -> String {
        tell(self, latest, &|seat| name(self.state.game, seat))
    }
}

pub fn name(game: &Game, seat: usize) -> String {
    plain(&shorten(&game.board().players[seat].name, 40))
}

pub fn tell(play: &Play, latest: &Move, name: Name) -> String {
    let game = play.state.game;
    let who = name(latest.seat - 1);
    let &Move { from, to, .. } = latest;
    let roll = latest.roll.unwrap_or(0);
    let mut lines = Vec::new();
    let jump_on = |square: u32| {
        game.jumps()
            .binary_search_by_key(&square, |jump| jump.from)
            .ok()
            .map(|at| &game.jumps()[at])
    };
    let label = |label: &String| plain(&shorten(label, 120));
    for jump in latest.jumps.iter().filter_map(|&(from, _)| jump_on(from)) {
        let opening = if jump.kind() == JumpKind::Snake {
            "Ouch!! Snake Bite"
        } else {
            "Hooray!! Ladder"
        };
        lines.push(format!(
            "{opening} at position {}, moving to position {}",
            jump.from, jump.to
        ));
        let labels = join(jump.label.iter().chain(&jump.to_label).map(label), " → ");
        if !labels.is_empty() {
            lines.push(format!("  ({labels})"));
        }
    }
    let forfeit =
        |what| format!("Three in a row! {who} rolled {roll}: {what}, from position {from} to {to}");
    lines.push(match latest.kind {
        MoveKind::Cancelled => forfeit("the turn is cancelled"),
        MoveKind::Restarted => forfeit("back to the start"),
        MoveKind::Missed => format!("Missed turn: {who} waits at position {from}"),
        MoveKind::Stayed => {
            format!("Dice Outcome: {roll} | {who} didn't move, still at position {from}")
        }
        MoveKind::Moved => {
            format!("Dice Outcome: {roll} | {who} moved from position {from} to {to}")
        }
    });
    if latest.kind == MoveKind::Moved {
        let not_taken = jump_on(to).filter(|_| latest.jumps.is_empty() || game.board().rules.chain);
        lines.extend(not_taken.map(|jump| {
            format!(
                "By chance, {who} does not take the {} to position {}",
                jump.kind(),
                jump.to
            )
        }));
        let special = game.board().special_on(to).into_iter();
        let says = join(
            special.flat_map(|special| {
                special
                    .label
                    .iter()
                    .map(label)
                    .chain(words::effect(special))
            }),
            " / ",
        );
        if !says.is_empty() {
            lines.push(format!("Square {to} says: {says}"));
        }
    }
    let start = game.board().rules.start;
    lines.extend(latest.bumped.map(|other| {
        format!(
            "Bump! {who} sends {} back to position {start}",
            name(other - 1)
        )
    }));
    if !latest.again && game.is_trap(to) {
        lines.push(format!(
            "Trapped: {who} can never finish from position {to}, and stops rolling"
        ));
    }
    // A finish may also leave one player, who takes the last place.
    let new_places = play
        .state
        .places()
        .enumerate()
        .skip_while(|&(_, seat)| seat != latest.seat - 1);
    lines.extend(
        new_places
            .filter(|_| to == game.board().size)
            .map(|(place, seat)| match place {
                0 => format!("{} has Won", name(seat)),
                _ => format!("Place {} goes to {}", place + 1, name(seat)),
            }),
    );
    lines.into_iter().map(|line| line + "\n").collect()
}

/// How the game stands, unless everyone's fate has been told already.
pub fn closing(play: &Play, stopped: &str, name: Name) -> String {
    let state = &play.state;
    let why = match state.ending {
        None => stopped.to_owned(),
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
    let standing = state
        .squares()
        .enumerate()
        .map(|(seat, square)| format!("  {} is at position {square}\n", name(seat)));
    format!("{why}\n{}", standing.collect::<String>())
}

pub fn order(rounds: &[Vec<(usize, u32)>], first: Option<usize>, name: Name) -> String {
    let mut text = String::new();
    for (index, rolled) in rounds.iter().enumerate() {
        if index > 0 {
            text.push_str(&format!(
                "A tie between {}\n",
                join(rolled.iter().map(|it| name(it.0)), " and ")
            ));
        }
        text.extend(
            rolled
                .iter()
                .map(|&(seat, value)| format!("For the order, {} rolls {value}\n", name(seat))),
        );
    }
    text + &first.map_or(String::new(), |seat| {
        format!("First to play: {}\n\n", name(seat))
    })
}
