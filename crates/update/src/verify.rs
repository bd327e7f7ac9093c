//! Runs FileCheck on new text, with the RUN lines as that text now has them.

use std::borrow::Cow;
use std::io;
use std::path::Path;

use bstr::ByteSlice;
use costlit_check_engine::command::{self, Host};
use costlit_check_engine::{CheckFile, Origin};
use costlit_checker::Input;
use costlit_cost_test::{CheckCall, lines};
use costlit_suite::{Script, Test};
use rayon::prelude::*;

use crate::Error;
use crate::style::{Run, Style};

/// What FileCheck was given by some of a test's calls, against which any new text can be tried.
#[derive(Clone)]
pub(crate) struct Evidence {
    pub(crate) test: Test,
    pub(crate) runs: Vec<Run>,
    /// Each run's place among all the calls of the test.
    pub(crate) positions: Vec<usize>,
    /// The style that knows how the runs depend on the text, and the text that they are of.
    pub(crate) basis: Option<(&'static dyn Style, Vec<u8>)>,
}

impl Evidence {
    pub(crate) fn new(test: &Test) -> Self {
        Self {
            test: test.clone(),
            runs: Vec::new(),
            positions: Vec::new(),
            basis: None,
        }
    }

    pub(crate) fn add(&mut self, position: usize, call: CheckCall, input: Input) {
        self.positions.push(position);
        self.runs.push(Run {
            call,
            output: input.text,
            errors: input.errors,
        });
    }

    /// Makes the runs what they would have been for `text`, whose lines have moved.
    pub(crate) fn move_to(&mut self, text: &[u8]) -> Result<(), Error> {
        if let Cow::Owned(runs) = self.runs_for(text) {
            self.runs = runs;
            self.basis = self.basis.take().map(|(style, _)| (style, text.to_vec()));
        }
        let moved = self.calls_in(text)?;
        for (run, call) in self.runs.iter_mut().zip(moved) {
            (run.call.line, run.call.last_line) = (call.line, call.last_line);
        }
        Ok(())
    }

    /// The calls of the runs as `text` has them. Only their FileCheck half is fit to run.
    pub(crate) fn calls_in(&self, text: &[u8]) -> Result<Vec<CheckCall>, Error> {
        let lines = Script::parse(text)
            .and_then(|script| script.expand(&self.test, Path::new("unused")))?;
        let all = CheckCall::find_all(&self.test.path, &lines);
        let calls: Option<Vec<_>> = self
            .positions
            .iter()
            .map(|&position| all.get(position).cloned())
            .collect();
        calls.ok_or_else(|| {
            Error::at(
                self.runs[0].call.line,
                "an update would break the RUN lines",
            )
        })
    }

    /// The runs as they would be for `text`.
    pub(crate) fn runs_for(&self, text: &[u8]) -> Cow<'_, [Run]> {
        let moved = |(style, basis): &(&dyn Style, Vec<u8>)| {
            self.runs
                .iter()
                .map(|run| style.moved_run(run, basis, text))
                .collect()
        };
        self.basis
            .as_ref()
            .and_then(moved)
            .map_or(Cow::Borrowed(&self.runs), Cow::Owned)
    }

    pub(crate) fn verify(&self, text: &[u8]) -> Result<(), Error> {
        let mut calls = self.calls_in(text)?;
        // The calls that ran have the real `%t`, which a `-D` may hand on.
        for (call, run) in calls.iter_mut().zip(&self.runs) {
            if call.options.check_prefixes == run.call.options.check_prefixes {
                call.clone_from(&run.call);
            }
        }
        let environment_options = self.test.config.environment.get("FILECHECK_OPTS");
        let runs = self.runs_for(text);
        let file = CheckFile::new(text, calls.iter().map(|call| &call.options));
        let fails = |(call, run): (&CheckCall, &Run)| {
            let memory = Memory {
                file: &file,
                call,
                output: &run.output,
            };
            (command::run(&call.args, environment_options, &memory).status != 0) != call.is_negated
        };
        let Some(index) = calls.par_iter().zip(&*runs).position_first(fails) else {
            return Ok(());
        };
        let run = &runs[index];
        let mut message = "this RUN line would still fail after an update".to_owned();
        let report = file.check(&run.output, &calls[index].options);
        if let Some(first) = report.diagnostics.first() {
            message += &format!("\n{}", first.message);
            let place = first.location.filter(|it| it.origin == Origin::CheckFile);
            if let Some(line) = place.and_then(|place| lines(text).nth(place.line - 1)) {
                message += &format!("\n{}", line.text.as_bstr());
            }
        }
        Err(Error::at(run.call.line, message))
    }
}

struct Memory<'a> {
    file: &'a CheckFile<'a>,
    call: &'a CheckCall,
    output: &'a [u8],
}

impl Memory<'_> {
    fn is_input(&self, path: &Path) -> bool {
        self.call.input_file.as_deref() == Some(path)
    }
}

impl Host for Memory<'_> {
    fn read_file(&self, path: &Path) -> io::Result<Vec<u8>> {
        Ok(if self.is_input(path) {
            self.output
        } else {
            self.file.text()
        }
        .to_vec())
    }

    fn read_stdin(&self) -> io::Result<Cow<'_, [u8]>> {
        Ok(self.output.into())
    }

    fn prepared_file(&self, path: &Path) -> Option<&CheckFile<'_>> {
        (!self.is_input(path)).then_some(self.file)
    }
}
