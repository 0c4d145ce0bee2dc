//! Lists the boards that are built into the library: the files in configs/.

const BOARDS: [(&str, &str); 10] = [
    ("classic", include_str!("../../configs/board.toml")),
    (
        "four-and-four",
        include_str!("../../configs/four-and-four.toml"),
    ),
    ("empty", include_str!("../../configs/empty.toml")),
    ("crooked", include_str!("../../configs/crooked.toml")),
    ("family", include_str!("../../configs/family.toml")),
    ("two-dice", include_str!("../../configs/two-dice.toml")),
    ("lesson", include_str!("../../configs/lesson.toml")),
    ("classroom", include_str!("../../configs/classroom.toml")),
    ("quiz", include_str!("../../configs/quiz.toml")),
    (
        "gyan-chaupar",
        include_str!("../../configs/gyan-chaupar.toml"),
    ),
];

/// The name and the TOML of each built-in board. [`read_board`](crate::read_board) takes the name.
pub fn built_in_boards() -> impl Iterator<Item = (&'static str, &'static str)> {
    BOARDS.into_iter()
}
