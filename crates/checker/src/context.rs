//! What the tests of one run share: a temporary folder, fork servers, cost rows and turns.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::{fs, io};

use costlit_cost_model::UserRows;
use costlit_shell::cleanup::{self, TempFolder};
use costlit_shell::platform::ForkServers;
use costlit_suite::{Test, read_test};

use crate::{Options, standalone};

type SharedRows = Result<Arc<UserRows>, String>;

pub(crate) struct Context {
    pub(crate) options: Options,
    pub(crate) fork_servers: Option<ForkServers>,
    temporary: Mutex<Option<TempFolder>>,
    for_outside: OnceLock<Result<OutsideFolders, String>>,
    rows: Mutex<HashMap<PathBuf, SharedRows>>,
    /// How many tests of each parallelism group are running.
    groups: Mutex<HashMap<String, usize>>,
    group_freed: Condvar,
}

/// The folders that outside programs are told about.
pub(crate) struct OutsideFolders {
    /// Links to the built-in tools.
    pub(crate) links: PathBuf,
    pub(crate) temporary: PathBuf,
}

pub(crate) fn lock<Value>(mutex: &Mutex<Value>) -> MutexGuard<'_, Value> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Context {
    pub(crate) fn new(options: Options) -> Self {
        let has_loader = options.has_loader();
        Self {
            options,
            fork_servers: has_loader.then(ForkServers::default),
            temporary: Mutex::default(),
            for_outside: OnceLock::new(),
            rows: Mutex::default(),
            groups: Mutex::default(),
            group_freed: Condvar::new(),
        }
    }

    /// Makes the folder `name` in the run's temporary folder, which is made on first use.
    pub(crate) fn temporary_folder(&self, name: &str) -> io::Result<PathBuf> {
        let folder = match &mut *lock(&self.temporary) {
            Some(root) => root.path().join(name),
            absent => absent.insert(TempFolder::new()?).path().join(name),
        };
        let _whole = cleanup::uninterrupted();
        fs::create_dir_all(&folder)?;
        Ok(folder)
    }

    /// This cannot wait for the drop, as a worker that hangs would keep the context alive.
    pub(crate) fn clean_up(&self) {
        if let Some(servers) = &self.fork_servers {
            servers.end();
            (self.options.stopwatch.iter()).for_each(|it| it.set_forks(servers.fork_count()));
        }
        lock(&self.temporary).take();
    }

    pub(crate) fn outside_folders(&self) -> io::Result<&OutsideFolders> {
        let make = || {
            let links = self.temporary_folder("bin")?;
            let mut tools = standalone::TOOLS
                .into_iter()
                .filter(|tool| !self.options.real.contains(tool));
            tools.try_for_each(|tool| standalone::link(&links, tool))?;
            io::Result::Ok(OutsideFolders {
                links,
                temporary: self.temporary_folder("tmp")?,
            })
        };
        let folders = self
            .for_outside
            .get_or_init(|| make().map_err(|error| error.to_string()));
        folders
            .as_ref()
            .map_err(|error| io::Error::other(format!("no temporary folder: {error}")))
    }

    pub(crate) fn user_rows(&self, path: &Path) -> SharedRows {
        let load = || {
            let text = read_test(path)
                .map_err(|error| format!("cannot read {}: {error}", path.display()))?;
            UserRows::parse(&path.to_string_lossy(), &text)
                .map(Arc::new)
                .map_err(|error| error.to_string())
        };
        lock(&self.rows)
            .entry(path.to_owned())
            .or_insert_with(load)
            .clone()
    }

    /// Waits until the test's parallelism group has room for it.
    pub(crate) fn take_turn<'a>(&'a self, test: &'a Test) -> Option<Turn<'a>> {
        let (group, size) = test.config.parallelism_group.as_ref()?;
        let is_full =
            |running: &mut HashMap<_, _>| running.get(group).is_some_and(|count| count >= size);
        let waited = self.group_freed.wait_while(lock(&self.groups), is_full);
        *waited
            .unwrap_or_else(PoisonError::into_inner)
            .entry(group.clone())
            .or_default() += 1;
        Some(Turn {
            context: self,
            group,
        })
    }
}

pub(crate) struct Turn<'a> {
    context: &'a Context,
    group: &'a str,
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        if let Some(count) = lock(&self.context.groups).get_mut(self.group) {
            *count -= 1;
        }
        self.context.group_freed.notify_all();
    }
}
