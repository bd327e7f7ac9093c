//! The data files that the probe writes.

use std::fs;
use std::io::Write as _;
use std::path::Path;

use anyhow::{Context, Result};

pub(crate) fn home() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Whether the file held `text` already. An empty text stands for no file. Under `check`, a file
/// that is out of date is only named.
pub(crate) fn store(path: &Path, text: &str, check: bool) -> Result<bool> {
    if fs::read_to_string(path).unwrap_or_default() == text {
        return Ok(true);
    }
    if check {
        println!("  {} is out of date", path.display());
    } else {
        replace(path, text).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(false)
}

fn replace(path: &Path, text: &str) -> Result<()> {
    if text.is_empty() {
        return Ok(fs::remove_file(path)?);
    }
    let folder = path.parent().context("no folder")?;
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(text.as_bytes())?;
    if let Ok(old) = fs::metadata(path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.persist(path)?;
    Ok(())
}
