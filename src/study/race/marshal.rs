//! Takes the measures of the games in the general engine's lanes, up to their first wins.
//!
//! It works a turn or a round at a time, in loops over the lanes that the compiler vectorises.

use super::course::{Course, MEASURES, Measure};
use crate::game::{Effect, Game, JumpKind, Token};
use crate::simulate::Kernel;
use crate::simulate::general::{ABREAST, Ended, LANES, Row, Watcher, chooser, groups};

/// In place of a seat.
const NOBODY: u32 = u32::MAX;

// A move's note is what it adds to the counts, a bit for each, above the number of any jump.
const A_ROLL: u32 = 1 << 29;
const A_SNAKE: u32 = 1 << 30;
const A_LADDER: u32 = 1 << 31;
/// In place of a jump's number.
const NO_JUMP: u32 = A_ROLL - 1;

/// A game that is over, as the marshal hands it on.
pub struct Raced<'a> {
    pub ended: Ended<'a>,
    /// `None` if nobody won.
    pub course: Option<Course>,
    /// A bit for each jump that it took.
    pub met: &'a [u32],
}

pub struct Marshal<'g, F> {
    game: &'g Game,
    kernel: Kernel,
    /// Is shown each game that is over.
    each: F,
    /// The `met` of the game that is being handed on.
    met: Vec<u32>,
    rows: Box<Rows>,
    /// Each seat's deficit at the outset, and the leader then.
    opening: (Vec<u32>, u32),
}

struct Rows {
    /// The note of each lane's first move in this turn.
    notes: Row<u32>,
    rolls: Row<u32>,
    snakes: Row<u32>,
    ladders: Row<u32>,
    /// A bit for each jump that has been taken, 32 to a row.
    met: Vec<Row<u32>>,
    /// For each seat, the turns running that it has ended where it began them.
    stalled: Vec<Row<u32>>,
    longest_stall: Row<u32>,
    /// The longest stall when the game ended, since its tokens stand still from then on.
    stall_at_the_end: Row<u32>,
    first_to_halfway: Row<u32>,
    /// For each seat, the most squares that it has been behind at a standing.
    deficits: Vec<Row<u32>>,
    leader: Row<u32>,
    lead_changes: Row<u32>,
}

impl<'g, F: FnMut(Raced)> Marshal<'g, F> {
    pub fn new(game: &'g Game, each: F) -> Self {
        let words = game.jumps().len().div_ceil(32);
        let mut rows = Box::new(Rows {
            notes: Row::of(NO_JUMP),
            rolls: Row::of(0),
            snakes: Row::of(0),
            ladders: Row::of(0),
            met: vec![Row::of(0); words],
            stalled: vec![Row::of(0); game.seats()],
            longest_stall: Row::of(0),
            stall_at_the_end: Row::of(0),
            first_to_halfway: Row::of(NOBODY),
            deficits: vec![Row::of(0); game.seats()],
            leader: Row::of(NOBODY),
            lead_changes: Row::of(0),
        });
        let openings = game.board().openings();
        let tokens: Vec<_> = openings
            .map(|square| Row::of(game.table().token(square)))
            .collect();
        rows.note_standing(game, &tokens, LANES);
        Self {
            game,
            kernel: Kernel::best(),
            each,
            met: vec![0; words],
            opening: (
                rows.deficits.iter().map(|row| row[0]).collect(),
                rows.leader[0],
            ),
            rows,
        }
    }

    /// The measures of a game that this seat has won.
    #[inline(always)]
    fn course(&self, lane: usize, winner: usize, tokens: &[Row<Token>]) -> Course {
        let rows = &self.rows;
        let goal = self.game.board().goal();
        let square = standing_square(self.game);
        let squares = tokens.iter().map(|row| square(row[lane]));
        let runner_up = squares.filter(|&square| square < goal).fold(0, u32::max);
        let mut values = [0; MEASURES];
        for (measure, value) in [
            (Measure::Snakes, rows.snakes[lane]),
            (Measure::Ladders, rows.ladders[lane]),
            (Measure::Rolls, rows.rolls[lane]),
            (Measure::Stall, rows.stall_at_the_end[lane]),
            (Measure::LeadChanges, rows.lead_changes[lane]),
            (Measure::Comeback, rows.deficits[winner][lane]),
            (Measure::Margin, goal - runner_up),
            (
                Measure::HalfwayWins,
                (rows.first_to_halfway[lane] == winner as u32).into(),
            ),
        ] {
            values[measure as usize] = value.into();
        }
        Course {
            values,
            has_rivals: tokens.len() > 1,
        }
    }
}

