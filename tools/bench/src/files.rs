//! Scratch files. None is held in memory whole, as that would count towards the children's peaks.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use walkdir::WalkDir;

/// The files under `folder`, relative to it.
pub(crate) fn under(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            files.push(entry.path().strip_prefix(folder)?.to_owned());
        }
    }
    Ok(files)
}

/// Makes the file's folder too.
pub(crate) fn create(path: &Path) -> Result<File> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    Ok(File::create(path)?)
}

/// The copy is writable even if the original is not.
pub(crate) fn copy_tree(from: &Path, to: &Path) -> Result<()> {
    for file in under(from)? {
        io::copy(
            &mut File::open(from.join(&file))?,
            &mut create(&to.join(&file))?,
        )?;
    }
    Ok(())
}

pub(crate) fn write_parts(path: &Path, parts: impl IntoIterator<Item = String>) -> Result<()> {
    let mut file = BufWriter::new(create(path)?);
    for part in parts {
        file.write_all(part.as_bytes())?;
    }
    Ok(file.flush()?)
}

pub(crate) fn bytes(path: &Path) -> Result<impl Iterator<Item = u8>> {
    let file = BufReader::new(File::open(path)?);
    Ok(file.bytes().map_while(Result::ok))
}
