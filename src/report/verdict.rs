//! Tells a programmer whether their games agree with the board, and what mistake may explain it if
//! not.

use super::table::{Table, decimal_or_dash};
use super::terminal::{columns, heading, paragraph};
use crate::game::{Game, Overshoot};
use crate::report::table::Column::{Left, Right};
use crate::study::verify::{Mistake, MoveVerdict, Verdict};
use crate::text::{commas, count, decimal};

/// Whether the games agree, and their mean.
pub fn finding(verdict: &Verdict) -> Vec<String> {
    let means = format!(
        "Their mean is {} turns, and the exact one {}.",
        decimal(verdict.mean, 4),
        decimal(verdict.exact_mean, 4)
    );
    let mut sentences = vec![agreement(verdict), means];
    sentences.extend(usual_range(verdict));
    sentences
}

fn agreement(verdict: &Verdict) -> String {
    let Some(p_value) = verdict.p_value else {
        return "The sample is too small to tell. Play 20 games at least, and 100,000 to find a \
                small mistake."
            .into();
    };
    if let Some(turns) = verdict.impossible {
        let turns = count(turns, "turn");
        return format!("The games DISAGREE with the board: none can be won in {turns}.");
    }
    let test = if p_value < 1e-9 {
        "(p under 1e-9)".into()
    } else {
        format!("(p = {})", decimal(p_value, 4))
    };
    if !verdict.agrees {
        format!(
            "The games DISAGREE with the board {test}. Chance does that to a right program once \
             in 1,000 runs."
        )
    } else if verdict.has_unusual_mean() {
        format!(
            "The games are unusual for the board, though luck could do that {test}. Play more to \
             be sure."
        )
    } else {
        format!("The games agree with the board {test}.")
    }
}

/// Whether the mean of a small sample is within the range that chance usually gives.
pub(super) fn usual_range(verdict: &Verdict) -> Option<String> {
    let [low, high] = verdict.usual_means?;
    let side = if !verdict.has_unusual_mean() {
        "within"
    } else if verdict.mean < low {
        "below"
    } else {
        "above"
    };
    Some(format!(
        "Their mean is {side} the usual range for {}: {} to {} turns, 19 times in 20.",
        count(verdict.games, "game"),
        decimal(low, 1),
        decimal(high, 1)
    ))
}

/// What the search for mistakes found.
fn mistakes_found(verdict: &Verdict) -> Vec<String> {
    if !verdict.conclusive {
        return Vec::new();
    }
    let tried = commas(verdict.slips_tried);
    let likely = Vec::from_iter(
        verdict
            .suspects
            .iter()
            .filter(|suspect| suspect.is_likely()),
    );
    let next_step = "There may be two at once, or the board may differ: have the program log its \
     moves as from,roll,to, and verify that.";
    let open = verdict.not_ruled_out.len();
    let outcome = if open > 0 {
        format!("The sample is too small to tell them from {open} of the {tried} mistakes tried.")
    } else if verdict.agrees {
        format!("All {tried} mistakes tried are ruled out.")
    } else if let Some(likeliest) = likely.first() {
        let meaning = meaning_of(likeliest.mistake);
        format!("The likeliest mistake is {}: {meaning}.", likeliest.change)
    } else if verdict.suspects.is_empty() {
        format!("None of the {tried} mistakes tried fits. {next_step}")
    } else {
        format!("None of the {tried} mistakes tried fits well enough to be likely. {next_step}")
    };
    let mut sentences = vec![outcome];
    if likely.len() > 1 {
        sentences.push(format!(
            "Several mistakes fit, {} in all. More games, or a log of moves, would tell them apart.",
            likely.len()
        ));
    }
    if verdict.slips_untried > 0 {
        sentences.push(format!(
            "On so large a game there was no time for {} more.",
            commas(verdict.slips_untried)
        ));
    }
    sentences
}

