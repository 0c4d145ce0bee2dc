//! The games that are timed.

use snakesim::{Again, Board, Finish, Game, Jump, Overshoot, Player, ThreeInARow};

pub fn classic() -> Board {
    snakesim::read_board("classic").expect("it is built in").board
}

pub struct Case {
    pub name: &'static str,
    pub game: Game,
    /// The least ratio to the plain loop, per roll, with AVX-512. Any game on any kernel should reach a half.
    pub floor: f64,
}

/// Variations on the classic board.
pub fn cases() -> Vec<Case> {
    let case = |name, floor, seats, change: fn(&mut Board)| {
        let mut board = classic();
        board.players = Player::numbered(seats);
        change(&mut board);
        Case { name, game: Game::new(board).expect("it is playable"), floor }
    };
    let six_again: fn(&mut Board) = |board| board.rules.again_on = vec![Again::Value(6)];
    vec![
        case("classic", 25.0, 1, |_| {}),
        case("bounce", 12.0, 1, |board| board.rules.overshoot = Overshoot::Bounce),
        case("win", 12.0, 1, |board| board.rules.overshoot = Overshoot::Win),
        case("two dice", 12.0, 1, |board| board.dice.count = 2),
        case("enter on 6", 12.0, 1, |board| board.rules.enter_on = vec![6]),
        case("again on 6", 12.0, 1, six_again),
        case("30 turns at most", 12.0, 1, |board| board.rules.max_turns = Some(30)),
        case("2 players", 15.0, 2, |_| {}),
        case("4 players", 15.0, 4, |_| {}),
        case("6 players", 15.0, 6, |_| {}),
        case("6 players, again on 6", 15.0, 6, six_again),
        case("3 players with traps", 9.0, 3, |board| board.dice.count = 2),
        case("wide weights", 9.0, 1, |board| board.dice.weights = vec![1001, 997, 1003, 1009, 991, 983]),
        case("20 players", 0.5, 20, |_| {}),
        case("4 players, bump", 0.5, 4, |board| board.rules.bump = true),
        case("4 players, bump, again", 0.5, 4, |board| {
            (board.rules.bump, board.rules.again_on) = (true, vec![Again::Value(6)])
        }),
        case("4 players, finish last", 0.5, 4, |board| board.rules.finish = Finish::Last),
        case("three sixes cancel", 0.5, 1, |board| {
            (board.rules.again_on, board.rules.three_in_a_row) = (vec![Again::Value(6)], ThreeInARow::Cancel);
        }),
        case("1,000 players", 0.5, 1000, |_| {}),
        case("400 squares", 0.5, 1, |board| stack(board, 4)),
        case("10,000 squares", 0.5, 1, |board| stack(board, 100)),
        case("400 squares, 4 bumping", 0.5, 4, |board| {
            stack(board, 4);
            (board.rules.bump, board.rules.again_on) = (true, vec![Again::Value(6)]);
        }),
        case("20 dice", 0.5, 1, |board| {
            stack(board, 20);
            (board.dice.count, board.rules.overshoot) = (20, Overshoot::Win);
        }),
    ]
}

/// Copies of the board, one above another, so that a large board is as thick with jumps as a small one.
fn stack(board: &mut Board, copies: u32) {
    let size = board.size;
    for jumps in [&mut board.snakes, &mut board.ladders] {
        let copy = |below: u32| jumps.iter().map(move |jump| Jump::new(below + jump.from, below + jump.to));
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
        if jump.to < jump.from { board.snakes.push(jump) } else { board.ladders.push(jump) }
    }
    Game::new(board).expect("it is playable")
}
