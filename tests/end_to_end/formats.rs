//! Board files in every format. Each shape also has an example in the manual, which `manual.rs`
//! reads.

use crate::sandbox::{Sandbox, assert_says};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use snakesim::{Board, Game, Jump, parse_board};

fn layout(board: &Board) -> (u32, &[Jump], &[Jump]) {
    (board.size, &board.snakes, &board.ladders)
}

fn random_board(random: &mut Random) -> Board {
    let mut board = Board::default();
    board.size = random.random_range(20..=400);
    // At most one jump in five squares, so that no wall of snakes makes a trap.
    for from in (2..board.size - 1)
        .step_by(5)
        .filter(|from| *from < 10 || from % 3 > 0)
    {
        match from % 2 {
            0 => board
                .ladders
                .push(Jump::new(from, random.random_range(from + 1..=board.size))),
            _ => board
                .snakes
                .push(Jump::new(from, random.random_range(0..from))),
        }
    }
    board
}

/// The board's layout in each format and shape.
fn shapes(board: &Board) -> Vec<String> {
    let (size, snakes, ladders) = layout(board);
    let each = |jumps: &[Jump], form: &str, between: &str| {
        let filled = |jump: &Jump| {
            form.replace("$1", &jump.from.to_string())
                .replace("$2", &jump.to.to_string())
        };
        jumps.iter().map(filled).collect::<Vec<_>>().join(between)
    };
    let fill = |template: &str, snake: &str, ladder: &str, between: &str| {
        let counts = template
            .replace("#S", &snakes.len().to_string())
            .replace("#L", &ladders.len().to_string());
        let lists = counts
            .replace("$S", &each(snakes, snake, between))
            .replace("$L", &each(ladders, ladder, between));
        lists.replace("$N", &size.to_string())
    };
    vec![
        fill(
            "size = $N\nsnakes = [$S]\nladders = [$L]\n",
            "[$1, $2]",
            "{ from = $1, to = $2 }",
            ", ",
        ),
        fill(
            "size = $N\n[snakes]\n$S\n[ladders]\n$L\n",
            "$1 = $2",
            "\"$1\" = $2",
            "\n",
        ),
        fill(
            r#"{"boardSize": "$N", "Chutes": {$S}, "Ladders": [$L]}"#,
            r#""$1": $2"#,
            "[$1, $2]",
            ",",
        ),
        fill(
            r#"{"game": {"size": $N, "jumps": [$S, $L]}}"#,
            r#"{"src": $1, "dst": $2}"#,
            "[$1, $2]",
            ",\n",
        ),
        fill(
            "size: $N\nsnakes:\n$S\nladders:\n$L\n",
            "  - head: $1\n    tail: $2",
            "  - {top: $2, bottom: $1}",
            "\n",
        ),
        fill(
            "size,$N\ntype,start,end\n$S\n\n$L\n",
            "snake,$1,$2",
            "Ladder,$1.0,$2.0",
            "\n",
        ),
        fill(
            "sep=;\nsize;$N\nEnd;Note;Start\n$S\n$L\n",
            "$2;\"a; b\";$1",
            "$2;;$1",
            "\n",
        ),
        fill("size\t$N\nfrom\tto\n$S\n$L", "$1\t$2", "$1\t$2", "\n"),
        fill("$N\n#S\n$S\n#L\n$L\n", "$1 $2", "$1 $2", "\n"),
        fill("size $N\n$S\n$L\n", "S $1 $2", "L $1 $2", "\n"),
        fill(
            "size = $N\nSnakes:\n$S\nLadders:\n$L\n",
            "$1 -> $2",
            "$1 -> $2",
            "\n",
        ),
        fill(
            "SIZE = $N\nsnakes = {$S}  # down\nladders = [$L]\n",
            "$1: $2",
            "($1, $2)",
            ", ",
        ),
        fill(
            "const game = {\n  size: $N,\n  snakes: [$S],\n  ladders: new Map([$L]),\n};",
            "{head: $1, tail: $2}",
            "[$1, $2]",
            ", ",
        ),
        fill(
            r#"{"size": $N, "tiles": [$S, $L]}"#,
            r#"{"id": $1, "snake": $2}"#,
            r#"{"id": $1, "go": {"to": $2}}"#,
            ", ",
        ),
    ]
}

/// A text as different programs save it.
fn encodings(text: &str) -> [Vec<u8>; 4] {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(bytes)
            .collect()
    };
    [
        text.into(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ]
}

#[test]
fn any_layout_survives_every_format_and_encoding() {
    let mut random = Random::seed_from_u64(1);
    for board in (0..40).map(|_| random_board(&mut random)) {
        for text in shapes(&board) {
            for bytes in encodings(&text) {
                let read = parse_board(bytes).unwrap_or_else(|error| panic!("{error}\n{text}"));
                assert_eq!(layout(&read.board), layout(&board), "{text}");
            }
        }
    }
}

