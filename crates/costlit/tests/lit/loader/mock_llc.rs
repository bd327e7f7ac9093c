//! A program that tells all about how it was started. The tests compile it with `rustc` alone.
//!
//! Its constructor adds a line to the file `$LOADS`, and does what `$AT_LOAD` says.

use std::ffi::{c_int, c_void};
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::fd::AsRawFd;
use std::sync::OnceLock;
use std::{env, mem, process, ptr, thread};

unsafe extern "C" {
    fn fork() -> c_int;
    fn mmap(
        at: *mut c_void,
        size: usize,
        access: c_int,
        flags: c_int,
        file: c_int,
        offset: i64,
    ) -> *mut c_void;
    fn pthread_kill(thread: usize, signal: c_int) -> c_int;
    fn pthread_self() -> usize;
}

const SIGUSR1: c_int = 10;
const READ: c_int = 1;
const READ_AND_WRITE: c_int = 3;
const PRIVATE: c_int = 2;
const SHARED: c_int = 1;

/// The text of the file that stands for a shared library.
static LIBRARY: OnceLock<String> = OnceLock::new();

#[used]
#[cfg_attr(not(test), unsafe(link_section = ".init_array"))]
static CONSTRUCTOR: extern "C" fn() = construct;

extern "C" fn construct() {
    let mut options = File::options();
    let mut loads = (options
        .read(true)
        .append(true)
        .open(env::var("LOADS").unwrap()))
    .unwrap();
    loads.write_all(b"\n").unwrap();
    // SAFETY: the kernel picks the place, and nothing reads it.
    let map = |access, flags, file| _ = unsafe { mmap(ptr::null_mut(), 1, access, flags, file, 0) };
    match env::var("AT_LOAD").unwrap_or_default().as_str() {
        "" => {}
        "thread" => drop(thread::spawn(hang)),
        "file" => mem::forget(File::open("/dev/zero")),
        "memory" => map(READ_AND_WRITE, SHARED, loads.as_raw_fd()),
        // Only a server starts there.
        "hang-in-root" if env::current_dir().unwrap().parent().is_none() => hang(),
        "hang-in-root" => {}
        "print" => eprintln!("loaded"),
        library => {
            map(READ, PRIVATE, File::open(library).unwrap().as_raw_fd());
            LIBRARY.set(fs::read_to_string(library).unwrap()).unwrap();
        }
    }
}

fn main() {
    let words = Vec::from_iter(env::args());
    match words.get(1).map_or("", String::as_str) {
        "exit" => process::exit(words[2].parse().unwrap()),
        "library" => print!("{}", LIBRARY.get().unwrap()),
        "copy" => _ = io::copy(&mut io::stdin(), &mut io::stdout()).unwrap(),
        "signal-main-thread" => {
            // SAFETY: the main thread outlives the other.
            let main_thread = unsafe { pthread_self() };
            let signal = move || unsafe { pthread_kill(main_thread, SIGUSR1) };
            thread::spawn(signal).join().unwrap();
        }
        // The one that hangs is an orphan, which only its variables tie to the test.
        "hang" => {
            // SAFETY: there is one thread.
            if unsafe { fork() } == 0 {
                fs::write(&words[2], format!("{}\n", process::id())).unwrap();
                hang();
            }
        }
        _ => describe(&words),
    }
}

fn describe(words: &[String]) {
    let read = |name| fs::read_to_string(format!("/proc/self/{name}")).unwrap();
    println!("{words:?}\n{:?}", read("cmdline").trim_end_matches('\0'));
    println!("{:?} {:?}", env::current_dir(), env::current_exe());
    println!(
        "{} descriptors",
        fs::read_dir("/proc/self/fd").unwrap().count()
    );
    let is_wanted = |line: &&str| {
        ["Name", "Umask", "SigBlk", "SigIgn"]
            .iter()
            .any(|it| line.starts_with(it))
    };
    println!(
        "{:?}",
        Vec::from_iter(read("status").lines().filter(is_wanted))
    );
    let is_of_one_run = |name: &str| name == "PATH" || name == "COSTLIT_JOB";
    let mut variables = Vec::from_iter(env::vars().filter(|(name, _)| !is_of_one_run(name)));
    variables.sort();
    eprintln!("{variables:?}");
    println!("{:?}", io::read_to_string(io::stdin()));
}

fn hang() {
    loop {
        thread::park();
    }
}
