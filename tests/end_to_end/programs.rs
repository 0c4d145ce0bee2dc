//! Boards pasted from programs: declarations are read, and any other code is refused.

use crate::sandbox::{Sandbox, assert_says};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use serde_json::json;
use snakesim::{Board, Jump, ReadAs, parse_board, parse_board_as};

/// A way to write a board. In `whole`, $N is the size and $S and $L the jumps. In `jump`, $1 and $2
/// are the squares, $k is snake or ladder, and $K the same with a capital.
struct Shape {
    whole: &'static str,
    jump: &'static str,
    between: &'static str,
}

const fn shape(whole: &'static str, jump: &'static str, between: &'static str) -> Shape {
    Shape {
        whole,
        jump,
        between,
    }
}

/// Shapes that must be read. A line of ~ is where other code may be put.
const DECLARATIONS: &[Shape] = &[
    shape(
        "import random\nSIZE = $N\n~\nsnakes = {$S}  # down\nladders = {$L}",
        "$1: $2",
        ", ",
    ),
    shape(
        "class Game:\n  def __init__(self):\n    self.size = $N\n    self.snakes = [$S]\n    \
         self.ladders = [$L]\n~",
        "($1, $2)",
        ", ",
    ),
    shape(
        "~\nconst size = $N; // 8 x 8\nconst snakes = new Map([$S]);\nconst ladders = new Map([$L]);",
        "[$1, $2]",
        ", ",
    ),
    shape(
        "public class A {\n int size = $N;\n Map<Integer, Integer> snakes = new HashMap<>();\n \
         {\n$S\n~\n$L\n }\n}",
        "  $ks.put($1, $2);",
        "\n",
    ),
    shape(
        "int size = $N;\n~\n$S\n$L",
        "$ks.add(new $K($1, $2));",
        "\n",
    ),
    shape(
        "var size = $N;\nvar snakes = new Dictionary<int, int>()\n{\n$S\n};\nvar ladders \
         = new Dictionary<int, int>\n{\n$L\n};\n~",
        "  { $1, $2 }",
        ",\n",
    ),
];

/// Code that could change the board, for all that a reader can tell.
const WORKING_CODE: &[&str] = &[
    "size = isqrt(900)",
    "rows = 60 / 2",
    "snakes, ladders = ladders, snakes",
    "snakes.clear()",
    "del snakes[27]",
    "snakes[27] = 8",
    "ladders = invert(ladders)",
    "ladders += [(2, 9)]",
    "if easy:",
    "if (easy) ladders = [[2, 9]];",
    "void hard() {",
    "#if 0",
    "print(\"snakes\", 2, 1)",
];

fn random_board(random: &mut Random) -> Board {
    let mut board = Board::default();
    board.size = random.random_range(30..=99);
    for from in (3..board.size - 1).step_by(7) {
        if from % 2 == 0 {
            board
                .snakes
                .push(Jump::new(from, random.random_range(1..from)));
        } else {
            board
                .ladders
                .push(Jump::new(from, random.random_range(from + 1..board.size)));
        }
    }
    board
}

fn write(board: &Board, shape: &Shape, other_code: &str) -> String {
    let list = |jumps: &[Jump], kind: &str, capital: &str| {
        let one = |jump: &Jump| {
            shape
                .jump
                .replace("$1", &jump.from.to_string())
                .replace("$2", &jump.to.to_string())
                .replace("$k", kind)
                .replace("$K", capital)
        };
        jumps
            .iter()
            .map(one)
            .collect::<Vec<_>>()
            .join(shape.between)
    };
    shape
        .whole
        .replace("$N", &board.size.to_string())
        .replace("$S", &list(&board.snakes, "snake", "Snake"))
        .replace("$L", &list(&board.ladders, "ladder", "Ladder"))
        .replace('~', other_code)
}

fn is_same_game(read: &Board, board: &Board) -> bool {
    let mut named = board.clone();
    named.name.clone_from(&read.name);
    *read == named
}

