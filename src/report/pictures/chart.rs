//! Draws two kinds of chart: marks on a pair of axes, and labelled bars on one.

use super::picture::Picture;
use super::svg::{at, path};
use crate::report::buckets::round_step;
use crate::text::{commas, plain, shorten};
use maud::{Markup, html};

/// The width of a chart, narrow enough that its text is still readable on a phone.
const WIDTH: f64 = 440.0;
const RIGHT: f64 = WIDTH - 18.0;
/// Classes of chart.css.
pub const COLOURS: [&str; 6] = ["c0", "c1", "c2", "c3", "c4", "c5"];

/// Classes that tell apart lines of one colour. The first line is solid.
pub const DASHES: [&str; 4] = ["", "d1", "d2", "d3"];

#[derive(Clone)]
pub struct Axis {
    label: String,
    low: f64,
    high: f64,
    ticks: Vec<(f64, String)>,
}

impl Axis {
    /// An axis that is widened to begin and end on a tick.
    pub fn numbers(label: &str, low: f64, high: f64) -> Self {
        Self::widened(label, low, high, 0.0)
    }

    /// An axis from 0 that ends on a tick, and has ticks only at whole numbers.
    pub fn counts(label: &str, high: f64) -> Self {
        Self::widened(label, 0.0, high, 1.0)
    }

    /// An axis of just this range, with ticks only at whole numbers.
    pub fn whole_numbers(label: &str, low: f64, high: f64) -> Self {
        let high = above(low, high, 1.0);
        Self::with_ticks(label, low, high, tick_step(low, high, 1.0))
    }

    fn widened(label: &str, low: f64, high: f64, least_step: f64) -> Self {
        let high = above(low, high, least_step);
        let step = tick_step(low, high, least_step);
        let low = (low / step).floor() * step;
        let high = (high / step - 1e-9).ceil() * step;
        Self::with_ticks(label, low, high, step)
    }

    fn with_ticks(label: &str, low: f64, high: f64, step: f64) -> Self {
        let first = (low / step - 1e-9).ceil();
        let ticks = (0..9)
            .map(|index| (first + f64::from(index)) * step)
            .filter(|&value| value <= high + step * 1e-9)
            .map(|value| (value, tick_name(value, step)));
        Self {
            label: label.into(),
            low,
            high,
            ticks: ticks.collect(),
        }
    }

    /// An axis of shares, shown as percentages.
    pub fn percent(label: &str, high: f64) -> Self {
        let axis = Self::numbers(label, 0.0, 100.0 * high);
        let ticks = axis
            .ticks
            .into_iter()
            .map(|(value, name)| (value / 100.0, name + "%"))
            .collect();
        Self {
            high: axis.high / 100.0,
            ticks,
            ..axis
        }
    }

    /// A log scale. `low`, `high` and the values that are plotted are logarithms to base 10.
    pub fn powers_of_ten(label: &str, low: f64, high: f64) -> Self {
        let powers =
            (low.floor() as u32..=high.ceil() as u32).step_by(1 + (high - low) as usize / 6);
        let mut ticks = Vec::new();
        for power in powers {
            let thousands = ["", "k", "M", "G", "T", "P"][power as usize / 3];
            ticks.push((power.into(), format!("{}{thousands}", 10u32.pow(power % 3))));
        }
        Self {
            label: label.into(),
            low: low.floor() - 0.3,
            high: high.ceil() + 0.3,
            ticks,
        }
    }

    /// An axis of names, at 0, 1, 2 and so on.
    pub fn named(label: &str, names: &[&str]) -> Self {
        let ticks = names
            .iter()
            .enumerate()
            .step_by(names.len().div_ceil(6))
            .map(|(index, name)| (index as f64, shorten(name, 9)));
        Self {
            label: label.into(),
            low: -0.5,
            high: names.len() as f64 - 0.5,
            ticks: ticks.collect(),
        }
    }

    /// The coordinate of a value, where the axis is drawn between these two.
    fn place(&self, value: f64, from: f64, to: f64) -> f64 {
        at(from + (to - from) * ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0))
    }

    /// Grid lines from `top` to `bottom`, with the ticks and the label beneath.
    fn along_the_bottom(&self, left: f64, top: f64, bottom: f64) -> Markup {
        html! {
            @for (value, name) in &self.ticks {
                @let x = self.place(*value, left, RIGHT);
                line.grid x1=(x) x2=(x) y1=(top) y2=(bottom) {}
                @let anchor = if x > RIGHT - 10.0 && name.len() > 4 { "end" } else { "middle" };
                text.faint x=(x) y=(bottom + 18.0) text-anchor=(anchor) { (plain(name)) }
            }
            text x=((left + RIGHT) / 2.0) y=(bottom + 40.0) text-anchor="middle" {
                (plain(&self.label))
            }
        }
    }
}

