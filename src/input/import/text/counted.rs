//! Gives lines of text their meaning from those around them: headings, and counts followed by what
//! they count.

use crate::error::Problem;
use crate::game::JumpKind;
use crate::input::import::Findings;
use crate::input::import::synonyms::Key;
use crate::input::notes::Notes;
use crate::input::tree::{Entry, Node};
use crate::input::values::number;
use crate::numbers::Words;
use crate::text::count;
use crate::text::mentions;

/// What one line is, taken alone.
#[derive(Clone)]
pub enum Item {
    /// A row of a table, or a list of pairs.
    Jump(Node, Option<JumpKind>),
    /// Two numbers and nothing else, as a list of one pair.
    Pair(Node),
    /// Three numbers and nothing else.
    Triple(Node),
    GridRow(Node),
    Setting(Entry),
    Heading(Option<JumpKind>),
    CountedHeading(JumpKind, Node),
    PlayersHeading,
    Number(Node),
    Words(Node),
    /// Only punctuation.
    Rule,
}

impl Item {
    pub fn jumps(&self) -> Option<(&Node, Option<JumpKind>)> {
        match self {
            Self::Jump(node, kind) => Some((node, *kind)),
            Self::Pair(node) => Some((node, None)),
            _ => None,
        }
    }
}

#[derive(Default)]
struct Arranged {
    entries: Vec<Entry>,
    /// The kind of the heading above.
    section: Option<JumpKind>,
    /// The counted groups of pairs so far, with the kind of each.
    groups: Vec<Option<JumpKind>>,
    names: Vec<Node>,
}

pub(super) fn arrange(mut items: Vec<Item>, findings: &mut Findings) -> Result<Node, Problem> {
    items.retain(|item| !matches!(item, Item::Rule));
    let mut arranged = Arranged::default();
    let mut grid = Vec::new();
    let mut rest = &items[..];
    while let Some((item, after)) = rest.split_first() {
        rest = after;
        match item {
            Item::Jump(node, kind) => arranged.jump(node, kind.or(arranged.section)),
            Item::Pair(node) => arranged.jump(node, arranged.section),
            Item::Triple(node) => {
                let cause = format!(
                    "cannot read `{}` as a jump, or as the sides and the count of the \
                     jumps after it",
                    node.shown()
                );
                return Err(Problem::new(
                    cause,
                    "give a jump as two squares, and the size as `size 100`",
                )
                .at(node.line));
            }
            Item::GridRow(row) => grid.push(row.clone()),
            Item::Setting(entry) if entry.key.eq_ignore_ascii_case("player") => {
                arranged.names.push(entry.node.clone())
            }
            Item::Setting(entry) if counts_names(entry, rest) => {
                rest = arranged.counted(&entry.node, rest, &mut findings.notes)?
            }
            Item::Setting(entry) => arranged.entries.push(entry.clone()),
            Item::Heading(kind) => arranged.section = *kind,
            Item::CountedHeading(kind, node) => {
                arranged.section = Some(*kind);
                rest = arranged.group(node, rest)?;
            }
            Item::PlayersHeading => {
                arranged.names.extend(names(rest));
                rest = &rest[names(rest).len()..];
            }
            Item::Number(node) => rest = arranged.counted(node, rest, &mut findings.notes)?,
            Item::Words(node) => {
                // It may be a heading in other words, so the one above no longer speaks for what
                // follows.
                arranged.section = None;
                leave_out(node, findings);
            }
            Item::Rule => {}
        }
    }
    if let Some(first) = grid.first() {
        arranged
            .entries
            .push(Entry::new("jumps", Node::list(first.line, grid)));
    }
    if let Some(first) = arranged.names.first() {
        arranged.entries.push(Entry::new(
            "players",
            Node::list(first.line, arranged.names),
        ));
    }
    Ok(Node::map(
        arranged.entries.first().map_or(1, |first| first.line),
        arranged.entries,
    ))
}

/// Notes a line of words that is not read.
fn leave_out(line: &Node, findings: &mut Findings) {
    let numbers = Words::split(line.as_text().unwrap_or_default()).numbers;
    if let Some(number) = numbers.first().and_then(|first| first.parse().ok()) {
        findings.stray_numbers.push((number, line.clone()));
    }
    if numbers.len() >= 2 {
        findings.unread_numbers.push(line.clone());
    }
    let note = format!("ignored line {}: {}", line.line, line.shown());
    // The first line is a title.
    if line.line > 1 && mentions(&line.shown(), &["dice", "roll", "exact", "bounce", "rule"]) {
        findings.notes.warn(note + ", which may be a rule");
    } else {
        findings.notes.add(note);
    }
}

fn names(items: &[Item]) -> Vec<Node> {
    items
        .iter()
        .map_while(|item| {
            if let Item::Words(node) = item {
                Some(node.clone())
            } else {
                None
            }
        })
        .collect()
}

