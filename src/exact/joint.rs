//! Games with `bump`, solved on the chain of all the tokens together.
//!
//! A state is a number with a digit for each token: the one whose turn it is first, and the rest in their order of
//! play. Ending a turn moves the first digit to the back.

use super::Request;
use super::budget::{Budget, MAX_ENTRIES, too_much_work};
use super::chain::{Chain, Kind, TINY};
use super::wins::{Wins, describe_lengths};
use crate::error::{ErrorKind, Result};
use crate::figures::Figures;

const MAX_STATES: f64 = 1e7;
const MAX_ROUNDS: u64 = 2_000_000;

struct Joint<'c> {
    chain: &'c Chain<'c>,
    /// Each node's digit. Nodes within a turn can only come first, and have the digits past `kinds`.
    digit: Vec<usize>,
    kinds: Vec<Kind>,
    /// How many ways the waiting tokens can stand.
    others: usize,
    now: Vec<f64>,
    next: Vec<f64>,
    visits: Vec<f64>,
    figures: Figures,
    /// The chance of a win at each length, from 1.
    won_at: Vec<f64>,
}

/// The tokens that are not rolling.
#[derive(Default)]
struct Waiting {
    /// By digit, what the state's number gains when the token there is bumped.
    bump: Vec<Option<isize>>,
    digits: Vec<usize>,
    finished: usize,
    idle: bool,
}

/// The figures, all but rolls and hits, and the visits to each node that those come from.
pub fn solve(chain: &Chain, request: &Request, budget: &mut Budget) -> Result<(Figures, Vec<f64>)> {
    let (game, seats) = (chain.game, chain.game.seats());
    let mut joint = Joint::new(chain, budget)?;
    let (mut wins, mut round_before) = (Wins::new(game), Vec::new());
    let mut playing = 1.0;
    for round in 1.. {
        (0..seats).try_for_each(|seat| joint.turn(seat, playing, budget))?;
        wins.add(round as f64, 1.0, |seat| joint.won_at[joint.won_at.len() - seats + seat]);
        playing = joint.now.iter().sum();
        if playing == 0.0 || Some(round) == game.board().rules.max_turns {
            joint.figures.outcomes.capped = joint.undecided();
            let last_win = joint.won_at.iter().rposition(|&chance| chance > 0.0);
            joint.figures.turns.max = last_win.map(|index| (index / seats) as u64 + 1);
            break;
        }
        if playing < 1e-12 * wins.total() {
            // If no state kept more than `kept` of its chance over a round, none will in any later round.
            let kept = joint.now.iter().zip(&round_before).fold(0.0, |most: f64, (now, before)| most.max(now / before));
            let wait = if round_before.is_empty() || kept >= 1.0 { 1e30 } else { 1.0 / (1.0 - kept) };
            if playing * 2.0 * (round as f64 + wait).powi(2) < 1e-11 * wins.total() {
                joint.figures.turns.max = game.board().rules.max_turns;
                break;
            }
            round_before.clone_from(&joint.now);
        }
        if round == MAX_ROUNDS {
            return Err(too_much_work());
        }
    }

    let Joint { mut figures, won_at, visits, .. } = joint;
    let mut won_by = vec![0.0];
    won_at.iter().for_each(|chance| won_by.push(won_by[won_by.len() - 1] + chance));
    figures.outcomes.finished = won_by[won_at.len()].min(1.0);
    figures.turns.min = won_at.iter().position(|&chance| chance > 0.0).map(|index| (index / seats) as u64 + 1);
    wins.describe(&mut figures);
    let by = |length: u64| won_by[length.min(won_at.len() as u64) as usize];
    describe_lengths(&mut figures, game, request, by, |length| won_at[length as usize - 1]);
    Ok((figures, visits))
}

impl<'c> Joint<'c> {
    fn new(chain: &'c Chain<'c>, budget: &mut Budget) -> Result<Self> {
        let (nodes, seats) = (&chain.nodes, chain.game.seats());
        let resting = (0..nodes.len()).filter(|&node| nodes[node].kind != Kind::Again);
        let kinds: Vec<Kind> = resting.clone().map(|node| nodes[node].kind).collect();
        let squares = kinds.len() - 1;
        if (squares as f64).powi(seats as i32) > MAX_STATES
            || (kinds.len() as f64).powi(seats as i32) > MAX_ENTRIES as f64
        {
            let cause = format!("with bump, {seats} tokens on {squares} squares have more than 10^7 joint states");
            return Err(
                ErrorKind::TooLarge.because(cause, "simulate the game with `Simulation`, or solve it with fewer players")
            );
        }
        let mut digit = vec![0; nodes.len()];
        resting.chain(chain.again.iter().copied()).enumerate().for_each(|(index, node)| digit[node] = index);
        let others = kinds.len().pow(seats as u32 - 1);
        if nodes.len() * others > MAX_ENTRIES {
            return Err(too_much_work());
        }
        // Any game takes some tens of rounds, so a budget too small for those is not worth the memory.
        { *budget }.spend(20 * seats * others * chain.steps.entries())?;
        let (mut now, next) = (vec![0.0; nodes.len() * others], vec![0.0; nodes.len() * others]);
        now[(0..seats).fold(0, |state, _| state * kinds.len() + digit[chain.start])] = 1.0;
        let (visits, figures) = (vec![0.0; nodes.len()], Figures::blank(chain.game));
        Ok(Self { chain, digit, kinds, others, now, next, visits, figures, won_at: Vec::new() })
    }

