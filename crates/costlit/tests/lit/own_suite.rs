//! The project's own `lit-tests/`, whose costs a real opt wrote.

use std::path::Path;
use std::process::Command;

#[test]
fn the_projects_lit_tests_pass() {
    let suite = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../lit-tests");
    let mut costlit = Command::new(env!("CARGO_BIN_EXE_costlit"));
    let output = costlit
        .args(["lit", "--succinct"])
        .arg(suite)
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(
        output.status.success() && report.contains("Passed"),
        "{report}"
    );
}
