//! `sim draw`, and the pictures of a report.

use crate::sandbox::{Sandbox, assert_says};

/// Where a square's number is written.
fn place(svg: &str, square: u32) -> (f64, f64) {
    let before = svg.split(&format!(">{square}</text>")).next().unwrap();
    let tag = before.rsplit('<').next().unwrap();
    let number = |name: &str| {
        tag.split(&format!(" {name}=\""))
            .nth(1)?
            .split('"')
            .next()?
            .parse()
            .ok()
    };
    number("x")
        .zip(number("y"))
        .unwrap_or_else(|| panic!("square {square} has no number"))
}

#[test]
fn squares_are_numbered_in_zig_zag_from_the_bottom_left() {
    let svg = Sandbox::with("a.toml", "size = 23\ncolumns = 10")
        .ok("draw a.toml --out -")
        .out;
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
    assert_says(
        &sandbox.read("lesson.svg"),
        &["210mm", "297mm", "Shared", "friend"],
    );
    assert_says(&sandbox.ok("play lesson --rolls 3").out, &["Shared a toy"]);
}

#[test]
fn the_page_stays_small_on_the_largest_board() {
    let jumps =
        (0..1000).map(|index| format!("{} {}\n", 10 * index + 5, 10 * index + 2 + 5 * (index % 2)));
    let sandbox = Sandbox::with(
        "big.txt",
        format!("size 10000\n{}", jumps.collect::<String>()),
    );
    sandbox.ok("big.txt --games 200 --seed 1 --out a");
    assert!(sandbox.read("a/report.html").len() < 500_000);
}

#[test]
fn the_chart_of_a_small_sample_agrees_with_the_csv_files() {
    let sandbox = Sandbox::new();
    sandbox.ok("exact classic --out exact");
    for games in [1, 10, 1000] {
        sandbox.ok(&format!("classic --games {games} --seed 2 --out a"));
        let chart = sandbox.read("a/distribution.svg");
        let mut bars = 0;
        for (turns, said) in chart
            .split("<title>")
            .filter_map(|title| title.split('<').next()?.split_once(" turns: "))
        {
            let (first, last) = turns.split_once('–').unwrap_or((turns, turns));
            let span = first.parse::<u32>().unwrap()..=last.parse().unwrap();
            for (file, shown) in ["a/turns.csv", "exact/turns.csv"]
                .into_iter()
                .zip(said.split(", "))
            {
                let rows = sandbox
                    .read_csv(file)
                    .into_iter()
                    .filter(|row| span.contains(&row["turns"].parse().unwrap()));
                let share: f64 = rows.map(|row| row["share"].parse::<f64>().unwrap()).sum();
                let shown: f64 = shown.split('%').next().unwrap().parse().unwrap();
                assert!(
                    (100.0 * share - shown).abs() <= 0.0051,
                    "{games} games, {turns} turns: {said}, and {share} in {file}"
                );
                bars += 1;
            }
        }
        assert!(bars > 100, "{bars}");
    }
}

#[test]
fn a_board_keeps_its_colour_and_a_file_has_no_style_sheet() {
    let sandbox = Sandbox::new();
    sandbox.ok("compare classic four-and-four --vary players=1,4 --exact --out a");
    let page = sandbox.read("a/report.html");
    // Two lines and their keys for each board in one chart, one and its key in another, and two
    // bars in the third.
    for colour in ["c0", "c1"] {
        assert_eq!(
            [
                format!("\"line {colour}"),
                format!("<rect class=\"fill {colour}")
            ]
            .map(|it| page.matches(&it).count()),
            [6, 2]
        );
    }
    // With the same players throughout, the bars would repeat the chart of the varied key.
    sandbox.ok("compare classic --vary sides=4..6 --exact --out a");
    assert!(
        sandbox.read("a/means.svg").contains("each row")
            && !sandbox.read("a/report.html").contains("each row")
    );
    sandbox.ok("squares lesson --out b");
    for (name, svg) in ["a", "b"]
        .into_iter()
        .flat_map(|folder| sandbox.contents(folder))
        .filter(|it| it.0.ends_with(".svg"))
    {
        assert!(
            ["<style", "class=", "paint-order", "currentColor"]
                .iter()
                .all(|it| !svg.contains(it)),
            "{name}"
        );
    }
}

