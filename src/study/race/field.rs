//! Plays one game round by round up to its first win, and notes who leads and who stands still.
//!
//! What a roll does comes from the game's table. Whose turn it is, is said again here, since
//! `GameState` skips the turns of trapped tokens and takes twice as long. A test holds the two
//! together.

use super::course::{Course, Measure};
use crate::game::{Effect, Ending, Game, JumpKind, Next, ONE_LEVEL, Offset, Step, Token, Turn};
use crate::named::Named;
use std::hint::select_unpredictable;

/// A move with no jump adds to a count that nobody reads, which spares a branch. There are many
/// such counts, so that one move need not wait for the last.
const SPARE_COUNTS: usize = 128;

/// In place of a seat.
const NOBODY: u32 = u32::MAX;

/// How a game came out.
pub enum Outcome {
    Won(Turn, Course),
    Unwon(Ending),
}

#[derive(Clone, Copy)]
struct Racer {
    token: Token,
    square: u32,
    /// The turns running that it has ended where it began them.
    stalled: u32,
    /// The most squares that it has been behind at a standing.
    deficit: u32,
}

/// The players of a game, ready to play it again and again.
pub struct Field<'g> {
    game: &'g Game,
    at_the_outset: Vec<Racer>,
    racers: Vec<Racer>,
    /// One for each entry of the table.
    shortcuts: Vec<Shortcut>,
    /// How many moves of this game began with each jump; then the missed turns; then some spare
    /// counts.
    counts: Vec<u64>,
    has_traps: bool,
}

/// An entry of the table, in the form that is quickest to play.
#[derive(Clone, Copy)]
struct Shortcut {
    /// The token's next state is this, plus its present one under the mask.
    next: u32,
    mask: u32,
    /// The place in `counts` that it adds to.
    place: u32,
    again: bool,
    /// Whether that is all. It is not if the move depends on luck, is cancelled, takes several
    /// jumps or may bump.
    is_enough: bool,
}

impl Shortcut {
    fn new(game: &Game, index: usize) -> Self {
        let table = game.table();
        let entry = table.entries()[index];
        let (next, mask) = match entry.next {
            Next::To(token) => (token.0, 0),
            Next::By(change) => (change.cast_unsigned(), u32::MAX),
            Next::TurnStart => (0, 0),
        };
        let jumps = game.jumps().len();
        let place = match table.jumps_taken(index).next() {
            Some(jump) => jump,
            None if entry.effect == Effect::Misses => jumps,
            None => jumps + 1 + index % SPARE_COUNTS,
        };
        let is_enough = entry.fallback.is_none()
            && entry.effect != Effect::Cancels
            && table.jumps_taken(index).nth(1).is_none()
            && !game.bumps();
        Self {
            next,
            mask,
            place: place as u32,
            again: entry.again,
            is_enough,
        }
    }
}

/// Who is in front, and how often that has changed.
struct Lead {
    /// [`NOBODY`] until someone has led.
    leader: u32,
    changes: u64,
}

impl<'g> Field<'g> {
    pub fn new(game: &'g Game) -> Self {
        let table = game.table();
        let racer = |square| Racer {
            token: table.token(square),
            square,
            stalled: 0,
            deficit: 0,
        };
        let racers: Vec<Racer> = game.board().openings().map(racer).collect();
        Self {
            game,
            at_the_outset: racers.clone(),
            racers,
            shortcuts: (0..table.entries().len())
                .map(|index| Shortcut::new(game, index))
                .collect(),
            counts: vec![0; game.jumps().len() + 1 + SPARE_COUNTS],
            has_traps: game.has_traps(),
        }
    }

    /// How often each jump was taken in the last game.
    pub fn hits(&self) -> &[u64] {
        &self.counts[..self.game.jumps().len()]
    }

    /// Plays a game. `None` if the rolls run out first. A missed turn uses up a roll.
    pub fn play(&mut self, rolls: &mut impl Iterator<Item = Offset>) -> Option<Outcome> {
        // Given the number of seats, the compiler unrolls the loops over them.
        match self.racers.len() {
            2 => self.play_with(2, rolls),
            3 => self.play_with(3, rolls),
            4 => self.play_with(4, rolls),
            seats => self.play_with(seats, rolls),
        }
    }

