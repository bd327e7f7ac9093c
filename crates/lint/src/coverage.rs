//! Functions of a generated test that some RUN line never checks.

use bstr::ByteSlice;
use costlit_cost_test::{CheckCall, Outline, cost_note, generated_note};

use crate::Finding;
use crate::enabled::Enabled;
use crate::scan::Scan;

pub(crate) fn holes(text: &[u8], enabled: &Enabled, scan: &Scan) -> Vec<Finding> {
    if generated_note(text).is_none_or(|note| {
        note.contains_str("--include-generated-funcs") || note.contains_str("--function ")
    }) {
        return Vec::new();
    }
    let is_cost_test = cost_note(text).is_some();
    let checks = |call: &CheckCall, prefixes: &[usize]| {
        prefixes
            .iter()
            .any(|&prefix| call.enables(&enabled.prefixes[prefix]))
    };
    // Other scripts leave out functions that a pass deletes, and RUN lines that they cannot read.
    let is_generated = |call: &&CheckCall| match is_cost_test {
        true => call.cost_producer.is_some(),
        false => {
            2 * scan
                .functions
                .iter()
                .filter(|(_, prefixes)| checks(call, prefixes))
                .count()
                >= scan.functions.len()
        }
    };
    let calls: Vec<&CheckCall> = enabled.calls.iter().filter(is_generated).collect();
    let mut outline = None;
    let mut findings = Vec::new();
    for (line, prefixes) in scan
        .functions
        .iter()
        .filter(|(_, prefixes)| is_cost_test || !prefixes.is_empty())
    {
        let mut blind: Vec<&CheckCall> = calls
            .iter()
            .copied()
            .filter(|call| !checks(call, prefixes))
            .collect();
        if blind.is_empty() {
            continue;
        }
        let functions = &outline.get_or_insert_with(|| Outline::of(text)).functions;
        let index = functions.partition_point(|function| function.line.number < *line);
        let Some(function) = functions
            .get(index)
            .filter(|function| function.is_maintained)
        else {
            continue;
        };
        if !is_cost_test && may_be_deleted(function.line.text) {
            continue;
        }
        blind.retain(|call| {
            !function
                .blocks
                .iter()
                .any(|block| call.enables(block.prefix))
        });
        if !blind.is_empty() {
            let numbers: Vec<String> = blind.iter().map(|call| call.line.to_string()).collect();
            let noun = if blind.len() == 1 {
                "line at line"
            } else {
                "lines at lines"
            };
            let message = format!(
                "`{}` is never checked by the RUN {noun} {}",
                function.name.as_bstr(),
                numbers.join(", ")
            );
            findings.push(Finding::new(*line, message, suggestion(is_cost_test)));
        }
    }
    findings
}

fn may_be_deleted(definition: &[u8]) -> bool {
    let linkages = ["internal", "private", "linkonce", "available_externally"];
    linkages
        .iter()
        .any(|linkage| definition.starts_with(format!("define {linkage}").as_bytes()))
}

fn suggestion(is_cost_test: bool) -> &'static str {
    match is_cost_test {
        true => "run `costlit update`",
        false => "give each of them a prefix of its own, and generate the checks again",
    }
}
