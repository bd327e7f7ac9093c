//! The oracle against a shell script that stands in for opt.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;

use costlit_oracle::{Cost, Error, Kind, Oracle};

const OPT: &str = r#"#!/bin/sh
echo run >> "$0.runs"
[ "$1" = --version ] && { echo "LLVM version 22.0.0"; exit; }
module=$(cat)
case $module in *@malformed*) echo "error: no good" >&2; exit 1 ;; esac
for name in $(echo "$module" | sed -n 's/^define @//p'); do
  echo "Printing analysis 'Cost Model Analysis' for function '$name':"
  [ $name = fatal ] && { echo "LLVM ERROR: no way"; exit 1; }
  echo "Cost Model: Found costs of ${#name} for:   ret void"
done
"#;

#[test]
fn isolates_bad_pieces_and_remembers_every_answer() {
    let folder = tempfile::tempdir().unwrap();
    let opt = folder.path().join("opt");
    fs::write(&opt, OPT).unwrap();
    fs::set_permissions(&opt, fs::Permissions::from_mode(0o755)).unwrap();
    let oracle = Oracle::with_cache(&opt, folder.path()).unwrap();
    let pieces = ["a", "fatal", "bb", "malformed", "ccc"].map(|name| format!("define @{name}"));
    let ask = || {
        let outcomes = oracle
            .costs_of_pieces(&Kind::ALL, &[], "", &pieces)
            .unwrap();
        let summary = outcomes.into_iter().map(|outcome| match outcome {
            Ok(answers) => Ok(answers.functions[0].lines[0].costs[0]),
            Err(Error::Crashed(_)) => Err("crashed"),
            Err(Error::Rejected(_)) => Err("rejected"),
            Err(error) => panic!("{error}"),
        });
        (
            summary.collect::<Vec<_>>(),
            fs::read(opt.with_extension("runs")).unwrap(),
        )
    };
    let first = ask();
    let cost = |cost| Ok(Cost::Valid(cost));
    assert_eq!(
        first.0,
        [cost(1), Err("crashed"), cost(2), Err("rejected"), cost(3)]
    );
    assert_eq!(ask(), first, "the second time runs no opt");
}
