//! Meets a very exact mean in the middle.
//!
//! Keep some jumps low on the board and the rest high, with plain squares between. The mean is then
//! the turns spent below a cut, plus the turns left from wherever the token crosses it. Over plain
//! squares a token soon forgets where it came from, so that is almost a sum of one number for each
//! half; the rest is a short dot product. Sorted lists of N lower and N upper halves thus try N²
//! boards for the price of 2N.

use super::layout::{Layout, Plan, Slot};
use super::walk::Walker;
use super::{DesignSpec, Search, WALKERS};
use crate::exact;
use crate::game::{Board, Game, JumpKind, Needs};
use rayon::prelude::*;

/// The highest roll for which this is tried, and so the most squares on which a token can cross the
/// cut.
const WINDOW: usize = 12;
/// The most halves kept of each kind, which bounds the memory to about half a gigabyte.
const POOL: usize = 2_000_000;
/// Halves this close to their share of the mean, relative to the mean, are kept.
const NEAR: f64 = 0.005;

struct Half {
    /// What it adds to the empty board's mean.
    adds: f64,
    /// For a lower half, how it shifts the chances of crossing on each square. For an upper half,
    /// what it adds to the turns left from each, beyond `adds`.
    window: [f32; WINDOW],
    layout: Box<[(u16, u16)]>,
}

struct Side {
    plan: Plan,
    is_upper: bool,
    /// Its share of what the jumps must add.
    goal: f64,
    walkers: Vec<Walker>,
    pool: Vec<Half>,
}

pub struct Halves {
    cut: Cut,
    /// Both sides' slots, lower first.
    plan: Plan,
    sides: [Side; 2],
    target: f64,
    steps: usize,
}

/// The empty board, seen from the cut.
struct Cut {
    empty: Game,
    square: usize,
    mean: f64,
    crossing: [f64; WINDOW],
    turns_left: [f64; WINDOW],
}

impl Cut {
    fn new(empty: Game) -> Option<Self> {
        let by_square = exact::turns_on_and_from(&empty).ok()?;
        let square = empty.board().size as usize / 2;
        let turns_left =
            std::array::from_fn(|index| by_square.get(square + index).map_or(0.0, |turns| turns.1));
        let mean = by_square[empty.board().rules.start as usize].1;
        let mut cut = Self {
            empty,
            square,
            mean,
            crossing: [0.0; WINDOW],
            turns_left,
        };
        cut.crossing = cut.crossing(&by_square);
        Some(cut)
    }

    fn crossing(&self, by_square: &[(f64, f64)]) -> [f64; WINDOW] {
        let table = self.empty.table();
        let mut crossing = [0.0; WINDOW];
        for (square, (turns_on, _)) in by_square
            .iter()
            .enumerate()
            .take(self.square)
            .skip(self.square - WINDOW)
        {
            let token = table.token(square as u32);
            for (step, chance) in table.steps(token, token) {
                let to = table.square(step.token) as usize;
                if let Some(index) = to.checked_sub(self.square) {
                    crossing[index] += turns_on * chance;
                }
            }
        }
        crossing
    }

    fn half(&self, plan: &Plan, is_upper: bool, layout: &Layout) -> Option<Half> {
        let game = Game::new(plan.board(layout))
            .ok()
            .filter(|game| !game.has_traps())?;
        let by_square = exact::turns_on_and_from(&game).ok()?;
        let adds = by_square[game.board().rules.start as usize].1 - self.mean;
        let window = if is_upper {
            let left =
                |index: usize| by_square[self.square + index].1 - self.turns_left[index] - adds;
            std::array::from_fn(|index| {
                if self.crossing[index] > 0.0 {
                    left(index) as f32
                } else {
                    0.0
                }
            })
        } else {
            let crossing = self.crossing(&by_square);
            std::array::from_fn(|index| (crossing[index] - self.crossing[index]) as f32)
        };
        Some(Half {
            adds,
            window,
            layout: layout
                .iter()
                .map(|&(from, to)| (from as u16, to as u16))
                .collect(),
        })
    }
}

