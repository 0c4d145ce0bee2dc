//! Boards for tests: written out, or generated from a seed.

use super::{
    Again, Board, Chance, Combine, Consequence, Dice, Finish, Game, Jump, Overshoot, Player, Shift,
    Special, ThreeInARow,
};
use crate::named::Named;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

pub fn game(toml: &str) -> Game {
    Game::new(crate::parse_board(toml).unwrap().board).unwrap()
}

/// The classic board, with more lines of TOML.
pub fn classic(more: &str) -> Game {
    game(&format!(
        "{}\n{more}",
        include_str!("../../configs/board.toml")
    ))
}

/// Playable games with every rule in every combination, whose lone token takes no more than a few
/// hundred turns.
pub fn generated(largest: u32, most_seats: usize) -> impl Iterator<Item = Game> {
    let boards = (0..).map(move |seed| {
        board(
            &mut Xoshiro256PlusPlus::seed_from_u64(seed),
            largest,
            most_seats,
        )
    });
    let games = boards.filter_map(|board| Game::new(board).ok());
    games.filter(|game| {
        crate::exact::turns_per_game_above(game, 300.0, crate::Monitor::none()).is_none()
    })
}

fn board(random: &mut Xoshiro256PlusPlus, largest: u32, most_seats: usize) -> Board {
    let size = random.random_range(6..=largest);
    let seats = if random.random_bool(0.35) {
        1
    } else {
        random.random_range(1..=most_seats)
    };
    let mut board = Board {
        size,
        players: Player::numbered(seats),
        ..Board::default()
    };
    for _ in 0..random.random_range(0..=size / 3) {
        let jump = Jump::new(random.random_range(1..size), random.random_range(0..=size));
        if jump.from != jump.to && board.jumps().all(|other| other.from != jump.from) {
            board.add_jump(jump);
        }
    }
    board.dice = match random.random_range(0..6) {
        0 => Dice::fair((0..3).map(|_| random.random_range(1..=7))),
        1 => Dice::fair(1..=random.random_range(2..=40)),
        2 => Dice {
            weights: (0..6).map(|_| random.random_range(0..1000)).collect(),
            ..Dice::default()
        },
        _ => Dice::fair(1..=random.random_range(2..=6)),
    };
    if random.random_bool(0.3) {
        board.dice.count = random.random_range(2..=3);
        board.dice.combine = *Combine::ALL.choose(random).unwrap();
    }
    let rules = &mut board.rules;
    let face = *board.dice.faces.choose(random).unwrap();
    rules.start = if random.random_bool(0.3) {
        random.random_range(0..size / 2)
    } else {
        0
    };
    rules.overshoot = *Overshoot::ALL.choose(random).unwrap();
    rules.chain = random.random();
    rules.enter_on.extend(
        random
            .random_bool(0.2)
            .then_some([face, face + 1])
            .into_iter()
            .flatten(),
    );
    rules.again_on.extend(
        [Again::Value(face), Again::Doubles, Again::Ladder]
            .into_iter()
            .filter(|_| random.random_bool(0.25)),
    );
    rules.three_in_a_row = *ThreeInARow::ALL.choose(random).unwrap();
    // Many tokens bumping on a small board can take next to for ever.
    rules.bump = seats <= 4 && random.random_bool(0.3);
    rules.finish = if random.random_bool(0.2) {
        Finish::Last
    } else {
        Finish::First
    };
    rules.max_turns = (rules.bump || random.random_bool(0.25))
        .then(|| *[1, 5, 12, 40, 300].choose(random).unwrap());
    if random.random_bool(0.4) {
        add_later_rules(&mut board, random);
    }
    if random.random_bool(0.35) {
        add_general_rules(&mut board, random);
    }
    board
}

/// Head starts, special squares, chances and unusual dice.
fn add_later_rules(board: &mut Board, random: &mut Xoshiro256PlusPlus) {
    let size = board.size;
    if random.random_bool(0.4) {
        for player in &mut board.players {
            player.at = random
                .random_bool(0.7)
                .then(|| random.random_range(0..size));
        }
    }
    let most_missed = *[0, 0, 1, 3].choose(random).unwrap();
    for at in (1..size).filter(|_| most_missed > 0 || size.is_multiple_of(3)) {
        let miss = random.random_range(0..=most_missed);
        if random.random_bool(0.2) {
            board.special.push(Special {
                miss,
                again: miss == 0,
                ..Special::new(at)
            });
        }
    }
    if random.random_bool(0.3) {
        for jump in board.snakes.iter_mut().chain(&mut board.ladders) {
            jump.chance = Chance::new(
                random.random_range(1..=3),
                *[3, 4, 7].choose(random).unwrap(),
            );
        }
    }
    if random.random_bool(0.3) {
        board.rules.enter_on = vec![1, 2, random.random_range(3..7)];
        board.rules.enter_at = Some(random.random_range(board.rules.start + 1..size));
    }
    match random.random_range(0..6) {
        0 => {
            board.dice = Dice {
                combine: board.dice.combine,
                ..Dice::unlike([4, random.random_range(1..4)])
            }
        }
        1 => board.dice.faces[0] = 0,
        _ => {}
    }
}

/// The rules that only the general engine plays: questions, swaps, blocks, a goal, and choices.
fn add_general_rules(board: &mut Board, random: &mut Xoshiro256PlusPlus) {
    let size = board.size;
    let rules = &mut board.rules;
    if board.players.len() <= 4 && random.random_bool(0.6) {
        rules.bump = false;
        rules.swap = random.random();
        rules.block = !rules.swap;
        rules.max_turns = rules.max_turns.or(Some(40));
    }
    if random.random_bool(0.25) {
        rules.goal = Some(random.random_range(size * 3 / 4..size));
    }
    if random.random_bool(0.3) {
        rules.three_in_a_row = ThreeInARow::Allow;
        rules.chain = false;
        for ladder in &mut board.ladders {
            ladder.optional = ladder.chance == Chance::CERTAIN;
        }
        if random.random() {
            board.dice = Dice::unlike([random.random_range(2..=6), 3]);
            board.dice.combine = Combine::Choose;
        }
    }
    if random.random() {
        return;
    }
    board.special.clear();
    for at in 1..size {
        if at == board.goal() || !random.random_bool(0.25) {
            continue;
        }
        let Consequence { miss, again, shift } = consequence(at, size, random);
        let mut special = Special {
            miss,
            again,
            shift,
            ..Special::new(at)
        };
        if random.random_bool(0.7) {
            special.chance = Some(Chance::new(random.random_range(1..5), 5));
            special.otherwise = consequence(at, size, random);
        }
        board.special.push(special);
    }
}

fn consequence(at: u32, size: u32, random: &mut Xoshiro256PlusPlus) -> Consequence {
    let mut consequence = Consequence::default();
    let to = random.random_range(at.saturating_sub(4)..=size.min(at + 4));
    match random.random_range(0..6) {
        0 => consequence.miss = 1,
        1 => consequence.again = true,
        2 => consequence.shift = Some(Shift::Back),
        _ if to != at => consequence.shift = Some(Shift::By(to as i32 - at as i32)),
        _ => {}
    }
    consequence
}
