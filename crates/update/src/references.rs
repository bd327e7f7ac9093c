//! Refreshes the reference files that RUN lines compare their output with.

use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use costlit_checker::{RecordError, Recorder};
use costlit_cost_test::{Edit, is_filecheck, lines};
use costlit_shell::{Record, Transcript, parse};
use costlit_suite::{RunLine, Script, Test};

use crate::{Error, Outcome, Proposal, Skip};

/// The status of `diff` and FileCheck when they have read all, and it differs.
const DIFFERS: i32 = 1;
const STDIN: &str = "-";

/// Where the text is kept that a `diff` expects.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Reference {
    File(PathBuf),
    /// A part of the test, which `split-file` takes out under this name.
    Part(String),
}

/// The references that a test's RUN lines compare with, and what they should hold.
#[derive(Default)]
struct References {
    /// The text is missing if the reference holds as it is.
    compared: BTreeMap<Reference, (usize, Option<Vec<u8>>)>,
    /// The folders into which the test was split.
    split_folders: Vec<PathBuf>,
}

/// Whether it is worth running the lines: a `diff` names something that may be a reference.
fn may_have_references(lines: &[RunLine], temporaries: Option<&Path>) -> bool {
    let lists: Vec<_> = lines
        .iter()
        .filter(|run| run.text.contains("diff"))
        .filter_map(|run| parse(&run.text).ok())
        .collect();
    let is_split = lines.iter().any(|run| run.text.contains("split-file"));
    let is_kept = |word: &str| {
        !word.starts_with('-') && (is_split || !is_temporary(Path::new(word), temporaries))
    };
    let mut commands = lists.iter().flat_map(|list| list.commands());
    commands.any(|command| {
        is_diff(&command.words[0].text) && command.words[1..].iter().any(|word| is_kept(&word.text))
    })
}

/// What is proposed for a test's checks, and for its references too.
pub(crate) fn refreshed(
    checks: Outcome,
    test: &Test,
    text: &[u8],
    script: &Script,
    recorder: &Recorder,
) -> Result<Outcome, Error> {
    if !text.contains_str("diff") {
        return Ok(checks);
    }
    let recording = recorder.start(test, text);
    let lines = script.expand_lazily(test, &|| recording.temp_base())?;
    let temporaries = recording.temporaries();
    if !may_have_references(&lines, temporaries) {
        return Ok(checks);
    }
    let mut references = References::default();
    let mut outcome = Ok(());
    // A `diff` or a FileCheck that finds a difference stops nothing.
    let ending = recording.replay(&lines, |run, transcript| {
        let is_finding = |command: &Record| {
            command.status == DIFFERS
                && (is_diff(&command.args[0]) || is_filecheck(&command.args[0]))
        };
        let is_sound = transcript.status == 0
            || transcript.error.is_none()
                && transcript
                    .commands
                    .iter()
                    .all(|it| it.status == 0 || is_finding(it));
        if is_sound && outcome.is_ok() {
            let line = Line {
                test,
                text,
                transcript,
                temporaries,
            };
            outcome = references
                .take_in(&line, run.line)
                .map_err(|message| Error::at(run.line, message));
        }
        is_sound
    });
    outcome?;
    let (mut proposals, checks) = match checks {
        Outcome::Stale(proposals) => (proposals, Outcome::UpToDate),
        other => (Vec::new(), other),
    };
    references.propose(test, text, &mut proposals)?;
    match (checks, ending) {
        (Outcome::Unclear(lines), _) if !proposals.is_empty() => {
            proposals[0].unclear.extend(lines);
            Ok(Outcome::Stale(proposals))
        }
        _ if !proposals.is_empty() => Ok(Outcome::Stale(proposals)),
        (Outcome::Skipped(Skip::NoFileCheck), Ok(())) => Ok(Outcome::UpToDate),
        (Outcome::Skipped(Skip::NoFileCheck), Err(RecordError::NotFound(program))) => {
            Ok(Outcome::Skipped(Skip::MissingProgram(program)))
        }
        (Outcome::Skipped(Skip::NoFileCheck), Err(RecordError::Failed { line, message })) => {
            Err(Error::at(line, message))
        }
        (checks, _) => Ok(checks),
    }
}

impl References {
    fn take_in(&mut self, line: &Line, number: usize) -> Result<(), String> {
        for (index, command) in line.transcript.commands.iter().enumerate() {
            let operands: Vec<&String> = command.args[1..]
                .iter()
                .filter(|word| *word == STDIN || !word.starts_with('-'))
                .collect();
            let [.., left, right] = operands[..] else {
                continue;
            };
            if name(&command.args[0]) == "split-file"
                && command.directory.join(left) == line.test.path
            {
                self.split_folders.push(command.directory.join(right));
            } else if is_diff(&command.args[0]) {
                let is_stale = command.status == DIFFERS;
                let Some((reference, actual)) = self.sides(line, &command.directory, left, right)
                else {
                    match is_stale {
                        true => return Err("this `diff` fails, and neither side is clearly a reference file: name that one `*.expected`, and keep it outside `%t`".into()),
                        false => continue,
                    }
                };
                let wanted = is_stale.then(|| line.contents(actual, index)).transpose()?;
                let (first, known) = self
                    .compared
                    .entry(reference)
                    .or_insert_with(|| (number, wanted.clone()));
                if *known != wanted {
                    return Err(format!(
                        "this RUN line and line {first} compare different output with one reference file"
                    ));
                }
            }
        }
        Ok(())
    }

