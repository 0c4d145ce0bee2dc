//! Plays one game round by round up to its first win, and notes who leads and who stands still.
//!
//! What a roll does comes from the game's table. Whose turn it is, is said again here, since
//! `GameState` skips the turns of trapped tokens and takes twice as long. A test holds the two
//! together.

use super::course::{Course, Measure};
use crate::game::{Effect, Ending, Game, JumpKind, Next, ONE_LEVEL, Offset, Step, Token, Turn};
use crate::named::Named;
use std::hint::select_unpredictable;

/// In place of a seat.
const NOBODY: u32 = u32::MAX;

/// How a game came out.
pub enum Outcome {
    Won(Turn, Course),
    Unwon(Ending),
}

/// The players of a game, ready to play it again and again.
pub struct Field<'g> {
    game: &'g Game,
    has_traps: bool,
    /// One for each entry of the table.
    shortcuts: Vec<Shortcut>,
    at_the_outset: Vec<Racer>,
    racers: Vec<Racer>,
    so_far: SoFar,
    /// A bit for each jump that has been taken.
    met: Vec<u64>,
}

#[derive(Clone, Copy)]
struct Racer {
    token: Token,
    square: u32,
    /// The most squares that it has been behind at a standing.
    deficit: u32,
    /// The turns running that it ended where it began them, and the round of the last of those.
    stalled: u32,
    stalled_in: u64,
}

/// The counts of the game in play.
#[derive(Default)]
struct SoFar {
    snakes: u64,
    ladders: u64,
    rolls: u64,
    stall: u32,
    first_to_halfway: Option<usize>,
}

/// Most turns are one roll that moves a token and does nothing else. This is an entry of the table
/// in the form that plays such a turn most quickly.
#[derive(Clone, Copy)]
struct Shortcut {
    token: Token,
    /// Where the turn ends, or `u32::MAX` if there is more to it.
    square: u32,
    /// The bit of its jump, if it takes one.
    met: u64,
    /// 1 for a snake, or [`ONE_LADDER`].
    jumps: u64,
}

/// No game has so many rolls, so snakes and ladders can share a counter.
const ONE_LADDER: u64 = 1 << 32;

impl Shortcut {
    const NONE: Self = Self {
        token: Token(0),
        square: u32::MAX,
        met: 0,
        jumps: 0,
    };

    fn new(game: &Game, index: usize) -> Self {
        let table = game.table();
        let entry = table.entries()[index];
        let (Effect::Lands(landing), Next::To(token)) = (entry.effect, entry.next) else {
            return Self::NONE;
        };
        if entry.again || entry.fallback.is_some() || game.bumps() {
            return Self::NONE;
        }
        let jump = usize::from(landing.first_jump);
        let (met, jumps) = match landing.jumps {
            0 => (0, 0),
            1 if jump >= 64 => return Self::NONE,
            1 if game.jumps()[jump].kind() == JumpKind::Snake => (1 << jump, 1),
            1 => (1 << jump, ONE_LADDER),
            _ => return Self::NONE,
        };
        Self {
            token,
            square: landing.to.into(),
            met,
            jumps,
        }
    }
}

impl<'g> Field<'g> {
    pub fn new(game: &'g Game) -> Self {
        let table = game.table();
        let racer = |square| Racer {
            token: table.token(square),
            square,
            deficit: 0,
            stalled: 0,
            stalled_in: 0,
        };
        let racers: Vec<Racer> = game.board().openings().map(racer).collect();
        Self {
            game,
            has_traps: game.has_traps(),
            shortcuts: (0..table.entries().len())
                .map(|index| Shortcut::new(game, index))
                .collect(),
            at_the_outset: racers.clone(),
            racers,
            so_far: SoFar::default(),
            met: vec![0; game.jumps().len() / 64 + 1],
        }
    }

    /// The jumps that the last game took, if it was won: a bit for each.
    pub fn met(&self) -> &[u64] {
        &self.met
    }

    /// Plays a game. `None` if the rolls run out first. A missed turn uses up a roll.
    pub fn play(&mut self, rolls: &mut impl Iterator<Item = Offset>) -> Option<Outcome> {
        self.racers.copy_from_slice(&self.at_the_outset);
        self.so_far = SoFar::default();
        self.met.fill(0);
        // Given the number of seats, and that there are no traps, the compiler makes a far shorter
        // loop.
        match (self.racers.len(), self.has_traps) {
            (2, false) => self.play_with(2, false, rolls),
            (4, false) => self.play_with(4, false, rolls),
            (seats, has_traps) => self.play_with(seats, has_traps, rolls),
        }
    }