impl Halves {
    /// `None` unless the spec is a lone token's mean, to many digits, that a board in two halves
    /// can come near.
    pub fn new(spec: &DesignSpec, search: &Search) -> Option<Self> {
        let board = &spec.board;
        let targets = spec.targets;
        let target = targets.mean?;
        if !search.judge.needs_only_the_mean()
            || targets.min_seen.is_some()
            || targets.tolerance >= 1e-5
        {
            return None;
        }
        let empty = Game::new(board.clone())
            .ok()
            .filter(|game| game.is_lone() && game.jumps().is_empty())?;
        let highest = empty.highest_roll();
        let middle = board.size / 2;
        let gap = (highest * 3 / 2).min(board.size / 6).max(highest);
        let suits = spec.any_layout
            && board.rules.again_on.is_empty()
            && moves_plainly(board)
            && highest as usize <= WINDOW
            && spec.snakes + spec.ladders >= 4;
        if !suits || middle < board.rules.start + 3 * WINDOW as u32 || empty.has_traps() {
            return None;
        }
        let zone = |squares: std::ops::RangeInclusive<u32>, snakes: u32, ladders: u32| {
            let kinds = [(JumpKind::Snake, snakes), (JumpKind::Ladder, ladders)]
                .into_iter()
                .flat_map(|(kind, count)| (0..count).map(move |_| kind));
            let slots = kinds.map(|kind| Slot {
                kind,
                starts: squares.clone(),
                ends: squares.clone(),
                given: None,
                chance: spec.chance_of(kind),
            });
            Plan {
                fixed: board.clone(),
                slots: slots.collect(),
                tidy: false,
                only_long: false,
                clear_starts: false,
            }
        };
        let lower = zone(
            board.rules.start + 1..=middle - gap - 1,
            spec.snakes / 2,
            spec.ladders.div_ceil(2),
        );
        let upper = zone(
            middle + gap..=board.size,
            spec.snakes.div_ceil(2),
            spec.ladders / 2,
        );
        let plan = Plan {
            slots: [&lower.slots[..], &upper.slots].concat(),
            ..lower.clone()
        };

        // A walk over whole boards settles on a split of the mean that many layouts share.
        let miss = |layout: &Layout, _| {
            search
                .measure(plan.board(layout), f64::INFINITY)
                .map_or(f64::INFINITY, |found| found.miss)
        };
        let scout = (0..WALKERS).into_par_iter().find_map_first(|index| {
            let mut scout = Walker::new(&plan, 12.0, search.generator(WALKERS + index))?;
            let arrived = (0..5000).take_while(|_| !search.is_over()).any(|_| {
                scout.step(&plan, 0.0, miss);
                scout.miss < NEAR / 2.0
            });
            arrived.then_some(scout)
        })?;
        let cut = Cut::new(empty)?;
        let (low, high) = scout.layout.split_at(lower.slots.len());
        let goal = cut.half(&lower, false, &low.to_vec())?.adds;
        let side = |plan: Plan, is_upper: bool, goal: f64, layout: &[(u32, u32)]| {
            let walker = |index| {
                let mut walker = Walker::new(
                    &plan,
                    4.0,
                    search.generator(WALKERS * (2 + usize::from(is_upper)) + index),
                )?;
                walker.layout = layout.to_vec();
                Some(walker)
            };
            Some(Side {
                walkers: (0..WALKERS).map(walker).collect::<Option<_>>()?,
                plan,
                is_upper,
                goal,
                pool: Vec::new(),
            })
        };
        let sides = [
            side(lower, false, goal, low)?,
            side(upper, true, target - cut.mean - goal, high)?,
        ];
        Some(Self {
            cut,
            plan,
            sides,
            target,
            steps: 256,
        })
    }

