//! Takes the measures of the games in the general engine's lanes, up to their first wins.
//!
//! It works a turn or a round at a time, in loops over the lanes that the compiler vectorises.

use super::course::{Course, MEASURES, Measure};
use super::standings::Standings;
use crate::game::{Effect, Ending, Game, JumpKind, Token, Turn};
use crate::simulate::Kernel;
use crate::simulate::general::{Ended, Played, Row, Watcher, padded};

// A move's note has a field for each count, so that one sum adds to all three. Above them is the
// number of any jump.
const ROLLS: usize = 0;
const SNAKES: usize = 1;
const LADDERS: usize = 2;
const FIELD_BITS: usize = 6;
const FULL_FIELD: u32 = (1 << FIELD_BITS) - 1;
const JUMP_SHIFT: usize = 3 * FIELD_BITS;
/// In place of a jump's number. No board has so many.
const NO_JUMP: u32 = u32::MAX << JUMP_SHIFT;

/// A game that is over.
#[derive(Clone, Copy)]
pub struct Raced {
    pub ending: Ending,
    /// The rest is 0 unless it was won. The seat is from 0.
    pub winner: u16,
    pub turns: u32,
    pub measures: [u32; MEASURES],
}

impl Raced {
    /// `None` if nobody won.
    pub fn course(&self, game: &Game) -> Option<Course> {
        if self.ending != Ending::Finished {
            return None;
        }
        Some(Course {
            values: self.measures.map(u64::from),
            has_rivals: game.seats() > 1,
        })
    }
}

/// The games of a batch, in the order in which they began.
pub struct Results {
    pub games: Vec<Raced>,
    /// For each 32 jumps, a word for each game, with a bit for each jump that it took if it was won.
    pub met: Vec<Vec<u32>>,
}

pub struct Marshal<'g> {
    game: &'g Game,
    kernel: Kernel,
    pub results: Results,

    /// The sum of the latest notes, and how many turns it is over.
    sums: Row<u32>,
    turns_in_the_sums: u32,
    /// The rolls, snakes and ladders that are not in those sums.
    counts: [Row<u32>; 3],
    /// A bit for each jump that has been taken, 32 to a row.
    met: Vec<Row<u32>>,

    /// For each seat, the turns running that it has ended where it began them.
    stalled: Vec<Row<u32>>,
    longest_stall: Row<u32>,
    /// The longest stall when the game ended, since its tokens stand still from then on.
    stall_at_the_end: Row<u32>,
    standings: Standings,
}

impl<'g> Marshal<'g> {
    pub fn new(game: &'g Game, games: u64) -> Self {
        let words = game.jumps().len().div_ceil(32);
        let blank = Raced {
            ending: Ending::Stuck,
            winner: 0,
            turns: 0,
            measures: [0; MEASURES],
        };
        Self {
            game,
            kernel: Kernel::best(),
            results: Results {
                games: vec![blank; games as usize],
                met: vec![vec![0; games as usize]; words],
            },
            sums: Row::of(0),
            turns_in_the_sums: 0,
            counts: [Row::of(0); 3],
            met: vec![Row::of(0); words],
            stalled: vec![Row::of(0); game.seats()],
            longest_stall: Row::of(0),
            stall_at_the_end: Row::of(0),
            standings: Standings::new(game),
        }
    }

    #[inline(always)]
    fn add_notes(&mut self, turn: Played) {
        let notes = &turn.notes[..padded(turn.lanes)];
        for (sum, &note) in self.sums.iter_mut().zip(notes) {
            *sum = sum.wrapping_add(note);
        }
        for (first, row) in (0..).step_by(32).zip(&mut self.met) {
            for (met, note) in row.iter_mut().zip(notes) {
                let bit = (note >> JUMP_SHIFT).wrapping_sub(first);
                *met |= 1_u32.checked_shl(bit).unwrap_or(0);
            }
        }

        self.turns_in_the_sums += 1;
        if self.turns_in_the_sums == FULL_FIELD {
            for (which, counts) in self.counts.iter_mut().enumerate() {
                for lane in 0..notes.len() {
                    counts[lane] += field(self.sums[lane], which);
                }
            }
            self.sums.fill(0);
            self.turns_in_the_sums = 0;
        }
    }

    #[inline(always)]
    fn note_stalls(&mut self, turn: Played) {
        let stalled = &mut self.stalled[turn.seat];
        for lane in 0..padded(turn.lanes) {
            // Between turns, each square has one row of the table.
            let has_stayed = turn.after[lane].row() == turn.before[lane].row();
            stalled[lane] = (stalled[lane] + 1) * u32::from(has_stayed);
            self.longest_stall[lane] = self.longest_stall[lane].max(stalled[lane]);
        }
    }

