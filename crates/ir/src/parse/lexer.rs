//! Bytes to tokens, which borrow the source.

use costlit_text::{ByteRange, length_before, length_within, push_prefix};

use crate::error::line_starts;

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

/// What interrupts the fields of a debug node.
pub(super) enum FieldsEnd<'s> {
    Close,
    /// Still escaped.
    String(&'s [u8]),
    Reference {
        number: u32,
        offset: usize,
    },
    /// A node written in place, or a mistake.
    Other,
}

#[derive(Clone)]
pub(super) struct Lexer<'s> {
    pub(super) source: &'s [u8],
    pub(super) position: usize,
    /// Of `position`, so that instructions know their line.
    pub(super) line: u32,
}

const DIGIT: u8 = 1;
const WORD: u8 = 2;
const NAME: u8 = 4;
const METADATA_NAME: u8 = 8;
/// Starts white space or a comment.
const BLANK: u8 = 16;

const SMALL_LETTERS: ByteRange = ByteRange(b'a', b'z');
const CAPITALS: ByteRange = ByteRange(b'A', b'Z');
const DIGITS: ByteRange = ByteRange(b'0', b'9');
const UNDERSCORE: ByteRange = ByteRange::only(b'_');

const CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        classes[byte] = match byte as u8 {
            b'0'..=b'9' => DIGIT | WORD | NAME | METADATA_NAME,
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => WORD | NAME | METADATA_NAME,
            b'-' | b'$' | b'.' => NAME | METADATA_NAME,
            b'\\' => METADATA_NAME,
            b';' | b'/' | b'\t' | b'\r' | b'\n' | b' ' => BLANK,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

/// `None` for no digits, other bytes, or a number too large.
#[inline]
pub(super) fn decimal(digits: &[u8]) -> Option<u64> {
    const ALWAYS_FITS: usize = 19;
    if digits.is_empty() || digits.len() > ALWAYS_FITS {
        return str::from_utf8(digits)
            .ok()
            .filter(|text| !text.starts_with('+'))?
            .parse()
            .ok();
    }
    digits.iter().try_fold(0, |number, &digit| {
        digit
            .is_ascii_digit()
            .then(|| number * 10 + u64::from(digit - b'0'))
    })
}

/// The number that `text` starts with, and how many digits it has. `None` if it is too large.
#[inline(always)]
fn leading_number(text: &[u8]) -> Option<(u32, usize)> {
    const EACH_BYTE: u64 = u64::MAX / 0xff;
    if let Some(&bytes) = text.first_chunk() {
        // Up to seven digits take no branch.
        let digits = u64::from_le_bytes(bytes) ^ (0x30 * EACH_BYTE);
        let others = (digits | digits.wrapping_add(0x76 * EACH_BYTE)) & (0x80 * EACH_BYTE);
        if let length @ 1..8 = others.trailing_zeros() / 8 {
            let join = |parts: u64, bits: u32, base: u64, kept: u64| {
                (parts.wrapping_mul(base << bits | 1) >> bits) & kept
            };
            let pairs = join(digits << (64 - 8 * length), 8, 10, 0x00ff_00ff_00ff_00ff);
            let fours = join(pairs, 16, 100, 0x0000_ffff_0000_ffff);
            return Some((join(fours, 32, 10_000, u64::MAX) as u32, length as usize));
        }
    }
    leading_number_of_any_length(text)
}

fn leading_number_of_any_length(text: &[u8]) -> Option<(u32, usize)> {
    let length = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    Some((decimal(&text[..length])?.try_into().ok()?, length))
}

fn is(class: u8, byte: u8) -> bool {
    CLASSES[usize::from(byte)] & class != 0
}

/// How much of `text` is plain fields. They are half of a file that has debug information.
#[inline]
fn field_length(text: &[u8]) -> usize {
    /// Each starts a reference, a string, a node, a comment or a line, or ends a node.
    const STOPS: [u8; 8] = *b"!\"();/\r\n";
    length_before(STOPS, text)
}

/// From the `(` at the start through its `)`, if no metadata or comment comes first. A field whose
/// value is a constant can have one, as in `value: ptr inttoptr (i64 1 to ptr)`.
#[cold]
fn parenthesized(text: &[u8]) -> Option<&[u8]> {
    let (mut depth, mut in_string) = (0_usize, false);
    for (index, &byte) in text.iter().enumerate() {
        match byte {
            b'"' => in_string = !in_string,
            // LLVM escapes a line end in a string. Past one, each line could search the whole file.
            b'\n' | b'\r' if in_string => break,
            _ if in_string => {}
            b'!' | b';' => break,
            b'(' => depth += 1,
            b')' if depth == 1 => return Some(&text[..=index]),
            b')' => depth -= 1,
            _ => {}
        }
    }
    None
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
        let mut token = self.token(Kind::End, self.position, self.position, self.position);
        self.read(&mut token);
        token
    }

    /// A token that was returned would be copied, and that waits for all the stores that made it.
    pub(super) fn read(&mut self, token: &mut Token<'s>) {
        self.position += usize::from(self.byte(self.position) == b' ');
        match is(BLANK, self.byte(self.position)) {
            true => self.read_after_blanks(token),
            false => self.read_here(token),
        }
    }

    #[inline(never)]
    fn read_after_blanks(&mut self, token: &mut Token<'s>) {
        self.skip_blanks();
        self.read_here(token);
    }

    #[inline(always)]
    fn read_here(&mut self, token: &mut Token<'s>) {
        let start = self.position;
        let Some(&byte) = self.source.get(start) else {
            return *token = self.token(Kind::End, start, start, start);
        };
        match byte {
            _ if is(NAME, byte) => self.apart(token, move |it| it.bare(start, byte)),
            b'%' => self.apart(token, move |it| it.name(Kind::Local, start)),
            b'!' => self.apart(token, move |it| {
                it.numbered_or_named(start, Kind::MetadataNumber, Kind::MetadataName)
            }),
            b'@' | b'#' | b'"' | b'+' | b'/' => self.apart(token, move |it| it.rarer(start, byte)),
            _ => *token = self.token(Kind::Mark(byte), start, start, start + 1),
        }
    }

    /// Keeps a longer part of [`Self::read`] out of it, so that marks take few steps.
    #[inline(never)]
    fn apart(&mut self, token: &mut Token<'s>, part: impl FnOnce(&mut Self) -> Token<'s>) {
        *token = part(self);
    }

    #[inline(always)]
    fn rarer(&mut self, start: usize, first: u8) -> Token<'s> {
        match first {
            b'@' => self.name(Kind::Global, start),
            b'#' => self.numbered_or_named(start, Kind::AttributeGroup, Kind::DebugRecord),
            b'"' => self.string_or_label(start),
            b'+' if is(DIGIT, self.byte(start + 1)) => self.number(start),
            b'/' if self.byte(start + 1) == b'*' => {
                self.token(Kind::UnclosedComment, start, start, self.source.len())
            }
            _ => self.token(Kind::Mark(first), start, start, start + 1),
        }
    }

    /// Stops before the line's end, which a lone CR is too.
    pub(super) fn skip_line(&mut self) {
        let rest = &self.source[self.position..];
        self.position += length_before(*b"\n\r", rest);
    }

    /// Copies the fields of a debug node to `out`, without comments and line ends, up to the next
    /// thing that the parser must see.
    #[inline]
    pub(super) fn debug_fields(&mut self, out: &mut Vec<u8>) -> FieldsEnd<'s> {
        loop {
            let rest = &self.source[self.position..];
            let length = field_length(rest);
            push_prefix(out, rest, length);
            self.position += length;
            let end = match self.byte(self.position) {
                b'!' => (self.plain_reference(b""))
                    .map(|(number, offset)| FieldsEnd::Reference { number, offset }),
                b'"' => self.plain_string(b"").map(FieldsEnd::String),
                b';' | b'/' | b'\r' | b'\n' if self.skip_blanks() => continue,
                b'(' if let Some(part) = parenthesized(&rest[length..]) => {
                    out.extend_from_slice(part);
                    self.position += part.len();
                    self.line += line_starts(part).count() as u32;
                    continue;
                }
                _ => self.skip(b")").then_some(FieldsEnd::Close),
            };
            return end.unwrap_or(FieldsEnd::Other);
        }
    }

    /// After a `<`: the text up to the `>`, if it is only spaces and words with no capitals.
    #[inline]
    pub(super) fn plain_vector(&self) -> Option<&'s [u8]> {
        let words = [SMALL_LETTERS, DIGITS, UNDERSCORE, ByteRange::only(b' ')];
        let end = self.position + length_within(words, &self.source[self.position..]);
        (self.byte(end) == b'>').then(|| &self.source[self.position..end])
    }

    /// After a `<`: passes a shuffle mask that is spelled as LLVM prints it, and gives its lanes,
    /// with -1 for an undefined one.
    pub(super) fn plain_mask(&mut self) -> Option<Vec<i32>> {
        let (mut lanes, mut position) = (Vec::with_capacity(16), self.position);
        loop {
            self.source[position..].starts_with(b"i32 ").then_some(())?;
            let start = position + "i32 ".len();
            let end = self.run(WORD, start);
            lanes.push(match &self.source[start..end] {
                b"poison" | b"undef" => -1,
                digits => decimal(digits)?.try_into().ok()?,
            });
            match self.source[end..] {
                [b',', b' ', ..] => position = end + 2,
                [b'>', ..] => {
                    self.position = end + 1;
                    return Some(lanes);
                }
                _ => return None,
            }
        }
    }

    /// Passes `lead` and then a reference such as `!12`, if both come next. Gives its number and its offset.
    #[inline(always)]
    pub(super) fn plain_reference(&mut self, lead: &[u8]) -> Option<(u32, usize)> {
        let offset = self.position + lead.len();
        let rest = self.source[self.position..].strip_prefix(lead)?;
        let (number, length) = leading_number(rest.strip_prefix(b"!")?)?;
        self.position = offset + 1 + length;
        Some((number, offset))
    }

    /// Passes `lead` and then digits, if both come next.
    #[inline(always)]
    pub(super) fn plain_number(&mut self, lead: &[u8]) -> Option<u32> {
        let (number, length) = leading_number(self.source[self.position..].strip_prefix(lead)?)?;
        self.position += lead.len() + length;
        Some(number)
    }

    /// The same for a word, which may be empty.
    #[inline(always)]
    pub(super) fn plain_word(&mut self, lead: &[u8]) -> Option<&'s [u8]> {
        self.skip(lead).then_some(())?;
        let start = self.position;
        self.position = self.word_end(start);
        Some(&self.source[start..self.position])
    }

    /// The same for a string, which is given still escaped.
    #[inline(always)]
    pub(super) fn plain_string(&mut self, lead: &[u8]) -> Option<&'s [u8]> {
        let (start, quote) = (self.position, self.position + lead.len());
        (self.source[start..].starts_with(lead) && self.byte(quote) == b'"').then_some(())?;
        let token = self.quoted(Kind::String, quote, quote);
        if !token.quoted {
            self.position = start;
        }
        token.quoted.then_some(token.text)
    }

    /// Passes `text`, if it comes next. It must end a token, and its lines are not counted.
    #[inline(always)]
    pub(super) fn skip(&mut self, text: &[u8]) -> bool {
        let is_next = self.source[self.position..].starts_with(text);
        self.position += if is_next { text.len() } else { 0 };
        is_next
    }

    /// Passes plain fields and the `)` that closes them, if nothing else comes first.
    #[inline]
    pub(super) fn skip_plain_fields(&mut self) -> bool {
        self.position += field_length(&self.source[self.position..]);
        self.skip(b")")
    }

    /// Passes white space and comments, and tells whether there were any.
    #[inline(always)]
    fn skip_blanks(&mut self) -> bool {
        let start = self.position;
        loop {
            match self.byte(self.position) {
                b' ' | b'\t' => self.position += 1,
                b'\r' if self.byte(self.position + 1) == b'\n' => self.position += 1,
                b'\n' | b'\r' => {
                    let next_line = &self.source[self.position + 1..];
                    self.position += 1 + length_within([ByteRange::only(b' ')], next_line);
                    self.line += 1;
                }
                b';' => self.skip_line(),
                b'/' if self.byte(self.position + 1) == b'*' && self.skip_block_comment() => {}
                _ => return self.position > start,
            }
        }
    }

    fn skip_block_comment(&mut self) -> bool {
        let rest = &self.source[self.position + 2..];
        let Some(length) = memchr::memmem::find(rest, b"*/") else {
            return false;
        };
        self.line += line_starts(&rest[..length]).count() as u32;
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

    /// As [`Self::run`] for [`WORD`], where the run may be long.
    #[inline]
    fn word_end(&self, offset: usize) -> usize {
        let word = [SMALL_LETTERS, CAPITALS, DIGITS, UNDERSCORE];
        offset + length_within(word, &self.source[offset..])
    }

    /// The same for [`NAME`].
    #[inline]
    fn name_end(&self, offset: usize) -> usize {
        let [dash_and_dot, dollar] = [ByteRange(b'-', b'.'), ByteRange::only(b'$')];
        let name = [
            SMALL_LETTERS,
            CAPITALS,
            DIGITS,
            UNDERSCORE,
            dash_and_dot,
            dollar,
        ];
        offset + length_within(name, &self.source[offset..])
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

    #[inline(always)]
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

    #[inline(always)]
    fn name(&mut self, kind: Kind, start: usize) -> Token<'s> {
        match self.byte(start + 1) {
            b'"' => self.quoted(kind, start, start + 1),
            b'0'..=b'9' => self.token(kind, start, start + 1, self.run(DIGIT, start + 1)),
            byte if is(NAME, byte) => self.token(kind, start, start + 1, self.name_end(start + 1)),
            _ => self.token(Kind::Mark(self.source[start]), start, start, start + 1),
        }
    }

    #[inline(always)]
    fn numbered_or_named(&mut self, start: usize, numbered: Kind, named: Kind) -> Token<'s> {
        match self.byte(start + 1) {
            b'0'..=b'9' => self.token(numbered, start, start + 1, self.run(DIGIT, start + 1)),
            byte if is(METADATA_NAME, byte) => {
                let end = self.run(METADATA_NAME, self.word_end(start + 1));
                self.token(named, start, start + 1, end)
            }
            _ => self.token(Kind::Mark(self.source[start]), start, start, start + 1),
        }
    }

    #[inline(always)]
    fn string_or_label(&mut self, start: usize) -> Token<'s> {
        let mut token = self.quoted(Kind::String, start, start);
        if self.byte(self.position) == b':' {
            self.position += 1;
            token.kind = Kind::Label;
        }
        token
    }

    #[inline(always)]
    fn bare(&mut self, start: usize, first: u8) -> Token<'s> {
        let word_end = self.word_end(start);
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

    #[inline(always)]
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_numbers_read_as_long_ones_do() {
        let mut random = fastrand::Rng::with_seed(5);
        for _ in 0..20_000 {
            let mut text = Vec::from_iter((0..random.usize(..12)).map(|_| random.u8(b'0'..=b'9')));
            text.extend((0..random.usize(..10)).map(|_| random.u8(..)));
            assert_eq!(leading_number(&text), leading_number_of_any_length(&text));
        }
    }

    #[test]
    fn words_and_names_end_where_their_classes_do() {
        for byte in 0..=u8::MAX {
            let mut source = [b'a'; 40];
            source[3] = byte;
            let lexer = Lexer::new(&source);
            assert_eq!(lexer.word_end(0), lexer.run(WORD, 0));
            assert_eq!(lexer.name_end(0), lexer.run(NAME, 0));
        }
    }
}
