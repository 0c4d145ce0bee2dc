//! Where results go: the terminal, and a folder of reports.

use super::console::Console;
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::report::files::{File, Kind};
use crate::report::{Report, json, terminal, words};
use crate::store::{
    Durability, Folder, Published, Recovery, SingleFile, names_a_device_on_windows,
};
use crate::text::{join, shorten};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// The folder for the reports [default: results/ and a name from the board]
    #[arg(long, short, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Print one JSON document instead of tables
    #[arg(long)]
    pub json: bool,
    /// Replace an unfinished run, or files that sim did not write
    #[arg(long, hide_short_help = true)]
    pub force: bool,
    /// Begin each CSV file with a byte order mark, which Excel needs for names such as Zoë
    #[arg(long, hide_short_help = true)]
    bom: bool,
}

impl Output {
    pub fn path(&self, name: &str) -> PathBuf {
        let safe =
            shorten(name, 100).replace(|c: char| !c.is_alphanumeric() && !"-_.".contains(c), "-");
        let short: String = safe
            .char_indices()
            .take_while(|(at, _)| *at < 200)
            .map(|(_, c)| c)
            .collect();
        let name = Some(short.trim_start_matches('.'))
            .filter(|name| !name.is_empty())
            .unwrap_or("board");
        let prefix = if cfg!(windows) && names_a_device_on_windows(name) {
            "board-"
        } else {
            ""
        };
        self.out
            .clone()
            .unwrap_or_else(|| Path::new("results").join(format!("{prefix}{name}")))
    }

    /// Opens the folder for a report that owes nothing to what is there.
    pub fn open_afresh<'c>(
        &self,
        name: &str,
        kind: Kind,
        console: &'c Console,
    ) -> Result<Destination<'c>> {
        let destination = self.open(name, kind, console)?;
        self.may_discard(destination.folder.unfinished_runs())?;
        Ok(destination)
    }

    pub fn open<'c>(
        &self,
        name: &str,
        kind: Kind,
        console: &'c Console,
    ) -> Result<Destination<'c>> {
        // From here on there is a lock to remove.
        console.catch_interrupts();
        let folder = Folder::open(&self.path(name), kind, self.force)?;
        tell_of(folder.recovery, &folder.path, console);
        Ok(Destination {
            had_report: folder.has_report(),
            bom: self.bom,
            folder,
            console,
        })
    }

    pub fn may_discard(&self, unfinished_runs: impl IntoIterator<Item = PathBuf>) -> Result<()> {
        let Some(path) = unfinished_runs.into_iter().next().filter(|_| !self.force) else {
            return Ok(());
        };
        Err(Error::refused(
            format!(
                "{} holds an unfinished run, which this would replace",
                path.display()
            ),
            "go on with it by `sim run --resume`, discard it with --force, or choose another --out",
        ))
    }

    /// Results are printed before they are written, so that a failure to write does not lose them.
    pub fn print(&self, report: &Report, console: &Console) {
        if report.figures.too_few_games {
            console.warn(&format!(
                "{}; play more, or use `sim exact`",
                words::TOO_FEW_GAMES
            ));
        }
        console.print(&if self.json {
            json::report(report)
        } else {
            terminal::summary::render(report)
        });
    }
}

/// A folder that is open for a report.
pub struct Destination<'c> {
    pub folder: Folder,
    had_report: bool,
    bom: bool,
    console: &'c Console,
}

impl Destination<'_> {
    /// For a report that is quickly made again, so that an interrupt may drop it.
    pub fn publish(&self, files: Vec<File>) -> Result<()> {
        self.publish_as(files, Durability::Quick, &self.console.monitor)
    }

    pub fn publish_as(
        &self,
        files: Vec<File>,
        durability: Durability,
        monitor: &Monitor,
    ) -> Result<()> {
        let count = files.len();
        let files = files
            .into_iter()
            .map(|file| {
                if self.bom && file.name.ends_with(".csv") {
                    file.with_bom()
                } else {
                    file
                }
            })
            .collect();
        let Published { removed, forced } = self.folder.publish(files, durability, monitor)?;
        let replaced = if self.had_report {
            ", replacing the report that was there"
        } else {
            ""
        };
        let path = self.folder.path.display();
        self.console.say(&format!(
            "Wrote {count} files to {path}{replaced}. Open report.html for the pictures."
        ));
        if !removed.is_empty() {
            self.console.note(&format!(
                "removed {}, which only the old report had",
                join(removed, ", ")
            ));
        }
        if !forced.is_empty() {
            self.console.note(&format!(
                "--force replaced {}, which sim did not write",
                join(forced, ", ")
            ));
        }
        Ok(())
    }
}

pub fn tell_of(recovery: Option<Recovery>, folder: &Path, console: &Console) {
    let outcome = match recovery {
        Some(Recovery::Finished) => "that change is now finished",
        Some(Recovery::Undone) => "that change is now undone",
        None => return,
    };
    console.note(&format!(
        "sim was stopped while it replaced the report in {}; {outcome}",
        folder.display()
    ));
}

pub fn write(file: &SingleFile, bytes: &[u8], console: &Console) -> Result<()> {
    console.catch_interrupts();
    let replaced = if file.path.is_file() {
        ", replacing the file that was there"
    } else {
        ""
    };
    file.write(bytes)?;
    console.say(&format!("Wrote {}{replaced}.", file.path.display()));
    Ok(())
}

/// A command that a shell will take as these words.
pub fn command(words: impl IntoIterator<Item = String>) -> String {
    format!(
        "sim {}",
        join(
            words.into_iter().map(|word| quoted(word, cfg!(windows))),
            " "
        )
    )
}

fn quoted(word: String, for_windows: bool) -> String {
    // PowerShell makes a list of a word with a comma. It and cmd both know double quotation marks,
    // and neither treats a backslash specially, but the program does where one comes just before
    // such a mark.
    let plain = if for_windows { r"-_./=:+\" } else { "-_./=:+," };
    match for_windows {
        _ if !word.is_empty()
            && word
                .chars()
                .all(|c| c.is_alphanumeric() || plain.contains(c)) =>
        {
            word
        }
        true => format!(
            "\"{}{}\"",
            word.replace('"', "\"\""),
            &word[word.trim_end_matches('\\').len()..]
        ),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

/// A board's path for a report, which says nothing of the machine that wrote it.
pub fn portable(path: &Path) -> String {
    if path.is_absolute() {
        path.file_name().unwrap_or_default()
    } else {
        path.as_os_str()
    }
    .to_string_lossy()
    .into_owned()
}

#[cfg(test)]
mod tests {
    #[test]
    fn words_are_quoted_for_the_shells_of_each_system() {
        let words = [r"runs\a", r"my runs\", "Red,Blue", "it's"];
        let quoted = |for_windows| words.map(|word| super::quoted(word.into(), for_windows));
        assert_eq!(
            quoted(true),
            [r"runs\a", r#""my runs\\""#, r#""Red,Blue""#, r#""it's""#]
        );
        assert_eq!(
            quoted(false),
            [r"'runs\a'", r"'my runs\'", "Red,Blue", r"'it'\''s'"]
        );
    }
}
