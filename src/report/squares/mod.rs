//! The report of each square.

mod pictures;
mod shaded_text;

use super::csv::file;
use super::file::File;
use super::heat::Heat;
use super::ledger::FORMAT;
use super::page::{Page, about, tables};
use super::phrases::{add_unfinished, route};
use super::table::{FEW, Table, or_dash};
use super::terminal::{columns, heading, paragraph};
use crate::exact::squares::Square;
use crate::figures::Outcomes;
use crate::game::{Board, Game};
use crate::report::json_text::to_text;
use crate::report::table::Column::{Left, Right};
use crate::study::squares::{Frame, Squares};
use crate::text::{commas, count, decimal, percent, shorten};
use serde::Serialize;

const ALONE: &str = "solved exactly for the first player alone, with no limit on turns";

/// A chance of finishing that is 1 but for rounding.
const SURE: f64 = 1.0 - 1e-12;

/// The answer in a few sentences.
pub fn answer(game: &Game, squares: &Squares) -> Vec<String> {
    let Some(shortest) = &squares.shortest_game else {
        return vec!["The first seat's token begins on a trap.".into()];
    };
    let busiest = squares
        .in_play()
        .filter_map(|(it, _)| Some((it.square, it.visits?)))
        .max_by(|a, b| a.1.total_cmp(&b.1));
    let busiest = busiest.map(|(square, turns)| {
        format!(
            "A token spends longest on square {square}: {} turns a game.",
            decimal(turns, 4)
        )
    });
    let setback = squares
        .setbacks()
        .first()
        .map(|[(here, turns), (behind, fewer)]| {
            format!(
                "Further ahead can be worse: {} is {} turns further from winning than {}.",
                here.square,
                decimal(turns - fewer, 1),
                behind.square
            )
        });
    let after = squares.after.and_then(|turns| {
        let (last, before) = squares.squares.split_last()?;
        let likeliest = before
            .iter()
            .max_by(|a, b| a.after.unwrap_or(0.0).total_cmp(&b.after.unwrap_or(0.0)))?;
        let elsewhere = format!(
            ", and its likeliest other square is {}, at {}",
            likeliest.square,
            percent(likeliest.after?)
        );
        let elsewhere = if likeliest.after > Some(0.0) {
            elsewhere
        } else {
            String::new()
        };
        Some(format!(
            "After {} it has finished in {} of games{elsewhere}.",
            count(turns, "turn"),
            percent(last.after?)
        ))
    });
    let findings = [left_out(game), busiest, setback, after];
    let mut sentences: Vec<String> = findings.into_iter().flatten().collect();
    add_traps(&mut sentences, game, squares);
    sentences.push(route(shortest, game.board()));
    sentences
}

/// The parts of the game that a lone token's figures do not show, if it has any.
fn left_out(game: &Game) -> Option<String> {
    let mut parts = Vec::new();
    if game.bumps() {
        parts.push("no other players to bump it or to win first");
    } else if game.seats() > 1 {
        parts.push("no other players to win first");
    }
    if game.board().rules.max_turns.is_some() {
        parts.push("no cap on its turns");
    }
    if parts.is_empty() {
        return None;
    }
    Some(format!(
        "These figures are for one token alone, with {}.",
        parts.join(", and ")
    ))
}

fn add_traps(sentences: &mut Vec<String>, game: &Game, squares: &Squares) {
    let board = game.board();
    let opening = board.players[0].at.unwrap_or(board.rules.start);
    let finished = squares.squares[opening as usize].finishes;
    if finished >= SURE {
        return;
    }
    let outcomes = Outcomes {
        finished,
        stuck: 1.0 - finished,
        capped: 0.0,
    };
    let words = format!(
        "A lone token sticks on a trap in {} of games. Turns to go are over the games that it \
         finishes.",
        percent(outcomes.stuck)
    );
    add_unfinished(sentences, outcomes, Some(words));
}

