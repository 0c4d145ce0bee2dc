//! The house rules, each declared once. Board files, flags, `--vary`, summaries and the identity of
//! a game all follow from these entries. What a rule does is in `compile.rs` and `state.rs`.

use super::dice::Throw;
use super::setting::{Form, Given, Setting, one_of};
use super::table::Roll;
use crate::error::Problem;
use crate::named::named_enum;
use crate::numbers::{is_number, whole};
use crate::text::{count, join};
use serde_json::{Value, json};

/// All that is known of a rule by its name.
pub(crate) struct Rule {
    key: &'static str,
    pub help: &'static str,
    /// What people say to set it, for a form. A number or a list of rolls follows these words.
    pub label: &'static str,
    /// For a rule with choices, what people say for each.
    pub sayings: &'static [&'static str],
    pub form: fn() -> Form,
    pub set: fn(&mut Rules, Given) -> Result<(), Problem>,
    pub stored: fn(&Rules) -> Value,
    /// Its value in a few words, unless that goes without saying.
    pub phrase: fn(&Rules) -> Option<String>,
    /// Its value as a sentence for the players, unless the printed board already shows it.
    #[cfg_attr(not(feature = "draw"), expect(dead_code))]
    pub sentence: fn(&Rules) -> Option<String>,
}

impl Rule {
    pub fn key(&self) -> &'static str {
        self.key
    }
}

