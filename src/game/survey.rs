//! Where a lone token can get to, and what it can get out of: traps, endless turns and jumps never hit.

use super::{Game, Step, ThreeInARow, Token};

/// A token between turns, and within a turn after a run of 0, 1 or 2.
const PHASES: usize = 4;

/// What exploring the board found.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// For each square: a token that ends a turn there rolls no more, since it is a trap or the last.
    pub stops: Vec<bool>,
    /// For each square: a turn of a real game can end there, or it is the start.
    pub rests: Vec<bool>,
    /// For each entry of the jump table: a token can land by it.
    pub landed: Vec<bool>,
    /// A square that a token can get to in a turn that then never ends.
    pub endless: Option<u32>,
}

fn state(token: Token, within_turn: bool) -> usize {
    token.square as usize * PHASES + if within_turn { 1 + token.run as usize } else { 0 }
}

fn steps(game: &Game, state: usize) -> impl Iterator<Item = Step> {
    let token = Token { run: (state % PHASES).saturating_sub(1) as u32, ..Token::on((state / PHASES) as u32) };
    game.rolls.iter().map(move |&(roll, _)| game.step(token, roll))
}

/// The state after a step. A cancelled turn has none: it only returns to a state already passed through.
fn after(game: &Game, step: &Step) -> Option<usize> {
    let cancelled = step.forfeited && game.board.rules.three_in_a_row == ThreeInARow::Cancel;
    (!cancelled).then(|| state(step.token, step.again))
}

/// The states from which some series of rolls makes a step that meets `goal`.
fn leading_to(game: &Game, goal: impl Fn(&Step) -> bool) -> Vec<bool> {
    let size = game.board.size as usize;
    let phases = if game.board.rules.again_on.is_empty() { 1 } else { PHASES };
    let mut leads = vec![false; (size + 1) * PHASES];
    let mut open: Vec<usize> = (0..size * PHASES).rev().filter(|state| state % PHASES < phases).collect();
    loop {
        let before = open.len();
        open.retain(|&state| {
            leads[state] = steps(game, state).any(|step| goal(&step) || after(game, &step).is_some_and(|to| leads[to]));
            !leads[state]
        });
        if open.len() == before {
            return leads;
        }
    }
}

impl Survey {
    pub fn of(game: &Game) -> Self {
        let size = game.board.size as usize;
        let finishes = leading_to(game, |step| step.token.square as usize == size);
        let stops: Vec<bool> = (0..=size).map(|square| !finishes[square * PHASES]).collect();

        let mut landed = vec![false; game.table.len()];
        let mut reached = vec![false; finishes.len()];
        let mut pending = vec![game.board.rules.start as usize * PHASES];
        reached[pending[0]] = true;
        while let Some(state) = pending.pop() {
            if state % PHASES == 0 && stops[state / PHASES] {
                continue;
            }
            for step in steps(game, state) {
                landed[step.reach as usize] = true;
                pending.extend(after(game, &step).filter(|&to| !std::mem::replace(&mut reached[to], true)));
            }
        }

        let doomed = |state: &usize| !state.is_multiple_of(PHASES) && reached[*state] && !finishes[*state];
        let endless = (0..reached.len()).find(doomed).and_then(|_| {
            let ends = leading_to(game, |step| !step.again);
            (0..reached.len()).filter(doomed).find(|&state| !ends[state]).map(|state| (state / PHASES) as u32)
        });
        Self { stops, rests: reached.into_iter().step_by(PHASES).collect(), landed, endless }
    }
}
