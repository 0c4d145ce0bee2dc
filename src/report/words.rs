//! The sentences that the terminal and the HTML report share.

use super::{Clock, Report};
use crate::figures::Figures;
use crate::game::{Board, Chance, JumpKind, RULES, Special};
use crate::study::compare::{self, Row};
use crate::study::impact::Impact;
use crate::study::{Difference, Sampling};
use crate::text::{commas, count, decimal, join, percent, shorten};

/// The players, dice and rules.
pub fn rules(board: &Board) -> String {
    let table = [count(board.players.len() as u64, "player"), shorten(&board.dice.to_string(), 80)];
    let at = board.has_head_starts().then(|| format!("beginning on {}", shorten(&join(board.openings(), " and "), 60)));
    join(table.into_iter().chain(at).chain(RULES.iter().filter_map(|rule| (rule.phrase)(&board.rules))), ", ")
}

pub fn layout(board: &Board) -> String {
    let counts = [(board.size as usize, "square"), (board.snakes.len(), "snake"), (board.ladders.len(), "ladder")];
    let uncertain = board.jumps().filter(|jump| jump.chance != Chance::CERTAIN).count() as u64;
    let more = [
        (uncertain > 0).then(|| format!("{} taken by chance", count(uncertain, "jump"))),
        (!board.special.is_empty()).then(|| count(board.special.len() as u64, "special square")),
    ];
    join(counts.map(|(number, noun)| count(number as u64, noun)).into_iter().chain(more.into_iter().flatten()), ", ")
}

/// What a special square does, as it is printed on the board.
pub fn effect(special: &Special) -> Option<String> {
    match special.miss {
        0 => special.again.then(|| "Roll again".into()),
        1 => Some("Miss a turn".into()),
        turns => Some(format!("Miss {turns} turns")),
    }
}

pub fn jump(kind: JumpKind, from: u32, to: u32) -> String {
    format!("{kind} {from} → {to}")
}

/// How the figures were got.
pub fn method(report: &Report) -> String {
    let Some(run) = report.run else { return "solved exactly".into() };
    let seeds = join(run.parts.iter().take(8).map(|part| part.seed), ", ");
    let seeds = format!(
        "seed{} {seeds}{}",
        if run.parts.len() > 1 { "s" } else { "" },
        if run.parts.len() > 8 { " and more" } else { "" }
    );
    let streams = run.parts.iter().find_map(|part| part.stream.unless_implied(report.game, part.seed));
    let seeds = seeds + &streams.map_or(String::new(), |stream| format!(", stream {stream}"));
    let shard = run.parts[0].shard.map_or(String::new(), |shard| format!(", shard {shard}"));
    format!(
        "{}, {seeds}{shard}{}",
        count(run.tally.games(), "game"),
        if run.is_complete() { "" } else { ", INCOMPLETE" }
    )
}

pub fn study_method(sampling: Option<Sampling>) -> String {
    sampling.map_or("solved exactly".into(), |sampling| {
        let stream = sampling.stream.map_or(String::new(), |stream| format!(", stream {stream}"));
        format!("{} each, seed {}{stream}", count(sampling.games, "game"), sampling.seed)
    })
}

/// A figure to as many places as its margin makes meaningful.
pub fn with_margin(value: f64, margin: Option<f64>) -> String {
    match margin.filter(|&margin| margin > 0.0) {
        Some(margin) => {
            let places = (1.0 - margin.log10().floor()).clamp(1.0, 8.0) as usize;
            format!("{} ± {}", decimal(value, places), decimal(margin, places))
        }
        None => decimal(value, 4),
    }
}

pub fn mean(figures: &Figures) -> Option<String> {
    Some(with_margin(figures.turns.mean?, figures.mean_margin()))
}

pub fn signed(difference: Difference) -> String {
    format!("{}{}", if difference.value > 0.0 { "+" } else { "" }, with_margin(difference.value, difference.margin))
}

/// A length in turns, and in minutes where the clock allows.
pub fn length(turns: f64, places: usize, clock: Clock) -> String {
    let minutes = clock.minutes(turns).map_or(String::new(), |minutes| format!(" ({} min)", decimal(minutes, 1)));
    format!("{}{minutes}", if places == 0 { commas(turns) } else { decimal(turns, places) })
}

/// The length asked about with `--within`.
pub fn limit(clock: Clock) -> String {
    let turns = clock.within.unwrap_or(0);
    let minutes =
        clock.minutes(turns as f64).map_or(String::new(), |minutes| format!(" ({} min)", decimal(minutes, 1)));
    count(turns, "turn") + &minutes
}

/// What became of the games that nobody won, if there were any.
pub fn unfinished(figures: &Figures) -> Option<String> {
    let ways = [(figures.outcomes.stuck, "stick on a trap"), (figures.outcomes.capped, "reach the cap on turns")];
    let ways = Vec::from_iter(
        ways.iter().filter(|(share, _)| *share > 0.0).map(|(share, way)| format!("{} {way}", percent(*share))),
    );
    let rest = match figures.turns.mean {
        Some(_) => format!("Turns and length are over the {} that finish.", percent(figures.outcomes.finished)),
        None => "No game finishes, so there are no figures of turns or length.".into(),
    };
    (!ways.is_empty()).then(|| format!("Of all games, {}. {rest}", ways.join(", and ")))
}

