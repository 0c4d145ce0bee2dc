//! Runs the general engine's loop, which knows only whose turn it is and when a game is over.

use super::draws::Draws;
use super::first_rolls::{FirstRolls, STOPPED};
use super::moves::{Action, Move, Moves};
use super::progress::Progress;
use super::rows::{LANES, LaneSet, Row};
use super::watcher::{Ended, Played, Watcher};
use crate::error::Result;
use crate::game::{Ending, Finishes, Game, ONE_LEVEL, Token, Tokens, Turn};
use crate::simulate::batch::Batch;
use crate::simulate::kernel::Kernel;

/// With more seats than this, no step goes through them all. Meetings are then found by noting who
/// lands on each square.
const FEW_SEATS: usize = 16;

/// Whether a lane that rolls again may lag behind, which moves all its tokens. A seed's counts depend
/// on it.
pub fn lanes_may_lag(game: &Game) -> bool {
    game.table().has_extra_rolls() && game.seats() <= FEW_SEATS
}

/// Plays a batch's games, and shows them to the watcher.
pub fn play(
    moves: &Moves,
    batch: Batch,
    mut draws: Draws,
    kernel: Kernel,
    watcher: &mut impl Watcher,
) -> Result<()> {
    let mut lanes = Lanes::new(moves, batch, kernel, watcher);
    while !lanes.games.is_empty() {
        for seat in 0..batch.game.seats() {
            lanes.play_turn(seat, &mut draws)?;
        }
        lanes.end_round();
    }
    lanes.watcher.read_notes(moves, &mut lanes.moves);
    lanes.progress.finish()
}

/// The game in a lane, but for its tokens.
#[derive(Default)]
struct InPlay {
    /// How many games of its batch began before it.
    number: u64,
    /// The steps that the batch had made by then.
    began: u64,
    /// How many of its tokens still roll. None does once it has ended.
    rolling: usize,
}

/// A game that has ended in this round.
#[derive(Clone, Copy)]
struct Over {
    lane: usize,
    /// It is overruled if someone finished earlier.
    ending: Ending,
    /// The turns of all seats before its last, counting those that stopped tokens passed.
    turns_before: u64,
}

struct Lanes<'a, W> {
    game: &'a Game,
    layout: &'a Moves,
    /// The layout's moves, with the watcher's notes. Unused ones make them up to a power of two.
    moves: Vec<Move>,
    watcher: &'a mut W,
    kernel: Kernel,

    /// One for each lane in use. Those are always the first lanes.
    games: Vec<InPlay>,
    /// The finishes in each lane, if games go on after the first. Otherwise it is empty.
    finishes: Vec<Finishes>,
    /// A row for each seat. In a lane that lags, each token is that many rows further down.
    tokens: Vec<Row<Token>>,
    first_rolls: Box<FirstRolls>,
    /// In a crowd, the seat that last landed on each square of each lane. Otherwise it is empty.
    last_on: Vec<u16>,
    /// The length of each lane's part of that.
    squares: usize,
    /// The steps that each lane lags by. Those are rolls of one game, so there are not too many.
    lags: Row<u32>,
    may_lag: bool,
    /// Where turns can be cancelled, the token that is to roll as it was when its turn began.
    turn_starts: Row<Token>,
    /// Whether a meeting only ever puts a token on another square, from which it plays on.
    has_simple_meetings: bool,
    ended: Vec<Over>,
    /// Each seat's first token, stopped if it is on a trap.
    openings: Vec<Token>,
    rolling_at_first: usize,

    steps: u64,
    batch_games: u64,
    unstarted: u64,
    progress: Progress<'a>,
}

