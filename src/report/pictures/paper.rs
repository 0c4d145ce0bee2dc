//! Names the sizes of paper.

use crate::named::named_enum;

named_enum! {
    /// A size of paper.
    Paper {
        /// 148 × 210 mm.
        A5 = "a5",
        /// 210 × 297 mm.
        A4 = "a4",
        /// 297 × 420 mm.
        A3 = "a3",
        /// 420 × 594 mm.
        A2 = "a2",
        /// 594 × 841 mm.
        A1 = "a1",
        /// 8.5 × 11 inches.
        Letter = "letter",
    }
}

impl Paper {
    /// Its short and its long side, in millimetres.
    pub(super) fn sides(self) -> (f64, f64) {
        match self {
            Self::A5 => (148.0, 210.0),
            Self::A4 => (210.0, 297.0),
            Self::A3 => (297.0, 420.0),
            Self::A2 => (420.0, 594.0),
            Self::A1 => (594.0, 841.0),
            Self::Letter => (215.9, 279.4),
        }
    }
}
