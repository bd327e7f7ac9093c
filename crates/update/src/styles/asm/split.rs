//! Cuts assembly into its functions.

use bstr::ByteSlice;

use super::targets::{Start, Target};

const BEGIN: &str = "-- Begin function ";
const END: &str = "-- End function";
/// How the label after a function's last instruction starts, in each object format.
const END_LABELS: &[&str] = &[
    ".Lfunc_end",
    "Lfunc_end",
    "$func_end",
    "L..func_end",
    "L#func_end",
];

pub(super) struct Function<'a> {
    /// As the IR has it.
    pub(super) name: &'a [u8],
    /// Text that the assembly has where the function starts.
    pub(super) label: Vec<u8>,
    pub(super) lines: Vec<&'a [u8]>,
}

/// LLVM's script sees no functions in assembly without comments. Nor are they seen here, unless
/// the run `has_checks` that would then be lost.
pub(super) fn functions<'a>(
    assembly: &'a [u8],
    target: &Target,
    has_checks: impl Fn() -> bool,
) -> Vec<Function<'a>> {
    let lines: Vec<&[u8]> = assembly.lines().collect();
    let is_verbose = assembly.contains_str(BEGIN);
    if !is_verbose && !has_checks() {
        return Vec::new();
    }
    let name_at = |index: usize| match is_verbose {
        true => Some(lines[index].split_once_str(BEGIN)?.1),
        false => declared_name(lines[index]),
    };
    let mut starts: Vec<(usize, &[u8])> = (0..lines.len())
        .filter_map(|index| Some((index, name_at(index)?)))
        .collect();
    starts.dedup_by_key(|(_, name)| *name);
    let ends = starts
        .iter()
        .skip(1)
        .map(|&(start, _)| start)
        .chain([lines.len()]);
    let function = |(&(start, name), end): (&(usize, &'a [u8]), usize)| {
        let lines = &lines[start..end];
        let (at, label) = match label_in(lines, name, target) {
            Some(found) => found,
            None if is_verbose => (0, [BEGIN.as_bytes(), name].concat()),
            None => return None,
        };
        // Arm64EC marks the name of native code.
        let name = name.strip_prefix(b"#").unwrap_or(name);
        Some(Function {
            name,
            label,
            lines: body(&lines[at + 1..], target).to_vec(),
        })
    };
    starts.iter().zip(ends).filter_map(function).collect()
}

/// The symbol of a `.globl` or `.type`, which is all that marks a function without comments.
fn declared_name(line: &[u8]) -> Option<&[u8]> {
    let line = line.trim_ascii();
    let operands = line
        .strip_prefix(b".globl")
        .or_else(|| line.strip_prefix(b".type"))?;
    operands.trim_ascii().split_str(",").next()
}

/// The line that defines the symbol, which may have gained a prefix, a suffix or quotes.
fn label_in(lines: &[&[u8]], name: &[u8], target: &Target) -> Option<(usize, Vec<u8>)> {
    let head = &lines[..lines
        .iter()
        .position(|line| heads_block(line))
        .unwrap_or(lines.len())];
    head.iter().enumerate().find_map(|(index, line)| {
        if target.after_name != b':' {
            let label = [name, &[target.after_name]].concat();
            return line.contains_str(&label).then_some((index, label));
        }
        let symbol = &line[..=line.find_byte(b':')?];
        let (before, suffix) = symbol.rsplit_once_str(name)?;
        let is_symbol = before.iter().all(|byte| b"_.@#$\"Ll".contains(byte))
            && suffix
                .iter()
                .all(|byte| byte.is_ascii_digit() || b"@\":".contains(byte));
        is_symbol.then(|| (index, [name, suffix].concat()))
    })
}

/// Whether this is a comment such as `# %bb.0:`.
fn heads_block(line: &[u8]) -> bool {
    line.split_once_str(" %bb.")
        .is_some_and(|(mark, _)| mark.iter().all(u8::is_ascii_punctuation))
}

fn body<'a, 'b>(lines: &'b [&'a [u8]], target: &Target) -> &'b [&'a [u8]] {
    let find = |text: &str| {
        lines
            .iter()
            .position(|line| line.trim_ascii() == text.as_bytes())
    };
    let first_block = || lines.iter().position(|line| heads_block(line));
    let start = match target.start {
        Start::FirstBlock => first_block(),
        Start::Label(skipped) => lines
            .iter()
            .position(|line| !starts_with_any(line, skipped)),
        Start::Under(directive) => find(directive).map(|index| index + 1).or_else(first_block),
        Start::At(line) => find(line),
    };
    let lines = &lines[start.unwrap_or(0)..];
    let is_end = |line: &&[u8]| {
        line.ends_with_str(END)
            || END_LABELS.iter().any(|label| line.starts_with_str(label))
            || line
                .fields_with(|letter| letter.is_ascii_whitespace())
                .next()
                .is_some_and(|word| target.ends.iter().any(|end| end.as_bytes() == word))
    };
    let lines = &lines[..lines.iter().position(is_end).unwrap_or(lines.len())];
    let is_code =
        |line: &&[u8]| !line.trim_ascii().is_empty() && !starts_with_any(line, target.trailers);
    &lines[..lines.iter().rposition(is_code).map_or(0, |last| last + 1)]
}

fn starts_with_any(line: &[u8], starts: &[&str]) -> bool {
    starts
        .iter()
        .any(|start| line.trim_ascii_start().starts_with_str(start))
}
