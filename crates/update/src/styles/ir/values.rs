//! Finds the values that a line of IR names.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Sort {
    /// `%name`, which may be a block or a type too.
    Local,
    /// `name:` at the start of a block.
    Label,
    /// `@0`
    Global,
    /// `#0`
    Attributes,
    /// `!0`
    Metadata,
}

pub(super) struct Value<'a> {
    pub(super) sort: Sort,
    /// Without its sigil.
    pub(super) name: &'a [u8],
    /// Where the name stands in its line.
    pub(super) range: Range<usize>,
}

pub(super) fn is_number(name: &[u8]) -> bool {
    name.iter().all(u8::is_ascii_digit)
}

fn name_at(line: &[u8], start: usize) -> &[u8] {
    let is_name_byte = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_$.-".contains(byte);
    &line[start..][..line[start..].iter().take_while(is_name_byte).count()]
}

/// Takes a line without its indent. A quoted name is not found, and neither is one that touches
/// a square bracket, as a capture could not stand there.
pub(super) fn values(line: &[u8]) -> impl Iterator<Item = Value<'_>> {
    let first = name_at(line, 0);
    let label = (!first.is_empty() && &line[first.len()..] == b":").then_some(Value {
        sort: Sort::Label,
        name: first,
        range: 0..first.len(),
    });
    let sigils = (0..line.len()).filter(|&at| matches!(line[at], b'%' | b'@' | b'#' | b'!'));
    label.into_iter().chain(sigils.filter_map(|at| {
        let name = name_at(line, at + 1);
        let range = at + 1..at + 1 + name.len();
        let (before, after) = (&line[..at], &line[range.end..]);
        let stands_free =
            !before.ends_with(b"[") && matches!(after, [] | [b',' | b' ' | b'(' | b')' | b'}', ..]);
        let sort = match line[at] {
            _ if name.is_empty() || !stands_free => return None,
            b'%' => Sort::Local,
            _ if !is_number(name) => return None,
            b'@' => Sort::Global,
            b'#' => Sort::Attributes,
            _ => Sort::Metadata,
        };
        Some(Value { sort, name, range })
    }))
}
