//! Substitutions that do not stand for what they seem to.

use costlit_suite::Substitution;

use crate::Finding;
use crate::file::TestFile;

/// lit's own substitutions come after a config's, so a shorter one of the config can eat them.
const STANDARD_NAMES: [&str; 1] = ["%basename_t"];
const REMOVED_NAMES: [&str; 3] = ["%T", "%/T", "%:T"];

pub(crate) fn misread(file: &TestFile) -> Vec<Finding> {
    let substitutions = &file.test.config.substitutions;
    let mut findings = Vec::new();
    for run in file.script.run_lines() {
        for name in names_in(&run.text) {
            let finding = removed(name, substitutions).or_else(|| eaten(name, substitutions));
            let finding = finding.map(|(message, help)| Finding::new(run.line, message, help));
            findings.extend(finding.filter(|new| findings.last() != Some(new)));
        }
    }
    findings
}

/// The text from each `%` that may start a substitution. `%%` does not, nor does date's `+%T`.
fn names_in(line: &str) -> impl Iterator<Item = &str> {
    line.split("%%").flat_map(|text| {
        let starts = text.match_indices('%').map(|(start, _)| start);
        starts
            .filter(|&start| !text[..start].ends_with('+'))
            .map(|start| &text[start..])
    })
}

fn removed(text: &str, substitutions: &[Substitution]) -> Option<(String, String)> {
    let is_whole = |name: &&str| {
        let rest = text.strip_prefix(name);
        rest.is_some_and(|rest| {
            !rest.starts_with(|next: char| next.is_alphanumeric() || next == '_')
        })
    };
    let name = REMOVED_NAMES.into_iter().find(is_whole)?;
    let is_defined = substitutions.iter().any(|it| it.pattern().contains(name));
    (!is_defined).then(|| {
        (
            format!("`{name}` is no longer a substitution, and stays as it is written"),
            "use a folder of the test's own, as in `mkdir -p %t.dir`".into(),
        )
    })
}

/// Substitutions apply in order, so an early `%cc` turns `%cc_cross` into its own text and `_cross`.
fn eaten(text: &str, substitutions: &[Substitution]) -> Option<(String, String)> {
    let starts_it = |substitution: &&Substitution| {
        let name = substitution.plain_text();
        name.is_some_and(|name| name.len() > 1 && text.starts_with(name))
    };
    let mut matching = substitutions.iter().filter(starts_it);
    let first = matching.next()?;
    let short = first.plain_text()?;
    let differs = |long: &&Substitution| {
        let rest = long.plain_text().and_then(|name| name.strip_prefix(short));
        rest.is_some_and(|rest| {
            !rest.is_empty() && long.replacement() != [first.replacement(), rest].concat()
        })
    };
    let is_standard = |name: &&str| text.starts_with(name) && name.len() > short.len();
    let long = (matching.find(differs).and_then(Substitution::plain_text))
        .or_else(|| STANDARD_NAMES.into_iter().find(is_standard))?;
    Some((
        format!("`{long}` is never substituted: `{short}` comes first and eats its start"),
        format!("define `{long}` before `{short}` in the config, or rename one"),
    ))
}
