//! Fits a board's jumps into tables of 16 bytes, which one shuffle can look up.
//!
//! A landing is a distance from the last square, and its high nibble is its row. Its slot is its
//! low nibble, XORed with a number chosen for the row so that the jumps spread evenly over the
//! slots. There are as many tables as the fullest slot has jumps: two on ordinary boards, and at
//! worst one for each row, so every board fits.
//!
//! A slot's key has the row of its jump in its high nibble. So `key ^ landing` is under 16 just
//! when the token has landed on that jump, and the key's low nibble is chosen to make it the slot.
//!
//! For counting, each jump has a field of one or two bits in a byte. The jumps that share a byte
//! are a plane.

use std::cmp::Reverse;

/// Steps of a lane whose hits are added up within the fields.
pub const STEPS_SUMMED: usize = 3;
/// Adding this to `key ^ landing`, up to 255, keeps the slot of a hit and sets the top bit of
/// anything else.
pub const MATCH: u8 = 0x70;

/// A snake or ladder, or a whole chain of them, between two distances from the last square.
#[derive(Clone, Copy, Debug)]
pub struct LaneJump {
    pub from: u8,
    pub to: u8,
    /// One lane can hit it more than once in [`STEPS_SUMMED`] steps.
    pub recurs: bool,
}

impl LaneJump {
    fn row(self) -> usize {
        usize::from(self.from >> 4)
    }

    fn bits(self) -> usize {
        1 + usize::from(self.recurs)
    }
}

pub struct HashPlan {
    /// By row, what is XORed with a landing to give its slot. It also clears the top bit.
    pub scramble: [u8; 16],
    pub tables: Vec<HashTable>,
    pub planes: Vec<Plane>,
    /// Where each jump's hits are counted.
    pub fields: Vec<Field>,
}

pub struct HashTable {
    pub keys: [u8; 16],
    /// By slot, what its jump adds to a token's distance.
    pub changes: [u8; 16],
}

impl HashTable {
    /// An empty slot matches a square of row 0, and does nothing to it.
    fn empty(scramble: &[u8; 16]) -> Self {
        Self {
            keys: [key(scramble, 0); 16],
            changes: [0; 16],
        }
    }
}

fn key(scramble: &[u8; 16], row: usize) -> u8 {
    (row as u8) << 4 | (scramble[row] % 16)
}

/// The scramble and the tables for any byte by distance, with the bytes in place of the changes.
pub fn hash_bytes(bytes: &[u8; 256]) -> ([u8; 16], Vec<HashTable>) {
    let distances = || (0..=255u8).filter(|&distance| bytes[usize::from(distance)] != 0);
    let scramble = spread(distances());
    let mut tables = Vec::new();
    let mut load = [0; 16];
    for distance in distances() {
        let row = usize::from(distance >> 4);
        let slot = usize::from((distance ^ scramble[row]) % 16);
        if load[slot] == tables.len() {
            tables.push(HashTable::empty(&scramble));
        }
        let table = &mut tables[load[slot]];
        table.keys[slot] = key(&scramble, row);
        table.changes[slot] = bytes[usize::from(distance)];
        load[slot] += 1;
    }
    (scramble, tables)
}

pub struct Plane {
    pub table: usize,
    /// By slot, the lowest bit of its jump's field; or 0 if that is in another plane.
    pub marks: [u8; 16],
}

#[derive(Clone, Default)]
pub struct Field {
    pub plane: usize,
    bits: std::ops::Range<usize>,
}

impl Field {
    /// Its jump's hits, from how often each bit of its plane was set.
    pub fn count(&self, bits_set: &[u64; 8]) -> u64 {
        (0..)
            .zip(&bits_set[self.bits.clone()])
            .map(|(place, count)| count << place)
            .sum()
    }
}

impl HashPlan {
    pub fn new(jumps: &[LaneJump]) -> Self {
        let scramble = spread(jumps.iter().map(|jump| jump.from));
        // The jumps still to be placed in each slot, with the widest last.
        let mut waiting: [Vec<usize>; 16] = Default::default();
        for (index, jump) in jumps.iter().enumerate() {
            waiting[usize::from((jump.from ^ scramble[jump.row()]) % 16)].push(index);
        }
        for slot in waiting.iter_mut() {
            slot.sort_by_key(|&index| jumps[index].bits());
        }

        let fields = vec![Field::default(); jumps.len()];
        let mut plan = Self {
            scramble,
            tables: Vec::new(),
            planes: Vec::new(),
            fields,
        };
        let tables = waiting.iter().map(Vec::len).fold(2, usize::max);
        for tables_left in (1..=tables).rev() {
            plan.add_table(jumps, choose(jumps, &mut waiting, tables_left));
        }
        plan
    }

    /// `chosen` has a slot and a jump's index for each jump in the table.
    fn add_table(&mut self, jumps: &[LaneJump], mut chosen: Vec<(usize, usize)>) {
        let mut table = HashTable::empty(&self.scramble);
        // Wide fields go first, so that none straddles two bytes.
        chosen.sort_by_key(|&(_, index)| Reverse(jumps[index].bits()));
        let mut bit = 0;
        for (slot, index) in chosen {
            let jump = jumps[index];
            table.keys[slot] = key(&self.scramble, jump.row());
            table.changes[slot] = jump.to.wrapping_sub(jump.from);
            if bit == 0 {
                self.planes.push(Plane {
                    table: self.tables.len(),
                    marks: [0; 16],
                });
            }
            let plane = self.planes.len() - 1;
            self.planes[plane].marks[slot] = 1 << bit;
            self.fields[index] = Field {
                plane,
                bits: bit..bit + jump.bits(),
            };
            bit = (bit + jump.bits()) % 8;
        }
        self.tables.push(table);
    }
}

