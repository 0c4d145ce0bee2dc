//! Models one token as a Markov chain, in which each roll is a step.

use crate::error::Result;
use crate::game::{Game, Offset, Step, Token};
use crate::linear::budget::{Budget, too_much_memory, too_much_work};
use crate::linear::eliminate::{Factors, Rows};
use std::collections::BTreeSet;

const MAX_NODES: usize = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// About to miss a turn.
    Missing,
    /// About to begin a turn.
    Turn,
    /// Within a turn, about to roll again.
    Again,
    Trapped,
    Finished,
}

/// A token's state, with what the table does not keep of it. Nodes are sorted, so most steps lead
/// to a later one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Node {
    /// The square where the turn began, if the turn can be cancelled; and otherwise the token's
    /// own.
    pub origin: u32,
    pub kind: Kind,
    pub token: Token,
    pub square: u32,
}

impl Node {
    /// A token between turns.
    fn resting(game: &Game, token: Token) -> Self {
        let square = game.table().square(token);
        let (kind, token) = if square == game.board().goal() {
            (Kind::Finished, token)
        } else if game.is_trap(square) {
            (Kind::Trapped, game.table().token(square))
        } else if token.misses() > 0 {
            (Kind::Missing, token)
        } else {
            (Kind::Turn, token)
        };
        Self {
            origin: square,
            kind,
            token,
            square,
        }
    }

    /// The node that a step leads to, unless it is the plain one for its square.
    #[inline]
    fn after(self, game: &Game, step: Step) -> Option<Self> {
        if step.again {
            return Some(Self::within_turn(game, step.token, self.origin));
        }
        if step.token.misses() == 0 {
            return None;
        }
        let node = Self::resting(game, step.token);
        if node.plays() { Some(node) } else { None }
    }

    /// A token that is to roll again in a turn that began on `origin`.
    pub fn within_turn(game: &Game, token: Token, origin: u32) -> Self {
        let square = game.table().square(token);
        Self {
            origin: if game.table().has_cancels() {
                origin
            } else {
                square
            },
            kind: Kind::Again,
            token,
            square,
        }
    }

    /// Whether the token has neither finished nor stuck.
    pub fn plays(self) -> bool {
        self.begins_turn() || self.kind == Kind::Again
    }

    pub fn begins_turn(self) -> bool {
        matches!(self.kind, Kind::Turn | Kind::Missing)
    }

    #[inline]
    fn steps(self, game: &Game) -> impl Iterator<Item = (Step, f64)> {
        let table = game.table();
        table
            .steps(self.token, table.token(self.origin))
            .take(if self.plays() { usize::MAX } else { 0 })
    }
}

pub struct Chain<'g> {
    pub game: &'g Game,
    pub nodes: Vec<Node>,
    /// Where each seat's token begins.
    pub starts: Vec<usize>,
    /// For each square that has one, the node of a token that is put there.
    pub resting: Vec<usize>,
    /// The jump by which a token leaves the chain.
    fatal: Option<usize>,
    /// The steps from each node. Its exit is the chance of leaving the chain: 1 where the token
    /// rolls no more.
    pub steps: Rows<f64>,
    /// The nodes within a turn.
    pub again: Vec<usize>,
}

impl<'g> Chain<'g> {
    /// The chain of the squares that a token can get to. A token that takes the `fatal` jump leaves
    /// the chain, so that jump's hits are the chance of a first hit.
    pub fn new(game: &'g Game, fatal: Option<usize>, budget: &mut Budget) -> Result<Self> {
        let nodes = all_nodes(game, game.resting_squares(), budget)?;
        Self::over(game, nodes, fatal, 0.0, budget)
    }

    /// The chain of every square, even those that no token gets to.
    pub fn of_every_square(game: &'g Game, budget: &mut Budget) -> Result<Self> {
        // A turn from such a square may have no end. A leak far too small to show lets the
        // equations be solved even so.
        let leak = 1e-200;
        let nodes = all_nodes(game, game.squares_in_play(), budget)?;
        Self::over(game, nodes, None, leak, budget)
    }

