//! Each rule on a board small enough to work out by hand.

use super::examples::game;
use super::*;

/// Plays these throws, each a list of faces.
fn after<'g>(game: &'g Game, throws: &[&[u32]]) -> GameState<'g> {
    let mut state = GameState::new(game);
    for faces in throws {
        assert_eq!(state.ending, None, "the game ended early");
        state.play(
            game.table.offset(
                game.board
                    .rules
                    .judge(game.board.dice.throw(faces.iter().copied())),
            ),
        );
    }
    state
}

/// The squares, and the seat to play, after rolls of one die.
fn standing(toml: &str, rolls: &[u32]) -> (Vec<u32>, usize) {
    let game = game(toml);
    let state = after(&game, &Vec::from_iter(rolls.chunks(1)));
    (state.squares().collect(), state.turn.seat)
}

fn square(toml: &str, rolls: &[u32]) -> u32 {
    standing(toml, rolls).0[0]
}

#[test]
fn overshooting() {
    assert_eq!(square("size = 10", &[6, 6]), 6);
    assert_eq!(square("size = 10\nrules.overshoot = 'bounce'", &[6, 6]), 8);
    assert_eq!(square("size = 10\nrules.overshoot = 'win'", &[6, 6]), 10);
    assert_eq!(square("size = 2\nrules.overshoot = 'bounce'", &[6]), 0);
}

#[test]
fn jumps_chain_only_when_asked() {
    let board = "size = 20\nladders = [[2, 9]]\nsnakes = [[9, 4]]";
    assert_eq!(square(board, &[2]), 9);
    assert_eq!(square(&format!("{board}\nrules.chain = true"), &[2]), 4);
}

#[test]
fn only_a_landing_takes_a_jump() {
    let board = "size = 10\nladders = [[2, 9]]\nsnakes = [[9, 4]]";
    assert_eq!(square(board, &[2, 5]), 9, "staying is not landing");
    assert_eq!(
        square(&format!("{board}\nrules.overshoot = 'bounce'"), &[2, 2]),
        4,
        "bouncing back to the same square is"
    );
    assert_eq!(
        square(&format!("{board}\nrules.start = 2"), &[1]),
        3,
        "starting is not"
    );
}

#[test]
fn entering_applies_however_the_start_was_reached() {
    let board = "size = 20\nsnakes = [[8, 1]]\nrules = { start = 1, enter_on = [6] }";
    assert_eq!(
        [&[3][..], &[6], &[6, 1, 3], &[6, 1, 6]].map(|rolls| square(board, rolls)),
        [1, 7, 1, 7]
    );
}

#[test]
fn rolling_again() {
    let board = "size = 10\nplayers = 2\nladders = [[1, 3]]\nrules.again_on = [6, 'ladder']";
    assert_eq!(standing(board, &[6]), (vec![6, 0], 0));
    assert_eq!(
        standing(board, &[6, 6]),
        (vec![6, 0], 0),
        "a roll that does not move still earns another"
    );
    assert_eq!(standing(board, &[1, 2]), (vec![5, 0], 1));
}

#[test]
fn a_missed_turn_ends_a_run_of_rolls_and_a_bump_wipes_it_out() {
    let board =
        "players = 2\nspecial = [{ at = 6, miss = 2 }]\nrules = { again_on = [6], bump = true }";
    // The rolls of 5 are drawn for turns that are missed, and do nothing.
    assert_eq!(standing(board, &[6, 1, 5, 1, 5, 1, 2]), (vec![8, 3], 1));
    assert_eq!(standing(board, &[6, 6, 2]), (vec![2, 6], 1));
}

#[test]
fn a_square_earns_a_roll_only_where_the_move_ends() {
    let board = "players = 2\nladders = [[2, 9], [3, 7]]\nspecial = [{ at = 9, again = true }, \
     { at = 3, again = true }]";
    assert_eq!(
        [&[2][..], &[3]].map(|rolls| standing(board, rolls).1),
        [0, 1]
    );
}

#[test]
fn one_draw_of_luck_serves_a_whole_chain() {
    let game = game(
        "rules.chain = true
        ladders = [{ from = 1, to = 5, chance = 0.5 }, \
        { from = 5, to = 9, chance = 0.75 }, { from = 9, to = 20, chance = 0.2 }]",
    );
    let steps = game.table.steps(Token(0), Token(0)).take(3);
    let ends =
        steps.map(|(step, chance)| (game.table.square(step.token), (600.0 * chance).round()));
    assert_eq!(Vec::from_iter(ends), [(20, 20.0), (9, 30.0), (1, 50.0)]);
}

#[test]
fn a_head_start_is_not_a_landing_and_not_home() {
    let board = "players = [{ at = 9 }, { at = 7 }]\nsnakes = [[9, 1]]\nrules.bump = true";
    assert_eq!(standing(board, &[]), (vec![9, 7], 0));
    assert_eq!(
        standing(
            "players = [{ at = 5 }, { at = 7 }]\nrules.bump = true",
            &[2]
        ),
        (vec![7, 0], 1)
    );
}

