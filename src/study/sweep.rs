//! Builds the rows of a comparison: each board with each combination of some varied settings.

use crate::error::{Error, Problem, Result};
use crate::game::{Board, Game};
use crate::input::{Change, Draft, MAX_ROWS};
use crate::numbers;
use crate::text::{join, portable};
use rayon::prelude::*;
use serde_json::{Map, Value};
use std::collections::HashMap;

/// A board, with one value for each varied key.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Variant {
    /// What its row is called.
    pub label: String,
    /// What the board is called, without the values.
    pub board: String,
    /// Each varied key, with its value.
    pub varied: Vec<(String, String)>,
    /// A board that has passed its checks, or why it cannot be played. A compiled game is too large
    /// to keep for each row.
    pub game: Result<Board, String>,
    /// Its own seed, if that is varied.
    pub seed: Option<u64>,
    /// Its own number of games, if that is varied.
    pub games: Option<u64>,
    /// The board's [`meta`](Board::meta), even if it cannot be played.
    pub meta: Map<String, Value>,
}

impl Variant {
    /// A board with nothing varied.
    pub fn new(label: &str, game: Result<Game>) -> Self {
        let game = game
            .map(|game| game.board().clone())
            .map_err(|error| error.causes());
        Self {
            label: label.into(),
            board: label.into(),
            varied: Vec::new(),
            meta: game
                .as_ref()
                .map(|board| board.meta.clone())
                .unwrap_or_default(),
            game,
            seed: None,
            games: None,
        }
    }

    /// Whether it is one of several samples, which are to be held against the exact mean.
    pub fn is_sample(&self) -> bool {
        self.seed.is_some() || self.games.is_some()
    }
}

/// Some settings, each with the values that it is to take.
///
/// ```
/// use snakesim::{Draft, Study, Sweep};
///
/// let sweep = Sweep::new(["players=2..3", "overshoot=stay,win"])?;
/// let variants = sweep.variants(&Draft::open("classic", None)?)?;
/// let rows = Study::new().compare_variants(variants)?;
/// assert_eq!(rows[3].label(), "players=3 overshoot=win");
/// # Ok::<(), snakesim::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sweep {
    /// Every combination of the values, with the last key changing fastest.
    combinations: Vec<Vec<Change>>,
}

impl Sweep {
    /// Each text is `KEY=VALUES`. Values have commas between them, and `2..6` is a range.
    pub fn new(varied: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        let mut combinations: Vec<Vec<Change>> = vec![Vec::new()];
        for text in varied {
            let values = Change::varied(text.as_ref())?;
            let key = &values[0].key;
            if combinations[0].iter().any(|change| change.key == *key) {
                return Err(Error::refused(
                    format!("{key} is varied twice"),
                    "give all of its values in one `vary`",
                ));
            }
            check_rows(combinations.len(), values.len())?;
            let mut longer = Vec::new();
            for earlier in &combinations {
                for value in &values {
                    longer.push([&earlier[..], std::slice::from_ref(value)].concat());
                }
            }
            combinations = longer;
        }
        Ok(Self { combinations })
    }

    /// The keys that are varied.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.combinations[0]
            .iter()
            .map(|change| change.key.as_str())
    }

    /// A variant for each board and combination. One that cannot be played keeps its place.
    pub fn variants(&self, drafts: &[Draft]) -> Result<Vec<Variant>> {
        check_rows(drafts.len(), self.combinations.len())?;
        let labels = labels(drafts);
        let are_several = drafts.len() > 1;
        let boards = drafts.par_iter().zip(&labels);
        let variants = boards.flat_map(|(draft, label)| {
            self.combinations
                .par_iter()
                .map(move |changes| variant(draft, label, are_several, changes))
        });
        variants.collect()
    }
}

fn check_rows(some: usize, for_each: usize) -> Result<()> {
    if some.saturating_mul(for_each) <= MAX_ROWS {
        return Ok(());
    }
    Err(Error::refused(
        "the comparison would have more than 100,000 rows",
        "vary fewer values, or split it",
    ))
}

/// The boards' names; their files where names are shared; and a number where those are too.
fn labels(drafts: &[Draft]) -> Vec<String> {
    let file = |draft: &Draft| portable(draft.source.as_ref());
    let mut with_name: HashMap<&str, usize> = HashMap::new();
    let mut with_name_and_file: HashMap<(&str, String), usize> = HashMap::new();
    for draft in drafts {
        *with_name.entry(&draft.board.name).or_default() += 1;
        *with_name_and_file
            .entry((&draft.board.name, file(draft)))
            .or_default() += 1;
    }
    let mut labels = Vec::new();
    for (number, draft) in (1..).zip(drafts) {
        let name = draft.board.name.as_str();
        labels.push(if with_name[name] == 1 {
            name.into()
        } else if with_name_and_file[&(name, file(draft))] == 1 && draft.number.is_none() {
            file(draft)
        } else {
            format!("{name} ({number})")
        });
    }
    labels
}

fn variant(
    draft: &Draft,
    board_label: &str,
    are_several_boards: bool,
    changes: &[Change],
) -> Result<Variant> {
    let game = match changed(draft.clone(), changes) {
        Ok(draft) => draft.game(),
        Err(ChangeError::OutOfRange(problem)) => Err(problem.into()),
        Err(ChangeError::Unreadable(problem)) => return Err(problem.into()),
    };
    let mut variant = Variant::new(board_label, game);
    variant.meta = draft.board.meta.clone();
    for Change { key, value } in changes {
        let mut value = value.clone();
        if key == "seed" {
            variant.seed = Some(numbers::whole(&value, "a seed")?);
        } else if key == "games" {
            let games = numbers::games(&value)?;
            variant.games = Some(games);
            value = games.to_string();
        }
        variant.varied.push((key.clone(), value));
    }
    let mut words: Vec<String> = variant
        .varied
        .iter()
        .map(|(key, value)| format!("{key}={value}"))
        .collect();
    if are_several_boards || words.is_empty() {
        words.insert(0, board_label.into());
    }
    variant.label = join(words, " ");
    Ok(variant)
}

enum ChangeError {
    /// The value makes a game that cannot be played. Its row says why, and the others go on.
    OutOfRange(Problem),
    /// The value means nothing, so the whole sweep is refused.
    Unreadable(Problem),
}

fn changed(mut draft: Draft, changes: &[Change]) -> Result<Draft, ChangeError> {
    let mut of_board: Vec<&Change> = changes
        .iter()
        .filter(|change| !change.is_of_sampling())
        .collect();
    // Whole dice and players first, so that a varied count, number of sides or head start applies
    // to them.
    of_board.sort_by_key(|change| !["dice", "players"].contains(&change.key.as_str()));
    for change in of_board {
        if let Err(problem) = draft.change(change) {
            // Only a value that was understood can be blamed on a part of the board.
            return Err(match problem.subject {
                Some(_) => ChangeError::OutOfRange(problem),
                None => ChangeError::Unreadable(problem),
            });
        }
    }
    Ok(draft)
}
