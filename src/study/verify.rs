//! Holds another program's games against the exact distribution, and looks for the slip if they
//! disagree.

use crate::error::{Error, ErrorKind, Result};
use crate::exact::{self, Budget, Request};
use crate::figures::Bin;
use crate::figures::fit::{Fit, LEVEL};
use crate::game::{Board, Dice, Game, Named, Overshoot};
use crate::monitor::Monitor;
use crate::text::join;
use rayon::prelude::*;
use serde::Serialize;
use std::collections::BTreeMap;

/// Whether some games' turns to win could have come from a board.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// How many games there were.
    pub games: u64,
    /// A program that is right fails this at most once in 1,000 times.
    pub agrees: bool,
    /// From a chi-squared test; 0 if a game is impossible, and `None` if the games are too few to
    /// test.
    pub p_value: Option<f64>,
    /// If they disagree, the slips that would explain them, likeliest first.
    pub suspects: Vec<Suspect>,
    /// If they agree, the slips that would too.
    pub not_ruled_out: Vec<Suspect>,
    /// Their mean.
    pub mean: f64,
    /// The board's.
    pub exact_mean: f64,
    /// A number of turns among them in which no game can be won.
    pub impossible: Option<u64>,
    #[serde(skip)]
    pub(crate) slips_tried: usize,
}

/// A slip that fits the games.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Suspect {
    /// A setting, such as `overshoot=win` or `remove_jump=47`; or `turns+1` or `turns-1` for a
    /// count that is off by one.
    pub change: String,
    /// Of the games, held against the board with that slip.
    pub p_value: Option<f64>,
}

/// How well one distribution fits the games.
struct Score {
    p_value: Option<f64>,
    impossible: Option<u64>,
    log_likelihood: f64,
}

impl Score {
    fn fits(&self) -> bool {
        self.p_value.is_none_or(|p_value| p_value >= LEVEL)
    }
}

/// The distribution of turns to win among the games that finish, with no holes.
struct Expected {
    bins: Vec<Bin>,
    longest: u64,
    mean: f64,
}

impl Expected {
    fn of(game: &Game, budget: Budget) -> Result<Self> {
        let mut figures = exact::solve_as(game, Request::new(budget))?;
        let finished = figures.outcomes.finished;
        let longest = figures.turns.max.unwrap_or(u64::MAX);
        let Some(mean) = figures
            .turns
            .mean
            .filter(|_| !figures.distribution.is_empty())
        else {
            let cause = "games on this board are never won, or take too many turns to list";
            return Err(ErrorKind::TooLarge.because(
                cause,
                "try the program on an easier board, or change `max_turns`",
            ));
        };
        for bin in figures.distribution.iter_mut() {
            bin.share /= finished;
        }
        Ok(Self {
            bins: figures.distribution,
            longest,
            mean,
        })
    }

    /// `miscount` is what the program is supposed to add to each game's turns.
    fn score(&self, counts: &BTreeMap<u64, u64>, miscount: i64) -> Score {
        let games: u64 = counts.values().sum();
        let observed = |(&turns, &count): (&u64, &u64)| Bin {
            turns: turns.saturating_add_signed(-miscount),
            games: Some(count),
            share: count as f64 / games as f64,
        };
        let observed = Vec::from_iter(counts.iter().map(observed));
        // Past the end of the list, a game is very rare but possible.
        let chance = |bin: &Bin| match bin
            .turns
            .checked_sub(self.bins[0].turns)
            .filter(|_| bin.turns <= self.longest)
        {
            Some(index) => self.bins.get(index as usize).map_or(1e-13, |bin| bin.share),
            None => 0.0,
        };
        let impossible = observed
            .iter()
            .find(|bin| chance(bin) == 0.0)
            .map(|bin| bin.turns);
        let tested = Fit::of(games, &observed, &self.bins, 1.0, &[]).map(|fit| fit.p_value);
        let is_certain = self.bins.len() == 1;
        Score {
            p_value: impossible
                .map(|_| 0.0)
                .or(tested)
                .or(is_certain.then_some(1.0)),
            impossible,
            log_likelihood: observed
                .iter()
                .map(|bin| bin.share * chance(bin).ln())
                .sum(),
        }
    }

    fn is_like(&self, other: &Self) -> bool {
        let is_same = |(ours, theirs): (&Bin, &Bin)| {
            ours.turns == theirs.turns && (ours.share - theirs.share).abs() < 1e-12
        };
        self.bins.iter().zip(&other.bins).all(is_same)
    }
}

