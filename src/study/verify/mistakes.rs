//! Lists the mistakes that are common in programs that play the game.

use crate::error::Result;
use crate::game::{Again, Board, Combine, Dice, Game, Jump, JumpKind, Overshoot, Player};
use crate::named::Named;
use crate::text::join;

/// A table seldom has more players.
const MOST_PLAYERS: usize = 6;

/// One way in which a program can differ from the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mistake {
    Overshoot(Overshoot),
    Start(u32),
    Chain(bool),
    Sides(u32),
    /// The die gives from 0 to this.
    FromZero(u32),
    /// This value earns another roll.
    AgainOn(u32),
    NeverAgain,
    /// This is added to the count of turns.
    Miscount(i64),
    /// Everyone's turns are counted.
    Length,
    Players(usize),
    /// Games of more turns than this are left out.
    CutOff(u64),
    /// Games of more turns than this are counted as taking this many.
    StoppedAt(u64),
    NoCap,
    /// The last square wins, and not the goal.
    NoGoal,
    NoSwap,
    NoBlock,
    /// The higher die is taken, and not the better one.
    HigherDie,
    NoJumps(JumpKind),
    RemoveJump(u32),
    MoveJump {
        from: u32,
        to: u32,
    },
}

/// As `--vary` writes it, where it is a setting.
impl std::fmt::Display for Mistake {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::Overshoot(rule) => write!(f, "overshoot={rule}"),
            Self::Start(square) => write!(f, "start={square}"),
            Self::Chain(chain) => write!(f, "chain={chain}"),
            Self::Sides(sides) => write!(f, "sides={sides}"),
            Self::FromZero(highest) => write!(f, "dice={}", join(0..=highest, "+")),
            Self::AgainOn(value) => write!(f, "again_on={value}"),
            Self::NeverAgain => write!(f, "again_on=none"),
            Self::Miscount(by) => write!(f, "turns{by:+}"),
            Self::Length => write!(f, "length"),
            Self::Players(players) => write!(f, "players={players}"),
            Self::CutOff(most) | Self::StoppedAt(most) => write!(f, "max_turns={most}"),
            Self::NoCap => write!(f, "max_turns=none"),
            Self::NoGoal => write!(f, "goal=none"),
            Self::NoSwap => write!(f, "swap=false"),
            Self::NoBlock => write!(f, "block=false"),
            Self::HigherDie => write!(f, "combine=max"),
            Self::NoJumps(kind) => write!(f, "no_{kind}s"),
            Self::RemoveJump(from) => write!(f, "remove_jump={from}"),
            Self::MoveJump { from, to } => write!(f, "jump={from}:{to}"),
        }
    }
}

impl Mistake {
    /// The board that a program with this mistake plays.
    pub(super) fn game(self, game: &Game) -> Result<Game> {
        let mut board = game.board().clone();
        let with_faces = |dice: &Dice, faces| Dice {
            count: dice.count,
            combine: dice.combine,
            ..Dice::fair(faces)
        };
        match self {
            Self::Overshoot(rule) => board.rules.overshoot = rule,
            Self::Start(square) => board.rules.start = square,
            Self::Chain(chain) => board.rules.chain = chain,
            Self::Sides(sides) => board.dice = with_faces(&board.dice, 1..=sides),
            Self::FromZero(highest) => board.dice = with_faces(&board.dice, 0..=highest),
            Self::AgainOn(value) => board.rules.again_on = vec![Again::Value(value)],
            Self::NeverAgain => board.rules.again_on.clear(),
            Self::Players(players) => {
                let added = Player::numbered(players).into_iter();
                board.players.truncate(players);
                board.players.extend(added.skip(game.seats()));
            }
            Self::NoCap => board.rules.max_turns = None,
            Self::NoGoal => board.rules.goal = None,
            Self::NoSwap => board.rules.swap = false,
            Self::NoBlock => board.rules.block = false,
            Self::HigherDie => board.dice.combine = Combine::Max,
            Self::NoJumps(JumpKind::Snake) => board.snakes.clear(),
            Self::NoJumps(JumpKind::Ladder) => board.ladders.clear(),
            Self::RemoveJump(from) => board.remove_jump(from),
            Self::MoveJump { from, to } => {
                let given = game.jump_from(from).cloned().unwrap_or(Jump::new(from, to));
                board.remove_jump(from);
                board.add_jump(Jump {
                    to,
                    optional: given.optional && to > from,
                    ..given
                });
            }
            Self::Miscount(_) | Self::Length | Self::CutOff(_) | Self::StoppedAt(_) => {}
        }
        Game::new(board)
    }

    pub(super) fn is_a_moved_jump(self) -> bool {
        matches!(self, Self::MoveJump { .. })
    }
}

/// The mistakes in counting, which leave the game as it is.
pub fn miscounts(board: &Board) -> Vec<Mistake> {
    let mut mistakes = vec![Mistake::Miscount(1), Mistake::Miscount(-1)];
    if board.players.len() > 1 {
        mistakes.push(Mistake::Length);
    }
    mistakes
}

/// The mistakes that change the game, commonest first, but for a jump that ends elsewhere.
pub fn other_games(board: &Board) -> Vec<Mistake> {
    let rules = &board.rules;
    let mut mistakes = Vec::new();
    for &rule in Overshoot::ALL {
        if rule != rules.overshoot {
            mistakes.push(Mistake::Overshoot(rule));
        }
    }
    mistakes.push(Mistake::Start(u32::from(rules.start != 1)));
    mistakes.push(Mistake::Chain(!rules.chain));
    for (is_possible, mistake) in [
        (rules.max_turns.is_some(), Mistake::NoCap),
        (rules.goal.is_some(), Mistake::NoGoal),
        (rules.swap, Mistake::NoSwap),
        (rules.block, Mistake::NoBlock),
        (board.dice.are_chosen(), Mistake::HigherDie),
    ] {
        if is_possible {
            mistakes.push(mistake);
        }
    }
    if let (Some(sides), []) = (board.dice.sides(), &board.dice.other_sides[..]) {
        let sides = sides as u32;
        mistakes.extend([Mistake::Sides(sides - 1), Mistake::Sides(sides + 1)]);
        // That setting replaces all the dice, so it is only for one.
        if board.dice.count == 1 {
            mistakes.extend([Mistake::FromZero(sides - 1), Mistake::FromZero(sides)]);
        }
    }
    mistakes.push(if rules.again_on.is_empty() {
        Mistake::AgainOn(6)
    } else {
        Mistake::NeverAgain
    });
    for (kind, jumps) in [
        (JumpKind::Snake, &board.snakes),
        (JumpKind::Ladder, &board.ladders),
    ] {
        if !jumps.is_empty() {
            mistakes.push(Mistake::NoJumps(kind));
        }
    }
    let removed = board.jumps().map(|jump| Mistake::RemoveJump(jump.from));
    let players = (1..=MOST_PLAYERS).filter(|&players| players != board.players.len());
    let players = players.map(Mistake::Players);
    // Where tokens meet, one more player can take all the work that there is time for.
    if rules.meetings().next().is_some() {
        mistakes.extend(removed.chain(players));
    } else {
        mistakes.extend(players.chain(removed));
    }
    mistakes
}

pub fn moved_jumps(board: &Board) -> impl Iterator<Item = Mistake> {
    board.jumps().flat_map(|jump| {
        let ends = (0..=board.size).filter(|&to| to != jump.from && to != jump.to);
        ends.map(|to| Mistake::MoveJump {
            from: jump.from,
            to,
        })
    })
}
