//! Rewords the library's messages for the page, which has buttons where the command has flags.

use serde_json::{Value, json};
use snakesim::Error;
use snakesim::report::View;

/// The one phrase of [`NAMES`] that also occurs in tables of figures.
const IMPACT: (&str, &str) = ("use `sim impact`", "open “What does each jump do?”");

/// Each phrase of the library's, and what the page says instead. Where the page has no such
/// control, the phrase is dropped or other advice takes its place.
const NAMES: [(&str, &str); 9] = [
    IMPACT,
    ("`sim play` with --seed", "“Watch one game” with seed"),
    ("simulate it with `Simulation`", "use “Simulate”"),
    ("`Simulation`", "“Simulate”"),
    (", or use `solve`", ""),
    (", or choose it with `column`", ""),
    ("`seconds_per_turn`", "the seconds a turn"),
    ("`move_jumps`", "“Let my jumps move”"),
    ("`any_layout`", "fewer targets"),
];

/// Puts in the page's names, and turns any backticks that are left into quotation marks.
pub fn for_the_page(text: &str) -> String {
    let mut text = text.to_owned();
    for (theirs, ours) in NAMES {
        text = text.replace(theirs, ours);
    }
    while text.contains('`') {
        text = text.replacen('`', "“", 1).replacen('`', "”", 1);
    }
    text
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
    let Error::Refused(problems) = error else {
        return json!({ "problems": [{ "cause": error.to_string(), "remedy": "try again" }] });
    };
    let told = problems.iter().map(|problem| {
        json!({
            "line": problem.line,
            "cause": problem.cause,
            "remedy": for_the_page(&problem.remedy),
        })
    });
    let shape = problems.iter().find_map(|problem| problem.may_read_as);
    json!({ "problems": told.collect::<Vec<_>>(), "may_read_as": shape })
}
