//! Starts a program by forking a copy that is already loaded. About half of the time that LLVM's
//! tools take on a small test passes before `main`, in relocations and constructors.
//!
//! Whenever a fork might not do what a new process would, the program starts in the usual way.

mod image;
mod parent;
mod request;
mod server;

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::mem;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, SystemTime};

use rustix::process::{Resource, getrlimit};

use super::Start;
use crate::{Job, lock};
use parent::Parent;
use request::{Program, Request};
use server::Server;

/// Each server holds its relocated data: tens of megabytes for LLVM.
const MOST_PROGRAMS: u64 = 32;
/// A server holds a descriptor, and the tests need theirs. One in this many may go to the servers.
const DESCRIPTOR_SHARE: u64 = 32;
/// The clock that stamps files may lag by up to a tick.
const CLOCK_LAG: Duration = Duration::from_millis(20);
/// A server forks for one worker at a time. Behind more than these, loading anew is as quick.
const MOST_IN_LINE: usize = 8;

/// The servers of one run. It must outlive the processes that it starts.
pub struct ForkServers {
    /// A file that has changed since then may be a test's own.
    run_start: SystemTime,
    capacity: usize,
    /// The hashes of the programs that have started. One that starts only once needs no server.
    seen: Mutex<HashSet<u64>>,
    /// The one used last is at the end. They are dropped before their parent.
    programs: Mutex<Vec<(Program, Arc<Slot>)>>,
    parent: OnceLock<Option<Parent>>,
    forks: AtomicUsize,
}

#[derive(Default)]
struct Slot {
    in_line: AtomicUsize,
    state: Mutex<State>,
}

#[derive(Default)]
enum State {
    #[default]
    Unloaded,
    Served(Server),
    /// It is being loaded, or its load has failed. Either way, nobody waits for it.
    Unavailable,
}

impl Default for ForkServers {
    fn default() -> Self {
        let descriptors = getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX);
        Self {
            run_start: SystemTime::now() - CLOCK_LAG,
            capacity: MOST_PROGRAMS.min(descriptors / DESCRIPTOR_SHARE) as usize,
            seen: Mutex::default(),
            programs: Mutex::default(),
            parent: OnceLock::new(),
            forks: AtomicUsize::new(0),
        }
    }
}

impl ForkServers {
    /// Ends the servers. What they have started goes on.
    pub fn end(&self) {
        lock(&self.programs).clear();
    }

    pub fn fork_count(&self) -> usize {
        self.forks.load(Relaxed)
    }

    /// As [`Start::spawn`], or `None` if nothing was started.
    pub(crate) fn fork(&self, start: &Start, job: &Job) -> Option<u32> {
        let (program, request) = request::split(start)?;
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(&program);
        if self.capacity == 0 || lock(&self.seen).insert(hash) {
            return None;
        }
        let slot = self.slot_of(&program);
        let has_room = slot.in_line.fetch_add(1, Relaxed) < MOST_IN_LINE;
        let id = has_room.then(|| self.serve(&slot.state, &program, &request, job));
        slot.in_line.fetch_sub(1, Relaxed);
        id?.inspect(|_| _ = self.forks.fetch_add(1, Relaxed))
    }

    fn slot_of(&self, program: &Program) -> Arc<Slot> {
        let mut programs = lock(&self.programs);
        let entry = match programs.iter().rposition(|(known, _)| known == program) {
            Some(index) => programs.remove(index),
            None => (program.clone(), Arc::default()),
        };
        let _evicted = (programs.len() == self.capacity).then(|| programs.remove(0));
        let slot = programs.push_mut(entry).1.clone();
        // The other workers need not wait while the evicted server is ended.
        drop(programs);
        slot
    }

    fn serve(
        &self,
        state: &Mutex<State>,
        program: &Program,
        request: &Request,
        job: &Job,
    ) -> Option<u32> {
        let mut held = lock(state);
        match mem::replace(&mut *held, State::Unavailable) {
            State::Unavailable => None,
            State::Served(server) => {
                let id = server.fork(request, job);
                // A server that has worked before is worth loading again.
                *held = id.map_or(State::Unloaded, |_| State::Served(server));
                id
            }
            State::Unloaded => {
                drop(held);
                let server = self.load(program, job)?;
                let id = server.fork(request, job)?;
                *lock(state) = State::Served(server);
                Some(id)
            }
        }
    }

    fn load(&self, program: &Program, job: &Job) -> Option<Server> {
        // A test may write again to a program that it has made, which a server would keep busy.
        let is_fit = image::is_older_than(&program.path, self.run_start)
            && image::can_be_forked(&program.path);
        let parent = is_fit.then(|| self.parent.get_or_init(|| Parent::new().ok()))?;
        Server::start(program, parent.as_ref()?, job)
    }
}
