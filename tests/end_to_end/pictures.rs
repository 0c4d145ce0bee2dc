//! `sim draw`, and the pictures of a report.

use crate::sandbox::{Sandbox, assert_says};

/// Where a square's number is written.
fn place(svg: &str, square: u32) -> (f64, f64) {
    let before = svg.split(&format!(">{square}</text>")).next().unwrap();
    let tag = before.rsplit('<').next().unwrap();
    let number = |name: &str| tag.split(&format!(" {name}=\"")).nth(1)?.split('"').next()?.parse().ok();
    number("x").zip(number("y")).unwrap_or_else(|| panic!("square {square} has no number"))
}

#[test]
fn squares_are_numbered_in_zig_zag_from_the_bottom_left() {
    let svg = Sandbox::with("a.toml", "size = 23\ncolumns = 10").ok("draw a.toml --out -").out;
    let [one, ten, eleven, twenty, last] = [1, 10, 11, 20, 23].map(|square| place(&svg, square));
    assert!(one.0 < ten.0 && one.1 == ten.1);
    assert!(eleven.0 == ten.0 && eleven.1 < ten.1 && twenty.0 == one.0);
    assert!(last.0 == place(&svg, 3).0 && last.1 < twenty.1);
    assert!(!svg.contains(">24</text>"));
}

#[test]
fn a_drawing_has_its_labels_and_its_papers_size() {
    let sandbox = Sandbox::new();
    sandbox.ok("draw lesson --paper a4");
    assert_says(&sandbox.read("lesson.svg"), &["210mm", "297mm", "Shared", "friend"]);
    assert_says(&sandbox.ok("play lesson --rolls 3").out, &["Shared a toy"]);
}

#[test]
fn the_page_stays_small_on_the_largest_board() {
    let jumps = (0..1000).map(|index| format!("{} {}\n", 10 * index + 5, 10 * index + 2 + 5 * (index % 2)));
    let sandbox = Sandbox::with("big.txt", format!("size 10000\n{}", jumps.collect::<String>()));
    sandbox.ok("big.txt --games 200 --seed 1 --out a");
    assert!(sandbox.read("a/report.html").len() < 500_000);
}
