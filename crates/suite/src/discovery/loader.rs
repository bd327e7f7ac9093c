//! Decides which suite a folder belongs to, and loads each config once.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::config::{Interpreter, NATIVE_NAME, PythonConfig};
use crate::{Config, ConfigError, DiscoveryOptions, Policy, Suite};

/// A folder of a suite.
#[derive(Clone)]
pub(super) struct Folder {
    pub(super) suite: Arc<Suite>,
    pub(super) config: Arc<Config>,
    pub(super) source: PathBuf,
    pub(super) path_in_suite: PathBuf,
    /// What the interpreter calls `config`.
    python_id: Option<usize>,
}

pub(super) struct Loader<'a> {
    options: &'a DiscoveryOptions,
    pub(super) interpreter: Option<Interpreter>,
    pub(super) warning_count: usize,
    pub(super) error_count: usize,
    /// By the path of a Python config, or of a native suite's folder.
    roots: HashMap<PathBuf, Folder>,
    /// By the parent's config and the local config's path.
    local_configs: HashMap<(usize, PathBuf), (usize, Arc<Config>)>,
}

impl<'a> Loader<'a> {
    pub(super) fn new(options: &'a DiscoveryOptions) -> Self {
        Self {
            options,
            interpreter: None,
            warning_count: 0,
            error_count: 0,
            roots: HashMap::new(),
            local_configs: HashMap::new(),
        }
    }

    /// The root of the suite that holds `path`, and the way down from it to `path`.
    ///
    /// The nearest config decides the kind of suite. A native one reaches up to the highest
    /// `lit.toml`. With no config at all, the folder that was named is the root.
    pub(super) fn suite_around(&mut self, path: &Path) -> Result<(Folder, PathBuf), ConfigError> {
        let below = |root: &Path| path.strip_prefix(root).unwrap_or(path).to_owned();
        let start = if path.is_dir() {
            path
        } else {
            path.parent().unwrap_or(path)
        };
        let mut native_root = None;
        for folder in start.ancestors() {
            match self.suite_config_in(folder) {
                Some(_) if native_root.is_some() => break,
                Some(config) => return Ok((self.python_root(&config)?, below(folder))),
                None if folder.join(NATIVE_NAME).exists() => native_root = Some(folder),
                None => {}
            }
        }
        let root = native_root.unwrap_or(start);
        Ok((self.native_root(root)?, below(root)))
    }

    /// The root of another suite that starts in the subfolder `name`.
    pub(super) fn nested_suite(
        &mut self,
        parent: &Folder,
        name: &Path,
    ) -> Result<Option<Folder>, ConfigError> {
        let source = parent.source.join(name);
        let exec_root =
            Some(&parent.suite.exec_root).filter(|root| **root != parent.suite.source_root);
        let site_config = exec_root
            .and_then(|root| self.suite_config_in(&root.join(&parent.path_in_suite).join(name)));
        match site_config.or_else(|| self.suite_config_in(&source)) {
            Some(config) => self.python_root(&config).map(Some),
            None if parent.python_id.is_some() && source.join(NATIVE_NAME).exists() => {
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
        let Some(parent) = folder.python_id else {
            let path = folder.source.join(NATIVE_NAME);
            if path.exists() {
                folder.config = Arc::new(folder.config.with_file(&path, self.options)?);
            }
            return Ok(folder);
        };
        if let Some(path) = self.config_in(&folder.source, &["local.cfg.py", "local.cfg"]) {
            let key = (parent, path);
            if !self.local_configs.contains_key(&key) {
                let loaded = self.evaluate(&key.1, Some(parent))?;
                // A local config cannot rename the suite.
                let config = Config {
                    name: folder.suite.name.clone(),
                    ..loaded.config
                };
                self.local_configs
                    .insert(key.clone(), (loaded.id, Arc::new(config)));
            }
            let (id, config) = self.local_configs[&key].clone();
            (folder.python_id, folder.config) = (Some(id), config);
        }
        Ok(folder)
    }

    fn native_root(&mut self, root: &Path) -> Result<Folder, ConfigError> {
        if let Some(known) = self.roots.get(root) {
            return Ok(known.clone());
        }
        let mut config = Config::native(root, self.options);
        if root.join(NATIVE_NAME).exists() {
            config = config.with_file(&root.join(NATIVE_NAME), self.options)?;
        }
        let folder = root_folder(config, root.to_owned(), root.to_owned(), None);
        self.roots.insert(root.to_owned(), folder.clone());
        Ok(folder)
    }

    fn python_root(&mut self, path: &Path) -> Result<Folder, ConfigError> {
        let home = path.parent().unwrap_or(path);
        let key = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        if let Some(known) = self.roots.get(&key) {
            return Ok(known.clone());
        }
        let PythonConfig {
            id,
            config,
            source_root,
            exec_root,
            ..
        } = self.evaluate(path, None)?;
        let [source_root, exec_root] =
            [source_root, exec_root].map(|root| root.unwrap_or_else(|| home.to_owned()));
        let folder =
            self.with_local_config(root_folder(config, source_root, exec_root, Some(id)))?;
        self.roots.insert(key, folder.clone());
        Ok(folder)
    }

    fn evaluate(
        &mut self,
        path: &Path,
        parent: Option<usize>,
    ) -> Result<PythonConfig, ConfigError> {
        let interpreter = match &mut self.interpreter {
            Some(running) => running,
            absent => absent.insert(Interpreter::start(path, self.options)?),
        };
        let loaded = interpreter.load(path, parent)?;
        (self.warning_count, self.error_count) = (loaded.warning_count, loaded.error_count);
        Ok(loaded)
    }

    fn suite_config_in(&self, folder: &Path) -> Option<PathBuf> {
        self.config_in(folder, &["site.cfg.py", "site.cfg", "cfg.py", "cfg"])
    }

    fn config_in(&self, folder: &Path, endings: &[&str]) -> Option<PathBuf> {
        let prefix = &self.options.config_prefix;
        endings
            .iter()
            .map(|ending| folder.join(format!("{prefix}.{ending}")))
            .find(|path| path.exists())
    }
}

fn root_folder(
    config: Config,
    source_root: PathBuf,
    exec_root: PathBuf,
    python_id: Option<usize>,
) -> Folder {
    let config = Arc::new(config);
    let suite = Suite {
        name: config.name.clone(),
        source_root: source_root.clone(),
        exec_root,
        policy: python_id.map_or(Policy::NATIVE, |_| Policy::LIT),
        config: config.clone(),
    };
    Folder {
        suite: Arc::new(suite),
        config,
        source: source_root,
        path_in_suite: PathBuf::new(),
        python_id,
    }
}
