//! Lists the settings of a board that a flag or a form can offer, each with its help.

use crate::game::setting::{Form, Setting as _};
use crate::game::{Combine, RULES};

/// Something about a board that a [`Change`](crate::Change) can set.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Setting {
    /// The change's key.
    pub key: &'static str,
    /// What its value looks like.
    pub form: Form,
    /// What it does, in a line.
    pub help: &'static str,
    /// For a house rule, what people say to set it. A number or a list may follow these words.
    pub label: &'static str,
    /// For a house rule that is a [`Form::Choice`], what people say for each of its words.
    pub sayings: &'static [&'static str],
    /// Whether it is a house rule, and so a key under `[rules]` in a board file.
    pub is_rule: bool,
    /// Whether a second change adds to the first, and does not replace it.
    pub is_repeatable: bool,
}

/// Every setting, in the order in which to apply them. Removals come before additions, so that a
/// jump can be moved.
pub fn settings() -> Vec<Setting> {
    let mut all = vec![
        single("size", "N", "The last square"),
        single("columns", "N", "The squares in a row, for drawing"),
        single("players", "PLAYERS", "A number, or names: 4 or Red,Blue"),
        single(
            "seconds_per_turn",
            "S",
            "How long a turn of one roll takes, to give minutes; each further roll takes as long",
        ),
        single(
            "dice",
            "DICE",
            "d8, 2d6, d6+d4, crooked (2, 4, 6), or faces such as 0,1,1,2",
        ),
        Setting {
            form: Combine::form(),
            ..single(
                "combine",
                "",
                "How several dice give one value; with choose, the player picks a die",
            )
        },
        single(
            "at",
            "SQUARES",
            "Where each token begins, for a head start or a game in progress: 65,81",
        ),
    ];
    for rule in RULES {
        all.push(Setting {
            key: rule.key(),
            form: (rule.form)(),
            help: rule.help,
            label: rule.label,
            sayings: rule.sayings,
            is_rule: true,
            is_repeatable: false,
        });
    }
    all.extend([
        repeatable(
            "remove_jump",
            "FROM",
            "Take away the snake or ladder that starts here; repeatable",
        ),
        repeatable(
            "add_jump",
            "FROM:TO",
            "Add a snake or ladder, such as 79:81; repeatable",
        ),
        single(
            "miss",
            "SQUARES",
            "Squares that cost a turn, or several: 12,30:2, or none",
        ),
        single(
            "again_at",
            "SQUARES",
            "Squares that earn another roll: 20,41, or none",
        ),
        single(
            "ladder_chance",
            "P",
            "The chance that a token on a ladder's foot climbs it: 0.5 or 1/3",
        ),
        single(
            "snake_chance",
            "P",
            "The chance that a token on a snake's head slides down it",
        ),
        Setting {
            form: Form::Switch,
            ..single("optional_ladders", "", "A player may decline any ladder")
        },
    ]);
    all
}

/// A setting that is given once. `value` is the placeholder for its value in the help.
fn single(key: &'static str, value: &'static str, help: &'static str) -> Setting {
    Setting {
        key,
        form: Form::Text(value),
        help,
        label: "",
        sayings: &[],
        is_rule: false,
        is_repeatable: false,
    }
}

fn repeatable(key: &'static str, value: &'static str, help: &'static str) -> Setting {
    Setting {
        is_repeatable: true,
        ..single(key, value, help)
    }
}
