//! Games whose tokens never meet, one player's included.

use super::Request;
use super::budget::Budget;
use super::chain::Chain;
use super::extremes::extremes;
use super::seats::Seats;
use super::single_token::SingleToken;
use super::timeline::Timeline;
use super::wins::{Wins, describe_lengths};
use crate::error::Result;
use crate::figures::{Figures, Outcomes};

/// The figures, all but rolls and hits, and the visits to each node that those come from.
pub fn solve(chain: &Chain, request: &Request, budget: &mut Budget) -> Result<(Figures, Vec<f64>)> {
    let (game, seats) = (chain.game, Seats::of(chain.game));
    let lone = SingleToken::new(chain, budget)?;
    let timeline = Timeline::new(&lone, seats, budget)?;
    let around = |turn: f64| (timeline.at(turn - 1.0), timeline.at(turn));

    let mut figures = Figures::blank(game);
    let end = timeline.end();
    let stuck = end.trapped.powi(seats.count as i32);
    figures.outcomes = Outcomes { finished: seats.won_by(end), stuck, capped: seats.undecided(end) };
    let mut wins = Wins::new(game);
    for &(turn, weight) in &timeline.samples {
        let (before, after) = around(turn);
        wins.add(turn, weight, |seat| seats.winning(before, after, seat));
    }
    wins.describe(&mut figures);
    (figures.turns.min, figures.turns.max) = extremes(chain, budget)?;

    let mut visits = timeline.visits.clone();
    if super::is_lone(game) {
        (figures.outcomes.finished, figures.outcomes.stuck) = lone.outcomes();
        figures.seats[0].share = figures.outcomes.finished;
        (figures.turns.mean, figures.turns.sd) = (Some(lone.mean()), Some(lone.sd()));
        visits = lone.factors.visits(chain.start);
    }
    if figures.turns.min.is_some() && figures.turns.min == figures.turns.max {
        (figures.turns.mean, figures.turns.sd) = (figures.turns.min.map(|turns| turns as f64), Some(0.0));
    }

    let count = seats.count as u64;
    let at_length = |length: u64| (around(length.div_ceil(count) as f64), ((length + count - 1) % count) as usize);
    let won_by = |length| {
        let ((before, after), seat) = at_length(length);
        seats.won_within(before, after, seat + 1)
    };
    let won_at = |length| {
        let ((before, after), seat) = at_length(length);
        seats.winning(before, after, seat)
    };
    describe_lengths(&mut figures, game, request, won_by, won_at);
    if timeline.cut_short {
        figures.turns.mode = figures.turns.mode.filter(|_| timeline.at(timeline.horizon).playing < wins.mode.1);
        figures.length.within = figures.length.within.filter(|_| request.within <= Some(timeline.horizon as u64));
    }
    if !figures.seats[0].places.is_empty() {
        add_places(&mut figures, &timeline, seats, budget)?;
    }
    Ok((figures, visits))
}

fn add_places(figures: &mut Figures, timeline: &Timeline, seats: Seats, budget: &mut Budget) -> Result<()> {
    if seats.count == 1 {
        figures.seats[0].places[0] = figures.outcomes.finished;
        return Ok(());
    }
    budget.spend(10 * timeline.samples.len() * seats.count.pow(2))?;
    for &(turn, weight) in &timeline.samples {
        let after = timeline.at(turn);
        seats.ahead(timeline.at(turn - 1.0), after, |seat, ahead| {
            let places = figures.seats[seat].places.iter_mut().zip(ahead);
            places.for_each(|(place, ahead)| *place += weight * after.finishing * ahead);
        });
    }
    // The one who is left takes the last place without finishing.
    let end = timeline.at(timeline.horizon);
    let left = end.unfinished() * end.finished.powi(seats.count as i32 - 1);
    figures.seats.iter_mut().for_each(|seat| seat.places[seats.count - 1] += left);
    Ok(())
}

/// The visits to each node alone, which is quicker.
pub fn visits(chain: &Chain, budget: &mut Budget) -> Result<Vec<f64>> {
    let lone = SingleToken::new(chain, budget)?;
    if super::is_lone(chain.game) {
        return Ok(lone.factors.visits(chain.start));
    }
    Ok(Timeline::new(&lone, Seats::of(chain.game), budget)?.visits)
}
