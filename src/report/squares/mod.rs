//! Builds the report of each square.

mod pictures;
mod shaded_text;

use super::csv::file;
use super::file::File;
use super::heat::Heat;
use super::metadata::FORMAT;
use super::page::{Page, about, tables};
use super::phrases::{add_unfinished, route};
use super::table::{FEW, Table, cell_if, decimal_or_dash, or_dash};
use super::terminal::{columns, heading, paragraph};
use super::view::View;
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
    let mut sentences = Vec::from_iter(left_out(game));
    sentences.extend(busiest(squares));
    sentences.extend(worst_setback(squares));
    sentences.extend(after_some_turns(game, squares));
    add_traps(&mut sentences, game, squares);
    sentences.push(route(shortest, game.board()));
    sentences
}

fn busiest(squares: &Squares) -> Option<String> {
    let (square, turns) = squares
        .in_play()
        .filter_map(|(square, _)| Some((square.square, square.visits?)))
        .max_by(|a, b| a.1.total_cmp(&b.1))?;
    Some(format!(
        "A token spends longest on square {square}: {} turns a game.",
        decimal(turns, 4)
    ))
}

fn worst_setback(squares: &Squares) -> Option<String> {
    let setback = *squares.setbacks().first()?;
    Some(format!(
        "Further ahead can be worse: {} is {} turns further from winning than {}.",
        setback.square,
        decimal(setback.loss(), 1),
        setback.better_square
    ))
}

/// Where the token is after the number of turns that was asked about.
fn after_some_turns(game: &Game, squares: &Squares) -> Option<String> {
    let turns = count(squares.after?, "turn");
    let chance_on = |square: u32| squares.squares[square as usize].after;
    let finished = percent(chance_on(game.board().goal())?);
    let (likeliest, chance) = game
        .squares_in_play()
        .filter_map(|square| Some((square, chance_on(square)?)))
        .max_by(|a, b| a.1.total_cmp(&b.1))?;
    let mut sentence = format!("After {turns} it has finished in {finished} of games");
    if chance > 0.0 {
        let chance = percent(chance);
        sentence += &format!(", and its likeliest other square is {likeliest}, at {chance}");
    }
    Some(sentence + ".")
}

/// The parts of the game that a lone token's figures do not show, if it has any.
fn left_out(game: &Game) -> Option<String> {
    let mut parts = Vec::new();
    if game.seats() > 1 {
        parts.push(match game.board().rules.meetings().next() {
            Some("swap") => "no other players to swap with it or to win first".into(),
            Some(rule) => format!("no other players to {rule} it or to win first"),
            None => "no other players to win first".into(),
        });
    }
    if game.board().rules.max_turns.is_some() {
        parts.push("no cap on its turns".into());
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
    let nearest = ranking("Nearest to winning", &ranked, can_stick);
    ranked.reverse();
    let furthest = ranking("Furthest from winning", &ranked, can_stick);
    vec![nearest, furthest, setbacks(squares)]
}

fn ranking(title: &str, ranked: &[(&Square, f64)], can_stick: bool) -> Table {
    let mut table = Table::new(&[
        Left(title),
        Right("mean turns to go"),
        Right("with the best luck"),
        Right("chance of finishing"),
        Right("turns spent here a game"),
    ]);
    for &(square, turns) in ranked.iter().take(FEW) {
        table.row([
            square.square.to_string(),
            decimal(turns, 4),
            or_dash(square.fewest_turns.map(commas)),
            cell_if(can_stick, percent(square.finishes)),
            decimal_or_dash(square.visits, 4),
        ]);
    }
    table
}

fn setbacks(squares: &Squares) -> Table {
    let mut setbacks = Table::new(&[
        Left("Further on, yet worse off"),
        Right("mean turns to go"),
        Right("better square behind it"),
        Right("its turns to go"),
        Right("difference"),
    ]);
    for setback in squares.setbacks().into_iter().take(FEW) {
        setbacks.row([
            setback.square.to_string(),
            decimal(setback.turns_left, 2),
            setback.better_square.to_string(),
            decimal(setback.better_turns_left, 2),
            decimal(setback.loss(), 2),
        ]);
    }
    setbacks
}

/// The text for a terminal.
pub fn summary(game: &Game, squares: &Squares) -> String {
    let mut text = heading(game, ALONE) + &paragraph(answer(game, squares));
    let mut heats = Heat::of_squares(squares);
    heats.retain(|heat| heat.name != "fewest-turns");
    if let Some(turn) = squares.after {
        let chances = squares.squares.iter().filter_map(|square| square.after);
        heats.push(Heat::of_spread(turn, chances));
    }
    for heat in &heats {
        text += &shaded_text::render(game.board(), heat);
    }
    text.extend(best_and_worst(squares).iter().map(columns));
    text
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
        about: vec![about(game, ALONE)],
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
    let mut files = page(game, squares, frames).files(command);
    files.push(file("squares.csv", squares.squares[0], &squares.squares));
    files
}

/// The sentences, tables and heat maps.
pub fn view(game: &Game, squares: &Squares) -> View {
    page(game, squares, &[]).view()
}
