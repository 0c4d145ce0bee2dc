//! A round of rolls applied to every lane.

use super::counting::{Adding, Pile};
use super::rolls::RoundOfRolls;
use super::tables::{AGAIN, HELD_AT_START, MAX_SEATS, TRAPPED, Tables, WON};
use super::vector::{Vector, phase};
use super::{Aligned, LANES};
use crate::game::ThreeInARow;

/// A byte for each lane.
pub type Row = Aligned<LANES>;

/// The games in flight.
pub struct Positions {
    /// The tokens of each game, starting with the one whose turn it is.
    pub queue: Vec<Row>,
    /// The turns of all seats together, less those already carried out of this byte.
    pub turns: Row,
    /// The rolls played in each lane since they were last summed. A plain round leaves them out.
    pub rolls: Row,
    /// The value of `turns` at which the game is capped, or 255, which it never reaches.
    pub limit: Row,
    /// For `three_in_a_row`: the rolls running that have earned another, and where the turn began.
    pub run: Row,
    pub origin: Row,
}

/// Registers moved side by side, so that each has work while the others wait for a result.
const ABREAST: usize = 4;

// The rules that a copy of the general round is compiled with. One that a game lacks does nothing, but takes time.
const ROLL_AGAIN: u8 = 1;
const ENTER: u8 = 2;
const TRAPS_OR_CAP: u8 = 4;
const RARER: u8 = 8;
const ALL: u8 = 15;

pub struct Mover<'t, V: Vector> {
    tables: &'t Tables,
    destination: V::Table,
    ladder_again: V::Table,
    at_rest: V::Table,
}

impl<'t, V: Vector> Mover<'t, V> {
    #[inline(always)]
    pub fn new(tables: &'t Tables) -> Self {
        Self {
            tables,
            destination: V::table(&tables.destination),
            ladder_again: V::table(&tables.ladder_again.unwrap_or([0; 128])),
            at_rest: V::table(&tables.at_rest.unwrap_or([0; 128])),
        }
    }

    /// For [`Tables::is_plain`] games. A token that has won and a missing roll both have the top bit set, so one
    /// test of their sum rules out both.
    #[inline(always)]
    pub fn plain_round(&self, positions: &mut Positions, rolls: &RoundOfRolls, reaches: &mut Pile) {
        let (last_reach, destination) = (V::splat(self.tables.last_reach), self.destination);
        let (all_tokens, all_turns) = (&mut positions.queue[0].0, &mut positions.turns.0);
        let mut reaches = reaches.adding();
        for first in (0..LANES).step_by(ABREAST * V::WIDTH) {
            let mut games = [(last_reach, last_reach); ABREAST];
            for (index, game) in games.iter_mut().enumerate() {
                let at = first + index * V::WIDTH;
                *game = (V::load(&all_tokens[at..]), V::load(&all_turns[at..]));
            }
            for rolls in rolls.0.chunks_exact(LANES) {
                for (index, (token, turns)) in games.iter_mut().enumerate() {
                    let reach = token.add_keeping_top_bit(V::load(&rolls[first + index * V::WIDTH..]));
                    *turns = turns.count_below_128(reach);
                    *token = land(*token, reach, reach.at_most(last_reach), &destination, &mut reaches);
                }
            }
            for (index, (token, turns)) in games.iter().enumerate() {
                token.store(&mut all_tokens[first + index * V::WIDTH..]);
                turns.store(&mut all_turns[first + index * V::WIDTH..]);
            }
        }
    }

    /// For every other game.
    pub fn general_round(&self, positions: &mut Positions, rolls: &RoundOfRolls, reaches: &mut Pile) {
        // A table of up to six fits in the registers, if the compiler knows its size.
        match self.tables.seats {
            1 => self.round_for::<1>(positions, rolls, reaches),
            2 => self.round_for::<2>(positions, rolls, reaches),
            3 => self.round_for::<3>(positions, rolls, reaches),
            4 => self.round_for::<4>(positions, rolls, reaches),
            5 => self.round_for::<5>(positions, rolls, reaches),
            6 => self.round_for::<6>(positions, rolls, reaches),
            _ => self.round_for::<MAX_SEATS>(positions, rolls, reaches),
        }
    }

