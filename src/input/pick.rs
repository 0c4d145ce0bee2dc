//! Picks one board from a file of several.

use super::draft::Draft;
use crate::error::{Error, Problem, Result};
use crate::text::{commas, first_few, nearest, shorten};

impl Draft {
    /// The only board of a file, or the one of this number, from 1.
    pub fn pick(mut drafts: Vec<Self>, number: Option<usize>) -> Result<Self> {
        let Some(first) = drafts.first() else {
            return Err(Error::refused(
                "there is no board to pick",
                "give at least one",
            ));
        };
        let all = commas(drafts.len());
        if let (None, Some(second)) = (number, drafts.get(1)) {
            let cause = format!(
                "the file holds {all} boards, the first on line {}",
                first.first_line
            );
            let remedy = format!(
                "pick one with `board` and its name or a number from 1 to {all}, or compare them all"
            );
            let problem = Problem {
                kind: crate::ErrorKind::Request,
                ..Problem::new(cause, remedy)
            };
            return Err(problem.at(second.first_line).within(&first.source).into());
        }
        let number = number.unwrap_or(1);
        if !(1..=drafts.len()).contains(&number) {
            let cause = format!("there is no board {number}");
            let remedy = format!("give a number from 1 to {all}");
            return Err(Error::refused(cause, remedy).within(&first.source));
        }
        Ok(drafts.swap_remove(number - 1))
    }

    /// The board of this name, or of this place from 1. Where a number is one board's name and
    /// another's place, it must be written as `name:2` or `place:2`.
    pub fn pick_named(drafts: Vec<Self>, wanted: &str) -> Result<Self> {
        let place = place_of(wanted, &drafts)?;
        Self::pick(drafts, Some(place))
    }
}

fn place_of(wanted: &str, drafts: &[Draft]) -> Result<usize> {
    let names = || drafts.iter().map(|draft| draft.board.name.as_str());
    let name = wanted.strip_prefix("name:").unwrap_or(wanted);
    let mut named = Vec::new();
    for (place, own) in (1..).zip(names()) {
        if own == name {
            named.push(place);
        }
    }
    let number = wanted.strip_prefix("place:").unwrap_or(wanted).parse().ok();
    let place = number.filter(|number| (1..=drafts.len()).contains(number));

    let shown = shorten(name, 60);
    match (place, &named[..]) {
        (Some(place), [other, ..]) if !named.contains(&place) => Err(Error::refused(
            format!("board {other} is called {shown}, and board {place} is another"),
            format!("say which you mean, with name:{shown} or place:{place}"),
        )),
        (Some(place), _) | (None, &[place]) => Ok(place),
        (None, []) => number.ok_or_else(|| {
            let remedy = match nearest(name, names()) {
                Some(meant) => format!("did you mean {}?", shorten(meant, 60)),
                None => format!(
                    "give a name, or a number from 1 to {}",
                    commas(drafts.len())
                ),
            };
            Error::refused(format!("no board is called {shown}"), remedy)
        }),
        (None, _) => Err(Error::refused(
            format!("several boards are called {shown}"),
            format!("give its number: {}", first_few(named).unwrap_or_default()),
        )),
    }
}
