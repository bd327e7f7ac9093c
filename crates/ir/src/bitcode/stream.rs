//! The bitstream: blocks, records, and the abbreviations that pack records.

use std::iter;

use super::bits::{Bits, Scalar};
use super::{MAGIC, Record, Result, damaged, fail, packings};
use crate::limits;
use crate::model::ids::Span;

pub(super) struct Stream<'s> {
    bits: Bits<'s>,
    /// The abbreviations that every block with an id starts with, by that id.
    shared: [Vec<Abbreviation>; BLOCK_IDS],
    /// How many more things the file may describe.
    allowance: usize,
}

pub(super) struct Block {
    pub(super) id: u64,
    /// Of the number that starts each entry.
    width: u32,
    /// Both in bits.
    start: usize,
    end: usize,
    abbreviations: Vec<Abbreviation>,
}

pub(super) enum Entry {
    Record,
    /// Read it or skip it next.
    Block(Block),
    End,
}

/// A place in a block, to come back to.
pub(super) struct Mark {
    position: usize,
    abbreviations: usize,
}

/// How the code and fields of a record are written.
struct Abbreviation {
    scalars: Vec<Scalar>,
    tail: Tail,
    /// Whether it is one of the [`packings`].
    is_packing: bool,
}

#[derive(Clone, Copy)]
enum Tail {
    None,
    Array(Scalar),
    Blob,
}

const END_BLOCK: u64 = 0;
const ENTER_BLOCK: u64 = 1;
const DEFINE_ABBREVIATION: u64 = 2;
const PLAIN_RECORD: u64 = 3;
const FIRST_ABBREVIATION: u64 = 4;
const OUTERMOST_WIDTH: u32 = 2;
const WIDEST_FIELD: u64 = 32;
/// No block with a greater id is read.
const BLOCK_IDS: usize = 32;

impl Block {
    pub(super) fn offset(&self) -> usize {
        self.start / 8
    }
}

impl<'s> Stream<'s> {
    pub(super) fn new(bytes: &'s [u8]) -> Self {
        Stream {
            bits: Bits { bytes, position: 0 },
            shared: Default::default(),
            allowance: (bytes.len().saturating_mul(limits::BITCODE_ITEMS_PER_BYTE))
                .saturating_add(limits::BITCODE_ITEMS),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.bits.bytes.len()
    }

    pub(super) fn bytes(&self) -> &'s [u8] {
        self.bits.bytes
    }

    /// Where a part of a blob is.
    pub(super) fn place_of(&self, part: &[u8]) -> Span {
        let start = part.as_ptr().addr() - self.bits.bytes.as_ptr().addr();
        Span::new(start, start + part.len())
    }

    pub(super) fn offset(&self) -> usize {
        self.bits.offset()
    }

    /// In bits.
    pub(super) fn position(&self) -> usize {
        self.bits.position
    }

    /// Accounts for things that take memory or time, and may take no room in the file.
    #[inline]
    pub(super) fn spend(&mut self, items: usize) -> Result<()> {
        spend(&mut self.allowance, items, self.bits.offset())
    }

    /// `None` at the end of the file, or at the padding that a container adds.
    pub(super) fn outermost_block(&mut self) -> Result<Option<Block>> {
        let rest = &self.bits.bytes[self.offset()..];
        if rest.iter().all(|byte| matches!(byte, 0 | b'\n')) {
            return Ok(None);
        }
        if rest.starts_with(MAGIC) {
            self.bits.position += 8 * MAGIC.len();
        }
        match self.bits.fixed(OUTERMOST_WIDTH)? {
            ENTER_BLOCK => self.enter().map(Some),
            _ => damaged(self.offset(), "expected a block"),
        }
    }

    pub(super) fn skip(&mut self, block: &Block) {
        self.bits.position = block.end;
    }

    pub(super) fn rewind(&mut self, block: &Block) {
        self.bits.position = block.start;
    }

    pub(super) fn go_to(&mut self, position: usize) {
        self.bits.position = position;
    }

    pub(super) fn mark(&self, block: &Block) -> Mark {
        Mark {
            position: self.bits.position,
            abbreviations: block.abbreviations.len(),
        }
    }

