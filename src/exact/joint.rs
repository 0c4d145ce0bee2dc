//! Solves games in which tokens meet, on the chain of all the tokens together.
//!
//! A state is a number with a digit for each token: the one whose turn it is first, and the rest in
//! their order of play. Ending a turn moves the first digit to the back.

use super::chain::{Chain, Kind, Node};
use super::mass::Mass;
use super::stepper::Stepper;
use crate::error::{ErrorKind, Result};
use crate::linear::budget::{Budget, MAX_ENTRIES, too_much_work};

const MAX_STATES: f64 = 1e7;
pub const MAX_ROUNDS: u64 = 2_000_000;
/// Each roll of a turn takes a sweep over the states, so turns that average more rolls than this
/// are not begun.
const MAX_ROLLS_IN_A_TURN: f64 = 1e4;

pub struct Joint<'c, M> {
    chain: &'c Chain<'c>,
    seats: usize,
    finishers_needed: usize,
    /// Each node's digit. Nodes within a turn can only come first, and have the digits past
    /// `resting`.
    digit: Vec<usize>,
    resting: Vec<Node>,
    /// How many ways the waiting tokens can stand.
    others: usize,
    pub now: Vec<M>,
    next: Vec<M>,
    /// For possibilities, the states that have rolled in this turn.
    has_rolled: Vec<bool>,
    /// The chance of a win at each length, from 1.
    pub won_at: Vec<M>,
    /// The steps from each node.
    steps: Vec<Vec<JointStep>>,
    /// How often each of those is made, and how often it is blocked.
    made: Vec<Vec<[f64; 2]>>,
    pub stuck: f64,
    /// For each seat, the chance of each place.
    pub places: Vec<Vec<f64>>,
}

/// A step of the token that rolls.
#[derive(Clone, Copy)]
struct JointStep {
    chance: f64,
    /// The node that it leads to, unless it leaves the chain.
    to: Option<usize>,
    /// The square on which it meets any other token.
    meets_on: Option<u32>,
    entry: usize,
    /// The node and the entry, if it is blocked.
    blocked: Option<(usize, usize)>,
}

impl JointStep {
    fn all_from(chain: &Chain, node: usize) -> Vec<Self> {
        let game = chain.game;
        let mut steps = Vec::new();
        for (step, chance) in chain.steps_from(node) {
            let blocked = game.blocked(chain.nodes[node].token, step);
            steps.push(Self {
                chance,
                to: chain.after(node, step),
                meets_on: game.meeting_square(game.table().effect(step)),
                entry: step.entry,
                blocked: blocked.and_then(|step| Some((chain.after(node, step)?, step.entry))),
            });
        }
        steps
    }
}

/// The tokens that are not rolling.
struct Waiting {
    /// By square, whether any of them is there.
    is_taken: Vec<bool>,
    tokens: Vec<Node>,
    finished: usize,
    idle: bool,
}

/// Plays rounds until the later ones cannot matter. Also gives the share of games that are capped.
pub fn solve<'c>(chain: &'c Chain<'c>, budget: &mut Budget) -> Result<(Joint<'c, f64>, f64)> {
    let mut joint = Joint::<f64>::new(chain, &chain.starts, chain.game.finishers_needed(), budget)?;
    let mut won = 0.0;
    let mut round_before = Vec::new();
    for round in 1..=MAX_ROUNDS {
        won += joint.round(budget)?.iter().sum::<f64>();
        let playing: f64 = joint.now.iter().sum();
        if playing == 0.0 || Some(round) == chain.game.board().rules.max_turns {
            let capped = joint.undecided();
            return Ok((joint, capped));
        }
        if playing < 1e-12 * won {
            // If no state kept more than `kept` of its chance over a round, none will in any later
            // round.
            let kept = joint
                .now
                .iter()
                .zip(&round_before)
                .fold(0.0, |most: f64, (now, before)| most.max(now / before));
            let wait = if round_before.is_empty() || kept >= 1.0 {
                1e30
            } else {
                1.0 / (1.0 - kept)
            };
            if playing * 2.0 * (round as f64 + wait).powi(2) < 1e-11 * won {
                return Ok((joint, 0.0));
            }
            round_before.clone_from(&joint.now);
        }
    }
    Err(too_much_work())
}

