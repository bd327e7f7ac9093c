//! Turns a program into a fork server. Preloaded, it holds the program just before `main`, and
//! makes a copy for each request. The copy goes on into `main` as the command that was asked for.
//!
//! Standard output is a socket, whose other end is in `src/platform/fork_server/server.rs`:
//!
//! | From | Message |
//! |---|---|
//! | The server, once | The size of a request, as an `int` |
//! | costlit | The count of arguments as an `int`, the arguments, and variables. With it come the descriptors of standard input, output and error, and of the working directory. |
//! | The copy | Its id, as an `int`. If that cannot be sent, it ends without running. |
//!
//! In a copy, the arguments overwrite the server's own and the variables overwrite `LD_PRELOAD`, so
//! `/proc` shows it as itself. Each part is zero-terminated strings, padded with zeros to the size of
//! what it overwrites.

#![cfg(all(target_os = "linux", target_env = "gnu", target_arch = "x86_64"))]
#![cfg_attr(embedded, no_std)]

mod glibc;

use core::ffi::{c_char, c_int, c_void};
use core::{mem, ptr};

use glibc::*;

type Main = unsafe extern "C" fn(c_int, *mut *mut c_char, *mut *mut c_char) -> c_int;
type Opaque = *mut c_void;
type StartMain = unsafe extern "C" fn(Main, c_int, Opaque, Opaque, Opaque, Opaque, Opaque) -> c_int;

const SOCKET: c_int = 1;
const MOST_STRING_BYTES: usize = 16 << 10;

static mut PROGRAMS_MAIN: Option<Main> = None;

/// A program's entry point calls this, which runs its constructors and then `main`.
#[unsafe(no_mangle)]
unsafe extern "C" fn __libc_start_main(
    main: Main,
    count: c_int,
    words: Opaque,
    init: Opaque,
    fini: Opaque,
    loaders_fini: Opaque,
    stack_end: Opaque,
) -> c_int {
    // SAFETY: only this thread knows the static, and the next such function is glibc's.
    unsafe {
        PROGRAMS_MAIN = Some(main);
        let start: StartMain = mem::transmute(dlsym(RTLD_NEXT, c"__libc_start_main".as_ptr()));
        start(enter, count, words, init, fini, loaders_fini, stack_end)
    }
}

/// Stands in for `main`. It ends in a tail call, so that a crash's stack shows nothing of this library.
unsafe extern "C" fn enter(count: c_int, words: *mut *mut c_char, _: *mut *mut c_char) -> c_int {
    // SAFETY: the arguments are `main`'s, and only this thread knows the static.
    unsafe {
        match (PROGRAMS_MAIN, serve(count, words)) {
            (Some(main), Some(count)) => main(count, words, environ),
            _ => _exit(CANNOT_START),
        }
    }
}

/// Gives each copy the count of its words. `None` is for a process that has nothing to run.
#[inline(never)]
unsafe fn serve(count: c_int, words: *mut *mut c_char) -> Option<c_int> {
    (!has_sanitizer()).then_some(())?;
    let thread_id = place_of_thread_id()?;
    // SAFETY: costlit sends no request that overflows the room.
    unsafe {
        let room = Room::take(count, words)?;
        reply((size_of::<c_int>() + room.size()) as c_int)?;
        loop {
            let request = Request::receive()?;
            match fork_as_sibling(thread_id) {
                ..0 => return None,
                0 => return reply(getpid()).and_then(|()| room.adopt(&request)),
                _ => request.close(),
            }
        }
    }
}

/// A sanitizer keeps its own record of the thread, and would report false leaks in a copy.
fn has_sanitizer() -> bool {
    // SAFETY: the name is a C string. `dlerror` clears the failure, which is not the program's.
    unsafe {
        let function = dlsym(RTLD_DEFAULT, c"__sanitizer_set_report_path".as_ptr());
        dlerror();
        !function.is_null()
    }
}

/// Where glibc keeps the id of this thread.
fn place_of_thread_id() -> Option<*mut c_int> {
    let mut place: *mut c_int = ptr::null_mut();
    // SAFETY: the kernel gives the address that glibc gave it, which lasts as long as the thread.
    let is_known = unsafe {
        prctl(PR_GET_TID_ADDRESS, &raw mut place) == 0 && !place.is_null() && *place == getpid()
    };
    is_known.then_some(place)
}

