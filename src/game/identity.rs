//! What makes two boards the same game. Names, labels and colours do not count.
//!
//! The checksums of stored runs are taken of these texts. So they must never be reworded.

use super::setting::as_text;
use super::{Board, Consequence, Jump, Needs, RULES, Shift, SquareEffect};
use crate::text::join;

/// A key, and its value as one line of text.
pub type Fact = (&'static str, String);

impl Board {
    /// The players, the dice, each rule, and where the tokens begin if that is not the start.
    pub(crate) fn settings(&self) -> Vec<Fact> {
        let mut facts = vec![
            ("players", self.players.len().to_string()),
            ("dice", self.dice.to_string()),
        ];
        for rule in RULES {
            facts.push((rule.key(), as_text(&(rule.stored)(&self.rules))));
        }
        let at = if self.has_head_starts() {
            join(self.openings(), " ")
        } else {
            String::new()
        };
        facts.push(("at", at));
        facts
    }

    /// What the squares and jumps do beyond leading somewhere.
    fn effects(&self) -> [Fact; 4] {
        // The fields that are skipped are among the settings already.
        let Needs {
            effects,
            chances,
            questions,
            optional,
            has_general_rules: _,
            enter_at: _,
            overshoot: _,
            three_in_a_row: _,
            max_turns: _,
        } = self.needs();
        let effects = effects.iter().map(|(square, effect)| match effect {
            SquareEffect::Again => format!("{square}:again"),
            SquareEffect::Miss(turns) => format!("{square}:{turns}"),
        });
        let chances = chances
            .iter()
            .map(|(from, chance)| format!("{from}:{chance}"));
        let questions = questions.iter().map(|(square, chance, [lucky, unlucky])| {
            format!(
                "{square}:{chance}:{}:{}",
                consequence_text(lucky),
                consequence_text(unlucky)
            )
        });
        [
            ("special", join(effects, " ")),
            ("chances", join(chances, " ")),
            ("questions", join(questions, " ")),
            ("optional", join(optional, " ")),
        ]
    }

    /// Everything that decides how the game is played.
    fn facts(&self) -> Vec<Fact> {
        let mut facts = vec![
            ("size", self.size.to_string()),
            ("snakes", jumps_text(&self.snakes)),
            ("ladders", jumps_text(&self.ladders)),
        ];
        facts.extend(self.effects());
        facts.extend(self.settings());
        facts
    }

    /// The first thing in which two boards play differently, with both its values.
    pub(crate) fn difference(&self, other: &Self) -> Option<(&'static str, String, String)> {
        for ((key, ours), (_, theirs)) in self.facts().into_iter().zip(other.facts()) {
            if ours != theirs {
                return Some((key, ours, theirs));
            }
        }
        None
    }

    /// Whether the two are the same game, whatever their names, labels and colours.
    pub fn plays_like(&self, other: &Self) -> bool {
        self.difference(other).is_none()
    }

    /// The settings that are not at their defaults, so that a new rule does not change the text of
    /// an old game.
    pub(crate) fn settings_text(&self) -> String {
        let defaults = Self::default().settings();
        let mut facts = self.settings();
        facts.retain(|fact| !defaults.contains(fact));
        facts.extend(
            self.effects()
                .into_iter()
                .filter(|(_, value)| !value.is_empty()),
        );
        facts
            .iter()
            .map(|(key, value)| format!("{key}={value};"))
            .collect()
    }
}

fn consequence_text(consequence: &Consequence) -> String {
    match consequence.shift {
        Some(Shift::By(squares)) => format!("move{squares:+}"),
        Some(Shift::Back) => "back".into(),
        None if consequence.again => "again".into(),
        None => format!("miss{}", consequence.miss),
    }
}

fn jumps_text(jumps: &[Jump]) -> String {
    let pairs = jumps
        .iter()
        .map(|jump| format!("{}:{}", jump.from, jump.to));
    join(pairs, " ")
}

#[cfg(test)]
mod tests {
    use crate::game::examples::game;

    #[test]
    fn the_text_that_checksums_are_taken_of_is_pinned() {
        let every_rule = "players = 3
            dice = { faces = [1, 2, 3, 3], weights = [1, 2, 4, 1], count = 2, combine = 'max' }
            [rules]
            start = 1
            overshoot = 'bounce'
            chain = true
            enter_on = [2, 1]
            again_on = ['ladder', 2, 'doubles']
            three_in_a_row = 'cancel'
            bump = true
            finish = 'last'
            max_turns = 90";
        assert_eq!(
            game(every_rule).board().settings_text(),
            "players=3;dice=max of 2 dice with faces 1 2 3 3 weighted \
             1:2:4:1;start=1;overshoot=bounce;chain=true;\
             enter_on=1 2;again_on=2 doubles \
             ladder;three_in_a_row=cancel;bump=true;finish=last;max_turns=90;"
        );
        let later_rules = "players = [{ at = 3 }, {}]\ndice.sides = [6, 4]\nrules = \
         { enter_on = [6], enter_at = 1 }
            special = [{ at = 9, again = true }, { at = 7, label = 'Sing' }, { at = 5, miss = 2 }]
            snakes = [{ from = 20, to = 2, chance = '1/3' }]\nladders = \
            [{ from = 4, to = 30, chance = 0.25 }]";
        assert_eq!(
            game(later_rules).board().settings_text(),
            "players=2;dice=d6+d4;enter_on=6;enter_at=1;at=3 0;special=5:2 \
             9:again;chances=20:1/3 4:0.25;"
        );
        let text = |dice: &str| game(&format!("dice = '{dice}'")).board().settings_text();
        assert_eq!(
            ["d6", "d8", "2d4", "1,1,2"].map(text),
            ["", "dice=d8;", "dice=2d4;", "dice=faces 1 1 2;"]
        );
    }
}
