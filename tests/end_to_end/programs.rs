//! Boards inside programs: each is read as its own game, or refused, or the warning names its line.

use crate::sandbox::{Sandbox, assert_says};
use rand::seq::IndexedRandom;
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

/// Shapes that must be read. A line of ~ is where unrelated lines may go.
const LITERALS: &[Shape] = &[
    shape(
        "~\nSIZE = $N\n~\nsnakes = {$S}\nladders = {$L}\n~",
        "$1: $2",
        ", ",
    ),
    shape("size = $N\n~\nhops = ($S,\n $L)\n~", "[$1, $2]", ",\n "),
    shape(
        "class Game:\n  def __init__(self):\n    self.size = $N\n    self.snakes = \
         dict([$S])\n    self.ladders = dict([$L])\n~",
        "($1, $2)",
        ", ",
    ),
    shape(
        "size = $N\nsnakes = np.array([$S])\n~\nladders = np.array([$L], dtype=int)",
        "[$1, $2]",
        ", ",
    ),
    shape(
        "size = $N\nsnakes = {}\nladders = {}\n~\n$S\n$L",
        "$ks[$1] = $2",
        "\n",
    ),
    shape("size = $N\n~\n$S\n$L\n~", "board.add_$k($1, $2)", "\n"),
    shape(
        "const size = $N; // 8 x 8\n~\nconst snakes = new Map([$S]);\nconst ladders = new \
         Map([$L]);",
        "[$1, $2]",
        ", ",
    ),
    shape(
        "public class A {\n int size = $N;\n Map<Integer, Integer> snakes = new HashMap<>();\n {\n$S\n$L\n }\n}",
        "  $ks.put($1, $2);",
        "\n",
    ),
    shape(
        "int size = $N;\n~\n$S\n$L",
        "$ks.add(new $K($1, $2));",
        "\n",
    ),
    shape("int size = $N;\n$S\n$L", "$K j$1 = new $K($1, $2);", "\n"),
    shape(
        "var size = $N;\nvar snakes = new Dictionary<int, int>()\n{\n$S\n};\nvar ladders \
         = new Dictionary<int, int>\n{\n$L\n};",
        "  { $1, $2 }",
        ",\n",
    ),
    shape(
        "var size = $N;\nvar jumps = new Dictionary<int, int> {\n$S,\n$L\n};",
        "  [$1] = $2",
        ",\n",
    ),
    shape(
        "#define SIZE $N\nint snakes[][2] = {$S};\nint ladders[][2] = {$L};",
        "{$1, $2}",
        ", ",
    ),
    shape(
        "val size = $N\nval snakes = mapOf($S)\nval ladders = mapOf($L)",
        "$1 to $2",
        ", ",
    ),
    shape(
        "fn main() {\n let size: u32 = $N;\n let snakes = HashMap::from([$S]);\n let ladders = vec![$L];\n}",
        "($1, $2)",
        ", ",
    ),
    shape(
        "size <- $N\n~\nsnakes <- list($S)\nladders <- list($L)",
        "c($1, $2)",
        ", ",
    ),
    shape(
        "size = $N\nsnakes.and.ladders <- rbind($S,\n $L)",
        "c($1, $2)",
        ", ",
    ),
    shape("size = $N\n$S\n$L", "board.add(Type.$K, $1, $2);", "\n"),
    shape(
        "size = $N\ndef snakes():\n  return {$S}\ndef ladders():\n  return {$L}",
        "$1: $2",
        ", ",
    ),
    shape(
        "int size = $N;\nint snakes[] = {\n$S\n};\nint ladders[] = {\n$L\n};",
        "$1, $2",
        ",\n",
    ),
    shape(
        "$size = $N;\n$snakes = array($S);\n$ladders = [$L];",
        "$1 => $2",
        ", ",
    ),
];

/// Shapes in which the size or some jumps are known only by running the program.
const COMPUTED: &[Shape] = &[
    shape(
        "size = isqrt($N * $N)\nsnakes = {$S}\nladders = {$L}",
        "$1: $2",
        ", ",
    ),
    shape(
        "size = 2 * $N // 2\n~\nsnakes = {$S}\nladders = {$L}",
        "$1: $2",
        ", ",
    ),
    shape(
        "board = [0] * ($N + 1)\nsnakes = {$S}\nladders = {$L}",
        "$1: $2",
        ", ",
    ),
    shape(
        "size = $N\nsnakes = {$S}\nladders = invert({$L})",
        "$2: $1",
        ", ",
    ),
    shape(
        "size = $N\nsnakes = {$S}\nladders = {}\nif easy:\n  ladders.update({$L})",
        "$1: $2",
        ", ",
    ),
    shape("size = $N\nsnakes = {$S}\nup = {$L}\n~", "$1: $2", ", "),
    shape("size = $N\n$S\n$L", "if pos == $1:\n  pos = $2", "\n"),
    shape(
        "int size = $N;\nint[] board = new int[size];\n$S\n$L",
        "board[$1] = $2;",
        "\n",
    ),
    shape(
        "size = $N\nsnakes = [$S]\nladders = [$L]",
        "(($1, 1), ($2, 1))",
        ", ",
    ),
];

