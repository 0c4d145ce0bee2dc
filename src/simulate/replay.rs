//! The same games as the fast paths play, followed one by one through the rules.
//!
//! This gives a row for every game, and is the plain statement of the draws that the engines are
//! tested against.

use super::batch::{Batch, ProgressReporter};
use super::general::{self, Moves};
use super::kernel::{Draws, Kernel, LANES, LaneGame, PortableRoller, ROW};
use super::tally::Tally;
use crate::error::Result;
use crate::game::{Effect, Ending, GameState, JumpKind, Offset, Turn};

/// What is played for a missed turn. The table takes no notice of it.
const NOT_ROLLED: Offset = 0;

/// A game, with its rolls and its hits on each jump.
pub struct ReplayedGame<'g> {
    /// How many games of its batch began before it.
    pub number: u64,
    pub state: GameState<'g>,
    pub hits: Vec<u64>,
    pub rolls: u64,
    /// The turns that its lane has spent. The rules skip a token that rolls no more, but a lane
    /// takes time to.
    lane_turns: u64,
}

/// How one game of a run went. See [`Runner::play_recording`](crate::Runner::play_recording).
#[derive(Clone, Copy, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct GameRecord {
    /// Its place in the run, from 1.
    pub number: u64,
    /// How it ended.
    pub ending: Ending,
    /// The winner's seat, from 1, and the turns to win.
    pub win: Option<(usize, u64)>,
    /// The turns of all seats together.
    pub length: u64,
    /// The rolls of all seats.
    pub rolls: u64,
    /// The snakes that they took.
    pub snake_hits: u64,
    /// The ladders that they took.
    pub ladder_hits: u64,
}

impl ReplayedGame<'_> {
    pub fn record(&self, games_before_its_batch: u64) -> GameRecord {
        let hits = |kind| {
            let jumps = self.state.game.jumps().iter().zip(&self.hits);
            jumps
                .filter(|(jump, _)| jump.kind() == kind)
                .map(|(_, hits)| hits)
                .sum()
        };
        GameRecord {
            number: games_before_its_batch + self.number + 1,
            ending: self
                .state
                .ending
                .expect("only games that are over are shown"),
            win: self
                .state
                .finishes
                .0
                .first()
                .map(|turn| (turn.seat + 1, turn.round)),
            length: self.state.length(),
            rolls: self.rolls,
            snake_hits: hits(JumpKind::Snake),
            ladder_hits: hits(JumpKind::Ladder),
        }
    }

    /// Plays a roll, and returns whether the turn goes on.
    fn play(&mut self, roll: Offset) -> bool {
        let (step, _) = self.state.play(roll);
        self.rolls += u64::from(self.state.game.table().effect(step) != Effect::Misses);
        for jump in self.state.game.table().jumps_taken(step.entry) {
            self.hits[jump] += 1;
        }
        step.again
    }

    fn is_to_miss(&self) -> bool {
        self.state.token().misses() > 0
    }

    /// Whether its lane has turns to pass before the next roll, or before the cap.
    fn is_passing(&self) -> bool {
        let Turn { round, seat } = self.state.turn;
        let turns_before = (round - 1) * self.state.seats.len() as u64 + seat as u64;
        self.lane_turns < turns_before + u64::from(self.state.out_of_turns)
    }

    /// How it ended, once its lane has caught up with that.
    fn ending_in_its_lane(game: &ReplayedGame) -> Option<Ending> {
        if game.is_passing() {
            None
        } else {
            game.state.ending
        }
    }

    /// Plays the rolls of one draw of the general engine, and returns whether the turn goes on.
    fn play_draw(&mut self, rolls: &[Offset]) -> bool {
        for &roll in rolls {
            if self.state.ending.is_none() && !self.is_passing() && self.play(roll) {
                return true;
            }
            self.lane_turns += 1;
        }
        false
    }

    /// Plays a lane's steps of one block.
    fn play_block(
        &mut self,
        batch: Batch,
        game: &LaneGame,
        rolls: impl Iterator<Item = Option<Offset>>,
    ) {
        for roll in rolls {
            // A missed turn takes a step, even one in which the lane would have waited.
            let roll = if self.is_to_miss() {
                Some(NOT_ROLLED)
            } else {
                roll
            };
            if self.is_passing() {
                self.lane_turns += 1;
            } else if self.state.ending.is_none()
                && let Some(roll) = roll
            {
                let seat = self.state.turn.seat;
                if !self.play(roll) {
                    // Where play goes on, a token that stops holds up its lane for the rest of the
                    // round.
                    if game.plays_on()
                        && batch
                            .game
                            .stops(batch.game.table().square(self.state.seats[seat].token))
                    {
                        break;
                    }
                    self.lane_turns += 1;
                }
            }
        }
    }
}

