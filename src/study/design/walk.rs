//! A random walk over layouts that prefers those nearer the target.

use super::layout::{Layout, Plan};
use super::looks::ugliness;
use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus as Generator;

/// How much one blemish counts at first, against the logarithm of the miss.
pub const LAYOUT_WEIGHT: f64 = 4.0;

#[derive(Clone)]
pub struct Walker {
    pub layout: Layout,
    /// How far the layout is from the target; infinite if it is not measured yet or cannot be
    /// offered.
    pub miss: f64,
    /// The walk visits a layout in proportion to its miss to the power of minus this. Working in
    /// ratios lets one setting serve a miss of 10 turns and one of a millionth.
    inverse_temperature: f64,
    generator: Generator,
}

impl Walker {
    pub fn new(plan: &Plan, inverse_temperature: f64, mut generator: Generator) -> Option<Self> {
        let mut walker = Self {
            layout: plan.scatter(&mut generator)?,
            miss: f64::INFINITY,
            inverse_temperature,
            generator,
        };
        // Looks cost nothing to judge beside the targets, so a walk starts from a layout that has
        // them.
        if !plan.tidy {
            return Some(walker);
        }
        for _ in 0..(400 * plan.slots.len()).min(200_000 / plan.jumps()) {
            if let Some((slot, jump, blemishes)) = walker.propose(plan, true)
                && LAYOUT_WEIGHT * blemishes < walker.slack()
            {
                walker.layout[slot] = jump;
            }
        }
        Some(walker)
    }

    /// Tries one change. Unless its looks rule it out, `miss` is called on it, with the most that
    /// could be accepted.
    pub fn step(
        &mut self,
        plan: &Plan,
        layout_weight: f64,
        miss: impl FnOnce(&Layout, f64) -> f64,
    ) {
        let Some((slot, jump, blemishes)) = self.propose(plan, plan.tidy) else {
            return;
        };
        let allowance = self.slack() - layout_weight * blemishes;
        if allowance < -2.0 {
            return;
        }
        let before = std::mem::replace(&mut self.layout[slot], jump);
        let miss = miss(
            &self.layout,
            self.miss * (allowance / self.inverse_temperature).exp(),
        );
        if self.miss.is_infinite()
            || self.inverse_temperature * (miss / self.miss).ln() <= allowance
        {
            self.miss = miss;
        } else {
            self.layout[slot] = before;
        }
    }

    /// A change, and how much uglier it makes the board.
    fn propose(&mut self, plan: &Plan, looks_matter: bool) -> Option<(usize, (u32, u32), f64)> {
        let (slot, jump) = plan.nudge(&self.layout, &mut self.generator)?;
        if !looks_matter {
            return Some((slot, jump, 0.0));
        }
        let judge = |jump| ugliness(&plan.fixed, plan.others(&self.layout, slot), slot, jump);
        Some((slot, jump, judge(jump) - judge(self.layout[slot])))
    }

    /// How much worse a change may be and still be kept: Metropolis's rule.
    fn slack(&mut self) -> f64 {
        -(1.0 - self.generator.random::<f64>()).ln()
    }
}
