//! Where results go: the terminal, and a folder of reports.

use super::console::Console;
use snakesim::report::{self, File, Report, phrases};
use snakesim::store::{
    Contents, Durability, Folder, Kind, Pending, Published, Recovery, SingleFile, is_same_file,
    names_a_device_on_windows,
};
use snakesim::text::{join, shorten};
use snakesim::{Error, Extras, Monitor, Result, Run};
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
        match &self.out {
            Some(path) => path.clone(),
            None => Path::new("results").join(folder_name(name)),
        }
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
        match unfinished_runs.into_iter().next() {
            Some(path) if !self.force => Err(Error::refused(
                format!(
                    "{} holds an unfinished run, which this would replace",
                    path.display()
                ),
                "go on with it by `sim run --resume`, discard it with --force, or choose \
                 another --out",
            )),
            _ => Ok(()),
        }
    }

    /// Opens a file for a row on every game, unless that would replace the board or one of the
    /// reports.
    pub fn open_per_game(&self, path: &Path, board: &Path, folder: &Folder) -> Result<Pending> {
        if folder.would_write(path) || is_same_file(path, board) {
            let cause = format!(
                "--per-game would replace {}, which this run needs",
                path.display()
            );
            return Err(Error::refused(cause, "name another file"));
        }
        SingleFile::check(path, Contents::PerGame, self.force)?;
        Pending::create(path)
    }

    /// Results are printed before they are written, so that a failure to write does not lose them.
    pub fn print(&self, report: &Report, console: &Console) {
        if report.figures.too_few_games {
            console.warn(&format!(
                "{}; play more, or use `sim exact`",
                phrases::TOO_FEW_GAMES
            ));
        }
        console.print(&if self.json {
            report::game::document(report)
        } else {
            report::game::summary(report)
        });
    }
}

/// A name that every file system takes.
fn folder_name(name: &str) -> String {
    const MOST_BYTES: usize = 200;
    let is_safe = |c: char| c.is_alphanumeric() || "-_.".contains(c);
    let mut safe = shorten(name, 100).replace(|c| !is_safe(c), "-");
    while safe.len() > MOST_BYTES {
        safe.pop();
    }
    match safe.trim_start_matches('.') {
        "" => "board".into(),
        name if cfg!(windows) && names_a_device_on_windows(name) => format!("board-{name}"),
        name => name.into(),
    }
}

/// The report of a run, with its solution and heat map where those are quick to find. After an
/// interrupt the solver gives up at once.
pub fn report_of<'r>(run: &'r Run, extras: &Extras, console: &Console) -> Report<'r> {
    let study = console.study().extras(extras);
    let mut report = Report::played(run, study.figures_of(run), study.solution_beside(run));
    report.visits = study.quick_visits(run.game());
    report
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
        let Published {
            removed, forced, ..
        } = self.folder.publish(files, durability, monitor)?;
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
        _ => return,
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