/// For each row, fullest first, the scramble that puts its jumps into the emptiest slots.
fn spread(starts: impl Iterator<Item = u8>) -> [u8; 16] {
    let mut rows: [Vec<u8>; 16] = Default::default();
    for start in starts {
        rows[usize::from(start >> 4)].push(start % 16);
    }
    let mut order: [usize; 16] = std::array::from_fn(|row| row);
    order.sort_by_key(|&row| Reverse(rows[row].len()));

    let mut scramble = [0; 16];
    let mut load = [0u32; 16];
    for row in order {
        let slots = |by: u8| rows[row].iter().map(move |column| usize::from(column ^ by));
        // One jump in a fuller slot counts for more than any number in emptier ones.
        let crowding = |&by: &u8| {
            slots(by)
                .map(|slot| 1u128 << (5 * load[slot]))
                .sum::<u128>()
        };
        let best = (0..16).min_by_key(crowding).unwrap_or_default();
        for slot in slots(best) {
            load[slot] += 1;
        }
        scramble[row] = best | if row >= 8 { 128 } else { 0 };
    }
    scramble
}

/// Takes a jump from each slot for the next table, as a slot and the jump's index.
///
/// Hit counters are packed eight bits to a byte, and each byte costs a pass over all the hits. So
/// jumps are deferred to a later table, where it has room, until this one's fill whole bytes.
fn choose(
    jumps: &[LaneJump],
    waiting: &mut [Vec<usize>; 16],
    tables_left: usize,
) -> Vec<(usize, usize)> {
    let mut chosen: Vec<(usize, usize)> = (0..16)
        .filter_map(|slot| Some((slot, *waiting[slot].last()?)))
        .collect();
    let can_defer = |slot: usize| waiting[slot].len() < tables_left;
    let mut spare_bits = 0;
    let mut deferrable_bits = 0;
    for &(slot, index) in &chosen {
        spare_bits = (spare_bits + jumps[index].bits()) % 8;
        if can_defer(slot) {
            deferrable_bits += jumps[index].bits();
        }
    }
    if deferrable_bits >= spare_bits {
        chosen.sort_by_key(|&(_, index)| jumps[index].bits());
        for (slot, index) in std::mem::take(&mut chosen) {
            if spare_bits > 0 && can_defer(slot) {
                spare_bits = spare_bits.saturating_sub(jumps[index].bits());
            } else {
                chosen.push((slot, index));
            }
        }
    }
    for &(slot, _) in &chosen {
        waiting[slot].pop();
    }
    chosen
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::seq::SliceRandom;
    use rand::{RngExt, SeedableRng};

    /// Plans for random boards of this size with `count` jumps.
    fn plans(size: u8, count: usize) -> impl Iterator<Item = (Vec<LaneJump>, HashPlan)> {
        let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(count as u64);
        (0..200).map(move |_| {
            let mut starts: Vec<u8> = (1..size).collect();
            starts.shuffle(&mut random);
            let jump = |&from| LaneJump {
                from,
                to: random.random_range(0..=size),
                recurs: random.random_bool(0.3),
            };
            let jumps: Vec<LaneJump> = starts[..count].iter().map(jump).collect();
            let plan = HashPlan::new(&jumps);
            (jumps, plan)
        })
    }

    fn shuffle(row: &[u8; 16], index: u8) -> u8 {
        if index < 128 {
            row[usize::from(index % 16)]
        } else {
            0
        }
    }

    #[test]
    fn every_square_takes_and_counts_its_own_jump_and_no_other() {
        let boards = [
            (100, 0),
            (100, 19),
            (100, 60),
            (30, 29),
            (255, 40),
            (255, 254),
        ];
        for (jumps, plan) in boards
            .into_iter()
            .flat_map(|(size, count)| plans(size, count))
        {
            for landing in 0..=255 {
                let slot = landing ^ shuffle(&plan.scramble, landing >> 4);
                let hit = |table: &HashTable| {
                    (shuffle(&table.keys, slot) ^ landing).saturating_add(MATCH)
                };
                let to = plan.tables.iter().fold(landing, |to, table| {
                    to.wrapping_add(shuffle(&table.changes, hit(table)))
                });
                let own = jumps.iter().position(|jump| jump.from == landing);
                assert_eq!(to, own.map_or(landing, |own| jumps[own].to));

                let times = if own.is_some_and(|own| jumps[own].recurs) {
                    STEPS_SUMMED as u8
                } else {
                    1
                };
                let sum =
                    |plane: &Plane| times * shuffle(&plane.marks, hit(&plan.tables[plane.table]));
                for (index, field) in plan.fields.iter().enumerate() {
                    let bits_set = std::array::from_fn(|bit| {
                        u64::from(sum(&plan.planes[field.plane]) >> bit & 1)
                    });
                    assert_eq!(
                        field.count(&bits_set),
                        if own == Some(index) { times.into() } else { 0 }
                    );
                }
            }
        }
    }

    #[test]
    fn ordinary_boards_fit_two_tables_and_waste_no_more_than_a_plane() {
        for (jumps, plan) in [12, 16, 19, 22]
            .into_iter()
            .flat_map(|count| plans(100, count))
        {
            let fewest = jumps
                .iter()
                .map(|jump| jump.bits())
                .sum::<usize>()
                .div_ceil(8);
            assert!(
                plan.tables.len() == 2 && plan.planes.len() <= fewest + 1,
                "{jumps:?}"
            );
        }
    }
}
