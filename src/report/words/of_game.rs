//! Words for a board, and for the figures of one game.

use crate::exact::Route;
use crate::figures::Figures;
use crate::game::{Board, Chance, JumpKind, RULES, Special};
use crate::report::clock::Clock;
use crate::report::of_game::Report;
use crate::text::{commas, count, decimal, join, percent, shorten};

/// The players, dice and rules.
pub fn rules(board: &Board) -> String {
    let table = [
        count(board.players.len() as u64, "player"),
        shorten(&board.dice.to_string(), 80),
    ];
    let at = board.has_head_starts().then(|| {
        format!(
            "beginning on {}",
            shorten(&join(board.openings(), " and "), 60)
        )
    });
    join(
        table
            .into_iter()
            .chain(at)
            .chain(RULES.iter().filter_map(|rule| (rule.phrase)(&board.rules))),
        ", ",
    )
}

pub fn layout(board: &Board) -> String {
    let counts = [
        (board.size as usize, "square"),
        (board.snakes.len(), "snake"),
        (board.ladders.len(), "ladder"),
    ];
    let uncertain = board
        .jumps()
        .filter(|jump| jump.chance != Chance::CERTAIN)
        .count() as u64;
    let more = [
        (uncertain > 0).then(|| format!("{} taken by chance", count(uncertain, "jump"))),
        (!board.special.is_empty()).then(|| count(board.special.len() as u64, "special square")),
    ];
    join(
        counts
            .map(|(number, noun)| count(number as u64, noun))
            .into_iter()
            .chain(more.into_iter().flatten()),
        ", ",
    )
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

/// For a column of them.
pub fn aligned_jump(kind: JumpKind, from: u32, to: u32) -> String {
    format!("{kind:6} {from:>3} → {to}")
}

pub fn route(route: &Route) -> String {
    format!(
        "The quickest way home takes {}, with the rolls {}",
        count(route.turns, "turn"),
        shorten(&route.rolls, 400)
    )
}

/// How the figures were got.
pub fn method(report: &Report) -> String {
    let Some(run) = report.run else {
        return "solved exactly".into();
    };
    let seeds = join(run.parts.iter().take(8).map(|part| part.seed), ", ");
    let seeds = format!(
        "seed{} {seeds}{}",
        if run.parts.len() > 1 { "s" } else { "" },
        if run.parts.len() > 8 { " and more" } else { "" }
    );
    let streams = run
        .parts
        .iter()
        .find_map(|part| part.stream.unless_implied(report.game, part.seed));
    let seeds = seeds + &streams.map_or(String::new(), |stream| format!(", stream {stream}"));
    let shard = run.parts[0]
        .shard
        .map_or(String::new(), |shard| format!(", shard {shard}"));
    format!(
        "{}, {seeds}{shard}{}",
        count(run.tally.games(), "game"),
        if run.is_complete() {
            ""
        } else {
            ", INCOMPLETE"
        }
    )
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

/// A length in turns, and in minutes where the clock allows.
pub fn length(turns: f64, places: usize, clock: Clock) -> String {
    let minutes = clock.minutes(turns).map_or(String::new(), |minutes| {
        format!(" ({} min)", decimal(minutes, 1))
    });
    format!(
        "{}{minutes}",
        if places == 0 {
            commas(turns)
        } else {
            decimal(turns, places)
        }
    )
}

/// The length whose share was asked for.
pub fn limit(clock: Clock) -> String {
    let turns = clock.within.unwrap_or(0);
    let minutes = clock
        .minutes(turns as f64)
        .map_or(String::new(), |minutes| {
            format!(" ({} min)", decimal(minutes, 1))
        });
    count(turns, "turn") + &minutes
}

/// What became of the games that nobody won, if there were any.
pub fn unfinished(figures: &Figures) -> Option<String> {
    let ways = [
        (figures.outcomes.stuck, "stick on a trap"),
        (figures.outcomes.capped, "reach the cap on turns"),
    ];
    let ways = Vec::from_iter(
        ways.iter()
            .filter(|(share, _)| *share > 0.0)
            .map(|(share, way)| format!("{} {way}", percent(*share))),
    );
    let rest = match figures.turns.mean {
        Some(_) => format!(
            "Turns and length are over the {} that finish.",
            percent(figures.outcomes.finished)
        ),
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
    let figures = &report.figures;
    let mut sentences = Vec::new();
    if let Some(mean) = figures.turns.mean {
        let who = if figures.seats.len() == 1 {
            "A game takes"
        } else {
            "The winner takes"
        };
        let spread =
            figures
                .turns
                .median
                .zip(figures.turns.p90)
                .map_or(String::new(), |(median, p90)| {
                    format!(
                        "; half are won by turn {}, and nine in ten by turn {}",
                        commas(median),
                        commas(p90)
                    )
                });
        sentences.push(format!(
            "{who} {} turns on average{spread}.",
            decimal(mean, 1)
        ));
    }
    sentences.extend(unfinished(figures));
    sentences.extend(figures.worst_snake().map(|snake| {
        format!(
            "The snake from {} to {} bites most, {} times a game.",
            snake.from,
            snake.to,
            decimal(snake.per_game, 2)
        )
    }));
    sentences.join(" ")
}
