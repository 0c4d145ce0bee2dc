//! The transition table: all that a roll can do to one token. The solvers and the engines know a
//! game only by this.
//!
//! A table with an entry for every state and roll would be huge on a large board with large dice.
//! But a move depends only on the square plus the roll's value, so the rows overlap: a [`Token`] is
//! where its row begins, an [`Offset`] is a roll's place in any row, and their sum is an entry. On
//! the classic board that leaves the jump table itself, with five more entries for overshooting.
//!
//! ```text
//! entry = token + offset = (layer · kinds · width + square) + (kind · width + value)
//! ```
//!
//! A layer is what else the token remembers, such as a streak of sixes. A kind is what else matters of
//! the roll, such as that it earns another.
//!
//! Two things ride in the high bits. A token's turns to miss take it past the end of the table, to
//! a last entry that only counts one off. A roll's luck picks among entries that are linked from
//! the luckiest to the least.

use super::chance::ChanceLevels;
use std::ops::AddAssign;

/// A token's state: its square, and whatever the rules remember of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Token(pub u32);

impl Token {
    /// Where its row of the table begins.
    #[inline(always)]
    pub fn row(self) -> usize {
        (self.0 % ONE_MISS) as usize
    }

    /// The turns that it has to miss.
    pub fn misses(self) -> u32 {
        self.0 / ONE_MISS
    }
}

/// What each turn to miss adds to a token.
pub const ONE_MISS: u32 = 1 << 24;

/// A roll, as its place in a token's row, plus `ONE_LEVEL` for each level of its luck.
pub type Offset = u32;

pub const ONE_LEVEL: Offset = 1 << 18;

/// A throw, with what the rules make of it wherever the token stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roll {
    pub value: u32,
    /// It lets a token leave the start.
    pub enters: bool,
    /// It earns another roll, by its value or by doubles.
    pub again: bool,
    /// If one die is still to be chosen, a bit for each number that shows. Otherwise it is 0.
    pub faces: u128,
}

impl Roll {
    /// The least that it can move a token by.
    pub(super) fn least(self) -> u32 {
        if self.faces == 0 {
            self.value
        } else {
            self.faces.trailing_zeros()
        }
    }
}

/// What becomes of a token that comes down on a square: an entry of the jump table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Landing {
    /// The square where the move ends.
    pub to: u16,
    /// How many jumps it takes on the way.
    pub jumps: u16,
    /// The first of those, as an index into the game's jumps.
    pub first_jump: u16,
    /// Something on the way earns another roll.
    pub again: bool,
    /// The square that its jumps leave it on, whose effect then applies.
    pub after_jumps: u16,
    /// Whether that square's luck was good.
    pub is_lucky: bool,
    /// The turns that the square makes it miss.
    pub misses: u8,
    /// The square sends it back to where its roll began, and not to `to`.
    pub returns: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Lands(Landing),
    /// It lands, and a square sends it back. Its hits stand, but it counts as not having moved.
    Returns(Landing),
    /// Its move would end on another token, and is undone.
    Blocked,
    /// The token does not move.
    Stays,
    /// The third roll in a row: the token goes back to where its turn began.
    Cancels,
    /// The third roll in a row: the token goes back to the start.
    Restarts,
    /// The turn is missed. There was no roll, so whatever was drawn for it is thrown away.
    Misses,
}

impl Effect {
    pub fn landing(self) -> Option<Landing> {
        match self {
            Self::Lands(landing) | Self::Returns(landing) => Some(landing),
            _ => None,
        }
    }
}

/// What a token's state becomes.
#[derive(Clone, Copy, Debug)]
pub enum Next {
    To(Token),
    /// This is added to it, since one entry serves every token whose move would end there.
    By(i32),
    /// What it was when its turn began.
    TurnStart,
}

/// The entry that applies in place of another when the roll's luck is too poor.
#[derive(Clone, Copy, Debug)]
pub struct Fallback {
    pub above_level: u16,
    pub entry: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub effect: Effect,
    pub next: Next,
    /// The turn goes on.
    pub again: bool,
    /// The roll would earn another even if its move were undone.
    pub roll_earns: bool,
    /// The die that best play chooses, if one is chosen.
    pub chosen: Option<u8>,
    /// `None` if it applies with any luck.
    pub fallback: Option<Fallback>,
    /// The chance that the luck picks it.
    pub share: f64,
}

/// What a roll did.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub token: Token,
    /// The entry of the table that it used.
    pub entry: usize,
    /// The turn goes on.
    pub again: bool,
}

/// How tokens and rolls are numbered.
#[derive(Clone, Debug)]
pub struct Shape {
    /// The sums of a square and a value that are told apart.
    pub(super) width: u32,
    /// Higher values do just what this one does.
    pub(super) highest: u32,
    pub(super) kinds: Vec<Roll>,
    /// How many lengths of streak are told apart: 3 under `three_in_a_row`, and otherwise 1.
    pub(super) streaks: u32,
    /// The start, if it has layers of its own because a token there moves differently.
    pub(super) gate: Option<u32>,
    /// Under `reroll`, the first square from which every roll goes past the last. A token that is to
    /// roll again there has layers of its own, since it earns no reroll.
    pub(super) dead_end: Option<u32>,
    /// Whether players have choices. Those depend on the token's own square, so no rows overlap:
    /// each roll is a kind of its own.
    pub(super) has_choices: bool,
}

