//! Debug nodes, with the fields that anything reads.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::metadata_blocks::Numbers;
use super::{Record, Result};
use crate::MetadataId;
use crate::debug_layout::{DebugLayout, Reference};
use crate::model::metadata_table::{MetadataData, MetadataTable, Node};

pub(super) const LOCATION: u64 = 7;
const EXPRESSION: u64 = 29;

#[inline]
pub(super) fn debug_node(
    record: &mut Record<'_>,
    numbers: &mut Numbers,
    table: &mut MetadataTable,
) -> Result<MetadataData> {
    let flags = record.next()?;
    match record.code {
        LOCATION => Ok(location_node(flags, record.padded(), numbers, table)),
        EXPRESSION => {
            let mut text = Vec::new();
            for &element in record.rest() {
                text.extend_from_slice(itoa::Buffer::new().format(element).as_bytes());
                text.push(b',');
            }
            text.pop();
            Ok(table.expression(&text).distinct_if(flags & 1 != 0))
        }
        code => match DebugLayout::of_code(code) {
            Some(layout) => Ok(tabled_node(layout, flags, record.rest(), numbers, table)),
            None => record.unknown(format_args!("kind of metadata {code}")),
        },
    }
}

/// A line, a column, a scope, the call that it was inlined at, whether the code is implicit, and
/// its atom's group and rank.
pub(super) type LocationFields = [u64; 7];

#[inline(always)]
pub(super) fn location_node(
    flags: u64,
    fields: LocationFields,
    numbers: &mut Numbers,
    table: &mut MetadataTable,
) -> MetadataData {
    let [_, _, scope, call, ..] = fields;
    let operands = [numbers.awaited(scope), numbers.awaited_or_null(call)];
    location(fields, operands, table).distinct_if(flags & 1 != 0)
}

#[inline(always)]
pub(super) fn location(
    [line, column, _, _, is_implicit, group, rank]: LocationFields,
    operands: [MetadataId; 2],
    table: &mut MetadataTable,
) -> MetadataData {
    MetadataData::Node(Node {
        digest: FxBuildHasher.hash_one((is_implicit, group, rank)),
        ..table.location([line, column], operands)
    })
}

#[inline]
fn tabled_node(
    layout: &DebugLayout,
    flags: u64,
    fields: &[u64],
    numbers: &mut Numbers,
    table: &mut MetadataTable,
) -> MetadataData {
    let start = table.operands.len();
    let mut add = |reference: &Reference, index: usize| {
        if let Some(&value @ 1..) = fields.get(index)
            && flags & reference.needed_flags == reference.needed_flags
        {
            table.push_operand(reference.field, numbers.awaited_or_null(value));
        }
    };
    for reference in &layout.references {
        add(reference, reference.index);
    }
    if let Some(last) = layout.references.last().filter(|_| layout.is_open) {
        (last.index + 1..fields.len()).for_each(|index| add(last, index));
    }
    // The writer has merged equal nodes. With fields left out, others would look equal here.
    MetadataData::Node(table.node_since(start, layout.kind)).distinct_if(true)
}
