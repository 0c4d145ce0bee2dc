//! The value of each setting, from a file or a flag alike.

use super::draft::Draft;
use super::import::foreign;
use super::import::synonyms::{self, Key};
use super::tree::{Entry, Node, Value};
use crate::error::{Problem, Subject};
use crate::game::setting::{Given, Setting};
use crate::game::validate::{
    MAX_DICE, MAX_FACES, MAX_PLAYERS, out_of_range, unlike_dice_with_more,
};
use crate::game::{Dice, Player, RULES, Special};
use crate::numbers::{self, whole};

type Read<T> = Result<T, Problem>;

impl Draft {
    /// Sets one key, or records why it cannot be.
    pub(super) fn set(&mut self, key: Key, node: &Node) {
        self.lines.insert(Subject::Key(key.name()), node.line);
        if let Err(problem) = self.try_set(key, node) {
            self.fault(problem, node.line);
        }
    }

    fn try_set(&mut self, key: Key, node: &Node) -> Read<()> {
        let name = key.name();
        let board = &mut self.board;
        match key {
            Key::Name => board.name = text(node, name)?.into(),
            Key::Size => match text(node, name)?
                .split_once(['x', 'X', '×', '*'])
                .filter(|(rows, _)| *rows != "0")
            {
                Some((rows, columns)) => {
                    let rows: u32 = whole(rows, "the number of rows")?;
                    let columns: u32 = whole(columns, "the number of columns")?;
                    board.size = rows.saturating_mul(columns);
                    board.columns = Some(columns);
                }
                None => board.size = number(node, name)?,
            },
            Key::Columns => board.columns = Some(number(node, name)?),
            Key::Players => {
                let mut players = self.players(node)?;
                // A flag that names or counts the players leaves each seat's head start as it was.
                for (new, old) in players.iter_mut().zip(&self.board.players) {
                    new.at = new.at.or(old.at);
                }
                self.board.players = players;
            }
            Key::Special => {
                let listed = node.as_list().unwrap_or(std::slice::from_ref(node));
                for node in listed.iter() {
                    self.special(node)
                        .unwrap_or_else(|problem| self.fault(problem, node.line));
                }
            }
            Key::Dice => match node.as_map() {
                Some(entries) => self.dice_table(entries),
                None => self.board.dice = dice(node)?,
            },
            Key::Sides if node.as_list().is_some() || text(node, name)?.contains('+') => {
                board.dice = Dice {
                    combine: board.dice.combine,
                    ..unlike(numbers(node, "the number of sides")?)?
                };
            }
            Key::Sides => {
                let sides = number(node, name)?;
                out_of_range("sides", "the number of sides", sides, MAX_FACES)
                    .map_or(Ok(()), Err)?;
                board.dice = Dice {
                    count: board.dice.count,
                    combine: board.dice.combine,
                    ..Dice::fair(1..=sides as u32)
                };
            }
            Key::Faces => {
                board.dice = Dice {
                    count: board.dice.count,
                    combine: board.dice.combine,
                    ..Dice::fair(numbers(node, "a face")?)
                }
            }
            Key::Weights => {
                let texts = items(node, name)?;
                let exact = numbers::weights(texts.iter().copied());
                let fits = exact
                    .as_ref()
                    .is_ok_and(|all| all.iter().map(|&it| u128::from(it)).sum::<u128>() <= 1 << 64);
                let rounded = numbers::rounded_weights(&texts).filter(|_| !fits);
                rounded.iter().for_each(|_| {
                    self.notes
                        .add("the weights are rounded to 18 places".into())
                });
                board.dice.weights = rounded.map_or(exact, Ok)?;
            }
            Key::Count => board.dice.count = number(node, name)?,
            Key::Combine => board.dice.combine = Setting::parse(given(node, name)?, name)?,
            Key::Rule(index) => (RULES[index].set)(&mut board.rules, given(node, name)?)?,
            _ => {}
        }
        Ok(())
    }

    fn dice_table(&mut self, entries: &[Entry]) {
        let mut known = self.known(entries, synonyms::DICE);
        // Faces reset the weights, so they go first.
        known.sort_by_key(|(key, _)| *key == Key::Weights);
        if let [_, (_, second)] = Vec::from_iter(
            known
                .iter()
                .filter(|(key, _)| matches!(key, Key::Sides | Key::Faces)),
        )[..]
        {
            self.fault(
                Problem::new("the dice have both sides and faces", "keep one of them"),
                second.line,
            );
        }
        let is_unlike = known
            .iter()
            .any(|(key, entry)| *key == Key::Sides && entry.node.as_list().is_some());
        for (key, entry) in known {
            match key {
                Key::Weights | Key::Count if is_unlike => {
                    self.fault(unlike_dice_with_more(), entry.line)
                }
                _ => self.set(key, &entry.node),
            }
        }
    }

    fn special(&mut self, node: &Node) -> Read<()> {
        let example = "a table such as { at = 12, miss = 1 }";
        let entries = node
            .as_map()
            .ok_or_else(|| wrong_shape(node, "a special square", example))?;
        let faults = self.problems.len();
        let known = self.known(entries, synonyms::SPECIAL);
        let field = |key| {
            known
                .iter()
                .find(|it| it.0 == key && !it.1.node.is_blank())
                .map(|(_, entry)| &entry.node)
        };
        let Some(at) = field(Key::At) else {
            let problem = Problem::new(
                format!("{} does not say which square is special", node.shown()),
                format!("give {example}"),
            );
            return if self.problems.len() > faults {
                Ok(())
            } else {
                Err(problem)
            };
        };
        let switch = |node, name| bool::parse(given(node, name)?, name);
        let miss = |node| {
            switch(node, "miss")
                .map(u32::from)
                .or_else(|_| number(node, "miss"))
        };
        let special = Special {
            at: number(at, "a special square")?,
            miss: field(Key::Miss).map_or(Ok(0), miss)?,
            again: field(Key::Again).map_or(Ok(false), |node| switch(node, "again"))?,
            label: field(Key::Label)
                .map(|node| text(node, "label").map(String::from))
                .transpose()?,
        };
        self.lines.insert(Subject::Special(special.at), node.line);
        self.board.special.push(special);
        Ok(())
    }

