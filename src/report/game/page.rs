//! Builds the page of one game.

use super::{pictures, report::Report, words};
use crate::report::page::{Page, about};
use crate::report::phrases;
use crate::text::{commas, decimal, percent, shorten};
use maud::html;

pub fn page<'a>(report: &'a Report) -> Page<'a> {
    let board = report.game.board();
    let figures = &report.figures;
    let mean_length = figures.length.mean.filter(|_| figures.seats.len() > 1);
    let mean_minutes = figures.minutes.and_then(|minutes| minutes.mean);
    let limit = figures.length.limit;
    let within = limit.map_or(String::new(), |limit| format!("Over within {limit}"));
    let shortest = if figures.games.is_some() {
        "Shortest seen"
    } else {
        "Shortest"
    };
    let facts = [
        ("Mean turns to win", phrases::mean(figures)),
        ("Exact mean", report.exact.as_ref().and_then(phrases::mean)),
        (
            "Standard deviation",
            figures.turns.sd.map(|sd| decimal(sd, 2)),
        ),
        (shortest, figures.turns.min.map(commas)),
        ("Most common", figures.turns.mode.map(commas)),
        (
            "Mean length, in everyone's turns",
            mean_length.map(|mean| decimal(mean, 1)),
        ),
        (
            "Mean length, in minutes",
            mean_minutes.map(|mean| decimal(mean, 1)),
        ),
        (&within, figures.length.within.map(percent)),
    ];
    let mut notes = vec![about(report.game, &words::method(report))];
    notes.extend(words::verdict(report));
    notes.extend(words::simulated_minutes(figures));
    if let Some(route) = &report.route {
        notes.push(phrases::route(route, board));
    }
    Page {
        title: shorten(&board.name, 80),
        answer: vec![words::answer(report)],
        about: notes,
        figures: html! {
            dl.facts {
                @for (name, value) in facts {
                    @if let Some(value) = value {
                        div {
                            dt { (name) }
                            dd { (value) }
                        }
                    }
                }
            }
        },
        pictures: pictures::all(report),
        board: Some(board),
    }
}
