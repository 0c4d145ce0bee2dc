//! Gives each line of a board its meaning from those around it: headings, and counts followed by
//! what they count.

use super::item::Item;
use crate::error::Problem;
use crate::game::JumpKind;
use crate::input::import::findings::Findings;
use crate::input::import::synonyms::board_key;
use crate::input::import::unknown::sounds_like_a_rule;
use crate::input::tree::{Entry, Node};
use crate::input::values::number;
use crate::numbers::digit_runs;
use crate::text::count;

type Read<T = ()> = Result<T, Problem>;

pub fn into_tree(items: &[Item], findings: &mut Findings) -> Read<Node> {
    let mut board = Arranger {
        rest: items,
        findings,
        entries: Vec::new(),
        grid: Vec::new(),
        names: Vec::new(),
        heading: None,
        groups: Vec::new(),
        has_jumps: false,
    };
    while let Some(item) = board.rest.split_off_first() {
        board.add(item)?;
    }
    let mut entries = board.entries;
    for (key, items) in [("jumps", board.grid), ("players", board.names)] {
        if let Some(first) = items.first() {
            entries.push(Entry::new(key, Node::list(first.line, items)));
        }
    }
    let line = entries.first().map_or(1, |first| first.line);
    Ok(Node::map(line, entries))
}

struct Arranger<'a> {
    /// The lines that are still to be read.
    rest: &'a [Item],
    findings: &'a mut Findings,
    entries: Vec<Entry>,
    grid: Vec<Node>,
    names: Vec<Node>,
    /// The kind of jump that the heading above names.
    heading: Option<JumpKind>,
    /// The kind of each counted group of pairs so far.
    groups: Vec<Option<JumpKind>>,
    has_jumps: bool,
}

