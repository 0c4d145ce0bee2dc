//! How a game came out: who finished, in what order, and after how many turns.

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ending {
    /// Someone won.
    Finished,
    /// Every token was on a trap.
    Stuck,
    /// Every seat had had `max_turns` turns.
    Capped,
}

/// One turn of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// Which of that seat's turns it is, from 1.
    pub round: u64,
    /// From 0.
    pub seat: usize,
}

impl Turn {
    /// A round, in a packed turn.
    pub const ONE_ROUND: u64 = 1 << 16;

    /// The one that follows this number of turns, when every seat has one in each round.
    #[inline]
    pub fn after(turns: u64, seats: usize) -> Self {
        Self {
            round: turns / seats as u64 + 1,
            seat: (turns % seats as u64) as usize,
        }
    }

    /// As one number that grows with time, so that passing the dice is one addition. No game has
    /// too many rounds for that.
    #[inline(always)]
    pub fn packed(self) -> u64 {
        self.round * Self::ONE_ROUND + self.seat as u64
    }

    #[inline(always)]
    pub fn unpacked(packed: u64) -> Self {
        Self {
            round: packed / Self::ONE_ROUND,
            seat: (packed % Self::ONE_ROUND) as usize,
        }
    }
}

/// The turns in which players reached the last square, in order.
#[derive(Clone, Debug, Default)]
pub struct Finishes(pub Vec<Turn>);

impl Finishes {
    /// How the game ended: `Finished` if anyone has finished, and otherwise `without_winner`.
    #[inline]
    pub fn ending(&self, without_winner: Ending) -> Ending {
        if self.0.is_empty() {
            without_winner
        } else {
            Ending::Finished
        }
    }

    /// The turns of all seats together, up to and including `last`. A seat that has finished has no
    /// more.
    #[inline]
    pub fn length(&self, seats: usize, last: Turn) -> u64 {
        let mut turns_not_played = 0;
        for finish in &self.0 {
            let turns_due = last.round - u64::from(finish.seat > last.seat);
            turns_not_played += turns_due - finish.round;
        }
        (last.round - 1) * seats as u64 + last.seat as u64 + 1 - turns_not_played
    }

    /// The seats that took a place, from first to last, where play goes on until one is left.
    #[inline]
    pub fn places(&self, seats: usize) -> impl Iterator<Item = usize> {
        let finishers = self.0.iter().map(|finish| finish.seat);
        let mut last_place = None;
        if seats > 1 && self.0.len() + 1 == seats {
            // The seat that is left is the one missing from the sum of all the seats' numbers.
            last_place = Some(seats * (seats - 1) / 2 - finishers.clone().sum::<usize>());
        }
        finishers.chain(last_place)
    }
}