    fn round_for<const SEATS: usize>(&self, positions: &mut Positions, rolls: &RoundOfRolls, reaches: &mut Pile) {
        let tables = self.tables;
        let has_rarer = tables.ladder_again.or(tables.at_rest).is_some() || tables.bump || tables.counts_runs();
        match (has_rarer, tables.flags, tables.can_end_unwon()) {
            (false, 0, false) => phase!(self.round::<SEATS, 0>(positions, rolls, reaches)),
            (false, AGAIN, false) => phase!(self.round::<SEATS, ROLL_AGAIN>(positions, rolls, reaches)),
            (false, _, false) => phase!(self.round::<SEATS, { ROLL_AGAIN | ENTER }>(positions, rolls, reaches)),
            (false, 0, true) => phase!(self.round::<SEATS, TRAPS_OR_CAP>(positions, rolls, reaches)),
            _ => phase!(self.round::<SEATS, ALL>(positions, rolls, reaches)),
        }
    }

    /// The turn in which a game is won is not counted here.
    #[inline(always)]
    fn round<const SEATS: usize, const RULES: u8>(
        &self,
        positions: &mut Positions,
        rolls: &RoundOfRolls,
        reaches: &mut Pile,
    ) {
        let seats = if SEATS == MAX_SEATS { self.tables.seats } else { SEATS };
        let abreast = if SEATS > 4 { ABREAST / 2 } else { ABREAST };
        let (rules, mut reaches) = (Rules::<V, RULES>::new(self), reaches.adding());
        let mut games = [([V::splat(0); SEATS], V::splat(0), V::splat(0)); ABREAST];
        for first in (0..LANES).step_by(abreast * V::WIDTH) {
            for (index, (queue, turns, played)) in games[..abreast].iter_mut().enumerate() {
                *turns = V::load(&positions.turns.0[first + index * V::WIDTH..]);
                *played = V::load(&positions.rolls.0[first + index * V::WIDTH..]);
                for (token, row) in queue.iter_mut().zip(&positions.queue[..seats]) {
                    *token = V::load(&row.0[first + index * V::WIDTH..]);
                }
            }
            for rolls in rolls.0.chunks_exact(LANES) {
                for (index, (queue, turns, played)) in games[..abreast].iter_mut().enumerate() {
                    let at = first + index * V::WIDTH;
                    let rolled =
                        rules.step(&mut queue[..seats], turns, V::load(&rolls[at..]), positions, at, &mut reaches);
                    *played = played.increment(rolled);
                }
            }
            for (index, (queue, turns, played)) in games[..abreast].iter().enumerate() {
                turns.store(&mut positions.turns.0[first + index * V::WIDTH..]);
                played.store(&mut positions.rolls.0[first + index * V::WIDTH..]);
                // The losers go back to the start here, while they are still in registers.
                let won = queue[0].equals(V::splat(WON));
                for (seat, (&token, row)) in queue.iter().zip(&mut positions.queue[..seats]).enumerate() {
                    let token = if seat > 0 { V::select(won, rules.start, token) } else { token };
                    token.store(&mut row.0[first + index * V::WIDTH..]);
                }
            }
        }
    }
}

/// What a step of the general round needs, copied where the compiler can keep it in registers.
struct Rules<'m, V: Vector, const RULES: u8> {
    destination: V::Table,
    start: V,
    last_reach: V,
    value_bits: V,
    ladder_again: Option<&'m V::Table>,
    at_rest: Option<&'m V::Table>,
    bump: bool,
    three_in_a_row: ThreeInARow,
}

impl<'m, V: Vector, const RULES: u8> Rules<'m, V, RULES> {
    #[inline(always)]
    fn new(mover: &'m Mover<V>) -> Self {
        let (tables, rarer) = (mover.tables, RULES & RARER != 0);
        Self {
            destination: mover.destination,
            start: V::splat(tables.start),
            last_reach: V::splat(tables.last_reach),
            value_bits: V::splat(if RULES == 0 || RULES == TRAPS_OR_CAP { u8::MAX } else { tables.value_bits() }),
            ladder_again: (rarer && tables.ladder_again.is_some()).then_some(&mover.ladder_again),
            at_rest: (rarer && tables.at_rest.is_some()).then_some(&mover.at_rest),
            bump: rarer && tables.bump,
            three_in_a_row: if rarer { tables.three_in_a_row } else { ThreeInARow::Allow },
        }
    }

