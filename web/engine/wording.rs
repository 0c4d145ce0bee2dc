//! Rewords the library's messages for the page, which has controls where the command has flags and
//! a file has keys.

use serde_json::{Value, json};
use snakesim::report::View;
use snakesim::{Error, Problem, Quantity, report, settings};

/// The one phrase of [`PHRASES`] that also occurs in tables of figures.
const IMPACT: (&str, &str) = ("use `sim impact`", "ask “Which snake costs most?”");

/// Each phrase of the library's, and what the page says instead. Where the page has no such
/// control, the phrase is dropped or other advice takes its place.
#[rustfmt::skip]
const PHRASES: &[(&str, &str)] = &[
    IMPACT,
    ("`sim play` with --seed", "Under Play, game number"),
    ("simulate it with `Simulation`", "use “Simulate”"),
    ("`Simulation`", "“Simulate”"),
    ("; impact.csv has them all", ""),
    ("; race-jumps.csv has them all", ""),
    (", or use `solve`", ""),
    (", or choose it with `column`", ", or type all the games on one line"),
    ("`seconds_per_turn`", "the seconds a turn"),
    ("add `snakes`, `ladders` or `move_jumps`", "ask for some snakes or ladders"),
    ("`move_jumps`", "“Move them about”"),
    ("`any_layout`", "fewer wishes"),
    ("a larger `size`", "a larger board"),
    ("`players`", "players"),
    ("draw it without `paper`, at its own size", "use fewer squares, or the sim command"),
    ("`paper`", "paper"),
    ("overshoot = \"win\"", "“Any roll that gets there wins”"),
    ("choose another overshoot, or leave goal out", "keep only one of those two rules"),
    ("enter_on or overshoot", "or the rules for starting and finishing,"),
    ("the dice or overshoot", "the dice or the rule for finishing"),
    ("best play is not solved together with three_in_a_row", "a rule for three sixes cannot go with a choice of dice or ladders"),
    ("leave out three_in_a_row, or the choices of dice and ladders", "keep only one of them"),
    ("set three_in_a_row = \"cancel\"", "choose “Three sixes cancel your turn”"),
    ("take again off that square", "take “Roll again” off that square"),
    ("enter_at is given without enter_on", "no special roll is needed to start, so it cannot put you on a set square"),
    ("say which rolls enter, as in enter_on = [6], or leave enter_at out", "choose a roll under “To start, you need”"),
    ("enter_at,", "the square that you start on,"),
    ("never give again_on", "never give"),
    ("never give enter_on", "never give"),
    (", again_on ", ", "),
    (", enter_on ", ", "),
    ("with chain, the jumps", "if you take both, the jumps"),
    ("which chain does not allow", "which cannot go with `chain`"),
    ("set chain = false", "turn off `chain`"),
    ("set chain to true or false to say which you mean", "to go on, turn on `chain`"),
    ("is optional and has a chance", "has a question, so it cannot be left unclimbed"),
    ("is optional", "need not be climbed"),
    ("leave optional out", "make players climb it"),
    ("which bump does not allow", "but tokens cannot share a square"),
    ("which swap does not allow", "but tokens cannot share a square"),
    ("which block does not allow", "but tokens cannot share a square"),
    ("give each its own at", "begin each on a square of its own"),
    ("turn bump off", "turn off `bump`"),
    ("turn swap off", "turn off `swap`"),
    ("turn block off", "turn off `block`"),
    ("give an at from", "choose a square from"),
    ("give one of them another at", "begin one of them elsewhere"),
    ("set the size to", "make the last square"),
    ("give it only a label", "give it only words"),
    ("no move can end on these special squares, so they do nothing", "no token ever stops on these squares, so their questions or instructions go unused (perhaps a snake or ladder starts there)"),
    ("of a lone token's games stick", "of games with one player get stuck"),
    ("the special square", "what is on square"),
    ("a label alone does nothing", "words alone do nothing"),
    ("has no miss = 1", "is not set to cost a turn"),
    ("has no again = true", "is not set to give another roll"),
    ("has no move", "is not set to move a token"),
];

/// Puts the page's words in the place of the command's and the file's.
pub fn for_the_page(text: &str) -> String {
    let mut text = text.to_owned();
    for (theirs, ours) in PHRASES {
        text = text.replace(theirs, ours);
    }
    for rule in settings().iter().filter(|setting| setting.is_rule) {
        let said = format!("“{}”", rule.label);
        text = text.replace(&format!("`{}`", rule.key), &said);
        // A key that is also a plain word may be meant as one.
        if rule.key.contains('_') {
            text = text.replace(rule.key, &said);
        }
    }
    for quantity in Quantity::all() {
        let key = quantity.to_string();
        if key.contains('_') {
            text = text.replace(&key, &format!("“{}”", report::design::describe(quantity)));
        }
    }
    quoted(&text)
}

/// Turns backticks into quotation marks.
pub fn quoted(text: &str) -> String {
    let mut text = text.to_owned();
    while text.contains('`') {
        text = text.replacen('`', "“", 1).replacen('`', "”", 1);
    }
    text
}

/// A note of the library's, which has no full stop, as a sentence.
pub fn sentence(note: &str) -> String {
    format!("Note: {}.", for_the_page(note))
}

pub fn view(mut view: View) -> Value {
    // The tables hold users' own text, whose backticks must stay, so only this phrase is replaced.
    let (theirs, ours) = IMPACT;
    view.figures = view.figures.replace(theirs, ours);
    for picture in &mut view.pictures {
        picture.caption = for_the_page(&picture.caption);
    }
    json!(view)
}

pub fn refusal(error: &Error) -> Value {
    problems(error, |problem| {
        json!({
            "cause": for_the_page(&problem.cause),
            "remedy": for_the_page(&problem.remedy),
        })
    })
}

/// A file is mended in its own words, so its keys stay.
pub fn refusal_of_a_file(error: &Error) -> Value {
    problems(error, |problem| {
        json!({
            "line": problem.line,
            "cause": problem.cause,
            "remedy": quoted(&problem.remedy),
        })
    })
}

fn problems(error: &Error, tell: impl Fn(&Problem) -> Value) -> Value {
    let Error::Refused(problems) = error else {
        return json!({ "problems": [{ "cause": error.to_string(), "remedy": "try again" }] });
    };
    let shape = problems.iter().find_map(|problem| problem.may_read_as);
    json!({ "problems": Vec::from_iter(problems.iter().map(tell)), "may_read_as": shape })
}
