//! Writes the summary of one game.

use super::{report::Report, words};
use crate::figures::Figures;
use crate::report::buckets::Buckets;
use crate::report::table::Column::{Left, Right};
use crate::report::table::{Table, Tone, bar, cell_if, decimal_or_dash, or_dash};
use crate::report::terminal::{columns, heading, paragraph};
use crate::report::{palette, phrases};
use crate::text::{commas, decimal, join, percent, shorten};

/// Longer lists are cut here; the CSV files have them whole.
const MOST_ROWS: usize = 24;

/// The text for a terminal.
pub fn summary(report: &Report) -> String {
    let figures = &report.figures;
    let mut text = heading(report.game, &words::method(report));
    text += &paragraph(phrases::unfinished(figures));
    if figures.turns.mean.is_some() {
        text += &turns(report);
        text += &quantiles(report);
        if let Some(Some(fraction)) = &report.fraction {
            text += &format!("\nThe mean is exactly {fraction}\n");
        }
        if let Some(route) = &report.route {
            text += &paragraph([phrases::route(route, report.game.board())]);
        }
        text.extend(histogram(figures));
    }
    if figures.seats.len() > 1 {
        text += &length(report);
    }
    if figures.minutes.is_some() && figures.turns.mean.is_some() {
        text += &minutes(report);
    }
    text += &paragraph(words::within(report));
    text += &paragraph(words::simulated_minutes(figures));
    if figures.seats.len() > 1 {
        text += &seats(report);
    }
    if !figures.jumps.is_empty() {
        text += &jumps(report);
    }
    text + &paragraph(words::verdict(report))
}