    fn turn(&mut self, seat: usize, playing: f64, budget: &mut Budget) -> Result<()> {
        self.won_at.push(0.0);
        let (chain, within_turn) = (self.chain, self.kinds.len() * self.others);
        budget.spend(self.others * (chain.steps.entries() + chain.nodes.len()))?;
        self.sweep(seat, &Vec::from_iter(0..chain.nodes.len()));
        while self.now[within_turn..].iter().sum::<f64>() > 1e-16 * playing {
            budget.spend(2 * self.others * chain.again.len())?;
            self.sweep(seat, &chain.again);
        }
        self.now[within_turn..].fill(0.0);
        std::mem::swap(&mut self.now, &mut self.next);
        Ok(())
    }

    /// Rolls once for every state whose first token is on one of `nodes`.
    fn sweep(&mut self, seat: usize, nodes: &[usize]) {
        let (chain, base) = (self.chain, self.kinds.len());
        let mut waiting = Waiting { bump: vec![None; base], ..Waiting::default() };
        let squares: Vec<u32> = chain.nodes.iter().map(|node| node.square).collect();
        // The digit of a token resting on each node's square, if one can.
        let mut resting_on = vec![None; chain.game.board().size as usize + 1];
        for node in (0..squares.len()).filter(|&node| self.digit[node] < base) {
            resting_on[squares[node] as usize] = Some(self.digit[node]);
        }
        for others in 0..self.others {
            self.read(others, &mut waiting);
            for &node in nodes {
                let mass = std::mem::take(&mut self.now[self.digit[node] * self.others + others]);
                if mass < TINY {
                    continue;
                }
                if !chain.nodes[node].rolls() {
                    self.next[others * base + self.digit[node]] += mass;
                }
                self.visits[node] += mass;
                for &(to, chance) in chain.steps.row(node) {
                    let bump = resting_on[squares[to] as usize].and_then(|digit| waiting.bump[digit]);
                    let (others, mass) = (others.wrapping_add_signed(bump.unwrap_or(0)), mass * chance);
                    match chain.nodes[to].kind {
                        Kind::Again => self.now[self.digit[to] * self.others + others] += mass,
                        Kind::Finished if self.finish(seat, &waiting, mass) => {}
                        Kind::Trapped if waiting.idle && bump.is_none() => {
                            self.figures.outcomes.stuck += mass * f64::from(waiting.finished == 0);
                        }
                        _ => self.next[others * base + self.digit[to]] += mass,
                    }
                }
            }
        }
    }

    fn read(&self, others: usize, waiting: &mut Waiting) {
        let (base, start) = (self.kinds.len(), self.digit[self.chain.start]);
        waiting.digits.drain(..).for_each(|digit| waiting.bump[digit] = None);
        (waiting.finished, waiting.idle) = (0, true);
        let mut place_value = self.others / base;
        while place_value > 0 {
            let digit = others / place_value % base;
            waiting.digits.push(digit);
            waiting.idle &= self.kinds[digit] != Kind::Turn;
            if self.kinds[digit] == Kind::Finished {
                waiting.finished += 1;
            } else {
                waiting.bump[digit] = Some((start as isize - digit as isize) * place_value as isize);
            }
            place_value /= base;
        }
    }

    /// Counts a finish. Returns whether it ends the game.
    fn finish(&mut self, seat: usize, waiting: &Waiting, mass: f64) -> bool {
        let seats = &mut self.figures.seats;
        if let (0, Some(won)) = (waiting.finished, self.won_at.last_mut()) {
            *won += mass;
        }
        let enough = waiting.finished + 1 == self.chain.game.finishers_needed();
        if let Some(place) = seats[seat].places.get_mut(waiting.finished) {
            *place += mass;
            let left = waiting.digits.iter().position(|&digit| self.kinds[digit] != Kind::Finished);
            if let Some(left) = left.filter(|_| enough) {
                let count = seats.len();
                seats[(seat + 1 + left) % count].places[count - 1] += mass;
            }
        }
        enough || waiting.idle
    }

    /// The chance of the states in which nobody has finished.
    fn undecided(&self) -> f64 {
        let (base, mut waiting) =
            (self.kinds.len(), Waiting { bump: vec![None; self.kinds.len()], ..Waiting::default() });
        let without_winner = (0..self.others).filter(|&others| {
            self.read(others, &mut waiting);
            waiting.finished == 0
        });
        // The last square has the last digit.
        without_winner
            .flat_map(|others| (0..base - 1).map(move |digit| self.now[digit * self.others + others]))
            .fold(0.0, |sum, mass| sum + mass)
    }
}
