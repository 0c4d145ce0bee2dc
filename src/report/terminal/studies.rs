//! The summaries of `compare`, `impact` and `design`.

use super::{BARS, BOLD, LADDER, SNAKE, Table, heading, paragraph, styled};
use crate::game::{Game, JumpKind};
use crate::report::buckets::Buckets;
use crate::report::{Clock, words};
use crate::study::Sampling;
use crate::study::compare::Row;
use crate::study::design::{Candidate, MOST_GAMES, Targets};
use crate::study::impact::Impact;
use crate::text::{commas, count, decimal, join, percent, shorten};

pub fn comparison(rows: &[Row], sampling: Option<Sampling>, clock: Clock) -> String {
    let mut text = String::new();
    if let Some((row, game)) = rows.iter().find_map(|row| Some((row, row.variant.game.as_ref().ok()?))) {
        text += &format!("{}: {}\n", styled(BOLD, &row.variant.label), words::rules(game.board()));
    }
    text += &format!("{}; {}\n", count(rows.len() as u64, "row"), words::study_method(sampling));

    let measured = || rows.iter().filter_map(Row::measured);
    let several = measured().any(|figures| figures.seats.len() > 1);
    let shows_length = several || clock.seconds_per_turn.is_some();
    let some_unfinished = measured().any(|figures| figures.outcomes.finished < 1.0);
    let mut turns = Table::new(&["<Turns to win", "mean", "sd", "median", "p90", "difference", "<"]);
    let mut games =
        Table::new(&["<Games", "finished", "first seat wins", "length", "in time", "snake hits", "<most-hit snake"]);
    let mut shapes = Table::new(&["<Distribution", "<"]);
    let buckets = Buckets::covering(measured(), 70);
    let highest = buckets
        .iter()
        .flat_map(|buckets| {
            measured().flat_map(|figures| buckets.shares(&figures.distribution).into_iter().take(buckets.count))
        })
        .fold(0.0, f64::max);
    let or_dash = |figure: Option<String>| figure.unwrap_or("–".into());
    let only = |wanted: bool, figure: Option<String>| if wanted { or_dash(figure) } else { String::new() };
    for (index, row) in rows.iter().enumerate() {
        let label = shorten(&row.variant.label, 48) + if row.other_rules.is_empty() { "" } else { " *" };
        let figures = match &row.figures {
            Ok(figures) => figures,
            Err(_) => {
                turns.row([
                    label,
                    "–".into(),
                    String::new(),
                    String::new(),
                    String::new(),
                    String::new(),
                    "cannot be played".into(),
                ]);
                continue;
            }
        };
        let difference = row.difference.filter(|_| index > 0);
        let noise = difference
            .filter(|difference| sampling.is_some() && !difference.is_clear())
            .map(|_| "within the noise".into());
        let quantiles = [figures.turns.median, figures.turns.p90].map(|turns| or_dash(turns.map(commas)));
        let spread = [label.clone(), or_dash(words::mean(figures)), or_dash(figures.turns.sd.map(|sd| decimal(sd, 2)))];
        turns.row(
            spread
                .into_iter()
                .chain(quantiles)
                .chain([difference.map(words::signed).unwrap_or_default(), noise.unwrap_or_default()]),
        );
        games.row([
            label.clone(),
            only(some_unfinished || !several, Some(percent(figures.outcomes.finished))),
            only(several, Some(percent(figures.seats[0].share))),
            only(shows_length, figures.length.mean.map(|mean| words::length(mean, 1, clock))),
            only(clock.within.is_some(), figures.length.within.map(percent)),
            or_dash(row.hits(JumpKind::Snake).map(|hits| decimal(hits, 2))),
            or_dash(
                row.worst_snake()
                    .map(|snake| format!("{} → {} ({})", snake.from, snake.to, decimal(snake.per_game, 2))),
            ),
        ]);
        if let Some(buckets) = buckets {
            let level = |share: f64| {
                [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][((share / highest * 8.0 + 0.85) as usize).min(8)]
            };
            shapes
                .row([
                    label,
                    buckets.shares(&figures.distribution).into_iter().take(buckets.count).map(level).collect(),
                ])
                .style(1, BARS);
        }
    }
    text += &(turns.render() + &games.render());
    if let Some(buckets) = buckets {
        let (first, last) = (buckets.first.to_string(), format!("{} turns", buckets.span(buckets.count - 1).1));
        shapes.row([
            String::new(),
            format!("{first} {last:>width$}", width = buckets.count.saturating_sub(first.len() + 1)),
        ]);
        text += &shapes.render();
    }

    text.push('\n');
    let mut differing: Vec<_> = rows.iter().flat_map(|row| &row.other_rules).collect();
    differing.sort_unstable();
    differing.dedup();
    if !differing.is_empty() {
        text += &format!("* Played by different rules from the first row: {}.\n", join(differing, ", "));
    }
    let reasons = rows
        .iter()
        .filter_map(|row| Some(format!("{} cannot be played: {}.", row.variant.label, row.figures.as_ref().err()?)));
    text.extend(reasons.chain(words::comparison(rows)).map(|sentence| paragraph(&sentence)));
    text
}

