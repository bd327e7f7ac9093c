//! FileCheck in process.

use std::borrow::Cow;

use std::io;
use std::path::Path;

use costlit_check_engine::CheckFile;
use costlit_check_engine::command;
use costlit_check_engine::syntax::Invocation;
use costlit_shell::{Call, Command, List, Output};

use super::{Cache, base_name};

pub(crate) fn run(call: &Call, cache: Option<&Cache>) -> Output {
    let outcome = command::run(
        call.args(),
        call.variable("FILECHECK_OPTS"),
        &Surroundings { call, cache },
    );
    Output {
        status: outcome.status.into(),
        stdout: outcome.stdout,
        stderr: outcome.stderr,
    }
}

/// A test's check lines, to be scanned on first use for the prefixes of all its RUN lines.
pub(super) fn checks<'a>(text: &'a [u8], lists: &[List]) -> CheckFile<'a> {
    let options = |command: &Command| {
        let words: Vec<&str> = command
            .words
            .iter()
            .map(|word| word.text.as_str())
            .collect();
        let start = words
            .iter()
            .position(|word| base_name(word) == "FileCheck")?;
        Some(Invocation::parse(&words[start + 1..], None).ok()?.options)
    };
    CheckFile::new(
        text,
        lists.iter().flat_map(List::commands).filter_map(options),
    )
}

struct Surroundings<'a> {
    call: &'a Call<'a>,
    cache: Option<&'a Cache<'a>>,
}

impl command::Host for Surroundings<'_> {
    fn read_file(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.call.read_file(path).map(Cow::into_owned)
    }

    fn read_stdin(&self) -> io::Result<Cow<'_, [u8]>> {
        self.call.read_stdin()
    }

    fn prepared_file(&self, path: &Path) -> Option<&CheckFile<'_>> {
        self.cache
            .filter(|cache| cache.is_of(path))
            .map(|cache| &cache.checks)
    }

    fn is_cancelled(&self) -> bool {
        self.call.is_cancelled()
    }
}