/// Like `fork`, but the copy is costlit's own child, which it waits for and ends like any other.
unsafe fn fork_as_sibling(thread_id: *mut c_int) -> c_int {
    let flags = CLONE_PARENT | CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID | SIGCHLD;
    let none: Opaque = ptr::null_mut();
    // SAFETY: costlit asks only a server that has one thread, so no lock is held.
    unsafe { syscall(SYS_CLONE, flags, none, none, thread_id, none) as c_int }
}

fn reply(number: c_int) -> Option<()> {
    // SAFETY: the bytes are those of `number`.
    let sent = unsafe { write(SOCKET, (&raw const number).cast(), size_of::<c_int>()) };
    (sent > 0).then_some(())
}

/// The server keeps this out of its [`Room`], where a test's variables would mark it as that test's.
struct Request {
    body: Body,
    /// Standard input, output and error, and the working directory.
    descriptors: [c_int; 4],
}

#[repr(C)]
struct Body {
    argument_count: c_int,
    strings: [c_char; MOST_STRING_BYTES],
}

impl Request {
    /// `None` once costlit has closed its end.
    fn receive() -> Option<Self> {
        let mut body = Body {
            argument_count: 0,
            strings: [0; MOST_STRING_BYTES],
        };
        let whole = Span {
            start: (&raw mut body).cast(),
            length: size_of::<Body>(),
        };
        let mut rights = Rights::default();
        // SAFETY: the message points at plain data that outlives the call.
        let length = unsafe { recvmsg(SOCKET, &mut Message::new(&whole, &mut rights), 0) };
        let descriptors = rights.descriptors().filter(|_| length > 0)?;
        Some(Self { body, descriptors })
    }

    unsafe fn close(&self) {
        for descriptor in self.descriptors {
            // SAFETY: the request owns it.
            unsafe { close(descriptor) };
        }
    }
}

/// The strings that the kernel gave the server, which each copy overwrites.
struct Room {
    words: *mut *mut c_char,
    arguments: Span,
    variables: Span,
}

impl Room {
    unsafe fn take(count: c_int, words: *mut *mut c_char) -> Option<Self> {
        let name = c"LD_PRELOAD";
        // SAFETY: the kernel lays the words end to end, and a value follows its name and `=`.
        unsafe {
            let value = getenv(name.as_ptr());
            (count > 1 && !value.is_null()).then_some(())?;
            unsetenv(name.as_ptr());
            let room = Self {
                words,
                arguments: Span::through(*words.add(1), *words.add(count as usize - 1)),
                variables: Span::through(value.sub(name.count_bytes() + 1), value),
            };
            // `ps` would show the placeholders.
            room.arguments.start.write_bytes(0, room.arguments.length);
            (room.size() <= MOST_STRING_BYTES).then_some(room)
        }
    }

    fn size(&self) -> usize {
        self.arguments.length + self.variables.length
    }

    /// Makes this process the command of `request`, and gives the count of its words.
    unsafe fn adopt(&self, request: &Request) -> Option<c_int> {
        let [streams @ .., directory] = request.descriptors;
        // SAFETY: the strings are terminated, and the server had at least as many words.
        unsafe {
            (fchdir(directory) == 0).then_some(())?;
            for (from, to) in streams.into_iter().zip(0..) {
                (dup2(from, to) == to).then_some(())?;
            }
            request.close();

            let mut strings = request.body.strings.as_ptr();
            for span in [self.arguments, self.variables] {
                span.start.copy_from(strings, span.length);
                strings = strings.add(span.length);
            }
            let mut variable = self.variables.start;
            while *variable != 0 {
                (putenv(variable) == 0).then_some(())?;
                variable = after(variable);
            }
            let (count, mut word) = (1 + request.body.argument_count, self.arguments.start);
            for index in 1..count as usize {
                *self.words.add(index) = word;
                word = after(word);
            }
            *self.words.add(count as usize) = ptr::null_mut();
            Some(count)
        }
    }
}

#[cfg(embedded)]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    // SAFETY: the call takes a plain number.
    unsafe { _exit(CANNOT_START) }
}
