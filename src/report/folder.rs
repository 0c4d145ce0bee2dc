//! Writing reports so that nothing is lost, half written or mixed up.

use crate::error::{Error, Problem, Result};
use std::fs::{self, TryLockError};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

/// The names that a report can have, each with text from near the start of such a file. A file of the same name
/// without that text is someone else's.
const OWN: [(&str, &str); 12] = [
    ("run.json", "{\n  \"format\": "),
    ("summary.csv", "board,size,players,dice,"),
    ("turns.csv", "turns,games,share,cumulative"),
    ("lengths.csv", "length,games,share,cumulative"),
    ("jumps.csv", "kind,from,to,label,hits,per_game"),
    ("seats.csv", "seat,name,wins,share,"),
    ("places.csv", "seat,place,games,share"),
    ("matrix.csv", "from,to,probability"),
    ("compare.csv", "label,board,"),
    ("distributions.csv", "label,board,"),
    ("impact.csv", "kind,from,to,label,per_game,seen"),
    ("report.html", "<meta name=\"generator\" content=\"sim\">"),
];
const CHARTS: [&str; 8] = ["board", "distribution", "done", "jumps", "seats", "means", "varied", "effects"];
/// The attribute that marks a report's pictures.
pub const CHART_MARK: &str = "data-sim-report";
const TEMPORARY: &str = ".sim-partial";

/// What a file of this name holds if it is a report's.
fn mark(name: &str) -> Option<&'static str> {
    let chart = name.strip_suffix(".svg").map(|stem| {
        stem.strip_prefix("board-")
            .filter(|number| matches!(number.as_bytes(), [b'1'..=b'9']))
            .map_or(stem, |_| "board")
    });
    OWN.iter()
        .find(|(own, _)| *own == name)
        .map(|(_, mark)| *mark)
        .or(chart.filter(|stem| CHARTS.contains(stem)).map(|_| CHART_MARK))
}

pub fn is_report_name(name: &str) -> bool {
    mark(name).is_some()
}

/// Whether the start of a file has this text.
pub fn begins_with(path: &Path, mark: &str) -> bool {
    let mut start = Vec::new();
    let read = path.is_file() && fs::File::open(path).and_then(|file| file.take(512).read_to_end(&mut start)).is_ok();
    read && String::from_utf8_lossy(&start).contains(mark)
}

type Writer<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a>;

/// A file of a report, not yet written.
pub struct File<'a> {
    pub name: String,
    write: Writer<'a>,
}

impl<'a> File<'a> {
    pub fn new(name: &str, text: impl AsRef<str> + 'a) -> Self {
        Self::streamed(name, move |out| out.write_all(text.as_ref().as_bytes()))
    }

    pub fn streamed(name: &str, write: impl FnOnce(&mut dyn Write) -> io::Result<()> + 'a) -> Self {
        Self { name: name.into(), write: Box::new(write) }
    }
}

/// A file written beside its place, and moved there only when it is whole.
pub struct Pending {
    pub out: BufWriter<fs::File>,
    path: PathBuf,
    temporary: Option<PathBuf>,
}

impl Pending {
    /// A pipe or a device is written directly, since it cannot be replaced. A link is followed.
    pub fn create(path: &Path) -> Result<Self> {
        let direct = path.metadata().is_ok_and(|target| !target.is_file());
        let path = if path.is_symlink() && !direct {
            path.canonicalize().map_err(Error::writing("write", path))?
        } else {
            path.to_owned()
        };
        let name =
            format!(".{}.{}{TEMPORARY}", path.file_name().unwrap_or_default().to_string_lossy(), std::process::id());
        let temporary = (!direct).then(|| path.with_file_name(name));
        let file = fs::File::create(temporary.as_ref().unwrap_or(&path)).map_err(Error::writing("write", &path))?;
        Ok(Self { out: BufWriter::with_capacity(1 << 16, file), path, temporary })
    }

    pub fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        write(&mut self.out).and_then(|()| self.out.flush()).map_err(Error::writing("write", &self.path))
    }

    pub fn commit(mut self) -> Result<()> {
        self.temporary
            .iter()
            .try_for_each(|temporary| fs::rename(temporary, &self.path))
            .map_err(Error::writing("write", &self.path))?;
        self.temporary = None;
        Ok(())
    }
}

