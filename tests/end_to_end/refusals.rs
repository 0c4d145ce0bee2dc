//! Bad input: status 2, the place, the cause and the remedy, and nothing written.

use crate::sandbox::{Sandbox, assert_says};

#[test]
fn a_fault_in_a_file_is_named_with_its_line() {
    for (name, contents, saying) in [
        (
            "a.toml",
            "size = 50\nsnakes = [[10, 20]]",
            &["a.toml, line 2:", "goes up"][..],
        ),
        (
            "a.toml",
            "\n\nladders = [[10, 200]]",
            &["a.toml, line 3:", "past the last square"],
        ),
        (
            "a.toml",
            "snakes = [[30, 2]]\nladders = [[30, 40]]",
            &["a.toml, line 2:", "same square"],
        ),
        (
            "a.toml",
            "snakes = [[30, 2]]\nladders = [[2, 30]]\nrules.chain = true",
            &["go round for ever"],
        ),
        (
            "a.toml",
            "[rules]\novershot = 'win'",
            &["a.toml, line 2:", "did you mean overshoot?"],
        ),
        (
            "a.toml",
            "[rules]\novershoot = 'bonce'",
            &["a.toml, line 2:", "did you mean bounce?"],
        ),
        (
            "a.toml",
            "[dice]\nweights = [1, 2]",
            &["a.toml, line 2:", "weights"],
        ),
        ("a.toml", "size = 5\nsize = 6", &["a.toml, line 2:"]),
        (
            "a.json",
            "{\"snakes\": {\"30\": 2,\n\"30\": 4}}",
            &["a.json, line 2:", "twice"],
        ),
        (
            "a.yaml",
            "snakes:\n  30: 2\n  30: 4",
            &["a.yaml, line 3:", "twice"],
        ),
        (
            "a.json",
            "[{\"snakes\": [[30, 2]]},\n{\"snakes\": [[40, 2]]}]",
            &["a.json, line 2:", "2 boards"],
        ),
        ("a.json", "{\"weather\": \"fine\"}", &["no board"]),
        (
            "a.txt",
            "3\n30 2\n40 5\n1\n6 27",
            &["a.txt, line 1:", "the count is 3"],
        ),
        ("a.csv", "from,to\n30,2\n40,4.5", &["a.csv, line 3:", "4.5"]),
        (
            "a.csv",
            "from,to\n#DIV/0!,2\n40,4",
            &["a.csv, line 2:", "#DIV/0!"],
        ),
        (
            "a.toml",
            "size\u{a0}= 50\nsnakes = [[30, 2]]\n[dice]",
            &["no-break"],
        ),
        ("a.csv", "PK\x03\x04\x14\0", &["save the sheet as CSV"]),
    ] {
        Sandbox::with(name, contents).refuses(name, &[saying, &["help:"]].concat());
    }
}

#[test]
fn check_lists_every_problem_at_once() {
    let sandbox = Sandbox::with(
        "a.toml",
        "snakes = [[10, 20]]\nladders = [[50, 5]]\nplayers = 0\ncolour = 1",
    );
    sandbox.refuses(
        "check a.toml",
        &[
            "a.toml, line 1:",
            "a.toml, line 2:",
            "a.toml, line 3:",
            "a.toml, line 4:",
        ],
    );
}

#[test]
fn flags_that_make_no_game_are_refused() {
    for (words, saying) in [
        ("classic --games 0", "--games"),
        ("classic --games 1e16", "--games"),
        ("classic --dice 6", "could mean sides"),
        ("classic --dice 21d6", "20"),
        ("classic --players 1001", "1,000"),
        ("classic --size 10001", "10,000"),
        ("classic --start 100", "start"),
        (
            "classic --remove-jump 2",
            "no snake or ladder starts on square 2",
        ),
        ("classic --within 20m", "--seconds-per-turn"),
        ("classic --shard 1/2", "--seed"),
        (
            "classic --shard 1/2 --seed 1 --precision 0.1",
            "--precision",
        ),
        ("classic --resume", "no run to resume"),
        ("empty --dice crooked --start 1", "trap"),
        ("empty --dice 2,2 --again-on 2 --enter-on 1", "trap"),
        ("empty --dice 20d6", "sim exact"),
        (
            "empty --size 5 --dice 1,1 --players 30 --bump",
            "bump each other",
        ),
        // Only some of these games never end: a token on 29 is sure to swap the other onto 29.
        (
            "empty --size 30 --players 2 --swap --goal 27 --add-jump 30:12 --overshoot reroll",
            "swap each other",
        ),
        ("exact classic --players 5 --bump", "simulat"),
        (
            "compare classic --vary sides=1..1000 --vary max_turns=1..101",
            "100,000 rows",
        ),
        ("compare classic --vary side=2..6", "did you mean sides?"),
        ("exatc classic", "exact"),
    ] {
        Sandbox::new().refuses(words, &[saying]);
    }
}

#[test]
fn a_kernel_that_the_processor_lacks_is_refused() {
    let foreign = if cfg!(target_arch = "aarch64") {
        "avx2"
    } else {
        "neon"
    };
    Sandbox::new().refuses(
        &format!("classic --kernel {foreign}"),
        &[foreign, "leave out --kernel"],
    );
}

#[test]
fn files_past_the_limits_are_refused() {
    let laughs = (1..30).map(|level| {
        format!(
            "a{level}: &a{level} [{}]\n",
            format!("*a{}, ", level - 1).repeat(9)
        )
    });
    for (name, contents, saying) in [
        ("big.toml", "#".repeat(4 << 20) + "\n", "4 MiB"),
        ("deep.json", "[".repeat(100_000), "32 deep"),
        (
            "deep.yaml",
            format!("snakes: {}", "[".repeat(100_000)),
            "deep",
        ),
        (
            "deep.toml",
            format!("snakes = {}{}", "[".repeat(40), "]".repeat(40)),
            "32 deep",
        ),
        (
            "laughs.yaml",
            "a0: &a0 [1, 2]\n".to_owned() + &laughs.collect::<String>(),
            "values",
        ),
    ] {
        Sandbox::with(name, contents).refuses(&format!("check {name}"), &[name, saying]);
    }
}

#[test]
fn a_missing_file_is_a_failure_to_read() {
    let outcome = Sandbox::new().run("absent.toml");
    assert_eq!(outcome.status, Some(1));
    assert_says(&outcome.err, &["absent.toml", "help:"]);
}

#[test]
fn doubtful_boards_get_warnings() {
    for (contents, saying) in [
        ("snakes = [[30, 2], [30, 2]]", "listed twice"),
        ("snakes = [[30, 2]]\nladders = [[2, 9]]", "set chain"),
        (
            "snakes = [[31, 2]]\ndice.faces = [2, 4]",
            "can never be hit: 31 → 2",
        ),
        (
            "size = 3\ndice.faces = [2, 3]",
            "50.00% of a lone token's games stick",
        ),
        ("size = 3\ndice.faces = [2]", "is a trap"),
        (
            "players = [{ colour = 'sparkly' }]",
            "unknown colour sparkly",
        ),
        (
            "rules.again_on = [7, 'doubles']",
            "never give again_on 7, again_on doubles",
        ),
    ] {
        assert_says(
            &Sandbox::with("a.toml", contents).ok("check a.toml").err,
            &["warning: a.toml", saying],
        );
    }
}
