//! An empty folder to run `sim` in.

use serde_json::Value;
use std::collections::HashMap;
use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

pub const SIM: &str = env!("CARGO_BIN_EXE_sim");
pub const PROJECT: &str = env!("CARGO_MANIFEST_DIR");
pub const CLASSIC_MEAN: f64 = 39.225_122_308_234_96;

pub struct Sandbox(tempfile::TempDir);

#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let sandbox = Self::new();
        sandbox.write(name, contents);
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn read_json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn read_csv(&self, name: &str) -> Vec<HashMap<String, String>> {
        csv::Reader::from_reader(self.read(name).as_bytes())
            .deserialize()
            .map(Result::unwrap)
            .collect()
    }

    /// The sum of a column, where it has numbers.
    pub fn sum(&self, name: &str, column: &str) -> f64 {
        self.read_csv(name)
            .iter()
            .filter_map(|row| row[column].parse::<f64>().ok())
            .sum()
    }

    /// The names in a folder, in order.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// Each file of a folder, with its text.
    pub fn contents(&self, folder: &str) -> Vec<(String, String)> {
        self.list(folder)
            .into_iter()
            .map(|name| (name.clone(), self.read(&format!("{folder}/{name}"))))
            .collect()
    }

    fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("NO_COLOR", "1");
        command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    /// `sim`, with these words between spaces.
    pub fn command(&self, words: &str) -> Command {
        let mut command = self.program(SIM);
        command.args(words.split_whitespace());
        command
    }

    /// A line for the shell, with `sim` on its path.
    #[cfg(unix)]
    pub fn shell(&self, line: &str) -> Outcome {
        let folder = std::path::Path::new(SIM).parent().unwrap();
        let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
        self.program("sh")
            .args(["-c", line])
            .env("PATH", path)
            .output()
            .unwrap()
            .into()
    }

    pub fn run(&self, words: &str) -> Outcome {
        self.command(words).output().unwrap().into()
    }

    pub fn feed(&self, words: &str, input: &str) -> Outcome {
        let mut child = self.command(words).stdin(Stdio::piped()).spawn().unwrap();
        child
            .stdin
            .take()
            .unwrap()
            .write_all(input.as_bytes())
            .unwrap();
        child.wait_with_output().unwrap().into()
    }

    #[track_caller]
    pub fn ok(&self, words: &str) -> Outcome {
        let outcome = self.run(words);
        assert_eq!(outcome.status, Some(0), "sim {words}: {}", outcome.err);
        outcome
    }

    #[track_caller]
    pub fn json(&self, words: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{words} --json")).out).unwrap()
    }

    /// It ends with status 2, says all of this, and makes no file or folder.
    #[track_caller]
    pub fn refuses(&self, words: &str, saying: &[&str]) {
        let before = self.list(".");
        let outcome = self.run(words);
        assert_eq!(
            (outcome.status, outcome.out.as_str()),
            (Some(2), ""),
            "sim {words}: {}",
            outcome.err
        );
        assert_says(&outcome.err, saying);
        assert_eq!(self.list("."), before, "sim {words}");
    }
}

#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in:\n{text}");
    }
}

#[track_caller]
pub fn assert_near(found: &Value, expected: f64, tolerance: f64) {
    assert!(
        found
            .as_f64()
            .is_some_and(|found| (found - expected).abs() <= tolerance),
        "{found} is not {expected}"
    );
}
