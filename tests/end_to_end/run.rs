//! `sim run` and its reports.

use crate::sandbox::{CLASSIC_MEAN, Sandbox, assert_near, assert_says};
use serde_json::{Value, json};

#[test]
fn a_run_writes_reports_that_add_up() {
    let sandbox = Sandbox::new();
    let outcome = sandbox.ok("--games 100k classic --seed 7");
    assert_says(
        &outcome.out,
        &[
            "classic: 1 player, d6",
            "100,000 games, seed 7",
            "39.2251",
            "agrees",
        ],
    );
    assert_says(&outcome.err, &["Wrote", "classic", "a second"]);

    let run = sandbox.read_json("results/classic/run.json");
    assert_near(
        &run["turns"]["mean"],
        CLASSIC_MEAN,
        4.0 * run["turns"]["mean_se"].as_f64().unwrap(),
    );
    let turns = sandbox.read_csv("results/classic/turns.csv");
    let min = run["turns"]["min"].as_u64().unwrap();
    let max = run["turns"]["max"].as_u64().unwrap();
    assert!(
        turns
            .iter()
            .map(|row| row["turns"].parse::<u64>().unwrap())
            .eq(min..=max)
    );
    assert_eq!(turns.last().unwrap()["cumulative"], "1.0");
    assert_eq!(sandbox.sum("results/classic/turns.csv", "games"), 1e5);
    assert_eq!(sandbox.sum("results/classic/seats.csv", "wins"), 1e5);
    assert_eq!(sandbox.read_csv("results/classic/jumps.csv").len(), 19);
    assert_near(
        &run["turns"]["mean"],
        sandbox.sum("results/classic/summary.csv", "mean"),
        1e-12,
    );
}

#[test]
fn threads_and_kernels_change_no_byte() {
    let sandbox = Sandbox::new();
    sandbox.ok("family --games 100k --seed 3 --threads 1 --kernel scalar --out a");
    sandbox.ok("family --games 100k --seed 3 --threads 5 --out b");
    assert_eq!(sandbox.list("a"), sandbox.list("b"));
    for name in sandbox.list("a") {
        assert!(
            sandbox.read(&format!("a/{name}")) == sandbox.read(&format!("b/{name}")),
            "{name}"
        );
    }
}

#[test]
fn a_drawn_seed_is_recorded_and_repeats_the_run() {
    let sandbox = Sandbox::new();
    let run = sandbox.json("classic --games 1000");
    assert!(run["seed"].as_u64().unwrap() < 1 << 32);
    assert_eq!(
        sandbox.json(&format!("classic --games 1000 --seed {}", run["seed"])),
        run
    );
}

#[test]
fn games_may_be_written_in_several_ways() {
    for games in ["2000", "2e3", "2k", "2_000", "2,000"] {
        assert_eq!(
            Sandbox::new().json(&format!("classic --seed 1 --games {games}"))["games"],
            2000
        );
    }
}

#[test]
fn games_that_do_not_finish_are_counted() {
    let sandbox = Sandbox::new();
    let outcome = sandbox.ok("empty --dice 2d6 --max-turns 15 --games 10k --seed 1 --out a");
    assert_says(&outcome.err, &["trap (99)"]);
    assert_says(&outcome.out, &["stick on a trap", "reach the cap"]);
    let shares = ["finished", "stuck", "capped"]
        .map(|end| sandbox.sum("a/summary.csv", &format!("{end}_share")));
    assert!(
        shares.iter().all(|&share| share > 0.05)
            && (shares.iter().sum::<f64>() - 1.0).abs() < 1e-12,
        "{shares:?}"
    );

    let none = sandbox.json("empty --max-turns 3 --games 100 --seed 1");
    assert_eq!(
        (&none["turns"]["mean"], &none["distribution"]),
        (&Value::Null, &json!([]))
    );
}

#[test]
fn a_table_gets_seats_places_lengths_and_minutes() {
    let sandbox = Sandbox::new();
    let run =
        sandbox.json("classic --players 3 --finish last --games 5000 --seed 1 --seconds-per-turn 6 --within 8m --out a");
    assert_eq!(run["length"]["within_turns"], 80);
    assert_near(
        &run["length"]["mean_minutes"],
        run["length"]["mean"].as_f64().unwrap() / 10.0,
        1e-9,
    );
    let lengths = sandbox.read_csv("a/lengths.csv");
    let at_80 = lengths.iter().find(|row| row["length"] == "80").unwrap();
    assert_near(
        &run["length"]["within"],
        at_80["cumulative"].parse().unwrap(),
        1e-12,
    );
    assert_eq!(sandbox.sum("a/places.csv", "games"), 3.0 * 5000.0);
}