#[test]
fn a_sheet_says_where_to_begin_and_how_to_play() {
    let svg = Sandbox::new()
        .ok("draw classic --dice 2d6 --again-on doubles --at 0,9 --out -")
        .out;
    let words = svg
        .split(['<', '>'])
        .step_by(2)
        .collect::<Vec<_>>()
        .join(" ")
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    assert_says(
        &words,
        &[
            "Start",
            "Player 2 begins here",
            "roll 2 dice, and move by their total",
            "If you roll doubles, roll again.",
        ],
    );
}

#[test]
fn a_drawing_is_of_the_kind_that_its_name_says() {
    let sandbox = Sandbox::new();
    sandbox.refuses("draw lesson --out a.jpg", &[".jpg", ".svg or .pdf or .png"]);
    let first = sandbox.run("draw lesson --paper letter --out a.pdf");
    if first.status == Some(2) {
        return assert_says(&first.err, &["no fonts"]);
    }
    let bytes = |name: &str| std::fs::read(sandbox.path(name)).unwrap();
    let pdf = String::from_utf8_lossy(&bytes("a.pdf")).into_owned();
    let page = pdf
        .split("/MediaBox [")
        .nth(1)
        .unwrap()
        .split(']')
        .next()
        .unwrap()
        .split(' ');
    assert!(
        page.map(|points| points.parse::<f64>().unwrap().round())
            .eq([0.0, 0.0, 612.0, 792.0])
    );
    assert!(pdf.starts_with("%PDF-") && pdf.ends_with("\n%%EOF") && pdf.contains("/FontFile"));
    sandbox.ok("draw lesson --out a.png");
    assert!(
        bytes("a.png").starts_with(b"\x89PNG") && bytes("a.png").ends_with(b"IEND\xae\x42\x60\x82")
    );
    for name in ["a.pdf", "a.png"] {
        sandbox.write("rare.toml", "size = 9\nname = \"\\U0010FFFD\"");
        assert_says(
            &sandbox.ok(&format!("draw rare.toml --out {name}")).err,
            &["no font on this machine has", "replacing"],
        );
        sandbox.write(
            name,
            [&bytes(name)[..50], b"edited", &bytes(name)[50..]].concat(),
        );
        sandbox.refuses(&format!("draw lesson --out {name}"), &["--force"]);
    }
}

#[test]
fn a_title_of_wide_characters_is_set_smaller_than_as_many_narrow_ones() {
    let type_size = |name: String| -> f64 {
        let svg = Sandbox::with("a.toml", format!("name = '{name}'"))
            .ok("draw a.toml --out -")
            .out;
        let size = svg.split("font-size=\"").nth(1).unwrap();
        size.split('"').next().unwrap().parse().unwrap()
    };
    assert!(1.5 * type_size("蛇".repeat(30)) <= type_size("x".repeat(30)));
}

/// DejaVu Sans has Hebrew, and a Latin letter with two accents takes several glyphs, as Indic
/// clusters do.
#[test]
fn mixed_scripts_and_clusters_are_drawn_and_only_what_no_font_has_is_named() {
    let sandbox = Sandbox::with(
        "a.toml",
        "size = 9\nname = \"q\u{323}\u{307} שלום \\U0010FFFD\"",
    );
    let outcome = sandbox.run("draw a.toml --out a.pdf");
    if outcome.status == Some(2) {
        return assert_says(&outcome.err, &["no fonts"]);
    }
    assert_says(&outcome.err, &["\u{10fffd} as a plain outline"]);
    assert!(!outcome.err.contains('q'));
}
