//! Games end in the order of their lengths, near enough. Anyone who takes the first rows of such a
//! list gets a wrong answer, so they are put back into the order in which they began.

use std::collections::VecDeque;

/// Holds each game until all that began before it have ended.
pub struct InStartOrder<T> {
    /// The number of the first game in `waiting`.
    next: u64,
    waiting: VecDeque<Option<T>>,
}

impl<T> Default for InStartOrder<T> {
    fn default() -> Self {
        Self {
            next: 0,
            waiting: VecDeque::new(),
        }
    }
}

impl<T> InStartOrder<T> {
    /// Takes the game that began after `number` others, and gives those whose turn has come.
    pub fn add(&mut self, number: u64, game: T) -> impl Iterator<Item = T> {
        let place = (number - self.next) as usize;
        self.waiting
            .resize_with(self.waiting.len().max(place + 1), || None);
        self.waiting[place] = Some(game);
        let ready = self
            .waiting
            .iter()
            .take_while(|game| game.is_some())
            .count();
        self.next += ready as u64;
        self.waiting.drain(..ready).flatten()
    }
}
