//! Tells which commands only read, so that no other command can tell when they ran.

use std::path::Path;
use std::sync::LazyLock;

use costlit_shell::Command;
use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::{Toolbox, base_name, unnumbered};

/// The lists are explained in their file.
#[derive(Deserialize)]
struct Knowledge {
    filters: FxHashSet<String>,
    printers: FxHashSet<String>,
    compilers: FxHashSet<String>,
    writing_words: FxHashSet<String>,
    writing_flags: FxHashSet<String>,
    harmless_flags: FxHashSet<String>,
    writing_passes: FxHashSet<String>,
    flags_with_values: FxHashSet<String>,
}

static KNOWN: LazyLock<Knowledge> = LazyLock::new(|| {
    toml::from_str(include_str!("read_only.toml")).expect("the built-in lists are well formed")
});

impl Toolbox<'_> {
    pub(crate) fn is_read_only(&self, command: &Command) -> bool {
        let is_negation = |word: &&str| base_name(word) == "not" || *word == "--crash";
        let words = command.words.iter().map(|word| word.text.as_str());
        let words: Vec<&str> = words.skip_while(is_negation).collect();
        let Some((&name, args)) = words.split_first() else {
            return false;
        };
        if command.writes_files() || command.needs_bash() {
            return false;
        }
        let program = base_name(name);
        let mut listed = self.test.config.read_only_programs.iter();
        if listed.any(|listed| listed == program) {
            return outputs(args).all(is_standard_stream);
        }
        !self.context.options.tools.contains_key(name) && only_reads(program, args, &self.test.path)
    }
}

fn only_reads(program: &str, args: &[&str], test: &Path) -> bool {
    let program = unnumbered(program);
    match program {
        "sed" => is_plain_sed(args),
        "sort" => !args
            .iter()
            .any(|it| it.starts_with('-') && it.contains('o')),
        _ if KNOWN.filters.contains(program) => true,
        _ if KNOWN.printers.contains(program) => has_harmless_flags(args, test),
        _ if KNOWN.compilers.contains(program) => {
            has_harmless_flags(args, test) && (outputs(args).next().is_some() || !names_input(args))
        }
        _ => false,
    }
}

fn is_standard_stream(file: &str) -> bool {
    matches!(file, "-" | "/dev/null" | "/dev/stdout" | "/dev/stderr")
}

/// A flag's name, and the value that is attached to it.
fn flag(arg: &str) -> Option<(&str, Option<&str>)> {
    let text = arg.strip_prefix('-')?.trim_start_matches('-');
    match text.split_once(['=']) {
        Some((name, value)) => Some((name, Some(value))),
        None => (!text.is_empty()).then_some((text, None)),
    }
}

/// Each flag's name, and what is its value if it takes one.
fn flags<'a>(args: &[&'a str]) -> impl Iterator<Item = (&'a str, &'a str)> {
    args.iter().enumerate().filter_map(|(index, arg)| {
        let (name, value) = flag(arg)?;
        Some((name, value.or(args.get(index + 1).copied()).unwrap_or("")))
    })
}

fn outputs<'a>(args: &[&'a str]) -> impl Iterator<Item = &'a str> {
    flags(args).filter_map(|(name, value)| match name {
        "o" | "output" => Some(value),
        _ => attached_output(name),
    })
}

/// The file in `-oFILE`, if it does not look like the rest of a flag's name.
fn attached_output(flag_name: &str) -> Option<&str> {
    let rest = flag_name.strip_prefix('o')?;
    rest.contains(['/', '.']).then_some(rest)
}

