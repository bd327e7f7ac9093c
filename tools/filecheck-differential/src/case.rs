//! One call of FileCheck.

use std::borrow::Cow;
use std::path::Path;
use std::{fmt, io};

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
        let mut args = vec![CHECK_FILE];
        args.extend(self.flags.iter().map(String::as_str));
        command::run(&args, None, self)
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

impl Host for Case {
    fn read_file(&self, path: &Path) -> io::Result<Vec<u8>> {
        if path == CHECK_FILE {
            Ok(self.check.clone())
        } else {
            Err(io::ErrorKind::NotFound.into())
        }
    }

    fn read_stdin(&self) -> io::Result<Cow<'_, [u8]>> {
        Ok(Cow::Borrowed(&self.input))
    }
}