impl Drop for Pending {
    fn drop(&mut self) {
        // There is already an error to report, and a file left behind is cleared by the next run.
        let _ = self.temporary.as_ref().map(fs::remove_file);
    }
}

/// An output folder, held against other runs until this is dropped.
pub struct Folder {
    pub path: PathBuf,
    /// It held a report when it was opened.
    pub had_report: bool,
    /// The folders made for it, innermost first, which go again if nothing is written.
    made: Vec<PathBuf>,
    _lock: fs::File,
}

impl Folder {
    /// Checks, before any long work, that these files can be written there.
    pub fn open(path: &Path, names: &[&str]) -> Result<Self> {
        let made = path
            .ancestors()
            .take_while(|folder| !folder.as_os_str().is_empty() && !folder.exists())
            .map(Path::to_owned)
            .collect();
        fs::create_dir_all(path).map_err(Error::writing("make the folder", path))?;
        let lock = if cfg!(unix) { fs::File::open(path) } else { fs::File::create(path.join(".sim-lock")) };
        let lock = lock.map_err(Error::writing("open the folder", path))?;
        // Any other failure is a file system without locks, which is no reason to refuse.
        if matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(Problem::new("another sim is writing to this folder", "wait for it, or choose another --out")
                .within(&path.to_string_lossy())
                .into());
        }
        let mut folder = Self { path: path.to_owned(), had_report: false, made, _lock: lock };
        names.iter().try_for_each(|name| folder.may_write(name))?;
        folder.had_report = !folder.own_files().is_empty();
        folder.files().filter(|name| name.ends_with(TEMPORARY)).for_each(|name| drop(fs::remove_file(path.join(name))));
        Pending::create(&path.join("run.json.test")).map_err(|error| match error {
            Error::Io { source, .. } => Error::writing("write to the folder", path)(source),
            other => other,
        })?;
        Ok(folder)
    }

    /// Replaces the folder's report by these files. If one cannot be written, the old report stays whole.
    /// A `durable` report is also flushed to the disk, which takes longer than a short run does.
    pub fn publish(&self, files: Vec<File>, durable: bool) -> Result<()> {
        let mut stale = self.own_files();
        let mut written = Vec::new();
        for file in files {
            self.may_write(&file.name)?;
            stale.retain(|name| *name != file.name);
            let mut pending = Pending::create(&self.path.join(&file.name))?;
            pending.write(file.write)?;
            if durable {
                pending.out.get_ref().sync_all().map_err(Error::writing("write", &pending.path))?;
            }
            written.push(pending);
        }
        for path in stale.iter().map(|name| self.path.join(name)) {
            fs::remove_file(&path).map_err(Error::writing("remove", &path))?;
        }
        written.into_iter().try_for_each(Pending::commit)
    }

    fn files(&self) -> impl Iterator<Item = String> {
        fs::read_dir(&self.path)
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(|entry| entry.file_name().into_string().ok())
    }

    fn is_own(&self, name: &str) -> bool {
        let path = self.path.join(name);
        // A run.json is still a run's after a tool has laid it out afresh.
        let is_run = || name == "run.json" && ["\"format\"", "\"method\""].iter().all(|key| begins_with(&path, key));
        !path.is_symlink() && (mark(name).is_some_and(|mark| begins_with(&path, mark)) || is_run())
    }

    fn own_files(&self) -> Vec<String> {
        self.files().filter(|name| self.is_own(name)).collect()
    }

    fn may_write(&self, name: &str) -> Result<()> {
        let path = self.path.join(name);
        if path.symlink_metadata().is_ok_and(|found| found.len() > 0 || !found.is_file()) && !self.is_own(name) {
            let problem = Problem::new(
                "this is not a report of sim's, and would be replaced by one",
                "move it, or choose another --out",
            );
            return Err(problem.within(&path.to_string_lossy()).into());
        }
        Ok(())
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        // Only an empty folder can be removed.
        let _ = self.made.iter().try_for_each(fs::remove_dir);
    }
}
