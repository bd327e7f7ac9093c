//! Evaluates Python configs, by way of their builds.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use serde::Deserialize;
use serde_json::json;

use super::Discovery;
use super::build::{Build, likely_folders};
use crate::python::{Failure, Interpreter, OsText, Python, PythonConfig, Settings};
use crate::{Config, ConfigError, DiscoveryOptions};

pub(super) struct Evaluator<'a> {
    options: &'a DiscoveryOptions,
    /// What has been found so far.
    pub(super) found: Discovery,
    /// The names of configs, which a config may change. Site configs come first.
    pub(super) suite_names: Vec<String>,
    pub(super) local_names: Vec<String>,
    /// The builds in use, and the other folders that have been looked at.
    builds: Vec<Build>,
    probed: HashMap<PathBuf, Option<Build>>,
}

pub(super) struct Evaluated {
    pub(super) config: Config,
    pub(super) source_root: PathBuf,
    pub(super) exec_root: PathBuf,
}

#[derive(Deserialize)]
struct Loaded {
    number: usize,
    settings: Settings,
    source_root: OsText,
    exec_root: OsText,
    suite_config_names: Vec<String>,
    local_config_names: Vec<String>,
}

#[derive(Deserialize)]
struct Settled {
    changed: Vec<(usize, Settings)>,
    ignored_patches: Vec<String>,
    warning_count: usize,
    error_count: usize,
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(options: &'a DiscoveryOptions) -> Self {
        let names = |endings: &[&str]| match options.ignores_python_configs {
            true => Vec::new(),
            false => (endings.iter())
                .map(|ending| format!("{}.{ending}", options.config_prefix))
                .collect(),
        };
        Self {
            options,
            found: Discovery::default(),
            suite_names: names(&["site.cfg.py", "site.cfg", "cfg.py", "cfg"]),
            local_names: names(&["local.cfg.py", "local.cfg"]),
            builds: Vec::new(),
            probed: HashMap::new(),
        }
    }

    /// The file to evaluate for the suite whose config is `path`: a build's site config, or itself.
    pub(super) fn through_build(&mut self, path: &Path) -> Result<PathBuf, ConfigError> {
        let is_site_config = self.site_names().iter().any(|name| path.ends_with(name));
        if self.builds.is_empty() {
            if let Some(folder) = &self.options.build {
                let why = "this is no build folder: it has no bin/llvm-lit and no CMakeCache.txt";
                self.adopt(Build::at(folder).ok_or(ConfigError::new(folder, why))?)?;
            } else if is_site_config {
                let mut around = path.ancestors().skip(1).filter_map(Build::at);
                let build = around.find(|build| build.script.is_some() && build.has_owner_of(path));
                build.map_or(Ok(()), |build| self.adopt(build))?;
            }
        }
        if is_site_config {
            return Ok(path.to_owned());
        }
        if self.site_config(path).is_none()
            && self.options.build.is_none()
            && let [only] = &self.builds_of(path)[..]
        {
            let note = format!("using the build in {}", only.folder.display());
            self.found.notes.push(note);
            self.adopt(only.clone())?;
        }
        Ok(self.site_config(path).unwrap_or_else(|| path.to_owned()))
    }

    /// Evaluates a suite's config, whose roots default to `home`, or a local one with its `parent`.
    pub(super) fn evaluate(
        &mut self,
        path: &Path,
        home: &Path,
        parent: Option<usize>,
    ) -> Result<Evaluated, ConfigError> {
        let started = Instant::now();
        let python = self.python(None, path)?;
        let arguments =
            json!({ "path": OsText::of(path), "home": OsText::of(home), "parent": parent });
        let loaded: Loaded = match python.call("load_config", arguments) {
            Ok(loaded) => loaded,
            Err(failure) if parent.is_none() => return Err(self.explain(path, failure)),
            Err(failure) => return Err(ConfigError::new(path, failure.message)),
        };
        (self.found.config_times).push((path.to_owned(), started.elapsed()));
        self.suite_names = loaded.suite_config_names;
        self.local_names = loaded.local_config_names;
        let number = loaded.number;
        Ok(Evaluated {
            config: loaded.settings.into_config(PythonConfig { python, number }),
            source_root: loaded.source_root.into(),
            exec_root: loaded.exec_root.into(),
        })
    }

    fn site_names(&self) -> &[String] {
        let is_site = |name: &&String| name.contains(".site.");
        &self.suite_names[..self.suite_names.iter().take_while(is_site).count()]
    }

    fn site_config(&self, path: &Path) -> Option<PathBuf> {
        (self.builds.iter()).find_map(|build| build.site_config(path, self.site_names()))
    }

