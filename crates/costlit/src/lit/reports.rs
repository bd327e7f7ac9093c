//! The report files, in lit's formats.

use std::fs;
use std::io::{self, Write};
use std::path::{self, Path};
use std::time::Duration;

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use costlit_checker::Code;
use serde_json::{Value, json};

use super::flags::OutputFlags;
use super::{Outcome, junit};

/// The release of lit whose formats these are.
const LIT_VERSION: [u32; 3] = [23, 1, 8];

type Format = fn(&[&Outcome], Duration) -> String;

/// Writes each report that was asked for, even after one has failed.
pub(super) fn write_all(
    outcomes: &[Outcome],
    flags: &OutputFlags,
    elapsed: Duration,
) -> Result<()> {
    let is_reported =
        |outcome: &&Outcome| !flags.report_failures_only || outcome.result.code.is_failure();
    let reported: Vec<_> = outcomes.iter().filter(is_reported).collect();
    let formats: [(_, Format); 4] = [
        (&flags.output, results),
        (&flags.xunit_xml_output, junit::report),
        (&flags.resultdb_output, result_db),
        (&flags.time_trace_output, time_trace),
    ];
    let write = |path: &Path, format: Format| {
        replace_file(path, format(&reported, elapsed).as_bytes())
            .with_context(|| format!("cannot write {}", path.display()))
    };
    formats
        .into_iter()
        .filter_map(|(path, format)| Some(write(path.as_ref()?, format)))
        .fold(Ok(()), Result::and)
}

/// Replaces a file in one step. What is not a plain file, such as `/dev/stdout`, is written to.
pub(super) fn replace_file(path: &Path, contents: &[u8]) -> io::Result<()> {
    if fs::symlink_metadata(path).is_ok_and(|file| !file.is_file()) {
        return fs::write(path, contents);
    }
    let path = path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    // Made by hand, the file gets the usual permissions rather than a temporary file's.
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(contents)?;
    file.persist(&path)?;
    Ok(())
}

/// A test's log without colour codes.
pub(super) fn plain_log(outcome: &Outcome) -> String {
    anstream::adapter::strip_str(&outcome.result.log.render(outcome.test)).to_string()
}

fn executed<'a>(outcomes: &[&'a Outcome<'a>]) -> impl Iterator<Item = &'a Outcome<'a>> {
    outcomes
        .iter()
        .copied()
        .filter(|outcome| outcome.result.code > Code::Skipped)
}

fn document(tests: impl Iterator<Item = Value>, elapsed: Duration) -> String {
    format!(
        "{:#}\n",
        json!({ "__version__": LIT_VERSION, "elapsed": elapsed.as_secs_f64(), "tests": Value::from_iter(tests) })
    )
}

fn results(outcomes: &[&Outcome], elapsed: Duration) -> String {
    let entry = |outcome: &Outcome| {
        json!({
            "code": outcome.result.code.name(),
            "elapsed": outcome.result.elapsed.as_secs_f64(),
            "name": outcome.test.name(),
            "output": plain_log(outcome),
        })
    };
    document(executed(outcomes).map(entry), elapsed)
}

fn result_db(outcomes: &[&Outcome], elapsed: Duration) -> String {
    let entry = |outcome: &Outcome| {
        let code = outcome.result.code;
        json!({
            "artifacts": { "artifact-content-in-request": { "contents": BASE64_STANDARD.encode(plain_log(outcome)) } },
            "duration": format!("{:.9}s", outcome.result.elapsed.as_secs_f64()),
            "expected": !code.is_failure(),
            "status": match code {
                Code::Fail | Code::ExpectedFail => "FAIL",
                Code::Unresolved | Code::Timeout => "ABORT",
                Code::Unsupported => "SKIP",
                _ => "PASS",
            },
            "summary_html": "<p><text-artifact artifact-id=\"artifact-content-in-request\"></p>",
            "testId": outcome.test.name(),
        })
    };
    document(executed(outcomes).map(entry), elapsed)
}

/// Each test goes on the first row that is free when it starts.
fn time_trace(outcomes: &[&Outcome], _elapsed: Duration) -> String {
    let mut by_start: Vec<_> = executed(outcomes).collect();
    by_start.sort_by_key(|outcome| outcome.result.started);
    let mut row_ends = Vec::new();
    let events = by_start.iter().map(|Outcome { test, result }| {
        let end = result.started + result.elapsed;
        let row = row_ends.iter().position(|&row_end| row_end <= result.started).unwrap_or(row_ends.len());
        row_ends.resize(row_ends.len().max(row + 1), end);
        row_ends[row] = end;
        let start = result.started - by_start[0].result.started;
        json!({ "dur": result.elapsed.as_micros() as u64, "name": test.name(), "ph": "X", "pid": row, "tid": 1, "ts": start.as_micros() as u64 })
    });
    format!("{:#}\n", json!({ "traceEvents": Value::from_iter(events) }))
}
