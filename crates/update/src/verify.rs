//! Runs FileCheck on new text, with the RUN lines as that text now has them.

use std::borrow::Cow;
use std::io;
use std::path::Path;
use std::sync::Arc;

use costlit_check_engine::CheckFile;
use costlit_check_engine::check;
use costlit_check_engine::command::{self, Host};
use costlit_cost_test::CheckCall;
use costlit_suite::{Script, Test};

use crate::Error;

/// The calls that check costs in `text`. Only their FileCheck half is fit to run.
pub(crate) fn cost_calls(test: &Test, text: &[u8]) -> Result<Vec<CheckCall>, Error> {
    let lines = Script::parse(text)
        .and_then(|script| script.expand(test, Path::new("unused")))
        .map_err(|error| Error::at(error.line.unwrap_or(1), error.message))?;
    let mut calls = CheckCall::find_all(&test.path, &lines);
    calls.retain(|call| call.cost_producer.is_some());
    Ok(calls)
}

/// The first call that fails on its output, by index, with FileCheck's reason.
pub(crate) fn first_failure(
    text: &[u8],
    calls: &[CheckCall],
    outputs: &[Vec<u8>],
) -> Option<(usize, String)> {
    let prefixes: Vec<&str> = calls
        .iter()
        .flat_map(|call| call.options.active_check_prefixes())
        .collect();
    let file = Arc::new(CheckFile::new(text, &prefixes));
    let fails = |(call, output): (&CheckCall, &Vec<u8>)| {
        command::run(
            &call.args,
            None,
            &Memory {
                text,
                file: &file,
                output,
            },
        )
        .status
            != 0
    };
    let index = calls.iter().zip(outputs).position(fails)?;
    let report = check(text, &outputs[index], &calls[index].options);
    Some((index, report.to_string().trim_end().to_owned()))
}

struct Memory<'a> {
    text: &'a [u8],
    file: &'a Arc<CheckFile>,
    output: &'a [u8],
}

impl Host for Memory<'_> {
    fn read_file(&self, _path: &Path) -> io::Result<Vec<u8>> {
        Ok(self.text.to_vec())
    }

    fn read_stdin(&self) -> io::Result<Cow<'_, [u8]>> {
        Ok(self.output.into())
    }

    fn prepared_file(&self, _path: &Path) -> Option<Arc<CheckFile>> {
        Some(Arc::clone(self.file))
    }
}
