//! Splits a line into words and operators.

use costlit_text::{ByteRange, length_within};

use crate::literal::protected;
use crate::syntax::{ParseError, Word};

#[derive(Debug)]
pub(crate) enum Token {
    Word(Word),
    Control(&'static str),
    /// An operator such as `>>`, and the stream number in front of it.
    Redirect(Option<u32>, &'static str),
}

/// Longer operators stand before their prefixes.
const REDIRECTS: [&str; 9] = ["&>>", "&>", ">>", ">&", ">|", ">", "<<", "<&", "<"];
const CONTROLS: [&str; 5] = ["&&", "||", "|", ";", "&"];

const USUAL_TOKENS: usize = 16;
const USUAL_WORD_BYTES: usize = 24;

pub(crate) fn tokenize(line: &str) -> Result<Vec<Token>, ParseError> {
    let mut lexer = Lexer { rest: line };
    let mut tokens = Vec::with_capacity(USUAL_TOKENS);
    loop {
        lexer.rest = lexer.rest.trim_ascii_start();
        if lexer.rest.is_empty() {
            return Ok(tokens);
        }
        tokens.push(match lexer.operator() {
            Some(operator) => operator,
            None => Token::Word(lexer.word()?),
        });
    }
}

struct Lexer<'a> {
    rest: &'a str,
}

fn ends_word(character: char) -> bool {
    character.is_ascii_whitespace() || matches!(character, '|' | '&' | ';' | '<' | '>')
}

impl<'a> Lexer<'a> {
    fn next(&mut self) -> Option<char> {
        let character = self.rest.chars().next()?;
        self.rest = &self.rest[character.len_utf8()..];
        Some(character)
    }

    /// Passes the characters that mean nothing to the shell, in quotes or out of them.
    fn ordinary_run(&mut self) -> &'a str {
        const ORDINARY: [ByteRange; 5] = [
            ByteRange(b'+', b':'),
            ByteRange::only(b'='),
            ByteRange(b'A', b'Z'),
            ByteRange::only(b'_'),
            ByteRange(b'a', b'z'),
        ];
        let run;
        (run, self.rest) = (self.rest).split_at(length_within(ORDINARY, self.rest.as_bytes()));
        run
    }

    fn operator(&mut self) -> Option<Token> {
        if !self
            .rest
            .starts_with(|first| char::is_ascii_digit(&first) || ends_word(first))
        {
            return None;
        }
        let digits = self.rest.bytes().take_while(u8::is_ascii_digit).count();
        let (number, after) = self.rest.split_at(digits);
        if let Some(operator) = REDIRECTS.into_iter().find(|text| after.starts_with(text))
            && (number.is_empty() || !operator.starts_with('&'))
        {
            self.rest = &after[operator.len()..];
            let stream = (digits > 0).then(|| number.parse().unwrap_or(u32::MAX));
            return Some(Token::Redirect(stream, operator));
        }
        let operator = CONTROLS
            .into_iter()
            .find(|text| self.rest.starts_with(text))?;
        self.rest = &self.rest[operator.len()..];
        Some(Token::Control(operator))
    }

    fn word(&mut self) -> Result<Word, ParseError> {
        let start = self.ordinary_run();
        if self.rest.chars().next().is_none_or(ends_word) {
            return Ok(Word::literal(start));
        }
        let mut word = WordBuilder::default();
        word.text.reserve(start.len() + USUAL_WORD_BYTES);
        word.text.push_str(start);
        // lit keeps a backslash that starts a word, and tests such as `grep \.foo` count on it.
        if start.is_empty() && self.rest.starts_with('\\') {
            self.next();
            word.push_literal('\\');
        }
        loop {
            word.text.push_str(self.ordinary_run());
            if self.rest.starts_with(ends_word) {
                break;
            }
            match self.next() {
                None => break,
                Some(quote @ ('\'' | '"')) => self.quoted(quote, &mut word)?,
                Some('\\') => word.push_literal(self.next().unwrap_or('\\')),
                Some(character) => word.push_unquoted(character),
            }
        }
        Ok(word.finish())
    }

    fn quoted(&mut self, quote: char, word: &mut WordBuilder) -> Result<(), ParseError> {
        loop {
            word.text.push_str(self.ordinary_run());
            let mut character = self.next().ok_or(ParseError::UnclosedQuote(quote))?;
            if character == quote {
                return Ok(());
            }
            if quote == '"' && character == '\\' && self.rest.starts_with(['"', '\\', '$']) {
                character = self.next().unwrap_or(character);
            }
            word.push_literal(character);
        }
    }
}

#[derive(Default)]
struct WordBuilder {
    text: String,
    /// The offsets in `text` of the characters that a glob acts on.
    active: Vec<usize>,
    has_wildcard: bool,
}

impl WordBuilder {
    fn push_literal(&mut self, character: char) {
        self.text.push(protected(character).unwrap_or(character));
    }

    fn push_unquoted(&mut self, character: char) {
        if matches!(character, '*' | '?' | '[' | ']') {
            self.active.push(self.text.len());
            self.has_wildcard |= matches!(character, '*' | '?');
        }
        self.push_literal(character);
    }

    fn pattern(&self) -> String {
        let mut pattern = String::new();
        for (offset, character) in self.text.char_indices() {
            let is_active = self.active.binary_search(&offset).is_ok();
            match character {
                // `**` means no more than `*`.
                '*' if is_active && pattern.ends_with('*') => {}
                '*' | '?' | '[' | ']' if !is_active => pattern.extend(['[', character, ']']),
                _ => pattern.push(character),
            }
        }
        pattern
    }

    fn finish(self) -> Word {
        Word {
            pattern: self.has_wildcard.then(|| self.pattern()),
            text: self.text,
        }
    }
}
