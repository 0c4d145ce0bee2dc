//! Takes jumps by one look-up in the whole jump table. That suits a processor with an instruction
//! for such a look-up, and also the scalar kernel, which has no quicker way.

use super::super::counting::{Appender, BitCounter, ByteCounter, CHUNK};
use super::super::lane_game::LaneGame;
use super::super::vector::Vector;
use super::{ApplyJumps, Jumps};

pub struct Direct<V: Vector> {
    destinations: Table256<V>,
    /// The hits, where they can be picked out quickly. Otherwise every landing, to be counted a
    /// byte at a time.
    landings: ByteCounter,
    /// For each eight jumps, a table that gives each a bit of its own, and the counts of those
    /// bits.
    planes: Vec<(Table256<V>, BitCounter<V>)>,
}

#[derive(Clone, Copy)]
pub struct Table256<V: Vector> {
    low: V::Table,
    high: V::Table,
    is_large: bool,
}

impl<V: Vector> Table256<V> {
    #[inline(always)]
    pub fn new(game: &LaneGame, bytes: &[u8; 256]) -> Self {
        let halves = bytes.as_chunks().0;
        Self {
            low: V::table(&halves[0]),
            high: V::table(&halves[1]),
            is_large: Direct::<V>::is_large(game),
        }
    }

    #[inline(always)]
    pub fn get(&self, index: V, may_be_large: bool) -> V {
        let low = index.lookup(&self.low);
        if may_be_large && self.is_large {
            V::select(index.at_most(V::splat(127)), low, index.lookup(&self.high))
        } else {
            low
        }
    }
}

pub struct Block<'r, V: Vector> {
    destinations: Table256<V>,
    landings: Appender<'r>,
}

impl<V: Vector> ApplyJumps<V> for Block<'_, V> {
    #[inline(always)]
    fn take(&mut self, landing: V, _: usize, may_be_large: bool) -> V {
        let destination = self.destinations.get(landing, may_be_large);
        if V::COMPRESSES_QUICKLY {
            self.landings
                .push_some(landing, V::bits(!destination.equals(landing)));
        } else {
            self.landings.push_all(landing);
        }
        destination
    }
}

impl<V: Vector> Jumps<V> for Direct<V> {
    type Block<'r>
        = Block<'r, V>
    where
        V: 'r;

    #[inline(always)]
    fn new(game: &LaneGame) -> Self {
        let mut destinations = std::array::from_fn(|distance| distance as u8);
        for jump in game.jumps.iter() {
            destinations[usize::from(jump.from)] = jump.to;
        }
        let mut planes = Vec::new();
        let marked = if V::COMPRESSES_QUICKLY {
            &game.jumps[..]
        } else {
            &[]
        };
        for jumps in marked.chunks(8) {
            let mut marks = [0; 256];
            for (bit, jump) in (0..).zip(jumps) {
                marks[usize::from(jump.from)] = 1 << bit;
            }
            planes.push((Table256::new(game, &marks), BitCounter::new()));
        }
        Self {
            destinations: Table256::new(game, &destinations),
            landings: ByteCounter::new(),
            planes,
        }
    }

    fn is_large(game: &LaneGame) -> bool {
        game.size > 127
    }

    #[inline(always)]
    fn begin_block(&mut self) -> Block<'_, V> {
        Block {
            destinations: self.destinations,
            landings: self.landings.appender(),
        }
    }

    #[inline(always)]
    fn end_block(&mut self) {
        let Some(hits) = self.landings.when_full() else {
            return;
        };
        if !V::COMPRESSES_QUICKLY {
            return self.landings.count_all();
        }
        for (marks, counter) in &mut self.planes {
            let marks = *marks;
            let mut own = *counter;
            for chunk in hits.chunks_exact(CHUNK * V::WIDTH) {
                let register = |register: usize| &chunk[register * V::WIDTH..];
                if marks.is_large {
                    own.add(
                        #[inline(always)]
                        |index| marks.get(V::load(register(index)), true),
                    )
                } else {
                    own.add(
                        #[inline(always)]
                        |index| marks.get(V::load(register(index)), false),
                    )
                }
            }
            *counter = own;
        }
        self.landings.drop_oldest();
    }

    #[inline(always)]
    fn finish(&mut self, game: &LaneGame) -> Vec<u64> {
        self.landings.count_all();
        let mut hits: Vec<u64> = game
            .jumps
            .iter()
            .map(|jump| self.landings.counts[usize::from(jump.from)])
            .collect();
        for (hits, (_, counter)) in hits.chunks_mut(8).zip(&mut self.planes) {
            for (hits, more) in hits.iter_mut().zip(counter.finish()) {
                *hits += more;
            }
        }
        hits
    }
}
