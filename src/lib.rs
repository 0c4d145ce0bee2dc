//! Statistics of Snakes & Ladders, by playing millions of games and by solving the game exactly.
//!
//! ```
//! use snakesim::{Board, Game, Jump, Simulation};
//!
//! let mut board = Board::default();
//! board.snakes = vec![Jump::new(87, 32), Jump::new(45, 18)];
//! board.ladders = vec![Jump::new(7, 33), Jump::new(50, 69)];
//! let game = Game::new(board)?;
//! let played = Simulation::new(&game).games(100_000).seed(7).run()?.turns;
//! let solved = snakesim::solve(&game)?.turns;
//! assert!((played.mean.unwrap() - solved.mean.unwrap()).abs() < 4.0 * played.mean_se.unwrap());
//! # Ok::<(), snakesim::Error>(())
//! ```
//!
//! A [`Board`] is built in code, or read with [`read_board`] or [`parse_board`]. [`Game::new`]
//! checks it. Nothing here prints or exits.
//!
//! | To | Use |
//! | --- | --- |
//! | get a game's [`Figures`] | [`Simulation`] or [`solve`] |
//! | follow or cancel long work | [`Monitor`] |
//! | save, resume, split and merge a run | [`Runner`] and [`Run`] |
//! | step through one game, and tell it | [`Play`] |
//! | compare, race or design boards, weigh jumps, or check a program | [`Study`] |
//! | vary a board's settings, or show what is odd about it | [`Draft`], [`Change`] and [`Sweep`] |
//! | draw a board | `draw` |
//! | make summaries, CSV files and pages | [`report`] |
//! | store a board or any result | [`serde::Serialize`], and for a board [`serde::Deserialize`] |
//!
//! ```
//! let board = snakesim::read_board("classroom")?.board;
//! let json = serde_json::to_string(&board).unwrap();
//! assert_eq!(serde_json::from_str::<snakesim::Board>(&json).unwrap(), board);
//! let figures = serde_json::to_value(snakesim::solve(&snakesim::Game::new(board)?)?).unwrap();
//! assert_eq!(figures["seats"][3]["name"], "Player 4");
//! # Ok::<(), snakesim::Error>(())
//! ```
//!
//! Every feature is on by default, and each includes the one before. The engines need none.
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `draw` | boards as SVG |
//! | `report` | summaries, CSV files, charts and pages |
//! | `cli` | the `sim` command, and `store`, which keeps its folders of reports |
//! | `pdf` | boards as PDF and PNG |

// The command names the library as any other program does.
#[cfg(feature = "cli")]
extern crate self as snakesim;

// Data flows one way: each module uses only those above it. tests/end_to_end/layers.rs checks that.
mod named;

pub mod text;

mod read_as;

mod error;

mod monitor;

pub mod numbers;

mod linear;

mod game;

mod input;

mod figures;

mod exact;

mod simulate;

mod study;

pub mod report;

#[cfg(feature = "cli")]
pub mod store;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use error::{Error, ErrorKind, Problem, Result};
pub use exact::squares::Square;
pub use exact::{Matrix, MatrixStep, Route, solve, solve_mean};
pub use figures::{
    Bin, Extras, Figures, JumpHits, Length, Minutes, Outcomes, Quantile, Rolls, Seat, Span, Turns,
};
pub use game::setting::Form;
pub use game::{
    Again, Board, Chance, Combine, Consequence, Dice, Ending, Finish, Game, Jump, JumpKind,
    Overshoot, Player, Rules, Shift, Special, ThreeInARow,
};
pub use input::{
    Change, Draft, GameLog, LoggedMove, Reading, Setting, built_in_boards, parse_board,
    parse_board_as, read_board, read_boards, read_text, settings,
};
pub use monitor::{Monitor, Progress};
pub use named::Named;
pub use read_as::ReadAs;
#[cfg(feature = "draw")]
pub use report::pictures::{
    paper::Paper,
    sheet::{Sheet, draw, draw_answers, draw_pages, draw_sheet},
};
pub use simulate::{DEFAULT_GAMES, GameRecord, Kernel, Part, Run, Runner, Shard, Simulation};
pub use study::candidates::{Candidates, NewJump};
pub use study::compare::{Compared, HeadToHead, RaceMeans};
pub use study::design::{Bound, BoundCheck, DesignSpec, Designed, Quantity, Side, Targets};
pub use study::forks::Fork;
pub use study::front_end;
pub use study::impact::{Impact, JumpImpact};
pub use study::play::{Destination, Move, MoveKind, Order, Play, RollSource};
pub use study::race::{
    Course, ExampleRace, Frequency, Measure, Race, RaceJump, RaceRecord, RaceSpec, Spread,
};
pub use study::squares::{Setback, Squares};
pub use study::sweep::{Sweep, Variant};
pub use study::verify::{MoveVerdict, Suspect, Verdict, WrongMove};
pub use study::{Difference, Sampling, Study};