/// What a mistake means in a program.
pub(super) fn meaning_of(mistake: Mistake) -> String {
    match mistake {
        Mistake::Overshoot(Overshoot::Win) => "a roll past the last square wins".into(),
        Mistake::Overshoot(Overshoot::Bounce) => "a roll past the last square bounces back".into(),
        Mistake::Overshoot(Overshoot::Reroll) => {
            "a roll past the last square is rolled again".into()
        }
        Mistake::Overshoot(Overshoot::Stay) => "a roll past the last square does not move".into(),
        Mistake::Start(square) => format!("tokens start on square {square}"),
        Mistake::Chain(true) => "a jump that ends on another's start takes that one too".into(),
        Mistake::Chain(false) => "a jump that ends on another's start stops there".into(),
        Mistake::Sides(sides) => format!("the die gives 1 to {sides}"),
        Mistake::FromZero(highest) => format!("the die gives 0 to {highest}"),
        Mistake::AgainOn(value) => format!("a {value} earns another roll"),
        Mistake::NeverAgain => "no roll earns another".into(),
        Mistake::Miscount(1..) => "the count of turns is one too many".into(),
        Mistake::Miscount(_) => "the count of turns is one too few".into(),
        Mistake::Length => "every player's turns are counted, and not only the winner's".into(),
        Mistake::Players(1) => "the games had one player".into(),
        Mistake::Players(players) => format!("the games had {players} players"),
        Mistake::CutOff(most) => format!("games of over {} are left out", count(most, "turn")),
        Mistake::StoppedAt(most) => format!(
            "a game is stopped at {} and counted as won",
            count(most, "turn")
        ),
        Mistake::NoGoal => "the game is won on the last square".into(),
        Mistake::NoSwap => "tokens do not swap places".into(),
        Mistake::NoBlock => "tokens do not block each other".into(),
        Mistake::HigherDie => "the highest die is always chosen".into(),
        Mistake::NoCap => "games go on past the board's limit on turns".into(),
        Mistake::NoJumps(kind) => format!("no {kind} is ever taken"),
        Mistake::RemoveJump(from) => format!("the snake or ladder on square {from} is never taken"),
        Mistake::MoveJump { from, to } => {
            format!("the snake or ladder on square {from} ends on {to}")
        }
    }
}

fn moves_finding(verdict: &MoveVerdict) -> String {
    match verdict.wrong {
        0 => "Every move agrees with the board.".into(),
        wrong => format!(
            "The log DISAGREES with the board in {} of {}.",
            commas(wrong),
            count(verdict.moves as u64, "move")
        ),
    }
}

/// The verdict, for a terminal.
pub fn verdict_text(game: &Game, verdict: &Verdict) -> String {
    let method = format!("held against {}", count(verdict.games, "game"));
    heading(game, &method) + &paragraph(finding(verdict))
}

/// The mistakes that fit, for a terminal.
pub fn mistakes_text(verdict: &Verdict) -> String {
    let title = if verdict.agrees {
        "Not ruled out"
    } else {
        "Mistakes that fit"
    };
    let mut table = Table::new(&[Left(title), Right("p"), Left("")]);
    let suspects = verdict.suspects.iter().chain(&verdict.not_ruled_out);
    for suspect in suspects.take(8) {
        let p_value = decimal_or_dash(suspect.p_value, 3);
        table.row([suspect.change.clone(), p_value, meaning_of(suspect.mistake)]);
    }
    paragraph(mistakes_found(verdict)) + &columns(&table)
}

/// The wrong moves, for a terminal.
pub fn moves_text(game: &Game, verdict: &MoveVerdict) -> String {
    let mut table = Table::new(&[
        Right("Line"),
        Right("from"),
        Right("roll"),
        Right("to"),
        Left("should end on"),
    ]);
    for wrong in verdict.wrong_moves.iter().take(20) {
        let logged = wrong.logged;
        let expected = match wrong.expected {
            Some(square) => square.to_string(),
            None => "there is no such square or roll".into(),
        };
        table.row([
            logged.line.to_string(),
            logged.from.to_string(),
            logged.roll.to_string(),
            logged.to.to_string(),
            expected,
        ]);
    }
    let method = format!("held against {}", count(verdict.moves as u64, "move"));
    heading(game, &method) + &paragraph([moves_finding(verdict)]) + &columns(&table)
}
