//! The one list of a report's files, by which they are foreseen, written and told from other
//! people's.

use crate::game::{Finish, Game};
use crate::report::files::{CHART_MARK, GRID_CORNER, MOST_BOARDS, RUN};

pub const PAGE: &str = "report.html";
/// The counts of a run whose report is not written yet, where run.json has to stay as it is.
pub const UNFINISHED: &str = "run.unfinished.json";

/// A report that is about to be made.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Kind<'a> {
    /// Of a simulation.
    Run(&'a Game),
    /// Of a solution.
    Exact {
        /// What is solved.
        game: &'a Game,
        /// Whether it has the matrix.
        matrix: bool,
    },
    /// Of a comparison.
    Compare {
        /// How many different layouts it may draw.
        boards: usize,
    },
    /// Of what each jump does, or of the jumps that could be added.
    Impact,
    /// Of each square.
    Squares,
    /// Of the course of many games.
    Race,
}

/// What can be told of a report that is on the disk.
#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    Run,
    Exact,
    /// It has a page but no run.json: a study, or a report that has lost that file.
    Unknown,
}

/// The reports that have a file.
#[derive(Clone, Copy)]
enum When {
    Always,
    Run,
    /// A run or a solution.
    Game,
    /// One whose game passes this test.
    GameWith(fn(&Game) -> bool),
    Matrix,
    Compare,
    Impact,
    Squares,
    Race,
}

/// A file that a report may have.
struct FileSpec {
    name: &'static str,
    /// Texts of which it has one near its start. A file of this name without one is someone else's.
    marks: &'static [&'static str],
    when: &'static [When],
}

const fn file(
    name: &'static str,
    marks: &'static [&'static str],
    when: &'static [When],
) -> FileSpec {
    FileSpec { name, marks, when }
}

const RUN_MARK: &[&str] = &["{\n  \"format\": 1,\n  \"method\": \""];
const CHART: &[&str] = &[CHART_MARK];
const SEVERAL_SEATS: When = When::GameWith(|game| game.seats() > 1);
const PLAYS_ON: When = When::GameWith(|game| game.board().rules.finish == Finish::Last);
const HAS_JUMPS: When = When::GameWith(|game| !game.jumps().is_empty());

