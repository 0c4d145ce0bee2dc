//! Searches for the mistakes that fit a sample, within a fixed amount of work.

use super::expected::{Expected, Sample};
use super::few_games::Totals;
use super::mistakes::{Mistake, miscounts, moved_jumps, other_games};
use super::{Solved, Suspect, Verdict};
use crate::error::Result;
use crate::exact::{self, Budget, Request};
use crate::game::Game;
use crate::monitor::Monitor;
use rayon::prelude::*;
use std::collections::BTreeMap;

/// The work for the whole search, in the solver's units: some seconds. It is counted and not timed,
/// so that a file always gets the same answer.
const MOST_WORK: u64 = 4 * Budget::MODEST;
/// Where tokens meet and a turn can have several rolls, a unit takes far longer.
const MOST_SLOW_WORK: u64 = MOST_WORK / 12;
/// What it costs to compile a square, and to test a row of a distribution.
const WORK_FOR_A_SQUARE: u64 = 300;
const WORK_FOR_A_ROW: u64 = 300;
/// Neighbouring ends of a jump fit almost alike, so only the best few are listed.
const MOST_MOVED_JUMPS: usize = 12;

enum Trial {
    /// The mistake fits. The number is its score: the higher, the likelier.
    Fits(Suspect, f64),
    RuledOut,
    TooSlow,
}

struct Search<'a> {
    game: &'a Game,
    sample: Sample,
    solved: &'a Solved,
    monitor: &'a Monitor,
}

impl Search<'_> {
    /// What a program with this mistake reports. `None` if that cannot be what the sample is from.
    fn expected(&self, mistake: Mistake, budget: &mut Budget) -> Result<Option<Expected>> {
        let ours = &self.solved.turns;
        match mistake {
            Mistake::Miscount(by) => Ok(Some(ours.miscounted(by))),
            Mistake::Length => Ok(self.solved.length.clone()),
            Mistake::CutOff(most) => Ok(ours.cut_off(most)),
            Mistake::StoppedAt(most) => Ok(ours.stopped_at(most)),
            _ => {
                let Ok(game) = mistake.game(self.game) else {
                    return Ok(None);
                };
                if mistake.is_a_moved_jump() && !self.has_near_mean(&game, budget)? {
                    return Ok(None);
                }
                let figures = exact::solve_with(&game, &Request::usual(), budget)?;
                Ok(Expected::turns(&figures))
            }
        }
    }

    /// The mean alone is quicker to solve, and rules out most of the ends that a jump could have.
    fn has_near_mean(&self, game: &Game, budget: &mut Budget) -> Result<bool> {
        // Games vary by about their mean, so this is over five standard errors.
        let margin = 6.0 * self.sample.mean / (self.sample.games as f64).sqrt();
        let mean = exact::mean_with(game, budget)?;
        Ok(mean.is_some_and(|mean| (mean - self.sample.mean).abs() <= margin))
    }

    fn try_mistake(&self, mistake: Mistake, budget: &mut Budget) -> Trial {
        let theirs = match self.expected(mistake, budget) {
            Ok(Some(theirs)) => theirs,
            Ok(None) => return Trial::RuledOut,
            Err(_) => return Trial::TooSlow,
        };
        let score = theirs.score(&self.sample);
        if !score.fits() || theirs.is_like(&self.solved.turns) {
            return Trial::RuledOut;
        }
        // A moved jump or a cut-off has many versions, and the best of them would beat a simpler
        // mistake by coincidence. So its likelihood is divided by the number of versions.
        let ways_to_fit = match mistake {
            Mistake::MoveJump { .. } => f64::from(self.game.board().size),
            Mistake::CutOff(most) | Mistake::StoppedAt(most) => most as f64,
            _ => 1.0,
        };
        let suspect = Suspect {
            change: mistake.to_string(),
            p_value: score.p_value,
            mistake,
        };
        Trial::Fits(suspect, score.log_likelihood - ways_to_fit.ln())
    }

    /// Tries mistakes from the first until the work is used up. Those that run side by side have
    /// budgets that add up to no more than is left.
    fn try_in_order(&self, mut mistakes: impl Iterator<Item = Mistake>) -> Result<Vec<Trial>> {
        let mut beside_solving = WORK_FOR_A_SQUARE * u64::from(self.game.board().size)
            + WORK_FOR_A_ROW * self.solved.turns.bins().len() as u64;
        if self.sample.is_few() {
            beside_solving += Totals::WORK;
        }
        let usual = self.solved.work + beside_solving;
        let most_for_one = (4 * usual).max(Budget::MODEST / 20);

        let mut trials = Vec::new();
        let rules = &self.game.board().rules;
        let mut left = if rules.meetings().next().is_some() && !rules.again_on.is_empty() {
            MOST_SLOW_WORK
        } else {
            MOST_WORK
        };
        while left >= usual {
            let for_each = most_for_one.min(left);
            let together: Vec<Mistake> =
                mistakes.by_ref().take((left / for_each) as usize).collect();
            if together.is_empty() {
                break;
            }
            let try_one = |mistake| {
                let mut budget = Budget::new(for_each, self.monitor);
                let trial = self.try_mistake(mistake, &mut budget);
                self.monitor.add_rows(1);
                (trial, for_each - budget.left + beside_solving)
            };
            for (trial, work) in together.into_par_iter().map(try_one).collect::<Vec<_>>() {
                left = left.saturating_sub(work.max(usual));
                trials.push(trial);
            }
            self.monitor.check()?;
        }
        Ok(trials)
    }
}