    #[inline(always)]
    fn play_with(
        &mut self,
        seats: usize,
        has_traps: bool,
        rolls: &mut impl Iterator<Item = Offset>,
    ) -> Option<Outcome> {
        let game = self.game;
        let size = game.board().size;
        let last_round = game.board().rules.max_turns.unwrap_or(u64::MAX);
        let racers = &mut self.racers[..seats];
        let shortcuts = &self.shortcuts[..];
        let mut rules = ByTheRules {
            game,
            so_far: &mut self.so_far,
            met: &mut self.met,
            turns_played: 0,
        };
        let mut lead = Lead {
            leader: NOBODY,
            changes: 0,
        };
        // What the shortcuts have added up.
        let mut met = 0;
        let mut jumps = 0;
        // A turn that gets this far has no shortcut: it is halfway until someone is there, and then
        // the last square.
        let mut next_mark = size.div_ceil(2);

        for round in 1.. {
            lead.note_standing(racers);
            if has_traps && racers.iter().all(|racer| game.stops(racer.square)) {
                return Some(Outcome::Unwon(Ending::Stuck));
            }
            if round > last_round {
                break;
            }
            for seat in 0..seats {
                let racer = &mut racers[seat];
                let mut roll = None;
                if !(has_traps && game.stops(racer.square)) {
                    let drawn = rolls.next()?;
                    roll = Some(drawn);
                    // A token with turns to miss is past the end of the table.
                    let entry = (racer.token.0 + drawn % ONE_LEVEL) as usize;
                    if let Some(shortcut) = shortcuts.get(entry)
                        && shortcut.square < next_mark
                        && shortcut.square != racer.square
                    {
                        racer.token = shortcut.token;
                        racer.square = shortcut.square;
                        met |= shortcut.met;
                        jumps += shortcut.jumps;
                        continue;
                    }
                }

                let turn = Turn { round, seat };
                rules.play_turn(racers, turn, roll, rolls)?;
                if rules.so_far.first_to_halfway.is_some() {
                    next_mark = size;
                }
                if racers[seat].square == size {
                    lead.note_standing(racers);
                    let turns = (round - 1) * seats as u64 + seat as u64 + 1;
                    rules.so_far.rolls += turns - rules.turns_played;
                    self.so_far.snakes += jumps % ONE_LADDER;
                    self.so_far.ladders += jumps / ONE_LADDER;
                    self.met[0] |= met;
                    return Some(Outcome::Won(turn, self.course(seat, lead.changes)));
                }
            }
        }
        Some(Outcome::Unwon(Ending::Capped))
    }

    fn course(&self, winner: usize, lead_changes: u64) -> Course {
        let size = self.game.board().size;
        let squares = self.racers.iter().map(|racer| racer.square);
        let runner_up = squares.filter(|&square| square < size).fold(0, u32::max);
        let so_far = &self.so_far;
        let value = |measure| match measure {
            Measure::Snakes => so_far.snakes,
            Measure::Ladders => so_far.ladders,
            Measure::Rolls => so_far.rolls,
            Measure::Stall => so_far.stall.into(),
            Measure::LeadChanges => lead_changes,
            Measure::Comeback => self.racers[winner].deficit.into(),
            Measure::Margin => (size - runner_up).into(),
            Measure::HalfwayWins => (so_far.first_to_halfway == Some(winner)).into(),
        };
        Course {
            values: std::array::from_fn(|index| value(Measure::ALL[index])),
            has_rivals: self.racers.len() > 1,
        }
    }
}

/// Plays the turns that have no shortcut.
struct ByTheRules<'a> {
    game: &'a Game,
    so_far: &'a mut SoFar,
    met: &'a mut [u64],
    /// How many it has played. Every other turn is one roll.
    turns_played: u64,
}

impl ByTheRules<'_> {
    /// A token on a trap has no first roll. `None` if the rolls run out.
    #[inline(never)]
    fn play_turn(
        &mut self,
        racers: &mut [Racer],
        turn: Turn,
        mut roll: Option<Offset>,
        rolls: &mut impl Iterator<Item = Offset>,
    ) -> Option<()> {
        let table = self.game.table();
        let Racer {
            token: origin,
            square: began_on,
            ..
        } = racers[turn.seat];
        let mut token = origin;
        self.turns_played += 1;
        while let Some(offset) = roll {
            let step = table.step(token, origin, offset);
            self.count(step);
            if self.game.bumps() {
                self.bump(racers, step);
            }
            token = step.token;
            roll = if step.again {
                Some(rolls.next()?)
            } else {
                None
            };
        }

        let racer = &mut racers[turn.seat];
        racer.token = token;
        racer.square = table.square(token);
        if racer.square == began_on {
            let is_running = racer.stalled_in + 1 == turn.round;
            racer.stalled = if is_running { racer.stalled + 1 } else { 1 };
            racer.stalled_in = turn.round;
            self.so_far.stall = self.so_far.stall.max(racer.stalled);
        }
        if 2 * racer.square >= self.game.board().size {
            self.so_far.first_to_halfway.get_or_insert(turn.seat);
        }
        Some(())
    }

    fn count(&mut self, step: Step) {
        let table = self.game.table();
        self.so_far.rolls += u64::from(table.effect(step) != Effect::Misses);
        for jump in table.jumps_taken(step.entry) {
            self.met[jump / 64] |= 1 << (jump % 64);
            match self.game.jumps()[jump].kind() {
                JumpKind::Snake => self.so_far.snakes += 1,
                JumpKind::Ladder => self.so_far.ladders += 1,
            }
        }
    }

    /// It may send the mover's old place home too, but that is written afresh at the end of the
    /// turn.
    fn bump(&self, racers: &mut [Racer], step: Step) {
        let table = self.game.table();
        let square = u32::from(self.game.bump_square(table.effect(step)));
        let start = self.game.board().rules.start;
        for racer in racers.iter_mut().filter(|racer| racer.square == square) {
            racer.square = start;
            racer.token = table.token(start);
        }
    }
}

/// Who is in front, and how often that has changed.
struct Lead {
    /// [`NOBODY`] until someone has led.
    leader: u32,
    changes: u64,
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
