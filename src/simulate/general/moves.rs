//! Lays out the transition table for quick play. A token plus a draw is the index of a move.

use super::cells::Cells;
use super::rows::{LaneSet, Row};
use crate::game::{Effect, Entry, Game, Next, ONE_LEVEL, Offset, Token};
use crate::simulate::sampler::{Sampler, weighted_rolls};
use std::sync::atomic::AtomicBool;
use wide::bytemuck::cast;
use wide::{u32x4, u64x2};

/// Each level of luck gets a copy of the table, unless that would make more moves than this.
const MOST_WITH_LEVELS: usize = 100_000;
/// A table of strides has no more moves than this, so that it stays in the processor's cache.
const MOST_WITH_STRIDES: usize = 70_000;
const LONGEST_STRIDE: usize = 3;

/// What a move does, in one word: the token that it leads to, with flags in the bits that no token
/// uses. If the token stays, the word has only what is added to its row.
#[derive(Clone, Copy, Default)]
pub struct Action(u32);

impl Action {
    /// Every row fits below this bit, which takes the carry of a sum.
    const CARRY: u32 = 1 << 21;
    /// No action needs that bit until it is added to a token, so it can mark a win.
    const WINS: u32 = Self::CARRY;
    const AGAIN: u32 = 1 << 22;
    const STAYS: u32 = 1 << 23;
    const UNUSUAL: u32 = 1 << 31;

    /// It leaves any token as it is.
    pub const PASS: Self = Self(Self::STAYS);

    fn of(entry: &Entry, game: &Game, may_stay_on_a_trap: bool) -> Self {
        let next = match entry.next {
            _ if entry.effect == Effect::Misses => 0,
            Next::To(token) => token.0,
            Next::By(change) => (change.cast_unsigned() % Self::CARRY) | Self::STAYS,
            Next::TurnStart => 0,
        };
        let action = Self(next | if entry.again { Self::AGAIN } else { 0 });
        match entry.effect {
            Effect::Lands(landing) => action.landing_on(landing.to.into(), game),
            Effect::Stays | Effect::Returns(_) | Effect::Blocked => {
                if may_stay_on_a_trap && !entry.again {
                    action.by_the_rules()
                } else {
                    action
                }
            }
            Effect::Misses => action,
            Effect::Cancels | Effect::Restarts => action.by_the_rules(),
        }
    }

    #[inline(always)]
    fn four(words: u32x4) -> [Self; 4] {
        let [a, b, c, d] = words.to_array();
        [Self(a), Self(b), Self(c), Self(d)]
    }

    fn landing_on(self, square: u32, game: &Game) -> Self {
        if square == game.board().goal() && !self.again() {
            Self(self.0 | Self::UNUSUAL | Self::WINS)
        } else if game.stops(square) {
            self.by_the_rules()
        } else {
            self
        }
    }

    /// Makes it a move that is taken back, and played again with the table and the rules.
    pub fn by_the_rules(self) -> Self {
        Self(self.0 & !Self::WINS | Self::UNUSUAL)
    }

    /// What becomes of a token, but for counting off a turn that it misses.
    #[inline(always)]
    pub fn apply(self, token: Token) -> Token {
        let kept = if self.0 & Self::STAYS == 0 {
            0
        } else {
            token.0
        };
        let sum = (self.0 & !Self::UNUSUAL).wrapping_add(kept);
        Token(sum & !(Self::CARRY | Self::AGAIN | Self::STAYS))
    }

    /// Whether it may stop the token, or depend on more than the token and the draw.
    #[inline(always)]
    pub fn is_unusual(self) -> bool {
        self.0 & Self::UNUSUAL != 0
    }

    /// Whether it is unusual only because it wins, so that it need not be taken back.
    #[inline(always)]
    pub fn only_wins(self) -> bool {
        self.0 & Self::WINS != 0
    }

