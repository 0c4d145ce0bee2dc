//! What the library offers to a page of one's own.

use crate::sandbox::PROJECT;
use snakesim::report::own_games;
use snakesim::{
    Form, Game, Monitor, Play, Player, Simulation, Study, front_end, parse_board, read_board,
    settings,
};

fn built_in(name: &str, players: usize) -> Game {
    let mut board = read_board(name).unwrap().board;
    board.players = Player::numbered(players);
    board.seconds_per_turn = Some(std::time::Duration::from_secs(10));
    Game::new(board).unwrap()
}

#[test]
fn each_rule_has_the_words_of_the_manual() {
    let manual = std::fs::read_to_string(format!("{PROJECT}/docs/rules.md")).unwrap();
    for rule in settings().into_iter().filter(|setting| setting.is_rule) {
        let mut said = &[rule.label][..];
        if let Form::Choice(words) = &rule.form {
            assert_eq!(words.len(), rule.sayings.len(), "{}", rule.key);
            // The first is the default, which goes without saying.
            said = &rule.sayings[1..];
        }
        for words in said {
            assert!(manual.contains(&format!("| \"{words}")), "{words}");
        }
    }
}

#[test]
fn the_times_of_games_have_the_exact_mean() {
    // The first is solved, and the second has questions, so its games are timed.
    for (name, tolerance) in [("classic", 1e-6), ("quiz", 0.05)] {
        let game = built_in(name, 4);
        let monitor = Monitor::new();
        let mut figures = front_end::solve_quickly(&game, &monitor).unwrap();
        let times = front_end::time(&game, &mut figures, 20_000, &monitor).unwrap();
        let mean: f64 = times.iter().map(|(minutes, share)| minutes * share).sum();
        let minutes = figures.minutes.unwrap();
        assert!((mean - minutes.mean.unwrap()).abs() < tolerance, "{name}");
        assert!(!minutes.is_mean_simulated && minutes.p90 > minutes.mean);
    }
}

#[test]
fn a_ladder_and_the_square_at_its_foot_are_decided_in_turn() {
    let board = "size = 20
        ladders = [{ from = 4, to = 16, chance = 0.5 }]
        special = [{ at = 4, chance = 0.5, move = 1, otherwise = { move = -1 } }]";
    let game = Game::new(parse_board(board).unwrap().board).unwrap();
    for roll in ["4", "4x"] {
        for (decisions, end) in [(&[true][..], 16), (&[false, true], 5), (&[false, false], 3)] {
            let mut left = decisions.iter();
            let mut play = Play::with_rolls(&game, roll).unwrap();
            let made = play.next_deciding(|_| *left.next().unwrap()).unwrap();
            assert_eq!((made.to, left.len()), (end, 0));
        }
    }
}

#[test]
fn a_game_that_is_left_to_luck_is_the_game_of_its_seed() {
    let game = built_in("quiz", 4);
    for seed in 0..20 {
        let mut play = Play::seeded(&game, seed);
        let decided = std::iter::from_fn(|| play.next_deciding(|fork| fork.passes));
        assert!(decided.eq(Play::seeded(&game, seed)));
    }
}

#[test]
fn the_snake_that_costs_most_is_not_the_one_that_bites_most() {
    let impact = Study::new().impact(&built_in("classic", 1)).unwrap();
    assert_eq!(impact.costliest_snake().unwrap().jump.from, 87);
    assert_ne!(impact.figures.worst_snake().unwrap().from, 87);
}

#[test]
fn a_few_games_are_held_against_a_sample() {
    let game = built_in("classic", 1);
    let sample = Simulation::new(&game).games(10_000).seed(1).run().unwrap();
    for (turns, finding) in [(45, "Luck alone"), (70, "That is unusual")] {
        let view = own_games::view_beside_sample(&[(turns, 9)].into(), &sample);
        assert!(view.answer[1].starts_with(finding), "{:?}", view.answer);
    }
}