/// What matters of where a token stands, beyond its square plus the roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Ordinary,
    Gate,
    DeadEnd,
}

impl Shape {
    /// In the order of their layers.
    pub(super) fn places(&self) -> Vec<Place> {
        let mut places = vec![Place::Ordinary];
        places.extend(self.gate.map(|_| Place::Gate));
        places.extend(self.dead_end.map(|_| Place::DeadEnd));
        places
    }

    /// Where the rows of a layer begin.
    #[inline(always)]
    pub(super) fn layer(&self, place: Place, streak: u32) -> u32 {
        let earlier_places = match place {
            Place::Ordinary => 0,
            Place::Gate => 1,
            Place::DeadEnd => 1 + u32::from(self.gate.is_some()),
        };
        (earlier_places * self.streaks + streak) * self.layer_length()
    }

    /// A token between turns.
    #[inline(always)]
    pub(super) fn token(&self, square: u32) -> Token {
        let place = if self.gate == Some(square) {
            Place::Gate
        } else {
            Place::Ordinary
        };
        Token(self.layer(place, 0) + square)
    }

    /// A token that is to roll again, and whose last `streak` rolls each earned another.
    pub(super) fn rolling_token(&self, square: u32, streak: u32) -> Token {
        let place = if self.gate == Some(square) {
            Place::Gate
        } else if self.dead_end.is_some_and(|first| square >= first) {
            Place::DeadEnd
        } else {
            Place::Ordinary
        };
        Token(self.layer(place, streak) + square)
    }

    pub(super) fn streak(&self, token: Token) -> u32 {
        token.row() as u32 / self.layer_length() % self.streaks
    }

    pub(super) fn kind(&self, roll: Roll) -> Roll {
        if self.has_choices {
            roll
        } else {
            Roll {
                value: roll.value.min(1),
                ..roll
            }
        }
    }

    #[inline(always)]
    pub(super) fn layer_length(&self) -> u32 {
        self.kinds.len() as u32 * self.width
    }

    pub(super) fn offset(&self, roll: Roll) -> Offset {
        let kind = self
            .kinds
            .iter()
            .position(|&kind| kind == self.kind(roll))
            .unwrap_or_default();
        kind as u32 * self.width + roll.value.min(self.highest)
    }
}

#[derive(Clone, Debug)]
pub struct Table {
    pub(super) shape: Shape,
    pub(super) entries: Vec<Entry>,
    /// The jump table: an entry for each square, with the best of luck.
    pub(super) landings: Vec<Landing>,
    /// For each jump, the one that starts where it ends, if the token goes on to that.
    pub(super) chained: Vec<Option<u16>>,
    /// The rolls that differ in what they do, each with its chance.
    pub(super) offsets: Vec<(Offset, f64)>,
    pub(super) luck: ChanceLevels,
    /// Where the entries for blocked moves begin. There are two for each streak.
    pub(super) first_blocked: usize,
    pub(super) has_misses: bool,
    pub(super) has_extra_rolls: bool,
    pub(super) has_cancels: bool,
}

impl Table {
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn landings(&self) -> &[Landing] {
        &self.landings
    }

    /// How many steps [`Table::steps`] gives, where luck does not matter.
    pub fn breadth(&self) -> usize {
        self.offsets.len()
    }

    /// A token about to begin a turn on this square.
    #[inline]
    pub fn token(&self, square: u32) -> Token {
        self.shape.token(square)
    }

    /// Gives [`Self::token`] in a form that the compiler can vectorise.
    #[inline(always)]
    pub fn token_on(&self) -> impl Fn(u32) -> Token + use<> {
        let shape = self.shape.clone();
        move |square| shape.token(square)
    }

    #[inline]
    pub fn square(&self, token: Token) -> u32 {
        if token.0 < self.shape.width {
            token.0
        } else {
            token.row() as u32 % self.shape.width
        }
    }

    /// Gives the square of a token between turns. The compiler can vectorise it.
    #[inline(always)]
    pub fn resting_square(&self) -> impl Fn(Token) -> u32 + Copy + use<> {
        let width = self.shape.width;
        let gate = self.shape.gate.unwrap_or(0);
        move |token| {
            let row = token.0 % ONE_MISS;
            if row < width { row } else { gate }
        }
    }

