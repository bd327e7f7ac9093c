//! Numbers of any size: how they are written, and expressions over them.

mod expression;
mod format;

pub(crate) use expression::{EvaluationError, Expression, Operator, Step};
pub(crate) use format::{Conversion, Format};

/// The radix that an integer's prefix names, and the text after that prefix.
pub(crate) fn split_radix(text: &[u8]) -> (u32, &[u8]) {
    match text {
        [b'0', b'x' | b'X', digits @ ..] => (16, digits),
        [b'0', b'b' | b'B', digits @ ..] => (2, digits),
        [b'0', b'o', digits @ ..] => (8, digits),
        [b'0', b'0'..=b'9', ..] => (8, &text[1..]),
        _ => (10, text),
    }
}
