//! Searches for a layout that meets given targets.
//!
//! A fixed number of walks advance in rounds, and the first to meet the targets in the first round
//! that any does is the answer. So the threads decide only how soon it comes.

mod bounds;
mod halves;
mod judge;
mod layout;
mod looks;
mod walk;

pub use bounds::{Bound, BoundCheck, Quantity, Side};
pub use judge::Designed;

use crate::error::{Error, ErrorKind, Result};
use crate::exact::{self, Budget};
use crate::figures::Span;
use crate::game::{Board, Chance, Game, JumpKind};
use crate::monitor::Monitor;
use crate::simulate::batch::Generators;
use halves::Halves;
use judge::{Judge, Stage};
use layout::{Layout, Plan};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;
use walk::{LAYOUT_WEIGHT, Walker};
use web_time::Instant;

const WALKERS: usize = 32;

/// What a designed board must achieve.
#[derive(Clone, Copy, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Targets {
    /// The mean turns to win.
    pub mean: Option<f64>,
    /// How far the mean may be from that.
    pub tolerance: f64,
    /// The length by which nine games in ten are over.
    #[serde(skip)]
    pub within: Option<Span>,
    /// The least share of games in which each jump is met.
    pub min_seen: Option<f64>,
    /// The mean length, to within 1%.
    #[serde(skip)]
    pub length: Option<Span>,
}

impl Targets {
    pub(crate) fn length_in_turns(&self, board: &Board) -> Option<f64> {
        in_turns(self.length?, board)
    }
}

fn in_turns(span: Span, board: &Board) -> Option<f64> {
    match span {
        Span::Turns(turns) => Some(turns as f64),
        Span::Time(time) => Some(time.div_duration_f64(board.seconds_per_turn?)),
    }
}

/// What to design. See [`Study::design`](crate::Study::design).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DesignSpec {
    /// The size, rules, special squares and jumps to start from.
    pub board: Board,
    /// How many snakes to add.
    pub snakes: u32,
    /// How many ladders to add.
    pub ladders: u32,
    /// The chance of each new snake.
    pub snake_chance: Chance,
    /// The chance of each new ladder.
    pub ladder_chance: Chance,
    /// Whether the board's own jumps may move too.
    pub move_jumps: bool,
    /// Whether jumps may share ends, lie within a row and bunch up, as in a puzzle.
    pub any_layout: bool,
    /// What it must achieve.
    pub targets: Targets,
    /// The limits that it must keep.
    pub bounds: Vec<Bound>,
    /// One seed gives the same board on any number of threads.
    pub seed: u64,
}

impl DesignSpec {
    /// With nothing to add, no targets, a tolerance of 0.01 and seed 0.
    pub fn new(board: Board) -> Self {
        let targets = Targets {
            mean: None,
            tolerance: 0.01,
            within: None,
            min_seen: None,
            length: None,
        };
        let snake_chance = Chance::CERTAIN;
        let ladder_chance = Chance::CERTAIN;
        Self {
            board,
            snakes: 0,
            ladders: 0,
            snake_chance,
            ladder_chance,
            move_jumps: false,
            any_layout: false,
            targets,
            bounds: Vec::new(),
            seed: 0,
        }
    }

    fn chance_of(&self, kind: JumpKind) -> Chance {
        if kind == JumpKind::Snake {
            self.snake_chance
        } else {
            self.ladder_chance
        }
    }
}

struct Search {
    judge: Judge,
    seed: u64,
    /// It stops at the deadline.
    monitor: Monitor,
}

impl Search {
    fn is_over(&self) -> bool {
        self.monitor.check().is_err()
    }

    /// `None` for a board that cannot be offered, or that there was no time to measure. Games are
    /// played only if it could still miss by no more than `ceiling`.
    fn measure(&self, board: Board, ceiling: f64) -> Option<Designed> {
        let found = self.judge.solve(board, &self.monitor, &self.monitor)?;
        if !self.judge.needs_trials() {
            return Some(found);
        }
        if found.miss > ceiling {
            return None;
        }
        self.judge.with_trial(found, Stage::Search, &self.monitor)
    }

    /// Its exact figures are found even if there is no time, so that there is a board to write.
    fn measure_first(&self, board: Board, unhurried: &Monitor) -> Option<Designed> {
        let found = self.judge.solve(board, unhurried, &self.monitor)?;
        if !self.judge.needs_trials() {
            return Some(found);
        }
        self.judge.with_trial(found, Stage::Search, unhurried)
    }

    fn generator(&self, index: usize) -> Xoshiro256PlusPlus {
        Generators::new(self.seed, index as u64).next_generator()
    }
}

