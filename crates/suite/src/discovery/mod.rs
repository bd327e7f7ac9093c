//! Finds the tests that paths name.

mod loader;

use std::collections::{BTreeMap, HashSet};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use crate::config::Interpreter;
use crate::{ConfigError, Format, Test};
use loader::{Folder, Loader};

/// What the command line tells configs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DiscoveryOptions {
    pub parameters: BTreeMap<String, String>,
    /// Absolute folders to put in front of the tests' `PATH`.
    pub search_path: Vec<PathBuf>,
    /// What the names of Python configs start with.
    pub config_prefix: String,
    /// The interpreter of Python configs, if not `python3`.
    pub python: Option<OsString>,
    pub timeout: Option<Duration>,
    /// The least message that a Python config may print: `note`, `warning` or `error`.
    pub diagnostic_level: String,
}

impl Default for DiscoveryOptions {
    fn default() -> Self {
        Self {
            parameters: BTreeMap::new(),
            search_path: Vec::new(),
            config_prefix: "lit".into(),
            python: None,
            timeout: None,
            diagnostic_level: "note".into(),
        }
    }
}

/// The tests that were found. Keep it while they run: what Python configs hold ends with it.
#[derive(Debug, Default)]
pub struct Discovery {
    /// Sorted by name, each test once.
    pub tests: Vec<Test>,
    pub warnings: Vec<String>,
    /// Why some tests could not be found. The others can run, but the run is not complete.
    pub errors: Vec<String>,
    /// The warnings and errors that Python configs have printed themselves.
    pub config_warning_count: usize,
    pub config_error_count: usize,
    _interpreter: Option<Interpreter>,
}

/// Finds the tests at or below each of `paths`.
pub fn discover(paths: &[PathBuf], options: &DiscoveryOptions) -> Result<Discovery, ConfigError> {
    let mut walk = Walk {
        loader: Loader::new(options),
        found: Discovery::default(),
        trail: Vec::new(),
    };
    for path in paths {
        let before = (walk.found.tests.len(), walk.found.errors.len());
        walk.visit_input(path)?;
        if before == (walk.found.tests.len(), walk.found.errors.len()) {
            walk.found
                .warnings
                .push(format!("input '{}' contained no tests", path.display()));
        }
    }
    let Walk {
        loader, mut found, ..
    } = walk;
    let mut seen = HashSet::new();
    found.tests.retain(|test| {
        seen.insert((
            test.exec_folder(),
            test.config.name.clone(),
            test.path.clone(),
        ))
    });
    found.tests.sort_by_cached_key(Test::name);
    Ok(Discovery {
        config_warning_count: loader.warning_count,
        config_error_count: loader.error_count,
        _interpreter: loader.interpreter,
        ..found
    })
}

struct Walk<'a> {
    loader: Loader<'a>,
    found: Discovery,
    /// The real paths of the folders being visited, to notice a link back into one of them.
    trail: Vec<PathBuf>,
}

impl Walk<'_> {
    fn visit_input(&mut self, path: &Path) -> Result<(), ConfigError> {
        let (mut folder, below) = self.loader.suite_around(&resolve(path))?;
        let source = folder.source.join(&below);
        let is_folder = source.is_dir();
        if !is_folder && fs::symlink_metadata(&source).is_err() {
            return Ok(());
        }
        let mut names: Vec<_> = below.iter().collect();
        let file = if is_folder { None } else { names.pop() };
        for name in names {
            folder = self.loader.subfolder(&folder, name.as_ref())?;
        }
        match file {
            Some(name) if self.is_runnable(&folder) => self.add(&folder, name.as_ref()),
            Some(_) => {}
            None => self.visit_folder(&folder)?,
        }
        Ok(())
    }

    fn is_runnable(&mut self, folder: &Folder) -> bool {
        let Format::Python(format) = &folder.config.format else {
            return true;
        };
        self.found.errors.push(format!(
            "{}: the test format {format} is not supported; costlit runs only lit.formats.ShTest",
            folder.source.display()
        ));
        false
    }

    fn visit_folder(&mut self, folder: &Folder) -> Result<(), ConfigError> {
        if folder.config.is_standalone || !self.is_runnable(folder) {
            return Ok(());
        }
        let real = fs::canonicalize(&folder.source).unwrap_or_else(|_| folder.source.clone());
        if self.trail.iter().any(|visited| visited.starts_with(&real)) && folder.source.is_symlink()
        {
            self.found.warnings.push(format!(
                "{}: skipped a symbolic link that loops",
                folder.source.display()
            ));
            return Ok(());
        }
        match fs::read_dir(&folder.source).and_then(Iterator::collect::<Result<Vec<_>, _>>) {
            Ok(mut entries) => {
                entries.sort_by_cached_key(fs::DirEntry::file_name);
                self.trail.push(real);
                entries
                    .iter()
                    .try_for_each(|entry| self.visit_entry(folder, entry))?;
                self.trail.pop();
            }
            Err(error) => self.found.errors.push(format!(
                "{}: cannot be read: {error}",
                folder.source.display()
            )),
        }
        Ok(())
    }

    fn visit_entry(&mut self, folder: &Folder, entry: &fs::DirEntry) -> Result<(), ConfigError> {
        let name = PathBuf::from(entry.file_name());
        let text = name.to_string_lossy();
        if folder
            .config
            .excludes
            .iter()
            .any(|excluded| *excluded == text)
        {
            return Ok(());
        }
        let is_folder = entry
            .file_type()
            .is_ok_and(|kind| kind.is_dir() || kind.is_symlink() && entry.path().is_dir());
        if !is_folder {
            if folder.config.takes_file(name.as_os_str()) {
                self.add(folder, &name);
            }
            return Ok(());
        }
        let is_hidden = text.starts_with('.') && !folder.suite.policy.searches_hidden_folders;
        if is_hidden || matches!(&*text, "Output" | ".git" | ".svn") {
            return Ok(());
        }
        match self.loader.nested_suite(folder, &name)? {
            // A build folder inside the sources leads back to the suite that is being visited.
            Some(root) if Arc::ptr_eq(&root.suite, &folder.suite) => Ok(()),
            Some(root) if self.trail.contains(&root.source) && !entry.path().is_symlink() => Ok(()),
            Some(root) => self.visit_folder(&root),
            None => {
                let subfolder = self.loader.subfolder(folder, &name)?;
                self.visit_folder(&subfolder)
            }
        }
    }

    fn add(&mut self, folder: &Folder, name: &Path) {
        self.found.tests.push(Test {
            suite: folder.suite.clone(),
            config: folder.config.clone(),
            path: folder.source.join(name),
            path_in_suite: folder
                .path_in_suite
                .join(name)
                .to_string_lossy()
                .into_owned(),
        });
    }
}

/// An absolute path whose folders are free of links, as far as they exist. A test that is itself a
/// link stays in the suite where it was named.
fn resolve(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolved = absolute
        .ancestors()
        .filter(|ancestor| ancestor.is_dir())
        .find_map(|folder| {
            let mut real = fs::canonicalize(folder).ok()?;
            real.extend(absolute.strip_prefix(folder).ok()?);
            Some(real)
        });
    resolved.unwrap_or(absolute)
}
