//! Splits a command into what a server is loaded with, and what each of its forks is told.

use std::ffi::{OsStr, OsString};
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::{env, iter};

use rustix::fs::{Mode, OFlags};

use crate::platform::Start;
use crate::{Environment, job};

/// A server starts with this many arguments, which those of a fork replace.
pub(super) const MOST_ARGUMENTS: usize = 256;
pub(super) const ARGUMENT_BYTES: usize = 8 << 10;
pub(super) const VARIABLE_BYTES: usize = 4 << 10;

/// They differ from test to test, so constructors do not see them.
const OWN_VARIABLES: [&str; 4] = [job::MARK, "LIT_CURRENT_TESTCASE", "OLDPWD", "PWD"];

/// All that may bear on what happens before `main`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Program {
    pub(super) path: PathBuf,
    pub(super) name: String,
    /// In order of their names.
    pub(super) variables: Vec<(OsString, OsString)>,
}

pub(super) struct Request<'a> {
    /// In the form that `preload/lib.rs` describes.
    pub(super) message: Vec<u8>,
    pub(super) streams: &'a [OwnedFd; 3],
    pub(super) directory: OwnedFd,
}

/// `None` for a command that a fork cannot stand in for.
pub(super) fn split<'a>(start: &'a Start) -> Option<(Program, Request<'a>)> {
    let (name, arguments) = start.words.split_first()?;
    let is_plain = start.limits.is_empty() && start.path.is_absolute();
    (is_plain && arguments.len() <= MOST_ARGUMENTS && loads_alike(start.environment))
        .then_some(())?;

    let is_own = |name: &OsStr| OWN_VARIABLES.iter().any(|own| name == *own);
    let (own, mut shared): (Vec<_>, Vec<_>) = (start.environment.iter())
        .map(|(name, value)| (name.clone(), value.clone()))
        .partition(|(name, _)| is_own(name));
    shared.sort_unstable();
    let program = Program {
        path: start.path.to_owned(),
        name: name.clone(),
        variables: shared,
    };

    let assignments =
        (own.iter()).map(|(name, value)| [name.as_bytes(), b"=", value.as_bytes()].concat());
    let message = [
        (arguments.len() as libc::c_int).to_ne_bytes().into(),
        padded(arguments, ARGUMENT_BYTES)?,
        // An empty string ends them.
        padded(assignments.chain(iter::once(Vec::new())), VARIABLE_BYTES)?,
    ];
    // With the dot, this fails wherever entering the folder would.
    let (inside, flags) = (start.directory.join("."), OFlags::PATH | OFlags::CLOEXEC);
    let request = Request {
        message: message.concat(),
        streams: &start.streams,
        directory: rustix::fs::open(inside, flags, Mode::empty()).ok()?,
    };
    Some((program, request))
}

/// Whether loading does the same each time, in any folder, and nobody is watching it.
fn loads_alike(environment: &Environment) -> bool {
    environment
        .iter()
        .all(|(name, value)| match name.as_bytes() {
            b"LD_LIBRARY_PATH" => {
                value.is_empty() || env::split_paths(value).all(|it| it.is_absolute())
            }
            // A profile's name may hold the id of the process that ran the constructors.
            b"LLVM_PROFILE_FILE" => false,
            name => !name.starts_with(b"LD_"),
        })
}

/// Zero-terminated strings in exactly `size` bytes, if they fit and hold no zero.
fn padded(strings: impl IntoIterator<Item: AsRef<[u8]>>, size: usize) -> Option<Vec<u8>> {
    let mut bytes = Vec::with_capacity(size);
    for string in strings {
        let string = string.as_ref();
        (!string.contains(&0) && bytes.len() + string.len() < size).then_some(())?;
        bytes.extend(string);
        bytes.push(0);
    }
    bytes.resize(size, 0);
    Some(bytes)
}
