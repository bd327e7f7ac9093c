//! The absolute paths that a path with links in it may stand for.

use std::path::{self, Component, Path, PathBuf};
use std::{env, fs};

/// `path` as it is written, then with its folders free of links, then from the working directory as
/// the user's shell spells that. A folder that is linked into a suite belongs to that suite, and so
/// does a test that is itself a link.
pub(super) fn spellings(path: &Path) -> Vec<PathBuf> {
    let written = without_parents(&path::absolute(path).unwrap_or_else(|_| path.to_owned()));
    let real = resolve_folders(&written, Path::is_dir);
    let by_shell = env::var_os("PWD")
        .map(|here| without_parents(&Path::new(&here).join(path)))
        .filter(|other| other.is_absolute() && resolve_folders(other, Path::is_dir) == real);
    [written, real].into_iter().chain(by_shell).collect()
}

/// What `..` means depends on the links in front of it.
fn without_parents(path: &Path) -> PathBuf {
    resolve_folders(path, |folder| {
        folder.components().next_back() == Some(Component::ParentDir)
    })
}

/// Resolves the longest start of `path` that exists and is `chosen`.
fn resolve_folders(path: &Path, chosen: impl Fn(&Path) -> bool) -> PathBuf {
    let mut starts = path.ancestors().filter(|start| chosen(start));
    let resolved = starts.find_map(|start| {
        let mut real = fs::canonicalize(start).ok()?;
        real.extend(path.strip_prefix(start).ok()?);
        Some(real)
    });
    resolved.unwrap_or_else(|| path.components().collect())
}