/// Nothing may leave this list, since old reports must still be known.
const FILES: &[FileSpec] = &[
    file(RUN, RUN_MARK, &[When::Game]),
    file(UNFINISHED, RUN_MARK, &[When::Run]),
    file(
        PAGE,
        &["<meta name=\"generator\" content=\"sim\">"],
        &[When::Always],
    ),
    file("summary.csv", &["board,size,players,dice,"], &[When::Game]),
    file(
        "turns.csv",
        &["turns,games,share,cumulative"],
        &[When::Game],
    ),
    file(
        "lengths.csv",
        &["length,games,share,cumulative"],
        &[SEVERAL_SEATS],
    ),
    file(
        "jumps.csv",
        &["kind,from,to,label,hits,per_game"],
        &[When::Game],
    ),
    file("seats.csv", &["seat,name,wins,share,"], &[When::Game]),
    file("places.csv", &["seat,place,games,share"], &[PLAYS_ON]),
    file("matrix.csv", &["from,to,probability"], &[When::Matrix]),
    file("matrix-grid.csv", &[GRID_CORNER], &[When::Matrix]),
    file("compare.csv", &["label,board,"], &[When::Compare]),
    file("distributions.csv", &["label,board,"], &[When::Compare]),
    file(
        "impact.csv",
        &[
            "kind,from,to,label,per_game,seen",
            "kind,from,to,mean,effect",
        ],
        &[When::Impact],
    ),
    file(
        "squares.csv",
        &["square,visits,finishes,turns_left"],
        &[When::Squares],
    ),
    file("race.csv", &["measure,mean,mean_se,"], &[When::Race]),
    file(
        "race-distributions.csv",
        &["measure,value,games,share"],
        &[When::Race],
    ),
    file(
        "race-jumps.csv",
        &["kind,from,to,seen,turns_if_hit"],
        &[When::Race],
    ),
    file("long-games.svg", CHART, &[When::Race]),
    file("race-1.svg", CHART, &[When::Race]),
    file("race-2.svg", CHART, &[When::Race]),
    file("race-3.svg", CHART, &[When::Race]),
    file("snakes.svg", CHART, &[When::Race]),
    file("ladders.svg", CHART, &[When::Race]),
    file("rolls.svg", CHART, &[When::Race]),
    file("stall.svg", CHART, &[When::Race]),
    file("lead-changes.svg", CHART, &[When::Race]),
    file("comeback.svg", CHART, &[When::Race]),
    file("margin.svg", CHART, &[When::Race]),
    file("board.svg", CHART, &[When::Game, When::Impact]),
    file("distribution.svg", CHART, &[When::Game, When::Compare]),
    file("done.svg", CHART, &[When::Game]),
    file("jumps.svg", CHART, &[HAS_JUMPS]),
    file("seats.svg", CHART, &[SEVERAL_SEATS]),
    file("means.svg", CHART, &[When::Compare]),
    file("varied.svg", CHART, &[When::Compare]),
    file("visits.svg", CHART, &[When::Game, When::Squares]),
    file("turns-left.svg", CHART, &[When::Squares]),
    file("fewest-turns.svg", CHART, &[When::Squares]),
    file("finishes.svg", CHART, &[When::Squares]),
    file("after.svg", CHART, &[When::Squares]),
    file("route.svg", CHART, &[When::Squares]),
    file("effects.svg", CHART, &[When::Impact]),
];

/// The pictures of a comparison's first few boards.
fn board_names(boards: usize) -> impl Iterator<Item = String> {
    (1..=boards.min(MOST_BOARDS)).map(|number| format!("board-{number}.svg"))
}

impl Kind<'_> {
    fn is(self, when: When) -> bool {
        match (when, self) {
            (When::GameWith(test), Self::Run(game) | Self::Exact { game, .. }) => test(game),
            (When::Matrix, Self::Exact { matrix, .. }) => matrix,
            (When::Always, _)
            | (When::Run, Self::Run(_))
            | (When::Game, Self::Run(_) | Self::Exact { .. })
            | (When::Compare, Self::Compare { .. })
            | (When::Impact, Self::Impact)
            | (When::Squares, Self::Squares)
            | (When::Race, Self::Race) => true,
            _ => false,
        }
    }

    /// The names that its files may have.
    pub fn files(self) -> Vec<String> {
        let boards = if let Self::Compare { boards } = self {
            boards
        } else {
            0
        };
        let own = FILES
            .iter()
            .filter(|file| file.when.iter().any(|&when| self.is(when)));
        own.map(|file| file.name.into())
            .chain(board_names(boards))
            .collect()
    }
}

impl Family {
    pub fn may_have(self, name: &str) -> bool {
        let fits = |when: &When| match when {
            When::Always | When::Run | When::Game | When::GameWith(_) => true,
            When::Matrix => self == Self::Exact,
            _ => self == Self::Unknown,
        };
        match FILES.iter().find(|file| file.name == name) {
            Some(file) => file.when.iter().any(fits),
            None => self == Self::Unknown,
        }
    }
}

pub fn all_names() -> impl Iterator<Item = String> {
    FILES
        .iter()
        .map(|file| file.name.into())
        .chain(board_names(MOST_BOARDS))
}

/// The texts of which a report's file of this name has one near its start.
pub fn marks(name: &str) -> &'static [&'static str] {
    match FILES.iter().find(|file| file.name == name) {
        Some(file) => file.marks,
        None if board_names(MOST_BOARDS).any(|own| own == name) => CHART,
        None => &[],
    }
}