    /// The builds nearby that have a site config for `path`.
    fn builds_of(&mut self, path: &Path) -> Vec<Build> {
        let mut builds = Vec::new();
        for folder in likely_folders(path) {
            // Each script gets a Python of its own, as it may choose the lit package.
            let probe = |folder: &PathBuf| {
                let mut build = Build::at(folder).filter(|build| build.has_owner_of(path))?;
                if build.script.is_some() {
                    let interpreter = start(Some(&build), self.options).ok()?;
                    run_script(&interpreter.python, &mut build).ok()?;
                }
                Some(build)
            };
            builds.extend(self.probed.entry(folder).or_insert_with_key(probe).clone());
        }
        builds.retain(|build| build.site_config(path, self.site_names()).is_some());
        builds
    }

    fn adopt(&mut self, mut build: Build) -> Result<(), ConfigError> {
        let python = self.python(Some(&build), &build.folder)?;
        run_script(&python, &mut build)?;
        self.builds.push(build);
        Ok(())
    }

    /// The interpreter, which is started for the sake of `path` if need be.
    fn python(&mut self, build: Option<&Build>, path: &Path) -> Result<Python, ConfigError> {
        let interpreter = match &mut self.found.interpreter {
            Some(running) => running,
            absent => absent.insert(
                start(build, self.options).map_err(|message| ConfigError::new(path, message))?,
            ),
        };
        Ok(interpreter.python.clone())
    }

    /// A source config that fails for want of a build gets two lines instead of a traceback.
    fn explain(&mut self, path: &Path, failure: Failure) -> ConfigError {
        let is_template = |name: &String| path.with_file_name(format!("{name}.in")).exists();
        let has_template = self.site_names().iter().any(is_template);
        if self.site_names().iter().any(|name| path.ends_with(name)) {
            return ConfigError::new(path, failure.message);
        }
        let builds = self.builds_of(path);
        if builds.is_empty() && !has_template && !failure.lacks_setting {
            return ConfigError::new(path, failure.message);
        }
        let names = Vec::from_iter(builds.iter().map(|build| build.folder.to_string_lossy()));
        let advice = match &self.options.build {
            Some(named) => format!(
                "{} does not build this suite. Name another",
                named.display()
            ),
            None if names.is_empty() => "Name its folder".into(),
            None => format!("Choose among {}", names.join(", ")),
        };
        let message = format!(
            "this config needs a build ({})\n{advice} with --build DIR or COSTLIT_BUILD, or pass \
             --no-config to ignore Python configs.",
            failure.summary
        );
        ConfigError {
            line: failure.line,
            ..ConfigError::new(path, message)
        }
    }
}

fn start(build: Option<&Build>, options: &DiscoveryOptions) -> Result<Interpreter, String> {
    let named = (options.python.as_deref()).or(build.and_then(|build| build.python.as_deref()));
    Interpreter::start(named.unwrap_or(OsStr::new("python3")), options)
}

fn run_script(python: &Python, build: &mut Build) -> Result<(), ConfigError> {
    if let Some(script) = &build.script {
        let pairs: Vec<(OsText, OsText)> = python
            .call("load_build", json!({ "script": OsText::of(script) }))
            .map_err(|failure| ConfigError::new(script, failure.message))?;
        let paths = |(source, site): (OsText, OsText)| (source.into(), site.into());
        build.config_map = pairs.into_iter().map(paths).collect();
    }
    Ok(())
}

impl Discovery {
    /// Gives each test its config as it stands after all have run. One config may change another,
    /// as `llvm_config` in a local one changes the suite's, or it may change lit itself.
    pub(super) fn settle(&mut self) -> Result<(), ConfigError> {
        let (Some(interpreter), Some((first, _))) = (&self.interpreter, self.config_times.first())
        else {
            return Ok(());
        };
        let python = &interpreter.python;
        let blame = |failure: Failure| ConfigError::new(first, failure.message);
        let settled: Settled = python.call("settle", json!({})).map_err(blame)?;
        if settled.error_count > 0 {
            let message = format!("the configs reported {} error(s)", settled.error_count);
            return Err(ConfigError::new(first, message));
        }
        self.config_warning_count = settled.warning_count;
        self.errors.extend(settled.ignored_patches);

        let mut unread: HashMap<_, _> = settled.changed.into_iter().collect();
        let mut changed = HashMap::new();
        for test in &mut self.tests {
            let Some(known) = test.config.python.clone() else {
                continue;
            };
            if let Some(settings) = unread.remove(&known.number) {
                let config = Config {
                    name: test.config.name.clone(),
                    ..settings.into_config(known.clone())
                };
                changed.insert(known.number, Arc::new(config));
            }
            test.config = changed.get(&known.number).unwrap_or(&test.config).clone();
            if test.config.chooses_groups {
                let arguments = json!({ "test": test.for_python(&known) });
                Arc::make_mut(&mut test.config).parallelism_group =
                    python.call("choose_group", arguments).map_err(blame)?;
            }
        }
        Ok(())
    }
}
