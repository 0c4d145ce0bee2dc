//! Lists the rules that a variant of the hot loop is compiled to handle, as a set of bits.

use super::jumps::Jumps;
use super::lane_game::{AGAIN, HELD, LaneGame, Stops};
use super::vector::Vector;
use crate::game::{Overshoot, ThreeInARow};

/// A set of the constants below. It is an integer so that it can be a const generic parameter.
pub type Features = u16;

/// A roll can earn another by its value or by doubles.
pub const ROLL_AGAIN: Features = 1 << 0;
/// The loop tracks which tokens landed. A board with many jumps or with linked ones needs that, and
/// so do the features in [`NEED_LANDINGS`].
pub const LANDINGS: Features = 1 << 1;
/// A roll past the last square bounces or wins.
pub const PAST_THE_END: Features = 1 << 2;
/// Only some rolls let a token leave the start.
pub const ENTER_ON: Features = 1 << 3;
/// The game has a `max_turns`.
pub const CAP: Features = 1 << 4;
/// A token can be trapped.
pub const TRAPS: Features = 1 << 5;
/// The game goes on after the first finish.
pub const PLAYS_ON: Features = 1 << 6;
/// Taking a ladder, or ending a move on some square, earns another roll.
pub const LANDINGS_EARN: Features = 1 << 7;
/// Landing on a token sends it to the start.
pub const BUMP: Features = 1 << 8;
/// A token enters on a fixed square.
pub const ENTER_AT: Features = 1 << 9;
/// The third roll in a row that earns another sends the token back.
pub const THREE_IN_A_ROW: Features = 1 << 10;
/// There are traps elsewhere than just before the end.
pub const SCATTERED_TRAPS: Features = 1 << 11;
/// A roll can be 0.
pub const BLANKS: Features = 1 << 12;
/// Some jumps are taken only by chance, so each roll needs a second draw, its luck.
pub const LUCK: Features = 1 << 13;
/// The square where a move ends is looked up, since it may cost turns. Each token then has a second
/// byte, of the turns that it has to miss.
pub const MISSES: Features = 1 << 14;

pub const ALL: Features = (MISSES << 1) - 1;
/// Three uncommon rules that share their variants.
pub const RARE: Features = LANDINGS_EARN | THREE_IN_A_ROW | SCATTERED_TRAPS;
/// What the boards made for a class have.
pub const CLASSROOM: Features = BLANKS | LUCK | MISSES;

/// The ways in which a game can end other than by the first finish.
pub const OTHER_ENDS: Features = CAP | TRAPS | PLAYS_ON;
const NEED_LANDINGS: Features = ENTER_ON | ENTER_AT | RARE | LUCK | MISSES;

/// Whether a variant with these features can be compiled to play correctly.
pub const fn is_consistent(features: Features) -> bool {
    features & NEED_LANDINGS == 0 || features & LANDINGS != 0
}

/// Whether a variant with these features plays a game that has the `needed` ones.
pub fn serves(features: Features, needed: Features) -> bool {
    // Without `LANDINGS`, a variant applies these two rules without asking if the game has them.
    let always_applied = if features & LANDINGS == 0 {
        features & (BUMP | PAST_THE_END)
    } else {
        0
    };
    needed & !features == 0 && always_applied & !needed == 0
}

/// The features that a game needs.
pub fn needed_by<V: Vector>(game: &LaneGame) -> Features {
    let needs_landings =
        game.rests_on_jumps || game.bounces_off_the_board || V::Jumps::is_large(game);

    let needs = [
        (ROLL_AGAIN, game.flags & AGAIN != 0),
        (LANDINGS, needs_landings),
        (PAST_THE_END, game.overshoot != Overshoot::Stay),
        (ENTER_ON, game.flags & HELD != 0),
        (ENTER_AT, game.entering_step.is_some()),
        (CAP, game.cap.is_some()),
        (TRAPS, game.has_traps()),
        (PLAYS_ON, game.plays_on()),
        (LANDINGS_EARN, game.landings_that_earn.is_some()),
        (THREE_IN_A_ROW, game.three_in_a_row != ThreeInARow::Allow),
        (SCATTERED_TRAPS, matches!(game.stops, Stops::Scattered(_))),
        (BLANKS, game.blank.is_some()),
        (LUCK, game.luck.is_some()),
        (MISSES, game.square_effects.is_some()),
        (BUMP, game.bump),
    ];
    let mut features = 0;
    for (feature, is_needed) in needs {
        if is_needed {
            features |= feature;
        }
    }
    features
}
