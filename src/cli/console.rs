//! Handles standard output, standard error and interrupts.

use super::capture::Capture;
use anstyle::{AnsiColor, Style};
use signal_hook::consts::{SIGINT, SIGTERM};
use snakesim::text::plain;
use snakesim::{Draft, Error, ErrorKind, Monitor, Problem, ReadAs, Result, Study};
use std::collections::HashMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, Once, OnceLock};
use std::time::Duration;

/// The exit statuses.
#[derive(Clone, Copy)]
pub enum Status {
    Done = 0,
    CannotReadOrWrite = 1,
    Refused = 2,
    /// A design missed its target, or a program's games disagree with the solution.
    Missed = 3,
    Interrupted = 130,
}

pub struct Console {
    pub quiet: bool,
    /// Ctrl-C or SIGTERM cancels this monitor.
    pub monitor: Monitor,
    /// While this is set, either signal ends the process at once.
    abrupt: Arc<AtomicBool>,
    catching: Once,
    /// The first failure to write to standard output.
    broken: OnceLock<io::Error>,
    /// Whether standard output is taken by a file.
    prints_to_stderr: AtomicBool,
    /// Takes the place of both streams, when another program calls the command.
    capture: Option<Mutex<Capture>>,
    /// The text that such a program gives in place of the file at each path.
    given: HashMap<PathBuf, String>,
}

impl Console {
    fn without_signals(quiet: bool, monitor: Monitor) -> Self {
        Self {
            quiet,
            monitor,
            catching: Once::new(),
            abrupt: Arc::new(true.into()),
            broken: OnceLock::new(),
            prints_to_stderr: false.into(),
            capture: None,
            given: HashMap::new(),
        }
    }

    pub fn new(quiet: bool) -> Self {
        let console = Self::without_signals(quiet, Monitor::new());
        // If a handler cannot be set, the signal still ends the process, and no file is ever half
        // written.
        for signal in [SIGINT, SIGTERM] {
            let _ = signal_hook::flag::register_conditional_shutdown(
                signal,
                Status::Interrupted as i32,
                Arc::clone(&console.abrupt),
            );
            let _ = signal_hook::flag::register(signal, console.monitor.cancel_flag());
        }
        // With this signal caught, passing a limit on file size is a failed write like any other.
        #[cfg(unix)]
        let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
        console
    }

    /// A console that keeps whatever it is told, and prints nothing.
    pub fn capturing(monitor: Monitor, given: HashMap<PathBuf, String>) -> Self {
        let quiet = true;
        Self {
            capture: Some(Mutex::default()),
            given,
            ..Self::without_signals(quiet, monitor)
        }
    }

    /// What has been kept so far, if this console is capturing.
    pub fn capture(&self) -> Option<MutexGuard<'_, Capture>> {
        self.capture.as_ref()?.lock().ok()
    }

    pub fn into_capture(self) -> Capture {
        let capture = self.capture.and_then(|capture| capture.into_inner().ok());
        capture.unwrap_or_default()
    }

    /// The boards at a path.
    pub fn open(&self, path: &Path, read_as: Option<ReadAs>) -> Result<Vec<Draft>> {
        match self.given.get(path) {
            Some(text) => Draft::parse(text, &path.to_string_lossy(), read_as),
            None => Draft::open(path, read_as),
        }
    }

    /// The text at a path.
    pub fn read_text(&self, path: &Path) -> Result<String> {
        match self.given.get(path) {
            Some(text) => Ok(text.clone()),
            None => snakesim::read_text(path),
        }
    }

    /// A study that shows its progress, and that an interrupt cancels.
    pub fn study(&self) -> Study<'_> {
        Study::new().monitor(&self.monitor)
    }

    /// From now on a first interrupt only cancels the monitor, so that the command can save its
    /// work and tidy up.
    pub fn catch_interrupts(&self) {
        // The signals belong to the program that called.
        if self.capture.is_some() {
            return;
        }
        self.catching.call_once(|| {
            let monitor = self.monitor.clone();
            let abrupt = Arc::clone(&self.abrupt);
            self.abrupt.store(false, Ordering::SeqCst);
            let watcher = std::thread::Builder::new()
                .spawn(move || allow_second_interrupt(&monitor, &abrupt));
            if watcher.is_err() {
                self.abrupt.store(true, Ordering::SeqCst);
            }
        });
    }

    /// From now on [`Console::print`] uses standard error.
    pub fn leave_standard_output(&self) {
        self.prints_to_stderr.store(true, Ordering::Relaxed);
    }

    /// Prints a result as its JSON document or as its summary. A capture takes both.
    pub fn show(
        &self,
        json: bool,
        document: impl FnOnce() -> String,
        summary: impl FnOnce() -> String,
    ) {
        if let Some(mut capture) = self.capture() {
            capture.document = document();
        } else if json {
            return self.print(&document());
        }
        self.print(&summary());
    }

    /// Prints results. A failure to print must not stop the reports from being written, so it waits
    /// for [`Console::finish`].
    pub fn print(&self, text: &str) {
        if let Some(mut capture) = self.capture() {
            capture.summary += &anstream::adapter::strip_str(text).to_string();
            return;
        }
        if self.prints_to_stderr.load(Ordering::Relaxed) {
            return tagged(Style::new(), "", text.trim_end());
        }
        self.write_to(anstream::stdout().lock(), |out| {
            out.write_all(text.as_bytes())
        });
    }

    /// Prints results that may be too long to hold in memory, and have no colours.
    pub fn stream(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
        self.write_to(io::BufWriter::new(io::stdout().lock()), write);
    }

    fn write_to(&self, mut out: impl Write, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
        if let Err(error) = write(&mut out).and_then(|()| out.flush()) {
            self.broken.get_or_init(|| error);
        }
    }

    /// Whether anyone is still reading the results.
    pub fn is_open(&self) -> bool {
        self.broken.get().is_none()
    }

    pub fn finish(&self) -> Result<()> {
        match self.broken.get() {
            Some(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Error::writing("write", Path::new("standard output"))(
                    error.kind().into(),
                ))
            }
            _ => Ok(()),
        }
    }

    /// Prints progress and timing, which `--quiet` drops.
    pub fn status(&self, text: &str) {
        if !self.quiet {
            self.say(text);
        }
    }

    pub fn say(&self, text: &str) {
        self.tell(Style::new(), "", text);
    }

    pub fn note(&self, text: &str) {
        self.tell(AnsiColor::Cyan.on_default().bold(), "note: ", text);
    }

    fn tell(&self, style: Style, tag: &str, text: &str) {
        match self.capture() {
            Some(mut capture) => capture.notes.push(plain(text).to_string()),
            None => tagged(style, tag, &plain(text)),
        }
    }

    pub fn warn(&self, text: &str) {
        if let Some(mut capture) = self.capture() {
            return capture.warnings.push(plain(text).to_string());
        }
        tagged(
            AnsiColor::Yellow.on_default().bold(),
            "warning: ",
            &plain(text),
        );
    }

    pub fn error(&self, error: &Error) {
        if matches!(error, Error::Interrupted) {
            return self.say("Interrupted.");
        }
        for message in explained(error) {
            tagged(AnsiColor::Red.on_default().bold(), "error: ", &message);
        }
    }
}

