//! Plays one game, a move at a time.

use super::race::{Course, course_of};
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Effect, Ending, Game, GameState, MAX_ROLLS, Offset, Roll, endless_game};
use crate::named::named_enum;
use crate::simulate::Weighted;
use crate::simulate::batch::Generators;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::Serialize;
use std::collections::VecDeque;

const MOST_ROLLS_KEPT: usize = 10_000_000;

/// One game, as an iterator of its moves. It stops when the game is over, or when given rolls run
/// out.
///
/// ```
/// use snakesim::{Game, Play};
///
/// let game = Game::new(snakesim::read_board("classic")?.board)?;
/// let mut play = Play::with_rolls(&game, "4,2")?;
/// assert_eq!(play.next().map(|first| first.to), Some(14));
/// let second = play.next().unwrap();
/// assert!(play.tell(&second).starts_with("Ouch!! Snake Bite at position 16"));
///
/// play.add_rolls("3")?;
/// assert_eq!(play.next().map(|third| third.jumps), Some(vec![(9, 31)]));
/// assert_eq!(Play::seeded(&game, 7).last().map(|last| last.to), Some(100));
/// # Ok::<(), snakesim::Error>(())
/// ```
pub struct Play<'g> {
    pub(crate) state: GameState<'g>,
    pub(crate) rolls: RollSource,
    /// The rolls up to the first win, from which its course is worked out.
    played: Vec<Offset>,
    /// The turns that those are of.
    turns_played: u64,
}

/// What one roll did, or a turn that was missed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Move {
    /// Which of that seat's turns it is in, from 1.
    pub turn: u64,
    /// Who made it, from 1.
    pub seat: usize,
    /// The roll's value, unless the turn was missed.
    pub roll: Option<u32>,
    /// What sort of move it was.
    pub kind: MoveKind,
    /// Where the token was.
    pub from: u32,
    /// Where it is now.
    pub to: u32,
    /// The start and end of each snake or ladder that it took.
    pub jumps: Vec<(u32, u32)>,
    /// The seat that it sent back to the start.
    pub bumped: Option<usize>,
    /// A seat that it bumped, swapped with or was blocked by.
    pub met: Option<usize>,
    /// If it landed, the square where its jumps ended, whose effect then applied.
    #[serde(skip)]
    pub after_jumps: Option<u32>,
    /// Whether the luck on that square was good, or none was needed.
    #[serde(skip)]
    pub is_lucky: bool,
    /// Whether the same player rolls again.
    pub again: bool,
}

named_enum! {
    /// What sort of move a token made.
    MoveKind {
        /// It landed on a square.
        Moved = "moved",
        /// It did not move.
        Stayed = "stayed",
        /// A square sent it back to where its roll began.
        Returned = "returned",
        /// Its move would have ended on another token, and was not made.
        Blocked = "blocked",
        /// A third roll in a row sent it back to where its turn began.
        Cancelled = "cancelled",
        /// A third roll in a row sent it back to the start.
        Restarted = "restarted",
        /// The turn passed without a roll.
        Missed = "missed",
    }
}

impl<'g> Play<'g> {
    /// With dice that are thrown from a seed.
    pub fn seeded(game: &'g Game, seed: u64) -> Self {
        Self::new(game, RollSource::drawn(game, seed))
    }

    /// With these rolls, which have commas or spaces between them. Several dice are written `3+3`.
    /// A roll passes every chance, or written `3x` fails them. Refuses one that the dice cannot
    /// give.
    pub fn with_rolls(game: &'g Game, rolls: &str) -> Result<Self> {
        Ok(Self::new(game, RollSource::given(game, rolls)?))
    }

    /// With rolls that have been used for something already, such as
    /// [`RollSource::roll_for_order`].
    pub fn new(game: &'g Game, rolls: RollSource) -> Self {
        Self {
            state: GameState::new(game),
            rolls,
            played: Vec::new(),
            turns_played: 0,
        }
    }

