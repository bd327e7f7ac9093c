//! Bytes to tokens, which borrow the source.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A keyword or the name of a type.
    Word,
    /// A name, number or quoted name before a colon.
    Label,
    Integer,
    /// Decimal with a point, or starting with `0x`.
    Float,
    String,
    /// `%name`
    Local,
    /// `@name`
    Global,
    /// `$name`
    Comdat,
    /// `!name`
    MetadataName,
    /// `!12`
    MetadataNumber,
    /// `#12`
    AttributeGroup,
    /// `#dbg_value`
    DebugRecord,
    Ellipsis,
    /// Any other single byte.
    Mark(u8),
    UnclosedString,
    UnclosedComment,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'s> {
    pub(super) kind: Kind,
    pub(super) quoted: bool,
    pub(super) start: usize,
    /// Without sigil, quotes or colon, and still escaped.
    pub(super) text: &'s [u8],
}

#[derive(Clone)]
pub(super) struct Lexer<'s> {
    pub(super) source: &'s [u8],
    pub(super) position: usize,
    /// Counts the newlines outside strings, so that instructions know their line.
    pub(super) line: u32,
}

const DIGIT: u8 = 1;
const WORD: u8 = 2;
const NAME: u8 = 4;
const METADATA_NAME: u8 = 8;
const FIELD_STOP: u8 = 16;

const CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        classes[byte] = match byte as u8 {
            b'0'..=b'9' => DIGIT | WORD | NAME | METADATA_NAME,
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => WORD | NAME | METADATA_NAME,
            b'-' | b'$' | b'.' => NAME | METADATA_NAME,
            b'\\' => METADATA_NAME,
            b'!' | b'"' | b'(' | b')' | b';' | b'/' | b'\r' | b'\n' => FIELD_STOP,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

fn is(class: u8, byte: u8) -> bool {
    CLASSES[usize::from(byte)] & class != 0
}

impl<'s> Lexer<'s> {
    pub(super) fn new(source: &'s [u8]) -> Self {
        Lexer {
            source,
            position: 0,
            line: 1,
        }
    }

    pub(super) fn next(&mut self) -> Token<'s> {
        loop {
            let start = self.position;
            let Some(&byte) = self.source.get(start) else {
                return self.token(Kind::End, start, start, start);
            };
            match byte {
                b' ' | b'\t' | b'\r' => self.position += 1,
                b'\n' => {
                    self.position += 1;
                    self.line += 1;
                }
                b';' => self.skip_line(),
                b'/' if self.byte(start + 1) == b'*' => {
                    if !self.skip_block_comment() {
                        return self.token(Kind::UnclosedComment, start, start, self.source.len());
                    }
                }
                b'%' => return self.name(Kind::Local, start),
                b'@' => return self.name(Kind::Global, start),
                b'!' => {
                    return self.numbered_or_named(start, Kind::MetadataNumber, Kind::MetadataName);
                }
                b'#' => {
                    return self.numbered_or_named(start, Kind::AttributeGroup, Kind::DebugRecord);
                }
                b'"' => return self.string_or_label(start),
                _ if is(NAME, byte) => return self.bare(start, byte),
                b'+' if is(DIGIT, self.byte(start + 1)) => return self.number(start),
                _ => return self.token(Kind::Mark(byte), start, start, start + 1),
            }
        }
    }

    /// Stops before the newline.
    pub(super) fn skip_line(&mut self) {
        let rest = &self.source[self.position..];
        self.position += memchr::memchr(b'\n', rest).unwrap_or(rest.len());
    }

    /// Passes the text of a debug node up to a reference, string, parenthesis, comment or newline.
    pub(super) fn plain_fields(&mut self) -> &'s [u8] {
        let rest = &self.source[self.position..];
        let length = rest
            .iter()
            .position(|&byte| is(FIELD_STOP, byte))
            .unwrap_or(rest.len());
        self.position += length;
        &rest[..length]
    }

    fn skip_block_comment(&mut self) -> bool {
        let rest = &self.source[self.position + 2..];
        let Some(length) = memchr::memmem::find(rest, b"*/") else {
            return false;
        };
        self.line += memchr::memchr_iter(b'\n', &rest[..length]).count() as u32;
        self.position += length + 4;
        true
    }

    fn byte(&self, offset: usize) -> u8 {
        self.source.get(offset).copied().unwrap_or(0)
    }

    /// The end of the run of `class` bytes that starts at `offset`.
    fn run(&self, class: u8, offset: usize) -> usize {
        let rest = &self.source[offset..];
        offset
            + rest
                .iter()
                .position(|&byte| !is(class, byte))
                .unwrap_or(rest.len())
    }

    fn token(&mut self, kind: Kind, start: usize, text_start: usize, end: usize) -> Token<'s> {
        self.position = end;
        Token {
            kind,
            quoted: false,
            start,
            text: &self.source[text_start..end],
        }
    }

    fn quoted(&mut self, kind: Kind, start: usize, quote: usize) -> Token<'s> {
        let mut end = quote + 1;
        loop {
            let Some(length) = memchr::memchr2(b'"', b'\n', &self.source[end..]) else {
                return self.token(Kind::UnclosedString, start, start, self.source.len());
            };
            end += length + 1;
            if self.source[end - 1] == b'"' {
                self.position = end;
                return Token {
                    kind,
                    quoted: true,
                    start,
                    text: &self.source[quote + 1..end - 1],
                };
            }
            self.line += 1;
        }
    }

    fn name(&mut self, kind: Kind, start: usize) -> Token<'s> {
        match self.byte(start + 1) {
            b'"' => self.quoted(kind, start, start + 1),
            b'0'..=b'9' => self.token(kind, start, start + 1, self.run(DIGIT, start + 1)),
            byte if is(NAME, byte) => self.token(kind, start, start + 1, self.run(NAME, start + 1)),
            _ => self.token(Kind::Mark(self.source[start]), start, start, start + 1),
        }
    }

    fn numbered_or_named(&mut self, start: usize, numbered: Kind, named: Kind) -> Token<'s> {
        match self.byte(start + 1) {
            b'0'..=b'9' => self.token(numbered, start, start + 1, self.run(DIGIT, start + 1)),
            byte if is(METADATA_NAME, byte) => {
                self.token(named, start, start + 1, self.run(METADATA_NAME, start + 1))
            }
            _ => self.token(Kind::Mark(self.source[start]), start, start, start + 1),
        }
    }

    fn string_or_label(&mut self, start: usize) -> Token<'s> {
        let mut token = self.quoted(Kind::String, start, start);
        if self.byte(self.position) == b':' {
            self.position += 1;
            token.kind = Kind::Label;
        }
        token
    }

    fn bare(&mut self, start: usize, first: u8) -> Token<'s> {
        let word_end = self.run(WORD, start);
        let end = self.run(NAME, word_end);
        if self.byte(end) == b':' {
            let label = self.token(Kind::Label, start, start, end);
            self.position += 1;
            return label;
        }
        match first {
            b'0'..=b'9' => self.number(start),
            b'-' if is(DIGIT, self.byte(start + 1)) => self.number(start),
            b'$' => self.name(Kind::Comdat, start),
            b'.' if self.source[start..].starts_with(b"...") => {
                self.token(Kind::Ellipsis, start, start, start + 3)
            }
            b'-' | b'.' => self.token(Kind::Mark(first), start, start, start + 1),
            _ => self.token(Kind::Word, start, start, word_end),
        }
    }

    fn number(&mut self, start: usize) -> Token<'s> {
        if self.source[start..].starts_with(b"0x") {
            return self.token(Kind::Float, start, start, self.run(WORD, start));
        }
        let mut end = self.run(DIGIT, start + 1);
        if self.byte(end) != b'.' {
            return self.token(Kind::Integer, start, start, end);
        }
        end = self.run(DIGIT, end + 1);
        let digits = end + 1 + usize::from(matches!(self.byte(end + 1), b'+' | b'-'));
        if matches!(self.byte(end), b'e' | b'E') && is(DIGIT, self.byte(digits)) {
            end = self.run(DIGIT, digits);
        }
        self.token(Kind::Float, start, start, end)
    }
}
