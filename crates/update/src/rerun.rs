//! Runs a test's RUN lines on new text, for tools whose output may depend on its very lines.

use std::fs;
use std::path::Path;

use bstr::ByteSlice;
use costlit_checker::Recorder;
use costlit_cost_test::CheckCall;
use costlit_shell::cleanup::TempFolder;
use costlit_shell::protect;
use costlit_suite::Script;

use crate::Error;
use crate::generate::{Draft, Generator};
use crate::style::Run;
use crate::verify::Evidence;

/// How often checks are written that change the very output which they check.
const ROUNDS: usize = 3;

/// Checks that hold for what the RUN lines print once those checks are in the file.
pub(crate) fn settled(
    generator: &Generator,
    recorder: &Recorder,
    evidence: &mut Evidence,
) -> Result<Draft, Error> {
    let first_line = evidence.runs[0].call.line;
    let mut draft = generator.verified(evidence)?;
    for _ in 0..ROUNDS {
        let is_open = generator.style.needs_rerun() && draft.text != generator.text;
        let Some(runs) = is_open
            .then(|| rerun(recorder, evidence, &draft.text))
            .flatten()
        else {
            return Ok(draft);
        };
        evidence.runs = runs;
        evidence.basis = Some((generator.style, draft.text.clone()));
        if evidence.verify(&draft.text).is_ok() {
            return Ok(draft);
        }
        draft.text = Generator {
            text: &draft.text,
            ..*generator
        }
        .verified(evidence)?
        .text;
    }
    let message = "the output differs from run to run, or with the checks themselves\nhelp: `UTC_ARGS: --filter-out REGEX` leaves lines out";
    Err(Error::at(first_line, message))
}

/// The runs of `evidence` with a copy that holds `text` as `%s`, unless they need the real file.
fn rerun(recorder: &Recorder, evidence: &Evidence, text: &[u8]) -> Option<Vec<Run>> {
    let test = &evidence.test;
    let folder = TempFolder::new().ok()?;
    let copy = folder.path().join(test.path.file_name()?);
    fs::write(&copy, text).ok()?;

    let recording = recorder.start(test, text);
    let mut lines = Script::parse(text)
        .ok()?
        .expand_lazily(test, &|| recording.temp_base())
        .ok()?;
    let [real, staged] = [&test.path, &copy].map(|path| protect(&path.to_string_lossy()));
    lines
        .iter_mut()
        .for_each(|line| line.text = with_path(&line.text, &real, &staged));
    let calls = CheckCall::find_all(&copy, &lines);
    let wanted: Vec<usize> = evidence
        .positions
        .iter()
        .map(|&position| Some(calls.get(position)?.line))
        .collect::<Option<_>>()?;
    let mut inputs = recording
        .inputs(&lines, &calls, &|call| wanted.contains(&call.line))
        .ok()?;

    let bytes = |path: &Path| path.as_os_str().as_encoded_bytes().to_vec();
    let run = |(call, &position): (CheckCall, &usize)| {
        let input = inputs[position].take()?;
        Some(Run {
            call,
            output: input.text.replace(bytes(&copy), bytes(&test.path)),
            errors: input.errors,
        })
    };
    evidence
        .calls_in(text)
        .ok()?
        .into_iter()
        .zip(&evidence.positions)
        .map(run)
        .collect()
}

/// A longer name that starts with `old`, as `%s.expected` does, is another file's.
fn with_path(command: &str, old: &str, new: &str) -> String {
    let mut parts = command.split(old);
    let mut changed = parts.next().unwrap_or_default().to_owned();
    for rest in parts {
        let goes_on =
            rest.starts_with(|letter: char| letter.is_alphanumeric() || ".-_".contains(letter));
        changed.extend([if goes_on { old } else { new }, rest]);
    }
    changed
}
