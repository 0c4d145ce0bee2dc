//! The slips that such programs have, and the search for those that fit a sample.

use super::expected::{Expected, Sample};
use super::{Suspect, Verdict};
use crate::error::Result;
use crate::exact::{self, Budget};
use crate::game::{Again, Board, Dice, Game, Jump, JumpKind, Overshoot};
use crate::monitor::Monitor;
use crate::named::Named;
use crate::text::join;
use rayon::prelude::*;
use std::collections::BTreeMap;

/// The work for the whole search, in the solver's units: some seconds. It is counted and not timed,
/// so that a file always gets the same answer.
const MOST_WORK: u64 = 4 * Budget::MODEST;
/// What it costs to compile a square, and to test a row of a distribution.
const WORK_FOR_A_SQUARE: u64 = 300;
const WORK_FOR_A_ROW: u64 = 300;
/// Neighbouring ends of a jump fit almost alike, so only the best few are listed.
const MOST_MOVED_JUMPS: usize = 12;

/// One way in which a program can differ from the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slip {
    Overshoot(Overshoot),
    Start(u32),
    Chain(bool),
    Sides(u32),
    /// The die gives from 0 to this.
    FromZero(u32),
    /// This value earns another roll.
    AgainOn(u32),
    NeverAgain,
    /// This is added to the count of turns.
    Miscount(i64),
    /// Everyone's turns are counted.
    Length,
    NoJumps(JumpKind),
    RemoveJump(u32),
    MoveJump {
        from: u32,
        to: u32,
    },
}

/// As `--vary` writes it, where it is a setting.
impl std::fmt::Display for Slip {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::Overshoot(rule) => write!(f, "overshoot={rule}"),
            Self::Start(square) => write!(f, "start={square}"),
            Self::Chain(chain) => write!(f, "chain={chain}"),
            Self::Sides(sides) => write!(f, "sides={sides}"),
            Self::FromZero(highest) => write!(f, "dice={}", join(0..=highest, "+")),
            Self::AgainOn(value) => write!(f, "again_on={value}"),
            Self::NeverAgain => write!(f, "again_on=none"),
            Self::Miscount(by) => write!(f, "turns{by:+}"),
            Self::Length => write!(f, "length"),
            Self::NoJumps(kind) => write!(f, "no_{kind}s"),
            Self::RemoveJump(from) => write!(f, "remove_jump={from}"),
            Self::MoveJump { from, to } => write!(f, "jump={from}:{to}"),
        }
    }
}

impl Slip {
    /// The board that a program with this slip plays.
    fn game(self, game: &Game) -> Result<Game> {
        let mut board = game.board().clone();
        let with_faces = |dice: &Dice, faces| Dice {
            count: dice.count,
            combine: dice.combine,
            ..Dice::fair(faces)
        };
        match self {
            Self::Overshoot(rule) => board.rules.overshoot = rule,
            Self::Start(square) => board.rules.start = square,
            Self::Chain(chain) => board.rules.chain = chain,
            Self::Sides(sides) => board.dice = with_faces(&board.dice, 1..=sides),
            Self::FromZero(highest) => board.dice = with_faces(&board.dice, 0..=highest),
            Self::AgainOn(value) => board.rules.again_on = vec![Again::Value(value)],
            Self::NeverAgain => board.rules.again_on.clear(),
            Self::NoJumps(JumpKind::Snake) => board.snakes.clear(),
            Self::NoJumps(JumpKind::Ladder) => board.ladders.clear(),
            Self::RemoveJump(from) => board.remove_jump(from),
            Self::MoveJump { from, to } => {
                let chance = game
                    .jump_from(from)
                    .map_or(crate::game::Chance::CERTAIN, |jump| jump.chance);
                board.remove_jump(from);
                board.add_jump(Jump {
                    chance,
                    ..Jump::new(from, to)
                });
            }
            Self::Miscount(_) | Self::Length => {}
        }
        Game::new(board)
    }

    fn is_a_moved_jump(self) -> bool {
        matches!(self, Self::MoveJump { .. })
    }
}

/// Every slip but a jump that ends elsewhere, commonest first.
fn usual_slips(board: &Board) -> Vec<Slip> {
    let rules = &board.rules;
    let mut slips = vec![Slip::Miscount(1), Slip::Miscount(-1)];
    slips.extend(
        Overshoot::ALL
            .iter()
            .filter(|&&rule| rule != rules.overshoot)
            .map(|&rule| Slip::Overshoot(rule)),
    );
    slips.push(Slip::Start(u32::from(rules.start != 1)));
    slips.push(Slip::Chain(!rules.chain));
    if board.players.len() > 1 {
        slips.push(Slip::Length);
    }
    if let (Some(sides), []) = (board.dice.sides(), &board.dice.other_sides[..]) {
        let sides = sides as u32;
        slips.extend([Slip::Sides(sides - 1), Slip::Sides(sides + 1)]);
        // That setting replaces all the dice, so it is only for one.
        if board.dice.count == 1 {
            slips.extend([Slip::FromZero(sides - 1), Slip::FromZero(sides)]);
        }
    }
    slips.push(if rules.again_on.is_empty() {
        Slip::AgainOn(6)
    } else {
        Slip::NeverAgain
    });
    for (kind, jumps) in [
        (JumpKind::Snake, &board.snakes),
        (JumpKind::Ladder, &board.ladders),
    ] {
        if !jumps.is_empty() {
            slips.push(Slip::NoJumps(kind));
        }
    }
    slips.extend(board.jumps().map(|jump| Slip::RemoveJump(jump.from)));
    slips
}

