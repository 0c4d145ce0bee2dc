//! Draws the charts of a race.

use super::report::RaceReport;
use super::words::describe;
use crate::game::Game;
use crate::report::buckets::round_step;
use crate::report::pictures::chart::{Axis, Bar, Plot, bar_chart};
use crate::report::pictures::picture::Picture;
use crate::report::pictures::scales::{MOST_BARS, colour, highest, only_the_first};
use crate::report::{palette, phrases};
use crate::study::race::{ExampleRace, Frequency, Measure, Race, RaceJump, Spread};
use crate::text::{count, percent};

pub fn all(report: RaceReport) -> Vec<Picture> {
    let mut pictures = Vec::new();
    for (number, example) in (1..).zip(report.race.examples(report.game)) {
        pictures.push(one_race(report.game, number, &example));
    }
    pictures.extend(long_games(report.race));
    for (measure, spread) in report.race.measures.iter().rev() {
        if *measure != Measure::HalfwayWins {
            pictures.extend(distribution(*measure, spread));
        }
    }
    pictures
}

/// Square against round, with a line for the winner and the first few others.
fn one_race(game: &Game, number: usize, example: &ExampleRace) -> Picture {
    const MOST_LINES: usize = 6;
    let board = game.board();
    let rounds = example.standings.len() - 1;
    let winner = example.standings[rounds]
        .iter()
        .position(|&square| square == board.goal())
        .unwrap_or(0);
    let mut seats: Vec<usize> = (0..game.seats().min(MOST_LINES)).collect();
    if winner >= seats.len() {
        seats[MOST_LINES - 1] = winner;
    }
    let mut plot = Plot::new(
        Axis::whole_numbers("Round", 0.0, rounds as f64),
        Axis::whole_numbers("Square", 0.0, board.size.into()),
    );
    for seat in seats {
        let won = if seat == winner { " (won)" } else { "" };
        let mut points = Vec::new();
        for (round, squares) in example.standings.iter().enumerate() {
            points.push((round as f64, squares[seat].into()));
        }
        let player = &board.players[seat];
        let colour = palette::hex_of_player(player, seat);
        plot.coloured_line(&format!("{}{won}", player.name), &colour, &points);
    }
    let caption = format!(
        "Won in {}. `sim play` with --seed {} tells it roll by roll.",
        count(rounds as u64, "turn"),
        example.seed
    );
    plot.picture(&format!("race-{number}"), example.title, caption)
}

fn long_games(race: &Race) -> Option<Picture> {
    let ranked = race.ranked_jumps().into_iter();
    let bars: Vec<Bar> = ranked.filter_map(jump_bar).take(MOST_BARS).collect();
    let title = "What long games meet more often";
    let more = only_the_first(race.jumps.len(), "race-jumps.csv");
    let caption = format!("This is association, and not cause. {more}");
    let axis = "Percentage points more than all games";
    bar_chart("long-games", title, &caption, axis, &bars)
}

fn jump_bar(jump: &RaceJump) -> Option<Bar> {
    let (in_all, in_long) = (jump.seen?, jump.seen_in_long?);
    let points = |share: f64| 100.0 * (share - in_all);
    Some(Bar {
        label: phrases::jump(jump.kind, jump.from, jump.to),
        value: points(in_long),
        interval: Some((
            points(jump.seen_in_long_low?),
            points(jump.seen_in_long_high?),
        )),
        colour: colour(jump.kind),
        shown: format!(
            "met in {} of long games, and {} of all",
            percent(in_long),
            percent(in_all)
        ),
    })
}

/// The least values, as many as it takes to make up this share of the games.
fn up_to_quantile(distribution: &[Frequency], share: f64) -> &[Frequency] {
    let mut so_far = 0.0;
    for (index, frequency) in distribution.iter().enumerate() {
        so_far += frequency.share;
        if so_far >= share {
            return &distribution[..=index];
        }
    }
    distribution
}

/// A histogram of all but the highest hundredth.
fn distribution(measure: Measure, spread: &Spread) -> Option<Picture> {
    const MOST_BUCKETS: f64 = 50.0;
    let shown = up_to_quantile(&spread.distribution, 0.99);
    let (low, high) = (shown.first()?.value, shown.last()?.value);
    let width = round_step((high - low + 1) as f64 / MOST_BUCKETS).max(1.0) as u64;
    let bucket_start = |value: u64| value / width * width;

    let mut bars = Vec::new();
    let mut names = Vec::new();
    for bucket in shown.chunk_by(|a, b| bucket_start(a.value) == bucket_start(b.value)) {
        let first = bucket_start(bucket[0].value);
        let last = first + width - 1;
        let share = bucket.iter().map(|frequency| frequency.share).sum();
        bars.push(((first + last) as f64 / 2.0, share));
        names.push(if width == 1 {
            first.to_string()
        } else {
            format!("{first}–{last}")
        });
    }

    let mut title = describe(measure).to_owned();
    title[..1].make_ascii_uppercase();
    let left = bucket_start(low) as f64 - 0.5;
    let right = (bucket_start(high) + width) as f64 - 0.5;
    let x = Axis::whole_numbers(&title, left, right);
    let mut plot = Plot::new(x, Axis::percent("Share of games", highest(&bars)));
    plot.bars("", width as f64, &bars);
    for (&(middle, share), name) in bars.iter().zip(names) {
        plot.hover(middle, width as f64, &format!("{name}: {}", percent(share)));
    }
    let name = measure.to_string().replace('_', "-");
    Some(plot.picture(&name, &title, String::new()))
}
