//! How to read lengths as time.

#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    pub seconds_per_turn: Option<f64>,
    /// A length, in turns of all seats together, whose share is wanted.
    pub within: Option<u64>,
}

impl Clock {
    pub fn minutes(self, turns: f64) -> Option<f64> {
        Some(turns * self.seconds_per_turn? / 60.0)
    }
}
