//! Unpacks records on a second thread, ahead of the one that makes a module of them.
//!
//! The reader never waits: it unpacks for itself whatever has not come yet.

use std::sync::mpsc::{self, Receiver, SyncSender};

use rayon::Scope;

use super::stream::{Block, Entry, Stream};
use super::{Record, block};

const FIELDS_PER_BATCH: usize = 8 << 10;
const BATCHES_AHEAD: usize = 8;
/// Most records have no more fields.
const SHORT_RECORD: usize = 12;

#[derive(Default)]
pub(super) struct Lookahead {
    batches: Option<Receiver<Batch>>,
    batch: Batch,
    /// The first of its records that the reader has not passed.
    next: usize,
}

/// Its numbers are narrow, as they all pass from one core to another.
#[derive(Default)]
struct Batch {
    records: Vec<Unpacked>,
    fields: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Unpacked {
    /// In bits of the stream, as is its length.
    start: usize,
    length: u16,
    field_count: u16,
    /// In the batch.
    first_field: u32,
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

    /// Puts the fields of the record that starts at this bit in `fields`, and gives its end.
    #[inline]
    pub(super) fn record_at(&mut self, start: usize, fields: &mut Vec<u64>) -> Option<usize> {
        let record = loop {
            match self.batch.records.get(self.next) {
                None => self.take_batch()?,
                Some(record) if record.start < start => self.next += 1,
                Some(record) if record.start > start => return None,
                Some(&record) => break record,
            }
        };
        let rest = &self.batch.fields[record.first_field as usize..];
        let count = usize::from(record.field_count);
        fields.clear();
        // A copy of a fixed length has no branch to mispredict.
        match rest.first_chunk::<SHORT_RECORD>() {
            Some(longer) if count <= SHORT_RECORD => fields.extend(longer.map(u64::from)),
            _ => fields.extend(rest[..count].iter().copied().map(u64::from)),
        }
        fields.truncate(count);
        Some(start + usize::from(record.length))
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

    /// Leaves out a record that is too large for a batch.
    fn add(&mut self, start: usize) -> Option<()> {
        let all_bits = self.record.fields.iter().fold(0, |all, field| all | field);
        let (Ok(_), Ok(length), Ok(field_count)) = (
            u32::try_from(all_bits),
            u16::try_from(self.stream.position() - start),
            u16::try_from(self.record.fields.len()),
        ) else {
            return Some(());
        };
        let Batch { records, fields } = &mut self.batch;
        if fields.is_empty() {
            fields.reserve(2 * FIELDS_PER_BATCH);
            records.reserve(FIELDS_PER_BATCH / 4);
        }
        records.push(Unpacked {
            start,
            length,
            field_count,
            first_field: fields.len() as u32,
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
        assert!(
            lookahead.record_at(0, &mut Vec::new()).is_none() && lookahead.batch.records.len() > 50
        );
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