/// Adds the mistakes that fit the games to their verdict.
pub fn find_mistakes(
    game: &Game,
    counts: &BTreeMap<u64, u64>,
    verdict: &mut Verdict,
    monitor: &Monitor,
) -> Result<()> {
    let Some(sample) = Sample::new(counts) else {
        return Ok(());
    };
    let board = game.board();
    let mut in_counting = miscounts(board);
    let in_playing = other_games(board);
    let mut moved = 0;
    // Games that agree would fit a cut-off at their longest too, and many ends of a jump.
    if !verdict.agrees {
        let longest = sample.longest();
        in_counting.extend([Mistake::CutOff(longest), Mistake::StoppedAt(longest)]);
        if !sample.is_few() {
            moved = game.jumps().len() * (board.size as usize - 1);
        }
    }
    let all = in_counting.len() + in_playing.len() + moved;
    monitor.expect_rows(in_playing.len() + moved);

    let search = Search {
        game,
        sample,
        solved: &verdict.solved,
        monitor,
    };
    let mut trials =
        search.try_in_order(in_playing.into_iter().chain(moved_jumps(board).take(moved)))?;
    // These need no solving, so there is time for them on any board.
    for mistake in in_counting {
        trials.push(search.try_mistake(mistake, &mut Budget::new(0, monitor)));
    }
    trials.retain(|trial| !matches!(trial, Trial::TooSlow));

    verdict.slips_tried = trials.len();
    verdict.slips_untried = all - trials.len();
    if verdict.agrees {
        verdict.not_ruled_out = likeliest_first(trials);
    } else {
        verdict.suspects = likeliest_first(trials);
    }
    Ok(())
}

fn likeliest_first(trials: Vec<Trial>) -> Vec<Suspect> {
    let mut fitting = Vec::new();
    for trial in trials {
        if let Trial::Fits(suspect, rank) = trial {
            fitting.push((suspect, rank));
        }
    }
    fitting.sort_by(|a, b| b.1.total_cmp(&a.1));

    let mut listed = Vec::new();
    let mut moved = 0;
    for (suspect, _) in fitting {
        moved += usize::from(suspect.mistake.is_a_moved_jump());
        if moved <= MOST_MOVED_JUMPS || !suspect.mistake.is_a_moved_jump() {
            listed.push(suspect);
        }
    }
    listed
}
