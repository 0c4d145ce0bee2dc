//! Holds a board being read, with where each part of it came from.

use super::notes::{MAX_MESSAGES, Notes};
use crate::error::{Error, Problem, Result, Subject};
use crate::game::{Board, Chance, Game, Jump, JumpKind};
use std::collections::HashMap;

/// Where a part of a board was given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Origin {
    Line(usize),
    Change,
}

/// A board as a file gives it, with any changes, before it has been checked.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub(crate) board: Board,
    pub(crate) source: String,
    stem: String,
    repeated: Vec<(u32, u32)>,
    pub(crate) number: Option<usize>,
    pub(super) first_line: usize,
    pub(super) origins: HashMap<Subject, Origin>,
    pub(super) problems: Vec<Problem>,
    pub(super) notes: Notes,
    /// What a change made the chance of every snake, or of every ladder.
    pub(super) chances: Vec<(JumpKind, Chance)>,
}

impl Draft {
    pub(super) fn named(source: &str, stem: &str, number: Option<usize>) -> Self {
        let stem = number.map_or(stem.into(), |number| format!("{stem}-{number}"));
        let board = Board {
            name: stem.clone(),
            ..Board::default()
        };
        Self {
            board,
            source: source.into(),
            stem,
            number,
            ..Self::default()
        }
    }

    /// The board so far.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The file as the user named it.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The file's name without its extension, and with the board's number if there are several.
    pub fn stem(&self) -> &str {
        &self.stem
    }

    /// Its place among the boards of its file, from 1, if there are several.
    pub fn number(&self) -> Option<usize> {
        self.number
    }

    /// The jumps that were listed twice, and are counted once.
    pub fn repeated_jumps(&self) -> &[(u32, u32)] {
        &self.repeated
    }

    /// The game, or every problem with it.
    pub fn game(&self) -> Result<Game> {
        // Where part of the file is unread, a trapped start may be only a symptom of that.
        if self.is_read() {
            self.checked(Game::new)
        } else {
            self.game_to_show()
        }
    }

    /// The game, even if every token begins on a trap. Such a game can be drawn and told, but not
    /// measured.
    pub fn game_to_show(&self) -> Result<Game> {
        self.checked(Game::allowing_trapped_start)
    }

    fn checked(&self, check: fn(Board) -> Result<Game>) -> Result<Game> {
        let mut problems = self.problems.clone();
        match check(self.board.clone()) {
            Ok(game) if problems.is_empty() => return Ok(game),
            Err(Error::Refused(more)) => problems.extend(more),
            _ => {}
        }
        for problem in &mut problems {
            self.advise_on_meetings(problem);
            self.locate(problem);
        }
        problems.sort_by_key(|problem| problem.line);
        problems.truncate(MAX_MESSAGES);
        Err(Error::Refused(problems))
    }

    /// Where a change and the file each say what happens when tokens meet, names the rule to turn off.
    fn advise_on_meetings(&self, problem: &mut Problem) {
        let [first, second] = Vec::from_iter(self.board.rules.meetings())[..] else {
            return;
        };
        if problem.subject != Some(Subject::Key(second)) {
            return;
        }
        for (changed, of_file) in [(first, second), (second, first)] {
            if self.is_changed(changed) && !self.is_changed(of_file) {
                problem.remedy = format!("to play with {changed}, add --{of_file}=false");
            }
        }
    }

    /// Fills in the problem's file and line.
    fn locate(&self, problem: &mut Problem) {
        let of_subject = problem
            .subject
            .and_then(|subject| self.origins.get(&subject).copied());
        match problem.line.map(Origin::Line).or(of_subject) {
            Some(Origin::Change) => {
                problem.source = Some(format!("{} with its flags", self.source));
                return;
            }
            Some(Origin::Line(line)) => problem.line = Some(line),
            None => {}
        }
        problem.source = Some(self.source.clone());
    }

    /// Whatever was guessed or left out without changing the game, in words for the user.
    pub fn notes(&self) -> Vec<String> {
        self.notes.harmless()
    }

    /// Guesses and omissions that may have changed the game, in words for the user.
    pub fn warnings(&self) -> &[String] {
        &self.notes.warnings
    }

    /// Whether all of the file could be read, whatever is wrong with the game in it.
    pub fn is_read(&self) -> bool {
        self.problems.is_empty()
    }

    /// Whether the file or a change gave this key.
    pub fn gives(&self, key: &'static str) -> bool {
        self.origins.contains_key(&Subject::Key(key))
    }

    pub(super) fn is_changed(&self, key: &'static str) -> bool {
        self.origins.get(&Subject::Key(key)) == Some(&Origin::Change)
    }

    pub(super) fn add_jump(&mut self, jump: Jump, kind: JumpKind, origin: Origin) {
        if self
            .origins
            .insert(Subject::Jump(jump.from, jump.to), origin)
            .is_some()
        {
            self.repeated.push((jump.from, jump.to));
        }
        match kind {
            JumpKind::Snake => self.board.snakes.push(jump),
            JumpKind::Ladder => self.board.ladders.push(jump),
        }
    }
}
