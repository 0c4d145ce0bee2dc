//! Solves games whose tokens never meet, one player's included.

use super::Request;
use super::chain::Chain;
use super::seats::Seats;
use super::single_token::SingleToken;
use super::timeline::Timeline;
use super::wins::{Wins, describe_lengths};
use crate::error::Result;
use crate::figures::{Figures, Outcomes};
use crate::linear::budget::Budget;

/// Fills in the figures, all but rolls and hits, and returns the visits to each node that those
/// come from.
pub fn solve(
    figures: &mut Figures,
    chain: &Chain,
    request: &Request,
    budget: &mut Budget,
) -> Result<Vec<f64>> {
    let game = chain.game;
    let seats = Seats::of(chain);
    let lone = SingleToken::new(chain, budget)?;
    let timeline = Timeline::new(&lone, &seats, budget)?;

    let end = timeline.end();
    figures.outcomes = Outcomes {
        finished: seats.won_by(&end),
        stuck: seats.stuck(&end),
        capped: seats.undecided(&end),
    };
    let mut wins = Wins::new(game);
    for &(turn, weight) in timeline.samples.iter() {
        wins.add(turn, weight, &timeline.wins_by_seat(turn));
    }
    wins.describe(figures);
    let mut visits = timeline.visits.clone();
    if game.is_lone() {
        (figures.outcomes.finished, figures.outcomes.stuck) = lone.outcomes();
        figures.seats[0].share = figures.outcomes.finished;
        figures.turns.mean = Some(lone.mean());
        figures.turns.sd = Some(lone.sd());
        visits = lone.visits();
    }

    let won_by = |length: u64| {
        let turn = length.div_ceil(seats.count() as u64);
        let played = length.saturating_sub(1) % seats.count() as u64 + 1;
        seats.won_within(
            &timeline.at(turn as f64 - 1.0),
            &timeline.at(turn as f64),
            played as usize,
        )
    };
    let winning = |turn| timeline.winning(turn as f64);
    let by_seat = |turn| timeline.wins_by_seat(turn as f64);
    describe_lengths(figures, game, request, won_by, winning, by_seat);
    if timeline.cut_short {
        // A later turn could still be the likeliest, if that much chance is left in play.
        if timeline.at(timeline.horizon)[0].playing >= wins.mode_chance {
            figures.turns.mode = None;
        }
        if request.extras.within_turns(game) > Some(timeline.horizon as u64) {
            figures.length.within = None;
        }
    }
    if !figures.seats[0].places.is_empty() {
        add_places(figures, &timeline, &seats, budget)?;
    }
    Ok(visits)
}

fn add_places(
    figures: &mut Figures,
    timeline: &Timeline,
    seats: &Seats,
    budget: &mut Budget,
) -> Result<()> {
    let count = seats.count();
    if count == 1 {
        figures.seats[0].places[0] = figures.outcomes.finished;
        return Ok(());
    }
    let work = count.pow(2) * (2 + count.ilog2() as usize);
    budget.ensure_available(&[timeline.samples.len(), work])?;
    for &(turn, weight) in &timeline.samples {
        budget.spend(work)?;
        let after = timeline.at(turn);
        seats.ahead(&timeline.at(turn - 1.0), &after, |seat, ahead| {
            let finishing = weight * after[seats.groups[seat]].finishing;
            for (place, ahead) in figures.seats[seat].places.iter_mut().zip(ahead) {
                *place += finishing * ahead;
            }
        });
    }
    // The one who is left takes the last place without finishing.
    let end = timeline.at(timeline.horizon);
    let others_finished = seats.others(&end, &end, |token| token.finished);
    for (seat, others) in others_finished.into_iter().enumerate() {
        figures.seats[seat].places[count - 1] += end[seats.groups[seat]].unfinished() * others;
    }
    Ok(())
}

/// The visits to each node, without the work that the other figures need.
pub fn visits(chain: &Chain, budget: &mut Budget) -> Result<Vec<f64>> {
    let lone = SingleToken::new(chain, budget)?;
    if chain.game.is_lone() {
        return Ok(lone.visits());
    }
    Ok(Timeline::new(&lone, &Seats::of(chain), budget)?.visits)
}
