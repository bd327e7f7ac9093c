//! lit's `diff`.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::error::Error;
use std::fs;
use std::io::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use bstr::ByteSlice;
use fancy_regex::Regex;
use similar::{Algorithm, DiffOp, DiffTag};

use super::abbreviates;
use crate::{Call, Output};

type Fallible<Value> = Result<Value, Box<dyn Error>>;

/// After this long, a longer diff is accepted in place of the shortest.
const SEARCH_TIME: Duration = Duration::from_secs(2);

#[derive(Default)]
struct Options {
    ignores_all_space: bool,
    ignores_space_change: bool,
    strips_carriage_returns: bool,
    ignored_lines: Option<Regex>,
    /// Lines of context in a unified diff. Without it, the format is that of `diff -c`.
    unified: Option<usize>,
    is_recursive: bool,
}

pub(super) fn diff(call: &Call) -> Output {
    let mut report = Vec::new();
    let shown = |name: &str| match name {
        "-" => PathBuf::from(name),
        _ => call.path(name),
    };
    let compared = parse_args(call.args).and_then(|(options, names)| match names[..] {
        [left, right] => compare(call, &options, [&shown(left), &shown(right)], &mut report),
        _ => Err("missing or extra operand".into()),
    });
    match compared {
        Ok(()) => Output {
            status: i32::from(!report.is_empty()),
            stdout: report,
            stderr: Vec::new(),
        },
        Err(error) => Output::failure(1, format!("Error: 'diff' command failed, {error}")),
    }
}

fn parse_args(args: &[String]) -> Fallible<(Options, Vec<&str>)> {
    let mut options = Options::default();
    let mut names = Vec::new();
    let mut args = args.iter().map(String::as_str);
    while let Some(arg) = args.next() {
        match arg {
            _ if abbreviates(arg, "--strip-trailing-cr") => options.strips_carriage_returns = true,
            "--" => names.extend(args.by_ref()),
            _ if arg == "-" || !arg.starts_with('-') => names.push(arg),
            _ => options.read_letters(arg, &mut args)?,
        }
    }
    Ok((options, names))
}

impl Options {
    fn read_letters<'a>(
        &mut self,
        arg: &'a str,
        rest: &mut impl Iterator<Item = &'a str>,
    ) -> Fallible<()> {
        for (offset, letter) in arg.char_indices().skip(1) {
            match letter {
                'w' => self.ignores_all_space = true,
                'b' => self.ignores_space_change = true,
                'r' => self.is_recursive = true,
                'u' => self.unified = self.unified.or(Some(3)),
                'U' | 'I' => {
                    let attached = Some(&arg[offset + 1..]).filter(|value| !value.is_empty());
                    let value = attached
                        .or_else(|| rest.next())
                        .ok_or(format!("-{letter} needs a value"))?;
                    if letter == 'U' {
                        self.unified = Some(
                            value
                                .parse()
                                .map_err(|_| format!("invalid '-U' argument: {value}"))?,
                        );
                    } else {
                        self.ignored_lines = Some(Regex::new(&format!("(?m)\\A(?:{value})"))?);
                    }
                    break;
                }
                _ => return Err(format!("option {arg} not recognized").into()),
            }
        }
        Ok(())
    }

    /// The lines of `text` that count, each as it is compared.
    fn lines(&self, text: &[u8]) -> Vec<Vec<u8>> {
        let lines = text
            .split_inclusive(|&byte| byte == b'\n')
            .map(|line| self.normalize(line));
        lines
            .filter(|line| {
                !self.ignored_lines.as_ref().is_some_and(|ignored| {
                    ignored
                        .is_match(&String::from_utf8_lossy(line))
                        .unwrap_or(false)
                })
            })
            .collect()
    }

    fn normalize(&self, line: &[u8]) -> Vec<u8> {
        if self.ignores_all_space || self.ignores_space_change {
            let words: Vec<_> = line.fields_with(char::is_whitespace).collect();
            let separator: &[u8] = if self.ignores_all_space { b"" } else { b" " };
            return [&words.join(separator), b"\n".as_slice()].concat();
        }
        match line.strip_suffix(b"\r\n") {
            Some(text) if self.strips_carriage_returns => [text, b"\n"].concat(),
            _ => line.to_vec(),
        }
    }
}

fn compare(
    call: &Call,
    options: &Options,
    names: [&Path; 2],
    report: &mut Vec<u8>,
) -> Fallible<()> {
    let [left, right] = names.map(Path::display);
    match names.map(|name| options.is_recursive && call.path(name).is_dir()) {
        [true, true] => compare_folders(call, options, names, report)?,
        [true, false] => writeln!(
            report,
            "File {left} is a directory while file {right} is a {}",
            kind_of_file(names[1])
        )?,
        [false, true] => writeln!(
            report,
            "File {left} is a {} while file {right} is a directory",
            kind_of_file(names[0])
        )?,
        [false, false] => {
            let read = |name: &Path| {
                call.read_file(name)
                    .map_err(|error| format!("{}: {error}", name.display()))
            };
            let old = read(names[0])?;
            let new = match names == [Path::new("-"); 2] {
                // The first has used up the input.
                true => Cow::default(),
                false => read(names[1])?,
            };
            if old != new {
                // As in lit, nothing is ignored in a file that is not text.
                let is_text = old.is_utf8() && new.is_utf8();
                let rules = if is_text {
                    options
                } else {
                    &Options::default()
                };
                write_changes(
                    options,
                    names,
                    &rules.lines(&old),
                    &rules.lines(&new),
                    report,
                )?;
            }
        }
    }
    Ok(())
}

