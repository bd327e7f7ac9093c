//! `costlit opt`: the cost printer.

use std::borrow::Cow;
use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result, anyhow};
use costlit_cost_model::UserRows;
use costlit_opt::{Call, Output, Release, Source};
use costlit_shell::{MAX_BYTES, platform, read_file, read_stdin};
use memmap2::Mmap;
use rayon::{ThreadPool, ThreadPoolBuilder, Yield};

pub(crate) const USAGE: &str = "\
Prints the cost of each instruction, with the flags and the text of LLVM's opt.

Usage: costlit opt [--llvm N] [--costs FILE] [opt's flags] [FILE]

  --llvm N      The release that answers. By default 22, or 14 for -cost-model -analyze.
  --costs FILE  Cost rows that win over the built-in ones.

Examples:
  costlit opt -passes='print<cost-model>' -disable-output -cost-kind=all -mcpu=skylake loop.ll
  costlit opt --llvm 12 -cost-model -analyze -mtriple=thumbv7m-none-eabi gep.ll
";

/// Copying a larger file would take a tenth of the time that its report takes.
const BYTES_TO_MAP: usize = 256 << 10;
/// A thread is worth starting for this much input.
const BYTES_PER_THREAD: usize = 64 << 10;
/// More would only wait for the thread that parses.
const MOST_THREADS: usize = 8;
/// Longer than the gaps between a helper's jobs, on a module small enough for waking to count.
const LONGEST_SPIN: Duration = Duration::from_millis(1);

pub(crate) fn main(args: Vec<OsString>) -> ExitCode {
    match run(args) {
        Ok(status) => ExitCode::from(status),
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(args: Vec<OsString>) -> Result<u8> {
    let not_text = |arg: OsString| anyhow!("the argument '{}' is not UTF-8", arg.display());
    let args = args
        .into_iter()
        .map(|arg| arg.into_string().map_err(not_text));
    let mut args: Vec<String> = args.collect::<Result<_>>()?;
    if args
        .iter()
        .any(|arg| matches!(arg.as_str(), "-h" | "-help" | "--help"))
    {
        return print(io::stdout(), USAGE.as_bytes()).map(|()| 0);
    }
    let release = take_option(&mut args, "--llvm")?;
    let costs = take_option(&mut args, "--costs")?;
    let mut call = Call::parse(&args, release.as_deref().map(parse_release).transpose()?)?;
    if let Some(file) = costs {
        let rows = UserRows::parse(&file, &read(Some(&file))?)?;
        call.settings_mut().user_rows = Some(Arc::new(rows));
    }
    crate::allocator::keep_freed_memory();
    let mapped = call.input().and_then(map_if_large);
    let bytes = match &mapped {
        Some(mapped) => Cow::Borrowed(&mapped[..]),
        None => read(call.input())?.into(),
    };
    let source = Source::new(call.input().unwrap_or("<stdin>"), &bytes);
    let mut outcome = Ok(0);
    let mut emit = |piece: &Output| {
        if outcome.is_ok() {
            outcome = print(io::stderr(), &piece.stderr)
                .and_then(|()| print(io::stdout(), &piece.stdout))
                .map(|()| piece.status);
        }
    };
    match pool_for(bytes.len()) {
        Some(pool) => call.run_in_pieces(&source, &pool, &mut emit),
        None => emit(&call.run(&source)),
    }
    // The process is about to end, and freeing a large module takes a noticeable time.
    std::mem::forget(source);
    std::mem::forget(mapped);
    outcome
}

/// This thread and its helpers, if the input is large.
fn pool_for(input_bytes: usize) -> Option<ThreadPool> {
    let wanted = Some(input_bytes / BYTES_PER_THREAD).filter(|&wanted| wanted > 1)?;
    let cores = platform::allowed_cores();
    let pool = ThreadPoolBuilder::new().num_threads(wanted.min(cores).min(MOST_THREADS));
    let pool = pool.spawn_handler(|helper| {
        // Linux may keep a new thread waiting on this core for longer than the whole job takes.
        platform::keep_off_this_core(&thread::Builder::new().spawn(|| helper.run())?);
        Ok(())
    });
    let pool = pool.start_handler(|_| work_without_sleep());
    pool.use_current_thread().build().ok()
}

/// Takes jobs until the first long gap, after which the pool's own loop lets the thread sleep.
/// Waking it can take longer than a short job does.
fn work_without_sleep() {
    let mut idle_since = Instant::now();
    while idle_since.elapsed() < LONGEST_SPIN {
        match rayon::yield_now() {
            Some(Yield::Executed) => idle_since = Instant::now(),
            _ => thread::yield_now(),
        }
    }
}

/// Removes `NAME VALUE` or `NAME=VALUE` from among opt's own flags.
fn take_option(args: &mut Vec<String>, name: &str) -> Result<Option<String>> {
    let mut value = None;
    while let Some(index) = args
        .iter()
        .position(|arg| arg.split('=').next() == Some(name))
    {
        value = Some(match args.remove(index).split_once('=') {
            Some((_, attached)) => attached.to_owned(),
            None if index < args.len() => args.remove(index),
            None => return Err(anyhow!("the flag '{name}' needs a value")),
        });
    }
    Ok(value)
}

fn parse_release(number: &str) -> Result<Release> {
    number
        .parse()
        .ok()
        .and_then(Release::from_number)
        .with_context(|| {
            let known: Vec<String> = Release::ALL
                .iter()
                .map(|each| each.number().to_string())
                .collect();
            format!(
                "LLVM {number} is not modelled; the releases are {}",
                known.join(", ")
            )
        })
}

fn read(file: Option<&str>) -> Result<Vec<u8>> {
    match file {
        Some(file) => read_file(file.as_ref()).with_context(|| format!("cannot read {file}")),
        None => read_stdin().context("cannot read standard input"),
    }
}

fn map_if_large(file: &str) -> Option<Mmap> {
    let length = fs::metadata(file).ok()?.len() as usize;
    (BYTES_TO_MAP..MAX_BYTES).contains(&length).then_some(())?;
    let file = fs::File::open(file).ok()?;
    // SAFETY: as for LLVM's opt, nothing may change a large input while it is being read.
    unsafe { Mmap::map(&file).ok() }
}

fn print(mut stream: impl Write, bytes: &[u8]) -> Result<()> {
    match stream.write_all(bytes).and_then(|()| stream.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write the report"),
    }
}
