//! The game itself: a [`Board`] checked and compiled into a [`Game`].

mod best_play;
mod board;
pub(crate) mod board_file;
mod chance;
mod compile;
mod dice;
mod endless;
#[cfg(test)]
pub(crate) mod examples;
mod identity;
mod landings;
mod meeting;
mod needs;
mod notation;
mod opening;
mod reachability;
mod result;
mod rules;
pub(crate) mod setting;
mod state;
mod table;
#[cfg(test)]
mod tests;
pub(crate) mod validate;

pub use board::{Board, Consequence, Jump, JumpKind, Player, Shift, Special};
pub use chance::Chance;

pub use dice::{Combine, Dice};
pub(crate) use endless::{MAX_ROLLS, endless_game};
pub(crate) use meeting::Tokens;
pub(crate) use needs::{Needs, SquareEffect};
pub use result::Ending;
pub(crate) use result::{Finishes, Turn};
pub(crate) use rules::RULES;
pub use rules::{Again, Finish, Overshoot, Rules, ThreeInARow};
pub(crate) use state::GameState;
pub(crate) use table::{
    Effect, Entry, Landing, Next, ONE_LEVEL, ONE_MISS, Offset, Roll, Step, Table, Token,
};

use crate::error::{Error, Problem, Result, Subject};

use num_bigint::BigInt;
use num_rational::BigRational;
use opening::Opening;
use reachability::Reachability;
use std::time::Duration;

/// A board that has passed every check, compiled for play.
#[derive(Clone, Debug)]
pub struct Game {
    board: Board,
    /// Snakes and ladders together, by their starts.
    jumps: Vec<Jump>,
    /// Every roll that the dice can give, in order of value, with its chance.
    rolls: Vec<(Roll, f64)>,
    table: Table,
    reachability: Reachability,
    opening: Opening,
}

impl Game {
    /// Checks a board. The error lists every problem found.
    pub fn new(board: Board) -> Result<Self> {
        let game = Self::allowing_trapped_start(board)?;
        match game.trapped_start() {
            Some(problem) => Err(problem.into()),
            None => Ok(game),
        }
    }

    /// The board, with its jumps in order and its weights in their least whole-number form.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Checks a board as [`Game::new`] does, but allows one on which every token begins on a trap.
    /// Such a game can be drawn and played, though not measured.
    pub fn allowing_trapped_start(mut board: Board) -> Result<Self> {
        tidy(&mut board);
        let problems = validate::problems(&board);
        if !problems.is_empty() {
            return Err(Error::Refused(problems));
        }
        let mut jumps: Vec<Jump> = board.jumps().cloned().collect();
        jumps.sort_by_key(|jump| jump.from);
        let rolls = board.weighed_rolls(|weight, whole| weight as f64 / whole as f64);
        let table = compile::compile(&board, &jumps, &rolls)?;
        let reachability = Reachability::of(&board, &table);
        if let Some(square) = reachability.endless {
            return Err(endless_turn(&board, square).into());
        }
        let openings: Vec<u32> = board.openings().collect();
        let opening = Opening::new(&table, &openings, &reachability.stops);
        Ok(Self {
            board,
            jumps,
            rolls,
            table,
            reachability,
            opening,
        })
    }

    pub(crate) fn set_seconds_per_turn(&mut self, time: Duration) {
        self.board.seconds_per_turn = Some(time);
    }

    /// The problem, if every token begins on a trap.
    pub(crate) fn trapped_start(&self) -> Option<Problem> {
        let rules = &self.board.rules;
        let goal = self.board.goal();
        if !self.board.openings().all(|square| self.is_trap(square)) {
            return None;
        }
        if self.board.has_head_starts() {
            let cause =
                format!("every token begins on a trap, from which no rolls lead to square {goal}");
            let remedy = "give one of them another at, or change the dice";
            return Some(Problem::new(cause, remedy).about(Subject::Opening(0)));
        }
        let cause = format!(
            "the start, square {}, is a trap: no rolls lead from it to square {goal}",
            rules.start
        );
        let remedy =
            "change the dice, the snakes, enter_on or overshoot so that the goal can be reached";
        Some(Problem::new(cause, remedy).about(Subject::Key("start")))
    }

