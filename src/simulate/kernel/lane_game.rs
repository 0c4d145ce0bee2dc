//! A game in bytes, as the lanes play it.
//!
//! A token is its distance from the last square, so 0 has finished. A roll is its value, with two
//! flags; or 0, for a step in which the lane waits.

use super::cells::{Cells, NO_ROLL};
use super::jumps::{HashPlan, LaneJump};
use crate::game::{Effect, Game, Landing, Needs, Offset, Overshoot, Roll, ThreeInARow, Token};

/// The roll earns another.
pub const AGAIN: u8 = 128;
/// The roll does not let a token leave the start.
pub const HELD: u8 = 64;

/// A yes or no for each distance.
pub type Distances = [bool; 256];

pub struct LaneGame {
    pub size: u8,
    pub start: u8,
    /// How far a token moves as it leaves the start, if that is not the roll's value.
    pub entering_step: Option<u8>,
    /// Where each seat's token begins.
    pub openings: Vec<u8>,
    /// How many players must finish for the game to end.
    pub finishers_needed: usize,
    /// The turns of all seats together at which a game is capped.
    pub cap: Option<u64>,
    /// No game is over in fewer steps of its lane than this, which is at least 1.
    pub fewest_steps: usize,
    pub dice: Cells,
    /// The flags that any roll carries. Without them a value may take seven bits.
    pub flags: u8,
    pub overshoot: Overshoot,
    pub bump: bool,
    /// `Allow` also where no roll could begin a run.
    pub three_in_a_row: ThreeInARow,
    pub jumps: Vec<LaneJump>,
    pub hash: HashPlan,
    /// A token can stand on the start of a jump, which it must not take by staying there.
    pub rests_on_jumps: bool,
    /// A bounce can be longer than the board, and then stops at square 0.
    pub bounces_off_the_board: bool,
    /// The landings that earn another roll, if there are any.
    pub landings_that_earn: Option<Distances>,
    pub stops: Stops,
}

/// Where a token rolls no more, once its turn is over: the last square, and the traps.
pub enum Stops {
    /// At this distance or nearer, as 99 is with two dice. Without traps it is 0.
    Within(u8),
    Scattered(Box<Distances>),
}

impl LaneGame {
    /// The game must be one that its stream puts on the lanes.
    pub fn new(game: &Game) -> Self {
        let board = game.board();
        let table = game.table();
        // Without `..`, so that a new need has to be played here, or kept off the lanes in
        // streams.rs.
        let Needs {
            // A square that earns a roll is in the jump table, and the streams keep the others off
            // the lanes.
            effects: _,
            chances: _,
            zero_face: _,
            // These reach the lanes through the openings, the rolls and `finishers_needed`.
            head_starts: _,
            unlike_dice: _,
            plays_on: _,
            enter_at,
            overshoot,
            three_in_a_row,
            max_turns,
        } = board.needs();
        let start = board.rules.start;
        let distance = |square: u32| (board.size - square) as u8;
        let landing = |distance: usize| {
            (board.size as usize)
                .checked_sub(distance)
                .map(|at| table.landings()[at])
        };

        let jumps = (0..)
            .zip(table.landings())
            .filter(|(_, landing)| landing.jumps > 0)
            .map(|(square, landing)| LaneJump {
                from: distance(square),
                to: distance(landing.to.into()),
                recurs: can_recur(game, *landing),
            });
        let jumps: Vec<LaneJump> = jumps.collect();
        let openings: Vec<_> = board.openings().map(distance).collect();
        let mut rests = jumps
            .iter()
            .map(|jump| jump.to)
            .chain(openings.iter().copied())
            .chain([distance(start)]);
        let earns: Distances =
            std::array::from_fn(|distance| landing(distance).is_some_and(|landing| landing.again));

        let flags = game.rolls().iter().fold(0, |flags, &(roll, _)| {
            flags | encode(Roll { value: 0, ..roll })
        });
        let rolls = board
            .weighed_rolls(|weight, _| weight)
            .into_iter()
            .map(|(roll, weight)| (encode(roll), weight));
        Self {
            size: board.size as u8,
            start: distance(start),
            entering_step: enter_at.map(|square| (square - start) as u8),
            finishers_needed: game.finishers_needed(),
            cap: max_turns.map(|turns| turns.saturating_mul(game.seats() as u64)),
            dice: Cells::new(rolls.collect()),
            fewest_steps: fewest_steps(game),
            flags,
            overshoot,
            bump: game.bumps(),
            three_in_a_row: if flags & AGAIN != 0 {
                three_in_a_row
            } else {
                ThreeInARow::Allow
            },
            hash: HashPlan::new(&jumps),
            rests_on_jumps: rests
                .any(|distance| landing(distance.into()).is_some_and(|landing| landing.jumps > 0)),
            bounces_off_the_board: overshoot == Overshoot::Bounce
                && game.highest_roll() > board.size,
            landings_that_earn: earns.contains(&true).then_some(earns),
            stops: stops(game),
            openings,
            jumps,
        }
    }

