//! A round of rolls applied to every lane.

use super::counting::Pile;
use super::rolls::RoundOfRolls;
use super::tables::{AGAIN, HELD_AT_START, TRAPPED, Tables, WON};
use super::vector::Vector;
use super::{Aligned, LANES, ROUND};

/// A byte for each lane.
pub type Row = Aligned<LANES>;

/// The games in flight.
pub struct Positions {
    /// The tokens of each game, starting with the one whose turn it is.
    pub queue: Vec<Row>,
    /// The turns of all seats together, less those already carried out of this byte.
    pub turns: Row,
    /// The value of `turns` at which the game is capped, or 255, which it never reaches.
    pub limit: Row,
}

/// Registers moved side by side, so that each has work while the others wait for a result.
const ABREAST: usize = 4;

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
        let last_reach = V::splat(self.tables.last_reach);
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
                    *turns = turns.increment(reach.below_128());
                    *token = self.land(*token, reach, reach.at_most(last_reach), &mut reaches);
                }
            }
            for (index, (token, turns)) in games.iter().enumerate() {
                token.store(&mut all_tokens[first + index * V::WIDTH..]);
                turns.store(&mut all_turns[first + index * V::WIDTH..]);
            }
        }
    }

    /// For every other game. A token on a trap spends a step on passing. Returns the number of rolls.
    #[inline(always)]
    pub fn general_round(&self, positions: &mut Positions, rolls: &RoundOfRolls, reaches: &mut Pile) -> u64 {
        let tables = self.tables;
        let (capped, flagged, has_traps) = (tables.cap.is_some(), tables.flagged, tables.has_traps);
        let (ladder_again, passes_traps) = (tables.ladder_again.is_some(), tables.at_rest.is_some());
        let (start, last_reach) = (V::splat(tables.start), V::splat(tables.last_reach));
        let value_bits = V::splat(tables.value_bits());
        let Some((head, waiting)) = positions.queue.split_first_mut() else { return 0 };
        let (mut reaches, mut count) = (reaches.adding(), 0);
        for step in 0..ROUND {
            for at in (0..LANES).step_by(V::WIDTH) {
                let (token, turns) = (V::load(&head.0[at..]), V::load(&positions.turns.0[at..]));
                let roll = V::load(&rolls.0[step * LANES + at..]);
                let reach = token.add_keeping_top_bit(roll.and(value_bits));
                let (mut rolled, mut lands) = (reach.below_128(), reach.at_most(last_reach));
                let mut turn_over = rolled;
                if has_traps {
                    turn_over = V::either(rolled, token.equals(V::splat(TRAPPED)));
                }
                if capped {
                    let over = turns.equals(V::load(&positions.limit.0[at..]));
                    (rolled, lands) = (V::unless(rolled, over), V::unless(lands, over));
                    turn_over = V::unless(turn_over, over);
                }
                if flagged {
                    lands = V::unless(lands, V::both(token.equals(start), roll.has(V::splat(HELD_AT_START))));
                    turn_over = V::unless(turn_over, V::both(rolled, roll.has(V::splat(AGAIN))));
                }
                if ladder_again {
                    turn_over =
                        V::unless(turn_over, V::both(lands, reach.lookup(&self.ladder_again).has(V::splat(AGAIN))));
                }
                count += u64::from(V::bits(rolled).count_ones());
                let mut token = self.land(token, reach, lands, &mut reaches);
                if passes_traps {
                    token = V::select(V::both(turn_over, token.below_128()), token.lookup(&self.at_rest), token);
                }
                let won = token.equals(V::splat(WON));
                turns.increment(V::either(turn_over, V::both(won, rolled))).store(&mut positions.turns.0[at..]);

                // Where the turn is over, this token goes to the back of the queue and the others move up.
                let (passes, mut behind) = (V::unless(turn_over, won), token);
                for row in waiting.iter_mut().rev() {
                    let here = V::load(&row.0[at..]);
                    V::select(passes, behind, here).store(&mut row.0[at..]);
                    behind = here;
                }
                V::select(passes, behind, token).store(&mut head.0[at..]);
            }
        }
        count
    }

    /// Moves the tokens that land, and notes each reach that does not end on its own square. Every hit is one.
    #[inline(always)]
    fn land(&self, token: V, reach: V, lands: V::Mask, reaches: &mut super::counting::Adding) -> V {
        let destination = reach.lookup(&self.destination);
        reaches.push(reach, V::bits(V::unless(lands, destination.equals(reach))));
        V::select(lands, destination, token)
    }
}
