//! Sends results to the terminal and to a folder of reports.

use super::console::Console;
use snakesim::front_end;
use snakesim::report::{self, File, Report, phrases};
use snakesim::store::{
    Contents, Durability, Folder, MovedAside, Origin, Reason, Recovery, SingleFile, is_same_file,
    is_standard_output, names_a_device_on_windows,
};
use snakesim::text::{join, shorten};
use snakesim::{Error, Extras, Monitor, Result, Run};
use std::collections::BTreeMap;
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
    /// Write no folder of reports
    #[arg(long, conflicts_with = "out")]
    pub no_files: bool,
    /// Replace an unfinished run, read-only files, or files that sim did not write
    #[arg(long, hide_short_help = true)]
    pub force: bool,
    /// Begin each CSV file with a byte order mark, which Excel needs for names such as Zoë
    #[arg(long, hide_short_help = true)]
    bom: bool,
}

impl Output {
    fn path(&self, name: &str) -> PathBuf {
        match &self.out {
            Some(path) => path.clone(),
            None => Path::new("results").join(folder_name(name)),
        }
    }

    /// Opens the folder as [`Output::open`] does, and refuses to replace an unfinished run in it.
    pub fn open_afresh<'c>(
        &self,
        name: &str,
        file_names: &[&str],
        inputs: &[impl AsRef<Path>],
        console: &'c Console,
    ) -> Result<Destination<'c>> {
        let destination = self.open(name, file_names, inputs, console)?;
        if let Some(folder) = &destination.folder {
            self.may_discard(folder.unfinished_runs())?;
        }
        Ok(destination)
    }

    /// Opens the folder for a report that may have these files, and that is made from `inputs`.
    pub fn open<'c>(
        &self,
        name: &str,
        file_names: &[&str],
        inputs: &[impl AsRef<Path>],
        console: &'c Console,
    ) -> Result<Destination<'c>> {
        let path = self.path(name);
        if is_standard_output(&path) {
            return Err(Error::refused(
                "--out names a folder, and a folder cannot go to standard output",
                "use --json to print the results, or name a folder",
            ));
        }
        // From here on there may be a new folder to remove.
        console.catch_interrupts();
        let mut destination = Destination {
            folder: None,
            had_report: false,
            bom: self.bom,
            console,
        };
        // A program that calls the command gets a folder only by naming one.
        if self.no_files || (self.out.is_none() && console.capture().is_some()) {
            return Ok(destination);
        }
        let mut folder = Folder::open(&path, file_names, self.force)?;
        tell_of_recovery(folder.recovery.as_ref(), &folder.path, console);
        for input in inputs {
            folder.keep_input(input.as_ref());
        }
        destination.had_report = folder.has_report();
        destination.folder = Some(folder);
        Ok(destination)
    }

    /// Refuses if there is any unfinished run, unless `--force` was given.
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

    /// Opens the file of `--per-game`, if one is named. Refuses one that would replace the board or
    /// one of the reports.
    pub fn open_per_game(
        &self,
        path: Option<&Path>,
        board: &Path,
        destination: &Destination,
    ) -> Result<Option<SingleFile>> {
        let Some(path) = path else { return Ok(None) };
        let folder = destination.folder.as_ref();
        if folder.is_some_and(|folder| folder.would_write(path)) || is_same_file(board, path) {
            let cause = format!(
                "--per-game would replace {}, which this run needs",
                path.display()
            );
            return Err(Error::refused(cause, "name another file"));
        }
        give_way_to(path, self.json, destination.console)?;
        SingleFile::check(path, Contents::PerGame, board, self.force).map(Some)
    }

    /// Results are printed before they are written, so that a failure to write does not lose them.
    pub fn print(&self, report: &Report, console: &Console) {
        if report.figures.too_few_games {
            console.warn(&format!(
                "{}; play more, or use `sim exact`",
                phrases::TOO_FEW_GAMES
            ));
        }
        console.show(
            self.json,
            || report::game::document(report),
            || report::game::summary(report),
        );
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
    let figures = study.figures_of(run);
    let solution = front_end::solution_beside(run, extras, &console.monitor);
    let mut report = Report::played(run, figures, solution);
    report.visits = front_end::quick_visits(run.game());
    report
}

/// Where a report goes.
pub struct Destination<'c> {
    /// The open folder. With `--no-files` there is none, and a report is dropped.
    pub folder: Option<Folder>,
    had_report: bool,
    bom: bool,
    console: &'c Console,
}

