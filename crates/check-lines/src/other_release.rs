//! Notices when a failing cost test expects the costs of another release.

use costlit_check_engine::CheckFile;
use costlit_checker::Subject;
use costlit_cost_test::CheckCall;
use costlit_opt::{Call, Release, Source};
use costlit_shell::{Command, List};

pub(crate) fn other_release(subject: &Subject) -> Option<String> {
    let mut calls = CheckCall::find_all(&subject.test.path, subject.lines);
    calls.retain(|call| call.cost_producer.is_some());
    let asked = subject.release.and_then(Release::from_number);
    let in_use = Call::parse(&arguments(calls.first()?)?, asked)
        .ok()
        .map(|call| call.release())
        .or(asked);
    let source = Source::new("", subject.text);
    let checks = CheckFile::new(subject.text, calls.iter().map(|call| &call.options));
    let fits = |release: &&Release| {
        Some(**release) != in_use
            && calls
                .iter()
                .all(|call| passes(call, **release, &source, &checks))
    };
    let number = Release::ALL.iter().rev().find(fits)?.number();
    Some(format!(
        "the expected costs are those of LLVM {number}; pass `--llvm {number}`, or put `llvm = {number}` in lit.toml"
    ))
}

/// The arguments of `opt`, if it is all that stands in front of FileCheck.
fn arguments(call: &CheckCall) -> Option<Vec<&str>> {
    let commands: Vec<&Command> = call.cost_producer.iter().flat_map(List::commands).collect();
    let [opt] = commands[..] else {
        return None;
    };
    Some(
        opt.words[1..]
            .iter()
            .map(|word| word.text.as_str())
            .collect(),
    )
}

fn passes(call: &CheckCall, release: Release, source: &Source, checks: &CheckFile) -> bool {
    let opt = arguments(call).and_then(|arguments| Call::parse(&arguments, Some(release)).ok());
    opt.map(|opt| opt.run(source)).is_some_and(|output| {
        output.status == 0
            && checks
                .check(&[output.stderr, output.stdout].concat(), &call.options)
                .passed()
    })
}