    /// Gives more rolls, to be played after any given before, and ahead of a seed's.
    pub fn add_rolls(&mut self, rolls: &str) -> Result<()> {
        self.rolls
            .given
            .extend(RollSource::given(self.state.game, rolls)?.given);
        Ok(())
    }

    /// The seat whose move is next, from 1, unless the game is over.
    pub fn to_move(&self) -> Option<usize> {
        if self.state.ending.is_some() {
            return None;
        }
        Some(self.state.turn.seat + 1)
    }

    /// Refuses to go on with thrown dice if the game cannot end, as when tokens always bump or
    /// block each other first. Call it after each move, with the number made so far.
    pub fn refuse_if_endless(&self, moves: u64) -> Result<()> {
        if moves >= MAX_ROLLS {
            return Err(endless_game(self.state.game));
        }
        // The search is costly, so it is made ever more seldom.
        let is_due = moves >= 16 && moves.is_power_of_two() && self.rolls.drawn.is_some();
        if is_due
            && let Some(rule) = self.game().board().rules.meetings().next()
            && self.state.can_never_end()
        {
            let cause = format!(
                "this game cannot end: whatever is rolled, the players {rule} each other before \
                 anyone finishes"
            );
            let remedy =
                format!("use fewer players or other dice, turn off `{rule}`, or set `max_turns`");
            return Err(ErrorKind::TooLarge.because(cause, remedy));
        }
        Ok(())
    }

    /// The game that is played.
    pub fn game(&self) -> &'g Game {
        self.state.game
    }

    /// How the game ended, once it has.
    pub fn ending(&self) -> Option<Ending> {
        self.state.ending
    }

    /// The measures of the game up to its first win, once it has one, unless that took over ten
    /// million moves.
    pub fn course(&self) -> Option<Course> {
        if self.state.finishes.0.is_empty() || self.played.len() >= MOST_ROLLS_KEPT {
            return None;
        }
        course_of(self.game(), &self.played)
    }

    /// Keeps the next roll, after one that stands in for each turn of a trapped token since the last.
    fn keep(&mut self, roll: Offset) {
        let turns = self.state.length();
        let skipped = turns.saturating_sub(self.turns_played + 1);
        self.played.extend(std::iter::repeat_n(0, skipped as usize));
        self.played.push(roll);
        self.turns_played = turns;
    }

    /// Whether the next move is a roll that can be made, and not a missed turn.
    pub fn is_to_roll(&self) -> bool {
        let has_rolls = self.rolls.drawn.is_some() || !self.rolls.given.is_empty();
        self.to_move().is_some() && self.state.token().misses() == 0 && has_rolls
    }

    /// How many of the given rolls have not been played.
    pub fn unused_rolls(&self) -> usize {
        self.rolls.given.len()
    }

    /// Where each seat's token is.
    pub fn squares(&self) -> Vec<u32> {
        self.state.squares().collect()
    }

    /// The seats that have taken a place, from 1, with the winner first.
    pub fn places(&self) -> Vec<usize> {
        self.state.places().map(|seat| seat + 1).collect()
    }
}

