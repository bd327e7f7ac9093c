//! Build folders, whose site configs stand for the configs of a source tree.

use std::collections::{BTreeSet, HashMap};
use std::ffi::OsString;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::read_test;

/// How far above a config builds are sought, if no checkout marks the top of its tree.
const LEVELS_SEARCHED: usize = 4;

#[derive(Clone, Debug)]
pub(super) struct Build {
    pub(super) folder: PathBuf,
    /// `bin/llvm-lit`, which a project that builds against an installed LLVM lacks.
    pub(super) script: Option<PathBuf>,
    /// The interpreter that the script names by its path.
    pub(super) python: Option<OsString>,
    /// The site config for each source config. Only running the script tells.
    pub(super) config_map: HashMap<PathBuf, PathBuf>,
    /// The folder that CMake mirrors in this one.
    cmake_source: Option<PathBuf>,
}

impl Build {
    pub(super) fn at(folder: &Path) -> Option<Self> {
        let text_of = |path: &Path| String::from_utf8(read_test(path).ok()?).ok();
        let path = folder.join("bin/llvm-lit");
        let script = text_of(&path).filter(|text| text.contains("lit.main"));
        let cmake_source = text_of(&folder.join("CMakeCache.txt")).and_then(|cache| {
            let source = (cache.lines())
                .find_map(|line| line.strip_prefix("CMAKE_HOME_DIRECTORY:INTERNAL="))?;
            fs::canonicalize(source).ok()
        });
        let python = script.as_ref().and_then(|text| {
            let program = text.lines().next()?.strip_prefix("#!")?.trim();
            Path::new(program).is_file().then(|| program.into())
        });
        (script.is_some() || cmake_source.is_some()).then(|| Self {
            folder: folder.to_owned(),
            script: script.map(|_| path),
            python,
            config_map: HashMap::new(),
            cmake_source,
        })
    }

    /// The site config that stands for `config`, whose folder is free of links.
    pub(super) fn site_config(&self, config: &Path, site_names: &[String]) -> Option<PathBuf> {
        let real = fs::canonicalize(config).ok()?;
        let mirrored = || {
            let below = config.parent()?.strip_prefix(self.cmake_source.as_ref()?);
            let mirror = self.folder.join(below.ok()?);
            let mut paths = site_names.iter().map(|name| mirror.join(name));
            paths.find(|path| path.is_file())
        };
        let mapped = self.config_map.get(&real).or(self.config_map.get(config));
        mapped.cloned().or_else(mirrored)
    }

    /// Whether the build may be used unasked for `config`. Its code runs, and a folder such as `/tmp`
    /// holds other people's.
    pub(super) fn has_owner_of(&self, config: &Path) -> bool {
        let owner = |path: &Path| path.metadata().map(|file| file.uid()).ok();
        owner(self.script.as_ref().unwrap_or(&self.folder)) == owner(config)
    }
}

/// Where a build of the tree that holds `config` may be: in the tree, beside it, or around the
/// working directory.
pub(super) fn likely_folders(config: &Path) -> BTreeSet<PathBuf> {
    let above = || config.ancestors().skip(1);
    let top = above().position(|folder| folder.join(".git").exists());
    let levels = top.map_or(LEVELS_SEARCHED, |top| top + 2);
    let mut folders: Vec<PathBuf> = above().take(levels).flat_map(subfolders).collect();
    let holds_builds = |folder: &&PathBuf| {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        name.to_lowercase().contains("build") || name == "out" || name == "obj"
    };
    let nested = folders.iter().filter(holds_builds);
    folders.extend(Vec::from_iter(nested.flat_map(|folder| subfolders(folder))));
    let here = env::current_dir().unwrap_or_default();
    folders.extend(here.ancestors().map(Path::to_owned));
    let looks_built = |folder: &PathBuf| {
        folder.join("bin/llvm-lit").exists() || folder.join("CMakeCache.txt").exists()
    };
    (folders.into_iter().filter(looks_built))
        .filter_map(|folder| fs::canonicalize(folder).ok())
        .collect()
}

fn subfolders(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_file()))
        .map(|entry| entry.path())
}
