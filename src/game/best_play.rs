//! The choices that leave a lone token the fewest turns on average, by Howard's policy iteration.
//!
//! A policy has a choice for each square and roll. The turns that it leaves are solved exactly, each
//! choice is then bettered by those figures, and so on until none changes.

use super::landings::{Landings, Touchdown};
use super::table::{ONE_LEVEL, Roll};
use crate::error::{ErrorKind, Problem, Result, Subject};
use crate::linear::budget::Budget;
use crate::linear::eliminate::{Factors, Rows};
use crate::monitor::Monitor;

/// Choices that leave turns this close are equally good.
const TIE: f64 = 1e-9;
/// A gain of less than this share of the turns may be only rounding.
const ROUNDING: f64 = 1e-13;
/// It takes a handful. This only guards against choices that rounding makes swap for ever.
const MOST_ITERATIONS: usize = 200;

/// What a player does with a roll.
#[derive(Clone, Copy)]
pub struct Choice {
    /// The roll, once any die has been chosen.
    pub roll: Roll,
    /// Whether the ladder that it lands on is declined.
    pub declines: bool,
}

/// One way in which a choice can turn out.
#[derive(Clone, Copy)]
struct Outcome {
    share: f64,
    /// The turns that begin before the token next rolls.
    turns: f64,
    square: usize,
}

/// Best play for each roll, and within that for each square. Refuses a game in which it cannot be
/// sure to finish.
pub fn solve(landings: &Landings, rolls: &[(Roll, f64)]) -> Result<Vec<Choice>> {
    let board = landings.board;
    let squares = board.size as usize + 1;
    if rolls.len() * squares >= ONE_LEVEL as usize {
        return Err(too_many_choices().into());
    }
    let mut solver = Solver {
        landings,
        rolls,
        dice: rolls
            .iter()
            .map(|&(roll, _)| board.rules.dice_of(roll))
            .collect(),
        goal: board.goal() as usize,
        is_sure: vec![true; squares],
        policy: rolls
            .iter()
            .flat_map(|&(roll, _)| {
                vec![
                    Choice {
                        roll,
                        declines: false
                    };
                    squares
                ]
            })
            .collect(),
    };
    solver.find_a_sure_policy();
    if let Some(square) = board
        .openings()
        .find(|&square| !solver.is_sure[square as usize])
    {
        let cause =
            format!("from square {square}, even best play may end on a trap, so no choice is best");
        let remedy =
            "change the dice or overshoot so that every game can finish, or leave out the choices";
        return Err(Problem::new(cause, remedy)
            .about(Subject::Key("combine"))
            .into());
    }
    for _ in 0..MOST_ITERATIONS {
        let turns_left = solver.turns_left()?;
        if !solver.improve(&turns_left) {
            solver.settle_ties(&turns_left);
            return Ok(solver.policy);
        }
    }
    Err(ErrorKind::TooLarge.because(
        "best play on this board is too finely balanced to solve",
        "leave out the choices",
    ))
}

pub fn too_many_choices() -> Problem {
    Problem::new(
        "there are too many choices to solve: the squares times the different rolls are over 262,000",
        "use a smaller board or fewer dice",
    )
}

struct Solver<'a> {
    landings: &'a Landings<'a>,
    rolls: &'a [(Roll, f64)],
    /// For each roll, the rolls that can be made of it.
    dice: Vec<Vec<Roll>>,
    goal: usize,
    /// For each square, whether some way of playing is sure to finish from it.
    is_sure: Vec<bool>,
    policy: Vec<Choice>,
}