impl Iterator for Play<'_> {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        let seat = self.to_move()?;
        let game = self.state.game;
        let table = game.table();
        let turn = self.state.turn.round;
        let from = self.state.square();
        let drawn = if self.state.token().misses() > 0 {
            None
        } else {
            Some(self.rolls.next(game)?)
        };
        let offset = drawn.map_or(0, |(roll, luck)| table.offset_with(roll, luck));
        if self.state.finishes.0.is_empty() && self.played.len() < MOST_ROLLS_KEPT {
            self.keep(offset);
        }
        let unhindered = table.step(self.state.token(), self.state.origin, offset);
        let (step, met) = self.state.play(offset);
        let kind = match table.effect(step) {
            Effect::Lands(_) => MoveKind::Moved,
            Effect::Stays => MoveKind::Stayed,
            Effect::Returns(_) => MoveKind::Returned,
            Effect::Blocked => MoveKind::Blocked,
            Effect::Cancels => MoveKind::Cancelled,
            Effect::Restarts => MoveKind::Restarted,
            Effect::Misses => MoveKind::Missed,
        };
        let jumps = table
            .jumps_taken(step.entry)
            .map(|index| (game.jumps()[index].from, game.jumps()[index].to));
        let chosen = table.entries()[unhindered.entry].chosen;
        let roll = drawn.map(|(roll, _)| chosen.map_or(roll.value, u32::from));
        let landing = table.effect(step).landing();
        let to = table.square(step.token);
        let met = met.map(|seat| seat + 1);
        Some(Move {
            turn,
            seat,
            roll,
            kind,
            from,
            to,
            jumps: jumps.collect(),
            bumped: met.filter(|_| game.board().rules.bump),
            met,
            after_jumps: landing.map(|landing| landing.after_jumps.into()),
            is_lucky: landing.is_none_or(|landing| landing.is_lucky),
            again: step.again,
        })
    }
}

/// Where a game's rolls come from.
pub struct RollSource {
    /// Each with its level of luck.
    given: VecDeque<(Roll, u16)>,
    drawn: Option<Drawn>,
}

struct Drawn {
    dice: Vec<Weighted>,
    luck: Weighted,
    /// Apart, so that a seed throws the same dice with or without chances.
    for_dice: Xoshiro256PlusPlus,
    for_luck: Xoshiro256PlusPlus,
}

impl RollSource {
    /// As [`Play::with_rolls`] takes them.
    pub fn given(game: &Game, text: &str) -> Result<Self> {
        let text = crate::text::join(text.split('+').map(str::trim), "+");
        let rolls = text
            .split(|c: char| c == ',' || c.is_whitespace())
            .filter(|roll| !roll.is_empty());
        Ok(Self {
            given: rolls
                .map(|roll| game.read_roll(roll))
                .collect::<Result<_, _>>()?,
            drawn: None,
        })
    }

    /// Thrown from a seed.
    pub fn drawn(game: &Game, seed: u64) -> Self {
        let mut generators = Generators::new(seed, 0);
        let drawn = Drawn {
            dice: game
                .board()
                .dice
                .each()
                .into_iter()
                .map(Weighted::new)
                .collect(),
            luck: Weighted::new(
                game.table()
                    .luck()
                    .levels()
                    .map(|(level, weight)| (level.into(), weight))
                    .collect(),
            ),
            for_dice: generators.next_generator(),
            for_luck: generators.next_generator(),
        };
        Self {
            given: VecDeque::new(),
            drawn: Some(drawn),
        }
    }

    /// Makes this the next roll.
    pub(super) fn put_back(&mut self, roll: Roll, luck: u16) {
        self.given.push_front((roll, luck));
    }

    pub(super) fn next(&mut self, game: &Game) -> Option<(Roll, u16)> {
        self.given.pop_front().or_else(|| {
            let Drawn {
                dice,
                luck,
                for_dice,
                for_luck,
            } = self.drawn.as_mut()?;
            let throw = game
                .board()
                .dice
                .throw(dice.iter().map(|die| die.draw(for_dice)));
            Some((game.board().rules.judge(throw), luck.draw(for_luck) as u16))
        })
    }

    /// Everyone rolls, and those who tie for the highest go again.
    pub fn roll_for_order(&mut self, game: &Game) -> Order {
        // Dice that always, or all but always, give the same would tie for ever.
        let most_rounds = if game.rolls().len() > 1 { 100 } else { 1 };
        let mut seats: Vec<usize> = (0..game.seats()).collect();
        let mut rounds = Vec::new();
        while seats.len() > 1 && rounds.len() < most_rounds {
            let rolled: Vec<(usize, u32)> = seats
                .iter()
                .map_while(|&seat| Some((seat, self.next(game)?.0.value)))
                .collect();
            let has_run_out = rolled.len() < seats.len();
            let highest = rolled.iter().map(|&(_, value)| value).max();
            seats.clear();
            for &(seat, value) in &rolled {
                if !has_run_out && Some(value) == highest {
                    seats.push(seat);
                }
            }
            rounds.push(rolled);
        }
        Order {
            rounds,
            first: seats.first().copied(),
        }
    }
}

