//! Replaces a file's text in one step.

use std::fs;
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::Path;

/// Keeps the file's mode, its owner and any link that leads to it. A file that no longer holds
/// `old` stays as it is.
pub fn replace(path: &Path, old: &[u8], new: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path)?;
    let metadata = fs::metadata(&path)?;
    let _whole = costlit_shell::cleanup::uninterrupted();
    // The leading dot hides the file from a run in the same folder.
    let mut file = tempfile::Builder::new()
        .prefix(".costlit-")
        .tempfile_in(path.parent().unwrap_or(&path))?;
    file.write_all(new)?;
    // Only root may give a file away. Anyone else keeps at least its group, if they are in it.
    let group = Some(metadata.gid());
    let _ = fchown(&file, Some(metadata.uid()), group).or_else(|_| fchown(&file, None, group));
    file.as_file().set_permissions(metadata.permissions())?;
    match fs::read(&path)? {
        now if now == new => Ok(()),
        now if now == old => file
            .persist(&path)
            .map(drop)
            .map_err(|failure| failure.error),
        _ => Err(io::Error::other("something else has changed it meanwhile")),
    }
}
