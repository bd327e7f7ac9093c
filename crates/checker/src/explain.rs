//! Works out why a RUN line's FileCheck failed, whether it was built in or an outside program.

use std::borrow::Cow;
use std::io;
use std::path::Path;

use bstr::ByteSlice;
use costlit_check_engine::CheckFile;
use costlit_check_engine::command::Host;
use costlit_check_engine::syntax::Invocation;
use costlit_cost_test::is_filecheck;
use costlit_diff::{MAX_INPUT_BYTES, Mismatch};
use costlit_shell::Record;

use crate::Subject;

/// For each RUN line's commands, the first FileCheck that failed on the whole output of the commands
/// before it, and its index.
pub(crate) fn mismatches(subject: &Subject, lines: &[&[Record]]) -> Vec<Option<(usize, Mismatch)>> {
    let environment_options = subject.test.config.environment.get("FILECHECK_OPTS");
    let asks_for_dump = environment_options
        .is_some_and(|flags| flags.as_encoded_bytes().contains_str("-dump-input"));
    let mut calls = lines
        .iter()
        .copied()
        .flatten()
        .filter_map(filecheck_args)
        .peekable();
    if subject.options.shows_filecheck_output || asks_for_dump || calls.peek().is_none() {
        return vec![None; lines.len()];
    }
    // A RUN line may have changed the test since it was read.
    let text = read_again(&subject.test.path).ok();
    let calls =
        calls.filter_map(|args| Some(Invocation::parse(args, environment_options).ok()?.options));
    let checks = text.as_ref().map(|text| CheckFile::new(text, calls));
    lines
        .iter()
        .map(|commands| mismatch(subject, commands, checks.as_ref()))
        .collect()
}

fn mismatch(
    subject: &Subject,
    commands: &[Record],
    checks: Option<&CheckFile>,
) -> Option<(usize, Mismatch)> {
    let config = &subject.test.config;
    let environment_options = config.environment.get("FILECHECK_OPTS");
    let explain = |(index, command): (usize, &Record)| {
        let args = filecheck_args(command).filter(|_| command.status != 0)?;
        let producers = producers(commands, index);
        if producers
            .iter()
            .any(|it| fatal_signal(it).is_some() || config.pipefail && it.status != 0)
        {
            return None;
        }
        let files = Files {
            subject,
            command,
            checks,
            piped: producers.last().map(|last| &last.stdout[..]),
        };
        let mut mismatch = Mismatch::of_call(args, environment_options, command.status, &files)?;
        files.locate_in_test(&mut mismatch);
        Some((index, mismatch))
    };
    commands.iter().enumerate().find_map(explain)
}

/// The commands whose output flows into the one at `index`.
pub(crate) fn producers(commands: &[Record], index: usize) -> &[Record] {
    let count = commands[..index]
        .iter()
        .rev()
        .take_while(|command| command.is_piped)
        .count();
    &commands[index - count..index]
}

/// The signal that ended a command. A shell in between reports it as 128 more.
pub(crate) fn fatal_signal(command: &Record) -> Option<i32> {
    match command.status {
        status @ ..0 => Some(-status),
        status @ (132..=137 | 139) => Some(status - 128),
        _ => None,
    }
}

/// The arguments of a FileCheck that is meant to pass.
pub(crate) fn filecheck_args(command: &Record) -> Option<&[String]> {
    let position = command.args.iter().position(|word| is_filecheck(word))?;
    let (wrappers, args) = command.args.split_at(position);
    wrappers
        .first()
        .is_none_or(|wrapper| wrapper == "env")
        .then_some(&args[1..])
}

/// What FileCheck read. No command has run since, so the files are as they were.
struct Files<'a> {
    subject: &'a Subject<'a>,
    command: &'a Record,
    /// The test's own file.
    checks: Option<&'a CheckFile<'a>>,
    piped: Option<&'a [u8]>,
}

impl Files<'_> {
    /// Checks that `split-file` or the like has copied out of the test are blamed where they came from.
    fn locate_in_test(&self, mismatch: &mut Mismatch) {
        let Mismatch::Checks { file, differences } = mismatch else {
            return;
        };
        let (test, text) = (self.subject.test, self.subject.text);
        *file = self.command.directory.join(&file);
        let Some(copy) = (*file != test.path)
            .then(|| read_again(file).ok())
            .flatten()
        else {
            return;
        };
        let padding = copy.iter().take_while(|&&byte| byte == b'\n').count();
        let part = &copy[padding..];
        if let Some(start) = text
            .find(part)
            .filter(|&start| text.rfind(part) == Some(start))
        {
            let lines_before = text[..start].find_iter("\n").count();
            for line in differences
                .iter_mut()
                .filter_map(|difference| difference.line.as_mut())
            {
                *line = *line - padding + lines_before;
            }
            file.clone_from(&test.path);
        }
    }
}

impl Host for Files<'_> {
    fn read_file(&self, path: &Path) -> io::Result<Vec<u8>> {
        read_again(&self.command.directory.join(path))
    }

    fn prepared_file(&self, path: &Path) -> Option<&CheckFile<'_>> {
        self.checks
            .filter(|_| self.command.directory.join(path) == self.subject.test.path)
    }

    fn read_stdin(&self) -> io::Result<Cow<'_, [u8]>> {
        match &self.command.stdin_file {
            Some(path) => self.read_file(path).map(Cow::Owned),
            None => Ok(self.piped.ok_or(io::ErrorKind::NotFound)?.into()),
        }
    }
}

fn read_again(path: &Path) -> io::Result<Vec<u8>> {
    let file = path.metadata()?;
    // A pipe or a device would not give the same bytes again.
    if !file.is_file() || file.len() > MAX_INPUT_BYTES as u64 {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    std::fs::read(path)
}
