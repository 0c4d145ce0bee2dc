//! Plays the first roll of a seat's turn in every lane at once: the general engine's hot loop.

use super::moves::{Action, Move};
use super::rows::{ABREAST, LANES, LaneSet, Row, chooser};
use super::watcher::Watcher;
use crate::game::{Game, ONE_MISS, Token};

/// A token that rolls no more has this bit set, which takes it past the end of the moves.
pub const STOPPED: u32 = 1 << 31;

const YES: u8 = u8::MAX;

/// A value for each lane, from one step of the loop to the next.
pub struct FirstRolls {
    /// The tokens as they were before.
    pub origins: Row<Token>,
    /// The moves that they made. A lane that is not in use has the last move, which does nothing.
    pub indexes: Row<u32>,
    pub actions: Row<Action>,
    unusual: Row<u8>,
    /// 1 where the turn goes on, and otherwise 0.
    again: Row<u32>,
    has_extra_rolls: bool,
    /// Where each mover could meet another token, and what that token would become.
    meeting_squares: Row<u32>,
    displaced: Row<Token>,
}

impl FirstRolls {
    pub fn new(game: &Game, moves: &[Move]) -> Self {
        Self {
            origins: Row::of(Token(0)),
            indexes: Row::of(moves.len() as u32 - 1),
            actions: Row::of(Action::default()),
            unusual: Row::of(0),
            again: Row::of(0),
            has_extra_rolls: game.table().has_extra_rolls(),
            meeting_squares: Row::of(0),
            displaced: Row::of(game.displaced_token()(Token(0))),
        }
    }

    /// Moves the tokens as though every move were a usual one. There is a draw for each lane in use,
    /// and `mask` keeps the bits of it that are part of an index.
    #[inline(always)]
    pub fn play(
        &mut self,
        tokens: &mut Row<Token>,
        draws: &[u32],
        mask: u32,
        moves: &mut [Move],
        watcher: &mut impl Watcher,
    ) {
        let lanes = draws.len().min(LANES);
        let last = moves.len() as u32 - 1;
        for lane in 0..lanes {
            self.origins[lane] = tokens[lane];
            self.indexes[lane] = (tokens[lane].0 + (draws[lane] & mask)).min(last);
        }

        // A group's indexes are read first, so that no look-up waits to see where the one before
        // it writes.
        let chunks = self
            .indexes
            .as_chunks::<ABREAST>()
            .0
            .iter()
            .zip(self.actions.as_chunks_mut::<ABREAST>().0);
        for (chunk, (&indexes, actions)) in chunks.enumerate().take(lanes.div_ceil(ABREAST)) {
            for at in 0..ABREAST {
                let next = &mut moves[indexes[at] as usize];
                actions[at] = next.action;
                watcher.noted_roll(chunk * ABREAST + at, &mut next.note);
            }
        }

        for lane in 0..lanes {
            let token = tokens[lane];
            let action = self.actions[lane];
            let passed = if token.0 >= STOPPED {
                token.0
            } else {
                token.0.wrapping_sub(ONE_MISS)
            };
            tokens[lane] = if token.0 >= ONE_MISS {
                Token(passed)
            } else {
                action.apply(token)
            };
            self.unusual[lane] = if action.is_unusual() { YES } else { 0 };
        }
        if self.has_extra_rolls {
            for lane in 0..lanes {
                self.again[lane] = self.actions[lane].again().into();
            }
        }
    }

    /// Deals with the usual moves that have ended where another seat's token is. If that token only
    /// goes elsewhere, it goes there now. Otherwise the move counts as unusual.
    #[inline(always)]
    pub fn find_meetings(
        &mut self,
        game: &Game,
        tokens: &mut [Row<Token>],
        seat: usize,
        lanes: usize,
        is_simple: bool,
    ) {
        let lanes = lanes.min(LANES);
        let meeting_square = game.meeting_square_of();
        let choose = chooser();
        let (earlier, rest) = tokens.split_at_mut(seat);
        let [movers, later @ ..] = rest else { return };
        for lane in 0..lanes {
            let has_rolled = (self.origins[lane].0 < ONE_MISS) & !self.actions[lane].is_unusual();
            self.meeting_squares[lane] = if has_rolled {
                meeting_square(movers[lane])
            } else {
                u32::MAX
            };
        }
        if game.displacement_varies() {
            let displaced_by = game.displaced_token();
            for lane in 0..lanes {
                self.displaced[lane] = displaced_by(self.origins[lane]);
            }
        }
        for row in earlier.iter_mut().chain(later) {
            for lane in 0..lanes {
                let meets = row[lane].0 % ONE_MISS == self.meeting_squares[lane];
                if is_simple {
                    row[lane].0 = choose(meets, self.displaced[lane].0, row[lane].0);
                } else {
                    self.unusual[lane] |= YES * u8::from(meets);
                }
            }
        }
    }

    /// Moves each token of a lane that rolls again down a row, so that the same token has the next
    /// step. The lane then lags a step further behind.
    #[inline(always)]
    pub fn hold_back(&self, tokens: &mut [Row<Token>], began: &mut Row<u64>, lanes: usize) {
        let lanes = lanes.min(LANES);
        for (began, &again) in began[..lanes].iter_mut().zip(&*self.again) {
            *began += u64::from(again);
        }
        let [.., _, last] = tokens else { return };
        let mut above = *last;
        let choose = chooser();
        for row in tokens {
            for lane in 0..lanes {
                let from_above = std::mem::replace(&mut above[lane], row[lane]);
                row[lane].0 = choose(self.again[lane] != 0, from_above.0, row[lane].0);
            }
        }
    }

    pub fn rolls_again(&self, lane: usize) -> bool {
        self.again[lane] != 0
    }

    pub fn set_again(&mut self, lane: usize, again: bool) {
        self.again[lane] = again.into();
    }

    pub fn mark_unusual(&mut self, lane: usize) {
        self.unusual[lane] = YES;
    }

    #[inline(always)]
    pub fn unusual(&self) -> LaneSet {
        LaneSet::of_top_bits(&self.unusual)
    }

    #[inline(always)]
    pub fn again(&self) -> LaneSet {
        let mut bytes = Row::of(0);
        for lane in 0..LANES {
            bytes[lane] = YES * self.again[lane] as u8;
        }
        LaneSet::of_top_bits(&bytes)
    }

    /// A lane is no longer in use.
    pub fn close_lane(&mut self, lane: usize, moves: &[Move]) {
        self.indexes[lane] = moves.len() as u32 - 1;
        self.unusual[lane] = 0;
        self.again[lane] = 0;
    }
}
