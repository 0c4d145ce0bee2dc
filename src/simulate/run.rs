//! A run that can be stopped, resumed, split and added together: a tally, and the batches that it
//! holds.

use super::engine::Engine;
use super::part::Part;
use super::plan::schedule;
use super::skew::has_too_few_games;
use super::tally::Tally;
use crate::error::{Error, ErrorKind, Result};
use crate::exact::{self, Budget, Request};
use crate::figures::{Extras, Figures};
use crate::game::Game;
use crate::monitor::Monitor;
use crate::text::{commas, join, shorten};
use std::time::Duration;

/// The counts of a simulation, whole or in part, with all that is needed to go on with it. See
/// [`Runner`](crate::Runner).
#[derive(Clone, Debug)]
pub struct Run {
    pub(crate) game: Game,
    /// One for each seed, in order.
    pub(crate) parts: Vec<Part>,
    pub(crate) tally: Tally,
}

impl Run {
    /// The game that was played.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Sets the time of a turn, which changes no count.
    pub fn set_seconds_per_turn(&mut self, time: Duration) {
        self.game.set_seconds_per_turn(time);
    }

    /// How many games it holds.
    pub fn games(&self) -> u64 {
        self.tally.games()
    }

    /// Whether those are all that were asked for.
    pub fn is_complete(&self) -> bool {
        self.parts.iter().all(|part| part.missing().is_empty())
    }

    /// Its seed, unless it pools several.
    pub fn seed(&self) -> Option<u64> {
        if let [part] = &self.parts[..] {
            Some(part.seed)
        } else {
            None
        }
    }

    /// One part for each seed that it pools, in order. There is at least one.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The rolls in all of its games.
    pub fn rolls(&self) -> u128 {
        self.tally.rolls
    }

    /// Half the width of the 95% interval of its mean turns to win.
    pub fn mean_margin(&self) -> Option<f64> {
        self.tally.turns.mean_margin()
    }

    /// The statistics of the games that it holds.
    pub fn figures(&self) -> Figures {
        self.figures_with(&Extras::default())
    }

    pub(crate) fn figures_with(&self, extras: &Extras) -> Figures {
        self.tally.figures(&self.game, extras)
    }

    /// The exact solution to hold the run against, if that costs little beside it. The cost is
    /// counted, not timed, so the same run always gives the same report.
    pub(crate) fn solution(&self, extras: &Extras, monitor: &Monitor) -> Option<Figures> {
        let rolls_for_a_multiplication = if schedule(&self.game).is_some() {
            100
        } else {
            2
        };
        let work =
            (20_000_000 + self.tally.rolls / rolls_for_a_multiplication).min(Budget::MODEST.into());
        exact::solve_with(
            &self.game,
            &Request::new(extras),
            &mut Budget::new(work as u64, monitor),
        )
        .ok()
    }

    /// How its game differs from the one wanted, in words.
    pub(crate) fn other_game_than(&self, wanted: &Game) -> Option<String> {
        let (key, ours, theirs) = self.game.board().difference(wanted.board())?;
        // Of two long lists, only what each has alone.
        let is_list = matches!(key, "snakes" | "ladders");
        let (there, here) = if is_list {
            (items_not_in(&ours, &theirs), items_not_in(&theirs, &ours))
        } else {
            (ours, theirs)
        };
        let there = briefly(&there);
        let here = briefly(&here);
        Some(format!(
            "it is another game, differing in {key}: {there} there, {here} here"
        ))
    }

    /// Whether resuming this would get to the end of the other at least as soon as going on with
    /// that.
    pub fn is_as_far_as(&self, other: &Self) -> bool {
        let leads_to = |(ours, theirs): (&Part, &Part)| {
            (ours.key(), ours.shard) == (theirs.key(), theirs.shard)
                && (ours.games == theirs.games
                    || (ours.shard.is_none() && self.games() <= theirs.games))
        };
        self.games() >= other.games()
            && self.parts.len() == other.parts.len()
            && self.parts.iter().zip(&other.parts).all(leads_to)
            && self.other_game_than(&other.game).is_none()
    }

    /// Whether every batch of another run is in this one.
    pub fn holds(&self, other: &Self) -> bool {
        let is_held = |theirs: &Part| self.parts.iter().any(|ours| ours.holds(theirs));
        self.other_game_than(&other.game).is_none() && other.parts.iter().all(is_held)
    }

    /// Whether, for each seed of another run, this one has the same batches or has gone further.
    pub fn supersedes(&self, other: &Self) -> bool {
        let is_superseded = |theirs: &Part| self.parts.iter().any(|ours| ours.supersedes(theirs));
        self.other_game_than(&other.game).is_none() && other.parts.iter().all(is_superseded)
    }

    /// Ends a run of one seed at the batches that it holds, if they have no gap and give the
    /// precision asked for.
    pub(crate) fn settle_if_precise(&mut self) -> bool {
        let part = &mut self.parts[0];
        let (Some(precision), Some(margin)) = (part.precision, self.tally.turns.mean_margin())
        else {
            return false;
        };
        // A few finished games can be alike by chance, which gives an interval of no width.
        let settled = margin <= precision
            && matches!(part.batches[..], [(0, _)])
            && self.tally.turns.total() >= 100
            && !has_too_few_games(&self.game, &self.tally.turns);
        if settled {
            part.games = self.tally.games();
            part.precision = None;
        }
        settled
    }

    /// Aims a run of one seed at another number of games.
    ///
    /// A short last batch is not the start of a longer one. The engine that played it plays it once
    /// more, to take it out. If that engine is gone, its games are carried over as they are.
    pub(crate) fn retarget(&mut self, games: u64, same_engine: Option<&Engine>) -> Result<()> {
        let part = &mut self.parts[0];
        if games == part.games {
            return Ok(());
        }
        if let Some(shard) = part.shard {
            let cause = format!(
                "this is shard {shard} of {} games, and its share depends on that",
                commas(part.games)
            );
            return Err(Error::refused(
                cause,
                "merge the shards, then resume the merged run with the new `games`",
            ));
        }
        let end = part.batches.last().map_or(0, |held| held.1);
        let in_batches = part.games_in(0..end);
        let reached = part.carried + in_batches;
        if games < reached {
            let cause = format!(
                "the run has already got to game {}, past the {games} asked for",
                commas(reached)
            );
            return Err(Error::refused(
                cause,
                "ask for at least that many, or start afresh without `resume`",
            ));
        }
        if !in_batches.is_multiple_of(part.batch_games) {
            if let Some(engine) = same_engine {
                let batch = engine.batch(part.seed, part.games, end - 1);
                let short = engine.play(batch)?;
                self.tally = self.tally.without(&short).ok_or_else(not_of_its_seed)?;
            } else {
                part.carried += in_batches % part.batch_games;
            }
            if let Some(held) = part.batches.last_mut() {
                held.1 -= 1;
            }
            part.batches.retain(|held| held.0 < held.1);
        }
        part.games = games;
        Ok(())
    }
}

/// The items of one list that the other lacks. Both have spaces between their items.
fn items_not_in(list: &str, other: &str) -> String {
    let shared: Vec<&str> = other.split(' ').collect();
    join(list.split(' ').filter(|item| !shared.contains(item)), " ")
}

fn briefly(value: &str) -> String {
    if value.is_empty() {
        return "none".into();
    }
    shorten(value, 80)
}

fn not_of_its_seed() -> Error {
    ErrorKind::Damaged.because(
        "the run's counts are not those of its seed",
        "start afresh with `force`",
    )
}