#[test]
fn entering_at_a_square_lands_there_and_a_blank_does_not_move() {
    assert_eq!(
        square(
            "ladders = [[1, 38]]\nrules = { enter_on = [6], enter_at = 1 }",
            &[3, 6, 6]
        ),
        44
    );
    assert_eq!(
        square(
            "dice.faces = [0, 2]\nladders = [[2, 8]]\nsnakes = [[8, 4]]",
            &[2, 0]
        ),
        8
    );
}

#[test]
fn doubles_need_all_the_dice_alike() {
    let game =
        game("players = 2\ndice.count = 3\nrules = { again_on = ['doubles'], overshoot = 'win' }");
    assert_eq!(
        (
            after(&game, &[&[2, 2, 2]]).turn.seat,
            after(&game, &[&[2, 2, 3]]).turn.seat
        ),
        (0, 1)
    );
}

#[test]
fn three_in_a_row() {
    let board = |rule| {
        format!(
            "players = 2\nladders = [[15, 20]]\nrules = \
             {{ again_on = [6, 'ladder'], three_in_a_row = '{rule}' }}"
        )
    };
    assert_eq!(
        standing(&board("allow"), &[1, 1, 6, 6, 6]),
        (vec![19, 1], 0)
    );
    assert_eq!(
        standing(&board("cancel"), &[1, 1, 6, 6, 6]),
        (vec![1, 1], 1)
    );
    assert_eq!(
        standing(&board("restart"), &[1, 1, 6, 6, 6]),
        (vec![0, 1], 1)
    );
    assert_eq!(
        standing(&board("cancel"), &[1, 1, 6, 6, 2, 6, 6]),
        (vec![32, 1], 0),
        "a ladder breaks the run"
    );
    assert_eq!(
        standing(&board("cancel"), &[1, 1, 6, 6, 2, 6, 6, 6]),
        (vec![1, 1], 1)
    );
}

#[test]
fn bumping_happens_where_the_move_ends() {
    let board = "size = 20\nplayers = 3\nladders = [[2, 5]]\nrules.bump = true";
    assert_eq!(standing(board, &[5, 2, 4]), (vec![0, 5, 4], 0));
}

#[test]
fn a_trapped_token_is_passed_over_until_it_is_bumped() {
    let game = game("size = 6\nplayers = 2\ndice.faces = [2, 3]\nrules.bump = true");
    let trapped = after(&game, &[&[2], &[3], &[3]]);
    assert_eq!(
        (Vec::from_iter(trapped.squares()), trapped.turn.seat),
        (vec![5, 3], 1)
    );
    let freed = after(&game, &[&[2], &[3], &[3], &[2]]);
    assert_eq!(
        (
            Vec::from_iter(freed.squares()),
            freed.turn.seat,
            freed.ending
        ),
        (vec![0, 5], 0, None)
    );
}

#[test]
fn a_trapped_seats_turns_count_in_the_length() {
    let game = game("size = 8\nplayers = 2\nladders = [[4, 7]]\ndice.faces = [2, 4]");
    let state = after(&game, &[&[4], &[2], &[4], &[2]]);
    assert_eq!(
        (&state.finishes.0[..], state.length()),
        (&[Turn { round: 3, seat: 1 }][..], 6)
    );
}

#[test]
fn stuck_is_tested_before_capped() {
    let game = game("size = 8\nladders = [[4, 7]]\ndice.faces = [2, 4]\nrules.max_turns = 1");
    assert_eq!(
        (after(&game, &[&[4]]).ending, after(&game, &[&[2]]).ending),
        (Some(Ending::Stuck), Some(Ending::Capped))
    );
}

#[test]
fn playing_until_one_is_left() {
    let game = game("size = 4\nplayers = 3\nrules.finish = 'last'");
    let state = after(&game, &[&[1], &[4], &[1], &[1], &[3]]);
    assert_eq!(
        (Vec::from_iter(state.places()), state.length()),
        (vec![1, 2, 0], 5)
    );
}

#[test]
fn every_kind_of_dice_has_its_range_and_chances() {
    let rolls = |dice: &str| {
        let game = game(&format!("dice = {{ {dice} }}\nrules.overshoot = 'win'"));
        Vec::from_iter(
            game.board()
                .weighed_rolls(|weight, _| weight)
                .into_iter()
                .map(|(roll, weight)| (roll.value, weight)),
        )
    };
    assert_eq!(rolls("sides = 3"), [(1, 1), (2, 1), (3, 1)]);
    assert_eq!(rolls("faces = [4, 2, 2]"), [(2, 2), (4, 1)]);
    assert_eq!(
        rolls("sides = 3, weights = [0.5, 0, 0.25]"),
        [(1, 2), (3, 1)]
    );
    assert_eq!(
        rolls("sides = 3, count = 2"),
        [(2, 1), (3, 2), (4, 3), (5, 2), (6, 1)]
    );
    assert_eq!(
        rolls("sides = 3, count = 2, combine = 'max'"),
        [(1, 1), (2, 3), (3, 5)]
    );
    assert_eq!(
        rolls("sides = 3, count = 2, combine = 'min'"),
        [(1, 5), (2, 3), (3, 1)]
    );
    assert_eq!(rolls("sides = [3, 2]"), [(2, 1), (3, 2), (4, 2), (5, 1)]);
    assert_eq!(rolls("faces = [0, 1], count = 2"), [(0, 1), (1, 2), (2, 1)]);
    let twenty = rolls("count = 20");
    assert_eq!(
        (
            twenty[0],
            twenty[100],
            twenty.iter().map(|roll| roll.1).sum()
        ),
        ((20, 1), (120, 1), 6u128.pow(20))
    );
}

