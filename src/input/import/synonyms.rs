//! The one table of what people call things.

use crate::game::{self, JumpKind};
use crate::text::bare;
use std::collections::HashMap;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    // In a board.
    Name,
    Size,
    Rows,
    Columns,
    Snakes,
    Ladders,
    Jumps,
    Special,
    SnakeCount,
    LadderCount,
    Players,
    PlayerCount,
    SecondsPerTurn,
    Dice,
    Rules,
    /// Something with the board, or more of its settings, inside.
    Wrapper,
    /// The rule at this index of [`game::RULES`].
    Rule(usize),
    // In the dice.
    Sides,
    Faces,
    Weights,
    Count,
    Combine,
    // In a jump.
    From,
    To,
    Head,
    Tail,
    Top,
    Bottom,
    Kind,
    Label,
    ToLabel,
    Chance,
    // In a player.
    Colour,
    /// Also in a special square.
    At,
    // In a special square.
    Miss,
    Again,
}

use Key::*;

/// The table that a key is in, which decides what it can mean.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    Board,
    Rules,
    Dice,
    Jump,
    Player,
    Special,
}

impl Scope {
    pub fn keys(self) -> &'static [Key] {
        match self {
            Self::Board => BOARD,
            Self::Rules => RULES,
            Self::Dice => DICE,
            Self::Jump => JUMP,
            Self::Player => PLAYER,
            Self::Special => SPECIAL,
        }
    }

    /// The names of its keys that sim's own files have.
    pub fn native_names(self) -> impl Iterator<Item = &'static str> {
        let is_foreign = |key: &&Key| {
            matches!(
                key,
                Rows | Jumps
                    | SnakeCount
                    | LadderCount
                    | PlayerCount
                    | Wrapper
                    | Head
                    | Tail
                    | Top
                    | Bottom
                    | Kind
            )
        };
        self.keys()
            .iter()
            .filter(move |key| !is_foreign(key))
            .map(|key| key.name())
    }
}

pub const BOARD: &[Key] = &[
    Name,
    Size,
    Columns,
    Snakes,
    Ladders,
    Special,
    Players,
    SecondsPerTurn,
    Dice,
    Rules,
    Rows,
    Jumps,
    SnakeCount,
    LadderCount,
    PlayerCount,
    Wrapper,
];
pub const RULES: &[Key] = &{
    let mut keys = [Rule(0); game::RULES.len()];
    let mut index = 0;
    while index < keys.len() {
        keys[index] = Rule(index);
        index += 1;
    }
    keys
};
pub const DICE: &[Key] = &[Sides, Faces, Weights, Count, Combine];
pub const JUMP: &[Key] = &[
    From, To, Label, ToLabel, Chance, Head, Tail, Top, Bottom, Kind,
];
pub const PLAYER: &[Key] = &[Name, Colour, At];
pub const SPECIAL: &[Key] = &[At, Miss, Again, Label];

/// Endings that add nothing to a name: `startSquare`, `snake_positions`.
const FILLERS: &[&str] = &[
    "positions",
    "position",
    "pos",
    "squares",
    "square",
    "cell",
    "tile",
    "point",
    "field",
    "space",
    "list",
    "map",
    "dict",
    "at",
];