fn kind_of_file(path: &Path) -> &'static str {
    match fs::metadata(path).map(|file| file.len()) {
        Ok(0) => "regular empty file",
        _ => "regular file",
    }
}

fn compare_folders(
    call: &Call,
    options: &Options,
    folders: [&Path; 2],
    report: &mut Vec<u8>,
) -> Fallible<()> {
    let list = |folder: &Path| -> Fallible<BTreeSet<_>> {
        fs::read_dir(call.path(folder))?
            .map(|entry| Ok(entry?.file_name()))
            .collect()
    };
    let (left, right) = (list(folders[0])?, list(folders[1])?);
    for name in left.union(&right) {
        if left.contains(name) && right.contains(name) {
            compare(
                call,
                options,
                [&folders[0].join(name), &folders[1].join(name)],
                report,
            )?;
        } else {
            let folder = folders[usize::from(right.contains(name))];
            writeln!(report, "Only in {}: {}", folder.display(), name.display())?;
        }
    }
    Ok(())
}

fn write_changes(
    options: &Options,
    names: [&Path; 2],
    old: &[Vec<u8>],
    new: &[Vec<u8>],
    report: &mut Vec<u8>,
) -> Fallible<()> {
    if old == new {
        return Ok(());
    }
    let deadline = Some(Instant::now() + SEARCH_TIME);
    let changes = similar::capture_diff_slices_deadline(Algorithm::Myers, old, new, deadline);
    let context = options.unified.unwrap_or(3).min(old.len() + new.len());
    let [old_mark, new_mark] = if options.unified.is_some() {
        ["---", "+++"]
    } else {
        ["***", "---"]
    };
    writeln!(
        report,
        "{old_mark} {}\n{new_mark} {}",
        names[0].display(),
        names[1].display()
    )?;
    for hunk in similar::group_diff_ops(changes, context) {
        match options.unified {
            Some(_) => write_unified_hunk(&hunk, old, new, report)?,
            None => write_context_hunk(&hunk, old, new, report)?,
        }
    }
    Ok(())
}

fn span(hunk: &[DiffOp], side: fn(&DiffOp) -> Range<usize>) -> Range<usize> {
    hunk.iter()
        .map(side)
        .reduce(|first, next| first.start..next.end)
        .unwrap_or_default()
}

fn write_lines(mark: &str, lines: &[Vec<u8>], report: &mut Vec<u8>) {
    for line in lines {
        report.extend(
            [
                mark.as_bytes(),
                line.strip_suffix(b"\n").unwrap_or(line),
                b"\n",
            ]
            .concat(),
        );
    }
}

fn write_unified_hunk(
    hunk: &[DiffOp],
    old: &[Vec<u8>],
    new: &[Vec<u8>],
    report: &mut Vec<u8>,
) -> Fallible<()> {
    let label = |range: Range<usize>| match range.len() {
        0 => format!("{},0", range.start),
        1 => range.end.to_string(),
        length => format!("{},{length}", range.start + 1),
    };
    writeln!(
        report,
        "@@ -{} +{} @@",
        label(span(hunk, DiffOp::old_range)),
        label(span(hunk, DiffOp::new_range))
    )?;
    for change in hunk {
        if change.tag() == DiffTag::Equal {
            write_lines(" ", &old[change.old_range()], report);
        } else {
            write_lines("-", &old[change.old_range()], report);
            write_lines("+", &new[change.new_range()], report);
        }
    }
    Ok(())
}

fn write_context_hunk(
    hunk: &[DiffOp],
    old: &[Vec<u8>],
    new: &[Vec<u8>],
    report: &mut Vec<u8>,
) -> Fallible<()> {
    writeln!(report, "***************")?;
    let old_range: fn(&DiffOp) -> Range<usize> = DiffOp::old_range;
    for (lines, side, [before, after]) in [
        (old, old_range, ["***", "****"]),
        (new, DiffOp::new_range, ["---", "----"]),
    ] {
        let range = span(hunk, side);
        match range.len() {
            0 | 1 => writeln!(report, "{before} {} {after}", range.end)?,
            _ => writeln!(report, "{before} {},{} {after}", range.start + 1, range.end)?,
        }
        if hunk
            .iter()
            .all(|change| change.tag() == DiffTag::Equal || side(change).is_empty())
        {
            continue;
        }
        for change in hunk {
            let mark = match change.tag() {
                DiffTag::Equal => "  ",
                DiffTag::Delete => "- ",
                DiffTag::Insert => "+ ",
                DiffTag::Replace => "! ",
            };
            write_lines(mark, &lines[side(change)], report);
        }
    }
    Ok(())
}
