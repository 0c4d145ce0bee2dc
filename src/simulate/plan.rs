//! Which engine plays a game, and how many games a batch has.
//!
//! Both decide a seed's counts, so neither may depend on the machine. A change that alters any
//! counts raises [`STREAM`], and the changelog names the games.

use super::batch::Generators;
use super::kernel::Schedule;
use super::sampler::Sampler;
use crate::error::Result;
use crate::game::{
    Chance, Finish, Game, GameState, Jump, MAX_ROLLS, Needs, Overshoot, endless_game,
};
use crate::monitor::Monitor;

/// The version of the way in which seeds become games. Every run records it.
pub const STREAM: u32 = 4;

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// `None` for the general engine.
    pub schedule: Option<Schedule>,
    pub batch_games: u64,
    /// A rough figure, the same on every machine.
    pub rolls_per_game: u64,
}

impl Plan {
    pub fn new(game: &Game, monitor: &Monitor) -> Result<Self> {
        let schedule = schedule(game);
        let rolls_per_game = rolls_per_game(game, monitor)?;
        // Large enough that the lanes are seldom idle; small enough to share out and to lose to an
        // interrupt.
        let (rolls, powers_of_two) = match schedule {
            Some(Schedule::Queues) => (1 << 24, 13..=18),
            Some(Schedule::SeatBySeat) => (1 << 24, 10..=18),
            None => (1 << 24, 4..=18),
        };
        let power = (rolls / rolls_per_game)
            .max(1)
            .ilog2()
            .clamp(*powers_of_two.start(), *powers_of_two.end());
        Ok(Self {
            schedule,
            batch_games: 1 << power,
            rolls_per_game,
        })
    }
}

/// How a game goes on the vector lanes, or `None` if it does not fit them.
pub fn schedule(game: &Game) -> Option<Schedule> {
    let board = game.board();
    let needs = board.needs();
    // Without `..`, so that a new need has to be let onto the lanes here, or kept off them.
    let Needs {
        ref chances,
        effects: _,
        ref questions,
        ref optional,
        has_general_rules,
        enter_at: _,
        overshoot,
        three_in_a_row: _,
        max_turns: _,
    } = needs;
    if has_general_rules
        || overshoot == Overshoot::Reroll
        || !questions.is_empty()
        || !optional.is_empty()
    {
        return None;
    }
    let has_classroom_rules =
        needs.has_missed_turns() || !chances.is_empty() || board.dice.has_blank();

    // A roll is one byte. A flag takes a bit of it, and a blank takes its highest value.
    let has_flags = game
        .rolls()
        .iter()
        .any(|(roll, _)| roll.again || !roll.enters);
    let roll_values = if has_flags { 64 } else { 128 } - u32::from(has_classroom_rules);
    let fits = board.dice.joint_weight().is_some()
        && board.size <= 255
        && game.highest_roll() < roll_values
        && !has_chance_in_a_chain(game);
    // A bump looks at every seat, so with very many the general engine is quicker.
    let bumps_in_a_crowd = game.tokens_meet() && game.seats() > 128;
    if !fits || bumps_in_a_crowd {
        return None;
    }

    // Each seat in a queue slows every step, but extra rolls slow seat-by-seat play more.
    let most_in_a_queue = match (game.table().has_extra_rolls(), has_classroom_rules) {
        (false, false) if board.rules.finish == Finish::First => 20,
        (false, _) => 8,
        (true, true) => 16,
        (true, false) => 32,
    };
    if game.seats() <= most_in_a_queue {
        Some(Schedule::Queues)
    } else {
        Some(Schedule::SeatBySeat)
    }
}

/// One draw of luck can stop a chain at any of its jumps, but a lane takes all of it or none.
fn has_chance_in_a_chain(game: &Game) -> bool {
    let links_by_chance = |jump: &Jump| {
        game.jump_from(jump.to)
            .is_some_and(|next| jump.chance != Chance::CERTAIN || next.chance != Chance::CERTAIN)
    };
    game.board().rules.chain && game.jumps().iter().any(links_by_chance)
}

/// Roughly the rolls in a game, from a few trial games. It is the same on every machine. The first is
/// played to its end, since a game without one shows far sooner here than in hundreds of lanes.
pub fn rolls_per_game(game: &Game, monitor: &Monitor) -> Result<u64> {
    let is_enough = |trial: Trial| trial.games == 64 || (trial.games > 0 && trial.rolls >= 1 << 16);
    let trial = play_trial_games(game, monitor, is_enough)?;
    Ok(trial.rolls / trial.games)
}

/// Plays many trial games to their ends, for a board on which only some games have none.
pub fn look_for_an_endless_game(game: &Game, monitor: &Monitor) -> Result<()> {
    let is_enough = |trial: Trial| trial.is_between_games && trial.rolls >= 1 << 22;
    play_trial_games(game, monitor, is_enough)?;
    Ok(())
}

#[derive(Clone, Copy, Default)]
struct Trial {
    /// The games that have ended.
    games: u64,
    rolls: u64,
    is_between_games: bool,
}

/// Plays one game at a time, with a fixed seed.
fn play_trial_games(
    game: &Game,
    monitor: &Monitor,
    is_enough: impl Fn(Trial) -> bool,
) -> Result<Trial> {
    const ROLLS_BETWEEN_CHECKS: u64 = 1 << 16;
    let sampler = Sampler::new(game);
    let generator = Generators::new(0, u64::MAX).next_generator();
    let mut state = GameState::new(game);
    let mut trial = Trial::default();
    for roll in sampler.rolls(game, generator).take(MAX_ROLLS as usize) {
        state.play(roll);
        trial.rolls += 1;
        trial.is_between_games = state.ending.is_some();
        if trial.is_between_games {
            trial.games += 1;
            state.restart();
        }
        if is_enough(trial) {
            return Ok(trial);
        }
        if trial.rolls % ROLLS_BETWEEN_CHECKS == 0 {
            monitor.check()?;
        }
    }
    Err(endless_game(game))
}
