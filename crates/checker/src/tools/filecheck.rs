//! FileCheck in process.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::io;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use costlit_check_engine::CheckFile;
use costlit_check_engine::command;
use costlit_check_engine::syntax::Invocation;
use costlit_shell::{Call, List, Output};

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

/// A test's check lines, scanned on first use for the prefixes of all its RUN lines.
pub(super) struct Checks<'a> {
    text: &'a [u8],
    lists: &'a [List],
    prepared: OnceLock<Arc<CheckFile>>,
}

impl<'a> Checks<'a> {
    pub(super) fn new(text: &'a [u8], lists: &'a [List]) -> Self {
        Self {
            text,
            lists,
            prepared: OnceLock::new(),
        }
    }

    fn prepared(&self) -> Arc<CheckFile> {
        self.prepared
            .get_or_init(|| Arc::new(CheckFile::new(self.text, &self.prefixes())))
            .clone()
    }

    fn prefixes(&self) -> Vec<String> {
        let mut prefixes = BTreeSet::new();
        for command in self.lists.iter().flat_map(List::commands) {
            let words: Vec<&str> = command
                .words
                .iter()
                .map(|word| word.text.as_str())
                .collect();
            if let Some(start) = words.iter().position(|word| base_name(word) == "FileCheck")
                && let Ok(invocation) = Invocation::parse(&words[start + 1..], None)
            {
                prefixes.extend(
                    invocation
                        .options
                        .active_check_prefixes()
                        .into_iter()
                        .map(String::from),
                );
            }
        }
        prefixes.into_iter().collect()
    }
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

    fn prepared_file(&self, path: &Path) -> Option<Arc<CheckFile>> {
        self.cache
            .filter(|cache| cache.is_of(path))
            .map(|cache| cache.checks.prepared())
    }

    fn is_cancelled(&self) -> bool {
        self.call.is_cancelled()
    }
}