impl Destination<'_> {
    /// Whether a report's files would go anywhere, and so are worth making.
    pub fn takes_files(&self) -> bool {
        self.folder.is_some() || self.console.capture().is_some()
    }

    /// Writes the report. An interrupt drops it, unless games were played for it.
    pub fn publish(&self, files: Vec<File>, origin: &Origin) -> Result<()> {
        let monitor = if origin.games > 0 {
            &Monitor::new()
        } else {
            &self.console.monitor
        };
        self.publish_as(files, origin, Durability::Quick, monitor)
    }

    /// Adds a byte order mark to a CSV file, if `--bom` was given.
    fn marked<'f>(&self, file: File<'f>) -> File<'f> {
        if self.bom && file.name.ends_with(".csv") {
            file.with_bom()
        } else {
            file
        }
    }

    /// Writes the report, unless `monitor` is cancelled first.
    pub fn publish_as(
        &self,
        mut files: Vec<File>,
        origin: &Origin,
        durability: Durability,
        monitor: &Monitor,
    ) -> Result<()> {
        if let Some(mut capture) = self.console.capture() {
            files = capture.keep(files, origin);
        }
        let Some(folder) = &self.folder else {
            return Ok(());
        };
        let count = files.len();
        let files = files.into_iter().map(|file| self.marked(file)).collect();
        let published = folder.publish(files, origin, durability, monitor)?;
        let replaced = if self.had_report {
            ", replacing the report that was there"
        } else {
            ""
        };
        let path = folder.path.display();
        self.console.say(&format!(
            "Wrote {count} files to {path}{replaced}. Open report.html for the pictures."
        ));
        tell_of_move(published.moved_aside, self.console);
        if !published.removed.is_empty() {
            self.console.note(&format!(
                "removed {}, which only the old report had",
                join(published.removed, ", ")
            ));
        }
        if !published.forced.is_empty() {
            self.console.note(&format!(
                "--force replaced {}, which sim did not write",
                join(published.forced, ", ")
            ));
        }
        Ok(())
    }
}

/// Says what was done about a report whose replacement had been cut short.
pub fn tell_of_recovery(recovery: Option<&Recovery>, folder: &Path, console: &Console) {
    let outcome = match recovery {
        Some(Recovery::Finished(None)) => "finished".into(),
        Some(Recovery::Finished(Some(kept))) => {
            format!(
                "finished, and the files that it kept are in {}",
                kept.display()
            )
        }
        Some(Recovery::Undone) => "undone".into(),
        None => return,
    };
    console.note(&format!(
        "sim was stopped while it replaced the report in {}; that change is now {outcome}",
        folder.display()
    ));
}

/// Says which files were moved aside, and why.
pub fn tell_of_move(moved: Option<MovedAside>, console: &Console) {
    let Some(MovedAside { to, files, .. }) = moved else {
        return;
    };
    let mut names_by_reason = BTreeMap::<_, Vec<_>>::new();
    for (name, reason) in files {
        names_by_reason.entry(reason).or_default().push(name);
    }
    for (reason, names) in names_by_reason {
        let is_whole_report =
            matches!(reason, Reason::Costly | Reason::Unrecorded) && names.len() > 1;
        let what = if is_whole_report {
            "the old report".into()
        } else {
            join(names, ", ")
        };
        let why = match reason {
            Reason::Costly => "which took over a billion rolls",
            Reason::Unrecorded => "which sim could not be sure was unedited",
            Reason::Edited => "which had been edited",
            Reason::Input => "which this command read",
            Reason::OtherDesign => "which had a different design",
        };
        console.note(&format!("moved {what}, {why}, aside to {}", to.display()));
    }
}

/// A file that goes to standard output has it to itself, so the summary goes to standard error.
pub fn give_way_to(file: &Path, json: bool, console: &Console) -> Result<()> {
    if !is_standard_output(file) {
        return Ok(());
    }
    if json {
        return Err(Error::refused(
            "both the file and --json would go to standard output",
            "give the file a name, or leave out --json",
        ));
    }
    console.leave_standard_output();
    Ok(())
}

/// Writes a drawing or a design.
pub fn write(mut file: SingleFile, bytes: &[u8], console: &Console) -> Result<()> {
    if let Some(mut capture) = console.capture() {
        let name = file.path.to_string_lossy().into();
        capture.files = vec![(name, String::from_utf8_lossy(bytes).into())];
        if is_standard_output(&file.path) {
            return Ok(());
        }
    }
    console.catch_interrupts();
    let path = file.path.clone();
    let was_there = path.is_file();
    file.write(|out| out.write_all(bytes))?;
    let moved = file.commit(&Origin::default(), Durability::Synced)?;
    if is_standard_output(&path) {
        return Ok(());
    }
    let replaced = if was_there && moved.is_none() {
        ", replacing the file that was there"
    } else {
        ""
    };
    console.say(&format!("Wrote {}{replaced}.", path.display()));
    tell_of_move(moved, console);
    Ok(())
}
