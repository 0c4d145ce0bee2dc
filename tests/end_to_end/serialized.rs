//! The library's boards and results, through serde.

use serde_json::{Value, json};
use snakesim::{Board, Game, RaceSpec, Study, built_in_boards, read_board};

fn value(result: impl serde::Serialize) -> Value {
    serde_json::to_value(result).unwrap()
}

#[test]
fn every_built_in_board_reads_back() {
    for (name, _) in built_in_boards() {
        let mut board = read_board(name).unwrap().board;
        let json = value(&board);
        // Defaults are written out, so a board that leaves its columns open comes back with them.
        board.columns = serde_json::from_value(json["columns"].clone()).unwrap();
        let read: Board = serde_json::from_value(json).unwrap();
        assert_eq!(read, board, "{name}");
    }
}

#[test]
fn a_faulty_board_is_refused() {
    let snake_going_up = json!({ "size": 20, "snakes": [[3, 9]] });
    let misspelt = json!({ "size": 20, "snakes": [[9, 3]], "rules": { "overshot": "bounce" } });
    for board in [snake_going_up, misspelt] {
        assert!(serde_json::from_value::<Board>(board).is_err());
    }
}

#[test]
fn the_results_of_studies_are_json() {
    let board = read_board("classic").unwrap().board;
    let game = Game::new(board.clone()).unwrap();
    let study = Study::new();
    let impact = value(study.impact(&game).unwrap());
    assert_eq!(impact["rows"][0]["jump"]["from"], 80);
    let race = value(study.race(&game, RaceSpec::new(100, 7)).unwrap());
    assert_eq!(race["games"], 100);
    let compared = value(study.compare([board]).unwrap());
    assert_eq!(compared[0]["variant"]["game"]["Ok"]["size"], 100);
    let squares = value(study.squares(&game, None).unwrap());
    assert_eq!(squares["shortest_game"]["turns"], 7);
    let matrix = value(study.matrix(&game, true).unwrap());
    assert_eq!(matrix["steps"][0]["fraction"], "1/6");
    let candidates = value(study.rank_candidates(&game, 40..=50, 100..=100).unwrap());
    assert_eq!(candidates["rows"][0]["from"], 46);
}