/// The top of a range, raised if need be so that the range is not empty.
fn above(low: f64, high: f64, least_step: f64) -> f64 {
    if high > low {
        return high;
    }
    low + least_step.max(low.abs() * 0.1).max(0.01)
}

fn tick_step(low: f64, high: f64, least_step: f64) -> f64 {
    // Long numbers need more room between them.
    let steps = if high.abs() >= 1e4 { 4.0 } else { 6.0 };
    round_step(((high - low) / steps).max(least_step))
}

fn tick_name(value: f64, step: f64) -> String {
    let places = (-step.log10().floor()).max(0.0) as usize;
    if value == 0.0 {
        "0".into()
    } else if step >= 1e6 || places > 5 {
        format!("{value:.1e}")
    } else if value >= 1000.0 && places == 0 {
        commas(value.round())
    } else {
        format!("{value:.places$}")
    }
}

pub struct Plot {
    x: Axis,
    y: Axis,
    marks: Vec<Markup>,
    /// Each series' name, and the classes that it is drawn with.
    /// Each name, with the classes of its mark or else its colour.
    key: Vec<(String, String)>,
}

impl Plot {
    const LEFT: f64 = 68.0;
    const TOP: f64 = 12.0;
    const BOTTOM: f64 = 242.0;

    pub fn new(x: Axis, y: Axis) -> Self {
        Self {
            x,
            y,
            marks: Vec::new(),
            key: Vec::new(),
        }
    }

    fn point(&self, (x, y): (f64, f64)) -> (f64, f64) {
        (
            self.x.place(x, Self::LEFT, RIGHT),
            self.y.place(y, Self::BOTTOM, Self::TOP),
        )
    }

    /// Each bar is its middle and its height.
    pub fn bars(&mut self, name: &str, width: f64, bars: &[(f64, f64)]) {
        let mut outline = String::new();
        for &(x, y) in bars {
            let (left, top) = self.point((x - 0.45 * width, y));
            let (right, bottom) = self.point((x + 0.45 * width, 0.0));
            outline += &format!("M{left} {bottom}V{top}H{right}V{bottom}Z");
        }
        self.marks.push(html! { path.soft.c0 d=(outline) {} });
        self.key.push((name.into(), "soft c0".into()));
    }

    /// `pen` is a colour, and perhaps a dash.
    pub fn line(&mut self, name: &str, pen: &str, points: &[(f64, f64)]) {
        let points: Vec<_> = points.iter().map(|&point| self.point(point)).collect();
        let colour = pen.split(' ').next().unwrap_or_default();
        let dots = if points.len() <= 24 { &points[..] } else { &[] };
        self.marks.push(html! {
            @if points.len() > 1 {
                path.line.(pen) d=(path(points.iter().copied())) {}
            }
            @for (x, y) in dots {
                circle.fill.(colour) cx=(x) cy=(y) r="3" {}
            }
        });
        self.key.push((name.into(), format!("line {pen}")));
    }

    /// A line with no dots, for where several cross.
    pub fn plain_line(&mut self, name: &str, pen: &str, points: &[(f64, f64)]) {
        let points = path(points.iter().map(|&point| self.point(point)));
        self.marks.push(html! { path.line.(pen) d=(points) {} });
        self.key.push((name.into(), format!("line {pen}")));
    }

    /// A line in a colour such as `#dd3333`, which stays the same in light and dark.
    pub fn coloured_line(&mut self, name: &str, colour: &str, points: &[(f64, f64)]) {
        let points = path(points.iter().map(|&point| self.point(point)));
        self.marks.push(coloured_path(colour, &points));
        self.key.push((name.into(), colour.into()));
    }

    /// A level line across the whole plot.
    pub fn level(&mut self, name: &str, pen: &str, y: f64) {
        self.plain_line(name, pen, &[(self.x.low, y), (self.x.high, y)]);
    }

    /// A sample's mean with its interval. Those of one name share a line of the key.
    pub fn sample(
        &mut self,
        name: &str,
        colour: &str,
        x: f64,
        mean: f64,
        interval: Option<(f64, f64)>,
    ) {
        if let Some(interval) = interval {
            self.whisker(colour, x, interval);
        }
        let (x, y) = self.point((x, mean));
        self.marks.push(html! {
            circle.fill.(colour) cx=(x) cy=(y) r="3" {}
        });
        if self.key.len() < 8 && self.key.iter().all(|(known, _)| known != name) {
            self.key.push((name.into(), format!("line {colour}")));
        }
    }

    /// An upright line over an interval.
    pub fn whisker(&mut self, colour: &str, x: f64, (low, high): (f64, f64)) {
        self.marks.push(html! {
            path.line.(colour) d=(path([self.point((x, low)), self.point((x, high))])) {}
        });
    }

