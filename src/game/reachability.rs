//! Where a lone token can get to, and what it can get out of: traps, endless turns and jumps never
//! hit.

use super::Board;
use super::table::{Effect, Step, Table, Token};

/// A token between turns, and within a turn after a run of 0, 1 or 2.
const PHASES: usize = 4;

/// What exploring the board found.
#[derive(Clone, Debug)]
pub struct Reachability {
    /// For each square: a token that ends a turn there rolls no more, since it is a trap or the
    /// last.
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
        };
        let home = table.token(board.size);
        let finishes = graph.leading_to(|step| step.token == home);
        let stops: Vec<bool> = finishes
            .iter()
            .step_by(PHASES)
            .map(|finishes| !finishes)
            .collect();
        let bumped_to = (board.rules.bump && board.players.len() > 1).then_some(board.rules.start);
        let (reached, used) = graph.reached_from(board.openings().chain(bumped_to), &stops);

        let doomed =
            |state: &usize| !state.is_multiple_of(PHASES) && reached[*state] && !finishes[*state];
        let endless = (0..reached.len()).find(doomed).and_then(|_| {
            let ends = graph.leading_to(|step| !step.again);
            (0..reached.len())
                .filter(doomed)
                .find(|&state| !ends[state])
                .map(|state| (state / PHASES) as u32)
        });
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
}

impl Graph<'_> {
    fn steps(&self, state: usize) -> impl Iterator<Item = Step> {
        let token = self.table.shape.token(
            (state / PHASES) as u32,
            (state % PHASES).saturating_sub(1) as u32,
        );
        self.table.steps(token, token).map(|(step, _)| step)
    }

    /// The state after a step. A cancelled turn has none: it only returns to a state already passed
    /// through.
    fn after(&self, step: Step) -> Option<usize> {
        let phase = if step.again {
            1 + self.run(step.token)
        } else {
            0
        };
        (self.table.effect(step) != Effect::Cancels)
            .then(|| self.table.square(step.token) as usize * PHASES + phase)
    }

    fn run(&self, token: Token) -> usize {
        (token.0 / self.table.shape.layer_length() % self.table.shape.runs) as usize
    }

    /// The states from which some series of rolls makes a step that meets `goal`.
    fn leading_to(&self, goal: impl Fn(Step) -> bool) -> Vec<bool> {
        let phases = if self.table.has_extra_rolls() {
            1 + self.table.shape.runs as usize
        } else {
            1
        };
        let mut leads = vec![false; (self.size + 1) * PHASES];
        let mut open: Vec<usize> = (0..self.size * PHASES)
            .rev()
            .filter(|state| state % PHASES < phases)
            .collect();
        loop {
            let before = open.len();
            // Each pass goes the other way, so that a long way back by snakes costs no more passes
            // than one forward.
            open.retain(|&state| {
                leads[state] = self
                    .steps(state)
                    .any(|step| goal(step) || self.after(step).is_some_and(|to| leads[to]));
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
    fn reached_from(
        &self,
        squares: impl IntoIterator<Item = u32>,
        stops: &[bool],
    ) -> (Vec<bool>, Vec<bool>) {
        let mut reached = vec![false; (self.size + 1) * PHASES];
        let mut used = vec![false; self.table.entries.len()];
        let mut pending: Vec<usize> = squares
            .into_iter()
            .map(|square| square as usize * PHASES)
            .collect();
        pending.retain(|&state| !std::mem::replace(&mut reached[state], true));
        while let Some(state) = pending.pop() {
            if state % PHASES == 0 && stops[state / PHASES] {
                continue;
            }
            for step in self.steps(state) {
                used[step.entry] = true;
                pending.extend(
                    self.after(step)
                        .filter(|&to| !std::mem::replace(&mut reached[to], true)),
                );
            }
        }
        (reached, used)
    }
}
