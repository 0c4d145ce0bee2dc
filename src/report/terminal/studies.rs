//! The summaries of the studies.

use super::heat_map;
use super::style::{BOLD, columns, heading, paragraph, styled};
use crate::game::{Game, Jump};
use crate::report::buckets::Buckets;
use crate::report::clock::Clock;
use crate::report::heat::Heat;
use crate::report::table::{Table, Tone, or_dash};
use crate::report::{tables, words};
use crate::study::Sampling;
use crate::study::candidates::Candidates;
use crate::study::compare::Compared;
use crate::study::design::{Designed, MOST_GAMES, Targets};
use crate::study::impact::Impact;
use crate::study::squares::Squares;
use crate::study::verify::{MoveVerdict, Verdict};
use crate::text::{count, decimal, join, percent, shorten};

pub fn comparison(rows: &[Compared], sampling: Option<Sampling>, clock: Clock) -> String {
    let first = rows
        .iter()
        .find_map(|row| Some((row.label(), row.variant.game.as_ref().ok()?)));
    let mut text = String::new();
    text.extend(first.map(|(label, board)| {
        format!(
            "{}: {}\n",
            styled(BOLD, &shorten(label, 60)),
            words::rules(board)
        )
    }));
    text += &format!(
        "{}; {}\n",
        count(rows.len() as u64, "row"),
        words::comparison_method(rows, sampling)
    );
    text += &paragraph(words::comparison(rows));
    text.extend(
        tables::comparison(rows, clock)
            .iter()
            .chain(&shapes(rows))
            .map(columns),
    );
    text + &paragraph(words::footnotes(rows))
}

/// Each row's distribution in one line, on a common scale.
fn shapes(rows: &[Compared]) -> Option<Table> {
    const LEVELS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let is_shown =
        |row: &&Compared| !words::are_many(rows) && !row.variant.is_sample() && !row.is_unlisted();
    let shown = Vec::from_iter(
        rows.iter()
            .filter(is_shown)
            .filter_map(|row| Some((row, row.measured()?))),
    );
    let buckets = Buckets::covering(shown.iter().map(|(_, figures)| *figures), 70)?;
    let shares = Vec::from_iter(
        shown
            .iter()
            .map(|(_, it)| buckets.shares(&it.distribution)[..buckets.count].to_vec()),
    );
    let highest = shares.iter().flatten().copied().fold(0.0, f64::max);
    let level = |share: f64| LEVELS[((share / highest * 8.0 + 0.85) as usize).min(8)];
    let mut table = Table::new(&["<Distribution", "<"]);
    for ((row, _), shares) in shown.iter().zip(shares) {
        table
            .row([tables::label(row), shares.into_iter().map(level).collect()])
            .tone(1, Tone::Bars);
    }
    let first = buckets.first.to_string();
    let last = format!("{} turns", buckets.span(buckets.count - 1).1);
    let width = buckets.count.saturating_sub(first.len() + 1);
    table.row([String::new(), format!("{first} {last:>width$}")]);
    Some(table)
}

pub fn impact(game: &Game, impact: &Impact) -> String {
    let mut text = heading(game.board(), &words::study_method(impact.sampling));
    text.extend(
        words::mean(&impact.figures)
            .map(|mean| format!("With every jump, the mean is {mean} turns.\n")),
    );
    text + &columns(&tables::impact(impact, usize::MAX)) + &paragraph(words::impact(impact))
}

pub fn candidates(game: &Game, candidates: &Candidates) -> String {
    let text = heading(game.board(), &words::study_method(None))
        + &paragraph(words::candidates(candidates));
    text + &tables::candidates(candidates)
        .iter()
        .map(columns)
        .collect::<String>()
}