    /// Whether the turn goes on.
    #[inline(always)]
    pub fn again(self) -> bool {
        self.0 & Self::AGAIN != 0
    }

    pub fn with_again(self, again: bool) -> Self {
        Self(self.0 & !Self::AGAIN | if again { Self::AGAIN } else { 0 })
    }

    /// Whether it is a usual move that takes the token somewhere.
    #[inline(always)]
    pub fn may_meet(self) -> bool {
        self.0 & (Self::STAYS | Self::UNUSUAL) == 0
    }

    /// Makes a usual move an unusual one, if that is so.
    #[inline(always)]
    pub fn unusual_if(self, is_so: bool) -> Self {
        Self(self.0 | if is_so { Self::UNUSUAL } else { 0 })
    }

    /// The lanes whose moves are unusual.
    #[inline(always)]
    pub fn unusual_in(row: &Row<Self>) -> LaneSet {
        LaneSet::of_top_bits(row, |action| action.0)
    }

    /// The lanes whose turns go on.
    pub fn again_in(row: &Row<Self>) -> LaneSet {
        LaneSet::of_top_bits(row, |action| action.0 << Self::AGAIN.leading_zeros())
    }
}

#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub struct Move {
    pub action: Action,
    /// It belongs to the watcher.
    pub note: u32,
}

impl Move {
    /// The actions of four moves, put together in a vector. A look-up mostly waits for its stores,
    /// and these then take only one. The compiler would leave the vector out, if it could see that
    /// `ones` has every bit set.
    #[inline(always)]
    pub fn actions([a, b, c, d]: [&Self; 4], ones: u32) -> [Action; 4] {
        let words = u32x4::new([a.action.0, b.action.0, c.action.0, d.action.0]);
        Action::four(words & u32x4::splat(ones))
    }

    /// The same, with their notes.
    #[inline(always)]
    pub fn actions_and_notes([a, b, c, d]: [&Self; 4]) -> ([Action; 4], [u32; 4]) {
        let first: u64x2 = cast(a.words().unpack_lo(b.words()));
        let second: u64x2 = cast(c.words().unpack_lo(d.words()));
        let actions = Action::four(cast(first.unpack_lo(second)));
        (actions, cast(first.unpack_hi(second)))
    }

    #[inline(always)]
    fn words(&self) -> u32x4 {
        cast(u64x2::new([cast([self.action.0, self.note]), 0]))
    }
}

/// What a draw stands for. A seed's counts depend on it, so it is chosen by the game alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// A draw is an [`Offset`]. A move that depends on luck is unusual.
    Plain,
    /// There is a copy of the table for each level of luck, which then costs nothing.
    Levels,
    /// A draw is this number of rolls of a lone token, and a move plays them all.
    Strides(usize),
}

impl Layout {
    /// The quickest in which a move is one roll.
    pub fn of_single_rolls(game: &Game) -> Self {
        let table = game.table();
        let moves = table.entries().len() * table.luck().levels().count();
        if table.luck().matters() && moves <= MOST_WITH_LEVELS {
            Self::Levels
        } else {
            Self::Plain
        }
    }

    pub fn quickest(game: &Game) -> Self {
        let table = game.table();
        let is_plain_solo = game.seats() == 1
            && game.board().rules.max_turns.is_none()
            && !(table.has_extra_rolls() || table.has_misses() || table.luck().matters());
        // The weights of a whole stride have to fit a word.
        let has_light_dice = game
            .board()
            .dice
            .joint_weight()
            .is_some_and(|total| total < 1 << 21);
        if is_plain_solo && has_light_dice {
            let rolls = weighted_rolls(game);
            for stride in (2..=LONGEST_STRIDE).rev() {
                if Rows::new(game, &rolls, stride).is_some() {
                    return Self::Strides(stride);
                }
            }
        }
        Self::of_single_rolls(game)
    }
}

