//! The games that are timed.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use snakesim::{Again, Board, Chance, Finish, Game, Jump, Overshoot, Player, Special, ThreeInARow};

pub fn classic() -> Board {
    built_in("classic")
}

fn built_in(name: &str) -> Board {
    snakesim::read_board(name).expect("it is built in").board
}

pub struct Case {
    pub name: String,
    pub game: Game,
}

type Change = fn(&mut Board);

const AGAIN: Change = |board| board.rules.again_on = vec![Again::Value(6)];
const BUMP: Change = |board| board.rules.bump = true;
const LAST: Change = |board| board.rules.finish = Finish::Last;
const TWO_DICE: Change = |board| board.dice.count = 2;
const LARGE: Change = |board| stack(board, 4);

const BOUNCE: Change = |board| board.rules.overshoot = Overshoot::Bounce;
const WIN: Change = |board| board.rules.overshoot = Overshoot::Win;
const ENTER_ON_6: Change = |board| board.rules.enter_on = vec![6];
const ENTER_AT_1: Change = |board| board.rules.enter_at = Some(1);
const CAP: Change = |board| board.rules.max_turns = Some(30);
const CANCEL: Change = |board| board.rules.three_in_a_row = ThreeInARow::Cancel;
const WEIGHTS: Change = |board| board.dice.weights = vec![1001, 997, 1003, 1009, 991, 983];
const HEAD_START: Change = |board| board.players[3].at = Some(20);
const SIZE_144: Change = |board| board.size = 144;
const SIZE_255: Change = |board| {
    stack(board, 2);
    board.size = 255;
};
const THOUSAND: Change = |board| stack(board, 10);
const HUGE: Change = |board| stack(board, 100);
const TWENTY_DICE: Change = |board| {
    stack(board, 20);
    board.dice.count = 20;
};
const TWO_DICE_BOARD: Change = |board| *board = built_in("two-dice");
const CLASSROOM_BOARD: Change = |board| *board = built_in("classroom");
const BLANK: Change = |board| board.dice.faces[5] = 0;
/// Without a 1, square 99 is a trap.
const BLANK_FOR_1: Change = |board| board.dice.faces[0] = 0;
const HALF: Change = |board| {
    for ladder in &mut board.ladders {
        ladder.chance = Chance::new(1, 2);
    }
};
const SPECIAL: Change = |board| {
    board.special = [12, 30, 55, 77].map(Special::new).into();
    for special in board.special[..2].iter_mut() {
        special.miss = 1;
    }
    for special in board.special[2..].iter_mut() {
        special.again = true;
    }
};

