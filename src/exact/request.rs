//! Says what is wanted of the solver beyond the usual figures.

use crate::figures::{Extras, MAX_LISTED};

#[derive(Clone, Debug)]
pub struct Request {
    pub extras: Extras,
    /// A distribution of more rows than this is not listed.
    pub most_rows: u64,
}

impl Request {
    pub fn new(extras: &Extras) -> Self {
        Self {
            extras: extras.clone(),
            most_rows: MAX_LISTED,
        }
    }

    pub fn usual() -> Self {
        Self::new(&Extras::default())
    }

    pub fn without_lists() -> Self {
        Self {
            most_rows: 0,
            ..Self::usual()
        }
    }
}
