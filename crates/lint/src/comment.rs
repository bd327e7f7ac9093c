//! Where on a line a comment may start, in any of the languages that tests are written in.

use costlit_cost_test::{Line, is_word_byte};

/// What starts a comment. A longer one stands before any that it begins with.
const LEADERS: [&str; 12] = [
    ";", "//", "#", "/*", "<!--", "--", "(*", "*", "!", "@", "%", "'",
];

/// Text that starts with a word, and is a comment if its leader starts one in this file.
#[derive(Clone, Copy)]
pub(crate) struct Comment<'a> {
    pub(crate) line: Line<'a>,
    /// Empty where the word starts the line.
    pub(crate) leader: &'static str,
    /// The leader is repeated, as in `;;`, which marks prose or a line that is switched off.
    pub(crate) is_doubled: bool,
    /// It follows code on its line.
    pub(crate) is_trailing: bool,
    pub(crate) word: &'a str,
    /// The word and the rest of the line.
    pub(crate) text: &'a [u8],
}

impl<'a> Comment<'a> {
    /// The comment that is the whole line, or else the line's first word.
    pub(crate) fn starting(line: Line<'a>) -> Option<Self> {
        Self::at(line, line.text.trim_ascii_start(), false)
    }

    /// Whatever may be a comment after code. `marks` are the first bytes of the leaders to look for.
    pub(crate) fn trailing(line: Line<'a>, marks: [u8; 3]) -> impl Iterator<Item = Self> {
        let code = line.text.trim_ascii_start();
        let mut strings = Strings::default();
        memchr::memchr3_iter(marks[0], marks[1], marks[2], code)
            .filter(move |&start| start > 0 && !strings.hold(code, start))
            .filter(move |&start| code[start - 1] != code[start])
            .filter_map(move |start| Self::at(line, &code[start..], true))
            .filter(|comment| !comment.leader.is_empty())
    }

    fn at(line: Line<'a>, text: &'a [u8], is_trailing: bool) -> Option<Self> {
        let leader = leader_of(text);
        let after = &text[leader.len()..];
        let is_padding = |byte: &&u8| b" \t".contains(byte) || leader.as_bytes().contains(byte);
        let (padding, text) = after.split_at(after.iter().take_while(is_padding).count());
        // IR and assembly start names with these.
        if padding.is_empty() && matches!(leader, "%" | "@" | "!" | "*" | "'" | "--") {
            return None;
        }
        let length = text.iter().take_while(|&&byte| is_word_byte(byte)).count();
        let word = str::from_utf8(&text[..length]).ok()?;
        text.first()?.is_ascii_alphabetic().then_some(Self {
            line,
            leader,
            is_doubled: !padding.trim_ascii().is_empty(),
            is_trailing,
            word,
            text,
        })
    }

    pub(crate) fn rest(&self) -> &'a [u8] {
        &self.text[self.word.len()..]
    }

    /// What follows the colon, if the word has one.
    pub(crate) fn pattern(&self) -> Option<&'a [u8]> {
        let rest = self.rest();
        rest.strip_prefix(b"{LITERAL}")
            .unwrap_or(rest)
            .strip_prefix(b":")
    }
}

/// The leader that `text` starts with, or the empty one.
pub(crate) fn leader_of(text: &[u8]) -> &'static str {
    let starts_it = |leader: &&str| text.starts_with(leader.as_bytes());
    LEADERS.into_iter().find(starts_it).unwrap_or("")
}

/// Follows the double quotes of a line from left to right.
#[derive(Default)]
struct Strings {
    read: usize,
    is_open: bool,
}

impl Strings {
    fn hold(&mut self, code: &[u8], position: usize) -> bool {
        while self.read < position {
            match code[self.read] {
                b'"' => self.is_open = !self.is_open,
                b'\\' => self.read += 1,
                _ => {}
            }
            self.read += 1;
        }
        self.is_open
    }
}
