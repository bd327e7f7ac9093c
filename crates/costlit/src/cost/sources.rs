//! Reads the files of IR, each with the release and the cost rows that apply to it.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use costlit_cost_model::{Release, UserRows};
use costlit_cost_report::{Input, Remarks, SourceFile};
use costlit_suite::{Config, DiscoveryOptions, discover};

use super::flags::{self, Flags};
use crate::test_files::shown;

const LARGEST_SOURCE_FILE: u64 = 64 << 20;

pub(super) struct Source {
    pub(super) name: String,
    /// Standard input has none.
    pub(super) path: Option<PathBuf>,
    pub(super) text: Vec<u8>,
    /// What a real opt printed for each column.
    pub(super) printed: Vec<String>,
    release: Release,
    rows: Option<(String, Arc<UserRows>)>,
}

impl Source {
    pub(super) fn read_all(paths: &[PathBuf], flags: &Flags) -> Result<Vec<Self>> {
        let files = super::paths::expand(paths, &["ll", "bc"])?;
        files.iter().map(|file| Self::read(file, flags)).collect()
    }

    /// `-` is standard input. A flag wins over the `lit.toml` of the file's folder.
    fn read(path: &Path, flags: &Flags) -> Result<Self> {
        let (name, text, config) = if path == Path::new("-") {
            let text = costlit_shell::read_stdin().context("cannot read standard input")?;
            ("<stdin>".to_owned(), text, Arc::default())
        } else {
            (
                path.display().to_string(),
                read(path)?,
                native_config(path)?,
            )
        };
        let release = config
            .release
            .filter(|_| flags.llvm.is_empty())
            .map(|number| {
                flags::release(&number.to_string()).map_err(|known| {
                    anyhow!("{name}: lit.toml says `llvm = {number}`, but {known}")
                })
            });
        let rows = flags.costs.as_ref().or(config.costs.as_ref());
        Ok(Self {
            release: release.transpose()?.unwrap_or_default(),
            rows: rows.map(|path| read_rows(path)).transpose()?,
            path: (path != Path::new("-")).then(|| path.to_owned()),
            printed: Vec::new(),
            name,
            text,
        })
    }

    pub(super) fn input(&self) -> Input<'_> {
        let mut input = Input::new(&self.name, &self.text);
        input.printed = &self.printed;
        input.release = self.release;
        input.rows.clone_from(&self.rows);
        input
    }

    /// The files that a source file of this IR may be, likeliest first.
    pub(super) fn source_texts(&self, file: &SourceFile) -> impl Iterator<Item = Vec<u8>> + use<> {
        let name = Path::new(&file.name);
        let beside = self
            .path
            .as_deref()
            .and_then(Path::parent)
            .unwrap_or(Path::new(""));
        let bare_name = name
            .file_name()
            .filter(|_| name.is_relative() || file.has_checksum());
        let places = [
            Path::new(&file.directory).join(name),
            name.to_owned(),
            beside.join(name),
        ];
        let is_text = |path: &PathBuf| {
            path.metadata()
                .is_ok_and(|it| it.is_file() && it.len() <= LARGEST_SOURCE_FILE)
        };
        (places
            .into_iter()
            .chain(bare_name.map(|name| beside.join(name))))
        .filter(is_text)
        .filter_map(|path| fs::read(path).ok())
    }
}

pub(super) fn read(path: &Path) -> Result<Vec<u8>> {
    costlit_shell::read_file(path).with_context(|| format!("cannot read {}", path.display()))
}

pub(super) fn read_remarks(paths: &[PathBuf]) -> Result<Remarks> {
    let mut remarks = Remarks::default();
    for path in super::paths::expand(paths, &["yaml"])? {
        remarks.read(&path.display().to_string(), &read(&path)?)?;
    }
    Ok(remarks)
}

fn read_rows(path: &Path) -> Result<(String, Arc<UserRows>)> {
    let name = shown(path);
    let rows = UserRows::parse(&name, &read(path)?)?;
    Ok((name, Arc::new(rows)))
}

fn native_config(path: &Path) -> Result<Arc<Config>> {
    let mut options = DiscoveryOptions::default();
    // Looking at a file must not run the Python configs around it, so none is to be found.
    options.config_prefix = "no-python-config".to_owned();
    let found = discover(&[PathBuf::from(path)], &options)?;
    Ok(found
        .tests
        .first()
        .map(|test| Arc::clone(&test.config))
        .unwrap_or_default())
}
