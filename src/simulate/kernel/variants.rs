//! The variants of the queues' hot loop, and which of them plays a game.
//!
//! The loop is compiled once for each set of features and number of seats listed here, so that a
//! game pays only for the rules that it has. Every variant gives the same counts. Each costs build
//! time for each kernel, so only the common games have one to themselves.

use super::features::*;
use super::queues::Queues;
use super::rolls::Draws;
use super::vector::{Vector, phase};

/// In place of a number of seats: the variant reads the number at run time.
pub const ANY: usize = 0;

/// One compiled copy of the hot loop.
pub struct Variant<V: Vector> {
    pub features: Features,
    seats: usize,
    pub play_block: fn(&mut Queues<V>, &Draws, &mut V::Jumps),
}

macro_rules! variants {
    ($($features:expr => $($seats:expr),+;)+) => {
        &[$($(Variant::new::<{ $seats }, { $features }>(),)+)+]
    };
}

impl<V: Vector> Variant<V> {
    /// The fastest come first, and the last plays any game.
    const LIST: &[Self] = if V::IS_PORTABLE {
        // The portable kernel spends most of its time on look-ups, so variants gain least there.
        variants! {
            0 => 1, 2, 4, 6, ANY;
            ROLL_AGAIN => 1, 6, ANY;
            CAP => 1;
            TRAPS => 1, 3;
            PAST_THE_END => 1;
            LANDINGS => 1;
            PLAYS_ON => 4;
            BUMP | ROLL_AGAIN => 4;
            BUMP | PLAYS_ON => 6;
            LANDINGS | ENTER_ON | ENTER_AT => 1;
            LANDINGS | ROLL_AGAIN | ENTER_ON | BUMP | PAST_THE_END | CAP => ANY;
            LANDINGS | ROLL_AGAIN | BUMP | PAST_THE_END | PLAYS_ON => 3;
            LANDINGS | ROLL_AGAIN | ENTER_ON | BUMP | RARE => 1;
            LANDINGS | PAST_THE_END | CLASSROOM => ANY;
            ALL => ANY;
        }
    } else {
        variants! {
            0 => 1, 2, 3, 4, 5, 6, ANY;
            ROLL_AGAIN => 1, 2, 3, 4, 6, ANY;
            CAP => 1, ANY;
            TRAPS => 1, 2, 3, 4, ANY;
            PAST_THE_END => 1, 2, 3, 4, ANY;
            LANDINGS => 1, 2, 4;
            PLAYS_ON => 3, 4, ANY;
            BUMP | ROLL_AGAIN => 2, 3, 4, ANY;
            BUMP | PLAYS_ON => 4, 6;
            LANDINGS | PAST_THE_END => 1, ANY;
            LANDINGS | ENTER_ON | ENTER_AT => 1, ANY;
            LANDINGS | ROLL_AGAIN | ENTER_ON | BUMP | PAST_THE_END | CAP => 1, 2, 4, ANY;
            LANDINGS | ROLL_AGAIN | BUMP | PAST_THE_END | PLAYS_ON => 3, ANY;
            LANDINGS | ROLL_AGAIN | ENTER_ON | BUMP | RARE => 1, ANY;
            LANDINGS | PAST_THE_END | BLANKS | LUCK => 1, ANY;
            LANDINGS | PAST_THE_END | CLASSROOM => 1, 2, 3, 4, 6, ANY;
            LANDINGS | PAST_THE_END | CLASSROOM | TRAPS => ANY;
            LANDINGS | PAST_THE_END | CLASSROOM | ROLL_AGAIN | BUMP => 2, 3, 4, 6;
            LANDINGS | PAST_THE_END | CLASSROOM | ROLL_AGAIN | BUMP | CAP => ANY;
            ALL & !CLASSROOM => ANY;
            LANDINGS | PAST_THE_END | CLASSROOM | ROLL_AGAIN | BUMP | PLAYS_ON => 4, ANY;
            ALL => ANY;
        }
    };

    const fn new<const SEATS: usize, const FEATURES: Features>() -> Self {
        assert!(is_consistent(FEATURES));
        Self {
            features: FEATURES,
            seats: SEATS,
            play_block: |queues, draws, jumps| {
                phase!(queues.block::<SEATS, FEATURES>(draws, jumps))
            },
        }
    }

    /// The fastest variant that plays a game with these features and seats.
    pub fn choose(needed: Features, seats: usize) -> &'static Self {
        let fits = |variant: &&Self| {
            serves(variant.features, needed) && [seats, ANY].contains(&variant.seats)
        };
        Self::LIST
            .iter()
            .find(fits)
            .expect("the last variant plays any game")
    }
}