impl<'c, M: Mass> Joint<'c, M> {
    /// `starts` has each seat's first node.
    pub fn new(
        chain: &'c Chain<'c>,
        starts: &[usize],
        finishers_needed: usize,
        budget: &mut Budget,
    ) -> Result<Self> {
        let nodes = &chain.nodes;
        let seats = starts.len();
        let between_turns = (0..nodes.len()).filter(|&node| nodes[node].kind != Kind::Again);
        let resting: Vec<Node> = between_turns.clone().map(|node| nodes[node]).collect();
        let base = resting.len();
        let squares = resting.len() - 1;
        if (squares as f64).powi(seats as i32) > MAX_STATES
            || (base as f64).powi(seats as i32) > MAX_ENTRIES as f64
        {
            let cause = format!(
                "{seats} tokens that meet on {squares} squares have more than 10^7 joint states"
            );
            let remedy = "simulate the game with `Simulation`, or solve it with fewer players";
            return Err(ErrorKind::TooLarge.because(cause, remedy));
        }
        let mut digit = vec![0; nodes.len()];
        for (index, node) in between_turns.chain(chain.again.iter().copied()).enumerate() {
            digit[node] = index;
        }
        let others = base.pow(seats as u32 - 1);
        let states = nodes.len().saturating_mul(others);
        let has_long_turns =
            Stepper::new(chain, budget)?.most_rolls_in_a_turn() > MAX_ROLLS_IN_A_TURN;
        if states.saturating_mul(size_of::<M>()) > MAX_ENTRIES * size_of::<f64>() || has_long_turns
        {
            return Err(too_much_work());
        }
        // Any game takes some tens of rounds, so a budget too small for those is not worth the
        // memory.
        budget.ensure_available(&[20, seats, others, chain.steps.entries()])?;
        let mut now = vec![M::ZERO; states];
        let first_state = starts
            .iter()
            .fold(0, |state, &start| state * base + digit[start]);
        now[first_state] = M::ONE;
        let steps: Vec<_> = (0..nodes.len())
            .map(|node| JointStep::all_from(chain, node))
            .collect();
        Ok(Self {
            chain,
            seats,
            finishers_needed,
            digit,
            resting,
            others,
            now,
            next: vec![M::ZERO; states],
            has_rolled: vec![false; if M::IS_POSSIBILITY { states } else { 0 }],
            won_at: Vec::new(),
            made: steps
                .iter()
                .map(|steps| vec![[0.0; 2]; steps.len()])
                .collect(),
            steps,
            stuck: 0.0,
            places: vec![vec![0.0; seats]; seats],
        })
    }

    /// Plays a turn for each seat, and returns each one's chance of winning in it.
    pub fn round(&mut self, budget: &mut Budget) -> Result<&[M]> {
        for seat in 0..self.seats {
            self.turn(seat, budget)?;
        }
        Ok(&self.won_at[self.won_at.len() - self.seats..])
    }

    fn turn(&mut self, seat: usize, budget: &mut Budget) -> Result<()> {
        self.won_at.push(M::ZERO);
        self.has_rolled.fill(false);
        let chain = self.chain;
        let within_turn = self.resting.len() * self.others;
        budget.spend(self.others * (chain.steps.entries() + chain.nodes.len()))?;
        self.sweep(seat, &Vec::from_iter(0..chain.nodes.len()));
        loop {
            let rolling = M::sum(self.now[within_turn..].iter().copied());
            let ended = self.next[..within_turn]
                .iter()
                .chain(self.won_at.last())
                .copied();
            if rolling.is_nothing() || rolling.over(M::scale(ended)) <= 1e-16 {
                break;
            }
            budget.spend(self.others * chain.again.len() * (1 + chain.game.table().breadth()))?;
            self.sweep(seat, &chain.again);
        }
        self.now[within_turn..].fill(M::ZERO);
        std::mem::swap(&mut self.now, &mut self.next);
        Ok(())
    }

    /// Rolls once for every state whose first token is on one of `nodes`.
    fn sweep(&mut self, seat: usize, nodes: &[usize]) {
        let chain = self.chain;
        let base = self.resting.len();
        let mut waiting = self.waiting();
        let add = |sum: &mut M, mass: M| *sum = sum.plus(mass);
        for others in 0..self.others {
            self.read(others, &mut waiting);
            for &node in nodes {
                let state = self.digit[node] * self.others + others;
                let mass = std::mem::replace(&mut self.now[state], M::ZERO);
                if mass.is_nothing()
                    || (M::IS_POSSIBILITY && std::mem::replace(&mut self.has_rolled[state], true))
                {
                    continue;
                }
                // A game in which no token can play has ended, which it may have from the outset.
                if !chain.nodes[node].plays() && !waiting.idle {
                    add(&mut self.next[others * base + self.digit[node]], mass);
                }
                for index in 0..self.steps[node].len() {
                    let step = self.steps[node][index];
                    let mass = mass.times(step.chance);
                    let meeting = step
                        .meets_on
                        .filter(|&square| waiting.is_taken[square as usize]);
                    let blocked = step.blocked.filter(|_| meeting.is_some());
                    self.made[node][index][usize::from(blocked.is_some())] += mass.over(M::ONE);
                    let Some(to) = blocked.map(|(to, _)| to).or(step.to) else {
                        continue;
                    };
                    let kind = chain.nodes[to].kind;
                    let others = match meeting {
                        Some(square) => self.displace(others, square, chain.nodes[node].square),
                        None => others,
                    };
                    if kind == Kind::Again {
                        add(&mut self.now[self.digit[to] * self.others + others], mass);
                        continue;
                    }
                    if kind == Kind::Finished && self.finish(seat, &waiting, mass) {
                        continue;
                    }
                    if kind == Kind::Trapped && self.are_idle(others, meeting.is_some(), &waiting) {
                        self.stuck += mass.over(M::ONE) * f64::from(waiting.finished == 0);
                        continue;
                    }
                    add(&mut self.next[others * base + self.digit[to]], mass);
                }
            }
        }
    }

