//! Reads the players, and the squares where they begin.

use super::findings::Findings;
use super::rename::known_entries;
use crate::input::keys::Table;
use crate::input::tree::{Entry, Node, wrong_count};
use crate::input::values::{self, number, wrong_shape};
use crate::text::bare;

/// Takes the players and their count from the settings, and gives the native `players`. Their
/// positions may add a start to the rules.
pub fn take(rules: &mut Vec<Entry>, findings: &mut Findings) -> Option<Entry> {
    let stated = findings.settings.remove("player_count");
    let mut listed = findings.settings.remove("players");
    // A program declares an empty list, and fills it as it runs.
    let is_unfilled = listed
        .as_ref()
        .and_then(|it| it.node.as_list())
        .is_some_and(<[Node]>::is_empty);
    if is_unfilled && !findings.is_toml() {
        listed = None;
        if stated.is_none() {
            findings.notes.add("no players listed, 1 assumed".into());
        }
    }
    let Some(listed) = listed else {
        return Some(Entry::new("players", stated?.node));
    };

    if let Some(stated) = stated
        && let Some(seats) = seats_in(&listed.node)
        && number(&stated.node, "") != Ok(seats)
    {
        findings.refuse(wrong_count(&stated, seats), stated.line);
    }
    let node = match listed.node.as_list() {
        Some(items) if are_bare_numbers(items) => {
            let wanted = "their number, their names, or tables such as { name = \"Red\", at = 10 }";
            findings.refuse(wrong_shape(&listed.node, "players", wanted), listed.line);
            return None;
        }
        Some(items) => Node::list(listed.line, each_player(items, rules, findings)),
        None => listed.node,
    };
    Some(Entry::new("players", node))
}

fn seats_in(players: &Node) -> Option<usize> {
    match players.as_list() {
        Some(items) => Some(items.len()),
        None => Some(values::players(players.as_text()?).ok()?.len()),
    }
}

/// Whether the items are numbers other than 1, 2, 3, and so more likely positions than names.
fn are_bare_numbers(items: &[Node]) -> bool {
    let are_numbers = items.iter().all(|item| item.is_number() && !item.is_quoted);
    let count_up = (1u32..)
        .zip(items)
        .all(|(seat, item)| number(item, "") == Ok(seat));
    are_numbers && !count_up
}

fn each_player(items: &[Node], rules: &mut Vec<Entry>, findings: &mut Findings) -> Vec<Node> {
    let positions: Vec<Option<u32>> = items.iter().map(position_of).collect();
    let has_positions = !findings.is_toml() && positions.iter().any(Option::is_some);
    let mut are_on_the_start = false;
    if has_positions {
        are_on_the_start = settle_start(&positions, items[0].line, rules, findings);
    }

    let mut players = Vec::new();
    for item in items {
        let Some(entries) = item.as_map() else {
            players.push(item.clone());
            continue;
        };
        let mut entries = entries.to_vec();
        if has_positions && let Some(at) = entries.iter().position(is_a_position) {
            entries[at].key = "at".into();
            if are_on_the_start {
                entries.remove(at);
            }
        }
        let known = known_entries(&entries, Table::Player, findings);
        players.push(Node::map(item.line, known));
    }
    players
}

/// If everyone is on square 0 or on square 1, that is the start and nobody has a head start.
/// Returns whether that is so.
fn settle_start(
    positions: &[Option<u32>],
    line: usize,
    rules: &mut Vec<Entry>,
    findings: &mut Findings,
) -> bool {
    let are_together = positions.iter().all(|position| *position == positions[0]);
    let has_a_start = rules.iter().any(|rule| rule.key == "start");
    if let Some(start @ (0 | 1)) = positions[0]
        && are_together
        && !has_a_start
    {
        rules.push(Entry::new("start", Node::text(line, start)));
        let note = format!("every player is on square {start}, which is taken as the start");
        findings.notes.add(note);
        return true;
    }
    let note = "the players' positions taken as the squares where they begin";
    findings.notes.add(note.into());
    false
}

fn position_of(player: &Node) -> Option<u32> {
    let entry = player.entries().iter().find(|entry| is_a_position(entry))?;
    number(&entry.node, "").ok()
}

/// Whether the entry is another program's key for a player's square, such as `currentPos`.
fn is_a_position(entry: &Entry) -> bool {
    let word = bare(&entry.key);
    let prefixes = ["current", "starting", "start", "initial"];
    let after_prefix = prefixes.iter().find_map(|prefix| word.strip_prefix(prefix));
    let noun = after_prefix.unwrap_or(&word);
    let names_a_square =
        word == "start" || ["pos", "position", "square", "cell", "tile"].contains(&noun);
    names_a_square && number::<u32>(&entry.node, "").is_ok()
}