    pub(super) fn go_back(&mut self, block: &mut Block, mark: Mark) {
        self.bits.position = mark.position;
        block.abbreviations.truncate(mark.abbreviations);
    }

    /// Fills in `record` if that is what comes next.
    #[inline(always)]
    pub(super) fn next(&mut self, block: &mut Block, record: &mut Record<'s>) -> Result<Entry> {
        record.offset = self.offset();
        match self.entry_kind(block)? {
            kind @ PLAIN_RECORD.. => self.record(block, kind, record).map(|()| Entry::Record),
            kind => self.other_entry(kind, block, record),
        }
    }

    /// A quicker [`Self::next`] for a record in one of the [`packings`]. It gives the code and the
    /// fields, or passes nothing.
    #[inline(always)]
    pub(super) fn next_packed<const N: usize>(
        &mut self,
        block: &Block,
        packing: [Scalar; N],
    ) -> Option<[u64; N]> {
        let (found, mut bits) = self.next_abbreviation(block)?;
        (found.is_packing && found.scalars.len() == N).then_some(())?;
        let fields = bits.short_fields(packing)?;
        self.bits = bits;
        Some(fields)
    }

    /// The same for a number and a name in six-bit characters, which replaces `name`.
    #[inline]
    pub(super) fn next_name(&mut self, block: &Block, name: &mut Vec<u8>) -> Option<[u64; 2]> {
        let (found, mut bits) = self.next_abbreviation(block)?;
        let (&[Scalar::Literal(code), Scalar::Variable(8)], Tail::Array(Scalar::Character)) =
            (&found.scalars[..], found.tail)
        else {
            return None;
        };
        let [number, length] = bits.short_fields([Scalar::Variable(8), Scalar::Variable(6)])?;
        bits.characters(length as usize, name)?;
        self.bits = bits;
        Some([code, number])
    }