impl Arranger<'_> {
    fn add(&mut self, item: &Item) -> Read {
        match item {
            Item::Jump(node, kind) => self.add_jumps(node, kind.or(self.heading)),
            Item::Pair(node) => self.add_jumps(node, self.heading),
            Item::Triple(node) => return Err(unclear_triple(node)),
            Item::GridRow(row) => self.grid.push(row.clone()),
            Item::Setting(entry) => self.add_setting(entry)?,
            Item::Heading(kind) => self.heading = *kind,
            Item::CountedHeading(kind, stated) => {
                self.heading = Some(*kind);
                self.take_pairs(stated)?;
            }
            Item::PlayersHeading => self.take_names(),
            Item::Number(node) => self.add_number(node)?,
            Item::Words(node) => self.leave_out(node),
            Item::Divider => {}
        }
        Ok(())
    }

    fn add_jumps(&mut self, node: &Node, kind: Option<JumpKind>) {
        let key = kind.map_or("jumps".into(), |kind| kind.to_string());
        self.entries.push(Entry::new(key, node.clone()));
        self.has_jumps = true;
    }

    fn add_setting(&mut self, entry: &Entry) -> Read {
        if entry.key.eq_ignore_ascii_case("player") {
            self.names.push(entry.node.clone());
        } else if self.is_a_count_of_names(entry) {
            self.add_number(&entry.node)?;
        } else {
            self.entries.push(entry.clone());
        }
        Ok(())
    }

    fn words_below(&self) -> Vec<Node> {
        self.rest.iter().map_while(Item::words).cloned().collect()
    }

    fn take_names(&mut self) {
        let names = self.words_below();
        self.rest = &self.rest[names.len()..];
        self.names.extend(names);
    }

    /// Whether this is a number of players with their names below it, and not with a remark there.
    fn is_a_count_of_names(&self, entry: &Entry) -> bool {
        if board_key(&entry.key) != Some("players") {
            return false;
        }
        let lines = self.words_below();
        let (Ok(stated), Some(first)) = (number::<usize>(&entry.node, ""), lines.first()) else {
            return false;
        };
        lines.len() == stated || first.shown().split(' ').count() <= 3
    }

    /// Leaves out a line of words, with a warning if it could matter.
    fn leave_out(&mut self, words: &Node) {
        // The line may be a heading in other words, so the heading above no longer holds.
        self.heading = None;
        let text = words.shown();
        let numbers = digit_runs(&text).len();
        if numbers >= 2 {
            self.findings.unread_numbers.get_or_insert(words.clone());
        }
        let is_plain_title = words.line == 1 && numbers == 0;
        let note = format!("ignored line {}: {text}", words.line);
        if sounds_like_a_rule(&text) && !is_plain_title {
            self.findings.notes.warn(note + ", which may be a rule");
        } else if numbers > 0 && self.has_jumps {
            self.findings
                .notes
                .warn(note + ", which has a number in it");
        } else if self.has_jumps && matches!(self.rest, [Item::Pair(_), ..]) {
            self.findings
                .notes
                .warn(note + ", and the pairs below it are taken as jumps");
        } else {
            self.findings.notes.add(note);
            self.findings.titles.push(words.clone());
        }
    }

    /// Reads a number that is alone on its line. What follows it says what it means.
    fn add_number(&mut self, node: &Node) -> Read {
        let stated = stated_count(node)?;
        let is_first = self.groups.is_empty() && self.heading.is_none();
        if stated == 0 {
            return self.take_pairs(node);
        }
        match self.rest.first() {
            Some(Item::Jump(..) | Item::Pair(_)) => {
                if self.groups.len() >= 2 {
                    return Err(second_board(node));
                }
                self.take_pairs(node)?;
            }
            Some(Item::Words(_)) => {
                let names = self.words_below().len();
                if names != stated {
                    return Err(mismatch(node, stated, names, "name"));
                }
                self.take_names();
            }
            Some(Item::GridRow(_)) => self.take_as(node, "size", "the side of the grid"),
            // Exercises often begin with the number of boards.
            Some(Item::Number(_)) if is_first && stated == 1 => {
                self.note(node, "the number of boards")
            }
            Some(_) if is_first => self.take_as(node, "size", "the size"),
            None if self.groups.len() == 2 => {
                self.take_as(node, "players", "the number of players")
            }
            _ => return Err(mismatch(node, stated, 0, "pair")),
        }
        Ok(())
    }

    fn take_as(&mut self, number: &Node, key: &str, meaning: &str) {
        self.note(number, meaning);
        self.entries.push(Entry::new(key, number.clone()));
    }

    fn note(&mut self, number: &Node, meaning: &str) {
        let note = format!(
            "the {} on line {} taken as {meaning}",
            number.shown(),
            number.line
        );
        self.findings.notes.add(note);
    }

    /// Takes the pairs below a count.
    fn take_pairs(&mut self, count: &Node) -> Read {
        let stated = stated_count(count)?;
        let lines: Vec<_> = self.rest.iter().map_while(Item::jumps).collect();
        self.rest = &self.rest[lines.len()..];
        let mut pairs = Vec::new();
        for (node, _) in &lines {
            pairs.extend(node.as_list().unwrap_or(std::slice::from_ref(node)));
        }
        if pairs.len() != stated {
            return Err(mismatch(count, stated, pairs.len(), "pair"));
        }
        let kind = self.heading.or(self.kind_of_group(&pairs));
        for (node, own_kind) in lines {
            self.add_jumps(node, own_kind.or(kind));
        }
        // An empty list says that a board with a count of 0 has no jumps on purpose.
        self.add_jumps(&Node::list(count.line, Vec::new()), None);
        self.groups.push(kind);
        Ok(())
    }

    /// A lone group may hold both kinds. Of two groups, each is of one kind, so that a pair which
    /// goes the other way is refused as a mistake.
    fn kind_of_group(&self, pairs: &[&Node]) -> Option<JumpKind> {
        let another_follows = matches!(
            self.rest,
            [Item::Number(_), Item::Jump(..) | Item::Pair(_), ..]
        );
        if pairs.is_empty() || (self.groups.is_empty() && !another_follows) {
            return None;
        }
        let going_down = pairs.iter().filter(|pair| goes_down(pair)).count();
        let are_ladders = match self.groups.first() {
            Some(Some(first)) => *first == JumpKind::Snake,
            _ => 2 * going_down < pairs.len(),
        };
        Some(if are_ladders {
            JumpKind::Ladder
        } else {
            JumpKind::Snake
        })
    }
}

fn goes_down(pair: &Node) -> bool {
    match pair.as_list() {
        Some([from, to]) => number::<u32>(from, "").ok() > number(to, "").ok(),
        _ => false,
    }
}

fn stated_count(node: &Node) -> Read<usize> {
    number(node, "a count").map_err(|problem| problem.at(node.line))
}

fn mismatch(node: &Node, stated: usize, found: usize, noun: &str) -> Problem {
    let found = count(found as u64, noun);
    Problem::new(
        format!("the count is {stated}, but it is followed by {found}"),
        format!(
            "mend the count or the list; if {stated} is the last square, write `size {stated}`"
        ),
    )
    .at(node.line)
}

fn second_board(node: &Node) -> Problem {
    Problem::new(
        "a second board begins here",
        "put the number of boards on the first line, or each board in a file of its own",
    )
    .at(node.line)
}

fn unclear_triple(node: &Node) -> Problem {
    let cause = format!(
        "cannot read `{}` as a jump, or as the sides and the count of the jumps after it",
        node.shown()
    );
    Problem::new(
        cause,
        "give a jump as two squares, and the size as `size 100`",
    )
    .at(node.line)
}
