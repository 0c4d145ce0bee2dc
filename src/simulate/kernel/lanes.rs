//! A batch from start to end: rounds of rolls, with the ended games collected and replaced between them.

use super::counting::{Pile, Plane};
use super::moves::{Mover, Positions};
use super::rolls::Roller;
use super::tables::{PARKED, TRAPPED, Tables, WON};
use super::vector::Vector;
use super::{Aligned, Batch, LANES, ROUND, set_bits};
use crate::error::Result;
use crate::game::MAX_ROLLS;
use crate::simulate::histogram::Histogram;

/// Steps between looks at the turn counters. Those under `CARRY_FROM` cannot reach 255 before the next.
const STRETCH: usize = 64;
const CARRY_FROM: u8 = 254 - STRETCH as u8;

/// What the lanes count. The winner's seat and turns follow from a game's length.
#[derive(Default)]
pub struct LaneCounts {
    pub lengths: Histogram,
    pub stuck: u64,
    pub capped: u64,
    pub rolls: u128,
    /// Each reach by which a jump is taken, and the landings by it.
    pub landings: Vec<(u8, u64)>,
}

struct Lanes<'t> {
    tables: &'t Tables,
    positions: Positions,
    /// The turns carried out of each lane's byte, and a bit for each lane that has any.
    carried: [u64; LANES],
    has_carried: [u64; LANES / 8],
    unstarted: u64,
    unfinished: u64,
    short_lengths: Pile,
    counts: LaneCounts,
}

#[inline(always)]
pub fn play<V: Vector>(tables: &Tables, batch: Batch) -> Result<LaneCounts> {
    let (mut roller, mover) = (Roller::<V>::new(&tables.dice, batch.generators()), Mover::<V>::new(tables));
    let planes = Plane::<V>::cover(&tables.jump_reaches);
    let (mut lanes, mut rolls, mut reaches) = (Lanes::new(tables, batch.games), Aligned([0; _]), Pile::new());
    let (plain, mut steps_without_an_end) = (tables.is_plain(), 0);
    while lanes.unfinished > 0 {
        let unfinished = lanes.unfinished;
        for _ in 0..STRETCH / ROUND {
            roller.fill(&mut rolls);
            if plain {
                mover.plain_round(&mut lanes.positions, &rolls, &mut reaches);
                lanes.collect::<V, true>();
            } else {
                lanes.counts.rolls += u128::from(mover.general_round(&mut lanes.positions, &rolls, &mut reaches));
                lanes.collect::<V, false>();
            }
            if reaches.is_full() {
                reaches.count_some(&planes);
            }
        }
        lanes.short_lengths.count_all();
        // A game without end shows in its turns; a turn without end, when its game is the only one left.
        steps_without_an_end = if lanes.unfinished == unfinished { steps_without_an_end + STRETCH as u64 } else { 0 };
        let longest = lanes.carry::<V>().max(steps_without_an_end);
        batch.go_on(longest >= MAX_ROLLS)?;
    }
    reaches.count_all();
    let mut counts = lanes.counts;
    (0..).zip(lanes.short_lengths.counts).for_each(|(length, games)| counts.lengths.add(length, games));
    counts.landings = tables.jump_reaches.iter().map(|&reach| (reach, reaches.counts[usize::from(reach)])).collect();
    if plain {
        counts.rolls = counts.lengths.sum();
    }
    Ok(counts)
}

impl<'t> Lanes<'t> {
    fn new(tables: &'t Tables, games: u64) -> Self {
        let mut queue = vec![Aligned([tables.start; LANES]); tables.seats];
        let started = games.min(LANES as u64);
        queue[0].0[started as usize..].fill(PARKED);
        Self {
            tables,
            positions: Positions { queue, turns: Aligned([0; LANES]), limit: Aligned([limit(tables, 0); LANES]) },
            carried: [0; LANES],
            has_carried: [0; _],
            unstarted: games - started,
            unfinished: games,
            short_lengths: Pile::new(),
            counts: LaneCounts::default(),
        }
    }