/// The best board found, if any could be offered. `improved` is shown each better one.
pub fn design(
    spec: &DesignSpec,
    deadline: Instant,
    monitor: &Monitor,
    mut improved: impl FnMut(&Designed),
) -> Result<Option<Designed>> {
    refuse_the_impossible(spec, monitor)?;
    let plan = Plan::new(spec);
    let search = Search {
        judge: Judge::new(spec, &plan.fixed, monitor)?,
        seed: spec.seed,
        monitor: monitor.until(deadline),
    };
    let walker = |index: usize| {
        Walker::new(
            &plan,
            [1.5, 3.0, 6.0, 12.0][index % 4],
            search.generator(index),
        )
    };
    let no_room = || {
        Error::refused(
            "there is no room on the board for so many jumps",
            "ask for fewer, a larger `size` or `any_layout`",
        )
    };
    let mut walkers: Vec<Walker> = (0..WALKERS)
        .into_par_iter()
        .map(walker)
        .collect::<Option<_>>()
        .ok_or_else(no_room)?;

    let mut best = search.measure_first(plan.board(&walkers[0].layout), monitor);
    if plan.slots.is_empty()
        && !search.is_over()
        && !best.as_ref().is_some_and(|best| best.meets_targets())
    {
        return Err(Error::refused(
            "the board misses the targets, and nothing on it may change",
            "add `snakes`, `ladders` or `move_jumps`",
        ));
    }
    let mut halves = Halves::new(spec, &search);
    let is_quick = spec.board.players.len() == 1
        && search.judge.needs_only_the_mean()
        && spec.board.size <= 400;
    for round in 0.. {
        if let Some(best) = &best {
            improved(best);
        }
        if search.is_over() || best.as_ref().is_some_and(|best| best.meets_targets()) {
            break;
        }
        // Looks give way, little by little, to targets that are hard to meet.
        let layout_weight = LAYOUT_WEIGHT / (1.0 + f64::from(round) / 20.0);
        let walk = |walker: &mut Walker| {
            let mut own_best = None;
            for _ in (0..if is_quick { 200 } else { 25 }).take_while(|_| !search.is_over()) {
                walker.step(&plan, layout_weight, |layout: &Layout, ceiling| {
                    let found = search.measure(plan.board(layout), ceiling);
                    let miss = found.as_ref().map_or(f64::INFINITY, |found| found.miss);
                    own_best = better(own_best.take(), found);
                    miss
                });
            }
            own_best
        };
        let found: Vec<_> = walkers.par_iter_mut().with_max_len(1).map(walk).collect();
        let paired = halves
            .iter_mut()
            .flat_map(|halves| halves.round(&search))
            .map(|board| search.measure(board, f64::INFINITY));
        best = found.into_iter().chain(paired).fold(best, better);
    }
    if search.judge.needs_trials() {
        // This is quick, and is made even after an interrupt, so that no figure is flattered by the
        // search.
        best = best.and_then(|best| search.judge.with_trial(best, Stage::End, Monitor::none()));
    }
    Ok(best)
}

/// The earlier of equals.
fn better(earlier: Option<Designed>, later: Option<Designed>) -> Option<Designed> {
    earlier
        .into_iter()
        .chain(later)
        .min_by(|a, b| a.miss.total_cmp(&b.miss))
}

fn refuse_the_impossible(spec: &DesignSpec, monitor: &Monitor) -> Result<()> {
    let board = &spec.board;
    let targets = &spec.targets;
    let rules = &spec.board.rules;
    let game = Game::allowing_trapped_start(board.clone())?;
    for span in targets.within.into_iter().chain(targets.length) {
        span.check(board)?;
    }
    if !targets
        .mean
        .into_iter()
        .chain([targets.tolerance])
        .chain(targets.length_in_turns(board))
        .all(|number| number > 0.0 && number.is_finite())
    {
        return Err(Error::refused(
            "a target or the tolerance is not above 0",
            "give a `mean`, `length` and `tolerance` that are",
        ));
    }
    let jumps = u64::from(spec.snakes) + u64::from(spec.ladders) + game.jumps().len() as u64;
    if jumps * if spec.any_layout { 1 } else { 2 } >= u64::from(board.size) {
        let cause = format!(
            "there is no room for {jumps} jumps on {} squares",
            board.size
        );
        return Err(Error::refused(cause, "ask for fewer, or a larger `size`"));
    }
    bounds::refuse_the_impossible(&spec.bounds, &game)?;
    if (targets.within.is_some() || targets.length.is_some()) && game.finishers_needed() > 1 {
        let cause =
            "the length of a game played until one is left has no exact solution to design by";
        return Err(Error::refused(
            cause,
            "design with `finish` first, then check the board with `Simulation`",
        ));
    }
    if game.bumps()
        && game.trapped_start().is_none()
        && exact::mean_with(&game, &mut Budget::modest(monitor)).is_err()
    {
        monitor.check()?;
        let cause = "with bump, this game takes too long to solve for a search";
        return Err(ErrorKind::TooLarge.because(
            cause,
            "design without `bump`, then check the board with `Simulation`",
        ));
    }
    let highest = game.highest_roll();
    let on_foot = (board.size
        - board
            .openings()
            .chain(rules.enter_at)
            .fold(rules.start, u32::max))
    .div_ceil(highest);
    let fewest = match (spec.ladders, board.ladders.len()) {
        _ if !rules.again_on.is_empty() || game.table().has_extra_rolls() => 1,
        (0, 0) => on_foot,
        // A tidy layout has no new ladder to the last square.
        (_, 0) if !spec.any_layout => on_foot.min(2),
        _ => 1,
    };
    let shortest = u64::from(fewest - 1) * game.seats() as u64 + 1;
    let cause = match (targets.mean, rules.max_turns) {
        (Some(mean), _) if mean + targets.tolerance < fewest.into() => {
            format!(
                "no game here can be won in fewer than {fewest} turns, so the mean cannot be {mean}"
            )
        }
        (Some(mean), Some(cap)) if mean - targets.tolerance > cap as f64 => {
            format!("games are capped at {cap} turns, so the mean cannot be {mean}")
        }
        _ if targets
            .length_in_turns(board)
            .is_some_and(|length| length * (1.0 + Targets::LENGTH_TOLERANCE) < shortest as f64)
            || targets
                .within
                .and_then(|span| in_turns(span, board))
                .is_some_and(|within| within < shortest as f64) =>
        {
            format!(
                "no game here can be over in fewer than {shortest} turns of all players together"
            )
        }
        _ => return Ok(()),
    };
    Err(Error::refused(
        cause,
        "change the target, the size or the jumps",
    ))
}
