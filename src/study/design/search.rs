//! Runs the search for a layout: starts the walkers, and moves them one round at a time.
//!
//! A [`Walker`] holds one layout and keeps trying small random changes to it. A board's *shortfall*
//! is how far it is from all the targets together, so a lower shortfall is better. A board is
//! *unfit* if [`Judge::solve`] refuses it whatever its shortfall, for example because games get
//! stuck on it.

use super::designed::Designed;
use super::judge::Judge;
use super::layout::{Layout, Plan};
use super::trial::Stage;
use super::walk::Walker;
use crate::error::{Error, ErrorKind, Result};
use crate::game::Board;
use crate::monitor::Monitor;
use crate::simulate::batch::Generators;
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The number of walkers. It is fixed, so that a seed gives the same board on any number of
/// threads.
pub const WALKERS: usize = 32;

/// The walkers take these in turn. With a low one a walker accepts many worse layouts and roams
/// widely; with a high one it refines the layout that it has.
const INVERSE_TEMPERATURES: [f64; 4] = [1.5, 3.0, 6.0, 12.0];

pub struct Search {
    pub judge: Judge,
    pub seed: u64,
    /// Reports an interrupt once the search's time is up, or the user cancels it.
    pub monitor: Monitor,
}

impl Search {
    pub fn is_over(&self) -> bool {
        self.monitor.check().is_err()
    }

    /// The board with its figures and its shortfall. `None` if it is unfit, or if time ran out.
    ///
    /// Some targets need trial games, which are slow. If the exact figures alone put the shortfall
    /// above `ceiling`, the walker would reject the board anyway, so this gives `None` without
    /// playing.
    pub fn measure(&self, board: Board, ceiling: f64) -> Option<Designed> {
        let found = self.judge.solve(board, &self.monitor, &self.monitor).ok()?;
        if self.judge.needs_a_trial(&found) && found.shortfall > ceiling {
            return None;
        }
        let tried = self.judge.with_trial(found, Stage::Search, &self.monitor);
        tried.ok()
    }

    /// Measures a board even after the deadline, so that the search always has a board to write.
    /// `unhurried` is a monitor without that deadline.
    pub fn measure_fully(
        &self,
        board: Board,
        stage: Stage,
        unhurried: &Monitor,
    ) -> Result<Designed> {
        let found = self.judge.solve(board, unhurried, &self.monitor)?;
        self.judge.with_trial(found, stage, unhurried)
    }

    /// Measures a walker's starting board, to have a result before the search begins. `None` if
    /// that board is unfit. If the first three are all too large to solve, the search would learn
    /// nothing, so it is refused.
    pub fn first_board(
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

    /// Gives each walker a random starting layout, and returns the plan that they follow. If no
    /// walker can fit the jumps on the board, the plan's rules on appearance are relaxed, one after
    /// another.
    pub fn start(&self, plan: Plan) -> Result<(Plan, Vec<Walker>)> {
        for plan in plan.and_looser() {
            let walker = |index: usize| {
                let inverse_temperature = INVERSE_TEMPERATURES[index % INVERSE_TEMPERATURES.len()];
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
    pub fn round(
        &self,
        plan: &Plan,
        walkers: &mut [Walker],
        steps: usize,
        layout_weight: f64,
    ) -> Vec<Option<Designed>> {
        // Of the walkers that meet the targets, the one with the lowest index is the answer. So
        // once one has met them, those after it can stop.
        let first_to_meet = AtomicUsize::new(usize::MAX);
        let walk = |(index, walker): (usize, &mut Walker)| {
            let mut own_best = None;
            for _ in 0..steps {
                if self.is_over() || first_to_meet.load(Ordering::Relaxed) <= index {
                    break;
                }
                walker.step(plan, layout_weight, |layout: &Layout, ceiling| {
                    let found = self.measure(plan.board(layout), ceiling);
                    let shortfall = found
                        .as_ref()
                        .map_or(f64::INFINITY, |found| found.shortfall);
                    own_best = better(own_best.take(), found);
                    shortfall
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

    pub fn generator(&self, index: usize) -> Xoshiro256PlusPlus {
        Generators::new(self.seed, index as u64).next_generator()
    }
}

/// The board with the lower shortfall, or the earlier one in a tie.
pub fn better(earlier: Option<Designed>, later: Option<Designed>) -> Option<Designed> {
    earlier
        .into_iter()
        .chain(later)
        .min_by(|a, b| a.shortfall.total_cmp(&b.shortfall))
}