impl<F: FnMut(Raced)> Watcher for Marshal<'_, F> {
    const IS_RACE: bool = true;

    fn note(&self, entry: Option<usize>) -> Option<u32> {
        let effect = entry.map_or(Effect::Misses, |entry| {
            self.game.table().entries()[entry].effect
        });
        if effect == Effect::Misses {
            return Some(NO_JUMP);
        }
        let Some(landing) = effect.landing().filter(|landing| landing.jumps > 0) else {
            return Some(A_ROLL | NO_JUMP);
        };
        if landing.jumps > 1 {
            return None;
        }
        let kind = match self.game.jumps()[usize::from(landing.first_jump)].kind() {
            JumpKind::Snake => A_SNAKE,
            JumpKind::Ladder => A_LADDER,
        };
        Some(A_ROLL | kind | u32::from(landing.first_jump))
    }

    #[inline(always)]
    fn noted_roll(&mut self, lane: usize, note: &mut u32) {
        self.rows.notes[lane] = *note;
    }

    fn take_back(&mut self, lane: usize, _: &mut u32) {
        self.rows.notes[lane] = NO_JUMP;
    }

    fn roll(&mut self, lane: usize, entry: usize) {
        let rows = &mut *self.rows;
        rows.rolls[lane] += 1;
        for jump in self.game.table().jumps_taken(entry) {
            rows.met[jump / 32][lane] |= 1 << (jump % 32);
            match self.game.jumps()[jump].kind() {
                JumpKind::Snake => rows.snakes[lane] += 1,
                JumpKind::Ladder => rows.ladders[lane] += 1,
            }
        }
    }

    fn end_turn(&mut self, seat: usize, before: &[Token], after: &[Token]) {
        self.kernel.vectorised(
            #[inline(always)]
            || {
                self.rows.add_notes(before.len());
                self.rows.note_turn(self.game, seat, before, after);
            },
        );
    }

    fn stop_game(&mut self, lane: usize) {
        self.rows.stall_at_the_end[lane] = self.rows.longest_stall[lane];
    }

    fn end_round(&mut self, tokens: &[Row<Token>], lanes: usize) {
        self.kernel.vectorised(
            #[inline(always)]
            || self.rows.note_standing(self.game, tokens, lanes),
        );
    }

    fn end_game(&mut self, lane: usize, ended: Ended, tokens: &[Row<Token>]) {
        self.kernel.vectorised(
            #[inline(always)]
            || {
                let win = ended.finishes.0.first();
                let course = win.map(|win| self.course(lane, win.seat, tokens));
                for (word, row) in self.met.iter_mut().zip(&mut self.rows.met) {
                    *word = std::mem::take(&mut row[lane]);
                }
                (self.each)(Raced {
                    ended,
                    course,
                    met: &self.met,
                });
                self.rows.begin_game(lane, &self.opening);
            },
        );
    }

    fn change_lane(&mut self, from: usize, to: usize) {
        let rows = &mut *self.rows;
        let single = [
            &mut rows.rolls,
            &mut rows.snakes,
            &mut rows.ladders,
            &mut rows.longest_stall,
            &mut rows.first_to_halfway,
            &mut rows.leader,
            &mut rows.lead_changes,
        ];
        for row in single
            .into_iter()
            .chain(&mut rows.met)
            .chain(&mut rows.stalled)
            .chain(&mut rows.deficits)
        {
            row[to] = row[from];
        }
    }
}