#[test]
fn a_mangled_file_is_read_as_a_valid_board_or_refused() {
    let pieces = [
        "[",
        "]",
        "{",
        "}",
        "\"",
        ",",
        ":",
        "=",
        "\n",
        "-1",
        "1e99",
        "99999999999999999999",
        "&a ",
        "*a",
        "é",
    ];
    let mut random = Random::seed_from_u64(2);
    let mut read = 0;
    let mut refused = 0;
    for _ in 0..60 {
        let texts = shapes(&random_board(&mut random));
        for mut bytes in texts
            .iter()
            .flat_map(|text| vec![text.clone().into_bytes(); 10])
        {
            for _ in 0..random.random_range(1..4) {
                let at = random.random_range(0..=bytes.len());
                let end = bytes.len().min(at + random.random_range(0..8));
                let instead = match random.random_range(0..4) {
                    0 => Vec::new(),
                    1 => vec![random.random()],
                    2 => bytes[at / 2..end].to_vec(),
                    _ => pieces.choose(&mut random).unwrap().as_bytes().to_vec(),
                };
                bytes.splice(at..end, instead);
            }
            match parse_board(&bytes) {
                Ok(reading) => {
                    // A start from which nobody can win is the one fault that reading lets through.
                    let fault = Game::new(reading.board.clone())
                        .err()
                        .map(|error| error.to_string());
                    assert!(
                        fault.as_ref().is_none_or(|fault| fault.contains("trap")),
                        "{fault:?}"
                    );
                    let again = parse_board(serde_json::to_string(&reading.board).unwrap())
                        .unwrap()
                        .board;
                    assert_eq!(
                        (layout(&again), &again.dice),
                        (layout(&reading.board), &reading.board.dice)
                    );
                    read += 1;
                }
                Err(error) => refused += usize::from(!error.to_string().is_empty()),
            }
        }
    }
    assert!(
        read > 100 && refused > 1000,
        "{read} read, {refused} refused"
    );
}

#[test]
fn every_setting_survives_check_as_toml_and_as_json() {
    let everything = r#"
        name = "Émile's \"best\"\n board"
        size = 60
        columns = 7
        snakes = [{ from = 50, to = 0, label = "a\\b" }]
        ladders = [[3, 60], { from = 9, to = 20, to_label = "true" }]
        players = [{ name = "007", colour = "teal" }, "A, B"]
        dice = { faces = [1, 2, 2, 5], weights = [0.32, 0, 1.5, 2], count = 2, combine = "max" }
        [rules]
        start = 1
        overshoot = "bounce"
        chain = true
        enter_on = [2, 5]
        again_on = [5, "doubles", "ladder"]
        three_in_a_row = "restart"
        bump = true
        finish = "last"
        max_turns = 90"#;
    let sandbox = Sandbox::with("a.toml", everything);
    for name in [
        "a.toml",
        "classic",
        "four-and-four",
        "empty",
        "crooked",
        "family",
        "two-dice",
        "lesson",
        "classroom",
    ] {
        let board = sandbox.json(&format!("check {name}"));
        for text in [sandbox.ok(&format!("check {name}")).out, board.to_string()] {
            let again = sandbox.feed("check - --json", &text);
            assert_eq!(
                again.out.parse::<serde_json::Value>().ok().as_ref(),
                Some(&board),
                "{text}{}",
                again.err
            );
        }
    }
    assert_eq!(
        sandbox.json("check a.toml")["dice"]["weights"].to_string(),
        "[16,0,75,100]"
    );
}

#[test]
fn whatever_is_guessed_or_left_out_is_said() {
    for (name, contents, saying) in [
        (
            "a.json",
            &br#"{"boardSize": 10, "snakes": [[98, 7]]}"#[..],
            "boardSize 10 taken as 10 × 10",
        ),
        (
            "a.json",
            br#"{"snakes": [[98, 7]], "author": "Al"}"#,
            "ignored: author",
        ),
        ("a.csv", b"from,to\n98,7", "no size given, 100 assumed"),
        ("a.csv", b"from,to,label\n98,7,caf\xe9", "windows-1252"),
        ("misnamed.json", b"My board\n\nfrom;to\n98;7", "My board"),
    ] {
        let outcome = Sandbox::with(name, contents).ok(&format!("check {name}"));
        assert_says(&outcome.err, &[saying]);
        assert_eq!(parse_board(outcome.out).unwrap().board.snakes[0].from, 98);
    }
}

#[test]
fn a_spreadsheets_own_encoding_keeps_its_letters() {
    for (bytes, label) in [
        (&b"Zo\xeb\x92s caf\xe9"[..], "Zoë’s café"),
        (b"Gl\xfcck gehabt", "Glück gehabt"),
        (
            b"\xc1\xee\xeb\xfc\xf8\xe0\xff \xe7\xec\xe5\xff",
            "Большая змея",
        ),
    ] {
        let board = parse_board([b"from,to,label\n98,7,", bytes].concat())
            .unwrap()
            .board;
        assert_eq!(board.snakes[0].label.as_deref(), Some(label));
    }
}

#[test]
fn marks_around_a_board_are_told_from_the_board() {
    for text in [
        "id,from,to\n#1,98,7\n#2,50,4",
        "from,to\n#60,1\n98,7\n# a, b\n50,4",
        "```csv\n98,7\n50,4\n```\n",
    ] {
        assert_eq!(
            parse_board(text).unwrap().board.snakes,
            [Jump::new(50, 4), Jump::new(98, 7)],
            "{text}"
        );
    }
    assert_says(
        &Sandbox::with("a.toml", "# to do\n").ok("check a.toml").err,
        &["the file is empty"],
    );
}

#[test]
fn a_run_file_stands_for_its_board() {
    let sandbox = Sandbox::new();
    let run = sandbox.json("classroom --games 10 --out a");
    assert_eq!(sandbox.json("check a/run.json"), run["board"]);
}

#[test]
fn a_label_that_promises_an_effect_is_warned_of() {
    let squares = "special = [{ at = 5, label = 'Miss a turn!' }, \
     { at = 6, label = 'Roll again' }, { at = 7, label = 'Turn round' }]";
    let said = Sandbox::with("a.toml", squares).ok("check a.toml").err;
    assert_says(&said, &["square 5", "miss = 1", "square 6", "again = true"]);
    assert!(!said.contains("square 7"));
}
