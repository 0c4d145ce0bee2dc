//! A game's jump table and dice as tables of bytes, for the games that fit them.

use super::cells::{Cells, NO_ROLL};
use super::vector::Bytes128;
use crate::game::{Again, Effect, Finish, Game, Roll, ThreeInARow};

// A token is a byte: its square, or one of these.
pub const WON: u8 = 128;
pub const TRAPPED: u8 = 129;
/// The lane has no game, because the batch has started all of its own.
pub const PARKED: u8 = 130;

// A roll is a byte: its value with these flags, or `NO_ROLL`.
pub const AGAIN: u8 = 64;
pub const HELD_AT_START: u8 = 32;

/// A step costs a move for each seat, so beyond this the lanes lose to one game at a time.
pub const MAX_SEATS: usize = 32;

/// All that the lanes know of a game.
pub struct Tables {
    pub seats: usize,
    pub start: u8,
    /// The turns of all seats together at which a game is capped.
    pub cap: Option<u64>,
    pub dice: Cells,
    /// The flags that any roll carries. Without them a value may take all seven bits.
    pub flags: u8,
    /// The furthest reach by which a token lands.
    pub last_reach: u8,
    /// The token after a landing, by reach.
    pub destination: Bytes128,
    /// `AGAIN` for each reach whose ladder earns a roll.
    pub ladder_again: Option<Bytes128>,
    /// What a token becomes when its turn ends, where it may pass over a trap within one.
    pub at_rest: Option<Bytes128>,
    pub has_traps: bool,
    pub bump: bool,
    /// `Allow` also where no roll could begin a run.
    pub three_in_a_row: ThreeInARow,
    /// The reaches by which a jump is taken.
    pub jump_reaches: Vec<u8>,
}

impl Tables {
    /// `None` if the game does not fit. This decides which random stream the game uses, on every processor alike.
    pub fn of(game: &Game) -> Option<Self> {
        let (board, rules, seats) = (game.board(), &game.board().rules, game.seats());
        let highest = game.rolls().last()?.0.value;
        let by_roll = game.rolls().iter().any(|(roll, _)| roll.again);
        let by_ladder = rules.again_on.contains(&Again::Ladder);
        let flags = game.rolls().iter().fold(0, |flags, &(roll, _)| flags | encode(Roll { value: 0, ..roll }));
        let total = board.dice.total_weight().checked_pow(board.dice.count).filter(|&total| total <= 1 << 64)?;
        let has_traps = game.has_traps();
        // A trapped token does not keep its square, so it could not be bumped off.
        let fits = seats <= MAX_SEATS
            && !(game.bumps() && has_traps)
            && (seats == 1 || rules.finish == Finish::First)
            && board.size + highest <= 128
            && (flags == 0 || highest < HELD_AT_START.into());
        if !fits {
            return None;
        }

        let passes_traps = has_traps && (by_roll || by_ladder);
        let token = |square: u32, resting: bool| match square {
            _ if square >= board.size => WON,
            _ if resting && game.is_trap(square) => TRAPPED,
            _ => square as u8,
        };
        let landing = |reach: usize| match game.table().entries()[entry(game, reach)].effect {
            Effect::Lands(landing) => Some(landing),
            _ => None,
        };
        let reaches = 0..(board.size + highest) as u8;
        let rolls =
            game.board().weighed_rolls(|weight| weight).into_iter().map(|(roll, weight)| (encode(roll), weight));
        Some(Self {
            seats,
            start: rules.start as u8,
            cap: rules.max_turns.map(|turns| turns.saturating_mul(seats as u64)),
            dice: Cells::new(rolls.collect(), total),
            flags,
            last_reach: reaches.clone().rfind(|&reach| landing(reach.into()).is_some())?,
            destination: std::array::from_fn(|reach| {
                token(landing(reach).map_or(0, |landing| landing.to.into()), !passes_traps)
            }),
            ladder_again: by_ladder.then(|| {
                std::array::from_fn(|reach| AGAIN * u8::from(landing(reach).is_some_and(|landing| landing.again)))
            }),
            at_rest: passes_traps.then(|| std::array::from_fn(|square| token(square as u32, true))),
            has_traps,
            bump: game.bumps(),
            three_in_a_row: if by_roll { rules.three_in_a_row } else { ThreeInARow::Allow },
            jump_reaches: reaches
                .filter(|&reach| game.table().jumps_taken(entry(game, reach.into())).next().is_some())
                .collect(),
        })
    }

    /// One player, one roll a turn, and no end but winning.
    pub fn is_plain(&self) -> bool {
        self.seats == 1 && self.flags == 0 && self.ladder_again.is_none() && !self.can_end_unwon()
    }

    pub fn can_end_unwon(&self) -> bool {
        self.has_traps || self.cap.is_some()
    }

    pub fn counts_runs(&self) -> bool {
        self.three_in_a_row != ThreeInARow::Allow
    }

    /// The bits of a roll that are not flags.
    pub fn value_bits(&self) -> u8 {
        if self.flags != 0 { !(AGAIN | HELD_AT_START) } else { u8::MAX }
    }

    pub fn decode(&self, byte: u8) -> Option<Roll> {
        let flags = byte & !self.value_bits();
        let value = (byte & self.value_bits()).into();
        (byte != NO_ROLL).then_some(Roll { value, enters: flags & HELD_AT_START == 0, again: flags & AGAIN != 0 })
    }
}

/// The entry of the game's own table for a reach. That table ends where further reaches are all alike.
pub fn entry(game: &Game, reach: usize) -> usize {
    let (size, highest) = (game.board().size as usize, game.rolls().last().map_or(0, |(roll, _)| roll.value as usize));
    reach.min(size + highest.min(2 * size) - 1)
}

fn encode(roll: Roll) -> u8 {
    roll.value as u8 | (AGAIN * u8::from(roll.again)) | (HELD_AT_START * u8::from(!roll.enters))
}
