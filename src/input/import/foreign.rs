//! Translates dice and rules in other programs' terms, where the value must be translated as well
//! as the key.

use super::findings::Findings;
use crate::game::setting::{Given, Setting};
use crate::input::keys::Table;
use crate::input::tree::{Entry, Node};
use crate::numbers::is_number;
use crate::text::bare;

/// How a foreign value becomes ours. An empty result means that it changes nothing.
enum Translation {
    SameNumber,
    /// Each foreign word, with our value for it.
    Words(&'static [(&'static str, &'static str)]),
    /// Our value for yes, and our value for no.
    Switch(&'static str, &'static str),
}

use Translation::{SameNumber, Switch, Words};

/// Foreign names in lower case without punctuation, our key, and how the value is translated.
const KEYS: &[(&str, &str, Translation)] = &[
    (
        "numberofdice numberofdices numberofdies numdice numdices noofdice noofdices dicecount \
         diecount ndice",
        "count",
        SameNumber,
    ),
    (
        "sides dicesides diesides diceface dicefaces diefaces numsides numfaces numberofsides \
         numberoffaces dicemax maxroll maxdicevalue",
        "sides",
        SameNumber,
    ),
    ("dicemin", "sides", Words(&[("1", "")])),
    (
        "movementstrategy dicestrategy",
        "combine",
        Words(&[("sum", "sum"), ("max", "max"), ("min", "min")]),
    ),
    (
        "dicetype dietype",
        "faces",
        Words(&[
            ("crooked", "2,4,6"),
            ("normal", ""),
            ("fair", ""),
            ("standard", ""),
        ]),
    ),
    (
        "startingposition startingsquare startingcell initialposition initialsquare",
        "start",
        SameNumber,
    ),
    (
        "allowovershoot overshootallowed overshootwins",
        "overshoot",
        Switch("win", "stay"),
    ),
    (
        "exactwin exactfinish exactroll exactlanding exactrolltowin requireexactroll \
         requireexactwin exacttowin",
        "overshoot",
        Switch("stay", "win"),
    ),
    (
        "bounce bounceback bouncebackonovershoot",
        "overshoot",
        Switch("bounce", ""),
    ),
    (
        "extraturnon extrarollon rollagainon additionalrollon rerollon",
        "again_on",
        SameNumber,
    ),
    (
        "extraturnonsix extraturnon6 extrarollonsix extrarollon6 rollagainonsix rollagainon6 \
         additionalrollonsix additionalrollon6",
        "again_on",
        Switch("6", ""),
    ),
    (
        "sixtostart needsixtostart requiresixtostart startonsix",
        "enter_on",
        Switch("6", ""),
    ),
    (
        "capture captures allowcapture knockback",
        "bump",
        Switch("true", ""),
    ),
];

pub fn is_understood(entry: &Entry) -> bool {
    translate(entry).is_some()
}

/// Our key and value for a foreign entry.
fn translate(entry: &Entry) -> Option<(&'static str, &str)> {
    let word = bare(&entry.key);
    let text = entry.node.as_text()?;
    let (_, key, translation) = KEYS
        .iter()
        .find(|(names, ..)| names.split(' ').any(|name| name == word))?;
    let value = match *translation {
        SameNumber if is_number(text) => text,
        SameNumber => return None,
        Words(pairs) => pairs.iter().find(|pair| pair.0 == bare(text))?.1,
        Switch(yes, _) if is_on(text)? => yes,
        Switch(_, no) => no,
    };
    Some((key, value))
}

fn is_on(text: &str) -> Option<bool> {
    match text {
        "1" => Some(true),
        "0" => Some(false),
        _ => bool::parse(Given::Text(text), "").ok(),
    }
}

/// Adds the foreign settings to the dice and the rules, unless the file has set them already.
pub fn apply(dice: &mut Vec<Entry>, rules: &mut Vec<Entry>, findings: &mut Findings) {
    let mut entries = std::mem::take(&mut findings.foreign_settings);
    // The key for bouncing is applied first, because a file that also says "exact win" still means
    // a bounce.
    entries.sort_by_key(|entry| translate(entry) != Some(("overshoot", "bounce")));
    for entry in &entries {
        let Some((key, value)) = translate(entry) else {
            continue;
        };
        if value.is_empty() {
            continue;
        }
        let table = if Table::Dice.keys().contains(&key) {
            &mut *dice
        } else {
            &mut *rules
        };
        let theirs = format!("{} {}", entry.key, entry.node.shown());
        if table.iter().any(|set| overrules(&set.key, key)) {
            let warning =
                format!("{theirs} is left out, since the file sets {key} in another way too");
            findings.warn(entry.line, &warning);
            continue;
        }
        if key == "faces" {
            table.retain(|set| set.key != "sides");
        }
        table.push(Entry::new(key, Node::text(entry.line, value)));
        findings
            .notes
            .add(format!("{theirs} taken as {key} = {value}"));
    }
}

fn overrules(set: &str, foreign: &str) -> bool {
    set == foreign || (set == "faces" && foreign == "sides")
}
