//! JUnit XML, with lit's names for classes and cases, which dashboards key their history on.

use std::time::Duration;

use costlit_checker::Code;

use super::Outcome;
use super::reports::plain_log;

pub(super) fn report(outcomes: &[&Outcome], elapsed: Duration) -> String {
    let suites = outcomes.chunk_by(|left, right| left.test.config.name == right.test.config.name);
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites time=\"{:.2}\">\n{}</testsuites>\n",
        elapsed.as_secs_f64(),
        suites.map(suite).collect::<String>(),
    )
}

fn suite(outcomes: &[&Outcome]) -> String {
    let name = escape(&outcomes[0].test.config.name.replace('.', "-"));
    format!(
        "<testsuite name=\"{name}\" tests=\"{}\" failures=\"{}\" skipped=\"{}\" time=\"{:.2}\">\n{}</testsuite>\n",
        outcomes.len(),
        outcomes
            .iter()
            .filter(|outcome| outcome.result.code.is_failure())
            .count(),
        outcomes
            .iter()
            .filter_map(|outcome| skip_reason(outcome))
            .count(),
        outcomes
            .iter()
            .map(|outcome| outcome.result.elapsed)
            .sum::<Duration>()
            .as_secs_f64(),
        outcomes
            .iter()
            .map(|outcome| case(&name, outcome))
            .collect::<String>(),
    )
}

fn case(suite: &str, outcome: &Outcome) -> String {
    let path = &outcome.test.path_in_suite;
    // A test that a Python format has generated outside the suite has an absolute path.
    let (class, name) = match path.rsplit_once('/').filter(|_| !path.starts_with('/')) {
        Some((folder, name)) => (escape(&folder.replace('.', "_")), escape(name)),
        None => (suite.to_owned(), escape(path)),
    };
    let seconds = outcome.result.elapsed.as_secs_f64();
    let opening =
        format!("<testcase classname=\"{suite}.{class}\" name=\"{name}\" time=\"{seconds:.2}\"");
    if outcome.result.code.is_failure() {
        let log = legal_text(&plain_log(outcome)).replace("]]>", "]]]]><![CDATA[>");
        format!("{opening}>\n  <failure><![CDATA[{log}]]></failure>\n</testcase>\n")
    } else if let Some(reason) = skip_reason(outcome) {
        format!(
            "{opening}>\n  <skipped message=\"{}\"/>\n</testcase>\n",
            escape(&reason)
        )
    } else {
        format!("{opening}/>\n")
    }
}

fn skip_reason(Outcome { result, .. }: &Outcome) -> Option<String> {
    Some(match result.code {
        Code::Excluded => "Test not selected (--filter, --max-tests)".into(),
        Code::Skipped => "User interrupt".into(),
        Code::Unsupported if result.missing_features.is_empty() => {
            "Unsupported configuration".into()
        }
        Code::Unsupported => format!(
            "Missing required feature(s): {}",
            result.missing_features.join(", ")
        ),
        _ => return None,
    })
}

/// Replaces the characters that XML 1.0 cannot hold in any form.
fn legal_text(text: &str) -> String {
    let is_illegal = |character| matches!(character, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}');
    text.replace(is_illegal, "\u{fffd}")
}

fn escape(text: &str) -> String {
    legal_text(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
