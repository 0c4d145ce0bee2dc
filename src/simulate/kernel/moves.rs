//! Plays one roll in every lane of a register. For the sake of speed, this says again what
//! `game/compile.rs` says.

use super::features::*;
use super::jumps::{ApplyJumps, Squares};
use super::lane_game::{Distances, HELD, LaneGame, SQUARE_EARNS, Stops};
use super::vector::Vector;
use crate::game::{Overshoot, ThreeInARow};

/// What `three_in_a_row` remembers of a turn.
#[derive(Clone, Copy)]
pub struct TurnSoFar<V> {
    /// How many rolls in a row have earned another.
    pub streak: V,
    /// Where the turn began.
    pub origin: V,
}

/// What a register of lanes has drawn for one step.
#[derive(Clone, Copy)]
pub struct Draw<V> {
    pub roll: V,
    pub luck: V,
    /// The place of the roll in its block.
    pub slot: usize,
}

/// What a roll did.
#[derive(Clone, Copy)]
pub struct Moved<V: Vector> {
    pub token: V,
    /// The roll without its flags.
    pub value: V,
    pub rolled: V::Mask,
    /// Only with [`LANDINGS`] is this of use.
    pub landed: V::Mask,
    /// Where it rolled and has not finished, whether it is to roll again.
    pub again: V::Mask,
}

/// The rules, in registers.
#[derive(Clone, Copy)]
pub struct Mover<V: Vector> {
    pub start: V,
    /// The start, if a token there moves by `entering_step`; and otherwise 0, where none moves.
    gate: V,
    entering_step: V,
    value_bits: V,
    /// The value that stands for a roll of 0. Without one it is 0, which moves nothing either.
    blank: V,
    /// All ones where a roll past the end does not move the token, and otherwise 0.
    stays: V,
    bounces: bool,
    /// The farthest that a token can bounce back: 0, unless it does.
    farthest_bounce: V,
    nearest_stop: V,
    scattered_stops: Option<DistanceSet<V>>,
    landings_that_earn: Option<DistanceSet<V>>,
    three_in_a_row: ThreeInARow,
    bumps: bool,
}

impl<V: Vector> Mover<V> {
    #[inline(always)]
    pub fn new(game: &LaneGame) -> Self {
        let (nearest_stop, scattered_stops) = match &game.stops {
            Stops::Within(distance) => (*distance, None),
            Stops::Scattered(stops) => (0, Some(DistanceSet::new(stops))),
        };
        let (stays, bounces) = match game.overshoot {
            Overshoot::Stay => (true, false),
            Overshoot::Bounce => (false, true),
            Overshoot::Win => (false, false),
            Overshoot::Reroll => unreachable!("plan.rs keeps it off the lanes"),
        };
        Self {
            start: V::splat(game.start),
            gate: V::splat(game.entering_step.map_or(0, |_| game.start)),
            entering_step: V::splat(game.entering_step.unwrap_or(0)),
            value_bits: V::splat(game.value_bits()),
            blank: V::splat(game.blank.unwrap_or(0)),
            stays: V::splat(if stays { 255 } else { 0 }),
            bounces,
            farthest_bounce: V::splat(if bounces { game.size } else { 0 }),
            nearest_stop: V::splat(nearest_stop),
            scattered_stops,
            landings_that_earn: game.landings_that_earn.as_ref().map(DistanceSet::new),
            three_in_a_row: game.three_in_a_row,
            bumps: game.bump,
        }
    }

    /// Plays a roll in each lane, up to the end of any jump. One of 0 changes nothing, and nor does
    /// any roll of a token that has finished.
    #[inline(always)]
    pub fn roll<const FEATURES: Features>(
        &self,
        token: V,
        draw: Draw<V>,
        turn: &mut TurnSoFar<V>,
        jumps: &mut impl ApplyJumps<V>,
        squares: &Squares<V>,
    ) -> Moved<V> {
        let has = |feature| FEATURES & feature != 0;
        let Draw { roll, luck, slot } = draw;
        let value = if has(ROLL_AGAIN | ENTER_ON) {
            roll & self.value_bits
        } else {
            roll
        };
        let rolled = token.min(value).is_positive();
        // The flag for another roll is the top bit.
        let mut again = if has(ROLL_AGAIN) {
            !roll.is_positive()
        } else {
            V::all(false)
        };
        let (landing, mut landed) = self.touch_down::<FEATURES>(token, value, rolled);
        if !has(LANDINGS) {
            return Moved {
                token: jumps.take(landing, slot, false),
                value,
                rolled,
                landed,
                again,
            };
        }

        if has(ENTER_ON) {
            let is_held = ((roll ^ value) & V::splat(HELD)).is_positive();
            landed = landed & !(is_held & token.equals(self.start));
        }
        let mut unmoved = token;
        if has(THREE_IN_A_ROW) && self.three_in_a_row != ThreeInARow::Allow {
            let is_third = rolled & again & turn.streak.equals(V::splat(2));
            let back = if self.three_in_a_row == ThreeInARow::Cancel {
                turn.origin
            } else {
                self.start
            };
            unmoved = V::select(is_third, back, token);
            landed = landed & !is_third;
            again = again & !is_third;
            turn.streak = V::select(rolled & !again, V::zero(), turn.streak.increment(rolled));
        }

        // A lane that takes no jump looks up distance 0, where nothing starts.
        let mut may_jump = landed;
        if has(LUCK)
            && let Some(too_poor) = &squares.too_poor
        {
            unmoved = V::select(landed, landing, unmoved);
            may_jump = landed & !luck.at_most(too_poor.get(landing));
        }
        let landing = V::select(may_jump, landing, V::zero());
        if has(LANDINGS_EARN)
            && let Some(landings_that_earn) = &self.landings_that_earn
        {
            again = again | landings_that_earn.contains(landing);
        }
        let token = V::select(may_jump, jumps.take(landing, slot, true), unmoved);
        Moved {
            token,
            value,
            rolled,
            landed,
            again,
        }
    }

