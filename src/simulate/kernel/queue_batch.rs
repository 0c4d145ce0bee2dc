//! Plays a batch in [`Queues`] from start to end, counting the games as they end.

use super::counting::ByteCounter;
use super::features;
use super::jumps::Jumps;
use super::lane_game::LaneGame;
use super::places::Places;
use super::queue_block::{Ended, LaneBits};
use super::queues::Queues;
use super::rolls::{Draws, Roller};
use super::sizes::{LANES, STEPS_PER_BLOCK};
use super::variants::Variant;
use super::vector::{Vector, phase, set_bits};
use crate::error::Result;
use crate::simulate::batch::Batch;
use crate::simulate::histogram::Histogram;
use crate::simulate::tally::Tally;

/// Steps between looks at the bytes that count turns. Those under `CARRY_FROM` cannot reach 255
/// before the next.
const STRETCH: usize = 64;
const CARRY_FROM: u8 = 254 - STRETCH as u8;

pub fn play<V: Vector>(game: &LaneGame, batch: Batch) -> Result<Tally> {
    let (mut roller, mut jumps) = phase!((
        Roller::<V>::new(game, batch.generators()),
        V::Jumps::new(game)
    ));
    let mut lanes = phase!(Lanes::<V>::new(game, batch));
    let mut draws = Draws::new();
    // No lane can end two games within this number of blocks, so their wins can be gathered
    // together.
    let fewest_blocks = game.fewest_steps.div_ceil(STEPS_PER_BLOCK);
    let blocks_per_game = 1 << fewest_blocks.min(STRETCH / STEPS_PER_BLOCK).ilog2();
    let mut steps_without_an_end = 0;
    let mut reporter = batch.reporter();
    while lanes.unfinished > 0 {
        let unfinished = lanes.unfinished;
        for block in 1..=STRETCH / STEPS_PER_BLOCK {
            roller.fill(&mut draws);
            // Counting is all scalar work, so a little of it here overlaps with the vector work on
            // either side.
            lanes.short_games.count_a_little();
            (lanes.variant.play_block)(&mut lanes.queues, &draws, &mut jumps);
            lanes.collect();
            if block & (blocks_per_game - 1) == 0 && !game.plays_on() {
                phase!(lanes.gather_wins());
            }
            phase!(jumps.end_block());
        }
        // An endless game is noticed by its count of turns. An endless turn is noticed once its
        // game is the only one left.
        steps_without_an_end = if lanes.unfinished == unfinished {
            steps_without_an_end + STRETCH as u64
        } else {
            0
        };
        let longest = phase!(lanes.carry()).max(steps_without_an_end);
        reporter.report(
            lanes.unfinished,
            STRETCH as u64 * unfinished.min(LANES as u64),
            longest,
        )?;
    }
    let landings = phase!(jumps.finish(game));
    Ok(Tally {
        hits: game.hits(batch.game, &landings),
        ..lanes.into_tally()
    })
}

struct Lanes<'g, V: Vector> {
    game: &'g LaneGame,
    variant: &'static Variant<V>,
    queues: Queues<V>,
    unstarted: u64,
    unfinished: u64,
    /// The turns carried out of each lane's byte.
    carried: [u64; LANES],
    /// Where the first finish ends the game: the turns before the winning one, for the games that
    /// carried none and for those that did. The winner's seat and turns follow from that.
    short_games: ByteCounter,
    long_games: Histogram,
    places: Places,
    list: LaneList,
    tally: Tally,
}

impl<'g, V: Vector> Lanes<'g, V> {
    #[inline(always)]
    fn new(game: &'g LaneGame, batch: Batch) -> Self {
        let variant = Variant::choose(features::needed_by::<V>(game), game.seats());
        let mut lanes = Self {
            game,
            variant,
            queues: Queues::new(game, variant.features, limit(game, 0)),
            unstarted: batch.games,
            unfinished: batch.games,
            carried: [0; _],
            short_games: ByteCounter::new(),
            long_games: Histogram::default(),
            places: Places::new(game.seats()),
            list: LaneList([0; _]),
            tally: Tally::new(batch.game),
        };
        match batch.games.checked_sub(LANES as u64) {
            Some(left @ 1..) => lanes.unstarted = left,
            _ => lanes.park(),
        }
        lanes
    }