/// Makes [`Rules`] and [`RULES`] from one list, so that no field can be left out of either.
macro_rules! rules {
    ($(
        $(#[$doc:meta])*
        $key:ident: $kind:ty {
            help: $help:literal,
            label: $label:literal,
            $(sayings: [$($saying:literal,)+],)?
            phrase: |$value:ident| $phrase:expr,
            sentence: |$told:pat_param| $sentence:expr,
        }
    )+) => {
        /// The house rules: the `[rules]` table of a board file.
        #[derive(Clone, Debug, Default, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct Rules {
            $($(#[$doc])* pub $key: $kind,)+
        }

        pub(crate) const RULES: &[Rule] = &[$(Rule {
            key: stringify!($key),
            help: $help,
            label: $label,
            sayings: &[$($($saying),+)?],
            form: <$kind>::form,
            set: |rules, given| {
                rules.$key = Setting::parse(given, stringify!($key))?;
                Ok(())
            },
            stored: |rules| rules.$key.stored(),
            phrase: |rules| {
                let $value = &rules.$key;
                $phrase
            },
            sentence: |rules| {
                let $told = &rules.$key;
                $sentence
            },
        },)+];
    };
}

// Checksums take the rules in this order, so a new one goes last.
rules! {
    /// Where tokens begin; 0 is off the board.
    start: u32 {
        help: "The square where tokens begin; 0 is off the board",
        label: "We start on square",
        phrase: |start| {
            Some(if *start == 0 {
                "start off the board".into()
            } else {
                format!("start on {start}")
            })
        },
        sentence: |_| None,
    }
    /// What a roll past the last square does.
    overshoot: Overshoot {
        help: "What a roll past the last square does",
        label: "When a roll is too much to finish",
        sayings: [
            "You need the exact number",
            "You bounce back",
            "Any roll that gets there wins",
            "Spin again if it is too much",
        ],
        phrase: |overshoot| Some(match overshoot {
            Overshoot::Stay => "exact roll to finish".into(),
            Overshoot::Bounce => "bounce back from the end".into(),
            Overshoot::Reroll => "roll again past the end".into(),
            Overshoot::Win => "any roll past the end wins".into(),
        }),
        sentence: |overshoot| Some(match overshoot {
            Overshoot::Stay => {
                "You need the exact number to finish: if you roll too much, stay where you are."
                    .into()
            }
            Overshoot::Bounce => {
                "If you roll too much to finish, go to the end and count the rest backwards.".into()
            }
            Overshoot::Reroll => "If you roll too much to finish, roll again.".into(),
            Overshoot::Win => "You do not need the exact number to finish.".into(),
        }),
    }
    /// Whether a jump that ends on another's start takes that one too.
    chain: bool {
        help: "A jump that ends on another's start takes that one too",
        label: "If a ladder ends on a snake, you take both",
        phrase: |chain| chain.then(|| "jumps chain".into()),
        sentence: |chain| {
            chain.then(|| {
                "If a snake or ladder ends where another begins, take that one too.".into()
            })
        },
    }
    /// The values that let a token leave `start`; any value, if this is empty.
    enter_on: Vec<u32> {
        help: "The values that let a token leave the start: 1,6 or none",
        label: "To start, you need",
        phrase: |values| (!values.is_empty()).then(|| format!("enter on {}", join(values, " or "))),
        sentence: |values| {
            (!values.is_empty())
                .then(|| format!("You must roll {} to leave Start.", join(values, " or ")))
        },
    }
    /// What earns another roll.
    again_on: Vec<Again> {
        help: "What earns another roll: values, doubles, ladder, or none",
        label: "You get another roll for",
        phrase: |reasons| (!reasons.is_empty()).then(|| {
            let reasons = join(reasons, " or ").replace("ladder", "a ladder");
            format!("roll again on {reasons}")
        }),
        sentence: |reasons| (!reasons.is_empty()).then(|| {
            let told = |reason: &Again| match reason {
                Again::Ladder => "climb a ladder".into(),
                _ => format!("roll {reason}"),
            };
            format!("If you {}, roll again.", join(reasons.iter().map(told), " or "))
        }),
    }
    /// What happens on the third roll in a row that earns another.
    three_in_a_row: ThreeInARow {
        help: "What the third such roll running does",
        label: "On a third six in a row",
        sayings: [
            "Three sixes are just lucky",
            "Three sixes cancel your turn",
            "Three sixes send you to the start",
        ],
        phrase: |third| match third {
            ThreeInARow::Allow => None,
            ThreeInARow::Cancel => Some("three in a row cancels the turn".into()),
            ThreeInARow::Restart => Some("three in a row goes back to the start".into()),
        },
        sentence: |third| match third {
            ThreeInARow::Allow => None,
            ThreeInARow::Cancel => {
                Some(
                    "On the third such roll in a row, go back to where your turn began, and stop."
                        .into(),
                )
            }
            ThreeInARow::Restart => {
                Some("On the third such roll in a row, go back to Start, and stop.".into())
            }
        },
    }
    /// Whether landing on another token sends it to `start`.
    bump: bool {
        help: "Landing on another token sends it to the start",
        label: "Landing on someone sends them to the start",
        phrase: |bump| bump.then(|| "landing on a token sends it home".into()),
        sentence: |bump| {
            bump.then(|| "If your move ends on someone else, they go back to Start.".into())
        },
    }
    /// When the game ends.
    finish: Finish {
        help: "End when the first player finishes, or when one is left",
        label: "When someone wins",
        sayings: [
            "We stop when someone wins",
            "We play on for second and third",
        ],
        phrase: |finish| (*finish == Finish::Last).then(|| "play until one is left".into()),
        sentence: |finish| Some(match finish {
            Finish::First => "The first to reach Finish wins.".into(),
            Finish::Last => {
                "The first to reach Finish wins, and the rest play on until one is left.".into()
            }
        }),
    }
    /// The most turns that each seat gets.
    max_turns: Option<u64> {
        help: "The most turns that each player gets, or none",
        label: "We stop after so many turns each",
        phrase: |cap| cap.map(|turns| format!("at most {}", count(turns, "turn"))),
        sentence: |cap| {
            cap.map(|turns| format!("Stop when everyone has had {}.", count(turns, "turn")))
        },
    }
    /// The square that a roll in `enter_on` puts a token on, in place of moving it by the roll's
    /// value.
    enter_at: Option<u32> {
        help: "The square that a token enters on, in place of moving by the roll, or none",
        label: "The roll that starts you only puts you on a set square",
        phrase: |square| square.map(|square| format!("enter at square {square}")),
        sentence: |square| {
            square.map(|square| {
                format!("The roll that takes you off Start only puts you on square {square}.")
            })
        },
    }
    /// Whether a token that is landed on goes to where that roll began.
    swap: bool {
        help: "Landing on another token swaps places with it",
        label: "If you land on someone, you change places",
        phrase: |swap| swap.then(|| "landing on a token swaps places".into()),
        sentence: |swap| {
            swap.then(|| "If your move ends on someone else, swap places with them.".into())
        },
    }
    /// Whether a move that would end on another token is undone.
    block: bool {
        help: "A move that would end on another token is not made",
        label: "You can't land on someone",
        phrase: |block| block.then(|| "tokens block their squares".into()),
        sentence: |block| {
            block.then(|| "If your move would end on someone else, stay where you are.".into())
        },
    }
    /// The square that wins, if it is not the last.
    goal: Option<u32> {
        help: "The square that wins, or none for the last",
        label: "You win before the last square",
        phrase: |goal| goal.map(|square| format!("win on square {square}")),
        sentence: |goal| {
            goal.map(|square| format!("Finish is square {square}. You may go past it, and play on."))
        },
    }
}

impl Rules {
    /// What the rules make of a throw, wherever the token stands.
    pub(crate) fn judge(&self, throw: Throw) -> Roll {
        let earns = |again| self.again_on.binary_search(&again).is_ok();
        Roll {
            value: throw.value,
            enters: self.enter_on.is_empty() || self.enter_on.binary_search(&throw.value).is_ok(),
            again: earns(Again::Value(throw.value)) || (throw.doubles && earns(Again::Doubles)),
            faces: throw.faces,
        }
    }

    /// The rolls that a player can make of this one by choosing a die, highest first. If no die is
    /// chosen, that is just the roll itself.
    pub(super) fn dice_of(&self, roll: Roll) -> Vec<Roll> {
        if roll.faces == 0 {
            return vec![roll];
        }
        let doubles = Throw::showing(roll.faces).doubles;
        let values = (0..=roll.value)
            .rev()
            .filter(|value| roll.faces >> value & 1 == 1);
        values
            .map(|value| {
                self.judge(Throw {
                    value,
                    doubles,
                    faces: 0,
                })
            })
            .collect()
    }

    /// The keys that are set of those that say what happens when tokens meet.
    pub(crate) fn meetings(&self) -> impl Iterator<Item = &'static str> {
        let switches = [
            ("bump", self.bump),
            ("swap", self.swap),
            ("block", self.block),
        ];
        switches
            .into_iter()
            .filter(|&(_, is_on)| is_on)
            .map(|(key, _)| key)
    }
}

named_enum! {
    /// What a roll past the last square does.
    #[derive(Default)]
    Overshoot {
        /// The token does not move.
        #[default]
        Stay = "stay",
        /// The token goes to the last square and back by the excess.
        Bounce = "bounce",
        /// The token lands on the last square.
        Win = "win",
        /// The token does not move, and the player rolls again.
        Reroll = "reroll",
    }
}

named_enum! {
    /// What happens on the third roll in a row that earns another.
    #[derive(Default)]
    ThreeInARow {
        /// Nothing special.
        #[default]
        Allow = "allow",
        /// The token goes back to where the turn began.
        Cancel = "cancel",
        /// The token goes back to the start.
        Restart = "restart",
    }
}

named_enum! {
    /// When a game of several players ends.
    #[derive(Default)]
    Finish {
        /// As soon as one player finishes.
        #[default]
        First = "first",
        /// When one player is left.
        Last = "last",
    }
}

/// Something that earns another roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Again {
    /// A roll of this value.
    Value(u32),
    /// Two or more dice, all alike.
    Doubles,
    /// Climbing a ladder.
    Ladder,
}

impl std::fmt::Display for Again {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Value(value) => write!(f, "{value}"),
            Self::Doubles => f.write_str("doubles"),
            Self::Ladder => f.write_str("ladder"),
        }
    }
}

impl Setting for Again {
    fn form() -> Form {
        Form::List
    }

    fn parse(given: Given, key: &str) -> Result<Self, Problem> {
        match given.single(key)? {
            number if is_number(number) => whole(number, key).map(Self::Value),
            word => one_of(word, key, &[Self::Doubles, Self::Ladder]),
        }
    }

    fn stored(&self) -> Value {
        match self {
            Self::Value(value) => json!(value),
            Self::Doubles => json!("doubles"),
            Self::Ladder => json!("ladder"),
        }
    }
}
