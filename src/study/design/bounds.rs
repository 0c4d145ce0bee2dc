//! Defines and checks limits on a board's spread, its fairness and the course of its games.

use crate::error::{Error, Result};
use crate::figures::Figures;
use crate::game::Game;
use crate::named::{Named, named_enum};
use crate::numbers;
use crate::study::race::Measure;
use crate::text::{join, nearest};
use num_traits::{Signed, ToPrimitive};
use serde::{Serialize, Serializer};
use std::fmt;

/// Something about a board that a [`Bound`] can limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Quantity {
    /// The standard deviation of the turns to win.
    Sd,
    /// The turns by which nine games in ten are won.
    P90,
    /// The largest share of wins of any seat, less the smallest.
    SeatGap,
    /// The mean of a measure of the course of a game, which has to be simulated.
    Course(Measure),
}

impl Quantity {
    /// Every quantity.
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Sd, Self::P90, Self::SeatGap]
            .into_iter()
            .chain(Measure::ALL.iter().copied().map(Self::Course))
    }

    /// Whether it is a share of games, from 0 to 1.
    pub(crate) fn is_share(self) -> bool {
        matches!(self, Self::SeatGap | Self::Course(Measure::HalfwayWins))
    }

    fn needs_rivals(self) -> bool {
        match self {
            Self::Sd | Self::P90 => false,
            Self::SeatGap => true,
            Self::Course(measure) => measure.needs_rivals(),
        }
    }

    /// The least and the most that it could be on any board with this goal.
    fn range(self, goal: u32) -> (f64, f64) {
        match self {
            Self::SeatGap | Self::Course(Measure::HalfwayWins) => (0.0, 1.0),
            Self::Course(Measure::Comeback) => (0.0, f64::from(goal - 1)),
            Self::Course(Measure::Margin) => (1.0, goal.into()),
            Self::P90 | Self::Course(Measure::Rolls) => (1.0, f64::INFINITY),
            _ => (0.0, f64::INFINITY),
        }
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Sd => f.pad("sd"),
            Self::P90 => f.pad("p90"),
            Self::SeatGap => f.pad("seat_gap"),
            Self::Course(measure) => measure.fmt(f),
        }
    }
}

impl Serialize for Quantity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

named_enum! {
    /// Which way a [`Bound`] limits its quantity.
    Side {
        /// It must be this or more.
        AtLeast = "at_least",
        /// It must be this or less.
        AtMost = "at_most",
    }
}

/// A limit that a designed board must keep.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Bound {
    /// What it limits.
    #[serde(rename = "name")]
    pub quantity: Quantity,
    /// From which side.
    pub side: Side,
    /// The limit.
    pub limit: f64,
}

impl Bound {
    /// A bound from its parts.
    pub fn new(quantity: Quantity, side: Side, limit: f64) -> Self {
        Self {
            quantity,
            side,
            limit,
        }
    }

    /// Reads a bound from text such as `lead_changes=4.2` or `seat_gap=2%`.
    pub fn parse(side: Side, text: &str) -> Result<Self> {
        let Some((name, value)) = text.split_once('=') else {
            return Err(Error::refused(
                format!("{text} is not NAME=X"),
                "write one such as lead_changes=4",
            ));
        };
        let name = name.trim().to_lowercase().replace('-', "_");
        let Some(quantity) = Quantity::all().find(|quantity| quantity.to_string() == name) else {
            let names: Vec<String> = Quantity::all()
                .map(|quantity| quantity.to_string())
                .collect();
            let remedy = match nearest(&name, names.iter().map(String::as_str)) {
                Some(name) => format!("did you mean {name}?"),
                None => format!("use one of: {}", join(&names, ", ")),
            };
            return Err(Error::refused(
                format!("there is no figure called {name}"),
                remedy,
            ));
        };
        if value.contains('%') && !quantity.is_share() {
            return Err(Error::refused(
                format!("{name} is not a share, so it cannot be {value}"),
                "leave out the %",
            ));
        }
        let number = numbers::exact(&value.trim().replace('%', "/100"))
            .filter(|number| !number.is_negative());
        match number.and_then(|number| number.to_f64()) {
            Some(limit) if limit.is_finite() => Ok(Self::new(quantity, side, limit)),
            _ => Err(Error::refused(
                format!("{name} cannot be {value}"),
                "give a number of 0 or more",
            )),
        }
    }

    /// How far a value is on the wrong side, as a share of the limit.
    fn shortfall(&self, value: f64) -> f64 {
        let beyond = match self.side {
            Side::AtLeast => self.limit - value,
            Side::AtMost => value - self.limit,
        };
        beyond.max(0.0) / self.limit.max(0.01)
    }
}

/// How a board stands against a [`Bound`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BoundCheck {
    /// The bound.
    #[serde(flatten)]
    pub bound: Bound,
    /// The board's figure.
    pub value: f64,
    /// The lower end of its 95% interval, or the figure itself if that is exact.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// Whether the whole interval is on the right side.
    pub met: bool,
}

impl BoundCheck {
    pub(super) fn new(bound: Bound, value: f64, low: f64, high: f64) -> Self {
        let met = bound.shortfall(low) == 0.0 && bound.shortfall(high) == 0.0;
        Self {
            bound,
            value,
            low,
            high,
            met,
        }
    }

    pub(super) fn shortfall(&self) -> f64 {
        self.bound
            .shortfall(self.low)
            .max(self.bound.shortfall(self.high))
    }
}

/// Refuses bounds that no board could keep.
pub fn refuse_the_impossible(bounds: &[Bound], game: &Game) -> Result<()> {
    for &Bound {
        quantity,
        side,
        limit,
    } in bounds
    {
        if quantity.needs_rivals() && game.seats() == 1 {
            return Err(Error::refused(
                format!("a game of one player has no {quantity}"),
                "give more `players`",
            ));
        }
        if quantity.is_share() && limit > 1.0 {
            let meant = if limit <= 100.0 { limit } else { 40.0 };
            return Err(Error::refused(
                format!("{quantity} is a share from 0 to 1, so it cannot be {limit}"),
                format!("for a percentage, write {quantity}={meant}%"),
            ));
        }
        let (least, most) = quantity.range(game.board().goal());
        let is_contrary = |other: &&Bound| {
            other.quantity == quantity && other.side == Side::AtMost && other.limit < limit
        };
        let cause = if !limit.is_finite() {
            format!("{quantity} cannot be {limit}")
        } else if side == Side::AtMost && limit < least {
            format!("{quantity} is never less than {least}")
        } else if side == Side::AtLeast && limit > most {
            format!("{quantity} is never more than {most} here")
        } else if side == Side::AtLeast
            && let Some(other) = bounds.iter().find(is_contrary)
        {
            let at_most = other.limit;
            format!("{quantity} cannot be both at least {limit} and at most {at_most}")
        } else {
            continue;
        };
        return Err(Error::refused(cause, "change that bound"));
    }
    Ok(())
}

/// The checks of the bounds that the solver can answer. `None` if it lacks a figure.
pub fn check_exactly(bounds: &[Bound], figures: &Figures) -> Option<Vec<BoundCheck>> {
    let mut checks = Vec::new();
    for &bound in bounds {
        let value = match bound.quantity {
            Quantity::Sd => figures.turns.sd?,
            Quantity::P90 => figures.turns.p90? as f64,
            Quantity::SeatGap => figures.seat_gap()?,
            Quantity::Course(_) => continue,
        };
        checks.push(BoundCheck::new(bound, value, value, value));
    }
    Some(checks)
}