/// A batch's games, each in a lane until it is over.
struct Lanes<'g> {
    games: Vec<Option<ReplayedGame<'g>>>,
    started: u64,
    unstarted: u64,
    tally: Tally,
    reporter: ProgressReporter<'g>,
}

impl<'g> Lanes<'g> {
    fn new(batch: Batch<'g>, lanes: usize) -> Self {
        let game = |number| {
            let hits = vec![0; batch.game.jumps().len()];
            Some(ReplayedGame {
                number,
                state: GameState::new(batch.game),
                hits,
                rolls: 0,
                lane_turns: 0,
            })
        };
        let started = batch.games.min(lanes as u64);
        Self {
            games: (0..started).map(game).collect(),
            started,
            unstarted: batch.games - started,
            tally: Tally::new(batch.game),
            reporter: batch.reporter(),
        }
    }

    /// Tells the monitor that each game has had about this number of rolls more, and returns whether any
    /// is left.
    fn report(&mut self, rolls_each: u64) -> Result<bool> {
        let (playing, longest) = self
            .games
            .iter()
            .flatten()
            .fold((0, 0), |(count, longest), game| {
                (count + 1, game.rolls.max(longest))
            });
        self.reporter
            .report(self.unstarted + playing, rolls_each * playing, longest)
            .map(|()| playing > 0)
    }

    /// Each game with its lane.
    fn playing(&mut self) -> impl Iterator<Item = (usize, &mut ReplayedGame<'g>)> {
        self.games
            .iter_mut()
            .enumerate()
            .filter_map(|(lane, game)| Some((lane, game.as_mut()?)))
    }

    /// Counts the games that `ending` says are over, and begins new ones in their lanes, lowest
    /// first.
    fn collect(
        &mut self,
        ending: impl Fn(&ReplayedGame) -> Option<Ending>,
        each: &mut dyn FnMut(&ReplayedGame),
    ) {
        for lane in &mut self.games {
            let Some((ending, game)) = lane.as_mut().and_then(|game| Some((ending(game)?, game)))
            else {
                continue;
            };
            each(game);
            self.tally
                .add_game(ending, &game.state.finishes, game.state.turn);
            self.tally.rolls += u128::from(std::mem::take(&mut game.rolls));
            let hits = self.tally.hits.iter_mut().zip(&mut game.hits);
            for (all, own) in hits {
                *all += u128::from(std::mem::take(own));
            }
            game.state.restart();
            game.lane_turns = 0;
            match self.unstarted.checked_sub(1) {
                Some(fewer) => {
                    game.number = self.started;
                    self.started += 1;
                    self.unstarted = fewer;
                }
                None => *lane = None,
            }
        }
    }
}

