//! Gathers what each square has to say, wherever that is then printed.

use crate::game::{Chance, Game, Jump, JumpKind, Special};
use crate::report::instructions::{self, Question};
use crate::text::join;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Words {
    /// "Start" or "Finish".
    pub landmark: Option<&'static str>,
    /// Labels, questions and players' names, which can be of any length.
    pub own: Vec<String>,
    /// What to do here, in a few words each.
    pub instructions: Vec<String>,
    /// Ways to say where the square's jump leads, from the fullest to the shortest.
    pub leads_to: Vec<String>,
    /// All that happens here, for a list. It is empty where the rules say it.
    pub outcome: String,
    pub is_question: bool,
}

pub fn by_square(game: &Game) -> BTreeMap<u32, Words> {
    let board = game.board();
    let mut all = BTreeMap::<u32, Words>::new();
    all.entry(board.rules.start).or_default().landmark = Some("Start");
    all.entry(board.goal()).or_default().landmark = Some("Finish");
    for (player, square) in board.players.iter().zip(board.openings()) {
        if square != board.rules.start {
            let words = all.entry(square).or_default();
            words.own.push(format!("{} begins here", player.name));
        }
    }
    for jump in game.jumps() {
        if let Some(label) = &jump.to_label {
            all.entry(jump.to).or_default().own.push(label.clone());
        }
        all.entry(jump.from).or_default().add_jump(game, jump);
    }
    let are_questions_alike = Question::shared(board).is_some();
    for special in &board.special {
        let words = all.entry(special.at).or_default();
        words.add_special(game, special, are_questions_alike);
    }
    all
}

impl Words {
    fn add_jump(&mut self, game: &Game, jump: &Jump) {
        self.own.extend(jump.label.clone());
        self.is_question = jump.chance != Chance::CERTAIN || jump.answer.is_some();
        let (way, goes, stays) = match jump.kind() {
            JumpKind::Snake => ("down", "Wrong", "Right"),
            JumpKind::Ladder => ("up", "Right", "Wrong"),
        };
        let to = jump.to;
        self.leads_to = vec![format!("{way} to {to}"), format!("to {to}")];
        if jump.chance == Chance::CERTAIN {
            self.outcome = format!("Go {way} to {to}. ");
        } else {
            self.leads_to.insert(0, format!("{goes}: {way} to {to}"));
            self.outcome = format!("{goes}: {way} to {to}. ");
            let special = game.board().special_on(jump.from);
            if !special.is_some_and(Special::has_effect) {
                self.outcome += &format!("{stays}: stay. ");
            }
        }
        if jump.optional {
            self.instructions.push(instructions::CLIMB_OR_STAY.into());
            self.outcome += "You may choose not to climb. ";
        }
    }

    fn add_special(&mut self, game: &Game, special: &Special, are_questions_alike: bool) {
        let question = Question::on(special);
        let instructions = instructions_on(game, special);
        self.own.extend(special.label.clone());
        self.is_question |= question.is_some() || special.answer.is_some();
        if let Some(question) = question {
            // The rules say what right and wrong do, which leaves the square to the question.
            if special.label.is_some() && are_questions_alike {
                return;
            }
            self.outcome += &question.outcomes();
        } else if !instructions.is_empty() {
            self.outcome += &(join(&instructions, ". ") + ".");
        }
        self.instructions.extend(instructions);
    }
}

/// On the start of a jump with a chance, an instruction is only for those who do not take the jump,
/// so it says which answer it goes with. That does not hold where another jump ends.
fn instructions_on(game: &Game, special: &Special) -> Vec<String> {
    let lines = instructions::of_square(special);
    let Some(jump) = game.jump_from(special.at) else {
        return lines;
    };
    let is_an_end = game.jumps().iter().any(|other| other.to == special.at);
    if jump.chance == Chance::CERTAIN || is_an_end || Question::on(special).is_some() {
        return lines;
    }
    let answer = match jump.kind() {
        JumpKind::Snake => "Right",
        JumpKind::Ladder => "Wrong",
    };
    let with_answer = |line: &String| format!("{answer}: {}", line.to_lowercase());
    lines.iter().map(with_answer).collect()
}
