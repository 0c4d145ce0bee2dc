//! The streams: for each version, which engine plays a game and how many games a batch has.
//!
//! Together with the order of draws, that decides the counts for a seed, which must stay the same
//! in every release. So nothing here may be tuned. A better choice is a new stream, and the old
//! ones go on being played.

use super::kernel::Schedule;
use super::sampler::Sampler;
use super::stream::Generators;
use crate::error::Result;
use crate::game::{Finish, Game, GameState, MAX_ROLLS, Rules, endless_game, named_enum};
use crate::monitor::Monitor;
use std::ops::Range;

named_enum! {
    /// A version of the random stream. The two differ only for the games that the second puts on
    /// the vector lanes: boards of up to 255 squares, [`Finish::Last`], and more than 32 players. A
    /// game with special squares, chances, head starts, `enter_at`, unlike dice or a blank face
    /// always plays the second.
    #[derive(PartialOrd, Ord)]
    Stream {
        /// The first, which a seed plays unless it is told otherwise.
        One = "1",
        /// The faster one. A seed among the 2^32 numbers from 2 × 10^15 plays it without being
        /// told.
        Two = "2",
    }
}

/// The seeds that are drawn for stream 2, so that a seed alone repeats its run. Any reader of JSON
/// holds them exactly.
pub const SEEDS_OF_STREAM_2: Range<u64> = 2_000_000_000_000_000..2_000_000_000_000_000 + (1 << 32);

impl Stream {
    pub(crate) fn number(self) -> u32 {
        self as u32 + 1
    }

    /// The stream that a game is played with. Where the two are the same, it is called the first. A
    /// game with later rules has no old counts to keep, and so only the second.
    pub(crate) fn of(game: &Game, seed: u64, asked: Option<Self>) -> Self {
        let by_seed = if SEEDS_OF_STREAM_2.contains(&seed) {
            Self::Two
        } else {
            Self::One
        };
        match game.board().has_only_first_rules() {
            true if Self::differ_for(game) => asked.unwrap_or(by_seed),
            true => Self::One,
            false => Self::Two,
        }
    }

    /// This stream, if a run would have to ask for it.
    pub(crate) fn unless_implied(self, game: &Game, seed: u64) -> Option<Self> {
        Some(self).filter(|&stream| stream != Self::of(game, seed, None))
    }

    /// Whether the second stream plays the game on the lanes, and the first does not.
    pub(crate) fn differ_for(game: &Game) -> bool {
        Self::Two.schedule(game) != Self::One.schedule(game) && game.board().has_only_first_rules()
    }

    pub(crate) fn uses_lanes(self, game: &Game) -> bool {
        self.schedule(game).is_some()
    }

    /// How the game goes on the lanes, or `None` if the table engine plays it.
    fn schedule(self, game: &Game) -> Option<Schedule> {
        // Without `..`, so that a new rule has to be kept off the lanes here or played there.
        let Rules {
            start: _,
            overshoot: _,
            chain: _,
            enter_on: _,
            again_on: _,
            three_in_a_row: _,
            bump: _,
            finish,
            max_turns: _,
            enter_at: _,
        } = game.board().rules;
        let size = game.board().size;
        let seats = game.seats();
        let highest = game.highest_roll();
        let has_flags = game
            .rolls()
            .iter()
            .any(|(roll, _)| roll.again || !roll.enters);
        game.board().dice.joint_weight()?;
        if game.table().has_misses()
            || game.table().luck().matters()
            || game.board().dice.has_blank()
        {
            return None;
        }

        let fits_the_first = size + highest <= 128
            && (!has_flags || highest < 32)
            && seats <= 32
            && (seats == 1 || finish == Finish::First)
            && !(game.bumps() && game.has_traps());
        if fits_the_first {
            return Some(Schedule::Queues);
        }
        // A bump looks at every seat, so with very many the table engine is quicker.
        let fits_the_second = size <= 255
            && highest < if has_flags { 64 } else { 128 }
            && !(game.bumps() && seats > 128);
        let queues_are_quicker = seats
            <= if game.table().has_extra_rolls() {
                32
            } else {
                8
            };
        (self == Self::Two && fits_the_second).then_some(if queues_are_quicker {
            Schedule::Queues
        } else {
            Schedule::SeatBySeat
        })
    }
}

/// How a stream plays a game.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub stream: Stream,
    /// `None` for the table engine.
    pub schedule: Option<Schedule>,
    pub batch_games: u64,
    /// A rough figure, the same on every machine.
    pub rolls_per_game: u64,
}

impl Plan {
    pub fn new(game: &Game, stream: Stream, sampler: &Sampler, monitor: &Monitor) -> Result<Self> {
        let schedule = stream.schedule(game);
        let rolls_per_game = pilot(game, sampler, monitor)?;
        // Large enough that the lanes are seldom idle; small enough to share out and to lose to an
        // interrupt.
        let (rolls, powers_of_two) = match schedule {
            Some(Schedule::Queues) => (1 << 24, 13..=18),
            Some(Schedule::SeatBySeat) => (1 << 24, 10..=18),
            None => (1 << 22, 4..=15),
        };
        let power = (rolls / rolls_per_game)
            .max(1)
            .ilog2()
            .clamp(*powers_of_two.start(), *powers_of_two.end());
        Ok(Self {
            stream,
            schedule,
            batch_games: 1 << power,
            rolls_per_game,
        })
    }

    /// What the generators are seeded with. Stream 2 has other ones, so that its runs can be pooled
    /// with the first's.
    pub fn key(&self, seed: u64) -> u64 {
        if self.stream == Stream::One {
            seed
        } else {
            seed ^ 0xd1b5_4a32_d192_ed03
        }
    }
}

/// Roughly the rolls in a game, from a few played with a fixed seed. It is the same on every
/// machine. The first is played to its end, since a game without one shows far sooner here than in
/// 512 lanes.
fn pilot(game: &Game, sampler: &Sampler, monitor: &Monitor) -> Result<u64> {
    const ROLLS: u64 = 1 << 16;
    const GAMES: u64 = 64;
    let mut state = GameState::new(game);
    let mut games = 0;
    for (rolls, roll) in
        (1..MAX_ROLLS).zip(sampler.rolls(game, Generators::new(0, u64::MAX).next_generator()))
    {
        if rolls % ROLLS == 0 {
            monitor.check()?;
        }
        state.play(roll);
        if state.ending.is_some() {
            games += 1;
            state.restart();
        }
        if games == GAMES || (games > 0 && rolls >= ROLLS) {
            return Ok(rolls / games);
        }
    }
    Err(endless_game(game))
}
