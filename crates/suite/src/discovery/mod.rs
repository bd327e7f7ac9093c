//! Finds the tests that paths name.

mod build;
mod evaluator;
mod loader;
mod options;
mod spelling;

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::format::google_test::cut_into_shards;
use crate::python::Interpreter;
use crate::{ConfigError, Part, Test};
pub(crate) use loader::Folder;
use loader::Loader;
pub use options::{DiscoveryOptions, Valgrind};

/// The tests that were found. Keep it while they run: Python, with what configs hold, ends with it.
#[derive(Debug, Default)]
pub struct Discovery {
    /// Sorted by name, each test once.
    pub tests: Vec<Test>,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
    /// Why some tests could not be found. The others can run, but the run is not complete.
    pub errors: Vec<String>,
    /// The warnings that Python configs have printed themselves.
    pub config_warning_count: usize,
    /// Each Python config that was evaluated, and how long that took.
    pub config_times: Vec<(PathBuf, Duration)>,
    /// How long all of it took, configs included.
    pub elapsed: Duration,
    interpreter: Option<Interpreter>,
}

/// Finds the tests at or below each of `paths`.
pub fn discover(paths: &[PathBuf], options: &DiscoveryOptions) -> Result<Discovery, ConfigError> {
    let started = Instant::now();
    let mut walk = Walk {
        options,
        loader: Loader::new(options),
        trail: Vec::new(),
    };
    for path in paths {
        let progress = |found: &Discovery| (found.tests.len(), found.errors.len());
        let before = progress(walk.found());
        walk.visit_input(path)?;
        if before == progress(walk.found()) {
            let warning = format!("input '{}' contained no tests", path.display());
            walk.found().warnings.push(warning);
        }
    }
    let mut found = walk.loader.evaluator.found;
    found.settle()?;
    drop_repeats(&mut found.tests);
    found.tests = cut_into_shards(found.tests, options);
    found.tests.sort_by_cached_key(Test::name);
    for test in &found.tests {
        if let Part::Unlisted(why) = &test.part {
            found.warnings.push(why.trim_end().to_owned());
        }
    }
    found.elapsed = started.elapsed();
    Ok(found)
}

fn drop_repeats(tests: &mut Vec<Test>) {
    let mut paths = HashSet::with_capacity(tests.len());
    if tests.iter().all(|test| paths.insert(test.path.as_os_str())) {
        return;
    }
    let mut seen = HashSet::new();
    tests.retain(|test| {
        // A Python format may find many tests in one file.
        let part = matches!(test.part, Part::Found(_)).then(|| test.path_in_suite.clone());
        let (suite, path) = (test.config.name.clone(), test.path.clone());
        seen.insert((test.exec_folder(), suite, path, part))
    });
}

struct Walk<'a> {
    options: &'a DiscoveryOptions,
    loader: Loader<'a>,
    /// The real paths of the folders being visited, to notice a link back into one of them.
    trail: Vec<PathBuf>,
}

impl Walk<'_> {
    fn found(&mut self) -> &mut Discovery {
        &mut self.loader.evaluator.found
    }

    fn visit_input(&mut self, path: &Path) -> Result<(), ConfigError> {
        let (mut folder, below) = self.loader.suite_around(path)?;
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
            Some(name) => self.add(&folder, folder.tests_in_file(name.as_ref(), self.options)),
            None => self.visit_folder(&folder)?,
        }
        Ok(())
    }

    fn visit_folder(&mut self, folder: &Folder) -> Result<(), ConfigError> {
        let (config, shown) = (&folder.config, folder.source.display());
        if config.is_standalone {
            if !config.suffixes.is_empty() || !config.excludes.is_empty() {
                let warning = format!("{shown}: standalone_tests ignores suffixes and excludes");
                self.found().warnings.push(warning);
            }
            return Ok(());
        }
        let real = fs::canonicalize(&folder.source).unwrap_or_else(|_| folder.source.clone());
        if self.trail.iter().any(|visited| visited.starts_with(&real)) && folder.source.is_symlink()
        {
            let warning = format!("{shown}: skipped a symbolic link that loops");
            self.found().warnings.push(warning);
            return Ok(());
        }
        let mut entries = match list(&folder.source) {
            Ok(entries) => entries,
            Err(error) => {
                self.add(folder, Err(format!("cannot be read: {error}")));
                return Ok(());
            }
        };
        entries.sort_unstable();
        let names = |of_folders: bool| {
            let chosen = entries.iter().filter(move |entry| entry.1 == of_folders);
            chosen.map(|(name, _)| Path::new(name))
        };
        let files = Vec::from_iter(names(false));
        self.add(folder, folder.tests(&files, self.options));
        self.trail.push(real);
        names(true).try_for_each(|name| self.visit_subfolder(folder, name))?;
        self.trail.pop();
        Ok(())
    }

    fn visit_subfolder(&mut self, parent: &Folder, name: &Path) -> Result<(), ConfigError> {
        let text = name.to_string_lossy();
        let is_hidden = text.starts_with('.') && !parent.suite.policy.searches_like_lit;
        if is_hidden
            || matches!(&*text, "Output" | ".git" | ".svn")
            || parent.config.is_excluded(name.as_os_str())
        {
            return Ok(());
        }
        let is_link = || parent.source.join(name).is_symlink();
        match self.loader.nested_suite(parent, name)? {
            // A build folder inside the sources leads back to the suite that is being visited.
            Some(root) if Arc::ptr_eq(&root.suite, &parent.suite) => Ok(()),
            Some(root) if self.trail.contains(&root.source) && !is_link() => Ok(()),
            Some(root) => self.visit_folder(&root),
            None => {
                let subfolder = self.loader.subfolder(parent, name)?;
                self.visit_folder(&subfolder)
            }
        }
    }

    fn add(&mut self, folder: &Folder, tests: Result<Vec<Test>, String>) {
        let found = self.found();
        match tests {
            Ok(tests) => found.tests.extend(tests),
            Err(why) => (found.errors).push(format!("{}: {why}", folder.source.display())),
        }
    }
}

/// The name of each entry, and whether it leads to a folder.
fn list(folder: &Path) -> std::io::Result<Vec<(OsString, bool)>> {
    let describe = |entry: fs::DirEntry| {
        let is_folder = (entry.file_type())
            .is_ok_and(|kind| kind.is_dir() || kind.is_symlink() && entry.path().is_dir());
        (entry.file_name(), is_folder)
    };
    fs::read_dir(folder)?
        .map(|entry| entry.map(describe))
        .collect()
}
