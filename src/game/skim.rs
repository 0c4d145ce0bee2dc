//! Plays a game quickly by taking the ordinary rolls straight from the jump table.
//!
//! A roll is ordinary if all it does is move a token and pass the dice, or not. Any other goes to [`GameState::play`].

use super::state::NOBODY;
use super::{Game, GameState, Roll, ThreeInARow, Token};
use std::hint::select_unpredictable;

// An entry of the jump table is the square where the move ends, or one of these, which are beyond any board.
const STAYS: u16 = u16::MAX - 1;
const UNUSUAL: u16 = u16::MAX;

// The company that a token has.
const ALONE: u8 = 0;
const APART: u8 = 1;
const BUMPING: u8 = 2;

// What matters of a roll, each including those before it.
const VALUE: u8 = 0;
const AGAIN: u8 = 1;
const ENTRY_AND_RUNS: u8 = 2;

type Skim<'g> = fn(&mut Skimmer<'g>, &mut GameState, &[Roll]) -> usize;

pub struct Skimmer<'g> {
    game: &'g Game,
    /// The copy of the loop that leaves out the work of the rules that this game does not have.
    skim: Skim<'g>,
    /// Two bytes each, so that a large board's stay in the nearest cache.
    entries: Vec<u16>,
    /// How often a token has landed by each entry.
    pub landings: Vec<u64>,
}

impl<'g> Skimmer<'g> {
    pub fn new(game: &'g Game) -> Self {
        // Only a token that rolls again can be on a trap already, and end its turn there without moving.
        let stays_on_traps = !game.board.rules.again_on.is_empty() && game.reachable_traps().next().is_some();
        let entries = game.table.iter().map(|landing| match landing.lands {
            true if landing.again || game.survey.stops[landing.to as usize] => UNUSUAL,
            true if game.bumps() && landing.to == game.board.rules.start => UNUSUAL,
            true => landing.to as u16,
            false if stays_on_traps => UNUSUAL,
            false => STAYS,
        });
        let skim = match (game.seats(), game.bumps()) {
            (1, _) => Self::skim_for::<ALONE>(game),
            (_, false) => Self::skim_for::<APART>(game),
            (_, true) => Self::skim_for::<BUMPING>(game),
        };
        Self { game, skim, entries: entries.collect(), landings: vec![0; game.table.len()] }
    }

    fn skim_for<const COMPANY: u8>(game: &Game) -> Skim<'g> {
        let rules = &game.board.rules;
        match (rules.again_on.is_empty(), rules.enter_on.is_empty() && rules.three_in_a_row == ThreeInARow::Allow) {
            (true, true) => Self::skim::<COMPANY, VALUE>,
            (false, true) => Self::skim::<COMPANY, AGAIN>,
            (_, false) => Self::skim::<COMPANY, ENTRY_AND_RUNS>,
        }
    }

    /// Plays until the game ends or the rolls run out. Returns the number of rolls used.
    #[inline]
    pub fn play_on(&mut self, state: &mut GameState, rolls: &[Roll]) -> usize {
        let mut used = 0;
        while state.ending.is_none() {
            used += (self.skim)(self, state, &rolls[used..]);
            let Some(&roll) = rolls.get(used) else { break };
            self.landings[state.play(roll).0.reach as usize] += 1;
            used += 1;
        }
        used
    }

    /// Plays the rolls up to the first that is not ordinary. Returns how many those were.
    fn skim<const COMPANY: u8, const HEEDS: u8>(&mut self, state: &mut GameState, rolls: &[Roll]) -> usize {
        let rules = &self.game.board.rules;
        let (start, longest_run) = (rules.start, if rules.three_in_a_row == ThreeInARow::Allow { 0 } else { u32::MAX });
        let (entries, landings) = (&self.entries[..], &mut self.landings[..self.entries.len()]);
        let (seats, occupant) = (&mut state.seats[..], &mut state.occupant[..]);
        let (mut token, mut seat, mut round) = (state.token, state.seat, state.round);
        // A roll begins one round at most, so these cannot pass the cap.
        let safe = rules.max_turns.map_or(rolls.len(), |cap| (cap - round).min(rolls.len() as u64) as usize);
        let mut left = &rolls[..safe];
        while let [roll, later @ ..] = left {
            let (reach, again) = ((token.square + roll.value) as usize, HEEDS >= AGAIN && roll.again);
            let Some(&entry) = entries.get(reach) else { break };
            let run = select_unpredictable(again, (token.run + 1) & longest_run, 0);
            if HEEDS == ENTRY_AND_RUNS && ((token.square == start && !roll.enters) || run == 3) {
                break;
            }
            // A jump is no branch, since none could be predicted.
            let square = if entry < STAYS {
                landings[reach] += 1;
                entry.into()
            } else if entry == UNUSUAL || (COMPANY == BUMPING && token.square == start) {
                break;
            } else {
                token.square
            };
            if COMPANY == BUMPING {
                occupant[token.square as usize] = NOBODY;
                // The square is no trap, so a token bumped from it is still in the ring.
                let other = std::mem::replace(&mut occupant[square as usize], seat as u16);
                if let Some(bumped) = seats.get_mut(usize::from(other)) {
                    bumped.square = start;
                }
            }
            let (mut next, mut next_square) = (0, square);
            if COMPANY != ALONE {
                // Reading before writing keeps the next roll from waiting for this one.
                let after = seats[seat].next as usize;
                next_square = select_unpredictable(again | (after == seat), square, seats[after].square);
                (next, seats[seat].square) = (select_unpredictable(again, seat, after), square);
            }
            round += u64::from(!again & (next <= seat));
            if HEEDS == ENTRY_AND_RUNS {
                (token.run, token.origin) = (run, select_unpredictable(again, token.origin, next_square));
            }
            (token.square, seat, left) = (next_square, next, later);
        }
        seats[seat].square = token.square;
        state.token = if HEEDS == ENTRY_AND_RUNS { token } else { Token::on(token.square) };
        (state.seat, state.round) = (seat, round);
        state.rolls += (safe - left.len()) as u64;
        safe - left.len()
    }
}