impl Rows {
    #[inline(always)]
    fn begin_game(&mut self, lane: usize, (deficits, leader): &(Vec<u32>, u32)) {
        for ((stalled, row), &deficit) in self
            .stalled
            .iter_mut()
            .zip(&mut self.deficits)
            .zip(deficits)
        {
            stalled[lane] = 0;
            row[lane] = deficit;
        }
        self.rolls[lane] = 0;
        self.snakes[lane] = 0;
        self.ladders[lane] = 0;
        self.longest_stall[lane] = 0;
        self.first_to_halfway[lane] = NOBODY;
        self.leader[lane] = *leader;
        self.lead_changes[lane] = 0;
    }

    #[inline(always)]
    fn add_notes(&mut self, lanes: usize) {
        let notes = &self.notes[..lanes.min(LANES)];
        for (lane, note) in notes.iter().enumerate() {
            self.rolls[lane] += note / A_ROLL % 2;
            self.snakes[lane] += note / A_SNAKE % 2;
            self.ladders[lane] += note / A_LADDER;
        }
        for (first, row) in (0..).step_by(32).zip(&mut self.met) {
            for (met, note) in row.iter_mut().zip(notes) {
                let bit = (note % A_ROLL).wrapping_sub(first);
                *met |= 1_u32.checked_shl(bit).unwrap_or(0);
            }
        }
    }

    #[inline(always)]
    fn note_turn(&mut self, game: &Game, seat: usize, before: &[Token], after: &[Token]) {
        let square = game.table().resting_square();
        let choose = chooser();
        let halfway = game.board().goal().div_ceil(2);
        let stalled = &mut self.stalled[seat];
        for lane in 0..LANES.min(before.len()).min(after.len()) {
            let now = square(after[lane]);
            stalled[lane] = (stalled[lane] + 1) * u32::from(now == square(before[lane]));
            self.longest_stall[lane] = self.longest_stall[lane].max(stalled[lane]);
            let first = self.first_to_halfway[lane];
            let is_first = (first == NOBODY) & (now >= halfway);
            self.first_to_halfway[lane] = choose(is_first, seat as u32, first);
        }
    }

    #[inline(always)]
    fn note_standing(&mut self, game: &Game, tokens: &[Row<Token>], lanes: usize) {
        // A seat rides in the low bits of its square, so that the greatest says who has it.
        const SEATS: u32 = 1 << 10;
        let square = standing_square(game);
        let choose = chooser();
        for group in groups(lanes) {
            let mut first = [0; ABREAST];
            let mut second = [0; ABREAST];
            for (seat, row) in (0..).zip(tokens) {
                let tokens = row.group(group);
                for at in 0..ABREAST {
                    let key = square(tokens[at]) * SEATS + seat;
                    second[at] = second[at].max(first[at].min(key));
                    first[at] = first[at].max(key);
                }
            }
            for (deficits, row) in self.deficits.iter_mut().zip(tokens) {
                let tokens = row.group(group);
                let mut most = deficits.group(group);
                for at in 0..ABREAST {
                    most[at] = most[at].max(first[at] / SEATS - square(tokens[at]));
                }
                deficits.set_group(group, most);
            }
            let mut leader = self.leader.group(group);
            let mut changes = self.lead_changes.group(group);
            for at in 0..ABREAST {
                let before = leader[at];
                let is_alone = first[at] / SEATS > second[at] / SEATS;
                leader[at] = choose(is_alone, first[at] % SEATS, before);
                changes[at] += u32::from((before != NOBODY) & (before != leader[at]));
            }
            self.leader.set_group(group, leader);
            self.lead_changes.set_group(group, changes);
        }
    }
}

/// Gives the square by which a token is ranked. One past the goal counts as the one before it.
#[inline(always)]
fn standing_square(game: &Game) -> impl Fn(Token) -> u32 {
    let square_of = game.table().resting_square();
    let goal = game.board().goal();
    move |token| {
        let square = square_of(token);
        if square > goal { goal - 1 } else { square }
    }
}
