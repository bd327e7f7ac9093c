//! The measurements that a Python format hands in, in lit's formats.

use costlit_checker::TestResult;
use serde_json::Value;

const HALF_RULE: &str = "**********";

/// What follows a result line. It is empty for a test that measured nothing.
pub(super) fn text(name: &str, result: &TestResult) -> String {
    let mut text = String::new();
    if !result.metrics.is_empty() {
        text += &format!("{HALF_RULE} TEST '{name}' RESULTS {HALF_RULE}\n");
        for metric in &result.metrics {
            text += &format!("{}: {} \n", metric.name, metric.text);
        }
        text += HALF_RULE;
        text += if result.micro_results.is_empty() {
            ""
        } else {
            "\n"
        };
    }
    for (name, micro) in &result.micro_results {
        text += &format!("*** MICRO-TEST: {name}\n");
        for metric in &micro.metrics {
            text += &format!("    {}:  {} \n", metric.name, metric.text);
        }
    }
    match (text.is_empty(), result.micro_results.is_empty()) {
        (true, _) => text,
        (false, true) => format!("{text}{HALF_RULE}\n"),
        (false, false) => format!("{text}{HALF_RULE}{HALF_RULE}\n"),
    }
}

pub(super) fn json(result: &TestResult) -> Option<Value> {
    let pairs = result.metrics.iter();
    let pairs = pairs.map(|metric| (metric.name.as_str(), metric.value.clone()));
    (!result.metrics.is_empty()).then(|| pairs.collect())
}
