//! Lists the keys of a board file. A key that is added here is known to the importer too, in any
//! letter case, and is passed on to `native.rs`.

use crate::game::RULES;
use std::sync::LazyLock;

static RULE_KEYS: LazyLock<Vec<&str>> =
    LazyLock::new(|| RULES.iter().map(|rule| rule.key()).collect());

/// A kind of table in a board file.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Table {
    Board,
    Rules,
    Dice,
    Jump,
    Player,
    Special,
    /// What a special square does when its luck is bad.
    Otherwise,
}

impl Table {
    pub const ALL: [Self; 7] = [
        Self::Board,
        Self::Rules,
        Self::Dice,
        Self::Jump,
        Self::Player,
        Self::Special,
        Self::Otherwise,
    ];

    pub fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Board => &[
                "name",
                "size",
                "columns",
                "snakes",
                "ladders",
                "special",
                "players",
                "seconds_per_turn",
                "dice",
                "rules",
                "meta",
            ],
            Self::Rules => &RULE_KEYS,
            // These are applied in this order, because sides and faces reset the weights.
            Self::Dice => &["sides", "faces", "count", "combine", "weights"],
            Self::Jump => &[
                "from", "to", "label", "to_label", "chance", "optional", "answer", "seconds",
            ],
            Self::Player => &["name", "colour", "at"],
            Self::Special => &[
                "at",
                "miss",
                "again",
                "move",
                "chance",
                "otherwise",
                "label",
                "answer",
                "seconds",
            ],
            Self::Otherwise => &["miss", "again", "move"],
        }
    }
}