    pub(crate) fn rolls(&self) -> &[(Roll, f64)] {
        &self.rolls
    }

    /// Everything that can be drawn for a roll, with its chance as a ratio.
    pub(crate) fn exact_draws(&self) -> Vec<(Offset, BigRational)> {
        let rolls = self.board.weighed_rolls(|weight, _| BigInt::from(weight));
        let luck = self.table.luck();
        let total: BigInt = rolls.iter().map(|(_, weight)| weight).sum();
        let mut draws = Vec::new();
        for (roll, weight) in rolls {
            let of_roll = BigRational::new(weight, total.clone());
            for (level, weight) in luck.levels() {
                let of_luck = BigRational::new(weight.into(), luck.whole().into());
                draws.push((self.table.offset_with(roll, level), of_luck * &of_roll));
            }
        }
        draws
    }

    pub(crate) fn highest_roll(&self) -> u32 {
        self.rolls.last().map_or(1, |(roll, _)| roll.value)
    }

    pub(crate) fn jumps(&self) -> &[Jump] {
        &self.jumps
    }

    pub(crate) fn table(&self) -> &Table {
        &self.table
    }

    /// The snake or ladder that starts on a square.
    pub(crate) fn jump_from(&self, square: u32) -> Option<&Jump> {
        let index = self
            .jumps
            .binary_search_by_key(&square, |jump| jump.from)
            .ok()?;
        Some(&self.jumps[index])
    }

    pub(crate) fn seats(&self) -> usize {
        self.board.players.len()
    }

    /// Whether there is one player and no `max_turns`, which is the quickest game to solve.
    pub(crate) fn is_lone(&self) -> bool {
        self.seats() == 1 && self.board.rules.max_turns.is_none()
    }

    /// `max_turns`, or infinity if there is none.
    pub(crate) fn turn_limit(&self) -> f64 {
        let cap = self.board.rules.max_turns;
        cap.map_or(f64::INFINITY, |cap| cap as f64)
    }

    /// Whether every turn of a finished game has just one roll, so that its time is its length times
    /// a constant. A token on a trap has turns without one while the others play on.
    pub(crate) fn time_follows_length(&self) -> bool {
        let has_idle_tokens = self.seats() > 1 && self.has_traps();
        let has_other_turns = self.table.has_extra_rolls() || self.table.has_misses();
        !has_other_turns && !has_idle_tokens && !self.board.has_timed_squares()
    }

    /// How many players must finish for the game to end.
    pub(crate) fn finishers_needed(&self) -> usize {
        if self.board.rules.finish == Finish::Last {
            (self.seats() - 1).max(1)
        } else {
            1
        }
    }

    /// Whether a token that ends its turn on this square rolls no more: it is a trap, or the goal.
    #[inline]
    pub(crate) fn stops(&self, square: u32) -> bool {
        self.reachability.stops[square as usize]
    }

    pub(crate) fn has_traps(&self) -> bool {
        self.reachable_traps().next().is_some()
    }

    pub(crate) fn is_trap(&self, square: u32) -> bool {
        square != self.board.goal() && self.reachability.stops[square as usize]
    }

    /// Every square but the goal.
    pub(crate) fn squares_in_play(&self) -> impl Iterator<Item = u32> + use<> {
        let goal = self.board.goal();
        (0..=self.board.size).filter(move |&square| square != goal)
    }

    /// The squares, but for the goal, on which a token can be between turns.
    pub(crate) fn resting_squares(&self) -> impl Iterator<Item = u32> {
        self.squares_in_play()
            .filter(|&square| self.reachability.rests[square as usize])
    }

    /// The squares that a token can get to, and from which it can never finish.
    pub fn reachable_traps(&self) -> impl Iterator<Item = u32> {
        self.resting_squares()
            .filter(|&square| self.is_trap(square))
    }

