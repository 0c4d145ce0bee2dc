//! Layouts by the thousand: their files, their rows, and loops over them.

use crate::sandbox::{Sandbox, assert_says};
use serde_json::{Value, json};

/// A field of every row of an exact comparison.
fn column(sandbox: &Sandbox, file: &str, name: &str) -> Value {
    let document = sandbox.json(&format!("compare {file} --exact --no-files"));
    let rows = document["rows"].as_array().unwrap();
    rows.iter().map(|row| row[name].clone()).collect()
}

#[test]
fn no_files_prints_the_same_and_writes_no_folder() {
    let sandbox = Sandbox::with("a.toml", "size = 12\nsnakes = [[9, 2]]");
    for command in [
        "run a.toml --games 100 --seed 1",
        "race a.toml --games 100 --seed 1",
        "exact a.toml",
        "compare a.toml --vary sides=4,6 --exact",
        "impact a.toml",
        "impact a.toml --candidates",
        "squares a.toml",
        "merge results/a",
    ] {
        let printed = sandbox.json(command);
        let folders = sandbox.list("results");
        std::fs::rename(sandbox.path("results"), sandbox.path("kept")).unwrap();
        let command = command.replace("results", "kept");
        assert_eq!(sandbox.json(&format!("{command} --no-files")), printed);
        assert_eq!(sandbox.list("."), ["a.toml", "kept"], "{command}");
        assert_eq!(sandbox.list("kept"), folders, "{command}");
        std::fs::rename(sandbox.path("kept"), sandbox.path("results")).unwrap();
    }
    sandbox.ok("a.toml --games 7 --no-files --per-game games.csv");
    assert_eq!(sandbox.read_csv("games.csv").len(), 7);
    for flag in ["--resume", "--out a"] {
        sandbox.refuses(&format!("a.toml --no-files {flag}"), &["--no-files"]);
    }
}

#[test]
fn a_long_distribution_among_many_loses_only_its_tail() {
    // The game is won with a chance of 1 in 1,000 in each turn. Rows of size 0 cannot be played.
    let board = "size = 2\nsnakes = [[1, 0]]\ndice = { sides = 2, weights = [999, 1] }";
    let sandbox = Sandbox::with("a.toml", board);
    let compare = |rows: usize| {
        let sizes = ",0".repeat(rows - 1);
        sandbox
            .ok(&format!(
                "compare a.toml --vary size=2{sizes} --exact --out a"
            ))
            .err
    };
    assert_says(
        &compare(10_000),
        &["cuts the tail of 1 row", "size=2", "67.02%"],
    );
    let lines = sandbox.read_csv("a/distributions.csv");
    let cumulative: f64 = lines[399]["cumulative"].parse().unwrap();
    assert_eq!(lines.len(), 400);
    assert!((cumulative - (1.0 - 0.999f64.powi(400))).abs() < 1e-9);

    assert_says(&compare(10_001), &["distributions.csv is not written"]);
    assert!(!sandbox.path("a/distributions.csv").exists());
}

#[test]
fn rows_have_their_quantiles_and_their_numbers_of_jumps() {
    let sandbox = Sandbox::new();
    let said = sandbox.ok("compare classic --vary size=5,100 --quantiles 5,75 --exact --out a");
    assert_says(&said.out, &["by quantile", "75%"]);
    let rows = sandbox.read_csv("a/compare.csv");
    let cells = |row: usize| ["q5", "q75", "p99", "snakes", "ladders"].map(|name| &rows[row][name]);
    assert_eq!(cells(0), [""; 5]);
    assert_eq!(cells(1), ["13", "50", "128", "10", "9"]);
}

#[test]
fn json_lines_give_the_same_rows_however_they_were_saved() {
    let lines = [
        r#"{"name":"a\/b","size":12.0,"snakes":[[9,2]],"ladders":null,"meta":null}"#,
        r#"{"name":"Zoë","size":null,"snakes":[],"ladders":[[3,90]],"meta":{}}"#,
    ];
    let sandbox = Sandbox::with("list.json", format!("[{}]", lines.join(",")));
    let means = column(&sandbox, "list.json", "mean");
    let on_windows = format!("\u{feff}\r\n{}\r\n\r\n", lines.join("\r\n \r\n"));
    let utf_16 = Vec::from_iter(on_windows.encode_utf16().flat_map(u16::to_le_bytes));
    for contents in [
        lines.join("\n").into_bytes(),
        on_windows.into_bytes(),
        utf_16,
    ] {
        sandbox.write("lines.txt", contents);
        assert_eq!(
            column(&sandbox, "lines.txt", "label"),
            json!(["a/b", "Zoë"])
        );
        assert_eq!(column(&sandbox, "lines.txt", "mean"), means);
    }
}