    /// Counts the games that ended in the last block, but for the short ones that were won.
    #[inline(always)]
    fn collect(&mut self) {
        let games = self.queues.ended.games;
        if self.game.plays_on() {
            phase!(self.note_finishes());
        } else {
            if self.game.has_traps() || self.game.cap.is_some() {
                phase!(self.count_unwon_games());
            }
            if self.queues.ended.has_long_games {
                phase!(self.count_long_games());
            }
        }
        self.unfinished -= games;
        match self.unstarted.checked_sub(games) {
            Some(left @ 1..) => self.unstarted = left,
            _ => phase!(self.park()),
        }
    }

    /// Sets aside the turns of the short games won lately. There are tens of them, so it has no
    /// branch for each.
    #[inline(always)]
    fn gather_wins(&mut self) {
        let Ended { words, turns, .. } = &mut self.queues.ended;
        let mut short_games = self.short_games.appender();
        for (word, turns) in words.iter_mut().zip(turns.0.as_chunks::<64>().0) {
            let won = std::mem::take(&mut word.short_wins);
            for at in (0..64).step_by(V::WIDTH) {
                short_games.push_some(V::load(&turns[at..]), of_register::<V>(won, at));
            }
        }
    }

    #[inline(always)]
    fn count_unwon_games(&mut self) {
        for word in &self.queues.ended.words {
            self.tally.stuck += u64::from((word.over & !word.finished & word.stuck).count_ones());
            self.tally.capped += u64::from((word.over & !word.finished & !word.stuck).count_ones());
        }
    }

    #[inline(always)]
    fn count_long_games(&mut self) {
        let Ended { words, turns, .. } = &mut self.queues.ended;
        for lane in self
            .list
            .of::<V, _>(words, |word| word.over & word.has_carried)
        {
            let turns = std::mem::take(&mut self.carried[lane]) + u64::from(turns.0[lane]);
            self.long_games
                .add(turns, words[lane / 64].finished >> (lane % 64) & 1);
        }
        for word in words.iter_mut() {
            word.has_carried &= !word.over;
        }
    }

    /// Notes each token that finished, in games that go on after the first finish.
    #[inline(always)]
    fn note_finishes(&mut self) {
        let Ended { words, turns, .. } = &self.queues.ended;
        for lane in self.list.of::<V, _>(words, |word| word.finished) {
            self.places
                .finish(lane, self.carried[lane] + u64::from(turns.0[lane]));
        }
        for lane in self.list.of::<V, _>(words, |word| word.over) {
            // A lane halts on the turn that ends its game, but goes past the last one before the
            // cap.
            let turns = std::mem::take(&mut self.carried[lane]) + u64::from(turns.0[lane]);
            match self.places.end(
                lane,
                turns - u64::from(Some(turns) == self.game.cap),
                &mut self.tally,
            ) {
                0 if words[lane / 64].stuck >> (lane % 64) & 1 == 1 => self.tally.stuck += 1,
                0 => self.tally.capped += 1,
                finishers => self.tally.rolls += u128::from(finishers),
            }
        }
    }

    /// The block has begun a game in each lane where one was over. This parks those beyond the
    /// batch's last game.
    #[inline(always)]
    fn park(&mut self) {
        // A parked lane seems to win in every block, which would wipe out the turns of its last
        // game.
        if !self.game.plays_on() {
            self.gather_wins();
        }
        let queue_length = self.queues.queue_length();
        let Queues {
            tokens,
            turns,
            ended: Ended { words, .. },
            ..
        } = &mut self.queues;
        for lane in self
            .list
            .of::<V, _>(words, |word| word.over)
            .skip(std::mem::take(&mut self.unstarted) as usize)
        {
            words[lane / 64].in_play ^= 1 << (lane % 64);
        }
        // A parked lane's tokens have all finished, so they neither roll nor hit.
        for (at, (queue, turns)) in (0..)
            .step_by(V::WIDTH)
            .zip(tokens.chunks_mut(queue_length).zip(turns))
        {
            let in_play = V::mask(words[at / 64].in_play >> (at % 64));
            for bytes in queue.iter_mut().chain([turns]) {
                *bytes = V::select(in_play, *bytes, V::zero());
            }
        }
    }

