//! `lit.toml`, and the settings of a folder that has no config.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};
use std::time::Duration;

use costlit_shell::protect;
use serde::Deserialize;

use super::{Config, ConfigError};
use crate::{DiscoveryOptions, Format, GoogleTest, Substitution, read_test};

pub(crate) const DEFAULT_SUFFIXES: [&str; 9] = [
    ".c", ".cpp", ".ll", ".mir", ".mlir", ".rs", ".s", ".td", ".test",
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    name: Option<String>,
    suffixes: Option<Vec<String>>,
    excludes: Option<Vec<String>>,
    #[serde(default)]
    features: Vec<String>,
    #[serde(default)]
    substitutions: toml::Table,
    #[serde(default)]
    environment: BTreeMap<String, String>,
    #[serde(default)]
    path: Vec<String>,
    #[serde(default)]
    parameters: BTreeMap<String, String>,
    #[serde(default)]
    read_only: Vec<String>,
    shell: Option<ShellKind>,
    pipefail: Option<bool>,
    unsupported: Option<bool>,
    timeout: Option<f64>,
    retries: Option<u32>,
    recursion_limit: Option<usize>,
    llvm: Option<u32>,
    costs: Option<String>,
    googletest: Option<GoogleTestTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GoogleTestTable {
    folder: Option<String>,
    #[serde(default)]
    prefix: String,
    #[serde(default)]
    suffix: String,
    #[serde(default)]
    wrapper: Vec<String>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum ShellKind {
    Internal,
    External,
}

impl Config {
    /// The settings of a suite at `root` before any `lit.toml` is read.
    pub(crate) fn native(root: &Path, options: &DiscoveryOptions) -> Self {
        let system = if cfg!(target_os = "macos") {
            "darwin"
        } else {
            env::consts::OS
        };
        let mut config = Self {
            name: root
                .file_name()
                .unwrap_or(root.as_os_str())
                .to_string_lossy()
                .into_owned(),
            suffixes: DEFAULT_SUFFIXES.map(String::from).into(),
            excludes: vec!["Inputs".into()],
            features: [format!("system-{system}")].into(),
            substitutions: options
                .parameters
                .iter()
                .map(|(name, value)| parameter(name, value))
                .collect(),
            environment: env::vars_os().collect(),
            pipefail: true,
            profiles_each_line: options.profiles_each_line,
            parameters: options.parameters.clone(),
            ..Self::default()
        };
        config.prepend_paths(options.search_path.iter().cloned());
        config
    }

    /// These settings, overridden by the `lit.toml` at `path`.
    pub(crate) fn with_file(
        &self,
        path: &Path,
        options: &DiscoveryOptions,
    ) -> Result<Self, ConfigError> {
        let bytes = read_test(path)
            .map_err(|error| ConfigError::new(path, format!("cannot be read: {error}")))?;
        let text = String::from_utf8_lossy(&bytes);
        let file = toml::from_str(&text).map_err(|error| ConfigError {
            line: error.span().map(|span| {
                text.bytes()
                    .take(span.start)
                    .filter(|&byte| byte == b'\n')
                    .count()
                    + 1
            }),
            ..ConfigError::new(path, explain(error.message()))
        })?;
        let mut config = self.clone();
        config
            .merge(file, path.parent().unwrap_or(path), options)
            .map_err(|message| ConfigError::new(path, message))?;
        Ok(config)
    }

    fn merge(
        &mut self,
        file: File,
        folder: &Path,
        options: &DiscoveryOptions,
    ) -> Result<(), String> {
        fn set<Value>(setting: &mut Value, value: Option<Value>) {
            value.into_iter().for_each(|value| *setting = value);
        }
        let with_dot = |suffix: String| {
            if suffix.is_empty() || suffix.contains('.') {
                suffix
            } else {
                format!(".{suffix}")
            }
        };
        let values = file.parameters.iter();
        self.parameters.extend(values.map(|(name, default)| {
            let value = options.parameters.get(name).unwrap_or(default);
            (name.clone(), value.clone())
        }));
        let filler = Filler {
            folder,
            parameters: self.parameters.clone(),
        };
        match (file.googletest, &file.suffixes) {
            (Some(_), Some(_)) => {
                return Err("`suffixes` is for files with RUN lines; give them or the \
                            GoogleTest programs a folder of their own"
                    .into());
            }
            (Some(table), None) => self.format = Format::GoogleTest(table.resolve(&filler)?),
            (None, Some(_)) => self.format = Format::ShTest,
            (None, None) => {}
        }
        set(&mut self.name, file.name);
        set(
            &mut self.suffixes,
            file.suffixes
                .map(|suffixes| suffixes.into_iter().map(with_dot).collect()),
        );
        set(&mut self.excludes, file.excludes);
        set(
            &mut self.uses_external_shell,
            file.shell.map(|shell| shell == ShellKind::External),
        );
        set(&mut self.pipefail, file.pipefail);
        self.read_only_programs.extend(file.read_only);
        set(&mut self.is_unsupported, file.unsupported);
        self.features
            .extend(file.features.iter().map(|name| filler.text(name)));
        self.retries = file.retries.or(self.retries);
        self.recursion_limit = file.recursion_limit.or(self.recursion_limit);
        self.release = file.llvm.or(self.release);
        if let Some(seconds) = file.timeout {
            let timeout = Duration::try_from_secs_f64(seconds)
                .map_err(|_| "`timeout` must be 0 or more seconds")?;
            self.timeout = Some(timeout).filter(|timeout| !timeout.is_zero());
        }
        if let Some(path) = file.costs {
            self.costs = Some(filler.path(&path)?);
        }
        file.environment
            .iter()
            .for_each(|(name, value)| self.environment.set(name, filler.text(value)));
        let paths = file.path.iter().map(|path| filler.path(path));
        self.prepend_paths(paths.collect::<Result<Vec<_>, _>>()?.into_iter());

        let mut added = substitutions(&file.substitutions, folder)?;
        let names = file.parameters.keys();
        added.extend(names.map(|name| parameter(name, &self.parameters[name])));
        self.add_substitutions(added);
        Ok(())
    }

    /// New names go first, so that they can use inherited ones. A known name keeps its place.
    fn add_substitutions(&mut self, added: Vec<Substitution>) {
        let mut new = Vec::new();
        for substitution in added {
            match self
                .substitutions
                .iter_mut()
                .find(|known| known.pattern() == substitution.pattern())
            {
                Some(known) => *known = substitution,
                None => new.push(substitution),
            }
        }
        self.substitutions.splice(0..0, new);
    }

    fn prepend_paths(&mut self, folders: impl DoubleEndedIterator<Item = PathBuf>) {
        folders
            .rev()
            .for_each(|folder| self.environment.prepend_path(&folder));
        // Collected anew, the environment remembers where it finds programs.
        self.environment = self.environment.iter().collect();
    }
}

/// Fills parameters and `%{config-dir}` into the values of one file.
struct Filler<'a> {
    folder: &'a Path,
    parameters: BTreeMap<String, String>,
}

impl Filler<'_> {
    fn text(&self, text: &str) -> String {
        let fill = |text: String, (name, value): (&String, &String)| {
            text.replace(&format!("%{{{name}}}"), value)
        };
        let filled = self.parameters.iter().fold(text.to_owned(), fill);
        filled.replace("%{config-dir}", &self.folder.to_string_lossy())
    }

    fn path(&self, text: &str) -> Result<PathBuf, String> {
        match self.text(text) {
            filled if filled.contains("%{") => {
                Err(format!("`{text}` names a parameter that has no value"))
            }
            filled => Ok(self.folder.join(filled)),
        }
    }
}

