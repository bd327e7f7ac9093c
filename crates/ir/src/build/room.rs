//! Room for what a file is likely to hold, since a table that grows is copied each time.

use super::Builder;
use crate::model::metadata_table::MetadataTable;

/// Past this, growing is a small part of the work, and a wrong guess would take much memory.
const MOST_FORESEEN_BYTES: usize = 8 << 20;
/// A longer file is seldom a test, and a compiler's output often has debug information.
const LEAST_WITH_DEBUG_INFO: usize = 1 << 20;
/// A test has about so many types, and as many constants.
const USUAL_INTERNED: usize = 100;
/// And about so many functions, with the intrinsics that it calls.
const USUAL_FUNCTIONS: usize = 50;

impl Builder {
    /// The numbers of bytes are about those of rustc's output. They change only the speed.
    pub(super) fn make_room(&mut self, text_bytes: usize) {
        let one_per = |bytes: usize| text_bytes.min(MOST_FORESEEN_BYTES) / bytes;
        reserve_metadata(&mut self.module.metadata, text_bytes);
        self.interned = super::intern::Interned::with_capacity(USUAL_INTERNED);
        self.symbols = super::globals::Symbols::with_capacity(USUAL_FUNCTIONS);
        self.upgrades.make_room(USUAL_FUNCTIONS);
        let module = &mut self.module;
        module.types.reserve(USUAL_INTERNED);
        module.constants.reserve(USUAL_INTERNED);
        module.globals.reserve(USUAL_FUNCTIONS);
        module.global_places.reserve(USUAL_FUNCTIONS);
        module.functions.reserve(USUAL_FUNCTIONS);
        module.arguments.reserve(2 * USUAL_FUNCTIONS);
        module.blocks.reserve(USUAL_FUNCTIONS);
        module.instructions.reserve(one_per(256));
        module.operands.reserve(one_per(128));
        module.text.reserve(one_per(32));
        if text_bytes >= LEAST_WITH_DEBUG_INFO {
            module.debug_records.reserve(one_per(128));
            module.attachments.reserve(one_per(512));
            module.calls.reserve(one_per(2048));
        }
    }
}

pub(crate) fn reserve_metadata(table: &mut MetadataTable, text_bytes: usize) {
    if text_bytes >= LEAST_WITH_DEBUG_INFO {
        let one_per = |bytes: usize| text_bytes.min(MOST_FORESEEN_BYTES) / bytes;
        table.reserve(one_per(80), one_per(32), one_per(8));
    }
}