    #[inline(always)]
    fn play_with(
        &mut self,
        seats: usize,
        rolls: &mut impl Iterator<Item = Offset>,
    ) -> Option<Outcome> {
        let game = self.game;
        let table = game.table();
        let size = game.board().size;
        let has_traps = self.has_traps;
        let shortcuts = &self.shortcuts[..];
        let last_entry = shortcuts.len().checked_sub(1)?;
        let last_round = game.board().rules.max_turns.unwrap_or(u64::MAX);

        self.counts[..=game.jumps().len()].fill(0);
        let racers = &mut self.racers[..seats];
        racers.copy_from_slice(&self.at_the_outset[..seats]);
        let counts = &mut self.counts[..];
        let mut lead = Lead {
            leader: NOBODY,
            changes: 0,
        };
        let mut steps = 0;
        let mut stall = 0;
        // Halfway, and once someone is there the last square, so that most turns make one test for
        // both.
        let mut next_mark = size.div_ceil(2);
        let mut first_to_halfway = NOBODY;

        for round in 1.. {
            lead.note_standing(racers);
            if has_traps && racers.iter().all(|racer| game.stops(racer.square)) {
                return Some(Outcome::Unwon(Ending::Stuck));
            }
            if round > last_round {
                break;
            }
            for seat in 0..racers.len() {
                let Racer {
                    token: origin,
                    square: began_on,
                    ..
                } = racers[seat];
                let mut token = origin;
                let mut is_to_roll = !(has_traps && game.stops(began_on));
                while is_to_roll {
                    let roll = rolls.next()?;
                    steps += 1;
                    // A token with turns to miss is past the end of the table.
                    let shortcut =
                        &shortcuts[last_entry.min((token.0 + roll % ONE_LEVEL) as usize)];
                    if shortcut.is_enough {
                        counts[shortcut.place as usize] += 1;
                        token = Token(shortcut.next.wrapping_add(token.0 & shortcut.mask));
                        is_to_roll = shortcut.again;
                    } else {
                        let step = table.step(token, origin, roll);
                        counts[shortcuts[step.entry].place as usize] += 1;
                        finish_the_move(game, step, seat, racers, counts);
                        token = step.token;
                        is_to_roll = step.again;
                    }
                }

                let square = table.square(token);
                let racer = &mut racers[seat];
                racer.token = token;
                racer.square = square;
                racer.stalled = select_unpredictable(square == began_on, racer.stalled + 1, 0);
                stall = stall.max(racer.stalled);
                if square < next_mark {
                    continue;
                }
                if first_to_halfway == NOBODY {
                    first_to_halfway = seat as u32;
                    next_mark = size;
                }
                if square == size {
                    lead.note_standing(racers);
                    let course = self.course(seat, steps, stall, lead.changes, first_to_halfway);
                    return Some(Outcome::Won(Turn { round, seat }, course));
                }
            }
        }
        Some(Outcome::Unwon(Ending::Capped))
    }

    fn course(
        &self,
        winner: usize,
        steps: u64,
        stall: u32,
        lead_changes: u64,
        first_to_halfway: u32,
    ) -> Course {
        let size = self.game.board().size;
        let squares = self.racers.iter().map(|racer| racer.square);
        let runner_up = squares.filter(|&square| square < size).fold(0, u32::max);
        let missed_turns = self.counts[self.game.jumps().len()];
        let mut snakes = 0;
        let mut jumps = 0;
        for (jump, hits) in self.game.jumps().iter().zip(self.hits()) {
            snakes += hits * u64::from(jump.kind() == JumpKind::Snake);
            jumps += hits;
        }
        let value = |measure| match measure {
            Measure::Snakes => snakes,
            Measure::Ladders => jumps - snakes,
            Measure::Rolls => steps - missed_turns,
            Measure::Stall => stall.into(),
            Measure::LeadChanges => lead_changes,
            Measure::Comeback => self.racers[winner].deficit.into(),
            Measure::Margin => (size - runner_up).into(),
            Measure::HalfwayWins => (first_to_halfway as usize == winner).into(),
        };
        Course {
            values: std::array::from_fn(|index| value(Measure::ALL[index])),
            has_rivals: self.racers.len() > 1,
        }
    }
}

/// Counts the later jumps of a chain, and bumps.
#[inline(never)]
fn finish_the_move(
    game: &Game,
    step: Step,
    mover: usize,
    racers: &mut [Racer],
    counts: &mut [u64],
) {
    for jump in game.table().jumps_taken(step.entry).skip(1) {
        counts[jump] += 1;
    }
    if !game.bumps() {
        return;
    }
    let square = u32::from(game.bump_square(game.table().effect(step)));
    let start = game.board().rules.start;
    for (seat, racer) in racers.iter_mut().enumerate() {
        if racer.square == square && seat != mover {
            racer.square = start;
            racer.token = game.table().token(start);
        }
    }
}

impl Lead {
    /// Who is in front is a toss-up, so this is written without branches.
    #[inline(always)]
    fn note_standing(&mut self, racers: &mut [Racer]) {
        // A seat rides in the low bits of its square, so that the greatest says who has it.
        const SEATS: u32 = 1 << 10;
        let mut first = 0;
        let mut second = 0;
        for (seat, racer) in (0..).zip(racers.iter()) {
            let key = racer.square * SEATS + seat;
            second = second.max(first.min(key));
            first = first.max(key);
        }
        let front = first / SEATS;
        for racer in racers {
            racer.deficit = racer.deficit.max(front - racer.square);
        }
        let leader = select_unpredictable(front > second / SEATS, first % SEATS, self.leader);
        self.changes += u64::from((self.leader != NOBODY) & (leader != self.leader));
        self.leader = leader;
    }
}
