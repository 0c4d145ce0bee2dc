use super::*;

/// Each number of turns with its games, and the notes.
#[track_caller]
fn read(parsed: Result<(GameLog, Vec<String>)>) -> (Vec<(u64, u64)>, String) {
    match parsed.unwrap() {
        (GameLog::Turns(counts), notes) => (Vec::from_iter(counts), notes.join("\n")),
        (moves, _) => panic!("{moves:?}"),
    }
}

#[test]
fn three_games_are_the_same_however_they_are_saved() {
    for text in [
        "31\n18\n64\n",
        "31\n\n18\n64.",
        "Game length\n31\n18\n64",
        "count\n31\n18\n64",
        "turns\n31,0\n18,0\n64,0",
        "1,31\n2,18\n3,64",
        "1\t31\n2\t18\n3\t64",
        "1 31\n2 18\n3 64",
        "games,turns\n1,31\n2,18\n3,64",
        "n;Turns\n1;31\n2;18\n3;64",
        "#,turns\n#1,31\n#2,18\n#3,64",
        "Ann,31\nMax,18\nCy,64",
        "Ann Lee 31\nMax: 18\nCy 64",
        "Name,Score\nAnn,31\nMax,18\nCy,64",
        "Game 1: 31 turns\nGame 2: 18 turns\nGame 3: 64 turns",
        "31 turns\n18 turns\n64 turns",
        "turns,snakes\n31,2\n18,0\n64,5",
        "| game | turns |\n|---|---|\n| 1 | 31 |\n| 2 | 18 |\n| 3 | 64 |",
        // pandas, R and numpy.
        ",0\n0,31\n1,18\n2,64",
        ",turns\n0,31.0\n4,18.0\n7,64.0",
        "\"\",\"x\"\n\"1\",31\n\"2\",18\n\"3\",64",
        "\"x\"\n\"1\" 31\n\"2\" 18\n\"3\" 64",
        "# turns\n3.100e+01\n1.800e+01\n6.400e+01",
        "# game turns\n1.0e+00 3.1e+01\n2.0e+00 1.8e+01\n3.0e+00 6.4e+01",
        // Lists.
        "31, 18, 64.",
        "31, 18 and 64",
        "Turns 31 18 64",
        "Turns,31,18,64",
        "Class 4: 31; 18; 64",
        "Turns\n31,0\t18,0\t64,0",
        "[31, 18, 64]",
        "[\n  31,\n  18,\n  64\n]",
        "{\"turns\": [31, 18, 64]}",
    ] {
        let games = GameLog::parse(text).map(|(log, _)| log);
        let expected = GameLog::Turns([(18, 1), (31, 1), (64, 1)].into());
        assert_eq!(games.map_err(|it| it.to_string()), Ok(expected), "{text}");
    }
}

#[test]
fn a_list_may_run_over_several_lines() {
    let (games, notes) = read(GameLog::parse("31, 18 64\n27;31"));
    assert_eq!(games, [(18, 1), (27, 1), (31, 2), (64, 1)]);
    assert!(notes.contains("each number is one game"));
}

#[test]
fn counts_are_read() {
    for text in [
        "turns,frequency\n30,5\n41,2",
        "Counts;Turns\n5;30\n2;41",
        "turns n\n30 5\n41 2",
        "moves,tally\n30,5\n41,2\nTotal,7",
        ",count\n30,5\n41,2",
        "turns,games,share\n30,5,0.71\n35,0,0\n41,2,0.29",
        "\"\",\"Var1\",\"Freq\"\n\"1\",\"30\",5\n\"2\",\"41\",2",
    ] {
        assert_eq!(read(GameLog::parse(text)).0, [(30, 5), (41, 2)], "{text}");
    }
    let from_one = GameLog::parse("turns,games\n1,0\n2,9\n3,4");
    assert_eq!(read(from_one).0, [(2, 9), (3, 4)]);
}

#[test]
fn a_line_that_is_left_out_is_named() {
    for (text, note) in [
        ("Class 4\nDate,2024\n\ngame,turns\n1,31\n2,18", "lines 1, 2"),
        ("Ann,31\nBo,18\nTotal,49\nMax,31", "lines 3, 4 are left out"),
        ("turns\n31\n# after lunch\n18", "line 3 is left out"),
        ("turns\n31\nturns\n18", "line 3 is left out"),
        ("game,turns\n1,31\n2,\n3,18", "line 3 is left out, for want"),
        ("lost\n31\n18", "from column \"lost\""),
    ] {
        let (games, notes) = read(GameLog::parse(text));
        assert_eq!(games, [(18, 1), (31, 1)], "{text}");
        assert!(notes.contains(note), "{text}: {notes}");
    }
}

#[test]
fn a_doubt_is_refused_by_name() {
    for (text, saying) in [
        ("31\n#N/A\n18", "line 2: the number of turns is #N/A"),
        ("#VALUE!\n31\n18", "line 1: the number of turns is #VALUE!"),
        ("turns,game\n31,1\n#N/A,2", "line 3: the number of turns is"),
        ("Name,Score\nAnn,lost\nBo,18", "line 2: the number of turns"),
        ("nan\n31\n18", "line 1: the number of turns is nan"),
        ("31 turns\n18\n64", "line 1: the number of turns is 31 t"),
        ("[31,\nnull]", "line 2: the number of turns is null"),
        ("0\n31\n18", "line 1: \"0\" could be a game"),
        ("0,1\n1,31\n2,18", "line 1: \"0, 1\" could be a game"),
        ("30,5\n41,2", "any of columns 1, 2"),
        ("n.moves,n.rounds\n31,9\n18,5", "\"n.moves\", \"n.rounds\""),
        ("1,0\n2,0\n3,7", "could be turns, or count games"),
        ("1\n2\n3", "only numbers the rows"),
        ("games,turns\n1,31\n3,18\n4,31", "could number the games"),
        ("turns,share\n30,0.6\n41,0.4", "do not say how many games"),
        ("turns,Anzahl\n30,5\n41,2", "\"Anzahl\" may say how often"),
        ("1,31\n2,18\n,49", "line 3: \", 49\" is not numbered"),
        ("10\n20\n30\n20\n10\n90", "line 6: 90 is the sum"),
        ("name,turns\nAnn,31\nLee,Bo,18", "more cells"),
        ("[[30, 5], [41, 2]]", "one plain list"),
        ("{\"30\": 5, \"41\": 2}", "one plain list"),
    ] {
        let refusal = GameLog::parse(text).expect_err(text).to_string();
        assert!(refusal.contains(saying), "{text}: {refusal}");
    }
}

#[test]
fn a_column_is_chosen_by_heading_or_place() {
    for (text, column) in [
        ("n.moves,n.rounds\n62,31\n36,18", "n.rounds"),
        ("62,31\n36,18", "2"),
        ("0\n31\n18", "0"),
    ] {
        let (games, _) = read(GameLog::parse_column(text, column));
        assert_eq!(games, [(18, 1), (31, 1)], "{text}");
    }
}

#[test]
fn a_move_may_have_exponents_and_several_dice() {
    let (log, _) = GameLog::parse("from,roll,to\n0E+00,3+4,-1e+01").unwrap();
    let logged = LoggedMove {
        line: 2,
        from: 0,
        roll: 7,
        to: -10,
        faces: 1 << 3 | 1 << 4,
    };
    assert_eq!(log, GameLog::Moves(vec![logged]));
}
