//! Where a lone token can get to, and what it can get out of: traps, endless turns and jumps never
//! hit.

use super::Board;
use super::table::{Effect, Step, Table, Token};

/// A token between turns, and within a turn after a streak of 0, 1 or 2.
const PHASES: usize = 4;

/// What exploring the board found.
#[derive(Clone, Debug)]
pub struct Reachability {
    /// For each square: a token that ends a turn there rolls no more, since it is a trap or the
    /// goal.
    pub stops: Vec<bool>,
    /// For each square: a turn of a real game can end there, or a token begins there.
    pub rests: Vec<bool>,
    /// For each entry of the table: a real game can use it.
    pub used: Vec<bool>,
    /// A square that a token can get to in a turn that then never ends.
    pub endless: Option<u32>,
}

impl Reachability {
    pub fn of(board: &Board, table: &Table) -> Self {
        let graph = Graph {
            table,
            size: board.size as usize,
            goal: board.goal() as usize,
            swaps: board.rules.swap && board.players.len() > 1,
            blocks: board.rules.block && board.players.len() > 1,
        };
        let goal = table.token(board.goal());
        let finishes = graph.leading_to(|step| step.token == goal);
        let stops: Vec<bool> = finishes
            .iter()
            .step_by(PHASES)
            .map(|finishes| !finishes)
            .collect();
        let mut first_squares: Vec<u32> = board.openings().collect();
        if board.rules.bump && board.players.len() > 1 {
            first_squares.push(board.rules.start);
        }
        let (reached, used) = graph.reached_from(&first_squares, &stops);

        let endless = graph.endless_turn(&reached, &finishes);
        Self {
            stops,
            rests: reached.into_iter().step_by(PHASES).collect(),
            used,
            endless,
        }
    }
}

/// The table without its chances. A state is a square and a phase. Turns to miss only put things
/// off, so they are left out.
struct Graph<'t> {
    table: &'t Table,
    size: usize,
    goal: usize,
    swaps: bool,
    blocks: bool,
}

impl Graph<'_> {
    fn token(&self, state: usize) -> Token {
        let square = (state / PHASES) as u32;
        match state % PHASES {
            0 => self.table.shape.token(square),
            phase => self.table.shape.rolling_token(square, phase as u32 - 1),
        }
    }

    fn steps(&self, state: usize) -> impl Iterator<Item = Step> {
        let token = self.token(state);
        self.table.steps(token, token).map(|(step, _)| step)
    }

    /// A square that a token can reach in a turn that then never ends.
    fn endless_turn(&self, reached: &[bool], finishes: &[bool]) -> Option<u32> {
        let within_turns = (0..reached.len()).filter(|state| state % PHASES != 0);
        let doomed: Vec<usize> = within_turns
            .filter(|&state| reached[state] && !finishes[state])
            .collect();
        if doomed.is_empty() {
            return None;
        }
        let ends = self.leading_to(|step| !step.again);
        let state = doomed.into_iter().find(|&state| !ends[state])?;
        Some((state / PHASES) as u32)
    }

    /// The state after a step. A cancelled turn has none: it only returns to a state already passed
    /// through.
    fn after(&self, step: Step) -> Option<usize> {
        if self.table.effect(step) == Effect::Cancels {
            return None;
        }
        let phase = if step.again {
            1 + self.table.shape.streak(step.token) as usize
        } else {
            0
        };
        Some(self.table.square(step.token) as usize * PHASES + phase)
    }

    /// The states from which some series of rolls makes a step that is wanted.
    fn leading_to(&self, is_wanted: impl Fn(Step) -> bool) -> Vec<bool> {
        let phases = if self.table.has_extra_rolls() {
            1 + self.table.shape.streaks as usize
        } else {
            1
        };
        let mut leads = vec![false; (self.size + 1) * PHASES];
        let mut open: Vec<usize> = (0..leads.len())
            .rev()
            .filter(|state| state % PHASES < phases && state / PHASES != self.goal)
            .collect();
        loop {
            let before = open.len();
            // Each pass goes the other way, so that a long way back by snakes costs no more passes
            // than one forward.
            open.retain(|&state| {
                leads[state] = self
                    .steps(state)
                    .any(|step| is_wanted(step) || self.after(step).is_some_and(|to| leads[to]));
                !leads[state]
            });
            if open.len() == before {
                return leads;
            }
            open.reverse();
        }
    }

    /// The states that a token can get to from these squares, and the entries that it can use on
    /// the way.
    fn reached_from(&self, squares: &[u32], stops: &[bool]) -> (Vec<bool>, Vec<bool>) {
        let mut reached = vec![false; (self.size + 1) * PHASES];
        let mut used = vec![false; self.table.entries.len()];
        let mut pending: Vec<usize> = squares
            .iter()
            .map(|&square| square as usize * PHASES)
            .collect();
        for &state in &pending {
            reached[state] = true;
        }
        while let Some(state) = pending.pop() {
            if state % PHASES == 0 && stops[state / PHASES] {
                continue;
            }
            let mut reach = |next: Option<usize>| {
                if let Some(next) = next
                    && !reached[next]
                {
                    reached[next] = true;
                    pending.push(next);
                }
            };
            if self.swaps {
                // Another token can be put wherever a roll begins.
                reach(Some(state / PHASES * PHASES));
            }
            for step in self.steps(state) {
                used[step.entry] = true;
                reach(self.after(step));
                if self.blocks && matches!(self.table.effect(step), Effect::Lands(_)) {
                    reach(self.after(self.table.blocked(self.token(state), step)));
                }
            }
        }
        (reached, used)
    }
}