fn best_and_worst(squares: &Squares) -> Vec<Table> {
    let mut ranked: Vec<_> = squares.in_play().collect();
    // A square from which few games finish is not near to winning, however quick those few are.
    let distance = |(square, turns): &(&Square, f64)| (turns / square.finishes) as f32;
    ranked.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    let can_stick = ranked.iter().any(|(square, _)| square.finishes < SURE);
    let table = |title: &str, rows: &mut dyn Iterator<Item = &(&Square, f64)>| {
        let mut table = Table::new(&[
            Left(title),
            Right("mean turns to go"),
            Right("with the best luck"),
            Right("chance of finishing"),
            Right("turns spent here a game"),
        ]);
        for (square, turns) in rows.take(FEW) {
            let finishes = if can_stick {
                percent(square.finishes)
            } else {
                String::new()
            };
            let visits = or_dash(square.visits.map(|visits| decimal(visits, 4)));
            table.row([
                square.square.to_string(),
                decimal(*turns, 4),
                or_dash(square.fewest_turns.map(commas)),
                finishes,
                visits,
            ]);
        }
        table
    };
    let mut setbacks = Table::new(&[
        Left("Further on, yet worse off"),
        Right("mean turns to go"),
        Right("better square behind it"),
        Right("its turns to go"),
        Right("difference"),
    ]);
    for [(here, turns), (behind, fewer)] in squares.setbacks().into_iter().take(FEW) {
        setbacks.row([
            here.square.to_string(),
            decimal(turns, 2),
            behind.square.to_string(),
            decimal(fewer, 2),
            decimal(turns - fewer, 2),
        ]);
    }
    vec![
        table("Nearest to winning", &mut ranked.iter()),
        table("Furthest from winning", &mut ranked.iter().rev()),
        setbacks,
    ]
}

fn csv_file(squares: &Squares) -> File<'_> {
    file("squares.csv", squares.squares[0], squares.squares.iter())
}

/// The text for a terminal.
pub fn summary(game: &Game, squares: &Squares) -> String {
    let mut text = heading(game.board(), ALONE) + &paragraph(answer(game, squares));
    let after = squares.after.map(|turn| {
        Heat::of_spread(
            turn,
            squares.squares.iter().filter_map(|square| square.after),
        )
    });
    let heats = Heat::of_squares(squares)
        .into_iter()
        .filter(|heat| heat.name != "fewest-turns")
        .chain(after);
    text.extend(heats.map(|heat| shaded_text::render(game.board(), &heat)));
    text + &best_and_worst(squares)
        .iter()
        .map(columns)
        .collect::<String>()
}

#[derive(Serialize)]
struct OfSquares<'a> {
    format: u32,
    board: &'a Board,
    after_turns: Option<u64>,
    route: Option<&'a str>,
    squares: &'a [Square],
}

/// The JSON document.
pub fn document(game: &Game, all: &Squares) -> String {
    to_text(&OfSquares {
        format: FORMAT,
        board: game.board(),
        after_turns: all.after,
        route: all.route(),
        squares: &all.squares,
    })
}

fn page<'a>(game: &'a Game, squares: &Squares, frames: &[Frame]) -> Page<'a> {
    Page {
        title: format!("{}, square by square", shorten(&game.board().name, 60)),
        answer: answer(game, squares),
        about: vec![about(game.board(), ALONE)],
        figures: tables(&best_and_worst(squares)),
        pictures: pictures::all(game, squares, frames),
        board: Some(game.board()),
    }
}

/// The names that the CSV files and the pictures may have.
pub const FILE_NAMES: &[&str] = &[
    "squares.csv",
    "visits.svg",
    "turns-left.svg",
    "fewest-turns.svg",
    "finishes.svg",
    "after.svg",
    "route.svg",
];

/// The CSV files, the pictures and the page.
pub fn files<'a>(
    game: &Game,
    squares: &'a Squares,
    frames: &[Frame],
    command: &str,
) -> Vec<File<'a>> {
    page(game, squares, frames)
        .files(command)
        .into_iter()
        .chain([csv_file(squares)])
        .collect()
}

/// The sentences, tables and heat maps.
pub fn view(game: &Game, squares: &Squares) -> super::View {
    page(game, squares, &[]).view()
}