impl<'a, W: Watcher> Lanes<'a, W> {
    fn new(layout: &'a Moves, batch: Batch<'a>, kernel: Kernel, watcher: &'a mut W) -> Self {
        let game = batch.game;
        let in_use = batch.games.min(LANES as u64) as usize;
        let plays_on = game.finishers_needed() > 1 && !W::IS_RACE;
        let is_crowd = game.tokens_meet() && game.seats() > FEW_SEATS && !game.tokens_can_share();
        let squares = if is_crowd {
            game.board().size as usize + 1
        } else {
            0
        };
        let mut moves = layout.moves().to_vec();
        for (index, quick) in moves.iter_mut().enumerate() {
            let entry = layout.entries(index).first().map(|&entry| entry as usize);
            match watcher.note(entry) {
                Some(note) => quick.note = note,
                None => quick.action = quick.action.by_the_rules(),
            }
        }
        moves.resize(moves.len().next_power_of_two(), Move::default());
        let mut openings = layout.openings.clone();
        for (token, square) in openings.iter_mut().zip(game.board().openings()) {
            if game.stops(square) {
                *token = stopped(*token);
            }
        }
        let mut lanes = Self {
            game,
            layout,
            first_rolls: Box::new(FirstRolls::new(game, layout)),
            moves,
            watcher,
            kernel,
            games: (0..in_use).map(|_| InPlay::default()).collect(),
            finishes: vec![Finishes::default(); if plays_on { in_use } else { 0 }],
            tokens: vec![Row::of(Token(0)); game.seats()],
            last_on: vec![0; in_use * squares],
            squares,
            lags: Row::of(0),
            may_lag: lanes_may_lag(game) && !W::IS_RACE,
            turn_starts: Row::of(Token(0)),
            has_simple_meetings: !(game.board().rules.block
                || game.has_traps()
                || game.tokens_can_share()),
            ended: Vec::new(),
            rolling_at_first: openings.iter().filter(|&&token| !is_stopped(token)).count(),
            openings,
            steps: 0,
            batch_games: batch.games,
            unstarted: batch.games,
            progress: Progress::new(layout, batch),
        };
        for lane in 0..in_use {
            lanes.begin_game(lane);
        }
        lanes
    }

    /// Plays the turn of the tokens in one row; or if lanes may lag, one roll of it.
    fn play_turn(&mut self, seat: usize, draws: &mut Draws) -> Result<()> {
        let in_use = self.games.len();
        if self.game.table().has_cancels() {
            for lane in (0..in_use).filter(|&lane| !self.first_rolls.rolls_again(lane)) {
                self.turn_starts[lane] = self.tokens[seat][lane];
            }
        }
        let drawn = draws.take(in_use);
        let unusual = self.play_first_rolls(seat, drawn);
        self.play_unusual_moves(seat, &unusual, drawn);
        if self.may_lag {
            self.kernel.vectorised(
                #[inline(always)]
                || {
                    self.first_rolls
                        .hold_back(&mut self.tokens, &mut self.lags, in_use)
                },
            );
        } else if self.game.table().has_extra_rolls() {
            self.play_extra_rolls(seat, draws)?;
        }
        self.watcher.end_turn(Played {
            seat,
            lanes: in_use,
            notes: &self.first_rolls.notes,
            before: &self.first_rolls.origins,
            after: &self.tokens[seat],
        });

        self.steps += self.layout.stride();
        let may_end_a_round = self.may_lag || seat == self.tokens.len() - 1;
        if may_end_a_round && let Some(cap) = self.game.board().rules.max_turns {
            self.stop_capped_games(seat, cap);
        }
        self.count_draws(in_use, 1)
    }

    /// Returns the lanes whose moves are unusual.
    fn play_first_rolls(&mut self, seat: usize, draws: &[u32]) -> LaneSet {
        let game = self.game;
        let first = &mut *self.first_rolls;
        let is_crowd = !self.last_on.is_empty();
        let mut unusual = self.kernel.vectorised(
            #[inline(always)]
            || {
                first.play::<W>(&mut self.tokens[seat], draws, &mut self.moves);
                if game.tokens_meet() && !is_crowd {
                    let is_simple = self.has_simple_meetings;
                    first.find_meetings(game, &mut self.tokens, seat, draws.len(), is_simple);
                }
                Action::unusual_in(&first.actions)
            },
        );
        if is_crowd {
            for lane in 0..draws.len() {
                let has_rolled = self.first_rolls.origins[lane].misses() == 0;
                if has_rolled && self.may_meet(seat, lane, self.tokens[seat][lane]) {
                    unusual.insert(lane);
                }
            }
        }
        unusual
    }

