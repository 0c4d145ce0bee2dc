//! Plays a game quickly by taking the ordinary rolls straight from the jump table.
//!
//! A roll is ordinary if all it does is move a token and pass the dice, or not. Any other goes to [`Sitting::play`].

use super::sitting::NOBODY;
use super::{Game, Roll, Sitting, ThreeInARow, Token};
use std::hint::select_unpredictable;

/// An entry of the jump table, kept small so that a large board's stays in the nearest cache.
struct Entry {
    to: u16,
    lands: bool,
    ordinary: bool,
}

// The company that a token has.
const ALONE: u8 = 0;
const APART: u8 = 1;
const BUMPING: u8 = 2;

pub struct Skimmer<'g> {
    game: &'g Game,
    entries: Vec<Entry>,
    /// How often each entry has been used.
    pub landings: Vec<u64>,
}

impl<'g> Skimmer<'g> {
    pub fn new(game: &'g Game) -> Self {
        // Only a token that rolls again can be on a trap already, and end its turn there without moving.
        let stays_on_traps = !game.board.rules.again_on.is_empty() && game.reachable_traps().next().is_some();
        let entries = game.table.iter().map(|landing| {
            let stops = if landing.lands { game.survey.stops[landing.to as usize] } else { stays_on_traps };
            Entry { to: landing.to as u16, lands: landing.lands, ordinary: !stops && !landing.again }
        });
        Self { game, entries: entries.collect(), landings: vec![0; game.table.len()] }
    }

    /// Plays until the game ends or the rolls run out. Returns the number of rolls used.
    #[inline]
    pub fn play_on(&mut self, sitting: &mut Sitting, rolls: &[Roll]) -> usize {
        // Each copy of the loop leaves out the work of the rules that its games do not have.
        let skim = match (self.game.seats(), self.game.bumps(), !self.game.board.rules.again_on.is_empty()) {
            (1, _, false) => Self::skim::<ALONE, false>,
            (1, _, true) => Self::skim::<ALONE, true>,
            (_, false, false) => Self::skim::<APART, false>,
            (_, false, true) => Self::skim::<APART, true>,
            (_, true, false) => Self::skim::<BUMPING, false>,
            (_, true, true) => Self::skim::<BUMPING, true>,
        };
        let mut used = 0;
        while sitting.ending.is_none() {
            used += skim(self, sitting, &rolls[used..]);
            let Some(&roll) = rolls.get(used) else { break };
            self.landings[sitting.play(roll).0.reach as usize] += 1;
            used += 1;
        }
        used
    }

    /// Plays the rolls up to the first that is not ordinary. Returns how many those were.
    fn skim<const COMPANY: u8, const AGAIN: bool>(&mut self, sitting: &mut Sitting, rolls: &[Roll]) -> usize {
        let rules = &self.game.board.rules;
        let (start, longest_run) = (rules.start, if rules.three_in_a_row == ThreeInARow::Allow { 0 } else { u32::MAX });
        let (entries, landings) = (&self.entries[..], &mut self.landings[..self.entries.len()]);
        let (chairs, occupant) = (&mut sitting.chairs[..], &mut sitting.occupant[..]);
        let (mut token, mut seat, mut round) = (sitting.token, sitting.seat, sitting.round);
        // A roll begins one round at most, so these cannot pass the cap.
        let safe = rules.max_turns.map_or(rolls.len(), |cap| (cap - round).min(rolls.len() as u64) as usize);
        let (Some(furthest), mut left) = (entries.len().checked_sub(1), &rolls[..safe]) else { return 0 };
        while let [roll, later @ ..] = left {
            let reach = ((token.square + roll.value) as usize).min(furthest);
            let (entry, again) = (&entries[reach], AGAIN && roll.again);
            let square = select_unpredictable(entry.lands, entry.to.into(), token.square);
            let run = select_unpredictable(again, (token.run + 1) & longest_run, 0);
            if !entry.ordinary || (token.square == start && !roll.enters) || run == 3 {
                break;
            }
            if COMPANY == BUMPING {
                // `play` clears this square too, so it need not be put back.
                occupant[token.square as usize] = NOBODY;
                if square == start || occupant[square as usize] != NOBODY {
                    break;
                }
                occupant[square as usize] = seat as u16;
            }
            landings[reach] += 1;
            let (mut next, mut next_square) = (0, square);
            if COMPANY != ALONE {
                chairs[seat].square = square;
                next = select_unpredictable(again, seat, chairs[seat].next as usize);
                next_square = chairs[next].square;
            }
            round += u64::from(!again & (next <= seat));
            token = Token { square: next_square, run, origin: select_unpredictable(again, token.origin, next_square) };
            (seat, left) = (next, later);
        }
        chairs[seat].square = token.square;
        (sitting.token, sitting.seat, sitting.round) = (token, seat, round);
        sitting.rolls += (safe - left.len()) as u64;
        safe - left.len()
    }
}
