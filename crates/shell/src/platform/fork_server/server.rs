//! One loaded program, and the socket to it. The other end is in `preload/lib.rs`.

use std::fs::{self, File};
use std::io::{IoSlice, Write};
use std::iter;
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::path::Path;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags};
use rustix::fs::{MemfdFlags, memfd_create};
use rustix::io::retry_on_intr;
use rustix::net::{
    self, AddressFamily, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage, SendFlags, Shutdown,
    SocketFlags, SocketType,
};

use super::image::Image;
use super::parent::Parent;
use super::request::{ARGUMENT_BYTES, MOST_ARGUMENTS, Program, Request, VARIABLE_BYTES};
use crate::job::PATIENCE;
use crate::platform::{Limits, NULL_DEVICE, Start, kill_and_reap, wait_for_any};
use crate::{Environment, Job};

const REQUEST_BYTES: usize = size_of::<i32>() + ARGUMENT_BYTES + VARIABLE_BYTES;
/// Generous, since a command that gives up on a slow debug build has to load it all over again.
const LOADING_LIMIT: Duration = Duration::from_secs(60);
const FORKING_LIMIT: Duration = Duration::from_secs(5);

/// The library to preload, in memory, and the path by which other processes open it.
static LIBRARY: LazyLock<Option<(File, String)>> = LazyLock::new(|| {
    let mut file = File::from(memfd_create("costlit-preload", MemfdFlags::CLOEXEC).ok()?);
    let library = include_bytes!(concat!(env!("OUT_DIR"), "/preload.so"));
    file.write_all(library).ok()?;
    let process = fs::canonicalize("/proc/self").ok()?;
    let path = format!("{}/fd/{}", process.display(), file.as_raw_fd());
    Some((file, path))
});

pub(super) struct Server {
    _process: Process,
    socket: OwnedFd,
    image: Image,
}

struct Process(u32);

impl Drop for Process {
    fn drop(&mut self) {
        kill_and_reap(self.0);
    }
}

impl Server {
    /// `None` if the program cannot serve.
    pub(super) fn start(program: &Program, parent: &Parent, job: &Job) -> Option<Self> {
        let (socket, theirs) = socket_pair()?;
        let owned = program.clone();
        let process = Process(parent.run(move || spawn(owned, theirs))??);
        // What the loader or a constructor prints comes first, and would be missing from a fork.
        (receive(&socket, LOADING_LIMIT, job)? == REQUEST_BYTES as i32).then_some(())?;
        Some(Self {
            image: Image::of(process.0, &program.path)?,
            _process: process,
            socket,
        })
    }

    /// `None` if nothing was started, and the server is of no more use.
    pub(super) fn fork(&self, request: &Request, job: &Job) -> Option<u32> {
        self.image.is_current().then_some(())?;
        let [stdin, stdout, stderr] = request.streams;
        let descriptors = [stdin, stdout, stderr, &request.directory].map(AsFd::as_fd);
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(4))];
        let mut rights = SendAncillaryBuffer::new(&mut space);
        rights.push(SendAncillaryMessage::ScmRights(&descriptors));
        let message = [IoSlice::new(&request.message)];
        retry_on_intr(|| net::sendmsg(&self.socket, &message, &mut rights, SendFlags::NOSIGNAL))
            .ok()?;
        receive(&self.socket, FORKING_LIMIT, job)?.try_into().ok()
    }
}

fn socket_pair() -> Option<(OwnedFd, OwnedFd)> {
    let (family, kind) = (AddressFamily::UNIX, SocketType::SEQPACKET);
    net::socketpair(family, kind, SocketFlags::CLOEXEC, None).ok()
}

fn spawn(program: Program, socket: OwnedFd) -> Option<u32> {
    let (_, library) = LIBRARY.as_ref()?;
    let mut environment = Environment::from_iter(program.variables);
    // The loader skips the spaces, which make room for the variables of a request.
    let width = VARIABLE_BYTES - "LD_PRELOAD=\0".len();
    environment.set("LD_PRELOAD", format!("{library:width$}"));
    let stdin = File::open(NULL_DEVICE).ok()?.into();
    let start = Start {
        path: &program.path,
        words: &placeholder_words(program.name),
        directory: Path::new("/"),
        environment: &environment,
        limits: &Limits::default(),
        streams: [stdin, socket.try_clone().ok()?, socket],
    };
    start.spawn().ok()
}

/// They make room for the arguments of a request, and do no harm if the library is not loaded.
fn placeholder_words(name: String) -> Vec<String> {
    let flag = "--version";
    let blank_count = MOST_ARGUMENTS - 2;
    let left = ARGUMENT_BYTES - flag.len() - MOST_ARGUMENTS;
    let words = [name, flag.into(), " ".repeat(left)].into_iter();
    words
        .chain(iter::repeat_n(String::new(), blank_count))
        .collect()
}

/// `None` at the end, once the wait is given up, and for a message that is not one number.
fn receive(socket: &OwnedFd, limit: Duration, job: &Job) -> Option<i32> {
    let (started, mut watched) = (Instant::now(), [PollFd::new(socket, PollFlags::IN)]);
    while watched[0].revents().is_empty() {
        if started.elapsed() >= limit || job.stopped().is_some() {
            // Now a fork has either sent its id or never can, and so the command cannot run twice.
            net::shutdown(socket, Shutdown::Read).ok()?;
        }
        wait_for_any(&mut watched, PATIENCE);
    }
    let (mut bytes, flags) = ([0; size_of::<i32>()], RecvFlags::TRUNC);
    let (_, length) = retry_on_intr(|| net::recv(socket, &mut bytes, flags)).ok()?;
    (length == bytes.len()).then(|| i32::from_ne_bytes(bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_is_either_received_or_cannot_be_sent() {
        let send = |socket| net::send(socket, &7_i32.to_ne_bytes(), SendFlags::NOSIGNAL);
        let give_up = |socket| receive(socket, Duration::ZERO, &Job::default());

        let (ours, theirs) = &socket_pair().unwrap();
        assert_eq!((send(theirs), give_up(ours)), (Ok(4), Some(7)));

        let (ours, theirs) = &socket_pair().unwrap();
        assert_eq!(
            (give_up(ours), send(theirs)),
            (None, Err(rustix::io::Errno::PIPE))
        );
    }
}