pub fn impact(game: &Game, impact: &Impact) -> String {
    let mut text = heading(game.board(), &words::study_method(impact.sampling));
    text.extend(words::mean(&impact.figures).map(|mean| format!("With every jump, the mean is {mean} turns.\n")));
    let mut table = Table::new(&["<By effect", "hits a game", "met in", "mean without", "effect", "<"]);
    for row in &impact.rows {
        let noise =
            row.effect.filter(|effect| impact.sampling.is_some() && !effect.is_clear()).map(|_| "within the noise");
        let cells = [
            format!("{:6} {:>3} → {}", row.jump.kind(), row.jump.from, row.jump.to),
            decimal(row.per_game, 3),
            percent(row.seen),
            row.mean_without.map_or("–".into(), |mean| decimal(mean, if impact.sampling.is_some() { 2 } else { 4 })),
            row.effect.map_or("–".into(), words::signed),
            row.surprise().or(noise).or(row.reason.as_deref()).unwrap_or_default().into(),
        ];
        table.row(cells).style(0, if row.jump.kind() == JumpKind::Snake { SNAKE } else { LADDER });
    }
    text.extend((!impact.rows.is_empty()).then(|| table.render()));
    text + "\n" + &words::impact(impact).iter().map(|sentence| paragraph(sentence)).collect::<String>()
}

pub fn design(found: &Candidate, targets: &Targets, clock: Clock, seed: u64) -> String {
    let board = found.game.board();
    let mut text = heading(board, &format!("designed with seed {seed}"));
    let pairs = |jumps: &[crate::game::Jump]| join(jumps.iter().map(|jump| format!("{}→{}", jump.from, jump.to)), " ");
    text += &format!(
        "\n{}{}",
        paragraph(&format!("Snakes:  {}", pairs(&board.snakes))),
        paragraph(&format!("Ladders: {}", pairs(&board.ladders)))
    );

    let mut table = Table::new(&["<Exact figures", "this board", "target", "<"]);
    let places = targets.mean.map_or(4.0, |_| (2.0 - targets.tolerance.log10().floor()).clamp(4.0, 14.0)) as usize;
    let off = targets.mean.map(|target| (found.mean - target).abs());
    table.row([
        "mean turns to win".into(),
        decimal(found.mean, places),
        targets.mean.map(|mean| format!("{mean} ± {:?}", targets.tolerance)).unwrap_or_default(),
        off.map(
            |off| if off <= targets.tolerance { "met".into() } else { format!("missed: off by {}", decimal(off, 4)) },
        )
        .unwrap_or_default(),
    ]);
    let in_time = targets.within.map(|_| (format!("games over within {}", words::limit(clock)), MOST_GAMES));
    let seen = targets.min_seen.map(|share| ("games in which the rarest jump is met".to_owned(), share));
    for ((name, least), share) in [in_time.zip(found.within), seen.zip(found.least_seen)].into_iter().flatten() {
        let verdict =
            if share >= least { "met".into() } else { format!("missed: short by {}", percent(least - share)) };
        table.row([name, percent(share), format!("{} or more", percent(least)), verdict]);
    }
    text + &table.render()
}
