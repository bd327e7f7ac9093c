//! Divides text into the tokens that a difference is made of.

use std::hash::Hasher;

use rustc_hash::FxHasher;

const COST_KINDS: [&str; 4] = ["RThru:", " CodeSize:", " Lat:", " SizeLat:"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Blank,
    /// One byte of punctuation.
    Mark,
    /// A number, or a cost in any of its forms.
    Number,
    Word,
}

pub(crate) fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

pub(crate) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

/// Whether a byte can belong to an operand such as `%a.b`, `@f` or `#-1`.
pub(crate) fn is_operand_byte(byte: u8) -> bool {
    is_word_byte(byte) || b"%@$#!.-".contains(&byte)
}

pub(crate) fn is_inside_word(text: &[u8], at: usize) -> bool {
    at > 0 && at < text.len() && is_word_byte(text[at - 1]) && is_word_byte(text[at])
}

pub(crate) fn run_length(text: &[u8], belongs: impl Fn(u8) -> bool) -> usize {
    text.iter().take_while(|&&byte| belongs(byte)).count()
}

/// The class and length of the token that `text` starts with.
pub(crate) fn first_token(text: &[u8]) -> Option<(Class, usize)> {
    let first = *text.first()?;
    Some(if is_blank(first) {
        (Class::Blank, run_length(text, is_blank))
    } else if !is_word_byte(first) {
        (Class::Mark, 1)
    } else if let Some(length) = four_costs_length(text) {
        (Class::Number, length)
    } else {
        let word = &text[..run_length(text, is_word_byte)];
        let is_number = first.is_ascii_digit() || word == b"Invalid";
        (
            if is_number {
                Class::Number
            } else {
                Class::Word
            },
            word.len(),
        )
    })
}

pub(crate) fn tokens(mut text: &[u8]) -> impl Iterator<Item = (Class, &[u8])> {
    std::iter::from_fn(move || {
        let (class, length) = first_token(text)?;
        Some((class, text.split_off(..length)?))
    })
}

/// The cost printer gives one number where all four kinds agree, so the four are one token too.
fn four_costs_length(text: &[u8]) -> Option<usize> {
    COST_KINDS.iter().try_fold(0, |length, label| {
        let digits = run_length(text[length..].strip_prefix(label.as_bytes())?, is_word_byte);
        (digits > 0).then_some(length + label.len() + digits)
    })
}

/// The distinct tokens of some texts, which tell quickly how alike two lines can be.
#[derive(Debug)]
pub(crate) struct Vocabulary(Box<[u32]>);

impl Vocabulary {
    pub(crate) fn of<'t>(texts: impl IntoIterator<Item = &'t [u8]>) -> Self {
        let hash = |token: &[u8]| {
            let mut hasher = FxHasher::default();
            token
                .iter()
                .for_each(|byte| hasher.write_u8(byte.to_ascii_lowercase()));
            hasher.finish() as u32
        };
        let tokens = texts
            .into_iter()
            .flat_map(tokens)
            .filter(|(class, _)| *class != Class::Blank);
        let mut hashes: Vec<u32> = tokens.map(|(_, token)| hash(token)).collect();
        hashes.sort_unstable();
        hashes.dedup();
        Self(hashes.into())
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn shared_with(&self, other: &Self) -> usize {
        self.0
            .iter()
            .filter(|hash| other.0.binary_search(hash).is_ok())
            .count()
    }
}