    /// The reference, and the operand that is compared with it.
    fn sides<'a>(
        &self,
        line: &Line,
        directory: &Path,
        left: &'a str,
        right: &'a str,
    ) -> Option<(Reference, &'a str)> {
        let is_expected = |operand: &str| operand.ends_with(".expected");
        match (
            self.reference(line, directory, left),
            self.reference(line, directory, right),
        ) {
            (Some(reference), _) if is_expected(left) && !is_expected(right) => {
                Some((reference, right))
            }
            (_, Some(reference)) if is_expected(right) && !is_expected(left) => {
                Some((reference, left))
            }
            _ if is_expected(left) != is_expected(right) => None,
            (Some(reference), None) => Some((reference, right)),
            (None, Some(reference)) => Some((reference, left)),
            _ => None,
        }
    }

    fn reference(&self, line: &Line, directory: &Path, operand: &str) -> Option<Reference> {
        let path = directory.join(operand);
        let names = self
            .split_folders
            .iter()
            .filter_map(|folder| path.strip_prefix(folder).ok()?.to_str());
        match names
            .into_iter()
            .find(|name| part(line.text, name).is_some())
        {
            Some(name) => Some(Reference::Part(name.to_owned())),
            // A test that is compared with itself is the input too.
            None if operand == STDIN
                || is_temporary(&path, line.temporaries)
                || path == line.test.path =>
            {
                None
            }
            None => Some(Reference::File(path)),
        }
    }

    /// Adds to what is proposed for the test's checks, which comes first if it is there.
    fn propose(self, test: &Test, text: &[u8], proposals: &mut Vec<Proposal>) -> Result<(), Error> {
        for (reference, (line, wanted)) in self.compared {
            let Some(wanted) = wanted else {
                continue;
            };
            match reference {
                Reference::File(path) => {
                    let old = fs::read(&path).map_err(|error| {
                        Error::at(line, format!("cannot read {}: {error}", path.display()))
                    })?;
                    proposals.push(Proposal::of_file(path, old, wanted));
                }
                Reference::Part(name) => {
                    let is_whole = wanted.is_empty() || wanted.ends_with(b"\n");
                    if !is_whole
                        || lines(&wanted).any(|line| {
                            part_name(line.text).is_some() || line.text.contains_str("RUN:")
                        })
                    {
                        return Err(Error::at(
                            line,
                            format!(
                                "the part {name} cannot hold this output, which lacks its last line ending or has a RUN line or a part's heading"
                            ),
                        ));
                    }
                    if proposals
                        .first()
                        .is_none_or(|first| first.path() != test.path)
                    {
                        proposals.insert(
                            0,
                            Proposal::of_file(test.path.clone(), text.to_vec(), text.to_vec()),
                        );
                    }
                    let own = &mut proposals[0];
                    let edit = part(&own.new, &name).map(|span| Edit::replace(span, &wanted));
                    own.new = Edit::apply_all(edit.into_iter().collect(), &own.new);
                    own.add_site(name.as_bytes(), part(text, &name).unwrap_or_default());
                }
            }
        }
        Ok(())
    }
}

/// What one RUN line did.
struct Line<'a> {
    test: &'a Test,
    text: &'a [u8],
    transcript: &'a Transcript,
    temporaries: Option<&'a Path>,
}

impl Line<'_> {
    /// What an operand of the command at `index` stood for.
    fn contents(&self, operand: &str, index: usize) -> Result<Vec<u8>, String> {
        let command = &self.transcript.commands[index];
        let file = if operand == STDIN {
            command.stdin_file.clone()
        } else {
            Some(command.directory.join(operand))
        };
        if let Some(file) = file {
            return fs::read(file).map_err(|error| format!("cannot read {operand}: {error}"));
        }
        let earlier = self.transcript.commands[..index]
            .last()
            .filter(|earlier| earlier.is_piped);
        earlier
            .map(|earlier| earlier.stdout.clone())
            .ok_or_else(|| {
                "this `diff` fails, and its input was not kept: write that to `%t` first".into()
            })
    }
}

fn name(program: &str) -> &str {
    program.rsplit('/').next().unwrap_or(program)
}

fn is_diff(program: &str) -> bool {
    name(program) == "diff"
}

fn is_temporary(path: &Path, temporaries: Option<&Path>) -> bool {
    temporaries.is_some_and(|folder| path.starts_with(folder)) || path.starts_with("/dev")
}

/// The name in a heading such as `#--- a.txt`.
fn part_name(line: &[u8]) -> Option<&[u8]> {
    let rest = line.strip_prefix(b"//").or(line.get(1..))?;
    Some(rest.strip_prefix(b"--- ")?.trim_ascii())
}

/// The lines under a part's heading.
fn part(text: &[u8], name: &str) -> Option<Range<usize>> {
    let mut headings = lines(text).filter(|line| part_name(line.text).is_some());
    let own = headings.find(|line| part_name(line.text) == Some(name.as_bytes()))?;
    Some(own.end..headings.next().map_or(text.len(), |next| next.start))
}
