//! Takes jumps by a few shuffles, for processors whose look-ups reach only 16 bytes. `plan.rs` has
//! the idea.

use super::super::counting::{BitCounter, CHUNK};
use super::super::lane_game::LaneGame;
use super::super::sizes::{Aligned, BLOCK_BYTES, LANES, STEPS_PER_BLOCK};
use super::super::vector::Vector;
use super::plan::{HashTable, MATCH, STEPS_SUMMED};
use super::{ApplyJumps, Jumps};

/// A slot with the top bit set, which any shuffle turns into 0.
const NO_HIT: u8 = 128;

pub struct Hashed<V> {
    scramble: V,
    /// There are at least two.
    tables: Vec<Table<V>>,
    /// The slots that each table has hit since they were last counted, by block.
    hits: Vec<Hits>,
    block: usize,
    planes: Vec<Plane<V>>,
}

/// As many blocks as there are steps in a sum, so that the steps divide evenly into sums.
type Hits = [Aligned<BLOCK_BYTES>; STEPS_SUMMED];

#[derive(Clone, Copy)]
struct Table<V> {
    keys: V,
    changes: V,
}

/// The jumps of one table whose counts share a byte.
struct Plane<V> {
    table: usize,
    /// By slot, the lowest bit of its jump's field.
    marks: V,
    counter: BitCounter<V>,
}

impl<V: Vector> Table<V> {
    /// What this table's jumps add to each token's distance. It notes the slots that were hit.
    #[inline(always)]
    fn change(self, landing: V, slots: V, hits: &mut [u8]) -> V {
        let hit = (slots.shuffle(self.keys) ^ landing).saturating_add(V::splat(MATCH));
        hit.store(hits);
        hit.shuffle(self.changes)
    }
}

pub struct Block<'r, V> {
    scramble: V,
    first: (Table<V>, &'r mut [u8; BLOCK_BYTES]),
    second: (Table<V>, &'r mut [u8; BLOCK_BYTES]),
    more_tables: &'r [Table<V>],
    more_hits: &'r mut [Hits],
    block: usize,
}

impl<V: Vector> ApplyJumps<V> for Block<'_, V> {
    #[inline(always)]
    fn take(&mut self, landing: V, slot: usize, may_be_large: bool) -> V {
        let slots = landing ^ landing.high_nibbles().shuffle(self.scramble);
        let mut token = landing
            + self
                .first
                .0
                .change(landing, slots, &mut self.first.1[slot..]);
        token = token
            + self
                .second
                .0
                .change(landing, slots, &mut self.second.1[slot..]);
        if may_be_large {
            for (table, hits) in self.more_tables.iter().zip(&mut *self.more_hits) {
                token = token + table.change(landing, slots, &mut hits[self.block].0[slot..]);
            }
        }
        token
    }
}

impl<V: Vector> Jumps<V> for Hashed<V> {
    type Block<'r>
        = Block<'r, V>
    where
        V: 'r;

    #[inline(always)]
    fn new(game: &LaneGame) -> Self {
        let mut tables = Vec::new();
        let mut planes = Vec::new();
        for HashTable { keys, changes } in &game.hash.tables {
            tables.push(Table {
                keys: V::row(keys),
                changes: V::row(changes),
            });
        }
        for plane in &game.hash.planes {
            planes.push(Plane {
                table: plane.table,
                marks: V::row(&plane.marks),
                counter: BitCounter::new(),
            });
        }
        let hits = vec![[Aligned([NO_HIT; _]); _]; tables.len()];
        Self {
            scramble: V::row(&game.hash.scramble),
            tables,
            hits,
            block: 0,
            planes,
        }
    }

    fn is_large(game: &LaneGame) -> bool {
        game.hash.tables.len() > 2
    }

    #[inline(always)]
    fn begin_block(&mut self) -> Block<'_, V> {
        let block = self.block;
        let (first_two, more_hits) = self.hits.split_at_mut(2);
        let (first, second) = first_two.split_at_mut(1);
        Block {
            scramble: self.scramble,
            first: (self.tables[0], &mut first[0][block].0),
            second: (self.tables[1], &mut second[0][block].0),
            more_tables: &self.tables[2..],
            more_hits,
            block,
        }
    }

    #[inline(always)]
    fn end_block(&mut self) {
        self.block += 1;
        if self.block == STEPS_SUMMED {
            self.count();
        }
    }

    #[inline(always)]
    fn finish(&mut self, game: &LaneGame) -> Vec<u64> {
        for hits in self.hits.iter_mut() {
            hits[self.block..].fill(Aligned([NO_HIT; _]));
        }
        self.count();
        let mut bits = Vec::new();
        for plane in &mut self.planes {
            bits.push(plane.counter.finish());
        }
        game.hash
            .fields
            .iter()
            .map(|field| field.count(&bits[field.plane]))
            .collect()
    }
}

impl<V: Vector> Hashed<V> {
    /// Sums each lane's hits over a few steps in the jumps' own fields, and only then counts the
    /// bits.
    #[inline(always)]
    fn count(&mut self) {
        for Plane {
            table,
            marks,
            counter,
        } in &mut self.planes
        {
            let hits = &self.hits[*table];
            let marks = *marks;
            for first in (0..STEPS_SUMMED * STEPS_PER_BLOCK).step_by(STEPS_SUMMED) {
                let step = |step: usize| {
                    &hits[step / STEPS_PER_BLOCK].0[step % STEPS_PER_BLOCK * LANES..][..LANES]
                };
                let steps: [&[u8]; STEPS_SUMMED] = [step(first), step(first + 1), step(first + 2)];
                for chunk in (0..LANES).step_by(CHUNK * V::WIDTH) {
                    counter.add(
                        #[inline(always)]
                        |register| {
                            let mut sum = V::zero();
                            for step in steps {
                                sum = sum
                                    + V::load(&step[chunk + register * V::WIDTH..]).shuffle(marks);
                            }
                            sum
                        },
                    );
                }
            }
        }
        self.block = 0;
    }
}