    #[inline(never)]
    fn play_unusual_moves(&mut self, seat: usize, lanes: &LaneSet, draws: &[u32]) {
        let is_lone = W::COUNTS_USES && self.tokens.len() == 1;
        for lane in lanes.iter() {
            if self.first_rolls.actions[lane].only_wins() {
                let index = self.first_rolls.indexes[lane] as usize;
                let turns_before = self.turns_before(lane) + self.layout.earlier_rolls(index);
                if is_lone && self.unstarted >= LANES as u64 {
                    self.replace_won_game(lane, turns_before);
                } else {
                    self.stop_token(seat, lane, turns_before, true);
                }
                continue;
            }
            self.first_rolls
                .take_back::<W>(&mut self.tokens[seat], lane, &mut self.moves);
            let again = self.play_by_the_rules(seat, lane, draws[lane]);
            self.first_rolls.set_again(lane, again);
        }
    }

    /// Does at once what the end of the round would do. It is for a round of one step, after which
    /// every lane is sure of a game.
    #[inline(always)]
    fn replace_won_game(&mut self, lane: usize, turns_before: u64) {
        self.count_game(Over {
            lane,
            ending: Ending::Finished,
            turns_before,
        });
        self.begin_game(lane);
        self.games[lane].began += self.layout.stride();
    }

    /// Each pass gives one draw to each lane that still rolls, in order.
    fn play_extra_rolls(&mut self, seat: usize, draws: &mut Draws) -> Result<()> {
        let mut lanes: Vec<usize> = Action::again_in(&self.first_rolls.actions).iter().collect();
        let mut rolls = Vec::with_capacity(lanes.len());
        let mut passes = 1;
        while !lanes.is_empty() {
            // The look-ups come first, so that none waits for a store.
            let drawn = draws.take(lanes.len());
            rolls.extend(lanes.iter().zip(drawn).map(|(&lane, &draw)| {
                let index = (self.tokens[seat][lane].0 + (draw & self.first_rolls.mask)) as usize;
                (
                    lane,
                    draw,
                    self.moves[index].action,
                    self.layout.entries(index)[0],
                )
            }));
            let mut count = 0;
            for (lane, draw, action, entry) in rolls.drain(..) {
                lanes[count] = lane;
                count += usize::from(self.play_extra_roll(seat, lane, draw, action, entry));
                self.first_rolls.set_again(lane, false);
            }
            lanes.truncate(count);
            passes += 1;
            self.count_draws(drawn.len(), passes)?;
        }
        Ok(())
    }

    /// Returns whether the turn goes on.
    #[inline(always)]
    fn play_extra_roll(
        &mut self,
        seat: usize,
        lane: usize,
        draw: u32,
        action: Action,
        entry: u32,
    ) -> bool {
        let moved = action.apply(self.tokens[seat][lane]);
        if action.is_unusual() || (self.game.tokens_meet() && self.may_meet(seat, lane, moved)) {
            return self.play_by_the_rules(seat, lane, draw);
        }
        self.tokens[seat][lane] = moved;
        self.watcher.roll(lane, entry as usize);
        action.again()
    }

    /// Whether another token may be where this seat's has moved to.
    #[inline(always)]
    fn may_meet(&mut self, seat: usize, lane: usize, moved: Token) -> bool {
        let square = self.game.meeting_square_of()(moved) as usize;
        if self.last_on.is_empty() {
            return self.tokens.iter().any(|row| row[lane].row() == square);
        }
        let of_lane = &mut self.last_on[lane * self.squares..][..self.squares];
        let Some(last) = of_lane.get_mut(square) else {
            return false;
        };
        let other = usize::from(*last);
        let meets = other != seat && self.tokens[other][lane].row() == square;
        if !meets {
            *last = seat as u16;
        }
        meets
    }

