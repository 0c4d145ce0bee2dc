//! Works out which runs the arguments of `sim merge` stand for, so that no game is counted twice.

use super::console::Console;
use super::output;
use snakesim::store::{self, Folder, RUN, UNFINISHED, is_same_file, read_run};
use snakesim::text::first_few;
use snakesim::{Result, Run};
use std::path::{Path, PathBuf};

/// The files of the runs that are to be added up.
#[derive(Default)]
pub struct Sources {
    pub files: Vec<PathBuf>,
    /// The files to move aside, and not replace, if the result is written where they are.
    pub to_keep: Vec<PathBuf>,
}

impl Sources {
    pub fn find(paths: &[PathBuf], out: Option<&Path>, console: &Console) -> Result<Self> {
        let mut sources = Self::default();
        for path in paths {
            // When `sim merge runs/* --out runs/all` is run again, its own earlier result is among
            // the inputs.
            let is_out = out.is_some_and(|out| is_same_file(out, path));
            if !(is_out && is_merge_of_some(path, paths)) {
                sources.add_path(path, console)?;
            }
        }
        if let [only] = &sources.files[..] {
            sources.to_keep.retain(|file| file != only);
        }
        Ok(sources)
    }

    fn add_path(&mut self, path: &Path, console: &Console) -> Result<()> {
        let folders = store::runs_within(path);
        let mut inner = Vec::new();
        for folder in &folders {
            if !is_merge_of_some(folder, &folders) {
                inner.push(run_file(folder, console)?);
            }
        }
        if inner.is_empty() {
            self.add(vec![run_file(path, console)?]);
        } else if !store::has_run(path) || is_merge_of_some(path, &folders) {
            self.add(inner);
        } else {
            self.add_own_or_inner(path, inner, console)?;
        }
        Ok(())
    }

    /// Chooses between a folder's own run and the runs in the folders inside it. Its own may be an
    /// earlier merge of those, and out of date.
    fn add_own_or_inner(
        &mut self,
        path: &Path,
        inner: Vec<PathBuf>,
        console: &Console,
    ) -> Result<()> {
        let own_file = run_file(path, console)?;
        let own = read_run(&own_file)?;
        let is_a_merge = !store::merged_from(path).is_empty()
            || inner.iter().any(|file| shares_a_seed(&own, file));
        if !is_a_merge {
            let folders = inner.iter().filter_map(|file| file.parent());
            console.warn(&format!(
                "{} has a run of its own, so the runs inside it are left out: {}; name those \
                 folders to merge them",
                path.display(),
                first_few(folders.map(Path::display)).unwrap_or_default()
            ));
            self.add(vec![own_file]);
            return Ok(());
        }

        let of_inner = add_up(&inner);
        if of_inner.as_ref().is_ok_and(|all| all.supersedes(&own)) {
            self.add(inner);
            return Ok(());
        }
        // The earlier merge has games that no folder has now, so it is kept, and the new runs are
        // added to it.
        let is_new = |file: &&PathBuf| !read_run(file).is_ok_and(|run| own.supersedes(&run));
        let mut with_own = vec![own_file.clone()];
        with_own.extend(inner.iter().filter(is_new).cloned());
        if add_up(&with_own).is_ok() {
            self.files.extend(with_own);
            return Ok(());
        }
        of_inner?;
        console.warn(&format!(
            "{} is left out, since the runs that it was merged from have changed; some of its \
             games are in none of them",
            own_file.display()
        ));
        self.to_keep.push(own_file);
        self.add(inner);
        Ok(())
    }

    fn add(&mut self, files: Vec<PathBuf>) {
        self.to_keep.extend(files.iter().cloned());
        self.files.extend(files);
    }

    /// The paths from `out` to the runs' folders, if they are all inside it or beside it.
    pub fn seen_from(&self, out: &Path) -> Option<Vec<String>> {
        let out = out.canonicalize().ok()?;
        let mut paths = Vec::new();
        for file in &self.files {
            let file = file.canonicalize().ok()?;
            let folder = file.parent()?;
            let name = folder.file_name()?.to_str()?;
            if folder.parent() == Some(&out) {
                paths.push(name.to_owned());
            } else if folder.parent() == out.parent() && folder != out {
                paths.push(format!("../{name}"));
            } else {
                return None;
            }
        }
        paths.sort();
        Some(paths)
    }
}

/// Adds up the runs in one or more files, reading one at a time to save memory.
pub fn add_up(files: &[PathBuf]) -> Result<Run> {
    let mut run = read_run(&files[0])?;
    for file in &files[1..] {
        run.add(read_run(file)?)
            .map_err(|error| error.within(file))?;
    }
    Ok(run)
}

/// Whether a folder's run was merged from folders that are all among these, and so adds nothing.
fn is_merge_of_some(folder: &Path, folders: &[PathBuf]) -> bool {
    let sources = store::merged_from(folder);
    let is_among = |source: &PathBuf| folders.iter().any(|other| is_same_file(source, other));
    !sources.is_empty() && sources.iter().all(is_among)
}

fn shares_a_seed(run: &Run, file: &Path) -> bool {
    let Ok(other) = read_run(file) else {
        return false;
    };
    let seeds: Vec<_> = run.parts().iter().map(|part| part.seed).collect();
    run.game().board().plays_like(other.game().board())
        && other.parts().iter().any(|part| seeds.contains(&part.seed))
}

/// The file that holds the run of a folder, or else the path itself.
fn run_file(path: &Path, console: &Console) -> Result<PathBuf> {
    let folder = if path.is_dir() {
        path
    } else {
        path.parent().unwrap_or(path)
    };
    output::tell_of_recovery(Folder::recover(folder)?.as_ref(), folder, console);
    if !path.is_dir() {
        return Ok(path.to_owned());
    }
    let run = path.join(RUN);
    let beside = path.join(UNFINISHED);
    if !beside.exists() {
        return Ok(run);
    }
    // The unfinished file holds a later state of the run in run.json, unless that run is complete.
    if !read_run(&run).is_ok_and(|run| run.is_complete()) {
        return Ok(beside);
    }
    console.note(&format!(
        "{} is left out; name that file to merge it",
        beside.display()
    ));
    Ok(run)
}
