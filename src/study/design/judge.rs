//! Holds a board against the targets.

use super::bounds::{Bound, BoundCheck, Trial, check_exactly};
use super::{DesignSpec, Targets};
use crate::error::Result;
use crate::exact::{self, Budget, Request};
use crate::game::{Board, Game};
use crate::monitor::Monitor;
use num_traits::ToPrimitive;

impl Targets {
    /// The share of games that [`Targets::within`] asks to be over.
    pub const MOST_GAMES: f64 = 0.9;
    /// How far the mean length may be from [`Targets::length`], as a share of that.
    pub const LENGTH_TOLERANCE: f64 = 0.01;
}

/// A board that a design has found, with its figures. They are exact but for the course of a game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Designed {
    /// The board, ready to play.
    pub game: Game,
    /// Its mean turns to win.
    pub mean: f64,
    /// The share of games that are over within the target's length, if there is one.
    pub within: Option<f64>,
    /// The share of games in which the least met jump is met, if there is a target for it.
    pub least_seen: Option<f64>,
    /// Its mean length, if there is a target for that.
    pub length: Option<f64>,
    /// How it stands against each bound.
    pub bounds: Vec<BoundCheck>,
    /// How far it is from all the targets together, on no particular scale.
    pub(crate) miss: f64,
    /// The part of that which is known exactly.
    exact_miss: f64,
}

impl Designed {
    /// Otherwise it is only the nearest that was found.
    pub fn meets_targets(&self) -> bool {
        self.miss == 0.0
    }
}

#[derive(Clone, Copy)]
pub enum Stage {
    Search,
    End,
}

pub struct Judge {
    targets: Targets,
    bounds: Vec<Bound>,
    seed: u64,
    /// The share of games that stick on the empty board.
    stuck_allowed: f64,
    /// The starts of the jumps that the design did not place, which are not its fault if never hit.
    fixed: Vec<u32>,
}

impl Judge {
    pub fn new(spec: &DesignSpec, fixed: &Board, monitor: &Monitor) -> Result<Self> {
        let empty = Game::allowing_trapped_start(Board {
            snakes: Vec::new(),
            ladders: Vec::new(),
            ..fixed.clone()
        })?;
        let stuck_allowed = match empty.trapped_start() {
            Some(_) => 1.0,
            None => {
                exact::solve_with(
                    &empty,
                    &Request::without_lists(),
                    &mut Budget::modest(monitor),
                )?
                .outcomes
                .stuck
            }
        };
        Ok(Self {
            targets: spec.targets,
            bounds: spec.bounds.clone(),
            seed: spec.seed,
            stuck_allowed,
            fixed: fixed.jumps().map(|jump| jump.from).collect(),
        })
    }

    /// `None` for a board that cannot be played, sticks too often or has a new jump that is never
    /// hit.
    ///
    /// How often the jumps are met takes a solution for each, so that has a monitor of its own. If
    /// that one stops it, the board is offered without the figure, as one that misses.
    pub fn solve(&self, board: Board, monitor: &Monitor, for_seen: &Monitor) -> Option<Designed> {
        let targets = &self.targets;
        let budget = Budget::modest(monitor);
        let game = Game::new(board).ok()?;
        if game
            .jumps_never_hit()
            .any(|jump| !self.fixed.contains(&jump.from))
        {
            return None;
        }
        let mut mean;
        let mut within = None;
        let mut length = None;
        let mut bounds = Vec::new();
        if self.needs_only_the_mean() && !game.has_traps() {
            mean = exact::mean_with(&game, &mut budget.clone()).ok()??;
        } else {
            let mut request = Request::without_lists();
            request.extras.within = targets
                .within
                .and_then(|span| super::in_turns(span, game.board()))
                .map(|turns| crate::figures::Span::Turns(turns as u64));
            let figures = exact::solve_with(&game, &request, &mut budget.clone()).ok()?;
            if figures.outcomes.stuck > self.stuck_allowed {
                return None;
            }
            mean = figures.turns.mean?;
            within = figures.length.within;
            if targets.length.is_some() {
                length = Some(figures.length.mean?);
            }
            bounds = check_exactly(&self.bounds, &figures)?;
        }
        // So close to the target that rounding could decide it, the fraction does.
        if targets
            .mean
            .is_some_and(|target| ((mean - target).abs() - targets.tolerance).abs() < 2e-14 * mean)
        {
            mean = exact::mean_fraction(&game, monitor)
                .ok()
                .flatten()
                .and_then(|fraction| fraction.to_f64())
                .unwrap_or(mean);
        }

        let mut miss = targets.mean.map_or(0.0, |target| {
            ((mean - target).abs() - targets.tolerance).max(0.0) / target
        });
        // The mean's logarithm still points the way where next to no game is over in time.
        miss += within.map_or(0.0, |share| {
            (Targets::MOST_GAMES - share).max(0.0) + if share < 0.01 { mean.ln() } else { 0.0 }
        });
        if let Some((length, target)) = length.zip(targets.length_in_turns(game.board())) {
            miss += ((length / target - 1.0).abs() - Targets::LENGTH_TOLERANCE).max(0.0);
        }
        miss += bounds.iter().map(BoundCheck::shortfall).sum::<f64>();
        let mut least_seen = None;
        if let Some(wanted) = targets.min_seen {
            for jump in 0..game.jumps().len() {
                if for_seen.check().is_err() {
                    miss += wanted * (game.jumps().len() - jump) as f64;
                    least_seen = None;
                    break;
                }
                let seen = exact::seen(&game, jump, budget).ok()?;
                miss += (wanted - seen).max(0.0);
                least_seen = Some(seen.min(least_seen.unwrap_or(1.0)));
            }
        }
        Some(Designed {
            game,
            mean,
            within,
            least_seen,
            length,
            bounds,
            miss,
            exact_miss: miss,
        })
    }

    pub fn needs_only_the_mean(&self) -> bool {
        self.targets.within.is_none() && self.targets.length.is_none() && self.bounds.is_empty()
    }

    pub fn needs_trials(&self) -> bool {
        Trial::is_needed(&self.bounds)
    }

    /// Adds the bounds that take games to check, in place of any earlier checks of them.
    pub fn with_trial(
        &self,
        mut found: Designed,
        stage: Stage,
        monitor: &Monitor,
    ) -> Option<Designed> {
        let trial = Trial {
            bounds: &self.bounds,
            game: &found.game,
            mean_turns: found.mean,
            seed: self.seed,
            monitor,
        };
        let checks = match stage {
            Stage::Search => trial.during_the_search()?,
            Stage::End => trial.at_the_end()?,
        };
        found.miss = found.exact_miss + checks.iter().map(BoundCheck::shortfall).sum::<f64>();
        found
            .bounds
            .retain(|check| !Trial::is_needed(&[check.bound]));
        found.bounds.extend(checks);
        Some(found)
    }
}
