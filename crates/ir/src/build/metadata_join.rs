//! Metadata that is read apart from the code, into a table of its own, so that a second thread can
//! do it. Until the two tables are joined, the code names such metadata by a key.

use super::Builder;
use crate::model::equal_nodes::HeadStart;
use crate::model::metadata_table::MetadataTable;
use crate::{MetadataId, Module, Value};

/// Marks an id that is a key.
const KEY: u32 = 1 << 31;

impl MetadataId {
    /// Keys that are too large become one that no table has.
    #[inline]
    pub(crate) fn keyed(key: u32) -> Self {
        Self(KEY | key.min(!KEY))
    }

    #[inline]
    pub(crate) fn key(self) -> Option<u32> {
        self.0.checked_sub(KEY)
    }

    /// What an id of the builder's becomes behind a table of so many items.
    #[inline]
    pub(crate) fn behind(self, items: usize) -> Self {
        match self {
            Self::NULL => self,
            Self(index) => Self(index.wrapping_add(items as u32)),
        }
    }
}

impl Builder {
    /// `table` has no keys in it. Its ids stay as they are, since it is the larger one.
    pub(crate) fn join_metadata(
        &mut self,
        mut table: MetadataTable,
        head_start: HeadStart,
        mut id_of_key: impl FnMut(u32) -> MetadataId,
    ) {
        for_each_reference(&mut self.module, |id| {
            *id = (id.key()).map_or(id.behind(table.items.len()), &mut id_of_key);
        });
        table.append(std::mem::take(&mut self.module.metadata));
        self.module.metadata = table;
        self.module.head_start = head_start.into();
    }
}

fn for_each_reference(module: &mut Module, mut each: impl FnMut(&mut MetadataId)) {
    module.attachments.iter_mut().for_each(|(_, id)| each(id));
    module.debug_records.iter_mut().for_each(|(_, id)| each(id));
    module.metadata.operands.iter_mut().for_each(&mut each);
    for (_, nodes) in &mut module.named_metadata {
        nodes.iter_mut().for_each(&mut each);
    }
    for operand in &mut module.operands {
        if let Value::Metadata(id) = operand {
            each(id);
        }
    }
}
