//! The report files, in lit's formats.

use std::fs;
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use costlit_checker::{Code, TestResult};
use serde_json::{Value, json};

use super::flags::Flags;
use super::{Outcome, junit, metrics};

/// The release of lit whose formats these are.
const LIT_VERSION: [u32; 3] = [23, 1, 8];

type Format = fn(&[&Outcome], Duration) -> String;

/// Writes each report that was asked for, even after one has failed.
pub(super) fn write_all(outcomes: &[Outcome], flags: &Flags, elapsed: Duration) -> Result<()> {
    // The reports of all shards must merge, so each leaves out the tests of the others.
    let is_shard = flags.selection.num_shards.is_some();
    let flags = &flags.output;
    let is_reported = |outcome: &&Outcome| match outcome.result.code {
        Code::Excluded if is_shard => false,
        code => code.is_failure() || !flags.report_failures_only,
    };
    let reported: Vec<_> = outcomes.iter().filter(is_reported).collect();
    let formats: [(_, Format); 4] = [
        (&flags.output, results),
        (&flags.xunit_xml_output, junit::report),
        (&flags.resultdb_output, result_db),
        (&flags.time_trace_output, time_trace),
    ];
    let write = |path: &Path, format: Format| {
        let path = match flags.use_unique_output_file_name {
            true => &made_unique(path),
            false => path,
        };
        replace_file(path, format(&reported, elapsed).as_bytes())
            .with_context(|| format!("cannot write {}", path.display()))
    };
    formats
        .into_iter()
        .filter_map(|(path, format)| Some(write(path.as_ref()?, format)))
        .fold(Ok(()), Result::and)
}

/// `results.xml` becomes `results.k3x9a0zq.xml`, or the like.
fn made_unique(path: &Path) -> PathBuf {
    let word: String = (0..8).map(|_| fastrand::digit(36)).collect();
    let mut unique = path.with_extension(word);
    unique.add_extension(path.extension().unwrap_or_default());
    unique
}

/// Replaces a file in one step. What is not a plain file, such as `/dev/stdout`, is written to.
pub(super) fn replace_file(path: &Path, contents: &[u8]) -> io::Result<()> {
    if fs::symlink_metadata(path).is_ok_and(|file| !file.is_file()) {
        return fs::write(path, contents);
    }
    let path = path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    let _whole = costlit_shell::cleanup::uninterrupted();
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
    let entry = |(name, result, log): (String, &TestResult, String)| {
        let mut entry = json!({
            "code": result.code.name(),
            "elapsed": result.elapsed.as_secs_f64(),
            "name": name,
            "output": log,
        });
        if let Some(metrics) = metrics::json(result) {
            entry["metrics"] = metrics;
        }
        entry
    };
    let entries = executed(outcomes).flat_map(with_micro_results);
    document(entries.map(entry), elapsed)
}

/// The name, result and log of each part of a test, and then its own.
fn with_micro_results<'a>(outcome: &'a Outcome) -> Vec<(String, &'a TestResult, String)> {
    let Outcome { test, result } = outcome;
    let micro = |(part, result): &'a (String, TestResult)| {
        (
            format!("{}:{part}", test.name()),
            result,
            result.log.render(test),
        )
    };
    let own = (test.name(), result, plain_log(outcome));
    result
        .micro_results
        .iter()
        .map(micro)
        .chain([own])
        .collect()
}

fn result_db(outcomes: &[&Outcome], elapsed: Duration) -> String {
    let entry = |(name, result, log): (String, &TestResult, String)| {
        let code = result.code;
        let started = SystemTime::now() - result.started.elapsed();
        json!({
            "artifacts": { "artifact-content-in-request": { "contents": BASE64_STANDARD.encode(log) } },
            "duration": format!("{:.9}s", result.elapsed.as_secs_f64()),
            "expected": !code.is_failure(),
            "start_time": humantime::format_rfc3339_micros(started).to_string(),
            "status": match code {
                Code::Fail | Code::ExpectedFail => "FAIL",
                Code::Unresolved | Code::Timeout => "ABORT",
                Code::Unsupported => "SKIP",
                Code::Custom(_) if code.is_failure() => "FAIL",
                _ => "PASS",
            },
            "summary_html": "<p><text-artifact artifact-id=\"artifact-content-in-request\"></p>",
            "testId": name,
        })
    };
    let entries = executed(outcomes).flat_map(with_micro_results);
    document(entries.map(entry), elapsed)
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