pub struct Moves {
    layout: Layout,
    /// The last one does nothing. It stands for every index past the end, as a token has that is not
    /// to roll.
    moves: Vec<Move>,
    /// The entries of the table that each move uses, in order, and how many there are.
    entries: Vec<([u32; LONGEST_STRIDE], u8)>,
    /// Each seat's first token.
    pub openings: Vec<Token>,
    pub sampler: Sampler,
    /// A quicker way to the sampler's draws, if they are not fair ones.
    pub cells: Option<Cells>,
    /// Whether tokens might keep each other from ever finishing, for all that any batch has found.
    pub may_be_endless: AtomicBool,
}

impl Moves {
    pub fn new(game: &Game, layout: Layout) -> Self {
        let mut all = match layout {
            Layout::Strides(stride) => Self::of_strides(game, stride),
            _ => Self::of_rolls(game, layout),
        };
        all.moves.push(Move {
            action: Action::PASS,
            note: 0,
        });
        all.entries.push(Default::default());
        if all.sampler.fair().is_none() {
            all.cells = all.sampler.whole().and_then(Cells::new);
        }
        all
    }

    fn of_rolls(game: &Game, layout: Layout) -> Self {
        let table = game.table();
        let count = table.entries().len();
        let (levels, one_level) = match layout {
            Layout::Levels => (table.luck().worst() + 1, count as u32),
            _ => (1, ONE_LEVEL),
        };
        // Only a token that rolls again can be on a trap already, and end its turn without moving.
        let may_stay_on_a_trap = table.has_extra_rolls() && game.has_traps();
        let mut moves = Vec::new();
        let mut entries = Vec::new();
        for level in 0..levels {
            for index in 0..count {
                let index = table.with_luck(index, level);
                let entry = &table.entries()[index];
                let mut action = Action::of(entry, game, may_stay_on_a_trap);
                if layout == Layout::Plain && entry.fallback.is_some() {
                    action = action.by_the_rules();
                }
                moves.push(Move { action, note: 0 });
                entries.push(([index as u32; _], 1));
            }
        }
        Self {
            layout,
            moves,
            entries,
            openings: game
                .board()
                .openings()
                .map(|square| table.token(square))
                .collect(),
            sampler: Sampler::with_levels_apart(game, one_level),
            cells: None,
            may_be_endless: game.tokens_meet().into(),
        }
    }

    fn of_strides(game: &Game, stride: usize) -> Self {
        let table = game.table();
        let rolls = weighted_rolls(game);
        let rows = Rows::new(game, &rolls, stride).expect("the layout was chosen to fit");
        let draws = stride_draws(&rolls, stride);
        let mut moves = vec![Move::default(); rows.moves];
        let mut entries = vec![([0; LONGEST_STRIDE], 0); rows.moves];
        for square in squares_in_play(game) {
            for &(draw, _) in &draws {
                let index = (rows.starts[square as usize] + draw) as usize;
                let (used, count) = &mut entries[index];
                if *count > 0 {
                    continue;
                }
                let mut token = table.token(square);
                for roll in rolls_of_stride(draw, &rolls, stride) {
                    let step = table.step(token, token, roll);
                    token = step.token;
                    used[usize::from(*count)] = step.entry as u32;
                    *count += 1;
                    if game.stops(table.square(token)) {
                        break;
                    }
                }
                let end = table.square(token);
                moves[index].action = Action(rows.starts[end as usize]).landing_on(end, game);
            }
        }
        let opening = |square| Token(rows.starts[square as usize]);
        Self {
            layout: Layout::Strides(stride),
            moves,
            entries,
            openings: game.board().openings().map(opening).collect(),
            sampler: Sampler::of_draws(draws),
            cells: None,
            may_be_endless: game.tokens_meet().into(),
        }
    }

    /// The rolls in a draw.
    pub fn stride(&self) -> u64 {
        match self.layout {
            Layout::Strides(stride) => stride as u64,
            _ => 1,
        }
    }