    /// The measures of a game that this seat has won.
    #[inline(always)]
    fn measures(&self, lane: usize, winner: usize) -> [u32; MEASURES] {
        let standings = &self.standings;
        let count = |which: usize| self.counts[which][lane] + field(self.sums[lane], which);
        let mut values = [0; MEASURES];
        for (measure, value) in [
            (Measure::Snakes, count(SNAKES)),
            (Measure::Ladders, count(LADDERS)),
            (Measure::Rolls, count(ROLLS)),
            (Measure::Stall, self.stall_at_the_end[lane]),
            (Measure::LeadChanges, standings.lead_changes(lane)),
            (Measure::Comeback, standings.worst_deficit(lane, winner)),
            (Measure::Margin, standings.margin(lane)),
            (
                Measure::HalfwayWins,
                standings.was_first_to_halfway(lane, winner).into(),
            ),
        ] {
            values[measure as usize] = value;
        }
        values
    }

    /// The rows that follow a game from turn to turn. Each begins at 0.
    #[inline(always)]
    fn for_each_row(&mut self, mut visit: impl FnMut(&mut Row<u32>)) {
        visit(&mut self.sums);
        visit(&mut self.longest_stall);
        for rows in [&mut self.counts[..], &mut self.met, &mut self.stalled] {
            for row in rows {
                visit(row);
            }
        }
    }

    fn field_of(&self, jump: usize) -> usize {
        match self.game.jumps()[jump].kind() {
            JumpKind::Snake => SNAKES,
            JumpKind::Ladder => LADDERS,
        }
    }
}

impl Watcher for Marshal<'_> {
    const IS_RACE: bool = true;

    fn note(&self, entry: Option<usize>) -> Option<u32> {
        let effect = entry.map_or(Effect::Misses, |entry| {
            self.game.table().entries()[entry].effect
        });
        if effect == Effect::Misses {
            return Some(NO_JUMP);
        }
        let Some(landing) = effect.landing().filter(|landing| landing.jumps > 0) else {
            return Some(one_in(ROLLS) | NO_JUMP);
        };
        if landing.jumps > 1 {
            return None;
        }
        let kind = self.field_of(landing.first_jump.into());
        Some(one_in(ROLLS) | one_in(kind) | u32::from(landing.first_jump) << JUMP_SHIFT)
    }

    fn roll(&mut self, lane: usize, entry: usize) {
        self.counts[ROLLS][lane] += 1;
        for jump in self.game.table().jumps_taken(entry) {
            self.met[jump / 32][lane] |= 1 << (jump % 32);
            self.counts[self.field_of(jump)][lane] += 1;
        }
    }

    fn end_turn(&mut self, turn: Played) {
        self.kernel.vectorised(
            #[inline(always)]
            || {
                self.add_notes(turn);
                self.note_stalls(turn);
                self.standings.end_turn(self.game, turn);
            },
        );
    }

    fn stop_game(&mut self, lane: usize) {
        self.stall_at_the_end[lane] = self.longest_stall[lane];
    }

    fn end_round(&mut self, tokens: &[Row<Token>], lanes: usize) {
        self.kernel.vectorised(
            #[inline(always)]
            || self.standings.end_round(self.game, tokens, lanes),
        );
    }

    #[inline(always)]
    fn end_game(&mut self, lane: usize, ended: Ended) {
        let number = ended.number as usize;
        if ended.ending == Ending::Finished {
            let win = Turn::after(ended.turns_before, self.stalled.len());
            self.results.games[number] = Raced {
                ending: Ending::Finished,
                winner: win.seat as u16,
                turns: win.round as u32,
                measures: self.measures(lane, win.seat),
            };
            for (words, row) in self.results.met.iter_mut().zip(&self.met) {
                words[number] = row[lane];
            }
        } else {
            self.results.games[number].ending = ended.ending;
        }
        self.for_each_row(|row| row[lane] = 0);
        self.standings.begin_game(lane);
    }

    fn change_lane(&mut self, from: usize, to: usize) {
        self.for_each_row(|row| row[to] = row[from]);
        self.standings.change_lane(from, to);
    }
}

fn one_in(which: usize) -> u32 {
    1 << (which * FIELD_BITS)
}

#[inline(always)]
fn field(sum: u32, which: usize) -> u32 {
    sum >> (which * FIELD_BITS) & FULL_FIELD
}