#[test]
fn flags_that_change_the_game_name_the_folder() {
    let sandbox = Sandbox::new();
    sandbox.ok("classic --games 10 --seed 1 --players 4 --overshoot stay");
    assert_eq!(sandbox.list("results"), ["classic-4-players"]);
}

#[test]
fn rows_of_single_games_add_up_to_the_reports() {
    for game in ["family --max-turns 20", "two-dice"] {
        let sandbox = Sandbox::new();
        let run = sandbox.json(&format!(
            "{game} --games 3000 --seed 2 --per-game games.csv --out a"
        ));
        assert_eq!(
            run,
            sandbox.json(&format!("{game} --games 3000 --seed 2 --out b"))
        );
        let rows = sandbox.read_csv("games.csv");
        let sum = |column| sandbox.sum("games.csv", column);
        let finished = sandbox.sum("a/turns.csv", "games");
        assert_eq!(rows.len(), 3000);
        assert_near(&run["turns"]["mean"], sum("turns") / finished, 1e-9);
        assert_near(&run["length"]["mean"], sum("length") / finished, 1e-9);
        assert_near(&run["rolls"]["per_game"], sum("rolls") / 3000.0, 1e-9);
        assert_eq!(
            sum("snake_hits") + sum("ladder_hits"),
            sandbox.sum("a/jumps.csv", "hits")
        );
        assert_eq!(
            run["seats"][1]["wins"],
            rows.iter().filter(|row| row["winner"] == "2").count()
        );
    }
}

#[test]
fn precision_stops_at_the_first_batch_that_has_it() {
    let sandbox = Sandbox::new();
    let margin = |run: &Value| 1.96 * run["turns"]["mean_se"].as_f64().unwrap();
    let run = sandbox.json("classic --precision 0.06 --seed 1 --threads 1");
    let games = run["games"].as_u64().unwrap();
    let batch = run["ledger"]["batch_games"].as_u64().unwrap();
    assert!(margin(&run) <= 0.06 && games.is_multiple_of(batch));
    assert!(margin(&sandbox.json(&format!("classic --games {} --seed 1", games - batch))) > 0.06);
    assert_eq!(
        sandbox.json("classic --precision 0.06 --resume --threads 4"),
        run
    );
}

#[test]
fn a_boards_text_stays_text_in_a_spreadsheet_and_a_terminal() {
    let board = r#"
        name = "=1+1"
        players = ["@a\u001b[2J", "b,\"c\""]
        snakes = [{ from = 20, to = 3, label = "+x\u009b1m" }]"#;
    let sandbox = Sandbox::with("odd.toml", board);
    let run = sandbox.ok("odd.toml --games 100 --seed 1 --out a");
    assert_eq!(sandbox.read_csv("a/summary.csv")[0]["board"], "'=1+1");
    assert!(sandbox.read_csv("a/jumps.csv")[0]["label"].starts_with("'+x"));
    let seats = sandbox.read_csv("a/seats.csv");
    assert!(seats[0]["name"].starts_with("'@a") && seats[1]["name"] == "b,\"c\"");
    for words in [
        "play odd.toml --rolls 6,1,6,1,6,1,2",
        "check odd.toml",
        "impact odd.toml",
        "exact odd.toml --json",
    ] {
        let shown = sandbox
            .command(words)
            .env_remove("NO_COLOR")
            .env("CLICOLOR_FORCE", "1")
            .output()
            .unwrap()
            .stdout;
        let shown = String::from_utf8(shown).unwrap() + &run.out;
        assert!(
            !shown.contains("\x1b[2J") && !shown.contains('\u{9b}'),
            "sim {words}"
        );
    }
}

#[test]
fn the_largest_games_allowed_are_played() {
    let sandbox = Sandbox::new();
    for flags in [
        "--players 1000",
        "--size 10000",
        "--dice 20d6 --size 500 --overshoot win",
    ] {
        let run = sandbox.json(&format!("classic {flags} --games 100 --seed 1"));
        assert_eq!(run["outcomes"]["finished"], 1.0, "{flags}");
    }
}

#[test]
fn alone_it_shows_how_to_begin_and_every_command_has_an_example() {
    let sandbox = Sandbox::new();
    assert_says(&sandbox.ok("").out, &["To begin", "sim classic"]);
    for command in
        "run exact compare impact design play move check draw merge completions".split(' ')
    {
        assert_says(
            &sandbox.ok(&format!("{command} --help")).out,
            &["Example", "\n  sim "],
        );
    }
    assert_says(&sandbox.ok("completions bash").out, &["--three-in-a-row"]);
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_ends_quietly() {
    let outcome = Sandbox::new()
        .shell("(sim play empty --size 10000 --players 50 --seed 1; echo $? >&2) | head -n 1");
    assert_eq!(outcome.err, "0\n");
}
