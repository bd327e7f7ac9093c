//! The costlit binary: arguments in, reports out.

mod filecheck;
mod opt;

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

fn main() -> ExitCode {
    let mut args = env::args_os();
    let program = args.next().unwrap_or_default();
    let mut args: Vec<OsString> = args.collect();
    if Path::new(&program)
        .file_stem()
        .is_some_and(|name| name == "FileCheck")
    {
        return filecheck::run(&args);
    }
    match args.first().and_then(|word| word.to_str()) {
        Some("filecheck") => filecheck::run(&args[1..]),
        Some("opt") => opt::main(args.split_off(1)),
        _ => {
            eprintln!("usage: costlit filecheck|opt ...");
            ExitCode::from(2)
        }
    }
}
