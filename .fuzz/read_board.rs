//! Any bytes are refused, or read as a board that reads back the same from its JSON.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(reading) = snakesim::parse_board(bytes) {
        let json = serde_json::to_string(&reading.board).unwrap();
        let again = snakesim::parse_board(&json).unwrap().board;
        let ends = |board: &snakesim::Board| {
            Vec::from_iter(
                board
                    .snakes
                    .iter()
                    .chain(&board.ladders)
                    .map(|it| (it.from, it.to)),
            )
        };
        assert_eq!(
            (again.size, ends(&again), &again.rules),
            (
                reading.board.size,
                ends(&reading.board),
                &reading.board.rules
            )
        );
    }
});
