//! The games that are timed.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use snakesim::{
    Again, Board, Chance, Finish, Game, Jump, Kernel, Overshoot, Player, Special, Stream,
    ThreeInARow,
};

pub fn classic() -> Board {
    snakesim::read_board("classic")
        .expect("it is built in")
        .board
}

pub struct Case {
    pub name: String,
    pub game: Game,
    pub stream: Stream,
    pub floors: Floors,
}

/// The least ratio to the plain loop, per roll.
#[derive(Clone, Copy)]
pub enum Floors {
    /// With the scalar kernel, AVX2 and AVX-512.
    Lanes(f64, f64, f64),
    /// The table engine is the same on every processor.
    Table(f64),
}

impl Floors {
    /// `None` if the game is not timed with this kernel.
    pub fn of(self, kernel: Kernel) -> Option<f64> {
        match (self, kernel) {
            (Self::Lanes(_, avx2, _), Kernel::Avx2) => Some(avx2),
            (Self::Lanes(.., avx512), Kernel::Avx512) => Some(avx512),
            (Self::Lanes(scalar, ..), _) => Some(scalar),
            (Self::Table(floor), kernel) => (kernel == Kernel::Scalar).then_some(floor),
        }
    }
}

type Change = fn(&mut Board);

const AGAIN: Change = |board| board.rules.again_on = vec![Again::Value(6)];
const BUMP: Change = |board| board.rules.bump = true;
const LAST: Change = |board| board.rules.finish = Finish::Last;
const TWO_DICE: Change = |board| board.dice.count = 2;
const LARGE: Change = |board| stack(board, 4);

const HALF: Change = |board| {
    board
        .ladders
        .iter_mut()
        .for_each(|ladder| ladder.chance = Chance::new(1, 2))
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

/// Variations on the classic board.
pub fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    let mut add = |stream, floors, name: &str, seats, changes: &[Change]| {
        let mut board = classic();
        board.players = Player::numbered(seats);
        for change in changes.iter() {
            change(&mut board);
        }
        cases.push(Case {
            name: name.into(),
            game: Game::new(board).expect("it is playable"),
            stream,
            floors,
        });
    };
    use Floors::*;
    use Stream::*;

    let several = Lanes(0.9, 9.5, 20.0);
    let other = Lanes(0.9, 4.0, 9.0);
    add(One, Lanes(1.2, 14.0, 30.0), "classic", 1, &[]);
    add(
        One,
        Lanes(1.2, 12.0, 25.0),
        "bounce",
        1,
        &[|board| board.rules.overshoot = Overshoot::Bounce],
    );
    add(
        One,
        Lanes(1.2, 12.0, 25.0),
        "win",
        1,
        &[|board| board.rules.overshoot = Overshoot::Win],
    );
    add(One, other, "two dice", 1, &[TWO_DICE]);
    add(
        One,
        other,
        "enter on 6",
        1,
        &[|board| board.rules.enter_on = vec![6]],
    );
    add(One, several, "again on 6", 1, &[AGAIN]);
    add(
        One,
        other,
        "30 turns at most",
        1,
        &[|board| board.rules.max_turns = Some(30)],
    );
    add(One, several, "2 players", 2, &[]);
    add(One, several, "4 players", 4, &[]);
    add(One, several, "6 players", 6, &[]);
    add(One, several, "6 players, again on 6", 6, &[AGAIN]);
    add(One, other, "3 players with traps", 3, &[TWO_DICE]);
    add(
        One,
        other,
        "wide weights",
        1,
        &[|board| board.dice.weights = vec![1001, 997, 1003, 1009, 991, 983]],
    );
    // Every step moves the whole of a long queue.
    add(One, Lanes(0.9, 4.0, 6.5), "20 players", 20, &[]);
    add(One, other, "4 players, bump", 4, &[BUMP]);
    add(One, other, "4 players, bump, again", 4, &[BUMP, AGAIN]);
    add(
        One,
        other,
        "three sixes cancel",
        1,
        &[AGAIN, |board| {
            board.rules.three_in_a_row = ThreeInARow::Cancel
        }],
    );

    let wide = Lanes(0.9, 4.5, 12.0);
    let last = Lanes(0.5, 4.0, 9.0);
    add(
        Two,
        wide,
        "stream 2: 144 squares",
        1,
        &[|board| board.size = 144],
    );
    add(
        Two,
        wide,
        "stream 2: 255 squares",
        1,
        &[|board| stack(board, 2), |board| board.size = 255],
    );
    add(Two, last, "stream 2: 4, finish last", 4, &[LAST]);
    add(Two, last, "stream 2: 6, last, bump", 6, &[LAST, BUMP]);
    let two_dice: Change = |board| {
        *board = snakesim::read_board("two-dice")
            .expect("it is built in")
            .board
    };
    add(
        Two,
        Lanes(0.5, 3.0, 6.0),
        "stream 2: two-dice",
        3,
        &[two_dice],
    );
    add(Two, Lanes(0.5, 4.0, 8.0), "stream 2: 100 players", 100, &[]);
    add(
        Two,
        Lanes(0.5, 4.0, 8.0),
        "stream 2: 1,000 players",
        1000,
        &[],
    );

    let alone = Table(1.4);
    let together = Table(0.9);
    add(One, alone, "table: 400 squares", 1, &[LARGE]);
    add(
        One,
        alone,
        "table: 10,000 squares",
        1,
        &[|board| stack(board, 100)],
    );
    let twenty_dice: Change =
        |board| (board.dice.count, board.rules.overshoot) = (20, Overshoot::Win);
    add(
        One,
        alone,
        "table: 20 dice",
        1,
        &[|board| stack(board, 20), twenty_dice],
    );
    add(One, together, "table: 4, finish last", 4, &[LAST]);
    add(One, together, "table: 1,000 players", 1000, &[]);
    add(One, together, "table: 400 squares, 4", 4, &[LARGE]);
    add(
        One,
        together,
        "table: 400, 4 bumping",
        4,
        &[LARGE, BUMP, AGAIN],
    );

    add(
        Two,
        several,
        "head starts",
        4,
        &[|board| board.players[3].at = Some(20)],
    );
    add(
        Two,
        other,
        "enter at 1",
        1,
        &[|board| (board.rules.enter_on, board.rules.enter_at) = (vec![6], Some(1))],
    );
    add(Two, alone, "table: special squares", 1, &[SPECIAL]);
    add(Two, alone, "table: half the ladders", 1, &[HALF]);
    add(Two, together, "table: 4, special", 4, &[SPECIAL]);
    add(
        Two,
        together,
        "table: 4, special, half",
        4,
        &[SPECIAL, HALF],
    );

    for seed in 1..=3 {
        let name = format!("22 random jumps, {seed}");
        cases.push(Case {
            name,
            game: random_board(seed),
            stream: One,
            floors: Lanes(1.2, 12.0, 25.0),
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
