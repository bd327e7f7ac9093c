//! Environment variables, and the search for programs along `PATH`.

use std::collections::{BTreeMap, HashMap};
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use crate::{lock, platform};

/// A set of variables that is cheap to copy and change: copies share what they started from.
#[derive(Clone, Debug, Default)]
pub struct Environment {
    shared: Arc<Shared>,
    changes: Arc<BTreeMap<OsString, Option<OsString>>>,
    was_cleared: bool,
}

#[derive(Debug, Default)]
struct Shared {
    variables: BTreeMap<OsString, OsString>,
    /// Programs found along the `PATH` in `variables`.
    programs: Mutex<HashMap<String, PathBuf>>,
}

impl<Name: Into<OsString>, Value: Into<OsString>> FromIterator<(Name, Value)> for Environment {
    fn from_iter<Pairs: IntoIterator<Item = (Name, Value)>>(pairs: Pairs) -> Self {
        let variables = pairs
            .into_iter()
            .map(|(name, value)| (name.into(), value.into()))
            .collect();
        Self {
            shared: Arc::new(Shared {
                variables,
                programs: Mutex::default(),
            }),
            ..Self::default()
        }
    }
}

impl Environment {
    pub fn get(&self, name: &str) -> Option<&OsStr> {
        match self.changes.get(OsStr::new(name)) {
            Some(changed) => changed.as_deref(),
            None => self
                .shared
                .variables
                .get(OsStr::new(name))
                .map(OsString::as_os_str),
        }
    }

    pub fn set(&mut self, name: &str, value: impl Into<OsString>) {
        Arc::make_mut(&mut self.changes).insert(name.into(), Some(value.into()));
    }

    pub fn remove(&mut self, name: &str) {
        Arc::make_mut(&mut self.changes).insert(name.into(), None);
    }

    pub(crate) fn clear(&mut self) {
        *self = Self {
            was_cleared: true,
            ..Self::default()
        };
    }

    /// Whether `name` was set or removed since the environment was collected.
    pub fn is_changed(&self, name: &str) -> bool {
        self.was_cleared || self.changes.contains_key(OsStr::new(name))
    }

    /// Puts `directory` first on `PATH`.
    pub fn prepend_path(&mut self, directory: &Path) {
        let mut path = OsString::from(directory);
        if let Some(rest) = self.get("PATH").filter(|rest| !rest.is_empty()) {
            path.push(platform::PATH_SEPARATOR);
            path.push(rest);
        }
        self.set("PATH", path);
    }

    /// The variables, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (&OsString, &OsString)> {
        let kept = self
            .shared
            .variables
            .iter()
            .filter(|(name, _)| !self.changes.contains_key(*name));
        kept.chain(
            self.changes
                .iter()
                .filter_map(|(name, value)| Some((name, value.as_ref()?))),
        )
    }

    /// The file that `name` runs, for a shell whose working directory is `directory`.
    pub fn find_program(&self, name: &str, directory: &Path) -> Option<PathBuf> {
        if name.contains('/') {
            return Some(directory.join(name)).filter(|path| path.is_file());
        }
        let programs = || lock(&self.shared.programs);
        let mut cacheable = !self.is_changed("PATH");
        if cacheable && let Some(found) = programs().get(name) {
            return Some(found.clone());
        }
        let found = env::split_paths(self.get("PATH")?)
            .inspect(|folder| cacheable &= folder.is_absolute())
            .map(|folder| directory.join(folder).join(name))
            .find(|path| platform::is_executable(path))?;
        if cacheable {
            programs().insert(name.to_owned(), found.clone());
        }
        Some(found)
    }
}
