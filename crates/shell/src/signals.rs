//! The signals that ask this process to end.

use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::IntoRawFd;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI32};

use crate::{cleanup, platform};

const ENDING: [libc::c_int; 4] = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT];

/// The signal that came, or zero.
static RECEIVED: AtomicI32 = AtomicI32::new(0);
/// Whether the command watches [`is_interrupted`] and ends by itself.
static IS_CAUGHT: AtomicBool = AtomicBool::new(false);
/// The descriptor that a signal writes a byte to.
static BELL: AtomicI32 = AtomicI32::new(-1);

/// From now on, Ctrl-C, a hang-up and a request to terminate only set [`is_interrupted`].
pub fn catch_interrupts() {
    let _whole = cleanup::uninterrupted();
    IS_CAUGHT.store(true, SeqCst);
    install_handlers();
}

/// Undoes [`catch_interrupts`], for work that does not watch [`is_interrupted`].
pub fn stop_catching_interrupts() {
    IS_CAUGHT.store(false, SeqCst);
}

pub fn is_interrupted() -> bool {
    RECEIVED.load(SeqCst) != 0
}

/// Whether a signal came that the command will not answer by itself.
pub(crate) fn must_end() -> bool {
    is_interrupted() && !IS_CAUGHT.load(SeqCst)
}

/// Whether an exit status tells of one of these signals.
pub(crate) fn ended_with_one(status: i32) -> bool {
    ENDING.contains(&-status)
}

/// Handles the signals, and gives a pipe that each of them writes to.
pub(crate) fn listen() -> io::Result<(PipeReader, PipeWriter)> {
    let (reader, writer) = io::pipe()?;
    platform::set_nonblocking(&writer);
    BELL.store(writer.try_clone()?.into_raw_fd(), SeqCst);
    install_handlers();
    Ok((reader, writer))
}

/// Ends this process as the signal would have, which tells a calling script to stop too.
pub(crate) fn end_by_signal() -> ! {
    let signal = RECEIVED.load(SeqCst);
    // SAFETY: the calls take plain numbers.
    unsafe {
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
        libc::_exit(128 + signal)
    }
}

fn install_handlers() {
    extern "C" fn note(signal: libc::c_int) {
        if RECEIVED.swap(signal, SeqCst) == 0 {
            // SAFETY: `write` is async-signal-safe, and the descriptor is never closed.
            unsafe { libc::write(BELL.load(SeqCst), [0_u8].as_ptr().cast(), 1) };
        }
    }
    let handler = note as extern "C" fn(libc::c_int) as libc::sighandler_t;
    for signal in ENDING {
        // SAFETY: the handler makes only async-signal-safe calls.
        unsafe {
            // A run under `nohup` goes on ignoring hang-ups.
            if libc::signal(signal, handler) == libc::SIG_IGN && signal == libc::SIGHUP {
                libc::signal(signal, libc::SIG_IGN);
            }
        }
    }
}