fn has_harmless_flags(args: &[&str], test: &Path) -> bool {
    let may_write = |name: &str| {
        KNOWN.writing_flags.contains(name)
            || !KNOWN.harmless_flags.contains(name)
                && name.split(['-']).any(|it| KNOWN.writing_words.contains(it))
    };
    let names_writing_pass = |value: &str| {
        let mut words = value.split(|it: char| !it.is_ascii_alphanumeric());
        words.any(|word| KNOWN.writing_passes.contains(word))
    };
    // Whatever the flag is called, a path after it may be where it writes.
    let is_harmless = |(name, value): (&str, &str)| match value {
        _ if name.contains('/') => name.starts_with('I'),
        _ if attached_output(name).is_some() => false,
        _ if is_standard_stream(value) => true,
        _ if may_write(name) => false,
        _ if value.starts_with('-') => true,
        _ if value.contains('/') => Path::new(value) == test || name == "I",
        _ => !names_writing_pass(value),
    };
    flags(args).all(is_harmless) && !args.iter().any(|arg| arg.starts_with('@'))
}

fn names_input(args: &[&str]) -> bool {
    let takes_next = |arg: &str| matches!(flag(arg), Some((name, None)) if KNOWN.flags_with_values.contains(name));
    let previous = [""].iter().chain(args);
    args.iter()
        .zip(previous)
        .any(|(arg, previous)| !arg.starts_with('-') && !takes_next(previous))
}

/// Whether `sed` only substitutes or deletes, and prints the result.
fn is_plain_sed(args: &[&str]) -> bool {
    let mut scripts = Vec::new();
    let mut operands = Vec::new();
    let mut args = args.iter().copied();
    while let Some(arg) = args.next() {
        match arg {
            "-e" => scripts.extend(args.next()),
            "-E" | "-n" | "-r" => {}
            _ if arg.starts_with('-') => return false,
            _ => operands.push(arg),
        }
    }
    if scripts.is_empty() {
        scripts.extend(operands.first());
    }
    scripts.into_iter().all(|script| {
        let delimiter = script.strip_prefix('s').and_then(|it| it.chars().next());
        match script.split(delimiter.unwrap_or('/')).collect::<Vec<_>>()[..] {
            ["s", _, _, flags] => matches!(flags, "" | "g" | "p"),
            ["", _, command] => matches!(command, "d" | "p"),
            _ => false,
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn judged(line: &str) -> bool {
        let words: Vec<&str> = line.split(' ').collect();
        only_reads(words[0], &words[1..], Path::new("/src/a.ll"))
    }

    #[test]
    fn these_only_read() {
        for line in [
            "llc -mtriple=x86_64 -verify-machineinstrs",
            "llc-22 -mtriple x86_64 -O2 -filetype=obj",
            "llc /src/a.ll -o -",
            "llc -run-pass=greedy /src/a.ll -o /dev/null",
            "opt -S /src/a.ll -passes=instcombine -pass-remarks-output=-",
            "opt -disable-output -passes=print<cost-model> /tmp/parts/b.ll",
            "llvm-mc -triple=arm -show-encoding -output-asm-variant=1 /src/a.ll",
            "llvm-objdump -d -",
            "mlir-opt /src/a.ll -split-input-file -verify-diagnostics",
            "sed -e s/iXLen/i32/g -e /^;/d /src/a.ll",
        ] {
            assert!(judged(line), "{line}");
        }
    }

    #[test]
    fn these_may_write() {
        for line in [
            "llc /src/a.ll",
            "llc -O2 a.ll",
            "llvm-as /src/a.ll",
            "llc -o out.s",
            "llc -o=out.s",
            "llvm-mc -o/tmp/out.s",
            "llc -split-dwarf-output=a.dwo",
            "yaml2obj -oa.o",
            "llc -save-stats",
            "opt -pass-remarks-output remarks.yaml",
            "opt -new-flag=/tmp/a",
            "opt -new-flag /tmp/a",
            "opt -passes=dot-cfg",
            "opt -print-changed=dot-cfg",
            "opt -dot-callgraph",
            "opt -passes=insert-gcov-profiling",
            "opt -load-pass-plugin=a.so",
            "opt @flags",
            "mlir-opt --mlir-pass-pipeline-crash-reproducer=a.mlir",
            "sed -i s/a/b/ a",
            "sed s/a/b/wout",
            "sed -n wout",
            "sort -o out",
            "clang -S",
        ] {
            assert!(!judged(line), "{line}");
        }
    }
}
