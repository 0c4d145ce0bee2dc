//! What the terminal shows, and what shells make of the command. After a change that is meant,
//! `INSTA_UPDATE=always cargo test` rewrites the snapshots.

use crate::sandbox::Sandbox;
#[cfg(unix)]
use crate::sandbox::assert_says;

#[test]
fn the_summaries_are_as_they_were() {
    for (name, words) in [
        (
            "run",
            "lesson --games 10k --seed 1 --seconds-per-turn 10 --within 3m",
        ),
        ("exact", "exact classroom --finish last"),
        (
            "compare",
            "compare classic four-and-four --vary players=1,4 --games 10k --seed 1",
        ),
        ("impact", "impact lesson"),
        ("candidates", "impact lesson --candidates"),
        ("squares", "squares lesson --after 3"),
        ("design", "design empty --size 36 --mean 12 --seed 1"),
    ] {
        insta::assert_snapshot!(name, Sandbox::new().ok(words).out, words);
    }
}

#[test]
fn a_name_can_neither_flood_a_line_nor_reorder_it() {
    let sandbox = Sandbox::with(
        "a.toml",
        format!(
            "name = \"a\\u202eb\"\nplayers = [\"\\u202e{}\", \"Zoë\"]",
            "x".repeat(5000)
        ),
    );
    for words in [
        "play a.toml --seed 1",
        "a.toml --games 10 --seed 1",
        "compare a.toml classic --exact",
    ] {
        let shown = sandbox.ok(words).out;
        assert!(
            !shown.contains('\u{202e}') && shown.lines().all(|line| line.chars().count() < 160),
            "{shown}"
        );
    }
    assert!(
        ["check a.toml", "check a.toml --json"]
            .iter()
            .all(|words| !sandbox.ok(words).out.contains('\u{202e}'))
    );
}

#[test]
fn a_byte_order_mark_comes_only_when_asked_for() {
    let sandbox = Sandbox::new();
    let seats = ["--bom", ""].map(|flag| {
        sandbox.ok(&format!("exact classic --players Zoë,Al --out a {flag}"));
        sandbox.read("a/seats.csv")
    });
    assert!(seats[1].starts_with("seat,") && seats[0] == format!("\u{feff}{}", seats[1]));
}

#[test]
fn an_unknown_flag_gets_the_usage_of_run() {
    Sandbox::new().refuses("classic --bogus x", &["--bogus", "sim run"]);
}

#[cfg(unix)]
#[test]
fn the_usage_says_sim_under_the_name_that_windows_gives_it() {
    use std::os::unix::process::CommandExt;
    let sandbox = Sandbox::new();
    let refused = sandbox
        .command("classic --bogus x")
        .arg0("sim.exe")
        .output()
        .unwrap();
    assert_says(&String::from_utf8_lossy(&refused.stderr), &["sim run"]);
}

#[cfg(unix)]
#[test]
fn bash_completes_commands_flags_and_choices() {
    let sandbox = Sandbox::new();
    sandbox.write("sim.bash", sandbox.ok("completions bash").out);
    for (line, offered) in [
        ("run classic --pla", "--players"),
        ("run classic --overshoot b", "bounce"),
        ("squ", "squares"),
    ] {
        let script = format!(
            ". ./sim.bash; COMP_WORDS=(sim {line}); COMP_CWORD={}; \
             _sim sim ${{COMP_WORDS[COMP_CWORD]}} ${{COMP_WORDS[COMP_CWORD-1]}}; \
             echo \"${{COMPREPLY[*]}}\"",
            line.split(' ').count()
        );
        assert_eq!(
            sandbox.shell(&format!("bash -c '{script}'")).out.trim(),
            offered,
            "{line}"
        );
    }
}
