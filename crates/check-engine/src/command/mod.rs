//! FileCheck's command line: arguments in, exit status and output out.

pub(crate) mod arguments;
pub(crate) mod flags;
mod words;

use std::borrow::Cow;
use std::cell::Cell;
use std::ffi::OsStr;
use std::io;
use std::path::Path;

use bstr::ByteSlice;

use self::arguments::Invocation;

use costlit_text::refuse_utf16;

use crate::canonical::canonicalize;
use crate::check_file::View;
use crate::session::{DumpWhen, Session};
use crate::{CheckFile, Verdict};

const STANDARD_INPUT: &str = "-";

/// What the command needs from the world around it.
pub trait Host {
    /// The contents of a file, named as on the command line.
    fn read_file(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// All of standard input.
    fn read_stdin(&self) -> io::Result<Cow<'_, [u8]>>;

    /// The check file at `path`, if the host has prepared it already.
    #[doc(hidden)]
    fn prepared_file(&self, _path: &Path) -> Option<&CheckFile<'_>> {
        None
    }

    /// Whether to give up. Long matches ask this now and then.
    fn is_cancelled(&self) -> bool {
        false
    }

    /// Whether diagnostics get colour when no flag decides.
    fn wants_color(&self) -> bool {
        false
    }
}

/// What a run of the command printed, and how it ended.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// 0 if the input matches, 1 if it does not, 2 if the check could not be made.
    pub status: u8,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

impl Outcome {
    fn printing(text: impl Into<Vec<u8>>) -> Self {
        Self {
            stdout: text.into(),
            ..Self::default()
        }
    }

    fn complaining(status: Verdict, text: impl Into<Vec<u8>>) -> Self {
        Self {
            status: status as u8,
            stderr: text.into(),
            ..Self::default()
        }
    }
}

/// Runs FileCheck. `args` omits the program's name, and `environment_options` is the value of
/// `FILECHECK_OPTS`.
pub fn run(
    args: &[impl AsRef<OsStr>],
    environment_options: Option<&OsStr>,
    host: &dyn Host,
) -> Outcome {
    let outcome = Invocation::read(args, environment_options, host)
        .and_then(|invocation| execute(invocation, args, host));
    outcome.unwrap_or_else(|early_end| early_end)
}

fn execute(
    mut invocation: Invocation,
    args: &[impl AsRef<OsStr>],
    host: &dyn Host,
) -> Result<Outcome, Outcome> {
    if invocation.presentation.dump == Some(DumpWhen::Help) {
        return Ok(Outcome::printing(include_str!("dump_help.txt")));
    }
    invocation
        .presentation
        .color
        .get_or_insert_with(|| host.wants_color());
    let check_path =
        validate(&invocation).map_err(|text| Outcome::complaining(Verdict::Error, text))?;
    let options = &invocation.options;

    let prepared = (!is_standard_input(check_path))
        .then(|| host.prepared_file(check_path))
        .flatten();
    let (raw, canonical);
    let mut checks_encoding = Ok(());
    let check_file = match prepared {
        Some(prepared) => prepared.view(options),
        None => {
            raw = read(host, check_path, "check")
                .map_err(|text| Outcome::complaining(Verdict::Error, text))?;
            checks_encoding = refuse_utf16(&raw);
            canonical = canonicalize(&raw, options.strict_whitespace);
            View::scan(&canonical, options)
        }
    };
    let input_path = invocation
        .input_file
        .as_deref()
        .unwrap_or(Path::new(STANDARD_INPUT));
    let session = Session {
        options,
        presentation: &invocation.presentation,
        check_file,
        check_name: display_name(check_path),
        input_name: display_name(input_path),
        is_cancelled: &|| host.is_cancelled(),
    };
    let input_encoding = Cell::new(Ok(()));
    let mut ending = session.run(&|| {
        let input = read(host, input_path, "input")?;
        if input.is_empty() && !options.allow_empty {
            return Err(empty_input(input_path, args));
        }
        input_encoding.set(refuse_utf16(&input));
        Ok(input)
    });
    // FileCheck reads UTF-16 as bytes, so the verdict stands, and a note explains a failure.
    for (path, encoding) in [
        (check_path, checks_encoding),
        (input_path, input_encoding.get()),
    ] {
        if let Err(cause) = encoding
            && ending.verdict != Verdict::Pass
        {
            ending.text.extend(display_name(path));
            ending.text.extend(format!(": note: {cause}\n").bytes());
        }
    }
    Ok(Outcome::complaining(ending.verdict, ending.text))
}

/// Checks what can be checked with no file at hand, and returns the check file's path.
fn validate(invocation: &Invocation) -> Result<&Path, String> {
    let check_path = invocation
        .check_file
        .as_deref()
        .ok_or("<check-file> not specified\n")?;
    let mut complaints = String::new();
    for definition in &invocation.options.defines {
        let missing = match definition.find_byte(b'=') {
            None => "equal sign",
            Some(0) => "variable name",
            Some(_) => continue,
        };
        complaints += &format!(
            "Missing {missing} in command-line definition '-D{}'\n",
            definition.as_bstr()
        );
    }
    if !complaints.is_empty() {
        return Err(complaints);
    }
    invocation
        .options
        .validate_prefixes()
        .map_err(|message| format!("error: {message}\n"))?;
    Ok(check_path)
}

fn read<'a>(host: &'a dyn Host, path: &Path, role: &str) -> Result<Cow<'a, [u8]>, Vec<u8>> {
    let contents = if is_standard_input(path) {
        host.read_stdin()
    } else {
        host.read_file(path).map(Cow::Owned)
    };
    contents.map_err(|error| {
        let error = error.to_string();
        let reason = error.split(" (os error").next().unwrap_or_default();
        format!(
            "Could not open {role} file '{}': {reason}\n",
            path.display()
        )
        .into()
    })
}

fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == STANDARD_INPUT
}

fn display_name(path: &Path) -> &[u8] {
    if is_standard_input(path) {
        b"<stdin>"
    } else {
        path.as_os_str().as_encoded_bytes()
    }
}

fn empty_input(path: &Path, args: &[impl AsRef<OsStr>]) -> Vec<u8> {
    let name = display_name(path).as_bstr();
    let mut text =
        format!("FileCheck error: '{name}' is empty.\nFileCheck command line:  FileCheck");
    for arg in args {
        text += &format!(" {}", arg.as_ref().display());
    }
    (text + "\n").into()
}
