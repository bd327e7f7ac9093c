//! The text that a reviewer sees.

use std::collections::HashMap;
use std::fmt::Write;
use std::ops::Range;

use anstyle::{AnsiColor, Style};
use bstr::ByteSlice;
use costlit_update::Hunk;

use super::comparison::{Texts, replaced};

const CONTEXT: usize = 2;

pub(super) const BOLD: Style = Style::new().bold();
pub(super) const DIM: Style = Style::new().dimmed();
pub(super) const RED: Style = AnsiColor::Red.on_default();
pub(super) const GREEN: Style = AnsiColor::Green.on_default();
pub(super) const YELLOW: Style = AnsiColor::Yellow.on_default();
const KEY: Style = AnsiColor::Cyan.on_default().bold();

pub(super) const HELP: &str = "
  -  what the test expects; + what its programs print now
  a  accept: write this change now
  r  reject: the old checks are right, and the test keeps failing
  s  skip: leave it for another review
  A  accept this, and each change that makes no other edits than it does
  u  undo the last answer
  q  quit: what was accepted is written already
";

/// The hunks of one change, with the lines around them.
pub(super) fn difference(texts: &Texts, hunks: &[Hunk]) -> String {
    let mut page = Page {
        out: String::new(),
        width: texts.old.len().to_string().len(),
    };
    let mut next = hunks[0].old.start.saturating_sub(CONTEXT);
    for (index, hunk) in hunks.iter().enumerate() {
        let start = hunk.old.start.saturating_sub(CONTEXT);
        if start > next {
            let _ = writeln!(page.out, "{DIM}{:>1$}{DIM:#}", "⋮", page.width);
        }
        page.context(texts, start.max(next)..hunk.old.start);

        let (mut went, mut came) = (HashMap::new(), HashMap::new());
        for pair in texts.pairs(hunk) {
            if let (Some(old), Some(new)) = pair {
                let (old_words, new_words): (Vec<_>, Vec<_>) =
                    replaced(texts.old[old], texts.new[new]).into_iter().unzip();
                went.insert(old, old_words);
                came.insert(new, new_words);
            }
        }
        for old in hunk.old.clone() {
            page.line(
                Some(old),
                ('-', RED),
                texts.old[old],
                &went.remove(&old).unwrap_or_default(),
            );
        }
        for new in hunk.new.clone() {
            page.line(
                None,
                ('+', GREEN),
                texts.new[new],
                &came.remove(&new).unwrap_or_default(),
            );
        }
        let limit = hunks
            .get(index + 1)
            .map_or(texts.old.len(), |next| next.old.start);
        next = limit.min(hunk.old.end + CONTEXT);
        page.context(texts, hunk.old.end..next);
    }
    page.out
}

/// The keys. `alike` counts the other changes that `A` would accept.
pub(super) fn prompt(alike: usize) -> String {
    let all = format!("accept with {alike} alike");
    let keys = [
        ("a", "accept"),
        ("r", "reject"),
        ("s", "skip"),
        ("A", &all),
        ("u", "undo"),
        ("q", "quit"),
        ("?", "help"),
    ];
    let offered = keys.iter().filter(|(key, _)| *key != "A" || alike > 0);
    offered
        .map(|(key, meaning)| format!("{KEY}{key}{KEY:#} {meaning}  "))
        .collect()
}

/// A test's text cannot steer the terminal.
pub(super) fn harmless(text: &[u8]) -> String {
    let letters = text.chars().map(|letter| match letter {
        '\t' => letter,
        _ if letter.is_control() => char::REPLACEMENT_CHARACTER,
        _ => letter,
    });
    letters.collect()
}

struct Page {
    out: String,
    /// Of the line numbers.
    width: usize,
}

impl Page {
    fn context(&mut self, texts: &Texts, lines: Range<usize>) {
        lines.for_each(|index| self.line(Some(index), (' ', Style::new()), texts.old[index], &[]));
    }

    fn line(
        &mut self,
        index: Option<usize>,
        (mark, style): (char, Style),
        text: &[u8],
        picked: &[Range<usize>],
    ) {
        let number = index
            .map(|index| (index + 1).to_string())
            .unwrap_or_default();
        let _ = write!(
            self.out,
            "{DIM}{number:>0$}{DIM:#} {style}{mark} {style:#}",
            self.width
        );
        let mut add = |style: Style, part: &[u8]| {
            if !part.is_empty() {
                let _ = write!(self.out, "{style}{}{style:#}", harmless(part));
            }
        };
        let mut copied = 0;
        for words in picked {
            add(style, &text[copied..words.start]);
            add(style.invert(), &text[words.clone()]);
            copied = words.end;
        }
        add(style, &text[copied..]);
        self.out.push('\n');
    }
}