    /// The special squares with an effect on which no move can end.
    pub fn specials_never_met(&self) -> impl Iterator<Item = &Special> {
        let mut is_met = vec![false; self.board.size as usize + 1];
        for landing in self.landings_made() {
            is_met[usize::from(landing.after_jumps)] = true;
        }
        self.board
            .special
            .iter()
            .filter(move |special| special.has_effect() && !is_met[special.at as usize])
    }

    /// The optional ladders that best play ever declines.
    pub fn ladders_declined(&self) -> impl Iterator<Item = &Jump> {
        let mut is_declined = vec![false; self.board.size as usize + 1];
        for landing in self.landings_made().filter(|landing| landing.jumps == 0) {
            is_declined[usize::from(landing.after_jumps)] = true;
        }
        self.jumps
            .iter()
            .filter(move |jump| jump.optional && is_declined[jump.from as usize])
    }

    /// The landings that a real game can make.
    fn landings_made(&self) -> impl Iterator<Item = Landing> {
        let entries = self.table.entries().iter().zip(&self.reachability.used);
        entries
            .filter(|&(_, &is_used)| is_used)
            .filter_map(|(entry, _)| entry.effect.landing())
    }

    /// The time that a roll with this effect takes beyond an ordinary one: that of each jump whose
    /// start it comes to, and of the square whose effect it meets.
    pub(crate) fn extra_time(&self, effect: Effect) -> Duration {
        let Some(landing) = effect.landing() else {
            return Duration::ZERO;
        };
        let end = u32::from(landing.after_jumps);
        let mut jumps: Vec<&Jump> = self
            .table
            .jumps_of(landing)
            .map(|index| &self.jumps[index])
            .collect();
        if landing.jumps == 0 || self.board.rules.chain {
            jumps.extend(self.jump_from(end));
        }
        let special = self
            .board
            .special_on(end)
            .filter(|_| end != self.board.goal());
        let of_jumps = jumps.iter().filter_map(|jump| jump.seconds);
        of_jumps
            .chain(special.and_then(|special| special.seconds))
            .sum()
    }

    pub(crate) fn jumps_never_hit(&self) -> impl Iterator<Item = &Jump> {
        let used = &self.reachability.used;
        let uses: Vec<u32> = used.iter().map(|&used| used.into()).collect();
        self.jumps
            .iter()
            .zip(self.table.hits(&uses))
            .filter(|(_, hits)| *hits == 0)
            .map(|(jump, _)| jump)
    }
}

/// The problem of a turn that never ends once it gets to this square.
fn endless_turn(board: &Board, square: u32) -> Problem {
    let cause = format!(
        "a turn that gets to square {square} can never end: every roll from there earns another"
    );
    let special = board.special_on(square);
    if special.is_some_and(|special| special.again || special.otherwise.again) {
        let remedy = "take again off that square, or move the snakes that lead back to it";
        return Problem::new(cause, remedy).about(Subject::Special(square));
    }
    let remedy = "take a value out of again_on, or set three_in_a_row = \"cancel\"";
    Problem::new(cause, remedy).about(Subject::Key("again_on"))
}

/// Gives one form to boards that mean the same.
fn tidy(board: &mut Board) {
    for jumps in [&mut board.snakes, &mut board.ladders] {
        // Of a pair listed twice, the one with labels is kept.
        jumps.sort_by_key(|jump| (jump.from, jump.label.is_none() && jump.to_label.is_none()));
        jumps.dedup_by_key(|jump| (jump.from, jump.to, jump.chance, jump.optional));
    }
    if board.rules.goal == Some(board.size) {
        board.rules.goal = None;
    }
    board.special.sort_by_key(|special| special.at);
    board.rules.enter_on.sort_unstable();
    board.rules.enter_on.dedup();
    board.rules.again_on.sort_unstable();
    board.rules.again_on.dedup();
    let weights = board.dice.weights.iter().copied();
    let divisor = weights.fold(0, num_integer::gcd).max(1);
    for weight in board.dice.weights.iter_mut() {
        *weight /= divisor;
    }
}
