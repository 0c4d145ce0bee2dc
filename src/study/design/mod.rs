//! Searches for a layout that meets given targets.
//!
//! A fixed number of walks advance in rounds, and the first to meet the targets in the first round
//! that any does is the answer. So the threads decide only how soon it comes.

mod bounds;
mod halves;
mod impossible;
mod judge;
mod layout;
mod lengths;
mod looks;
mod walk;

pub use bounds::{Bound, BoundCheck, Quantity, Side};
pub use judge::Designed;

use crate::error::{Error, ErrorKind, Result};
use crate::figures::Span;
use crate::game::{Board, Chance, JumpKind};
use crate::monitor::Monitor;
use crate::simulate::batch::Generators;
use halves::Halves;
use judge::{Judge, Stage, unfit};
use layout::{Layout, Plan};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering};
use walk::{LAYOUT_WEIGHT, Walker};
use web_time::Instant;

const WALKERS: usize = 32;
/// After so many rounds, jumps may be shorter than a row. This counts rounds and not seconds, so
/// that a seed gives the same board on any machine.
const ROUNDS_OF_LONG_JUMPS: u32 = 80;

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
    /// Whether jumps may be short, share ends and lie over each other, as in a puzzle.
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
        let found = self.judge.solve(board, &self.monitor, &self.monitor).ok()?;
        if self.judge.needs_a_trial(&found) && found.miss > ceiling {
            return None;
        }
        let tried = self.judge.with_trial(found, Stage::Search, &self.monitor);
        tried.ok()
    }

    /// Its exact figures are found even if there is no time, so that there is a board to write.
    fn measure_fully(&self, board: Board, stage: Stage, unhurried: &Monitor) -> Result<Designed> {
        let found = self.judge.solve(board, unhurried, &self.monitor)?;
        self.judge.with_trial(found, stage, unhurried)
    }

    /// A first board, if it can be offered. If the first few are all too large to judge, the search
    /// would learn nothing, so it is refused.
    fn first_board(
        &self,
        plan: &Plan,
        walkers: &[Walker],
        unhurried: &Monitor,
    ) -> Result<Option<Designed>> {
        let mut refusal = None;
        for walker in walkers.iter().take(3) {
            match self.measure_fully(plan.board(&walker.layout), Stage::Search, unhurried) {
                Err(error) if error.kind() == ErrorKind::TooLarge => refusal = Some(error),
                measured => return Ok(measured.ok()),
            }
        }
        refusal.map_or(Ok(None), Err)
    }

    /// The tidiest plan that there is room for, and a walker for each layout that was found of it.
    fn start(&self, plan: Plan) -> Result<(Plan, Vec<Walker>)> {
        for plan in plan.and_looser() {
            let walker = |index: usize| {
                let inverse_temperature = [1.5, 3.0, 6.0, 12.0][index % 4];
                Walker::new(&plan, inverse_temperature, self.generator(index))
            };
            let walkers: Vec<Walker> = (0..WALKERS).into_par_iter().filter_map(walker).collect();
            if !walkers.is_empty() {
                return Ok((plan, walkers));
            }
        }
        Err(Error::refused(
            "there is no room on the board for so many jumps",
            "ask for fewer, a larger `size` or `any_layout`",
        ))
    }

    /// Moves each walker some steps, and gives the best board that each came upon.
    fn round(
        &self,
        plan: &Plan,
        walkers: &mut [Walker],
        steps: usize,
        layout_weight: f64,
    ) -> Vec<Option<Designed>> {
        // The first walker in order to meet the targets is the answer, so later ones can stop.
        let first_to_meet = AtomicUsize::new(usize::MAX);
        let walk = |(index, walker): (usize, &mut Walker)| {
            let mut own_best = None;
            for _ in 0..steps {
                if self.is_over() || first_to_meet.load(Ordering::Relaxed) <= index {
                    break;
                }
                walker.step(plan, layout_weight, |layout: &Layout, ceiling| {
                    let found = self.measure(plan.board(layout), ceiling);
                    let miss = found.as_ref().map_or(f64::INFINITY, |found| found.miss);
                    own_best = better(own_best.take(), found);
                    miss
                });
                if own_best.as_ref().is_some_and(Designed::meets_targets) {
                    first_to_meet.fetch_min(index, Ordering::Relaxed);
                }
            }
            own_best
        };
        let numbered = walkers.par_iter_mut().enumerate();
        numbered.with_max_len(1).map(walk).collect()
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
    impossible::refuse(spec, monitor)?;
    let plan = Plan::new(spec);
    let search = Search {
        judge: Judge::new(spec, &plan.fixed, monitor)?,
        seed: spec.seed,
        monitor: monitor.until(deadline),
    };
    if plan.slots.is_empty() {
        let found = search.measure_fully(plan.fixed, Stage::End, monitor)?;
        if !found.meets_targets() && !search.is_over() {
            return Err(unfit("the board misses the targets"));
        }
        return Ok(Some(found));
    }

    let (mut plan, mut walkers) = search.start(plan)?;
    let mut best = search.first_board(&plan, &walkers, monitor)?;
    let mut halves = Halves::new(spec, &search);
    let is_quick = spec.board.players.len() == 1
        && search.judge.needs_only_the_mean()
        && spec.board.size <= 400;
    let steps = if is_quick { 200 } else { 25 };
    for round in 0.. {
        if let Some(best) = &mut best {
            best.short_jumps = plan.short_jumps(best.game.board());
            best.overlapping_jumps = plan.overlapping_jumps(best.game.board());
            improved(best);
        }
        if search.is_over() || best.as_ref().is_some_and(|best| best.meets_targets()) {
            break;
        }
        if round == ROUNDS_OF_LONG_JUMPS {
            plan.only_long = false;
        }
        let layout_weight = layout_weight(round);
        let found = search.round(&plan, &mut walkers, steps, layout_weight);
        let paired = halves
            .iter_mut()
            .flat_map(|halves| halves.round(&search))
            .map(|board| search.measure(board, f64::INFINITY));
        best = found.into_iter().chain(paired).fold(best, better);
    }
    // The last trial is quick, and is made even after an interrupt, so that no figure is flattered
    // by the search.
    Ok(best.and_then(|best| {
        let tried = search.judge.with_trial(best, Stage::End, Monitor::none());
        tried.ok()
    }))
}

/// Looks give way, little by little, to targets that are hard to meet. They count in full again once
/// short jumps are allowed, so that no more jumps are shortened than need be.
fn layout_weight(round: u32) -> f64 {
    let rounds = round.checked_sub(ROUNDS_OF_LONG_JUMPS).unwrap_or(round);
    LAYOUT_WEIGHT / (1.0 + (f64::from(rounds) / 8.0).powi(2))
}

/// The earlier of equals.
fn better(earlier: Option<Designed>, later: Option<Designed>) -> Option<Designed> {
    earlier
        .into_iter()
        .chain(later)
        .min_by(|a, b| a.miss.total_cmp(&b.miss))
}