/// As the general engine plays. Every lane gets a draw for each seat's turn, whether it needs one
/// or not. Unless they may lag, the lanes that roll again then get one each, in order, until none does.
pub fn in_step(moves: &Moves, batch: Batch, each: &mut dyn FnMut(&ReplayedGame)) -> Result<Tally> {
    let decode = moves.decoder(batch.game);
    let mut draws = general::Draws::new(moves, batch, Kernel::Scalar);
    let mut lanes = Lanes::new(batch, general::LANES);
    let mut rolls = Vec::new();
    let may_lag = general::lanes_may_lag(batch.game);
    while lanes.report(batch.game.seats() as u64)? {
        for _ in 0..batch.game.seats() {
            let mut to_roll: Vec<usize> = (0..lanes.games.len()).collect();
            while !to_roll.is_empty() {
                let mut again = Vec::new();
                for (&lane, &draw) in to_roll.iter().zip(draws.take(to_roll.len())) {
                    decode(draw, &mut rolls);
                    if lanes.games[lane]
                        .as_mut()
                        .is_some_and(|game| game.play_draw(&rolls))
                    {
                        again.push(lane);
                    }
                }
                to_roll = if may_lag { Vec::new() } else { again };
                batch.monitor.check()?;
            }
        }
        lanes.collect(ReplayedGame::ending_in_its_lane, each);
        for lane in (0..lanes.games.len()).rev() {
            if lanes.games[lane].is_none() {
                lanes.games.swap_remove(lane);
            }
        }
    }
    Ok(lanes.tally)
}

/// Each lane has its own four steps of every block.
pub fn in_queues(
    lane_game: &LaneGame,
    batch: Batch,
    each: &mut dyn FnMut(&ReplayedGame),
) -> Result<Tally> {
    let mut roller = PortableRoller::new(lane_game, batch.generators());
    let mut draws = Draws::new();
    let mut lanes = Lanes::new(batch, LANES);
    while lanes.report((draws.rolls.0.len() / LANES) as u64)? {
        roller.fill(&mut draws);
        for (lane, game) in lanes.playing() {
            let slots = (lane..draws.rolls.0.len()).step_by(LANES);
            let rolls =
                slots.map(|at| lane_game.decode(batch.game, draws.rolls.0[at], draws.luck.0[at]));
            game.play_block(batch, lane_game, rolls);
        }
        lanes.collect(ReplayedGame::ending_in_its_lane, each);
    }
    Ok(lanes.tally)
}

/// While any lane is to roll for a seat, all get the next row of rolls. There are no waits among
/// those.
pub fn seat_by_seat(
    lane_game: &LaneGame,
    batch: Batch,
    each: &mut dyn FnMut(&ReplayedGame),
) -> Result<Tally> {
    let mut roller = PortableRoller::new(lane_game, batch.generators());
    let mut draws = Draws::new();
    let blocks = std::iter::repeat_with(|| {
        roller.fill(&mut draws);
        std::iter::zip(draws.rolls.0, draws.luck.0)
    });
    let mut rolls = blocks
        .flatten()
        .filter_map(|(roll, luck)| lane_game.decode(batch.game, roll, luck));
    let mut lanes = Lanes::new(batch, ROW);
    while lanes.report(0)? {
        for seat in 0..batch.game.seats() {
            let seats = batch.game.seats() as u64;
            let is_to_roll = |game: &ReplayedGame| {
                game.state.ending.is_none()
                    && game.state.turn
                        == Turn {
                            round: game.lane_turns / seats + 1,
                            seat,
                        }
            };
            for (_, game) in lanes.playing() {
                if is_to_roll(game) && game.is_to_miss() {
                    game.play(NOT_ROLLED);
                }
            }
            while lanes.playing().any(|(_, game)| is_to_roll(game)) {
                let row: Vec<Offset> = rolls.by_ref().take(ROW).collect();
                for (lane, game) in lanes.playing().filter(|(_, game)| is_to_roll(game)) {
                    game.play(row[lane]);
                }
                lanes.report(1)?;
            }
            for (_, game) in lanes.playing() {
                game.lane_turns += 1;
            }
        }
        lanes.collect(|game| game.state.ending, each);
    }
    Ok(lanes.tally)
}