    fn over(
        game: &'g Game,
        nodes: Vec<Node>,
        fatal: Option<usize>,
        leak: f64,
        budget: &mut Budget,
    ) -> Result<Self> {
        let table = game.table();
        budget.ensure_available(&[4, nodes.len(), table.breadth()])?;
        let mut resting = vec![0; game.board().size as usize + 1];
        let mut again = Vec::new();
        for (index, node) in nodes.iter().enumerate() {
            match node.kind {
                Kind::Again => again.push(index),
                Kind::Missing => {}
                _ => resting[node.square as usize] = index,
            }
        }
        let mut steps =
            Rows::with_capacity(nodes.len(), nodes.len() * game.table().breadth().min(8));
        for node in &nodes {
            steps.make_room(2 * table.breadth())?;
            let mut exit = if node.kind == Kind::Again {
                leak
            } else {
                f64::from(!node.plays())
            };
            for (step, chance) in node.steps(game) {
                if fatal
                    .is_some_and(|fatal| table.jumps_taken(step.entry).any(|jump| jump == fatal))
                {
                    exit += chance;
                } else if let Some(next) = node.after(game, step) {
                    steps.push(nodes.partition_point(|&node| node < next), chance);
                } else {
                    steps.push(resting[table.square(step.token) as usize], chance);
                }
            }
            steps.end_row(exit);
            budget.spend(4 * table.breadth())?;
            if steps.entries() > budget.most_entries() {
                return Err(too_much_memory());
            }
        }
        let starts = game
            .board()
            .openings()
            .map(|square| resting[square as usize])
            .collect();
        Ok(Self {
            game,
            starts,
            resting,
            fatal,
            nodes,
            steps,
            again,
        })
    }

    /// Each step from a node, with its chance.
    pub fn steps_from(&self, node: usize) -> impl Iterator<Item = (Step, f64)> {
        self.nodes[node].steps(self.game)
    }

    /// The node that a step leads to, unless it leaves the chain.
    pub fn after(&self, from: usize, step: Step) -> Option<usize> {
        if self
            .game
            .table()
            .jumps_taken(step.entry)
            .any(|jump| Some(jump) == self.fatal)
        {
            return None;
        }
        let next = self.nodes[from]
            .after(self.game, step)
            .unwrap_or_else(|| Node::resting(self.game, step.token));
        Some(self.nodes.partition_point(|&node| node < next))
    }

    /// The step that a roll makes from a node that plays, and the node that it leads to.
    pub fn follow(&self, from: usize, roll: Offset) -> (Step, usize) {
        let game = self.game;
        let node = self.nodes[from];
        let step = game
            .table()
            .step(node.token, game.table().token(node.origin), roll);
        let next = node
            .after(game, step)
            .unwrap_or_else(|| Node::resting(game, step.token));
        (step, self.nodes.partition_point(|&node| node < next))
    }

    pub fn factor(&self, budget: &mut Budget) -> Result<Factors<f64>> {
        Factors::new(&self.steps, budget)
    }

    /// 1 for each node of this kind, and 0 for the others.
    pub fn indicator(&self, kind: Kind) -> Vec<f64> {
        self.nodes
            .iter()
            .map(|node| f64::from(node.kind == kind))
            .collect()
    }

    /// The uses of each entry of the table, from the visits to each node.
    pub fn uses(&self, visits: &[f64]) -> Vec<f64> {
        let mut uses = vec![0.0; self.game.table().entries().len()];
        for (node, &visits) in self.nodes.iter().zip(visits) {
            for (step, chance) in node.steps(self.game) {
                uses[step.entry] += visits * chance;
            }
        }
        uses
    }
}

fn all_nodes(
    game: &Game,
    squares: impl Iterator<Item = u32>,
    budget: &mut Budget,
) -> Result<Vec<Node>> {
    let squares = squares.chain([game.board().goal()]);
    let mut nodes: Vec<Node> = squares
        .map(|square| Node::resting(game, game.table().token(square)))
        .collect();
    nodes.sort_unstable();
    if !game.table().has_extra_rolls() && !game.table().has_misses() {
        return Ok(nodes);
    }
    let mut others = BTreeSet::new();
    let mut pending = nodes.clone();
    while let Some(node) = pending.pop() {
        budget.spend(20 * game.table().breadth())?;
        for (step, _) in node.steps(game) {
            let blocked = game.blocked(node.token, step);
            for step in [step].into_iter().chain(blocked) {
                if let Some(next) = node.after(game, step)
                    && others.insert(next)
                {
                    pending.push(next);
                }
            }
        }
        if others.len() > MAX_NODES {
            return Err(too_much_work());
        }
    }
    nodes.extend(others);
    nodes.sort_unstable();
    Ok(nodes)
}
