//! The unified diff of `update --check`.

use std::fmt::Write;
use std::ops::Range;

use anstyle::{AnsiColor, Style};
use bstr::ByteSlice;
use costlit_update::{Hunk, hunks};

const CONTEXT: usize = 3;

/// The diff in colour, and the first line of `old` that differs.
pub(super) fn unified(name: &str, old: &[u8], new: &[u8]) -> (String, usize) {
    let hunks = hunks(old, new);
    let [old, new] = [old, new].map(|text| text.lines_with_terminator().collect::<Vec<_>>());
    let mut out = format!("--- {name}\n+++ {name}\n");
    let is_near = |left: &Hunk, right: &Hunk| right.old.start - left.old.end <= 2 * CONTEXT;
    for group in hunks.chunk_by(is_near) {
        let (first, last) = (&group[0], &group[group.len() - 1]);
        let (before, after) = (
            CONTEXT.min(first.old.start),
            CONTEXT.min(old.len() - last.old.end),
        );
        let shown = |first: &Range<usize>, last: &Range<usize>| {
            let count = last.end + after - (first.start - before);
            format!("{},{count}", first.start - before + usize::from(count > 0))
        };
        let _ = writeln!(
            out,
            "@@ -{} +{} @@",
            shown(&first.old, &last.old),
            shown(&first.new, &last.new)
        );
        let mut next = first.old.start - before;
        for hunk in group {
            write_lines(&mut out, ' ', Style::new(), &old[next..hunk.old.start]);
            write_lines(
                &mut out,
                '-',
                AnsiColor::Red.on_default(),
                &old[hunk.old.clone()],
            );
            write_lines(
                &mut out,
                '+',
                AnsiColor::Green.on_default(),
                &new[hunk.new.clone()],
            );
            next = hunk.old.end;
        }
        write_lines(&mut out, ' ', Style::new(), &old[next..next + after]);
    }
    (
        out,
        old.len()
            .min(hunks.first().map_or(0, |hunk| hunk.old.start) + 1),
    )
}

fn write_lines(out: &mut String, mark: char, style: Style, lines: &[&[u8]]) {
    for line in lines {
        let (text, ending) = line.split_at(line.trim_ascii_end().len());
        let _ = write!(
            out,
            "{style}{mark}{}{style:#}{}",
            text.as_bstr(),
            ending.as_bstr()
        );
        if !line.ends_with(b"\n") {
            out.push_str("\n\\ No newline at end of file\n");
        }
    }
}
