//! Finds files, and gives each one spelling.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

/// The files that are named, and those under the folders that have one of the suffixes. Of files
/// that differ only in that, the earliest suffix wins. Each file comes once.
pub(super) fn expand(paths: &[PathBuf], suffixes: &[&str]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let before = files.len();
        for entry in WalkDir::new(path).sort_by_file_name() {
            let entry = entry.with_context(|| format!("cannot read {}", path.display()))?;
            let file = entry.into_path();
            let mut forms = suffixes.iter().map(|suffix| file.with_extension(suffix));
            if forms.find(|form| form.is_file()).as_ref() == Some(&file) {
                files.push(file);
            }
        }
        ensure!(
            files.len() > before,
            "{} has no .{} files",
            path.display(),
            suffixes.join(" or .")
        );
    }
    let mut seen = HashSet::new();
    files.retain(|file| fs::canonicalize(file).map_or(true, |real| seen.insert(real)));
    Ok(files)
}

/// The real folder of a file, which need not exist yet.
pub(super) fn folder_of(file: &Path) -> PathBuf {
    let file = fs::canonicalize(file).unwrap_or_else(|_| Path::new(".").join(file));
    let folder = file.parent().unwrap_or(&file);
    fs::canonicalize(folder).unwrap_or_else(|_| folder.to_owned())
}

/// The way to a file from a real folder, with `/` between the parts on any system.
pub(super) fn relative(file: &Path, folder: &Path) -> Option<String> {
    let file = fs::canonicalize(file).ok()?;
    let pairs = file.components().zip(folder.components());
    let common = pairs.take_while(|(left, right)| left == right).count();
    let up = folder.components().skip(common).map(|_| "..".into());
    let down = file.iter().skip(common).map(|part| part.to_string_lossy());
    Some(up.chain(down).collect::<Vec<_>>().join("/"))
}
