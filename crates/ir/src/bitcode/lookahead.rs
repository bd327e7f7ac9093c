//! Unpacks records on a second thread, ahead of the one that makes a module of them.
//!
//! The reader never waits: it unpacks for itself whatever has not come yet.

use std::sync::mpsc::{self, Receiver, SyncSender};

use rayon::Scope;

use super::stream::{Block, Entry, Stream};
use super::{Record, block};

const FIELDS_PER_BATCH: usize = 8 << 10;
const BATCHES_AHEAD: usize = 8;

#[derive(Default)]
pub(super) struct Lookahead {
    batches: Option<Receiver<Batch>>,
    batch: Batch,
    /// The first of its records that the reader has not passed.
    next: usize,
}

#[derive(Default)]
struct Batch {
    records: Vec<Unpacked>,
    /// Narrow, as they all pass from one core to another.
    fields: Vec<u32>,
}

struct Unpacked {
    /// In the stream.
    bits: std::ops::Range<usize>,
    /// In the batch.
    fields: std::ops::Range<usize>,
}

impl Lookahead {
    /// The other thread's work ends when this is dropped.
    pub(super) fn start<'s>(scope: &Scope<'s>, bitcode: &'s [u8]) -> Self {
        let (sender, batches) = mpsc::sync_channel(BATCHES_AHEAD);
        let mut unpacker = Unpacker::new(bitcode, sender);
        scope.spawn(move |_| _ = unpacker.file());
        Self {
            batches: Some(batches),
            ..Self::default()
        }
    }

    /// The fields of the record that starts at this bit, and the bit at which it ends.
    #[inline]
    pub(super) fn record_at(&mut self, start: usize) -> Option<(&[u32], usize)> {
        loop {
            match self.batch.records.get(self.next) {
                None => self.take_batch()?,
                Some(record) if record.bits.start < start => self.next += 1,
                Some(_) => break,
            }
        }
        let Unpacked { bits, fields } = &self.batch.records[self.next];
        (bits.start == start).then(|| (&self.batch.fields[fields.clone()], bits.end))
    }

    #[inline(never)]
    fn take_batch(&mut self) -> Option<()> {
        (self.batch, self.next) = (self.batches.as_ref()?.try_recv().ok()?, 0);
        Some(())
    }
}

/// It stops at any error, which the reader will come to by itself.
struct Unpacker<'s> {
    stream: Stream<'s>,
    record: Record<'s>,
    batch: Batch,
    sender: SyncSender<Batch>,
}

impl<'s> Unpacker<'s> {
    fn new(bitcode: &'s [u8], sender: SyncSender<Batch>) -> Self {
        Self {
            stream: Stream::new(bitcode),
            record: Record::default(),
            batch: Batch::default(),
            sender,
        }
    }

    fn file(&mut self) -> Option<()> {
        let module = loop {
            match self.stream.outermost_block().ok()?? {
                module if module.id == block::MODULE => break module,
                other => self.stream.skip(&other),
            }
        };
        self.block(module)?;
        self.sender.send(std::mem::take(&mut self.batch)).ok()
    }

    fn block(&mut self, mut outer: Block) -> Option<()> {
        loop {
            let (start, abbreviations) = (self.stream.position(), outer.abbreviation_count());
            match self.stream.unpack(&mut outer, &mut self.record).ok()? {
                // The reader must see a blob's bytes and each new abbreviation for itself.
                Entry::Record
                    if !self.record.blob.is_empty()
                        || outer.abbreviation_count() > abbreviations => {}
                Entry::Record => self.add(start)?,
                Entry::Block(inner) => match (outer.id, inner.id) {
                    (block::MODULE, block::INFO) => self.stream.block_info(inner).ok()?,
                    (block::MODULE, block::METADATA | block::FUNCTION)
                    | (block::FUNCTION, block::METADATA | block::LOCAL_NAMES) => {
                        self.block(inner)?
                    }
                    _ => self.stream.skip(&inner),
                },
                Entry::End => return Some(()),
            }
        }
    }

    fn add(&mut self, start: usize) -> Option<()> {
        let all_bits = self.record.fields.iter().fold(0, |all, field| all | field);
        if all_bits > u32::MAX.into() {
            return Some(());
        }
        let Batch { records, fields } = &mut self.batch;
        if fields.is_empty() {
            fields.reserve(2 * FIELDS_PER_BATCH);
            records.reserve(FIELDS_PER_BATCH / 8);
        }
        records.push(Unpacked {
            bits: start..self.stream.position(),
            fields: fields.len()..fields.len() + self.record.fields.len(),
        });
        fields.extend(self.record.fields.iter().map(|&field| field as u32));
        if fields.len() >= FIELDS_PER_BATCH {
            self.sender.send(std::mem::take(&mut self.batch)).ok()?;
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Dialect;

    /// Threads would leave it to chance how much the reader takes from the other.
    #[test]
    fn records_that_were_unpacked_ahead_make_the_same_module() {
        let bitcode = include_bytes!("../../tests/bitcode/loops.22.bc");
        let (sender, batches) = mpsc::sync_channel(BATCHES_AHEAD);
        let mut unpacker = Unpacker::new(bitcode, sender);
        unpacker.file().unwrap();
        let batches = Some(batches);
        let mut lookahead = Lookahead {
            batches,
            ..Lookahead::default()
        };
        assert!(lookahead.record_at(0).is_none() && lookahead.batch.records.len() > 50);
        let read = |lookahead| {
            format!(
                "{:?}",
                crate::bitcode::read(bitcode, Dialect::default(), lookahead, &|_| {})
                    .unwrap()
                    .finish()
            )
        };
        assert!(read(lookahead) == read(Lookahead::default()));
    }
}
