//! What the library uses of glibc on x86-64. It is built without Cargo, and so without `libc`.

use core::ffi::{c_char, c_int, c_long, c_void};
use core::ptr;

pub(crate) const CANNOT_START: c_int = 127;
pub(crate) const CLONE_CHILD_CLEARTID: c_long = 0x20_0000;
pub(crate) const CLONE_CHILD_SETTID: c_long = 0x100_0000;
pub(crate) const CLONE_PARENT: c_long = 0x8000;
pub(crate) const PR_GET_TID_ADDRESS: c_int = 40;
pub(crate) const RTLD_DEFAULT: *mut c_void = ptr::null_mut();
pub(crate) const RTLD_NEXT: *mut c_void = ptr::without_provenance_mut(usize::MAX);
pub(crate) const SIGCHLD: c_long = 17;
pub(crate) const SYS_CLONE: c_long = 56;

unsafe extern "C" {
    pub(crate) static mut environ: *mut *mut c_char;

    pub(crate) fn _exit(status: c_int) -> !;
    pub(crate) fn close(descriptor: c_int) -> c_int;
    pub(crate) fn dlerror() -> *mut c_char;
    pub(crate) fn dlsym(library: *mut c_void, name: *const c_char) -> *mut c_void;
    pub(crate) fn dup2(from: c_int, to: c_int) -> c_int;
    pub(crate) fn fchdir(directory: c_int) -> c_int;
    pub(crate) fn getenv(name: *const c_char) -> *mut c_char;
    pub(crate) fn getpid() -> c_int;
    pub(crate) fn prctl(option: c_int, ...) -> c_int;
    pub(crate) fn putenv(assignment: *mut c_char) -> c_int;
    pub(crate) fn recvmsg(socket: c_int, message: *mut Message, flags: c_int) -> isize;
    pub(crate) fn syscall(number: c_long, ...) -> c_long;
    pub(crate) fn unsetenv(name: *const c_char) -> c_int;
    pub(crate) fn write(descriptor: c_int, bytes: *const c_void, length: usize) -> isize;
    fn strlen(string: *const c_char) -> usize;
}

/// The byte that follows a string's zero.
pub(crate) unsafe fn after(string: *mut c_char) -> *mut c_char {
    // SAFETY: the caller gives a C string.
    unsafe { string.add(strlen(string) + 1) }
}

/// `struct iovec`.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Span {
    pub(crate) start: *mut c_char,
    pub(crate) length: usize,
}

impl Span {
    /// From `start` through the zero of the string `last`.
    pub(crate) unsafe fn through(start: *mut c_char, last: *mut c_char) -> Self {
        // SAFETY: the caller gives a C string.
        let length = unsafe { after(last) }.addr() - start.addr();
        Self { start, length }
    }
}

/// `struct cmsghdr`, with room for four descriptors.
#[derive(Default)]
#[repr(C)]
pub(crate) struct Rights {
    length: usize,
    level: c_int,
    kind: c_int,
    descriptors: [c_int; 4],
}

impl Rights {
    /// `None` unless all of them came.
    pub(crate) fn descriptors(&self) -> Option<[c_int; 4]> {
        (self.length == size_of::<Self>()).then_some(self.descriptors)
    }
}

/// `struct msghdr`.
#[repr(C)]
pub(crate) struct Message {
    name: *mut c_void,
    name_length: u32,
    parts: *const Span,
    part_count: usize,
    rights: *mut Rights,
    rights_length: usize,
    flags: c_int,
}

impl Message {
    pub(crate) fn new(part: &Span, rights: &mut Rights) -> Self {
        Self {
            name: ptr::null_mut(),
            name_length: 0,
            parts: part,
            part_count: 1,
            rights,
            rights_length: size_of::<Rights>(),
            flags: 0,
        }
    }
}
