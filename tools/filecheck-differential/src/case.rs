//! One call of FileCheck.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;
use std::{fmt, io};

use costlit_filecheck::CheckFile;
use costlit_filecheck::command::{self, Host, Outcome};

/// The name that a case's check file goes by.
pub const CHECK_FILE: &str = "check";

#[derive(Clone, Debug, Default, Hash)]
pub struct Case {
    /// The arguments that follow the check file's name.
    pub flags: Vec<String>,
    pub check: Vec<u8>,
    /// Standard input.
    pub input: Vec<u8>,
}

impl Case {
    /// Runs costlit's FileCheck in this process.
    pub fn run(&self) -> Outcome {
        self.run_prepared(None)
    }

    /// The same, with a check file that may have been scanned already.
    pub fn run_prepared(&self, prepared: Option<Arc<CheckFile>>) -> Outcome {
        let mut args = vec![CHECK_FILE];
        args.extend(self.flags.iter().map(String::as_str));
        command::run(
            &args,
            None,
            &CaseHost {
                case: self,
                prepared,
            },
        )
    }
}

impl fmt::Display for Case {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (check, input) = (self.check.escape_ascii(), self.input.escape_ascii());
        write!(
            formatter,
            "flags: {:?}\ncheck: {check}\ninput: {input}",
            self.flags
        )
    }
}

struct CaseHost<'a> {
    case: &'a Case,
    prepared: Option<Arc<CheckFile>>,
}

impl Host for CaseHost<'_> {
    fn read_file(&self, path: &Path) -> io::Result<Vec<u8>> {
        if path == CHECK_FILE {
            Ok(self.case.check.clone())
        } else {
            Err(io::ErrorKind::NotFound.into())
        }
    }

    fn read_stdin(&self) -> io::Result<Cow<'_, [u8]>> {
        Ok(Cow::Borrowed(&self.case.input))
    }

    fn prepared_file(&self, _path: &Path) -> Option<Arc<CheckFile>> {
        self.prepared.clone()
    }
}
