//! Writes messages as LLVM does: the place, the text, the quoted line and a caret.

use super::log::Message;
use super::{Severity, Sources};

const TAB_WIDTH: usize = 8;

/// Each message quotes a line, so many messages about a long line could fill memory.
pub(super) const MAX_REPORT_BYTES: usize = 128 << 20;

/// Terminal escape sequences. They are LLVM's, byte for byte.
pub(super) mod color {
    pub(crate) const RESET: &str = "\x1b[0m";
    pub(crate) const BOLD: &str = "\x1b[1m";
    pub(crate) const GREY: &str = "\x1b[0;1;30m";
    pub(crate) const RED: &str = "\x1b[0;1;31m";
    pub(crate) const GREEN: &str = "\x1b[0;1;32m";
    pub(crate) const BLUE: &str = "\x1b[0;1;34m";
    pub(crate) const MAGENTA: &str = "\x1b[0;1;35m";
    pub(crate) const CYAN: &str = "\x1b[0;1;36m";
    pub(crate) const ON_CYAN: &str = "\x1b[0;1;46m";
}

/// Output that may be in colour.
pub(crate) struct Page {
    bytes: Vec<u8>,
    pub(super) has_color: bool,
}

impl Page {
    pub(crate) fn new(has_color: bool) -> Self {
        Self {
            bytes: Vec::new(),
            has_color,
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.bytes.len() >= MAX_REPORT_BYTES
    }

    pub(crate) fn finish(mut self) -> Vec<u8> {
        if self.is_full() {
            let limit = MAX_REPORT_BYTES >> 20;
            let note = format!("\nnote: the rest is past the limit of {limit} MiB\n");
            self.bytes.extend(note.bytes());
        }
        self.bytes
    }

    pub(super) fn write(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        if !self.is_full() {
            self.bytes.extend_from_slice(text.as_ref());
        }
        self
    }

    pub(super) fn repeat(&mut self, byte: u8, count: usize) -> &mut Self {
        if !self.is_full() {
            self.bytes.resize(self.bytes.len() + count, byte);
        }
        self
    }

    pub(super) fn color(&mut self, escape: &str) -> &mut Self {
        if self.has_color {
            self.write(escape)
        } else {
            self
        }
    }

    fn paint(&mut self, escape: &str, text: impl AsRef<[u8]>) -> &mut Self {
        self.color(escape).write(text).color(color::RESET)
    }
}

pub(crate) fn write_message(page: &mut Page, message: &Message, sources: &Sources<'_>) {
    if page.is_full() {
        return;
    }
    let Some(place) = message.place else {
        page.write(format!("error: {}\n", message.text));
        return;
    };
    let (label_color, label) = match message.severity {
        Severity::Error => (color::RED, "error: "),
        Severity::Remark => (color::BLUE, "remark: "),
        Severity::Note => (color::GREY, "note: "),
    };
    let source = sources.get(place.source);
    let location = sources.locate(place);
    let position = format!(":{}:{}: ", location.line, location.column);
    page.paint(color::BOLD, [source.name, position.as_bytes()].concat());
    page.paint(label_color, label)
        .paint(color::BOLD, format!("{}\n", message.text));

    let line = &source.text[source.quoted_line(place.offset)];
    page.write(expand_tabs(line, line, |_| b' '));
    // Bytes are columns only in ASCII.
    if line.is_ascii() {
        let carets = carets(location.column - 1, message.length, line.len());
        page.paint(color::GREEN, expand_tabs(&carets, line, |caret| caret));
    }
    if message.is_spaced {
        page.write("\n");
    }
}

fn carets(column: usize, length: usize, line_length: usize) -> Vec<u8> {
    let mut carets = vec![b' '; column];
    carets.push(b'^');
    carets.resize((column + length).min(line_length).max(column + 1), b'~');
    carets
}

/// Widens each byte of `text` that lines up with a tab in `line`, and ends it with a newline.
fn expand_tabs(text: &[u8], line: &[u8], filler: impl Fn(u8) -> u8) -> Vec<u8> {
    let mut expanded = Vec::with_capacity(text.len() + 1);
    for (index, &byte) in text.iter().enumerate() {
        if line.get(index) == Some(&b'\t') {
            expanded.resize(
                (expanded.len() + 1).next_multiple_of(TAB_WIDTH),
                filler(byte),
            );
        } else {
            expanded.push(byte);
        }
    }
    expanded.push(b'\n');
    expanded
}
