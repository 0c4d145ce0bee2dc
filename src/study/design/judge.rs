//! Holds a board against the targets.

use super::bounds::{Bound, BoundCheck, check_exactly};
use super::designed::{Designed, unfit};
use super::lengths;
use super::spec::{DesignSpec, Targets};
use super::trial::{Stage, Trial};
use crate::error::{Error, Result};
use crate::exact::{self, Budget, Request};
use crate::figures::{Outcomes, Span};
use crate::game::{Board, Game, Jump};
use crate::monitor::Monitor;
use num_traits::ToPrimitive;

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
        let stuck_allowed = match Game::allowing_trapped_start(empty_board(spec)) {
            Ok(empty) if empty.trapped_start().is_some() => 1.0,
            Ok(empty) => {
                let mut budget = Budget::modest(monitor);
                let figures = exact::solve_with(&empty, &Request::without_lists(), &mut budget)?;
                figures.outcomes.stuck
            }
            // Best play may need the board's jumps to be sure of finishing.
            Err(_) if spec.board.dice.are_chosen() => 0.0,
            Err(error) => return Err(error),
        };
        Ok(Self {
            targets: spec.targets,
            bounds: spec.bounds.clone(),
            seed: spec.seed,
            stuck_allowed,
            fixed: fixed.jumps().map(|jump| jump.from).collect(),
        })
    }

    /// Solves a board and works out its shortfall. Refuses it as unfit if it cannot be played, if
    /// games get stuck too often, or if a new jump is never hit.
    ///
    /// How often the jumps are met takes a solution for each, so that has a monitor of its own. If
    /// that one stops it, the board is returned without the figure, and fails that target.
    pub fn solve(&self, board: Board, monitor: &Monitor, for_seen: &Monitor) -> Result<Designed> {
        let game = Game::new(board)?;
        let is_new = |jump: &Jump| !self.fixed.contains(&jump.from);
        if game.jumps_never_hit().any(is_new) {
            return Err(unfit("a new jump can never be hit"));
        }
        let mut found = self.measure(game, monitor)?;
        self.settle_a_close_mean(&mut found, monitor);
        if let Some(wanted) = self.targets.min_seen {
            add_seen(&mut found, wanted, Budget::modest(monitor), for_seen)?;
        }
        found.shortfall = self.shortfall(&found);
        Ok(found)
    }

    fn measure(&self, game: Game, monitor: &Monitor) -> Result<Designed> {
        let mut budget = Budget::modest(monitor);
        if self.needs_only_the_mean() && !game.has_traps() {
            let (mean, outcomes) = exact::mean_and_outcomes(&game, &mut budget)?;
            return self.unjudged(game, mean, outcomes);
        }
        let mut request = Request::without_lists();
        request.extras.within = self.targets.within;
        let figures = exact::solve_with(&game, &request, &mut budget)?;
        if figures.outcomes.stuck > self.stuck_allowed {
            return Err(unfit("games stick more often than on the empty board"));
        }
        let mut found = self.unjudged(game, figures.turns.mean, figures.outcomes)?;
        found.within = figures.length.within;
        found.minutes = figures.minutes.and_then(|minutes| minutes.mean);
        if self.targets.length.is_some() {
            found.length = figures.length.mean;
        }
        // A time that the solver lacks is left to a trial. A number of turns cannot be.
        let lacks = |target, figure: Option<f64>| {
            matches!(target, Some(Span::Turns(_))) && figure.is_none()
        };
        if lacks(self.targets.within, found.within) || lacks(self.targets.length, found.length) {
            return Err(lacks_a_figure());
        }
        let checks = check_exactly(&self.bounds, &figures).ok_or_else(lacks_a_figure)?;
        found.add_checks(checks);
        Ok(found)
    }

    fn unjudged(&self, game: Game, mean: Option<f64>, outcomes: Outcomes) -> Result<Designed> {
        let has_target_on_wins = self.targets.mean.is_some() || !self.needs_only_the_mean();
        Ok(Designed {
            game,
            mean: mean.ok_or_else(|| unfit("no game can be won"))?,
            outcomes,
            within: None,
            within_margin: None,
            least_seen: None,
            length: None,
            minutes: None,
            minutes_margin: None,
            bounds: Vec::new(),
            short_jumps: Vec::new(),
            overlapping_jumps: Vec::new(),
            is_capped_too_often: has_target_on_wins && outcomes.capped > Targets::MOST_CAPPED,
            shortfall: f64::INFINITY,
            seen_shortfall: 0.0,
        })
    }

    /// Uses the exact fraction where the mean is so near the tolerance that rounding could decide.
    fn settle_a_close_mean(&self, found: &mut Designed, monitor: &Monitor) {
        let Some(target) = self.targets.mean else {
            return;
        };
        let from_the_edge = (found.mean - target).abs() - self.targets.tolerance;
        if from_the_edge.abs() < 2e-14 * found.mean
            && let Ok(Some(fraction)) = exact::mean_fraction(&found.game, monitor)
        {
            found.mean = fraction.to_f64().unwrap_or(found.mean);
        }
    }

    /// The board's shortfall: how far it is from the targets, by the figures that it has so far.
    fn shortfall(&self, found: &Designed) -> f64 {
        let targets = &self.targets;
        let mut shortfall = found.seen_shortfall + lengths::shortfall(found, targets);
        if let Some(target) = targets.mean {
            shortfall += ((found.mean - target).abs() - targets.tolerance).max(0.0) / target;
        }
        if found.is_capped_too_often {
            shortfall += found.outcomes.capped - Targets::MOST_CAPPED;
        }
        shortfall + found.bounds.iter().map(BoundCheck::shortfall).sum::<f64>()
    }

    pub fn needs_only_the_mean(&self) -> bool {
        self.targets.within.is_none() && self.targets.length.is_none() && self.bounds.is_empty()
    }

    /// Adds the figures that take games to find, in place of any from an earlier trial.
    pub fn with_trial(
        &self,
        mut found: Designed,
        stage: Stage,
        monitor: &Monitor,
    ) -> Result<Designed> {
        if Trial::is_needed(&self.bounds) {
            self.try_the_bounds(&mut found, stage, monitor)?;
            found.shortfall = self.shortfall(&found);
        }
        if lengths::needs_a_trial(&found, &self.targets) {
            lengths::try_out(&mut found, &self.targets, stage, self.seed, monitor)?;
        }
        found.shortfall = self.shortfall(&found);
        Ok(found)
    }

    pub fn needs_a_trial(&self, found: &Designed) -> bool {
        Trial::is_needed(&self.bounds) || lengths::needs_a_trial(found, &self.targets)
    }

    fn try_the_bounds(&self, found: &mut Designed, stage: Stage, monitor: &Monitor) -> Result<()> {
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
        found
            .bounds
            .retain(|check| !Trial::is_needed(&[check.bound]));
        found.add_checks(checks);
        Ok(())
    }
}

/// The board without jumps, but for a snake on the last square. With the goal before that square,
/// most games would stick without one, and a design must do better.
fn empty_board(spec: &DesignSpec) -> Board {
    let mut board = spec.board.clone();
    board.ladders.clear();
    board.snakes.retain(|snake| snake.from == board.size);
    if spec.needs_a_last_snake() {
        board.snakes.push(Jump {
            chance: spec.snake_chance,
            ..Jump::new(board.size, board.rules.start)
        });
    }
    board
}

fn add_seen(found: &mut Designed, wanted: f64, budget: Budget, monitor: &Monitor) -> Result<()> {
    let jumps = found.game.jumps().len();
    for jump in 0..jumps {
        if monitor.check().is_err() {
            found.seen_shortfall += wanted * (jumps - jump) as f64;
            found.least_seen = None;
            break;
        }
        let seen = exact::seen(&found.game, jump, budget)?;
        found.seen_shortfall += (wanted - seen).max(0.0);
        found.least_seen = Some(seen.min(found.least_seen.unwrap_or(1.0)));
    }
    Ok(())
}

fn lacks_a_figure() -> Error {
    unfit("games are too long for the solver to give every figure")
}
