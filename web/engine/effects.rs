//! Turns what a square or a jump does into the choices of the page's forms, and back.

use serde::{Deserialize, Serialize};
use snakesim::report::Question;
use snakesim::text::count;
use snakesim::{Board, Chance, Consequence, Jump, JumpKind, Shift, Special};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", content = "amount", rename_all = "snake_case")]
pub enum Effect {
    Stay,
    Again,
    /// The token goes back to where its roll began.
    Undo,
    Miss(u32),
    Forward(u16),
    Back(u16),
}

impl Effect {
    pub fn of(consequence: Consequence) -> Self {
        match consequence.shift {
            Some(Shift::By(squares @ 0..)) => Self::Forward(squares as u16),
            Some(Shift::By(squares)) => Self::Back(squares.unsigned_abs() as u16),
            Some(Shift::Back) => Self::Undo,
            None if consequence.again => Self::Again,
            None if consequence.miss > 0 => Self::Miss(consequence.miss),
            None => Self::Stay,
        }
    }

    pub fn consequence(self) -> Consequence {
        let mut consequence = Consequence::default();
        match self {
            Self::Stay | Self::Forward(0) | Self::Back(0) => {}
            Self::Again => consequence.again = true,
            Self::Undo => consequence.shift = Some(Shift::Back),
            Self::Miss(turns) => consequence.miss = turns,
            Self::Forward(squares) => consequence.shift = Some(Shift::By(squares.into())),
            Self::Back(squares) => consequence.shift = Some(Shift::By(-i32::from(squares))),
        }
        consequence
    }

    /// The effect on this square, shortened if it would leave the board.
    pub fn fitted(self, square: u32, board: &Board) -> Self {
        let ahead = board.size.saturating_sub(square) as u16;
        let behind = square.saturating_sub(board.rules.start) as u16;
        match self {
            Self::Forward(squares) => Self::Forward(squares.min(ahead)),
            Self::Back(squares) => Self::Back(squares.min(behind)),
            other => other,
        }
    }

    pub fn give_to(self, special: &mut Special) {
        let consequence = self.consequence();
        special.miss = consequence.miss;
        special.again = consequence.again;
        special.shift = consequence.shift;
    }

    /// As an instruction to a player.
    pub fn words(self) -> String {
        match self {
            Self::Stay => "stay where you are".into(),
            Self::Again => "roll again".into(),
            Self::Undo => "go back to where you were".into(),
            Self::Miss(1) => "miss a turn".into(),
            Self::Miss(turns) => format!("miss {turns} turns"),
            Self::Forward(squares) => format!("go forward {}", count(squares.into(), "square")),
            Self::Back(squares) => format!("go back {}", count(squares.into(), "square")),
        }
    }
}

/// What comes of a question.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub right: Effect,
    pub wrong: Effect,
    /// What a wrong answer costs at a ladder, besides the climb.
    pub wrong_at_ladder: Effect,
    /// How often it is answered correctly.
    pub percent: f64,
    pub seconds: f64,
}

impl Terms {
    /// Those of a new question.
    pub const USUAL: Self = Self {
        right: Effect::Forward(2),
        wrong: Effect::Back(2),
        wrong_at_ladder: Effect::Stay,
        percent: 70.0,
        seconds: 15.0,
    };

    pub fn of_square(special: &Special) -> Option<Self> {
        let special = right_first(special.clone());
        let chance = special.chance.filter(|&it| it != Chance::CERTAIN)?;
        Some(Self {
            right: Effect::of(special.consequence()),
            wrong: Effect::of(special.otherwise),
            percent: percent_of(chance),
            seconds: special.seconds.unwrap_or_default().as_secs_f64(),
            ..Self::USUAL
        })
    }

    /// A right answer climbs a ladder, or escapes a snake, so `right` and `wrong` go unused.
    pub fn of_jump(jump: &Jump, board: &Board) -> Option<Self> {
        if jump.chance == Chance::CERTAIN {
            return None;
        }
        let wrong = penalty_of(jump, board).map(Special::consequence);
        Some(Self {
            wrong_at_ladder: Effect::of(wrong.unwrap_or_default()),
            percent: percent_of(flip_for(jump, jump.chance)),
            seconds: jump.seconds.unwrap_or_default().as_secs_f64(),
            ..Self::USUAL
        })
    }
}

/// The same square, written so that its chance and its own effect are those of a right answer.
pub fn right_first(mut special: Special) -> Special {
    if let Some(question) = Question::on(&special)
        && question.is_penalty
    {
        Effect::of(question.if_right).give_to(&mut special);
        special.otherwise = question.if_wrong;
        special.chance = special.chance.map(Chance::complement);
    }
    special
}

/// Turns the chance of a right answer into that of taking the jump, or back.
pub fn flip_for(jump: &Jump, chance: Chance) -> Chance {
    match jump.kind() {
        JumpKind::Snake => chance.complement(),
        _ => chance,
    }
}

/// What a wrong answer at a ladder costs is the effect of the square at its foot.
pub fn penalty_of<'b>(jump: &Jump, board: &'b Board) -> Option<&'b Special> {
    if jump.kind() == JumpKind::Snake || jump.chance == Chance::CERTAIN {
        return None;
    }
    let foot = board.special.iter().find(|it| it.at == jump.from)?;
    if foot.chance.is_some() || foot.label.is_some() {
        return None;
    }
    Some(foot)
}

fn percent_of(chance: Chance) -> f64 {
    (1000.0 * chance.to_f64()).round() / 10.0
}

/// The simplest ratio that rounds to this percentage, so that 66.7 is exactly two in three.
pub fn chance_of(percent: f64) -> Chance {
    let nearest = |out_of: u64| {
        let times = (percent / 100.0 * out_of as f64).round();
        Chance::new(times as u64, out_of)
    };
    let mut simple = (2..=12).map(nearest);
    simple
        .find(|&chance| percent_of(chance) == percent)
        .unwrap_or(nearest(1000))
}
