//! Lists the shapes in which a board can be taken from the whole numbers of any text.

use crate::named::named_enum;

named_enum! {
    /// What the whole numbers in a text stand for. See [`parse_board_as`](crate::parse_board_as).
    ReadAs {
        /// From, to, from, to and so on. Signs do not count, so `14-3` is a pair.
        Pairs = "pairs",
        /// A list of starts, then a list of as many ends, once or more. A list ends at anything but
        /// a comma or a space, and at the end of a line that does not end in a comma.
        Lists = "lists",
        /// One for each square from 1: how far a token that lands there is moved, with its sign, or
        /// 0. Their count is the size.
        Shifts = "shifts",
    }
}

impl ReadAs {
    /// What the numbers are taken for, in a few words.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Pairs => "from, to, from, to and so on",
            Self::Lists => "a list of starts, then a list of their ends",
            Self::Shifts => "how far each square moves a token, or 0",
        }
    }
}