/// The name, number of players and changes of each variation on the classic board.
const VARIATIONS: &[(&str, usize, &[Change])] = &[
    ("classic", 1, &[]),
    ("bounce", 1, &[BOUNCE]),
    ("win", 1, &[WIN]),
    ("two dice", 1, &[TWO_DICE]),
    ("enter on 6", 1, &[ENTER_ON_6]),
    ("again on 6", 1, &[AGAIN]),
    ("30 turns at most", 1, &[CAP]),
    ("2 players", 2, &[]),
    ("4 players", 4, &[]),
    ("6 players", 6, &[]),
    ("6 players, again on 6", 6, &[AGAIN]),
    ("3 players with traps", 3, &[TWO_DICE]),
    ("wide weights", 1, &[WEIGHTS]),
    ("20 players", 20, &[]),
    ("4 players, bump", 4, &[BUMP]),
    ("4 players, bump, again", 4, &[BUMP, AGAIN]),
    ("three sixes cancel", 1, &[AGAIN, CANCEL]),
    ("144 squares", 1, &[SIZE_144]),
    ("255 squares", 1, &[SIZE_255]),
    ("4, finish last", 4, &[LAST]),
    ("6, last, bump", 6, &[LAST, BUMP]),
    ("two-dice", 3, &[TWO_DICE_BOARD]),
    ("100 players", 100, &[]),
    ("1,000 players", 1000, &[]),
    ("head starts", 4, &[HEAD_START]),
    ("enter at 1", 1, &[ENTER_ON_6, ENTER_AT_1]),
    ("special squares", 1, &[SPECIAL]),
    ("half the ladders", 1, &[HALF]),
    ("blank face", 1, &[BLANK]),
    ("all three", 1, &[SPECIAL, HALF, BLANK]),
    ("2, all three", 2, &[SPECIAL, HALF, BLANK]),
    ("3, special", 3, &[SPECIAL]),
    ("4, half", 4, &[HALF]),
    ("6, all three", 6, &[SPECIAL, HALF, BLANK]),
    ("2, blank for 1", 2, &[SPECIAL, BLANK_FOR_1]),
    ("4, again, bump", 4, &[SPECIAL, HALF, AGAIN, BUMP]),
    ("6, again, bump", 6, &[SPECIAL, HALF, AGAIN, BUMP]),
    ("classroom", 4, &[CLASSROOM_BOARD]),
    ("4, every rule", 4, &[SPECIAL, HALF, AGAIN, BUMP, LAST]),
    ("30, special", 30, &[SPECIAL]),
    // These are on the general engine.
    ("400 squares", 1, &[LARGE]),
    ("1,000 squares", 1, &[THOUSAND]),
    ("10,000 squares", 1, &[HUGE]),
    ("20 dice", 1, &[TWENTY_DICE, WIN]),
    ("400 squares, again on 6", 1, &[LARGE, AGAIN]),
    ("400 squares, 4", 4, &[LARGE]),
    ("400 squares, 4, bump", 4, &[LARGE, BUMP]),
    ("400 squares, 4, bump, again", 4, &[LARGE, BUMP, AGAIN]),
    ("400 squares, 100", 100, &[LARGE]),
    ("400 squares, 4, last", 4, &[LARGE, LAST]),
    ("400 squares, 4, classroom", 4, &[LARGE, SPECIAL, HALF]),
];

pub fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for &(name, seats, changes) in VARIATIONS {
        let mut board = classic();
        board.players = Player::numbered(seats);
        for change in changes {
            change(&mut board);
        }
        let game = Game::new(board).expect("it is playable");
        cases.push(Case {
            name: name.into(),
            game,
        });
    }
    for seed in 1..=3 {
        cases.push(Case {
            name: format!("22 random jumps, {seed}"),
            game: random_board(seed),
        });
    }
    cases
}

/// 100 squares with 22 jumps, no two of which share a square.
fn random_board(seed: u64) -> Game {
    let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut squares: Vec<u32> = (1..100).collect();
    squares.shuffle(&mut random);
    let mut board = Board::default();
    for pair in squares.chunks(2).take(22) {
        let low = pair[0].min(pair[1]);
        let high = pair[0].max(pair[1]);
        if random.random() {
            board.snakes.push(Jump::new(high, low))
        } else {
            board.ladders.push(Jump::new(low, high))
        }
    }
    Game::new(board).expect("it is playable")
}

/// Copies of the board, one above another, so that a large board is as thick with jumps as a small
/// one.
fn stack(board: &mut Board, copies: u32) {
    let size = board.size;
    for jumps in [&mut board.snakes, &mut board.ladders] {
        let copy = |below: u32| {
            jumps
                .iter()
                .map(move |jump| Jump::new(below + jump.from, below + jump.to))
        };
        *jumps = (0..copies).flat_map(|index| copy(index * size)).collect();
    }
    board.size *= copies;
}

/// 10,000 squares, with 500 snakes and 500 ladders of any length.
pub fn huge() -> Game {
    let mut board = Board::default();
    board.size = 10_000;
    for index in 0..1000 {
        let jump = Jump::new(10 * index + 5, (index * 7919 + 13) % 999 * 10 + 1);
        if jump.to < jump.from {
            board.snakes.push(jump)
        } else {
            board.ladders.push(jump)
        }
    }
    Game::new(board).expect("it is playable")
}