const UNRELATED: &[&str] = &[
    "verbose = True",
    "title = \"Games: \" + str(10)",
    "dice = random.randint(1, 6)",
    "WIDTH = 800",
    "HEIGHT = 600",
    "RED = (255, 0, 0)",
    "position = 0",
    "name = input(\"Who?\")",
    "print(\"snakes\", 2, 1)",
    "# snakes = {9: 1}",
    "half = len(values) // 2",
    "finish = False",
    "def roll():\n    return random.randint(1, 6)",
    "while position < size:\n    position = snakes.get(position, position)",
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

fn write(board: &Board, shape: &Shape, random: &mut Random) -> String {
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
    let text = shape
        .whole
        .replace("$N", &board.size.to_string())
        .replace("$S", &list(&board.snakes, "snake", "Snake"))
        .replace("$L", &list(&board.ladders, "ladder", "Ladder"));
    let mut unrelated = UNRELATED.sample(random, 9).copied();
    let mut fill = |line: &str| {
        if line == "~" {
            unrelated.by_ref().take(3).collect::<Vec<_>>().join("\n")
        } else {
            line.into()
        }
    };
    text.lines().map(|line| fill(line) + "\n").collect()
}

fn is_same_game(read: &Board, board: &Board) -> bool {
    let mut named = board.clone();
    named.name.clone_from(&read.name);
    *read == named
}

#[test]
fn literals_are_read_whatever_stands_round_them() {
    let mut random = Random::seed_from_u64(1);
    for shape in LITERALS.iter().cycle().take(40 * LITERALS.len()) {
        let board = random_board(&mut random);
        let text = write(&board, shape, &mut random);
        let read = parse_board(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert!(
            is_same_game(&read.board, &board),
            "{text}\n{:?}",
            read.board
        );
    }
}

#[test]
fn what_would_have_to_be_run_is_refused_with_its_line_and_a_shape_to_try() {
    let mut random = Random::seed_from_u64(2);
    for shape in COMPUTED.iter().cycle().take(20 * COMPUTED.len()) {
        let text = write(&random_board(&mut random), shape, &mut random);
        let Err(snakesim::Error::Refused(problems)) = parse_board(&text) else {
            panic!("this was read:\n{text}")
        };
        assert!(
            problems
                .iter()
                .any(|problem| problem.line.is_some() && problem.may_read_as.is_some()),
            "{problems:?}\n{text}"
        );
    }
}

#[test]
fn slashes_divide_in_python_and_begin_a_comment_in_javascript() {
    let text = "size = 60 // 2\nsnakes = {27: 8}";
    for name in ["a.py", "a.txt"] {
        Sandbox::with(name, text).refuses(
            &format!("check {name}"),
            &["line 1", "60 // 2", "--read pairs"],
        );
    }
    assert_eq!(Sandbox::with("a.js", text).json("check a.js")["size"], 60);
    assert_eq!(
        parse_board("size = 64 // 8 x 8\nsnakes = {27: 8}")
            .unwrap()
            .board
            .size,
        64
    );
}

#[test]
fn players_are_never_named_by_code_or_by_positions() {
    for (line, players) in [
        ("players = input(\"How many?\")", 1),
        ("players = [1, 1]", 2),
    ] {
        for jumps in ["snakes = {27: 8}", "snakes = [[27, 8]]", "snake 27 8"] {
            let Ok(read) = parse_board(format!("{jumps}\n{line}")) else {
                continue;
            };
            assert!(
                read.warnings
                    .iter()
                    .any(|warning| warning.contains("line 2")),
                "{jumps} {line}: {read:?}"
            );
            if jumps.contains('=') {
                assert_eq!(read.board.players, snakesim::Player::numbered(players));
            }
        }
    }
    assert_eq!(
        parse_board("players = [\"1\", \"1\"]")
            .unwrap()
            .board
            .players[1]
            .name,
        "1"
    );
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
