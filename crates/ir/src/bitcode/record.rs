//! One record, and taking its fields in order.

use super::{Result, damaged, fail};

#[derive(Default)]
pub(super) struct Record<'s> {
    pub(super) code: u64,
    /// In bytes, from the start of the bitcode.
    pub(super) offset: usize,
    pub(super) fields: Vec<u64>,
    pub(super) blob: &'s [u8],
    /// How many fields have been taken.
    pub(super) taken: usize,
}

impl Record<'_> {
    pub(super) fn peek(&self) -> Option<u64> {
        self.fields.get(self.taken).copied()
    }

    #[inline]
    pub(super) fn optional(&mut self) -> Option<u64> {
        let field = self.peek()?;
        self.taken += 1;
        Some(field)
    }

    #[inline]
    pub(super) fn next(&mut self) -> Result<u64> {
        self.optional().map_or_else(|| self.too_short(), Ok)
    }

    pub(super) fn narrow<T: TryFrom<u64>>(&mut self) -> Result<T> {
        T::try_from(self.next()?).or_else(|_| self.damaged("a number is out of range"))
    }

    /// A number with its sign in the lowest bit.
    pub(super) fn signed(&mut self) -> Result<i64> {
        self.next().map(signed)
    }

    pub(super) fn flag(&mut self) -> Result<bool> {
        Ok(self.next()? != 0)
    }

    /// The next fields, with zeros for those that the writer left out.
    pub(super) fn padded<const N: usize>(&mut self) -> [u64; N] {
        std::array::from_fn(|_| self.optional().unwrap_or(0))
    }

    pub(super) fn remaining(&self) -> usize {
        self.fields.len() - self.taken
    }

    pub(super) fn has_more(&self) -> bool {
        self.remaining() > 0
    }

    pub(super) fn several(&mut self, count: usize) -> Result<&[u64]> {
        if count > self.remaining() {
            return self.too_short();
        }
        self.taken += count;
        Ok(&self.fields[self.taken - count..self.taken])
    }

    pub(super) fn rest(&mut self) -> &[u64] {
        let start = std::mem::replace(&mut self.taken, self.fields.len());
        &self.fields[start..]
    }

    /// All the rest, a byte in each field.
    pub(super) fn text(&mut self) -> Vec<u8> {
        bytes(self.rest())
    }

    /// Text that starts with its length.
    pub(super) fn counted_text(&mut self) -> Result<Vec<u8>> {
        let length = self.narrow()?;
        self.several(length).map(bytes)
    }

    /// Text that ends with a zero.
    pub(super) fn terminated_text(&mut self) -> Result<Vec<u8>> {
        let rest = self.fields[self.taken..].iter();
        let text = bytes(self.several(rest.take_while(|&&field| field != 0).count())?);
        self.next().map(|_| text)
    }

    /// The entry of one of the file's tables that the next field names.
    #[inline]
    pub(super) fn entry<'t, T>(&mut self, table: &'t [T], what: &str) -> Result<&'t T> {
        let index = self.next()?;
        self.entry_at(index, table, what)
    }

    #[inline]
    pub(super) fn entry_at<'t, T>(&self, index: u64, table: &'t [T], what: &str) -> Result<&'t T> {
        let entry = usize::try_from(index)
            .ok()
            .and_then(|index| table.get(index));
        entry.map_or_else(
            || self.damaged(format_args!("there is no {what} {index}")),
            Ok,
        )
    }

    /// The one of the format's `choices` that the next field names.
    pub(super) fn choice<T: Copy>(&mut self, choices: &[T], what: &str) -> Result<T> {
        let index: usize = self.narrow()?;
        let choice = choices.get(index).copied();
        choice.map_or_else(|| self.unknown(format_args!("{what} {index}")), Ok)
    }

    pub(super) fn fail<T>(&self, message: impl Into<String>) -> Result<T> {
        fail(self.offset, message)
    }

    pub(super) fn damaged<T>(&self, what: impl std::fmt::Display) -> Result<T> {
        damaged(self.offset, what)
    }

    /// An error for what a later release of LLVM may write.
    #[cold]
    pub(super) fn unknown<T>(&self, what: impl std::fmt::Display) -> Result<T> {
        self.fail(format!(
            "unknown {what}: the file is damaged, or from a release after LLVM 22"
        ))
    }

    fn too_short<T>(&self) -> Result<T> {
        self.damaged("a record is too short")
    }
}

pub(super) fn signed(field: u64) -> i64 {
    match field {
        1 => i64::MIN,
        _ if field & 1 == 0 => (field >> 1) as i64,
        _ => -((field >> 1) as i64),
    }
}

fn bytes(fields: &[u64]) -> Vec<u8> {
    fields.iter().map(|&field| field as u8).collect()
}
