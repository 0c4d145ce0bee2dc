//! Plays a game that a class follows on a screen. The page sends the seed and all that the players
//! have done so far, and the game is played again from its start.

use crate::commentary;
use crate::edits::sides_of;
use crate::effects::{Effect, penalty_of, right_first};
use crate::requests::{Seed, Subject, draft_of};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use snakesim::report::{BoardMap, Question};
use snakesim::{Board, Fork, JumpKind, Move, Overshoot, Play, Result};
use std::iter::Peekable;

#[derive(Deserialize)]
pub struct Request {
    #[serde(flatten)]
    subject: Subject,
    #[serde(flatten)]
    seed: Seed,
    actions: Vec<Action>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Action {
    Roll,
    Right,
    Wrong,
    /// The question is answered correctly as often as the board expects.
    Luck,
    /// The rest of the game is left to luck.
    Finish,
}

/// A question as it is put to a player.
#[derive(Serialize)]
pub struct Asked {
    square: u32,
    text: Option<String>,
    pub answer: Option<String>,
    if_right: String,
    if_wrong: String,
    /// Whether it is a right answer that passes the fork's chance.
    #[serde(skip)]
    right_passes: bool,
}

/// A move, as far as it has got.
struct Turn {
    made: Move,
    /// Where the tokens were before it.
    squares: Vec<u32>,
    /// Its questions so far, with whether each was answered correctly.
    answered: Vec<(Asked, bool)>,
    /// The question that it waits on. The rest of `made` is then only what luck would have done.
    waiting: Option<Asked>,
}

pub fn replay(request: &Request) -> Result<Value> {
    let game = draft_of(&request.subject.toml)?.game_to_show()?;
    let board = game.board();
    let mut play = Play::seeded(&game, request.seed.or_drawn()?);
    let mut actions = request.actions.iter().copied().peekable();
    let mut latest = None;
    let mut turns_to_win = None;
    while let Some(action) = actions.next() {
        const MOST_MOVES: usize = 100_000;
        let moves = if action == Action::Finish {
            MOST_MOVES
        } else {
            1
        };
        for _ in 0..moves {
            let Some(turn) = next_turn(&mut play, &mut actions, action) else {
                break;
            };
            if turn.waiting.is_none() && turn.made.to == board.goal() {
                turns_to_win.get_or_insert(turn.made.turn);
            }
            latest = Some(turn);
        }
    }

    let mut scene = json!({
        "map": BoardMap::new(&game),
        "names": Vec::from_iter(board.players.iter().map(|player| &player.name)),
        "dice": sides_of(&board.dice).len(),
        "squares": play.squares(),
        "steps": [],
        "words": [],
    });
    if let Some(turn) = &latest {
        scene["mover"] = json!(turn.made.seat - 1);
        scene["roll"] = json!(turn.made.roll);
        scene["steps"] = json!(latest_steps(turn, board));
        if let Some(asked) = &turn.waiting {
            let mut squares = turn.squares.clone();
            squares[turn.made.seat - 1] = asked.square;
            scene["squares"] = json!(squares);
            scene["words"] = json!([commentary::roll(&turn.made, board)]);
            scene["question"] = json!(asked);
            return Ok(scene);
        }
        scene["words"] = json!(commentary::tell(&turn.made, &turn.answered, &play));
    }
    scene["next"] = json!(play.to_move().map(|seat| seat - 1));
    scene["is_to_roll"] = json!(play.is_to_roll());
    scene["closing"] = json!(commentary::closing(&play));
    scene["turns_to_win"] = json!(turns_to_win);
    Ok(scene)
}

/// Makes a move, with the answers that come next among the actions.
fn next_turn(
    play: &mut Play,
    actions: &mut Peekable<impl Iterator<Item = Action>>,
    begun_by: Action,
) -> Option<Turn> {
    let board = play.game().board();
    let squares = play.squares();
    let mut answered = Vec::new();
    let mut waiting = None;
    let made = play.next_deciding(|fork| {
        let Some(asked) = question_at(fork, board) else {
            return fork.passes;
        };
        let is_the_end = begun_by == Action::Roll && actions.peek().is_none();
        let is_right = match actions.next_if(|it| !matches!(it, Action::Roll | Action::Finish)) {
            Some(Action::Right) => true,
            Some(Action::Wrong) => false,
            None if is_the_end => {
                waiting.get_or_insert(asked);
                return fork.passes;
            }
            _ => fork.passes == asked.right_passes,
        };
        let passes = is_right == asked.right_passes;
        answered.push((asked, is_right));
        passes
    })?;
    Some(Turn {
        made,
        squares,
        answered,
        waiting,
    })
}

/// At the table, every chance is a question.
fn question_at(fork: Fork, board: &Board) -> Option<Asked> {
    let square = fork.square;
    if !fork.is_jump {
        let special = board.special.iter().find(|it| it.at == square)?;
        let is_penalty = Question::on(special).is_some_and(|question| question.is_penalty);
        let special = right_first(special.clone());
        return Some(Asked {
            square,
            if_right: Effect::of(special.consequence()).words(),
            if_wrong: Effect::of(special.otherwise).words(),
            text: special.label,
            answer: special.answer,
            right_passes: !is_penalty,
        });
    }
    let mut jumps = board.snakes.iter().chain(&board.ladders);
    let jump = jumps.find(|jump| jump.from == square)?;
    let is_ladder = jump.kind() == JumpKind::Ladder;
    let (if_right, if_wrong) = if is_ladder {
        let penalty = penalty_of(jump, board).map(|foot| foot.consequence());
        let if_wrong = Effect::of(penalty.unwrap_or_default()).words();
        (format!("climb to {}", jump.to), if_wrong)
    } else {
        (Effect::Stay.words(), format!("slide to {}", jump.to))
    };
    Some(Asked {
        square,
        text: jump.label.clone(),
        answer: jump.answer.clone(),
        if_right,
        if_wrong,
        right_passes: is_ladder,
    })
}

/// The squares that the token passes through because of the latest action.
fn latest_steps(turn: &Turn, board: &Board) -> Vec<u32> {
    let made = &turn.made;
    let mut steps = walk(made, board);
    let landed = steps.len().saturating_sub(1);
    steps.extend(made.jumps.iter().map(|&(_, end)| end));
    steps.push(made.to);
    steps.dedup();
    let place_of = |asked: &Asked| {
        let after_landing = steps[landed..].iter().position(|&it| it == asked.square);
        Some(landed + after_landing?)
    };
    let first = turn.answered.last().and_then(|(asked, _)| place_of(asked));
    let last = turn.waiting.as_ref().and_then(place_of);
    let end = last.map_or(steps.len(), |last| last + 1);
    steps[first.map_or(0, |first| first + 1).min(end)..end].to_vec()
}

/// The squares that the roll itself counts out.
fn walk(made: &Move, board: &Board) -> Vec<u32> {
    const LONGEST_WALK: u32 = 24;
    let Some(landed) = commentary::landing(made) else {
        return Vec::new();
    };
    let roll = made.roll.unwrap_or(0);
    let reach = made.from + roll;
    if roll <= LONGEST_WALK && reach == landed {
        return (made.from + 1..=landed).collect();
    }
    if roll <= LONGEST_WALK && reach > board.size && board.rules.overshoot == Overshoot::Bounce {
        let back = (landed..board.size).rev();
        return (made.from + 1..=board.size).chain(back).collect();
    }
    vec![landed]
}