    /// Plays an unusual move, and returns whether the turn goes on.
    #[inline(never)]
    fn play_by_the_rules(&mut self, seat: usize, lane: usize, draw: u32) -> bool {
        let game = self.game;
        let table = game.table();
        let token = self.tokens[seat][lane];
        let index = token.0 + draw % ONE_LEVEL;
        let (&last, earlier) = self
            .layout
            .entries(index as usize)
            .split_last()
            .expect("it is a roll");
        for &entry in earlier {
            self.watcher.roll(lane, entry as usize);
        }

        let entry = table.with_luck(last as usize, (draw / ONE_LEVEL) as u16);
        let mut step = table.step_by(entry, token, self.turn_starts[lane]);
        if game.tokens_meet() {
            (step, _) = game.meet(&mut InLane { lanes: self, lane }, seat, step);
        }
        self.watcher.roll(lane, step.entry);
        self.tokens[seat][lane] = step.token;
        let square = table.square(step.token);
        if !step.again && game.stops(square) {
            let turns_before = self.turns_before(lane) + earlier.len() as u64;
            self.stop_token(seat, lane, turns_before, square == game.board().goal());
        }
        step.again
    }

    /// The turns of all seats that a lane's game had before this step.
    #[inline(always)]
    fn turns_before(&self, lane: usize) -> u64 {
        self.steps - self.games[lane].began - u64::from(self.lags[lane])
    }

    /// A token has finished, or else is on a trap.
    #[inline(always)]
    fn stop_token(&mut self, row: usize, lane: usize, turns_before: u64, has_finished: bool) {
        if has_finished && self.finishes.is_empty() {
            return self.stop_game(row, lane, Ending::Finished, turns_before);
        }
        let mut is_last_needed = false;
        if has_finished {
            let turn = Turn::after(turns_before, self.tokens.len());
            self.finishes[lane].0.push(turn);
            is_last_needed = self.finishes[lane].0.len() == self.game.finishers_needed();
        }
        self.games[lane].rolling -= 1;
        if is_last_needed || self.games[lane].rolling == 0 {
            self.stop_game(row, lane, Ending::Stuck, turns_before);
        } else {
            let token = &mut self.tokens[row][lane];
            *token = stopped(*token);
        }
    }

    #[inline(always)]
    fn stop_game(&mut self, row: usize, lane: usize, ending: Ending, turns_before: u64) {
        self.games[lane].rolling = 0;
        self.ended.push(Over {
            lane,
            ending,
            turns_before,
        });
        for later in &mut self.tokens[row + 1..] {
            later[lane] = stopped(later[lane]);
        }
        self.watcher.stop_game(lane);
    }

    #[inline(never)]
    fn end_round(&mut self) {
        self.watcher.end_round(&self.tokens, self.games.len());

        let mut ended = std::mem::take(&mut self.ended);
        let to_begin = self.unstarted.min(ended.len() as u64) as usize;
        if to_begin < ended.len() {
            // The lowest lanes get the last games. A seed's counts depend on that.
            ended.sort_unstable_by_key(|over| over.lane);
        }
        for (index, &over) in ended.iter().enumerate() {
            self.count_game(over);
            if index < to_begin {
                self.begin_game(over.lane);
            }
        }
        for over in ended[to_begin..].iter().rev() {
            self.close_lane(over.lane);
        }
        ended.clear();
        self.ended = ended;
    }

    fn stop_capped_games(&mut self, row: usize, cap: u64) {
        let turns = cap.saturating_mul(self.tokens.len() as u64);
        for lane in 0..self.games.len() {
            if self.turns_before(lane) == turns && self.games[lane].rolling > 0 {
                self.stop_game(row, lane, Ending::Capped, turns - 1);
            }
        }
    }