    /// Empties the counters of turns that could wrap. Returns the most turns among them.
    #[inline(always)]
    fn carry(&mut self) -> u64 {
        let Queues {
            turns,
            registers,
            ended,
            ..
        } = &mut self.queues;
        let mut longest = 0;
        for (at, (turns, register)) in (0..).step_by(V::WIDTH).zip(turns.iter_mut().zip(registers))
        {
            let is_high = V::splat(CARRY_FROM).at_most(*turns);
            if V::bits(is_high) == 0 {
                continue;
            }
            let [mut bytes, mut limits] = [[0; 64]; 2];
            turns.store(&mut bytes);
            register.limit.store(&mut limits);
            for bit in set_bits(V::bits(is_high)) {
                let carried = &mut self.carried[at + bit];
                *carried += u64::from(bytes[bit]);
                limits[bit] = limit(self.game, *carried);
                longest = longest.max(*carried);
            }
            *turns = V::select(is_high, V::zero(), *turns);
            register.limit = V::load(&limits);
            ended.words[at / 64].has_carried |= V::bits(is_high) << (at % 64);
        }
        longest
    }

    fn into_tally(mut self) -> Tally {
        self.short_games.count_all();
        self.places.add_to(&mut self.tally);
        self.tally.rolls += u128::from(self.queues.ended.rolls);
        let seats = self.game.seats() as u64;
        let short_games = (0..)
            .zip(self.short_games.counts)
            .filter(|&(_, games)| games > 0);
        for (turns, games) in short_games.chain(self.long_games.iter()) {
            let seat = (turns % seats) as usize;
            let length = turns + 1;
            self.tally
                .add_wins(seat, length.div_ceil(seats), length, games);
            // With `finish = "last"` this is a game of one or two, and the other takes the last
            // place.
            self.tally.add_places(
                [seat, 1 - seat.min(1)].into_iter().take(seats as usize),
                games,
            );
            self.tally.rolls += u128::from(games)
                * if self.queues.counts_rolls() {
                    1
                } else {
                    u128::from(length)
                };
        }
        self.tally
    }
}

/// The value of a lane's byte of turns at which its game is capped, or 255 if that is out of reach.
fn limit(game: &LaneGame, carried: u64) -> u8 {
    game.cap.map_or(255, |cap| (cap - carried).min(255) as u8)
}

/// The low bytes of some lanes' numbers, with room for a register written past their end.
struct LaneList([u8; LANES + 64]);

impl LaneList {
    /// The lanes whose bits are set. One loop over them all ends less often, and so is mispredicted less often, than a loop for each word.
    #[inline(always)]
    fn of<'l, V: Vector, F: Fn(&LaneBits) -> u64>(
        &'l mut self,
        words: &[LaneBits],
        bits: F,
    ) -> impl Iterator<Item = usize> + use<'l, V, F> {
        let numbers: [u8; 64] = std::array::from_fn(|lane| lane as u8);
        let mut len = 0;
        let mut below_256 = 0;
        for at in (0..LANES).step_by(V::WIDTH) {
            let bits = of_register::<V>(bits(&words[at / 64]), at % 64);
            (V::load(&numbers) + V::splat(at as u8)).compress(bits, &mut self.0[len..]);
            len += bits.count_ones() as usize;
            below_256 = if at < 256 { len } else { below_256 };
        }
        self.0[..len]
            .iter()
            .enumerate()
            .map(move |(index, &low)| usize::from(low) + 256 * usize::from(index >= below_256))
    }
}

/// The bits of the register that begins at this bit of a word.
#[inline(always)]
fn of_register<V: Vector>(word: u64, at: usize) -> u64 {
    word >> at & (u64::MAX >> (64 - V::WIDTH))
}
