//! The error for IR that cannot be read.

use std::fmt;

/// Why IR was refused, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    /// Counted from 1. It is 0 when the input is not text.
    pub line: u32,
    /// In bytes, counted from 1.
    pub column: u32,
    pub message: String,
    /// The offending line, without its line ending. Empty when the input is not text.
    pub source_line: String,
}

impl ParseError {
    pub(crate) fn of_file(message: String) -> Self {
        ParseError {
            line: 0,
            column: 0,
            message,
            source_line: String::new(),
        }
    }

    pub(crate) fn at(source: &[u8], offset: usize, message: String) -> Self {
        let offset = offset.min(source.len());
        let starts = line_starts(source).take_while(|&start| start <= offset);
        let (line, start) = (2..).zip(starts).last().unwrap_or((1, 0));
        let length =
            memchr::memchr2(b'\n', b'\r', &source[start..]).unwrap_or(source.len() - start);
        ParseError {
            line,
            column: (offset - start) as u32 + 1,
            message,
            source_line: String::from_utf8_lossy(&source[start..][..length]).into_owned(),
        }
    }
}

/// Where each line but the first starts. A line ends with LF, CRLF or CR.
pub(crate) fn line_starts(text: &[u8]) -> impl Iterator<Item = usize> {
    let ends = memchr::memchr2_iter(b'\n', b'\r', text);
    ends.filter(|&end| !text[end..].starts_with(b"\r\n"))
        .map(|end| end + 1)
}

/// Prints `LINE:COLUMN: error: MESSAGE`, the source line and a caret. Put the file name and a
/// colon before it.
impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.line != 0 {
            write!(f, "{}:{}:", self.line, self.column)?;
        }
        write!(f, " error: {}", self.message)?;
        if self.source_line.is_empty() {
            return Ok(());
        }
        let indent: String = (self.source_line.char_indices())
            .take_while(|&(offset, _)| offset + 1 < self.column as usize)
            .map(|(_, character)| if character == '\t' { '\t' } else { ' ' })
            .collect();
        write!(f, "\n{}\n{indent}^", self.source_line)
    }
}

impl std::error::Error for ParseError {}