    /// Whether a draw's high bits may hold its luck, which is no part of an index.
    pub fn has_luck_apart(&self, game: &Game) -> bool {
        self.layout == Layout::Plain && game.table().luck().matters()
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The entries of the table that a move uses, with the best of any luck that is apart.
    #[inline]
    pub fn entries(&self, index: usize) -> &[u32] {
        let (entries, count) = &self.entries[index];
        &entries[..usize::from(*count)]
    }

    /// How many rolls a move plays before its last.
    #[inline]
    pub fn earlier_rolls(&self, index: usize) -> u64 {
        match self.layout {
            Layout::Strides(_) => self.entries(index).len() as u64 - 1,
            _ => 0,
        }
    }

    /// Turns draws back into the table's own rolls, for the replay.
    pub fn decoder(&self, game: &Game) -> impl Fn(u32, &mut Vec<Offset>) {
        let count = game.table().entries().len() as u32;
        let rolls = match self.layout {
            Layout::Strides(_) => weighted_rolls(game),
            _ => Vec::new(),
        };
        move |draw, decoded| {
            decoded.clear();
            match self.layout {
                Layout::Plain => decoded.push(draw),
                Layout::Levels => decoded.push(draw % count + draw / count * ONE_LEVEL),
                Layout::Strides(stride) => decoded.extend(rolls_of_stride(draw, &rolls, stride)),
            }
        }
    }
}

/// Where each square's strides are among the moves.
///
/// Rows overlap as they do in the transition table, since what a first roll does depends only on the
/// square plus the roll. That fails where the token may stay, so such a square has a row to itself.
struct Rows {
    starts: Vec<u32>,
    moves: usize,
}

impl Rows {
    /// `None` if there would be too many moves.
    fn new(game: &Game, rolls: &[(Offset, u128)], stride: usize) -> Option<Self> {
        let table = game.table();
        let later_rolls = rolls.len().checked_pow(stride as u32 - 1)?;
        let widest = rolls.iter().map(|&(offset, _)| offset as usize + 1).max()?;
        let mut moves = table.entries().len().checked_mul(later_rolls)?;
        let mut starts = vec![0; game.board().size as usize + 1];
        for square in squares_in_play(game) {
            if moves > MOST_WITH_STRIDES {
                return None;
            }
            let token = table.token(square);
            let may_stay = table
                .steps(token, token)
                .any(|(step, _)| matches!(table.entries()[step.entry].next, Next::By(_)));
            if may_stay {
                starts[square as usize] = moves as u32;
                moves += widest * later_rolls;
            } else {
                starts[square as usize] = token.0 * later_rolls as u32;
            }
        }
        (moves <= MOST_WITH_STRIDES).then_some(Self { starts, moves })
    }
}

fn squares_in_play(game: &Game) -> impl Iterator<Item = u32> {
    game.resting_squares().filter(|&square| !game.stops(square))
}

/// Every draw of a stride, with its weight. It is the first roll's offset, followed by a digit for
/// each later roll.
fn stride_draws(rolls: &[(Offset, u128)], stride: usize) -> Vec<(u32, u128)> {
    let mut draws = rolls.to_vec();
    for _ in 1..stride {
        let mut longer = Vec::new();
        for (draw, weight) in draws {
            for (digit, (_, roll_weight)) in (0..).zip(rolls) {
                longer.push((draw * rolls.len() as u32 + digit, weight * roll_weight));
            }
        }
        draws = longer;
    }
    draws
}

fn rolls_of_stride(
    draw: u32,
    rolls: &[(Offset, u128)],
    stride: usize,
) -> impl Iterator<Item = Offset> {
    let base = rolls.len() as u32;
    let later = stride as u32 - 1;
    let digit = move |place| rolls[(draw / base.pow(place) % base) as usize].0;
    std::iter::once(draw / base.pow(later)).chain((0..later).rev().map(digit))
}