impl Key {
    /// The name in a board file, then the others, in lower case and without punctuation.
    fn names(self) -> &'static [&'static str] {
        match self {
            Name => &["name", "title", "boardname", "playername"],
            Size => &[
                "size",
                "boardsize",
                "gridsize",
                "squares",
                "cells",
                "tiles",
                "dimension",
                "dimensions",
                "totalsquares",
                "totalcells",
                "numsquares",
                "numcells",
                "numberofsquares",
                "numberofcells",
                "lastsquare",
                "winning",
                "goal",
            ],
            Rows => &["rows", "height", "numrows"],
            Columns => &["columns", "cols", "width", "numcols", "numcolumns"],
            Snakes => &[
                "snakes", "snake", "chutes", "chute", "slides", "slide", "serpents", "serpent", "s",
            ],
            Ladders => &["ladders", "ladder", "l"],
            Jumps => &[
                "jumps",
                "jump",
                "snakesandladders",
                "snakesladders",
                "laddersandsnakes",
                "chutesandladders",
                "chutesladders",
                "portals",
                "teleports",
                "transitions",
                "connections",
                "links",
                "moves",
                "entities",
            ],
            SnakeCount => &[
                "snake_count",
                "numsnakes",
                "numberofsnakes",
                "noofsnakes",
                "snakescount",
            ],
            LadderCount => &[
                "ladder_count",
                "numladders",
                "numberofladders",
                "noofladders",
                "ladderscount",
            ],
            Players => &["players", "player", "playernames"],
            SecondsPerTurn => &["seconds_per_turn", "secondsperroll"],
            PlayerCount => &[
                "player_count",
                "numplayers",
                "numberofplayers",
                "noofplayers",
                "playerscount",
            ],
            Dice => &["dice", "die", "dices"],
            Rules => &["rules", "houserules"],
            Wrapper => &[
                "board",
                "gameboard",
                "game",
                "config",
                "configuration",
                "settings",
                "layout",
                "grid",
                "data",
            ],
            Rule(index) => game::RULES[index].names,
            Sides => &["sides"],
            Faces => &["faces"],
            Weights => &["weights"],
            Count => &["count"],
            Combine => &["combine"],
            From => &[
                "from", "start", "starts", "starting", "begin", "source", "sources", "src",
                "origin", "entry",
            ],
            To => &[
                "to",
                "end",
                "ends",
                "ending",
                "finish",
                "destination",
                "destinations",
                "dest",
                "dst",
                "target",
                "exit",
                "goto",
            ],
            Head => &["head", "heads", "mouth"],
            Tail => &["tail", "tails"],
            Top => &["top", "tops", "high", "upper"],
            Bottom => &["bottom", "bottoms", "foot", "base", "low", "lower"],
            Kind => &["kind", "type", "snakeorladder", "snakeladder"],
            Label => &["label", "fromlabel"],
            ToLabel => &["to_label"],
            Chance => &["chance"],
            Colour => &["colour", "color"],
            Special => &["special", "specials"],
            At => &["at"],
            Miss => &["miss"],
            Again => &["again"],
        }
    }

    pub fn name(self) -> &'static str {
        self.names()[0]
    }

    /// What a word means among these keys, in any letter case and with any punctuation.
    pub fn find(word: &str, among: &[Self]) -> Option<Self> {
        static BY_NAME: LazyLock<HashMap<String, Vec<Key>>> = LazyLock::new(|| {
            let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
            for &key in [BOARD, RULES, DICE, JUMP, PLAYER, SPECIAL].concat().iter() {
                for name in key.names() {
                    by_name.entry(bare(name)).or_default().push(key);
                }
            }
            by_name
        });
        let word = bare(word);
        let exactly = |word: &str| {
            BY_NAME
                .get(word)
                .and_then(|keys| among.iter().copied().find(|key| keys.contains(key)))
        };
        exactly(&word).or_else(|| {
            FILLERS
                .iter()
                .find_map(|filler| exactly(word.strip_suffix(filler)?))
        })
    }

    pub fn kind(self) -> Option<JumpKind> {
        match self {
            Snakes => Some(JumpKind::Snake),
            Ladders => Some(JumpKind::Ladder),
            _ => None,
        }
    }

    /// Whether it names one of a jump's two squares.
    pub fn is_square(self) -> bool {
        matches!(self, From | To | Head | Tail | Top | Bottom)
    }
}

pub fn kind_of(word: &str) -> Option<JumpKind> {
    // A chute. As a key, a lone c is too likely to be something else.
    if word.trim().eq_ignore_ascii_case("c") {
        Some(JumpKind::Snake)
    } else {
        Key::find(word, &[Snakes, Ladders])?.kind()
    }
}

/// A jump's field, and the kind of jump if the name says that too, as `snakeHead` does.
pub fn jump_field(word: &str) -> Option<(Key, Option<JumpKind>)> {
    if let Some(key) = Key::find(word, JUMP) {
        return Some((key, None));
    }
    let word = bare(word);
    [Snakes, Ladders].into_iter().find_map(|kind| {
        let mut rests = kind
            .names()
            .iter()
            .filter(|name| name.len() > 1)
            .filter_map(|name| word.strip_prefix(name));
        rests.find_map(|rest| Some((Key::find(rest, JUMP)?, kind.kind())))
    })
}

pub fn names_a_square(word: &str) -> bool {
    jump_field(word).is_some_and(|(key, _)| key.is_square())
}
