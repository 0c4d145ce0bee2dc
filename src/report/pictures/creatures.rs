//! Draws a snake or a ladder from left to right along the x axis, in units of a sixtieth of a
//! square.

use super::svg::{at, path};
use maud::{Markup, html};
use std::f64::consts::PI;

/// The colours are warm for snakes and blue for ladders, as in the charts.
const SKINS: [(&str, &str); 3] = [
    ("#e0702a", "#ffe2a8"),
    ("#c8452f", "#ffd9c2"),
    ("#dd9416", "#7a3d00"),
];
const OUTLINE: &str = "#5e2a0c";
pub const SNAKE: &str = "#d55e00";
pub const LADDER: &str = "#1c6aa5";

/// A snake's colours.
#[derive(Clone, Copy)]
pub struct Skin {
    body: &'static str,
    spots: &'static str,
    outline: &'static str,
    tongue: &'static str,
    has_halo: bool,
}

impl Skin {
    /// Neighbours differ, and each has a white halo, so that two that cross do not merge.
    pub fn black_and_white(variety: usize) -> Self {
        let (body, spots) = if variety.is_multiple_of(2) {
            ("#000", "#fff")
        } else {
            ("#fff", "#000")
        };
        Self {
            body,
            spots,
            outline: "#000",
            tongue: "#000",
            has_halo: true,
        }
    }

    pub fn coloured(variety: usize) -> Self {
        let (body, spots) = SKINS[variety % SKINS.len()];
        Self {
            body,
            spots,
            outline: OUTLINE,
            tongue: "#b3122b",
            has_halo: false,
        }
    }
}

fn bends(length: f64) -> f64 {
    (length / 62.0).round().clamp(2.0, 14.0)
}

/// A point of a snake's back, from 0 at its head to 1 at its tail. Its middle is `bow` off the
/// straight line.
pub fn spine(length: f64, bow: f64, variety: usize, along: f64) -> (f64, f64) {
    let sway = if variety.is_multiple_of(2) {
        12.0
    } else {
        -12.0
    };
    // The waves begin gently, so that the neck is straight.
    let wave = sway * (along * bends(length) * PI).sin() * (along * 6.0).min(1.0);
    (along * length, wave + bow * (along * PI).sin())
}

/// Half a snake's thickness, which swells behind the head and tapers to the tail.
fn half_thickness(along: f64) -> f64 {
    let swell = (0.7 + along * 2.0).min(1.0);
    let taper = ((1.0 - along) * 2.5).min(1.0).powf(0.8);
    0.6 + 6.4 * swell * taper
}

/// A snake with its head at the origin. `weight` scales its thickness, and `variety` picks
/// its bend.
pub fn snake(length: f64, bow: f64, weight: f64, variety: usize, skin: Skin) -> Markup {
    let steps = bends(length) as usize * 8;
    let spine = |along| spine(length, bow, variety, along);
    let (mut one_side, mut other_side) = (Vec::new(), Vec::new());
    for step in 0..=steps {
        let along = step as f64 / steps as f64;
        let (x, y) = spine(along);
        let (ahead_x, ahead_y) = spine(along + 0.001);
        let (sin, cos) = (ahead_y - y).atan2(ahead_x - x).sin_cos();
        let half = weight * half_thickness(along);
        one_side.push((x - sin * half, y + cos * half));
        other_side.push((x + sin * half, y - cos * half));
    }
    let outline = path(one_side.into_iter().chain(other_side.into_iter().rev())) + "Z";
    let head_angle = at((bow * PI / length).atan().to_degrees());
    let head_size = at(0.45 + 0.55 * weight);
    let back = (2..steps * 5 / 6).map(|step| spine(step as f64 / steps as f64));
    html! {
        @if skin.has_halo {
            path d=(outline) fill="#fff" stroke="#fff" stroke-width="7" stroke-linejoin="round" {}
            path d=(outline) stroke=(skin.outline) stroke-width="2.4" stroke-linejoin="round" {}
        }
        path d=(outline)
            fill=(skin.body) stroke=(skin.outline) stroke-linejoin="round" {}
        path
            d=(path(back))
            fill="none"
            stroke=(skin.spots)
            stroke-width=(at(4.5 * weight))
            stroke-dasharray="1 11"
            stroke-linecap="round" {}
        g transform={ "rotate(" (head_angle) ") scale(" (head_size) ")" } {
            path d="M-11 0h-6l-4-3m4 3l-4 3" fill="none" stroke=(skin.tongue) stroke-width="1.5" {}
            path d="M-12 0Q-11-7 1-9.5T12 0 1 9.5-12 0Z" fill=(skin.body) stroke=(skin.outline) {}
            @for y in [-4.2, 4.2] {
                circle cx="-2" cy=(y) r="3" fill="#fff" {}
                circle cx="-2.8" cy=(y) r="1.5" fill="#000" {}
            }
        }
    }
}

/// A ladder with its foot at the origin. Its rungs are the dashes of one wide line.
pub fn ladder(length: f64, weight: f64, colour: &str) -> Markup {
    let half = at(4.0 + 5.0 * weight);
    let rail = at(1.0 + 2.6 * weight);
    let length = at(length);
    html! {
        g fill="none" stroke=(colour) {
            path
                d={ "M4 0H" (at(length - 2.0)) }
                stroke-width=(2.0 * half)
                stroke-dasharray={ (at(0.8 * rail)) " 11" } {}
            path
                d={ "M-2 -" (half) "H" (length) "M-2 " (half) "H" (length) }
                stroke-width=(rail)
                stroke-linecap="round" {}
        }
    }
}
