//! The summaries of `impact` and `design`.

use super::{LADDER, SNAKE, Table, heading, or_dash, paragraph};
use crate::game::{Game, Jump, JumpKind};
use crate::report::{Clock, words};
use crate::study::design::{Candidate, MOST_GAMES, Targets};
use crate::study::impact::Impact;
use crate::text::{decimal, join, percent};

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
            or_dash(row.mean_without.map(|mean| decimal(mean, if impact.sampling.is_some() { 2 } else { 4 }))),
            or_dash(row.effect.map(words::signed)),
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
    let pairs = |jumps: &[Jump]| join(jumps.iter().map(|jump| format!("{}→{}", jump.from, jump.to)), " ");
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
