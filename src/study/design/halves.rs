//! Finds a board whose mean matches a target to many digits, by a meet-in-the-middle search.
//!
//! Keep some jumps low on the board and the rest high, with plain squares between. The mean is then
//! the turns spent below a cut, plus the turns left from wherever the token crosses it. Over plain
//! squares a token soon forgets where it came from, so that is almost a sum of one number for each
//! half; the rest is a short dot product. Sorted lists of N lower and N upper halves thus try N²
//! boards for the price of 2N.

use super::layout::{Layout, Plan, Slot};
use super::search::{Search, WALKERS};
use super::spec::DesignSpec;
use super::walk::Walker;
use crate::exact;
use crate::game::{Board, Game, JumpKind, Needs, Overshoot};
use rayon::prelude::*;
use std::ops::RangeInclusive;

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
    end: End,
    /// Its share of what the jumps must add.
    share: f64,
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

/// Which side of the cut some jumps are on.
#[derive(Clone, Copy, PartialEq)]
enum End {
    Lower,
    Upper,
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

    fn half(&self, plan: &Plan, end: End, layout: &Layout) -> Option<Half> {
        let game = Game::new(plan.board(layout))
            .ok()
            .filter(|game| !game.has_traps())?;
        let by_square = exact::turns_on_and_from(&game).ok()?;
        let adds = by_square[game.board().rules.start as usize].1 - self.mean;
        let window = if end == End::Upper {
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
            && !spec.optional_ladders
            && board.rules.again_on.is_empty()
            && moves_plainly(board)
            && highest as usize <= WINDOW
            && spec.snakes + spec.ladders >= 4;
        if !suits || middle < board.rules.start + 3 * WINDOW as u32 || empty.has_traps() {
            return None;
        }

        let lower = zone(
            spec,
            board.rules.start + 1..=middle - gap - 1,
            spec.snakes / 2,
            spec.ladders.div_ceil(2),
        );
        let upper = zone(
            spec,
            middle + gap..=board.size,
            spec.snakes.div_ceil(2),
            spec.ladders / 2,
        );
        let plan = Plan {
            slots: [&lower.slots[..], &upper.slots].concat(),
            ..lower.clone()
        };

        let scout = (0..WALKERS)
            .into_par_iter()
            .find_map_first(|index| scout(&plan, search, index))?;
        let cut = Cut::new(empty)?;
        let (low, high) = scout.layout.split_at(lower.slots.len());
        let share = cut.half(&lower, End::Lower, &low.to_vec())?.adds;

        let sides = [
            Side::new(lower, End::Lower, share, low, search)?,
            Side::new(upper, End::Upper, target - cut.mean - share, high, search)?,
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
    pub fn round(&mut self, search: &Search) -> Vec<Board> {
        for side in &mut self.sides {
            side.grow(&self.cut, self.steps, NEAR * self.target, search);
        }
        self.steps = (self.steps * 3 / 2).min(100_000);
        let [lower, upper] = [&self.sides[0].pool, &self.sides[1].pool];

        let wanted = self.target - self.cut.mean;
        let slack = typical_window(lower) * typical_window(upper);
        let mut pairs: Vec<Pair> = lower
            .par_iter()
            .filter(|_| !search.is_over())
            .filter_map(|low| best_pair(low, upper, wanted, slack))
            .collect();
        pairs.par_sort_by(|a, b| a.error.total_cmp(&b.error));
        let mut boards = Vec::new();
        for pair in pairs.iter().take(200) {
            let jumps = pair.low.layout.iter().chain(&pair.high.layout);
            let layout: Layout = jumps.map(|&(from, to)| (from.into(), to.into())).collect();
            boards.push(self.plan.board(&layout));
        }
        boards
    }
}

/// A plan for the given numbers of new jumps, all within these squares.
fn zone(spec: &DesignSpec, squares: RangeInclusive<u32>, snakes: u32, ladders: u32) -> Plan {
    let mut slots = Vec::new();
    for (kind, count) in [(JumpKind::Snake, snakes), (JumpKind::Ladder, ladders)] {
        let slot = Slot {
            kind,
            starts: squares.clone(),
            ends: squares.clone(),
            given: None,
            chance: spec.chance_of(kind),
        };
        slots.extend(std::iter::repeat_n(slot, count as usize));
    }
    Plan {
        fixed: spec.board.clone(),
        slots,
        tidy: false,
        only_long: false,
        clear_starts: false,
        optional_ladders: false,
    }
}

/// Walks over whole boards until one is near the mean. Many layouts share its split of the mean
/// between the halves.
fn scout(plan: &Plan, search: &Search, index: usize) -> Option<Walker> {
    let mut walker = Walker::new(plan, 12.0, search.generator(WALKERS + index))?;
    for _ in (0..5000).take_while(|_| !search.is_over()) {
        walker.step(plan, 0.0, |layout, _| {
            let found = search.measure(plan.board(layout), f64::INFINITY);
            found.map_or(f64::INFINITY, |found| found.shortfall)
        });
        if walker.shortfall < NEAR / 2.0 {
            return Some(walker);
        }
    }
    None
}

struct Pair<'h> {
    low: &'h Half,
    high: &'h Half,
    /// How far the two together are from the mean.
    error: f64,
}

/// The upper half that, with this lower one, comes closest to adding `wanted`. Only those within
/// `slack` of it before the dot product are tried.
fn best_pair<'h>(low: &'h Half, upper: &'h [Half], wanted: f64, slack: f64) -> Option<Pair<'h>> {
    let first = upper.partition_point(|high| low.adds + high.adds < wanted - slack);
    // The one just outside the slack counts too, so that there is always a best so far.
    let near = (first.saturating_sub(1)..upper.len())
        .take_while(|&index| index <= first || low.adds + upper[index].adds <= wanted + slack);
    let pairs = near.take(5000).map(|index| {
        let high = &upper[index];
        let error = (low.adds + high.adds + dot(low, high) - wanted).abs();
        Pair { low, high, error }
    });
    pairs.min_by(|a, b| a.error.total_cmp(&b.error))
}

/// The root mean square of the windows' lengths.
fn typical_window(pool: &[Half]) -> f64 {
    let squares: f64 = pool.iter().map(|half| dot(half, half)).sum();
    (squares / pool.len() as f64).sqrt()
}

impl Side {
    /// Every walker begins from `layout`.
    fn new(
        plan: Plan,
        end: End,
        share: f64,
        layout: &[(u32, u32)],
        search: &Search,
    ) -> Option<Self> {
        let first = WALKERS * (2 + usize::from(end == End::Upper));
        let mut walkers = Vec::new();
        for index in first..first + WALKERS {
            let mut walker = Walker::new(&plan, 4.0, search.generator(index))?;
            walker.layout = layout.to_vec();
            walkers.push(walker);
        }
        Some(Self {
            plan,
            end,
            share,
            walkers,
            pool: Vec::new(),
        })
    }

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
                        let Some(half) = cut.half(&self.plan, self.end, layout) else {
                            return f64::INFINITY;
                        };
                        let shortfall = (half.adds - self.share).abs();
                        if shortfall < near {
                            kept.push(half);
                        }
                        shortfall.max(near)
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

/// Whether a token begins on the start, and only ever moves by like dice with no blank, and by
/// jumps that are always taken. The halves' formula allows for nothing else.
fn moves_plainly(board: &Board) -> bool {
    let Needs {
        effects,
        chances,
        enter_at,
        questions,
        optional,
        has_general_rules,
        overshoot,
        three_in_a_row: _,
        max_turns: _,
    } = board.needs();
    effects.is_empty()
        && questions.is_empty()
        && optional.is_empty()
        && !has_general_rules
        && overshoot != Overshoot::Reroll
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