impl Solver<'_> {
    /// In the order in which ties are settled: the higher die first, and the ladder first.
    fn choices(&self, square: usize, roll: usize) -> impl Iterator<Item = Choice> {
        let dice = self.dice[roll].iter();
        let all = dice.flat_map(|&roll| [false, true].map(|declines| Choice { roll, declines }));
        all.filter(move |&choice| self.outcomes(square, choice).next().is_some())
    }

    /// There are none if the choice declines a ladder that it cannot.
    fn outcomes(&self, square: usize, choice: Choice) -> impl Iterator<Item = Outcome> {
        let Choice { roll, declines } = choice;
        let place = self.landings.place(square as u32);
        let mut staying = None;
        let mut branches = &[][..];
        match self
            .landings
            .touchdown(place, roll, square as u32 + roll.value)
        {
            Touchdown::On(landed) => branches = self.landings.branches(landed, declines),
            Touchdown::Stays { .. } if declines => {}
            Touchdown::Stays { rerolls } => {
                let turns = if roll.again || rerolls { 0.0 } else { 1.0 };
                staying = Some(Outcome {
                    share: 1.0,
                    turns,
                    square,
                });
            }
        }
        let landed = branches.iter().map(move |branch| {
            let landing = branch.landing;
            let square = if landing.returns {
                square
            } else {
                landing.to.into()
            };
            let is_free = square == self.goal || self.landings.rolls_again(roll, landing);
            let turns = if is_free {
                0.0
            } else {
                1.0 + f64::from(landing.misses)
            };
            Outcome {
                share: branch.share,
                turns,
                square,
            }
        });
        staying.into_iter().chain(landed)
    }

    fn is_safe(&self, square: usize, choice: Choice) -> bool {
        self.outcomes(square, choice)
            .all(|outcome| self.is_sure[outcome.square])
    }

    fn chosen(&mut self, square: usize, roll: usize) -> &mut Choice {
        &mut self.policy[roll * self.is_sure.len() + square]
    }

    /// The squares from which a token is still to finish, and is thought to be sure to. Highest first.
    fn sure_squares(&self) -> Vec<usize> {
        let squares = (0..self.is_sure.len()).rev();
        squares
            .filter(|&square| square != self.goal && self.is_sure[square])
            .collect()
    }

    /// Rules out squares until, on each one that is left, every roll has a choice that stays among
    /// them and some roll leads towards the goal. The policy makes those choices.
    fn find_a_sure_policy(&mut self) {
        loop {
            let squares = self.sure_squares();
            for &square in &squares {
                self.is_sure[square] = self.choose_safely(square);
            }
            if self.sure_squares() == squares {
                self.is_sure = self.choose_towards_the_goal();
                if self.sure_squares() == squares {
                    return;
                }
            }
        }
    }

    /// Returns whether every roll has a safe choice.
    fn choose_safely(&mut self, square: usize) -> bool {
        for roll in 0..self.rolls.len() {
            let Some(choice) = self
                .choices(square, roll)
                .find(|&choice| self.is_safe(square, choice))
            else {
                return false;
            };
            *self.chosen(square, roll) = choice;
        }
        true
    }

    /// Returns the squares from which safe choices can lead to the goal.
    fn choose_towards_the_goal(&mut self) -> Vec<bool> {
        let mut leads = vec![false; self.is_sure.len()];
        leads[self.goal] = true;
        let mut open = self.sure_squares();
        loop {
            for &square in &open {
                for roll in 0..self.rolls.len() {
                    let gets_nearer = |&choice: &Choice| {
                        self.is_safe(square, choice)
                            && self
                                .outcomes(square, choice)
                                .any(|outcome| leads[outcome.square])
                    };
                    let Some(choice) = self.choices(square, roll).find(gets_nearer) else {
                        continue;
                    };
                    *self.chosen(square, roll) = choice;
                    leads[square] = true;
                    break;
                }
            }
            let before = open.len();
            open.retain(|&square| !leads[square]);
            if open.len() == before {
                return leads;
            }
            // Each pass goes the other way, so that a long way back by snakes is found as quickly.
            open.reverse();
        }
    }

    /// For a token that is to roll on each square, the turns that it will begin after this one.
    fn turns_left(&self) -> Result<Vec<f64>> {
        let squares = self.is_sure.len();
        let mut steps = Rows::with_capacity(squares, self.policy.len());
        let mut turns = vec![0.0; squares];
        for (square, turns) in turns.iter_mut().enumerate() {
            if square == self.goal || !self.is_sure[square] {
                steps.end_row(1.0);
                continue;
            }
            for (roll, &(_, chance)) in self.rolls.iter().enumerate() {
                for outcome in self.outcomes(square, self.policy[roll * squares + square]) {
                    steps.push(outcome.square, chance * outcome.share);
                    *turns += chance * outcome.share * outcome.turns;
                }
            }
            steps.end_row(0.0);
        }
        let mut turns = Factors::new(&steps, &mut Budget::modest(Monitor::none()))?.expected(turns);
        for square in (0..squares).filter(|&square| !self.is_sure[square]) {
            turns[square] = f64::INFINITY;
        }
        Ok(turns)
    }

    fn cost(&self, square: usize, choice: Choice, turns_left: &[f64]) -> f64 {
        let outcomes = self.outcomes(square, choice);
        outcomes
            .map(|outcome| outcome.share * (outcome.turns + turns_left[outcome.square]))
            .sum()
    }

    /// Returns whether any choice changed.
    fn improve(&mut self, turns_left: &[f64]) -> bool {
        let mut has_changed = false;
        for square in self.sure_squares() {
            for roll in 0..self.rolls.len() {
                let mut best = *self.chosen(square, roll);
                let mut least = self.cost(square, best, turns_left);
                for choice in self.choices(square, roll) {
                    let cost = self.cost(square, choice, turns_left);
                    if cost < least * (1.0 - ROUNDING) {
                        (best, least) = (choice, cost);
                        has_changed = true;
                    }
                }
                *self.chosen(square, roll) = best;
            }
        }
        has_changed
    }

    /// Of the best choices, takes one that is sure to win at once, or else the first.
    fn settle_ties(&mut self, turns_left: &[f64]) {
        for square in 0..self.is_sure.len() {
            for roll in 0..self.rolls.len() {
                let cost = |choice| self.cost(square, choice, turns_left);
                let least = self
                    .choices(square, roll)
                    .map(cost)
                    .fold(f64::INFINITY, f64::min);
                let wins = |&choice: &Choice| {
                    self.outcomes(square, choice)
                        .all(|outcome| outcome.square == self.goal)
                };
                let winning = self.choices(square, roll).find(wins);
                let first = self
                    .choices(square, roll)
                    .find(|&choice| cost(choice) <= least + TIE);
                if let Some(choice) = winning.or(first) {
                    *self.chosen(square, roll) = choice;
                }
            }
        }
    }
}
