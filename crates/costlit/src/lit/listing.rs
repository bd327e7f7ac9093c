//! `--show-suites`, `--show-tests` and `--show-used-features`.

use std::collections::{BTreeMap, BTreeSet};

use costlit_shell::reveal;
use costlit_suite::{Part, Script, Suite, Test, read_test};

use super::console::say;
use super::flags::OutputFlags;

/// Says whether anything was asked for.
pub(super) fn print_if_asked(flags: &OutputFlags, tests: &[Test]) -> bool {
    if flags.show_suites {
        say(&suites(tests));
    }
    if flags.show_tests {
        let names: String = tests
            .iter()
            .map(|test| format!("  {}\n", test.name()))
            .collect();
        say(&format!("-- Available Tests --\n{names}"));
    }
    if flags.show_used_features {
        let scripts: Vec<_> = tests
            .iter()
            .filter(|test| !matches!(test.part, Part::Cases(_) | Part::Unlisted(_)))
            .filter_map(|test| Script::parse_any(&read_test(&test.path).ok()?).ok())
            .collect();
        let features: BTreeSet<_> = scripts.iter().flat_map(Script::used_features).collect();
        say(&format!("{}\n", Vec::from_iter(features).join(" ")));
    }
    flags.show_suites || flags.show_tests || flags.show_used_features
}

fn suites(tests: &[Test]) -> String {
    let mut counts = BTreeMap::new();
    for Test { suite, .. } in tests {
        counts
            .entry((&suite.name, &suite.source_root, &suite.exec_root))
            .or_insert((suite, 0))
            .1 += 1;
    }
    let descriptions: String = counts
        .into_values()
        .map(|(suite, count)| describe(suite, count))
        .collect();
    format!("-- Test Suites --\n{descriptions}")
}

fn describe(suite: &Suite, count: usize) -> String {
    const LABEL: &str = "    Available Substitutions: ";
    let features: Vec<&str> = suite.config.features.iter().map(String::as_str).collect();
    let rules = suite.config.substitutions.iter();
    let mut rules: Vec<_> = rules
        .map(|rule| format!("{} => {}", rule.pattern(), reveal(rule.replacement())))
        .collect();
    rules.sort();
    format!(
        "  {} - {count} tests\n    Source Root: {}\n    Exec Root  : {}\n    Available Features: {}\n{LABEL}{}\n",
        suite.name,
        suite.source_root.display(),
        suite.exec_root.display(),
        features.join(" "),
        rules.join(&format!("\n{}", " ".repeat(LABEL.len()))),
    )
}
