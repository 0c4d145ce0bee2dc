//! `sim exact`

use crate::sandbox::{CLASSIC_MEAN, Sandbox, assert_near};
use serde_json::Value;

#[test]
fn the_classic_board_has_its_published_mean() {
    let solved = Sandbox::new().json("exact classic --fraction");
    assert_near(&solved["turns"]["mean"], CLASSIC_MEAN, 1e-11);
    assert_eq!(
        solved["turns"]["mean_fraction"],
        "225837582538403273407117496273279920181931269186581786048583/\
         5757472998140039232950575874628786131130999406013041613400"
    );
    assert_eq!(
        (&solved["method"], solved.get("seed")),
        (&Value::from("exact"), None)
    );
    assert_eq!(solved["turns"]["max"], Value::Null);
}

#[test]
fn the_matrix_has_a_whole_row_for_each_square() {
    let sandbox = Sandbox::new();
    sandbox.ok("exact empty --size 3 --dice d2 --matrix --out a");
    assert_eq!(
        sandbox.read("a/matrix.csv"),
        "from,to,probability\n0,1,0.5\n0,2,0.5\n1,2,0.5\n1,3,0.5\n2,2,0.5\n2,3,0.5\n3,3,1.0\n"
    );
}

#[test]
fn a_solution_has_the_columns_of_a_run_less_the_exact_ones() {
    let sandbox = Sandbox::new();
    sandbox.ok("exact lesson --bump --out solved");
    sandbox.ok("lesson --bump --games 1000 --seed 1 --out played");
    assert_eq!(sandbox.list("solved"), sandbox.list("played"));
    for name in sandbox
        .list("solved")
        .iter()
        .filter(|name| name.ends_with(".csv"))
    {
        let [solved, played] =
            ["solved", "played"].map(|folder| sandbox.read(&format!("{folder}/{name}")));
        let [solved, played] =
            [&solved, &played].map(|text| text.lines().next().unwrap().split(','));
        let shared = played
            .clone()
            .filter(|column| !column.starts_with("exact_") && *column != "fit_p_value");
        assert!(
            shared.eq(solved.clone()) && played.count() > solved.count(),
            "{name}"
        );
    }
}
