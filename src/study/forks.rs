//! Lets people decide what luck would, as when a class answers the questions on a board.

use super::play::{Move, Play};
use crate::game::Roll;

/// A point in a move at which a chance decides what happens next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fork {
    /// Where the token is.
    pub square: u32,
    /// Whether the chance is that of the jump that starts there, and not of the square itself.
    pub is_jump: bool,
    /// Whether luck would have the jump taken, or the square's own effect apply.
    pub passes: bool,
}

impl Play<'_> {
    /// Makes the next move, and asks `passes` which way each of its forks goes.
    ///
    /// ```
    /// # let game = snakesim::Game::new(snakesim::read_board("classroom")?.board)?;
    /// let end = |is_right| {
    ///     let mut play = snakesim::Play::with_rolls(&game, "4").unwrap();
    ///     play.next_deciding(|fork| fork.square == 4 && is_right).unwrap().to
    /// };
    /// assert_eq!((end(true), end(false)), (16, 4));
    /// # Ok::<(), snakesim::Error>(())
    /// ```
    pub fn next_deciding(&mut self, mut passes: impl FnMut(Fork) -> bool) -> Option<Move> {
        if !self.is_to_roll() {
            return self.next();
        }
        let game = self.game();
        let (roll, mut luck) = self.rolls.next(game)?;
        // Each level of luck gives one way for the move to go. Every decision rules some out.
        let mut ways = Vec::new();
        for (level, _) in game.table().luck().levels() {
            ways.push((level, self.forks(roll, level)));
        }
        for depth in 0.. {
            let (level, forks) = ways.iter().min_by_key(|(level, _)| level.abs_diff(luck))?;
            luck = *level;
            let Some(&fork) = forks.get(depth) else { break };
            if ways.iter().any(|(_, other)| other[depth] != fork) {
                let decision = passes(fork);
                ways.retain(|(_, other)| other[depth].passes == decision);
            }
        }
        self.rolls.put_back(roll, luck);
        self.next()
    }

    /// Every jump and square that this roll comes to with this luck, even those that are certain.
    fn forks(&self, roll: Roll, luck: u16) -> Vec<Fork> {
        let game = self.game();
        let table = game.table();
        let offset = table.offset_with(roll, luck);
        let step = table.step(self.state.token(), self.state.origin, offset);
        let Some(landing) = table.effect(step).landing() else {
            return Vec::new();
        };
        let fork = |square, is_jump, passes| Fork {
            square,
            is_jump,
            passes,
        };
        let mut forks = Vec::new();
        for index in table.jumps_of(landing) {
            forks.push(fork(game.jumps()[index].from, true, true));
        }
        let end = landing.after_jumps.into();
        forks.push(fork(end, true, false));
        forks.push(fork(end, false, landing.is_lucky));
        forks
    }
}
