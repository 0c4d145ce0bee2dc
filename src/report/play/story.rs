//! Tells one game in words, move by move. `name` gives a seat's name, from 0, as it is to be shown.

use crate::game::{Game, JumpKind};
use crate::report::phrases;
use crate::study::play::{Move, MoveKind, Play};
use crate::text::{join, plain, shorten};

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
    let game = play.game();
    let who = name(latest.seat - 1);
    let &Move { from, to, .. } = latest;
    let roll = latest.roll.unwrap_or(0);
    let mut lines = jump_lines(game, latest);

    let forfeit =
        |what| format!("Three in a row! {who} rolled {roll}: {what}, from position {from} to {to}");
    lines.push(match latest.kind {
        MoveKind::Cancelled => forfeit("the turn is cancelled"),
        MoveKind::Restarted => forfeit("back to the start"),
        MoveKind::Missed => format!("Missed turn: {who} waits at position {from}"),
        MoveKind::Stayed | MoveKind::Returned | MoveKind::Blocked => {
            format!("Dice Outcome: {roll} | {who} didn't move, still at position {from}")
        }
        MoveKind::Moved => {
            format!("Dice Outcome: {roll} | {who} moved from position {from} to {to}")
        }
    });
    if latest.kind == MoveKind::Moved {
        lines.extend(landing_lines(game, latest, &who));
    }
    if let Some(other) = latest.bumped {
        lines.push(format!(
            "Bump! {who} sends {} back to position {}",
            name(other - 1),
            game.board().rules.start
        ));
    }
    if !latest.again && game.is_trap(to) {
        lines.push(format!(
            "Trapped: {who} can never finish from position {to}, and stops rolling"
        ));
    }
    if to == game.board().size {
        // A finish may also leave one player, who takes the last place.
        let places = (1..).zip(play.state.places());
        for (place, seat) in places.skip_while(|&(_, seat)| seat != latest.seat - 1) {
            lines.push(if place == 1 {
                format!("{} has Won", name(seat))
            } else {
                format!("Place {place} goes to {}", name(seat))
            });
        }
    }
    join(lines, "\n") + "\n"
}

fn label(text: &str) -> String {
    plain(&shorten(text, 120))
}

fn jump_lines(game: &Game, latest: &Move) -> Vec<String> {
    let mut lines = Vec::new();
    let starts = latest.jumps.iter().map(|&(from, _)| from);
    for jump in starts.filter_map(|from| game.jump_from(from)) {
        let opening = match jump.kind() {
            JumpKind::Snake => "Ouch!! Snake Bite",
            JumpKind::Ladder => "Hooray!! Ladder",
        };
        lines.push(format!(
            "{opening} at position {}, moving to position {}",
            jump.from, jump.to
        ));
        let texts = jump.label.iter().chain(&jump.to_label);
        let labels = join(texts.map(|text| label(text)), " → ");
        if !labels.is_empty() {
            lines.push(format!("  ({labels})"));
        }
    }
    lines
}

/// What there is to say of the square where a move ended.
fn landing_lines(game: &Game, latest: &Move, who: &str) -> Vec<String> {
    let mut lines = Vec::new();
    let could_have_jumped = latest.jumps.is_empty() || game.board().rules.chain;
    if could_have_jumped && let Some(jump) = game.jump_from(latest.to) {
        lines.push(format!(
            "By chance, {who} does not take the {} to position {}",
            jump.kind(),
            jump.to
        ));
    }
    if let Some(special) = game.board().special_on(latest.to) {
        let own_words = special.label.as_deref().map(label);
        let says = join(own_words.into_iter().chain(phrases::effect(special)), " / ");
        if !says.is_empty() {
            lines.push(format!("Square {} says: {says}", latest.to));
        }
    }
    lines
}
