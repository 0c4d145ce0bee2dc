//! Defines what one line of a text is, taken alone.

use crate::game::JumpKind;
use crate::input::tree::{Entry, Node};

#[derive(Clone)]
pub enum Item {
    /// A row of a table, or a list of pairs that a tag or an arrow marks as jumps.
    Jump(Node, Option<JumpKind>),
    /// Two numbers and nothing else, as a list of one pair.
    Pair(Node),
    /// Three numbers and nothing else.
    Triple(Node),
    /// `-1 -1 14 -1`
    GridRow(Node),
    /// `size 100`
    Setting(Entry),
    /// `Snakes:`
    Heading(Option<JumpKind>),
    /// `Snakes 3`
    CountedHeading(JumpKind, Node),
    /// `Players:`
    PlayersHeading,
    /// One number and nothing else.
    Number(Node),
    /// A title, a remark or a player's name.
    Words(Node),
    /// Only punctuation, such as `-----`.
    Divider,
}

impl Item {
    /// The jumps on the line, and their kind if it says that.
    pub fn jumps(&self) -> Option<(&Node, Option<JumpKind>)> {
        match self {
            Self::Jump(node, kind) => Some((node, *kind)),
            Self::Pair(node) => Some((node, None)),
            _ => None,
        }
    }

    pub fn words(&self) -> Option<&Node> {
        match self {
            Self::Words(node) => Some(node),
            _ => None,
        }
    }
}
