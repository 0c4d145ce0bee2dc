//! Finds the shortest and longest games. It follows what is possible, since the chances can be too
//! small for a float.

use super::chain::{Chain, Kind};
use super::joint::Joint;
use super::seats::Seats;
use crate::error::Result;
use crate::linear::budget::Budget;

/// The fewest and the most turns to win. There is no most if games can be of any length.
pub fn extremes(chain: &Chain, budget: &mut Budget) -> Result<(Option<u64>, Option<u64>)> {
    let cap = chain.game.board().rules.max_turns;
    if chain.game.tokens_meet() {
        let wins = of_all_tokens(chain, cap, budget)?;
        let most = wins.last_by(cap.unwrap_or(NEVER));
        return Ok((wins.first(), most.filter(|&turn| turn < NEVER)));
    }
    let seats = Seats::of(chain);
    let mut tokens = Vec::new();
    for &start in &seats.starts {
        tokens.push(of_one_token(chain, start, cap, budget)?);
    }
    let fewest = tokens.iter().filter_map(|token| token.wins.first()).min();
    let most = (0..tokens.len())
        .filter_map(|group| latest_win(&seats, &tokens, group, cap))
        .max();
    Ok((fewest, most.filter(|&turn| turn < NEVER)))
}

/// The last turn in which a seat of this group can win. That needs the others to be unfinished,
/// which is easiest for the group's first seat.
fn latest_win(seats: &Seats, tokens: &[Alone], group: usize, cap: Option<u64>) -> Option<u64> {
    let seat = seats.groups.iter().position(|&own| own == group)?;
    let mut limit = cap.unwrap_or(NEVER);
    for (other, &its_group) in seats.groups.iter().enumerate() {
        let finished_by = tokens[its_group].finished_by;
        if other != seat && finished_by < NEVER {
            // A seat that plays earlier has had one more turn.
            limit = limit.min(finished_by - u64::from(other < seat));
        }
    }
    tokens[group].wins.last_by(limit)
}

const NEVER: u64 = u64::MAX;

/// The turns in which a win is possible.
struct WinningTurns {
    /// Whether a win is possible in each turn, from turn 1.
    listed: Vec<bool>,
    /// The last `period` entries of `listed` repeat for ever.
    period: usize,
}

impl WinningTurns {
    /// Follows the states that play can be in until they repeat, or for `enough` turns. `turn`
    /// gives the next states, and whether a win is possible on the way.
    fn follow(
        mut now: Vec<bool>,
        enough: u64,
        mut turn: impl FnMut(&[bool]) -> Result<(Vec<bool>, bool)>,
    ) -> Result<Self> {
        let mut listed = Vec::new();
        let mut saved = (0, now.clone());
        let period = loop {
            let (next, wins) = turn(&now)?;
            listed.push(wins);
            if !next.contains(&true) {
                break 0;
            }
            // Once a turn loses no state, no later one does, and a win is possible in every one.
            if wins && now.iter().zip(&next).all(|(was, is)| was <= is) {
                break 1;
            }
            // This is Brent's cycle detection: compare with a state that is saved ever more seldom.
            if next == saved.1 {
                break listed.len() - saved.0;
            } else if listed.len() as u64 == enough {
                break listed.len();
            } else if listed.len().is_power_of_two() {
                saved = (listed.len(), next.clone());
            }
            now = next;
        };
        Ok(Self { listed, period })
    }

    fn first(&self) -> Option<u64> {
        self.listed
            .iter()
            .position(|&wins| wins)
            .map(|index| index as u64 + 1)
    }

    /// The last winning turn that is not after `limit`. That is `NEVER` if there is no limit and
    /// they have no end.
    fn last_by(&self, limit: u64) -> Option<u64> {
        let known = self.listed.len() as u64;
        let period = self.period as u64;
        let wins_in = |&turn: &u64| {
            let periods_on = turn.saturating_sub(known).div_ceil(period.max(1));
            self.listed[(turn - periods_on * period) as usize - 1]
        };
        let repeating = known.saturating_sub(period) + 1..=limit;
        let Some(turn) = repeating.rev().take(self.period).find(wins_in) else {
            return (1..=limit.min(known)).rev().find(wins_in);
        };
        Some(if limit == NEVER { NEVER } else { turn })
    }
}

/// What is possible for one token alone.
struct Alone {
    wins: WinningTurns,
    /// The turn by which it is sure to have finished.
    finished_by: u64,
}

fn of_one_token(
    chain: &Chain,
    start: usize,
    cap: Option<u64>,
    budget: &mut Budget,
) -> Result<Alone> {
    let nodes = chain.nodes.len();
    let mut can_stick = chain.nodes[start].kind == Kind::Trapped;
    let mut is_out = true;
    let turn = |now: &[bool]| {
        let mut next = vec![false; nodes];
        let mut wins = false;
        let mut pending = Vec::new();
        let mut within_turn = vec![false; nodes];
        let mut beginnings = (0..nodes).filter(|&node| now[node]);
        budget.spend(nodes)?;
        while let Some(node) = pending.pop().or_else(|| beginnings.next()) {
            budget.spend(chain.steps.row(node).len())?;
            for &(to, _) in chain.steps.row(node) {
                match chain.nodes[to].kind {
                    Kind::Again => {
                        if !std::mem::replace(&mut within_turn[to], true) {
                            pending.push(to);
                        }
                    }
                    Kind::Finished => wins = true,
                    Kind::Trapped => can_stick = true,
                    _ => next[to] = true,
                }
            }
        }
        is_out = next.contains(&true);
        Ok((next, wins))
    };
    // A walk of twice the nodes has had room for a loop and a finish, and can go round that loop
    // any number of times.
    let enough = cap.unwrap_or(2 * nodes as u64);
    let wins = WinningTurns::follow((0..nodes).map(|node| node == start).collect(), enough, turn)?;
    let finished_by = if can_stick || is_out {
        NEVER
    } else {
        wins.listed.len() as u64
    };
    Ok(Alone { wins, finished_by })
}

fn of_all_tokens(chain: &Chain, cap: Option<u64>, budget: &mut Budget) -> Result<WinningTurns> {
    let mut joint = Joint::<bool>::new(chain, &chain.starts, 1, budget)?;
    WinningTurns::follow(joint.now.clone(), cap.unwrap_or(NEVER), |_| {
        let wins = joint.round(budget)?.contains(&true);
        Ok((joint.now.clone(), wins))
    })
}