pub const TOO_FEW_GAMES: &str = "a few games on this board are far longer than the rest, and the sample is too small to \
    have its share of them, so the mean may be well outside its interval";

pub fn verdict(report: &Report) -> Option<String> {
    report.exact.as_ref()?;
    Some(match report.fit {
        Some(fit) if fit.agrees => format!(
            "The simulation agrees with the exact solution (chi-squared test, p = {}).",
            decimal(fit.p_value, 3)
        ),
        Some(fit) => format!(
            "The simulation DISAGREES with the exact solution (chi-squared test, p = {}). \
             Chance does that once in 1,000 runs; if another seed does too, it is a fault in sim.",
            decimal(fit.p_value, 4)
        ),
        None => "The games are too few or too alike to test against the exact solution.".into(),
    })
}

/// The answer for one game.
pub fn answer(report: &Report) -> String {
    let (figures, mut sentences) = (&report.figures, Vec::new());
    if let Some(mean) = figures.turns.mean {
        let who = if figures.seats.len() == 1 { "A game takes" } else { "The winner takes" };
        let spread = figures.turns.median.zip(figures.turns.p90).map_or(String::new(), |(median, p90)| {
            format!("; half are won by turn {}, and nine in ten by turn {}", commas(median), commas(p90))
        });
        sentences.push(format!("{who} {} turns on average{spread}.", decimal(mean, 1)));
    }
    sentences.extend(unfinished(figures));
    let worst = figures.ranked_jumps().into_iter().find(|jump| jump.kind == JumpKind::Snake && jump.per_game > 0.0);
    sentences.extend(worst.map(|snake| {
        format!(
            "The snake from {} to {} bites most, {} times a game.",
            snake.from,
            snake.to,
            decimal(snake.per_game, 2)
        )
    }));
    sentences.join(" ")
}

/// A row against the first: which is shorter, by how much, how surely, and what else differs.
pub fn versus(row: &Row, first: &Row) -> Option<String> {
    let (label, base, difference) = (&row.variant.label, &first.variant.label, row.difference?);
    let size = with_margin(difference.value.abs(), difference.margin);
    let mut sentence = match difference.margin {
        Some(0.0) if difference.value == 0.0 => return Some(format!("{label} and {base} have the same mean.")),
        None => return Some(format!("There are too few games to say how {label} differs from {base}.")),
        _ if !difference.is_clear() => {
            return Some(format!("{label} and {base} differ by {size} turns, which is within the noise."));
        }
        _ => {
            let way = if difference.value < 0.0 { "shorter" } else { "longer" };
            format!("{label} is {size} turns {way} than {base} ({})", percent(difference.value.abs() / first.mean()?))
        }
    };
    let hits = |row: &Row, kind| row.hits(kind).map(|hits| decimal(hits, 1));
    let [bites, climbs] = [JumpKind::Snake, JumpKind::Ladder]
        .map(|kind| Some(format!("{} against {}", hits(row, kind)?, hits(first, kind)?)));
    sentence += &format!(", with snake hits per game of {} and ladder hits of {}.", bites?, climbs?);
    Some(sentence)
}

/// The answer for a comparison.
pub fn comparison(rows: &[Row]) -> Vec<String> {
    let few = if rows.len() <= 4 { &rows[1..] } else { &[] };
    let mut sentences: Vec<String> = few.iter().filter_map(|row| versus(row, &rows[0])).collect();
    if let Some((best, is_clear)) = compare::shortest(rows).filter(|_| rows.len() != 2 || sentences.is_empty()) {
        let doubt = match (is_clear, best.seed) {
            (true, _) => "",
            (false, Some(_)) => ", though another row is within the noise of it",
            (false, None) => ", tied with another row",
        };
        let mean = best.measured().and_then(mean).unwrap_or_default();
        sentences.insert(0, format!("The shortest game is {}, at {mean} turns{doubt}.", best.variant.label));
    }
    if let Some((row, figures)) = compare::fairest(rows).and_then(|row| Some((row, row.measured()?))) {
        let shares = join(figures.seats.iter().take(6).map(|seat| percent(seat.share)), ", ");
        sentences = vec![format!("The fairest is {}, where the seats win {shares}.", row.variant.label)];
    }
    if rows.iter().filter_map(Row::measured).any(|figures| unfinished(figures).is_some()) {
        sentences.push("Not every game finishes, and the figures of turns are over those that do.".into());
    }
    sentences
}

/// The answer for `impact`.
pub fn impact(impact: &Impact) -> Vec<String> {
    let name = |jump: &crate::game::Jump| format!("{} from {} to {}", jump.kind(), jump.from, jump.to);
    let largest = impact.rows.first().and_then(|row| {
        let (with, without) = (decimal(impact.figures.turns.mean?, 2), decimal(row.mean_without?, 2));
        Some(format!("The {} matters most: a game takes {with} turns with it and {without} without.", name(&row.jump)))
    });
    let surprises = impact.rows.iter().filter_map(|row| Some(format!("The {} {}.", name(&row.jump), row.surprise()?)));
    let none = impact.rows.is_empty().then(|| "This board has no snakes or ladders.".into());
    largest.into_iter().chain(surprises.take(5)).chain(none).chain(unfinished(&impact.figures)).collect()
}