impl GoogleTestTable {
    fn resolve(self, filler: &Filler) -> Result<GoogleTest, String> {
        if self.prefix.is_empty() && self.suffix.is_empty() {
            return Err("[googletest] needs the `prefix` or `suffix` of its programs".into());
        }
        let folder = self.folder.map(|folder| filler.path(&folder));
        Ok(GoogleTest {
            folders: vec![folder.transpose()?.unwrap_or_default()],
            suffixes: vec![self.suffix],
            prefixes: vec![self.prefix],
            wrapper: self.wrapper.iter().map(|word| filler.text(word)).collect(),
            python: "python3".into(),
        })
    }
}

fn parameter(name: &str, value: &str) -> Substitution {
    Substitution::literal(format!("%{{{name}}}"), value)
}

fn substitutions(table: &toml::Table, folder: &Path) -> Result<Vec<Substitution>, String> {
    let folder = protect(&folder.to_string_lossy());
    let substitution = |(name, value): (&String, &toml::Value)| match value.as_str() {
        Some(text) if !name.is_empty() => Ok(Substitution::literal(
            name,
            text.replace("%{config-dir}", &folder),
        )),
        _ => Err(format!(
            "the substitution `{name}` needs a name and a string"
        )),
    };
    table.iter().map(substitution).collect()
}

/// Turns serde's "unknown field `x`, expected one of `a`, `b`" into a suggestion.
fn explain(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    let Some(unknown) = quoted
        .next()
        .filter(|_| message.starts_with("unknown field"))
    else {
        return message.trim_end().to_owned();
    };
    let known: Vec<&str> = quoted.collect();
    let likeness = |key: &str| match (unknown, key) {
        ("release", "llvm") => 1.0,
        _ if unknown.contains(key) => 0.9,
        _ => strsim::jaro_winkler(unknown, key),
    };
    match known
        .iter()
        .max_by(|left, right| likeness(left).total_cmp(&likeness(right)))
    {
        Some(key) if likeness(key) > 0.8 => {
            format!("unknown key `{unknown}`; did you mean `{key}`?")
        }
        _ => format!("unknown key `{unknown}`; the keys are {}", known.join(", ")),
    }
}
