//! A batch from start to end: rounds of rolls, with the ended games collected and replaced between them.

use super::counting::{Pile, Plane};
use super::moves::{Mover, Positions, Row};
use super::rolls::Roller;
use super::tables::{PARKED, TRAPPED, Tables, WON};
use super::vector::{Vector, phase};
use super::{Aligned, Batch, LANES, ROUND, set_bits};
use crate::error::Result;
use crate::game::MAX_ROLLS;
use crate::simulate::histogram::Histogram;

/// Steps between looks at the turn counters. Those under `CARRY_FROM` cannot reach 255 before the next.
const STRETCH: usize = 64;
const CARRY_FROM: u8 = 254 - STRETCH as u8;
const _: () = assert!(STRETCH * LANES <= u16::MAX as usize, "a stretch's rolls are summed in 16 bits");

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
    long_games: usize,
    last: Ended,
    unstarted: u64,
    unfinished: u64,
    /// The byte of turns of every game won, and how often each value was only the end of a long game.
    short_lengths: Pile,
    miscounted: [u64; 256],
    counts: LaneCounts,
}

/// The lanes as they were at the end of the last round, with a word of bits for each register.
struct Ended {
    ended: [u64; LANES / 8],
    won: [u64; LANES / 8],
    turns: Row,
}

pub fn play<V: Vector>(tables: &Tables, batch: Batch) -> Result<LaneCounts> {
    let (mut roller, mover) = phase!((Roller::<V>::new(&tables.dice, batch.generators()), Mover::<V>::new(tables)));
    let mut planes = phase!(Plane::<V>::cover(&tables.jump_reaches));
    let (mut lanes, mut rolls, mut reaches) = (Lanes::new(tables, batch.games), Aligned([0; _]), Pile::new());
    let (plain, mut steps_without_an_end) = (tables.is_plain(), 0);
    while lanes.unfinished > 0 {
        let unfinished = lanes.unfinished;
        for _ in 0..STRETCH / ROUND {
            phase!(roller.fill(&mut rolls));
            // Counting is all scalar work, so a little of it here overlaps with the vector work on either side.
            lanes.short_lengths.count_a_little();
            let ended = if plain {
                phase!(mover.plain_round(&mut lanes.positions, &rolls, &mut reaches));
                phase!(lanes.restart::<V, true>())
            } else {
                mover.general_round(&mut lanes.positions, &rolls, &mut reaches);
                phase!(lanes.restart::<V, false>())
            };
            lanes.settle::<V>(ended);
            if reaches.is_full() {
                phase!(reaches.count_some(&mut planes));
            }
        }
        // A game without end shows in its turns; a turn without end, when its game is the only one left.
        steps_without_an_end = if lanes.unfinished == unfinished { steps_without_an_end + STRETCH as u64 } else { 0 };
        let longest = phase!(lanes.carry::<V>()).max(steps_without_an_end);
        batch.check_abort(longest >= MAX_ROLLS)?;
    }
    phase!(reaches.finish(&mut planes));
    lanes.short_lengths.count_all();
    let mut counts = lanes.counts;
    for (length, (games, miscounted)) in (0..).zip(lanes.short_lengths.counts.into_iter().zip(lanes.miscounted)) {
        counts.lengths.add(length, games - miscounted);
    }
    counts.landings = tables.jump_reaches.iter().map(|&reach| (reach, reaches.counts[usize::from(reach)])).collect();
    if plain {
        counts.rolls = counts.lengths.sum();
    }
    Ok(counts)
}

impl<'t> Lanes<'t> {
    fn new(tables: &'t Tables, games: u64) -> Self {
        let (zeros, starts) = (Aligned([0; LANES]), Aligned([tables.start; LANES]));
        let mut queue = vec![starts; tables.seats];
        let started = games.min(LANES as u64);
        queue[0].0[started as usize..].fill(PARKED);
        Self {
            tables,
            positions: Positions {
                queue,
                turns: zeros,
                rolls: zeros,
                limit: Aligned([limit(tables, 0); LANES]),
                run: zeros,
                origin: starts,
            },
            carried: [0; LANES],
            has_carried: [0; _],
            long_games: 0,
            last: Ended { ended: [0; _], won: [0; _], turns: Aligned([0; _]) },
            miscounted: [0; _],
            unstarted: games - started,
            unfinished: games,
            short_lengths: Pile::new(),
            counts: LaneCounts::default(),
        }
    }