/// Each problem of an error, with its remedy in the command's terms.
pub fn explained(error: &Error) -> Vec<String> {
    let problems = match error {
        Error::Refused(problems) => problems,
        Error::Io { remedy, .. } => return vec![format!("{error}\n  help: {remedy}")],
        _ => return vec![error.to_string()],
    };
    let mut messages: Vec<String> = problems
        .iter()
        .map(|problem| with_flags(problem).to_string())
        .collect();
    if let Some(shape) = problems.iter().find_map(|problem| problem.may_read_as)
        && let Some(last) = messages.last_mut()
    {
        *last += &format!(
            "\n  help: or use --read {shape} to take only the file's whole numbers, as {}",
            shape.meaning()
        );
    }
    messages
}

/// Waits for a first interrupt, and then lets a second one end the process.
fn allow_second_interrupt(monitor: &Monitor, abrupt: &AtomicBool) {
    const PAUSE: Duration = Duration::from_millis(25);
    while !monitor.is_cancelled() {
        std::thread::sleep(PAUSE);
    }
    // `timeout` and job schedulers send one signal twice, to the process and to its group. The
    // pause keeps those from counting as two interrupts.
    std::thread::sleep(PAUSE);
    abrupt.store(true, Ordering::SeqCst);
}

/// Whether the reader of a file has gone, as `head` does when it has enough.
pub fn is_closed_pipe(error: &Error) -> bool {
    matches!(error, Error::Io { source, .. } if source.kind() == io::ErrorKind::BrokenPipe)
}

fn tagged(style: Style, tag: &str, text: &str) {
    // There is nowhere left to report a failure to write here.
    let _ = anstream::stderr().write_all(format!("{style}{tag}{style:#}{text}\n").as_bytes());
}

/// Puts the command's own names for the library's in a remedy, where they stand in backticks.
fn with_flags(problem: &Problem) -> Problem {
    let mut problem = problem.clone();
    // A fault in a board speaks of the keys of its file, which stay as they are.
    if problem.kind == ErrorKind::Board {
        return problem;
    }
    let mut remedy = String::new();
    for (index, piece) in problem.remedy.split('`').enumerate() {
        let is_in_backticks = index % 2 == 1;
        if is_in_backticks {
            remedy += &name_in_command(piece);
        } else {
            remedy += piece;
        }
    }
    problem.remedy = remedy;
    problem
}

/// The flag or command that stands for a name in the library.
fn name_in_command(name: &str) -> String {
    let is_a_setting = name.chars().all(|c| c.is_ascii_lowercase() || c == '_');
    if name == "solve" {
        "`sim exact`".into()
    } else if name == "Simulation" {
        "`sim run`".into()
    } else if is_a_setting {
        format!("--{}", name.replace('_', "-"))
    } else {
        format!("`{name}`")
    }
}
