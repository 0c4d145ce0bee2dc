//! Where results go: the terminal, and a folder of reports.

use super::console::Console;
use crate::error::{Error, Result};
use crate::report::folder::{File, Folder, Pending, begins_with};
use crate::report::{Report, csv, html, json, stored, terminal};
use crate::text::{join, shorten};
use std::path::{Path, PathBuf};

/// The files that any run or solution writes.
pub const OF_A_GAME: &[&str] =
    &["run.json", "summary.csv", "turns.csv", "jumps.csv", "seats.csv", "report.html", "board.svg"];

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// The folder for the reports [default: results/ and a name from the board]
    #[arg(long, short, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Print one JSON document instead of tables
    #[arg(long)]
    pub json: bool,
    /// Replace an unfinished run in that folder
    #[arg(long)]
    pub force: bool,
}

impl Output {
    pub fn path(&self, name: &str) -> PathBuf {
        let safe = shorten(name, 100).replace(|c: char| !c.is_alphanumeric() && !"-_.".contains(c), "-");
        let short: String = safe.char_indices().take_while(|(at, _)| *at < 200).map(|(_, c)| c).collect();
        let name = Some(short.trim_start_matches('.')).filter(|name| !name.is_empty()).unwrap_or("board");
        self.out.clone().unwrap_or_else(|| Path::new("results").join(name))
    }

    /// Opens the folder for a new report.
    pub fn folder(&self, name: &str, files: &[&str]) -> Result<Folder> {
        let folder = Folder::open(&self.path(name), files)?;
        if !self.force && stored::is_unfinished(&folder.path.join("run.json")) {
            let cause = format!("{} holds an unfinished run, which this would replace", folder.path.display());
            return Err(Error::refused(
                cause,
                "go on with it by `sim run --resume`, discard it with --force, or choose another --out",
            ));
        }
        Ok(folder)
    }

    pub fn print(&self, report: &Report, console: &Console) {
        console.print(&if self.json { json::report(report) } else { terminal::summary::render(report) });
    }

    /// Prints a game's results, then writes them, so that a failure to write does not lose them.
    pub fn deliver(
        &self,
        report: &Report,
        command: &str,
        extra: Option<File>,
        folder: &Folder,
        durable: bool,
        console: &Console,
    ) -> Result<()> {
        self.print(report, console);
        let mut files = vec![File::new("run.json", json::report(report))];
        files.extend(csv::of_report(report).into_iter().chain(html::of_report(report, command)).chain(extra));
        publish(folder, files, durable, console)
    }
}

pub fn publish(folder: &Folder, files: Vec<File>, durable: bool, console: &Console) -> Result<()> {
    console.catch_interrupts();
    let count = files.len();
    folder.publish(files, durable)?;
    let replaced = if folder.had_report { ", replacing the report that was there" } else { "" };
    console.say(&format!(
        "Wrote {count} files to {}{replaced}. Open report.html for the pictures.",
        folder.path.display()
    ));
    Ok(())
}

/// A command that a shell will take as these words.
pub fn command(words: impl IntoIterator<Item = String>) -> String {
    let quoted =
        |word: String| match !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_./=:,+".contains(c)) {
            true => word,
            false => format!("'{}'", word.replace('\'', r"'\''")),
        };
    format!("sim {}", join(words.into_iter().map(quoted), " "))
}

/// A board's path for a report, which says nothing of the machine that wrote it.
pub fn portable(path: &Path) -> String {
    if path.is_absolute() { path.file_name().unwrap_or_default() } else { path.as_os_str() }
        .to_string_lossy()
        .into_owned()
}

/// A file named by the user, for `draw` and `design`.
pub struct SingleFile<'p>(&'p Path);

impl<'p> SingleFile<'p> {
    /// Checks that it can be written. One that is there already must begin with `mark`, as the command's own do.
    pub fn check(path: &'p Path, mark: &str, force: bool) -> Result<Self> {
        if !force && path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) && !begins_with(path, mark) {
            let cause = format!("{} is there already, and this command did not write it", path.display());
            return Err(Error::refused(cause, "choose another --out, or replace it with --force"));
        }
        path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(Error::writing("make the folder for", path))?;
        if !path.exists() || path.is_file() || path.is_dir() {
            Pending::create(path)?;
        }
        Ok(Self(path))
    }

    pub fn write(self, text: &str, console: &Console) -> Result<()> {
        console.catch_interrupts();
        let replaced = if self.0.is_file() { ", replacing the file that was there" } else { "" };
        let mut file = Pending::create(self.0)?;
        file.write(|out| out.write_all(text.as_bytes()))?;
        file.commit()?;
        console.say(&format!("Wrote {}{replaced}.", self.0.display()));
        Ok(())
    }
}