/// A figure's name, and its value in words if it has one.
type Line = (&'static str, Option<String>);

/// A table of figures, with the exact ones beside those of a simulation.
fn side_by_side(report: &Report, title: &str, lines: impl Fn(&Figures) -> Vec<Line>) -> String {
    let mut table = Table::new(&[
        Left(title),
        Right(report.source()),
        Right("exact"),
        Left(""),
    ]);
    let exact_lines = report.exact.as_ref().map(&lines);
    let mut exact = exact_lines
        .into_iter()
        .flatten()
        .map(|(_, value)| or_dash(value));
    for (name, value) in lines(&report.figures) {
        let value = or_dash(value);
        let remark = cell_if(value.contains('±'), "± is the 95% interval".into());
        table.row([name.into(), value, exact.next().unwrap_or_default(), remark]);
    }
    columns(&table)
}

fn turns(report: &Report) -> String {
    let places = if report.run.is_some() { 2 } else { 4 };
    let title = match report.figures.seats.len() {
        1 => "Turns to win",
        _ => "The winner's turns",
    };
    side_by_side(report, title, |figures| turns_lines(figures, places))
}

fn turns_lines(figures: &Figures, places: usize) -> Vec<Line> {
    let turns = figures.turns;
    let mut longest = turns.max.map(commas);
    if longest.is_none() && figures.games.is_none() {
        longest = Some("no limit".into());
    }
    vec![
        ("mean", phrases::mean(figures)),
        ("standard deviation", turns.sd.map(|sd| decimal(sd, places))),
        ("shortest", turns.min.map(commas)),
        ("most common", turns.mode.map(commas)),
        ("median", turns.median.map(commas)),
        ("9 in 10 within", turns.p90.map(commas)),
        ("99 in 100 within", turns.p99.map(commas)),
        ("longest", longest),
    ]
}

fn quantiles(report: &Report) -> String {
    let mut table = Table::new(&[
        Left("Share of wins"),
        Right("within turns"),
        Right("95% interval"),
        Right("exact"),
    ]);
    for (index, quantile) in report.figures.quantiles.iter().enumerate() {
        let interval = match (report.run, quantile.low, quantile.high) {
            (None, ..) => String::new(),
            (_, Some(low), Some(high)) => format!("{} to {}", commas(low), commas(high)),
            _ => "too few games".into(),
        };
        let exact = report
            .exact
            .as_ref()
            .and_then(|exact| exact.quantiles.get(index)?.turns);
        table.row([
            format!("{}%", quantile.percent()),
            or_dash(quantile.turns.map(commas)),
            interval,
            exact.map(commas).unwrap_or_default(),
        ]);
    }
    columns(&table)
}

fn length(report: &Report) -> String {
    if report.figures.turns.mean.is_none() {
        return String::new();
    }
    if report.figures.length.mean.is_none() {
        let why = "The turns of a game played until one is left have to be simulated";
        return format!("\n{why}: use `sim run`.\n");
    }
    side_by_side(report, "Length, in everyone's turns", length_lines)
}

fn length_lines(figures: &Figures) -> Vec<Line> {
    let length = figures.length;
    vec![
        ("mean", length.mean.map(|mean| decimal(mean, 1))),
        ("median", length.median.map(commas)),
        ("9 in 10 within", length.p90.map(commas)),
        ("99 in 100 within", length.p99.map(commas)),
    ]
}

fn minutes(report: &Report) -> String {
    let is_solved = report.run.is_none();
    let minutes = report.figures.minutes.unwrap_or_default();
    let exact = report
        .exact
        .as_ref()
        .and_then(|exact| exact.minutes)
        .unwrap_or_default();
    let is_simulated = minutes.simulated_games.is_some();
    let mut table = Table::new(&[
        Left("Length, in minutes"),
        Right("simulated"),
        Right("exact"),
    ]);
    for (name, figure, beside, is_simulated) in [
        ("mean", minutes.mean, exact.mean, minutes.is_mean_simulated),
        ("median", minutes.median, exact.median, is_simulated),
        ("9 in 10 within", minutes.p90, exact.p90, is_simulated),
        ("99 in 100 within", minutes.p99, exact.p99, is_simulated),
    ] {
        let shown = decimal_or_dash(figure, 1);
        if is_solved && !is_simulated {
            table.row([name.into(), String::new(), shown]);
        } else {
            let beside = beside.map(|minutes| decimal(minutes, 1));
            table.row([name.into(), shown, beside.unwrap_or_default()]);
        }
    }
    columns(&table)
}

fn histogram(figures: &Figures) -> Option<String> {
    let buckets = Buckets::covering([figures], 14)?;
    let shares = buckets.shares(&figures.distribution);
    let highest = shares.iter().copied().fold(0.0, f64::max);
    let mut table = Table::new(&[Right("Turns to win"), Right("games"), Left("")]);
    for (index, &share) in shares.iter().enumerate() {
        if index < buckets.count || share > 0.0 {
            let cells = [buckets.name(index), percent(share), bar(share, highest, 40)];
            table.row(cells).tone(2, Tone::Bars);
        }
    }
    Some(columns(&table))
}

fn seats(report: &Report) -> String {
    let figures = &report.figures;
    let mut table = Table::new(&[
        Left("Seats"),
        Right("wins"),
        Right("95% interval"),
        Right("exact"),
        Left("share of each place"),
    ]);
    let exact = report.exact.as_ref();
    for (index, seat) in figures.seats.iter().enumerate().take(MOST_ROWS) {
        let interval = figures
            .share_interval(seat.share)
            .map(|(low, high)| format!("{} to {}", percent(low), percent(high)));
        let exact_share = exact.map(|exact| percent(exact.seats[index].share));
        let places = seat
            .places
            .iter()
            .map(|&share| format!("{:>6}", percent(share)));
        let cells = [
            format!("{} {}", seat.seat, shorten(&seat.name, 30)),
            percent(seat.share),
            interval.unwrap_or_default(),
            exact_share.unwrap_or_default(),
            join(places.take(8), " "),
        ];
        let colour = palette::of_player(&report.game.board().players[index], index);
        table.row(cells).tone(0, Tone::Rgb(colour));
    }
    columns(&table) + &more(figures.seats.len(), "seats.csv")
}

fn jumps(report: &Report) -> String {
    let ranked = report.figures.ranked_jumps();
    let mut table = Table::new(&[
        Left("Snakes and ladders"),
        Right("times taken a game"),
        Right("exact"),
        Left(""),
        Left(""),
    ]);
    let jumps = report.game.jumps();
    let exact = report.exact.as_ref();
    for hits in ranked.iter().take(MOST_ROWS) {
        let index = jumps.partition_point(|jump| jump.from < hits.from);
        let exact_hits = exact.map(|exact| decimal(exact.jumps[index].per_game, 3));
        let cells = [
            phrases::aligned_jump(hits.kind, hits.from, hits.to),
            decimal(hits.per_game, 3),
            exact_hits.unwrap_or_default(),
            bar(hits.per_game, ranked[0].per_game, 24),
            shorten(jumps[index].label.as_deref().unwrap_or_default(), 30),
        ];
        table.row(cells).tone(3, Tone::Jump(hits.kind));
    }
    columns(&table) + &more(ranked.len(), "jumps.csv")
}

fn more(rows: usize, file: &str) -> String {
    if rows > MOST_ROWS {
        format!("  and {} more in {file}\n", commas(rows - MOST_ROWS))
    } else {
        String::new()
    }
}
