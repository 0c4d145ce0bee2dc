//! The summary of one game.

use super::{Report, words};
use crate::figures::Figures;
use crate::report::buckets::Buckets;
use crate::report::table::Column::{Left, Right};
use crate::report::table::{Table, Tone, bar, or_dash};
use crate::report::terminal::{columns, heading, paragraph};
use crate::report::{palette, phrases};
use crate::text::{commas, decimal, percent, shorten};

/// Longer lists are cut here; the CSV files have them whole.
const MOST_ROWS: usize = 24;

/// The text for a terminal.
pub fn summary(report: &Report) -> String {
    let figures = &report.figures;
    let mut text = heading(report.game.board(), &words::method(report));
    text.extend(phrases::unfinished(figures).map(|words| paragraph([words])));
    if figures.turns.mean.is_some() {
        text += &turns(report);
        text += &quantiles(report);
        text.extend(
            report
                .fraction
                .iter()
                .flatten()
                .map(|fraction| format!("\nThe mean is exactly {fraction}\n")),
        );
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
    text.extend(words::verdict(report).map(|words| paragraph([words])));
    text
}

/// A figure's name, and how to show it.
type Line<'a> = (&'a str, &'a dyn Fn(&Figures) -> Option<String>);

/// A table of figures, with the exact ones beside those of a simulation.
fn side_by_side(report: &Report, title: &str, rows: &[Line]) -> String {
    let mut table = Table::new(&[
        Left(title),
        Right(if report.run.is_some() {
            "simulated"
        } else {
            "exact"
        }),
        Right("exact"),
        Left(""),
    ]);
    for (name, figure) in rows {
        let show = |figures| or_dash(figure(figures));
        let remark = if figure(&report.figures).is_some_and(|shown| shown.contains('±')) {
            "± is the 95% interval"
        } else {
            ""
        };
        table.row([
            name.to_string(),
            show(&report.figures),
            report.exact.as_ref().map(show).unwrap_or_default(),
            remark.into(),
        ]);
    }
    columns(&table)
}

fn turns(report: &Report) -> String {
    let places = if report.run.is_some() { 2 } else { 4 };
    side_by_side(
        report,
        if report.figures.seats.len() == 1 {
            "Turns to win"
        } else {
            "The winner's turns"
        },
        &[
            ("mean", &phrases::mean),
            ("standard deviation", &|figures| {
                figures.turns.sd.map(|sd| decimal(sd, places))
            }),
            ("shortest", &|figures| figures.turns.min.map(commas)),
            ("most common", &|figures| figures.turns.mode.map(commas)),
            ("median", &|figures| figures.turns.median.map(commas)),
            ("9 in 10 within", &|figures| figures.turns.p90.map(commas)),
            ("99 in 100 within", &|figures| figures.turns.p99.map(commas)),
            ("longest", &|figures| {
                figures
                    .turns
                    .max
                    .map(commas)
                    .or(figures.games.is_none().then(|| "no limit".into()))
            }),
        ],
    )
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
        return "\nThe turns of a game played until one is left have to be simulated: use `sim run`.\n".into();
    }
    side_by_side(
        report,
        "Length, in everyone's turns",
        &[
            ("mean", &|figures| Some(decimal(figures.length.mean?, 1))),
            ("median", &|figures| figures.length.median.map(commas)),
            ("9 in 10 within", &|figures| figures.length.p90.map(commas)),
            ("99 in 100 within", &|figures| {
                figures.length.p99.map(commas)
            }),
        ],
    )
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
        let shown = or_dash(figure.map(|minutes| decimal(minutes, 1)));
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
    let buckets = Buckets::covering([figures].into_iter(), 14)?;
    let shares = buckets.shares(&figures.distribution);
    let highest = shares.iter().copied().fold(0.0, f64::max);
    let mut table = Table::new(&[Right("Turns to win"), Right("games"), Left("")]);
    for (index, &share) in shares
        .iter()
        .enumerate()
        .filter(|&(index, &share)| index < buckets.count || share > 0.0)
    {
        table
            .row([buckets.name(index), percent(share), bar(share, highest, 40)])
            .tone(2, Tone::Bars);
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
    for (index, (seat, player)) in figures
        .seats
        .iter()
        .zip(&report.game.board().players)
        .enumerate()
        .take(MOST_ROWS)
    {
        let interval = figures
            .share_interval(seat.share)
            .map(|(low, high)| format!("{} to {}", percent(low), percent(high)));
        let exact = report
            .exact
            .as_ref()
            .map(|exact| percent(exact.seats[index].share));
        let places = crate::text::join(
            seat.places
                .iter()
                .take(8)
                .map(|&share| format!("{:>6}", percent(share))),
            " ",
        );
        let name = format!("{} {}", seat.seat, shorten(&seat.name, 30));
        table
            .row([
                name,
                percent(seat.share),
                interval.unwrap_or_default(),
                exact.unwrap_or_default(),
                places,
            ])
            .tone(0, Tone::Rgb(palette::of_player(player, index)));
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
    for hits in ranked.iter().take(MOST_ROWS) {
        let index = report
            .game
            .jumps()
            .partition_point(|jump| jump.from < hits.from);
        let exact = report
            .exact
            .as_ref()
            .map(|exact| decimal(exact.jumps[index].per_game, 3));
        let label = report.game.jumps()[index]
            .label
            .as_ref()
            .map(|label| shorten(label, 30));
        let name = phrases::aligned_jump(hits.kind, hits.from, hits.to);
        let cells = [
            name,
            decimal(hits.per_game, 3),
            exact.unwrap_or_default(),
            bar(hits.per_game, ranked[0].per_game, 24),
            label.unwrap_or_default(),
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
