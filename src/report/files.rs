//! The one list of a report's files, by which they are foreseen, written and told from other
//! people's.

use crate::game::{Finish, Game};
use std::io::{self, Write};

pub const RUN: &str = "run.json";
/// The counts of a run whose report is not written yet, where run.json has to stay as it is.
pub const UNFINISHED: &str = "run.unfinished.json";
/// The name that marks a report's pictures.
pub const CHART_MARK: &str = "data-sim-report";
/// The first cell of the matrix as a grid.
pub const GRID_CORNER: &str = "from_to";
/// The most boards that a comparison draws.
pub const MOST_BOARDS: usize = 6;

/// A report that is about to be made.
#[derive(Clone, Copy)]
pub enum Kind<'a> {
    Run(&'a Game),
    Exact {
        game: &'a Game,
        matrix: bool,
    },
    /// With so many different layouts.
    Compare {
        boards: usize,
    },
    Impact,
    Squares,
}

impl Kind<'_> {
    fn is_of(self, test: fn(&Game) -> bool) -> bool {
        matches!(self, Self::Run(game) | Self::Exact { game, .. } if test(game))
    }

    fn is_of_a_game(self) -> bool {
        self.is_of(|_| true)
    }

    /// The names that its files may have.
    pub fn files(self) -> Vec<String> {
        let boards = if let Self::Compare { boards } = self {
            boards.min(MOST_BOARDS)
        } else {
            0
        };
        FILES
            .iter()
            .filter(|(_, _, has)| has(self))
            .flat_map(|(name, ..)| numbered(name, boards))
            .collect()
    }
}

/// A file's name, text from near its start (or texts, between bars), and which reports have it. A
/// file of that name without that text is someone else's. Nothing may leave this list, since old
/// reports must still be known.
type Entry = (&'static str, &'static str, fn(Kind) -> bool);

const FILES: &[Entry] = &[
    (RUN, RUN_MARK, |kind| kind.is_of_a_game()),
    (UNFINISHED, RUN_MARK, |kind| matches!(kind, Kind::Run(_))),
    (
        "report.html",
        "<meta name=\"generator\" content=\"sim\">",
        |_| true,
    ),
    ("summary.csv", "board,size,players,dice,", |kind| {
        kind.is_of_a_game()
    }),
    ("turns.csv", "turns,games,share,cumulative", |kind| {
        kind.is_of_a_game()
    }),
    ("lengths.csv", "length,games,share,cumulative", |kind| {
        kind.is_of(|game| game.seats() > 1)
    }),
    ("jumps.csv", "kind,from,to,label,hits,per_game", |kind| {
        kind.is_of_a_game()
    }),
    ("seats.csv", "seat,name,wins,share,", |kind| {
        kind.is_of_a_game()
    }),
    ("places.csv", "seat,place,games,share", |kind| {
        kind.is_of(|game| game.board().rules.finish == Finish::Last)
    }),
    ("matrix.csv", "from,to,probability", |kind| {
        matches!(kind, Kind::Exact { matrix: true, .. })
    }),
    ("matrix-grid.csv", GRID_CORNER, |kind| {
        matches!(kind, Kind::Exact { matrix: true, .. })
    }),
    ("compare.csv", "label,board,", |kind| {
        matches!(kind, Kind::Compare { .. })
    }),
    ("distributions.csv", "label,board,", |kind| {
        matches!(kind, Kind::Compare { .. })
    }),
    (
        "impact.csv",
        "kind,from,to,label,per_game,seen|kind,from,to,mean,effect",
        |kind| matches!(kind, Kind::Impact),
    ),
    ("squares.csv", "square,visits,finishes,turns_left", |kind| {
        matches!(kind, Kind::Squares)
    }),
    ("board.svg", CHART_MARK, |kind| {
        kind.is_of_a_game() || matches!(kind, Kind::Impact)
    }),
    ("board-#.svg", CHART_MARK, |kind| {
        matches!(kind, Kind::Compare { .. })
    }),
    ("distribution.svg", CHART_MARK, |kind| {
        kind.is_of_a_game() || matches!(kind, Kind::Compare { .. })
    }),
    ("done.svg", CHART_MARK, |kind| kind.is_of_a_game()),
    ("jumps.svg", CHART_MARK, |kind| {
        kind.is_of(|game| !game.jumps().is_empty())
    }),
    ("seats.svg", CHART_MARK, |kind| {
        kind.is_of(|game| game.seats() > 1)
    }),
    ("means.svg", CHART_MARK, |kind| {
        matches!(kind, Kind::Compare { .. })
    }),
    ("varied.svg", CHART_MARK, |kind| {
        matches!(kind, Kind::Compare { .. })
    }),
    ("visits.svg", CHART_MARK, |kind| {
        kind.is_of_a_game() || matches!(kind, Kind::Squares)
    }),
    ("turns-left.svg", CHART_MARK, |kind| {
        matches!(kind, Kind::Squares)
    }),
    ("fewest-turns.svg", CHART_MARK, |kind| {
        matches!(kind, Kind::Squares)
    }),
    ("finishes.svg", CHART_MARK, |kind| {
        matches!(kind, Kind::Squares)
    }),
    ("after.svg", CHART_MARK, |kind| {
        matches!(kind, Kind::Squares)
    }),
    ("route.svg", CHART_MARK, |kind| {
        matches!(kind, Kind::Squares)
    }),
    ("effects.svg", CHART_MARK, |kind| {
        matches!(kind, Kind::Impact)
    }),
];

const RUN_MARK: &str = "{\n  \"format\": 1,\n  \"method\": \"";

/// A `#` in a name stands for each board's number.
fn numbered(name: &str, boards: usize) -> impl Iterator<Item = String> {
    (1..=if name.contains('#') { boards } else { 1 })
        .map(|number| name.replace('#', &number.to_string()))
}

pub fn all_names() -> impl Iterator<Item = String> {
    FILES
        .iter()
        .flat_map(|(name, ..)| numbered(name, MOST_BOARDS))
}

/// The texts of which a report's file of this name has one near its start.
pub fn marks(name: &str) -> impl Iterator<Item = &'static str> {
    let entry = FILES
        .iter()
        .find(|(own, ..)| numbered(own, MOST_BOARDS).any(|own| own == name));
    entry.into_iter().flat_map(|(_, marks, _)| marks.split('|'))
}

pub type Writer<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a>;

/// A file of a report, not yet written.
pub struct File<'a> {
    pub name: String,
    pub write: Writer<'a>,
}

impl<'a> File<'a> {
    pub fn new(name: &str, text: impl AsRef<str> + 'a) -> Self {
        Self::streamed(name, move |out| out.write_all(text.as_ref().as_bytes()))
    }

    pub fn with_bom(self) -> Self {
        Self::streamed(&self.name, |out| {
            out.write_all("\u{feff}".as_bytes())
                .and_then(|()| (self.write)(out))
        })
    }

    pub fn streamed(name: &str, write: impl FnOnce(&mut dyn Write) -> io::Result<()> + 'a) -> Self {
        Self {
            name: name.into(),
            write: Box::new(write),
        }
    }
}
