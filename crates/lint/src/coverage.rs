//! What a generated test leaves unchecked: a function under some RUN line, or a whole RUN line.

use std::cell::LazyCell;

use bstr::ByteSlice;
use costlit_cost_test::{CheckCall, cost_note, generated_note, is_word_byte};
use rustc_hash::FxHashSet;

use crate::Finding;
use crate::file::TestFile;
use crate::scan::Function;

const OWN_PREFIX: &str = "give each RUN line a prefix of its own, and run `costlit update`";

pub(crate) fn holes(file: &TestFile) -> Vec<Finding> {
    let Some(note) = generated_note(file.text) else {
        return Vec::new();
    };
    let is_cost_test = cost_note(file.text).is_some();
    let mut findings = Vec::new();
    if !note.contains_str("--include-generated-funcs") && !note.contains_str("--function ") {
        findings = unchecked_functions(file, is_cost_test);
    }
    let calls = file.enabled.calls.iter();
    let calls = calls.filter(|call| call.cost_producer.is_none() || !is_cost_test);
    findings.extend(calls.filter(|call| is_idle(call, file)).map(|call| {
        let message = "this RUN line checks nothing: its prefixes have only a placeholder";
        Finding::new(call.line, message, OWN_PREFIX)
    }));
    findings
}

/// A call, and the indices of its prefixes in order.
type Call<'a> = (&'a CheckCall, Vec<usize>);

fn prefixes_of(call: &CheckCall, file: &TestFile) -> Vec<usize> {
    let prefixes = call.options.active_check_prefixes().into_iter();
    let mut indices: Vec<usize> = prefixes
        .filter_map(|it| file.enabled.index_of(it))
        .collect();
    indices.sort_unstable();
    indices
}

fn is_idle(call: &CheckCall, file: &TestFile) -> bool {
    let indices = prefixes_of(call, file);
    call.options.implicit_check_not.is_empty()
        && indices.iter().any(|&index| file.scan.has_checks[index])
        && !indices
            .iter()
            .any(|&index| file.scan.has_real_checks[index])
}

fn unchecked_functions(file: &TestFile, is_cost_test: bool) -> Vec<Finding> {
    let functions = &file.scan.functions;
    let checks = |(_, own): &Call, function: &Function| {
        let mut lists = [own, &function.prefixes];
        lists.sort_by_key(|list| list.len());
        lists[0]
            .iter()
            .any(|prefix| lists[1].binary_search(prefix).is_ok())
    };
    // Other scripts leave out functions that a pass deletes, and RUN lines that they cannot read.
    let is_generated = |call: &Call| match is_cost_test && call.0.cost_producer.is_some() {
        true => true,
        false => 2 * functions.iter().filter(|it| checks(call, it)).count() >= functions.len(),
    };
    let calls = file
        .enabled
        .calls
        .iter()
        .map(|call| (call, prefixes_of(call, file)));
    let calls: Vec<Call> = calls.filter(is_generated).collect();
    let elsewhere = LazyCell::new(|| Elsewhere::of(file));
    let may_be_deleted = |function: &Function| {
        let linkage = function
            .line
            .text
            .fields_with(char::is_whitespace)
            .nth(1)
            .unwrap_or_default();
        let local = ["internal", "private", "linkonce", "available_externally"];
        function.prefixes.is_empty() || local.iter().any(|it| linkage.starts_with_str(it))
    };
    let hole = |function: &Function| {
        let name = name_of(function);
        let is_blind = |call: &&Call| {
            !checks(call, function) && !elsewhere.excuses(call.0, name, function.line.number)
        };
        let blind = calls.iter().filter(is_blind);
        let numbers: Vec<String> = blind.map(|(call, _)| call.line.to_string()).collect();
        let lines = match numbers.len() {
            0 => return None,
            1 => format!("line at line {}", numbers[0]),
            _ => format!("lines at lines {}", numbers.join(", ")),
        };
        Some(Finding::new(
            function.line.number,
            format!("`{}` is never checked by the RUN {lines}", name.as_bstr()),
            if is_cost_test {
                "run `costlit update`"
            } else {
                OWN_PREFIX
            },
        ))
    };
    let kept = functions
        .iter()
        .filter(|it| is_cost_test || !may_be_deleted(it));
    kept.filter_map(hole).collect()
}

fn name_of<'a>(function: &Function<'a>) -> &'a [u8] {
    let text = function.line.text;
    let name = text.split_once_str("@").map_or(text, |(_, name)| name);
    let name = name.split_str("(").next().unwrap_or(name);
    name.trim_with(|mark| mark == '"' || mark == ' ')
}

/// What a file says about its functions away from their bodies.
struct Elsewhere<'a> {
    /// Each prefix with each name that its directives mention.
    mentions: FxHashSet<(&'a str, &'a [u8])>,
    /// The lines where generation is switched off or on again.
    switches: Vec<(usize, bool)>,
}

impl<'a> Elsewhere<'a> {
    fn of(file: &'a TestFile) -> Self {
        let (mut mentions, mut switches) = (FxHashSet::default(), Vec::new());
        for line in file.lines() {
            if let Some(prefix) = file.scan.prefix_on(line.number) {
                let prefix = file.enabled.prefixes[prefix].as_str();
                let names_function = ["-LABEL:", "define "].map(|it| line.text.contains_str(it));
                if names_function.contains(&true) {
                    let words = line
                        .text
                        .split(|&it| !is_word_byte(it) && !b".$".contains(&it));
                    mentions.extend(words.map(|word| (prefix, word)));
                }
            } else if let Some((_, options)) = line.text.split_once_str("UTC_ARGS:") {
                let is_switch = |word: &&[u8]| *word == b"--disable" || *word == b"--enable";
                let words = options.fields_with(char::is_whitespace).filter(is_switch);
                switches.extend(words.map(|word| (line.number, word == b"--disable")));
            }
        }
        Self { mentions, switches }
    }

    fn excuses(&self, call: &CheckCall, name: &[u8], line: usize) -> bool {
        let above = self.switches.partition_point(|(number, _)| *number < line);
        let prefixes = call.options.active_check_prefixes();
        self.switches[..above]
            .last()
            .is_some_and(|(_, is_off)| *is_off)
            || prefixes
                .iter()
                .any(|it| self.mentions.contains(&(it, name)))
    }
}
