//! Adding metadata, and attaching it.

use std::hint::select_unpredictable;

use rustc_hash::FxHashMap;

use super::instruction::Attach;
use super::{Builder, Result, fail};
use crate::model::ids::Span;
use crate::model::metadata::DEBUG_KIND;
use crate::{InstId, MetadataId, limits};

/// Where each name is in the module's named metadata.
pub(super) type Lists = FxHashMap<Box<[u8]>, usize>;

const RECENT_NODES: usize = 512;

/// For the low bits of a node's id, where such a node was last added to the module's debug records.
pub(super) struct RecentNodes([u32; RECENT_NODES]);

impl Default for RecentNodes {
    fn default() -> Self {
        Self([0; RECENT_NODES])
    }
}

impl Builder {
    /// Adds to the list of that name.
    pub(crate) fn add_named_metadata(&mut self, name: &[u8], mut nodes: Vec<MetadataId>) {
        let named = &mut self.module.named_metadata;
        let index = *self.lists.entry(name.into()).or_insert_with(|| {
            named.push((name.into(), Vec::new()));
            named.len() - 1
        });
        named[index].1.append(&mut nodes);
    }

    pub(crate) fn attachment_kind(&mut self, name: &[u8], offset: usize) -> Result<u32> {
        let (name, kinds) = (
            String::from_utf8_lossy(name),
            &mut self.module.attachment_kinds,
        );
        if let Some(known) = kinds.iter().position(|kind| *kind == name) {
            return Ok(known as u32);
        }
        if kinds.len() >= limits::ATTACHMENT_KINDS {
            let limit = limits::ATTACHMENT_KINDS;
            return fail(
                offset,
                format!("more than {limit} kinds of attachment, which is the limit"),
            );
        }
        kinds.push(name.into_owned().into());
        Ok(kinds.len() as u32 - 1)
    }

    /// Gives a statement the pool's attachments from `start` on.
    #[inline(always)]
    pub(crate) fn attach(&mut self, attach: Attach, start: usize) {
        if self.module.attachments.len() == start {
            return;
        }
        let all = self.sorted_attachments(start);
        let location = Some(self.module.attachments[start]).filter(|&(kind, _)| kind == DEBUG_KIND);
        match (attach, location) {
            (Attach::To(id), _) => self.module.instructions[id.index()].attachments = all,
            (Attach::Location(instructions), Some(_)) => {
                for inst in &mut self.module.instructions[instructions.range()] {
                    inst.attachments = Span::new(start, start + 1);
                }
            }
            (Attach::ToDebugRecord, Some((_, node))) => self.add_to_debug_record(node),
            _ => {}
        }
    }

    /// Puts the pool's attachments from `start` on into the order they print.
    pub(crate) fn sorted_attachments(&mut self, start: usize) -> Span {
        self.module.attachments[start..].sort_by_key(|&(kind, _)| kind);
        Span::new(start, self.module.attachments.len())
    }

    /// For a record before the next instruction.
    #[inline]
    pub(crate) fn add_to_debug_record(&mut self, node: MetadataId) {
        self.add_to_debug_record_before(InstId(self.module.instructions.len() as u32), node);
    }

    /// Only a function's first use of a node numbers it, so the uses that are seen to repeat one
    /// are left out.
    #[inline]
    pub(crate) fn add_to_debug_record_before(&mut self, inst: InstId, node: MetadataId) {
        let records = &mut self.module.debug_records;
        let length = records.len();
        records.push((inst, node));
        let last_use = &mut self.recent_nodes.0[node.index() % RECENT_NODES];
        let repeats = (self.body.debug_records..length).contains(&(*last_use as usize))
            & (records[*last_use as usize].1 == node);
        // Nothing predicts that, so this has no branch.
        *last_use = select_unpredictable(repeats, *last_use, length as u32);
        records.truncate(length + usize::from(!repeats));
    }
}
