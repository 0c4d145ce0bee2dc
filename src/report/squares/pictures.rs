//! Draws the pictures of `sim squares`: a heat map for each figure, a map of where the token may be
//! after each turn (its *spread*), and a shortest game.

use crate::exact::Route;
use crate::game::Game;
use crate::report::heat::Heat;
use crate::report::pictures::Picture;
use crate::report::pictures::grid::{Grid, INK};
use crate::report::pictures::svg::path;
use crate::report::pictures::{heat_map, hits};
use crate::study::squares::{Frame, Squares};
use crate::text::{count, join};
use maud::{Markup, html};

/// Only this number of a route's rolls are drawn, to keep the picture small.
const MOST_DISCS: usize = 200;

pub fn all(game: &Game, squares: &Squares, frames: &[Frame]) -> Vec<Picture> {
    let heats = Heat::of_squares(squares);
    let mut pictures = Vec::from_iter(heats.iter().map(|heat| map(game, heat)));
    if let Some(spread) = spread(game, squares.after, frames) {
        pictures.insert(1, spread);
    }
    if let Some(shortest) = &squares.shortest_game {
        pictures.push(route(game, shortest));
    }
    pictures
}

fn map(game: &Game, heat: &Heat) -> Picture {
    let caption = if heat.name == "visits" {
        heat_map::jumps_caption(game)
    } else {
        "For a token that is about to roll there."
    };
    let (scale, unit) = if heat.is_percentage() {
        (100.0, "%")
    } else {
        (1.0, " turns")
    };
    let numbers = heat.values.iter().map(|value| match value {
        Some(value) => digits(scale * value),
        None => "-".into(),
    });
    Picture {
        controls: Some(readout(game, &join(numbers, ","), unit, None)),
        ..heat_map::picture(game, heat, caption)
    }
}

/// A value to about four significant digits, in as few characters as keep the page small: 0.25 is
/// `.25`, and 0 is the empty string. heat.js reads these back as numbers.
fn digits(value: f64) -> String {
    let places = (3.0 - value.log10().floor()).clamp(0.0, 4.0) as usize;
    let text = format!("{value:.places$}");
    if places == 0 {
        text
    } else {
        // The text has a point, so the zeros at both ends can go.
        text.trim_matches('0').trim_end_matches('.').into()
    }
}

/// What heat.js needs to shade a map again when its slider moves. Both are lists with commas.
#[derive(Default)]
struct Slider {
    /// The turn that each frame shows.
    turns: String,
    /// The value at which each shade begins.
    edges: String,
}

/// The element in which heat.js shows the value under the pointer. `frames` has each square's
/// value, with commas between squares and a semicolon between the turns of a slider.
fn readout(game: &Game, frames: &str, unit: &str, slider: Option<Slider>) -> Markup {
    let Slider { turns, edges } = slider.unwrap_or_default();
    html! {
        output
            .readout
            data-columns=(game.board().columns())
            data-rows=(Grid(game.board()).rows())
            data-unit=(unit)
            data-turns=(turns)
            data-edges=(edges)
            data-frames=(frames) {}
    }
}

/// The map of the token's spread, with a slider over the turns.
fn spread(game: &Game, asked: Option<u64>, frames: &[Frame]) -> Option<Picture> {
    // The slider begins at the turn that was asked about, or else a twentieth of the way along,
    // where the token has begun to spread.
    let first = frames
        .iter()
        .position(|frame| Some(frame.turn) == asked)
        .unwrap_or(frames.len().div_ceil(20));
    let frame = frames.get(first)?;
    let heat = Heat::of_spread(frame.turn, frame.chances.iter().copied());
    let percents = |shares: &[f64]| join(shares.iter().map(|share| digits(100.0 * share)), ",");
    let numbers = join(frames.iter().map(|frame| percents(&frame.chances)), ";");
    let turns = join(frames.iter().map(|frame| frame.turn), ",");
    let edges = percents(&heat.edges(heat_map::SHADES.len()));
    let controls = html! {
        input
            type="range"
            min="0"
            max=(frames.len() - 1)
            value=(first)
            aria-label="Turns"
            autocomplete="off";
        (readout(game, &numbers, "%", Some(Slider { turns, edges })))
    };
    Some(Picture {
        controls: Some(controls),
        ..heat_map::picture(game, &heat, "Move the slider to see it spread.")
    })
}

fn route(game: &Game, route: &Route) -> Picture {
    let grid = Grid(game.board());
    let mut picture = hits::plain("route", "A shortest game", game);
    // The route runs a little off each square's middle, clear of its number.
    let centre = |square| grid.point(square, 34.0, 36.0);
    let [start, ..] = route.moves[0];
    let mut points = vec![centre(start)];
    for &[_, landing, end] in &route.moves {
        points.extend([centre(landing), centre(end)]);
    }
    picture.body = html! {
        (picture.body)
        path d=(grid.outline()) fill="#fff" fill-opacity=".45" {}
        path d=(path(points)) fill="none" stroke=(INK) stroke-width="4" stroke-linejoin="round" {}
        @for (roll, [_, landing, _]) in route.rolls.split(',').zip(&route.moves).take(MOST_DISCS) {
            @let (x, y) = centre(*landing);
            circle cx=(x) cy=(y) r="16" fill=(INK) {}
            text
                x=(x)
                y=(y + 6.0)
                fill="#fff"
                font-size=(if roll.len() > 2 { 13 } else { 19 })
                font-weight="bold"
                text-anchor="middle"
            { (roll) }
        }
    };
    let turns = count(route.turns, "turn");
    picture.caption = format!("It takes {turns}. Each disc is a roll, where it lands.");
    picture
}
