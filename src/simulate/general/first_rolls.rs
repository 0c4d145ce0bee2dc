//! Plays the first roll of a seat's turn in every lane at once: the general engine's hot loop.

use super::moves::{Action, Move, Moves};
use super::rows::{LANES, Row, chooser, padded};
use super::watcher::Watcher;
use crate::game::{Game, ONE_LEVEL, ONE_MISS, Token};

/// A token that rolls no more has this bit set, which takes it past the end of the moves.
pub const STOPPED: u32 = 1 << 31;

/// A value for each lane, from one step of the loop to the next.
pub struct FirstRolls {
    /// The tokens as they were before.
    pub origins: Row<Token>,
    /// The moves that they made. A lane that is not in use has the one that passes.
    pub indexes: Row<u32>,
    /// Whether a lane's turn goes on is put right here when its move is played by the rules.
    pub actions: Row<Action>,
    /// The moves' notes, unless those count their uses.
    pub notes: Row<u32>,
    /// The index of the move that passes.
    pass: u32,
    /// It keeps the bits of a draw that are part of an index.
    pub mask: u32,
    has_misses: bool,
    /// Where each mover could meet another token, and what that token would become.
    meeting_squares: Row<u32>,
    displaced: Row<Token>,
}

impl FirstRolls {
    pub fn new(game: &Game, layout: &Moves) -> Self {
        let pass = layout.moves().len() as u32 - 1;
        Self {
            origins: Row::of(Token(0)),
            indexes: Row::of(pass),
            actions: Row::of(Action::PASS),
            notes: Row::of(0),
            pass,
            mask: if layout.has_luck_apart(game) {
                ONE_LEVEL - 1
            } else {
                u32::MAX
            },
            has_misses: game.table().has_misses(),
            meeting_squares: Row::of(0),
            displaced: Row::of(game.displaced_token()(Token(0))),
        }
    }

    /// Moves the tokens as though every move were a usual one. There is a draw for each lane in use.
    /// The number of moves must be a power of two.
    #[inline(always)]
    pub fn play<W: Watcher>(&mut self, tokens: &mut Row<Token>, draws: &[u32], moves: &mut [Move]) {
        let lanes = draws.len().min(LANES);
        let Self { mask, pass, .. } = *self;
        for lane in 0..lanes {
            self.origins[lane] = tokens[lane];
            self.indexes[lane] = (tokens[lane].0 + (draws[lane] & mask)).min(pass);
        }

        // This mask changes no index, and costs less than a check of the bounds.
        let in_bounds = moves.len() - 1;
        let moves = &mut moves[..=in_bounds];
        let ones = std::hint::black_box(u32::MAX);
        let at = |index: u32| index as usize & in_bounds;
        for group in 0..lanes.div_ceil(4) {
            let [a, b, c, d] = self.indexes.group(group);
            let four = [&moves[at(a)], &moves[at(b)], &moves[at(c)], &moves[at(d)]];
            if W::COUNTS_USES {
                self.actions.set_group(group, Move::actions(four, ones));
                for index in [a, b, c, d] {
                    moves[at(index)].note += 1;
                }
            } else {
                let (actions, notes) = Move::actions_and_notes(four);
                self.actions.set_group(group, actions);
                self.notes.set_group(group, notes);
            }
        }

        for lane in 0..padded(lanes) {
            tokens[lane] = self.actions[lane].apply(tokens[lane]);
        }
        if self.has_misses {
            for lane in 0..lanes {
                let has_missed = (ONE_MISS..STOPPED).contains(&self.origins[lane].0);
                tokens[lane].0 -= ONE_MISS * u32::from(has_missed);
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
        let lanes = padded(lanes);
        let meeting_square = game.meeting_square_of();
        let choose = chooser();
        let (earlier, rest) = tokens.split_at_mut(seat);
        let [movers, later @ ..] = rest else { return };
        for lane in 0..lanes {
            self.meeting_squares[lane] = if self.actions[lane].may_meet() {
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
                    self.actions[lane] = self.actions[lane].unusual_if(meets);
                }
            }
        }
    }

    /// Moves each token of a lane that rolls again down a row, so that the same token has the next
    /// step. The lane then lags a step further behind.
    #[inline(always)]
    pub fn hold_back(&self, tokens: &mut [Row<Token>], lags: &mut Row<u32>, lanes: usize) {
        let lanes = padded(lanes);
        for lane in 0..lanes {
            lags[lane] += u32::from(self.actions[lane].again());
        }
        // To swap the first with each of the others in turn moves them all down.
        let [first, others @ ..] = tokens else { return };
        let choose = chooser();
        for row in others {
            for lane in 0..lanes {
                let change = choose(self.actions[lane].again(), first[lane].0 ^ row[lane].0, 0);
                first[lane].0 ^= change;
                row[lane].0 ^= change;
            }
        }
    }

    /// Undoes a lane's move, which is to be played by the rules.
    pub fn take_back<W: Watcher>(
        &mut self,
        tokens: &mut Row<Token>,
        lane: usize,
        moves: &mut [Move],
    ) {
        tokens[lane] = self.origins[lane];
        if W::COUNTS_USES {
            moves[self.indexes[lane] as usize].note -= 1;
        } else {
            self.notes[lane] = moves[self.pass as usize].note;
        }
    }

    pub fn rolls_again(&self, lane: usize) -> bool {
        self.actions[lane].again()
    }

    pub fn set_again(&mut self, lane: usize, again: bool) {
        self.actions[lane] = self.actions[lane].with_again(again);
    }

    /// The game in the last lane that is in use goes on in another.
    pub fn change_lane(&mut self, last: usize, to: usize) {
        self.actions[to] = self.actions[last];
        self.indexes[last] = self.pass;
        self.actions[last] = Action::PASS;
    }
}