    fn waiting(&self) -> Waiting {
        Waiting {
            is_taken: vec![false; self.chain.game.board().size as usize + 1],
            tokens: Vec::new(),
            finished: 0,
            idle: true,
        }
    }

    /// The digits of the waiting tokens in their order of play, each with its place value.
    fn digits(&self, others: usize) -> impl Iterator<Item = (usize, usize)> {
        let base = self.resting.len();
        (0..self.seats as u32 - 1)
            .rev()
            .map(move |place| (others / base.pow(place) % base, base.pow(place)))
    }

    /// Fills in `waiting` from the number that stands for the waiting tokens.
    fn read(&self, others: usize, waiting: &mut Waiting) {
        for token in waiting.tokens.drain(..) {
            waiting.is_taken[token.square as usize] = false;
        }
        waiting.finished = 0;
        waiting.idle = true;
        for (digit, _) in self.digits(others) {
            let token = self.resting[digit];
            waiting.tokens.push(token);
            waiting.idle &= !token.plays();
            waiting.finished += usize::from(token.kind == Kind::Finished);
            waiting.is_taken[token.square as usize] = true;
        }
    }

    /// The waiting tokens, after those on `square` have been met by a roll that began on `from`.
    fn displace(&self, others: usize, square: u32, from: u32) -> usize {
        let Some(to) = self.chain.game.displacement()(from) else {
            return others;
        };
        let displaced = self.digit[self.chain.resting[to as usize]];
        let mut after = 0;
        for (digit, place_value) in self.digits(others) {
            let is_met = self.resting[digit].square == square;
            after += place_value * if is_met { displaced } else { digit };
        }
        after
    }

    /// Whether none of the waiting tokens can play, after a step that may have met one.
    fn are_idle(&self, others: usize, has_met: bool, before: &Waiting) -> bool {
        if has_met {
            self.digits(others)
                .all(|(digit, _)| !self.resting[digit].plays())
        } else {
            before.idle
        }
    }

    /// Counts a finish. Returns whether it ends the game.
    fn finish(&mut self, seat: usize, waiting: &Waiting, mass: M) -> bool {
        if let (0, Some(won)) = (waiting.finished, self.won_at.last_mut()) {
            *won = won.plus(mass);
        }
        let chance = mass.over(M::ONE);
        let enough = waiting.finished + 1 == self.finishers_needed;
        self.places[seat][waiting.finished] += chance;
        if enough
            && let Some(left) = waiting
                .tokens
                .iter()
                .position(|token| token.kind != Kind::Finished)
        {
            self.places[(seat + 1 + left) % self.seats][self.seats - 1] += chance;
        }
        enough || waiting.idle
    }
}

impl Joint<'_, f64> {
    /// The uses of each entry of the table so far.
    pub fn uses(&self) -> Vec<f64> {
        let mut uses = vec![0.0; self.chain.game.table().entries().len()];
        for (step, [made, blocked]) in self.steps.iter().flatten().zip(self.made.iter().flatten()) {
            uses[step.entry] += made;
            if let Some((_, entry)) = step.blocked {
                uses[entry] += blocked;
            }
        }
        uses
    }

    /// The chance of the states in which nobody has finished.
    fn undecided(&self) -> f64 {
        let is_unfinished = |digit: usize| self.resting[digit].kind != Kind::Finished;
        let mut chance = 0.0;
        for others in 0..self.others {
            if !self.digits(others).all(|(digit, _)| is_unfinished(digit)) {
                continue;
            }
            for first in (0..self.resting.len()).filter(|&digit| is_unfinished(digit)) {
                chance += self.now[first * self.others + others];
            }
        }
        chance
    }
}