    fn players(&mut self, node: &Node) -> Read<Vec<Player>> {
        if let Some(count) = node
            .as_text()
            .filter(|text| text.trim().is_empty() || numbers::is_number(text))
        {
            let count = whole(count, "the number of players")?;
            return out_of_range("players", "the number of players", count, MAX_PLAYERS)
                .map_or_else(|| Ok(Player::numbered(count as usize)), Err);
        }
        let names: Vec<Node> = match node.as_text() {
            Some(names) => names
                .split(',')
                .map(|name| Node::text(node.line, name.trim()))
                .collect(),
            None => node
                .as_list()
                .ok_or_else(|| wrong_shape(node, "players", "a number, or a list of names"))?
                .to_vec(),
        };
        let mut players = Player::numbered(names.len());
        for (seat, (player, node)) in players.iter_mut().zip(&names).enumerate() {
            let Some(entries) = node.as_map() else {
                let name = Some(text(node, "a player")?).filter(|name| !name.trim().is_empty());
                player.name = name
                    .ok_or_else(|| Problem::new("a player's name is empty", "name every player"))?
                    .into();
                continue;
            };
            let mut entries = entries.to_vec();
            if let Some(opening) = entries
                .iter_mut()
                .find(|entry| !self.strict && foreign::is_opening(entry))
            {
                opening.key = "at".into();
                self.has_foreign_openings = true;
            }
            for (key, entry) in self
                .known(&entries, synonyms::PLAYER)
                .into_iter()
                .filter(|(_, entry)| !entry.node.is_blank())
            {
                let value = text(&entry.node, key.name())?.to_owned();
                match key {
                    Key::Name => player.name = value,
                    Key::Colour => player.colour = Some(value),
                    _ => {
                        player.at = Some(
                            whole(&value, "a player's at")
                                .map_err(|problem| problem.at(entry.line))?,
                        );
                        self.lines.insert(Subject::Opening(seat), entry.line);
                    }
                }
            }
        }
        Ok(players)
    }
}

/// `d8`, `2d6`, `d6+d4`, `crooked`, or a list of faces.
fn dice(node: &Node) -> Read<Dice> {
    let remedy =
        "write d6 for sides, 2d6 for a count, d6+d4, crooked, or a list of faces such as 1,1,2,3";
    let text = node.as_text().unwrap_or(",").trim().to_lowercase();
    if text == "crooked" {
        Ok(Dice::fair([2, 4, 6]))
    } else if text.contains(',') || (text.contains('+') && !text.contains('d')) {
        Ok(Dice::fair(numbers(node, "a face")?))
    } else if let Some(groups) = text.split('+').map(alike).collect::<Option<Vec<_>>>() {
        let mut all = Vec::new();
        for (count, sides) in groups {
            let count = if count.is_empty() {
                1
            } else {
                whole(count, "the count of dice")?
            };
            out_of_range("count", "the count of dice", count, MAX_DICE).map_or(Ok(()), Err)?;
            all.extend(std::iter::repeat_n(
                whole::<u32>(sides, "the number of sides")?,
                count as usize,
            ));
        }
        unlike(all)
    } else if numbers::is_number(&text) {
        Err(Problem::new(
            format!("dice of {text} could mean sides, a count or a face"),
            remedy,
        ))
    } else {
        Err(Problem::new(
            format!("there are no dice called {}", node.shown()),
            remedy,
        ))
    }
}

/// The count and the sides in `2d6`.
fn alike(text: &str) -> Option<(&str, &str)> {
    text.trim()
        .split_once('d')
        .filter(|(_, sides)| numbers::is_number(sides))
}

fn unlike(sides: Vec<u32>) -> Read<Dice> {
    let fault = sides
        .iter()
        .find_map(|&sides| out_of_range("sides", "the number of sides", sides.into(), MAX_FACES));
    fault.map_or_else(|| Ok(Dice::unlike(sides)), Err)
}

fn wrong_shape(node: &Node, what: &str, wanted: &str) -> Problem {
    Problem::new(
        format!("{what} cannot be {}", node.shown()),
        format!("give {wanted}"),
    )
}

pub fn text<'n>(node: &'n Node, what: &str) -> Read<&'n str> {
    node.as_text()
        .ok_or_else(|| wrong_shape(node, what, "a single value"))
}

pub fn number<T: TryFrom<u64>>(node: &Node, what: &str) -> Read<T> {
    whole(text(node, what)?, what)
}

fn given<'n>(node: &'n Node, what: &str) -> Read<Given<'n>> {
    match &node.value {
        Value::Text(text) => Ok(Given::Text(text)),
        Value::List(items) => items
            .iter()
            .map(|item| text(item, what))
            .collect::<Read<_>>()
            .map(Given::List),
        Value::Map(_) => Err(wrong_shape(node, what, "a single value or a list")),
    }
}

fn items<'n>(node: &'n Node, what: &str) -> Read<Vec<&'n str>> {
    given(node, what)?.items(what)
}

fn numbers(node: &Node, what: &str) -> Read<Vec<u32>> {
    items(node, what)?
        .into_iter()
        .map(|item| whole(item, what))
        .collect()
}