#[test]
fn declarations_are_read() {
    let mut random = Random::seed_from_u64(1);
    for shape in DECLARATIONS.iter().cycle().take(20 * DECLARATIONS.len()) {
        let board = random_board(&mut random);
        let text = write(&board, shape, "");
        let read = parse_board(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert!(
            is_same_game(&read.board, &board),
            "{text}\n{:?}",
            read.board
        );
        assert_eq!(read.warnings, [""; 0], "{text}");
    }
}

#[test]
fn working_code_is_refused_with_its_line_and_a_shape_to_try() {
    let board = random_board(&mut Random::seed_from_u64(2));
    for shape in DECLARATIONS {
        for code in WORKING_CODE {
            let text = write(&board, shape, code);
            let Err(snakesim::Error::Refused(problems)) = parse_board(&text) else {
                panic!("this was read:\n{text}")
            };
            let line = text.lines().position(|line| line == *code).unwrap() + 1;
            assert_eq!(problems[0].line, Some(line), "{problems:?}\n{text}");
            assert!(problems[0].cause.contains(code), "{problems:?}");
            assert!(problems[0].may_read_as.is_some());
        }
    }
}

#[test]
fn a_list_that_is_declared_twice_is_refused() {
    Sandbox::with("a.py", "snakes = {27: 8}\nsnakes = {19: 5}")
        .refuses("check a.py", &["line 2", "twice"]);
}

#[test]
fn slashes_divide_in_python_and_begin_a_comment_in_javascript() {
    Sandbox::with("a.txt", "size = 60 // 2\nsnakes = {27: 8}")
        .refuses("check a.txt", &["line 1", "60 // 2", "--read pairs"]);
    let javascript = parse_board("let size = 60 // 2\nlet snakes = {27: 8}").unwrap();
    assert_eq!(javascript.board.size, 60);
}

#[test]
fn digits_that_are_skipped_are_warned_of() {
    let read = parse_board_as("L2-9,S14-3", ReadAs::Pairs, None).unwrap();
    assert_says(&read.warnings.concat(), &["L2, S14"]);
}

#[test]
fn whole_numbers_are_read_in_the_shape_that_is_named() {
    for (shape, text) in [
        (
            ReadAs::Pairs,
            "let x2: [(u8, u8); N] = [(14u8, 3), (2, 9)];",
        ),
        (ReadAs::Pairs, "14-3\n2->9.0"),
        (ReadAs::Lists, "from <- c(14,\n 2)\nto <- c(3, 9)"),
        (ReadAs::Lists, "14\n3\n2; 9"),
        (
            ReadAs::Shifts,
            "0, 7, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, –11, 0, 0",
        ),
        (ReadAs::Shifts, "0 +7 0 0 0 0 0 0\n0 0 0 0 0 -11 0 0"),
    ] {
        let board = parse_board_as(text, shape, None).unwrap().board;
        let size = if shape == ReadAs::Shifts { 16 } else { 100 };
        assert_eq!(
            (board.size, board.snakes, board.ladders),
            (size, vec![Jump::new(14, 3)], vec![Jump::new(2, 9)]),
            "{text}"
        );
    }
    for (shape, text, saying) in [
        ("pairs", "14 3 11 6 2", "5 numbers"),
        ("pairs", "14.5 3", "14.5"),
        ("lists", "14 11\n3", "2 starts"),
        ("shifts", "0, 38-1, 0", "38-1"),
        ("shifts", "0 -5 0", "off the board"),
    ] {
        Sandbox::with("a", text).refuses(&format!("check a --read {shape}"), &[saying]);
    }
    let sandbox = Sandbox::with("a", "jump(140, 3)");
    assert_eq!(
        sandbox.json("check a --read pairs --size 144")["snakes"],
        json!([[140, 3]])
    );
    sandbox.ok("compare a a --read pairs --size 144 --exact --out b");
    assert_says(&sandbox.read("b/report.html"), &["--read pairs"]);
}
