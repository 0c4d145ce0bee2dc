//! Encodes a game in bytes, as the lanes play it. A token is its distance from the last square, so
//! 0 has finished. A roll is its value, with two flags; or 0, for a step in which the lane waits.
//! So a roll of 0 is written as the highest value.

use super::cells::{Cells, NO_ROLL};
use super::jumps::{HashPlan, LaneJump};
use crate::game::{
    Chance, Effect, Game, Landing, Needs, Offset, Overshoot, Roll, SquareEffect, Step, ThreeInARow,
    Token,
};

/// The roll earns another.
pub const AGAIN: u8 = 128;
/// The roll does not let a token leave the start.
pub const HELD: u8 = 64;

/// In [`LaneGame::square_effects`], the square earns another roll. The other bits are the turns
/// that it costs.
pub const SQUARE_EARNS: u8 = 128;

/// A byte for each distance.
pub type ByDistance = [u8; 256];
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
    /// `Allow` also where no roll could begin a streak.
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
    /// The value that stands for a roll of 0, if the dice can give one.
    pub blank: Option<u8>,
    pub luck: Option<LaneLuck>,
    /// What each square does to a token whose move ends there. It is needed for turns to miss, and
    /// where luck decides whether a move ends on a square that earns a roll.
    pub square_effects: Option<ByDistance>,
}

/// The jumps that are taken by chance. A second random draw for each roll, its luck, decides which
/// are taken. Luck runs from 1, the worst, upwards, and is 0 in a step where the lane waits.
pub struct LaneLuck {
    pub cells: Cells,
    /// For the start of each such jump, the best luck with which it is not taken. Elsewhere it is
    /// 0.
    pub too_poor: ByDistance,
}

/// Where a token rolls no more, once its turn is over: the last square, and the traps.
pub enum Stops {
    /// At this distance or nearer, as 99 is with two dice. Without traps it is 0.
    Within(u8),
    Scattered(Box<Distances>),
}

impl LaneGame {
    /// The game must be one that plan.rs puts on the lanes.
    pub fn new(game: &Game) -> Self {
        let board = game.board();
        let table = game.table();
        // The pattern has no `..`, so that a new need has to be played here, or kept off the lanes
        // in plan.rs.
        let Needs {
            effects,
            chances,
            questions: _,
            optional: _,
            has_general_rules: _,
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

        let luck = lane_luck(game, &chances);
        let square_effects = square_effects(board.size, &effects, luck.is_some());
        // Where the squares are looked up anyway, that leaves only the ladders that earn a roll.
        let is_looked_up = |landing: Landing| {
            square_effects
                .is_some_and(|effects| effects[usize::from(distance(landing.to.into()))] != 0)
        };
        let earns: Distances = std::array::from_fn(|distance| {
            landing(distance).is_some_and(|landing| landing.again && !is_looked_up(landing))
        });

        let flags = game
            .rolls()
            .iter()
            .fold(0, |flags, &(roll, _)| flags | flags_of(roll));
        let has_blank = game.rolls().iter().any(|(roll, _)| roll.value == 0);
        let blank = value_bits(flags);
        let encode = |roll: Roll| {
            flags_of(roll)
                | if roll.value == 0 {
                    blank
                } else {
                    roll.value as u8
                }
        };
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
            bump: game.tokens_meet(),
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
            landings_that_earn: if earns.contains(&true) {
                Some(earns)
            } else {
                None
            },
            stops: stops(game),
            blank: if has_blank { Some(blank) } else { None },
            luck,
            square_effects,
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

    pub fn value_bits(&self) -> u8 {
        value_bits(self.flags)
    }

    /// A roll and its luck as the game's table takes them, or `None` for a wait.
    pub fn decode(&self, game: &Game, byte: u8, luck: u8) -> Option<Offset> {
        if byte == NO_ROLL {
            return None;
        }
        let value = byte & self.value_bits();
        let flags = byte & !self.value_bits();
        let roll = Roll {
            faces: 0,
            value: if Some(value) == self.blank {
                0
            } else {
                value.into()
            },
            enters: flags & HELD == 0,
            again: flags & AGAIN != 0,
        };
        let table = game.table();
        let level = if self.luck.is_some() {
            table.luck().worst() + 1 - u16::from(luck)
        } else {
            0
        };
        Some(table.offset_with(roll, level))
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

fn flags_of(roll: Roll) -> u8 {
    let again = if roll.again { AGAIN } else { 0 };
    let held = if roll.enters { 0 } else { HELD };
    again | held
}

/// The bits of a roll that are left for its value.
fn value_bits(flags: u8) -> u8 {
    if flags == 0 { 127 } else { !(AGAIN | HELD) }
}

fn lane_luck(game: &Game, chances: &[(u32, Chance)]) -> Option<LaneLuck> {
    if chances.is_empty() {
        return None;
    }
    // The table's levels count the other way, from 0 for the best luck.
    let levels = game.table().luck();
    let luck = |level: u16| (levels.worst() + 1 - level) as u8;
    let mut too_poor = [0; 256];
    for &(from, chance) in chances {
        too_poor[(game.board().size - from) as usize] = luck(levels.needed_for(chance) + 1);
    }
    let weights = levels.levels().map(|(level, weight)| (luck(level), weight));
    Some(LaneLuck {
        cells: Cells::new(weights.collect()),
        too_poor,
    })
}

fn square_effects(
    size: u32,
    effects: &[(u32, SquareEffect)],
    has_luck: bool,
) -> Option<ByDistance> {
    let mut bytes = [0; 256];
    let mut is_needed = false;
    for &(square, effect) in effects {
        let (byte, needs_the_table) = match effect {
            SquareEffect::Miss(turns) => (turns as u8, true),
            SquareEffect::Again => (SQUARE_EARNS, has_luck),
        };
        bytes[(size - square) as usize] = byte;
        is_needed |= needs_the_table;
    }
    if is_needed { Some(bytes) } else { None }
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

    let is_hit = |step: &Step| table.effect(*step) == Effect::Lands(landing);
    let first_steps = next_steps(game, table.token(landing.to.into()));
    first_steps
        .iter()
        .any(|first| is_hit(first) || next_steps(game, first.token).iter().any(is_hit))
}

/// The steps that a lane of one token can make next. After a finish or a trap, those are the first
/// of a new game.
fn next_steps(game: &Game, token: Token) -> Vec<Step> {
    let table = game.table();
    let mut tokens = Vec::new();
    if game.stops(table.square(token)) {
        tokens.extend(game.board().openings().map(|square| table.token(square)));
    }
    if token != table.token(game.board().size) {
        tokens.push(token);
    }
    let steps = tokens.into_iter().flat_map(|it| table.steps(it, it));
    steps.map(|(step, _)| step).collect()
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