/// `counts` has the games that were won in each number of turns.
pub fn verify(game: &Game, counts: &BTreeMap<u64, u64>, monitor: &Monitor) -> Result<Verdict> {
    let games = counts
        .values()
        .try_fold(0u64, |sum, &count| sum.checked_add(count))
        .filter(|&games| games > 0);
    let games = games.ok_or_else(|| {
        Error::refused(
            "there are no games to check, or over 2^64",
            "give the turns to win of each game",
        )
    })?;
    let expected = Expected::of(game, Budget::new(Budget::AMPLE, monitor))?;
    let score = expected.score(counts, 0);

    let slips = slips(game.board());
    monitor.expect_rows(slips.len());
    let budget = Budget::new(
        (Budget::AMPLE / slips.len() as u64).min(5 * Budget::MODEST),
        monitor,
    );
    let scored = slips.into_par_iter().filter_map(|(change, slip)| {
        let mut board = game.board().clone();
        slip(&mut board);
        let theirs = monitor
            .check()
            .and_then(|()| Expected::of(&Game::new(board)?, budget));
        monitor.add_rows(1);
        // A slip that changes nothing can neither be blamed nor ruled out.
        Some((
            change,
            theirs
                .ok()
                .filter(|theirs| !theirs.is_like(&expected))?
                .score(counts, 0),
        ))
    });
    let mut scored: Vec<(String, Score)> = scored.collect();
    monitor.check()?;
    scored.extend([1, -1].map(|miscount| {
        (
            format!("turns{miscount:+}"),
            expected.score(counts, miscount),
        )
    }));
    scored.sort_by(|a, b| b.1.log_likelihood.total_cmp(&a.1.log_likelihood));

    let slips_tried = scored.len();
    let fitting = scored.into_iter().filter(|(_, score)| score.fits());
    let fitting = fitting
        .map(|(change, score)| Suspect {
            change,
            p_value: score.p_value,
        })
        .collect();
    let (suspects, not_ruled_out) = if score.fits() {
        (Vec::new(), fitting)
    } else {
        (fitting, Vec::new())
    };
    let mean = counts
        .iter()
        .map(|(&turns, &count)| turns as f64 * count as f64)
        .sum::<f64>()
        / games as f64;
    let Score {
        p_value,
        impossible,
        ..
    } = score;
    Ok(Verdict {
        games,
        agrees: score.fits(),
        p_value,
        suspects,
        not_ruled_out,
        mean,
        exact_mean: expected.mean,
        impossible,
        slips_tried,
    })
}

type Slip = Box<dyn Fn(&mut Board) + Send>;

/// The slips that such programs have, each as a setting and as the change that it makes.
fn slips(board: &Board) -> Vec<(String, Slip)> {
    let mut slips: Vec<(String, Slip)> = Vec::new();
    for &rule in Overshoot::ALL
        .iter()
        .filter(|&&rule| rule != board.rules.overshoot)
    {
        slips.push((
            format!("overshoot={rule}"),
            Box::new(move |board| board.rules.overshoot = rule),
        ));
    }
    let start = u32::from(board.rules.start != 1);
    let chain = !board.rules.chain;
    slips.push((
        format!("start={start}"),
        Box::new(move |board| board.rules.start = start),
    ));
    slips.push((
        format!("chain={chain}"),
        Box::new(move |board| board.rules.chain = chain),
    ));
    if let Some(sides) = board
        .dice
        .sides()
        .filter(|_| board.dice.other_sides.is_empty())
        .map(|sides| sides as u32)
    {
        let mut with_faces = |change: String, faces: std::ops::RangeInclusive<u32>| {
            let fair = Dice::fair(faces);
            slips.push((
                change,
                Box::new(move |board| {
                    board.dice = Dice {
                        count: board.dice.count,
                        combine: board.dice.combine,
                        ..fair.clone()
                    }
                }),
            ));
        };
        for sides in [sides - 1, sides + 1] {
            with_faces(format!("sides={sides}"), 1..=sides);
        }
        // A die that counts from 0. The setting replaces all the dice, so it is only for one.
        for highest in [sides - 1, sides]
            .into_iter()
            .filter(|_| board.dice.count == 1)
        {
            with_faces(format!("dice={}", join(0..=highest, "+")), 0..=highest);
        }
    }
    for from in board.jumps().map(|jump| jump.from) {
        slips.push((
            format!("remove_jump={from}"),
            Box::new(move |board| board.remove_jump(from)),
        ));
    }
    slips
}