/// Who plays first, as the dice decided it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Order {
    /// For each round of rolling, the seats that rolled, from 0, with their rolls.
    pub rounds: Vec<Vec<(usize, u32)>>,
    /// The seat that starts, unless the rolls ran out.
    pub first: Option<usize>,
}

impl Order {
    /// The game with that seat first, and play going round from there.
    pub fn apply(&self, game: &Game) -> Result<Game> {
        let mut board = game.board().clone();
        board
            .players
            .rotate_left(self.first.unwrap_or(0) % game.seats());
        Game::allowing_trapped_start(board)
    }
}

/// Where one roll takes a token, whatever else is going on.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Destination {
    /// Where the token was.
    pub from: u32,
    /// The roll's value. Where a die is chosen, it is the one that best play chooses.
    pub roll: u32,
    /// Where the move ends.
    pub to: u32,
    /// On a board with chances, where it ends if it fails them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to_if_unlucky: Option<u32>,
    /// On a board with optional ladders, whether best play declines one in this move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub declines: Option<bool>,
}

impl Destination {
    /// The roll is written as for [`Play::with_rolls`]. Refuses a square past the last, and a roll
    /// that the dice cannot give.
    pub fn new(game: &Game, from: u32, roll: &str) -> Result<Self> {
        let size = game.board().size;
        if from > size {
            return Err(Error::refused(
                format!("square {from} is past the last square"),
                format!("give a `from` of 0 to {size}"),
            ));
        }
        // A choice can depend on whether the roll is doubles.
        if game.board().has_choices() {
            let (roll, luck) = game.read_roll(roll)?;
            return Ok(Self::of(game, from, roll, luck));
        }
        let (rolls, luck) = game.read_rolls_like(roll)?;
        Ok(Self::of(game, from, rolls[0], luck))
    }

    pub(crate) fn of(game: &Game, from: u32, roll: Roll, luck: u16) -> Self {
        let table = game.table();
        let token = table.token(from);
        let step = |luck| table.step(token, token, table.offset_with(roll, luck));
        // A token that has finished moves no more.
        let has_finished = from == game.board().goal();
        let to = |luck| {
            if has_finished {
                return from;
            }
            table.square(step(luck).token)
        };
        let entry = table.entries()[step(luck).entry];
        let mut destination = Self {
            from,
            roll: entry.chosen.map_or(roll.value, u32::from),
            to: to(luck),
            ..Self::default()
        };
        if table.luck().matters() {
            destination.to_if_unlucky = Some(to(table.luck().worst()));
        }
        if game.board().ladders.iter().any(|ladder| ladder.optional) {
            let stopped = entry.effect.landing().filter(|landing| landing.jumps == 0);
            let left = stopped.and_then(|landing| game.jump_from(landing.after_jumps.into()));
            destination.declines = Some(!has_finished && left.is_some_and(|jump| jump.optional));
        }
        destination
    }

    /// For every square but the goal, and every value of the dice. A choice may depend on more than
    /// the value, so in a game with choices it is for every throw that the rules tell apart.
    pub fn all(game: &Game) -> impl Iterator<Item = Self> {
        game.squares_in_play()
            .flat_map(move |from| Self::rolls(game).map(move |roll| Self::of(game, from, roll, 0)))
    }

    /// The rolls that [`Self::all`] has for each square.
    pub(crate) fn rolls(game: &Game) -> impl Iterator<Item = Roll> {
        let has_choices = game.board().has_choices();
        game.rolls()
            .chunk_by(move |a, b| !has_choices && a.0.value == b.0.value)
            .map(|alike| alike[0].0)
    }
}