    /// Finds more halves, and returns the boards from the pairs that come closest, closest first.
    pub fn round(&mut self, search: &Search) -> Vec<crate::game::Board> {
        for side in &mut self.sides {
            side.grow(&self.cut, self.steps, NEAR * self.target, search);
        }
        self.steps = (self.steps * 3 / 2).min(100_000);
        let [lower, upper] = [&self.sides[0].pool, &self.sides[1].pool];
        let typical = |pool: &[Half]| {
            (pool.iter().map(|half| dot(half, half)).sum::<f64>() / pool.len() as f64).sqrt()
        };
        let wanted = self.target - self.cut.mean;
        let slack = typical(lower) * typical(upper);
        let best_partner = |low: &'_ Half| {
            let first = upper.partition_point(|high| low.adds + high.adds < wanted - slack);
            // The one just outside the slack counts too, so that there is always a best so far.
            let near = (first.saturating_sub(1)..upper.len()).take_while(|&index| {
                index <= first || low.adds + upper[index].adds <= wanted + slack
            });
            let errors = near.take(5000).map(|index| {
                (
                    (low.adds + upper[index].adds + dot(low, &upper[index]) - wanted).abs(),
                    index,
                )
            });
            if search.is_over() {
                return None;
            }
            errors.min_by(|a, b| a.0.total_cmp(&b.0))
        };
        let mut pairs: Vec<_> = lower
            .par_iter()
            .filter_map(|low| Some((best_partner(low)?, low)))
            .collect();
        pairs.par_sort_by(|a, b| a.0.0.total_cmp(&b.0.0));
        let board = |&((_, high), low): &((f64, usize), &Half)| {
            let layout = low
                .layout
                .iter()
                .chain(&upper[high].layout)
                .map(|&(from, to)| (from.into(), to.into()));
            self.plan.board(&layout.collect::<Layout>())
        };
        pairs.iter().take(200).map(board).collect()
    }
}

impl Side {
    fn grow(&mut self, cut: &Cut, steps: usize, near: f64, search: &Search) {
        if self.pool.len() > POOL {
            self.pool.clear();
        }
        let found = self
            .walkers
            .par_iter_mut()
            .with_max_len(1)
            .flat_map_iter(|walker| {
                let mut kept = Vec::new();
                for _ in (0..steps).take_while(|_| !search.is_over()) {
                    walker.step(&self.plan, 0.0, |layout, _| {
                        let Some(half) = cut.half(&self.plan, self.is_upper, layout) else {
                            return f64::INFINITY;
                        };
                        let miss = (half.adds - self.goal).abs();
                        if miss < near {
                            kept.push(half);
                        }
                        miss.max(near)
                    });
                }
                kept
            });
        let found: Vec<Half> = found.collect();
        self.pool.extend(found);
        self.pool.par_sort_by(|a, b| a.adds.total_cmp(&b.adds));
        self.pool.dedup_by_key(|half| half.adds);
    }
}

fn dot(a: &Half, b: &Half) -> f64 {
    a.window
        .iter()
        .zip(&b.window)
        .map(|(a, b)| a * b)
        .sum::<f32>()
        .into()
}

/// Whether a token begins on the start, and only ever moves by like dice with no blank, and by jumps that are
/// always taken. The halves' formula knows no more.
fn moves_plainly(board: &Board) -> bool {
    let Needs {
        effects,
        chances,
        enter_at,
        overshoot: _,
        three_in_a_row: _,
        max_turns: _,
    } = board.needs();
    effects.is_empty()
        && chances.is_empty()
        && enter_at.is_none()
        && !board.has_head_starts()
        && board.dice.other_sides.is_empty()
        && !board.dice.faces.contains(&0)
}

#[cfg(test)]
mod tests {
    use super::super::judge::Judge;
    use super::*;
    use crate::game::Board;
    use crate::monitor::Monitor;

    #[test]
    fn two_halves_give_the_mean_of_the_whole_board_and_meet_a_target_closely() {
        let mut spec = DesignSpec {
            snakes: 4,
            ladders: 4,
            any_layout: true,
            ..DesignSpec::new(Board::default())
        };
        spec.targets.mean = Some(45.678);
        spec.targets.tolerance = 1e-6;
        let judge = Judge::new(&spec, &spec.board, Monitor::none()).unwrap();
        let search = Search {
            judge,
            seed: 1,
            monitor: Monitor::new(),
        };
        let mut halves = Halves::new(&spec, &search).unwrap();
        let mean = |board: Board| {
            crate::solve_mean(&Game::new(board).unwrap())
                .unwrap()
                .unwrap()
        };
        let closest = (0..3)
            .map(|_| halves.round(&search).remove(0))
            .last()
            .unwrap();
        assert!((mean(closest) - 45.678).abs() < 1e-5);

        let [low, high] = halves.sides.each_ref().map(|side| &side.pool[0]);
        let layout = low
            .layout
            .iter()
            .chain(&high.layout)
            .map(|&(from, to)| (from.into(), to.into()));
        let foretold = halves.cut.mean + low.adds + high.adds + dot(low, high);
        assert!((mean(halves.plan.board(&layout.collect::<Layout>())) - foretold).abs() < 1e-7);
    }
}