    /// Of the next entry, with the bits that follow its kind.
    #[inline(always)]
    fn next_abbreviation<'a>(&'a self, block: &'a Block) -> Option<(&'a Abbreviation, Bits<'s>)> {
        let mut bits = Bits { ..self.bits };
        let [kind] = bits.short_fields([Scalar::Fixed(block.width)])?;
        let found = abbreviation_of(&self.shared, block, kind)?;
        (self.bits.position < block.end).then_some((found, bits))
    }

    fn other_entry(
        &mut self,
        mut kind: u64,
        block: &mut Block,
        record: &mut Record<'s>,
    ) -> Result<Entry> {
        loop {
            match kind {
                END_BLOCK => return self.leave(block).map(|()| Entry::End),
                ENTER_BLOCK => return self.enter().map(Entry::Block),
                DEFINE_ABBREVIATION => block.abbreviations.push(self.abbreviation()?),
                kind => return self.record(block, kind, record).map(|()| Entry::Record),
            }
            record.offset = self.offset();
            kind = self.entry_kind(block)?;
        }
    }

    /// Reads the block that defines abbreviations for other blocks.
    pub(super) fn block_info(&mut self, block: Block) -> Result<()> {
        const CHOOSE_BLOCK: u64 = 1;
        let (mut chosen, mut record) = (None, Record::default());
        loop {
            match (self.entry_kind(&block)?, chosen) {
                (END_BLOCK, _) => return self.leave(&block),
                (DEFINE_ABBREVIATION, Some(id)) => {
                    let abbreviation = self.abbreviation()?;
                    if let Some(shared) = self.shared.get_mut(id as usize) {
                        shared.push(abbreviation);
                    }
                }
                (PLAIN_RECORD, _) => {
                    self.record(&block, PLAIN_RECORD, &mut record)?;
                    if record.code == CHOOSE_BLOCK {
                        chosen = record.optional();
                    }
                }
                _ => return damaged(self.offset(), "expected an abbreviation"),
            }
        }
    }

    #[inline]
    fn entry_kind(&mut self, block: &Block) -> Result<u64> {
        if self.bits.position >= block.end {
            return damaged(self.offset(), "a block is longer than it says");
        }
        self.bits.fixed(block.width)
    }

    fn enter(&mut self) -> Result<Block> {
        let (id, width) = (self.bits.variable(8)?, self.bits.variable(4)?);
        self.bits.align();
        let words = self.bits.fixed(32)?;
        let start = self.bits.position;
        if words * 4 > self.bits.bytes_left() as u64 {
            return self.bits.cut_short();
        }
        if !(2..=WIDEST_FIELD).contains(&width) {
            return damaged(self.offset(), "the entries of a block have a wrong width");
        }
        let end = start + words as usize * 32;
        Ok(Block {
            id,
            width: width as u32,
            start,
            end,
            abbreviations: Vec::new(),
        })
    }

    fn leave(&mut self, block: &Block) -> Result<()> {
        self.bits.align();
        if self.bits.position == block.end {
            Ok(())
        } else {
            damaged(self.offset(), "a block does not end where it says")
        }
    }

    fn abbreviation(&mut self) -> Result<Abbreviation> {
        const ARRAY: u64 = 3;
        const BLOB: u64 = 5;
        let mut abbreviation = Abbreviation {
            scalars: Vec::new(),
            tail: Tail::None,
            is_packing: false,
        };
        for left in (0..self.bits.variable(5)?).rev() {
            match (self.encoding()?, left) {
                (Some(ARRAY), 1) => {
                    let encoding = self.encoding()?;
                    abbreviation.tail = Tail::Array(self.scalar(encoding)?);
                    break;
                }
                (Some(BLOB), 0) => abbreviation.tail = Tail::Blob,
                (encoding, _) => abbreviation.scalars.push(self.scalar(encoding)?),
            }
        }
        abbreviation.is_packing = matches!(abbreviation.tail, Tail::None)
            && packings::ALL.contains(&&abbreviation.scalars[..]);
        Ok(abbreviation)
    }

    /// `None` for a literal.
    fn encoding(&mut self) -> Result<Option<u64>> {
        match self.bits.fixed(1)? {
            0 => self.bits.fixed(3).map(Some),
            _ => Ok(None),
        }
    }

    fn scalar(&mut self, encoding: Option<u64>) -> Result<Scalar> {
        const FIXED: u64 = 1;
        const VARIABLE: u64 = 2;
        const CHARACTER: u64 = 4;
        Ok(match encoding {
            None => Scalar::Literal(self.bits.variable(8)?),
            Some(CHARACTER) => Scalar::Character,
            Some(encoding) => match (encoding, self.bits.variable(5)?) {
                (FIXED | VARIABLE, 0) => Scalar::Literal(0),
                (FIXED, width @ 1..=WIDEST_FIELD) => Scalar::Fixed(width as u32),
                (VARIABLE, width @ 2..=WIDEST_FIELD) => Scalar::Variable(width as u32),
                _ => return damaged(self.offset(), "an abbreviation is malformed"),
            },
        })
    }

    #[inline(never)]
    fn record(&mut self, block: &Block, kind: u64, record: &mut Record<'s>) -> Result<()> {
        let Stream {
            bits,
            shared,
            allowance,
            ..
        } = self;
        record.fields.clear();
        (record.taken, record.blob) = (0, &[]);
        let tail = match kind {
            PLAIN_RECORD => {
                spend(allowance, 1, bits.offset())?;
                record.fields.push(bits.six_bit_field()?);
                Tail::Array(Scalar::Variable(6))
            }
            _ => {
                let Some(Abbreviation { scalars, tail, .. }) = abbreviation_of(shared, block, kind)
                else {
                    return damaged(bits.offset(), "a record has no abbreviation");
                };
                spend(allowance, scalars.len(), bits.offset())?;
                bits.fields(scalars.iter().copied(), &mut record.fields)?;
                *tail
            }
        };
        match tail {
            Tail::None => {}
            Tail::Blob => record.blob = bits.blob()?,
            Tail::Array(scalar) => {
                let length = bits.six_bit_field()?;
                if length > limits::RECORD_FIELDS {
                    let limit = limits::RECORD_FIELDS;
                    return record.fail(format!(
                        "a record has more than {limit} fields, which is the limit"
                    ));
                }
                spend(allowance, length as usize, bits.offset())?;
                let length = length as usize;
                match scalar {
                    // Code of its own for each common kind.
                    Scalar::Variable(6) => {
                        bits.fields((0..length).map(|_| Scalar::Variable(6)), &mut record.fields)?
                    }
                    Scalar::Character => {
                        bits.fields((0..length).map(|_| Scalar::Character), &mut record.fields)?
                    }
                    Scalar::Fixed(width) => bits.fields(
                        (0..length).map(|_| Scalar::Fixed(width)),
                        &mut record.fields,
                    )?,
                    _ => bits.fields(iter::repeat_n(scalar, length), &mut record.fields)?,
                }
            }
        }
        record.code = record.next()?;
        Ok(())
    }
}

