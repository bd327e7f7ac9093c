//! Decides which suite a folder belongs to, and loads each config once.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::evaluator::Evaluator;
use super::spelling::spellings;
use crate::config::NATIVE_NAME;
use crate::{Config, ConfigError, DiscoveryOptions, Part, Policy, Suite, Test};

/// A folder of a suite.
#[derive(Clone)]
pub(crate) struct Folder {
    pub(crate) suite: Arc<Suite>,
    pub(crate) config: Arc<Config>,
    pub(crate) source: PathBuf,
    pub(crate) path_in_suite: PathBuf,
}

impl Folder {
    fn root(config: Config, source_root: PathBuf, exec_root: PathBuf, policy: Policy) -> Self {
        let config = Arc::new(config);
        let suite = Suite {
            name: config.name.clone(),
            source_root: source_root.clone(),
            exec_root,
            policy,
            config: config.clone(),
        };
        Self {
            suite: Arc::new(suite),
            config,
            source: source_root,
            path_in_suite: PathBuf::new(),
        }
    }

    /// The file `name` as a test.
    pub(crate) fn test(&self, name: &Path) -> Test {
        Test {
            suite: self.suite.clone(),
            config: self.config.clone(),
            path: self.source.join(name),
            path_in_suite: self.path_in_suite.join(name).to_string_lossy().into_owned(),
            part: Part::File,
        }
    }
}

pub(super) struct Loader<'a> {
    options: &'a DiscoveryOptions,
    pub(super) evaluator: Evaluator<'a>,
    /// By the path of a Python config, or of a native suite's folder.
    roots: HashMap<PathBuf, Folder>,
    /// By the parent's config and the local config's path.
    local_configs: HashMap<(usize, PathBuf), Arc<Config>>,
}

impl<'a> Loader<'a> {
    pub(super) fn new(options: &'a DiscoveryOptions) -> Self {
        Self {
            options,
            evaluator: Evaluator::new(options),
            roots: HashMap::new(),
            local_configs: HashMap::new(),
        }
    }

    /// The root of the suite that holds `path`, and the way down from it to `path`. With no config
    /// at all, the folder that was named is the root.
    pub(super) fn suite_around(&mut self, path: &Path) -> Result<(Folder, PathBuf), ConfigError> {
        let spellings = spellings(path);
        let mut homes = spellings.iter().filter_map(|path| {
            let (home, config) = self.home_above(folder_of(path))?;
            Some((path, home, config))
        });
        let real = &spellings[1];
        let (path, home, config) = homes.next().unwrap_or((real, folder_of(real), None));
        let root = match config {
            Some(config) => self.python_root(&config)?,
            None => self.native_root(&fs::canonicalize(home).unwrap_or(home.to_owned()))?,
        };
        Ok((root, path.strip_prefix(home).unwrap_or(path).to_owned()))
    }

    /// The folder of the suite's config, with that config if it is in Python. The nearest config
    /// decides the kind of suite. A native one reaches up to the highest `lit.toml`.
    fn home_above<'p>(&self, start: &'p Path) -> Option<(&'p Path, Option<PathBuf>)> {
        let mut native_root = None;
        for folder in start.ancestors() {
            match config_in(folder, &self.evaluator.suite_names) {
                Some(_) if native_root.is_some() => break,
                Some(config) => return Some((folder, Some(config))),
                None if folder.join(NATIVE_NAME).exists() => native_root = Some(folder),
                None => {}
            }
        }
        native_root.map(|root| (root, None))
    }

    /// The root of another suite that starts in the subfolder `name`.
    pub(super) fn nested_suite(
        &mut self,
        parent: &Folder,
        name: &Path,
    ) -> Result<Option<Folder>, ConfigError> {
        let (suite, names) = (&parent.suite, &self.evaluator.suite_names);
        let source = parent.source.join(name);
        let site_config = (suite.exec_root != suite.source_root)
            .then(|| suite.exec_root.join(&parent.path_in_suite).join(name))
            .and_then(|folder| config_in(&folder, names));
        match site_config.or_else(|| config_in(&source, names)) {
            Some(config) => self.python_root(&config).map(Some),
            None if parent.config.python.is_some() && source.join(NATIVE_NAME).exists() => {
                self.native_root(&source).map(Some)
            }
            None => Ok(None),
        }
    }

    pub(super) fn subfolder(
        &mut self,
        parent: &Folder,
        name: &Path,
    ) -> Result<Folder, ConfigError> {
        self.with_local_config(Folder {
            source: parent.source.join(name),
            path_in_suite: parent.path_in_suite.join(name),
            ..parent.clone()
        })
    }

    fn with_local_config(&mut self, mut folder: Folder) -> Result<Folder, ConfigError> {
        let Some(parent) = folder.config.python.as_ref().map(|python| python.number) else {
            let path = folder.source.join(NATIVE_NAME);
            if path.exists() {
                folder.config = Arc::new(folder.config.with_file(&path, self.options)?);
            }
            return Ok(folder);
        };
        if let Some(path) = config_in(&folder.source, &self.evaluator.local_names) {
            let key = (parent, path);
            if !self.local_configs.contains_key(&key) {
                let loaded = (self.evaluator).evaluate(&key.1, &folder.source, Some(parent))?;
                // A local config cannot rename the suite.
                let config = Config {
                    name: folder.suite.name.clone(),
                    ..loaded.config
                };
                self.local_configs.insert(key.clone(), Arc::new(config));
            }
            folder.config = self.local_configs[&key].clone();
        }
        Ok(folder)
    }

    fn native_root(&mut self, root: &Path) -> Result<Folder, ConfigError> {
        if let Some(known) = self.roots.get(root) {
            return Ok(known.clone());
        }
        if self.options.valgrind.is_used {
            return Err(ConfigError::new(root, "--vg needs a Python config"));
        }
        let mut config = Config::native(root, self.options);
        if root.join(NATIVE_NAME).exists() {
            config = config.with_file(&root.join(NATIVE_NAME), self.options)?;
        }
        let folder = Folder::root(config, root.to_owned(), root.to_owned(), Policy::NATIVE);
        self.roots.insert(root.to_owned(), folder.clone());
        Ok(folder)
    }

    fn python_root(&mut self, path: &Path) -> Result<Folder, ConfigError> {
        let path = in_real_folder(path);
        let home = path.parent().unwrap_or(&path);
        let file = in_real_folder(&self.evaluator.through_build(&path)?);
        if let Some(known) = self.roots.get(&file) {
            return Ok(known.clone());
        }
        let loaded = self.evaluator.evaluate(&file, home, None)?;
        let folder = self.with_local_config(Folder::root(
            loaded.config,
            loaded.source_root,
            loaded.exec_root,
            Policy::LIT,
        ))?;
        self.roots.insert(file, folder.clone());
        Ok(folder)
    }
}

fn config_in(folder: &Path, names: &[String]) -> Option<PathBuf> {
    let mut paths = names.iter().map(|name| folder.join(name));
    paths.find(|path| path.exists())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|_| !path.is_dir()).unwrap_or(path)
}

/// The file itself stays a link if it is one: folders that link to one config are separate suites.
fn in_real_folder(file: &Path) -> PathBuf {
    let real = || {
        Some(
            fs::canonicalize(file.parent()?)
                .ok()?
                .join(file.file_name()?),
        )
    };
    real().unwrap_or_else(|| file.to_owned())
}