    /// Counts the games that have ended and starts new ones in their lanes, in order, while any are left to start.
    #[inline(always)]
    fn collect<V: Vector, const PLAIN: bool>(&mut self) {
        let Positions { queue, turns: all_turns, limit: limits } = &mut self.positions;
        let Some((head, waiting)) = queue.split_first_mut() else { return };
        let (start, first_limit) = (V::splat(self.tables.start), V::splat(limit(self.tables, 0)));
        let mut short_lengths = self.short_lengths.adding();
        let (mut unstarted, mut ended_games) = (self.unstarted, 0);
        for (register, at) in (0..LANES).step_by(V::WIDTH).enumerate() {
            let (token, turns) = (V::load(&head.0[at..]), V::load(&all_turns.0[at..]));
            let won = token.equals(V::splat(WON));
            let mut ended = won;
            if !PLAIN && self.tables.has_traps {
                let mut stuck = token.equals(V::splat(TRAPPED));
                for row in &*waiting {
                    stuck = V::both(stuck, V::load(&row.0[at..]).equals(V::splat(TRAPPED)));
                }
                self.counts.stuck += u64::from(V::bits(stuck).count_ones());
                ended = V::either(ended, stuck);
            }
            if !PLAIN && self.tables.cap.is_some() {
                let limit = V::load(&limits.0[at..]);
                let capped = V::unless(turns.equals(limit), ended);
                self.counts.capped += u64::from(V::bits(capped).count_ones());
                ended = V::either(ended, capped);
                V::select(ended, first_limit, limit).store(&mut limits.0[at..]);
            }

            let (won_bits, ended_bits) = (V::bits(won), V::bits(ended));
            let long = ended_bits & self.has_carried[register];
            short_lengths.push(turns, won_bits & !long);
            if long != 0 {
                self.has_carried[register] &= !long;
                for lane in set_bits(long) {
                    let length = std::mem::take(&mut self.carried[at + lane]) + u64::from(all_turns.0[at + lane]);
                    self.counts.lengths.add(length, won_bits >> lane & 1);
                }
            }

            V::select(ended, start, token).store(&mut head.0[at..]);
            V::select(ended, V::splat(0), turns).store(&mut all_turns.0[at..]);
            for row in if PLAIN { &mut [] } else { &mut *waiting } {
                V::select(ended, start, V::load(&row.0[at..])).store(&mut row.0[at..]);
            }
            let freed = u64::from(ended_bits.count_ones());
            if freed > unstarted {
                set_bits(ended_bits).skip(unstarted as usize).for_each(|lane| head.0[at + lane] = PARKED);
                unstarted = freed;
            }
            unstarted -= freed;
            ended_games += freed;
        }
        self.unstarted = unstarted;
        self.unfinished -= ended_games;
    }

    /// Empties the turn counters that could wrap. Returns the turns of the longest game among them.
    #[inline(always)]
    fn carry<V: Vector>(&mut self) -> u64 {
        let Positions { turns: all_turns, limit: limits, .. } = &mut self.positions;
        let mut longest = 0;
        for (register, at) in (0..LANES).step_by(V::WIDTH).enumerate() {
            let turns = V::load(&all_turns.0[at..]);
            let under = V::either(turns.below_128(), turns.xor(V::splat(128)).at_most(V::splat(CARRY_FROM - 129)));
            for lane in set_bits(!V::bits(under) & (u64::MAX >> (64 - V::WIDTH))) {
                let carried = &mut self.carried[at + lane];
                *carried += u64::from(std::mem::take(&mut all_turns.0[at + lane]));
                limits.0[at + lane] = limit(self.tables, *carried);
                self.has_carried[register] |= 1 << lane;
                longest = longest.max(*carried);
            }
        }
        longest
    }
}

fn limit(tables: &Tables, carried: u64) -> u8 {
    tables.cap.map_or(255, |cap| (cap - carried).min(255) as u8)
}