    /// Does what the square says where each move ended. Returns the turns to miss.
    #[inline(always)]
    pub fn obey_square<const FEATURES: Features>(
        &self,
        moved: &mut Moved<V>,
        turn: &mut TurnSoFar<V>,
        squares: &Squares<V>,
    ) -> V {
        let has = |feature| FEATURES & feature != 0;
        let (true, Some(effects)) = (has(MISSES), &squares.effects) else {
            return V::zero();
        };
        let effect = V::select(moved.landed, effects.get(moved.token), V::zero());
        let must_miss = effect.is_positive();
        moved.again = (moved.again | effect.equals(V::splat(SQUARE_EARNS))) & !must_miss;
        if has(THREE_IN_A_ROW) {
            turn.streak = V::select(must_miss, V::zero(), turn.streak);
        }
        effect & V::splat(!SQUARE_EARNS)
    }

    /// Where each token comes down, before any jump, and whether that is a landing.
    #[inline(always)]
    fn touch_down<const FEATURES: Features>(
        &self,
        token: V,
        value: V,
        rolled: V::Mask,
    ) -> (V, V::Mask) {
        let has = |feature| FEATURES & feature != 0;
        let mut step = value;
        if has(BLANKS) {
            step = V::select(value.equals(self.blank), V::zero(), step);
        }
        if has(ENTER_AT) {
            step = V::select(rolled & token.equals(self.gate), self.entering_step, step);
        }
        if !has(PAST_THE_END) {
            // Past the end the difference wraps round to more than the token, which then stays
            // where it is.
            let landing = (token - step).min(token);
            return (landing, !landing.equals(token));
        }
        let moves = if has(BLANKS) {
            rolled & !step.is_zero()
        } else {
            rolled
        };
        if !has(LANDINGS) {
            // A bounce leaves the difference between the distance and the roll, whichever is the
            // greater.
            let greater = if self.bounces {
                V::select(moves, token.max(step), token)
            } else {
                token
            };
            return (greater - token.min(step), moves);
        }
        let excess = step.saturating_sub(token);
        let landing = token.saturating_sub(step) | excess.min(self.farthest_bounce);
        (landing, moves & (excess & self.stays).is_zero())
    }

    /// What a token that ended its step here does to the others, if the game has bumps. Tokens
    /// share only the start and the last square, so if it did not land it finds nobody.
    #[inline(always)]
    pub fn bump<const FEATURES: Features>(&self, token: V) -> Option<Bump<V>> {
        // A variant with `BUMP` and without `LANDINGS` is chosen only for games that bump.
        let bumps = FEATURES & BUMP != 0 && (FEATURES & LANDINGS == 0 || self.bumps);
        if !bumps {
            return None;
        }
        // A token on the start that is sent there loses nothing, so that square stands for no bump.
        let target = if FEATURES & PLAYS_ON != 0 {
            V::select(token.is_zero(), self.start, token)
        } else {
            token
        };
        Some(Bump {
            target,
            start: self.start,
        })
    }

    /// Whether each token, between turns, rolls no more: it has finished, or is on a trap.
    #[inline(always)]
    pub fn is_stopped<const FEATURES: Features>(&self, token: V) -> V::Mask {
        match &self.scattered_stops {
            Some(stops) if FEATURES & SCATTERED_TRAPS != 0 => stops.contains(token),
            _ if FEATURES & TRAPS != 0 => token.at_most(self.nearest_stop),
            _ => token.is_zero(),
        }
    }
}

/// Sends any other token that is on `target` back to the start.
#[derive(Clone, Copy)]
pub struct Bump<V> {
    target: V,
    start: V,
}

impl<V: Vector> Bump<V> {
    /// Where another token is afterwards.
    #[inline(always)]
    pub fn token_after(&self, other: V) -> V {
        V::select(other.equals(self.target), self.start, other)
    }

    /// The turns that it has to miss afterwards. A token that is sent back is let off them.
    #[inline(always)]
    pub fn misses_after(&self, other: V, misses: V) -> V {
        let is_sent_back = other.equals(self.target) & !self.target.equals(self.start);
        V::select(is_sent_back, V::zero(), misses)
    }
}

/// A set of distances, as a bit for each high nibble in a byte for each low nibble.
#[derive(Clone, Copy)]
struct DistanceSet<V> {
    below_128: V,
    from_128: V,
}

impl<V: Vector> DistanceSet<V> {
    #[inline(always)]
    fn new(distances: &Distances) -> Self {
        let mut bits = [[0; 16]; 2];
        for distance in (0..256).filter(|&distance| distances[distance]) {
            bits[distance / 128][distance % 16] |= 1 << (distance / 16 % 8);
        }
        Self {
            below_128: V::row(&bits[0]),
            from_128: V::row(&bits[1]),
        }
    }

    #[inline(always)]
    fn contains(&self, distance: V) -> V::Mask {
        let bits =
            distance.shuffle(self.below_128) | (distance ^ V::splat(128)).shuffle(self.from_128);
        let bit = distance.high_nibbles().shuffle(V::row(&[
            1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128,
        ]));
        (bits & bit).equals(bit)
    }
}