    /// A strip of the plot that shows these words when the pointer is over it.
    pub fn hover(&mut self, x: f64, width: f64, words: &str) {
        let left = self.point((x - width / 2.0, 0.0)).0;
        let right = self.point((x + width / 2.0, 0.0)).0;
        let top = Self::TOP;
        let height = Self::BOTTOM - Self::TOP;
        self.marks.push(html! {
            rect.hover x=(left) y=(top) width=(at(right - left)) height=(height) {
                title { (plain(words)) }
            }
        });
    }

    pub fn picture(self, name: &str, title: &str, caption: String) -> Picture {
        let key = if self.key.len() > 1 {
            &self.key[..]
        } else {
            &[]
        };
        let across = if key.iter().all(|(name, _)| name.chars().count() <= 18) {
            2
        } else {
            1
        };
        let body = html! {
            (self.x.along_the_bottom(Self::LEFT, Self::TOP, Self::BOTTOM))
            @for (value, name) in &self.y.ticks {
                @let y = self.point((0.0, *value)).1;
                line.grid x1=(Self::LEFT) x2=(RIGHT) y1=(y) y2=(y) {}
                text.faint x=(Self::LEFT - 6.0) y=(y + 5.0) text-anchor="end" { (name) }
            }
            text transform="translate(14 127) rotate(-90)" text-anchor="middle" {
                (plain(&self.y.label))
            }
            line.axis x1=(Self::LEFT) x2=(RIGHT) y1=(Self::BOTTOM) y2=(Self::BOTTOM) {}
            @for mark in &self.marks { (mark) }
            @for (index, (name, class)) in key.iter().enumerate() {
                @let (x, y) = (
                    Self::LEFT + 180.0 * (index % across) as f64,
                    306.0 + 20.0 * (index / across) as f64,
                );
                @let patch = if class.starts_with("line") { "" } else { "v5h-24v-10h24v5" };
                @let sample = format!("M{x} {}h24", y - 5.0);
                @if class.starts_with('#') { (coloured_path(class, &sample)) } @else {
                    path class=(class) d={ (sample) (patch) } {}
                }
                text x=(x + 30.0) y=(y) { (plain(&shorten(name, 42))) }
            }
        };
        let size = (WIDTH, 294.0 + 20.0 * key.len().div_ceil(across) as f64);
        Picture::new(name, title, caption, size, body)
    }
}

fn coloured_path(colour: &str, points: &str) -> Markup {
    html! { path d=(points) fill="none" stroke=(colour) stroke-width="2" stroke-linejoin="round" {} }
}

/// A bar of [`bar_chart`].
pub struct Bar {
    pub label: String,
    pub value: f64,
    pub interval: Option<(f64, f64)>,
    pub colour: &'static str,
    /// The value in words.
    pub shown: String,
}

/// Bars from 0, each with its label on the left and its value on hover. Without bars there is no
/// chart.
pub fn bar_chart(
    name: &str,
    title: &str,
    caption: &str,
    axis_label: &str,
    bars: &[Bar],
) -> Option<Picture> {
    let (mut low, mut high) = (0.0_f64, 0.0_f64);
    let mut labels = Vec::new();
    for bar in bars {
        let (from, to) = bar.interval.unwrap_or((bar.value, bar.value));
        low = low.min(from);
        high = high.max(to);
        labels.push(plain(&shorten(&bar.label, 24)));
    }
    let axis = Axis::numbers(axis_label, low, high);
    let longest_label = labels.iter().map(|label| label.chars().count()).max()?;
    let left = 16.0 + 7.6 * longest_label.min(26) as f64;
    let bottom = 8.0 + 22.0 * bars.len() as f64;
    let place = |value| axis.place(value, left, RIGHT);
    let body = html! {
        (axis.along_the_bottom(left, 4.0, bottom))
        @for (index, (bar, label)) in bars.iter().zip(labels).enumerate() {
            @let (y, zero, end) = (6.0 + 22.0 * index as f64, place(0.0), place(bar.value));
            text x=(at(left - 8.0)) y=(y + 16.0) text-anchor="end" { (label) }
            rect
                .fill
                .(bar.colour)
                x=(zero.min(end))
                y=(y + 3.0)
                width=(at((end - zero).abs()))
                height="16" {}
            @if let Some((low, high)) = bar.interval.filter(|(low, high)| low < high) {
                @let whisker = format!("M{} {}v10v-5H{}v5v-10", place(low), y + 6.0, place(high));
                path.line.ink d=(whisker) {}
            }
            rect.hover y=(y) width=(WIDTH) height="22" {
                title { (plain(&bar.label)) ": " (bar.shown) }
            }
        }
        line.axis x1=(place(0.0)) x2=(place(0.0)) y1="4" y2=(bottom) {}
    };
    let size = (WIDTH, bottom + 50.0);
    Some(Picture::new(name, title, caption, size, body))
}