pub fn squares(game: &Game, squares: &Squares) -> String {
    let mut text = heading(game.board(), words::ALONE) + &paragraph(words::squares(squares));
    let after = squares.after.map(|turn| {
        Heat::of_spread(
            turn,
            squares.squares.iter().filter_map(|square| square.after),
        )
    });
    let heats = Heat::of_squares(squares)
        .into_iter()
        .filter(|heat| heat.name != "fewest-turns")
        .chain(after);
    text.extend(heats.map(|heat| heat_map::render(game.board(), &heat)));
    text + &tables::squares(squares)
        .iter()
        .map(columns)
        .collect::<String>()
}

pub fn verdict(game: &Game, verdict: &Verdict) -> String {
    let method = format!("held against {}", count(verdict.games, "game"));
    heading(game.board(), &method) + &paragraph(words::finding(verdict))
}

pub fn slips(verdict: &Verdict) -> String {
    let mut table = Table::new(&[
        if verdict.agrees {
            "<Not ruled out"
        } else {
            "<Slips that fit"
        },
        "p",
        "<",
    ]);
    for suspect in verdict
        .suspects
        .iter()
        .chain(&verdict.not_ruled_out)
        .take(8)
    {
        let p_value = or_dash(suspect.p_value.map(|p_value| decimal(p_value, 3)));
        table.row([suspect.change.clone(), p_value, words::slip(suspect.slip)]);
    }
    paragraph(words::slips_found(verdict)) + &columns(&table)
}

pub fn moves_verdict(game: &Game, verdict: &MoveVerdict) -> String {
    let mut table = Table::new(&["Line", "from", "roll", "to", "<should end on"]);
    for wrong in verdict.wrong_moves.iter().take(20) {
        let logged = wrong.logged;
        let expected = wrong
            .expected
            .map_or("there is no such square or roll".into(), |to| {
                to.to_string()
            });
        table.row([
            logged.line.to_string(),
            logged.from.to_string(),
            logged.roll.to_string(),
            logged.to.to_string(),
            expected,
        ]);
    }
    let method = format!("held against {}", count(verdict.moves as u64, "move"));
    heading(game.board(), &method) + &paragraph([words::moves_finding(verdict)]) + &columns(&table)
}

pub fn design(found: &Designed, targets: &Targets, clock: Clock, seed: u64) -> String {
    let board = found.game.board();
    let mut text = heading(board, &format!("designed with seed {seed}"));
    let pairs = |jumps: &[Jump]| {
        join(
            jumps
                .iter()
                .map(|jump| format!("{}→{}", jump.from, jump.to)),
            " ",
        )
    };
    text += &paragraph([
        format!("Snakes:  {}", pairs(&board.snakes)),
        format!("Ladders: {}", pairs(&board.ladders)),
    ]);

    let mut table = Table::new(&["<Exact figures", "this board", "target", "<"]);
    let places = targets.mean.map_or(4.0, |_| {
        (2.0 - targets.tolerance.log10().floor()).clamp(4.0, 14.0)
    }) as usize;
    let off = targets.mean.map(|target| (found.mean - target).abs());
    table.row([
        "mean turns to win".into(),
        decimal(found.mean, places),
        targets
            .mean
            .map(|mean| format!("{mean} ± {:?}", targets.tolerance))
            .unwrap_or_default(),
        off.map(|off| {
            if off <= targets.tolerance {
                "met".into()
            } else {
                format!("missed: off by {}", decimal(off, 4))
            }
        })
        .unwrap_or_default(),
    ]);
    let in_time = targets.within.map(|_| {
        (
            format!("games over within {}", words::limit(clock)),
            MOST_GAMES,
        )
    });
    let seen = targets
        .min_seen
        .map(|share| ("games in which the rarest jump is met".to_owned(), share));
    for ((name, least), share) in [in_time.zip(found.within), seen.zip(found.least_seen)]
        .into_iter()
        .flatten()
    {
        let verdict = if share >= least {
            "met".into()
        } else {
            format!("missed: short by {}", percent(least - share))
        };
        table.row([
            name,
            percent(share),
            format!("{} or more", percent(least)),
            verdict,
        ]);
    }
    text + &columns(&table)
}
