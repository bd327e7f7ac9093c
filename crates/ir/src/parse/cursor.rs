//! Taking tokens, and saying what was expected instead.

use std::borrow::Cow;
use std::fmt;

use super::lexer::{Kind, Token, decimal};
use super::{Parser, Result, fail};
use crate::escape::{printed_name, unescape};
use crate::limits;

/// The name of a value, block or type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Name<'s> {
    Number(u32),
    Text(Cow<'s, [u8]>),
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Name::Number(number) => write!(f, "{number}"),
            Name::Text(text) => f.write_str(&printed_name(text)),
        }
    }
}

impl<'s> Token<'s> {
    pub(super) fn name(self) -> Result<Name<'s>> {
        if self.quoted {
            Ok(Name::Text(unescape(self.text)))
        } else if self.text.iter().all(u8::is_ascii_digit) {
            self.number().map(Name::Number)
        } else {
            Ok(Name::Text(self.text.into()))
        }
    }

    pub(super) fn number<T: TryFrom<u64>>(self) -> Result<T> {
        match decimal(self.text).and_then(|number| T::try_from(number).ok()) {
            Some(number) => Ok(number),
            None => fail(self.start, "this number is out of range"),
        }
    }
}

impl<'s> Parser<'s> {
    /// Returns the token that it passes.
    #[inline]
    pub(super) fn advance(&mut self) -> Token<'s> {
        let passed = self.token;
        self.lexer.read(&mut self.token);
        passed
    }

    #[inline]
    pub(super) fn offset(&self) -> usize {
        self.token.start
    }

    #[inline]
    pub(super) fn at(&self, mark: u8) -> bool {
        self.token.kind == Kind::Mark(mark)
    }

    /// Empty if the token is no word.
    #[inline]
    pub(super) fn word(&self) -> &'s [u8] {
        if self.token.kind == Kind::Word {
            self.token.text
        } else {
            b""
        }
    }

    #[inline]
    pub(super) fn eat_kind(&mut self, kind: Kind) -> Option<Token<'s>> {
        (self.token.kind == kind).then(|| self.advance())
    }

    #[inline]
    pub(super) fn eat(&mut self, mark: u8) -> bool {
        self.eat_kind(Kind::Mark(mark)).is_some()
    }

    #[inline]
    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        self.word() == word.as_bytes() && self.eat_kind(Kind::Word).is_some()
    }

    /// Takes a word that `lookup` knows.
    pub(super) fn eat_keyword<T>(&mut self, lookup: impl Fn(&'s [u8]) -> Option<T>) -> Option<T> {
        let found = lookup(self.word())?;
        self.advance();
        Some(found)
    }

    /// Takes a comma, and tells whether more operands follow it rather than attachments.
    pub(super) fn eat_operand_comma(&mut self) -> bool {
        self.eat(b',') && self.token.kind != Kind::MetadataName
    }

    #[inline]
    pub(super) fn expect(&mut self, mark: u8) -> Result<()> {
        if self.eat(mark) {
            Ok(())
        } else {
            self.expected(format_args!("'{}'", char::from(mark)))
        }
    }

    pub(super) fn expect_word(&mut self, word: &str) -> Result<()> {
        if self.eat_word(word) {
            Ok(())
        } else {
            self.expected(format_args!("'{word}'"))
        }
    }

    pub(super) fn expect_kind(&mut self, kind: Kind, description: &str) -> Result<Token<'s>> {
        self.eat_kind(kind)
            .map_or_else(|| self.expected(description), Ok)
    }

    pub(super) fn expect_keyword<T>(
        &mut self,
        lookup: impl Fn(&'s [u8]) -> Option<T>,
        description: &str,
    ) -> Result<T> {
        self.refuse_newer_keyword()?;
        self.eat_keyword(lookup)
            .map_or_else(|| self.expected(description), Ok)
    }

    /// Fails at a keyword that only later releases read.
    pub(super) fn refuse_newer_keyword(&self) -> Result<()> {
        if matches!(self.token.kind, Kind::Local | Kind::Global | Kind::String) {
            return Ok(());
        }
        let word = self.token.text;
        match self.builder.module.dialect.later_release_with(word) {
            Some(release) => fail(
                self.offset(),
                format!("'{}' is new in LLVM {release}", word.escape_ascii()),
            ),
            None => Ok(()),
        }
    }

    #[cold]
    pub(super) fn expected<T>(&self, what: impl fmt::Display) -> Result<T> {
        const SHOWN_BYTES: usize = 40;
        let written = &self.lexer.source[self.offset()..self.lexer.position];
        let message = match self.token.kind {
            Kind::UnclosedString => "this string is never closed".to_owned(),
            Kind::UnclosedComment => "this comment is never closed".to_owned(),
            Kind::End => format!("expected {what}, found the end of the file"),
            _ => format!(
                "expected {what}, found '{}'",
                written[..written.len().min(SHOWN_BYTES)].escape_ascii()
            ),
        };
        fail(self.offset(), message)
    }

    pub(super) fn unsigned<T: TryFrom<u64>>(&mut self) -> Result<T> {
        self.expect_kind(Kind::Integer, "a number")?.number()
    }

    pub(super) fn string(&mut self) -> Result<Cow<'s, [u8]>> {
        Ok(unescape(
            self.expect_kind(Kind::String, "a quoted string")?.text,
        ))
    }

    pub(super) fn text_string(&mut self) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.string()?).into_owned())
    }

    pub(super) fn parenthesized<T>(
        &mut self,
        inner: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.expect(b'(')?;
        let parsed = inner(self)?;
        self.expect(b')')?;
        Ok(parsed)
    }

    /// Items between commas, up to and including `close`.
    pub(super) fn list(
        &mut self,
        close: u8,
        mut item: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if self.eat(close) {
            return Ok(());
        }
        loop {
            item(self)?;
            if !self.eat(b',') {
                return self.expect(close);
            }
        }
    }

    /// Runs a rule that can contain itself.
    pub(super) fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth >= limits::NESTING {
            return fail(
                self.offset(),
                format!(
                    "nested more than {} deep, which is the limit",
                    limits::NESTING
                ),
            );
        }
        self.depth += 1;
        let parsed = inner(self);
        self.depth -= 1;
        parsed
    }

    /// `align N` without its keyword, in bytes.
    pub(super) fn alignment(&mut self) -> Result<u64> {
        let offset = self.offset();
        let bytes: u64 = self.unsigned()?;
        if !bytes.is_power_of_two() || bytes > 1 << 32 {
            return fail(
                offset,
                "an alignment must be a power of two, 4294967296 at most",
            );
        }
        Ok(bytes)
    }
}
