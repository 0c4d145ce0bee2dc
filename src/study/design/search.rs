//! The walkers of a search: where they begin, and one round of their steps.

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

pub const WALKERS: usize = 32;

pub struct Search {
    pub judge: Judge,
    pub seed: u64,
    /// It stops at the deadline.
    pub monitor: Monitor,
}

impl Search {
    pub fn is_over(&self) -> bool {
        self.monitor.check().is_err()
    }

    /// `None` for a board that cannot be offered, or that there was no time to measure. Games are
    /// played only if it could still miss by no more than `ceiling`.
    pub fn measure(&self, board: Board, ceiling: f64) -> Option<Designed> {
        let found = self.judge.solve(board, &self.monitor, &self.monitor).ok()?;
        if self.judge.needs_a_trial(&found) && found.miss > ceiling {
            return None;
        }
        let tried = self.judge.with_trial(found, Stage::Search, &self.monitor);
        tried.ok()
    }

    /// Its exact figures are found even if there is no time, so that there is a board to write.
    pub fn measure_fully(
        &self,
        board: Board,
        stage: Stage,
        unhurried: &Monitor,
    ) -> Result<Designed> {
        let found = self.judge.solve(board, unhurried, &self.monitor)?;
        self.judge.with_trial(found, stage, unhurried)
    }

    /// A first board, if it can be offered. If the first few are all too large to judge, the search
    /// would learn nothing, so it is refused.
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

    /// The tidiest plan that there is room for, and a walker for each layout that was found of it.
    pub fn start(&self, plan: Plan) -> Result<(Plan, Vec<Walker>)> {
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
    pub fn round(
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

    pub fn generator(&self, index: usize) -> Xoshiro256PlusPlus {
        Generators::new(self.seed, index as u64).next_generator()
    }
}

/// The board that misses by less, and the earlier of two that are equal.
pub fn better(earlier: Option<Designed>, later: Option<Designed>) -> Option<Designed> {
    earlier
        .into_iter()
        .chain(later)
        .min_by(|a, b| a.miss.total_cmp(&b.miss))
}