#[inline(always)]
fn abbreviation_of<'a>(
    shared: &'a [Vec<Abbreviation>],
    block: &'a Block,
    kind: u64,
) -> Option<&'a Abbreviation> {
    let index = kind.checked_sub(FIRST_ABBREVIATION)? as usize;
    let shared = shared.get(block.id as usize).map_or(&[][..], Vec::as_slice);
    match index.checked_sub(shared.len()) {
        None => shared.get(index),
        Some(own) => block.abbreviations.get(own),
    }
}

#[inline]
fn spend(allowance: &mut usize, items: usize, offset: usize) -> Result<()> {
    let Some(left) = allowance.checked_sub(items) else {
        return overspent(offset);
    };
    *allowance = left;
    Ok(())
}

#[cold]
fn overspent(offset: usize) -> Result<()> {
    fail(
        offset,
        format!(
            "the file is damaged, or past the limit of {} items and {} more for each byte",
            limits::BITCODE_ITEMS,
            limits::BITCODE_ITEMS_PER_BYTE
        ),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bitcode::block;

    /// The fields of the next record, and where it ends, if it is in this packing.
    fn packed<const N: usize>(
        stream: &mut Stream,
        block: &Block,
        packing: [Scalar; N],
    ) -> Option<(Vec<u64>, usize)> {
        let start = stream.position();
        let fields = stream.next_packed(block, packing)?;
        let end = std::mem::replace(&mut stream.bits.position, start);
        Some((fields.to_vec(), end))
    }

    fn named(stream: &mut Stream, block: &Block) -> Option<(Vec<u64>, usize)> {
        let (start, mut name) = (stream.position(), Vec::new());
        let fields = stream.next_name(block, &mut name)?.into_iter();
        let end = std::mem::replace(&mut stream.bits.position, start);
        Some((fields.chain(name.into_iter().map(u64::from)).collect(), end))
    }

    fn compare(stream: &mut Stream, mut block: Block, counts: &mut [usize; 4]) -> Result<()> {
        let mut record = Record::default();
        loop {
            let quick = [
                packed(stream, &block, packings::DEBUG_VALUE),
                packed(stream, &block, packings::INSTRUCTION_LOCATION),
                packed(stream, &block, packings::LOCATION),
                named(stream, &block),
            ];
            let entry = stream.next(&mut block, &mut record)?;
            for (quick, count) in quick.into_iter().zip(&mut *counts) {
                if let Some(quick) = quick {
                    assert_eq!(quick, (record.fields.clone(), stream.position()));
                    *count += 1;
                }
            }
            match entry {
                Entry::Record => {}
                Entry::Block(inner) if inner.id == block::INFO => stream.block_info(inner)?,
                Entry::Block(inner) => compare(stream, inner, counts)?,
                Entry::End => return Ok(()),
            }
        }
    }

    #[test]
    fn each_packing_is_one_of_llvms_and_reads_like_any_record() {
        let mut counts = [0; 4];
        for file in [
            &include_bytes!("../../tests/bitcode/loops.22.bc")[..],
            include_bytes!("../../tests/bitcode/instructions.22.bc"),
        ] {
            let mut stream = Stream::new(file);
            while let Ok(Some(block)) = stream.outermost_block() {
                assert!(compare(&mut stream, block, &mut counts).is_ok());
            }
        }
        assert!(counts.iter().all(|&count| count > 0), "{counts:?}");
    }
}
