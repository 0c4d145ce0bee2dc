//! report.html in a real browser. Without one this is skipped, unless `SIM_NEEDS_BROWSER` is set.

use crate::sandbox::{Outcome, Sandbox, assert_says};
use std::io::Write;
use std::process::Command;

const HOSTILE: &str = r#"
    name = "<script>alert(1)</script>"
    players = [{ name = "</svg><img src=x>", colour = '"><b>' }, "Blue"]
    snakes = [{ from = 40, to = 3, label = "<iframe src=y>" }]"#;

fn browser() -> Option<&'static str> {
    let is_there = |name: &&str| {
        Command::new(name)
            .arg("--version")
            .output()
            .is_ok_and(|ran| ran.status.success())
    };
    // Chrome is first, since Ubuntu 24.04 denies a sandbox to the Chromium on GitHub's runners.
    let found = ["google-chrome", "chromium", "chromium-browser"]
        .into_iter()
        .find(is_there);
    if found.is_none() {
        assert!(
            std::env::var_os("SIM_NEEDS_BROWSER").is_none(),
            "there is no Chromium on the path"
        );
        // Not `eprintln!`, which the test harness would hide.
        std::io::stderr()
            .write_all(b"skipped a browser test: there is no Chromium on the path\n")
            .unwrap();
    }
    found
}

/// Chromium does not start as root with its sandbox on.
fn is_root() -> bool {
    Command::new("id")
        .arg("-u")
        .output()
        .is_ok_and(|id| id.stdout == b"0\n")
}

/// The page as the browser understood it, and what its console said.
fn open(browser: &str, sandbox: &Sandbox, page: &str) -> (String, Vec<String>) {
    let mut command = Command::new(browser);
    let profile = tempfile::tempdir().unwrap();
    command.args([
        "--headless",
        "--disable-gpu",
        "--no-first-run",
        "--enable-logging=stderr",
        "--dump-dom",
    ]);
    command.args([
        "--disable-quic",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
    ]);
    command
        .arg(format!("--user-data-dir={}", profile.path().display()))
        .args(is_root().then_some("--no-sandbox"));
    let outcome = Outcome::from(command.arg(sandbox.path(page)).output().unwrap());
    assert_eq!(outcome.status, Some(0), "{}", outcome.err);
    (
        outcome.out,
        outcome
            .err
            .lines()
            .filter(|line| line.contains("CONSOLE"))
            .map(String::from)
            .collect(),
    )
}

#[test]
fn a_report_shows_its_charts_and_its_text_and_fetches_nothing() {
    let Some(browser) = browser() else { return };
    let sandbox = Sandbox::with("a.toml", HOSTILE);
    sandbox.ok("a.toml --games 1000 --seed 1 --out run");
    sandbox.ok("compare a.toml classic --vary sides=4..6 --exact --out compare");
    sandbox.ok("impact a.toml --out impact");
    for folder in ["run", "compare", "impact"] {
        let (page, console) = open(browser, &sandbox, &format!("{folder}/report.html"));
        let charts = sandbox
            .list(folder)
            .iter()
            .filter(|name| name.ends_with(".svg"))
            .count();
        assert!(
            charts >= 2 && page.matches("<svg").count() == charts,
            "{folder}"
        );
        assert_eq!(console, [""; 0]);
        assert_says(&page, &["&lt;script&gt;alert(1)"]);
        assert!(
            ["<script", "<img", "<iframe", "<b>"]
                .iter()
                .all(|tag| !page.contains(tag)),
            "{folder}"
        );
    }

    // The page forbids every request, so one that is tried shows on the console.
    sandbox.write(
        "control.html",
        sandbox
            .read("run/report.html")
            .replace("</h1>", "</h1><img src=\"x.png\">"),
    );
    assert_says(
        &open(browser, &sandbox, "control.html").1.concat(),
        &["x.png"],
    );
}

/// Moves the slider to turn 1, and then the pointer to the middle of square 38.
const VISITOR: &str = r#"<script>
    const slider = document.querySelector("input"), figure = slider.closest("figure");
    slider.value = 1;
    slider.dispatchEvent(new Event("input"));
    const toScreen = figure.querySelector(".cells").getScreenCTM();
    const { x, y } = new DOMPoint(2.5, 6).matrixTransform(toScreen);
    figure.dispatchEvent(new PointerEvent("pointermove", { clientX: x, clientY: y }));
</script></body>"#;

#[test]
fn the_slider_moves_the_token_and_the_pointer_reads_a_square() {
    let Some(browser) = browser() else { return };
    let sandbox = Sandbox::new();
    sandbox.ok("squares classic --after 10 --out a");
    let before = sandbox.read("a/report.html");
    sandbox.write("moved.html", before.replace("</body>", VISITOR));
    let (page, console) = open(browser, &sandbox, "moved.html");
    assert_eq!(console, [""; 0]);
    assert_says(
        &page,
        &[
            "<h2>Where the token is after 1 turn</h2>",
            ">Square 38: 16.67%<",
            "M2 6h1",
        ],
    );
    assert_eq!(
        [&before, &page].map(|page| page.matches(">16.7%<").count()),
        [0, 6]
    );
}
