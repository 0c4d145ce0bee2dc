//! The versions of the random stream: which games each can play, and on which engine.
//!
//! With plan.rs and the order of draws, this decides the counts for a seed, which must stay the
//! same in every release. So no row of [`STREAMS`] and no function that it names may be tuned. A
//! better choice is a new row.

use super::kernel::Schedule;
use crate::game::{Chance, Game, Jump, Needs};
use crate::named::named_enum;
use std::ops::Range;

named_enum! {
    /// A version of the random stream. Each differs from the one before only for the games that it
    /// moves onto the vector lanes, where they play several times as fast.
    #[derive(PartialOrd, Ord)]
    Stream {
        /// The first, which a seed plays unless it is told otherwise. It lacks special squares,
        /// chances, head starts, `enter_at`, unlike dice and blank faces, so such games play the
        /// second.
        One = "1",
        /// It adds boards of up to 255 squares, [`Finish::Last`](crate::Finish::Last) and more than
        /// 32 players to the lanes. A seed among the 2^32 numbers from 2 × 10^15 plays it without
        /// being told.
        Two = "2",
        /// It adds missed turns, chances and blank faces to the lanes. A seed among the 2^32
        /// numbers from 3,719,046,582,000,000 plays it without being told.
        Three = "3",
    }
}

struct StreamSpec {
    stream: Stream,
    /// The seeds that ask for it by themselves, so that a seed which was drawn repeats its run. Any
    /// reader of JSON holds them exactly.
    seeds: Range<u64>,
    /// What the seed is XORed with, so that runs of different streams are independent.
    key_mask: u64,
    can_play: fn(&Needs) -> bool,
    /// How a game goes on the lanes, or `None` if the table engine plays it.
    schedule: fn(&Game) -> Option<Schedule>,
}

const fn seeds_from(first: u64) -> Range<u64> {
    first..first + (1 << 32)
}

/// In the order of [`Stream`].
static STREAMS: [StreamSpec; 3] = [
    StreamSpec {
        stream: Stream::One,
        seeds: seeds_from(0),
        key_mask: 0,
        can_play: has_only_first_rules,
        schedule: schedule_1,
    },
    StreamSpec {
        stream: Stream::Two,
        seeds: seeds_from(2_000_000_000_000_000),
        key_mask: 0xd1b5_4a32_d192_ed03,
        can_play: |_| true,
        schedule: schedule_2,
    },
    StreamSpec {
        stream: Stream::Three,
        seeds: seeds_from(3_719_046_582_000_000),
        key_mask: 0x8cb9_2ba7_2f3d_8dd7,
        can_play: |_| true,
        schedule: schedule_3,
    },
];

/// Whether the first release could play it.
pub fn has_only_first_rules(needs: &Needs) -> bool {
    let Needs {
        effects,
        chances,
        head_starts,
        unlike_dice,
        zero_face,
        enter_at,
        overshoot: _,
        three_in_a_row: _,
        plays_on: _,
        max_turns: _,
    } = needs;
    effects.is_empty()
        && chances.is_empty()
        && !head_starts
        && !unlike_dice
        && !zero_face
        && enter_at.is_none()
}

/// Whether any roll has to carry a flag in its byte, which leaves fewer bits for its value.
fn has_flags(game: &Game) -> bool {
    game.rolls()
        .iter()
        .any(|(roll, _)| roll.again || !roll.enters)
}

fn schedule_1(game: &Game) -> Option<Schedule> {
    let highest = game.highest_roll();
    let fits = game.board().dice.joint_weight().is_some()
        && game.board().size + highest <= 128
        && (!has_flags(game) || highest < 32)
        && game.seats() <= 32
        && !game.board().needs().plays_on
        && !(game.bumps() && game.has_traps());
    fits.then_some(Schedule::Queues)
}

fn schedule_2(game: &Game) -> Option<Schedule> {
    let board = game.board();
    let needs = board.needs();
    if needs.has_missed_turns() || !needs.chances.is_empty() || board.dice.has_blank() {
        return None;
    }
    if let Some(schedule) = schedule_1(game) {
        return Some(schedule);
    }
    // A bump looks at every seat, so with very many the table engine is quicker.
    let fits = board.dice.joint_weight().is_some()
        && board.size <= 255
        && game.highest_roll() < if has_flags(game) { 64 } else { 128 }
        && !(game.bumps() && game.seats() > 128);
    let most_in_a_queue = if game.table().has_extra_rolls() {
        32
    } else {
        8
    };
    fits.then_some(if game.seats() <= most_in_a_queue {
        Schedule::Queues
    } else {
        Schedule::SeatBySeat
    })
}