    /// Counts the games that have ended as if all were short, and starts a new game in each of their lanes.
    /// Returns how many there were. It has no branch that depends on them: the exceptions are left to `settle`.
    #[inline(always)]
    fn restart<V: Vector, const PLAIN: bool>(&mut self) -> u64 {
        let Positions { queue, turns: all_turns, limit: limits, run, origin, .. } = &mut self.positions;
        let Some((head, waiting)) = queue.split_first_mut() else { return 0 };
        let (start, first_limit) = (V::splat(self.tables.start), V::splat(limit(self.tables, 0)));
        let can_end_unwon = !PLAIN && self.tables.can_end_unwon();
        let (mut short_lengths, mut games) = (self.short_lengths.adding(), 0);
        for (register, at) in (0..LANES).step_by(V::WIDTH).enumerate() {
            let (token, turns) = (V::load(&head.0[at..]), V::load(&all_turns.0[at..]));
            let won = token.equals(V::splat(WON));
            let mut ended = won;
            if can_end_unwon {
                let (mut stuck, limit) = (token.equals(V::splat(TRAPPED)), V::load(&limits.0[at..]));
                for row in &*waiting {
                    stuck = V::both(stuck, V::load(&row.0[at..]).equals(V::splat(TRAPPED)));
                }
                let capped = V::unless(turns.equals(limit), V::either(won, stuck));
                self.counts.stuck += u64::from(V::bits(stuck).count_ones());
                self.counts.capped += u64::from(V::bits(capped).count_ones());
                ended = V::either(won, V::either(stuck, capped));
                V::select(ended, first_limit, limit).store(&mut limits.0[at..]);
            }
            let turns = if PLAIN { turns } else { turns.increment(won) };
            short_lengths.push_some(turns, V::bits(won));
            turns.store(&mut self.last.turns.0[at..]);
            (self.last.won[register], self.last.ended[register]) = (V::bits(won), V::bits(ended));
            games += u64::from(V::bits(ended).count_ones());

            V::select(ended, start, token).store(&mut head.0[at..]);
            V::select(ended, V::splat(0), turns).store(&mut all_turns.0[at..]);
            if !PLAIN && self.tables.counts_runs() {
                V::select(ended, V::splat(0), V::load(&run.0[at..])).store(&mut run.0[at..]);
                V::select(ended, start, V::load(&origin.0[at..])).store(&mut origin.0[at..]);
            }
            // The round has already sent back those who lost to a winner.
            for row in if can_end_unwon { &mut *waiting } else { &mut [] } {
                V::select(ended, start, V::load(&row.0[at..])).store(&mut row.0[at..]);
            }
        }
        games
    }

    /// Corrects the count of any game that was long, and parks the lanes beyond the last game to be started.
    #[inline(always)]
    fn settle<V: Vector>(&mut self, games: u64) {
        let ended = &self.last.ended[..LANES / V::WIDTH];
        for (register, ended) in if self.long_games > 0 { ended } else { &[] }.iter().enumerate() {
            for bit in set_bits(ended & self.has_carried[register]) {
                let (lane, won) = (register * V::WIDTH + bit, self.last.won[register] >> bit & 1);
                let turns = self.last.turns.0[lane];
                self.counts.lengths.add(std::mem::take(&mut self.carried[lane]) + u64::from(turns), won);
                self.miscounted[usize::from(turns)] += won;
                self.has_carried[register] ^= 1 << bit;
                self.long_games -= 1;
            }
        }
        if games > self.unstarted {
            let lanes =
                (0..).step_by(V::WIDTH).zip(ended).flat_map(|(at, &bits)| set_bits(bits).map(move |bit| at + bit));
            lanes.skip(self.unstarted as usize).for_each(|lane| self.positions.queue[0].0[lane] = PARKED);
        }
        self.unstarted = self.unstarted.saturating_sub(games);
        self.unfinished -= games;
    }

    /// Empties the counters of rolls, and those of turns that could wrap. Returns the most turns among the latter.
    #[inline(always)]
    fn carry<V: Vector>(&mut self) -> u64 {
        let Positions { turns: all_turns, limit: limits, rolls, .. } = &mut self.positions;
        self.counts.rolls += u128::from(rolls.0.iter_mut().map(|rolls| u16::from(std::mem::take(rolls))).sum::<u16>());
        let mut longest = 0;
        for (register, at) in (0..LANES).step_by(V::WIDTH).enumerate() {
            let turns = V::load(&all_turns.0[at..]);
            let under = V::either(turns.below_128(), turns.xor(V::splat(128)).at_most(V::splat(CARRY_FROM - 129)));
            for lane in set_bits(!V::bits(under) & (u64::MAX >> (64 - V::WIDTH))) {
                let carried = &mut self.carried[at + lane];
                self.long_games += usize::from(*carried == 0);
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