    pub fn seats(&self) -> usize {
        self.openings.len()
    }

    pub fn has_traps(&self) -> bool {
        !matches!(self.stops, Stops::Within(0))
    }

    pub fn plays_on(&self) -> bool {
        self.finishers_needed > 1
    }

    /// The bits of a roll that are not flags.
    pub fn value_bits(&self) -> u8 {
        if self.flags != 0 {
            !(AGAIN | HELD)
        } else {
            u8::MAX
        }
    }

    /// A roll as the game's table takes it, or `None` for a wait.
    pub fn decode(&self, game: &Game, byte: u8) -> Option<Offset> {
        let value = byte & self.value_bits();
        let flags = byte & !self.value_bits();
        let roll = Roll {
            value: value.into(),
            enters: flags & HELD == 0,
            again: flags & AGAIN != 0,
        };
        (byte != NO_ROLL).then(|| game.table().offset(roll))
    }

    /// The hits on each of the game's jumps, from the landings on each of [`LaneGame::jumps`].
    pub fn hits(&self, game: &Game, landings: &[u64]) -> Vec<u128> {
        let table = game.table();
        let mut hits = vec![0; game.jumps().len()];
        for (jump, &count) in self.jumps.iter().zip(landings) {
            let landing = table.landings()[usize::from(self.size - jump.from)];
            for jump in table.jumps_of(landing) {
                hits[jump] += u128::from(count);
            }
        }
        hits
    }
}

fn encode(roll: Roll) -> u8 {
    roll.value as u8 | (AGAIN * u8::from(roll.again)) | (HELD * u8::from(!roll.enters))
}

fn stops(game: &Game) -> Stops {
    let size = game.board().size;
    let farthest = game.reachable_traps().next().unwrap_or(size);
    if game
        .resting_squares()
        .all(|square| square < farthest || game.is_trap(square))
    {
        return Stops::Within((size - farthest) as u8);
    }
    let stops = |distance: usize| {
        size.checked_sub(distance as u32)
            .is_some_and(|square| game.stops(square))
    };
    Stops::Scattered(Box::new(std::array::from_fn(stops)))
}

/// Whether a lane that has made this landing can make it again within its next two rolls. Only for
/// one token with few rolls is it worth finding out.
fn can_recur(game: &Game, landing: Landing) -> bool {
    let board = game.board();
    let table = game.table();
    let rules = &board.rules;
    let is_simple = rules.max_turns.is_none() && rules.three_in_a_row == ThreeInARow::Allow;
    if game.seats() > 1 || table.breadth() > 12 || !is_simple {
        return true;
    }
    // After a finish or a trap, the lane's next roll is the first of a new game.
    let steps = |token: Token| {
        let fresh = game
            .stops(table.square(token))
            .then(|| board.openings().map(|square| table.token(square)));
        let tokens = fresh
            .into_iter()
            .flatten()
            .chain((token != table.token(board.size)).then_some(token));
        tokens.flat_map(|token| table.steps(token, token).map(|(step, _)| step))
    };
    let is_hit = |step| table.effect(step) == Effect::Lands(landing);
    steps(table.token(landing.to.into()))
        .any(|first| is_hit(first) || steps(first.token).any(is_hit))
}

/// Follows the farthest square that any token can have got to, up to a few rolls.
fn fewest_steps(game: &Game) -> usize {
    let board = game.board();
    let table = game.table();
    let highest = game.highest_roll();
    // The nearest stop is a trap, if there is one.
    let stop = game.reachable_traps().next().unwrap_or(board.size);
    // Entering at a square is no better than beginning just before it.
    let begun = board
        .openings()
        .chain(board.rules.enter_at.map(|square| square - 1))
        .fold(board.rules.start, u32::max);
    let mut farthest = begun;
    let mut searched = 0;
    let mut rolls = 0usize;
    while farthest < stop && rolls < 16 {
        let reach = (farthest + highest).min(board.size) as usize;
        farthest = table.landings()[searched..=reach]
            .iter()
            .map(|landing| landing.to.into())
            .fold(reach as u32, u32::max);
        searched = reach;
        rolls += 1;
    }
    let turns = if table.has_extra_rolls() { 1 } else { rolls };
    let cap = board
        .rules
        .max_turns
        .map_or(usize::MAX, |cap| cap.min(16) as usize * game.seats());
    (rolls + turns.saturating_sub(1) * (game.seats() - 1))
        .min(cap)
        .max(1)
}
