//! No two modules of the library import each other.

use std::fs;
use std::path::{Path, PathBuf};

/// The modules that src/lib.rs declares, in order.
fn modules(src: &Path) -> Vec<String> {
    let lib = fs::read_to_string(src.join("lib.rs")).unwrap();
    let name = |line: &str| {
        let declared = line.trim_start_matches("pub ").strip_prefix("mod ")?;
        Some(declared.trim_end_matches(';').to_owned())
    };
    lib.lines().filter_map(name).collect()
}

fn files_under(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(path) else {
        return vec![path.with_extension("rs")];
    };
    let mut files = Vec::new();
    for entry in entries {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(files_under(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    files
}

#[test]
fn each_module_uses_only_those_declared_before_it() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let modules = modules(&src);
    assert!(modules.len() > 10);
    for (place, module) in modules.iter().enumerate() {
        for file in files_under(&src.join(module)) {
            // Tests, and the boards that they use, may reach anywhere.
            if file.ends_with("tests.rs") || file.ends_with("examples.rs") {
                continue;
            }
            let text = fs::read_to_string(&file).unwrap();
            let code = text
                .lines()
                .take_while(|line| !line.starts_with("mod tests {"));
            for line in code.filter(|line| !line.trim_start().starts_with("//")) {
                for later in &modules[place + 1..] {
                    assert!(
                        !line.contains(&format!("crate::{later}::")),
                        "{} uses {later}: {line}",
                        file.display()
                    );
                }
            }
        }
    }
}