fn moved_jumps(board: &Board) -> impl Iterator<Item = Slip> {
    board.jumps().flat_map(|jump| {
        let ends = (0..=board.size).filter(|&to| to != jump.from && to != jump.to);
        ends.map(|to| Slip::MoveJump {
            from: jump.from,
            to,
        })
    })
}

struct Search<'a> {
    game: &'a Game,
    sample: Sample,
    expected: Expected,
    /// For each slip.
    budget: Budget<'a>,
    /// A slip whose mean is further than this from the sample's is not worth solving in full.
    mean_margin: f64,
}

impl Search<'_> {
    /// The slip and its rank, if it changes the game and fits the sample.
    fn try_slip(&self, slip: Slip) -> Option<(Suspect, f64)> {
        let mut budget = self.budget;
        let theirs = match slip {
            Slip::Miscount(by) => self.expected.miscounted(by),
            Slip::Length => Expected::length(self.game, &mut budget).ok()?,
            _ => {
                let game = slip.game(self.game).ok()?;
                if slip.is_a_moved_jump()
                    && (exact::mean_with(&game, &mut budget.clone()).ok()?? - self.sample.mean)
                        .abs()
                        > self.mean_margin
                {
                    return None;
                }
                Expected::turns(&game, &mut budget).ok()?
            }
        };
        let score = theirs.score(&self.sample);
        // A jump has many other ends, and the best of them would otherwise beat a simpler slip by
        // luck.
        let prior = if slip.is_a_moved_jump() {
            -f64::from(self.game.board().size).ln()
        } else {
            0.0
        };
        let suspect = Suspect {
            change: slip.to_string(),
            p_value: score.p_value,
            slip,
        };
        (score.fits() && !theirs.is_like(&self.expected))
            .then_some((suspect, score.log_likelihood + prior))
    }
}

/// Adds the slips that fit the games to their verdict.
pub fn find_slips(
    game: &Game,
    counts: &BTreeMap<u64, u64>,
    verdict: &mut Verdict,
    monitor: &Monitor,
) -> Result<()> {
    let Some(sample) = Sample::new(counts) else {
        return Ok(());
    };
    let board = game.board();
    let mut budget = Budget::ample(monitor);
    let expected = Expected::turns(game, &mut budget)?;
    let work_for_a_slip = Budget::AMPLE - budget.left
        + WORK_FOR_A_SQUARE * u64::from(board.size)
        + WORK_FOR_A_ROW * expected.rows() as u64;

    let mut slips = usual_slips(board);
    let mut all = slips.len();
    let affordable = (MOST_WORK / work_for_a_slip).max(4) as usize;
    if !verdict.agrees {
        all += game.jumps().len() * (board.size as usize - 1);
        slips.extend(moved_jumps(board).take(affordable));
    }
    slips.truncate(affordable);
    verdict.slips_tried = slips.len();
    verdict.slips_untried = all - slips.len();

    // Games vary by about their mean, so this is over five standard errors.
    let mean_margin = 6.0 * sample.mean / (sample.games as f64).sqrt();
    let budget = Budget::new((4 * work_for_a_slip).max(Budget::MODEST / 20), monitor);
    let search = Search {
        game,
        sample,
        expected,
        budget,
        mean_margin,
    };
    monitor.expect_rows(slips.len());
    let try_slip = |slip| {
        monitor.check().ok()?;
        let fitting = search.try_slip(slip);
        monitor.add_rows(1);
        fitting
    };
    let mut fitting: Vec<(Suspect, f64)> = slips.into_par_iter().filter_map(try_slip).collect();
    monitor.check()?;

    fitting.sort_by(|a, b| b.1.total_cmp(&a.1));
    let listed = if verdict.agrees {
        &mut verdict.not_ruled_out
    } else {
        &mut verdict.suspects
    };
    let mut moved = 0;
    for (suspect, _) in fitting {
        moved += usize::from(suspect.slip.is_a_moved_jump());
        if moved <= MOST_MOVED_JUMPS || !suspect.slip.is_a_moved_jump() {
            listed.push(suspect);
        }
    }
    Ok(())
}
