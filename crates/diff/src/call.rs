//! Explains a FileCheck call from its command line.

use std::ffi::OsStr;
use std::panic;
use std::path::{Path, PathBuf};

use costlit_check_engine::CheckFile;
use costlit_check_engine::command::Host;
use costlit_check_engine::syntax::Invocation;

use crate::{Difference, differences_in};

/// Why a FileCheck call failed.
#[derive(Clone, Debug)]
pub enum Mismatch {
    EmptyInput,
    Checks {
        /// As the command line names it.
        file: PathBuf,
        /// There is at least one.
        differences: Vec<Difference>,
    },
}

impl Mismatch {
    /// `status` is the one that FileCheck ended with, and `host` gives what it read. None if
    /// FileCheck's own message says more, as for a wrong flag or a malformed directive.
    pub fn of_call(
        args: &[impl AsRef<OsStr>],
        environment_options: Option<&OsStr>,
        status: i32,
        host: &dyn Host,
    ) -> Option<Self> {
        let call = Invocation::read(args, environment_options, host).ok()?;
        let read = |path: Option<&Path>| match path.filter(|&path| path != "-") {
            Some(path) => host.read_file(path).ok().map(Into::into),
            None => host.read_stdin().ok(),
        };
        let input = read(call.input_file.as_deref())?;
        let file = call.check_file?;
        let options = &call.options;
        let (text, unprepared);
        let checks = match host.prepared_file(&file) {
            Some(prepared) => prepared,
            None => {
                text = read(Some(&file))?;
                unprepared = CheckFile::new(&text, [options]);
                &unprepared
            }
        };
        match status {
            1 => {
                // Not even a fault in the explanation may change the verdict.
                let compare = || differences_in(checks, options, &input, &file.to_string_lossy());
                let differences = panic::catch_unwind(compare).ok()?;
                (!differences.is_empty()).then_some(Self::Checks { file, differences })
            }
            2 if input.is_empty() && !options.allow_empty => Some(Self::EmptyInput),
            _ => None,
        }
    }
}