    /// One roll in each lane of a register, whose first lane is `at`. Returns the lanes in which a token rolled.
    /// One on a trap spends the step on passing instead.
    #[inline(always)]
    fn step(
        &self,
        queue: &mut [V],
        turns: &mut V,
        roll: V,
        rows: &mut Positions,
        at: usize,
        reaches: &mut Adding,
    ) -> V::Mask {
        let (mut token, value) = (queue[0], roll.and(self.value_bits));
        let (reach, flags) = (token.add_keeping_top_bit(value), if RULES == ALL { roll.xor(value) } else { roll });
        let (mut rolled, mut lands) = (reach.below_128(), reach.at_most(self.last_reach));
        let mut acts = rolled;
        if RULES & TRAPS_OR_CAP != 0 {
            let capped = turns.equals(V::load(&rows.limit.0[at..]));
            acts = V::unless(V::either(rolled, token.equals(V::splat(TRAPPED))), capped);
            (rolled, lands) = (V::unless(rolled, capped), V::unless(lands, capped));
        }
        if RULES & ENTER != 0 {
            lands = V::unless(lands, V::both(token.equals(self.start), flags.has(V::splat(HELD_AT_START))));
        }
        let mut again = if RULES & ROLL_AGAIN != 0 {
            V::both(rolled, flags.has(V::splat(AGAIN)))
        } else {
            V::unless(rolled, rolled)
        };
        if self.three_in_a_row != ThreeInARow::Allow {
            let run = V::load(&rows.run.0[at..]);
            let third = V::both(again, run.equals(V::splat(2)));
            (lands, again) = (V::unless(lands, third), V::unless(again, third));
            V::select(V::unless(rolled, again), V::splat(0), run.increment(again)).store(&mut rows.run.0[at..]);
            let back =
                if self.three_in_a_row == ThreeInARow::Cancel { V::load(&rows.origin.0[at..]) } else { self.start };
            token = V::select(third, back, token);
        }
        if let Some(ladders) = self.ladder_again {
            again = V::either(again, V::both(lands, reach.lookup(ladders).has(V::splat(AGAIN))));
        }
        token = land(token, reach, lands, &self.destination, reaches);
        for other in if self.bump { &mut queue[1..] } else { &mut [] } {
            *other = V::select(V::both(lands, other.equals(token)), self.start, *other);
        }

        // Where the turn is over, this token goes to the back of the queue and the others move up.
        let passes = V::unless(V::unless(acts, again), token.equals(V::splat(WON)));
        if let Some(at_rest) = self.at_rest {
            token = V::select(V::both(passes, token.below_128()), token.lookup(at_rest), token);
        }
        *turns = turns.increment(passes);
        queue[0] = token;
        for seat in 1..queue.len() {
            queue[seat - 1] = V::select(passes, queue[seat], queue[seat - 1]);
        }
        queue[queue.len() - 1] = V::select(passes, token, queue[queue.len() - 1]);
        if self.three_in_a_row == ThreeInARow::Cancel {
            V::select(passes, queue[0], V::load(&rows.origin.0[at..])).store(&mut rows.origin.0[at..]);
        }
        rolled
    }
}

/// Moves the tokens that land, and notes at least each reach that does not end on its own square. Every hit is one.
#[inline(always)]
fn land<V: Vector>(token: V, reach: V, lands: V::Mask, destinations: &V::Table, reaches: &mut Adding) -> V {
    let destination = reach.lookup(destinations);
    if V::COMPRESSES {
        reaches.push_some(reach, V::bits(V::unless(lands, destination.equals(reach))));
    } else {
        reaches.push_all(V::select(lands, reach, V::splat(0)));
    }
    V::select(lands, destination, token)
}