    /// Gives the square of any token, which may be within a turn. The compiler can vectorise it.
    #[inline(always)]
    pub fn moving_square(&self) -> impl Fn(Token) -> u32 + Copy + use<> {
        let layer = self.shape.layer_length();
        let behind_the_gate = self.shape.streaks * layer;
        let gate = self.shape.gate.unwrap_or(0);
        move |token| {
            let row = token.0 % ONE_MISS;
            // A subtraction that wraps round gives a large number, which `min` passes over.
            let square = row
                .min(row.wrapping_sub(layer))
                .min(row.wrapping_sub(2 * layer));
            if row < behind_the_gate { square } else { gate }
        }
    }

    /// The roll, which must be one that the game's dice can give, with the best of luck.
    pub fn offset(&self, roll: Roll) -> Offset {
        self.shape.offset(roll)
    }

    pub fn offset_with(&self, roll: Roll, luck: u16) -> Offset {
        self.offset(roll) + u32::from(luck) * ONE_LEVEL
    }

    /// Plays one roll of a token whose turn began as `origin`.
    #[inline(always)]
    pub fn step(&self, token: Token, origin: Token, roll: Offset) -> Step {
        let luckiest = self.all_jumps_taken(token, roll % ONE_LEVEL);
        let entry = self.with_luck(luckiest, (roll / ONE_LEVEL) as u16);
        self.step_by(entry, token, origin)
    }

    /// The entry that stands in for this one at a level of luck.
    #[inline(always)]
    pub fn with_luck(&self, mut entry: usize, level: u16) -> usize {
        while let Some(fallback) = self.entries[entry].fallback
            && level > fallback.above_level
        {
            entry = fallback.entry as usize;
        }
        entry
    }

    #[inline(always)]
    fn all_jumps_taken(&self, token: Token, roll: Offset) -> usize {
        ((token.0 + roll) as usize).min(self.entries.len() - 1)
    }

    /// The step that a token makes by an entry.
    #[inline(always)]
    pub fn step_by(&self, entry: usize, token: Token, origin: Token) -> Step {
        let Entry { next, again, .. } = self.entries[entry];
        let token = match next {
            Next::To(token) => token,
            Next::By(change) => Token(token.0.wrapping_add_signed(change)),
            Next::TurnStart => origin,
        };
        Step {
            token,
            entry,
            again,
        }
    }

    /// What is left of a token's step if its move is undone. The game must have `block`.
    pub fn blocked(&self, token: Token, step: Step) -> Step {
        let earns = usize::from(self.entries[step.entry].roll_earns);
        let entry = self.first_blocked + 2 * self.shape.streak(token) as usize + earns;
        self.step_by(entry, token, token)
    }

    /// Every step that a token can make, with its chance. That may be too small for a float, and so
    /// be 0.
    #[inline]
    pub fn steps(&self, token: Token, origin: Token) -> impl Iterator<Item = (Step, f64)> {
        // A missed turn has one step, whatever the dice are.
        let rolls = if token.misses() > 0 {
            &[(0, 1.0)]
        } else {
            &self.offsets[..]
        };
        let mut rolls = rolls.iter();
        let mut less_lucky = None;
        std::iter::from_fn(move || {
            let (entry, chance) = match less_lucky {
                Some(same_roll) => same_roll,
                None => {
                    let &(roll, chance) = rolls.next()?;
                    (self.all_jumps_taken(token, roll), chance)
                }
            };
            let Entry {
                fallback, share, ..
            } = self.entries[entry];
            less_lucky = fallback.map(|fallback| (fallback.entry as usize, chance));
            Some((self.step_by(entry, token, origin), chance * share))
        })
    }

    pub fn luck(&self) -> &ChanceLevels {
        &self.luck
    }

    /// Whether a token can have turns to miss.
    pub fn has_misses(&self) -> bool {
        self.has_misses
    }

    pub fn effect(&self, step: Step) -> Effect {
        self.entries[step.entry].effect
    }

    /// Whether a turn can have several rolls.
    pub fn has_extra_rolls(&self) -> bool {
        self.has_extra_rolls
    }

    /// Whether a step can depend on where the turn began.
    pub fn has_cancels(&self) -> bool {
        self.has_cancels
    }

    /// The jumps that an entry takes, in order, as indices into the game's jumps.
    pub fn jumps_taken(&self, entry: usize) -> impl Iterator<Item = usize> {
        let landing = self.entries[entry].effect.landing();
        landing
            .into_iter()
            .flat_map(|landing| self.jumps_of(landing))
    }

    pub fn jumps_of(&self, landing: Landing) -> impl Iterator<Item = usize> {
        let chain = std::iter::successors(Some(landing.first_jump), |&jump| {
            *self.chained.get(usize::from(jump))?
        });
        chain.take(landing.jumps.into()).map(usize::from)
    }

    /// The hits on each jump, from the uses of each entry.
    pub fn hits<T: Copy + Default + PartialEq + AddAssign>(&self, uses: &[T]) -> Vec<T> {
        let mut hits = vec![T::default(); self.chained.len()];
        for (entry, &count) in uses.iter().enumerate() {
            if count == T::default() {
                continue;
            }
            for jump in self.jumps_taken(entry) {
                hits[jump] += count;
            }
        }
        hits
    }
}
