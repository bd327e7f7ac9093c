//! What the folder `data/` holds.

use std::io;
use std::path::Path;

use walkdir::WalkDir;

/// The path under `data` of each file of rows or facts, sorted.
pub(crate) fn names(data: &Path) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in WalkDir::new(data).sort_by_file_name() {
        let entry = entry?;
        let name = entry.path().strip_prefix(data).map_err(io::Error::other)?;
        let name = name.to_string_lossy();
        if name.ends_with(".rows") || name.ends_with(".facts") {
            names.push(name.into_owned());
        }
    }
    Ok(names)
}
