//! What makes two boards the same game. Names, labels and colours do not count.
//!
//! The checksums of stored runs are taken of these texts. So they must never be reworded.

use super::setting::as_text;
use super::{Board, Combine, Dice, Jump, RULES, Rules};
use crate::text::join;

/// A key, and its value as one line of text.
pub type Fact = (&'static str, String);

impl Board {
    /// The players, the dice and each rule.
    pub(crate) fn settings(&self) -> Vec<Fact> {
        let table = [("players", self.players.len().to_string()), ("dice", dice_text(&self.dice))];
        table.into_iter().chain(rule_facts(&self.rules)).collect()
    }

    /// Everything that decides how the game is played.
    fn facts(&self) -> Vec<Fact> {
        // Without `..`, so that a new field has to be counted in or left out here.
        let Self { name: _, size, columns: _, snakes, ladders, players: _, dice: _, rules: _ } = self;
        let pairs = |jumps: &[Jump]| join(jumps.iter().map(|jump| format!("{}:{}", jump.from, jump.to)), " ");
        let layout = [("size", size.to_string()), ("snakes", pairs(snakes)), ("ladders", pairs(ladders))];
        layout.into_iter().chain(self.settings()).collect()
    }

    /// The first thing in which two boards play differently, with both its values.
    pub(crate) fn difference(&self, other: &Self) -> Option<(&'static str, String, String)> {
        let differing = self.facts().into_iter().zip(other.facts()).find(|(ours, theirs)| ours != theirs);
        differing.map(|((key, ours), (_, theirs))| (key, ours, theirs))
    }

    /// The settings that are not at their defaults, so that a new rule does not change the text of an old game.
    pub(crate) fn settings_text(&self) -> String {
        let changed = self.settings().into_iter().zip(Self::default().settings()).filter(|(ours, usual)| ours != usual);
        changed.map(|((key, value), _)| format!("{key}={value};")).collect()
    }
}

fn rule_facts(rules: &Rules) -> impl Iterator<Item = Fact> {
    RULES.iter().map(|rule| (rule.key(), as_text(&(rule.stored)(rules))))
}

pub fn dice_text(dice: &Dice) -> String {
    let Dice { faces, weights, count, combine } = dice;
    let combined = if *count > 1 && *combine != Combine::Sum { format!("{combine} of ") } else { String::new() };
    let thrown = match (count, dice.sides()) {
        (1, Some(sides)) => format!("d{sides}"),
        (_, Some(sides)) => format!("{count}d{sides}"),
        (1, None) => format!("faces {}", join(faces, " ")),
        (_, None) => format!("{count} dice with faces {}", join(faces, " ")),
    };
    let is_fair = weights.iter().all(|&weight| weight == 1);
    combined + &thrown + &if is_fair { String::new() } else { format!(" weighted {}", join(weights, ":")) }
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
            "players=3;dice=max of 2 dice with faces 1 2 3 3 weighted 1:2:4:1;start=1;overshoot=bounce;chain=true;\
             enter_on=1 2;again_on=2 doubles ladder;three_in_a_row=cancel;bump=true;finish=last;max_turns=90;"
        );
        let text = |dice: &str| game(&format!("dice = '{dice}'")).board().settings_text();
        assert_eq!(["d6", "d8", "2d4", "1,1,2"].map(text), ["", "dice=d8;", "dice=2d4;", "dice=faces 1 1 2;"]);
    }
}
