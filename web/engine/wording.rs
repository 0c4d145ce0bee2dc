//! The library's words, with the page's names in place of the command's.

use serde_json::{Value, json};
use snakesim::Error;
use snakesim::report::View;

const NAMES: [(&str, &str); 9] = [
    ("use `sim impact`", "open “What does each jump do?”"),
    ("`sim play` with --seed", "“Watch one game” with seed"),
    ("simulate it with `Simulation`", "use “Simulate”"),
    ("`Simulation`", "“Simulate”"),
    (", or use `solve`", ""),
    (", or choose it with `column`", ""),
    ("`seconds_per_turn`", "the seconds a turn"),
    ("`move_jumps`", "“Let my jumps move”"),
    ("`any_layout`", "fewer wishes"),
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
    view.figures = view.figures.replace(NAMES[0].0, NAMES[0].1);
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
