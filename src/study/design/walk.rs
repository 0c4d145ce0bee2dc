//! Takes a random walk over layouts, preferring those nearer the targets. This is the Metropolis
//! algorithm. A layout's *shortfall* is how far it is from the targets, and a *blemish* is a unit
//! of [`ugliness`].

use super::layout::{Layout, Plan};
use super::looks::ugliness;
use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus as Generator;

/// How much one blemish counts at first, against the logarithm of the shortfall.
pub const LAYOUT_WEIGHT: f64 = 4.0;

#[derive(Clone)]
pub struct Walker {
    pub layout: Layout,
    /// How far the layout is from the targets. It is infinite if the layout is not measured yet, or
    /// the judge refused it.
    pub shortfall: f64,
    /// The walk visits a layout in proportion to its shortfall to the power of minus this. Working
    /// in ratios lets one setting serve a shortfall of 10 turns and one of a millionth.
    inverse_temperature: f64,
    generator: Generator,
}

impl Walker {
    pub fn new(plan: &Plan, inverse_temperature: f64, mut generator: Generator) -> Option<Self> {
        let mut walker = Self {
            layout: plan.scatter(&mut generator)?,
            shortfall: f64::INFINITY,
            inverse_temperature,
            generator,
        };
        // Appearance is far cheaper to score than the targets, so the layout is made to look good
        // before the walk begins.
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

    /// Tries one change. Unless it makes the board too ugly, `shortfall` is called with the new
    /// layout and the highest shortfall that would be accepted.
    pub fn step(
        &mut self,
        plan: &Plan,
        layout_weight: f64,
        shortfall: impl FnOnce(&Layout, f64) -> f64,
    ) {
        let Some((slot, jump, blemishes)) = self.propose(plan, plan.tidy) else {
            return;
        };
        let allowance = self.slack() - layout_weight * blemishes;
        // The shortfall would have to fall a long way to pay for this, so the board is not worth
        // solving.
        if allowance < -2.0 {
            return;
        }
        let before = std::mem::replace(&mut self.layout[slot], jump);
        let shortfall = shortfall(
            &self.layout,
            self.shortfall * (allowance / self.inverse_temperature).exp(),
        );
        if self.shortfall.is_infinite()
            || self.inverse_temperature * (shortfall / self.shortfall).ln() <= allowance
        {
            self.shortfall = shortfall;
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