/// Whether this is a number of players with their names after it, and not with a remark or a rule
/// in words.
fn counts_names(entry: &Entry, rest: &[Item]) -> bool {
    let (Some(_), Ok(stated)) = (
        Key::find(&entry.key, &[Key::Players]),
        number::<usize>(&entry.node, ""),
    ) else {
        return false;
    };
    let is_short = |line: &Node| line.shown().split(' ').count() <= 3;
    let lines = names(rest);
    lines
        .first()
        .is_some_and(|first| lines.len() == stated || is_short(first))
}

fn mismatch(node: &Node, stated: usize, found: usize, noun: &str) -> Problem {
    let cause = format!(
        "the count is {stated}, but it is followed by {}",
        count(found as u64, noun)
    );
    Problem::new(
        cause,
        format!(
            "mend the count or the list; if {stated} is the last square, write `size {stated}`"
        ),
    )
    .at(node.line)
}

impl Arranged {
    fn jump(&mut self, node: &Node, kind: Option<JumpKind>) {
        self.entries.push(Entry::new(
            kind.map_or("jump".into(), |kind| kind.to_string()),
            node.clone(),
        ));
    }

    /// A number alone on its line, whose meaning is in what follows. Returns the items after those
    /// that it counts.
    fn counted<'i>(
        &mut self,
        node: &Node,
        rest: &'i [Item],
        notes: &mut Notes,
    ) -> Result<&'i [Item], Problem> {
        let stated: usize = number(node, "a count").map_err(|problem| problem.at(node.line))?;
        let names = names(rest);
        let first = self.groups.is_empty() && self.section.is_none();
        let mut taken_as = |key: &str, meaning: &str| {
            notes.add(format!(
                "the {stated} on line {} taken as {meaning}",
                node.line
            ));
            if !key.is_empty() {
                self.entries.push(Entry::new(key, node.clone()));
            }
            Ok(rest)
        };

        match rest.first() {
            _ if stated == 0 => self.group(node, rest),
            Some(Item::GridRow(_)) => taken_as("size", "the side of the grid"),
            Some(Item::Jump(..) | Item::Pair(_)) if self.groups.len() >= 2 => Err(Problem::new(
                "a second board begins here",
                "put the number of boards on the first line, or each board in a file of its own",
            )
            .at(node.line)),
            Some(Item::Jump(..) | Item::Pair(_)) => self.group(node, rest),
            Some(Item::Words(_)) if names.len() == stated => {
                self.names.extend(names);
                Ok(&rest[stated..])
            }
            Some(Item::Words(_)) => Err(mismatch(node, stated, names.len(), "name")),
            // Exercises often begin with the number of boards.
            Some(Item::Number(_)) if first && stated == 1 => taken_as("", "the number of boards"),
            Some(_) if first => taken_as("size", "the size"),
            None if self.groups.len() == 2 => taken_as("players", "the number of players"),
            _ => Err(mismatch(node, stated, 0, "pair")),
        }
    }

    /// Takes the pairs after a count.
    fn group<'i>(&mut self, node: &Node, rest: &'i [Item]) -> Result<&'i [Item], Problem> {
        let stated: usize = number(node, "a count").map_err(|problem| problem.at(node.line))?;
        let lines: Vec<_> = rest.iter().map_while(Item::jumps).collect();
        let pairs: Vec<&Node> = lines
            .iter()
            .flat_map(|(node, _)| node.as_list().unwrap_or(std::slice::from_ref(node)))
            .collect();
        if pairs.len() != stated {
            return Err(mismatch(node, stated, pairs.len(), "pair"));
        }
        // One list may hold both kinds. Of two, each is of one kind, and a pair that goes the other
        // way is a slip.
        let rest = &rest[lines.len()..];
        let one_of_two = !self.groups.is_empty()
            || matches!(rest, [Item::Number(_), Item::Jump(..) | Item::Pair(_), ..]);
        let goes_down = |pair: &&&Node| match Words::split(&pair.shown()).numbers[..] {
            [from, to] => from.parse::<f64>().ok() > to.parse().ok(),
            _ => false,
        };
        let down = pairs.iter().filter(goes_down).count();
        let likelier = match (self.groups.first(), (2 * down).cmp(&stated)) {
            (Some(Some(JumpKind::Snake)), _) | (None | Some(None), std::cmp::Ordering::Less) => {
                JumpKind::Ladder
            }
            _ => JumpKind::Snake,
        };
        let kind = self
            .section
            .or((one_of_two && stated > 0).then_some(likelier));
        for (node, own) in lines {
            self.jump(node, own.or(kind));
        }
        self.entries
            .push(Entry::new("jumps", Node::list(node.line, Vec::new())));
        self.groups.push(kind);
        Ok(rest)
    }
}
