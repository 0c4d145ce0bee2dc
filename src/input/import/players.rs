//! The players, and the squares where they begin.

use super::find::Found;
use super::synonyms::{Key, Scope};
use super::{Importer, has_key};
use crate::input::tree::{Entry, Node};
use crate::input::values::{self, number};
use crate::text::{bare, count};

impl Importer {
    /// Writes the players, and returns how many the file lists, if that is clear.
    pub(super) fn read_players(&mut self, found: &Found) -> Option<usize> {
        let entry = found.get(&Key::Players).or(found.get(&Key::PlayerCount))?;
        let Some(items) = entry.node.as_list() else {
            self.settings
                .push(Entry::new("players", entry.node.clone()));
            return Some(values::players(entry.node.as_text()?).ok()?.len());
        };
        let players = if items.is_empty() && !self.is_toml {
            // A program fills its list as it runs.
            let Some(stated) = found.get(&Key::PlayerCount) else {
                self.note("no players listed, 1 assumed".into());
                return None;
            };
            self.settings
                .push(Entry::new("players", stated.node.clone()));
            return None;
        } else if are_not_names(items) {
            let taken = count(items.len() as u64, "player");
            self.warn(
                entry.line,
                format!(
                    "{} {} has no names, and is taken as {taken} on the start; to begin elsewhere, \
                     give each an at",
                    entry.key,
                    entry.node.shown()
                ),
            );
            Node::text(entry.line, items.len())
        } else {
            Node::list(entry.line, self.each_player(items))
        };
        self.settings.push(Entry::new("players", players));
        Some(items.len())
    }

    fn each_player(&mut self, items: &[Node]) -> Vec<Node> {
        let mut has_positions = false;
        let mut players = Vec::new();
        for item in items {
            let Some(entries) = item.as_map() else {
                // In a list of players, a variable's name serves as the player's.
                players.push(
                    item.as_code()
                        .map_or(item.clone(), |name| Node::text(item.line, name)),
                );
                continue;
            };
            let mut entries = entries.to_vec();
            if !self.is_toml
                && let Some(position) = entries.iter_mut().find(|entry| is_position(entry))
            {
                position.key = "at".into();
                has_positions = true;
            }
            let mut entries = self.renamed(&Node::map(item.line, entries), Scope::Player);
            entries.retain(|entry| entry.key == "at" || entry.node.as_code().is_none());
            players.push(Node::map(item.line, entries));
        }
        if has_positions {
            self.settle_positions(&mut players);
        }
        players
    }

    /// Everyone on the first square is where the game starts, and not a head start.
    fn settle_positions(&mut self, players: &mut [Node]) {
        let square = |player: &Node| number::<u32>(player.get("at")?, "").ok();
        let shared = square(&players[0])
            .filter(|&first| players.iter().all(|player| square(player) == Some(first)));
        let (Some(start @ ..=1), false) = (shared, has_key(&self.rules, "start")) else {
            return self
                .note("the players' positions taken as the squares where they begin".into());
        };
        self.note(format!(
            "every player is on square {start}, which is taken as the start"
        ));
        self.rules
            .push(Entry::new("start", Node::text(players[0].line, start)));
        for player in players {
            let others = player
                .as_map()
                .unwrap_or_default()
                .iter()
                .filter(|entry| entry.key != "at");
            *player = Node::map(player.line, others.cloned().collect());
        }
    }
}

/// Whether the items are calls, or bare numbers that are more likely positions than the names 1, 2,
/// 3.
fn are_not_names(items: &[Node]) -> bool {
    let is_bare_number = |item: &Node| item.is_number() && !item.is_quoted;
    let count_up = (1..)
        .zip(items)
        .all(|(seat, item)| number::<u32>(item, "") == Ok(seat));
    let is_call = |item: &Node| {
        item.as_code().is_some_and(|code| code.contains(['(', '['])) || item.as_list().is_some()
    };
    (items.iter().all(is_bare_number) && !count_up) || items.iter().any(is_call)
}

/// Whether it is another program's key for a player's square.
fn is_position(entry: &Entry) -> bool {
    let word = bare(&entry.key);
    let prefixes = ["current", "curr", "starting", "start", "initial"];
    let rest = prefixes
        .iter()
        .find_map(|prefix| word.strip_prefix(prefix))
        .unwrap_or(&word);
    let names_a_square = word == "start"
        || ["pos", "position", "square", "cell", "tile", "location"].contains(&rest);
    names_a_square && number::<u32>(&entry.node, "").is_ok()
}