#[test]
fn a_bad_board_keeps_its_row_and_its_reason() {
    let good = r#"{"size": 12, "snakes": [[9, 2]]}"#;
    let misspelt = r#"{"snaks": [[9, 2]]}"#;
    let twice = r#"{"snakes": [], "snakes": []}"#;
    let cut_off = r#"{"snakes": [[9,"#;
    let sandbox = Sandbox::with("a.jsonl", [cut_off, good, misspelt, twice, good].join("\n"));
    let items = [good, misspelt, twice, good].join(",\n");
    sandbox.write(
        "a.json",
        format!("{{\"players\": 2, \"all\": [\n{items}]}}"),
    );
    sandbox.write("a.yaml", format!("- {good}\n- {misspelt}\n- {good}"));

    let reasons = column(&sandbox, "a.jsonl", "reason");
    let twice = "the key snakes is given twice, first on line 4";
    assert_says(reasons[0].as_str().unwrap(), &["not valid JSON"]);
    let expected = json!([null, "unknown key snaks", twice, null]);
    assert_eq!(json!(reasons.as_array().unwrap()[1..]), expected);
    assert_eq!(column(&sandbox, "a.json", "reason"), expected);
    assert_eq!(
        column(&sandbox, "a.yaml", "reason"),
        json!([null, "unknown key snaks", null])
    );
    assert_says(&sandbox.ok("check a.json --board 4").out, &["players = 2"]);
    sandbox.refuses(
        "check a.jsonl --board 3",
        &["line 3", "did you mean snakes"],
    );
}

#[test]
fn the_limits_are_for_each_board_and_not_for_the_file() {
    let board = |bytes| format!(r#"{{"snakes": [[9, 2]], "note": "{}"}}"#, "x".repeat(bytes));
    let boards = [board(3 << 20), board(4 << 20), board(0)];
    let sandbox = Sandbox::with("a.jsonl", boards.join("\n"));
    assert_eq!(
        column(&sandbox, "a.jsonl", "reason"),
        json!([null, "the text is larger than 4 MiB", null])
    );
    sandbox.write("a.jsonl", "{}\n".repeat(100_001));
    sandbox.refuses("compare a.jsonl", &["more than 100,000 boards"]);
}

#[test]
fn meta_becomes_columns_and_changes_nothing() {
    let lines = r#"{"snakes": [[9, 2]], "meta": {"seed": 7, "=by": "=Zoë", "size": 0.5, "up": [1]}}
        {"snakes": [[9, 200]], "meta": {"id": "007", "kept": true, "size": 123456789012345678901}}
        {"snakes": [[9, 2]]}"#;
    let sandbox = Sandbox::with("a.jsonl", lines);
    for (name, cells) in [
        ("meta_seed", json!([7, null, null])),
        ("size", json!([0.5, "123456789012345678901", null])),
        ("id", json!([null, "007", null])),
        ("kept", json!([null, true, null])),
        ("difference", json!([0.0, null, 0.0])),
    ] {
        assert_eq!(column(&sandbox, "a.jsonl", name), cells);
    }
    assert_says(
        &sandbox.ok("compare a.jsonl --exact --out a").err,
        &["ignored: meta.up"],
    );
    assert_eq!(sandbox.read_csv("a/compare.csv")[0]["'=by"], "'=Zoë");

    sandbox.write("b.toml", sandbox.ok("check a.jsonl --board 1").out);
    sandbox.ok("b.toml --games 10 --out b");
    sandbox.ok("merge b --out c");
    let meta = json!({ "seed": 7, "=by": "=Zoë", "size": 0.5 });
    assert_eq!(sandbox.json("check c/run.json")["meta"], meta);
}

#[test]
fn a_board_is_picked_by_its_name_or_its_place() {
    let lines = (11..)
        .zip(["easy", "twin", "twin", "1", "77"])
        .map(|(size, name)| {
            json!({ "name": name, "size": size, "snakes": [[9, 2]] }).to_string() + "\n"
        });
    let sandbox = Sandbox::with("a.jsonl", String::from_iter(lines));
    for (wanted, size) in [
        ("easy", 11),
        ("3", 13),
        ("77", 15),
        ("name:1", 14),
        ("place:1", 11),
    ] {
        let board = sandbox.json(&format!("check a.jsonl --board {wanted}"));
        assert_eq!(board["size"], size, "{wanted}");
    }
    assert_eq!(
        column(&sandbox, "a.jsonl --board easy", "label"),
        json!(["easy"])
    );
    for (wanted, saying) in [
        ("1", "name:1 or place:1"),
        ("twin", "several boards are called twin"),
        ("eazy", "did you mean easy?"),
        ("6", "there is no board 6"),
    ] {
        sandbox.refuses(&format!("check a.jsonl --board {wanted}"), &[saying]);
    }
}

#[test]
fn a_number_of_ones_own_outside_meta_is_only_warned_of() {
    let sandbox = Sandbox::with(
        "a.jsonl",
        "{\"snakes\": [[9, 2]], \"n_snakes\": 1}\n".repeat(2),
    );
    let said = sandbox.ok("compare a.jsonl --exact --no-files").err;
    assert_says(
        &said,
        &["board 1 and 1 more", "n_snakes", "goes under meta"],
    );
}

#[test]
fn a_table_that_is_too_long_to_parse_whole_gives_the_same_rows() {
    let table = |label: &str| {
        format!("board,from,to,remark\na,9,2,{label}\nb,3,900,{label}\nc,50,4,\na,5,60,\n")
    };
    let sandbox = Sandbox::with("short.csv", table("x"));
    sandbox.write("long.csv", table(&"x".repeat(3 << 20)));
    assert_eq!(column(&sandbox, "long.csv", "snakes"), json!([1, null, 1]));
    for name in ["label", "mean", "reason"] {
        assert_eq!(
            column(&sandbox, "long.csv", name),
            column(&sandbox, "short.csv", name)
        );
    }
}