#[test]
fn the_table_is_small_at_the_limits() {
    assert_eq!(examples::classic("").table.entries().len(), 107);
    let dice = "dice = { count = 20, faces = [1, 2, 9999, 10000] }";
    let rules =
        "rules = { overshoot = 'bounce', again_on = ['doubles'], three_in_a_row = 'cancel' }";
    assert!(
        game(&format!("size = 10000\n{dice}\n{rules}"))
            .table
            .entries()
            .len()
            <= 181_000
    );
}

#[test]
fn traps_and_jumps_out_of_reach_are_found() {
    let game = game("size = 20\nladders = [[1, 9]]\ndice.count = 2");
    assert_eq!(Vec::from_iter(game.reachable_traps()), [19]);
    assert_eq!(
        Vec::from_iter(game.jumps_never_hit().map(|jump| jump.from)),
        [1]
    );
}

#[test]
fn faults_are_refused_by_name() {
    for (toml, words) in [
        ("snakes = [[5, 9]]", "goes up"),
        ("ladders = [[9, 5]]", "goes down"),
        ("ladders = [[5, 5]]", "goes nowhere"),
        ("ladders = [[0, 5]]", "square 0"),
        ("snakes = [[100, 5]]", "the goal"),
        ("ladders = [[5, 101]]", "past the last square"),
        ("ladders = [[5, 9], [5, 11]]", "same square"),
        (
            "ladders = [[5, 9]]\nsnakes = [[9, 5]]\nrules.chain = true",
            "for ever",
        ),
        ("size = 0", "size is 0"),
        ("size = 10001", "10,000"),
        ("players = 1001", "1,000"),
        ("dice.count = 21", "1 to 20"),
        ("dice.faces = [0]", "only ever give 0"),
        ("dice = { sides = [6, 4], count = 2 }", "unlike dice"),
        ("dice = { sides = [2, 4], weights = [1, 1] }", "unlike dice"),
        ("special = [{ at = 101, miss = 1 }]", "off the board"),
        ("special = [{ at = 0, label = 'Go' }]", "off the board"),
        (
            "special = [{ at = 5, miss = 1 }, { at = 5, label = 'Oh' }]",
            "listed twice",
        ),
        ("special = [{ at = 5, miss = 1, again = true }]", "both"),
        ("special = [{ at = 100, again = true }]", "is the goal"),
        ("special = [{ at = 5, miss = 101 }]", "at most 100"),
        ("special = [{ miss = 1 }]", "which square"),
        ("ladders = [{ from = 5, to = 9, chance = 0 }]", "above 0"),
        (
            "ladders = [{ from = 5, to = 9, chance = 1.5 }]",
            "at most 1",
        ),
        ("players = [{ at = 100 }]", "is the goal"),
        (
            "players = [{ at = 7 }, { at = 7 }]\nrules.bump = true",
            "both begin at 7",
        ),
        (
            "players = [{ at = 99 }]\ndice.count = 2",
            "every token begins on a trap",
        ),
        ("rules.enter_at = 1", "without enter_on"),
        (
            "rules = { enter_on = [6], enter_at = 1, start = 1 }",
            "not between",
        ),
        (
            "size = 9\ndice.faces = [2, 3]\nsnakes = [[4, 2], [5, 2]]\nspecial = \
             [{ at = 2, again = true }]",
            "never end",
        ),
        ("miss_a_turn = [5]", "special = [{ at = 5, miss = 1 }]"),
        (
            "players = [{ name = 'Red', start = 10 }]",
            "did you mean at?",
        ),
        ("dice = { sides = 2, faces = [1] }", "both"),
        ("dice.weights = [1, 2]", "2 weights for 6"),
        ("dice.weights = [0, 0, 0, 0, 0, 0]", "every weight"),
        ("dice.weights = [1, 1, 1, 1, 1, -1]", "-1"),
        ("dice.weights = [1, 1, 1, 1, 1, nan]", "nan"),
        ("dice.weights = [1, 1, 1, 1, 1, 1e-20]", "2^64"),
        ("rules.start = 100", "start"),
        ("rules.start = -1", "below 0"),
        ("rules.max_turns = 0", "max_turns"),
        ("rules.overshoot = 'bounse'", "did you mean bounce"),
        (
            "size = 9\ndice.faces = [2, 3]\nrules.again_on = [2, 3]",
            "never end",
        ),
        ("size = 9\ndice.faces = [2]", "is a trap"),
    ] {
        let error = crate::parse_board(toml)
            .and_then(|reading| Game::new(reading.board))
            .unwrap_err()
            .to_string();
        assert!(error.contains(words), "{toml}: {error}");
    }
}