    #[inline(always)]
    fn count_game(&mut self, over: Over) {
        let mut game = Ended {
            number: self.games[over.lane].number,
            ending: over.ending,
            turns_before: over.turns_before,
            finishes: None,
        };
        if let Some(finishes) = self.finishes.get(over.lane) {
            game.ending = finishes.ending(over.ending);
            game.finishes = Some(finishes);
        }
        self.watcher.end_game(over.lane, game);
    }

    #[inline(always)]
    fn begin_game(&mut self, lane: usize) {
        self.games[lane] = InPlay {
            number: self.batch_games - self.unstarted,
            began: self.steps,
            rolling: self.rolling_at_first,
        };
        self.unstarted -= 1;
        self.lags[lane] = 0;
        for (row, &token) in self.tokens.iter_mut().zip(&self.openings) {
            row[lane] = token;
        }
        if let Some(finishes) = self.finishes.get_mut(lane) {
            finishes.0.clear();
        }
        if !self.last_on.is_empty() {
            for (seat, square) in (0..).zip(self.game.board().openings()) {
                self.last_on[lane * self.squares + square as usize] = seat;
            }
        }
    }

    /// Gives a lane that has no more games to the last one in use, so that no pass has idle lanes.
    fn close_lane(&mut self, lane: usize) {
        self.games.swap_remove(lane);
        let last = self.games.len();
        if !self.finishes.is_empty() {
            self.finishes.swap_remove(lane);
        }
        for row in &mut self.tokens {
            row[lane] = row[last];
        }
        self.lags[lane] = self.lags[last];
        self.turn_starts[lane] = self.turn_starts[last];
        let of_last = last * self.squares..(last + 1) * self.squares;
        self.last_on.copy_within(of_last, lane * self.squares);
        self.first_rolls.change_lane(last, lane);
        self.watcher.change_lane(last, lane);
    }

    /// `passes` are those of the present turn. The error ends the batch.
    #[inline]
    fn count_draws(&mut self, draws: usize, passes: u64) -> Result<()> {
        if self.progress.add_draws(draws) {
            self.report(passes)?;
        }
        Ok(())
    }

    #[cold]
    fn report(&mut self, passes: u64) -> Result<()> {
        if self.progress.take_full_notes() {
            self.watcher.read_notes(self.layout, &mut self.moves);
        }
        let seats = self.tokens.len() as u64;
        let rolls_so_far = |game: &InPlay| (self.steps - game.began) * game.rolling as u64 / seats;
        let longest = self.games.iter().map(rolls_so_far).max().unwrap_or(0) + passes;
        let unfinished = self.unstarted + self.games.len() as u64;
        self.progress.report(unfinished, longest)
    }
}

/// One lane's tokens, for a meeting.
struct InLane<'l, 'a, W> {
    lanes: &'l mut Lanes<'a, W>,
    lane: usize,
}

impl<W> Tokens for InLane<'_, '_, W> {
    fn token(&self, seat: usize) -> Token {
        self.lanes.tokens[seat][self.lane]
    }

    fn displace(&mut self, seat: usize, square: u32) {
        let game = self.lanes.game;
        let token = &mut self.lanes.tokens[seat][self.lane];
        let rolling = &mut self.lanes.games[self.lane].rolling;
        *rolling += usize::from(is_stopped(*token));
        *token = game.table().token(square);
        if game.stops(square) {
            *token = stopped(*token);
            *rolling -= 1;
        }
    }

    fn last_on(&mut self, square: u32) -> Option<&mut u16> {
        let index = self.lane * self.lanes.squares + square as usize;
        self.lanes.last_on.get_mut(index)
    }
}

fn stopped(token: Token) -> Token {
    Token(token.0 | STOPPED)
}

fn is_stopped(token: Token) -> bool {
    token.0 >= STOPPED
}
