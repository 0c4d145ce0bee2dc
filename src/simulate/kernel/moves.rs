//! One roll in every lane of a register. For the sake of speed, this says again what
//! `game/compile.rs` says.

use super::features::*;
use super::jumps::ApplyJumps;
use super::lane_game::{Distances, HELD, LaneGame, Stops};
use super::vector::Vector;
use crate::game::{Overshoot, ThreeInARow};

/// What `three_in_a_row` remembers of a turn.
#[derive(Clone, Copy)]
pub struct TurnSoFar<V> {
    /// The rolls running that have earned another.
    pub run: V,
    /// Where the turn began.
    pub origin: V,
}

/// What a roll did.
pub struct Moved<V: Vector> {
    pub token: V,
    /// The roll without its flags.
    pub value: V,
    pub rolled: V::Mask,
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
        };
        Self {
            start: V::splat(game.start),
            gate: V::splat(game.entering_step.map_or(0, |_| game.start)),
            entering_step: V::splat(game.entering_step.unwrap_or(0)),
            value_bits: V::splat(game.value_bits()),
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

    /// Plays a roll in each lane. One of 0 changes nothing, and nor does any roll of a token that
    /// has finished.
    #[inline(always)]
    pub fn roll<const FEATURES: Features>(
        &self,
        token: V,
        roll: V,
        turn: &mut TurnSoFar<V>,
        jumps: &mut impl ApplyJumps<V>,
        slot: usize,
    ) -> Moved<V> {
        let has = |feature| FEATURES & feature != 0;
        let value = if has(ROLL_AGAIN | ENTER_ON) {
            roll & self.value_bits
        } else {
            roll
        };
        let rolled = token.min(value).is_positive();
        let mut again = if has(ROLL_AGAIN) {
            !roll.is_positive()
        } else {
            V::all(false)
        };

        let step = if has(ENTER_AT) {
            V::select(rolled & token.equals(self.gate), self.entering_step, value)
        } else {
            value
        };
        let (landing, mut landed) = if has(PAST_THE_END) && !has(LANDINGS) {
            // A bounce leaves the difference between the distance and the roll, whichever is the
            // greater.
            let greater = if self.bounces {
                V::select(rolled, token.max(step), token)
            } else {
                token
            };
            (greater - token.min(step), rolled)
        } else if has(PAST_THE_END) {
            let excess = step.saturating_sub(token);
            (
                token.saturating_sub(step) | excess.min(self.farthest_bounce),
                rolled & (excess & self.stays).is_zero(),
            )
        } else {
            // Past the end the difference wraps round to more than the token, which then stays
            // where it is.
            let landing = (token - step).min(token);
            (landing, !landing.equals(token))
        };
        if !has(LANDINGS) {
            return Moved {
                token: jumps.take(landing, slot, false),
                value,
                rolled,
                again,
            };
        }

        if has(ENTER_ON) {
            let is_held = ((roll ^ value) & V::splat(HELD)).is_positive();
            landed = landed & !(is_held & token.equals(self.start));
        }
        let mut unmoved = token;
        if has(RARE) && self.three_in_a_row != ThreeInARow::Allow {
            let is_third = rolled & again & turn.run.equals(V::splat(2));
            let back = if self.three_in_a_row == ThreeInARow::Cancel {
                turn.origin
            } else {
                self.start
            };
            unmoved = V::select(is_third, back, token);
            landed = landed & !is_third;
            again = again & !is_third;
            turn.run = V::select(rolled & !again, V::zero(), turn.run.increment(rolled));
        }
        let landing = V::select(landed, landing, V::zero());
        if let (true, Some(landings_that_earn)) = (has(RARE), &self.landings_that_earn) {
            again = again | landings_that_earn.contains(landing);
        }
        Moved {
            token: V::select(landed, jumps.take(landing, slot, true), unmoved),
            value,
            rolled,
            again,
        }
    }

    /// Sends back to the start any of the other tokens that is where this one is after its step.
    /// Tokens share only the start and the last square, so if it did not land it finds nobody.
    #[inline(always)]
    pub fn bump<const FEATURES: Features>(&self, token: V, others: &mut [V]) {
        // A variant with `BUMP` and without `LANDINGS` is chosen only for games that bump.
        if FEATURES & BUMP != 0 && (FEATURES & LANDINGS == 0 || self.bumps) {
            // A token on the start that is sent there loses nothing, so that square stands for no
            // bump.
            let target = if FEATURES & PLAYS_ON != 0 {
                V::select(token.is_zero(), self.start, token)
            } else {
                token
            };
            for other in others {
                *other = V::select(other.equals(target), self.start, *other);
            }
        }
    }

    /// Whether each token, between turns, rolls no more: it has finished, or is on a trap.
    #[inline(always)]
    pub fn is_stopped<const FEATURES: Features>(&self, token: V) -> V::Mask {
        match &self.scattered_stops {
            Some(stops) if FEATURES & RARE != 0 => stops.contains(token),
            _ if FEATURES & TRAPS != 0 => token.at_most(self.nearest_stop),
            _ => token.is_zero(),
        }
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