fn schedule_3(game: &Game) -> Option<Schedule> {
    let board = game.board();
    let needs = board.needs();
    if !needs.has_missed_turns() && needs.chances.is_empty() && !board.dice.has_blank() {
        return schedule_2(game);
    }
    // One draw of luck can stop a chain at any of its jumps, but a lane takes all of it or none.
    let is_in_a_doubtful_chain = |jump: &Jump| {
        game.jump_from(jump.to)
            .is_some_and(|next| jump.chance != Chance::CERTAIN || next.chance != Chance::CERTAIN)
    };
    let has_doubtful_chains = board.rules.chain && game.jumps().iter().any(is_in_a_doubtful_chain);
    // The highest value of a byte stands for a blank.
    let values = if has_flags(game) { 63 } else { 127 };
    let fits = board.dice.joint_weight().is_some()
        && board.size <= 255
        && game.highest_roll() < values
        && !has_doubtful_chains
        && !(game.bumps() && game.seats() > 128);
    let most_in_a_queue = if game.table().has_extra_rolls() {
        16
    } else {
        8
    };
    fits.then_some(if game.seats() <= most_in_a_queue {
        Schedule::Queues
    } else {
        Schedule::SeatBySeat
    })
}

/// The stream that a game is played with. See [`Stream::resolve`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StreamChoice {
    /// The lowest stream that gives the run's counts.
    pub stream: Stream,
    /// Whether the seed alone gives it, so that it need not be asked for.
    pub is_implied: bool,
    /// A later stream that would play the game faster, with other counts.
    pub faster: Option<Stream>,
}

impl Stream {
    const LATEST: Self = STREAMS[STREAMS.len() - 1].stream;

    /// Which stream plays a game, given the seed and any stream that was asked for.
    pub fn resolve(game: &Game, seed: u64, asked: Option<Self>) -> StreamChoice {
        let by_seed = STREAMS
            .iter()
            .find(|spec| spec.seeds.contains(&seed))
            .map_or(Self::One, |spec| spec.stream);
        let stream = asked.unwrap_or(by_seed).lowest_like(game);
        let fastest = Self::LATEST.lowest_like(game);
        StreamChoice {
            stream,
            is_implied: stream == by_seed.lowest_like(game),
            faster: (fastest != stream).then_some(fastest),
        }
    }

    /// Makes a seed from a random number. The seed plays these games on the fastest stream, or on
    /// the one that was asked for, without being told. It is below 2^32 where that will do.
    pub fn seed_for<'g>(
        games: impl IntoIterator<Item = &'g Game>,
        asked: Option<Self>,
        random: u32,
    ) -> u64 {
        let mut needed = Self::One;
        for game in games {
            let stream = asked.unwrap_or(Self::LATEST).lowest_like(game);
            if stream != Self::One.lowest_like(game) {
                needed = needed.max(stream);
            }
        }
        // Each row of a study adds one to the seed, and has to stay in the range.
        const ROOM: u32 = 1 << 20;
        needed.spec().seeds.start + u64::from(random % (u32::MAX - ROOM))
    }

    /// The lowest stream that plays the game as this one does; or if this one cannot, the first
    /// that can.
    fn lowest_like(self, game: &Game) -> Self {
        let needs = game.board().needs();
        let able: Vec<&StreamSpec> = STREAMS
            .iter()
            .filter(|spec| (spec.can_play)(&needs))
            .collect();
        let schedule = self.max(able[0].stream).schedule(game);
        let alike = able.iter().find(|spec| (spec.schedule)(game) == schedule);
        alike.map_or(self, |spec| spec.stream)
    }

    fn spec(self) -> &'static StreamSpec {
        &STREAMS[self as usize]
    }

    pub(crate) fn number(self) -> u32 {
        self as u32 + 1
    }

    pub(crate) fn schedule(self, game: &Game) -> Option<Schedule> {
        (self.spec().schedule)(game)
    }

    /// What the generators are seeded with.
    pub(crate) fn key(self, seed: u64) -> u64 {
        seed ^ self.spec().key_mask
    }

    /// This stream, if a run would have to ask for it.
    pub fn unless_implied(self, game: &Game, seed: u64) -> Option<Self> {
        let is_implied = Self::resolve(game, seed, Some(self)).is_implied;
        (!is_implied).then_some(self)
    }
}
